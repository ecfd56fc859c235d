//! The shape of a grid: the size of its cells, and which lines part them.

use ratatui::layout::{Position, Rect, Size};

use crate::board::Cell;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Geometry {
    pub cell: Size,
    /// The lines that run from left to right.
    pub across: Ruling,
    pub down: Ruling,
}

/// Which of the ten lines in one direction are drawn. Line n comes before row or column n.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ruling {
    AroundCells,
    AroundBoxes,
    BetweenBoxes,
    Nowhere,
}

/// What lies at some distance into the grid, in one direction.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stripe {
    Line(usize),
    Cells(usize),
}

impl Ruling {
    pub fn has(self, line: usize) -> bool {
        match self {
            Self::AroundCells => true,
            Self::AroundBoxes => line.is_multiple_of(3),
            Self::BetweenBoxes => matches!(line, 3 | 6),
            Self::Nowhere => false,
        }
    }

    /// How far in the row or column with this number starts. For 9, that is the far end.
    fn offset(self, index: usize, cell_size: u16) -> u16 {
        let lines = match self {
            Self::AroundCells => index + 1,
            Self::AroundBoxes => index / 3 + 1,
            Self::BetweenBoxes => (index / 3).min(2),
            Self::Nowhere => 0,
        };
        index as u16 * cell_size + lines as u16
    }

    /// Each line and each row or column of cells, with how far in it starts and its size.
    pub fn stripes(self, cell_size: u16) -> impl Iterator<Item = (Stripe, u16, u16)> {
        let stripes = (0..=9).flat_map(move |index| {
            let line = self.has(index).then_some((Stripe::Line(index), 1));
            line.into_iter()
                .chain((index < 9).then_some((Stripe::Cells(index), cell_size)))
        });
        stripes.scan(0, |end, (stripe, size)| {
            *end += size;
            Some((stripe, *end - size, size))
        })
    }
}

impl Geometry {
    /// Lines around every cell.
    pub const fn ruled(width: u16, height: u16) -> Self {
        Self {
            cell: Size::new(width, height),
            across: Ruling::AroundCells,
            down: Ruling::AroundCells,
        }
    }

    /// Within a box, shading or underlining takes the place of the lines between rows.
    pub const fn shaded(width: u16, height: u16) -> Self {
        Self {
            across: Ruling::AroundBoxes,
            ..Self::ruled(width, height)
        }
    }

    /// Shading alone parts the cells of a box. In two lines of five, neighbours' marks would run together.
    pub const fn chequered(width: u16, height: u16) -> Self {
        Self {
            down: Ruling::AroundBoxes,
            ..Self::shaded(width, height)
        }
    }

    pub const BARE: Self = Self {
        cell: Size::new(3, 1),
        across: Ruling::BetweenBoxes,
        down: Ruling::BetweenBoxes,
    };

    /// For a long message on the smallest screen. The bands are parted by underlining.
    pub const SQUEEZED: Self = Self {
        across: Ruling::Nowhere,
        ..Self::BARE
    };

    /// Whether each of the nine marks has a place of its own.
    pub fn has_room_for_marks(self) -> bool {
        self.cell.height > 1
    }

    pub fn size(self) -> Size {
        Size::new(
            self.down.offset(9, self.cell.width),
            self.across.offset(9, self.cell.height),
        )
    }

    pub fn area_of(self, grid: Position, cell: Cell) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(
            grid.x + self.down.offset(cell.column(), width),
            grid.y + self.across.offset(cell.row(), height),
            width,
            height,
        )
    }

    /// Where a cell's digit stands.
    pub fn centre_of(self, grid: Position, cell: Cell) -> Position {
        let area = self.area_of(grid, cell);
        Position::new(area.x + area.width / 2, area.y + (area.height - 1) / 2)
    }
}
