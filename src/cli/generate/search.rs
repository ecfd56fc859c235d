//! The search for one puzzle that is all that the flags ask for.

use super::options::Options;
use crate::board::{Board, Grid, Rules, SudokuKind};
use crate::drill::positions::{Provenance, puzzle_using, uses};
use crate::solve::fuller::{Rung, with_more_clues};
use crate::solve::generate::any_solved_board;
use crate::solve::pattern::Pattern;
use crate::solve::{Dice, Difficulty, GenerateOptions, Rating, Solver, puzzle_of_kind};

/// For each puzzle. Some ratings are rare, and no puzzle has those that lie between two techniques.
const TRIES_FOR_A_RATING: usize = 20_000;
/// For a number of clues, where each try takes longer.
const SLOW_TRIES: usize = 1000;
const TRIES_WITH_A_TECHNIQUE: usize = 50;

/// Puzzle `index` of the series, or why the search gave up.
pub fn puzzle(
    dice: &mut Dice,
    kind: SudokuKind,
    pattern: Option<&(Pattern, Rules)>,
    options: &Options,
    index: u64,
) -> Result<(Board, Provenance), String> {
    let top = options.difficulty.unwrap_or(Difficulty::Hard).min(
        Difficulty::all_of(kind)
            .last()
            .copied()
            .unwrap_or(Difficulty::Easy),
    );
    let rung = options
        .ramp
        .then(|| Rung::of_ramp(kind, top, index, options.count));
    let difficulty = rung.map(|rung| rung.grade).or(options.difficulty);
    let has_rating = |puzzle: &Grid| {
        let range = options.rating.as_ref();
        range.is_none_or(|range| range.contains(&Rating::up_to(puzzle, *range.end())))
    };
    let is_wanted = |rules: &Rules, puzzle: &Grid| {
        difficulty.is_none_or(|grade| Difficulty::of_puzzle(rules, puzzle) == grade)
            && has_rating(puzzle)
    };
    let fresh = |puzzle| (puzzle, Provenance::Fresh);
    let with_its_clues = |puzzle: Board, dice: &mut Dice| {
        let Some(clues) = options
            .clues
            .or(rung.map(|rung| rung.clues))
            .filter(|&clues| clues > 0 || options.clues.is_some())
        else {
            return Some(puzzle);
        };
        // More clues leave an easy puzzle easy.
        let stays = |givens: &Grid| {
            (difficulty == Some(Difficulty::Easy) && options.rating.is_none()
                || is_wanted(puzzle.rules(), givens))
                && options
                    .technique
                    .is_none_or(|technique| uses(givens, technique))
        };
        let is_too_full = options.clues.is_some() && puzzle.givens().filled().len() > clues + 1;
        (!is_too_full).then(|| with_more_clues(&puzzle, clues, options.symmetry, &stays, dice))?
    };
    let no_such_clues = || {
        format!(
            "found no such puzzle with {} clues: ask for another number, or for less beside it",
            options.clues.unwrap_or_default()
        )
    };
    match (pattern, options.technique) {
        (Some((pattern, rules)), technique) => {
            let rules = if rules.faults().is_empty() {
                rules.clone()
            } else {
                any_solved_board(kind, dice).rules().clone()
            };
            let is_wanted = |puzzle: &Grid| {
                is_wanted(&rules, puzzle)
                    && technique.is_none_or(|technique| uses(puzzle, technique))
            };
            let givens = pattern
                .fill(&rules, &is_wanted, dice)
                .map_err(|failure| failure.to_string())?;
            Ok(fresh(Board::new(rules, givens)))
        }
        (None, Some(technique)) => {
            let name = technique.name();
            for _ in 0..TRIES_WITH_A_TECHNIQUE {
                let found = puzzle_using(
                    technique,
                    options.symmetry,
                    &|puzzle| is_wanted(&Rules::CLASSIC, puzzle),
                    dice,
                );
                let (givens, provenance) = found.ok_or_else(|| {
                    format!("found no such puzzle that needs {name}: ask for less beside it")
                })?;
                if let Some(puzzle) = with_its_clues(givens.into(), dice) {
                    return Ok((puzzle, provenance));
                }
            }
            Err(no_such_clues())
        }
        (None, None) => {
            let wanted = GenerateOptions {
                symmetry: options.symmetry,
                difficulty,
            };
            let is_quick = kind.is_classic()
                && (options.clues.is_none() || difficulty <= Some(Difficulty::Medium));
            for _ in 0..if is_quick {
                TRIES_FOR_A_RATING
            } else {
                SLOW_TRIES
            } {
                let puzzle =
                    puzzle_of_kind(kind, &wanted, Solver::default(), dice).ok_or_else(|| {
                        format!("found no {kind} puzzle of that grade: ask for another")
                    })?;
                if let Some(puzzle) = has_rating(puzzle.givens())
                    .then(|| with_its_clues(puzzle, dice))
                    .flatten()
                {
                    return Ok(fresh(puzzle));
                }
            }
            Err(if options.clues.is_some() {
                no_such_clues()
            } else {
                format!(
                    "found no puzzle with such a rating in {TRIES_FOR_A_RATING} tries: widen the range"
                )
            })
        }
    }
}
