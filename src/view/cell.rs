//! One cell: its ground, its digit or pencil marks, and its signs.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Theme;
use super::board_view::{BoardView, Sign};
use super::canvas::Canvas;
use super::geometry::{Geometry, Ruling};
use super::marks::{Inks, Marks};
use crate::board::{Cell, Colour, Digit, Square};
use crate::format::large_digits::{DigitShape, Font};

/// For where a colour cannot be seen: its initial.
const COLOUR_SIGNS: [char; 4] = ['ᵍ', 'ʸ', 'ᵗ', 'ᵖ'];
const OTHER_COLOUR_SIGN: char = '⁺';

/// What lies behind a cell. Of those that apply, the first wins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    CursorOnClash,
    Cursor,
    Selected,
    Found,
    Missed,
    Clash,
    Broken,
    Flagged,
    Removal,
    Partner,
    Coloured(Colour),
    Lit,
    Plain,
}

impl Ground {
    fn of(view: &BoardView, cell: Cell) -> Self {
        match (view.cell_sign(cell), view.board.colour(cell)) {
            _ if view.cursor == Some(cell) && view.is_clashing(cell) => Self::CursorOnClash,
            _ if view.cursor == Some(cell) => Self::Cursor,
            _ if view.selected.contains(cell) => Self::Selected,
            (Some(Sign::Found), _) => Self::Found,
            (Some(Sign::Missed), _) => Self::Missed,
            _ if view.is_clashing(cell) => Self::Clash,
            (Some(Sign::Wrong), _) => Self::Flagged,
            _ if view.is_broken(cell) => Self::Broken,
            (Some(Sign::Partner), _) => Self::Partner,
            (Some(Sign::Removal), _) => Self::Removal,
            (Some(sign), _) if sign != Sign::Ahead => Self::Flagged,

            (_, Some(colour)) => Self::Coloured(colour),
            _ if view.is_lit(cell) => Self::Lit,
            _ => Self::Plain,
        }
    }

    fn style(self, theme: &Theme) -> Style {
        match self {
            Self::CursorOnClash => theme.cursor_on_clash,
            Self::Cursor => theme.cursor,
            Self::Selected => theme.selected,
            Self::Found => theme.found,
            Self::Missed => theme.missed,
            Self::Clash => theme.clash,
            Self::Broken => theme.broken,
            Self::Flagged => theme.flagged,
            Self::Removal => theme.removal,
            Self::Partner => theme.partner,
            Self::Coloured(colour) => theme.of_colour(colour),
            Self::Lit => theme.lit,
            Self::Plain => Style::new(),
        }
    }

    /// On a strong ground only the ground's own ink can be read.
    fn is_strong(self) -> bool {
        !matches!(self, Self::Partner | Self::Lit | Self::Plain)
    }
}

struct Painter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    view: &'a BoardView,
    cell: Cell,
    geometry: Geometry,
    font: Option<&'static Font>,
    area: Rect,
    centre: Position,
    ground: Ground,
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    (geometry, font): (Geometry, Option<&'static Font>),
    corner: Position,
    view: &BoardView,
    cell: Cell,
) {
    let mut painter = Painter {
        canvas,
        view,
        cell,
        geometry,
        font,
        area: geometry.area_of(corner, cell),
        centre: geometry.centre_of(corner, cell),
        ground: Ground::of(view, cell),
    };
    painter.fill();
    let has_marks = !view.board.marks(cell).is_empty();
    match view.board.get(cell).digit() {
        Some(digit) => painter.digit(digit),
        None if has_marks => {
            // A link's number goes over the sign in the corner.
            painter.signs();
            return painter.marks();
        }
        None => painter.nothing(),
    }
    painter.signs();
}

impl Painter<'_, '_> {
    /// The ground's own ink, where no other can be read on it.
    fn ink(&self, style: Style) -> Style {
        let ground = self.ground;
        let fg = if ground.is_strong() {
            ground.style(self.canvas.theme).fg
        } else {
            style.fg
        };
        Style::new().not_dim().patch(Style { fg, ..style })
    }

    /// None on a ground where the highlight's style would be lost.
    fn highlight(&self) -> Option<Style> {
        let theme = self.canvas.theme;
        let is_hidden = match self.ground {
            Ground::Cursor | Ground::CursorOnClash => true,
            Ground::Found | Ground::Missed | Ground::Clash => true,
            // A ground of its own would make a hole in the red band.
            Ground::Broken => theme.highlight.bg.is_some(),
            _ => false,
        };
        (!is_hidden).then(|| theme.highlight.not_dim())
    }

