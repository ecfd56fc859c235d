//! One question on screen: choosing, answering, and reading the marking.

use std::time::Duration;

use super::turn::Turn;
use crate::app::component::{Action, Intent};
use crate::app::context::{Context, Tone};
use crate::app::input::{Code, Command, Hint, Input, Key, Keymap, Table, Target};
use crate::app::parts::{rows_moved, stepped};
use crate::board::{Board, Cell, Digit, Unit, UnitKind};
use crate::document::Collection;
use crate::drill::{Answer, Drill, Effort, Marking, Question, Round, TIME_FOR_A_MISS};
use crate::format::Record;

pub struct Quiz {
    pub round: Round,
    pub question: Question,
    pub answer: Answer,
    /// It starts in the corner whatever the question, so that it gives nothing away.
    pub cursor: Cell,
    /// The number of a row, while that of the column is still to be typed.
    pub typed_row: Option<Digit>,
    pub nudge: Option<Nudge>,
    pub marking: Option<Marking>,
    /// How far the remarks of the marking are scrolled.
    pub first_remark: usize,
    pub is_paused: bool,
    /// How long the question has been open, or after the answer its marking.
    shown_for: Duration,
}

/// How far a hint has narrowed down where to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nudge {
    Digit,
    DigitAndUnit,
}

#[derive(Clone, Copy)]
enum Act {
    Say { yes: bool },
    ToggleCell,
    ToggleUnit(UnitKind),
    ForgetRow,
    HandIn,
    Nudge,
    TogglePause,
    Next,
    OpenInEditor,
    End,
}

impl Quiz {
    pub(super) fn new(round: Round, question: Question) -> Self {
        Self {
            round,
            question,
            answer: Answer::default(),
            cursor: Cell::FIRST,
            typed_row: None,
            nudge: None,
            marking: None,
            first_remark: 0,
            is_paused: false,
            shown_for: Duration::ZERO,
        }
    }

    /// None unless the round is a sprint.
    pub fn sprint_left(&self) -> Option<Duration> {
        // The time for which a miss is shown has been charged already.
        let uncharged = if self.marking.is_some() {
            Duration::ZERO
        } else {
            self.shown_for
        };
        self.round
            .is_sprint()
            .then(|| self.round.time_left().saturating_sub(uncharged))
    }

