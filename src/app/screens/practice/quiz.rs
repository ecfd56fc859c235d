//! One question on screen: choosing, answering, and reading the marking.

use std::time::Duration;

use super::menu::StageOutcome;
use crate::app::component::{Action, Intent};
use crate::app::context::Context;
use crate::app::input::{AidCommand, AppCommand, Code, Input, Key, Keymap, Table, Target};
use crate::app::parts::{rows_moved, stepped};
use crate::app::words::digit_keys;
use crate::board::{Board, Cell, Digit, Region, RegionKind, Variant};
use crate::document::SourceFile;
use crate::drill::{
    Answer, Drill, DrillQuestion, Effort, Marking, Question, Round, TIME_FOR_A_MISS,
};
use crate::format::Record;

pub struct Quiz {
    pub round: Round,
    pub question: DrillQuestion,
    pub answer: Answer,
    /// The cursor, which starts in the corner whatever the question, so that it gives nothing away.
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

impl Nudge {
    pub(super) fn after(last: Option<Self>) -> Self {
        last.map_or(Self::Digit, |_| Self::DigitAndUnit)
    }
}

#[derive(Clone, Copy)]
pub(super) enum KeyAction {
    Say { yes: bool },
    ToggleCell,
    ToggleUnit(RegionKind),
    ForgetRow,
    HandIn,
    Nudge,
    TogglePause,
    Next,
    OpenInEditor,
    End,
}

impl Quiz {
    pub(super) fn new(round: Round, question: DrillQuestion) -> Self {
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

    /// The time that is left, if the round is a sprint.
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

    pub(super) fn pass_time(&mut self, passed: Duration) -> StageOutcome {
        if !self.is_paused {
            self.shown_for += passed;
        }
        match (self.sprint_left(), &self.marking) {
            (Some(_), Some(_)) if self.shown_for >= TIME_FOR_A_MISS => StageOutcome::Continue,
            (Some(Duration::ZERO), None) => StageOutcome::End,
            _ => StageOutcome::Taken,
        }
    }

    pub(super) fn table(&self) -> Table<KeyAction> {
        let table = if self.marking.is_some() {
            Table::new()
                .offer(Code::Enter, "next", KeyAction::Next)
                .accept(' ', KeyAction::Next)
                .offer('o', "open in editor", KeyAction::OpenInEditor)
        } else if self.is_paused {
            Table::new()
                .offer('p', "go on", KeyAction::TogglePause)
                .accept(Code::Enter, KeyAction::TogglePause)
                .accept(' ', KeyAction::TogglePause)
        } else if self.typed_row.is_some() {
            return self.typing_keys();
        } else if self.round.is_sprint() {
            self.answer_keys()
                .offer('p', "pause", KeyAction::TogglePause)
        } else {
            self.answer_keys()
                .offer(AidCommand::Hint, "hint", KeyAction::Nudge)
                .offer('p', "pause", KeyAction::TogglePause)
        };
        table.offer(Code::Esc, "end", KeyAction::End)
    }

    fn answer_keys(&self) -> Table<KeyAction> {
        let yes_or_no = |yes, no| {
            Table::new()
                .offer('y', yes, KeyAction::Say { yes: true })
                .offer('n', no, KeyAction::Say { yes: false })
        };
        let table = match self.question.drill {
            Drill::Judge => return yes_or_no("valid", "invalid"),
            Drill::Fit => return yes_or_no("yes", "no"),
            Drill::Proofread if self.answer.cells.is_empty() => {
                return Table::new()
                    .offer('y', "right", KeyAction::Say { yes: true })
                    .offer(' ', "wrong here", KeyAction::ToggleCell)
                    .accept('n', KeyAction::HandIn)
                    .accept(Code::Enter, KeyAction::HandIn);
            }
            Drill::Find | Drill::Repair | Drill::Proofread => {
                Table::new().offer(' ', "select", KeyAction::ToggleCell)
            }
            Drill::Units => self.unit_keys(Table::new(), "select"),
        };
        if self.round.is_sprint() {
            table
        } else {
            table.offer(Code::Enter, "done", KeyAction::HandIn)
        }
    }

    /// The letters that pick a region. A jigsaw's region has the letter of the box whose place it takes.
    pub fn unit_letters(&self) -> &'static str {
        let kind = self.question.rules.kind();
        let with_and_without_cages = match (kind.has(Variant::Diagonal), kind.has(Variant::Windoku))
        {
            (false, false) => ["r c b g", "r c b"],
            (true, false) => ["r c b d g", "r c b d"],
            (false, true) => ["r c b w g", "r c b w"],
            (true, true) => ["r c b d w g", "r c b d w"],
        };
        with_and_without_cages[usize::from(!kind.has(Variant::Killer))]
    }

    fn unit_keys(&self, table: Table<KeyAction>, text: &'static str) -> Table<KeyAction> {
        let letters = self.unit_letters();
        let keys = letters
            .chars()
            .step_by(2)
            .zip(self.question.rules.kind().region_kinds());
        keys.fold(table.mention(letters, text), |table, (letter, kind)| {
            table.accept(letter, KeyAction::ToggleUnit(kind))
        })
    }