    fn shape(&self) -> Option<&'static DigitShape> {
        self.font?.shape(self.view.board.get(self.cell))
    }

    /// Whether underlining parts the cell from the one under it, as neither a line nor shading does.
    fn is_underlined(&self) -> bool {
        let (across, row) = (self.geometry.across, self.cell.row());
        let is_wanted = match across {
            Ruling::AroundBoxes => self.canvas.theme.shades.is_none(),
            Ruling::Nowhere => row % 3 == 2,
            Ruling::AroundCells | Ruling::BetweenBoxes => false,
        };
        is_wanted && !across.has(row + 1) && row < 8
    }

    fn put(&mut self, x: u16, glyph: char, style: Style) {
        let style = self.ink(style);
        self.canvas.put(x, self.centre.y, glyph, style);
    }

    fn fill(&mut self) {
        let theme = self.canvas.theme;
        let shades = theme
            .shades
            .filter(|_| self.geometry.across == Ruling::AroundBoxes);
        let square = (self.cell.row() + self.cell.column()) % 2;
        let style = self.ground.style(theme);
        let (filler, ground) = match (self.ground, shades) {
            (Ground::Broken, _) if style.bg.is_none() => ('░', style.dim()),
            (Ground::Broken, Some(shades)) => (' ', shades.broken[square]),
            (Ground::Plain, Some(shades)) => (' ', shades.plain[square]),
            (Ground::Lit, Some(shades)) => (' ', shades.lit[square]),
            _ => (' ', style),
        };
        if ground != Style::new() {
            self.canvas.fill(self.area, filler, ground);
        }
        if self.is_underlined() {
            self.canvas
                .restyle(last_line(self.area), self.ink(theme.thin_line).underlined());
        }
    }

    fn digit(&mut self, digit: Digit) {
        let (view, cell, theme) = (self.view, self.cell, self.canvas.theme);
        let is_proposed = view.proposed.contains(cell);
        let mut style = self.ink(match view.board.get(cell) {
            _ if view.cell_sign(cell) == Some(Sign::Ahead) => theme.faint,
            _ if is_proposed => theme.good,
            Square::Given(_) => theme.given,
            _ => theme.entry,
        });
        let mut is_underlined = is_proposed;
        if view.highlighted == Some(digit) && view.cursor != Some(cell) {
            // One reversed character would pass for the cursor.
            match self
                .highlight()
                .filter(|_| theme.has_colour || self.font.is_some())
            {
                Some(highlight) => style = style.patch(highlight),
                None => is_underlined = true,
            }
        }
        if view.is_clashing(cell) && !matches!(self.ground, Ground::Found | Ground::CursorOnClash) {
            style = style.patch(theme.clash).patch(theme.clashing_digit);
        }
        let Position { x, y } = self.centre;
        let area = match self.shape() {
            Some(shape) => {
                let corner = Position::new(x - shape[0].len() as u16 / 2, self.area.y);
                // Some terminals thicken bold strokes, and then they do not join.
                self.canvas.large_digit(corner, shape, style.not_bold())
            }
            None => self
                .canvas
                .text(x, y, [char::from(digit.to_ascii())].into_iter(), style),
        };
        if is_underlined {
            let lines = if self.is_underlined() {
                area
            } else {
                last_line(area)
            };
            self.canvas.restyle(lines, Style::new().underlined());
        }
    }

    fn marks(&mut self) {
        let (view, cell, theme) = (self.view, self.cell, self.canvas.theme);
        // The solver's digits must not pass for the player's own marks.
        let usual = if view.undetermined.contains(cell) {
            theme.warning
        } else {
            theme.mark
        };
        let pattern = self.ink(theme.given).underlined();
        let inks = Inks {
            mark: self.ink(usual),

            pattern,
            highlight: self.highlight().map_or(pattern, Style::bold),
        };
        let marks = Marks {
            view,
            cell,
            area: self.area,
            inks,
        };
        if self.geometry.has_room_for_marks() {
            let shows_large_digits =
                self.font.is_some() && !view.board.digits().filled().is_empty();
            marks.in_places(self.canvas, !shows_large_digits);
            if let Some(number) = view.link_number(cell) {
                marks.link_number(self.canvas, number);
            }
        } else {
            marks.in_a_row(self.canvas, self.geometry.down.has(1));
        }
    }

    fn nothing(&mut self) {
        let theme = self.canvas.theme;
        let is_ruled = self.geometry.down != Ruling::BetweenBoxes;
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
    fn signs(&mut self) {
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
            let reach = self.shape().map_or(0, |shape| shape[0].len() as u16 / 2) + 1;
            self.put(self.centre.x - reach, left, Style::new().bold());
            self.put(self.centre.x + reach, right, Style::new().bold());
        }
        let corner = match sign {
            _ if !self.geometry.has_room_for_marks() => {
                colour.filter(|_| brackets.is_none() && (!shows_marks || marks.len() < 3))
            }

            // Without colour, nothing else shows which cells a hint speaks of.
            Some(Sign::Pattern) if theme.flagged.bg.is_none() => Some('*'),
            _ => brackets
                .filter(|_| shows_marks)
                .map(|[_, right]| right)
                .or(colour),
        };
        if let Some(glyph) = corner {
            let style = self.ink(theme.given);
            self.canvas
                .put(self.area.right() - 1, self.area.bottom() - 1, glyph, style);
        }
    }
}

fn last_line(area: Rect) -> Rect {
    area.rows().next_back().unwrap_or_default()
}

pub fn colour_sign(colour: Colour) -> char {
    colour
        .named_index()
        .map_or(OTHER_COLOUR_SIGN, |index| COLOUR_SIGNS[index])
}
