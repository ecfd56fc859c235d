//! Mending slips of typing in the editor.

use crate::support::*;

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
    let generated = |symmetry| {
        let flags = format!("--seed 98 --count {} --symmetry {symmetry}", rounds(2));
        Sandbox::new().run(&format!("generate {flags}")).out
    };
    // Before its last key, a digit skipped at r9c8 would also make this one symmetric and sound.
    let ambiguous =
        "69..4..73...76..4.73....6.....274....8.....3....389.....8....61.1..36...57..1..94\n";
    let puzzles = ["rotational", "mirror", "diagonal", "none"]
        .map(generated)
        .concat()
        + ambiguous;
    assert!(puzzles.lines().count() >= 8);
    for puzzle in puzzles.lines() {
        let mut rig = Rig::empty();
        for key in puzzle.chars() {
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

// This needs Unix, for a pseudo-terminal.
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
