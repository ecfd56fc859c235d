//! JSON: nine arrays of nine, alone, in a wrapper, after `board =`, or as a program would write them.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{jsonl, line, other_sizes};
use crate::board::Grid;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::scan::{Line, Scanner, is_cell, odd_blank};
use crate::format::{ReadError, Record, limits};

type Object<'a> = BTreeMap<String, &'a RawValue>;

const VARIANTS: [(&str, &str); 6] = [
    ("cages", "killer"),
    ("killercage", "killer"),
    ("regions", "jigsaw"),
    ("jigsaw", "jigsaw"),
    ("diagonal", "diagonal"),
    ("diagonals", "diagonal"),
];

pub fn write(record: &Record) -> String {
    let row = |cells: &[u8]| {
        cells
            .iter()
            .map(|&cell| format!("\"{}\"", char::from(cell)))
            .collect::<Vec<_>>()
            .join(",")
    };
    format!(
        "[[{}]]\n",
        record
            .board
            .givens()
            .to_ascii()
            .chunks(9)
            .map(row)
            .collect::<Vec<_>>()
            .join("],\n [")
    )
}

pub fn read(scanner: &mut Scanner<'_>, first: &Line) -> bool {
    let Some(start) = opening(first.plain()) else {
        return false;
    };
    let mut brackets = Brackets::default();
    let mut skip = start;
    match scanner
        .take_block(|line| brackets.are_closed_by(&line.plain()[std::mem::take(&mut skip)..]))
    {
        Err(error) => scanner.emit(Err(error)),
        Ok(_) if brackets.deepest > limits::NESTING => {
            let cause = format!(
                "this JSON is nested too deeply: the limit is {} levels",
                limits::NESTING
            );
            scanner.emit(Err(first.error(start, &cause).into_fatal()));
        }
        Ok(block) => {
            let text = strict(&block.plain()[start..]);
            let mut values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
            let mut walk = Walk {
                scanner,
                block: &block,
                text: &text,
                start,
                found: 0,
            };
            match values.next() {
                Some(Ok(value)) => walk.document(value),
                Some(Err(error)) => walk.syntax_error(&error),
                None => {}
            }
        }
    }
    true
}

/// Where a JSON value that could hold a whole board begins on this line.
fn opening(text: &[u8]) -> Option<usize> {
    let start = text.iter().enumerate().position(|(at, byte)| {
        matches!(byte, b'[' | b'{')
            && matches!(
                text[..at].trim_ascii_end().last(),
                None | Some(b'=' | b':' | b'(' | b'`')
            )
    })?;
    let inside = text[start + 1..].trim_ascii_start();
    let opens = match (text[start], inside) {
        (_, []) | (b'{', [b'"' | b'\'' | b'{', ..]) | (b'[', [b'{', ..]) => true,
        // Without commas, this is how a matrix is printed, and that is a grid.
        (b'[', [b'[', row @ ..]) => row.contains(&b',') || !row.iter().any(u8::is_ascii_digit),
        (b'[', [b'"' | b'\'', string @ ..]) => {
            string.iter().take_while(|&&byte| is_cell(byte)).count() > 2
        }
        _ => false,
    };
    opens.then_some(start)
}

#[derive(Default)]
struct Brackets {
    depth: usize,
    deepest: usize,
}

impl Brackets {
    fn are_closed_by(&mut self, line: &[u8]) -> bool {
        for (_, byte) in outside_strings(line) {
            match byte {
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' if self.depth <= 1 => return true,
                b']' | b'}' => self.depth -= 1,
                _ => {}
            }
            self.deepest = self.deepest.max(self.depth);
        }
        self.deepest > limits::NESTING
    }
}

/// The bytes that are not inside a string in double quotes, with their positions.
fn outside_strings(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut quoted = false;
    let mut escaped = false;
    text.iter().copied().enumerate().filter(move |&(_, byte)| {
        quoted ^= byte == b'"' && !escaped;
        escaped = quoted && byte == b'\\' && !escaped;
        !quoted
    })
}

/// Makes JSON of an array in Python, JavaScript or C, with every byte left in its place.
fn strict(text: &[u8]) -> String {
    let has_keys = outside_strings(text).any(|(_, byte)| byte == b':');
    let mut json = text.to_vec();
    let mut comma = None;
    for (at, byte) in outside_strings(text).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        json[at] = match byte {
            b'\'' => b'"',
            b'{' if !has_keys => b'[',
            b'}' if !has_keys => b']',
            _ => byte,
        };
        if let Some(trailing) = comma.filter(|_| matches!(byte, b']' | b'}')) {
            json[trailing] = b' ';
        }
        comma = (byte == b',').then_some(at);
    }
    String::from_utf8_lossy(&json).into_owned()
}

#[derive(Clone, Default)]
struct Labels {
    title: Option<String>,
    author: Option<String>,
    annotated: bool,
}

