use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use super::Record;
use super::kinds::{csv, grid, hodoku, json, line, sdk};

/// The formats that can be written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Format {
    /// One board, with its entries, marks, title and author.
    Sdk,
    /// Givens, 81 characters to a line.
    Line,
    /// Givens and titles, as framed grids.
    Grid,
    /// The givens of one board, as nine arrays of nine strings.
    Json,
    /// Givens: one board as a 9x9 sheet, several as a data set.
    Csv,
    /// HoDoKu library lines: givens, entries, and marks as removed candidates.
    Hodoku,
}

/// Something that a record has and a format cannot hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Loss {
    Entries,
    Marks,
    Title,
    Author,
    Headers,
    OtherText,
    DamagedBoards,
}

impl Loss {
    /// Whether this is the player's work, which a save may never drop.
    pub fn is_work(self) -> bool {
        matches!(self, Self::Entries | Self::Marks)
    }

    pub fn list(losses: impl IntoIterator<Item = Self>) -> String {
        let name = |loss| match loss {
            Self::Entries => "entries",
            Self::Marks => "pencil marks",
            Self::Title => "the title",
            Self::Author => "the author",
            Self::Headers => "headers",
            Self::OtherText => "comments and other text",
            Self::DamagedBoards => "damaged boards",
        };
        losses.into_iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

impl Format {
    pub(crate) const ALL: [Self; 6] = [
        Self::Sdk,
        Self::Line,
        Self::Grid,
        Self::Json,
        Self::Csv,
        Self::Hodoku,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sdk => "sdk",
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Hodoku => "hodoku",
        }
    }

    pub(crate) fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sdk" => Some(Self::Sdk),
            "sdm" => Some(Self::Line),
            "txt" => Some(Self::Grid),
            "json" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    pub(crate) fn holds_many(self) -> bool {
        !matches!(self, Self::Sdk | Self::Json)
    }

    pub(crate) fn losses(self, record: &Record) -> impl Iterator<Item = Loss> + use<> {
        let board = &record.board;
        let is_sdk = self == Self::Sdk;
        let is_hodoku = self == Self::Hodoku;
        [
            (Loss::Entries, board.has_entries() && !is_hodoku),
            (
                Loss::Marks,
                board.has_marks() && !(is_hodoku && hodoku::holds_marks(board)),
            ),
            (Loss::Title, record.title.is_some() && self != Self::Grid),
            (Loss::Author, record.author.is_some()),
            (Loss::Headers, !record.headers.is_empty()),
        ]
        .into_iter()
        .filter_map(move |(loss, lost)| (lost && !is_sdk).then_some(loss))
    }

    /// The text of a file that holds just this board. What the format cannot hold is left out.
    ///
    /// ```
    /// use ninefold::{Board, Format, Record};
    ///
    /// let record = Record::from(Board::default());
    /// assert_eq!(Format::Sdk.write(&record), ".........\n".repeat(9));
    /// ```
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Sdk => sdk::write(record),
            Self::Line => line::write(record),
            Self::Grid => grid::write(record),
            Self::Json => json::write(record),
            Self::Csv => csv::write_sheet(record),
            Self::Hodoku => hodoku::write(record),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{} holds one board, and there are several: use line, grid or csv", .0.name())]
    SeveralBoards(Format),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes any number of boards, and notes what the format leaves out.
pub struct Writer {
    format: Format,
    /// Some formats must know whether a second board follows before they write the first.
    held: Option<Record>,
    count: usize,
    losses: BTreeSet<Loss>,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            held: None,
            count: 0,
            losses: BTreeSet::new(),
        }
    }

    pub fn push(&mut self, record: Record, out: &mut dyn Write) -> Result<(), WriteError> {
        self.losses.extend(self.format.losses(&record));
        self.count += 1;
        let text = match (self.format, self.count) {
            (Format::Sdk | Format::Json | Format::Csv, 1) => {
                self.held = Some(record);
                return Ok(());
            }
            (Format::Sdk | Format::Json, _) => return Err(WriteError::SeveralBoards(self.format)),
            (Format::Csv, _) => {
                let first = self
                    .held
                    .take()
                    .map(|first| csv::DATA_SET_HEADER.to_string() + &line::write(&first));
                first.unwrap_or_default() + &line::write(&record)
            }
            // A title line keeps a full board from being read as the solution of the one above.
            (Format::Grid, 2..) if record.title.is_none() && record.board.givens().is_full() => {
                format!("\n%\n{}", grid::write(&record))
            }
            (Format::Grid, 2..) => format!("\n{}", grid::write(&record)),
            _ => self.format.write(&record),
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<BTreeSet<Loss>> {
        if let Some(only) = &self.held {
            out.write_all(self.format.write(only).as_bytes())?;
        }
        Ok(self.losses)
    }
}
