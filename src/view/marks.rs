//! The pencil marks of one cell.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Theme;
use super::canvas::Canvas;
use super::picture::{Picture, Sign};
use crate::board::{Cell, Digit, DigitSet};

pub const SUPERSCRIPTS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Each digit in a place of its own, at full size. A dot stands for each that is absent, so a lone
/// mark never looks like an entry.
pub fn in_places(
    canvas: &mut Canvas<'_>,
    area: Rect,
    picture: &Picture,
    cell: Cell,
    ink: impl Fn(Style) -> Style,
) {
    let theme = canvas.theme;
    let marks = picture.board.marks(cell);
    for digit in Digit::all() {
        let Position { x, y } = place_of(digit, area);
        let glyph = char::from(digit.to_ascii());
        match picture.cell_sign(cell) {
            _ if !marks.contains(digit) => canvas.put(x, y, '·', ink(theme.absent_mark)),
            Some(Sign::Removal(gone)) if gone.contains(digit) => {
                canvas.put(x, y, glyph, ink(theme.given).reversed().crossed_out())
            }
            Some(Sign::Evidence(pattern)) if pattern.contains(digit) => {
                canvas.put(x, y, glyph, ink(theme.given).underlined())
            }
            _ if picture.twin == Some(digit) => {
                canvas.put(x, y, glyph, twin_style(theme, picture, cell))
            }
            _ => canvas.put(x, y, glyph, ink(usual_style(theme, picture, cell))),
        }
    }
}

/// Two lines of five, or three of three.
fn place_of(digit: Digit, area: Rect) -> Position {
    let index = digit.index() as u16;
    if area.height == 2 {
        return Position::new(area.x + index % 5, area.y + index / 5);
    }
    let pitch = (area.width - 1) / 3;
    Position::new(
        area.x + area.width / 2 - pitch + pitch * (index % 3),
        area.y + index / 3,
    )
}

/// A highlight makes no holes in a red band.
fn twin_style(theme: &Theme, picture: &Picture, cell: Cell) -> Style {
    let style = if picture.is_broken(cell) && theme.broken.bg.is_some() {
        theme.broken.bold().underlined()
    } else {
        theme.twin_mark
    };
    style.not_dim()
}

/// The solver's digits must not pass for the player's own marks.
fn usual_style(theme: &Theme, picture: &Picture, cell: Cell) -> Style {
    if picture.undetermined.contains(cell) {
        theme.warning
    } else {
        theme.mark
    }
}

/// As many as fit in three columns, in small digits. The highlighted one is never left out.
pub fn in_a_row(
    canvas: &mut Canvas<'_>,
    area: Rect,
    is_ruled: bool,
    picture: &Picture,
    cell: Cell,
    ink: impl Fn(Style) -> Style,
) {
    let theme = canvas.theme;
    let marks = picture.board.marks(cell);
    let (glyphs, style) = match picture.cell_sign(cell) {
        Some(Sign::Evidence(digits)) => (in_brackets(digits), theme.given.underlined()),
        Some(Sign::Removal(digits)) => (
            fitted(['×'].into_iter().chain(small(digits)).collect(), 3),
            theme.given,
        ),
        _ => {
            // With no line between cells, a third mark would run into the next cell's.
            let room = if is_ruled { 3 } else { 2 };
            let twin = marks & picture.twin.into_iter().collect();
            let first = if marks.len() > room {
                twin
            } else {
                DigitSet::EMPTY
            };
            (
                fitted(small(first).chain(small(marks - first)).collect(), room),
                usual_style(theme, picture, cell),
            )
        }
    };
    let twin = picture.twin.map(|digit| SUPERSCRIPTS[digit.index()]);
    for (x, glyph) in (area.x..).zip(glyphs) {
        let style = if twin == Some(glyph) {
            twin_style(theme, picture, cell)
        } else {
            ink(style)
        };
        canvas.put(x, area.y, glyph, style);
    }
}

fn small(digits: DigitSet) -> impl Iterator<Item = char> {
    digits.iter().map(|digit| SUPERSCRIPTS[digit.index()])
}

/// Brackets give way to digits.
fn in_brackets(digits: DigitSet) -> Vec<char> {
    match small(digits).collect::<Vec<_>>()[..] {
        [] => vec!['(', ')'],
        [only] => vec!['(', only, ')'],
        [first, second] => vec![first, '•', second],
        ref more => fitted(more.into(), 3),
    }
}

fn fitted(mut glyphs: Vec<char>, room: usize) -> Vec<char> {
    if glyphs.len() > room {
        glyphs.truncate(2);
        glyphs.push('…');
    }
    glyphs
}
