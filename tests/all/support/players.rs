//! Players who follow the hints at a pace of the test's choosing.

use ninefold::{Advice, Board, Cell, Digit, Square, Technique, hint};
use serde_json::{Value, json};

use super::{CLASSIC, Rig, Sandbox, boards_of, grid};

/// A digit, and the seconds that the player takes before it.
pub type Move = (u64, Cell, u8);

pub fn puzzles(flags: &str) -> Vec<Board> {
    boards_of(
        Sandbox::new()
            .run(&format!("generate {flags}"))
            .out
            .as_bytes(),
    )
}

/// Each digit in the order of the hints, with the hardest technique since the digit before.
pub fn way_through(puzzle: &Board) -> Vec<(Technique, Cell, Digit)> {
    let (mut board, mut way, mut hardest) = (puzzle.clone(), Vec::new(), Technique::HiddenSingle);
    for cell in puzzle
        .rules()
        .cells()
        .iter()
        .filter(|&cell| puzzle.givens()[cell].is_none())
    {
        board.set_marks(cell, puzzle.rules().digits());
    }
    while let Advice::Step(step) = hint(&board) {
        hardest = hardest.max(step.technique);
        for (cell, digit) in step.remove {
            board.set_marks(cell, board.marks(cell).without(digit));
        }
        if let Some((cell, digit)) = step.place {
            board.set(cell, Square::Entry(digit));
            way.push((
                std::mem::replace(&mut hardest, Technique::HiddenSingle),
                cell,
                digit,
            ));
        }
    }
    way
}

pub fn evenly(puzzle: &Board) -> Vec<Move> {
    way_through(puzzle)
        .into_iter()
        .map(|(_, cell, digit)| (5, cell, digit.get()))
        .collect()
}

pub fn line_of(puzzle: &Board, moves: &[Move]) -> String {
    let mut line: Value =
        serde_json::from_str(&ninefold::Format::Jsonl.write(&puzzle.clone().into())).unwrap();
    let timed = moves.iter().scan(0, |at, &(seconds, cell, digit)| {
        *at += seconds;
        Some(json!([*at, cell.to_string(), digit]))
    });
    line["moves"] = timed.collect();
    format!("{line}\n")
}

pub fn type_moves(rig: &mut Rig, moves: &[Move]) {
    for &(seconds, cell, digit) in moves {
        rig.pass(seconds).type_at(cell, digit);
    }
}

pub fn played(puzzle: &Board, moves: &[Move]) -> Rig {
    let mut rig = Rig::on_file("a.jsonl", line_of(puzzle, &[]));
    type_moves(&mut rig, moves);
    rig
}

pub fn classic() -> Board {
    grid(CLASSIC).into()
}

/// A medium puzzle that needs pointing candidates.
pub fn pointing_puzzle() -> Board {
    puzzles("--difficulty medium --technique pointing --seed 2").remove(0)
}

pub fn with_a_pause_at_pointing(puzzle: &Board) -> Vec<Move> {
    let seconds = |technique| {
        if technique == Technique::Pointing {
            90
        } else {
            5
        }
    };
    way_through(puzzle)
        .into_iter()
        .map(|(technique, cell, digit)| (seconds(technique), cell, digit.get()))
        .collect()
}
