//! Unpacking lz-string, within a limit.

use crate::format::limits;

/// What the `n`th code stands for is at most `n` characters, so the output grows as the square of
/// the input. The library cannot cap it, and this many characters unpack to under 15 million.
const LONGEST_PAYLOAD: usize = 10_000;

pub fn unpack(payload: &str) -> Result<String, String> {
    if payload.len() > LONGEST_PAYLOAD {
        return Err(format!(
            "this link is longer than {LONGEST_PAYLOAD} characters, which is the limit"
        ));
    }
    // The variant for URLs has a dash for the slash, and a plus may have become a space.
    let payload = payload.replace(' ', "+").replace('-', "/");
    let text = lz_str::decompress_from_base64(&payload)
        .ok_or("this f-puzzles link is damaged: it cannot be unpacked")?;
    if text.len() > limits::LINK_BYTES {
        return Err(limits::link_refusal());
    }
    Ok(String::from_utf16_lossy(&text))
}
