//! The grid: its lines, its cells, and the names of its regions in the margins.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::areas::{Areas, LEFT_MARGIN};
use super::board_view::{BoardView, Sign};
use super::cages::{self, Edge};
use super::canvas::Canvas;
use super::geometry::{Geometry, Stripe};
use super::{Theme, cell, trail};
use crate::app::Target;
use crate::board::{Cell, CellSet, Region, RegionKind};
use crate::format::large_digits::Font;

/// Where heavy lines meet. The bits of an index say that one goes up, down, left and right, from the lowest.
const JUNCTIONS: [char; 16] = [
    '┼', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋',
];

/// The same for the borders of cages.
const THIN_JUNCTIONS: [char; 16] = [
    ' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼',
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
    for cell in view.board.rules().cells().iter() {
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
        for cell in self.view.board.rules().cells().iter() {
            cell::draw(
                &mut canvas,
                (self.geometry, self.font),
                corner,
                self.view,
                cell,
            );
        }
        trail::draw(&mut canvas, self.geometry, corner, self.view);
        cages::draw_sums(&mut canvas, self.geometry, corner, self.view);
    }
}

impl Grid<'_> {
    fn draw_lines(&self, canvas: &mut Canvas<'_>, corner: Position) {
        let Geometry { cell, across, down } = self.geometry;
        let windows = Vec::from_iter(self.view.board.rules().regions_of_kind(RegionKind::Window));
        for (row, top, height) in across.stripes(cell.height) {
            for (column, left, width) in down.stripes(cell.width) {
                let area = Rect::new(corner.x + left, corner.y + top, width, height);
                if let Some((glyph, style)) = self.line_at(row, column, &windows) {
                    canvas.fill(area, glyph, style);
                    if let (Stripe::Cells(row), Stripe::Line(line), '│') = (row, column, glyph) {
                        self.end_thin_line(canvas, cell::last_line(area), row, line);
                    }
                }
            }
        }
    }

    /// Whether the line to the left of a cell is heavy. The cell may be just past the board.
    fn is_border_before(&self, row: usize, column: usize) -> bool {
        let rules = self.view.board.rules();
        let block = |column: Option<usize>| Some(rules.map()[rules.cell(row, column?)?]);
        block(column.checked_sub(1)) != block(Some(column))
    }

    /// The same for the line above a cell.
    fn is_border_above(&self, row: usize, column: usize) -> bool {
        let rules = self.view.board.rules();
        let block = |row: Option<usize>| Some(rules.map()[rules.cell(row?, column)?]);
        block(row.checked_sub(1)) != block(Some(row))
    }

    fn edge_before(&self, row: usize, column: usize) -> Edge {
        let rules = self.view.board.rules();
        Edge::between(
            rules,
            rules
                .cell(row, column)
                .and_then(|cell| Some((cell, cell.offset(0, -1)?))),
        )
    }

    fn edge_above(&self, row: usize, column: usize) -> Edge {
        let rules = self.view.board.rules();
        Edge::between(
            rules,
            rules
                .cell(row, column)
                .and_then(|cell| Some((cell, cell.offset(-1, 0)?))),
        )
    }

    /// Where a jigsaw has no lines between its rows, a border goes on under a thin line that it crosses. Any
    /// other thin line stops short, which shows where the row ends.
    fn end_thin_line(&self, canvas: &mut Canvas<'_>, foot: Rect, row: usize, line: usize) {
        let rules = self.view.board.rules();
        if rules.block_kind() == RegionKind::Box
            || rules.is_killer()
            || self.geometry.across.has(row + 1)
            || row + 1 == rules.size()
        {
            return;
        }
        if self.is_border_above(row + 1, line - 1) && self.is_border_above(row + 1, line) {
            cell::underline_border(canvas, foot, true);
        } else {
            canvas.put(
                foot.x,
                foot.y,
                if self.geometry.has_room_for_marks() {
                    '╵'
                } else {
                    ' '
                },
                Style::new(),
            );
        }
    }

    /// A character has one colour, so a thin line stops short of a heavy one: as a part of the
    /// junction it would be a bright stub.
    fn line_at(&self, row: Stripe, column: Stripe, windows: &[Region]) -> Option<(char, Style)> {
        let (theme, is_killer) = (self.theme, self.view.board.rules().is_killer());
        let glyph = match (row, column) {
            (Stripe::Cells(_), Stripe::Cells(_)) => return None,
            (Stripe::Line(row), Stripe::Cells(column)) => self
                .edge_above(row, column)
                .glyphs(self.is_border_above(row, column))[0],
            (Stripe::Cells(row), Stripe::Line(column)) => self
                .edge_before(row, column)
                .glyphs(self.is_border_before(row, column))[1],
            (Stripe::Line(row), Stripe::Line(column)) => {
                let arms = [
                    row > 0 && self.is_border_before(row - 1, column),
                    self.is_border_before(row, column),
                    column > 0 && self.is_border_above(row, column - 1),
                    self.is_border_above(row, column),
                ];
                let index = |arms: [bool; 4]| {
                    arms.iter()
                        .rev()
                        .fold(0, |index, &arm| 2 * index + usize::from(arm))
                };
                if is_killer && !arms.contains(&true) {
                    let edges = [
                        self.edge_before(row - 1, column),
                        self.edge_before(row, column),
                        self.edge_above(row, column - 1),
                        self.edge_above(row, column),
                    ];
                    THIN_JUNCTIONS[index(edges.map(|edge| edge == Edge::Border))]
                } else {
                    match JUNCTIONS[index(arms)] {
                        '━' => self
                            .edge_above(row, column - 1)
                            .min(self.edge_above(row, column))
                            .glyphs(true)[0],
                        '┃' => self
                            .edge_before(row - 1, column)
                            .min(self.edge_before(row, column))
                            .glyphs(true)[1],
                        other => other,
                    }
                }
            }
        };
        let is_heavy = !THIN_JUNCTIONS.contains(&glyph) && !matches!(glyph, '┈' | '┊' | '╍' | '╏');
        let is_cage_border = is_killer && !matches!(glyph, ' ' | '┈' | '┊');
        let style = match (is_heavy, self.view.is_solved) {
            (true, true) => theme.good,
            (true, false) => theme.heavy_line,
            (false, _) if is_cage_border => theme.faint,
            (false, _) => theme.thin_line,
        };
        if is_within(self.view.broken_regions(), row, column) {
            return Some(match theme.broken.bg {
                // The border of a region or a cage cannot be told from its place, so it stays.
                None if is_cage_border => (glyph, style),
                None if is_heavy && self.view.board.rules().block_kind() == RegionKind::Jigsaw => {
                    (glyph, style)
                }
                None => (BROKEN_LINE, Style::new().dim()),
                Some(red) if is_heavy || is_cage_border => (glyph, style.bg(red)),
                Some(_) => (glyph, theme.broken_line),
            });
        }
        let is_lit = !self.geometry.is_chequered() && is_within(&self.view.lit, row, column);
        let tint = theme
            .shades
            .filter(|_| is_within(windows, row, column))
            .and_then(|shades| shades.extra[0].bg);
        // A thin line would be lost on the tint in its usual ink.
        let style = if tint.is_some() && !is_heavy && !is_lit {
            theme.faint
        } else {
            style
        };
        Some((
            glyph,
            Style {
                bg: theme
                    .lit_under(self.view.board.rules())
                    .bg
                    .filter(|_| is_lit)
                    .or(tint),
                ..style
            },
        ))
    }
}

