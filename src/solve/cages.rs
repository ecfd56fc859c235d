//! This file makes the cages of a new killer. It cuts a full grid into cages at random, and keeps them if they
//! leave one solution at the wanted grade. Larger cages make harder puzzles.

use super::techniques::{Candidates, killer::take_easy_steps};
use super::{Dice, Difficulty};
use crate::board::{Board, Cage, CellSet, DigitSet, Grid, Rules};

/// The sizes to draw from for the cages of each grade.
fn sizes_for(grade: Option<Difficulty>) -> &'static [usize] {
    match grade {
        Some(Difficulty::Easy) => &[2, 2, 2, 2, 2, 3],
        Some(Difficulty::Medium) | None => &[2, 2, 2, 3, 3, 4],
        Some(Difficulty::Hard) => &[2, 2, 3, 3, 3, 4, 4],
        Some(Difficulty::Expert) => &[2, 2, 3, 3, 3, 4, 4, 5],
        Some(Difficulty::Extreme) => &[2, 3, 3, 4, 4, 5],
    }
}

/// One try at a killer with this solution. With no grade, any but extreme will do.
pub fn killer(
    bare: &Rules,
    solution: &Grid,
    wanted: Option<Difficulty>,
    dice: &mut Dice,
) -> Option<Board> {
    let rules = drawn(bare, solution, wanted, dice)?;
    if wanted == Some(Difficulty::Easy) {
        return with_a_few_givens(rules, solution, dice);
    }
    rules
        .count_solutions(&Grid::EMPTY, 2)
        .ok()
        .filter(|&count| count == 1)?;
    let grade = Difficulty::of_puzzle(&rules, &Grid::EMPTY);
    wanted
        .map_or(grade < Difficulty::Extreme, |wanted| grade == wanted)
        .then(|| Board::new(rules, Grid::EMPTY))
}

/// Gives a digit wherever the easy steps run out. None if that takes too many.
fn with_a_few_givens(rules: Rules, solution: &Grid, dice: &mut Dice) -> Option<Board> {
    let (mut givens, mut candidates) = (Grid::EMPTY, Candidates::legal(&rules, &Grid::EMPTY));
    let mut looked_at = [DigitSet::EMPTY; 81];
    for _ in 0..=rules.size() / 3 {
        take_easy_steps(&mut candidates, &mut looked_at);
        let Some(cell) = dice.cell_of(candidates.open()) else {
            return Some(Board::new(rules, givens));
        };
        givens[cell] = solution[cell];
        candidates.place(cell, solution[cell]?);
    }
    None
}

/// The rules with cages that cover the board and fit the solution. None if a cell is left by itself.
pub fn drawn(
    bare: &Rules,
    solution: &Grid,
    grade: Option<Difficulty>,
    dice: &mut Dice,
) -> Option<Rules> {
    let digits_of =
        |cells: CellSet| -> DigitSet { cells.iter().filter_map(|cell| solution[cell]).collect() };
    let may_join = |cage: CellSet| {
        let held = digits_of(cage);
        (cage.with_neighbours() & bare.cells())
            .filter(|cell| solution[cell].is_some_and(|digit| !held.contains(digit)))
    };
    let (mut free, mut cages) = (bare.cells(), Vec::<CellSet>::new());
    // Going in reading order leaves few cells shut in.
    while let Some(first) = free.first() {
        let mut cage = CellSet::of(first);
        for _ in 1..dice.pick(sizes_for(grade))?.min(bare.size() - 1) {
            cage |= dice.cell_of(may_join(cage) & free).into_iter().collect();
        }
        free = free - cage;
        if cage.len() > 1 {
            cages.push(cage);
            continue;
        }
        let hosts = cages
            .iter_mut()
            .filter(|host| may_join(**host).contains(first));
        *hosts.min_by_key(|host| host.len())? |= cage;
    }
    bare.with_cages(cages.into_iter().map(|cells| Cage {
        cells,
        sum: Some(digits_of(cells).total() as u8),
    }))
    .ok()
}
