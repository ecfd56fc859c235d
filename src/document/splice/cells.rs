//! Changing a board where it stands: the bytes of the edited cells, and no others.

use std::ops::Range;

use super::source_text::{Patch, SourceText, SpliceError};
use crate::board::{Board, Cell, Grid};
use crate::format::kinds::{hodoku, jsonl};
use crate::format::record::{Cells, Kind, Layout, Sections, Span};
use crate::format::{Loss, Record, plain_writing};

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
