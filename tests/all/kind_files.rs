//! Boards that are not classic, in the files that people have and in those that ninefold writes.

use ninefold::{Format, Loss, ReadErrorKind, Reader, Record, Square};
use serde_json::{Value, json};

use crate::support::*;

const FOUR: &str = "2......24......1";
const SIX: &str = "31.6..6......2........1......1..6.64";
const SIX_MAP: &str = "111222111222333442335444355566655666";
const COLLECTION: &str = include_str!("../fixtures/collection-2.jsonl");

/// The boards of a text as lines of the collection format, less their version.
fn converted(text: &str) -> Vec<Value> {
    let ran = Sandbox::new().pipe(text, "convert --to jsonl");
    assert_eq!(ran.code, 0, "{text}\n{}", ran.err);
    let mut lines = ran.json();
    for line in &mut lines {
        line.as_object_mut()
            .unwrap()
            .retain(|name, _| !["ninefold", "title"].contains(&name.as_str()));
    }
    lines
}

fn in_rows(board: &str, between: &str) -> String {
    let cells = Vec::from_iter(board.chars().map(String::from));
    cells
        .chunks(board.len().isqrt())
        .map(|row| row.join(between) + "\n")
        .collect()
}

#[test]
fn a_small_board_is_read_in_each_shape_of_text() {
    let eight = Sandbox::new().run("generate --size 8 --seed 1").out;
    for board in [FOUR, "..4.6.6....3.5.1....3.2.2....5.6.3..", eight.trim()] {
        let (size, zeros) = (board.len().isqrt(), board.replace('.', "0"));
        let framed = Sandbox::new().pipe(board, "convert --to grid").out;
        let rule = format!("+{}+\n", "-".repeat(2 * size + 3));
        let walled: String = framed
            .lines()
            .map(|row| {
                if row.contains('+') {
                    rule.clone()
                } else {
                    format!("| {row} |\n")
                }
            })
            .collect();
        let lists = format!(
            "[[{}]]",
            in_rows(&zeros, ", ").trim().replace('\n', "],\n [")
        );
        for text in [
            board.into(),
            zeros.clone(),
            in_rows(board, ""),
            in_rows(&zeros, " "),
            in_rows(board, ",").replace('.', ""),
            in_rows(&zeros, ";"),
            in_rows(&zeros, ".0,").replace('\n', if size < 8 { ".0,\n" } else { ".0\n" }),
            in_rows(board, "\t").replace('.', ""),
            format!("Monday\n{framed}"),
            format!("{rule}{walled}{rule}"),
            lists,
        ] {
            assert_eq!(
                converted(&text),
                [json!({"size": size, "givens": board})],
                "{text}"
            );
        }
        assert_eq!(converted(&format!("{board}\n").repeat(20)).len(), 20);
        assert_eq!(converted(&[&*framed; 3].join("\n")).len(), 3);
    }
}

#[test]
fn excels_line_that_names_the_delimiter_is_no_title() {
    for board in [FOUR, CLASSIC] {
        assert_eq!(
            read(format!("sep=;\n{}", in_rows(board, ";")))
                .remove(0)
                .unwrap()
                .title,
            None
        );
    }
}

#[test]
fn a_small_board_keeps_neither_its_solution_nor_a_row_too_many() {
    let text = format!(
        "{}\nSolution\n{}",
        in_rows(FOUR, " "),
        in_rows("2314143241233241", " ")
    );
    assert_eq!(converted(&text).len(), 1);
    for (text, cause) in [
        (in_rows(FOUR, " ") + "1 . . .\n", "5 rows of 4 cells"),
        (
            in_rows(&SIX[..25].replace('6', "."), " "),
            "must be a jigsaw",
        ),
        (format!("{CLASSIC}\n{SIX}\n"), "36 cells"),
        (format!("{SIX}\n{CLASSIC}\n"), "36 cells"),
    ] {
        let ran = Sandbox::new().pipe(&*text, "check");
        assert!(ran.code == 2 && ran.err.contains(cause), "{text}{ran:?}");
    }
}

