use fearless_simd::Level;
use proptest::prelude::*;

use super::{Method, bulk, conflicts, is_valid, trace};
use crate::board::{Cell, Digit, Grid};
use crate::common::*;
use crate::solve::{Verdict, solve};

fn named(grid: &Grid) -> Vec<String> {
    conflicts(grid).iter().map(ToString::to_string).collect()
}

#[test]
fn the_classic_is_valid_and_one_slip_breaks_a_column_and_a_box() {
    assert!(is_valid(&grid(CLASSIC)));
    assert_eq!(
        named(&grid(BROKEN)),
        ["column 1: 8 at r1c1, r4c1", "box 1: 8 at r1c1, r3c3"]
    );
}

#[test]
fn empty_cells_never_conflict() {
    assert!(is_valid(&Grid::EMPTY) && conflicts(&Grid::EMPTY).is_empty());
}

/// A box index that collides, or a shift that drops 1 or 9, fails here.
#[test]
fn every_pair_of_cells_clashes_exactly_when_they_share_a_unit_and_a_digit() {
    for (one, other) in Cell::all().flat_map(|one| {
        Cell::all()
            .skip(one.index() + 1)
            .map(move |other| (one, other))
    }) {
        for (first, second) in (1..=9)
            .map(|value| (value, value))
            .chain([(1, 2), (8, 9), (9, 1)])
        {
            let mut grid = Grid::EMPTY;
            grid[one] = Digit::new(first);
            grid[other] = Digit::new(second);
            assert_eq!(
                is_valid(&grid),
                first != second || !oracle::sees(one, other),
                "{grid}"
            );
        }
    }
}

#[test]
fn valid_is_not_solvable() {
    assert!(is_valid(&grid(DEAD_END)));
    assert_eq!(solve(&grid(DEAD_END)), Verdict::NoSolution);
}

#[test]
fn the_trace_shows_digit_1_as_the_lowest_bit() {
    let visits = trace(&grid(BROKEN));
    assert_eq!(
        visits[4].after[0],
        [8, 3, 7].map(digit).into_iter().collect()
    );
    let repeats = visits
        .iter()
        .flat_map(|visit| visit.repeats().map(|unit| format!("{} {unit}", visit.cell)));
    assert_eq!(repeats.collect::<Vec<_>>(), ["r3c3 box 1", "r4c1 column 1"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_three_methods_agree_with_the_oracle(grid in any_grid()) {
        let expected: Vec<String> = oracle::conflicts(&grid).into_iter().map(|(text, _)| text).collect();
        prop_assert_eq!(is_valid(&grid), expected.is_empty());
        for method in Method::ALL {
            let found: Vec<String> = method.conflicts(&grid).iter().map(ToString::to_string).collect();
            prop_assert_eq!(&found, &expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_bulk_check_agrees_on_every_instruction_set(
        grids in prop::collection::vec(any_grid(), bulk::BATCH),
        (board, place, stray) in (0..bulk::BATCH, 0..81_usize, any::<u8>()),
    ) {
        let mut texts: Vec<[u8; 81]> = grids.iter().map(|grid| grid.to_string().as_bytes().try_into().unwrap()).collect();
        let invalid = grids.iter().rev().fold(0, |mask, grid| mask << 1 | u32::from(!oracle::conflicts(grid).is_empty()));
        for level in [Level::new(), Level::baseline(), Level::fallback()] {
            let found = bulk::check(level, &std::array::from_fn(|at| &texts[at]));
            prop_assert_eq!((found.invalid, found.malformed), (invalid, 0));
        }
        texts[board][place] = stray;
        let found = bulk::check(Level::new(), &std::array::from_fn(|at| &texts[at]));
        prop_assert_eq!(found.malformed, u32::from(!stray.is_ascii_digit() && stray != b'.') << board);
    }
}
