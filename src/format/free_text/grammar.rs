//! Grouping lines into boards. The class of the next line picks the one rule that applies.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use super::blocks::{self, DataSet};
use super::companions::{self, Companion};
use super::grid::{self, other_sizes, special};
use super::lines::{Class, LineQueueOf, Parsed};
use super::notes::Notes;
use super::{one_line, sections};
use crate::board::{Grid, RulesError};
use crate::format::kinds::beside::{self, Mask};
use crate::format::kinds::board_word;
use crate::format::record::{Kind, Layout};
use crate::format::text::{Input, Line};
use crate::format::{ReadError, ReadErrorKind, Record};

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

pub struct Grammar<Source: ?Sized> {
    pub passed_over_text: bool,
    notes: Notes,
    last: Last,
    data_set: Option<DataSet>,
    pub lines: LineQueueOf<Source>,
}

impl<Source> Grammar<Source> {
    pub fn new(input: Input<Source>) -> Self {
        Self {
            lines: LineQueueOf::new(input),
            passed_over_text: false,
            notes: Notes::default(),
            last: Last::Nothing,
            data_set: None,
        }
    }
}

impl Grammar<dyn Read + '_> {
    /// Whether it is within a list, with nothing said of the next board.
    pub fn is_between_lines(&self) -> bool {
        matches!(self.last, Last::Line(_)) && self.notes.is_untouched() && self.lines.is_caught_up()
    }

    /// Between the lines of a list, a plain line is a board whatever follows it, and needs no look ahead.
    /// Any other line is left for [`Self::step`].
    #[inline]
    pub fn next_in_list(&mut self) -> Option<Record> {
        let line = self.lines.read()?;
        let record = one_line::plain(&line);
        match &record {
            Some(record) => {
                self.lines.taken_to = record.extent.end;
                self.last = Last::Line(Some(*record.board.givens()));
            }
            None => self.lines.add_ahead(line),
        }
        record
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
        if let Some(data_set) = self.data_set
            && let Some(boards) = data_set.take_long_record(&first.line, &mut self.lines)
        {
            self.one_line(boards, start, found);
            return;
        }
        let is_in_list = matches!(self.last, Last::Line(_)) || self.data_set.is_some();
        let board = match first.class {
            Class::Boards(_)
                if other_sizes::is_eight_by_eight(&first.line)
                    && other_sizes::parse(&mut self.lines, 0, is_in_list).is_some() =>
            {
                self.of_other_rules(is_in_list)
            }
            Class::Boards(_) => {
                let is_named_state =
                    self.is_after_a_puzzle() && beside::names_a_state(first.line.plain());
                drop(first);
                let boards = self.lines.take_boards();
                if self.is_rest_of_a_game(&boards, is_named_state) {
                    self.passed_over_text = true;
                } else {
                    self.one_line(boards, start, found);
                }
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
                self.data_set = Some(DataSet { delimiter });
                self.lines.skip(1);
                return;
            }
            Class::Outline => {
                special::parse_outline(&mut self.lines).map(|parsed| self.take(parsed))
            }
            Class::Gap | Class::Rule | Class::Row(_) | Class::Prose => {
                self.grid(&first.line, is_in_list)
            }
            Class::Comment | Class::Move | Class::Section => None,
        };
        match board {
            Some(board) => self.emit(board, start, found),
            None => self.pass_over(),
        }
    }

    fn pass_over(&mut self) {
        if let Some(next) = self.lines.get(0) {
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
        let is_classic =
            !matches!(boards.last(), Some(Ok(record)) if !record.board.rules().is_classic());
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
        // Only among classic boards is a short line one that was cut.
        self.last = if is_classic {
            Last::Line(givens)
        } else {
            Last::Grid
        };
    }

    fn is_after_a_puzzle(&self) -> bool {
        matches!(self.last, Last::Line(Some(_)))
    }

    /// Whether a line that begins with words, such as `current: …`, has the state or the mask of the
    /// puzzle on the line before.
    fn is_rest_of_a_game(
        &self,
        boards: &[Result<Record, ReadError>],
        is_named_state: bool,
    ) -> bool {
        let (Last::Line(Some(puzzle)), [Ok(record)]) = (self.last, boards) else {
            return false;
        };
        let grid = record.board.givens();
        record.has_words_before
            && (Mask::of(grid, &puzzle) == Some(Mask::OfGivens)
                || is_named_state && beside::continues(grid, &puzzle))
    }

    /// In a list every line counts, unless words say that it is more than the next board.
    fn is_solution_of_a_line(&mut self, record: &Record) -> bool {
        let givens = record.board.givens();
        let is_announced = record.has_words_before || self.notes.has_heading();
        if !is_announced || record.kind != Kind::Line || !givens.is_full() {
            return false;
        }
        if matches!(self.last, Last::Line(Some(puzzle)) if beside::solves(givens, &puzzle)) {
            self.last = Last::Line(None);
            return true;
        }
        companions::solves_next_line(&mut self.lines, givens)
    }

    fn brackets(&mut self, first: &Line, found: &mut VecDeque<Found>) {
        let mut boards = match blocks::take_boards(first, &mut self.lines) {
            Ok(boards) if boards.is_empty() => return,
            Ok(boards) => boards,
            Err(fatal) => {
                found.push_back(Found::nested(Err(fatal)));
                return;
            }
        };
        let is_ours = matches!(&boards[0], Ok(record) if record.kind == Kind::Jsonl);
        if boards.len() == 1 && !is_ours {
            self.emit(boards.remove(0), first.extent().start, found);
        }
        self.last = Last::Grid;
        found.extend(boards.into_iter().map(Found::nested));
    }

    /// Takes the grid that begins here, or what is left of a board. None if there is neither.
    fn grid(&mut self, first: &Line, is_in_list: bool) -> Option<Result<Record, ReadError>> {
        let is_first = self.last == Last::Nothing;
        if let Some(board) = self.of_other_rules(is_in_list) {
            // At the start, a board that is too large speaks for the file.
            let is_too_large =
                |error: &ReadError| is_first && error.kind() == ReadErrorKind::Unsupported;
            return Some(board.map_err(|error| {
                if is_too_large(&error) {
                    error.into_fatal()
                } else {
                    error
                }
            }));
        }
        // Its short rows would each be damage, so a grid with spaces for blanks is looked for first.
        let spaced = if is_in_list {
            None
        } else {
            special::parse_spaced(&mut self.lines, 0)
        };
        if spaced.is_none()
            && let Some(error) = other_sizes::take_column(&mut self.lines)
        {
            return Some(Err(error));
        }
        if let Some(parsed) = spaced.or_else(|| grid::parse(&mut self.lines, 0, is_first)) {
            return Some(
                self.take(parsed)
                    .and_then(|record| self.with_companion(record)),
            );
        }
        // In a list, what is left of a board must not pass for a title.
        let error = match one_line::fragment_in(first.trimmed(), is_in_list) {
            Some(word) => board_word::read(first, word).err()?,
            None => self.data_set?.missing_board(first)?,
        };
        self.lines.skip(1);
        Some(Err(error))
    }

    /// Takes a board of another size, or a jigsaw that begins with its map.
    fn of_other_rules(&mut self, is_in_list: bool) -> Option<Result<Record, ReadError>> {
        let first = self.lines.peek(0)?;
        // Some files give the size on a line of its own.
        let from = usize::from(matches!(first.line.trimmed(), [b'4'..=b'9']));
        let parsed = companions::jigsaw_from_its_map(&mut self.lines, from)
            .or_else(|| other_sizes::parse(&mut self.lines, from, is_in_list))?;
        self.passed_over_text |= from > 0;
        Some(self.take(parsed).and_then(|mut record| {
            companions::take_map_and_solution(&mut self.lines, &mut record);
            let rules = record.board.rules();
            if rules.faults().is_empty() {
                return Ok(record);
            }
            Err(first.line.error(
                0,
                format!(
                    "{}, and no map of its regions follows",
                    RulesError::NoBoxes(rules.size())
                ),
            ))
        }))
    }

    fn take(&mut self, parsed: Parsed) -> Result<Record, ReadError> {
        self.lines.skip(parsed.end);
        parsed.board
    }

    /// A grid with what follows it and belongs to it: the state of its game, its solution, or the
    /// puzzle that it is the solution of.
    fn with_companion(&mut self, mut record: Record) -> Result<Record, ReadError> {
        if record.kind != Kind::Grid || companions::add_game(&mut self.lines, &mut record)? {
            return Ok(record);
        }
        let mut has_solution = false;
        while let Some((companion, mut end)) =
            companions::grid_after(&mut self.lines, record.board.givens())
        {
            match companion {
                Companion::Solution if has_solution => break,
                Companion::Solution => has_solution = true,
                Companion::Mask => {}
                Companion::Regions(jigsaw) => {
                    self.lines.skip(end);
                    record.take_regions(jigsaw);
                    companions::take_map_and_solution(&mut self.lines, &mut record);
                    break;
                }
                Companion::State(digits) => {
                    record.board.enter_all(&digits);
                    (record.kind, record.layout) = (Kind::SavedGame, Layout::ReadOnly);
                }
                Companion::Puzzle {
                    start,
                    record: puzzle,
                } => {
                    self.notes.forget_heading();
                    for _ in 0..start {
                        self.pass_over();
                    }
                    has_solution = record.board.givens().is_full();
                    (record, end) = (*puzzle, end - start);
                }
                Companion::Refused(error) => {
                    self.lines.skip(end);
                    return Err(error);
                }
            }
            self.lines.skip(end);
            record.note_solution();
        }
        Ok(record)
    }
}
