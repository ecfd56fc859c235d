//! Grouping lines into boards. The class of the next line picks the one rule that applies.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use super::class::Class;
use super::lines::{Classified, Lines, Parsed};
use super::notes::Notes;
use super::{grid, one_line, other_sizes, outline, sections, simple_sudoku, spaced};
use crate::board::Grid;
use crate::format::kinds::{Brackets, board_word, nested};
use crate::format::record::Kind;
use crate::format::text::{Input, Line, ends_within_quotes};
use crate::format::{ReadError, Record, limits};
use crate::rules;

/// Lines that may stand between a puzzle and its solution: a frame, gaps and a heading.
const LINES_BETWEEN: usize = 8;
/// A field of a data set that is not closed within this many lines never is.
const LONGEST_RECORD: usize = 50;
/// A longer block with no board in it is not searched again line by line.
const LONGEST_PUT_BACK: usize = 1 << 18;

pub struct Found {
    pub board: Result<Record, ReadError>,
    /// The bytes of its lines. Empty if it shares them with others.
    pub span: Range<usize>,
}

impl Found {
    pub fn nested(board: Result<Record, ReadError>) -> Self {
        Self { board, span: 0..0 }
    }
}

/// What came last, which decides what a doubtful line is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Grid,
    /// A board on one line, with its givens unless it was damaged.
    Line(Option<Grid>),
}

pub struct Grammar<'a> {
    pub lines: Lines<'a>,
    pub passed_over_text: bool,
    notes: Notes,
    last: Last,
    /// The delimiter of the data set that is being read.
    data_set: Option<u8>,
}

