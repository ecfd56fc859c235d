use proptest::prelude::*;

use super::source_text::SpliceError;
use super::splice;
use crate::board::{Board, Square};
use crate::common::shapes::{
    mutated, shapes, shapes_that_are_only_read, shapes_that_hold_games, shapes_that_hold_givens,
};
use crate::common::*;
use crate::document::{Entries, SourceFile};
use crate::solve::Dice;

/// The file with `board` in place of its first.
fn saved_in_place(file: Vec<u8>, board: &Board) -> Result<Vec<u8>, SpliceError> {
    let mut entries = Entries::new(SourceFile::read(file).unwrap());
    let id = entries.ids()[0];
    let mut record = entries.record(id).unwrap().into_owned();
    record.board = board.clone();
    entries.set(id, record.into());
    let mut saved = Vec::new();
    splice(&entries, None)?.text.write_to(&mut saved).unwrap();
    Ok(saved)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn new_givens_are_saved_in_place(shape in prop::sample::select(shapes_that_hold_givens()), seed in any::<u64>(), clues in 17..60_usize) {
        let board = Board::from(random_valid(&mut Dice::new(seed, 0), clues));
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
            Err(SpliceError::ReadOnly(_))
        ));
    }
}

#[test]
fn mutated_files_never_panic_and_never_leak_control_characters() {
    let mut shapes = shapes();
    shapes.extend(drawings::shapes().chain(links::links()));
    let (mut writable, mut saves) = (0, 0);
    for seed in 0..rounds(20_000) {
        let bytes = mutated(&mut Dice::new(seed, 3), &shapes);
        let boards = read(&bytes);
        assert!(
            !boards.is_empty(),
            "seed {seed} gives neither a board nor an error"
        );
        for board in boards {
            let text = board.map_or_else(
                |error| error.to_string(),
                |record| crate::format::Format::Sdk.write(&record).replace('\n', ""),
            );
            assert!(!text.contains(char::is_control), "seed {seed}");
        }
        if let Ok(source) = SourceFile::read(bytes.clone())
            && source.get(0).is_ok()
        {
            let saved = saved_in_place(bytes, &grid(BROKEN).into());
            writable += usize::from(!matches!(saved, Err(SpliceError::ReadOnly(_))));
            let Ok(saved) = saved else { continue };
            saves += 1;
            let after = read(saved);
            assert_eq!(
                (after.len(), &after[0].as_ref().unwrap().board),
                (source.count(), &grid(BROKEN).into()),
                "seed {seed}"
            );
        }
    }
    // Of the damaged files that still open, and are of a kind that ninefold writes.
    assert!(
        writable > 1000 && saves * 100 >= writable * 97,
        "{saves} of {writable}"
    );
}
