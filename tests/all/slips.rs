//! Finding and mending slips of typing.

use ninefold::internal::{Dice, Solver, Symmetry, Typing, generate};
use ninefold::{Cell, Digit, Grid, Verdict, solve};

use crate::support::*;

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
        for cell in symmetry.pair(cell).iter() {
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
        typing.note_key(cell);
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

fn edited(range: std::ops::Range<usize>, keys: &str) -> String {
    let mut text = CLASSIC.to_string();
    text.replace_range(range, keys);
    text
}

/// The screen's words, whatever the panel's line breaks.
fn panel(rig: &Rig) -> String {
    let lines = rig.screen();
    let right = lines
        .lines()
        .map(|line| line.chars().skip(41).collect::<String>());
    right
        .collect::<Vec<_>>()
        .join(" ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_slip_is_offered_previewed_mended_by_enter_and_undone_in_one_step() {
    for (keys, sentence) in [
        (
            edited(21..22, ""),
            "a blank was skipped at r3c4; the rest moves one cell on",
        ),
        (edited(13..14, ""), "a 9 was skipped at r2c5"),
        (
            edited(13..13, "9"),
            "a 9 was doubled at r2c6; the rest moves one cell back",
        ),
        (edited(14..14, "7"), "a 7 slipped in at r2c6"),
        (edited(9..11, ".6"), "r2c1 and r2c2 were swapped"),
        (edited(0..1, "8"), "r1c1 is 5, not 8"),
        (edited(9..9, &CLASSIC[9..18]), "row 2 was typed twice"),
    ] {
        let mut rig = Rig::empty();
        let as_typed = rig.keys(&keys).shows("Likely a typing slip: m").digits();
        rig.keys("m").shows("likely slip");
        assert!(panel(&rig).contains(sentence), "{}", rig.screen());
        assert_eq!(
            (rig.seen(), rig.digits()),
            (CLASSIC.into(), as_typed.clone())
        );
        assert_eq!(rig.keys("<enter>").shows("exactly one").digits(), CLASSIC);
        assert_eq!(rig.keys("u").digits(), as_typed);
        assert_eq!(rig.keys("m<enter>").digits(), CLASSIC, "{sentence}");
    }
}

#[test]
fn a_skipped_row_gets_its_place_and_the_cursor() {
    let mut rig = Rig::empty();
    rig.keys(&edited(27..36, "")).shows("Likely a typing slip");
    rig.keys("m").shows("row 4 was skipped");
    rig.keys("<enter>").shows("Now type row 4");
    assert_eq!(rig.keys(&CLASSIC[27..36]).digits(), CLASSIC);
}

#[test]
fn a_slip_in_a_row_that_enter_ended_moves_only_that_row() {
    let lines = nine_lines(CLASSIC)
        .replace("8...6...3", "8..6...3")
        .replace('\n', "<enter>");
    let mut rig = Rig::empty();
    rig.keys(&lines).keys("m");
    assert!(
        panel(&rig).contains("the rest of the row moves one cell on"),
        "{}",
        rig.screen()
    );
    assert_eq!(rig.keys("<enter>").digits(), CLASSIC);
}

#[test]
fn enter_after_ten_keys_warns_and_skips_no_row() {
    let mut rig = Rig::empty();
    rig.keys("53..7....<enter>6..1995...<enter>")
        .shows("Row 2 has too many keys");
    assert_eq!(rig.cursor(), "r3c2");
    rig.keys(&nine_lines(CLASSIC)[20..].replace('\n', "<enter>"));
    assert_eq!(rig.keys("m<enter>").digits(), CLASSIC);
    assert_eq!(
        Rig::empty().keys("53..7....6<enter><enter>").cursor(),
        "r3c1"
    );
}

#[test]
fn nothing_is_mended_unasked_and_the_typing_can_be_looked_at_again() {
    let keys = edited(0..1, "8");
    let mut rig = Rig::empty();
    rig.keys(&keys)
        .keys("m")
        .keys(&"<down>".repeat(9))
        .shows("suspect clue");
    assert_eq!(rig.seen(), keys);
    for leave in ["<enter>", "m<esc>", "m<left>", "m<tab>"] {
        assert_eq!(rig.keys(leave).lacks("likely slip").digits(), keys);
    }
}

#[test]
fn typing_a_sound_puzzle_raises_no_alarm_at_any_key() {
    for seed in 0..rounds(8) {
        let dice = &mut Dice::new(seed, 98);
        let puzzle = generate::puzzle(dice, Symmetry::ALL[seed as usize % 4]);
        let mut rig = Rig::empty();
        for key in puzzle.to_string().chars() {
            rig.keys(&key.to_string()).lacks("slip");
        }
    }
}

#[test]
fn hidden_conflicts_hide_the_offer_too() {
    Rig::on_board(BROKEN).shows("slip").keys("v").lacks("slip");
}

#[test]
fn shifts_move_the_later_givens_and_lose_none() {
    let mut rig = Rig::on_board(CLASSIC);
    assert_eq!(rig.keys(">").shows("locked in Play").digits(), CLASSIC);
    rig.keys("<tab>jl>").shows("1 clue");
    assert_eq!(rig.digits(), edited(10..10, ".")[..81]);
    rig.keys("O").shows("4 clues");
    assert_eq!(
        rig.digits(),
        format!("{}{}6.", &CLASSIC[..9], &EMPTY[..9]) + &CLASSIC[10..71]
    );
    assert_eq!(rig.keys("Dl").run("remove-cell").digits(), CLASSIC);
    assert_eq!(rig.keys("D").digits(), edited(9..18, "") + &EMPTY[..9]);
    assert_eq!(rig.keys("u").digits(), CLASSIC);
}

#[test]
fn removing_a_doubled_key_by_hand_brings_in_the_key_past_the_end() {
    let mut rig = Rig::empty();
    rig.keys(&edited(0..0, "5")).click(cell("r1c1"));
    assert_eq!(rig.run("remove-cell").digits(), CLASSIC);
}

#[cfg(unix)]
#[test]
fn keys_with_a_slip_that_come_all_at_once_are_still_typing() {
    for keys in [edited(21..22, ""), edited(13..13, "9")] {
        let sandbox = Sandbox::new();
        let mut pty = pty::Pty::start(&sandbox, "");
        pty.send(&keys).wait_for("Likely a typing slip");
        pty.type_keys("m\r")
            .wait_for("Mended")
            .wait_for("exactly one");
    }
}
