//! A whole file in memory, as it was read. It never changes.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::board::{Board, Grid};
use crate::format::kinds::jsonl;
use crate::format::record::Layout;
use crate::format::{Cause, Doubts, ReadError, ReadErrorKind, Reader, Record, decoded, limits};

/// A file that was UTF-16 is saved as UTF-16 again, in the same order of bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Utf16(fn(u16) -> [u8; 2]);

impl Utf16 {
    pub fn marked_in(bytes: &[u8]) -> Option<Self> {
        match Encoding::for_bom(bytes)?.0 {
            encoding if encoding == UTF_16LE => Some(Self(u16::to_le_bytes)),
            encoding if encoding == UTF_16BE => Some(Self(u16::to_be_bytes)),
            _ => None,
        }
    }

    pub fn encode(self, utf8: &[u8]) -> Vec<u8> {
        let text = String::from_utf8_lossy(utf8);
        text.encode_utf16().flat_map(self.0).collect()
    }
}

/// The text of a file, and where each board is in it.
#[derive(Debug)]
pub struct SourceFile {
    /// The file's bytes as on disk, unless that was UTF-16.
    text: Vec<u8>,
    pub(super) utf16: Option<Utf16>,
    slots: Vec<Slot>,
    /// The titles of the boards that have nothing else, end to end.
    titles: String,
    passed_over_text: bool,
    /// Whether some board lies within a JSON or XML document, and so cannot be moved.
    pub(super) has_nested_boards: bool,
    /// Whether some board is from a picture, and has something to check.
    pub has_doubts: bool,
    /// Whether a title or a name is in another encoding than UTF-8.
    pub has_unreadable_label: bool,
}

#[derive(Debug)]
struct Slot {
    /// The board's lines in the text, with its title and without the last line end.
    span: Range<u32>,
    progress: Progress,
    content: Content,
}

/// Most boards of a large file have only givens and a title, and are kept small.
#[derive(Debug)]
enum Content {
    /// The givens are 81 bytes of the text.
    InText {
        givens_at: u32,
        title: Range<u32>,
    },
    Givens(Box<(Grid, Range<u32>)>),
    Record(Box<Record>),
    Damaged(ReadError),
}

impl SourceFile {
    /// Reads all the boards. It fails unless at least one is whole.
    pub fn read(bytes: Vec<u8>) -> Result<Arc<Self>, ReadError> {
        let utf16 = Utf16::marked_in(&bytes);
        let text = match utf16 {
            Some(utf16) => as_utf8(&bytes, utf16)?,
            None => bytes,
        };
        let mut source = Self {
            utf16,
            ..Self::empty()
        };
        source.index(&text)?;
        source.text = text;
        Ok(Arc::new(source))
    }

    /// A document of one board.
    pub fn of(record: &Record) -> Arc<Self> {
        Self::of_boards(vec![Ok(record.clone())])
    }

    /// A document of boards that came from no text. At least one must be whole. It is given the text
    /// of a collection, which is what a recovery copy keeps.
    pub fn of_boards(boards: Vec<Result<Record, ReadError>>) -> Arc<Self> {
        let mut source = Self::empty();
        for mut board in boards {
            let line = board
                .as_ref()
                .map_or_else(jsonl::line_of_damage, jsonl::line_of);
            let start = source.text.len();
            source.text.extend(line.bytes().chain([b'\n']));
            if let Ok(record) = &mut board {
                record.layout = Layout::ReadOnly;
            }
            source.push(board, start..start + line.len());
        }
        Arc::new(source)
    }

    fn empty() -> Self {
        Self {
            text: Vec::new(),
            utf16: None,
            slots: Vec::new(),
            titles: String::new(),
            passed_over_text: false,
            has_nested_boards: false,
            has_doubts: false,
            has_unreadable_label: false,
        }
    }

    fn index(&mut self, text: &[u8]) -> Result<(), ReadError> {
        let mut reader = Reader::new(text).with_all_rules();
        let mut first_error = None;
        let mut damaged = 0;
        while let Some(board) = reader.next() {
            if let Err(error) = &board {
                damaged += 1;
                let first = first_error.get_or_insert_with(|| error.clone());
                if error.is_fatal() || damaged > limits::DAMAGED_BOARDS {
                    return Err(first.clone());
                }
            }
            if self.slots.len() == limits::EDITOR_BOARDS {
                let limit = limits::EDITOR_BOARDS;
                return Err(ReadError::too_large(format!(
                    "too many boards for the editor: the limit is {limit}"
                )));
            }
            self.slots.try_reserve(1).map_err(std::io::Error::from)?;
            self.push(board, reader.parser().last_span());
        }
        self.passed_over_text = reader.parser().passed_over_text();
        self.has_unreadable_label = reader.parser().has_unreadable_label;
        match first_error {
            Some(error) if damaged == self.slots.len() => Err(error),
            _ => Ok(()),
        }
    }

