//! What an import gives, or why it gives nothing.

use crate::format::{Cause, ReadError, ReadErrorKind, Record};
use crate::scan::{Reading, ScanError};

/// The boards of an import in order, with the damaged ones. There is at least one.
pub type Imported = Vec<Result<Record, ReadError>>;

pub(super) fn record_of(reading: Reading) -> Record {
    Record {
        doubts: Some(reading.doubts.into()),
        ..reading.board.into()
    }
}

pub(super) fn cause_of(error: ScanError) -> Cause {
    let kind = match error {
        ScanError::NoSudoku => ReadErrorKind::NoBoard,
        ScanError::OtherSize(_)
        | ScanError::NoBoxes(_)
        | ScanError::KenKen
        | ScanError::Overlapping
        | ScanError::OneDiagonal
        | ScanError::SignsBetweenCells
        | ScanError::LinesThroughCells
        | ScanError::Heic
        | ScanError::Tiff => ReadErrorKind::Unsupported,
        ScanError::CutOff | ScanError::Illegible | ScanError::Damaged => ReadErrorKind::Damaged,
        ScanError::TooLarge | ScanError::NoMemory => ReadErrorKind::TooLarge,
    };
    Cause::new(kind, error.to_string())
}

pub(super) fn unreadable(error: ScanError) -> ReadError {
    ReadError::whole(cause_of(error))
}
