//! A line of text that knows its place in the file.

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::symbols::is_cell;
use crate::format::error::Excerpt;
use crate::format::record::Span;
use crate::format::{Cause, ReadError, limits, printable};

/// Stands for any character that has no meaning on a board.
pub const FOREIGN: u8 = 0x7f;
/// Characters of a line that an error shows.
const EXCERPT: usize = 110;

/// The row of a grid, and a board with a rating, need no allocation.
type Bytes = SmallVec<[u8; 96]>;

/// A line of the input, or the lines of one JSON or XML document.
///
/// Readers work on [`Line::plain`], which has one ASCII byte for each character, and turn their
/// positions in it into places in the file with the other methods.
#[derive(Clone)]
pub struct Line {
    number: usize,
    offset: usize,
    raw: Bytes,
    /// The text with one ASCII byte for each character. None if it is all ASCII already.
    folded: Option<Box<Folded>>,
    /// The positions at which the lines of a document end. They are looked for at its first error.
    breaks: OnceLock<Vec<u32>>,
}

#[derive(Clone)]
struct Folded {
    plain: Vec<u8>,
    /// The offset in the raw text of each byte of `plain`.
    starts: Vec<u32>,
}

impl Line {
    #[inline]
    pub fn new(number: usize, offset: usize, raw: &[u8]) -> Self {
        Self {
            number,
            offset,
            folded: (!raw.is_ascii()).then(|| Box::new(Folded::of(raw))),
            raw: Bytes::from_slice(raw),
            breaks: OnceLock::new(),
        }
    }

    /// The same text, with each escape such as `\u0036` that stands for a cell as one character.
    /// None if it has no such escape.
    pub fn with_escapes_read(&self) -> Option<Self> {
        let text = self.plain();
        let cell_at = |at: usize| {
            let code = str::from_utf8(text[at..].strip_prefix(b"\\u")?.get(..4)?).ok()?;
            let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
            Some(fold(character)).filter(|&symbol| is_cell(symbol) || symbol == b' ')
        };
        memchr::memchr_iter(b'\\', text).find_map(cell_at)?;
        let (mut plain, mut starts) = (Vec::new(), Vec::new());
        let (mut at, mut is_escaped) = (0, false);
        while at < text.len() {
            let cell = cell_at(at).filter(|_| !is_escaped);
            is_escaped = text[at] == b'\\' && cell.is_none() && !is_escaped;
            plain.push(cell.unwrap_or(text[at]));
            starts.push(self.byte_of(at) as u32);
            at += if cell.is_some() { "\\u0036".len() } else { 1 };
        }
        Some(Self {
            number: self.number,
            offset: self.offset,
            raw: self.raw.clone(),
            folded: Some(Box::new(Folded { plain, starts })),
            breaks: OnceLock::new(),
        })
    }

    pub fn is_ascii(&self) -> bool {
        self.folded.is_none()
    }

    pub fn number(&self) -> usize {
        self.number
    }

    pub fn raw(&self) -> &[u8] {
        &self.raw
    }

    pub fn plain(&self) -> &[u8] {
        self.folded
            .as_ref()
            .map_or(&self.raw, |folded| &folded.plain)
    }

    pub fn trimmed(&self) -> &[u8] {
        self.plain().trim_ascii()
    }

    pub fn is_comment(&self) -> bool {
        let text = self.trimmed();
        // A spreadsheet puts quotes around a comment that holds a comma.
        matches!(
            text.strip_prefix(b"\"").unwrap_or(text),
            [b'#' | b'%', ..] | [b'/', b'/', ..]
        )
    }

    /// The bytes of the file that this line covers.
    pub fn extent(&self) -> Range<usize> {
        self.offset..self.offset + self.raw.len()
    }

    /// The position in [`Self::plain`] of a part of it.
    pub fn position_of(&self, part: &[u8]) -> usize {
        part.as_ptr()
            .addr()
            .saturating_sub(self.plain().as_ptr().addr())
            .min(self.plain().len())
    }

    /// The position in [`Self::plain`] of a byte of [`Self::raw`].
    pub fn position_of_byte(&self, byte: usize) -> usize {
        self.folded.as_ref().map_or(byte, |folded| {
            folded
                .starts
                .partition_point(|&start| (start as usize) < byte)
        })
    }

    fn byte_of(&self, position: usize) -> usize {
        match &self.folded {
            Some(folded) => folded
                .starts
                .get(position)
                .map_or(self.raw.len(), |&start| start as usize),
            None => position.min(self.raw.len()),
        }
    }