    fn typing_keys(&self) -> Table<KeyAction> {
        let mut table = Table::new().mention(digit_keys(&self.question.rules), "column");
        if self.question.drill == Drill::Units {
            table = self.unit_keys(table, "that unit");
        }
        table
            .offer(Code::Esc, "cancel", KeyAction::ForgetRow)
            .accept(Code::Backspace, KeyAction::ForgetRow)
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> StageOutcome {
        let outcome = match self.table().action(input, &context.keymap) {
            Some(action) => self.perform(action, context),
            None if self.marking.is_some() || self.is_paused => self.scroll(input, &context.keymap),
            None => self.point(input, &context.keymap),
        };
        let hands_itself_in = self.round.is_sprint() && self.marking.is_none() && self.has_picks();
        if hands_itself_in && self.answer.is_settled(&self.question) {
            return self.hand_in(context.now);
        }
        outcome
    }

    fn has_picks(&self) -> bool {
        !self.answer.cells.is_empty() || !self.answer.units.is_empty()
    }

    fn perform(&mut self, action: KeyAction, context: &mut Context) -> StageOutcome {
        match action {
            KeyAction::Say { yes } => {
                self.answer.yes = yes;
                return self.hand_in(context.now);
            }
            KeyAction::HandIn if self.has_picks() => return self.hand_in(context.now),
            KeyAction::HandIn if self.question.drill == Drill::Proofread => {
                context.warn("Where? Select a digit that repeats.");
            }
            // Every such question has a conflict, so an empty answer is a doubled Enter.
            KeyAction::HandIn => context.warn("Select something first."),
            KeyAction::ToggleCell => self.toggle_cell(),
            KeyAction::ToggleUnit(kind) => {
                let rules = &self.question.rules;
                let (region, excuse) =
                    match self.typed_row.take().filter(|_| kind != RegionKind::Cage) {
                        Some(number) => (
                            rules.regions_of_kind(kind).nth(number.index()),
                            format!("There is no {} {number}.", kind.name()),
                        ),
                        None => (
                            rules.region_through(kind, self.cursor),
                            format!("{} is in no {}.", self.cursor, kind.name()),
                        ),
                    };
                match region {
                    Some(region) => self.toggle_unit(region),
                    None => context.tell(excuse),
                }
            }
            KeyAction::ForgetRow => self.typed_row = None,
            KeyAction::Nudge => self.nudge = Some(Nudge::after(self.nudge)),
            KeyAction::TogglePause => self.is_paused = !self.is_paused,
            KeyAction::Next => return StageOutcome::Continue,
            KeyAction::OpenInEditor => {
                return open_in_editor(
                    self.question.drill.name(),
                    self.question.shown().with_givens(self.question.judged()),
                    context,
                );
            }
            KeyAction::End => return StageOutcome::End,
        }
        StageOutcome::Taken
    }

    fn scroll(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        let Some((marking, rows)) = self.marking.as_ref().zip(rows_moved(input, keymap)) else {
            return StageOutcome::Ignored;
        };
        self.first_remark = stepped(self.first_remark, rows, marking.remarks.len());
        StageOutcome::Taken
    }

    /// Clicks, arrows, and the digits that name a cell.
    fn point(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        let drill = self.question.drill;
        if let Some(digit) = input
            .key()
            .and_then(Key::digit)
            .filter(|&digit| drill.has_cursor() && self.question.rules.digits().contains(digit))
        {
            match self.typed_row.take() {
                Some(row) => self.pick(Cell::numbered(row, digit)),
                None => self.typed_row = Some(digit),
            }
            return StageOutcome::Taken;
        }
        match (input, input.direction(keymap)) {
            (&Input::Click(Target::Cell(cell)) | &Input::CtrlClick(cell), _) => self.pick(cell),
            (&Input::Click(Target::Region(unit)), _) if drill == Drill::Units => {
                self.toggle_unit(unit)
            }
            (_, Some((down, right))) => {
                self.cursor = self
                    .question
                    .rules
                    .offset(self.cursor, down, right)
                    .unwrap_or(self.cursor);
            }
            _ => return StageOutcome::Ignored,
        }
        self.typed_row = None;
        StageOutcome::Taken
    }

    fn pick(&mut self, cell: Cell) {
        self.cursor = cell;
        if self.question.drill.picks_cells() {
            self.toggle_cell();
        }
    }

    fn toggle_unit(&mut self, unit: Region) {
        if !self.answer.units.remove(&unit) {
            self.answer.units.insert(unit);
        }
    }

    fn toggle_cell(&mut self) {
        let cells = &mut self.answer.cells;
        if cells.contains(self.cursor) {
            *cells = cells.without(self.cursor);
        } else if self.question.board[self.cursor].is_some() {
            *cells = cells.with(self.cursor);
        }
    }

    fn hand_in(&mut self, now: Duration) -> StageOutcome {
        let marking = Marking::new(&self.question, &self.answer);
        let effort = Effort {
            took: std::mem::take(&mut self.shown_for),
            is_hinted: self.nudge.is_some(),
            is_correct: marking.correct,
            by_kind: marking.by_kind,
        };
        self.marking = Some(marking);
        StageOutcome::Answered(self.round.answer(self.asked(), effort, now))
    }

    pub(super) fn asked(&self) -> Question {
        Question::Drill(self.question.clone())
    }
}

pub(super) fn open_in_editor(name: &str, board: Board, context: &Context) -> StageOutcome {
    let record = Record {
        title: Some(format!("Practice: {name}")),
        ..board.into()
    };
    let words = format!("{} returns to the round", context.how(AppCommand::Practice));
    StageOutcome::Do(Action::Leave(Intent::Show(SourceFile::of(&record), words)))
}
