//! This file makes new puzzles. It fills a board at random, and takes clues away while one solution is left.
//! It rests on the solver's yes and no alone, so tuning the solver never changes what a seed gives.

use std::ops::RangeInclusive;

use super::general;
use super::kernel::State;
use super::narrowing::Constraints;
use super::{Cancelled, Dice, Difficulty, Solver, Symmetry, cages, jigsaw};
use crate::board::{Board, CellSet, Digit, DigitSet, Grid, Rules, SudokuKind, Variant};

/// How often to try for one puzzle that is not classic, which takes some seconds. A try is quick on a small
/// board, and seldom gives a harder grade there.
fn tries(size: usize) -> usize {
    if size <= 6 { 100_000 } else { 5000 }
}

/// What kind of puzzles to [`generate`]. Start from the default, and set its fields.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The pattern of the clues, which is rotational by default.
    pub symmetry: Symmetry,
    /// The grade of the puzzles, or None for any. A puzzle that is not classic is extreme only on request.
    pub difficulty: Option<Difficulty>,
}

/// An endless series of classic puzzles that each have exactly one solution. A seed gives the same ones
/// everywhere and in every release, as it does with `ninefold generate`.
///
/// ```
/// use ninefold::{Difficulty, GenerateOptions, generate, grade};
///
/// let mut options = GenerateOptions::default();
/// options.difficulty = Some(Difficulty::Medium);
/// for puzzle in generate(7, options).take(3) {
///     assert_eq!(grade(&puzzle).unwrap().difficulty, Difficulty::Medium);
/// }
/// ```
pub fn generate(seed: u64, options: GenerateOptions) -> impl Iterator<Item = Grid> {
    (0..).map(move |index| {
        graded_puzzle(
            &mut Dice::new(seed, index),
            options.symmetry,
            options.difficulty,
        )
    })
}

impl Rules {
    /// A series of puzzles under these rules that each have exactly one solution. A seed gives the same ones
    /// everywhere and in every release. The series ends if no puzzle is found, as for a hard 4x4.
    pub fn generate(
        &self,
        seed: u64,
        options: GenerateOptions,
    ) -> impl Iterator<Item = Grid> + use<> {
        let rules = self.clone();
        (0..).map_while(move |index| {
            let dice = &mut Dice::new(seed, index);
            if rules.is_classic() {
                return Some(graded_puzzle(dice, options.symmetry, options.difficulty));
            }
            let solver = Solver::default().under(&rules);
            for _ in 0..tries(rules.size()) {
                let solution = solver.full_grid(dice).ok()??;
                if let Some(puzzle) = solver.carved(&solution, &options, dice) {
                    return Some(puzzle);
                }
            }
            None
        })
    }
}

/// A new puzzle of any kind, with new regions if it is a jigsaw and new cages if it is a killer. None if the kind
/// seems to have no such grade, or if the solver is cancelled.
pub fn puzzle_of_kind(
    kind: SudokuKind,
    options: &GenerateOptions,
    solver: Solver<'_>,
    dice: &mut Dice,
) -> Option<Board> {
    if kind == SudokuKind::CLASSIC {
        return Some(graded_puzzle(dice, options.symmetry, options.difficulty).into());
    }
    let mut tries = (0..tries(kind.size())).take_while(|_| solver.check_cancel().is_ok());
    tries.find_map(|_| {
        let (rules, solution) = solved_board(kind.without(Variant::Killer).ok()?, dice)?;
        if kind.has(Variant::Killer) {
            return cages::killer(&rules, &solution, options.difficulty, dice);
        }
        let givens = Solver::default()
            .under(&rules)
            .carved(&solution, options, dice)?;
        Some(Board::new(rules, givens))
    })
}

/// A full board of a kind.
pub fn any_solved_board(kind: SudokuKind, dice: &mut Dice) -> Board {
    loop {
        let Some((rules, solution)) =
            solved_board(kind.without(Variant::Killer).unwrap_or(kind), dice)
        else {
            continue;
        };
        let rules = if kind.has(Variant::Killer) {
            // Large cages are the ones that reach beyond a row, a column and a box.
            cages::drawn(&rules, &solution, Some(Difficulty::Expert), dice)
        } else {
            Some(rules)
        };
        if let Some(rules) = rules {
            return Board::new(rules, solution);
        }
    }
}

/// Random rules of a kind, and a random solution of them. None if a jigsaw's regions did not work out.
fn solved_board(kind: SudokuKind, dice: &mut Dice) -> Option<(Rules, Grid)> {
    if !kind.has(Variant::Jigsaw) {
        let rules = Rules::of_kind(kind);
        return first_at_random(&rules, dice).map(|solution| (rules, solution));
    }
    // Whether large regions have any solution can take long to find out, so those are drawn around one.
    if kind.size() >= 8 {
        let solution = first_at_random(&Rules::of_kind(kind.without(Variant::Jigsaw).ok()?), dice)?;
        return jigsaw::drawn(kind, Some(&solution), dice).map(|rules| (rules, solution));
    }
    let rules = jigsaw::drawn(kind, None, dice)?;
    // Every solution has a twin whose first row is in order, so only those need be looked for.
    let mut first_row = Grid::EMPTY;
    for (cell, digit) in rules.cells().iter().zip(rules.digits().iter()) {
        first_row[cell] = Some(digit);
    }
    rules
        .count_solutions(&first_row, 1)
        .ok()
        .filter(|&count| count > 0)?;
    first_at_random(&rules, dice).map(|solution| (rules, solution))
}

