//! The boards in a tree of values, of JSON or of source code.

mod list;
mod object;

use super::board_word::{self, is_board_like, is_fragment, is_full};
use super::tree::Node;
use super::{code, json};
use crate::board::Grid;
use crate::format::record::Kind;
use crate::format::text::Line;
use crate::format::{ReadError, Record, limits};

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
    let unescaped = block.with_escapes_read();
    let block = unescaped.as_ref().unwrap_or(block);
    let values = match json::parse(block) {
        Some(values) => values,
        None if code::has_too_many_values(block.plain()) => {
            return vec![Err(block
                .error(0, limits::too_many_values(code::MOST_VALUES))
                .into_fatal())];
        }
        None => code::parse(block.plain()),
    };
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
    let is_pair_or_object = node.is_object() || node.items().len() == 2;
    let mut boards = Boards::new();
    let mut counts = Vec::new();
    let mut damaged = 0;
    let is_part = |item: &Node| list::cells_in_part(block, item).is_some();
    for run in node
        .items()
        .chunk_by(|one, next| is_part(one) && is_part(next))
    {
        let found = match run {
            [item] => within(block, item),
            parts => list::lost_bracket(block, node, parts)
                .map(Err)
                .into_iter()
                .collect(),
        };
        damaged += found.iter().filter(|board| board.is_err()).count();
        if damaged > limits::DAMAGED_BOARDS {
            return vec![Err(block
                .error(node.at.start, limits::too_much_damage())
                .into_fatal())];
        }
        counts.extend((is_pair_or_object && !found.is_empty()).then(|| (&run[0], found.len())));
        if boards.is_empty() {
            boards = found;
        } else {
            boards.extend(found);
        }
    }
    if counts.len() > 1 {
        drop_companions(block, node, &counts, &mut boards);
    }
    if node.is_object() {
        if let [Ok(record)] = &boards[..]
            && let Some(error) = object::mask_of_givens(block, node, record.board.givens())
        {
            return vec![Err(error)];
        }
        object::describe(block, node, boards.iter_mut().flatten());
    }
    boards
}

/// Drops the boards that only accompany a puzzle. `counts` has the members that hold boards, each
/// with its number of them.
///
/// A full board beside a puzzle is its solution if it fits, or if the two are members of an
/// object: a puzzle that has been edited no longer fits.
fn drop_companions(block: &Line, node: &Node, counts: &[(&Node, usize)], boards: &mut Boards) {
    let mut rest = &boards[..];
    let groups: Vec<_> = counts
        .iter()
        .filter_map(|&(member, count)| Some((member, rest.split_off(..count)?)))
        .collect();
    let is_mask = |member| node.is_object() && object::mask_in(block, member).is_some();
    let Some((_, puzzles)) = groups
        .iter()
        .find(|(member, boards)| !boards.iter().all(is_full) && !is_mask(member))
    else {
        return;
    };
    let givens = |board: &Result<Record, ReadError>| {
        board
            .as_ref()
            .map_or(Grid::EMPTY, |record| *record.board.givens())
    };
    let mut stays = Vec::new();
    for &(member, boards) in &groups {
        let all_fit = boards.len() == puzzles.len()
            && boards
                .iter()
                .zip(*puzzles)
                .all(|(board, puzzle)| givens(board).extends(&givens(puzzle)));
        let is_pair = node.is_object() && boards.len() == 1 && puzzles.len() == 1;
        let key = object::key(block, member);
        let is_named = SOLUTION_KEYS.iter().any(|word| key.starts_with(word));
        // A game in hand keeps an empty board there.
        let is_placeholder = is_named
            && boards
                .iter()
                .all(|board| board.is_ok() && givens(board) == Grid::EMPTY);
        let is_solution = boards.iter().all(is_full) && (all_fit || is_pair || is_named);
        stays.extend(
            boards
                .iter()
                .map(|_| !(is_placeholder || is_solution || is_mask(member))),
        );
    }
    if stays.contains(&false) {
        let mut stays = stays.into_iter();
        boards.retain(|_| stays.next() == Some(true));
        boards.iter_mut().flatten().for_each(Record::note_solution);
    }
}
