//! Every shape of file gives its board, and damage is named.

use std::error::Error;
use std::io;

use ninefold::{ReadErrorKind, Reader, Square};

use crate::support::shapes::{SOLO, blank, games, json, plain, shapes};
use crate::support::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn givens(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe =
        |board: Result<ninefold::Record, _>| board.map(|record| record.board.givens().to_string());
    read(bytes)
        .into_iter()
        .map(|board| describe(board).unwrap_or_else(|error| error.to_string()))
        .collect()
}

#[test]
fn every_shape_gives_the_same_givens_in_every_encoding_and_line_end() {
    for shape in shapes() {
        for text in ["\n", "\r\n", "\r"].map(|end| shape.replace('\n', end)) {
            let (latin, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(&text);
            let mut files = vec![text.clone().into(), format!("\u{feff}{text}").into()];
            files.extend([
                utf16(&text, u16::to_le_bytes),
                utf16(&text, u16::to_be_bytes),
            ]);
            // Of an older encoding's signs, only these two are known without its name.
            let is_plain = text
                .chars()
                .all(|sign| sign.is_ascii() || sign.is_alphabetic() || "·\u{a0}".contains(sign));
            files.extend((is_plain && !is_lossy).then(|| latin.to_vec()));
            for file in files {
                assert_eq!(givens(file), [CLASSIC], "from {text:?}");
            }
        }
    }
}

#[test]
fn entries_and_marks_are_kept_where_a_format_has_them() {
    for game in games() {
        let board = read(&game).remove(0).unwrap().board;
        assert_eq!(board.get(cell("r1c3")), Square::Entry(digit(4)), "{game}");
        assert_eq!(
            board.marks(cell("r1c4")),
            [2, 6].map(digit).into_iter().collect(),
            "{game}"
        );
    }
}

#[test]
fn title_and_author_are_kept() {
    let text = format!("#AAn author\n#DCafé\n{}", nine_lines(CLASSIC));
    let record = read(text).remove(0).unwrap();
    assert_eq!(
        (record.title.as_deref(), record.author.as_deref()),
        (Some("Café"), Some("An author"))
    );
}

#[test]
fn a_sentence_within_a_list_does_not_cost_a_later_grid_its_title() {
    let (sentence, grid) = ("and so on, ".repeat(12), nine_lines(CLASSIC));
    let list = format!("{CLASSIC}\n{sentence}\npuzzle,solution\n{CLASSIC}\n{CLASSIC}\n");
    let boards = read(format!("{list}Friday\n{grid}"));
    assert_eq!(boards[3].as_ref().unwrap().title.as_deref(), Some("Friday"));
}

#[test]
fn grids_in_a_row_are_several_boards_but_a_printed_solution_is_not_one() {
    let puzzle = nine_lines(CLASSIC);
    let other = nine_lines(BROKEN);
    assert_eq!(givens(format!("{puzzle}{other}")), [CLASSIC, BROKEN]);
    assert_eq!(
        givens(format!(
            "{puzzle}\n{}\nNumber of Givens: 30\n",
            nine_lines(SOLVED)
        )),
        [CLASSIC]
    );
}

#[test]
fn damage_is_named_with_its_place() {
    let grid = nine_lines(CLASSIC);
    for (text, place, cause) in [
        (
            grid.replace(".98....6.", ".98....6"),
            "line 3, column 9",
            "8 cells",
        ),
        (
            grid.replace(".98....6.", ".98..l.6."),
            "line 3, column 6",
            "'l'",
        ),
        (
            grid.replace(".98....6.", ".98....6.7"),
            "line 3, column 10",
            "10 cells",
        ),
        (grid.replace(".98....6.\n", ""), "line 8", "8 rows"),
        (
            plain("0", " ").replace('\n', " done\n"),
            "line 1, column 19",
            "'d'",
        ),
        (
            plain(".", " ").replace(". ", "").replace(" .", ""),
            "line 1",
            "3 cells",
        ),
        (format!("{CLASSIC}5"), "line 1, column 82", "82 cells"),
        (CLASSIC[1..].into(), "line 1, column 81", "80 cells"),
        (CLASSIC.replacen('9', "q", 1), "line 1, column 14", "'q'"),
        (
            json(blank("0")).replacen("[6,", "[6,0,", 1),
            "line 2",
            "10 cells",
        ),
    ] {
        let found = givens(&text);
        assert!(
            found.len() == 1 && found[0].contains(place) && found[0].contains(cause),
            "{found:?} from {text}"
        );
    }
}

#[test]
fn a_damaged_board_does_not_hide_the_others() {
    let found = givens(format!("{CLASSIC}\n{}\n{BROKEN}\n", &CLASSIC[3..]));
    assert_eq!([&found[0], &found[2]], [CLASSIC, BROKEN]);
    assert!(found[1].starts_with("line 2"));
}

#[test]
fn other_sizes_variants_and_unread_formats_are_refused_by_name() {
    for (text, name) in [
        ("1.A..G.2..C.3..9\n".repeat(16), "16x16"),
        ("1 0 12 0 0 16 0 2 0 0 13 0 3 0 0 9\n".repeat(16), "16x16"),
        (format!("9j:{SOLO},a_b"), "9 regions of 9 cells"),
        (
            r#"{"kind": ["http://ipuz.org/sudoku#1"], "puzzle": []}"#.into(),
            "ipuz",
        ),
        ("<ksudoku><game/></ksudoku>".into(), "KSudoku"),
        (
            r#"{"cells": [{"position": [0, 0], "earmarks": []}]}"#.into(),
            "GNOME",
        ),
        ("https://www.f-puzzles.com/?load=N4Ig".into(), "f-puzzles"),
        ("Dear diary,\nnothing today.\n".into(), "no board"),
    ] {
        let found = givens(&text);
        assert!(found[0].contains(name), "{found:?} from {text}");
    }
}

#[test]
fn an_error_has_the_kind_of_its_cause() {
    for (text, kind) in [
        (CLASSIC[1..].into(), ReadErrorKind::Damaged),
        (format!("4x4:{SOLO}"), ReadErrorKind::Unsupported),
        ("1.A..G.2..C.3..9\n".repeat(16), ReadErrorKind::Unsupported),
        ("Dear diary,\n".into(), ReadErrorKind::NoBoard),
        ("%PDF-1.7\n\0\0\x01".into(), ReadErrorKind::NotText),
        ("<a>".repeat(100), ReadErrorKind::TooLarge),
        ("5".repeat(17 << 20), ReadErrorKind::TooLarge),
    ] {
        let error = read(&text).remove(0).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.source().is_none());
    }
}

struct Unplugged;

impl io::Read for Unplugged {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

#[test]
fn when_the_input_fails_its_own_error_is_the_source() {
    let error = Reader::new(Unplugged).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Io);
    let source = error.source().unwrap().downcast_ref::<io::Error>();
    assert_eq!(source.unwrap().kind(), io::ErrorKind::TimedOut);
}
