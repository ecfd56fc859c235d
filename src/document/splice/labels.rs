//! Changing a title, author or date where it stands: on a line above its board, or after it.

use std::ops::Range;

use super::source_text::{Patch, SourceText, SpliceError, is_in_code, is_sheet};
use crate::format::free_text::is_title;
use crate::format::record::{Kind, Layout};
use crate::format::text::Line;
use crate::format::{Format, Label, Loss, Record};

/// The patches that give `old`, whose lines are `span`, the labels of `new`.
pub fn label_patches(
    file: &SourceText<'_>,
    span: &Range<usize>,
    old: &Record,
    new: &Record,
) -> Result<Vec<Patch>, SpliceError> {
    let mut patches = Vec::new();
    if matches!(old.layout, Layout::WholeLine) {
        return Ok(patches);
    }
    for label in Label::ALL {
        let text = new.label(label);
        if old.label(label) == text || (label == Label::Played && !has_place_for_time(file, old)) {
            continue;
        }
        if old.kind != Kind::Json && is_in_code(file, old) {
            return Err(SpliceError::LabelInCode(Loss::of_label(label)));
        }
        let cannot_hold = || SpliceError::CannotHold(old.kind, Loss::of_label(label));
        let patch = if old.kind == Kind::Json {
            None
        } else if let Some(line) = LabelLine::find(file, span, old, label) {
            line.changed_to(file, text, old)
        } else if goes_after_board(file, old, label) {
            title_after_board(file, old, text)
        } else if let Some(text) = text.filter(|_| old.label(label).is_none()) {
            let line = label_line(file, old, label, usual_marker(file, old, label), text);
            line.map(|line| Patch::new(span.start..span.start, line))
        } else {
            None
        };
        patches.push(patch.ok_or_else(cannot_hold)?);
    }
    Ok(patches)
}

/// The lines that go above a new board, in the manner of `model`.
pub fn lines_above(
    file: &SourceText<'_>,
    span: &Range<usize>,
    model: &Record,
    new: &Record,
) -> Result<Vec<u8>, SpliceError> {
    let mut lines = Vec::new();
    for label in Label::ALL {
        if label == Label::Played && !has_place_for_time(file, model) {
            continue;
        }
        let Some(text) = new
            .label(label)
            .filter(|_| !goes_after_board(file, model, label))
        else {
            continue;
        };
        let marker = match LabelLine::find(file, span, model, label) {
            Some(line) => line.marker(file, text),
            None => usual_marker(file, model, label),
        };
        let line = label_line(file, model, label, marker, text);
        lines.extend(line.ok_or(SpliceError::CannotHold(model.kind, Loss::of_label(label)))?);
    }
    Ok(lines)
}

/// Whether a `#T` line may stand above the board. Elsewhere the time played is left out.
fn has_place_for_time(file: &SourceText<'_>, board: &Record) -> bool {
    match board.kind {
        _ if is_in_code(file, board) => false,
        Kind::Sdk | Kind::Hodoku => true,
        Kind::Grid | Kind::Line => {
            !is_sheet(file, board) && (file.is_lone_sdk || board.time_played().is_some())
        }
        _ => false,
    }
}

/// A label on a line of its own.
struct LabelLine {
    line: Range<usize>,
    /// The offset at which the label itself begins.
    text_start: usize,
}

impl LabelLine {
    fn find(
        file: &SourceText<'_>,
        span: &Range<usize>,
        record: &Record,
        label: Label,
    ) -> Option<Self> {
        let expected = record.label(label)?;
        let markers: &[&str] = match label {
            Label::Title => &["%", label.header(), ""],
            _ => &[label.header()],
        };
        file.lines_in(span.clone()).find_map(|range| {
            let line = Line::new(0, range.start, &file.text[range.clone()]);
            let text = markers
                .iter()
                .filter_map(|marker| line.trimmed().strip_prefix(marker.as_bytes()))
                .find(|text| line.label(text).as_deref() == Some(expected))?;
            let start = line.position_of(text.trim_ascii_start());
            Some(Self {
                line: range,
                text_start: line.span(start..start).at,
            })
        })
    }

