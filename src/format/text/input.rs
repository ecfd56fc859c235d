//! From a stream of bytes to lines, for the editor and the commands alike.
//!
//! A file is UTF-8, or UTF-16 with its byte-order mark. Bytes that are neither pass through as they
//! are, so that the boards around them are still read, and a save can keep them.

use std::io::{self, Read};

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Line;
use crate::format::{Cause, ReadError, ReadErrorKind, limits};

/// Small enough to stay in the processor's cache between the read and the check.
const BUFFER: usize = 1 << 17;

/// What to say of a file that is in another encoding.
pub const NOT_UTF_8: &str = "the file is not UTF-8; convert --encoding NAME reads it whole";

pub type Decoded<Source> = DecodeReaderBytes<Source, Vec<u8>>;

/// The text of `source` as UTF-8. This is the one place where bytes become text. A byte-order mark
/// overrules `encoding`, and that of UTF-8 is left in the text.
pub fn decoded<Source: Read>(
    source: Source,
    encoding: Option<&'static Encoding>,
) -> Decoded<Source> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(encoding.is_none())
        .build(source)
}

/// Splits a stream into lines that end in LF, CRLF or CR. It reads no further than it must.
pub struct Input<Source: ?Sized> {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Just past the last line end in the buffer.
    whole_lines_end: usize,
    /// Bytes and lines consumed so far.
    offset: usize,
    lines: usize,
    after_cr: bool,
    begun: bool,
    /// Whether every line so far was UTF-8.
    pub is_utf8: bool,
    /// Whether the source has ended. A terminal must not be asked again after that.
    has_ended: bool,
    source: Source,
}

impl<Source: Read> Input<Decoded<Source>> {
    pub fn new(source: Source) -> Self {
        Self {
            source: decoded(source, None),
            has_ended: false,
            buffer: vec![0; BUFFER],
            start: 0,
            end: 0,
            whole_lines_end: 0,
            offset: 0,
            lines: 0,
            after_cr: false,
            begun: false,
            is_utf8: true,
        }
    }
}

impl<Source: Read + ?Sized> Input<Source> {
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn lines(&self) -> usize {
        self.lines
    }

    /// What has been read and not consumed, from the start of a line.
    pub fn buffered(&mut self) -> &[u8] {
        if self.after_cr && self.start < self.end {
            self.after_cr = false;
            self.advance(usize::from(self.buffer[self.start] == b'\n'));
        }
        &self.buffer[self.start..self.end]
    }

    /// Consumes whole lines from the start of [`Self::buffered`].
    pub fn consume(&mut self, bytes: usize, lines: usize) {
        if bytes > 0 {
            self.advance(bytes);
            self.lines += lines;
            self.after_cr = self.buffer[self.start - 1] == b'\r';
        }
    }

    pub fn has_line(&mut self) -> bool {
        self.buffered();
        self.start < self.whole_lines_end
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        if !std::mem::replace(&mut self.begun, true) {
            self.begin()?;
        }
        let mut searched = 0;
        let (length, ending) = loop {
            let buffered = self.buffered();
            let line_end =
                memchr::memchr2(b'\n', b'\r', &buffered[searched..]).map(|at| searched + at);
            searched = line_end.unwrap_or(buffered.len());
            if searched > limits::TEXT_BYTES {
                let limit = limits::in_mib(limits::TEXT_BYTES);
                return Err(ReadError::too_large(format!(
                    "line {} is too long: the limit is {limit}",
                    self.lines + 1
                )));
            }
            match line_end {
                Some(length) => break (length, 1),
                None if self.fill()? => {}
                None if searched == 0 => return Ok(None),
                None => break (searched, 0),
            }
        };
        let line = Line::new(
            self.lines + 1,
            self.offset,
            &self.buffer[self.start..][..length],
        );
        self.is_utf8 &= line.is_ascii() || str::from_utf8(line.raw()).is_ok();
        self.consume(length + ending, 1);
        Ok(Some(line))
    }

    fn begin(&mut self) -> Result<(), ReadError> {
        // The first read gives only what told the encoding.
        while self.end <= 4 && self.fill()? {}
        if self.buffered().starts_with("\u{feff}".as_bytes()) {
            self.advance(3);
        }
        expect_text(self.buffered())
    }

    fn advance(&mut self, bytes: usize) {
        self.start += bytes;
        self.offset += bytes;
    }

    /// Reads once more. False at the end of the input.
    fn fill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.whole_lines_end = self.whole_lines_end.saturating_sub(self.start);
            self.start = 0;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end + BUFFER, 0);
        }
        while !self.has_ended {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(read) => {
                    if let Some(last) =
                        memchr::memrchr2(b'\n', b'\r', &self.buffer[self.end..][..read])
                    {
                        self.whole_lines_end = self.end + last + 1;
                    }
                    self.end += read;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }
}

/// How much of a file's start is judged to be text or not.
const SAMPLE: usize = 1024;

/// Refuses what is plainly not text, judging by its start.
fn expect_text(start: &[u8]) -> Result<(), ReadError> {
    let not_text = |cause| ReadError::whole(Cause::new(ReadErrorKind::NotText, cause));
    let sample = &start[..start.len().min(SAMPLE)];
    if sample.starts_with(b"PK\x03\x04") {
        return Err(not_text("this is a zip file, such as a workbook, not text"));
    }
    if sample.starts_with(b"%PDF-") {
        return Err(not_text("this is a PDF, not text"));
    }
    let is_noise = |byte: &&u8| byte.is_ascii_control() && !matches!(byte, 7..=13 | 27);
    let controls = sample.iter().filter(is_noise).count();
    let undecodable: usize = sample
        .utf8_chunks()
        .map(|chunk| chunk.invalid().len())
        .sum();
    // About half of random bytes are one or the other, and almost none of any text.
    if controls > 0 && (controls + undecodable) * 3 > sample.len() {
        return Err(not_text(
            "this is binary data, not text in UTF-8; if it is other text, convert --encoding NAME reads it",
        ));
    }
    Ok(())
}