    /// Only a sprint changes by itself: the seconds that it shows, or on from a miss.
    pub(super) fn time_to_next_change(&self) -> Option<Duration> {
        let left = self.sprint_left().filter(|_| !self.is_paused)?;
        Some(match self.marking {
            Some(_) => TIME_FOR_A_MISS.saturating_sub(self.shown_for),
            None => Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1),
        })
    }

    pub(super) fn pass_time(&mut self, passed: Duration) -> Turn {
        if !self.is_paused {
            self.shown_for += passed;
        }
        match (self.sprint_left(), &self.marking) {
            (Some(_), Some(_)) if self.shown_for >= TIME_FOR_A_MISS => Turn::Continue,
            (Some(Duration::ZERO), None) => Turn::End,
            _ => Turn::Taken,
        }
    }

    fn table(&self) -> Table<Act> {
        let table = if self.marking.is_some() {
            Table::new()
                .offer(Code::Enter, "next", Act::Next)
                .accept(' ', Act::Next)
                .offer('o', "open in editor", Act::OpenInEditor)
        } else if self.is_paused {
            Table::new()
                .offer('p', "go on", Act::TogglePause)
                .accept(Code::Enter, Act::TogglePause)
                .accept(' ', Act::TogglePause)
        } else if self.typed_row.is_some() {
            return self.typing_keys();
        } else if self.round.is_sprint() {
            self.answer_keys().offer('p', "pause", Act::TogglePause)
        } else {
            self.answer_keys()
                .offer(Command::Hint, "hint", Act::Nudge)
                .offer('p', "pause", Act::TogglePause)
        };
        table.offer(Code::Esc, "end", Act::End)
    }

    fn answer_keys(&self) -> Table<Act> {
        let yes_or_no = |yes, no| {
            Table::new().offer('y', yes, Act::Say { yes: true }).offer(
                'n',
                no,
                Act::Say { yes: false },
            )
        };
        let table = match self.question.drill {
            Drill::Judge => return yes_or_no("valid", "invalid"),
            Drill::Fit => return yes_or_no("yes", "no"),
            Drill::Proofread if self.answer.cells.is_empty() => {
                return Table::new()
                    .offer('y', "right", Act::Say { yes: true })
                    .offer(' ', "wrong here", Act::ToggleCell)
                    .accept('n', Act::HandIn)
                    .accept(Code::Enter, Act::HandIn);
            }
            Drill::Find | Drill::Repair | Drill::Proofread => {
                Table::new().offer(' ', "select", Act::ToggleCell)
            }
            Drill::Units => unit_keys(Table::new().mention("r c b", "select")),
        };
        if self.round.is_sprint() {
            table
        } else {
            table.offer(Code::Enter, "done", Act::HandIn)
        }
    }

    fn typing_keys(&self) -> Table<Act> {
        let mut table = Table::new().mention("1-9", "column");
        if self.question.drill == Drill::Units {
            table = unit_keys(table.mention("r c b", "that unit"));
        }
        table
            .offer(Code::Esc, "cancel", Act::ForgetRow)
            .accept(Code::Backspace, Act::ForgetRow)
    }

    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        self.table().hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Turn {
        let turn = match self.table().action(input, &context.keymap) {
            Some(act) => self.act(act, context),
            None if self.marking.is_some() || self.is_paused => self.scroll(input, &context.keymap),
            None => self.point(input, &context.keymap),
        };
        let hands_itself_in = self.round.is_sprint() && self.marking.is_none() && self.has_picks();
        if hands_itself_in && self.answer.is_settled(&self.question) {
            return self.hand_in(context.now);
        }
        turn
    }

    fn has_picks(&self) -> bool {
        !self.answer.cells.is_empty() || !self.answer.units.is_empty()
    }

    fn act(&mut self, act: Act, context: &mut Context) -> Turn {
        match act {
            Act::Say { yes } => {
                self.answer.yes = yes;
                return self.hand_in(context.now);
            }
            Act::HandIn if self.has_picks() => return self.hand_in(context.now),
            Act::HandIn if self.question.drill == Drill::Proofread => {
                context.say(Tone::Warning, "Where? Select a digit that repeats.");
            }
            // Every such question has a conflict, so an empty answer is a doubled Enter.
            Act::HandIn => context.say(Tone::Warning, "Select something first."),
            Act::ToggleCell => self.toggle_cell(),
            Act::ToggleUnit(kind) => match self.typed_row.take() {
                Some(number) => self.toggle_unit(Unit::of(kind, number.index())),
                None => self.toggle_unit(self.cursor.unit(kind)),
            },
            Act::ForgetRow => self.typed_row = None,
            Act::Nudge if self.nudge.is_none() => self.nudge = Some(Nudge::Digit),
            Act::Nudge => self.nudge = Some(Nudge::DigitAndUnit),
            Act::TogglePause => self.is_paused = !self.is_paused,
            Act::Next => return Turn::Continue,
            Act::OpenInEditor => return Turn::Do(Action::Leave(self.as_document(context))),
            Act::End => return Turn::End,
        }
        Turn::Taken
    }

    fn scroll(&mut self, input: &Input, keymap: &Keymap) -> Turn {
        let Some((marking, rows)) = self.marking.as_ref().zip(rows_moved(input, keymap)) else {
            return Turn::Ignored;
        };
        self.first_remark = stepped(self.first_remark, rows, marking.remarks.len());
        Turn::Taken
    }

    /// Clicks, arrows, and the digits that name a cell.
    fn point(&mut self, input: &Input, keymap: &Keymap) -> Turn {
        let drill = self.question.drill;
        if let Some(digit) = input
            .key()
            .and_then(Key::digit)
            .filter(|_| drill.has_cursor())
        {
            match self.typed_row.take() {
                Some(row) => self.pick(Cell::numbered(row, digit)),
                None => self.typed_row = Some(digit),
            }
            return Turn::Taken;
        }
        match (input, input.direction(keymap)) {
            (&Input::Click(Target::Cell(cell)), _) => self.pick(cell),
            (&Input::Click(Target::Unit(unit)), _) if drill == Drill::Units => {
                self.toggle_unit(unit)
            }
            (_, Some((down, right))) => {
                self.cursor = self.cursor.offset(down, right).unwrap_or(self.cursor);
            }
            _ => return Turn::Ignored,
        }
        self.typed_row = None;
        Turn::Taken
    }

    fn pick(&mut self, cell: Cell) {
        self.cursor = cell;
        if self.question.drill.picks_cells() {
            self.toggle_cell();
        }
    }

    fn toggle_unit(&mut self, unit: Unit) {
        if !self.answer.units.remove(&unit) {
            self.answer.units.insert(unit);
        }
    }

    fn toggle_cell(&mut self) {
        if self.question.board[self.cursor].is_some() {
            self.answer.cells = self.answer.cells.toggled(self.cursor);
        }
    }

    fn hand_in(&mut self, now: Duration) -> Turn {
        let effort = Effort {
            took: std::mem::take(&mut self.shown_for),
            is_hinted: self.nudge.is_some(),
        };
        let (marking, attempt) = self.round.answer(&self.question, &self.answer, effort, now);
        self.marking = Some(marking);
        Turn::Answered(attempt)
    }

    fn as_document(&self, context: &Context) -> Intent {
        let title = Some(format!("Practice: {}", self.question.drill.name()));
        let record = Record {
            title,
            ..Board::from(self.question.judged()).into()
        };
        let words = format!("{} returns to the round", context.how(Command::Practice));
        Intent::Show(Collection::of(&record), words)
    }
}

fn unit_keys(table: Table<Act>) -> Table<Act> {
    table
        .accept('r', Act::ToggleUnit(UnitKind::Row))
        .accept('c', Act::ToggleUnit(UnitKind::Column))
        .accept('b', Act::ToggleUnit(UnitKind::Box))
}
