//! Every game is timed, and ends as solved or as revealed. Solved ones are kept by grade.

use std::rc::Rc;

use crate::common::{CLASSIC, SOLVED, nine_lines};
use crate::support::{Rig, Sandbox};

const RESULTS: &str = ".state/ninefold/results.jsonl";

/// `5`, `l3` and `l4` solve it.
fn three_to_go() -> String {
    format!("...{}", &SOLVED[3..])
}

fn solve_in(rig: &mut Rig, seconds: u64) -> &mut Rig {
    rig.keys("J115l3").pass(seconds).keys("l4")
}

fn with_results(results: &str) -> Rig {
    let sandbox = Rc::new(Sandbox::new());
    sandbox
        .write(RESULTS, results)
        .write("a.sdk", nine_lines(&three_to_go()));
    Rig::start(&sandbox, Some("a.sdk"))
}

#[test]
fn finishing_says_the_time_the_hints_and_how_that_compares() {
    let mut rig = Rig::on_board(&three_to_go());
    solve_in(rig.pass(3 * 86_400), 95)
        .shows("Solved! It took 01:35 and no hints. That is your first time at easy.");
    let another = |rig: &mut Rig, number: usize, keys: &str| {
        let puzzle = format!("...{}.{}", &SOLVED[3..80 - number], &SOLVED[81 - number..]);
        let last = format!("J9{}{}", 9 - number, &SOLVED[80 - number..][..1]);
        rig.paste(&puzzle).keys(keys).keys(&last);
    };
    another(&mut rig, 0, "");
    solve_in(&mut rig, 120).shows("02:00 and no hints. Your best at easy is 01:35.");
    another(&mut rig, 1, "");
    solve_in(&mut rig, 60).shows("A new best at easy: it was 01:35.");
    // One step is one hint, however often it is looked at.
    another(&mut rig, 2, "ii<esc>i<esc>");
    solve_in(&mut rig, 5).shows("00:05 and 1 hint. Your best at easy is 01:00 with no hints.");
}

#[test]
fn a_game_is_recorded_once_and_undo_takes_back_neither_time_nor_hints() {
    let mut rig = Rig::on_board(&three_to_go());
    rig.keys("5").pass(10).keys("lrru3").pass(10).keys("l4");
    rig.shows("00:20 and 1 hint")
        .keys("u")
        .pass(30)
        .keys("4uU")
        .shows("00:20 and 1 hint");
    rig.run("results").shows("easy        1   00:20*");
}

#[test]
fn a_long_absence_does_not_count_and_lets_a_shown_clock_sleep() {
    let mut rig = Rig::on_board(&three_to_go());
    rig.keys("5")
        .pass(590)
        .keys("lt")
        .pass(8 * 3600)
        .shows("09:50");
    assert_eq!(rig.headless.app.wake_at(), None);
    rig.keys("3").pass(20).keys("l4").shows("It took 10:10");
}

#[test]
fn the_time_goes_on_in_the_next_run() {
    let mut rig = Rig::on_board(&three_to_go());
    rig.keys("5").pass(40).keys("i<esc><ctrl+s>");
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.pass(99)
        .keys("l3")
        .pass(2)
        .keys("l4")
        .shows("It took 00:42 and 1 hint.");
}

#[test]
fn restarting_says_what_went_and_undo_brings_back_the_time_too() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("X").shows("only the givens");
    rig.keys("ll4l6l")
        .pass(70)
        .keys("l=2X")
        .shows("Cleared 2 entries, the marks and the time. u brings it all back.");
    rig.pass(5)
        .keys("t")
        .shows("00:00")
        .keys("tsu")
        .keys("t")
        .shows("01:10");
    rig.keys("U").pass(5).shows("00:00");
}

#[test]
fn a_game_that_was_under_way_before_it_was_timed_sets_no_best() {
    let game = format!(
        "{{\"ninefold\":1,\"givens\":\"....{}\",\"entries\":\"53{}\"}}",
        &SOLVED[4..],
        ".".repeat(79)
    );
    let mut rig = Rig::on_file("a.jsonl", game);
    rig.keys("ll4")
        .pass(3)
        .keys("l6")
        .shows("Only part of it was timed.");
    rig.run("results").shows("easy        1       -");
}

