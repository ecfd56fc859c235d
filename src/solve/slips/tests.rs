//! Slips made at random in generated puzzles, and how often the original is found.

use super::Typing;
use crate::board::{Cell, Digit, Grid, Rules};
use crate::common::*;
use crate::solve::{Dice, Solver, Symmetry, Verdict, generate, solve};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Made {
    SkippedBlank,
    DoubledKey,
    DoubledRow,
    SwappedKeys,
    SkippedDigit,
    WrongDigit,
    SkippedRow,
}

/// Half have no pair to spare. The others have up to ten clues more, as in a newspaper.
fn symmetric_puzzle(dice: &mut Dice) -> Grid {
    let symmetry = Symmetry::ALL[dice.below(3)];
    let mut puzzle = generate::puzzle(dice, symmetry);
    let Verdict::Unique(solution) = solve(&puzzle) else {
        unreachable!()
    };
    let spare_pairs = if dice.coin() { 5 } else { 0 };
    for cell in dice.shuffled(Cell::all()).into_iter().take(spare_pairs) {
        for cell in symmetry.pair(cell, &Rules::CLASSIC).iter() {
            puzzle[cell] = solution[cell];
        }
    }
    puzzle
}

/// The keys of `puzzle` with one slip in them, and the row in which it is.
fn mistyped(puzzle: &Grid, made: Made, dice: &mut Dice) -> (String, usize) {
    let mut keys = puzzle.to_string().into_bytes();
    let fits = |&at: &usize| match made {
        Made::SkippedBlank => keys[at] == b'.',
        Made::SkippedDigit | Made::WrongDigit => keys[at] != b'.',
        Made::SwappedKeys => at < 80 && keys[at] != keys[at + 1],
        Made::DoubledRow => at % 9 == 0,
        Made::SkippedRow => at % 9 == 0 && at < 72,
        Made::DoubledKey => true,
    };
    let at = dice
        .pick(&(0..81).filter(fits).collect::<Vec<_>>())
        .unwrap();
    match made {
        Made::SkippedBlank | Made::SkippedDigit => _ = keys.remove(at),
        Made::DoubledKey => keys.insert(at, keys[at]),
        Made::DoubledRow => _ = keys.splice(at..at, keys[at..at + 9].to_vec()),
        Made::SkippedRow => _ = keys.drain(at..at + 9),
        Made::SwappedKeys => keys.swap(at, at + 1),
        Made::WrongDigit => keys[at] = b'1' + (keys[at] - b'1' + 1 + dice.below(8) as u8) % 9,
    }
    (String::from_utf8(keys).unwrap(), at / 9)
}

fn typed(keys: &str) -> (Grid, Typing) {
    let mut typing = Typing::begun();
    for cell in Cell::all().take(keys.len()) {
        typing.note_key(cell, &Rules::CLASSIC);
    }
    for key in keys.bytes().skip(81) {
        typing.note_key_past_the_end(Digit::new(key.wrapping_sub(b'0')));
    }
    (grid(&format!("{keys:.<81}")[..81]), typing)
}

/// In percent: how often the original is the first suggestion, and among the first three. Slips that
/// leave one solution show no sign, and are not counted.
fn success(made: Made, was_typed_here: bool) -> (u64, u64) {
    let wanted = rounds(300);
    let (mut count, mut first, mut first_three) = (0, 0, 0);
    for seed in 0.. {
        let dice = &mut Dice::new(seed, made as u64);
        let puzzle = symmetric_puzzle(dice);
        let (keys, row) = mistyped(&puzzle, made, dice);
        let (givens, typing) = typed(&keys);
        if matches!(solve(&givens), Verdict::Unique(_)) {
            continue;
        }
        let typing = if was_typed_here {
            typing
        } else {
            Typing::default()
        };
        let slips = Solver::default().diagnose(&givens, &typing).unwrap().slips;
        // A row that was never typed, or was not saved, cannot come back.
        let lost_row = match made {
            Made::SkippedRow => Some(row),
            Made::DoubledRow if !was_typed_here => Some(8),
            _ => None,
        };
        let mut original = puzzle;
        for cell in Cell::all().filter(|cell| Some(cell.row()) == lost_row) {
            original[cell] = None;
        }
        if original == givens {
            continue;
        }
        let place = slips.iter().position(|slip| slip.mended == original);
        first += u64::from(place == Some(0));
        first_three += u64::from(place.is_some_and(|place| place < 3));
        count += 1;
        if count == wanted {
            break;
        }
    }
    let shares = (first * 100 / count, first_three * 100 / count);
    println!("{made:?}, typed here: {was_typed_here}, first and first three: {shares:?}");
    shares
}

#[test]
fn ranking_puts_the_original_first_for_a_skipped_blank_a_doubled_key_or_row_and_a_swap() {
    for made in [
        Made::SkippedBlank,
        Made::DoubledKey,
        Made::DoubledRow,
        Made::SwappedKeys,
    ] {
        assert!(success(made, true).0 >= 95, "{made:?}");
    }
}

#[test]
fn ranking_puts_it_among_the_first_three_for_a_skipped_or_wrong_digit_and_a_skipped_row() {
    for made in [Made::SkippedDigit, Made::WrongDigit, Made::SkippedRow] {
        assert!(success(made, true).1 >= 90, "{made:?}");
    }
}

#[test]
fn ranking_works_on_a_saved_board_too() {
    use Made::*;
    for made in [
        SkippedBlank,
        DoubledKey,
        DoubledRow,
        SwappedKeys,
        SkippedDigit,
        WrongDigit,
        SkippedRow,
    ] {
        assert!(success(made, false).1 >= 85, "{made:?}");
    }
}

#[test]
fn every_repair_of_single_keys_has_one_solution_by_the_oracle() {
    let mut checked = 0;
    for seed in 0..rounds(40) {
        let dice = &mut Dice::new(seed, 99);
        let made = [
            Made::SkippedDigit,
            Made::WrongDigit,
            Made::SwappedKeys,
            Made::DoubledKey,
        ][dice.below(4)];
        let (givens, typing) = typed(&mistyped(&symmetric_puzzle(dice), made, dice).0);
        let slips = Solver::default().diagnose(&givens, &typing).unwrap().slips;
        for slip in slips.iter().filter(|slip| slip.row_to_type().is_none()) {
            assert_eq!(oracle::solutions(&slip.mended, 2).len(), 1, "{slip}");
            checked += 1;
        }
    }
    assert!(checked >= 40);
}
