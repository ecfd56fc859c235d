//! The rows that follow one another, and so could belong to one grid.

use std::sync::Arc;

use crate::format::ReadError;
use crate::format::free_text::lines::{Class, Classified, LineQueue};
use crate::format::free_text::row::{Row, RowLikelihood, Token};
use crate::format::text::{EMPTY_FIELD, Line, is_blank};

/// How far to look ahead: four boards that follow one another directly, with their rules.
const MOST_ROWS: usize = 36;
const MOST_LINES: usize = 120;
/// A frame has no more lines above its first row.
const RULES_ABOVE: usize = 2;

pub struct Run {
    /// The rows, of which there is at least one.
    pub rows: Vec<PlacedRow>,
    /// Whether more rows follow directly, past the look-ahead.
    pub goes_on: bool,
    /// Whether the line above names the columns `A` to `I`.
    pub is_under_letters: bool,
}

/// A row, and where it stands.
#[derive(Clone)]
pub struct PlacedRow {
    pub row: Row,
    /// The row's place in the look-ahead.
    pub ahead: usize,
    /// The empty lines between it and the row before.
    pub gap: usize,
    pub is_after_rule: bool,
    source: Arc<Classified>,
}

/// What a run's first grid takes up.
pub struct Choice {
    /// The line of the look-ahead after it.
    pub end: usize,
    /// The grid's nine rows, or why there are not nine.
    pub rows: Result<Vec<PlacedRow>, ReadError>,
}

impl Choice {
    pub fn up_to(last: &PlacedRow, rows: Result<Vec<PlacedRow>, ReadError>) -> Self {
        Self {
            end: last.ahead + 1,
            rows,
        }
    }
}

impl Run {
    /// Rules never end a run. Empty lines and comments end it once it has a grid's rows, and so
    /// does a row in another style after an empty line.
    pub fn gather(lines: &mut LineQueue<'_>, from: usize) -> Option<Self> {
        let is_under_letters = letters_the_columns(&lines.get(from)?.line);
        let from = from + usize::from(is_under_letters);
        let mut rows: Vec<PlacedRow> = Vec::new();
        let mut gap = 0;
        let mut is_after_rule = false;
        let mut ahead = from;
        let goes_on = loop {
            if ahead == from + MOST_LINES {
                break true;
            }
            let Some(source) = lines.get(ahead) else {
                break false;
            };
            match &source.class {
                Class::Row(_) if rows.len() == MOST_ROWS => break true,
                Class::Row(row)
                    if gap == 0 || rows.last().is_none_or(|last| last.row.style == row.style) =>
                {
                    rows.reserve_exact(9_usize.saturating_sub(rows.len()));
                    rows.push(PlacedRow {
                        row: row.clone(),
                        ahead,
                        gap,
                        is_after_rule,
                        source: Arc::clone(source),
                    });
                    gap = 0;
                    is_after_rule = false;
                }
                Class::Rule if ahead < from + RULES_ABOVE || !rows.is_empty() => {
                    is_after_rule = true
                }
                Class::Gap if is_unfinished(&rows) => gap += 1,
                // `%` states the title of the next board.
                Class::Comment
                    if is_unfinished(&rows) && !source.line.trimmed().starts_with(b"%") => {}
                _ => break false,
            }
            ahead += 1;
        };
        (!rows.is_empty()).then_some(Self {
            rows,
            goes_on,
            is_under_letters,
        })
    }
}

impl PlacedRow {
    pub fn line(&self) -> &Line {
        &self.source.line
    }

    pub fn error(&self, cause: &str) -> ReadError {
        self.line().error(0, cause)
    }

    pub fn is_whole(&self) -> bool {
        self.row.cells.is_ok()
    }

    pub fn may_be_title(&self) -> bool {
        self.row.likelihood == RowLikelihood::Title
    }

    /// Whether the row is more than nine times a blank that could draw a line.
    pub fn has_content(&self) -> bool {
        self.row.only_blank().is_none()
    }

    /// `---------` is a rule in a grid whose `blank` is the dot.
    pub fn is_spacer(&self, blank: Option<u8>) -> bool {
        self.row
            .only_blank()
            .is_some_and(|symbol| Some(symbol) != blank)
    }

    pub fn numbers_the_columns(&self) -> bool {
        let fields = self
            .row
            .wide_fields
            .iter()
            .flatten()
            .map(|field| field.symbol);
        let filled = fields.filter(|&symbol| symbol != EMPTY_FIELD);
        [b"123456789", b"012345678"]
            .into_iter()
            .any(|numbers| self.symbols().eq(*numbers) || filled.clone().eq(*numbers))
    }

    fn symbols(&self) -> impl Iterator<Item = u8> {
        self.row.cells.iter().flatten().map(|cell| cell.symbol)
    }
}

/// `A B C D E F G H I`, with anything between the letters.
fn letters_the_columns(line: &Line) -> bool {
    let letters = line
        .plain()
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric());
    letters.map(u8::to_ascii_uppercase).eq(*b"ABCDEFGHI")
}

fn is_unfinished(rows: &[PlacedRow]) -> bool {
    let blank = blank_of(rows);
    let count = rows
        .iter()
        .filter(|placed| !placed.is_spacer(blank))
        .count();
    // The numbers of the columns are no row, if labelled rows stand under them.
    let has_header =
        matches!(rows, [first, second, ..] if first.numbers_the_columns() && !second.is_whole());
    (1..9 + usize::from(has_header)).contains(&count)
}

/// The blank of the rows with content. If they have none and are too few, that of most others.
pub fn blank_of(rows: &[PlacedRow]) -> Option<u8> {
    let filled = || rows.iter().filter(|placed| placed.has_content());
    let symbols = || filled().flat_map(PlacedRow::symbols);
    let is_empty = |&symbol: &u8| is_blank(symbol) || matches!(symbol, Token::SPACE | EMPTY_FIELD);
    if let Some(blank) = symbols().find(is_empty) {
        return Some(blank);
    }
    if filled().count() >= 9 || symbols().any(|symbol| symbol == Token::GROUP) {
        return None;
    }
    let blanks = || rows.iter().filter_map(|placed| placed.row.only_blank());
    blanks().max_by_key(|&blank| blanks().filter(|&other| other == blank).count())
}
