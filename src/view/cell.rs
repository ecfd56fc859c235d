//! One cell: its ground, its digit or marks, and its signs.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::board_view::{BoardView, Sign};
use super::canvas::Canvas;
use super::geometry::{Geometry, Ruling};
use super::{Theme, marks};
use crate::board::{Cell, Colour, Digit, Square};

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
            marks::in_places(self.canvas, self.area, self.view, self.cell, ink);
        } else {
            marks::in_a_row(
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
