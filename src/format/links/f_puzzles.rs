//! The payload of f-puzzles: JSON, packed by lz-string.

use serde::Deserialize;

use super::lz_string;
use crate::board::{Board, Cell, Digit, Square};
use crate::format::kinds::variants;
use crate::format::{Cause, Label, Record};

type Others = serde_json::Map<String, serde_json::Value>;

/// Scripts add new rules all the time, so any other key that is set is taken for one.
const HARMLESS_KEYS: [&str; 5] = [
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];

#[derive(Deserialize)]
struct Puzzle {
    size: usize,
    grid: Vec<Vec<PuzzleCell>>,
    title: Option<String>,
    author: Option<String>,
    #[serde(flatten)]
    others: Others,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct PuzzleCell {
    value: Option<u8>,
    given: bool,
    center_pencil_marks: Option<Vec<u8>>,
    corner_pencil_marks: Option<Vec<u8>>,
    given_pencil_marks: Option<Vec<u8>>,
    region: Option<usize>,
}

pub fn read(payload: &str) -> Result<Record, Cause> {
    let json = lz_string::unpack(payload)?;
    let puzzle: Puzzle = serde_json::from_str(&json)
        .map_err(|_| "this f-puzzles link is damaged: it holds no puzzle")?;
    if puzzle.size != 9 {
        return Err(variants::size_refusal(puzzle.size));
    }
    let is_rule = |(key, value): &(&String, &serde_json::Value)| {
        !HARMLESS_KEYS.contains(&key.as_str()) && variants::is_set(value.to_string().as_bytes())
    };
    if let Some((key, _)) = puzzle.others.iter().find(is_rule) {
        let name = variants::letters_of(key.as_bytes());
        return Err(variants::refusal(
            variants::rule_named(&name).unwrap_or(&name),
        ));
    }
    if puzzle.grid.len() != 9 || puzzle.grid.iter().any(|row| row.len() != 9) {
        return Err("this f-puzzles link does not have nine rows of nine".into());
    }
    let mut board = Board::default();
    for (cell, held) in Cell::all().zip(puzzle.grid.into_iter().flatten()) {
        if held.region.is_some_and(|region| region != cell.box_index()) {
            return Err(variants::refusal("jigsaw"));
        }
        if held
            .given_pencil_marks
            .is_some_and(|marks| !marks.is_empty())
        {
            return Err(variants::refusal("pencil-mark"));
        }
        let digit =
            |value| Digit::new(value).ok_or_else(|| format!("this link has {value} at {cell}"));
        if let Some(value) = held.value.filter(|&value| value != 0) {
            board.set(
                cell,
                if held.given {
                    Square::Given(digit(value)?)
                } else {
                    Square::Entry(digit(value)?)
                },
            );
        }
        let marks = [held.center_pencil_marks, held.corner_pencil_marks]
            .into_iter()
            .flatten()
            .flatten();
        board.set_marks(cell, marks.map(digit).collect::<Result<_, _>>()?);
    }
    let mut record = Record::from(board);
    record.set_label(Label::Title, &puzzle.title.unwrap_or_default());
    record.set_label(Label::Author, &puzzle.author.unwrap_or_default());
    Ok(record)
}
