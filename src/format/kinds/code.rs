//! Values among the punctuation of any language: brackets make lists, and the rest parts their items.

use std::ops::Range;

use super::tree::{Content, Node};
use crate::format::text::{EMPTY_FIELD, cell_value, range_in};
use crate::format::{Cause, limits};

/// A longer word is data, such as a board that begins with an `x`.
const LONGEST_NAME: usize = 40;
pub const MOST_VALUES: usize = 2 * limits::VALUES;

enum Piece {
    Open,
    Close,
    Comma,
    /// `:` or `=`, which makes a key of the word before it.
    Assign,
    Word,
}

/// The pieces of `text` with their places, less white space and comments.
fn pieces(text: &[u8]) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[at..];
            let line = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            let (piece, length) = match rest {
                [] => return None,
                [b'[' | b'{' | b'(', ..] => (Some(Piece::Open), 1),
                [b']' | b'}' | b')', ..] => (Some(Piece::Close), 1),
                [b',' | b'&', ..] => (Some(Piece::Comma), 1),
                [b':' | b'=', ..] => (Some(Piece::Assign), 1),
                [b'#' | b'%', ..] | [b'/', b'/', ..] => (None, line()),
                [b'/', b'*', ..] => (
                    None,
                    memchr::memmem::find(rest, b"*/").map_or(rest.len(), |end| end + 2),
                ),
                [b'"' | b'\'', ..] => {
                    string_length(rest).map_or((None, 1), |length| (Some(Piece::Word), length))
                }
                _ => match rest.iter().take_while(|&&byte| is_in_word(byte)).count() {
                    0 => (None, 1),
                    length => (Some(Piece::Word), length),
                },
            };
            at += length;
            if let Some(piece) = piece {
                return Some((piece, at - length..at));
            }
        }
    })
}

fn is_in_word(byte: u8) -> bool {
    !byte.is_ascii_whitespace() && !b"[]{}(),&:=;\"'`".contains(&byte)
}

/// The length of a string with its quotes. None for a quote that is not closed in its line, such as an
/// apostrophe.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match *text.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == text[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Follows the brackets of a block line by line, and counts its values before they take up memory.
#[derive(Default)]
pub struct Brackets {
    /// The innermost is last.
    open: Vec<OpenList>,
    /// The values that stand in no bracket.
    outermost: OpenList,
    /// The limit that has been passed, if one has.
    pub excess: Option<Cause>,
}

#[derive(Clone, Copy, Default)]
struct OpenList {
    items: usize,
    /// The most values that one of its items holds at a time, as it is searched.
    largest_item: usize,
}

impl Brackets {
    pub fn follow(&mut self, line: &[u8]) {
        for (piece, _) in pieces(line) {
            if self.excess.is_some() {
                return;
            }
            let closed = self.open.pop_if(|_| matches!(piece, Piece::Close));
            let list = self.open.last_mut().unwrap_or(&mut self.outermost);
            list.items += usize::from(matches!(piece, Piece::Comma));
            if let Some(closed) = closed {
                list.largest_item = list.largest_item.max(closed.items + closed.largest_item);
            }
            if list.items + list.largest_item >= limits::VALUES {
                self.excess = Some(limits::too_many_values(limits::VALUES));
            } else if matches!(piece, Piece::Open) {
                self.open.push(OpenList::default());
            }
            if self.open.len() > limits::NESTING {
                let limit = limits::NESTING;
                self.excess = Some(Cause::too_large(format!(
                    "these brackets are nested too deeply: the limit is {limit} levels"
                )));
            }
        }
    }

    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }
}

/// Whether `text` has more values than may be parsed as source code, all of which are held at once.
pub fn has_too_many_values(text: &[u8]) -> bool {
    let mut is_item_due = false;
    let is_value = |(piece, _): &(Piece, _)| {
        let is_empty_value = is_item_due && matches!(piece, Piece::Comma);
        is_item_due = matches!(piece, Piece::Comma | Piece::Open);
        is_empty_value || matches!(piece, Piece::Word | Piece::Open)
    };
    pieces(text).filter(is_value).nth(MOST_VALUES).is_some()
}