impl<'a> Grammar<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            lines: Lines::new(Input::new(source)),
            passed_over_text: false,
            notes: Notes::default(),
            last: Last::Nothing,
            data_set: None,
        }
    }

    /// Within a list, with nothing said of the next board.
    pub fn is_between_lines(&self) -> bool {
        matches!(self.last, Last::Line(_)) && self.notes.is_empty() && self.lines.is_caught_up()
    }

    pub fn finish(&mut self) {
        self.passed_over_text |= !self.notes.is_empty();
    }

    /// Takes at least one line, or gives the next another class.
    pub fn step(&mut self, found: &mut VecDeque<Found>) {
        let Some(first) = self.lines.peek(0) else {
            return;
        };
        let start = first.line.extent().start;
        if let Some(boards) = self.record_over_lines(&first) {
            self.one_line(boards, start, found);
            return;
        }
        let board = match first.class {
            Class::Boards(_) => {
                drop(first);
                let boards = self.lines.take_boards();
                self.one_line(boards, start, found);
                return;
            }
            Class::Opening => {
                self.brackets(&first.line, found);
                return;
            }
            Class::Section if sections::begins(&first.line) => {
                Some(sections::read(&mut self.lines, &mut self.notes))
            }
            Class::Header { delimiter } => {
                self.data_set = Some(delimiter);
                self.lines.skip(1);
                return;
            }
            Class::Comment | Class::Move | Class::Section => None,
            Class::Gap | Class::Rule | Class::Row(_) | Class::Prose => self.rows(&first),
        };
        match board {
            Some(board) => self.emit(board, start, found),
            None => self.pass_over(),
        }
    }

    fn pass_over(&mut self) {
        if let Some(next) = self.lines.peek(0) {
            self.passed_over_text |= self.notes.absorb(&next.line, &next.class);
            self.lines.skip(1);
        }
    }

    /// Gives a board the notes above it.
    fn emit(
        &mut self,
        mut board: Result<Record, ReadError>,
        start: usize,
        found: &mut VecDeque<Found>,
    ) {
        let notes = std::mem::take(&mut self.notes);
        let start = notes.start().map_or(start, |above| above.min(start));
        if let Ok(record) = &mut board {
            notes.describe(record);
            self.last = Last::Grid;
        } else if self.last == Last::Nothing {
            self.last = Last::Grid;
        }
        found.push_back(Found {
            board,
            span: start..self.lines.taken_to,
        });
    }

    fn one_line(
        &mut self,
        mut boards: Vec<Result<Record, ReadError>>,
        start: usize,
        found: &mut VecDeque<Found>,
    ) {
        if let [Ok(record)] = &mut boards[..]
            && self.is_solution_of_a_line(record)
        {
            self.passed_over_text = true;
            return;
        }
        let givens = boards
            .last()
            .and_then(|last| last.as_ref().ok())
            .map(|record| *record.board.givens());
        let takes_notes = match &boards[..] {
            // What stands above a list speaks of all of it, not of its first board.
            [Ok(record)] if matches!(record.kind, Kind::Line | Kind::Link) => {
                !matches!(self.last, Last::Line(_)) && self.notes.has_headers()
            }
            [Ok(record)] => record.kind != Kind::Jsonl,
            _ => false,
        };
        if takes_notes {
            self.emit(boards.remove(0), start, found);
        } else {
            self.passed_over_text |= !std::mem::take(&mut self.notes).is_empty();
            let span = if boards.len() == 1 {
                start..self.lines.taken_to
            } else {
                0..0
            };
            found.extend(boards.into_iter().map(|board| Found {
                board,
                span: span.clone(),
            }));
        }
        self.last = Last::Line(givens);
    }

    /// In a list every line counts, unless words say that it is more than the next board.
    fn is_solution_of_a_line(&mut self, record: &Record) -> bool {
        let givens = record.board.givens();
        if !(record.has_words_before || self.notes.has_heading())
            || record.kind != Kind::Line
            || !givens.is_full()
        {
            return false;
        }
        if matches!(self.last, Last::Line(Some(puzzle)) if solves(givens, &puzzle)) {
            self.last = Last::Line(None);
            return true;
        }
        let next = self.after_heading(0).and_then(|at| self.lines.peek(at));
        next.is_some_and(|next| matches!(&next.class, Class::Boards(boards) if matches!(&boards[..], [Ok(puzzle)] if solves(givens, puzzle.board.givens()))))
    }

    /// The boards of a data set's record whose quoted field goes on in later lines.
    fn record_over_lines(&mut self, first: &Classified) -> Option<Vec<Result<Record, ReadError>>> {
        let delimiter = self
            .data_set
            .filter(|&delimiter| ends_within_quotes(first.line.raw(), delimiter))?;
        let mut text = Vec::new();
        let mut is_closed_by = |line: &Line| {
            text.extend_from_slice(line.raw());
            !ends_within_quotes(&text, delimiter)
        };
        let last = (0..LONGEST_RECORD).find(|&ahead| {
            self.lines
                .peek(ahead)
                .is_some_and(|next| is_closed_by(&next.line))
        })?;
        let record = self
            .lines
            .take_block(|line| line.number() == first.line.number() + last);
        let boards =
            record.map_or_else(|error| vec![Err(error)], |record| one_line::boards(&record));
        Some(if boards.is_empty() {
            vec![Err(first.line.error(0, NO_BOARD_IN_RECORD))]
        } else {
            boards
        })
    }

    /// JSON or source code that goes on over lines.
    fn brackets(&mut self, first: &Line, found: &mut VecDeque<Found>) {
        let mut brackets = Brackets::default();
        let block = self.lines.take_block(|line| {
            brackets.follow(line.raw());
            !brackets.are_open() || brackets.are_too_deep
        });
        let too_deep = format!(
            "these brackets are nested too deeply: the limit is {} levels",
            limits::NESTING
        );
        let block = match block {
            Ok(block) if !brackets.are_too_deep => block,
            other => {
                let error = other
                    .err()
                    .unwrap_or_else(|| first.error(0, &too_deep).into_fatal());
                found.push_back(Found::nested(Err(error)));
                return;
            }
        };
        let mut boards = nested::boards(&block);
        if boards.is_empty() && block.raw().len() <= LONGEST_PUT_BACK {
            self.lines.put_back(&block);
            return;
        }
        if boards.is_empty() {
            boards.push(Err(
                first.error(0, "these brackets hold no board of nine rows of nine")
            ));
        } else if brackets.are_open() && boards.iter().all(Result::is_ok) {
            boards.push(Err(first.error(
                0,
                "a bracket here is never closed, so the text may be cut short",
            )));
        }
        let start = first.extent().start;
        if matches!(&boards[..], [only] if !only.as_ref().is_ok_and(|only| only.kind == Kind::Jsonl))
        {
            self.emit(boards.remove(0), start, found);
        }
        self.last = Last::Grid;
        found.extend(boards.into_iter().map(Found::nested));
    }

    /// A line that may begin a grid, or be what is left of a board. None if it is neither.
    fn rows(&mut self, first: &Classified) -> Option<Result<Record, ReadError>> {
        if let Some(Parsed { end, board }) = outline::parse(&mut self.lines) {
            self.lines.skip(end);
            return Some(board);
        }
        let is_in_list = matches!(self.last, Last::Line(_)) || self.data_set.is_some();
        if let Some(Parsed { end, board }) = other_sizes::parse(&mut self.lines, is_in_list) {
            self.lines.skip(end);
            // At the start, it speaks for the file.
            return Some(board.map_err(|error| {
                if self.last == Last::Nothing {
                    error.into_fatal()
                } else {
                    error
                }
            }));
        }
        let spaced = (!is_in_list)
            .then(|| spaced::parse(&mut self.lines, 0))
            .flatten();
        if let Some(Parsed { end, board }) =
            spaced.or_else(|| grid::parse(&mut self.lines, 0, self.last == Last::Nothing))
        {
            self.lines.skip(end);
            return Some(board.and_then(|record| self.with_sequel(record)));
        }
        let error = self.fragment(&first.line, is_in_list)?;
        self.lines.skip(1);
        Some(Err(error))
    }

    /// In a list, what is left of a board must not pass for a title.
    fn fragment(&self, line: &Line, is_in_list: bool) -> Option<ReadError> {
        let text = line.trimmed();
        let is_record = self
            .data_set
            .is_some_and(|delimiter| text.contains(&delimiter))
            && text.iter().any(u8::is_ascii_digit);
        match one_line::fragment_in(text, is_in_list) {
            Some(word) => board_word::read(line, word).err(),
            None => is_record.then(|| line.error(0, NO_BOARD_IN_RECORD)),
        }
    }

    /// A grid with what follows it and belongs to it: the state of its game, its solution, or the
    /// puzzle that it is the solution of.
    fn with_sequel(&mut self, mut record: Record) -> Result<Record, ReadError> {
        if record.kind != Kind::Grid || simple_sudoku::add_game(&mut self.lines, &mut record)? {
            return Ok(record);
        }
        let Some(from) = self.after_heading(0) else {
            return Ok(record);
        };
        // Two puzzles are no pair, and this spares reading each grid of a file twice.
        let is_unsolved =
            |class: &Class| matches!(class, Class::Row(row) if row.is_plainly_unsolved());
        if !record.board.givens().is_full() && self.lines.is(from, is_unsolved) {
            return Ok(record);
        }
        let Some(Parsed {
            end,
            board: Ok(mut next),
        }) = grid::parse(&mut self.lines, from, false)
        else {
            return Ok(record);
        };
        if next.kind == Kind::Grid && solves(next.board.givens(), record.board.givens()) {
            self.lines.skip(end);
            record.note_solution();
        } else if next.kind == Kind::Grid && solves(record.board.givens(), next.board.givens()) {
            self.notes.forget_heading();
            for _ in 0..from {
                self.pass_over();
            }
            self.lines.skip(end - from);
            next.note_solution();
            record = next;
        }
        Ok(record)
    }

    /// The next line from `from` on that is no gap, heading or foot of a frame. None at a stated
    /// title, which makes a board of whatever follows it.
    fn after_heading(&mut self, from: usize) -> Option<usize> {
        for at in from..from + LINES_BETWEEN {
            let next = self.lines.peek(at)?;
            match &next.class {
                Class::Comment if Notes::states_other_title(&next.line) => return None,
                Class::Gap | Class::Prose | Class::Comment | Class::Section
                    if !sections::begins(&next.line) => {}
                Class::Rule if at == from => {}
                _ => return Some(at),
            }
        }
        None
    }
}

const NO_BOARD_IN_RECORD: &str = "this record of the data set holds no board";

/// A board with fewer clues than any sound puzzle fits too many grids for that to mean anything.
fn solves(full: &Grid, puzzle: &Grid) -> bool {
    full.is_full()
        && full.extends(puzzle)
        && (17..81).contains(&puzzle.filled().len())
        && rules::is_valid(full)
}
