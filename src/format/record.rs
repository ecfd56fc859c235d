use std::ops::Range;

use crate::board::Board;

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
    pub(crate) kind: Kind,
    pub(crate) layout: Layout,
    /// The bytes of its lines, without the last line end.
    pub(crate) extent: Range<usize>,
    /// A solution, hash or rating stands beside it, which new givens would outdate.
    pub(crate) annotated: bool,
}

impl From<Board> for Record {
    fn from(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }
}

impl Record {
    pub(super) fn new(board: impl Into<Board>, kind: Kind, layout: Layout) -> Self {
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
    Candidates,
    Hodoku,
    SimpleSudoku,
    OpenSudoku,
    Solo,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "a one-line board",
            Self::Grid => "a plain grid",
            Self::Sdk => "an .sdk file",
            Self::Json => "a JSON board",
            Self::Candidates => "a candidate grid",
            Self::Hodoku => "a HoDoKu line",
            Self::SimpleSudoku => "a Simple Sudoku game",
            Self::OpenSudoku => "an OpenSudoku file",
            Self::Solo => "a Solo game",
        }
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

/// The parts of an `.sdk` file. Each range runs from a heading to the end of the last row.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    /// The `[Puzzle]` line with its line end.
    pub heading: Option<Range<usize>>,
    pub puzzle: Layout,
    pub puzzle_end: usize,
    pub state: Option<(Range<usize>, Layout)>,
    pub marks: Option<Range<usize>>,
    pub has_others: bool,
}
