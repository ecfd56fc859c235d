//! What the first release offered, which every later one must keep. Add to this, and change nothing.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use ninefold::{
    Board, Cell, CellSet, Conflict, Digit, DigitSet, Format, Grid, ParseGridError, ReadError,
    Reader, Record, Square, Unit, UnitKind, Verdict, conflicts, is_valid, solve,
};

use crate::support::*;

const SAVED_BOARDS: [&str; 7] = [
    "board.json",
    "data-set.csv",
    "game.sdk",
    "grids.txt",
    "hodoku.txt",
    "list.sdm",
    "sheet.csv",
];

fn saved_board(name: &str) -> Vec<u8> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    std::fs::read(fixtures.join("boards-1").join(name)).unwrap()
}

/// The standard output and exit code of each command line, run among the saved boards.
fn transcript(lines: impl IntoIterator<Item = String>) -> String {
    let sandbox = Sandbox::new();
    for name in SAVED_BOARDS {
        sandbox.write(name, saved_board(name));
    }
    let mixed = [CLASSIC, BROKEN, DEAD_END, &CLASSIC[1..], EMPTY, SOLVED];
    sandbox.write("mixed.txt", mixed.join("\n"));
    let mut transcript = String::new();
    for line in lines {
        let ran = sandbox.run(&line);
        transcript += &format!("$ {line}\n{}exit {}\n\n", ran.out, ran.code);
    }
    transcript
}

#[test]
fn the_commands_print_what_they_did() {
    let lines = [
        "check mixed.txt",
        "check mixed.txt game.sdk --json",
        "check list.sdm mixed.txt --summary --jobs 2",
        "check game.sdk --trace",
        "check mixed.txt --method hash-sets",
        "check mixed.txt --method three-pass",
        "solve list.sdm",
        "solve mixed.txt -j 1",
        "grade list.sdm mixed.txt",
        "hint mixed.txt",
        "hint game.sdk --json",
        "hint list.sdm --technique pointing",
        "hint hodoku.txt --technique naked-pair --json",
        "convert game.sdk",
        "convert game.sdk --to sdk --givens",
        "convert list.sdm --to sdk",
        "convert missing.sdk",
    ];
    // A trace has since gained lines of explanation, which are indented further than any other.
    let transcript: String = transcript(lines.map(String::from))
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("      "))
        // The JSON of a hint has since gained two fields before its steps.
        .map(|line| {
            line.find("\"steps\":")
                .map_or(line.into(), |at| format!("{{{}", &line[at..]))
        })
        .collect();
    // The explanation of a hint is prose for people, and that of a hidden single has been reworded.
    let released = include_str!("../fixtures/commands-1.txt")
        .replace(
            "In box 2, 8 has only one place left",
            "The digit 8 has only one place left in box 2",
        )
        .replace(
            "In box 1, 1 has only one place left",
            "The digit 1 has only one place left in box 1",
        );
    assert_eq!(transcript, released);
}

#[test]
fn saved_boards_convert_as_they_did() {
    let mut lines = Vec::new();
    for name in SAVED_BOARDS {
        for format in ["sdk", "line", "grid", "json", "csv", "hodoku"] {
            lines.push(format!("convert {name} --to {format}"));
        }
    }
    let expected = include_str!("../fixtures/conversions-1.txt");
    assert_eq!(transcript(lines), expected);
}

#[test]
fn a_seed_gives_the_puzzles_that_it_did() {
    let mut lines = vec!["generate --seed 18446744073709551615 --count 20".to_string()];
    for symmetry in ["rotational", "mirror", "diagonal", "none"] {
        lines.push(format!("generate --seed 1 -n 3 --symmetry {symmetry}"));
    }
    for difficulty in ["easy", "medium", "hard", "expert", "extreme"] {
        lines.push(format!("generate --seed 2 -n 3 --difficulty {difficulty}"));
    }
    assert_eq!(transcript(lines), include_str!("../fixtures/seeds-1.txt"));
}

#[test]
fn practice_json_has_the_fields_that_it_had() {
    let own_fields = [
        "valid solvable",
        "cells",
        "units",
        "cell digit fits clashes",
        "fewest cells",
    ];
    let lines = Sandbox::new().run("practice --json -n 5 --seed 1").json();
    assert_eq!(lines.len(), 5);
    for (line, own) in lines.iter().zip(own_fields) {
        for field in format!("drill level board question conflicts {own}").split(' ') {
            assert!(line.get(field).is_some(), "no {field} in {line}");
        }
    }
}

#[test]
fn saved_boards_open_in_the_editor_and_save_unchanged() {
    for name in SAVED_BOARDS {
        let mut rig = Rig::on_file(name, saved_board(name));
        let first = read(saved_board(name)).remove(0).unwrap();
        assert_eq!(rig.board(), &first.board, "{name}");
        rig.keys("<ctrl+s>").shows("Saved");
        assert_eq!(rig.sandbox.read(name).as_bytes(), saved_board(name));
    }
}

#[test]
fn settings_can_name_every_command_that_they_could() {
    let names = "blank backspace delete next-row mode pencil undo redo save save-as open new \
        examples generate print copy recover next-conflict hide-conflicts watch-validator hint \
        practice help commands quit left down up right previous-board next-board go-to-board \
        check-entries back-to-mistake fill-candidates tidy-marks reveal-cell reveal-solution \
        restart undetermined-cells suspect-clues redundant-clues";
    for name in names.split(' ') {
        let text = format!("[keys]\n{name} = \"f9\"");
        let (_, keymap) = ninefold::internal::configure(Ok(text)).unwrap();
        assert_eq!(keymap.command("f9".parse().unwrap()).unwrap().name(), name);
    }
}