    /// What stands before the label, mended where it would not do for `text`.
    fn marker(&self, file: &SourceText<'_>, text: &str) -> Vec<u8> {
        let mut marker = file.text[self.line.start..self.text_start].to_vec();
        let is_bare = marker.trim_ascii().is_empty();
        if is_bare && !(text.starts_with(char::is_alphabetic) && is_title(text.as_bytes())) {
            marker.extend(b"% ");
        } else if marker.last().is_some_and(u8::is_ascii_alphabetic)
            && text.starts_with(char::is_lowercase)
        {
            // The header's letter would begin a word, and the line would be a mere comment.
            marker.push(b' ');
        }
        marker
    }

    fn changed_to(self, file: &SourceText<'_>, text: Option<&str>, old: &Record) -> Option<Patch> {
        let Some(text) = text else {
            return Some(Patch::new(
                self.line.start..file.after_line_end(self.line.end),
                "",
            ));
        };
        let line = [self.marker(file, text), file.words(text)].concat();
        (!is_sheet(file, old) || is_safe_in_a_sheet(text)).then(|| Patch::new(self.line, line))
    }
}

fn usual_marker(file: &SourceText<'_>, board: &Record, label: Label) -> Vec<u8> {
    match (label, board.kind) {
        (Label::Title, Kind::Grid) if file.named_as != Some(Format::Sdk) => "% ".into(),
        _ => format!("{} ", label.header()).into(),
    }
}

/// A label's line with its line end. None if such a board has no lines above it.
fn label_line(
    file: &SourceText<'_>,
    board: &Record,
    label: Label,
    marker: Vec<u8>,
    text: &str,
) -> Option<Vec<u8>> {
    let can_hold = match board.kind {
        Kind::Grid => {
            !is_sheet(file, board) || (board.label(label).is_some() && is_safe_in_a_sheet(text))
        }
        Kind::Line => file.is_lone_sdk,
        kind => matches!(kind, Kind::Sdk | Kind::Hodoku),
    };
    can_hold.then(|| [marker, file.words(text), file.line_end.into()].concat())
}

fn goes_after_board(file: &SourceText<'_>, board: &Record, label: Label) -> bool {
    label == Label::Title
        && board.kind == Kind::Line
        && (!file.is_lone_sdk || board.title.is_some())
}

/// Where the title of a one-line board begins, if it stands after the board.
pub fn start_of_title(file: &SourceText<'_>, board: &Record) -> Option<usize> {
    let title = board.title.as_deref()?;
    let tail = board.layout.cells_range()?.end..board.extent.end;
    let line = Line::new(0, tail.start, &file.text[tail]);
    let is_start = |&at: &usize| {
        line.plain()[at] != b' ' && line.label(&line.plain()[at..]).as_deref() == Some(title)
    };
    // A title follows its board closely, and this search would be slow along a very long line.
    let start = (0..line.plain().len().min(100)).find(is_start)?;
    Some(line.span(start..start).at)
}

/// What follows the cells of a one-line board like `board` if it has this title. None if there is
/// no place for a title, and empty if the line has never had one.
pub fn tail_with_title(
    file: &SourceText<'_>,
    board: &Record,
    title: Option<&str>,
) -> Option<Vec<u8>> {
    let cells_end = board.layout.cells_range()?.end;
    let is_sheet = is_sheet(file, board);
    match (start_of_title(file, board), title) {
        (_, Some(title)) if is_sheet && !is_safe_in_a_sheet(title) => None,
        (Some(start), Some(title)) => {
            Some([&file.text[cells_end..start], &file.words(title)].concat())
        }
        (Some(start), None) if is_sheet => Some(file.text[cells_end..start].to_vec()),
        (None, Some(_)) if is_sheet => None,
        (None, Some(title)) => Some([b" ", &file.words(title)[..]].concat()),
        (_, None) => Some(Vec::new()),
    }
}

fn title_after_board(file: &SourceText<'_>, old: &Record, title: Option<&str>) -> Option<Patch> {
    let tail = old.layout.cells_range()?.end..old.extent.end;
    // A rating or a solution there is not ours to replace.
    let is_free =
        start_of_title(file, old).is_some() || file.text[tail.clone()].trim_ascii().is_empty();
    let text = tail_with_title(file, old, title).filter(|_| is_free)?;
    Some(Patch::new(tail, text))
}

/// A spreadsheet would show this as one field of text, and not run it as a formula.
fn is_safe_in_a_sheet(text: &str) -> bool {
    !text.starts_with(['=', '+', '-', '@']) && !text.contains([',', ';', '"'])
}