    /// The bytes of the file behind `part`, which may lie past the end of the line.
    #[inline]
    pub fn span(&self, part: Range<usize>) -> Span {
        let start = self.byte_of(part.start);
        let end = self.byte_of(part.end);
        let beyond = u8::try_from(part.start.saturating_sub(self.plain().len())).unwrap_or(u8::MAX);
        Span {
            at: self.offset + start,
            len: (end - start) as u32,
            beyond,
        }
    }

    /// The bytes behind a part of [`Self::plain`].
    pub fn raw_part(&self, part: Range<usize>) -> &[u8] {
        &self.raw[self.byte_of(part.start)..self.byte_of(part.end)]
    }

    /// A part of the line as it was written.
    pub fn text(&self, part: Range<usize>) -> String {
        String::from_utf8_lossy(self.raw_part(part)).into_owned()
    }

    /// A part of [`Self::plain`] as a title or a name, if anything is there.
    pub fn label(&self, part: &[u8]) -> Option<String> {
        let part = part.trim_ascii();
        let start = self.position_of(part);
        (!part.is_empty()).then(|| self.text(start..start + part.len().min(limits::LABEL)))
    }

    pub fn error(&self, position: usize, cause: impl Into<Cause>) -> ReadError {
        let plain = self.plain();
        let position = position.min(plain.len());
        let breaks = self.breaks.get_or_init(|| {
            memchr::memchr_iter(b'\n', plain)
                .map(|at| at as u32)
                .collect()
        });
        let below = breaks.partition_point(|&at| (at as usize) < position);
        let start = below
            .checked_sub(1)
            .map_or(0, |above| breaks[above] as usize + 1);
        let end = breaks.get(below).map_or(plain.len(), |&at| at as usize);
        let from = start.max(position.saturating_sub(EXCERPT - 20));
        let lead = if from > start { "…" } else { "" };
        let tail = if end > from + EXCERPT { "…" } else { "" };
        let place = Excerpt {
            line: self.number + below,
            column: position - start + 1,
            before: format!("{lead}{}", printable(&self.text(from..position))),
            after: format!(
                "{}{tail}",
                printable(self.text(position..end.min(from + EXCERPT)).trim_end())
            ),
        };
        ReadError::at(place, cause.into())
    }

    /// An error at the start of `part`, a slice of [`Self::plain`].
    pub fn error_in(&self, part: &[u8], cause: impl Into<Cause>) -> ReadError {
        self.error(self.position_of(part), cause)
    }

    pub fn stray(&self, position: usize) -> ReadError {
        let character = self.text(position..position + 1);
        self.error(
            position,
            format!("stray '{character}': a cell is a digit or the board's blank"),
        )
    }
}

impl Folded {
    fn of(raw: &[u8]) -> Self {
        let characters = raw.utf8_chunks().flat_map(|chunk| {
            let valid = chunk
                .valid()
                .chars()
                .map(|character| (character, character.len_utf8()));
            valid.chain(chunk.invalid().iter().map(|&byte| (stand_in(byte), 1)))
        });
        let mut end = 0;
        let mut plain = Vec::new();
        let mut starts = Vec::new();
        for (character, length) in characters {
            let start = end;
            end += length;
            let (byte, times) = match character {
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => continue,
                // Word processors make this of three empty cells.
                '…' => (b'.', 3),
                _ => (fold(character), 1),
            };
            plain.extend(std::iter::repeat_n(byte, times));
            starts.extend(std::iter::repeat_n(start as u32, times));
        }
        Self { plain, starts }
    }
}

/// The part that a byte which is not UTF-8 plays on a board. Nearly all older encodings agree on the
/// no-break space and the middle dot, which people use in grids. No other byte is guessed at.
fn stand_in(byte: u8) -> char {
    match byte {
        0xa0 | 0xb7 => byte.into(),
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// The ASCII character that plays the same part on a board, or [`FOREIGN`].
pub fn fold(character: char) -> u8 {
    match character {
        '\0'..='\x7f' => character as u8,
        '！'..='～' => (character as u32 - 0xfee0) as u8,
        // Arabic and Persian digits, and the decimal mark that goes with them.
        '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => b'0' + (character as u32 & 0xf) as u8,
        '\u{66b}' => b'.',
        '·' | '•' | '∙' | '⋅' | '・' | '･' | '‧' | '․' | '。' | '□' => b'.',
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '“' | '”' | '„' => b'"',
        '‘' | '’' => b'\'',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' | '▒' => {
            b'|'
        }
        '\u{2500}'..='\u{257f}' => b'=',
        _ if character.is_whitespace() => b' ',
        _ => FOREIGN,
    }
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn range_in(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