#[test]
fn a_classic_line_that_is_cut_to_64_cells_is_no_8x8() {
    let puzzles = Sandbox::new().run("generate --count 3000 --seed 1").out;
    let stumps = Vec::from_iter(
        puzzles
            .lines()
            .map(|line| &line[..64])
            .filter(|stump| !stump.contains('9')),
    );
    let taken_for_boards = stumps.iter().filter(|stump| read(stump)[0].is_ok());
    assert!(stumps.len() > 10 && taken_for_boards.count() * 5 < stumps.len());
    for stump in stumps {
        assert!(
            read(format!("{CLASSIC}\n{stump}\n"))[1].is_err()
                && read(format!("{stump}\n{CLASSIC}\n"))[0].is_err()
        );
    }
}

#[test]
fn a_small_jigsaw_is_its_givens_and_a_map_in_either_order() {
    let jigsaw = Sandbox::new()
        .run("generate --size 7 --variant jigsaw --seed 1")
        .json()
        .remove(0);
    let [givens, map] =
        ["givens", "regions"].map(|field| in_rows(jigsaw[field].as_str().unwrap(), " "));
    let from_zero: String = map
        .bytes()
        .map(|byte| char::from(byte - u8::from(byte.is_ascii_digit())))
        .collect();
    for text in [
        format!("{givens}\n{map}"),
        format!("7\n{}{from_zero}", givens.replace('.', "0")),
        format!("Regions\n{map}\nClues\n{givens}"),
    ] {
        assert_eq!(
            converted(&text),
            [json!({"size": 7, "givens": jigsaw["givens"], "regions": jigsaw["regions"]})],
            "{text}"
        );
    }
}

#[test]
fn solos_ids_are_read_and_written() {
    // Solo has made these, and gives these answers.
    for (id, answer) in [
        ("2x2:a3_2a1f2a1_4a", "4321123434122143"),
        (
            "2x3:a2b4d6_3_2c2d4c4_1_5d6b1a",
            "623541541632136254254163415326362415",
        ),
        (
            "3x3x:a6b2d7a1b9j6b2_6a9a4d7_1_3_4_6d3a8a7_5b9j3b5a8d7b3a",
            "569423871781569324234817965826795413957134682143682759398256147672341598415978236",
        ),
        (
            "6j:a4d5c6a6d3_3d1a5c6d4a,ad__a___aa_cj_abba_c_b__b__",
            "145632521364614523362451453216236145",
        ),
        (
            "5jx:a1a2g3a4g5a1a,__baa_b__aj___baaa_",
            "3142542531531421425325314",
        ),
    ] {
        assert_eq!(Sandbox::new().pipe(id, "solve").out.trim(), answer);
        assert_eq!(Sandbox::new().pipe(id, "convert --to solo").out.trim(), id);
    }
    assert_eq!(
        converted("3x2:zj")[0]["regions"],
        "112233112233112233445566445566445566"
    );
    // Solo's writer means one open edge fewer by a z than its reader does.
    for walls in [
        "zd______________________________",
        "ze______________________________",
    ] {
        assert_eq!(
            converted(&format!("6j:zj,{walls}"))[0]["regions"],
            "111111222222333333444444555555666666"
        );
    }
}

#[test]
fn each_kind_goes_through_each_format_that_can_hold_it_and_is_refused_by_the_others() {
    for (name, flags) in KINDS {
        let sandbox = Sandbox::new();
        sandbox.write(
            "in",
            sandbox
                .run(&format!("generate {flags} --difficulty easy --seed 3"))
                .out,
        );
        let (board, is_plain) = (converted(&sandbox.read("in")), !flags.contains("variant"));
        for format in [
            "jsonl",
            "sudokupad",
            "solo",
            "line",
            "grid",
            "sdk",
            "json",
            "csv",
            "hodoku",
            "sudokuwiki",
        ] {
            let ran = sandbox.run(&format!("convert in --to {format} -o {format}.out"));
            let is_held = match format {
                "jsonl" | "sudokupad" => true,
                "solo" => !name.contains("windoku"),
                "line" | "grid" => is_plain,
                _ => false,
            };
            if is_held {
                assert_eq!(
                    converted(&sandbox.read(&format!("{format}.out"))),
                    board,
                    "{name} as {format}"
                );
            } else {
                assert!(
                    ran.code == 2 && ran.err.contains(name) && ran.err.contains("use jsonl"),
                    "{name} as {format}: {ran:?}"
                );
                assert!(!sandbox.path(&format!("{format}.out")).exists());
            }
        }
        for command in [
            "solve --json in",
            "grade --json in",
            &format!("generate {flags} --difficulty easy --seed 3 --json"),
        ] {
            assert_eq!(converted(&sandbox.run(command).out), board, "{command}");
        }
    }
}

