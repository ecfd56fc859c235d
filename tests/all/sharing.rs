//! Links to and from web players, copying, and the JSON of `solve`, `grade` and `generate`.

use ninefold::{Cell, Format, Record, Square};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::links::{coach, f_puzzles, links};
use crate::support::*;

fn only(text: &str) -> Result<Record, String> {
    let mut boards = read(text);
    assert_eq!(boards.len(), 1, "{text}");
    boards.remove(0).map_err(|error| error.to_string())
}

#[test]
fn every_link_reads_bare_and_in_a_sentence() {
    for link in links() {
        for text in [link.clone(), format!("Try [this one]({}).", link.trim())] {
            assert_eq!(
                only(&text).unwrap().board.givens(),
                &grid(CLASSIC),
                "{text}"
            );
        }
    }
}

#[test]
fn links_bring_entries_marks_and_title() {
    for link in &links()[..3] {
        let record = only(link).unwrap();
        assert_eq!(record.board.get(cell("r1c3")), Square::Entry(digit(4)));
        assert_eq!(
            record.board.marks(cell("r1c4")),
            [digit(2), digit(6)].into_iter().collect()
        );
        assert_eq!(record.title.as_deref(), Some("Friday"));
    }
}

#[test]
fn links_with_other_rules_no_puzzle_or_too_much_are_refused_by_name() {
    let flood = || Value::from("a".repeat(2 << 20));
    for (link, cause) in [
        (
            f_puzzles(|puzzle| puzzle["antiknight"] = true.into()),
            "anti-knight",
        ),
        (
            f_puzzles(|puzzle| puzzle["littlekillersum"] = json!([{"cells": ["R1C1"]}])),
            "little killer",
        ),
        (f_puzzles(|puzzle| puzzle["size"] = 16.into()), "16x16"),
        (
            f_puzzles(|puzzle| puzzle["diagonal+"] = true.into()),
            "single-diagonal",
        ),
        (
            f_puzzles(|puzzle| puzzle["extraregion"] = json!([{"cells": ["R1C1", "R2C2"]}])),
            "extra-regions",
        ),
        (
            f_puzzles(|puzzle| puzzle["grid"][0][0]["region"] = Value::Null),
            "regions",
        ),
        (f_puzzles(|puzzle| puzzle["title"] = flood()), "limit"),
        (coach(|state| state["title"] = flood()), "limit"),
        (format!("{}k", links()[4].trim()), "may be a rule"),
        ("https://sudokupad.app/h7tq2m".into(), "server"),
    ] {
        let error = only(&link).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(only(&f_puzzles(|puzzle| puzzle["antiknight"] = false.into())).is_ok());
}

#[test]
fn links_are_written_as_the_sites_define_them() {
    let link = |format: &str| {
        Sandbox::new()
            .pipe(CLASSIC, &format!("convert --to {format}"))
            .out
    };
    let pad = link("sudokupad");
    let payload = pad
        .trim()
        .strip_prefix("https://sudokupad.app/fpuzzles")
        .unwrap();
    let json = String::from_utf16(&lz_str::decompress_from_base64(payload).unwrap()).unwrap();
    let puzzle: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(puzzle["size"], 9);
    assert_eq!(puzzle["grid"][0][1], json!({"value": 3, "given": true}));
    assert_eq!(puzzle["grid"][0][2], json!({}));
    // 5, 3, and all nine candidates.
    assert!(link("sudokuwiki").contains("?bd=S9B0503ep"));
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn a_written_link_reads_back(board in any_board()) {
        let through = |format: Format| only(&format.write(&board.clone().into())).unwrap().board;
        prop_assert_eq!(through(Format::SudokuPad), (*board.givens()).into());
        let back = through(Format::SudokuWiki);
        prop_assert_eq!((back.givens(), back.digits()), (board.givens(), board.digits()));
        for cell in Cell::all().filter(|&cell| board.digits()[cell].is_none() && board.marks(cell).len() < 9) {
            prop_assert_eq!(back.marks(cell), board.marks(cell));
        }
    }
}

fn game() -> Rig {
    Rig::on_file("a.jsonl", Format::Jsonl.write(&only(&links()[0]).unwrap()))
}

#[test]
fn y_copies_and_shows_the_puzzle_without_entries() {
    let mut rig = game();
    rig.keys("y").shows(&CLASSIC[..60]);
    assert_eq!(rig.headless.clipboard.as_deref(), Some(CLASSIC));
    let mut empty = Rig::empty();
    empty.keys("y").shows("No clues to copy");
    assert_eq!(empty.headless.clipboard, None);
}

#[test]
fn share_shows_and_copies_the_puzzle_or_the_position() {
    for (choice, is_position) in [("1", false), ("2", false), ("3", true), ("4", true)] {
        let mut rig = game();
        let shown: String = rig
            .run("share")
            .keys(choice)
            .screen()
            .lines()
            .map(str::trim_end)
            .collect();
        rig.keys("<enter>").shows("Copied the");
        let copied = rig.headless.clipboard.clone().unwrap();
        assert!(shown.contains(&copied), "{shown}");
        let expected = if is_position {
            rig.board().clone()
        } else {
            grid(CLASSIC).into()
        };
        assert_eq!(only(&copied).unwrap().board, expected);
    }
}

#[test]
fn solve_and_grade_give_a_line_of_json_for_every_board_damaged_or_not() {
    let list = format!("{CLASSIC}\n{}\n{EMPTY}\n", &CLASSIC[..70]);
    let solved = Sandbox::new().pipe(list.clone(), "solve --json");
    let lines = solved.json();
    assert_eq!(
        lines[0],
        json!({"file": "-", "board": 1, "givens": CLASSIC, "title": null, "verdict": "unique", "solution": SOLVED})
    );
    assert!(lines[1]["error"].as_str().unwrap().contains("line 2"));
    assert_eq!(
        lines[2],
        json!({"file": "-", "board": 3, "givens": EMPTY, "title": null, "verdict": "many", "solution": null})
    );
    assert_eq!(solved.code, 2);

    let lines = Sandbox::new().pipe(list, "grade --json").json();
    let techniques = lines[0]["techniques"].as_object().unwrap();
    let steps: u64 = techniques.values().filter_map(Value::as_u64).sum();
    assert_eq!((&lines[0]["grade"], steps), (&json!("easy"), 51));
    assert_eq!(
        (&lines[1]["board"], &lines[2]["grade"]),
        (&json!(2), &Value::Null)
    );
}

#[test]
fn generate_gives_the_same_puzzles_in_json() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("generate --seed 5 -n 3").out;
    let ran = sandbox.run("generate --seed 5 -n 3 --json");
    assert_eq!(ran.json()[2]["board"], 3);
    assert_eq!(sandbox.pipe(ran.out, "convert --to line").out, plain);
}

