//! New puzzles. They rest on the solver's yes and no alone, so tuning it never changes them.

use super::kernel::State;
use super::{Dice, Solver};
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid};

/// The pattern that the clues of a generated puzzle keep.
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

    fn partner(self, cell: Cell) -> Cell {
        Cell::from_index(match self {
            Self::Rotational => 80 - cell.index(),
            Self::Mirror => cell.row() * 9 + 8 - cell.column(),
            Self::Diagonal => cell.column() * 9 + cell.row(),
            Self::None => cell.index(),
        })
    }
}

/// A random full grid that breaks no rule.
pub fn full_grid(dice: &mut Dice) -> Grid {
    let mut preferences = [std::array::from_fn(Digit::from_index); 81];
    for digits in &mut preferences {
        dice.shuffle(digits);
    }
    Solver::default()
        .first_by(&State::new(&Grid::EMPTY), &preferences)
        .expect("the empty grid has solutions")
}

/// A puzzle with exactly one solution, from which no clue can go with its partner.
pub fn puzzle(dice: &mut Dice, symmetry: Symmetry) -> Grid {
    let solver = Solver::default();
    let solution = full_grid(dice);
    let mut clues = State::new(&solution);
    let mut removed = CellSet::EMPTY;
    for cell in dice.shuffled(Cell::all().filter(|&cell| cell <= symmetry.partner(cell))) {
        let pair = CellSet::of(cell).with(symmetry.partner(cell));
        let mut fewer = clues;
        // A second solution would have to differ in a cell that has just been emptied.
        let needed = pair.iter().any(|cell| {
            fewer.set(cell, DigitSet::ALL - clues.get(cell));
            let ambiguous = solver.is_solvable(&fewer) == Ok(true);
            fewer.set(cell, DigitSet::ALL);
            ambiguous
        });
        if !needed {
            clues = fewer;
            removed |= pair;
        }
    }
    solution.without(removed)
}
