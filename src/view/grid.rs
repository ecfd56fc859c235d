//! The grid: its lines, its cells, and the numbers and signs in its margins.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::canvas::Canvas;
use super::cell;

use super::Theme;
use super::areas::{Areas, LEFT_MARGIN};
use super::geometry::Geometry;
use super::picture::Picture;
use crate::app::Target;
use crate::board::{Cell, Unit, UnitKind};

/// For each kind of line across: its left end, its run, a thin crossing, a heavy one, and its right end.
const TOP: [char; 5] = ['┏', '━', '┯', '┳', '┓'];
const BETWEEN_BOXES: [char; 5] = ['┣', '━', '┿', '╋', '┫'];
const BETWEEN_CELLS: [char; 5] = ['┠', '─', '┼', '╂', '┨'];
const BOTTOM: [char; 5] = ['┗', '━', '┷', '┻', '┛'];
const THROUGH_CELLS: [char; 5] = ['┃', ' ', '│', '┃', '┃'];

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, picture: &Picture) {
    let grid = Grid {
        picture,
        geometry: areas.geometry,
        theme: canvas.theme,
    };
    canvas.render(grid, Rect::from((areas.grid, areas.geometry.size())));
    for cell in Cell::all() {
        // A click on a line counts for the cell above it or to its left.
        let area = areas.geometry.area_of(areas.grid, cell);
        canvas.hit(
            Rect {
                width: area.width + 1,
                height: area.height + 1,
                ..area
            },
            Target::Cell(cell),
        );
    }
    for unit in Unit::all() {
        label(canvas, areas, picture, unit);
    }
}

/// The lines and cells, with no margins.
pub struct Grid<'a> {
    pub picture: &'a Picture,
    pub geometry: Geometry,
    pub theme: &'a Theme,
}

impl Widget for Grid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.theme);
        let corner = area.as_position();
        draw_lines(&mut canvas, self.geometry, corner, self.picture);
        for cell in Cell::all() {
            let area = self.geometry.area_of(corner, cell);
            cell::draw(
                &mut canvas,
                area,
                self.picture,
                cell,
                self.geometry.is_ruled,
            );
        }
    }
}

fn draw_lines(canvas: &mut Canvas<'_>, geometry: Geometry, corner: Position, picture: &Picture) {
    let theme = canvas.theme;
    let heavy = if picture.is_solved {
        theme.good
    } else {
        theme.heavy_line
    };
    let size = geometry.size();
    // A bare grid is drawn as if its frame lay just outside it, with a box for each cell.
    let (shift, pitch, weight) = if geometry.is_ruled {
        (0, (geometry.cell.width + 1, geometry.cell.height + 1), 1)
    } else {
        (
            1,
            (geometry.cell.width * 3 + 1, geometry.cell.height * 3 + 1),
            3,
        )
    };
    let line_at = |offset: u16, pitch: u16| {
        (offset + shift)
            .is_multiple_of(pitch)
            .then_some((offset + shift) / pitch * weight)
    };
    for y in 0..size.height {
        let across = line_at(y, pitch.1);
        let glyphs = match across {
            None => THROUGH_CELLS,
            Some(0) => TOP,
            Some(9) => BOTTOM,
            Some(3 | 6) => BETWEEN_BOXES,
            Some(_) => BETWEEN_CELLS,
        };
        for x in 0..size.width {
            let down = line_at(x, pitch.0);
            let glyph = match down {
                Some(0) => glyphs[0],
                Some(9) => glyphs[4],
                Some(3 | 6) => glyphs[3],
                Some(_) => glyphs[2],
                None if across.is_none() => continue,
                None => glyphs[1],
            };
            let is_heavy = [across, down].iter().flatten().any(|line| line % 3 == 0);
            canvas.put(
                corner.x + x,
                corner.y + y,
                glyph,
                if is_heavy { heavy } else { theme.thin_line },
            );
        }
    }
}

/// Box n is named to the right of row n, which runs through it.
fn label(canvas: &mut Canvas<'_>, areas: &Areas, picture: &Picture, unit: Unit) {
    let theme = canvas.theme;
    let diagonal = areas
        .geometry
        .area_of(areas.grid, Cell::from_index(unit.index() * 10));
    let middle = diagonal.y + diagonal.height / 2;
    let (x, y, name, [solid, hollow]) = match unit.kind() {
        UnitKind::Row => (areas.grid.x - LEFT_MARGIN, middle, "", ['▶', '▷']),
        UnitKind::Column => (
            diagonal.x + diagonal.width / 2 - 1,
            areas.numbers_y,
            "",
            ['▼', '▽'],
        ),
        UnitKind::Box => (
            areas.grid.x + areas.geometry.size().width + 1,
            middle,
            "box",
            ['■', '□'],
        ),
    };
    let is_broken = picture.is_unit_broken(unit);
    let has_cursor = picture
        .cursor
        .is_some_and(|cursor| unit.cells().contains(cursor));
    let ([before, after], style) = match picture.unit_sign(unit) {
        Some(sign) => {
            let style = if is_broken {
                theme.failure
            } else {
                theme.flagged.bold()
            };
            (sign.brackets().unwrap_or([' '; 2]), style)
        }
        None if is_broken => ([solid, ' '], theme.failure),
        None if picture.lit.contains(&unit) => ([hollow, ' '], theme.accent),
        None if unit.kind() == UnitKind::Box && !picture.names_boxes => return,
        None => (
            [' '; 2],
            if has_cursor {
                theme.accent
            } else {
                theme.faint
            },
        ),
    };
    let glyphs = [before]
        .into_iter()
        .chain(name.chars())
        .chain([char::from(b'1' + unit.index() as u8), after]);
    let area = canvas.text(x, y, glyphs, Style::reset().patch(style));
    canvas.hit(area, Target::Unit(unit));
}
