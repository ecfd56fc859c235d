//! The patterns that clues can keep.

use crate::board::{Cell, CellSet, Grid, Rules};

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
    pub(crate) fn partner(self, cell: Cell, rules: &Rules) -> Cell {
        let (row, column, last) = (cell.row(), cell.column(), rules.size() - 1);
        let (row, column) = match self {
            Self::Rotational => (last - row, last - column),
            Self::Mirror => (row, last - column),
            Self::Diagonal => (column, row),
            Self::TopToBottom => (last - row, column),
            Self::AntiDiagonal => (last - column, last - row),
            Self::None => (row, column),
        };
        Cell::from_index(row * 9 + column)
    }

    pub(crate) fn pair(self, cell: Cell, rules: &Rules) -> CellSet {
        CellSet::of(cell).with(self.partner(cell, rules))
    }

    /// One cell of each pair.
    pub(crate) fn half(self, rules: &Rules) -> impl Iterator<Item = Cell> {
        rules
            .cells()
            .iter()
            .filter(move |&cell| cell <= self.partner(cell, rules))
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
    pub(crate) fn moved_by(self, place: impl Fn(Cell) -> Cell, rules: &Rules) -> Self {
        let keeps_pairs = |other: &Self| {
            rules
                .cells()
                .iter()
                .all(|cell| other.partner(place(cell), rules) == place(self.partner(cell, rules)))
        };
        Self::ALL.into_iter().find(keeps_pairs).unwrap_or(self)
    }

    /// The clues whose partner is empty.
    pub(crate) fn lone_clues(self, givens: &Grid, rules: &Rules) -> CellSet {
        givens
            .filled()
            .filter(|cell| givens[self.partner(cell, rules)].is_none())
    }
}
