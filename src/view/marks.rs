//! The pencil marks of one cell.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Theme;
use super::board_view::{BoardView, Role, Sign};
use super::canvas::Canvas;
use crate::board::{Cell, Digit, DigitSet};

pub const SUPERSCRIPTS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Each digit in a place of its own, at full size. A dot stands for each that is absent, so a lone
/// mark never looks like an entry.
pub fn in_places(
    canvas: &mut Canvas<'_>,
    area: Rect,
    view: &BoardView,
    cell: Cell,
    ink: impl Fn(Style) -> Style,
) {
    let theme = canvas.theme;
    let marks = view.board.marks(cell);
    for digit in Digit::all() {
        let Position { x, y } = place_of(digit, area);
        let (glyph, style) = if marks.contains(digit) {
            look(
                theme,
                view,
                (cell, digit),
                char::from(digit.to_ascii()),
                &ink,
            )
        } else {
            ('·', ink(theme.absent_mark))
        };
        canvas.put(x, y, glyph, style);
    }
}

/// The character and the style of one mark, which is usually `glyph`.
fn look(
    theme: &Theme,
    view: &BoardView,
    (cell, digit): (Cell, Digit),
    glyph: char,
    ink: impl Fn(Style) -> Style,
) -> (char, Style) {
    match view.role(cell, digit) {
        Some(Role::Pattern) => (glyph, ink(theme.given).underlined()),
        Some(Role::On) => (glyph, theme.on.not_dim()),
        Some(Role::Off) => (glyph, theme.off.not_dim()),
        Some(Role::Removed) => (
            removed_glyph(theme).unwrap_or(glyph),
            theme.removed.not_dim(),
        ),
        None if view.twin == Some(digit) => (glyph, twin_style(theme, view, cell)),
        None => (glyph, ink(usual_style(theme, view, cell))),
    }
}

/// Without colour, a cross takes the place of a mark that goes: not every terminal strikes out.
pub fn removed_glyph(theme: &Theme) -> Option<char> {
    theme.removed.bg.is_none().then_some('×')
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
fn twin_style(theme: &Theme, view: &BoardView, cell: Cell) -> Style {
    let style = if view.is_broken(cell) && theme.broken.bg.is_some() {
        theme.broken.bold().underlined()
    } else {
        theme.twin_mark
    };
    style.not_dim()
}

/// The solver's digits must not pass for the player's own marks.
fn usual_style(theme: &Theme, view: &BoardView, cell: Cell) -> Style {
    if view.undetermined.contains(cell) {
        theme.warning
    } else {
        theme.mark
    }
}

/// The marks that fit in three columns, in small digits. The highlighted one is never left out, and a
/// hint's are shown alone.
pub fn in_a_row(
    canvas: &mut Canvas<'_>,
    area: Rect,
    is_ruled: bool,
    view: &BoardView,
    cell: Cell,
    ink: impl Fn(Style) -> Style,
) {
    let theme = canvas.theme;
    let marks = view.board.marks(cell);
    let of_hint: DigitSet = marks
        .iter()
        .filter(|&digit| view.role(cell, digit).is_some())
        .collect();
    let removed: DigitSet = of_hint
        .iter()
        .filter(|&digit| view.role(cell, digit) == Some(Role::Removed))
        .collect();
    let (lead, digits, room) = match view.cell_sign(cell) {
        Some(Sign::Removal) => (Some('×'), removed, 2),
        Some(Sign::Pattern) if of_hint.len() < 3 => (Some('*'), of_hint, 2),
        _ if !of_hint.is_empty() => (None, of_hint, 3),
        // With no line between cells, a third mark would run into the next cell's.
        _ => (None, marks, if is_ruled { 3 } else { 2 }),
    };
    let mut shown: Vec<Digit> = digits.iter().collect();
    let is_cut = shown.len() > room;
    if is_cut {
        shown.sort_by_key(|&digit| view.twin != Some(digit));
        shown.truncate(if lead.is_some() { 1 } else { 2 });
    }
    let small = |digit: Digit| {
        let glyph = SUPERSCRIPTS[digit.index()];
        (glyph, look(theme, view, (cell, digit), glyph, &ink).1)
    };
    let sign = |glyph| (glyph, ink(theme.mark));
    let glyphs = lead
        .map(sign)
        .into_iter()
        .chain(shown.into_iter().map(small))
        .chain(is_cut.then(|| sign('…')));
    for (x, (glyph, style)) in (area.x..).zip(glyphs) {
        canvas.put(x, area.y, glyph, style);
    }
}
