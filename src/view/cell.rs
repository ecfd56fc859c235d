//! One cell: its ground, its digit or pencil marks, and its signs.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use smallvec::SmallVec;

use super::Theme;
use super::board_view::{BoardView, Sign};
use super::cages::Edge;
use super::canvas::Canvas;
use super::geometry::{Geometry, Ruling};
use super::marks::{Inks, Marks};
use crate::board::{Cell, Colour, Digit, Region, RegionKind, Rules, Square};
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
    /// The cell has the tint of a diagonal or a window.
    Extra,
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
            (Some(sign), _) if !matches!(sign, Sign::Ahead | Sign::Blocked) => Self::Flagged,

            (_, Some(colour)) => Self::Coloured(colour),
            _ if view.is_lit(cell) => Self::Lit,
            _ if is_tinted(view.board.rules(), cell) => Self::Extra,
            _ => Self::Plain,
        }
    }

    fn style(self, theme: &Theme, rules: &Rules) -> Style {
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
            Self::Lit => theme.lit_under(rules),
            Self::Extra | Self::Plain => Style::new(),
        }
    }

    /// On a strong ground only the ground's own ink can be read.
    fn is_strong(self) -> bool {
        !matches!(self, Self::Partner | Self::Lit | Self::Extra | Self::Plain)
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
    painter.extra_signs();
    match view.board.get(cell).digit() {
        Some(digit) => {
            painter.digit(digit);
            painter.signs();
        }
        None if view.board.all_marks(cell).is_empty() => {
            painter.nothing();
            painter.signs();
        }
        None => {
            // A chain's letter goes over the sign in the corner.
            painter.signs();
            painter.marks();
        }
    }
    if painter.has_border_under() {
        underline_border(painter.canvas, last_line(painter.area), false);
    }
}

/// Draws a jigsaw's border at the foot of a line of text. What is written there stays, unless it `is_cleared`.
pub fn underline_border(canvas: &mut Canvas<'_>, line: Rect, is_cleared: bool) {
    let ink = Style {
        fg: canvas.theme.heavy_line.fg,
        ..Style::new().not_dim()
    };
    for Position { x, y } in line.positions() {
        if is_cleared || canvas.is_blank(x, y) {
            canvas.put(x, y, '▁', ink);
        }
    }
    canvas.restyle(line, Style::new().underlined());
}

fn is_tinted(rules: &Rules, cell: Cell) -> bool {
    !rules.is_classic()
        && rules
            .region_through(rules.kind().shaded_regions(), cell)
            .is_some()
}

