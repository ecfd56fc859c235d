use ninefold::{Board, Cell, Format, Loss, Record, Square};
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
        prop_assert_eq!(&round_trip(Format::Jsonl, &record).board, &board);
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
        for format in [Format::Sdk, Format::Grid, Format::Csv, Format::Json, Format::Jsonl] {
            prop_assert_eq!(&round_trip(format, &record).board, &record.board);
            prop_assert!(!format.write(&record).contains('\x1b'));
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn lists_survive_conversion(grids in prop::collection::vec(any_grid(), 2..6)) {
        let sandbox = Sandbox::new();
        let lines = grids.iter().map(|grid| format!("{grid}\n")).collect::<String>();
        for format in ["line", "grid", "csv", "hodoku", "jsonl"] {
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
fn a_format_names_as_lost_exactly_what_does_not_come_back() {
    let mut record = Record::from(Board::from(grid(CLASSIC)));
    assert_eq!(Format::Line.losses(&record), []);
    record.board.set(cell("r1c3"), Square::Entry(digit(4)));
    let marks = [2].map(digit).into_iter().collect();
    record.board.set_marks(cell("r1c4"), marks);
    record.title = Some("Friday".into());
    record.author = Some("An author".into());
    for format in [
        Format::Sdk,
        Format::Line,
        Format::Grid,
        Format::Json,
        Format::Csv,
        Format::Jsonl,
        Format::Hodoku,
    ] {
        let back = round_trip(format, &record);
        let is_remarked = |cell| back.board.marks(cell) != record.board.marks(cell);
        let changes = [
            (Loss::Entries, back.board.digits() != record.board.digits()),
            (Loss::Marks, Cell::all().any(is_remarked)),
            (Loss::Title, back.title != record.title),
            (Loss::Author, back.author != record.author),
        ];
        for (loss, is_changed) in changes {
            let is_named = format.losses(&record).contains(&loss);
            assert_eq!(is_named, is_changed, "{loss} in {format:?}");
        }
    }
}
