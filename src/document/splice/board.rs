//! Changing a board where it stands: the bytes of its edited cells, and its title, author or date.

use std::ops::Range;

use super::source_text::{Patch, SourceText, SpliceError, is_in_code, is_sheet};
use crate::board::{Board, Cell, Grid};
use crate::format::free_text::is_title;
use crate::format::kinds::{hodoku, jsonl};
use crate::format::record::{Cells, Kind, Layout, Sections, Span};
use crate::format::text::Line;
use crate::format::{Format, Label, Loss, Record, plain_writing, printable};

/// How much of a list is searched for the kind of blank that it uses.
const BLANK_SAMPLE: usize = 1 << 16;

/// The patches that make the board of `old` that of `new`.
pub fn board_patches(
    file: &SourceText<'_>,
    old: &Record,
    new: &Record,
) -> Result<Vec<Patch>, SpliceError> {
    let board = &new.board;
    match &old.layout {
        Layout::ReadOnly => Err(SpliceError::ReadOnly(old.kind)),
        Layout::WholeLine => Ok(vec![Patch::new(old.extent.clone(), jsonl::line_of(new))]),
        _ if old.board == *board => Ok(Vec::new()),
        _ if !board.rules().is_classic() => Err(SpliceError::CannotHold(old.kind, Loss::Rules)),
        _ if board.has_corner_marks() => Err(SpliceError::CannotHold(old.kind, Loss::CornerMarks)),
        Layout::Hodoku(_) if !hodoku::holds_marks(board) => {
            Err(SpliceError::CannotHold(old.kind, Loss::Marks))
        }
        Layout::Hodoku(_) if board.has_colours() => {
            Err(SpliceError::CannotHold(old.kind, Loss::Colours))
        }
        Layout::Hodoku(fields) => Ok(vec![Patch::new(
            fields.clone(),
            hodoku::board_and_deleted(board),
        )]),
        Layout::Sections(sections) => Ok(section_patches(file, sections, old, board)),
        puzzle if board.is_played() && file.is_lone_sdk && old.kind != Kind::Json => {
            let sections = Sections {
                puzzle: puzzle.clone(),
                puzzle_end: old.extent.end,
                ..Sections::default()
            };
            Ok(section_patches(file, &sections, old, board))
        }
        _ if board.has_entries() => Err(SpliceError::CannotHold(old.kind, Loss::Entries)),
        _ if board.has_marks() => Err(SpliceError::CannotHold(old.kind, Loss::Marks)),
        _ if board.has_colours() => Err(SpliceError::CannotHold(old.kind, Loss::Colours)),
        puzzle => Ok(cell_patches(
            file,
            puzzle,
            old.board.givens(),
            board.givens(),
        )),
    }
}

fn cell_patches(file: &SourceText<'_>, layout: &Layout, old: &Grid, new: &Grid) -> Vec<Patch> {
    let run;
    let cells = match layout {
        Layout::Cells(cells) => &**cells,
        Layout::Run(start) => {
            run = cells_of_run(file, *start);
            &run
        }
        _ => return Vec::new(),
    };
    let blank = blank_of(file, cells, old);
    let mut patches = Vec::new();
    // A row that an editor has trimmed is padded again. This is the row's end, and how far past it
    // the cells so far have reached.
    let mut padded = (0, 0);
    for cell in Cell::all().filter(|&cell| old[cell] != new[cell]) {
        let span = cells.spans[cell.index()];
        let already = if padded.0 == span.at { padded.1 } else { 0 };
        let mut bytes = vec![b' '; usize::from(span.beyond).saturating_sub(already)];
        padded = (span.at, usize::from(span.beyond) + 1);
        match new[cell] {
            Some(digit) => {
                bytes.extend(cells.quote);
                bytes.push(digit.to_ascii());
                bytes.extend(cells.quote);
            }
            None => bytes.extend(blank),
        }
        patches.push(Patch::new(span.range(), bytes));
    }
    patches
}

fn cells_of_run(file: &SourceText<'_>, start: usize) -> Cells {
    // A full board shows no blank, but the rest of its list may.
    let first_blank = file
        .text
        .iter()
        .take(BLANK_SAMPLE)
        .find(|byte| b".0".contains(byte));
    Cells {
        spans: (start..start + 81)
            .map(|at| Span {
                at,
                len: 1,
                beyond: 0,
            })
            .collect(),
        default_blank: if first_blank == Some(&b'0') { "0" } else { "." },
        quote: None,
    }
}

