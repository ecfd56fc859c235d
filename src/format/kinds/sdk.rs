//! `.sdk` with SadMan's sections. Without them it is a grid under `#` headers, and is read as one.

use std::ops::Range;

use super::{grid, line, spaced};
use crate::board::{Board, Cell, DigitSet, Grid};
use crate::format::error::printable;
use crate::format::record::{Kind, Layout, Sections};
use crate::format::scan::{Line, Parsed, Scanner, Shape, fields};
use crate::format::{ReadError, Record};

pub const PUZZLE: &str = "[Puzzle]";
const STATE: &str = "[State]";
const MARKS: &str = "[PencilMarks]";

pub fn write(record: &Record) -> String {
    let named = [("#A ", &record.author), ("#D ", &record.title)];
    let named = named
        .into_iter()
        .filter_map(|(header, text)| Some(format!("{header}{}", text.as_ref()?)));
    let mut parts: Vec<String> = named
        .chain(record.headers.iter().cloned())
        .map(|header| printable(&header))
        .collect();
    let board = &record.board;
    parts.push(if board.is_played() {
        with_sections(board)
    } else {
        rows(board.givens())
    });
    parts.join("\n") + "\n"
}

/// The board under a `[Puzzle]` heading, and the sections that it needs.
pub fn with_sections(board: &Board) -> String {
    let mut parts = vec![PUZZLE.to_string(), rows(board.givens())];
    parts.extend(board.is_played().then(|| state_section(board)));
    parts.extend(board.has_marks().then(|| marks_section(board)));
    parts.join("\n")
}

fn rows(grid: &Grid) -> String {
    grid.to_ascii()
        .chunks(9)
        .map(String::from_utf8_lossy)
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn state_section(board: &Board) -> String {
    format!("{STATE}\n{}", rows(board.digits()))
}

pub fn marks_section(board: &Board) -> String {
    let marks: Vec<String> = Cell::all().map(|cell| board.marks(cell).join("")).collect();
    format!(
        "{MARKS}\n{}",
        marks
            .chunks(9)
            .map(|row| row.join(","))
            .collect::<Vec<_>>()
            .join("\n")
    )
}

fn is_named(line: &Line, name: &str) -> bool {
    line.trimmed().eq_ignore_ascii_case(name.as_bytes())
}

fn is_heading(line: &Line) -> bool {
    matches!(line.trimmed(), [b'[', name @ .., b']'] if name.first().is_some_and(u8::is_ascii_alphabetic) && !name.contains(&b','))
}

pub fn read(scanner: &mut Scanner<'_>, line: &Line) -> bool {
    let is_sdk = [PUZZLE, STATE, MARKS, "[Colours]"]
        .iter()
        .any(|name| is_named(line, name));
    if is_sdk {
        // Past a damaged section, nothing tells the rows of the others from boards.
        let board = sections(scanner, line).map_err(ReadError::into_fatal);
        scanner.emit(board);
    }
    is_sdk
}

fn sections(scanner: &mut Scanner<'_>, first: &Line) -> Result<Record, ReadError> {
    let mut sections = Sections::default();
    let mut puzzle = None;
    let mut state = None;
    let mut marks = None;
    let mut in_unknown = false;
    while let Some(line) = scanner
        .peek(0)
        .filter(|line| !(is_named(line, PUZZLE) && puzzle.is_some()))
    {
        if is_named(&line, PUZZLE) {
            let record = section_board(scanner, &line)?;
            sections.heading = Some(line.extent().start..record.extent.start);
            sections.puzzle_end = record.extent.end;
            puzzle = Some(record.board);
            sections.puzzle = record.layout;
        } else if is_named(&line, STATE) && state.is_none() {
            let record = section_board(scanner, &line)?;
            sections.state = Some((line.extent().start..record.extent.end, record.layout));
            state = Some((*record.board.digits(), line.clone()));
        } else if is_named(&line, MARKS) && marks.is_none() {
            let (sets, extent) = section_marks(scanner, &line)?;
            marks = Some(sets);
            sections.marks = Some(extent);
        } else if is_heading(&line) || in_unknown {
            in_unknown = true;
            sections.has_others = true;
            scanner.passed_over_text = true;
            scanner.discard();
            continue;
        } else if matches!(scanner.shape(0).as_deref(), Some(Shape::Row(_))) {
            break;
        } else {
            scanner.pass_over();
        }
        in_unknown = false;
    }

    let mut board =
        puzzle.ok_or_else(|| first.error(0, "this .sdk file has sections, but no [Puzzle]"))?;
    if let Some((state, heading)) = state {
        if let Some((cell, given)) = board
            .givens()
            .iter()
            .find(|&(cell, given)| state[cell].is_some_and(|digit| digit != given))
        {
            return Err(heading.error(
                0,
                &format!("[State] contradicts the given {given} at {cell}"),
            ));
        }
        board.enter_all(&state);
    }
    for (cell, marks) in Cell::all().zip(marks.into_iter().flatten()) {
        board.set_marks(cell, marks);
    }
    let extent = first.extent().start..sections.puzzle_end;
    Ok(Record {
        extent,
        ..Record::new(board, Kind::Sdk, Layout::Sections(Box::new(sections)))
    })
}

/// Skips a heading, and reads the board under it.
fn section_board(scanner: &mut Scanner<'_>, heading: &Line) -> Result<Record, ReadError> {
    scanner.skip(1);
    while matches!(scanner.shape(0).as_deref(), Some(Shape::Comment)) {
        scanner.pass_over();
    }
    let from = scanner.after_gaps(0);
    let on_one_line = scanner
        .peek(from)
        .and_then(|first| line::parse(scanner, &first));
    let parsed = on_one_line.map(|board| Parsed {
        end: from + 1,
        board,
    });
    let parsed = parsed
        .or_else(|| spaced::parse(scanner, 0))
        .or_else(|| grid::parse(scanner, from));
    let parsed = parsed.ok_or_else(|| heading.error(0, "this section holds no board"))?;
    scanner.skip(parsed.end);
    parsed.board
}

/// Skips a heading, and reads the nine rows of nine fields under it.
fn section_marks(
    scanner: &mut Scanner<'_>,
    heading: &Line,
) -> Result<(Vec<DigitSet>, Range<usize>), ReadError> {
    scanner.skip(1);
    let mut marks = Vec::new();
    let mut extent = heading.extent();
    while marks.len() < 81 {
        let line = scanner.peek(0).filter(|line| !is_heading(line));
        let line = line.ok_or_else(|| {
            heading.error(
                0,
                &format!("this section has {} rows, not 9", marks.len() / 9),
            )
        })?;
        scanner.discard();
        if line.trimmed().is_empty() || line.is_comment() {
            continue;
        }
        let row: Vec<Range<usize>> = fields(line.plain(), b',').take(100).collect();
        if row.len() != 9 {
            return Err(line.error(
                line.plain().len(),
                &format!("this row of marks has {} fields, not 9", row.len()),
            ));
        }
        for field in row {
            let digits = DigitSet::from_ascii(line.plain()[field.clone()].trim_ascii());
            marks.push(digits.ok_or_else(|| {
                line.error(field.start, "marks are digits from 1 to 9, each once")
            })?);
        }
        extent.end = line.extent().end;
    }
    Ok((marks, extent))
}