impl Painter<'_, '_> {
    /// The ground's own ink, where no other can be read on it.
    fn ink(&self, style: Style) -> Style {
        let ground = self.ground;
        let fg = if ground.is_strong() {
            ground.style(self.canvas.theme, self.view.board.rules()).fg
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
        let (across, row, rules) = (
            self.geometry.across,
            self.cell.row(),
            self.view.board.rules(),
        );
        if rules.is_killer() {
            let pair = rules
                .offset(self.cell, 1, 0)
                .map(|under| (self.cell, under));
            return !across.has(row + 1)
                && pair.is_some()
                && Edge::between(rules, pair) == Edge::Border;
        }
        let is_wanted = match across.ruling {
            Ruling::AroundBoxes => self.canvas.theme.shades.is_none(),
            Ruling::Nowhere => self.is_last_of_its_block(),
            Ruling::AroundCells | Ruling::BetweenBoxes => false,
        };
        is_wanted
            && rules.block_kind() == RegionKind::Box
            && !across.has(row + 1)
            && row + 1 < rules.size()
    }

    /// Whether the cell under this one is of another box or region.
    fn is_last_of_its_block(&self) -> bool {
        let rules = self.view.board.rules();
        rules
            .offset(self.cell, 1, 0)
            .is_some_and(|under| rules.map()[under] != rules.map()[self.cell])
    }

    /// Whether a jigsaw's border runs under the cell, with no line to draw it on.
    fn has_border_under(&self) -> bool {
        self.view.board.rules().block_kind() == RegionKind::Jigsaw
            && !self.geometry.across.has(self.cell.row() + 1)
            && self.is_last_of_its_block()
    }

    /// What shows that the cell is on a diagonal or in a window, unless its tint does so alone.
    fn extra_sign(&self) -> Option<char> {
        if self.view.board.rules().is_classic() {
            return None;
        }
        let is_tint_clear = self.ground == Ground::Extra
            && self.canvas.theme.shades.is_some()
            && self.geometry.has_frame()
            && !self.geometry.is_chequered();
        let rules = self.view.board.rules();
        let mut extras = SmallVec::<[Region; 3]>::from_iter(
            rules
                .regions_of(self.cell)
                .filter(|region| region.kind().is_extra()),
        );
        if is_tint_clear {
            extras.retain(|region| region.kind() != rules.kind().shaded_regions());
        }
        match extras[..] {
            [] => None,
            // A diagonal can be followed through a window by eye.
            [.., last] if last.kind() == RegionKind::Window && !is_tint_clear => Some('▫'),
            [only] => Some(if only.index() == 0 { '╲' } else { '╱' }),
            _ => Some('╳'),
        }
    }

    /// The sign goes in two corners. Marks leave the lower one free.
    fn extra_signs(&mut self) {
        let Some(sign) = self.extra_sign() else {
            return;
        };
        let (area, style) = (self.area, self.ink(self.canvas.theme.faint));
        let has_marks = self.view.board.digits()[self.cell].is_none()
            && !self.view.board.all_marks(self.cell).is_empty();
        let (left, right) = (area.x, area.right() - 1);
        let (upper, lower) = if sign == '╱' && !has_marks {
            (right, left)
        } else {
            (left, right)
        };
        self.canvas.put(lower, area.bottom() - 1, sign, style);
        if !has_marks {
            self.canvas.put(upper, area.y, sign, style);
        }
    }

    fn put(&mut self, x: u16, glyph: char, style: Style) {
        let style = self.ink(style);
        self.canvas.put(x, self.centre.y, glyph, style);
    }

    fn fill(&mut self) {
        let theme = self.canvas.theme;
        let shades = theme.shades.filter(|_| self.geometry.is_chequered());
        let square = (self.cell.row() + self.cell.column()) % 2;
        let style = self.ground.style(theme, self.view.board.rules());
        let (filler, ground) = match (self.ground, shades) {
            (Ground::Broken, _) if style.bg.is_none() => ('░', style.dim()),
            (Ground::Broken, Some(shades)) => (' ', shades.broken[square]),
            (Ground::Plain, Some(shades)) => (' ', shades.plain[square]),
            (Ground::Lit, Some(shades)) => (' ', shades.lit[square]),
            (Ground::Extra, _) => (
                ' ',
                theme.shades.map_or(style, |all| {
                    all.extra[square * usize::from(shades.is_some())]
                }),
            ),
            _ => (' ', style),
        };
        if ground != Style::new() {
            self.canvas.fill(self.area, filler, ground);
        }
        if self.is_underlined() {
            self.canvas.restyle(
                last_line(self.area),
                self.ink(if self.view.board.rules().is_killer() {
                    theme.faint
                } else {
                    theme.thin_line
                })
                .underlined(),
            );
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
            if let Some(letter) = view.letter_of(cell) {
                self.canvas.put(
                    self.area.right() - 1,
                    self.area.bottom() - 1,
                    letter,
                    Style::reset().bold().reversed(),
                );
            }
        } else if !self.geometry.is_ruled() && view.board.rules().is_killer() {
            // Small marks would run into the small sums. The panel has the cursor's.
            self.put(self.centre.x, '…', usual);
        } else {
            // With no line between cells, a third mark would run into the next cell's.
            let (is_ruled, has_sign) = (self.geometry.down.has(1), self.extra_sign().is_some());
            marks.in_a_row(
                self.canvas,
                if is_ruled && !has_sign { 3 } else { 2 },
                has_sign,
            );
        }
    }

    fn nothing(&mut self) {
        let theme = self.canvas.theme;
        // In a cage, no line shows where the cells are.
        let is_ruled = (self.geometry.has_room_for_marks() || self.geometry.across.has(1))
            && !self.view.board.rules().is_killer();
        let is_filled = self.ground == Ground::Broken && theme.broken.bg.is_none();
        if self.view.cell_sign(self.cell) == Some(Sign::Blocked) {
            self.put(self.centre.x, '×', theme.accent);
        } else if self.view.is_lit(self.cell) && theme.lit.bg.is_none() {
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
        let marks = view.board.all_marks(cell);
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

pub fn last_line(area: Rect) -> Rect {
    area.rows().next_back().unwrap_or_default()
}

pub fn colour_sign(colour: Colour) -> char {
    colour
        .named_index()
        .map_or(OTHER_COLOUR_SIGN, |index| COLOUR_SIGNS[index])
}
