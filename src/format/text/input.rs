//! From a stream of bytes to lines, for the editor and the commands alike.
//!
//! UTF-16 becomes UTF-8 here. UTF-8 and Windows-1252 pass through, and are told apart line by line:
//! files mix them, and a save must keep their bytes.

use std::io::{self, Chain, Cursor, Read, Take};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Line;
use crate::format::{Cause, ReadError, ReadErrorKind, limits};

/// Small enough to stay in the processor's cache between the read and the check.
const BUFFER: usize = 1 << 17;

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
    /// Whether the source has ended. A terminal must not be asked again after that.
    has_ended: bool,
    source: Source,
}

impl<Source: Read> Input<Decoded<Source>> {
    pub fn new(source: Source) -> Self {
        Self {
            source: Decoded::Unread(Some(source)),
            has_ended: false,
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

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Utf16 {
    Little,
    Big,
}

impl Utf16 {
    /// Goes by the byte-order mark, or else by the zero in each character, which no library does.
    pub fn detect(start: &[u8]) -> Option<Self> {
        match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(Self::Little),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(Self::Big),
            _ => None,
        }
    }

    pub fn encode(self, utf8: &[u8]) -> Vec<u8> {
        let to_bytes = if self == Self::Little {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        String::from_utf8_lossy(utf8)
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    }
}

/// The text of a source, whose first bytes tell whether it is UTF-16. That one's byte-order mark is dropped.
pub enum Decoded<Source> {
    /// The source is gone only if reading its first bytes has failed.
    Unread(Option<Source>),
    Plain(Rejoined<Source>),
    Utf16(DecodeReaderBytes<Rejoined<Source>, Vec<u8>>),
}

/// The first bytes of a source, and then the rest.
type Rejoined<Source> = Chain<Cursor<Vec<u8>>, Take<Source>>;

impl<Source: Read> Read for Decoded<Source> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut source = match self {
            Self::Plain(text) => return text.read(buffer),
            Self::Utf16(text) => return text.read(buffer),
            Self::Unread(source) => source.take().ok_or(io::ErrorKind::UnexpectedEof)?,
        };
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        let encoding = Utf16::detect(&start).map(|utf16| match utf16 {
            Utf16::Little => UTF_16LE,
            Utf16::Big => UTF_16BE,
        });
        // A terminal would be asked again after its end of file.
        let rest = source.take(if start.len() < 4 { 0 } else { u64::MAX });
        let whole = Cursor::new(start).chain(rest);
        *self = match encoding {
            None => Self::Plain(whole),
            _ => Self::Utf16(
                DecodeReaderBytesBuilder::new()
                    .encoding(encoding)
                    .build(whole),
            ),
        };
        self.read(buffer)
    }
}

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
        return Err(not_text("this is binary data, not text"));
    }
    Ok(())
}
