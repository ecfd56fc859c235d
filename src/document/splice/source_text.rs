//! The text that is being changed: its habits, what kind of text it is, and patches to it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use crate::document::file_text::Misreading;
use crate::format::record::Kind;
use crate::format::{Format, Loss, Record};

/// Why the changes cannot go into the file as it is.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum SpliceError {
    #[error("ninefold reads {} but does not write one", .0.name())]
    ReadOnly(Kind),
    #[error("{} cannot hold {}", .0.name(), Loss::list([*.1]))]
    CannotHold(Kind, Loss),
    #[error("it holds one board")]
    OneBoard,
    #[error(
        "its boards stand in Markdown, JSON or other code, so they can be edited, but not added, deleted or moved"
    )]
    OrderInCode,
    #[error("its boards stand in Markdown or other code, which has no place for {0}")]
    LabelInCode(Loss),
    #[error(
        "some of its boards share a line, so they can be edited, but not added, deleted or moved"
    )]
    SharedLine,
    #[error("the lines of two of its boards run into each other")]
    Overlap,
    #[error(transparent)]
    Misread(#[from] Misreading),
}

/// Bytes to put in place of others.
pub struct Patch {
    pub place: Range<usize>,
    pub bytes: Vec<u8>,
}

impl Patch {
    pub fn new(place: Range<usize>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            place,
            bytes: bytes.into(),
        }
    }
}

/// The text that is being changed, and the habits that new text must follow.
pub struct SourceText<'a> {
    pub text: &'a [u8],
    pub line_end: &'static str,
    /// The format that the file's name promises.
    pub named_as: Option<Format>,
    /// Whether the file is an `.sdk` of one board, so it may gain headers and sections.
    pub is_lone_sdk: bool,
    pub has_markup: OnceCell<bool>,
}

impl<'a> SourceText<'a> {
    pub fn new(text: &'a [u8], named_as: Option<Format>, has_one_board: bool) -> Self {
        let line_end = match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let is_lone_sdk = has_one_board && named_as == Some(Format::Sdk);
        Self {
            text,
            line_end,
            named_as,
            is_lone_sdk,
            has_markup: OnceCell::new(),
        }
    }

    /// Lines of our own, with the file's line ends.
    pub fn lines(&self, lines: &str) -> Vec<u8> {
        lines.replace('\n', self.line_end).into()
    }

    /// Where each line within `range` is, without its end.
    pub fn lines_in(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut next = range.start;
        std::iter::from_fn(move || {
            let rest = self
                .text
                .get(next..range.end)
                .filter(|rest| !rest.is_empty())?;
            let length = memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
            let line = next..next + length;
            next = self.after_line_end(line.end).max(line.start + 1);
            Some(line)
        })
    }

    /// The place after the line end at `at`, if there is one.
    pub fn after_line_end(&self, at: usize) -> usize {
        match self.text[at..] {
            [b'\r', b'\n', ..] => at + 2,
            [b'\r' | b'\n', ..] => at + 1,
            _ => at,
        }
    }

    /// The text in `range` with `patches` made. They must lie within it, and not overlap.
    pub fn patched(
        &self,
        range: Range<usize>,
        mut patches: Vec<Patch>,
    ) -> Result<Vec<Cow<'a, [u8]>>, SpliceError> {
        patches.sort_by_key(|patch| (patch.place.start, patch.place.end));
        let unchanged = |range| {
            self.text
                .get(range)
                .map(Cow::Borrowed)
                .ok_or(SpliceError::Overlap)
        };
        let mut parts = Vec::new();
        let mut copied = range.start;
        for Patch { place, bytes } in patches {
            parts.extend([unchanged(copied..place.start)?, bytes.into()]);
            copied = place.end;
        }
        parts.push(unchanged(copied..range.end)?);
        Ok(parts)
    }
}

/// Whether `board`, or the file as a whole, is part of markup or code. Its cells can then be changed.
/// But a line that is added, removed or moved may break the text around it, and reading the boards
/// back would not show that.
pub fn is_in_code(file: &SourceText<'_>, board: &Record) -> bool {
    let has_markup = || {
        file.lines_in(0..file.text.len())
            .any(|line| is_markup(file.text[line].trim_ascii()))
    };
    match board.kind {
        Kind::Json | Kind::OpenSudoku => true,
        Kind::Jsonl => false,
        _ => has_code_before_it(file, board) || *file.has_markup.get_or_init(has_markup),
    }
}

/// A line that opens or closes a block in some language.
fn is_markup(line: &[u8]) -> bool {
    let is_fence = |fence: &[u8]| {
        line.strip_prefix(fence)
            .is_some_and(|rest| !rest.starts_with(b"~~"))
    };
    let has = |text: &[u8]| memchr::memmem::find(line, text).is_some();
    match line {
        [b'#' | b'%', ..] | [b'/', b'/', ..] => false,
        [b'\\' | b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!', ..] | [b'/', b'*', ..] => true,
        [.., b'[' | b'{' | b'(' | b'`' | b'\\'] => {
            line.iter().any(u8::is_ascii_alphabetic) || line.len() <= 3
        }
        _ if line.first().is_some_and(u8::is_ascii_digit) => false,
        _ => is_fence(b"```") || is_fence(b"~~~") || has(b"'''") || (has(b"\"\"\"") && !has(b",")),
    }
}

/// Whether the first cell follows something on its line that is no frame, number or field of a sheet.
fn has_code_before_it(file: &SourceText<'_>, board: &Record) -> bool {
    let Some(cells) = board.layout.cells_range() else {
        return false;
    };
    let before = &file.text[board.extent.start.min(cells.start)..cells.start];
    let line = before
        .rsplit(|byte| b"\r\n".contains(byte))
        .next()
        .unwrap_or_default();
    let lead = line.trim_ascii_start();
    let has = |bytes: &[u8]| lead.iter().any(|byte| bytes.contains(byte));
    let is_a_field = matches!(
        lead.strip_suffix(b"\"").unwrap_or(lead),
        [] | [.., b',' | b';' | b'\t']
    );
    if is_a_field && (file.named_as == Some(Format::Csv) || !has(b"=([{")) {
        // A quoted board with spaces before it is an item of a list in code.
        return lead == b"\"" && line != lead;
    }
    let is_item = matches!(lead, [b'-' | b'*' | b'+', b' ', ..] | [b'>', ..]);
    // In YAML and the like, a word and a colon are a key.
    let is_key = file.named_as.is_none() && has(b":") && lead[0].is_ascii_alphabetic();
    let is_in_table =
        board.kind == Kind::Line && has(b"|") && (lead[0] == b'|' || file.named_as.is_none());
    is_item || is_key || is_in_table || has(b"=([{\"'`")
}

/// Whether a spreadsheet may open the file, and would split this board's lines into fields.
pub fn is_sheet(file: &SourceText<'_>, board: &Record) -> bool {
    let has_fields = file.text[board.extent.clone()]
        .iter()
        .any(|byte| b",;\t".contains(byte));
    file.named_as == Some(Format::Csv)
        || (has_fields && matches!(board.kind, Kind::Line | Kind::Grid))
}
