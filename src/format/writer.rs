//! The formats that can be written, and what each of them leaves out.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use super::kinds::{hodoku, jsonl, solo};
use super::links::{sudokupad, sudokuwiki};
use super::{Label, Record, plain_writing};
use crate::board::{Board, Rules, Variant};

/// The formats that can be written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Format {
    /// One board, with its entries, marks, colours, title and author.
    Sdk,
    /// Givens, with a character for each cell and a line for each board.
    Line,
    /// Givens and titles, as framed grids.
    Grid,
    /// The givens of one board, as nine arrays of nine strings.
    Json,
    /// Givens: one board as a 9x9 sheet, several as a data set.
    Csv,
    /// HoDoKu library lines: givens, entries, and marks as removed candidates.
    Hodoku,
    /// A collection in JSON Lines: any number of boards, each with all that it has.
    Jsonl,
    /// A link to SudokuPad for each board, with its givens, title and author. A board that has corner marks keeps
    /// its entries and all its marks too.
    SudokuPad,
    /// A link to SudokuWiki for each board, with its givens, entries and marks.
    SudokuWiki,
    /// A game ID of Solo, from Simon Tatham's puzzles, for each board, with its givens.
    Solo,
}

impl Format {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sdk => "sdk",
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Hodoku => "hodoku",
            Self::Jsonl => "jsonl",
            Self::SudokuPad => "sudokupad",
            Self::SudokuWiki => "sudokuwiki",
            Self::Solo => "solo",
        }
    }

    /// What [`write`](Self::write) would leave out of `record`.
    ///
    /// ```
    /// use ninefold::{Format, Loss, Record};
    ///
    /// let mut record = Record::default();
    /// record.title = Some("Friday".into());
    /// assert_eq!(Format::Line.losses(&record), [Loss::Title]);
    /// assert_eq!(Format::Sdk.losses(&record), []);
    /// ```
    pub fn losses(self, record: &Record) -> Vec<Loss> {
        let board = &record.board;
        let mut losses = Vec::new();
        let mut note = |loss: Loss, is_present: bool| {
            if is_present && !self.holds(loss, board) {
                losses.push(loss);
            }
        };
        note(Loss::Rules, !board.rules().is_classic());
        note(Loss::Entries, board.has_entries());
        note(Loss::Marks, board.has_marks());
        note(Loss::CornerMarks, board.has_corner_marks());
        note(Loss::Colours, board.has_colours());
        for label in Label::ALL {
            note(Loss::of_label(label), record.label(label).is_some());
        }
        note(
            Loss::Headers,
            !record.headers.is_empty() && record.other_headers().next().is_some(),
        );
        note(Loss::Moves, record.game.is_some());
        note(Loss::UnknownFields, !record.unknown_fields.is_empty());
        losses
    }

    fn holds(self, what: Loss, board: &Board) -> bool {
        match (self, what) {
            (_, Loss::Rules) => self.holds_rules(board.rules()),
            (Self::Jsonl, _) => true,
            (Self::Sdk, _) => {
                !matches!(what, Loss::CornerMarks | Loss::Moves | Loss::UnknownFields)
            }
            (Self::Hodoku, Loss::Entries) | (Self::Grid, Loss::Title) => true,
            (Self::SudokuPad, Loss::Title | Loss::Author) => true,
            (Self::SudokuPad, Loss::Entries | Loss::Marks | Loss::CornerMarks) => {
                board.has_corner_marks()
            }
            (Self::SudokuWiki, Loss::Entries | Loss::Marks) => true,
            (Self::Hodoku, Loss::Marks) => hodoku::holds_marks(board),
            _ => false,
        }
    }

    pub(crate) fn holds_rules(self, rules: &Rules) -> bool {
        let kind = rules.kind();
        let can_state = |variant| match variant {
            Variant::Diagonal => true,
            Variant::Windoku => self == Self::SudokuPad,
            Variant::Jigsaw => rules.faults().is_empty(),
            Variant::Killer if self == Self::Solo => solo::holds_cages(rules),
            Variant::Killer => !rules.cages().is_empty(),
        };
        match self {
            Self::Jsonl => true,
            Self::Line | Self::Grid => !kind.has_variants(),
            Self::Solo | Self::SudokuPad => kind.variants().all(can_state),
            Self::Sdk | Self::Json | Self::Csv | Self::Hodoku | Self::SudokuWiki => {
                kind.is_classic()
            }
        }
    }

    /// The shortest text of a puzzle that ninefold reads again.
    pub(crate) fn shortest_for(rules: &Rules) -> Self {
        [Self::Line, Self::Solo]
            .into_iter()
            .find(|format| format.holds_rules(rules))
            .unwrap_or(Self::Jsonl)
    }

    /// The text of a file that holds just this board. What the format cannot hold is left out. If that is
    /// [`Loss::Rules`], the text is of another puzzle.
    ///
    /// ```
    /// use ninefold::{Board, Format, Record};
    ///
    /// let record = Record::from(Board::default());
    /// assert_eq!(Format::Sdk.write(&record), ".........\n".repeat(9));
    /// ```
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Sdk => plain_writing::sdk(record),
            Self::Line => plain_writing::line(record),
            Self::Grid => plain_writing::grid(record),
            Self::Json => plain_writing::json(record),
            Self::Csv => plain_writing::sheet(record),
            Self::Hodoku => hodoku::write(record),
            Self::SudokuPad => sudokupad::write(record),
            Self::SudokuWiki => sudokuwiki::write(record),
            Self::Solo => solo::write(&record.board),
            Self::Jsonl => jsonl::line_of(record) + "\n",
        }
    }

    /// Writes a file of any number of boards to `out`, and gives what the format has left out of them.
    ///
    /// ```
    /// use ninefold::{Format, Record, WriteError};
    ///
    /// let records = [Record::default(), Record::default()];
    /// let mut file = Vec::new();
    /// assert_eq!(Format::Line.write_all(&records, &mut file)?, []);
    /// assert_eq!(file.len(), 2 * 82);
    /// assert!(matches!(Format::Sdk.write_all(&records, file), Err(WriteError::SeveralBoards(_))));
    /// # Ok::<(), WriteError>(())
    /// ```
    pub fn write_all(
        self,
        records: impl IntoIterator<Item = impl Borrow<Record>>,
        mut out: impl Write,
    ) -> Result<Vec<Loss>, WriteError> {
        let mut writer = Writer::new(self);
        for record in records {
            writer.push(record.borrow(), &mut out)?;
        }
        let losses = writer.finish(&mut out)?;
        out.flush()?;
        Ok(Vec::from_iter(losses))
    }

    pub(crate) const ALL: [Self; 10] = [
        Self::Sdk,
        Self::Line,
        Self::Grid,
        Self::Json,
        Self::Csv,
        Self::Hodoku,
        Self::Jsonl,
        Self::SudokuPad,
        Self::SudokuWiki,
        Self::Solo,
    ];

    pub(crate) fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sdk" => Some(Self::Sdk),
            "sdm" => Some(Self::Line),
            "txt" => Some(Self::Grid),
            "json" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            "jsonl" => Some(Self::Jsonl),
            _ => None,
        }
    }

    pub(crate) fn holds_many(self) -> bool {
        !matches!(self, Self::Sdk | Self::Json)
    }
}

