//! `.sdk` with SadMan's sections. Without them it is a grid under `#` headers, and is read as one.

use std::ops::Range;

use super::grid::{self, special};
use super::lines::{Class, LineQueue, Parsed};
use super::notes::Notes;
use crate::board::{Cell, DigitSet, Grid};
use crate::format::plain_writing::{COLOURS, MARKS, PUZZLE, STATE};
use crate::format::record::{Kind, Layout, Sections};
use crate::format::text::{Line, fields};
use crate::format::{Cause, ReadError, Record, limits};
use crate::rules::{self, FEWEST_CLUES};

fn is_named(line: &Line, name: &str) -> bool {
    line.trimmed().eq_ignore_ascii_case(name.as_bytes())
}

/// `[Puzzle]`, or `[Puzzle 2]`.
fn heads_puzzle(line: &Line) -> bool {
    let name = &PUZZLE.as_bytes()[..PUZZLE.len() - 1];
    line.trimmed()
        .split_at_checked(name.len())
        .is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(name)
                && rest.ends_with(b"]")
                && !rest[0].is_ascii_alphabetic()
        })
}

pub fn begins(line: &Line) -> bool {
    heads_puzzle(line)
        || [STATE, MARKS, COLOURS]
            .iter()
            .any(|name| is_named(line, name))
}

/// Takes all the sections of one board, also if it is damaged.
pub fn read(lines: &mut LineQueue<'_>, notes: &mut Notes) -> Result<Record, ReadError> {
    let mut parts = Parts::default();
    let mut fault = None;
    let first = lines.peek(0);
    let mut is_in_unknown = false;
    let mut taken = 0;
    while let Some(next) = lines
        .peek(0)
        .filter(|_| taken < limits::LINES_WITHOUT_A_BOARD)
    {
        let line = &next.line;
        taken += 1;
        let outcome = match next.class {
            Class::Section if heads_puzzle(line) && parts.has_begun => break,
            Class::Section if heads_puzzle(line) => parts.read_puzzle(lines, notes, line),
            Class::Section if is_named(line, STATE) && parts.state.is_none() => {
                parts.read_state(lines, notes, line)
            }
            Class::Section if is_named(line, MARKS) && parts.marks.is_none() => {
                parts.read_marks(lines, line)
            }
            Class::Section if is_named(line, COLOURS) && parts.take_colours(lines, line) => Ok(()),
            Class::Section if !is_named(line, COLOURS) && parts.heads_another_puzzle(lines) => {
                break;
            }
            Class::Boards(_) | Class::Row(_) | Class::Opening if !is_in_unknown => break,
            Class::Section => {
                parts.sections.has_others = true;
                is_in_unknown = true;
                lines.skip(1);
                continue;
            }
            _ => {
                parts.has_other_text |= !is_in_unknown && notes.absorb(line, &next.class);
                let end = lines.taken_to;
                lines.skip(1);
                if matches!(next.class, Class::Gap) {
                    lines.taken_to = end;
                }
                continue;
            }
        };
        // What is left of a damaged section is passed over with it.
        is_in_unknown = outcome.is_err();
        fault = fault.or(outcome.err());
    }
    match (fault, first) {
        (Some(fault), _) => Err(fault),
        (None, Some(first)) => parts.into_record(&first.line),
        (None, None) => Err(ReadError::whole(Cause::no_board())),
    }
}

#[derive(Default)]
struct Parts {
    has_begun: bool,
    puzzle: Option<Record>,
    /// The grid of `[State]`, with its heading for the error if it contradicts the puzzle.
    state: Option<(Grid, Line)>,
    marks: Option<Vec<DigitSet>>,
    colours: Grid,
    sections: Sections,
    has_other_text: bool,
}

impl Parts {
    fn read_puzzle(
        &mut self,
        lines: &mut LineQueue<'_>,
        notes: &mut Notes,
        heading: &Line,
    ) -> Result<(), ReadError> {
        self.has_begun = true;
        let record = board_under(lines, notes, heading)?;
        self.sections.heading = Some(heading.extent().start..record.extent.start);
        self.sections.puzzle_end = record.extent.end;
        self.sections.puzzle = record.layout.clone();
        self.puzzle = Some(record);
        Ok(())
    }

    fn read_state(
        &mut self,
        lines: &mut LineQueue<'_>,
        notes: &mut Notes,
        heading: &Line,
    ) -> Result<(), ReadError> {
        let record = board_under(lines, notes, heading)?;
        self.sections.state = Some((heading.extent().start..record.extent.end, record.layout));
        self.state = Some((*record.board.digits(), heading.clone()));
        Ok(())
    }

