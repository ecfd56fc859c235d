//! The boards in a tree of values: nine lists of nine, nine strings, one list or one string of 81.

use super::board_word::{self, is_board_like, is_fragment, is_full};
use super::tree::Node;
use super::{code, json, jsonl, variants};
use crate::board::Grid;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::{Line, cell_value, is_cell, is_date, odd_blank};
use crate::format::{Label, ReadError, Record};

type Boards = Vec<Result<Record, ReadError>>;
/// The bytes of one cell, with any quotes, and its value.
type RawCell<'a> = (&'a [u8], &'a [u8]);

/// The sides of the smallest and the largest board that are recognised, to be read or refused.
const SIDES: std::ops::RangeInclusive<usize> = 4..=30;
/// A list of this many cells is meant to be a whole board.
const FLAT_BOARD: usize = 61;
const DERIVED_KEYS: [&str; 4] = ["difficulty", "rating", "hash", "level"];

/// Whether a value that could hold a whole board begins in this line.
pub fn opens_in(text: &[u8]) -> bool {
    let opens_at = |at: usize| match (text[at], text[at + 1..].trim_ascii_start()) {
        (b'[' | b'{' | b'(', []) | (b'[' | b'{', [b'{' | b'(' | b'"' | b'\'', ..]) => true,
        // Without commas, this is how a matrix is printed, and that is a grid.
        (b'[' | b'{', [b'[', row @ ..]) | (b'(', [b'(', row @ ..]) => {
            row.is_empty() || row[..row.len().min(9)].contains(&b',')
        }
        (b'[' | b'{', [b'0'..=b'9', b',', ..] | [b'-', b'1', b',', ..]) => true,
        (b'[' | b'{', [b'a'..=b'z' | b'N', rest @ ..]) => {
            rest.iter().take(20).any(|byte| b"[:,".contains(byte))
        }
        _ => false,
    };
    memchr::memchr3_iter(b'[', b'{', b'(', text)
        .take(20)
        .any(opens_at)
}

/// `block` is JSON, or source code.
pub fn boards(block: &Line) -> Boards {
    let search = Search {
        block,
        text: block.plain(),
    };
    let mut boards = match json::long_list(block, *SIDES.end()) {
        Some(items) => items.flat_map(|item| search.within(&item)).collect(),
        None => search.among(&Node {
            key: 0..0,
            at: 0..0,
            children: Some(json::parse(block).unwrap_or_else(|| code::parse(block.plain()))),
        }),
    };
    for record in boards
        .iter_mut()
        .flatten()
        .filter(|record| record.kind != Kind::Jsonl)
    {
        record.kind = Kind::Json;
    }
    boards
}

struct Search<'a> {
    block: &'a Line,
    text: &'a [u8],
}

impl<'a> Search<'a> {
    fn within(&self, node: &Node) -> Boards {
        match node.value(self.text) {
            Some(word) if is_board_like(word) || is_fragment(word) => {
                vec![board_word::read(self.block, word)]
            }
            Some(_) => Vec::new(),
            None => self
                .whole_board(node)
                .map_or_else(|| self.among(node), |board| vec![board]),
        }
    }

    fn key(&self, node: &Node) -> String {
        variants::letters_of(&self.text[node.key.clone()])
    }

