//! This module gets boards out of pictures, PDFs and workbooks. These files are only ever read, so their
//! boards open as a document that has no file yet.

mod booklet;
mod imported;
mod poppler;
mod sheet;
mod sheet_grids;
mod sheet_small_boards;
mod sheet_text;
mod workbook;
mod workbook_size;

use std::io::{self, Read};

pub use booklet::{PageNumber, Progress};
pub use imported::Imported;
use imported::{cause_of, record_of, unreadable};
pub use poppler::end_programs;
pub use workbook::is_panic_caught;

use crate::format::{ReadError, limits};
use crate::scan::{self, Encoding};

/// How many of a file's first bytes tell its kind.
const SIGNATURE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ImportKind {
    Picture,
    Pdf,
    Workbook,
}

impl ImportKind {
    /// The kind of a file that begins with `start`. None for text.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(Self::Workbook),
            _ if Encoding::of(start).is_some() => Some(Self::Picture),
            _ => is_pdf(start).then_some(Self::Pdf),
        }
    }

    /// Reads enough of `source` to tell its kind, and gives what it read.
    pub fn peek(source: &mut impl Read) -> io::Result<(Option<Self>, Vec<u8>)> {
        let mut source = io::BufReader::new(source);
        let mut start = Vec::new();
        source
            .by_ref()
            .take(SIGNATURE as u64)
            .read_to_end(&mut start)?;
        start.extend(source.buffer());
        Ok((Self::of(&start), start))
    }
}

/// Mail programs and web servers put a few bytes before a PDF's header, and its readers allow that.
fn is_pdf(start: &[u8]) -> bool {
    let is_header = |line: &[u8]| {
        matches!(
            line,
            [b'%', b'P', b'D', b'F', b'-', _, b'.', _, b'\r' | b'\n']
        )
    };
    start.starts_with(b"%PDF-") || start.windows(9).take(1024).any(is_header)
}

/// The boards of a picture, PDF or workbook.
pub fn import(
    kind: ImportKind,
    bytes: Vec<u8>,
    progress: Progress<'_>,
) -> Result<Imported, ReadError> {
    if bytes.len() > limits::IMPORT_BYTES {
        let limit = limits::in_mib(limits::IMPORT_BYTES);
        return Err(ReadError::too_large(format!(
            "too large: the limit for a picture, PDF or workbook is {limit}"
        )));
    }
    match kind {
        ImportKind::Pdf => booklet::boards(bytes, progress),
        ImportKind::Workbook => workbook::boards(&bytes),
        ImportKind::Picture => {
            let picture = scan::decode(&bytes).map_err(unreadable)?;
            drop(bytes);
            let of_board = |error| ReadError::of_board(cause_of(error));
            let grids = scan::read(&picture).map_err(unreadable)?.into_iter();
            Ok(grids
                .map(|grid| grid.map(record_of).map_err(of_board))
                .collect())
        }
    }
}
