//! The grid: its lines, its cells, and the names of its units in the margins.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::areas::{Areas, LEFT_MARGIN};
use super::board_view::{BoardView, Sign};
use super::canvas::Canvas;
use super::geometry::{Geometry, Ruling, Stripe};
use super::{Theme, cell};
use crate::app::Target;
use crate::board::{Cell, CellSet, Unit, UnitKind};
use crate::format::large_digits::Font;

/// Where heavy lines meet, by band and stack.
const CROSSINGS: [[char; 4]; 4] = [
    ['┏', '┳', '┳', '┓'],
    ['┣', '╋', '╋', '┫'],
    ['┣', '╋', '╋', '┫'],
    ['┗', '┻', '┻', '┛'],
];
/// A line within a broken unit, where there is no colour.
const BROKEN_LINE: char = '▒';

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, view: &BoardView) {
    let geometry = areas.geometry;
    let grid = Grid {
        view,
        geometry,
        font: areas.font,
        theme: canvas.theme,
    };
    canvas.render(grid, Rect::from((areas.grid, geometry.size())));
    for cell in Cell::all() {
        // A click on a thin line counts for the cell above it or to its left.
        let mut area = geometry.area_of(areas.grid, cell);
        area.width += u16::from(geometry.down.has(1));
        area.height += u16::from(geometry.across.has(1));
        canvas.hit(area, Target::Cell(cell));
    }
    draw_margins(canvas, areas, view);
    canvas.focus(match view.cursor.or(view.subject) {
        Some(cell) => geometry.centre_of(areas.grid, cell),
        None => areas.panel.as_position(),
    });
}

/// The lines and cells, with no margins.
pub struct Grid<'a> {
    pub view: &'a BoardView,
    pub geometry: Geometry,
    pub font: Option<&'static Font>,
    pub theme: &'a Theme,
}

impl Widget for Grid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.theme);
        let corner = area.as_position();
        self.draw_lines(&mut canvas, corner);
        for cell in Cell::all() {
            cell::draw(
                &mut canvas,
                (self.geometry, self.font),
                corner,
                self.view,
                cell,
            );
        }
    }
}

impl Grid<'_> {
    fn draw_lines(&self, canvas: &mut Canvas<'_>, corner: Position) {
        let Geometry { cell, across, down } = self.geometry;
        for (row, top, height) in across.stripes(cell.height) {
            for (column, left, width) in down.stripes(cell.width) {
                if let Some((glyph, style)) = self.line_at(row, column) {
                    let area = Rect::new(corner.x + left, corner.y + top, width, height);
                    canvas.fill(area, glyph, style);
                }
            }
        }
    }

    /// A character has one colour, so a thin line stops short of a heavy one: as a part of the
    /// junction it would be a bright stub.
    fn line_at(&self, row: Stripe, column: Stripe) -> Option<(char, Style)> {
        let theme = self.theme;
        let heavy = if self.view.is_solved {
            theme.good
        } else {
            theme.heavy_line
        };
        let (glyph, style) = match (row, column) {
            (Stripe::Cells(_), Stripe::Cells(_)) => return None,
            (Stripe::Line(band @ (0 | 3 | 6 | 9)), Stripe::Line(stack @ (0 | 3 | 6 | 9))) => {
                (CROSSINGS[band / 3][stack / 3], heavy)
            }
            (Stripe::Line(0 | 3 | 6 | 9), _) => ('━', heavy),
            (_, Stripe::Line(0 | 3 | 6 | 9)) => ('┃', heavy),
            (Stripe::Line(_), Stripe::Line(_)) => ('┼', theme.thin_line),
            (Stripe::Line(_), _) => ('─', theme.thin_line),
            (_, Stripe::Line(_)) => ('│', theme.thin_line),
        };
        if is_within(self.view.broken_units(), row, column) {
            return Some(match theme.broken.bg {
                None => (BROKEN_LINE, Style::new().dim()),
                Some(red) if style == heavy => (glyph, style.bg(red)),
                Some(_) => (glyph, theme.broken_line),
            });
        }
        let is_lit =
            self.geometry.across != Ruling::AroundBoxes && is_within(&self.view.lit, row, column);
        Some((
            glyph,
            Style {
                bg: theme.lit.bg.filter(|_| is_lit),
                ..style
            },
        ))
    }
}