/// Why boards could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format holds one board, and there are more. Nothing has been written.
    #[error("{} holds one board, and there are several: use jsonl, line, grid or csv", .0.name())]
    SeveralBoards(Format),
    /// The format cannot hold the rules of a board, which the text describes. That board has not been written.
    #[error("{} cannot hold {}: use jsonl", .0.name(), .1)]
    Rules(Format, String),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes any number of boards, and notes what the format leaves out.
pub struct Writer {
    format: Format,
    /// The first board, for the formats that must know whether a second follows before they write it.
    held: Option<Record>,
    count: usize,
    /// Whether the last board had no empty cell.
    was_full: bool,
    /// The size of the last board.
    size: Option<usize>,
    losses: BTreeSet<Loss>,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            held: None,
            count: 0,
            was_full: false,
            size: None,
            losses: BTreeSet::new(),
        }
    }

    pub fn push(&mut self, record: &Record, out: &mut impl Write) -> Result<(), WriteError> {
        let rules = record.board.rules();
        self.expect_to_hold(rules)?;
        self.losses.extend(self.format.losses(record));
        self.count += 1;
        let is_full =
            self.format == Format::Grid && rules.empty_cells(record.board.givens()).is_empty();
        let may_pair = std::mem::replace(&mut self.was_full, is_full) || is_full;
        let text = match (self.format, self.count) {
            // Lists are long, so their lines are not made strings first.
            (Format::Line, _) if rules.is_classic() => {
                out.write_all(&record.board.givens().to_ascii())?;
                return Ok(out.write_all(b"\n")?);
            }
            (Format::Sdk | Format::Json | Format::Csv, 1) => {
                self.held = Some(record.clone());
                return Ok(());
            }
            (Format::Sdk | Format::Json, _) => return Err(WriteError::SeveralBoards(self.format)),
            (Format::Csv, _) => {
                let first = self.held.take().map(|first| {
                    plain_writing::DATA_SET_HEADER.to_string() + &plain_writing::line(&first)
                });
                first.unwrap_or_default() + &plain_writing::line(record)
            }
            // A title line keeps a full board from being read as the solution of its neighbour.
            (Format::Grid, 2..) if record.title.is_none() && may_pair => {
                format!("\n%\n{}", plain_writing::grid(record))
            }
            (Format::Grid, 2..) => format!("\n{}", plain_writing::grid(record)),
            _ => self.format.write(record),
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    fn expect_to_hold(&mut self, rules: &Rules) -> Result<(), WriteError> {
        // In a list of lines, a shorter one is read as a board that was cut short.
        let is_mixed = self
            .size
            .replace(rules.size())
            .is_some_and(|last| last != rules.size());
        let what = match self.format {
            Format::Line if is_mixed => "boards of several sizes".into(),
            format if format.holds_rules(rules) => return Ok(()),
            _ if !rules.faults().is_empty() => "a jigsaw whose regions are unfinished".into(),
            Format::Solo if !solo::holds_cages(rules) => {
                "a killer unless each cell is in a joined cage of two or more, with a sum".into()
            }
            _ => format!("the rules of {}", rules.kind().with_article()),
        };
        Err(WriteError::Rules(self.format, what))
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<BTreeSet<Loss>> {
        if let Some(only) = &self.held {
            out.write_all(self.format.write(only).as_bytes())?;
        }
        Ok(self.losses)
    }
}

/// Something that a record has and a format cannot hold. It displays as `pencil marks`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Loss {
    /// The digits that a player has entered.
    Entries,
    /// The pencil marks.
    Marks,
    /// The colours of cells.
    Colours,
    /// The puzzle's name.
    Title,
    /// Who made it.
    Author,
    /// The puzzle's date.
    Date,
    /// How long it has been played.
    TimePlayed,
    /// The other header lines of an `.sdk` file.
    Headers,
    /// The fields of a `.jsonl` line that ninefold keeps without knowing them.
    UnknownFields,
    /// The hints that were taken, and how and when the game ended.
    GameLog,
    /// The log of every move of the game.
    Moves,
    /// The size and the variants of a board that is not classic.
    Rules,
    /// The corner marks.
    CornerMarks,
    // These two are losses of a whole file, which no record has.
    #[doc(hidden)]
    OtherText,
    #[doc(hidden)]
    DamagedBoards,
}

impl Loss {
    pub(crate) fn of_label(label: Label) -> Self {
        match label {
            Label::Title => Self::Title,
            Label::Author => Self::Author,
            Label::Date => Self::Date,
            Label::Played => Self::TimePlayed,
            Label::Result => Self::GameLog,
        }
    }

    pub(crate) fn list(losses: impl IntoIterator<Item = Self>) -> String {
        let names: Vec<String> = losses.into_iter().map(|loss| loss.to_string()).collect();
        names.join(", ")
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Entries => "entries",
            Self::Marks => "pencil marks",
            Self::CornerMarks => "corner marks",
            Self::Colours => "colours",
            Self::Title => "the title",
            Self::Author => "the author",
            Self::Date => "the date",
            Self::TimePlayed => "the time played",
            Self::GameLog => "hints and results",
            Self::Moves => "the moves",
            Self::Rules => "the board's rules",
            Self::Headers => "headers",
            Self::UnknownFields => "other fields",
            Self::OtherText => "comments and other text",
            Self::DamagedBoards => "damaged boards",
        })
    }
}