fn blank_of<'a>(file: &SourceText<'a>, cells: &Cells, old: &Grid) -> &'a [u8] {
    let blanks = old
        .empty_cells()
        .iter()
        .map(|cell| cells.spans[cell.index()]);
    match blanks.max_by_key(|span| span.len > 0) {
        Some(span) if cells.default_blank != " " && span.beyond == 0 => &file.text[span.range()],
        Some(_) => b" ",
        None => cells.default_blank.as_bytes(),
    }
}

fn section_patches(
    file: &SourceText<'_>,
    sections: &Sections,
    old: &Record,
    new: &Board,
) -> Vec<Patch> {
    let lines = |place: Range<usize>, text: &str| Patch::new(place, file.lines(text));
    // With the line end before it.
    let removal = |section: &Range<usize>| {
        let has_line_end = file.text[..section.start].ends_with(file.line_end.as_bytes());
        let before = if has_line_end { file.line_end.len() } else { 0 };
        Patch::new(section.start - before..section.end, "")
    };
    let is_plain_again = old.board.is_played() && !new.is_played();
    let mut patches = Vec::new();

    match &sections.heading {
        None => patches.push(lines(
            old.extent.start..old.extent.start,
            &format!("{}\n", plain_writing::PUZZLE),
        )),
        Some(heading) => {
            let keeps_colours = sections.colours.is_some() && !old.board.has_colours();
            let is_needed =
                sections.has_others || keeps_colours || file.text[heading.clone()].contains(&b'#');
            if is_plain_again && !is_needed {
                patches.push(Patch::new(heading.clone(), ""));
            }
        }
    }
    patches.extend(cell_patches(
        file,
        &sections.puzzle,
        old.board.givens(),
        new.givens(),
    ));

    let mut end = sections.puzzle_end;
    match &sections.state {
        Some((state, _)) if is_plain_again => patches.push(removal(state)),
        Some((state, layout)) => {
            end = state.end;
            patches.extend(cell_patches(file, layout, old.board.digits(), new.digits()));
        }
        None if new.is_played() => patches.push(lines(
            end..end,
            &format!("\n{}", plain_writing::state_section(new)),
        )),
        None => {}
    }
    match &sections.marks {
        Some(marks) if is_plain_again => patches.push(removal(marks)),
        _ if Cell::all().all(|cell| old.board.marks(cell) == new.marks(cell)) => {}
        Some(marks) => patches.push(lines(marks.clone(), &plain_writing::marks_section(new))),
        None => patches.push(lines(
            end..end,
            &format!("\n{}", plain_writing::marks_section(new)),
        )),
    }
    let end = sections.marks.as_ref().map_or(end, |marks| marks.end);
    match &sections.colours {
        _ if old.board.colours() == new.colours() => {}
        Some(colours) if is_plain_again => patches.push(removal(colours)),
        Some(colours) => patches.push(lines(colours.clone(), &plain_writing::colours_section(new))),
        None => patches.push(lines(
            end..end,
            &format!("\n{}", plain_writing::colours_section(new)),
        )),
    }
    patches
}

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
        if old.label(label) == text || is_left_out(label, file, old) {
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
        if is_left_out(label, file, model) {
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

/// Whether this is a label of play, whose line may not stand above such a board.
fn is_left_out(label: Label, file: &SourceText<'_>, board: &Record) -> bool {
    let has_place = || match board.kind {
        _ if is_in_code(file, board) => false,
        Kind::Sdk | Kind::Hodoku => true,
        Kind::Grid | Kind::Line => {
            !is_sheet(file, board) && (file.is_lone_sdk || board.label(label).is_some())
        }
        _ => false,
    };
    Label::OF_PLAY.contains(&label) && !has_place()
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
        let line = [self.marker(file, text), printable(text).into()].concat();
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
    can_hold.then(|| [marker, printable(text).into(), file.line_end.into()].concat())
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
            Some([&file.text[cells_end..start], printable(title).as_bytes()].concat())
        }
        (Some(start), None) if is_sheet => Some(file.text[cells_end..start].to_vec()),
        (None, Some(_)) if is_sheet => None,
        (None, Some(title)) => Some([b" ", printable(title).as_bytes()].concat()),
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