#[test]
fn revealing_takes_a_second_press() {
    let mut rig = Rig::on_board(CLASSIC);
    assert_eq!(
        rig.keys("llr")
            .shows("Show the digit of r1c3?")
            .keys("R5<enter><esc>")
            .digits(),
        CLASSIC
    );
    assert_eq!(
        rig.keys("R").shows("whole solution?").keys("rn").digits(),
        CLASSIC
    );
    assert_eq!(rig.run("reveal-solution").keys("y").digits(), SOLVED);
}

#[test]
fn a_revealed_game_is_never_solved() {
    for name in ["a.sdk", "b.jsonl"] {
        let mut rig = Rig::on_board(&three_to_go());
        rig.keys("RR").shows("revealed").lacks("olved");
        solve_in(rig.keys("u"), 5).shows("revealed").lacks("olved");
        let path = rig.sandbox.path(name);
        rig.run(&format!("w {}", path.display())).shows("Saved");
        let mut rig = rig.restarted(Some(name));
        rig.shows("revealed")
            .lacks("olved")
            .keys("B")
            .shows("revealed")
            .lacks("olved");
        rig.keys("<esc>").run("results").shows("Solve a puzzle");
    }
}

#[test]
fn a_setters_look_at_the_solution_leaves_no_trace() {
    let mut rig = Rig::on_board(&three_to_go());
    rig.keys("<tab>RR").shows("revealed").keys("u<ctrl+s>");
    assert_eq!(rig.sandbox.read("a.sdk"), nine_lines(&three_to_go()));
}

#[test]
fn the_table_gives_games_best_median_and_latest_from_version_1() {
    let stored = include_str!("../fixtures/results-1.jsonl");
    let unreadable =
        "{\"version\":2,\"grade\":\"easy\",\"finished\":\"\",\"seconds\":1,\"hints\":0}\n{\"vers";
    let mut rig = with_results(&format!("{stored}{unreadable}"));
    rig.run("results")
        .shows("easy        4   06:28    06:28    06:28    04:35*   07:11")
        .shows("hard        1   25:10*   25:10    25:10*")
        .keys("<esc>");
    solve_in(rig.pass(58 * 365 * 86_400), 400)
        .run("results")
        .shows("easy        5   06:28    06:34    06:40");
    Rig::empty().run("results").shows("Solve a puzzle");
}

#[test]
fn a_stored_log_opens_and_converts_whole() {
    let collection = include_str!("../fixtures/collection-1-log.jsonl");
    let game = include_str!("../fixtures/game-log.sdk");
    for (name, text) in [("a.jsonl", collection), ("a.sdk", game)] {
        Rig::on_file(name, text)
            .keys("l")
            .shows("Solved! It took 12:34 and 2 hints.");
    }
    Rig::on_file("a.jsonl", collection)
        .keys("]")
        .shows("revealed");
    let sandbox = Sandbox::new();
    let first = collection.split_inclusive('\n').next().unwrap();
    assert_eq!(
        sandbox.pipe(collection, "convert --to jsonl").out,
        collection
    );
    assert_eq!(sandbox.pipe(game, "convert --to jsonl").out, first);
    assert_eq!(sandbox.pipe(first, "convert --to sdk").out, game);
}

#[test]
fn a_users_own_fields_of_the_same_names_are_kept() {
    let line = format!(
        "{{\"ninefold\":1,\"givens\":\"{CLASSIC}\",\"finished\":true,\"hints\":[\"box 2\"]}}\n"
    );
    let mut rig = Rig::on_file("a.jsonl", line);
    rig.keys("iii<ctrl+s>").shows("Saved");
    assert!(
        rig.sandbox
            .read("a.jsonl")
            .ends_with(",\"finished\":true,\"hints\":[\"box 2\"]}\n")
    );
}
