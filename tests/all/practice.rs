//! Practice through the keys and the mouse, with each answer worked out from the screen alone.

use std::rc::Rc;

use ninefold::{Cell, conflicts, is_valid};

use crate::support::*;

const HISTORY: &str = ".state/ninefold/practice.jsonl";

/// From r1c1, and back again.
fn at(cell: Cell, key: &str) -> String {
    let down = cell.row();
    let right = cell.column();
    format!(
        "{}{}{key}{}{}",
        "j".repeat(down),
        "l".repeat(right),
        "k".repeat(down),
        "h".repeat(right)
    )
}

/// The keys of a right or a wrong answer.
pub fn answer(rig: &Rig, drill: char, is_right: bool) -> String {
    let board = grid(&rig.seen());
    let found = conflicts(&board);
    let mut picks: Vec<String> = match drill {
        '1' | '4' => {
            return if is_valid(&board) == is_right {
                "y"
            } else {
                "n"
            }
            .into();
        }
        '2' => found
            .iter()
            .flat_map(|conflict| conflict.cells.iter())
            .map(|cell| at(cell, " "))
            .collect(),
        '3' => found
            .iter()
            .map(|conflict| {
                at(
                    conflict.unit.cells().iter().next().unwrap(),
                    &conflict.unit.to_string()[..1],
                )
            })
            .collect(),
        _ => vec![at(found[0].cells.iter().last().unwrap(), " ")],
    };
    picks.sort();
    picks.dedup();
    if !is_right {
        let innocent = board.filled().iter().find(|&cell| {
            found
                .iter()
                .all(|conflict| !conflict.unit.cells().contains(cell))
        });
        picks[0] = at(innocent.unwrap(), if drill == '3' { "b" } else { " " });
    }
    picks.concat() + "<enter>"
}

#[test]
fn each_drill_is_played_right_and_wrong_at_each_size() {
    for (drill, size) in "12345"
        .chars()
        .flat_map(|drill| [(80, 24), (40, 16)].map(|size| (drill, size)))
    {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        rig.keys("ll4pv").keys(&drill.to_string());
        for number in 0..10 {
            assert_eq!((rig.red_cells(), rig.cells_showing('!')), (vec![], vec![]));
            let keys = answer(&rig, drill, number % 5 != 0);
            let is_broken = !is_valid(&grid(&rig.seen()));
            rig.pass(2).keys(&keys).shows(if number % 5 != 0 {
                "Correct"
            } else {
                "Not quite"
            });
            assert_eq!(!rig.red_cells().is_empty(), is_broken);
            rig.keys("<enter>");
        }
        rig.shows("80%, 8 of 10")
            .shows("2.0s")
            .shows("Weakest")
            .keys("m")
            .shows("1 of 2");
        assert_eq!(rig.sandbox.read(HISTORY).lines().count(), 10);
        assert!(
            rig.keys("<esc><esc>")
                .shows("a.sdk *")
                .digits()
                .starts_with("534.7")
        );
    }
}

#[test]
fn found_missed_and_wrong_are_told_apart_by_sign_and_sentence() {
    let mut rig = Rig::empty();
    rig.keys("p").click_text("find");
    let board = grid(&rig.seen());
    let twins: Vec<Cell> = conflicts(&board)[0].cells.iter().collect();
    let innocent = board
        .filled()
        .iter()
        .find(|cell| !twins.contains(cell))
        .unwrap();
    rig.click(twins[0])
        .click(innocent)
        .click_text("Enter done")
        .shows("has two")
        .shows(&format!("Wrong: {innocent}"));
    assert_eq!(
        ['✓', '?', '×'].map(|sign| rig.cells_showing(sign)),
        [[twins[0]], [twins[1]], [innocent]]
    );
}

#[test]
fn units_are_picked_by_a_click_in_the_margin() {
    Rig::empty()
        .keys("p3")
        .click_text("box7")
        .shows("[box7]")
        .click_text("box7")
        .lacks("[box7]");
}

#[test]
fn pause_hides_the_board_and_stops_the_clock() {
    let mut rig = Rig::empty();
    rig.keys("p1")
        .pass(3)
        .keys("p")
        .shows("Paused")
        .lacks("┃")
        .pass(500)
        .keys("yp");
    let keys = answer(&rig, '1', true);
    rig.pass(1).keys(&keys).shows("in 4.0s");
}

#[test]
fn a_sprint_ends_by_the_clock_and_only_then_is_the_program_woken() {
    let mut rig = Rig::empty();
    assert_eq!(rig.keys("p1").headless.app.wake_at(), None);
    rig.keys("<esc>r1")
        .pass(20)
        .shows("40s left")
        .keys("y<enter>");
    assert!(rig.headless.app.wake_at().is_some());
    assert_eq!(rig.pass(41).shows("summary").headless.app.wake_at(), None);
}

#[test]
fn an_endless_round_goes_on_until_esc() {
    Rig::empty()
        .keys("prr1")
        .keys(&"y<enter>".repeat(30))
        .shows("question 31")
        .keys("<esc>")
        .shows("of 30");
}

#[test]
fn a_question_opens_in_the_editor_and_the_round_goes_on() {
    let mut rig = Rig::empty();
    let question = rig.keys("p1y").seen();
    assert_eq!(rig.keys("o").shows("Rules").digits(), question);
    rig.keys("p<enter>").shows("2 of 10");
}

#[test]
fn the_menu_takes_boards_from_the_editor_or_a_file() {
    let differences = |rig: &Rig| {
        rig.seen()
            .chars()
            .zip(CLASSIC.chars())
            .filter(|(a, b)| a != b)
            .count()
    };
    assert_eq!(differences(Rig::on_board(CLASSIC).keys("pb1")), 1);
    let mut rig = Rig::empty();
    rig.sandbox.write("mine.txt", CLASSIC);
    assert_eq!(
        differences(
            rig.keys("pb1")
                .shows("enough digits")
                .keys("f~/mine.txt<enter>1")
        ),
        1
    );
}

#[test]
fn history_of_version_1_opens_and_damage_costs_one_record() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(
        HISTORY,
        format!(
            "junk\n{}{{\"version\":1,\"ti",
            include_str!("../fixtures/practice-1.jsonl")
        ),
    );
    let mut first = Rig::start(&sandbox, None);
    let mut second = Rig::start(&sandbox, None);
    first
        .keys("ps")
        .shows("4 answers")
        .shows("judge   100%")
        .shows("boxes     0%")
        .shows("2.5s");
    first
        .keys("<esc>")
        .shows("valid?                        level 3")
        .keys("1y");
    second.keys("p1y");
    Rig::start(&sandbox, None).keys("ps").shows("6 answers");
}

#[test]
fn a_full_history_stays_whole_and_takes_no_more() {
    const FULL: u64 = 64 << 20;
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(HISTORY, include_str!("../fixtures/practice-1.jsonl"));
    let file = std::fs::File::options()
        .write(true)
        .open(sandbox.path(HISTORY))
        .unwrap();
    file.set_len(FULL).unwrap();
    let mut rig = Rig::start(&sandbox, None);
    rig.keys("ps").shows("4 answers");
    rig.keys("<esc>1y").shows("has reached 64 MiB");
    assert_eq!(file.metadata().unwrap().len(), FULL);
}
