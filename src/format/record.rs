use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use crate::board::{Board, Grid};

/// A board as a file holds it.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The givens, and the entries and marks if the format has them.
    pub board: Board,
    /// The puzzle's name, if the file gives one.
    pub title: Option<String>,
    /// Who made it, if the file says.
    pub author: Option<String>,
    /// The other `.sdk` header lines, whole.
    pub(crate) headers: Vec<String>,
    /// The fields of a `.jsonl` line that this version has no use for.
    pub(crate) unknown_fields: Fields,
    pub(crate) kind: Kind,
    pub(crate) layout: Layout,
    /// The bytes of its lines, without the last line end.
    pub(crate) extent: Range<usize>,
    /// A solution, hash or rating stands beside it, which new givens would outdate.
    pub(crate) annotated: bool,
    /// Its lines have text that it does not carry.
    pub(crate) has_other_text: bool,
    /// On its line, words and a colon stand before it.
    pub(crate) has_words_before: bool,
}

/// The fields of a JSON object, each with its value as it was written.
pub type Fields = BTreeMap<String, Box<RawValue>>;

impl From<Board> for Record {
    fn from(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }
}

impl Record {
    /// A plain grid whose cells are `symbols`, and lie at `spans`.
    pub(crate) fn of_grid(
        symbols: &[u8; 81],
        spans: Vec<Span>,
        default_blank: &'static str,
    ) -> Self {
        let cells = Cells {
            spans,
            default_blank,
            quote: None,
        };
        Self::new(
            Grid::from_ascii(symbols),
            Kind::Grid,
            Layout::Cells(Box::new(cells)),
        )
    }

    /// A solution stands beside it.
    pub(crate) fn note_solution(&mut self) {
        self.annotated = true;
        self.has_other_text = true;
    }

    pub(crate) fn new(board: impl Into<Board>, kind: Kind, layout: Layout) -> Self {
        Self {
            board: board.into(),
            kind,
            layout,
            ..Self::default()
        }
    }
}

/// The shape in which a board was found.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Kind {
    #[default]
    Line,
    Grid,
    Sdk,
    Json,
    Jsonl,
    Candidates,
    Hodoku,
    SimpleSudoku,
    OpenSudoku,
    Solo,
    Link,
    Screen,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "a one-line board",
            Self::Grid => "a plain grid",
            Self::Sdk => "an .sdk file",
            Self::Json => "a JSON board",
            Self::Jsonl => "a collection spread over many lines",
            Self::Candidates => "a candidate grid",
            Self::Hodoku => "a HoDoKu line",
            Self::SimpleSudoku => "a Simple Sudoku game",
            Self::OpenSudoku => "an OpenSudoku file",
            Self::Solo => "a Solo game",
            Self::Link => "a link",
            Self::Screen => "a copy of its own screen",
        }
    }

    /// Whether it lies within a larger document, and not on lines of its own.
    pub fn is_nested(self) -> bool {
        matches!(self, Self::Json | Self::OpenSudoku)
    }

    /// Whether its marks are all the candidates that remain, rather than a player's jottings.
    pub fn lists_candidates(self) -> bool {
        matches!(self, Self::Candidates | Self::Hodoku | Self::SimpleSudoku)
    }
}

/// Where a board's cells lie in its file, so that saving can change those bytes and no others.
#[derive(Clone, Debug, Default)]
pub enum Layout {
    #[default]
    ReadOnly,
    /// 81 bytes in a row, from this offset.
    Run(usize),
    Cells(Box<Cells>),
    /// The board field and the deleted-candidates field of a HoDoKu line.
    Hodoku(Range<usize>),
    Sections(Box<Sections>),
    /// The line is ninefold's own, and is written anew.
    WholeLine,
}

impl Layout {
    /// From the first cell to the last.
    pub fn cells_range(&self) -> Option<Range<usize>> {
        match self {
            Self::Run(start) => Some(*start..start + 81),
            Self::Cells(cells) => Some(cells.spans.first()?.at..cells.spans.last()?.range().end),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub spans: Vec<Span>,
    /// How to write an empty cell when the board has none to copy.
    pub default_blank: &'static str,
    /// What stands on each side of a digit.
    pub quote: Option<u8>,
}

/// The bytes of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub at: usize,
    pub len: u32,
    /// For a cell trimmed off the end of its row: how far past `at` it belongs.
    pub beyond: u8,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.at..self.at + self.len as usize
    }
}

/// The parts of an `.sdk` file. Each range runs from a heading to the end of the last row.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    /// The `[Puzzle]` line with its line end.
    pub heading: Option<Range<usize>>,
    pub puzzle: Layout,
    pub puzzle_end: usize,
    pub state: Option<(Range<usize>, Layout)>,
    pub marks: Option<Range<usize>>,
    pub colours: Option<Range<usize>>,
    pub has_others: bool,
}
