//! One question on screen: choosing, answering, and reading the marking.

use std::time::Duration;

use super::turn::Turn;
use crate::app::component::{Action, Intent};
use crate::app::context::{Context, Tone};
use crate::app::input::{Code, Command, Hint, Input, Keymap, Table, Target};
use crate::app::parts::{rows_moved, stepped};
use crate::board::{Board, Cell, Unit, UnitKind};
use crate::drill::{Answer, Drill, Length, Marking, Question, Round, SPRINT};
use crate::format::{Collection, Record};

pub struct Quiz {
    pub round: Round,
    pub question: Question,
    pub answer: Answer,
    /// It starts in the corner whatever the question, so that it gives nothing away.
    pub cursor: Cell,
    pub marking: Option<Marking>,
    /// How far the remarks of the marking are scrolled.
    pub first_remark: usize,
    /// When the clock last started. None in a pause, and after the answer.
    running_since: Option<Duration>,
    /// The time taken before that.
    banked: Duration,
}

#[derive(Clone, Copy)]
enum Act {
    Say { yes: bool },
    ToggleCell,
    ToggleUnit(UnitKind),
    HandIn,
    TogglePause,
    Next,
    OpenInEditor,
    End,
}

impl Quiz {
    pub(super) fn new(round: Round, question: Question, now: Duration) -> Self {
        Self {
            round,
            question,
            answer: Answer::default(),
            cursor: Cell::FIRST,
            marking: None,
            first_remark: 0,
            running_since: Some(now),
            banked: Duration::ZERO,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn is_paused(&self) -> bool {
        !self.is_running() && self.marking.is_none()
    }

    /// None unless the round is a sprint.
    pub fn sprint_left(&self, now: Duration) -> Option<Duration> {
        let spent = self.round.time_spent() + self.time_taken(now);
        (self.round.plan.length == Length::Sprint).then(|| SPRINT.saturating_sub(spent))
    }

    fn time_taken(&self, now: Duration) -> Duration {
        self.banked
            + self
                .running_since
                .map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    fn table(&self) -> Table<Act> {
        let table = if self.marking.is_some() {
            Table::new()
                .offer(Code::Enter, "next", Act::Next)
                .accept(' ', Act::Next)
                .offer('o', "open in editor", Act::OpenInEditor)
        } else if self.is_paused() {
            Table::new()
                .offer('p', "go on", Act::TogglePause)
                .accept(Code::Enter, Act::TogglePause)
                .accept(' ', Act::TogglePause)
        } else {
            answer_keys(self.question.drill).offer('p', "pause", Act::TogglePause)
        };
        table.offer(Code::Esc, "end", Act::End)
    }

    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        self.table().hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Turn {
        let Some(act) = self.table().action(input, &context.keymap) else {
            return self.point(input, &context.keymap);
        };
        match act {
            Act::Say { yes } => {
                self.answer.yes = yes;
                return self.hand_in(context.now);
            }
            // Every such question has a conflict, so an empty answer is a doubled Enter.
            Act::HandIn if self.answer == Answer::default() => {
                context.say(Tone::Warning, "Select something first.")
            }
            Act::HandIn => return self.hand_in(context.now),
            Act::ToggleCell => self.toggle_cell(),
            Act::ToggleUnit(kind) => self.toggle_unit(self.cursor.unit(kind)),
            Act::TogglePause => {
                self.banked = self.time_taken(context.now);
                self.running_since = if self.is_running() {
                    None
                } else {
                    Some(context.now)
                };
            }
            Act::Next => return Turn::Continue(self.round.clone().into()),
            Act::OpenInEditor => return Turn::Do(Action::Leave(self.as_document(context))),
            Act::End => return Turn::End(self.round.clone().into()),
        }
        Turn::Taken
    }

    /// Clicks, and the keys that move the cursor or scroll the remarks.
    fn point(&mut self, input: &Input, keymap: &Keymap) -> Turn {
        let drill = self.question.drill;
        if !self.is_running() {
            let Some((marking, rows)) = self.marking.as_ref().zip(rows_moved(input, keymap)) else {
                return Turn::Ignored;
            };
            self.first_remark = stepped(self.first_remark, rows, marking.remarks.len());
            return Turn::Taken;
        }
        match (input, input.direction(keymap)) {
            (&Input::Click(Target::Cell(cell)), _) => {
                self.cursor = cell;
                if matches!(drill, Drill::Find | Drill::Repair) {
                    self.toggle_cell();
                }
            }
            (&Input::Click(Target::Unit(unit)), _) if drill == Drill::Units => {
                self.toggle_unit(unit)
            }
            (_, Some((down, right))) => {
                self.cursor = self.cursor.offset(down, right).unwrap_or(self.cursor)
            }
            _ => return Turn::Ignored,
        }
        Turn::Taken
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
        let took = self.time_taken(now);
        let (marking, attempt) = self.round.answer(&self.question, &self.answer, took, now);
        self.marking = Some(marking);
        self.running_since = None;
        self.banked = Duration::ZERO;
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

fn answer_keys(drill: Drill) -> Table<Act> {
    let yes_or_no = |yes, no| {
        Table::new()
            .offer('y', yes, Act::Say { yes: true })
            .offer('n', no, Act::Say { yes: false })
    };
    match drill {
        Drill::Judge => yes_or_no("valid", "invalid"),
        Drill::Fit => yes_or_no("yes", "no"),
        Drill::Find | Drill::Repair => Table::new().offer(' ', "select", Act::ToggleCell).offer(
            Code::Enter,
            "done",
            Act::HandIn,
        ),
        Drill::Units => Table::new()
            .offer(Code::Enter, "done", Act::HandIn)
            .mention("r c b", "select")
            .accept('r', Act::ToggleUnit(UnitKind::Row))
            .accept('c', Act::ToggleUnit(UnitKind::Column))
            .accept('b', Act::ToggleUnit(UnitKind::Box)),
    }
}