struct Walk<'w, 'a> {
    scanner: &'w mut Scanner<'a>,
    block: &'w Line,
    /// The block from `start` on, as strict JSON.
    text: &'w str,
    start: usize,
    found: usize,
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(Some(value.get()).filter(|text| text.starts_with('['))?).ok()
}

fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(['[', '{'])
}

fn is_cell_like(value: &RawValue) -> bool {
    is_scalar(value) && value.get().len() <= 5
}

impl Walk<'_, '_> {
    fn document(&mut self, value: &RawValue) {
        self.search(value, &Labels::default());
        if self.found == 0 && !self.scanner.has_boards() {
            self.scanner.emit(Err(self
                .block
                .error(self.start, "this JSON holds no board of nine rows of nine")));
        }
    }

    fn syntax_error(&mut self, error: &serde_json::Error) {
        let line_start: usize = self
            .text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let cause = jsonl::invalid_json(error);
        self.scanner.emit(Err(self.block.error(
            self.start + line_start + error.column().saturating_sub(1),
            &cause,
        )));
    }

    /// The part of the block that `value` was parsed from.
    fn source(&self, value: &RawValue) -> &[u8] {
        let start = self.start + (value.get().as_ptr().addr() - self.text.as_ptr().addr());
        &self.block.plain()[start..start + value.get().len()]
    }

    fn unquoted(&self, value: &RawValue) -> &[u8] {
        let source = self.source(value);
        if value.get().starts_with('"') {
            &source[1..source.len() - 1]
        } else {
            source
        }
    }

    fn search(&mut self, value: &RawValue, labels: &Labels) {
        if self.scanner.is_stopped() {
            return;
        }
        if let Some(board) = self.ours(value) {
            self.found += 1;
            self.scanner.emit(board);
            return;
        }
        let board = if let Some(items) = items(value) {
            match self.array(value, &items) {
                Some(board) => board,
                None => {
                    for item in items {
                        self.search(item, labels);
                    }
                    return;
                }
            }
        } else if !is_scalar(value) {
            match self.object(value, labels) {
                Some(refusal) => Err(refusal),
                None => return,
            }
        } else if line::is_board_like(self.unquoted(value)) {
            line::from_word(self.block, self.unquoted(value))
        } else {
            return;
        };
        let Labels {
            title,
            author,
            annotated,
        } = labels.clone();
        let start = self
            .block
            .span(self.block.position_of(self.source(value))..self.block.plain().len())
            .at;
        self.found += 1;
        self.scanner.emit(board.map(|board| Record {
            title,
            author,
            annotated,
            kind: Kind::Json,
            extent: start..start,
            ..board
        }));
    }

    /// A board of the collection format that a tool has spread over lines, or put in an array.
    fn ours(&self, value: &RawValue) -> Option<Result<Record, ReadError>> {
        let object: Object<'_> = serde_json::from_str(value.get()).ok()?;
        object.get(jsonl::MARKER)?;
        let start = self.block.position_of(self.source(value));
        let fields = serde_json::from_str(&self.block.text(start..start + value.get().len()));
        let record = fields
            .map_err(|error| jsonl::invalid_json(&error))
            .and_then(jsonl::from_fields);
        Some(record.map_err(|cause| self.block.error(start, &cause)))
    }

    /// Searches the values of an object. Gives the reason if it is of a kind that is not read.
    fn object(&mut self, value: &RawValue, outer: &Labels) -> Option<ReadError> {
        let object: Object<'_> = serde_json::from_str(value.get()).ok()?;
        if let Some(cause) = unread_kind(&object) {
            return Some(self.block.error_in(self.source(value), &cause));
        }
        let label = |keys: &[&str]| {
            let source = self.source(keys.iter().find_map(|&key| object.get(key))?);
            let start = self.block.position_of(source);
            serde_json::from_str::<String>(&self.block.text(start..start + source.len().min(2000)))
                .ok()
        };
        let is_solution = |key: &str| {
            ["solution", "solved", "answer"]
                .iter()
                .any(|word| key.to_lowercase().contains(word))
        };
        let is_derived = |key: &String| {
            is_solution(key) || ["difficulty", "rating", "hash", "level"].contains(&key.as_str())
        };
        let labels = Labels {
            title: label(&["title", "name"]).or_else(|| outer.title.clone()),
            author: label(&["author"]).or_else(|| outer.author.clone()),
            annotated: outer.annotated || object.keys().any(is_derived),
        };
        self.scanner.passed_over_text |= object
            .keys()
            .filter(|key| !["title", "name", "author"].contains(&key.as_str()))
            .count()
            > 1;
        let mut values: Vec<_> = object
            .iter()
            .filter(|(key, _)| !is_solution(key))
            .map(|(_, value)| *value)
            .collect();
        values.sort_by_key(|value| value.get().as_ptr());
        for value in values {
            self.search(value, &labels);
        }
        None
    }

