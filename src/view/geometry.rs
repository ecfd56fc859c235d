//! The shape of a grid: the size of its cells, and which lines part them.

use ratatui::layout::{Position, Rect, Size};

use crate::board::{Cell, SudokuKind, Variant};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Geometry {
    pub cell: Size,
    /// The lines that run from left to right.
    pub across: Lines,
    pub down: Lines,
}

/// Which of the lines in one direction are drawn.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ruling {
    AroundCells,
    AroundBoxes,
    BetweenBoxes,
    Nowhere,
}

/// The lines in one direction. Line n comes before row or column n.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Lines {
    pub ruling: Ruling,
    /// The rows or the columns of the board.
    count: usize,
    /// The rows or the columns of a box. A jigsaw counts as one box.
    in_a_box: usize,
}

/// What lies at some distance into the grid, in one direction.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stripe {
    Line(usize),
    Cells(usize),
}

impl Lines {
    const fn classic(ruling: Ruling) -> Self {
        Self {
            ruling,
            count: 9,
            in_a_box: 3,
        }
    }

    pub fn has(self, line: usize) -> bool {
        match self.ruling {
            Ruling::AroundCells => true,
            Ruling::AroundBoxes => line.is_multiple_of(self.in_a_box),
            Ruling::BetweenBoxes => {
                line.is_multiple_of(self.in_a_box) && (1..self.count).contains(&line)
            }
            Ruling::Nowhere => false,
        }
    }

    /// How far in the row or column with this number starts. For one past the last, that is the far end.
    fn offset(self, index: usize, cell_size: u16) -> u16 {
        let lines = match self.ruling {
            Ruling::AroundCells => index + 1,
            Ruling::AroundBoxes => index / self.in_a_box + 1,
            Ruling::BetweenBoxes => index.min(self.count - 1) / self.in_a_box,
            Ruling::Nowhere => 0,
        };
        index as u16 * cell_size + lines as u16
    }

    /// Each line and each row or column of cells, with how far in it starts and its size.
    pub fn stripes(self, cell_size: u16) -> impl Iterator<Item = (Stripe, u16, u16)> {
        let stripes = (0..=self.count).flat_map(move |index| {
            let line = self.has(index).then_some((Stripe::Line(index), 1));
            line.into_iter()
                .chain((index < self.count).then_some((Stripe::Cells(index), cell_size)))
        });
        stripes.scan(0, |end, (stripe, size)| {
            *end += size;
            Some((stripe, *end - size, size))
        })
    }
}

/// These are all for a classic board, until they are [fitted](Geometry::fitted_to) to another kind.
impl Geometry {
    const fn new(width: u16, height: u16, across: Ruling, down: Ruling) -> Self {
        Self {
            cell: Size::new(width, height),
            across: Lines::classic(across),
            down: Lines::classic(down),
        }
    }

    /// Lines around every cell.
    pub const fn ruled(width: u16, height: u16) -> Self {
        Self::new(width, height, Ruling::AroundCells, Ruling::AroundCells)
    }

    /// Within a box, shading or underlining takes the place of the lines between rows.
    pub const fn shaded(width: u16, height: u16) -> Self {
        Self::new(width, height, Ruling::AroundBoxes, Ruling::AroundCells)
    }

    /// Shading alone parts the cells of a box. In two lines of five, neighbours' marks would run together.
    pub const fn chequered(width: u16, height: u16) -> Self {
        Self::new(width, height, Ruling::AroundBoxes, Ruling::AroundBoxes)
    }

    pub const BARE: Self = Self::new(3, 1, Ruling::BetweenBoxes, Ruling::BetweenBoxes);

    /// For a long message on the smallest screen. The bands are parted by underlining.
    pub const SQUEEZED: Self = Self::new(3, 1, Ruling::Nowhere, Ruling::BetweenBoxes);
}

impl Geometry {
    /// The same cells for a board of this kind. The borders of regions and cages may run between any two columns,
    /// so each of those gets a line. Between rows that have none, a border is underlined.
    pub fn fitted_to(mut self, kind: SudokuKind) -> Self {
        let size = kind.size();
        let boxes = kind.box_shape().filter(|_| !kind.has(Variant::Jigsaw));
        (self.across.count, self.down.count) = (size, size);
        (self.across.in_a_box, self.down.in_a_box) = boxes.unwrap_or((size, size));
        if boxes.is_none() || kind.has(Variant::Killer) {
            self.down.ruling = Ruling::AroundCells;
        }
        if boxes.is_none() && self.across.ruling == Ruling::BetweenBoxes {
            self.across.ruling = Ruling::AroundBoxes;
        }
        self
    }

    /// Whether each of the nine marks has a place of its own.
    pub fn has_room_for_marks(self) -> bool {
        self.cell.height > 1
    }

    pub fn is_ruled(self) -> bool {
        self.across.ruling == Ruling::AroundCells
    }

    pub fn has_frame(self) -> bool {
        self.across.has(0)
    }

    /// Whether the cells alternate in shade, where the theme has shades. That would hide a jigsaw's borders.
    pub fn is_chequered(self) -> bool {
        self.across.ruling == Ruling::AroundBoxes && self.across.in_a_box < self.across.count
    }

    pub fn size(self) -> Size {
        Size::new(
            self.down.offset(self.down.count, self.cell.width),
            self.across.offset(self.across.count, self.cell.height),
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