#[test]
fn links_to_sudokuwikis_other_pages_and_sudokupads_flags_are_read() {
    let (digits, map) = (
        CLASSIC.replace('.', "0"),
        "111222333111222333114222333144555666444555666444555666777888999777888999777888999",
    );
    let wiki = |rest: &str| format!("https://www.sudokuwiki.org/{rest}bd={digits}");
    for (link, field, value) in [
        (wiki("SudokuX.aspx?"), "extra", json!(["diagonal"])),
        (wiki("Windoku.aspx?"), "extra", json!(["windoku"])),
        (
            wiki(&format!("jigsaw.aspx?jigmap={map}&")),
            "regions",
            map.into(),
        ),
        (
            format!("{}xw", links::links()[4].trim()),
            "extra",
            json!(["diagonal", "windoku"]),
        ),
    ] {
        assert_eq!(
            converted(&link),
            [json!({"givens": CLASSIC, field: value})],
            "{link}"
        );
    }
    assert!(
        read(wiki("jigsaw.aspx?shape=3&"))[0]
            .as_ref()
            .is_err_and(|error| error.to_string().contains("no jigmap"))
    );
}

#[test]
fn a_flag_gives_rules_to_boards_whose_file_cannot_state_them() {
    let twice = format!("1{}1", ".".repeat(79));
    let list = format!("{EMPTY}\n{twice}\n{twice}\n");
    assert_eq!(
        Sandbox::new()
            .pipe(&*list, "check --summary --variant diagonal")
            .out,
        "3 boards: 1 valid, 2 invalid\n"
    );
    let conflict = json!([{"unit": "diagonal", "index": 1, "digit": 1, "cells": ["r1c1", "r9c9"]}]);
    assert_eq!(
        Sandbox::new()
            .pipe(&*list, "check --json --variant diagonal")
            .json()[2]["conflicts"],
        conflict
    );
    let stated = json!({"ninefold": 1, "givens": twice}).to_string();
    assert_eq!(
        Sandbox::new().pipe(stated, "check --variant diagonal").code,
        0
    );
}

#[test]
fn a_reader_refuses_other_rules_until_it_is_asked_for_them() {
    let text = format!("{COLLECTION}{}", Format::Jsonl.write(&Record::default()));
    let kinds = Vec::from_iter(
        ninefold::read(text.as_bytes()).map(|board| board.map(drop).map_err(|error| error.kind())),
    );
    assert_eq!(
        kinds,
        [vec![Err(ReadErrorKind::Unsupported); 4], vec![Ok(())]].concat()
    );
    let records = Vec::from_iter(
        Reader::new(COLLECTION.as_bytes())
            .with_all_rules()
            .flatten(),
    );
    assert_eq!(Format::Sdk.losses(&records[1]), [Loss::Rules]);
}

#[test]
fn version_2_of_a_collection_opens_whole() {
    let records = Vec::from_iter(read(COLLECTION).into_iter().map(Result::unwrap));
    assert_eq!(
        Vec::from_iter(
            records
                .iter()
                .map(|record| record.board.rules().regions().count())
        ),
        [12, 33, 18, 15]
    );
    assert_eq!(records[0].board.get(cell("r1c2")), Square::Entry(digit(3)));
    assert_eq!(
        Sandbox::new().pipe(COLLECTION, "convert --to jsonl").out,
        COLLECTION
    );
    let ran = Sandbox::new().pipe(COLLECTION, "solve");
    assert!(
        ran.code == 2
            && ran
                .err
                .contains("board 4: the regions are unfinished: 18 cells have no region"),
        "{ran:?}"
    );
}

