//! Corner marks, from the keys to the screen and the files, and a digit that the mouse holds.

use ninefold::internal::{Background, Depth, Input, Target, Theme, ThemeChoice};
use ninefold::{Cell, DigitSet, Square};

use crate::support::*;

fn corners(rig: &Rig, name: &str) -> String {
    rig.board()
        .corner_marks(cell(name))
        .iter()
        .map(|digit| digit.to_string())
        .collect()
}

/// Box 1 has its 4 at r1c3. This marks that cell and r2c2 with 4 in the corner, and r1c3 with the candidates 1 and 2.
const BOTH_KINDS: &str = "J13=1=2==4J224n";

#[test]
fn they_are_entered_by_key_selection_and_pad_and_stay_out_of_sight_until_then() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.lacks("cor")
        .keys("n")
        .shows("n digits")
        .keys("n")
        .lacks("MARKS")
        .lacks("CORNERS");
    rig.keys(BOTH_KINDS);
    assert_eq!(
        [
            corners(&rig, "r1c3"),
            rig.marks("r1c3"),
            corners(&rig, "r2c2"),
            rig.marks("r2c2")
        ],
        ["4", "12", "4", ""]
    );
    rig.keys("n")
        .shows("n corners")
        .keys("n")
        .shows("CORNERS")
        .keys("J22+l7");
    assert_eq!([corners(&rig, "r2c2"), corners(&rig, "r2c3")], ["47", "7"]);
    rig.click_text("[cor")
        .lacks("CORNERS")
        .click_text("[cor")
        .click(cell("r3c1"))
        .input(Input::Click(Target::Pad(digit(1))));
    assert_eq!(corners(&rig, "r3c1"), "1");
}

#[test]
fn they_differ_from_candidates_without_colour_at_every_size() {
    for config in ["", "ascii = true"] {
        for size in [(40, 16), (80, 24), (100, 30), (120, 36), (200, 60)] {
            let shapes = ["J13=5=8J99", "J13==58nJ99"].map(|keys| {
                let mut rig = Rig::configured(config, CLASSIC);
                (rig.size, rig.theme) = (
                    size,
                    Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark),
                );
                String::from_iter(
                    rig.keys(keys)
                        .inside(cell("r1c3"))
                        .into_iter()
                        .map(|(_, glyph)| glyph),
                )
                .replace(' ', "")
            });
            assert!(
                shapes[0] != shapes[1] && shapes[1].contains(['8', '⁸']),
                "{shapes:?} at {size:?}"
            );
        }
    }
}

#[test]
fn they_clear_and_come_back_as_the_others_do_and_hints_never_write_them() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys(BOTH_KINDS).keys("J134");
    assert_eq!([corners(&rig, "r1c3"), corners(&rig, "r2c2")], ["", ""]);
    rig.keys("<delete>");
    assert_eq!(
        [
            corners(&rig, "r1c3"),
            rig.marks("r1c3"),
            corners(&rig, "r2c2")
        ],
        ["4", "12", "4"]
    );
    assert_eq!(corners(rig.keys("<delete>"), "r1c3"), "");
    rig.keys("ufWWW");
    let marked = Cell::all().filter(|&cell| rig.board().corner_marks(cell) != DigitSet::EMPTY);
    assert_eq!(Vec::from_iter(marked), ["r1c3", "r2c2"].map(cell));
    assert_eq!(corners(rig.keys("<esc><tab>sm"), "r1c7"), "4");
}

#[test]
fn the_check_finds_corner_marks_that_miss_the_true_place() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("J13==4J224C")
        .shows("No mistakes")
        .keys("J134C")
        .shows("for 4 in box 1 miss its true place");
    assert_eq!(rig.cursor(), "r2c2");
    assert_eq!(corners(rig.keys("b"), "r1c3"), "4");
}

#[test]
fn a_collection_a_stored_game_and_a_link_keep_the_two_apart() {
    let mut rig = Rig::on_file(
        "a.jsonl",
        format!("{{\"ninefold\":1,\"givens\":\"{CLASSIC}\"}}\n"),
    );
    let board = rig.keys(BOTH_KINDS).keys("J311<ctrl+s>").board().clone();
    let saved = rig.sandbox.read("a.jsonl");
    assert!(
        saved.contains(r#""corners":{"r1c3":"4","r2c2":"4"}"#),
        "{saved}"
    );
    let link = rig.sandbox.run("convert a.jsonl --to sudokupad");
    assert!(
        !link.err.contains("marks") && !link.err.contains("entries"),
        "{}",
        link.err
    );
    for text in [
        &saved,
        &link.out,
        include_str!("../fixtures/collection-1-corners.jsonl"),
    ] {
        assert_eq!(boards_of(text.as_bytes()), std::slice::from_ref(&board));
    }
    let mut rig = rig.restarted(None);
    assert_eq!(rig.run("games").keys("<enter>").board(), &board);
    assert_eq!(corners(rig.keys("uu"), "r2c2"), "");
}

#[test]
fn other_formats_say_that_they_lose_them() {
    let mut rig = Rig::on_file("a.sdk", nine_lines(CLASSIC));
    rig.keys("J13==4<ctrl+s>").shows("corner marks");
    assert_eq!(rig.sandbox.read("a.sdk"), nine_lines(CLASSIC));
    for format in ["sdk", "line", "hodoku", "sudokuwiki"] {
        let ran = rig.sandbox.pipe(
            include_str!("../fixtures/collection-1-corners.jsonl"),
            &format!("convert --to {format}"),
        );
        assert!(ran.err.contains("corner marks"), "{format}: {}", ran.err);
    }
    let own_field = format!("{{\"ninefold\":1,\"givens\":\"{CLASSIC}\",\"corners\":\"round\"}}\n");
    assert_eq!(
        rig.sandbox
            .pipe(own_field.clone(), "convert --to jsonl")
            .out,
        own_field
    );
}

#[test]
fn a_digit_that_is_held_goes_into_one_cell_after_another() {
    let pad = |number| Input::Click(Target::Pad(digit(number)));
    let mut rig = Rig::on_board(CLASSIC);
    // The cursor is on a given, so the click can only mean to choose.
    rig.input(pad(4));
    rig.click(cell("r1c3"))
        .click(cell("r1c1"))
        .click(cell("r2c8"))
        .click(cell("r3c5"))
        .click(cell("r3c5"));
    assert_eq!(
        ["r1c3", "r2c8", "r3c5"].map(|name| rig.board().get(cell(name))),
        [
            Square::Entry(digit(4)),
            Square::Entry(digit(4)),
            Square::Empty
        ]
    );
    rig.click_text("[marks]").input(pad(2));
    rig.click(cell("r2c2"))
        .click(cell("r2c3"))
        .keys("<esc>")
        .click(cell("r3c1"));
    assert_eq!(
        ["r2c2", "r2c3", "r3c1"].map(|name| rig.marks(name)),
        ["2", "2", ""]
    );
    rig.click_text("[hold]").input(pad(7));
    assert_eq!(rig.marks("r3c1"), "");
    assert_eq!(rig.click(cell("r2c2")).marks("r2c2"), "27");
}

#[test]
fn a_ctrl_click_that_wobbles_within_its_cell_still_deselects_it() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.click(cell("r3c4"));
    for input in [
        Input::Drag(cell("r3c6")),
        Input::CtrlClick(cell("r3c5")),
        Input::Drag(cell("r3c5")),
    ] {
        rig.input(input);
    }
    rig.keys("2");
    assert_eq!(
        ["r3c4", "r3c5", "r3c6"].map(|name| rig.marks(name)),
        ["2", "", "2"]
    );
}
