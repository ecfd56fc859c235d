//! The size of a grid's cells, and where each lies.

use ratatui::layout::{Position, Rect, Size};

use crate::board::Cell;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Geometry {
    pub cell: Size,
    /// There are lines around every cell. Otherwise they are only between the boxes.
    pub is_ruled: bool,
}

impl Geometry {
    pub const fn new(width: u16, height: u16, is_ruled: bool) -> Self {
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