/// Whether the cells on all sides of a piece of line are of one of these regions.
fn is_within(regions: &[Region], row: Stripe, column: Stripe) -> bool {
    let sides = |stripe| match stripe {
        Stripe::Cells(index) => Some([index; 2]),
        Stripe::Line(index) => Some([index.checked_sub(1)?, index]),
    };
    let Some((rows, columns)) = sides(row)
        .zip(sides(column))
        .filter(|_| !regions.is_empty())
    else {
        return false;
    };
    let around = rows
        .into_iter()
        .flat_map(|row| columns.map(|column| Cell::new(row, column)));
    around.collect::<Option<CellSet>>().is_some_and(|around| {
        regions
            .iter()
            .any(|region| (around - region.cells()).is_empty())
    })
}

/// Each for a broken region, and for one to look at.
const POINTS_RIGHT: [char; 2] = ['▶', '▷'];
const POINTS_DOWN: [char; 2] = ['▼', '▽'];
const POINTS_UP: [char; 2] = ['▲', '△'];

struct RegionLabel {
    at: Position,
    word: &'static str,
    pointers: [char; 2],
}

fn draw_margins(canvas: &mut Canvas<'_>, areas: &Areas, view: &BoardView) {
    // A killer's lines are taken by its sums.
    let frame = Rect::from((areas.grid, areas.geometry.size()));
    let is_free =
        |place: &RegionLabel| !view.board.rules().is_killer() || !frame.contains(place.at);
    for region in view.board.rules().regions() {
        if let Some(place) = place_of(region, areas).filter(is_free) {
            name(canvas, view, region, &place);
        }
    }
}

