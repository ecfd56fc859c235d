//! The patterns that clues can keep.

use crate::board::{Cell, CellSet, Grid};

/// A pattern that the clues of a puzzle keep.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Symmetry {
    /// The same after half a turn.
    #[default]
    Rotational,
    /// The same left and right.
    Mirror,
    /// The same across the diagonal from r1c1 to r9c9.
    Diagonal,
    /// The same above and below.
    TopToBottom,
    /// The same across the diagonal from r1c9 to r9c1.
    AntiDiagonal,
    /// There is no pattern, and so no clue to spare.
    None,
}

impl Symmetry {
    /// A cell on the axis is its own partner.
    pub(crate) fn partner(self, cell: Cell) -> Cell {
        Cell::from_index(match self {
            Self::Rotational => 80 - cell.index(),
            Self::Mirror => cell.row() * 9 + 8 - cell.column(),
            Self::Diagonal => cell.column() * 9 + cell.row(),
            Self::TopToBottom => (8 - cell.row()) * 9 + cell.column(),
            Self::AntiDiagonal => 80 - (cell.column() * 9 + cell.row()),
            Self::None => cell.index(),
        })
    }

    pub(crate) fn pair(self, cell: Cell) -> CellSet {
        CellSet::of(cell).with(self.partner(cell))
    }

    /// One cell of each pair.
    pub(crate) fn half(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| cell <= self.partner(cell))
    }

    pub(crate) const ALL: [Self; 6] = [
        Self::Rotational,
        Self::Mirror,
        Self::Diagonal,
        Self::TopToBottom,
        Self::AntiDiagonal,
        Self::None,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rotational => "rotational",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
            Self::TopToBottom => "top-to-bottom",
            Self::AntiDiagonal => "anti-diagonal",
            Self::None => "none",
        }
    }

    /// The next in [`Self::ALL`], going round.
    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// What this becomes when the board is turned or flipped, so that each cell goes to `place` of it.
    pub(crate) fn moved_by(self, place: fn(Cell) -> Cell) -> Self {
        let keeps_pairs = |other: &Self| {
            Cell::all().all(|cell| other.partner(place(cell)) == place(self.partner(cell)))
        };
        Self::ALL.into_iter().find(keeps_pairs).unwrap_or(self)
    }

    /// The clues whose partner is empty.
    pub(crate) fn lone_clues(self, givens: &Grid) -> CellSet {
        givens
            .filled()
            .filter(|cell| givens[self.partner(cell)].is_none())
    }
}
