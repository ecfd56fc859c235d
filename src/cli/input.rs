//! Where a command's boards come from: a file, standard input, or the argument itself.

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use encoding_rs::Encoding;
use same_file::Handle;
use unicode_width::UnicodeWidthStr;

use super::out_file::tidy_up_when_interrupted;
use super::output::{bar, complain};
use crate::format::{About, Doubt};
use crate::format::{NOT_UTF_8, ReadError, Reader, Record, decoded, limits, printable};
use crate::scan::is_one_puzzle;
use crate::store::import::{ImportKind, PageNumber, Progress, import};

/// No file name has this many digits and blanks, and a board with a slip in it still does.
const CELLS_OF_A_TYPED_BOARD: usize = 60;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    File(&'a Path),
    Stdin,
    Text(&'a str),
}

/// A source that is ready to be read.
pub struct Opened<'a> {
    pub reader: Reader<'a>,
    /// Whether it is a picture, PDF or workbook.
    pub is_import: bool,
}

impl<'a> Source<'a> {
    pub fn named(argument: &'a OsStr) -> Self {
        let path = Path::new(argument);
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !path.exists() && looks_like_a_board(text) => Self::Text(text),
            _ => Self::File(path),
        }
    }

    /// Standard input stands in for no arguments, unless nobody is piping into it.
    pub fn all(arguments: &'a [OsString]) -> Result<Vec<Self>> {
        if arguments.is_empty() {
            ensure!(
                !io::stdin().is_terminal(),
                "no input: name a FILE, give a board as text, or pipe one in"
            );
            return Ok(vec![Self::Stdin]);
        }
        Ok(arguments
            .iter()
            .map(|argument| Self::named(argument))
            .collect())
    }

    /// The source's name as a script would know it. It may hold control characters.
    pub fn name(self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::Stdin => "-".into(),
            Self::Text(_) => "argument".into(),
        }
    }

    pub fn label(self) -> String {
        if matches!(self, Self::Stdin) {
            "standard input".into()
        } else {
            printable(&self.name())
        }
    }

    /// Whether this is the file at `path`, by whatever name or link, or redirected to standard input.
    pub fn is_file(self, path: &Path) -> bool {
        match self {
            Self::File(own) => {
                own.is_file()
                    && path.is_file()
                    && same_file::is_same_file(own, path).unwrap_or(false)
            }
            Self::Stdin => {
                path.is_file()
                    && Handle::from_path(path)
                        .is_ok_and(|file| Handle::stdin().is_ok_and(|input| input == file))
            }
            Self::Text(_) => false,
        }
    }

    /// The length in bytes, if it is known beforehand.
    pub fn length(self) -> Option<u64> {
        match self {
            Self::File(path) => path
                .metadata()
                .ok()
                .filter(|file| file.is_file())
                .map(|file| file.len()),
            Self::Stdin => None,
            Self::Text(text) => Some(text.len() as u64),
        }
    }

    /// A source that cannot be opened gives a reader whose one item is that error. The doubtful
    /// cells of a picture are named on standard error.
    pub fn open(self) -> Opened<'a> {
        self.open_as(None)
    }

    /// The same, for a file whose text is in `encoding`.
    pub fn open_as(self, encoding: Option<&'static Encoding>) -> Opened<'a> {
        let opened = match self {
            Self::File(path) => File::open(path).and_then(|file| self.open_bytes(file, encoding)),
            Self::Stdin => self.open_bytes(io::stdin(), encoding),
            Self::Text(text) => self.open_bytes(text.as_bytes(), None),
        };
        opened.unwrap_or_else(|error| Opened {
            reader: Reader::of_boards(vec![Err(error.into())]),
            is_import: false,
        })
    }

    fn open_bytes(
        self,
        mut bytes: impl Read + Send + 'a,
        encoding: Option<&'static Encoding>,
    ) -> io::Result<Opened<'a>> {
        let (kind, mut start) = ImportKind::peek(&mut bytes)?;
        let Some(kind) = kind else {
            return Ok(Opened {
                reader: Reader::new(decoded(Cursor::new(start).chain(bytes), encoding)),
                is_import: false,
            });
        };
        tidy_up_when_interrupted();
        bytes
            .take(limits::IMPORT_BYTES as u64)
            .read_to_end(&mut start)?;
        let boards = with_page_bar(|progress| import(kind, start, progress));
        let boards = boards.unwrap_or_else(|error| vec![Err(error)]);
        for (number, board) in (1..).zip(&boards) {
            if let Some(remark) = board.as_ref().ok().and_then(remark_on_picture) {
                complain(&format!("{}, board {number}: {remark}", self.label()));
            }
        }
        Ok(Opened {
            reader: Reader::of_boards(boards),
            is_import: true,
        })
    }

    /// Says so if a title or a name that `reader` has given could not be read. True if it did.
    pub fn report_encoding(self, reader: &mut Reader<'_>) -> bool {
        let is_unreadable = reader.parser().has_unreadable_label;
        if is_unreadable {
            complain(&format!(
                "{}: a title cannot be shown: {NOT_UTF_8}",
                self.label()
            ));
        }
        is_unreadable
    }

    /// The place and the cause, then the line with a caret under the fault.
    pub fn explain(self, error: &ReadError) -> String {
        let excerpt = error
            .excerpt()
            .filter(|place| !(place.before.is_empty() && place.after.is_empty()));
        let excerpt = excerpt.map(|place| {
            format!(
                "\n    {}{}\n    {}^",
                place.before,
                place.after,
                " ".repeat(place.before.width())
            )
        });
        format!("{}: {error}{}", self.label(), excerpt.unwrap_or_default())
    }

    pub fn failure(self, error: &ReadError) -> anyhow::Error {
        anyhow!(self.explain(error))
    }
}