#[test]
fn many_says_when_candidates_that_settle_the_puzzle_were_left_out() {
    // The solution has 1 and 3 at the corners of a rectangle, where they can change places.
    let corners = ["r4c6", "r4c9", "r5c6", "r5c9"].map(|name| cell(name).index());
    let with = |first: &str| {
        let mut cells: Vec<String> = SOLVED.chars().map(String::from).collect();
        for (corner, candidates) in corners.into_iter().zip([first, "13", "13", "13"]) {
            cells[corner] = candidates.into();
        }
        cells
            .chunks(9)
            .map(|row| row.join("  ") + "\n")
            .collect::<String>()
    };
    let settled = Sandbox::new().pipe(with("12"), "solve");
    assert_eq!((&*settled.out, settled.code), ("many\n", 1));
    assert!(settled.err.contains("candidates were left out"));
    assert_eq!(Sandbox::new().pipe(with("13"), "solve").err, "");
    Rig::on_file("a.txt", with("12")).shows("not counting its");
}

#[test]
fn a_sudokupad_link_has_the_title_and_author() {
    let text = format!("#A Zoë\n#D \"Why?\" #3\n{}", nine_lines(CLASSIC));
    let ran = Sandbox::new().pipe(text, "convert --to sudokupad");
    let record = only(&ran.out).unwrap();
    let labels = [record.title, record.author].map(Option::unwrap);
    assert_eq!(
        (labels, ran.err.as_str()),
        (["\"Why?\" #3", "Zoë"].map(String::from), "")
    );
}

/// The nine boxes, last first.
fn boxes() -> Vec<usize> {
    Cell::all().map(|cell| 9 - cell.box_index()).collect()
}

