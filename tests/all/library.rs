//! The functions at the library's root, against the commands and the oracle.

use ninefold::{
    Advice, Board, Difficulty, Format, GenerateOptions, Loss, Record, Symmetry, count_solutions,
    generate, grade, hint, rate,
};

use crate::support::*;

#[test]
fn generate_grade_rate_and_hint_agree_with_the_commands() {
    let mut options = GenerateOptions::default();
    options.symmetry = Symmetry::Mirror;
    options.difficulty = Some(Difficulty::Hard);
    let sandbox = Sandbox::new();
    let lines = sandbox
        .run("generate --seed 5 -n 4 --symmetry mirror --difficulty hard --json")
        .json();
    assert_eq!(lines.len(), 4);
    for (puzzle, line) in generate(5, options).zip(lines) {
        assert_eq!(line["givens"], puzzle.to_string());
        assert_eq!(line["grade"], grade(&puzzle).unwrap().difficulty.name());
        assert_eq!(line["rating"], rate(&puzzle).unwrap().value());
        assert_eq!(
            sandbox.run(&format!("hint {puzzle}")).out.trim(),
            hint(&puzzle.into()).to_string()
        );
    }
}

#[test]
fn a_puzzle_that_is_not_sound_has_no_grade_rating_or_step() {
    for (puzzle, solutions) in [(BROKEN, 0), (DEAD_END, 0), (EMPTY, 7)] {
        let puzzle = grid(puzzle);
        assert_eq!(
            (grade(&puzzle), rate(&puzzle), count_solutions(&puzzle, 7)),
            (None, None, solutions)
        );
        assert!(!matches!(hint(&puzzle.into()), Advice::Step(_)));
    }
    assert_eq!(
        [0, 1, 2].map(|limit| count_solutions(&grid(CLASSIC), limit)),
        [0, 1, 1]
    );
}

#[test]
fn several_boards_are_written_and_read_back_from_a_source_that_is_not_send() {
    struct Local(
        std::io::Cursor<Vec<u8>>,
        std::marker::PhantomData<std::rc::Rc<()>>,
    );
    impl std::io::Read for Local {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(buffer)
        }
    }
    let mut records =
        [CLASSIC, SOLVED, DEAD_END].map(|board| Record::from(Board::from(grid(board))));
    records[2].title = Some("Third".into());
    for (format, losses) in [
        (Format::Grid, &[][..]),
        (Format::Jsonl, &[]),
        (Format::Csv, &[Loss::Title]),
    ] {
        let mut file = Vec::new();
        assert_eq!(format.write_all(&records, &mut file).unwrap(), losses);
        let source = Local(std::io::Cursor::new(file), Default::default());
        let boards = ninefold::read(source).map(|record| record.unwrap().board);
        assert!(boards.eq(records.iter().map(|record| record.board.clone())));
    }
}
