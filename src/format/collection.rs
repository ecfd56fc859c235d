//! A whole file in memory, for the editor.

use std::sync::Arc;

use super::encoding::Utf16;
use super::record::Kind;
use super::{Format, ReadError, Reader, Record, limits};
use crate::board::{Board, Digit, Grid};

/// The text of a file and the boards in it, at 56 bytes for a board of givens alone.
#[derive(Debug)]
pub struct Collection {
    /// As on disk, unless that was UTF-16.
    pub(super) text: Vec<u8>,
    pub(super) utf16: Option<Utf16>,
    slots: Vec<Slot>,
    titles: String,
    passed_over_text: bool,
}

#[derive(Debug)]
enum Slot {
    /// Two cells to a byte, and a range of `titles`.
    Givens {
        packed: [u8; 41],
        kind: Kind,
        title: (u32, u32),
    },
    Rich(Box<Record>),
    Damaged(ReadError),
}

impl Collection {
    /// Reads all the boards. It fails unless at least one is whole.
    pub fn read(bytes: Vec<u8>) -> Result<Arc<Self>, ReadError> {
        let utf16 = Utf16::detect(&bytes);
        let text = utf16
            .map_or(Ok(None), |utf16| utf16.decode(&bytes).map(Some))?
            .unwrap_or(bytes);
        let mut slots = Vec::new();
        let mut titles = String::new();
        let mut damaged = 0;
        let mut reader = Reader::new(&text[..]);
        for board in &mut reader {
            damaged += usize::from(board.is_err());
            slots.try_reserve(1).map_err(std::io::Error::from)?;
            slots.push(match board {
                Ok(record) => Slot::new(record, &mut titles),
                Err(error) if error.is_fatal() || damaged > limits::DAMAGED_BOARDS => {
                    return Err(first_error(&slots).unwrap_or(error));
                }
                Err(error) => Slot::Damaged(error),
            });
            if slots.len() > limits::EDITOR_BOARDS {
                return Err(ReadError::whole(&format!(
                    "too many boards for the editor: the limit is {}",
                    limits::EDITOR_BOARDS
                )));
            }
        }
        if let Some(error) = first_error(&slots).filter(|_| damaged == slots.len()) {
            return Err(error);
        }
        let passed_over_text = reader.passed_over_text();
        drop(reader);
        Ok(Arc::new(Self {
            text,
            utf16,
            slots,
            titles,
            passed_over_text,
        }))
    }

    /// A document of one board.
    pub fn of(record: &Record) -> Arc<Self> {
        let mut titles = String::new();
        let slots = vec![Slot::new(record.clone(), &mut titles)];
        Arc::new(Self {
            text: Format::Sdk.write(record).into(),
            utf16: None,
            slots,
            titles,
            passed_over_text: false,
        })
    }

    /// Whether a file has nothing in it but white space and a byte-order mark.
    pub fn is_blank(bytes: &[u8]) -> bool {
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        marks
            .iter()
            .find_map(|mark| bytes.strip_prefix(*mark))
            .unwrap_or(bytes)
            .trim_ascii()
            .is_empty()
    }

    /// The number of boards, with the damaged ones. It is never zero.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn has_other_text(&self) -> bool {
        self.passed_over_text
    }

    pub fn damaged(&self) -> impl Iterator<Item = (usize, &ReadError)> {
        self.slots
            .iter()
            .enumerate()
            .filter_map(|(index, slot)| match slot {
                Slot::Damaged(error) => Some((index, error)),
                _ => None,
            })
    }

    /// Board `index`, which must be below [`Self::count`]. Its place in the file is not kept.
    pub fn get(&self, index: usize) -> Result<Record, &ReadError> {
        match &self.slots[index] {
            Slot::Givens {
                packed,
                kind,
                title,
            } => {
                let givens = Grid::from_fn(|cell| {
                    Digit::new(packed[cell.index() / 2] >> (cell.index() % 2 * 4) & 15)
                });
                let title = Some(&self.titles[title.0 as usize..title.1 as usize])
                    .filter(|title| !title.is_empty());
                Ok(Record {
                    title: title.map(String::from),
                    kind: *kind,
                    ..Record::from(Board::from(givens))
                })
            }
            Slot::Rich(record) => Ok((**record).clone()),
            Slot::Damaged(error) => Err(error),
        }
    }
}

fn first_error(slots: &[Slot]) -> Option<ReadError> {
    slots.iter().find_map(|slot| match slot {
        Slot::Damaged(error) => Some(error.clone()),
        _ => None,
    })
}

impl Slot {
    fn new(mut record: Record, titles: &mut String) -> Self {
        if record.board.is_played() || record.author.is_some() || !record.headers.is_empty() {
            record.layout = Default::default();
            return Self::Rich(Box::new(record));
        }
        let cells = record
            .board
            .givens()
            .to_ascii()
            .map(|cell| cell.saturating_sub(b'0'));
        let packed = std::array::from_fn(|pair| {
            cells[pair * 2] | cells.get(pair * 2 + 1).unwrap_or(&0) << 4
        });
        let start = titles.len() as u32;
        titles.extend(record.title);
        Self::Givens {
            packed,
            kind: record.kind,
            title: (start, titles.len() as u32),
        }
    }
}
