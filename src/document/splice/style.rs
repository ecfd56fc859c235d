//! Writing a new board in the style of one that the file already has.

use std::ops::Range;

use super::cells::board_patches;
use super::host::is_sheet;
use super::labels::{lines_above, start_of_title, tail_with_title};
use super::patch::{Misfit, Page};
use crate::format::kinds::{hodoku, jsonl};
use crate::format::record::{Kind, Layout};
use crate::format::{Loss, Record, plain_writing};

/// The lines of `new`, without the last line end. Nothing that is said of `model`, whose lines are
/// `span`, carries over.
pub fn in_style_of(
    page: &Page<'_>,
    span: &Range<usize>,
    model: &Record,
    new: &Record,
) -> Result<Vec<u8>, Misfit> {
    if matches!(model.layout, Layout::WholeLine) {
        return Ok(jsonl::line_of(new).into());
    }
    let patches = board_patches(page, model, new)?;
    let mut text = lines_above(page, span, model, new)?;
    match (model.kind, model.layout.cells_range()) {
        (Kind::Line, Some(cells)) => {
            let indent = page.text[model.extent.start..cells.start]
                .iter()
                .take_while(|&&byte| byte == b' ');
            text.extend(indent);
            text.extend(empty_fields(page, model, model.extent.start..cells.start));
            text.extend(page.patched(cells.clone(), patches)?.concat());
            if new.title.is_some() || start_of_title(page, model).is_some() {
                let tail = tail_with_title(page, model, new.title.as_deref());
                text.extend(tail.ok_or(Misfit::CannotHold(model.kind, Loss::Title))?);
            } else {
                text.extend(empty_fields(page, model, cells.end..model.extent.end));
            }
        }
        (Kind::Grid, _) => {
            let grid = model.extent.start..model.extent.end.min(span.end);
            text.extend(page.patched(grid, patches)?.concat());
        }
        (Kind::Hodoku, _) => text.extend(hodoku::write(new).trim_end().bytes()),
        (Kind::Sdk, _) => text.extend(page.lines(&plain_writing::with_sections(&new.board))),
        _ => return Err(Misfit::ReadOnly(model.kind)),
    }
    Ok(text)
}

/// The delimiters and quotes of a data set's line, so that every column is still there.
fn empty_fields(page: &Page<'_>, model: &Record, beside: Range<usize>) -> Vec<u8> {
    if !is_sheet(page, model) {
        return Vec::new();
    }
    let line = &page.text[model.extent.clone()];
    let delimiter = line.iter().find(|byte| b",;\t".contains(byte));
    let quotes_before = page.text[model.extent.start..beside.start]
        .iter()
        .filter(|&&byte| byte == b'"');
    let mut is_quoted = quotes_before.count() % 2 == 1;
    let mut kept = Vec::new();
    for byte in &page.text[beside] {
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
