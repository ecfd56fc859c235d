//! The grid: its lines and its cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::areas::Areas;
use super::board_view::BoardView;
use super::canvas::Canvas;
use super::geometry::{Geometry, Ruling, Stripe};
use super::{Theme, cell, margins};
use crate::app::Target;
use crate::board::{Cell, CellSet, Unit};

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
    margins::draw(canvas, areas, view);
}

/// The lines and cells, with no margins.
pub struct Grid<'a> {
    pub view: &'a BoardView,
    pub geometry: Geometry,
    pub theme: &'a Theme,
}

impl Widget for Grid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.theme);
        let corner = area.as_position();
        self.draw_lines(&mut canvas, corner);
        for cell in Cell::all() {
            cell::draw(&mut canvas, self.geometry, corner, self.view, cell);
        }
    }
}

impl Grid<'_> {
    fn draw_lines(&self, canvas: &mut Canvas<'_>, corner: Position) {
        let Geometry { cell, across, down } = self.geometry;
        let columns: Vec<Stripe> = down.stripes(cell.width).collect();
        for (y, row) in (corner.y..).zip(across.stripes(cell.height)) {
            for (x, &column) in (corner.x..).zip(&columns) {
                if let Some((glyph, style)) = self.line_at(row, column) {
                    canvas.put(x, y, glyph, style);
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
