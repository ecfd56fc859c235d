use crate::board::{Cell, CellSet, Grid};

/// A pattern that the clues of a puzzle keep.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Symmetry {
    /// The same after half a turn.
    #[default]
    Rotational,
    /// The same left and right.
    Mirror,
    /// The same across the diagonal from r1c1 to r9c9.
    Diagonal,
    /// No pattern, and so no clue to spare.
    None,
}

impl Symmetry {
    pub const ALL: [Self; 4] = [Self::Rotational, Self::Mirror, Self::Diagonal, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rotational => "rotational",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
            Self::None => "none",
        }
    }

    /// The next in [`Self::ALL`], going round.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// A cell on the axis is its own partner.
    pub fn partner(self, cell: Cell) -> Cell {
        Cell::from_index(match self {
            Self::Rotational => 80 - cell.index(),
            Self::Mirror => cell.row() * 9 + 8 - cell.column(),
            Self::Diagonal => cell.column() * 9 + cell.row(),
            Self::None => cell.index(),
        })
    }

    pub fn pair(self, cell: Cell) -> CellSet {
        CellSet::of(cell).with(self.partner(cell))
    }

    /// One cell of each pair.
    pub fn half(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| cell <= self.partner(cell))
    }

    /// The clues whose partner is empty.
    pub fn lone_clues(self, givens: &Grid) -> CellSet {
        givens
            .filled()
            .filter(|cell| givens[self.partner(cell)].is_none())
    }
}