#[test]
fn what_is_no_rule_does_not_get_a_link_refused() {
    let mut all: Vec<String> = links().iter().map(|link| link.trim().into()).collect();
    for link in all.clone() {
        let mark = if link.contains('?') { '&' } else { '?' };
        all.push(format!("{link}{mark}utm_source=news&fbclid=IwAR3x"));
        all.push(format!("{link}#top"));
    }
    all.extend([
        links()[5].to_lowercase(),
        links()[5].split("bd=").last().unwrap().to_lowercase(),
        format!(
            "https://example.org/out?to={}&from=mail",
            links()[4].trim().replace('/', "%2F")
        ),
        f_puzzles(|puzzle| {
            puzzle["metadata"] = json!({"rules": "Normal rules.", "antiking": false})
        }),
        f_puzzles(|puzzle| puzzle["cage"] = json!([{"value": "msgcorrect: Well done"}])),
        f_puzzles(|puzzle| puzzle["grid"][0][0]["value"] = "5".into()),
        coach(|state| state["regions"] = json!(boxes())),
        coach(|state| {
            for field in ["userDigits", "userCellCandidates", "userBoxCandidates"] {
                state[field] = "".into();
            }
        }),
    ]);
    for link in all {
        assert_eq!(
            only(&link).map(|record| *record.board.givens()),
            Ok(grid(CLASSIC)),
            "{link}"
        );
    }
    let titled = format!("{}tWhy%3F%20%233?utm_source=news", links()[4].trim());
    assert_eq!(only(&titled).unwrap().title.unwrap(), "Why? #3");
}

#[test]
fn a_rule_is_found_in_a_pages_name_in_metadata_and_in_regions() {
    let page = |name: &str| {
        format!(
            "https://www.sudokuwiki.org/{name}?bd={}",
            CLASSIC.replace('.', "0")
        )
    };
    let mut jigsaw = boxes();
    jigsaw.swap(2, 21);
    for (link, cause) in [
        (page("KillerSudoku.aspx"), "killer"),
        (page("ColourSudoku.aspx"), "does not know"),
        (
            f_puzzles(|puzzle| puzzle["metadata"] = json!({"antiknight": true})),
            "anti-knight",
        ),
        (
            f_puzzles(|puzzle| puzzle["cage"] = json!([{"cells": ["R1C1"], "value": "5"}])),
            "killer",
        ),
        (coach(|state| state["regions"] = json!(jigsaw)), "jigsaw"),
        (coach(|state| state["regions"] = json!([])), "boxless"),
    ] {
        let error = only(&link).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(only(&page("sudoku.htm")).is_ok());
}

#[test]
fn lines_of_solve_and_grade_can_be_selected_and_piped_on() {
    let sandbox = Sandbox::new();
    for command in ["solve --json", "grade --json"] {
        let lines = sandbox
            .pipe(format!("{CLASSIC} Monday\n{DEAD_END}\n"), command)
            .json();
        // jq writes a value on many lines unless it is told not to.
        for write in [
            serde_json::to_string::<Value>,
            serde_json::to_string_pretty::<Value>,
        ] {
            let piped: String = lines
                .iter()
                .map(|line| write(line).unwrap() + "\n")
                .collect();
            let converted = sandbox.pipe(piped, "convert --to jsonl").json();
            let expected = [
                json!({"ninefold": 1, "givens": CLASSIC, "title": "Monday"}),
                json!({"ninefold": 1, "givens": DEAD_END}),
            ];
            assert_eq!(converted, expected, "{command}");
        }
    }
}

#[test]
fn distinct_drops_copies_and_disguises_and_says_which() {
    let transposed: String = (0..81)
        .map(|at| &CLASSIC[at % 9 * 9 + at / 9..][..1])
        .collect();
    let relabelled = transposed
        .replace('5', "x")
        .replace('7', "5")
        .replace('x', "7");
    let ran = Sandbox::new().pipe(
        [CLASSIC, DEAD_END, &relabelled, BROKEN, DEAD_END].join("\n"),
        "convert --distinct",
    );
    assert_eq!(
        (ran.code, ran.out),
        (0, format!("{CLASSIC}\n{DEAD_END}\n{BROKEN}\n"))
    );
    assert!(
        ran.err
            .contains("dropped 2 boards: 3 is the same as 1, 5 is the same as 2")
    );
}
