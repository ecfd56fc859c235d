//! One question on screen: choosing, answering, and reading the marking.

use std::time::Duration;

use super::Stage;
use crate::app::documents::Intent;
use crate::app::field::stepped;
use crate::app::{App, Code, Command, Effect, Event, Store, Target, Tone};
use crate::board::{Cell, Unit, UnitKind};
use crate::drill::{Answer, Drill, Marking, Question, Round};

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

impl Quiz {
    pub(super) fn new(round: Round, question: Question, now: Duration) -> Self {
        let answer = Answer::default();
        let cursor = Cell::FIRST;
        Self {
            round,
            question,
            answer,
            cursor,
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

    pub(super) fn time_taken(&self, now: Duration) -> Duration {
        self.banked
            + self
                .running_since
                .map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    fn toggle_pause(&mut self, now: Duration) {
        self.banked = self.time_taken(now);
        self.running_since = self.running_since.xor(Some(now));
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

    /// False if the input selects nothing in this drill.
    fn select(&mut self, input: &Event, code: Option<Code>) -> bool {
        if let Event::Click(Target::Cell(cell)) = *input {
            self.cursor = cell;
        }
        match (self.question.drill, input, code) {
            (Drill::Find | Drill::Repair, Event::Click(Target::Cell(_)), _)
            | (Drill::Find | Drill::Repair, _, Some(Code::Char(' '))) => self.toggle_cell(),
            (Drill::Units, &Event::Click(Target::Unit(unit)), _) => self.toggle_unit(unit),
            (Drill::Units, _, Some(Code::Char('r'))) => {
                self.toggle_unit(self.cursor.unit(UnitKind::Row))
            }
            (Drill::Units, _, Some(Code::Char('c'))) => {
                self.toggle_unit(self.cursor.unit(UnitKind::Column))
            }
            (Drill::Units, _, Some(Code::Char('b'))) => {
                self.toggle_unit(self.cursor.unit(UnitKind::Box))
            }
            _ => return false,
        }
        true
    }
}

impl App {
    /// The quiz has been taken out of its stage, and is put back if it goes on.
    pub(super) fn quiz_input(
        &mut self,
        mut quiz: Box<Quiz>,
        input: &Event,
        code: Option<Code>,
    ) -> bool {
        let is_yes_or_no = quiz.question.drill.is_yes_or_no();
        let mut is_taken = true;
        match code {
            Some(Code::Esc) => {
                self.end_round(quiz.round);
                return true;
            }
            Some(Code::Enter | Code::Char(' ')) if quiz.marking.is_some() => {
                self.ask_next(quiz.round);
                return true;
            }
            Some(Code::Char('o')) if quiz.marking.is_some() => self.open_question(&quiz.question),
            Some(Code::Enter | Code::Char(' ')) if quiz.is_paused() => quiz.toggle_pause(self.now),
            Some(Code::Char('p')) if quiz.marking.is_none() => quiz.toggle_pause(self.now),
            _ if !quiz.is_running() => {
                let remarks = quiz
                    .marking
                    .as_ref()
                    .map_or(0, |marking| marking.remarks.len());
                quiz.first_remark = stepped(quiz.first_remark, self.rows_moved(input), remarks);
                is_taken = false;
            }
            Some(Code::Char(choice @ ('y' | 'n'))) if is_yes_or_no => {
                quiz.answer.yes = choice == 'y';
                self.submit(&mut quiz);
            }
            // Every such question has a conflict, so an empty answer is a doubled Enter.
            Some(Code::Enter) if !is_yes_or_no && quiz.answer == Answer::default() => {
                self.say(Tone::Warning, "Select something first.");
            }
            Some(Code::Enter) if !is_yes_or_no => self.submit(&mut quiz),
            _ if quiz.select(input, code) => {}
            _ => {
                let direction = self.command_of(input).and_then(Command::direction);
                quiz.cursor = direction
                    .and_then(|(down, right)| quiz.cursor.offset(down, right))
                    .unwrap_or(quiz.cursor);
                is_taken = false;
            }
        }
        self.practice.stage = Stage::Quiz(quiz);
        is_taken
    }

    fn submit(&mut self, quiz: &mut Quiz) {
        let took = quiz.time_taken(self.now);
        let (marking, attempt) = quiz
            .round
            .answer(&quiz.question, &quiz.answer, took, self.now);
        quiz.marking = Some(marking);
        quiz.running_since = None;
        quiz.banked = Duration::ZERO;
        self.practice.history.push(attempt);
        self.effects.push(Effect::Store(Store::Record(attempt)));
    }

    fn open_question(&mut self, question: &Question) {
        let title = format!("Practice: {}", question.drill.name());
        let words = format!(
            "{} returns to the round",
            self.keymap.how(Command::Practice)
        );
        self.unless_unsaved(Intent::show_one(question.judged(), title, words));
    }
}
