//! The next run offers the last document, at its board and cell, whether or not it has a file.

use std::fs;
use std::rc::Rc;

use ninefold::internal::Beginning;

use crate::support::*;

const RECENT: &str = ".state/ninefold/recent.json";

fn week() -> Rig {
    Rig::on_file("week.sdm", [DEAD_END, CLASSIC, BROKEN].join("\n"))
}

fn kept_game() -> Rig {
    let mut rig = Rig::empty();
    rig.keys("G1f").pass(30).keys("J55q");
    assert!(rig.headless.has_quit);
    rig
}

#[test]
fn the_first_screen_stays_empty_and_offers_the_last_file_at_its_board_and_cell() {
    let mut rig = week();
    rig.keys("]J57<tab>q");
    let mut rig = rig.restarted(None);
    assert_eq!(rig.shows("L continues week.sdm.").digits(), EMPTY);
    assert_eq!(
        rig.keys("L").shows("board 2 of 3").shows("GIVENS").cursor(),
        "r5c7"
    );
    rig.keys("L").shows("no earlier game or file");
    Rig::empty().lacks("continues").shows("G new puzzle");
}

#[test]
fn a_collection_reopens_at_the_board_where_it_was_left_even_if_that_has_moved() {
    let mut rig = week();
    rig.keys("]J57q");
    let rig = &mut rig.restarted(Some("week.sdm"));
    assert_eq!(rig.shows("board 2 of 3").cursor(), "r1c1");
    rig.sandbox
        .write("week.sdm", [DEAD_END, BROKEN, CLASSIC].join("\n"));
    Rig::start(&rig.sandbox, Some("week.sdm")).shows("board 3 of 3");
    rig.sandbox.write("week.sdm", [DEAD_END, BROKEN].join("\n"));
    Rig::start(&rig.sandbox, Some("week.sdm")).shows("board 1 of 2");
}

#[test]
fn a_game_with_no_file_is_kept_without_a_question_and_comes_back_whole() {
    let rig = kept_game();
    let game = rig.board().clone();
    assert_eq!(
        fs::read_dir(rig.sandbox.root()).unwrap().count(),
        1,
        "only the state folder"
    );
    let mut rig = rig.restarted(None);
    rig.shows("L continues your last game.").lacks("recover");
    assert_eq!(
        rig.keys("L").shows("As you left it").shows("00:30").board(),
        &game
    );
    assert_eq!(rig.cursor(), "r5c5");
    // It is kept again, and only once.
    assert!(rig.keys("q").headless.has_quit);
    assert_eq!(rig.sandbox.recovery_copies().len(), 0);
    let mut rig = Rig::begin(&rig.sandbox, Beginning::LastDocument);
    assert_eq!(rig.board(), &game);
    rig.keys("<ctrl+r>").shows("no unsaved work");
    rig.run("games").shows(" 1 game ").keys("d<esc>q");
    rig.restarted(None).lacks("continues");
}

#[test]
fn continue_goes_back_and_forth_between_a_kept_game_and_a_file() {
    let rig = kept_game();
    let game = rig.board().clone();
    rig.sandbox.write("a.sdk", nine_lines(CLASSIC));
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.keys("q");
    let mut rig = rig.restarted(None);
    assert_eq!(rig.shows("L continues a.sdk").keys("L").digits(), CLASSIC);
    assert_eq!(rig.keys("L").board(), &game);
    assert_eq!(rig.keys("L").digits(), CLASSIC);
}

#[test]
fn a_finished_game_is_not_offered() {
    let nearly = format!(".{}", &SOLVED[1..]);
    let mut rig = kept_game().restarted(None);
    let earlier = rig.keys("L").digits();
    rig.keys("<ctrl+n>").paste(&nearly).keys("5q");
    rig.sandbox
        .write("a.sdk", nine_lines(&format!("{}.", &SOLVED[..80])));
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.keys("J999<ctrl+s>");
    assert_eq!(
        rig.restarted(None)
            .shows("L continues your last game")
            .keys("L")
            .digits(),
        earlier
    );
}

#[test]
fn a_new_file_that_was_never_saved_is_found_after_a_kill() {
    let mut rig = kept_game().restarted(Some("new.sdk"));
    rig.keys("53");
    let mut rig = rig.restarted(None);
    rig.keys("l")
        .shows("L continues new.sdk")
        .keys("L")
        .shows("new.sdk *");
    assert!(rig.digits().starts_with("53."));
}

#[test]
fn open_lists_recent_files_first_but_none_that_is_gone() {
    let sandbox = Rc::new(Sandbox::new());
    for (name, board) in [("a.sdk", CLASSIC), ("b.sdk", DEAD_END), ("c.sdk", BROKEN)] {
        sandbox.write(name, nine_lines(board));
        Rig::start(&sandbox, Some(name));
    }
    fs::remove_file(sandbox.path("c.sdk")).unwrap();
    let mut rig = Rig::start(&sandbox, None);
    rig.shows("L continues b.sdk")
        .keys("<ctrl+o>")
        .shows("b.sdk  recent, in ~")
        .lacks("c.sdk");
    assert_eq!(rig.keys("<down><down><enter>").digits(), CLASSIC);
    rig.keys("<ctrl+o>")
        .shows("b.sdk  recent")
        .lacks("a.sdk  recent")
        .keys("x")
        .lacks("recent");
}

#[test]
fn recent_files_of_version_1_are_read_and_a_later_version_is_left_alone() {
    let sandbox = Rc::clone(&week().sandbox);
    let path = serde_json::to_string(&sandbox.path("week.sdm")).unwrap();
    let stored =
        include_str!("../fixtures/recent-1.json").replace("\"/home/player/week.sdm\"", &path);
    sandbox.write(RECENT, &stored);
    let mut rig = Rig::begin(&sandbox, Beginning::LastDocument);
    assert_eq!(rig.shows("board 2 of 3").cursor(), "r5c7");

    let later = stored.replace("\"version\":1", "\"version\":2");
    sandbox.write(RECENT, &later);
    Rig::start(&sandbox, Some("week.sdm"))
        .shows("board 1 of 3")
        .keys("q");
    assert_eq!(sandbox.read(RECENT), later);

    sandbox.write(RECENT, &stored[..40]);
    Rig::start(&sandbox, Some("week.sdm")).keys("q");
    Rig::start(&sandbox, None).shows("L continues week.sdm");
}

#[test]
fn a_kept_copy_of_version_2_opens_with_its_doubts_and_its_picture() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox
        .write(
            ".state/ninefold/recovery/kept/a.json",
            include_str!("../fixtures/recovery-2-picture.json"),
        )
        .write(".state/ninefold/recovery/kept/a.text", CLASSIC);
    let mut rig = Rig::start(&sandbox, None);
    rig.shows("L continues photo.jpg")
        .keys("L")
        .shows("photo.jpg");
    assert_eq!(rig.cursor(), "r1c2");
    assert!(rig.keys("<enter>").digits().starts_with("534"));
}

#[test]
fn a_copy_of_version_2_may_say_that_its_givens_are_unclear() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox
        .write(
            ".state/ninefold/recovery/kept/a.json",
            include_str!("../fixtures/recovery-2-split.json"),
        )
        .write(".state/ninefold/recovery/kept/a.text", CLASSIC);
    Rig::start(&sandbox, None)
        .keys("L")
        .shows("Which digits are the givens?");
}