/// The values of `text`. A place between two commas, or a comma and a bracket, is an empty value.
pub fn parse(text: &[u8]) -> Vec<Node> {
    list(text, &mut pieces(text), 0).0
}

/// The items up to a closing bracket, and where that ends.
fn list(
    text: &[u8],
    pieces: &mut dyn Iterator<Item = (Piece, Range<usize>)>,
    depth: usize,
) -> (Vec<Node>, usize) {
    let mut items: Vec<Node> = Vec::new();
    let mut key = 0..0;
    let mut is_item_due = depth > 0;
    while let Some((piece, at)) = pieces.next() {
        let empty = || Node::new(at.start..at.start, Content::Scalar);
        let item = match piece {
            Piece::Close if depth > 0 => {
                items.extend((is_item_due && !items.is_empty()).then(empty));
                return (items, at.end);
            }
            Piece::Comma => {
                items.extend(is_item_due.then(empty));
                is_item_due = true;
                continue;
            }
            Piece::Assign => {
                let name = items.pop_if(|last| last.is_scalar());
                key = name.map_or(0..0, |name| unquoted(text, name.at));
                continue;
            }
            Piece::Open if depth <= limits::NESTING => {
                // The name of a function or a type, as in `Some(5)` or `new int[]{…}`.
                while items
                    .pop_if(|last| !is_item_due && is_name(text, last))
                    .is_some()
                {}
                let (mut inner, end) = list(text, pieces, depth + 1);
                // Parentheses around one value make no list of it.
                if text[at.start] == b'(' && inner.len() == 1 {
                    inner.remove(0)
                } else {
                    Node::list(at.start..end, inner)
                }
            }
            Piece::Word => Node::new(at, Content::Scalar),
            Piece::Open | Piece::Close => continue,
        };
        items.push(Node {
            key: key.clone(),
            ..item
        });
        if !items.last().is_some_and(|last| is_name(text, last)) {
            key = 0..0;
        }
        is_item_due = false;
    }
    (items, text.len())
}

/// An identifier, or the `[]` or `[9]` of a type.
fn is_name(text: &[u8], node: &Node) -> bool {
    match &text[node.at.clone()] {
        b"[]" | b"[9]" => true,
        word @ [b'a'..=b'z' | b'A'..=b'Z' | b'\\', ..] => {
            cell_value(word).is_none() && word.len() < LONGEST_NAME
        }
        _ => false,
    }
}

fn unquoted(text: &[u8], at: Range<usize>) -> Range<usize> {
    if matches!(text[at.clone()], [b'"' | b'\'', .., _]) {
        at.start + 1..at.end - 1
    } else {
        at
    }
}

/// The values within the brackets of one line, each with its place, if all are cells.
pub fn cells_in_brackets(text: &[u8]) -> Option<Vec<(Range<usize>, u8)>> {
    fn gather(text: &[u8], node: &Node, cells: &mut Vec<(Range<usize>, u8)>) -> Option<()> {
        match node.value(text) {
            Some(value) => {
                cells.push((range_in(text, value), cell_value(value)?));
            }
            // In LaTeX, each cell may have braces of its own.
            None if node.items().is_empty() && text[node.at.start] == b'{' => {
                cells.push((node.at.start + 1..node.at.start + 1, EMPTY_FIELD))
            }
            None => {
                for item in node.items() {
                    gather(text, item, cells)?;
                }
            }
        }
        Some(())
    }
    let mut cells = Vec::new();
    // What stands before an `=` is no part of the value.
    let start = text.iter().position(|&byte| byte == b'=').unwrap_or(0);
    for node in parse(text)
        .iter()
        .filter(|node| !node.is_scalar() && node.at.start >= start)
    {
        gather(text, node, &mut cells)?;
    }
    Some(cells)
}
