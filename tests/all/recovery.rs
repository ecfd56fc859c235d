use std::rc::Rc;

use crate::support::*;

#[test]
fn enter_brings_back_entries_marks_mode_and_cursor() {
    let mut rig = Rig::on_board(CLASSIC);
    let board = rig.keys("ll4ln26<tab>jj").board().clone();
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.shows("recover")
        .lacks("has changed")
        .keys("<enter>")
        .shows("GIVENS")
        .shows("a.sdk *");
    assert_eq!((rig.board(), rig.cursor().as_str()), (&board, "r3c4"));
    assert_eq!(rig.sandbox.recovery_copies().len(), 1);
    assert_eq!(rig.keys("<ctrl+s>").sandbox.recovery_copies().len(), 0);
}

#[test]
fn esc_keeps_the_copy_through_other_work_and_the_offer_says_that_the_file_changed() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4");
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.keys("<esc>lll6<ctrl+s>q");
    let mut rig = rig.restarted(Some("a.sdk"));
    assert!(
        rig.shows("changed")
            .keys("<enter>")
            .digits()
            .starts_with("534.7")
    );
}

#[test]
fn a_deliberate_discard_or_undoing_everything_removes_the_copy() {
    for keys in ["qn", "<ctrl+n>n", "u"] {
        let mut rig = Rig::on_board(CLASSIC);
        assert_eq!(rig.keys("ll4").sandbox.recovery_copies().len(), 1);
        assert_eq!(rig.keys(keys).sandbox.recovery_copies().len(), 0, "{keys}");
    }
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4");
    assert_eq!(
        rig.restarted(Some("a.sdk"))
            .keys("D")
            .sandbox
            .recovery_copies()
            .len(),
        0
    );
}

#[test]
fn every_edited_board_of_a_list_comes_back_even_if_the_list_has_shifted() {
    let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n{SOLVED}\n{BROKEN}\n"));
    rig.keys("ll4]]1").sandbox.write(
        "list.txt",
        format!("{EMPTY}\n{CLASSIC}\n{SOLVED}\n{BROKEN}\n"),
    );
    let mut rig = rig.restarted(Some("list.txt"));
    assert!(
        rig.keys("<enter>")
            .shows("board 4 of 4")
            .digits()
            .starts_with("13")
    );
    assert!(rig.keys("[[").digits().starts_with("534.7"));
}

#[test]
fn an_unnamed_board_is_mentioned_without_taking_keys() {
    let mut rig = Rig::empty();
    rig.keys(CLASSIC);
    let mut rig = rig.restarted(None);
    assert!(
        rig.shows("Ctrl+R to recover")
            .keys("7")
            .digits()
            .starts_with('7')
    );
    assert_eq!(rig.keys("<ctrl+r><enter>n").digits(), CLASSIC);
    assert_eq!(rig.sandbox.recovery_copies().len(), 1);
}

#[test]
fn two_running_copies_leave_each_other_alone() {
    let mut first = Rig::on_board(CLASSIC);
    first.keys("ll4");
    let mut second = Rig::start(&first.sandbox, Some("a.sdk"));
    assert_eq!(
        second
            .lacks("recover")
            .keys("ll1")
            .sandbox
            .recovery_copies()
            .len(),
        2
    );
    second.keys("qn");
    assert!(
        first
            .restarted(Some("a.sdk"))
            .keys("<enter>")
            .digits()
            .starts_with("534")
    );
}

#[test]
fn an_unwritable_state_folder_gives_one_warning() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(".state", "a file, not a folder");
    let mut rig = Rig::start(&sandbox, Some("a.sdk"));
    rig.keys("53")
        .shows("state folder")
        .pass(10)
        .keys("7")
        .lacks("state folder")
        .keys("<ctrl+s>")
        .shows("Saved");
}

#[test]
fn a_copy_of_version_1_opens_whole_and_a_damaged_or_later_one_is_left_alone() {
    let fixture = include_str!("../fixtures/recovery-1.json");
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(".state/ninefold/recovery/old.json", fixture);
    sandbox.write(".state/ninefold/recovery/cut.json", &fixture[..60]);
    sandbox.write(
        ".state/ninefold/recovery/new.json",
        fixture.replace("\"version\":1", "\"version\":3"),
    );
    let mut rig = Rig::start(&sandbox, None);
    rig.keys("<ctrl+r><enter>")
        .shows("PLAY")
        .shows("Marks      2 6");
    assert_eq!(
        (rig.board().givens(), &rig.digits()[..3], rig.cursor()),
        (&grid(CLASSIC), "534", "r1c4".into())
    );
    assert_eq!(rig.keys("qn").sandbox.recovery_copies().len(), 2);
}

#[test]
fn a_copy_of_version_2_opens_whole() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(
        ".state/ninefold/recovery/old.json",
        include_str!("../fixtures/recovery-2.json"),
    );
    sandbox.write(
        ".state/ninefold/recovery/old.text",
        include_str!("../fixtures/recovery-2.text"),
    );
    let mut rig = Rig::start(&sandbox, None);
    rig.keys("<ctrl+r><enter>")
        .shows("board 3 of 3")
        .shows("GIVENS");
    let played = format!(
        "{CLASSIC} {} {{\"r1c4\":\"26\"}} First",
        EMPTY.replacen("...", "..4", 1)
    );
    let added = format!("{} New Me", EMPTY.replacen("..", "12", 1));
    assert_eq!(rig.boards(), [format!("{BROKEN} Second"), played, added]);
    assert_eq!(rig.cursor(), "r1c3");
}
