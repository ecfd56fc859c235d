//! One cell: its ground, its digit or pencil marks, and its signs.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Theme;
use super::areas::{Geometry, Ruling};
use super::board_view::{BoardView, Role, Sign};
use super::canvas::Canvas;
use crate::board::{Cell, Colour, Digit, DigitSet, Square};

/// For where a colour cannot be seen: its initial.
const COLOUR_SIGNS: [char; 4] = ['ᵍ', 'ʸ', 'ᵗ', 'ᵖ'];
const OTHER_COLOUR_SIGN: char = '⁺';

/// What lies behind a cell. Of those that apply, the first wins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    Cursor,
    Selected,
    Found,
    Missed,
    Clash,
    Broken,
    Flagged,
    Removal,
    Twin,
    Coloured(Colour),
    Lit,
    Plain,
}

impl Ground {
    fn of(view: &BoardView, cell: Cell) -> Self {
        let is_twin = view.twin.is_some() && view.twin == view.board.digits()[cell];
        match (view.cell_sign(cell), view.board.colour(cell)) {
            _ if view.cursor == Some(cell) => Self::Cursor,
            _ if view.selected.contains(cell) => Self::Selected,
            (Some(Sign::Found), _) => Self::Found,
            (Some(Sign::Missed), _) => Self::Missed,
            _ if view.is_clashing(cell) => Self::Clash,
            (Some(Sign::Wrong), _) => Self::Flagged,
            _ if view.is_broken(cell) => Self::Broken,
            (Some(Sign::Partner), _) => Self::Twin,
            (Some(Sign::Removal), _) => Self::Removal,
            (Some(sign), _) if sign != Sign::Ahead => Self::Flagged,
            _ if is_twin => Self::Twin,
            (_, Some(colour)) => Self::Coloured(colour),
            _ if view.is_lit(cell) => Self::Lit,
            _ => Self::Plain,
        }
    }

    fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Cursor => theme.cursor,
            Self::Selected => theme.selected,
            Self::Found => theme.found,
            Self::Missed => theme.missed,
            Self::Clash => theme.clash,
            Self::Broken => theme.broken,
            Self::Flagged => theme.flagged,
            Self::Removal => theme.removal,
            Self::Twin => theme.twin,
            Self::Coloured(colour) => theme.of_colour(colour),
            Self::Lit => theme.lit,
            Self::Plain => Style::new(),
        }
    }

    /// On a strong ground only the ground's own ink can be read.
    fn is_strong(self) -> bool {
        !matches!(self, Self::Twin | Self::Lit | Self::Plain)
    }
}

struct Painter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    view: &'a BoardView,
    cell: Cell,
    area: Rect,
    centre: Position,
    ground: Ground,
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    geometry: Geometry,
    corner: Position,
    view: &BoardView,
    cell: Cell,
) {
    let mut painter = Painter {
        canvas,
        view,
        cell,
        area: geometry.area_of(corner, cell),
        centre: geometry.centre_of(corner, cell),
        ground: Ground::of(view, cell),
    };
    painter.fill(geometry);
    let has_marks = !view.board.marks(cell).is_empty();
    match view.board.get(cell).digit() {
        Some(digit) => painter.digit(digit),
        None if has_marks => painter.marks(geometry),
        None => painter.nothing(geometry),
    }
    painter.signs(geometry);
}

impl Painter<'_, '_> {
    /// The ground's own ink, where no other can be read on it.
    fn ink(&self) -> impl Fn(Style) -> Style + use<> {
        let forced = self
            .ground
            .is_strong()
            .then(|| self.ground.style(self.canvas.theme).fg);
        move |style| {
            Style::new().not_dim().patch(Style {
                fg: forced.unwrap_or(style.fg),
                ..style
            })
        }
    }

    fn put(&mut self, x: u16, glyph: char, style: Style) {
        let style = self.ink()(style);
        self.canvas.put(x, self.centre.y, glyph, style);
    }