/// Whether the cells on all sides of a piece of line are of one of these units.
fn is_within(units: &[Unit], row: Stripe, column: Stripe) -> bool {
    let sides = |stripe| match stripe {
        Stripe::Cells(index) => Some([index; 2]),
        Stripe::Line(0 | 9) => None,
        Stripe::Line(index) => Some([index - 1, index]),
    };
    let Some((rows, columns)) = sides(row).zip(sides(column)).filter(|_| !units.is_empty()) else {
        return false;
    };
    // A unit that has two opposite corners has the other two.
    let corners: CellSet = (0..2)
        .filter_map(|side| Cell::new(rows[side], columns[side]))
        .collect();
    units.iter().any(|unit| (corners - unit.cells()).is_empty())
}

/// Each for a broken unit, and for one to look at.
const POINTS_RIGHT: [char; 2] = ['▶', '▷'];
const POINTS_DOWN: [char; 2] = ['▼', '▽'];
const POINTS_UP: [char; 2] = ['▲', '△'];

struct UnitLabel {
    at: Position,
    word: &'static str,
    pointers: [char; 2],
}

fn draw_margins(canvas: &mut Canvas<'_>, areas: &Areas, view: &BoardView) {
    for unit in Unit::all() {
        if let Some(place) = place_of(unit, areas) {
            name(canvas, view, unit, &place);
        }
    }
}

fn place_of(unit: Unit, areas: &Areas) -> Option<UnitLabel> {
    let diagonal = areas
        .geometry
        .centre_of(areas.grid, Cell::from_index(unit.index() * 10));
    let (x, y, pointers) = match unit.kind() {
        UnitKind::Row => (areas.grid.x - LEFT_MARGIN, diagonal.y, POINTS_RIGHT),
        UnitKind::Column => (diagonal.x - 1, areas.numbers_y, POINTS_DOWN),
        UnitKind::Box => return place_of_box(unit, areas),
    };
    Some(UnitLabel {
        at: Position::new(x, y),
        word: "",
        pointers,
    })
}

/// In the line under the box. Without a frame the last band has none, and shares the line above it.
fn place_of_box(unit: Unit, areas: &Areas) -> Option<UnitLabel> {
    let geometry = areas.geometry;
    let first = unit.cells().first()?;
    let top_left = geometry.area_of(areas.grid, first);
    let bottom_middle = geometry.area_of(areas.grid, first.offset(2, 1)?);
    let middle = bottom_middle.x + bottom_middle.width / 2;
    let (x, y, word, pointers) = match (geometry.across.has(9), first.row()) {
        (true, _) => (middle - 2, bottom_middle.bottom(), "box", POINTS_UP),
        (false, _) if !geometry.across.has(3) => return None,
        (false, 6) => (middle + 1, top_left.y - 1, "b", POINTS_DOWN),
        (false, _) => (top_left.x, bottom_middle.bottom(), "b", POINTS_UP),
    };
    Some(UnitLabel {
        at: Position::new(x, y),
        word,
        pointers,
    })
}

fn name(canvas: &mut Canvas<'_>, view: &BoardView, unit: Unit, place: &UnitLabel) {
    let theme = canvas.theme;
    let [solid, hollow] = place.pointers;
    let is_broken = view.broken_units().contains(&unit);
    let has_cursor = view
        .cursor
        .is_some_and(|cursor| unit.cells().contains(cursor));
    let plain = if has_cursor {
        theme.accent
    } else {
        theme.faint
    };
    let ([before, after], style) = match view.unit_sign(unit) {
        Some(sign) => {
            let style = match sign {
                Sign::Found => theme.found,
                Sign::Missed => theme.missed,
                _ => theme.flagged,
            };
            (sign.brackets().unwrap_or([' '; 2]), style.bold())
        }
        // Red ink would be lost where a red band crosses the name.
        None if is_broken && unit.kind() == UnitKind::Box => {
            ([solid, ' '], theme.failure.patch(theme.broken))
        }
        None if is_broken => ([solid, ' '], theme.failure),
        None if view.lit.contains(&unit) => ([hollow, ' '], theme.accent),
        None if unit.kind() != UnitKind::Box => ([' '; 2], plain),
        None if view.names_boxes => ([hollow, ' '], plain),
        None => return,
    };
    let number = char::from(b'1' + unit.index() as u8);
    // A box's name lies on a line, and must not cut a red band that crosses it.
    let after = Some(after).filter(|&after| after != ' ' || unit.kind() != UnitKind::Box);
    let glyphs = [before]
        .into_iter()
        .chain(place.word.chars())
        .chain([number])
        .chain(after);
    let plain_ink = Style {
        bg: None,
        ..Style::reset()
    };
    let area = canvas.text(place.at.x, place.at.y, glyphs, plain_ink.patch(style));
    canvas.hit(area, Target::Unit(unit));
}
