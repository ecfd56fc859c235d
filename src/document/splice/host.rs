//! Telling boards that stand in Markdown or source code from those in plain text.
//!
//! Their cells can be changed. But a line that is added, removed or moved may break the text around
//! them, and reading the boards back would not show that.

use super::patch::SourceText;
use crate::format::record::Kind;
use crate::format::{Format, Record};

/// Whether `board`, or the file as a whole, is part of markup or code.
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