fn first_at_random(rules: &Rules, dice: &mut Dice) -> Option<Grid> {
    let mut preferences = [std::array::from_fn(Digit::from_index); 81];
    for cell in rules.cells().iter() {
        dice.shuffle(&mut preferences[cell.index()]);
    }
    if rules.is_classic() {
        Solver::default().first_by(&State::new(&Grid::EMPTY), &preferences)
    } else {
        general::first_by(rules, &preferences)
    }
}

/// A random full classic grid that breaks no rule.
pub fn full_grid(dice: &mut Dice) -> Grid {
    first_at_random(&Rules::CLASSIC, dice).expect("the empty grid has solutions")
}

/// A classic puzzle with exactly one solution, from which no clue can go with its partner.
pub fn puzzle(dice: &mut Dice, symmetry: Symmetry) -> Grid {
    let solution = full_grid(dice);
    Solver::default().thinned(&solution, CellSet::EMPTY, symmetry, dice)
}

/// A new classic puzzle, of the given grade if there is one.
pub fn graded_puzzle(dice: &mut Dice, symmetry: Symmetry, difficulty: Option<Difficulty>) -> Grid {
    loop {
        let puzzle = puzzle(dice, symmetry);
        if difficulty.is_none_or(|wanted| Difficulty::of_puzzle(&Rules::CLASSIC, &puzzle) == wanted)
        {
            return puzzle;
        }
    }
}

impl Solver<'_> {
    /// A random full grid under the solver's rules. None if they have no solution.
    pub(crate) fn full_grid(self, dice: &mut Dice) -> Result<Option<Grid>, Cancelled> {
        if self.rules().kind().has(Variant::Jigsaw) || self.rules().is_killer() {
            self.any_solution(&Grid::EMPTY, dice)
        } else {
            Ok(first_at_random(self.rules(), dice))
        }
    }

    /// One try at a puzzle with this solution, for rules that are not classic.
    fn carved(self, solution: &Grid, options: &GenerateOptions, dice: &mut Dice) -> Option<Grid> {
        let (rules, symmetry) = (self.rules(), options.symmetry);
        if options.difficulty == Some(Difficulty::Easy) && !rules.is_killer() {
            let (mut puzzle, constraints) = (*solution, Constraints::new(rules));
            for cell in dice.shuffled(symmetry.half(rules)) {
                let fewer = puzzle.without(symmetry.pair(cell, rules));
                if general::is_solved_at_once(&constraints, &fewer) {
                    puzzle = fewer;
                }
            }
            return Some(puzzle);
        }
        let sparse = self.thinned(solution, CellSet::EMPTY, symmetry, dice);
        // With an extra rule, most puzzles that have no clue to spare need chains. Nobody wants that unasked.
        let wanted = options
            .difficulty
            .map_or(Difficulty::Easy..=Difficulty::Expert, |grade| grade..=grade);
        self.eased(sparse, solution, symmetry, wanted, dice)
    }

    /// Takes pairs of clues from a full grid, in random order, while it has one solution. Those in
    /// `kept` stay.
    pub(super) fn thinned(
        self,
        solution: &Grid,
        kept: CellSet,
        symmetry: Symmetry,
        dice: &mut Dice,
    ) -> Grid {
        let rules = self.rules();
        let mut clues = self.start(solution);
        let mut removed = CellSet::EMPTY;
        for cell in dice.shuffled(symmetry.half(rules).filter(|&cell| !kept.contains(cell))) {
            let pair = symmetry.pair(cell, rules);
            let mut fewer = clues;
            // A second solution would have to differ in a cell that has just been emptied.
            let needed = pair.iter().any(|cell| {
                fewer.set(cell, DigitSet::ALL - solution[cell].into_iter().collect());
                let may_be_ambiguous = self.is_solvable(&fewer) != Ok(false);
                fewer.set(cell, DigitSet::ALL);
                may_be_ambiguous
            });
            if !needed {
                clues = fewer;
                removed |= pair;
            }
        }
        solution.without(removed)
    }

    /// Gives pairs of clues back while the puzzle is too hard. None if it is, or becomes, too easy.
    pub(super) fn eased(
        self,
        mut puzzle: Grid,
        solution: &Grid,
        symmetry: Symmetry,
        wanted: RangeInclusive<Difficulty>,
        dice: &mut Dice,
    ) -> Option<Grid> {
        let rules = self.rules();
        let mut spare = dice.shuffled(symmetry.half(rules).filter(|&cell| puzzle[cell].is_none()));
        loop {
            let grade = Difficulty::of_puzzle(rules, &puzzle);
            if grade <= *wanted.end() {
                return wanted.contains(&grade).then_some(puzzle);
            }
            for cell in symmetry.pair(spare.pop()?, rules).iter() {
                puzzle[cell] = solution[cell];
            }
        }
    }
}
