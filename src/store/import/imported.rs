//! What an import gives, or why it gives nothing.

use crate::format::{Cause, Format, ReadError, ReadErrorKind};
use crate::scan::{Doubt, Reading, ScanError};

/// The boards of an import.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// The boards, in a format that `Reader` reads.
    pub text: Vec<u8>,
    /// The doubts of each board of a picture or a PDF. A workbook has no entry here.
    pub doubts: Vec<Vec<Doubt>>,
}

impl Imported {
    pub(super) fn extend(&mut self, readings: Vec<Reading>) {
        for Reading { board, doubts, .. } in readings {
            self.text.extend(Format::Jsonl.write(&board.into()).bytes());
            self.doubts.push(doubts);
        }
    }
}

pub(super) fn unreadable(error: ScanError) -> ReadError {
    let kind = match error {
        ScanError::NoSudoku => ReadErrorKind::NoBoard,
        ScanError::OtherSize(_) | ScanError::Heic => ReadErrorKind::Unsupported,
        ScanError::CutOff | ScanError::Damaged => ReadErrorKind::Damaged,
        ScanError::TooLarge => ReadErrorKind::TooLarge,
    };
    ReadError::whole(Cause::new(kind, error.to_string()))
}
