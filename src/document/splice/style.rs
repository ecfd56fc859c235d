//! Writing a new board in the style of one that the file already has.

use std::ops::Range;

use super::cells::board_patches;
use super::host::is_sheet;
use super::labels::{lines_above, start_of_title, tail_with_title};
use super::patch::{SourceText, SpliceError};
use crate::format::kinds::{hodoku, jsonl};
use crate::format::record::{Kind, Layout};
use crate::format::{Loss, Record, plain_writing};

/// The lines of `new`, without the last line end. Nothing that is said of `model`, whose lines are
/// `span`, carries over.
pub fn in_style_of(
    file: &SourceText<'_>,
    span: &Range<usize>,
    model: &Record,
    new: &Record,
) -> Result<Vec<u8>, SpliceError> {
    if matches!(model.layout, Layout::WholeLine) {
        return Ok(jsonl::line_of(new).into());
    }
    let patches = board_patches(file, model, new)?;
    let mut text = lines_above(file, span, model, new)?;
    match (model.kind, model.layout.cells_range()) {
        (Kind::Line, Some(cells)) => {
            let indent = file.text[model.extent.start..cells.start]
                .iter()
                .take_while(|&&byte| byte == b' ');
            text.extend(indent);
            text.extend(empty_fields(file, model, model.extent.start..cells.start));
            text.extend(file.patched(cells.clone(), patches)?.concat());
            if new.title.is_some() || start_of_title(file, model).is_some() {
                let tail = tail_with_title(file, model, new.title.as_deref());
                text.extend(tail.ok_or(SpliceError::CannotHold(model.kind, Loss::Title))?);
            } else {
                text.extend(empty_fields(file, model, cells.end..model.extent.end));
            }
        }
        (Kind::Grid, _) => {
            let grid = model.extent.start..model.extent.end.min(span.end);
            text.extend(file.patched(grid, patches)?.concat());
        }
        (Kind::Hodoku, _) => text.extend(hodoku::write(new).trim_end().bytes()),
        (Kind::Sdk, _) => text.extend(file.lines(&plain_writing::with_sections(&new.board))),
        _ => return Err(SpliceError::ReadOnly(model.kind)),
    }
    Ok(text)
}

/// The delimiters and quotes of a data set's line, so that every column is still there.
fn empty_fields(file: &SourceText<'_>, model: &Record, beside: Range<usize>) -> Vec<u8> {
    if !is_sheet(file, model) {
        return Vec::new();
    }
    let line = &file.text[model.extent.clone()];
    let delimiter = line.iter().find(|byte| b",;\t".contains(byte));
    let quotes_before = file.text[model.extent.start..beside.start]
        .iter()
        .filter(|&&byte| byte == b'"');
    let mut is_quoted = quotes_before.count() % 2 == 1;
    let mut kept = Vec::new();
    for byte in &file.text[beside] {
        is_quoted ^= *byte == b'"';
        if *byte == b'"' || (Some(byte) == delimiter && !is_quoted) {
            kept.push(*byte);
        }
    }
    // A quote within a field is doubled, and would be all that is left of it.
    let mut kept = String::from_utf8_lossy(&kept).into_owned();
    while kept.contains("\"\"\"") {
        kept = kept.replace("\"\"\"", "\"");
    }
    kept.into()
}
