//! Hunts for the board whose verdict takes longest: `cargo bench --bench slow_boards -- [BOARDS]`.
//! With `slips` after that, it is the search for slips of typing that is timed. With `regions`, it is the
//! verdict on jigsaws whose regions are drawn at random, and so often have no solution.
//!
//! It tries random sparse boards, then mutates and permutes the slowest of them, keeping whatever
//! is slower still.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ninefold::internal::{Dice, Solver, Typing};
use ninefold::{Cell, Digit, Grid, Rules, is_valid};

const KEPT: usize = 200;

fn verdict(grid: &Grid) {
    black_box(Solver::default().report(grid)).expect("nothing cancels");
}

/// With nothing known of the typing, the most repairs are tried.
fn slips(grid: &Grid) {
    black_box(Solver::default().diagnose(grid, &Typing::default())).expect("nothing cancels");
}

fn random_cell(dice: &mut Dice) -> Cell {
    Cell::new(dice.below(9), dice.below(9)).expect("in range")
}

fn add_clue(grid: &mut Grid, dice: &mut Dice) {
    let mut changed = *grid;
    changed[random_cell(dice)] = Digit::new(dice.below(9) as u8 + 1);
    if is_valid(&changed) {
        *grid = changed;
    }
}

fn sparse(dice: &mut Dice) -> Grid {
    let mut grid = Grid::EMPTY;
    for _ in 0..8 + dice.below(24) {
        add_clue(&mut grid, dice);
    }
    grid
}

/// The same puzzle with its digits renamed and its lines reordered.
fn permuted(grid: &Grid, dice: &mut Dice) -> Grid {
    let mut lines = || -> Vec<usize> {
        dice.shuffled(0..3)
            .into_iter()
            .flat_map(|third| dice.shuffled(third * 3..third * 3 + 3))
            .collect()
    };
    let rows = lines();
    let columns = lines();
    let digits = dice.shuffled(Digit::all());
    let mut twin = Grid::EMPTY;
    for (cell, digit) in grid.iter() {
        let moved = Cell::new(rows[cell.row()], columns[cell.column()]).expect("in range");
        twin[moved] = Some(digits[usize::from(digit.get()) - 1]);
    }
    twin
}

fn mutated(grid: &Grid, dice: &mut Dice) -> Grid {
    let mut grid = if dice.below(4) == 0 {
        permuted(grid, dice)
    } else {
        *grid
    };
    for _ in 0..dice.below(8) {
        grid[random_cell(dice)] = None;
    }
    for _ in 0..dice.below(4) {
        add_clue(&mut grid, dice);
    }
    grid
}

/// The boxes after many swaps of two cells, of which each leaves every region in one piece.
fn random_regions(dice: &mut Dice) -> Rules {
    let mut map = Grid::EMPTY;
    Cell::all().for_each(|cell| map[cell] = Digit::new(cell.box_index() as u8 + 1));
    let jigsaw = |map: &Grid| Rules::jigsaw(9, map).expect("in range");
    for _ in 0..dice.below(20_000) {
        let (one, other, mut swapped) = (random_cell(dice), random_cell(dice), map);
        (swapped[one], swapped[other]) = (map[other], map[one]);
        // Only finished regions give a count, and as givens the map has no solution at once.
        if jigsaw(&swapped).count_solutions(&swapped, 1).is_ok() {
            map = swapped;
        }
    }
    jigsaw(&map)
}

fn hopeless_regions(boards: usize) {
    let (dice, never) = (&mut Dice::new(1, 0), AtomicBool::new(false));
    let (mut slowest, mut given_up) = (Duration::ZERO, 0);
    for _ in 0..boards {
        let rules = if dice.coin() {
            random_regions(dice)
        } else {
            random_regions(dice).with_diagonals()
        };
        let mut givens = Grid::EMPTY;
        for _ in 0..dice.below(8) {
            add_clue(&mut givens, dice);
        }
        let start = Instant::now();
        given_up += usize::from(
            Solver::cancelled_by(&never)
                .under(&rules)
                .report(&givens)
                .is_err(),
        );
        slowest = slowest.max(start.elapsed());
    }
    println!("slowest of {boards} jigsaws: {slowest:.2?}; the search gave up on {given_up}");
}

fn main() {
    let boards = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(100_000);
    if std::env::args().any(|argument| argument == "regions") {
        return hopeless_regions(boards);
    }
    let job = if std::env::args().any(|argument| argument == "slips") {
        slips
    } else {
        verdict
    };
    let time = |grid: &Grid| {
        let start = Instant::now();
        job(grid);
        start.elapsed()
    };
    let mut dice = Dice::new(1, 0);
    let mut slowest = vec![(Duration::ZERO, Grid::EMPTY); KEPT];
    // The mutants are all slow, so there are fewer of them.
    for (phase, boards) in [("random", boards), ("mutated", boards / 50)] {
        for _ in 0..boards {
            let grid = match phase {
                "random" => sparse(&mut dice),
                _ => mutated(&slowest[dice.below(KEPT)].1, &mut dice),
            };
            let bar = slowest[KEPT - 1].0;
            // The best of three, so that a hiccup of the machine is not blamed on the board.
            let took = (0..3).try_fold(Duration::MAX, |best, _| {
                Some(best.min(time(&grid))).filter(|&t| t > bar)
            });
            if let Some(took) = took.filter(|_| slowest.iter().all(|(_, kept)| *kept != grid)) {
                slowest[KEPT - 1] = (took, grid);
                slowest.sort_by_key(|&(took, _)| std::cmp::Reverse(took));
            }
        }
        // Keeping the slowest also keeps the unluckiest, so the finalists are timed afresh.
        for (took, grid) in &mut slowest {
            *took = (0..5).map(|_| time(grid)).min().expect("five runs");
        }
        slowest.sort_by_key(|&(took, _)| std::cmp::Reverse(took));
        println!(
            "slowest of {boards} {phase} boards: {:.2?}  {}",
            slowest[0].0, slowest[0].1
        );
    }
}