    /// The board that this array is meant to be, if it is meant to be one.
    fn array(&self, value: &RawValue, rows: &[&RawValue]) -> Option<Result<Record, ReadError>> {
        let wrong =
            |at: &RawValue, cause: String| Some(Err(self.block.error_in(self.source(at), &cause)));
        if rows.len() > 60 && rows.iter().all(|cell| is_cell_like(cell)) {
            return match rows.len() {
                81 => Some(
                    self.board(
                        &rows
                            .iter()
                            .map(|cell| self.source(cell))
                            .collect::<Vec<_>>(),
                    ),
                ),
                count => wrong(value, format!("this board has {count} cells, not 81")),
            };
        }
        let cells_of = |row: &RawValue| -> Option<Vec<&[u8]>> {
            let cells: Vec<&[u8]> = match items(row) {
                Some(cells) => cells
                    .iter()
                    .take(31)
                    .map(|cell| is_scalar(cell).then(|| self.source(cell)))
                    .collect::<Option<_>>()?,
                None => Some(self.unquoted(row))
                    .filter(|text| {
                        row.get().starts_with('"')
                            && text.iter().filter(|&&byte| is_cell(byte)).count() + 1
                                >= text.len().max(5)
                    })?
                    .chunks(1)
                    .take(31)
                    .collect(),
            };
            (cells.len() <= 30).then_some(cells)
        };
        let grid: Vec<Vec<&[u8]>> = rows
            .iter()
            .take(31)
            .map(|row| cells_of(row))
            .collect::<Option<_>>()?;
        if !(4..=30).contains(&grid.len()) || grid.iter().filter(|row| row.len() >= 4).count() < 4 {
            return None;
        }
        if grid.len() != 9 && grid.iter().all(|row| row.len() == grid.len()) {
            return Some(Err(other_sizes::refusal(self.block, grid.len())));
        }
        match grid.iter().position(|row| row.len() != 9) {
            Some(row) => wrong(
                rows[row],
                format!("row {} has {} cells, not 9", row + 1, grid[row].len()),
            ),
            None if grid.len() != 9 => {
                wrong(value, format!("this board has {} rows, not 9", grid.len()))
            }
            None => Some(self.board(&grid.concat())),
        }
    }

    fn board(&self, cells: &[&[u8]]) -> Result<Record, ReadError> {
        let mut symbols = [b'.'; 81];
        for (symbol, &cell) in symbols.iter_mut().zip(cells) {
            *symbol = match cell {
                b"null" | [b'"' | b'\'', _] | [b'"' | b'\'', b' ', _] => b'.',
                [symbol] | [b'"' | b'\'', symbol, _] if is_cell(*symbol) => *symbol,
                [b'"' | b'\'', _, _] => {
                    return Err(self.block.stray(self.block.position_of(cell) + 1));
                }
                _ => return Err(self.block.error_in(cell, "a cell is one digit or a blank")),
            };
        }
        if let Some(odd) = odd_blank(&symbols) {
            return Err(self
                .block
                .stray(self.block.position_of(cells[odd]) + cells[odd].len() / 2));
        }
        let span = |cell: &&[u8]| {
            self.block
                .span(self.block.position_of(cell)..self.block.position_of(cell) + cell.len())
        };
        let sample = symbols
            .iter()
            .position(|symbol| matches!(symbol, b'1'..=b'9'))
            .unwrap_or(0);
        let quote = Some(cells[sample][0]).filter(|quote| b"\"'".contains(quote));
        let layout = Cells {
            spans: cells.iter().map(span).collect(),
            default_blank: if quote.is_some() { "\".\"" } else { "0" },
            quote,
        };
        Ok(Record::new(
            Grid::from_ascii(&symbols),
            Kind::Json,
            Layout::Cells(Box::new(layout)),
        ))
    }
}

fn unread_kind(object: &Object<'_>) -> Option<String> {
    let holds = |key: &str, text: &str| {
        object
            .get(key)
            .is_some_and(|value| value.get().contains(text))
    };
    let name = if holds("kind", "ipuz.org") {
        "ipuz files"
    } else if holds("cells", "earmarks") {
        "GNOME Sudoku saves"
    } else if (object.contains_key("size") && holds("grid", "{"))
        || (object.contains_key("regions") && holds("cells", "{"))
    {
        "f-puzzles and SudokuPad files"
    } else {
        let is_set = |key: &str| {
            object
                .get(key)
                .is_some_and(|value| !["false", "null", "[]"].contains(&value.get()))
        };
        let is_named = |name: &str| ["variant", "type"].iter().any(|key| holds(key, name));
        let (_, variant) = VARIANTS
            .iter()
            .find(|(key, name)| is_set(key) || is_named(name))?;
        return Some(format!(
            "this is a {variant} Sudoku, and only the classic rules are supported"
        ));
    };
    Some(format!("{name} are not read yet"))
}