    fn push(&mut self, board: Result<Record, ReadError>, span: Range<usize>) {
        let (progress, content) = match board {
            Ok(record) => (Progress::of(&record), self.content_of(record)),
            Err(error) => (Progress::Damaged, Content::Damaged(error)),
        };
        let span = span.start as u32..span.end as u32;
        self.slots.push(Slot {
            span,
            progress,
            content,
        });
    }

    fn content_of(&mut self, mut record: Record) -> Content {
        self.has_nested_boards |= record.kind.is_nested();
        self.has_doubts |= record.open_doubts().is_some();
        // With no `..` here, a new field of `Record` must be given its place.
        let Record {
            board,
            title: _,
            author,
            headers,
            unknown_fields,
            doubts,
            game,
            kind,
            // These say where the board was found, and a save reads that again.
            layout: _,
            extent: _,
            annotated: _,
            has_other_text: _,
            has_words_before: _,
        } = &record;
        if board.is_played()
            || !board.rules().is_classic()
            || author.is_some()
            || !headers.is_empty()
            || !unknown_fields.is_empty()
            || doubts.is_some()
            || game.is_some()
            || kind.caveat().is_some()
        {
            record.layout = Layout::ReadOnly;
            return Content::Record(Box::new(record));
        }
        let start = self.titles.len() as u32;
        self.titles.extend(record.title);
        let title = start..self.titles.len() as u32;
        match record.layout {
            Layout::Run(at) => Content::InText {
                givens_at: at as u32,
                title,
            },
            _ => Content::Givens(Box::new((*record.board.givens(), title))),
        }
    }

    /// Whether a file has nothing in it but white space and a byte-order mark.
    pub fn is_blank(bytes: &[u8]) -> bool {
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        let unmarked = marks.iter().find_map(|mark| bytes.strip_prefix(*mark));
        unmarked.unwrap_or(bytes).trim_ascii().is_empty()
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
            .filter_map(|(index, slot)| match &slot.content {
                Content::Damaged(error) => Some((index, error)),
                _ => None,
            })
    }

    /// Board `index`, which must be below [`Self::count`]. Where its cells lie is not kept.
    pub fn get(&self, index: usize) -> Result<Record, &ReadError> {
        let givens = match &self.slots[index].content {
            Content::InText { givens_at, .. } => {
                let cells = self.text[*givens_at as usize..].first_chunk();
                cells.map_or(Grid::EMPTY, Grid::from_ascii)
            }
            Content::Givens(givens) => givens.0,
            Content::Record(record) => return Ok((**record).clone()),
            Content::Damaged(error) => return Err(error),
        };
        let title = self.title(index).map(String::from);
        Ok(Record {
            title,
            ..Board::from(givens).into()
        })
    }

    pub(super) fn title(&self, index: usize) -> Option<&str> {
        let range = match &self.slots[index].content {
            Content::InText { title, .. } => title,
            Content::Givens(givens) => &givens.1,
            Content::Record(record) => return record.title.as_deref(),
            Content::Damaged(_) => return None,
        };
        (!range.is_empty()).then(|| &self.titles[range.start as usize..range.end as usize])
    }

    pub(super) fn doubts(&self, index: usize) -> Option<&Arc<Doubts>> {
        match &self.slots[index].content {
            Content::Record(record) => record.open_doubts(),
            _ => None,
        }
    }

    pub(super) fn progress(&self, index: usize) -> Progress {
        self.slots[index].progress
    }

    pub(super) fn span(&self, index: usize) -> Range<usize> {
        let span = &self.slots[index].span;
        span.start as usize..span.end as usize
    }
}

/// The byte-order mark stays as a character, so that the text encodes to the same bytes again.
fn as_utf8(bytes: &[u8], utf16: Utf16) -> Result<Vec<u8>, ReadError> {
    let mut text = Vec::from("\u{feff}");
    decoded(bytes, None).read_to_end(&mut text)?;
    if utf16.encode(&text) != bytes {
        return Err(ReadError::whole(Cause::new(
            ReadErrorKind::NotText,
            "this is not well-formed UTF-16 text",
        )));
    }
    Ok(text)
}

/// How far a board of a collection has been played.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Progress {
    New,
    Started,
    Solved,
    /// The board is full, but its solution was asked for.
    Revealed,
    Damaged,
}

impl Progress {
    pub fn of(record: &Record) -> Self {
        let board = &record.board;
        if board.is_solved() {
            if record.result().is_revealed {
                Self::Revealed
            } else {
                Self::Solved
            }
        } else if board.is_played() {
            Self::Started
        } else {
            Self::New
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Started => "started",
            Self::Solved => "solved",
            Self::Revealed => "revealed",
            Self::Damaged => "damaged",
        }
    }

    pub fn is_unsolved(self) -> bool {
        matches!(self, Self::New | Self::Started)
    }
}
