use std::collections::BTreeMap;

use ninefold::internal::Collection;
use ninefold::{Board, Cell, Format, Record, Square};
use proptest::prelude::*;

use crate::support::*;

fn round_trip(format: Format, record: &Record) -> Record {
    let mut boards = read(format.write(record));
    assert_eq!(boards.len(), 1);
    boards.remove(0).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_format_gives_back_what_it_can_hold(board in any_board()) {
        let record = Record::from(board.clone());
        prop_assert_eq!(&round_trip(Format::Sdk, &record).board, &board);
        for format in [Format::Line, Format::Grid, Format::Json, Format::Csv] {
            prop_assert_eq!(round_trip(format, &record).board, Board::from(*board.givens()), "{:?}", format);
        }
        let hodoku = round_trip(Format::Hodoku, &record).board;
        prop_assert_eq!((hodoku.givens(), hodoku.digits()), (board.givens(), board.digits()));
    }

    #[test]
    fn a_title_cannot_break_out_of_its_header(title in "[ -~\n\r\x1b]{1,40}", grid in any_grid()) {
        let mut record = Record::from(Board::from(grid));
        record.title = Some(format!("{title}\n{CLASSIC}"));
        for format in [Format::Sdk, Format::Grid, Format::Csv, Format::Json] {
            prop_assert_eq!(&round_trip(format, &record).board, &record.board);
            prop_assert!(!format.write(&record).contains('\x1b'));
        }
    }

    /// Whatever the shape, an edit either comes back whole or is refused.
    #[test]
    fn an_edit_saved_in_place_is_read_back(shape in prop::sample::select(crate::reading::shapes()), board in any_board(), is_played in any::<bool>()) {
        let board = if is_played { board } else { Board::from(*board.givens()) };
        let collection = Collection::read(shape.into()).unwrap();
        if let Ok(patched) = collection.patch(&BTreeMap::from([(0, board.clone())]), false) {
            let boards: Vec<Board> = read(&patched.bytes).into_iter().map(|record| record.unwrap().board).collect();
            prop_assert_eq!(boards, [board]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn lists_survive_conversion(grids in prop::collection::vec(any_grid(), 2..6)) {
        let sandbox = Sandbox::new();
        let lines = grids.iter().map(|grid| format!("{grid}\n")).collect::<String>();
        for format in ["line", "grid", "csv", "hodoku"] {
            let converted = sandbox.pipe(lines.clone(), &format!("convert --to {format}")).out;
            prop_assert_eq!(&sandbox.pipe(converted, "convert --to line").out, &lines);
        }
    }
}

#[test]
fn hodoku_holds_marks_that_are_legal_candidates() {
    let mut board = Board::from(grid(CLASSIC));
    for cell in Cell::all().filter(|&cell| grid(CLASSIC)[cell].is_none()) {
        board.set_marks(
            cell,
            oracle::legal(board.digits(), cell)
                .into_iter()
                .take(2)
                .collect(),
        );
    }
    assert_eq!(
        round_trip(Format::Hodoku, &board.clone().into()).board,
        board
    );
}

#[test]
fn sdk_is_nine_plain_rows_until_there_is_more() {
    let mut board = Board::from(grid(CLASSIC));
    assert_eq!(
        Format::Sdk.write(&board.clone().into()),
        nine_lines(CLASSIC)
    );
    board.set(cell("r1c3"), Square::Entry(digit(4)));
    assert!(Format::Sdk.write(&board.into()).starts_with(&format!(
        "[Puzzle]\n{}[State]\n534.7....\n",
        nine_lines(CLASSIC)
    )));
}

#[test]
fn changing_one_given_changes_one_cell_of_the_file() {
    for shape in crate::reading::shapes() {
        let collection = Collection::read(shape.clone().into()).unwrap();
        let mut board = collection.get(0).unwrap().board;
        board.set(cell("r9c9"), Square::Given(digit(1)));
        let is_plain = board == Board::from(*board.givens());
        if let (Ok(patched), true) = (
            collection.patch(&BTreeMap::from([(0, board)]), false),
            is_plain,
        ) {
            let after = String::from_utf8(patched.bytes).unwrap();
            let changed = shape
                .chars()
                .zip(after.chars())
                .filter(|(old, new)| old != new)
                .count();
            assert_eq!(
                (changed, after.chars().count()),
                (1, shape.chars().count()),
                "{after}"
            );
        }
    }
}