    /// Nine rows of nine fields.
    fn read_marks(&mut self, lines: &mut LineQueue<'_>, heading: &Line) -> Result<(), ReadError> {
        lines.skip(1);
        let mut marks = Vec::new();
        while marks.len() < 81 {
            let next = lines
                .peek(0)
                .filter(|next| !matches!(next.class, Class::Section));
            let next = next.ok_or_else(|| {
                heading.error(
                    0,
                    format!("this section has {} rows, not 9", marks.len() / 9),
                )
            })?;
            lines.skip(1);
            if !next.line.is_comment() && !next.line.trimmed().is_empty() {
                marks.extend(row_of_marks(&next.line)?);
            }
        }
        self.marks = Some(marks);
        self.sections.marks = Some(heading.extent().start..lines.taken_to);
        Ok(())
    }

    /// Nine lines of nine digits or dots. In any other form it is kept as an unknown section.
    fn take_colours(&mut self, lines: &mut LineQueue<'_>, heading: &Line) -> bool {
        let row = |ahead| {
            let next = lines.peek(ahead)?;
            let text = str::from_utf8(next.line.trimmed()).ok()?;
            (text.len() == 9).then(|| text.to_string())
        };
        let text: Option<String> = (1..=9).map(row).collect();
        let Some(colours) = text
            .and_then(|text| text.parse().ok())
            .filter(|_| self.sections.colours.is_none())
        else {
            return false;
        };
        lines.skip(10);
        self.colours = colours;
        self.sections.colours = Some(heading.extent().start..lines.taken_to);
        true
    }

    /// Whether an unknown section holds a puzzle of its own, and not something about this one.
    fn heads_another_puzzle(&self, lines: &mut LineQueue<'_>) -> bool {
        let other = board_at(lines, 1).and_then(|parsed| parsed.board.ok());
        other
            .zip(self.puzzle.as_ref())
            .is_some_and(|(other, puzzle)| {
                let (other, puzzle) = (other.board.givens(), puzzle.board.givens());
                // A board with fewer clues fits too many grids for a fit to mean anything.
                other.filled().len() >= FEWEST_CLUES
                    && !other.is_full()
                    && !other.extends(puzzle)
                    && rules::is_valid(other)
            })
    }

    fn into_record(self, first: &Line) -> Result<Record, ReadError> {
        let mut board = self
            .puzzle
            .ok_or_else(|| first.error(0, "this .sdk file has sections, but no [Puzzle]"))?
            .board;
        if let Some((state, heading)) = self.state {
            let contradicts =
                |&(cell, given): &(Cell, _)| state[cell].is_some_and(|digit| digit != given);
            if let Some((cell, given)) = board.givens().iter().find(contradicts) {
                return Err(heading.error(
                    0,
                    format!("[State] contradicts the given {given} at {cell}"),
                ));
            }
            board.enter_all(&state);
        }
        for (cell, marks) in Cell::all().zip(self.marks.into_iter().flatten()) {
            board.set_marks(cell, marks);
        }
        board.set_colours(self.colours);
        Ok(Record {
            extent: first.extent().start..self.sections.puzzle_end,
            has_other_text: self.has_other_text || self.sections.has_others,
            ..Record::new(board, Kind::Sdk, Layout::Sections(Box::new(self.sections)))
        })
    }
}

/// Takes a heading, and the board under it.
fn board_under(
    lines: &mut LineQueue<'_>,
    notes: &mut Notes,
    heading: &Line,
) -> Result<Record, ReadError> {
    lines.skip(1);
    while let Some(comment) = lines
        .peek(0)
        .filter(|next| matches!(next.class, Class::Comment))
    {
        notes.absorb(&comment.line, &comment.class);
        lines.skip(1);
    }
    let parsed =
        board_at(lines, 0).ok_or_else(|| heading.error(0, "this section holds no board"))?;
    lines.skip(parsed.end);
    parsed.board
}

fn board_at(lines: &mut LineQueue<'_>, from: usize) -> Option<Parsed> {
    let first = lines.after_gaps(from);
    if let Class::Boards(boards) = &lines.peek(first)?.class {
        return Some(Parsed {
            end: first + 1,
            board: boards[0].clone(),
        });
    }
    special::parse_spaced(lines, from).or_else(|| grid::parse(lines, first, true))
}

fn row_of_marks(line: &Line) -> Result<Vec<DigitSet>, ReadError> {
    let row = fields(line.plain(), b',');
    if row.len() != 9 {
        return Err(line.error(
            line.plain().len(),
            format!("this row of marks has {} fields, not 9", row.len()),
        ));
    }
    let marks = |field: Range<usize>| {
        DigitSet::from_ascii(line.plain()[field.clone()].trim_ascii())
            .ok_or_else(|| line.error(field.start, "marks are digits from 1 to 9, each once"))
    };
    row.into_iter().map(marks).collect()
}