    fn fill(&mut self, geometry: Geometry) {
        let theme = self.canvas.theme;
        let (row, column) = (self.cell.row(), self.cell.column());
        let lacks_line_under = !geometry.across.has(row + 1) && row < 8;
        let is_shaded = geometry.across == Ruling::AroundBoxes;
        let shades = theme.shades.filter(|_| is_shaded);
        let square = (row + column) % 2;
        let style = self.ground.style(theme);
        let (filler, ground) = match (self.ground, shades) {
            (Ground::Broken, _) if style.bg.is_none() => ('░', style.dim()),
            (Ground::Plain, Some(shades)) => (' ', shades.plain[square]),
            (Ground::Lit, Some(shades)) => (' ', shades.lit[square]),
            _ => (' ', style),
        };
        if ground != Style::new() {
            for position in self.area.positions() {
                self.canvas.put(position.x, position.y, filler, ground);
            }
        }
        // Where neither a line nor shading parts it from the cell under it, underlining does.
        let ends_band = geometry.across == Ruling::Nowhere && row % 3 == 2;
        if lacks_line_under && ((is_shaded && shades.is_none()) || ends_band) {
            let last_line = self.area.rows().next_back().unwrap_or_default();
            self.canvas
                .restyle(last_line, self.ink()(theme.thin_line).underlined());
        }
    }

    fn digit(&mut self, digit: Digit) {
        let (view, cell, theme) = (self.view, self.cell, self.canvas.theme);
        let mut style = match view.board.get(cell) {
            _ if view.cell_sign(cell) == Some(Sign::Ahead) => theme.faint,
            _ if view.proposed.contains(cell) => theme.good.underlined(),
            Square::Given(_) => theme.given,
            _ => theme.entry,
        };
        let is_twin = view.twin == Some(digit) && self.ground != Ground::Cursor;
        if is_twin && (self.ground != Ground::Twin || theme.twin.bg.is_none()) {
            style = style.underlined();
        }
        self.put(self.centre.x, char::from(digit.to_ascii()), style);
        // The cursor covers the cell, but not the digit's own red.
        if view.is_clashing(cell) && self.ground != Ground::Found {
            self.canvas.restyle(
                Rect::new(self.centre.x, self.centre.y, 1, 1),
                theme.clash.patch(theme.clashing_digit),
            );
        }
    }

    fn marks(&mut self, geometry: Geometry) {
        let ink = self.ink();
        if geometry.has_room_for_marks() {
            in_places(self.canvas, self.area, self.view, self.cell, ink);
        } else {
            in_a_row(
                self.canvas,
                self.area,
                geometry.down.has(1),
                self.view,
                self.cell,
                ink,
            );
        }
    }

    fn nothing(&mut self, geometry: Geometry) {
        let theme = self.canvas.theme;
        let is_ruled = geometry.down != Ruling::BetweenBoxes;
        let is_filled = self.ground == Ground::Broken && theme.broken.bg.is_none();
        if self.view.is_lit(self.cell) && theme.lit.bg.is_none() {
            self.put(
                self.centre.x,
                if is_ruled { '·' } else { '•' },
                Style::new(),
            );
        } else if !is_ruled && !is_filled {
            self.put(self.centre.x, '·', theme.faint);
        }
    }

    /// Brackets stand beside the digit. Among marks, one sign goes in the corner that they leave free.
    fn signs(&mut self, geometry: Geometry) {
        let (view, cell, theme) = (self.view, self.cell, self.canvas.theme);
        let sign = view.cell_sign(cell);
        let clash = (view.is_clashing(cell) && theme.has_signs).then_some(['!'; 2]);
        let brackets = sign.and_then(Sign::brackets).or(clash);
        let marks = view.board.marks(cell);
        let shows_marks = view.board.digits()[cell].is_none() && !marks.is_empty();
        let is_colour_seen = match self.ground {
            Ground::Coloured(colour) => colour.named_index().is_some() && !theme.has_signs,
            _ => false,
        };
        let colour = view
            .board
            .colour(cell)
            .filter(|_| !is_colour_seen)
            .map(colour_sign);
        if let Some([left, right]) = brackets.filter(|_| !shows_marks) {
            self.put(self.centre.x - 1, left, Style::new().bold());
            self.put(self.centre.x + 1, right, Style::new().bold());
        }
        let corner = match sign {
            _ if !geometry.has_room_for_marks() => {
                colour.filter(|_| brackets.is_none() && (!shows_marks || marks.len() < 3))
            }
            Some(Sign::Removal) => Some('×'),
            // Without colour, nothing else shows which cells a hint speaks of.
            Some(Sign::Pattern) if theme.flagged.bg.is_none() => Some('*'),
            _ => brackets
                .filter(|_| shows_marks)
                .map(|[_, right]| right)
                .or(colour),
        };
        if let Some(glyph) = corner {
            let style = self.ink()(theme.given);
            self.canvas
                .put(self.area.right() - 1, self.area.bottom() - 1, glyph, style);
        }
    }
}

pub fn colour_sign(colour: Colour) -> char {
    colour
        .named_index()
        .map_or(OTHER_COLOUR_SIGN, |index| COLOUR_SIGNS[index])
}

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
