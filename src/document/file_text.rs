//! The text that a save is about to write, and the last guard of a save: nothing is written unless
//! it reads back as it should.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use super::Entries;
use super::source::{SourceFile, Utf16};
use crate::board::SudokuKind;
use crate::format::record::Kind;
use crate::format::{Label, Reader, Record, printable};

/// Parts in order, of which most are borrowed from the source, so that a large file is not copied.
pub struct FileText<'a> {
    pub(super) parts: Vec<Cow<'a, [u8]>>,
    pub(super) utf16: Option<Utf16>,
}

impl From<Vec<u8>> for FileText<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            parts: vec![bytes.into()],
            utf16: None,
        }
    }
}

impl<'a> From<&'a SourceFile> for FileText<'a> {
    fn from(source: &'a SourceFile) -> Self {
        Self {
            parts: vec![source.text().into()],
            utf16: source.utf16,
        }
    }
}

impl FileText<'_> {
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        for part in &self.parts {
            match self.utf16 {
                Some(utf16) => out.write_all(&utf16.encode(part))?,
                None => out.write_all(part)?,
            }
        }
        out.flush()
    }
}

/// How a text would be read otherwise than it was meant. Boards are numbered from 1.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Misreading {
    #[error(
        "a title after a one-line board cannot begin with a digit or a blank, or hold , ; or =, since that is read as data"
    )]
    TitleAsData,
    #[error("the {} of board {} would be read back as other text", .0.name(), .1)]
    Label(Label, usize),
    #[error("a solution in it would no longer stand by its puzzle, and would be read as a board")]
    SolutionAsBoard,
    #[error("board {0} is full, and would be read as the solution of its neighbour")]
    BoardAsSolution(usize),
    #[error("in its layout, board {0} could not be told from the text around it")]
    Board(usize),
    #[error("only damaged boards would be left in it")]
    NoWholeBoard,
    #[error("it cannot hold this {0} board")]
    Rules(SudokuKind),
}

impl FileText<'_> {
    /// Succeeds if the text gives exactly these boards.
    pub fn check_against(&self, entries: &Entries) -> Result<(), Misreading> {
        let mut read_back = Reader::new(Parts {
            current: &[],
            rest: &self.parts,
        })
        .with_all_rules();
        let is_full = |record: &Record| record.board.givens().is_full();
        for (number, expected) in (1..).zip(entries.records()) {
            match (expected, read_back.next()) {
                (Ok(expected), Some(Ok(found))) if expected.board == found.board => {
                    check_labels(&expected, &found, number)?
                }
                (Err(_), Some(Err(error))) if !error.is_fatal() => {}
                (Ok(expected), _) if !expected.board.rules().is_classic() => {
                    return Err(Misreading::Rules(expected.board.rules().kind()));
                }
                (Ok(expected), _) if is_full(&expected) => {
                    return Err(Misreading::BoardAsSolution(number));
                }
                (_, Some(Ok(found))) if is_full(&found) => return Err(Misreading::SolutionAsBoard),
                _ => return Err(Misreading::Board(number)),
            }
        }
        match read_back.next() {
            Some(Ok(found)) if is_full(&found) => Err(Misreading::SolutionAsBoard),
            Some(_) => Err(Misreading::Board(entries.count())),
            None if entries.records().any(|record| record.is_ok()) => Ok(()),
            None => Err(Misreading::NoWholeBoard),
        }
    }
}

/// Control characters in a label are never written, and show on screen as they are written.
fn check_labels(expected: &Record, found: &Record, number: usize) -> Result<(), Misreading> {
    let differs = |&label: &Label| {
        let (expected, found) = (expected.label(label), found.label(label));
        expected != found && expected.map(printable) != found.map(printable)
    };
    match Label::TYPED.into_iter().find(differs) {
        None => Ok(()),
        Some(Label::Title) if found.kind == Kind::Line && expected.title.is_some() => {
            Err(Misreading::TitleAsData)
        }
        Some(label) => Err(Misreading::Label(label, number)),
    }
}

struct Parts<'a> {
    current: &'a [u8],
    rest: &'a [Cow<'a, [u8]>],
}

impl Read for Parts<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.is_empty()
            && let Some((next, rest)) = self.rest.split_first()
        {
            self.current = next;
            self.rest = rest;
        }
        self.current.read(buffer)
    }
}
