use std::io::{self, Read};

use super::Line;
use super::encoding::{decoded, expect_text};
use crate::format::{Cause, ReadError, limits};

/// Small enough to stay in the processor's cache between the read and the check.
const BUFFER: usize = 1 << 17;

/// Splits a stream into lines that end in LF, CRLF or CR. It reads no further than it must.
pub struct Input<'a> {
    source: Box<dyn Read + Send + 'a>,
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
}

impl<'a> Input<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = Box::new(source);
        Self {
            source,
            buffer: vec![0; BUFFER],
            start: 0,
            end: 0,
            whole_lines_end: 0,
            offset: 0,
            lines: 0,
            after_cr: false,
            begun: false,
        }
    }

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
                return Err(ReadError::whole(Cause::too_large(format!(
                    "line {} is too long: the limit is {limit}",
                    self.lines + 1
                ))));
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
        self.consume(length + ending, 1);
        Ok(Some(line))
    }

    fn begin(&mut self) -> Result<(), ReadError> {
        self.source = decoded(std::mem::replace(&mut self.source, Box::new(io::empty())))?;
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
        loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => {
                    // A terminal would otherwise be asked again after its end of file.
                    self.source = Box::new(io::empty());
                    return Ok(false);
                }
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
    }
}
