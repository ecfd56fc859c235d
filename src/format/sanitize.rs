//! Users' text, made safe to show on a terminal.

use serde::Serialize;

/// `text` with nothing left in it that could steer a terminal, end a line or reorder one.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|character| match character {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                '\u{fffd}'
            }
            _ if character.is_control() => '\u{fffd}',
            _ => character,
        })
        .collect()
}

/// Appends `value` as JSON on one line, which cannot steer a terminal.
pub fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    // Our types have string keys only, and writing to memory cannot fail.
    let _ = serde_json::to_writer(&mut *out, value);
    let is_plain = out[start..]
        .iter()
        .fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte));
    if !is_plain {
        let text = escape_controls(&String::from_utf8_lossy(&out[start..]));
        out.splice(start.., text.into_bytes());
    }
}

fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            // Within strings these are escaped already, so this is the layout of a value kept as read.
            '\t' | '\n' | '\r' => escaped.push(' '),
            // JSON lets DEL and the C1 controls stand as they are.
            _ if character.is_control() => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
