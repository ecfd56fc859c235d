//! UTF-16, which is turned into UTF-8 before reading and back on saving.
//!
//! UTF-8 and Windows-1252 are read as they are, a line at a time, so saving cannot disturb them.

use encoding_rs::{DecoderResult, UTF_16BE, UTF_16LE};

use super::ReadError;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Utf16 {
    Little,
    Big,
}

impl Utf16 {
    /// Goes by the byte-order mark, or else by the zero in each character.
    pub fn detect(start: &[u8]) -> Option<Self> {
        match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(Self::Little),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(Self::Big),
            _ => None,
        }
    }

    pub fn encoding(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Little => UTF_16LE,
            Self::Big => UTF_16BE,
        }
    }

    /// Keeps the byte-order mark as a character, so that [`Self::encode`] gives the same bytes back.
    pub fn decode(self, bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
        let mut decoder = self.encoding().new_decoder_without_bom_handling();
        let mut text = String::new();
        let mut rest = bytes;
        // Room is asked for as it is needed: the worst case is three times the usual one.
        loop {
            text.try_reserve_exact(rest.len() / 2 + 16)
                .map_err(std::io::Error::from)?;
            match decoder.decode_to_string_without_replacement(rest, &mut text, true) {
                (DecoderResult::InputEmpty, _) => return Ok(text.into()),
                (DecoderResult::OutputFull, read) => rest = &rest[read..],
                _ => return Err(ReadError::whole("this is not well-formed UTF-16 text")),
            }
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

/// Refuses what is plainly not text, judging by its start.
pub fn expect_text(start: &[u8]) -> Result<(), ReadError> {
    let sample = &start[..start.len().min(1024)];
    if sample.starts_with(b"PK\x03\x04") {
        return Err(ReadError::whole(
            "this is a zip file, such as a workbook or a HoDoKu save: export it as text",
        ));
    }
    if sample.starts_with(b"%PDF-") {
        return Err(ReadError::whole(
            "this is a PDF, and printed pages cannot be read back",
        ));
    }
    let is_noise = |byte: &&u8| byte.is_ascii_control() && !matches!(byte, 7..=13 | 27);
    let controls = sample.iter().filter(is_noise).count();
    let undecodable: usize = sample
        .utf8_chunks()
        .map(|chunk| chunk.invalid().len())
        .sum();
    if controls > 0 && (controls + undecodable) * 3 > sample.len() {
        return Err(ReadError::whole("this is binary data, not text"));
    }
    Ok(())
}
