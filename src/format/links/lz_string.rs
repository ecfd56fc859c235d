//! Unpacking lz-string, within a limit.

use crate::format::{Cause, limits};

/// What the `n`th code stands for is at most `n` characters, so the output grows as the square of
/// the input. The library cannot cap it, and this many characters unpack to under 15 million.
const LONGEST_PAYLOAD: usize = 10_000;

pub fn unpack(payload: &str) -> Result<String, Cause> {
    if payload.len() > LONGEST_PAYLOAD {
        return Err(Cause::too_large(format!(
            "this link is longer than {LONGEST_PAYLOAD} characters, which is the limit"
        )));
    }
    // The variant for URLs has a dash for the slash, and a plus may have become a space.
    let payload = payload.replace(' ', "+").replace('-', "/");
    let text = lz_str::decompress_from_base64(&payload)
        .ok_or("this f-puzzles link is damaged: it cannot be unpacked")?;
    if text.len() > limits::LINK_BYTES {
        return Err(too_large());
    }
    Ok(String::from_utf16_lossy(&text))
}

/// For a link whose payload, however it is packed, unpacks past the limit.
pub fn too_large() -> Cause {
    let limit = limits::in_mib(limits::LINK_BYTES);
    Cause::too_large(format!(
        "this link unpacks to more than {limit}, which is the limit"
    ))
}
