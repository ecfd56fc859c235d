use ninefold::internal::Misfit;
use ninefold::{Board, Cell, Format, Record, Square};
use proptest::prelude::*;

use crate::reading::{shapes_that_are_only_read, shapes_that_hold_games, shapes_that_hold_givens};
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

    #[test]
    fn new_givens_are_saved_in_place(shape in prop::sample::select(shapes_that_hold_givens()), seed in any::<u64>(), clues in 17..60_usize) {
        let board = Board::from(random_valid(&mut ninefold::internal::Dice::new(seed, 0), clues));
        // In a sheet with spare rows, an empty row of the board could not be told from those.
        prop_assume!(!rows(&board.givens().to_string()).contains(&&EMPTY[..9]));
        let saved = saved_in_place(shape.into(), &board).unwrap();
        prop_assert_eq!(boards_of(&saved), [board]);
    }

    #[test]
    fn a_game_is_saved_in_place_in_sdk_and_jsonl(board in any_board()) {
        for shape in [0, 2].map(|index| shapes_that_hold_games()[index].clone()) {
            let saved = saved_in_place(shape.into(), &board).unwrap();
            prop_assert_eq!(boards_of(&saved), [board.clone()]);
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

fn boards_of(bytes: &[u8]) -> Vec<Board> {
    read(bytes)
        .into_iter()
        .map(|record| record.unwrap().board)
        .collect()
}

#[test]
fn changing_one_given_changes_one_cell_of_the_file() {
    let mut board = Board::from(grid(CLASSIC));
    board.set(cell("r9c9"), Square::Given(digit(1)));
    for shape in shapes_that_hold_givens() {
        let after =
            String::from_utf8(saved_in_place(shape.clone().into(), &board).unwrap()).unwrap();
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

#[test]
fn entries_are_saved_where_they_fit_and_refused_by_name_elsewhere() {
    let mut game = Board::from(grid(CLASSIC));
    game.set(cell("r1c3"), Square::Entry(digit(1)));
    for shape in shapes_that_hold_games() {
        assert_eq!(
            boards_of(&saved_in_place(shape.into(), &game).unwrap()),
            [game.clone()]
        );
    }
    for shape in shapes_that_hold_givens() {
        let refusal = saved_in_place(shape.into(), &game).unwrap_err();
        assert!(
            refusal.to_string().ends_with("cannot hold entries"),
            "{refusal}"
        );
    }
    for shape in shapes_that_are_only_read() {
        assert!(matches!(
            saved_in_place(shape.into(), &game),
            Err(Misfit::ReadOnly(_))
        ));
    }
}