/// What there is to check by eye on a board that was read from pixels.
fn remark_on_picture(record: &Record) -> Option<String> {
    let doubts = record.doubts.as_ref()?;
    let mut remarks = Vec::new();
    let (rules, kind) = (record.board.rules(), record.board.rules().kind());
    if !kind.is_classic() {
        remarks.push(format!("read as {}", kind.with_article()));
    }
    let name = |doubt: &Doubt| match doubt.about {
        About::Digit => doubt.cell.to_string(),
        About::Sum => format!("the sum at {}", doubt.cell),
        About::Border(border) => format!("the border of {} and {}", doubt.cell, border.other),
    };
    if !doubts.cells.is_empty() {
        let cells = Vec::from_iter(doubts.cells.iter().map(name)).join(", ");
        remarks.push(format!("check these doubtful cells: {cells}"));
    }
    if doubts.is_split_unclear {
        remarks.push("check which digits are the givens".into());
    }
    if !is_one_puzzle(rules, record.board.givens()) {
        remarks.push(format!(
            "its clues do not make one {kind} puzzle, so it may be a variant"
        ));
    }
    (!remarks.is_empty()).then(|| remarks.join("; "))
}

/// Reads something that may be a PDF, whose pages then get a progress bar.
pub fn with_page_bar<T>(read: impl FnOnce(Progress<'_>) -> T) -> T {
    let shown = OnceCell::new();
    let report = |page: PageNumber| {
        tidy_up_when_interrupted();
        let bar = shown.get_or_init(|| bar(Some(page.count as u64)));
        bar.set_position(page.number as u64 - 1);
    };
    read(Progress {
        report: &report,
        ..Progress::unwatched()
    })
}

fn looks_like_a_board(text: &str) -> bool {
    let is_cell = |character: &char| character.is_numeric() || ".*_-·".contains(*character);
    text.chars().filter(is_cell).count() >= CELLS_OF_A_TYPED_BOARD
        || Reader::new(text.as_bytes())
            .with_all_rules()
            .next()
            .is_some_and(|board| board.is_ok())
}