/// None if the grid has no line there to write on. The panel still names a broken region.
fn place_of(region: Region, areas: &Areas) -> Option<RegionLabel> {
    let (geometry, margin) = (areas.geometry, areas.grid.x - LEFT_MARGIN);
    let first = geometry.centre_of(areas.grid, region.cells().first()?);
    let (x, y, word, pointers) = match (region.kind(), region.index()) {
        (RegionKind::Row, _) => (margin, first.y, "", POINTS_RIGHT),
        (RegionKind::Column, _) => (first.x - 1, areas.numbers_y, "", POINTS_DOWN),
        // Each diagonal is named at the corner on the left that it ends in.
        (RegionKind::Diagonal, 0) => (margin, areas.numbers_y, "d", POINTS_DOWN),
        (RegionKind::Diagonal, _) if geometry.has_frame() => (
            margin,
            areas.grid.y + geometry.size().height - 1,
            "d",
            POINTS_UP,
        ),
        (RegionKind::Diagonal | RegionKind::Cage, _) => return None,
        (RegionKind::Box | RegionKind::Jigsaw | RegionKind::Window, _) => {
            return place_under(region, areas);
        }
    };
    Some(RegionLabel {
        at: Position::new(x, y),
        word,
        pointers,
    })
}

/// In the line under a region. Without a frame the last boxes have none, and share the line above them.
fn place_under(region: Region, areas: &Areas) -> Option<RegionLabel> {
    let (geometry, cells) = (areas.geometry, region.cells());
    let (first, last) = cells.first().zip(cells.iter().last())?;
    // The cells that lie side by side at the end of its last row.
    let beside = |cell: &Cell| cell.offset(0, -1).filter(|&left| cells.contains(left));
    let foot_start = std::iter::successors(Some(last), beside).last()?;
    let [top_left, foot_start, foot_end] =
        [first, foot_start, last].map(|cell| geometry.area_of(areas.grid, cell));
    let (middle, under) = ((foot_start.x + foot_end.right()) / 2, foot_end.bottom());
    let (x, y, word, pointers) = match (
        region.kind(),
        geometry.across.has(last.row() + 1),
        geometry.has_frame(),
    ) {
        (RegionKind::Window, true, _) => (middle - 4, under, "window", POINTS_UP),
        (RegionKind::Jigsaw, true, _) if foot_end.right() - foot_start.x >= 9 => {
            (middle - 4, under, "region", POINTS_UP)
        }
        // A bare number would pass for a digit of the board.
        (RegionKind::Jigsaw, true, _) => (middle - 1, under, "#", POINTS_UP),
        (RegionKind::Box, true, true) => (middle - 2, under, "box", POINTS_UP),
        (RegionKind::Box, true, false) => (top_left.x, under, "b", POINTS_UP),
        (RegionKind::Box, false, _) if geometry.across.has(first.row()) => {
            (middle + 1, top_left.y - 1, "b", POINTS_DOWN)
        }
        _ => return None,
    };
    Some(RegionLabel {
        at: Position::new(x, y),
        word,
        pointers,
    })
}

fn name(canvas: &mut Canvas<'_>, view: &BoardView, region: Region, place: &RegionLabel) {
    let theme = canvas.theme;
    let [solid, hollow] = place.pointers;
    let is_line = region.kind().is_line();
    let is_broken = view.broken_regions().contains(&region);
    let has_cursor = view
        .cursor
        .is_some_and(|cursor| region.cells().contains(cursor));
    let plain = if has_cursor {
        theme.accent
    } else {
        theme.faint
    };
    let ([before, after], style) = match view.region_sign(region) {
        Some(sign) => {
            let style = match sign {
                Sign::Found => theme.found,
                Sign::Missed => theme.missed,
                _ => theme.flagged,
            };
            (sign.brackets().unwrap_or([' '; 2]), style.bold())
        }
        // Red ink would be lost where a red band crosses the name.
        None if is_broken && !is_line => ([solid, ' '], theme.failure.patch(theme.broken)),
        None if is_broken => ([solid, ' '], theme.failure),
        None if view.lit.contains(&region) => ([hollow, ' '], theme.accent),
        None if is_line => ([' '; 2], plain),
        None if view.names_boxes => ([hollow, ' '], plain),
        None => return,
    };
    let number = char::from(b'1' + region.index() as u8);
    // A name that lies on a line must not cut a red band that crosses it.
    let after = Some(after).filter(|&after| after != ' ' || is_line);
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
    canvas.hit(area, Target::Region(region));
}
