//! Changes to the source's text, and why one may be impossible.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use encoding_rs::WINDOWS_1252;

use crate::document::read_back::Misreading;
use crate::format::record::Kind;
use crate::format::{Format, Loss, printable};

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
    /// The file is an `.sdk` of one board, so it may gain headers and sections.
    pub is_lone_sdk: bool,
    is_utf8: OnceCell<bool>,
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
            is_utf8: OnceCell::new(),
            has_markup: OnceCell::new(),
        }
    }

    /// Lines of our own, with the file's line ends.
    pub fn lines(&self, lines: &str) -> Vec<u8> {
        lines.replace('\n', self.line_end).into()
    }

    /// The user's words, in the file's encoding.
    pub fn words(&self, words: &str) -> Vec<u8> {
        let words = printable(words);
        if *self
            .is_utf8
            .get_or_init(|| str::from_utf8(self.text).is_ok())
        {
            words.into()
        } else {
            WINDOWS_1252.encode(&words).0.into()
        }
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
