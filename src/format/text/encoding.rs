//! Bytes to text, for the editor and the commands alike.
//!
//! UTF-16 becomes UTF-8 here. UTF-8 and Windows-1252 pass through, and are told apart line by line:
//! files mix them, and a save must keep their bytes.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::format::{Cause, ReadError, ReadErrorKind};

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

/// The text of `source`. The byte-order mark of UTF-16 is dropped.
pub fn decoded<'a>(mut source: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let utf16 = Utf16::detect(&start);
    // A terminal would be asked again after its end of file.
    let rest = source.take(if start.len() < 4 { 0 } else { u64::MAX });
    let whole = Cursor::new(start).chain(rest);
    let Some(utf16) = utf16 else {
        return Ok(Box::new(whole));
    };
    let encoding = if utf16 == Utf16::Little {
        UTF_16LE
    } else {
        UTF_16BE
    };
    Ok(Box::new(
        DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .build(whole),
    ))
}

/// Refuses what is plainly not text, judging by its start.
pub fn expect_text(start: &[u8]) -> Result<(), ReadError> {
    let not_text = |cause| ReadError::whole(Cause::new(ReadErrorKind::NotText, cause));
    let sample = &start[..start.len().min(SAMPLE)];
    if sample.starts_with(b"PK\x03\x04") {
        return Err(not_text(
            "this is a zip file, such as a workbook or a HoDoKu save: export it as text",
        ));
    }
    if sample.starts_with(b"%PDF-") {
        return Err(not_text(
            "this is a PDF, and printed pages cannot be read back",
        ));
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
