//! One cell: its ground, and its digit or marks.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Theme;
use super::canvas::Canvas;
use super::picture::{Picture, Sign};
use crate::board::{Cell, Digit, DigitSet, Square};

pub const SUPERSCRIPTS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, picture: &Picture, cell: Cell, is_ruled: bool) {
    let theme = canvas.theme;
    let square = picture.board.get(cell);
    let sign = picture.cell_sign(cell);
    let (ground, filler) = ground(theme, picture, cell);
    for position in area
        .positions()
        .filter(|_| (ground, filler) != (Style::new(), ' '))
    {
        canvas.put(
            position.x,
            position.y,
            filler,
            if filler == ' ' { ground } else { ground.dim() },
        );
    }
    // On a strong ground only the ground's own ink can be read.
    let is_strong =
        picture.cursor == Some(cell) || picture.is_broken(cell) || ground == theme.flagged;
    let ink = |style: Style| {
        if is_strong {
            Style {
                fg: ground.fg,
                ..style
            }
        } else {
            style
        }
    };
    let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
    let mut put = |x, glyph, style: Style| {
        canvas.put(x, y, glyph, Style::new().not_dim().patch(ink(style)));
    };

    let marks = picture.board.marks(cell);
    match (square, sign) {
        (Square::Given(digit) | Square::Entry(digit), _) => {
            let style = match square {
                _ if sign == Some(Sign::Ahead) => theme.faint,
                Square::Given(_) if picture.proposed.contains(cell) => theme.good.underlined(),
                Square::Given(_) => Style::new().bold(),
                _ => theme.entry,
            };
            let is_twin = picture.twin == Some(digit) && picture.cursor != Some(cell);
            let needs_line = is_twin && (ground != theme.twin || ground.bg.is_none());
            put(
                x,
                char::from(digit.to_ascii()),
                if needs_line {
                    style.underlined()
                } else {
                    style
                },
            );
            if let Some([left, right]) = sign
                .and_then(Sign::brackets)
                .or(picture.is_clashing(cell).then_some(['!'; 2]))
            {
                put(x - 1, left, Style::new().bold());
                put(x + 1, right, Style::new().bold());
            }
        }
        (_, Some(Sign::Undetermined(digits))) => draw_marks(canvas, area, digits, sign, ink),
        (_, Some(sign @ (Sign::Partner | Sign::Flagged))) => {
            for (x, glyph) in [x - 1, x + 1]
                .into_iter()
                .zip(sign.brackets().unwrap_or_default())
            {
                put(x, glyph, Style::new().bold());
            }
        }
        (_, Some(Sign::Evidence(_) | Sign::Removal(_))) => {
            draw_marks(canvas, area, marks, sign, ink)
        }
        // With no line between cells, a third mark would run into the next cell's.
        _ if !is_ruled && marks.len() > 2 => {
            let first_two = marks.iter().take(2).map(small).chain(['…']);
            canvas.text(area.x, area.y, first_two, ink(theme.faint));
        }
        _ if !marks.is_empty() => draw_marks(canvas, area, marks, None, ink),
        _ if picture.is_lit(cell) && theme.lit.bg.is_none() => {
            put(x, if is_ruled { '·' } else { '•' }, Style::new())
        }
        _ if !is_ruled && filler == ' ' => put(x, '·', theme.faint),
        _ => {}
    }
}

/// The style behind a cell and the character that fills it. Only the cursor may cover red.
fn ground(theme: &Theme, picture: &Picture, cell: Cell) -> (Style, char) {
    let style = match picture.cell_sign(cell) {
        _ if picture.cursor == Some(cell) => theme.cursor,
        _ if picture.is_clashing(cell) => theme.clash,
        _ if picture.is_broken(cell) => {
            return (
                theme.broken,
                if theme.broken.bg.is_some() {
                    ' '
                } else {
                    '░'
                },
            );
        }
        Some(Sign::Partner) => theme.twin,
        Some(sign) if !matches!(sign, Sign::Ahead | Sign::Undetermined(_)) => theme.flagged,
        _ if picture.twin.is_some() && picture.twin == picture.board.digits()[cell] => theme.twin,
        _ if picture.is_lit(cell) => theme.lit,
        _ => Style::new(),
    };
    (style, ' ')
}

fn draw_marks(
    canvas: &mut Canvas<'_>,
    area: Rect,
    marks: DigitSet,
    sign: Option<Sign>,
    ink: impl Fn(Style) -> Style,
) {
    // The solver's digits must not pass for the player's own marks.
    let faint = ink(match sign {
        Some(Sign::Undetermined(_)) => canvas.theme.warning,
        _ => canvas.theme.faint,
    });
    let strong = ink(Style::new().bold());
    if area.height == 1 {
        let (glyphs, style) = match sign {
            Some(Sign::Evidence(digits)) => (in_three(&['('], digits, &[')']), strong.underlined()),
            Some(Sign::Removal(digits)) => (in_three(&['×'], digits, &[]), strong),
            _ => (in_three(&[], marks, &[]), faint),
        };
        canvas.text(area.x, area.y, glyphs.chars(), style);
        return;
    }
    let pitch = (area.width - 1) / 3;
    for digit in marks.iter() {
        let x = area.x + area.width / 2 - pitch + pitch * (digit.index() % 3) as u16;
        let y = area.y + (digit.index() / 3) as u16;
        match sign {
            Some(Sign::Evidence(digits)) if digits.contains(digit) => {
                canvas.put(x, y, small(digit), strong.underlined());
            }
            Some(Sign::Removal(digits)) if digits.contains(digit) => {
                canvas.put(x, y, small(digit), strong.crossed_out());
                canvas.put(if pitch > 1 { x - 1 } else { area.x }, y, '×', strong);
            }
            _ => canvas.put(x, y, small(digit), faint),
        }
    }
}

fn small(digit: Digit) -> char {
    SUPERSCRIPTS[digit.index()]
}

/// As much as fits in three columns. Brackets give way to digits, and digits to an ellipsis.
fn in_three(before: &[char], digits: DigitSet, after: &[char]) -> String {
    let is_bracketed = !after.is_empty();
    let digits = digits.iter().map(small);
    let glyphs: Vec<char> = match digits.clone().count() {
        2 if is_bracketed => digits
            .clone()
            .take(1)
            .chain(['•'])
            .chain(digits.skip(1))
            .collect(),
        3.. if is_bracketed => digits.collect(),
        _ => before
            .iter()
            .copied()
            .chain(digits)
            .chain(after.iter().copied())
            .collect(),
    };
    if glyphs.len() <= 3 {
        glyphs.into_iter().collect()
    } else {
        glyphs[..2].iter().chain(&['…']).collect()
    }
}
