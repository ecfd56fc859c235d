//! Practice through the keys and the mouse, with each answer worked out from the screen alone.

use ninefold::{Cell, Grid, conflicts, is_valid};

use crate::support::*;

pub const HISTORY: &str = ".state/ninefold/practice.jsonl";

fn typed(cell: Cell) -> String {
    format!("{}{}", cell.row() + 1, cell.column() + 1)
}

fn clashing(board: &Grid) -> Vec<Cell> {
    let found = conflicts(board);
    Cell::all()
        .filter(|&cell| found.iter().any(|conflict| conflict.cells.contains(cell)))
        .collect()
}

fn innocent(board: &Grid) -> Cell {
    board
        .filled()
        .iter()
        .find(|cell| !clashing(board).contains(cell))
        .unwrap()
}

fn smallest_repair(board: &Grid) -> Vec<Cell> {
    let options = conflicts(board)
        .into_iter()
        .take(1)
        .flat_map(|conflict| conflict.cells.iter());
    let repairs = options.map(|cell| {
        let mut rest = *board;
        rest[cell] = None;
        [vec![cell], smallest_repair(&rest)].concat()
    });
    repairs.min_by_key(Vec::len).unwrap_or_default()
}

/// The keys of a right or a wrong answer, without Enter. `drill` is its key in the menu.
fn picks(rig: &Rig, drill: char, is_right: bool) -> String {
    let board = grid(&rig.seen());
    let mut broken: Vec<_> = conflicts(&board)
        .iter()
        .map(|conflict| conflict.unit)
        .collect();
    broken.dedup();
    let unit = |unit: ninefold::Unit| format!("{}{}", unit.index() + 1, &unit.to_string()[..1]);
    match (drill, is_right) {
        ('1' | '4' | '6', _) if is_valid(&board) == is_right => "y".into(),
        ('1' | '4', _) => "n".into(),
        ('3', true) => broken.into_iter().map(unit).collect(),
        ('3', false) => unit(
            ninefold::Unit::all()
                .find(|unit| !broken.contains(unit))
                .unwrap(),
        ),
        ('2', true) => clashing(&board).into_iter().map(typed).collect(),
        ('5', true) => smallest_repair(&board).into_iter().map(typed).collect(),
        (_, true) => typed(clashing(&board)[0]),
        (_, false) => typed(innocent(&board)),
    }
}

pub fn answer(rig: &Rig, drill: char, is_right: bool) -> String {
    match picks(rig, drill, is_right) {
        keys if keys.len() == 1 => keys,
        keys => keys + "<enter>",
    }
}

/// Answers questions of `judge` in two seconds each, rightly for each `+`, and goes on from each.
pub fn play<'a>(rig: &'a mut Rig, outcomes: &str) -> &'a mut Rig {
    for outcome in outcomes.chars() {
        let keys = answer(rig, '1', outcome == '+');
        rig.pass(2).keys(&keys).keys("<enter>");
    }
    rig
}

