//! What serves a beginner or a class: cross-hatching, the first path, fuller puzzles, sheets and the daily puzzle.

use std::collections::BTreeSet;

use ninefold::internal::{Background, Depth, Theme, ThemeChoice};
use ninefold::{Advice, Board, Cell, Difficulty, Technique, Unit, Verdict, grade, hint};

use crate::support::*;

const DAY: u64 = 24 * 60 * 60;

fn generated(flags: &str) -> Vec<Board> {
    let ran = Sandbox::new().run(&format!("generate {flags}"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    boards_of(ran.out.as_bytes())
}

fn clues(board: &Board) -> usize {
    board.givens().filled().len()
}

/// The words of a printed sheet, in their order.
fn words_of(sandbox: &Sandbox, arguments: &str) -> String {
    let ran = sandbox.run(&format!("{arguments} -o sheet.svg"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    let svg = sandbox.read("sheet.svg");
    let texts = svg
        .split("</text>")
        .filter_map(|part| part.rsplit_once('>'))
        .map(|(_, text)| text);
    Vec::from_iter(texts.filter(|text| text.len() > 2)).join(" ")
}

fn solve_by_singles(rig: &mut Rig) {
    while let Advice::Step(step) = hint(rig.board()) {
        let (cell, digit) = step.place.unwrap();
        assert_eq!(step.technique, Technique::HiddenSingle);
        rig.type_at(cell, digit);
    }
}

#[test]
fn a_hidden_single_is_cross_hatched_so_that_one_cell_is_left() {
    for puzzle in generated(&format!("--difficulty easy --seed 1 -n {}", rounds(10))) {
        let Advice::Step(step) = hint(&puzzle) else {
            panic!("no step")
        };
        if step.technique == Technique::NakedSingle {
            continue;
        }
        let (target, digit) = step.place.unwrap();
        let mut rig = Rig::on_board(&puzzle.givens().to_string());
        rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
        rig.keys("ii").shows(&format!("[{digit}]"));
        let (blocked, blockers) = (rig.cells_showing('×'), rig.cells_showing('('));
        assert!(
            blockers
                .iter()
                .all(|&cell| puzzle.givens()[cell] == Some(digit))
        );
        assert!(
            blocked
                .iter()
                .all(|&cell| blockers.iter().any(|&blocker| oracle::sees(cell, blocker)))
        );
        let is_left_alone_in = |unit: Unit| {
            let others = unit
                .cells()
                .without(target)
                .iter()
                .filter(|&cell| puzzle.givens()[cell].is_none());
            unit.cells().contains(target) && others.eq(blocked.iter().copied())
        };
        assert!(Unit::all().any(is_left_alone_in), "{}", rig.screen());
    }
}

#[test]
fn the_lessons_and_questions_on_singles_have_no_candidates() {
    let mut rig = Rig::empty();
    rig.keys("ptjje")
        .shows("cross-hatching")
        .keys("<enter><enter>")
        .shows("block the");
    assert!(
        rig.faces()
            .iter()
            .all(|face| face.chars().filter(char::is_ascii_digit).count() <= 1)
    );
    rig.keys("<esc>je<enter><enter>").shows("sees each");
    let faces = rig.faces();
    let seen = BTreeSet::from_iter(
        rig.cells_showing('(')
            .into_iter()
            .map(|cell| &faces[cell.index()]),
    );
    assert_eq!(seen.len(), 8, "{}", rig.screen());
    rig.keys("<esc><enter>").shows("Find a naked single");
    assert!(
        rig.faces()
            .iter()
            .all(|face| face.chars().filter(char::is_ascii_digit).count() <= 1)
    );
}

#[test]
fn a_technique_question_has_the_tools_of_a_game_under_the_same_keys() {
    let mut rig = Rig::empty();
    rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
    rig.keys("ptjjjjj<enter>").shows("Find pointing");
    let plain = rig.buffer();
    rig.keys("/")
        .shows("Highlight which")
        .keys("3")
        .lacks("Removed")
        .lacks("has no candidate");
    assert_ne!(rig.buffer(), plain);
    rig.keys("<esc>").shows("Find pointing");
    assert_eq!(rig.buffer(), plain);
    let stars = |rig: &mut Rig| rig.screen().matches('*').count();
    let starred = stars(rig.keys("/t"));
    rig.keys("/.").lacks("ᵍ").keys("o1").shows("ᵍ");
    let board = rig.keys("ii<enter>o").board().clone();
    assert_eq!(
        starred,
        Cell::all()
            .filter(|&cell| board.marks(cell).len() == 2)
            .count()
    );
    let unstarred = stars(&mut rig);
    assert_eq!(stars(rig.keys("/t")), unstarred + starred);
    assert_eq!(stars(rig.keys("<esc>")), unstarred);
}

#[test]
fn from_an_empty_history_enter_leads_from_a_4x4_to_a_first_9x9() {
    let mut rig = Rig::empty();
    rig.keys("p<enter>")
        .shows("Step 1 of 7")
        .keys("<enter><enter><enter><enter>")
        .shows("Step 2 of 7");
    rig.keys(&"y<enter>".repeat(3))
        .shows("cross-hatching")
        .keys("<enter><enter><enter><enter>");
    rig.shows("Step 4 of 7")
        .shows("1-4 place")
        .keys(&"ii<enter><enter>".repeat(3))
        .shows("Step 5 of 7")
        .keys("j")
        .shows("1-6 place");
    // The path can be left, and goes on from there on another day.
    rig.keys("<esc>").shows("Practice");
    let mut rig = rig.restarted(None);
    rig.keys("pn")
        .shows("Step 5 of 7")
        .keys(&"ii<enter><enter>".repeat(3))
        .shows("1-9 place");
    rig.keys(&"ii<enter><enter>".repeat(3))
        .shows("PLAY")
        .shows("one digit at a time");
    assert!(clues(rig.board()) >= 45);
    solve_by_singles(&mut rig);
    rig.shows("Solved!");
}

#[test]
fn a_starter_of_any_kind_is_over_half_full() {
    for (keys, fewest) in [
        ("Gs", 45),
        ("G74<enter>s", 8),
        ("G7j<enter>s", 45),
        ("G7k<enter>s", 45),
    ] {
        let mut rig = Rig::empty();
        assert!(
            (fewest..=fewest + 1).contains(&clues(rig.keys(keys).board())),
            "{keys}"
        );
        solve_by_singles(&mut rig);
        rig.shows("Solved!");
    }
}

#[test]
fn generate_gives_the_clues_that_are_asked_for_at_any_size() {
    for (flags, wanted) in [
        ("", 79),
        ("", 26),
        ("--symmetry none", 50),
        ("--size 4", 13),
        ("--size 6", 20),
        ("--variant jigsaw", 60),
        ("--variant killer", 10),
        ("--difficulty hard", 34),
        ("--technique pointing", 33),
    ] {
        for puzzle in generated(&format!("{flags} --clues {wanted} --seed 1 -n 4")) {
            assert!((wanted..=wanted + 1).contains(&clues(&puzzle)), "{flags}");
            assert!(matches!(
                puzzle.rules().solve(puzzle.givens()),
                Ok(Verdict::Unique(_))
            ));
            assert!(
                !flags.contains("hard")
                    || grade(puzzle.givens()).unwrap().difficulty == Difficulty::Hard
            );
        }
    }
    for (flags, cause) in [
        ("--clues 81", "at most 79"),
        ("--size 6 --clues 3", "no such puzzle with 3 clues"),
    ] {
        let ran = Sandbox::new().run(&format!("generate {flags}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_ramp_goes_from_nearly_full_to_its_grade_and_never_falls() {
    for (flags, top) in [
        ("", "hard"),
        ("--difficulty expert", "expert"),
        ("--difficulty easy", "easy"),
        ("--size 4", "easy"),
        ("--size 6 --difficulty medium", "medium"),
    ] {
        for count in [1, 2, 3, 11] {
            let lines = Sandbox::new()
                .run(&format!(
                    "generate --ramp {flags} -n {count} --seed 1 --json"
                ))
                .json();
            let rank = |line: &serde_json::Value| {
                ["easy", "medium", "hard", "expert"]
                    .iter()
                    .position(|&name| line["grade"] == name)
            };
            assert!(lines.len() == count && lines.iter().map(rank).is_sorted());
            assert_eq!(lines[count - 1]["grade"], top);
            assert!(count == 1 || lines[0]["givens"].as_str().unwrap().matches('.').count() <= 9);
        }
    }
}

#[test]
fn a_batch_never_holds_one_puzzle_twice() {
    let sandbox = Sandbox::new();
    for (flags, count) in [
        ("--technique hidden-quad", 12),
        ("--size 4 --clues 14", 400),
    ] {
        let made = sandbox
            .run(&format!("generate {flags} -n {count} --seed 1"))
            .out;
        assert_eq!(
            sandbox.pipe(made, "convert --distinct").out.lines().count(),
            count
        );
    }
    let with_threads = |threads| {
        sandbox
            .run(&format!(
                "generate --size 4 --clues 14 -n 400 --seed 1 -j {threads}"
            ))
            .out
    };
    assert_eq!(with_threads(1), with_threads(4));
    let too_many = sandbox.run("generate --size 4 --clues 14 -n 3000 --seed 1");
    assert!(too_many.code == 2 && too_many.err.contains("different puzzles"));
}

#[test]
fn one_command_makes_a_booklet_with_sections_a_name_line_and_the_rule() {
    let sandbox = Sandbox::new();
    let words = words_of(
        &sandbox,
        "generate --size 6 --ramp --difficulty medium -n 10 --seed 1 --class --heading Term",
    );
    assert!(
        words.find("Term: easy") < words.find("Puzzle 5")
            && words.find("Puzzle 5") < words.find("Term: medium")
    );
    assert_eq!(
        (
            words.matches("Name _").count(),
            words.matches("a number from 1 to 6").count()
        ),
        (4, 4)
    );
    let mixed = ["--size 4", "--variant diagonal --difficulty easy"].map(|flags| {
        sandbox
            .run(&format!("generate {flags} -n 3 --seed 1 --json"))
            .out
    });
    sandbox.write(
        "a.jsonl",
        sandbox.pipe(mixed.concat(), "convert --to jsonl").out,
    );
    let words = words_of(&sandbox, "convert a.jsonl --class");
    assert!(
        words.contains("Sheet: 4x4, easy")
            && words.contains("Sheet: diagonal, easy")
            && words.contains("corner to corner")
    );
    sandbox.run("generate -n 3 --seed 1 -o list.sdm");
    assert_eq!(
        sandbox.read("list.sdm"),
        sandbox.run("generate -n 3 --seed 1").out
    );
}

#[test]
fn every_technique_has_a_worksheet_with_an_example_questions_and_a_key() {
    let sandbox = Sandbox::new();
    for technique in Technique::all() {
        let flags = format!("practice --technique {} -n 2 --seed 1", technique.name());
        let words = words_of(&sandbox, &flags);
        let [example, questions, key] =
            ["A worked example", "Question 2", "Answer 2"].map(|part| words.find(part).unwrap());
        assert!(example < questions && questions < key);
        let answer = &sandbox.run(&format!("{flags} --json")).json()[0]["answers"][0]["text"];
        assert!(
            words[questions..]
                .replace("&apos;", "'")
                .contains(answer.as_str().unwrap()),
            "{answer} in {words}"
        );
    }
    assert!(
        words_of(&sandbox, "practice --technique hidden-single --size 4").contains("block the")
    );
    assert_eq!(
        sandbox
            .run("practice --technique x-wing --size 4 --json")
            .code,
        2
    );
}

#[test]
fn a_printed_board_has_its_conflicts_marked() {
    let sandbox = Sandbox::new();
    assert!(
        words_of(&sandbox, &format!("convert {BROKEN}"))
            .contains("Repeats: 8 in column 1, 8 in box 1")
    );
    assert_eq!(sandbox.read("sheet.svg").matches("<circle").count(), 3);
    words_of(&sandbox, &format!("convert {CLASSIC}"));
    assert!(!sandbox.read("sheet.svg").contains("<circle"));
}

/// The program on a day since 1970, at noon.
fn on_day(day: u64) -> Rig {
    let mut rig = Rig::empty();
    rig.now = std::time::Duration::from_secs(day * DAY + DAY / 2);
    rig.pass(0);
    rig
}

/// Monday 2027-01-04.
const A_MONDAY: u64 = 20_822;

#[test]
fn the_daily_puzzles_of_these_dates_stay_as_they_are() {
    let days = (0..7).chain([13, 20, 27, 1000]).map(|after| {
        ninefold::Format::Jsonl.write(
            &on_day(A_MONDAY + after)
                .keys("G<enter>")
                .board()
                .clone()
                .into(),
        ) + "\n"
    });
    let lines = String::from_iter(days).replace("\n\n", "\n");
    expect_test::expect_file!["../fixtures/daily-puzzles.jsonl"].assert_eq(&lines);
    let grades = Sandbox::new().pipe(lines.clone(), "grade --json").json();
    assert_eq!(
        Vec::from_iter(
            grades[..6]
                .iter()
                .map(|line| line["grade"].as_str().unwrap())
        ),
        ["easy", "medium", "medium", "hard", "hard", "expert"]
    );
    assert!(
        boards_of(lines.as_bytes())[6..10]
            .iter()
            .all(|board| !board.rules().is_classic())
    );
    let today = || Sandbox::new().run("generate --daily").out;
    let [first, second, third] = [(); 3].map(|()| today());
    assert!(!first.is_empty() && (first == second || second == third));
}

#[test]
fn the_daily_puzzle_continues_like_any_game_and_games_shows_the_run_of_days() {
    let mut rig = on_day(A_MONDAY);
    rig.run("daily")
        .shows("Daily puzzle 2027-01-04")
        .keys("iii");
    let begun = rig.digits();
    assert_eq!(rig.keys("G1").run("daily").digits(), begun);
    for run in ["1 day", "2 days"] {
        rig.run("daily")
            .keys(&"W".repeat(90))
            .shows("Solved!")
            .run("games")
            .shows(&format!("run of {run}"))
            .keys("<esc>")
            .pass(DAY);
    }
    rig.run("games")
        .shows("run of 2 days")
        .keys("<esc>")
        .pass(DAY)
        .run("games")
        .lacks("run of");
}