#[test]
fn a_line_with_rules_that_cannot_be_is_named() {
    for (fields, cause) in [
        (json!({"size": 12}), "from 4 to 9"),
        (json!({"size": 4, "extra": ["antiknight"]}), "antiknight"),
        (json!({"size": 4, "regions": "1122"}), "16 numbers"),
        (
            json!({"size": 4, "entries": "2.5............."}),
            "digits up to 4",
        ),
        (json!({"size": 4, "marks": {"r5c1": "1"}}), "marks"),
        (json!({"size": 6, "regions": SIX_MAP}), "36 dots and digits"),
    ] {
        let mut line = json!({"ninefold": 2, "givens": FOUR});
        line.as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        let error = read(line.to_string()).remove(0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    // The first version left these names to its users.
    let own = json!({"ninefold": 1, "givens": CLASSIC, "size": "large"});
    assert_eq!(
        Sandbox::new()
            .pipe(own.to_string(), "convert --to jsonl")
            .json(),
        [own]
    );
}

#[test]
fn a_booklet_states_each_kinds_rule_and_draws_its_regions() {
    let sandbox = Sandbox::new();
    let page = |text: &str| {
        sandbox.pipe(text, "convert -o page.svg --no-captions");
        sandbox.read("page.svg")
    };
    let mixed = page(&(COLLECTION.to_string() + &Format::Jsonl.write(&Record::default())));
    for rule in [
        "and box holds 1 to 4 once",
        "and outlined region",
        "holds 1 to 6 once",
        "long diagonal and grey window",
        "and box holds 1 to 9 once",
    ] {
        assert!(mixed.contains(rule), "{rule}");
    }
    // A grid has a line before each row and column and after the last, and a jigsaw one for each edge of a border.
    assert_eq!(page(FOUR).matches("<line").count(), 10);
    assert_eq!(
        page(
            &json!({"ninefold": 2, "size": 4, "givens": FOUR, "regions": "1112132233423444"})
                .to_string()
        )
        .matches("<line")
        .count(),
        10 + 12
    );
    assert_eq!(
        page(&json!({"ninefold": 2, "givens": EMPTY, "extra": ["diagonal"]}).to_string())
            .matches("<rect x")
            .count(),
        17
    );
}

/// The rows of a 6x6 as a spreadsheet saves them.
fn sheet_of(board: &str) -> String {
    in_rows(board, ",").replace('.', "")
}

#[test]
fn the_empty_rows_around_a_small_sheet_are_padding_unless_they_may_be_its_own() {
    const EMPTY_ROW: &str = ",,,,,\n";
    let topless = format!("......{}", &SIX[6..]);
    let bottomless = format!("{}......", &SIX[..30]);
    for (text, wanted) in [
        (
            format!(
                "Week 1,,,,,\n{EMPTY_ROW}{}{EMPTY_ROW}{EMPTY_ROW}",
                sheet_of(SIX)
            ),
            vec![SIX],
        ),
        (vec![sheet_of(SIX); 7].join(EMPTY_ROW), vec![SIX; 7]),
        (sheet_of(SIX).repeat(5), vec![SIX; 5]),
        (sheet_of(&topless), vec![&topless]),
        (EMPTY_ROW.repeat(2) + &sheet_of(&topless), vec![&topless]),
        (sheet_of(&bottomless) + EMPTY_ROW, vec![&bottomless]),
    ] {
        let boards = converted(&text);
        assert_eq!(
            Vec::from_iter(boards.iter().map(|board| board["givens"].as_str().unwrap())),
            wanted,
            "{text}"
        );
    }
    let ran = Sandbox::new().pipe(sheet_of(&topless) + EMPTY_ROW, "check");
    assert!(
        ran.code == 2 && ran.err.contains("may begin with an empty row"),
        "{ran:?}"
    );
}

#[test]
fn a_line_that_is_no_row_of_a_small_board_is_named_and_leaves_no_board() {
    for (text, damage) in [
        (sheet_of(SIX), "about 3,,,,,4"),
        (in_rows(SIX, ""), "3a...4"),
        (in_rows(FOUR, " "), "1 . ."),
        (sheet_of(&"1......8".repeat(8)), "about 3,,,,,,,4"),
    ] {
        let rows = Vec::from_iter(text.lines());
        let replaced =
            (0..rows.len()).map(|at| (at, [&rows[..at], &[damage], &rows[at + 1..]].concat()));
        let empty = ",".repeat(rows.len() - 1);
        let parted = [&rows[..1], &["Notes", &empty], &rows[1..]].concat();
        for (at, rows) in replaced.chain(text.contains(',').then_some((1, parted))) {
            let ran = Sandbox::new().pipe(rows.join("\n"), "convert --to jsonl");
            let cause = format!("line {}, column 1: a row of this", at + 1);
            assert!(
                ran.out.is_empty() && ran.err.contains(&cause),
                "{rows:?} {ran:?}"
            );
        }
    }
}
