//! Where the grid, the panel and the bars go at each size of screen.

use ratatui::layout::{Position, Rect, Size};

use super::canvas::{centred, row_of};
use crate::board::Cell;

pub const SMALLEST: Size = Size::new(40, 16);
/// Room for row numbers on the left of the grid, and for box names on its right.
pub const LEFT_MARGIN: u16 = 3;
const RIGHT_MARGIN: u16 = 7;
const NARROWEST_PANEL: u16 = 31;
const WIDEST_PANEL: u16 = 44;
/// A panel with fewer rows shows only a brief of itself.
const FULL_PANEL_ROWS: u16 = 10;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Geometry {
    pub cell: Size,
    /// There are lines around every cell. Otherwise they are only between the boxes.
    pub is_ruled: bool,
}

impl Geometry {
    const fn new(width: u16, height: u16, is_ruled: bool) -> Self {
        Self {
            cell: Size::new(width, height),
            is_ruled,
        }
    }

    pub const BARE: Self = Self::new(3, 1, false);

    /// How far in the cell with this row or column number starts.
    fn offset(self, index: usize, cell_size: u16) -> u16 {
        let index = index as u16;
        index * cell_size + if self.is_ruled { index + 1 } else { index / 3 }
    }

    pub fn size(self) -> Size {
        let extent = |cell_size| self.offset(8, cell_size) + cell_size + u16::from(self.is_ruled);
        Size::new(extent(self.cell.width), extent(self.cell.height))
    }

    pub fn area_of(self, grid: Position, cell: Cell) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(
            grid.x + self.offset(cell.column(), width),
            grid.y + self.offset(cell.row(), height),
            width,
            height,
        )
    }
}

/// From the largest down, each with the rows that it needs under it when no panel fits beside it.
const GEOMETRIES: [(Geometry, u16); 4] = [
    (Geometry::new(7, 3, true), FULL_PANEL_ROWS + 2),
    (Geometry::new(5, 3, true), FULL_PANEL_ROWS + 2),
    (Geometry::new(3, 1, true), 2),
    (Geometry::BARE, 2),
];

pub struct Layout {
    pub header: Rect,
    /// Between the header and the footer. Messages rise from its last row.
    pub body: Rect,
    pub footer: Rect,
    pub geometry: Geometry,
    /// The top left corner of the grid's own frame.
    pub grid: Position,
    /// The row of the column numbers. On a short screen it is the frame's top line.
    pub numbers_y: u16,
    pub panel: Rect,
}

impl Layout {
    /// None if the screen is too small.
    pub fn new(screen: Rect) -> Option<Self> {
        if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
            return None;
        }
        let bar = |row| Rect {
            x: screen.x + 1,
            width: screen.width - 2,
            ..row_of(screen, row)
        };
        let body = Rect {
            y: screen.y + 1,
            height: screen.height - 2,
            ..bar(0)
        };
        let room = Rect {
            x: screen.x,
            width: screen.width,
            ..body
        };
        let (geometry, corner, numbers, panel) =
            GEOMETRIES.into_iter().find_map(|(geometry, rows_under)| {
                let Size { width, height } = geometry.size();
                let width = LEFT_MARGIN + width + RIGHT_MARGIN;
                let spare_rows = room.height.checked_sub(height + 1)?;
                let spare_columns = room.width.checked_sub(width)?;
                let numbers = u16::from(spare_rows > 0 || !geometry.is_ruled);
                if spare_columns >= NARROWEST_PANEL + 2 {
                    let panel_width = (spare_columns - 2).min(WIDEST_PANEL);
                    let block = centred(
                        Rect {
                            height: room.height - 1,
                            ..room
                        },
                        width + 1 + panel_width,
                        height + numbers,
                    );
                    let panel = Rect::new(
                        block.x + width + 1,
                        block.y + 1,
                        panel_width,
                        height + numbers - 1,
                    );
                    return Some((geometry, block.as_position(), numbers, panel));
                }
                let x = room.x + spare_columns / 2;
                let gap = u16::from(spare_rows > FULL_PANEL_ROWS);
                let panel = Rect::new(
                    x + 1,
                    room.y + height + 1 + gap,
                    room.width - x - 2,
                    spare_rows - gap,
                );
                (spare_rows >= rows_under).then_some((
                    geometry,
                    Position::new(x, room.y),
                    numbers,
                    panel,
                ))
            })?;
        let grid = Position::new(corner.x + LEFT_MARGIN, corner.y + numbers);
        Some(Self {
            header: bar(0),
            body,
            footer: bar(screen.height - 1),
            geometry,
            grid,
            numbers_y: corner.y,
            panel,
        })
    }

    pub fn has_full_panel(&self) -> bool {
        self.panel.height >= FULL_PANEL_ROWS
    }
}
