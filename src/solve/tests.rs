use std::sync::atomic::AtomicBool;

use fearless_simd::Level;

use super::{Dice, Solver, Symmetry, Verdict, generate, solve};
use crate::board::{Cell, CellSet, Grid};
use crate::common::*;

fn emptied(mut grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Grid {
    for cell in cells {
        grid[cell] = None;
    }
    grid
}

/// A thinned solution, now and then with one legal but wrong digit.
fn near_puzzle(seed: u64) -> Grid {
    let mut dice = Dice::new(seed, 0);
    let cells = dice.shuffled(Cell::all());
    let holes = 35 + dice.below(20);
    let mut grid = emptied(
        generate::full_grid(&mut dice),
        cells[..holes].iter().copied(),
    );
    grid[cells[0]] = dice
        .pick(&oracle::legal(&grid, cells[0]))
        .filter(|_| dice.coin());
    grid
}

#[test]
fn every_search_counts_as_the_naive_solver_does() {
    let levels = [Level::new(), Level::baseline(), Level::fallback()].map(Solver::with_level);
    let mut outcomes = [0; 3];
    for seed in 0..rounds(150) {
        let givens = near_puzzle(seed);
        let expected = oracle::solutions(&givens, 6);
        outcomes[expected.len().min(2)] += 1;
        for solver in levels.into_iter().chain([Solver::impatient()]) {
            let found = solver.count(&givens, 6).unwrap();
            assert_eq!(found.count, expected.len(), "{givens}");
            assert!(
                expected.len() != 1 || found.example == Some(expected[0]),
                "{givens}"
            );
        }
    }
    assert!(
        outcomes.iter().all(|&count| count > 10),
        "none, one and many all came up: {outcomes:?}"
    );
}

#[test]
fn the_learning_search_agrees_with_the_quick_one_on_hard_and_sparse_boards() {
    for seed in 0..rounds(300) {
        let mut dice = Dice::new(seed, 1);
        let puzzle = generate::puzzle(&mut dice, Symmetry::None);
        for givens in [
            puzzle,
            emptied(puzzle, puzzle.filled().iter().take(1)),
            random_valid(&mut dice, 24),
        ] {
            let count = |solver: Solver<'_>| solver.count(&givens, 30).unwrap().count;
            assert_eq!(
                count(Solver::impatient()),
                count(Solver::default()),
                "{givens}"
            );
        }
    }
}

#[test]
fn sparse_boards_that_stall_a_plain_search_get_their_verdict() {
    for board in [
        "......83.........45..7................5.....8..61......71.....9..9...1.7...3.....",
        "....38..................596....9.6.......1................8.7.2...72.8..9........",
        "....3......3...7....7.....9..2.5..................2.8....2.7..3..............3.72",
    ] {
        assert_eq!(solve(&grid(board)), Verdict::NoSolution);
    }
}

proptest::proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn givens_that_conflict_are_called_invalid(givens in any_grid()) {
        proptest::prop_assert_eq!(solve(&givens) == Verdict::Invalid, !oracle::conflicts(&givens).is_empty());
    }
}

#[test]
fn a_cancelled_search_gives_no_answer() {
    assert!(
        Solver::cancelled_by(&AtomicBool::new(true))
            .report(&grid(CLASSIC))
            .is_err()
    );
}

#[test]
fn the_setters_aids_match_their_definitions() {
    for givens in (0..rounds(25)).map(near_puzzle) {
        let solver = Solver::default();
        let solutions = oracle::solutions(&givens, 40);
        let clues_leaving = |wanted: fn(usize) -> bool| -> CellSet {
            givens
                .filled()
                .iter()
                .filter(|&cell| wanted(oracle::solutions(&emptied(givens, [cell]), 2).len()))
                .collect()
        };
        match solutions.len() {
            0 => assert_eq!(
                solver.suspect_clues(&givens).unwrap(),
                clues_leaving(|count| count > 0)
            ),
            1 => assert_eq!(
                solver.redundant_clues(&givens, Symmetry::None).unwrap(),
                clues_leaving(|count| count == 1)
            ),
            40 => {}
            _ => {
                let possible = solver.possible_digits(&givens).unwrap();
                for cell in Cell::all() {
                    assert_eq!(
                        possible[cell.index()],
                        solutions.iter().filter_map(|found| found[cell]).collect()
                    );
                }
            }
        }
    }
}

#[test]
fn generated_puzzles_are_sound_and_keep_their_symmetry() {
    for (seed, symmetry) in
        (0..rounds(3)).flat_map(|seed| Symmetry::ALL.map(|symmetry| (seed, symmetry)))
    {
        let puzzle = generate::puzzle(&mut Dice::new(seed, 0), symmetry);
        assert_eq!(oracle::solutions(&puzzle, 2).len(), 1, "{puzzle}");
        for cell in puzzle.filled().iter() {
            let (row, column) = (cell.row(), cell.column());
            let partner = match symmetry {
                Symmetry::Rotational => Cell::new(8 - row, 8 - column),
                Symmetry::Mirror => Cell::new(row, 8 - column),
                Symmetry::Diagonal => Cell::new(column, row),
                Symmetry::TopToBottom => Cell::new(8 - row, column),
                Symmetry::AntiDiagonal => Cell::new(8 - column, 8 - row),
                Symmetry::None => Some(cell),
            };
            assert!(puzzle[partner.unwrap()].is_some(), "{puzzle}");
            assert_eq!(
                solve(&emptied(puzzle, [cell, partner.unwrap()])),
                Verdict::Many,
                "{puzzle}"
            );
        }
    }
}