#[test]
fn digits_cells_units_and_their_sets_keep_their_interface() {
    let five: Digit = Digit::new(5).unwrap();
    assert_eq!((five.get(), five.to_string()), (5_u8, "5".into()));
    assert_eq!((Digit::new(0), Digit::all().max()), (None, Digit::new(9)));

    let place: Cell = Cell::new(3, 7).unwrap();
    let numbers: [usize; 4] = [
        place.index(),
        place.row(),
        place.column(),
        place.box_index(),
    ];
    assert_eq!((numbers, place.to_string()), ([34, 3, 7, 5], "r4c8".into()));
    assert_eq!(Cell::all().min(), Some(Cell::default()));

    let units: [Unit; 3] = place.units();
    let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
    assert_eq!(units.map(Unit::kind), kinds);
    assert_eq!(units.map(Unit::index), [3, 7, 5]);
    assert_eq!(units[2].to_string(), "box 6");
    assert_eq!(Unit::all().collect::<HashSet<_>>().len(), 27);

    let [row, column, _] = units.map(Unit::cells);
    assert_eq!(row & column, CellSet::EMPTY.with(place));
    assert_eq!(((row | column).len(), (CellSet::ALL - row).len()), (17, 72));
    assert!(row.contains(place) && !row.without(place).contains(place));
    assert_eq!(row.iter().collect::<CellSet>(), row);

    let mut digits = DigitSet::default();
    assert!(digits.is_empty());
    digits |= Digit::all().collect();
    assert_eq!(
        [digits, DigitSet::EMPTY].into_iter().collect::<DigitSet>(),
        DigitSet::ALL
    );
}

#[test]
fn grids_boards_the_rule_and_the_solver_keep_their_interface() {
    let parsed: Result<Grid, ParseGridError> = CLASSIC.parse();
    let mut givens = parsed.unwrap();
    assert!("53".parse::<Grid>().unwrap_err().source().is_none());
    assert_eq!((givens.iter().count(), givens.filled().len()), (30, 30));
    assert_eq!(Grid::default(), Grid::EMPTY);

    let mut board = Board::from(givens);
    board.set(cell("r1c3"), Square::Entry(digit(4)));
    board.set_marks(cell("r1c4"), DigitSet::ALL);
    let squares = ["r1c1", "r1c3", "r1c4"].map(|name| match board.get(cell(name)) {
        Square::Given(_) => 'g',
        Square::Entry(_) => 'e',
        Square::Empty => '.',
    });
    assert_eq!(squares, ['g', 'e', '.']);
    assert_eq!(
        board.get(cell("r1c3")).digit(),
        board.digits()[cell("r1c3")]
    );
    assert_eq!(
        (board.givens(), board.marks(cell("r1c4"))),
        (&givens, DigitSet::ALL)
    );
    assert!(!HashSet::from([board]).contains(&Board::default()));

    let verdicts = [BROKEN, DEAD_END, CLASSIC, EMPTY].map(|text| match solve(&grid(text)) {
        Verdict::Invalid => "invalid".into(),
        Verdict::NoSolution => "none".into(),
        Verdict::Unique(solution) => solution.to_string(),
        Verdict::Many => "many".into(),
    });
    assert_eq!(verdicts, ["invalid", "none", SOLVED, "many"]);

    givens[cell("r1c1")] = Some(digit(8));
    let found: Vec<Conflict> = conflicts(&givens);
    assert!(!is_valid(&givens));
    assert_eq!(found[0].to_string(), "column 1: 8 at r1c1, r4c1");
    assert_eq!(
        (found[0].unit.index(), found[0].digit, found[0].cells.len()),
        (0, digit(8), 2)
    );
}

#[test]
fn reading_and_writing_keep_their_interface() {
    fn is_shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    fn is_sendable<T: Send>() {}
    is_shareable::<(Record, ReadError, Format)>();
    is_sendable::<Reader<'static>>();
    let _: fn() -> ExitCode = ninefold::run;

    let game = saved_board("game.sdk");
    let record: Record = Reader::new(&game[..]).next().unwrap().unwrap();
    let labels: [&Option<String>; 2] = [&record.title, &record.author];
    assert_eq!(
        labels.map(Option::as_deref),
        [Some("The classic"), Some("An author")]
    );
    assert_eq!(Format::Sdk.write(&record).as_bytes(), game);
    assert_eq!(
        Record::from(Board::default()).board,
        Record::default().board
    );
    for format in [
        Format::Line,
        Format::Grid,
        Format::Json,
        Format::Csv,
        Format::Hodoku,
    ] {
        let read_back = read(format.write(&record)).remove(0).unwrap();
        assert_eq!(read_back.board.givens(), &grid(CLASSIC));
    }

    let error: ReadError = read(&CLASSIC[1..]).remove(0).unwrap_err();
    assert_eq!(
        (error.line(), error.column(), error.is_fatal()),
        (Some(1), Some(81), false)
    );
    let failure = || ReadError::from(std::io::Error::other("lost"));
    assert!(failure().is_fatal() && failure() == failure());
}

#[test]
fn a_board_whose_marks_are_taken_off_again_equals_one_that_never_had_any() {
    let plain = ninefold::Board::from(grid(CLASSIC));
    let mut board = plain.clone();
    board.set_marks(cell("r1c3"), ninefold::DigitSet::ALL);
    assert_ne!(board, plain);
    board.set_marks(cell("r1c3"), ninefold::DigitSet::EMPTY);
    assert_eq!(board, plain);
}
