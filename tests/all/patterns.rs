//! Puzzles to order: on a pattern of cells, or for a technique.

use ninefold::internal::{Event, Input};
use ninefold::{Difficulty, Technique, grade};

use crate::support::*;

const HEART: &str = "\
.xx...xx.
x..x.x..x
x...x...x
x.......x
x...x...x
.x.....x.
..x...x..
...x.x...
....x....
";

fn typed(drawing: &str) -> String {
    drawing.replace('x', "1").replace('\n', "")
}

fn is_puzzle_on(drawing: &str, puzzle: &str) -> bool {
    grid(puzzle).filled() == grid(&typed(drawing)).filled()
        && oracle::solutions(&grid(puzzle), 2).len() == 1
}

#[test]
fn a_pattern_is_filled_however_it_is_given_and_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    let spaced = HEART
        .replace('x', "X ")
        .replace('.', "0 ")
        .replace('\n', "\r\n");
    sandbox.write("heart.txt", format!("\u{feff}% An example\r\n{spaced}"));
    let made = |pattern: &str, flags| {
        sandbox
            .pipe(
                HEART,
                &format!("generate --seed 1 -n 4 --pattern {pattern} {flags}"),
            )
            .out
    };
    let puzzles = made("heart.txt", "--jobs 1");
    assert_eq!(
        puzzles
            .lines()
            .filter(|puzzle| is_puzzle_on(HEART, puzzle))
            .count(),
        4
    );
    for pattern in ["-", &HEART.replace('\n', ""), &typed(HEART)] {
        assert_eq!(made(pattern, "--jobs 3"), puzzles);
    }
    assert_eq!(puzzles, include_str!("../fixtures/seeds-pattern.txt"));
}

#[test]
fn a_pattern_is_filled_at_each_grade() {
    for name in ["easy", "medium", "hard", "expert", "extreme"] {
        let puzzle = Sandbox::new()
            .run(&format!(
                "generate --seed 1 --pattern {CLASSIC} --difficulty {name}"
            ))
            .out;
        assert!(is_puzzle_on(CLASSIC, puzzle.trim()));
        assert_eq!(grade(&grid(puzzle.trim())).unwrap().difficulty.name(), name);
    }
}

#[test]
fn a_pattern_that_cannot_work_is_refused_with_its_reason() {
    let without_rows = format!("{}{}{}", &SOLVED[..27], ".".repeat(18), &SOLVED[45..]);
    for (pattern, cause) in [
        (DEAD_END, "this pattern has 9"),
        (&without_rows, "rows 4 and 5 are both empty"),
    ] {
        let ran = Sandbox::new().run(&format!("generate --pattern {pattern}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
        Rig::on_board(pattern).keys("<tab>sh").shows(cause);
    }
    assert!(
        Sandbox::new()
            .run("generate --pattern hart.txt")
            .err
            .contains("hart.txt")
    );
}

#[test]
fn the_editor_fills_a_drawing_as_one_undo_step() {
    let mut rig = Rig::empty();
    rig.keys(&typed(HEART)).keys("sf").shows("s then h new");
    rig.run("fill-pattern")
        .keys("3")
        .shows("Filled the pattern");
    assert!(is_puzzle_on(HEART, &rig.digits()));
    assert_eq!(
        grade(rig.board().givens()).unwrap().difficulty,
        Difficulty::Medium
    );
    assert_eq!(rig.keys("u").digits(), typed(HEART));
}

#[test]
fn filling_shows_its_progress_can_be_cancelled_and_gives_up_with_a_reason() {
    let mut rig = Rig::on_board(SOLVED);
    rig.keys("<tab>sh");
    let mut effects = rig
        .headless
        .app
        .update(Event::Input(Input::Key('6'.into())));
    for _ in 0..7 {
        let reply = rig.headless.perform(effects.remove(0)).unwrap();
        effects = rig.headless.app.update(reply);
    }
    rig.shows("█░░░").shows("Looking for one that is extreme");
    assert_eq!(
        rig.pass(1).keys("<esc>").shows("Cancelled").digits(),
        SOLVED
    );
    rig.keys("sh6")
        .shows("Gave up, as this pattern gave puzzles, but none of that kind");
}

#[test]
fn a_puzzle_for_a_technique_has_it_among_its_hints() {
    let sandbox = Sandbox::new();
    for name in ["naked-single", "x-wing", "bug", "aic"] {
        let puzzles = sandbox.run(&format!("generate --seed 3 -n 2 --technique {name}"));
        assert_eq!((puzzles.err.as_str(), puzzles.out.lines().count()), ("", 2));
        for line in sandbox.pipe(puzzles.out, "hint --all --json").json() {
            assert!(
                line["steps"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|step| step["technique"] == name)
            );
        }
    }
    let ran = sandbox.run("generate --technique X-wing --difficulty easy");
    assert!(ran.code == 2 && ran.err.contains("at least hard"));
}

#[test]
fn a_stock_puzzle_is_said_to_be_one() {
    let ran = Sandbox::new().run("generate --seed 2 --technique jellyfish --json");
    assert!(ran.err.contains("stock puzzle in disguise"), "{ran:?}");
    let line = &ran.json()[0];
    assert_eq!(line["from_stock"], true);
    assert!(
        grade(&grid(line["givens"].as_str().unwrap()))
            .unwrap()
            .uses
            .contains_key(&Technique::Jellyfish)
    );
}

#[test]
fn only_a_menu_that_scrolls_has_a_bar() {
    let mut rig = Rig::empty();
    rig.size = (40, 16);
    rig.keys("G").lacks("┃ │").keys("6").shows("┃ │");
}

#[test]
fn g_offers_a_puzzle_for_a_technique_at_its_own_grade() {
    let mut rig = Rig::empty();
    rig.keys("G6")
        .keys(&"j".repeat(10))
        .keys("<enter>")
        .shows("A new puzzle that needs an X-wing");
    let grade = grade(rig.board().givens()).unwrap();
    assert!(grade.difficulty == Difficulty::Hard && grade.uses.contains_key(&Technique::XWing));
}