    fn member<'n>(&self, node: &'n Node, key: &str) -> Option<&'n Node> {
        node.items().iter().find(|member| self.key(member) == key)
    }

    fn source(&self, node: &Node) -> &'a [u8] {
        &self.text[node.at.clone()]
    }

    /// The boards among the items of a list, or the members of an object.
    fn among(&self, node: &Node) -> Boards {
        let is_object = node.items().iter().any(|item| !item.key.is_empty());
        if is_object && let Some(board) = self.ours(node).or_else(|| self.refusal(node).map(Err)) {
            return vec![board];
        }
        let mut groups: Vec<Boards> = node.items().iter().map(|item| self.within(item)).collect();
        let count = |groups: &[Boards]| groups.iter().map(Vec::len).sum::<usize>();
        let found = count(&groups);
        if is_object || node.items().len() == 2 {
            self.drop_solutions(node, &mut groups, is_object);
        }
        let has_solutions = count(&groups) < found;
        let mut boards: Boards = groups.into_iter().flatten().collect();
        for record in boards.iter_mut().flatten().filter(|_| has_solutions) {
            record.note_solution();
        }
        if is_object {
            self.describe(node, &mut boards);
        }
        boards
    }

    /// A full board beside a puzzle is its solution if it fits, or if the two are members of an
    /// object: a puzzle that has been edited no longer fits.
    fn drop_solutions(&self, node: &Node, groups: &mut [Boards], is_object: bool) {
        let Some(puzzles) = groups.iter().position(|boards| !boards.iter().all(is_full)) else {
            return;
        };
        let givens = |board: &Result<Record, ReadError>| {
            board
                .as_ref()
                .map_or(Grid::EMPTY, |record| *record.board.givens())
        };
        let puzzles: Vec<Grid> = groups[puzzles].iter().map(givens).collect();
        for (member, boards) in node.items().iter().zip(groups) {
            let all_fit = boards.len() == puzzles.len()
                && boards
                    .iter()
                    .zip(&puzzles)
                    .all(|(board, puzzle)| givens(board).extends(puzzle));
            let is_pair = is_object && boards.len() == 1 && puzzles.len() == 1;
            let is_named = ["solution", "solved", "answer"]
                .iter()
                .any(|word| self.key(member).starts_with(word));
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

    fn describe(&self, object: &Node, boards: &mut Boards) {
        let text_of = |key: &str| {
            let member = self
                .member(object, key)
                .filter(|member| member.children.is_none())?;
            let written = self.block.text(member.at.clone());
            serde_json::from_str(&written)
                .ok()
                .or_else(|| Some(written.strip_prefix('\'')?.strip_suffix('\'')?.to_string()))
        };
        let labels = [
            (Label::Title, text_of("title").or_else(|| text_of("name"))),
            (Label::Author, text_of("author")),
        ];
        let keys = || object.items().iter().map(|member| self.key(member));
        let is_annotated = keys().any(|key| DERIVED_KEYS.contains(&&*key));
        let has_others = keys()
            .filter(|key| !["title", "name", "author"].contains(&&**key))
            .count()
            > 1;
        for record in boards.iter_mut().flatten() {
            for (label, text) in &labels {
                if let Some(text) = text.as_ref().filter(|_| record.label(*label).is_none()) {
                    record.set_label(
                        *label,
                        &text
                            .chars()
                            .take(crate::format::limits::LABEL)
                            .collect::<String>(),
                    );
                }
            }
            record.annotated |= is_annotated;
            record.has_other_text |= has_others;
        }
    }

    /// A board of the collection format that a tool has spread over lines, or put in an array.
    fn ours(&self, object: &Node) -> Option<Result<Record, ReadError>> {
        self.member(object, jsonl::MARKER)?;
        let fields = serde_json::from_str(&self.block.text(object.at.clone()));
        let record = fields
            .map_err(|error| jsonl::invalid_json(&error))
            .and_then(jsonl::from_fields);
        Some(record.map_err(|cause| self.block.error(object.at.start, &cause)))
    }

    /// Why an object is not read, if it is of another program or has another rule.
    fn refusal(&self, object: &Node) -> Option<ReadError> {
        let holds = |key: &str, text: &str| {
            self.member(object, key).is_some_and(|member| {
                memchr::memmem::find(self.source(member), text.as_bytes()).is_some()
            })
        };
        let cause = if holds("kind", "ipuz.org") {
            "ipuz files are not read yet".into()
        } else if holds("cells", "earmarks") {
            "GNOME Sudoku saves are not read yet".into()
        } else if (holds("size", "") && holds("grid", "{"))
            || (holds("regions", "") && holds("cells", "{"))
        {
            "f-puzzles and SudokuPad files are not read, but their links are".into()
        } else {
            variants::refusal(&self.rule_in(object)?)
        };
        Some(self.block.error(object.at.start, &cause))
    }

    /// Rules may also be gathered in an object of their own, beside the board.
    fn rule_in(&self, object: &Node) -> Option<String> {
        object
            .items()
            .iter()
            .filter(|member| !member.key.is_empty())
            .find_map(|member| {
                let key = self.key(member);
                let is_of_flags = [
                    "rules",
                    "options",
                    "constraints",
                    "variants",
                    "variant",
                    "settings",
                ]
                .contains(&&*key);
                if is_of_flags && self.source(member).starts_with(b"{") {
                    self.rule_in(member)
                } else {
                    variants::rule_set_by(&key, self.source(member))
                }
            })
    }

    /// The board that this list is meant to be, if it is meant to be one.
    fn whole_board(&self, list: &Node) -> Option<Result<Record, ReadError>> {
        let wrong = |node: &Node, cause: String| Some(Err(self.block.error(node.at.start, &cause)));
        let items = without_trailing_comma(list.items());
        if items.len() >= FLAT_BOARD
            && let Some(cells) = self.cells_of(list)
        {
            return match cells.len() {
                81 => Some(self.board(&cells)),
                count => wrong(list, format!("this board has {count} cells, not 81")),
            };
        }
        let is_list = SIDES.contains(&items.len()) && items.iter().all(|item| item.key.is_empty());
        let rows: Vec<Vec<RawCell<'_>>> = is_list.then(|| {
            items
                .iter()
                .map(|row| self.cells_of(row))
                .collect::<Option<_>>()
        })??;
        if rows.iter().any(|row| row.len() > *SIDES.end())
            || rows.iter().filter(|row| SIDES.contains(&row.len())).count() < *SIDES.start()
        {
            return None;
        }
        if rows.len() != 9 && rows.iter().all(|row| row.len() == rows.len()) {
            return wrong(list, variants::size_refusal(rows.len()));
        }
        match rows.iter().position(|row| row.len() != 9) {
            Some(row) => wrong(
                &items[row],
                format!("row {} has {} cells, not 9", row + 1, rows[row].len()),
            ),
            None if rows.len() != 9 => {
                wrong(list, format!("this board has {} rows, not 9", rows.len()))
            }
            None => Some(self.board(&rows.concat())),
        }
    }

    /// A list of short values, or a string of cells with at most one slip.
    fn cells_of(&self, row: &Node) -> Option<Vec<RawCell<'a>>> {
        /// `undefined` is the longest way to write a cell.
        const LONGEST_CELL: usize = 9;
        let Some(string) = row.value(self.text) else {
            let cell = |item: &Node| {
                Some((
                    self.source(item),
                    item.value(self.text)
                        .filter(|value| value.len() <= LONGEST_CELL && item.key.is_empty())?,
                ))
            };
            let cells: Vec<RawCell<'_>> = without_trailing_comma(row.items())
                .iter()
                .map(cell)
                .collect::<Option<_>>()?;
            let is_wordy = cells
                .iter()
                .filter(|(_, value)| {
                    cell_value(value).is_none() && !value.iter().all(u8::is_ascii_digit)
                })
                .count()
                * 2
                > cells.len();
            return (!is_wordy).then_some(cells);
        };
        let is_spaced = string.len() > 9 && string.contains(&b' ');
        let cells: Vec<RawCell<'_>> = string
            .chunks(1)
            .filter(|cell| !(is_spaced && b" |".contains(&cell[0])))
            .map(|cell| (cell, cell))
            .collect();
        let slips = cells
            .iter()
            .filter(|(cell, _)| !is_cell(cell[0]) && cell[0] != b' ')
            .count();
        let is_quoted = self.source(row).len() > string.len();
        (is_quoted && slips <= 1 && cells.len() >= *SIDES.start() && !is_date(string))
            .then_some(cells)
    }

    fn board(&self, cells: &[RawCell<'_>]) -> Result<Record, ReadError> {
        let mut symbols = [b'.'; 81];
        for (symbol, &(source, value)) in symbols.iter_mut().zip(cells) {
            *symbol = match (cell_value(value), value) {
                // A quoted nothing is as plain a blank as a dot.
                (Some(_), [] | [b' ']) if source != value => b'.',
                (Some(symbol), _) => symbol,
                (None, [_]) => return Err(self.block.stray(self.block.position_of(value))),
                (None, _) => {
                    return Err(self
                        .block
                        .error_in(source, "a cell is one digit or a blank"));
                }
            };
        }
        match odd_blank(&symbols).map(|odd| cells[odd].1) {
            Some(value @ []) => {
                return Err(self
                    .block
                    .error_in(value, "a cell is missing from this row"));
            }
            Some(value) => return Err(self.block.stray(self.block.position_of(value))),
            None => {}
        }
        let span = |(source, _): &RawCell<'_>| {
            let start = self.block.position_of(source);
            self.block.span(start..start + source.len())
        };
        let sample = symbols
            .iter()
            .position(|symbol| matches!(symbol, b'1'..=b'9'))
            .unwrap_or(0);
        let quote = cells[sample]
            .0
            .first()
            .copied()
            .filter(|quote| b"\"'".contains(quote));
        let default_blank = if quote.is_some() { "\".\"" } else { "0" };
        let layout = Cells {
            spans: cells.iter().map(span).collect(),
            default_blank,
            quote,
        };
        Ok(Record::new(
            Grid::from_ascii(&symbols),
            Kind::Json,
            Layout::Cells(Box::new(layout)),
        ))
    }
}

fn without_trailing_comma(items: &[Node]) -> &[Node] {
    match items {
        [before @ .., last] if last.at.is_empty() => before,
        _ => items,
    }
}