/// The words of the first line that has `label`.
pub fn row(rig: &Rig, label: &str) -> String {
    let screen = rig.screen();
    let line = screen.lines().find_map(|line| line.split_once(label));
    let (_, rest) = line.unwrap_or_else(|| panic!("no {label:?} in\n{screen}"));
    rest.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_drill_is_played_right_and_wrong_at_each_size() {
    for (drill, size) in "123456"
        .chars()
        .flat_map(|drill| [(80, 24), (40, 16)].map(|size| (drill, size)))
    {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        rig.keys(if size.0 == 80 { "ll4pvvvvv" } else { "ll4pv" })
            .keys(&drill.to_string());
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
        rig.shows("8/10")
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
    let (twins, innocent) = (clashing(&board), innocent(&board));
    rig.click(twins[0])
        .click(innocent)
        .click_text("Enter done")
        .shows("has two")
        .shows("The slip: ")
        .shows(&format!("Wrong: {innocent}"));
    assert_eq!(
        ['✓', '?', '×'].map(|sign| rig.cells_showing(sign)),
        [&twins[..1], &twins[1..], &[innocent]]
    );
    let red = rig.red_cells();
    assert!(red.contains(&twins[1]) && !red.contains(&twins[0]) && !red.contains(&innocent));
}

#[test]
fn a_cell_is_picked_by_its_name_or_with_the_cursor() {
    let mut rig = Rig::empty();
    rig.keys("p6r4c7 5<esc>r2c3j ");
    assert_eq!(rig.cells_showing('['), ["r2c3", "r3c3"].map(cell));
}

#[test]
fn in_proofread_no_asks_where() {
    Rig::empty()
        .keys("p6n")
        .shows("Where? Select a digit")
        .lacks("Not quite");
}

#[test]
fn a_hint_narrows_down_to_a_digit_and_then_to_a_unit_that_has_it_twice() {
    let mut rig = Rig::empty();
    let found = conflicts(&grid(&rig.keys("p2").seen()))[0];
    rig.lacks("Hint:")
        .keys("i")
        .shows(&format!("scan the {}s.", found.digit));
    rig.keys("i")
        .shows(&format!("scan the {}s in {}.", found.digit, found.unit));
    assert_eq!(rig.red_cells(), []);
    let keys = answer(&rig, '2', true);
    rig.keys(&keys)
        .shows("Correct")
        .keys("<esc>")
        .shows("hints are not rated");
}

#[test]
fn a_hint_does_not_say_whether_a_board_is_valid() {
    let mut rig = Rig::empty();
    rig.keys("p1");
    for _ in 0..10 {
        assert!(row(rig.keys("ii"), "Hint: scan the ").contains("s in "));
        rig.keys("y<enter>");
    }
}

#[test]
fn the_worked_example_shows_boxes_and_scanning_and_leads_to_a_round() {
    for size in [(80, 24), (40, 16)] {
        let mut rig = Rig::empty();
        rig.size = size;
        rig.keys("pe<enter>")
            .shows("three cells by")
            .keys("<enter>")
            .shows("Scan for one digit");
        assert_eq!(
            rig.cells_showing('('),
            ["r3c3", "r4c1", "r5c4", "r7c8", "r9c5"].map(cell)
        );
        assert_eq!(rig.keys("<enter><enter>").red_cells(), []);
        assert_eq!(rig.keys("<enter>").red_cells().len(), 15);
        rig.keys("<enter><enter>").shows("judge  1 of 10");
    }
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
fn help_hides_the_board_and_stops_the_clock() {
    let mut rig = Rig::empty();
    rig.keys("pr1").pass(5).keys("?").lacks("┃").pass(500);
    assert_eq!(rig.headless.app.wake_at(), None);
    rig.keys("<esc>").shows("55s left");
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
fn in_a_sprint_no_answer_needs_enter_and_a_miss_costs_a_point_and_time() {
    for drill in "123456".chars() {
        let mut rig = Rig::empty();
        rig.keys("prvvvv").keys(&drill.to_string());
        for score in 1..=4 {
            let keys = picks(&rig, drill, true);
            rig.keys(&keys)
                .shows(&format!("score {score}"))
                .shows("60s left");
        }
        let keys = picks(&rig, drill, false);
        rig.keys(&keys).shows("Not quite").shows("score 3");
        rig.pass(2)
            .shows("Not quite")
            .pass(1)
            .lacks("Not quite")
            .shows("57s left");
        assert_eq!(row(rig.pass(57), "Score"), "3 - -");
    }
}

#[test]
fn guessing_in_a_sprint_scores_nothing_on_average() {
    let mut rig = Rig::empty();
    rig.keys("pr1");
    let mut total = 0;
    for _ in 0..12 {
        while !rig.screen().contains("summary") {
            rig.keys("y").pass(3);
        }
        total += row(&rig, "Score")
            .split(' ')
            .next()
            .unwrap()
            .parse::<i32>()
            .unwrap();
        rig.keys("<enter>");
    }
    assert!(total.abs() < 3 * 12, "{total}");
}

#[test]
fn an_endless_round_goes_on_until_esc() {
    Rig::empty()
        .keys("prr1")
        .keys(&"y<enter>".repeat(30))
        .shows("question 31")
        .keys("<esc>")
        .shows("/30");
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
    assert!(differences(Rig::on_board(CLASSIC).keys("pb1")) <= 3);
    let mut rig = Rig::empty();
    rig.sandbox.write("mine.txt", CLASSIC);
    rig.keys("pb1").shows("enough digits");
    assert!(differences(rig.keys("f~/mine.txt<enter>1")) <= 3);
}
