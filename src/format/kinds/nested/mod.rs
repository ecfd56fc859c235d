//! The boards in a tree of values, of JSON or of source code.

mod list;
mod object;

use super::board_word::{self, is_board_like, is_fragment, is_full};
use super::tree::Node;
use super::{code, json};
use crate::board::Grid;
use crate::format::record::Kind;
use crate::format::text::Line;
use crate::format::{ReadError, Record};

type Boards = Vec<Result<Record, ReadError>>;

/// A line with more brackets that open no list is prose, and is not searched on.
const BRACKETS_TRIED: usize = 20;
/// A bare name or value in source code is no longer.
const LONGEST_WORD: usize = 20;
const SOLUTION_KEYS: [&str; 3] = ["solution", "solved", "answer"];

/// Whether a value that could hold a whole board begins in this line.
pub fn opens_in(text: &[u8]) -> bool {
    let opens_at = |at: usize| match (text[at], text[at + 1..].trim_ascii_start()) {
        (b'[' | b'{' | b'(', []) | (b'[' | b'{', [b'{' | b'(' | b'"' | b'\'', ..]) => true,
        // Without commas, this is how a matrix is printed, and that is a grid.
        (b'[' | b'{', [b'[', row @ ..]) | (b'(', [b'(', row @ ..]) => {
            row.is_empty() || row[..row.len().min(9)].contains(&b',')
        }
        (b'[' | b'{', [b'0'..=b'9', b',', ..] | [b'-', b'1', b',', ..]) => true,
        (b'[' | b'{', [b'a'..=b'z' | b'N', rest @ ..]) => rest
            .iter()
            .take(LONGEST_WORD)
            .any(|byte| b"[:,".contains(byte)),
        _ => false,
    };
    memchr::memchr3_iter(b'[', b'{', b'(', text)
        .take(BRACKETS_TRIED)
        .any(opens_at)
}

/// `block` is JSON, or source code.
pub fn boards(block: &Line) -> Boards {
    let values = json::parse(block).unwrap_or_else(|| code::parse(block.plain()));
    let mut boards = among(block, &Node::list(0..0, values));
    for record in boards.iter_mut().flatten() {
        if record.kind != Kind::Jsonl {
            record.kind = Kind::Json;
        }
    }
    boards
}

fn within(block: &Line, node: &Node) -> Boards {
    if let Some(unfolded) = json::unfold(block, node) {
        return within(block, &unfolded);
    }
    match node.value(block.plain()) {
        Some(word) if is_board_like(word) || is_fragment(word) => {
            vec![board_word::read(block, word)]
        }
        Some(_) => Vec::new(),
        None => list::board(block, node).map_or_else(|| among(block, node), |board| vec![board]),
    }
}

/// The boards among the items of a list, or the members of an object.
fn among(block: &Line, node: &Node) -> Boards {
    if node.is_object()
        && let Some(board) = object::as_a_whole(block, node)
    {
        return vec![board];
    }
    let mut groups: Vec<Boards> = node
        .items()
        .iter()
        .map(|item| within(block, item))
        .collect();
    let found: usize = groups.iter().map(Vec::len).sum();
    if node.is_object() || node.items().len() == 2 {
        drop_solutions(block, node, &mut groups);
    }
    let mut boards: Boards = groups.into_iter().flatten().collect();
    if boards.len() < found {
        boards.iter_mut().flatten().for_each(Record::note_solution);
    }
    if node.is_object() {
        object::describe(block, node, boards.iter_mut().flatten());
    }
    boards
}

/// A full board beside a puzzle is its solution if it fits, or if the two are members of an
/// object: a puzzle that has been edited no longer fits.
fn drop_solutions(block: &Line, node: &Node, groups: &mut [Boards]) {
    let Some(puzzles) = groups.iter().find(|boards| !boards.iter().all(is_full)) else {
        return;
    };
    let givens = |board: &Result<Record, ReadError>| {
        board
            .as_ref()
            .map_or(Grid::EMPTY, |record| *record.board.givens())
    };
    let puzzles: Vec<Grid> = puzzles.iter().map(givens).collect();
    for (member, boards) in node.items().iter().zip(groups) {
        let all_fit = boards.len() == puzzles.len()
            && boards
                .iter()
                .zip(&puzzles)
                .all(|(board, puzzle)| givens(board).extends(puzzle));
        let is_pair = node.is_object() && boards.len() == 1 && puzzles.len() == 1;
        let key = object::key(block, member);
        let is_named = SOLUTION_KEYS.iter().any(|word| key.starts_with(word));
        // A game in hand keeps an empty board there.
        let is_placeholder = is_named
            && boards
                .iter()
                .all(|board| board.is_ok() && givens(board) == Grid::EMPTY);
        if is_placeholder || (boards.iter().all(is_full) && (all_fit || is_pair || is_named)) {
            boards.clear();
        }
    }
}
