//! One question on a technique: making the move, and reading how it was marked.

use std::time::Duration;

use super::lesson::Lesson;
use super::menu::StageOutcome;
use super::quiz::{Nudge, open_in_editor};
use crate::app::context::Context;
use crate::app::dialogs::DigitPrompt;
use crate::app::input::{
    AidCommand, AppCommand, Code, EditCommand, Input, Key, KeyHint, Keymap, Table, Target,
};
use crate::app::screens::{Detail, ShownHint};
use crate::app::words::digit_keys;
use crate::board::{Board, Cell, Colour, Digit, DigitSet};
use crate::drill::{Effort, Judgement, Move, Question, Round, TechniqueQuestion};
use crate::editor::Highlight;

pub struct Solving {
    pub round: Round,
    pub question: TechniqueQuestion,
    /// The position as it is shown, with the player's colours.
    pub board: Board,
    pub highlight: Option<Highlight>,
    /// The question in the message line, after the key for a highlight or a colour.
    pub prompt: Option<DigitPrompt>,
    pub made: Move,
    pub cursor: Cell,
    /// The numbers typed so far of a cell to jump to.
    pub jump: Option<Vec<Digit>>,
    pub nudge: Option<Nudge>,
    /// The judgement once the move is handed in, with the instance that is nearest to it.
    pub marked: Option<(Judgement, ShownHint)>,
    /// The technique's lesson, while it lies over the question.
    pub lesson: Option<Lesson>,
    pub is_paused: bool,
    shown_for: Duration,
}

#[derive(Clone, Copy)]
enum KeyAction {
    HandIn,
    Clear,
    BeginJump,
    CancelJump,
    Ask(DigitPrompt),
    Nudge,
    Lesson,
    TogglePause,
    Next,
    OpenInEditor,
    End,
}

impl Solving {
    pub(super) fn new(round: Round, question: TechniqueQuestion) -> Self {
        let middle = Digit::from_index(question.board.rules().size() / 2);
        Self {
            round,
            board: question.shown(),
            highlight: None,
            prompt: None,
            question,
            made: Move::new(),
            cursor: Cell::numbered(middle, middle),
            jump: None,
            nudge: None,
            marked: None,
            lesson: None,
            is_paused: false,
            shown_for: Duration::ZERO,
        }
    }

    pub(super) fn asked(&self) -> Question {
        Question::Technique(self.question.clone().into())
    }

    pub(super) fn pass_time(&mut self, passed: Duration) {
        if !self.is_paused && self.lesson.is_none() {
            self.shown_for += passed;
        }
    }

    pub(super) fn key_hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        match &self.lesson {
            Some(lesson) => lesson.table().key_hints(keymap),
            None => self.table().key_hints(keymap),
        }
    }

    fn table(&self) -> Table<KeyAction> {
        let table = Table::new();
        let table = if let Some((_, hint)) = &self.marked {
            let table = table
                .offer(Code::Enter, "next", KeyAction::Next)
                .accept(' ', KeyAction::Next);
            let table = if hint.can_be_walked() {
                table.mention("←→", "links")
            } else {
                table
            };
            table.offer('e', "lesson", KeyAction::Lesson).offer(
                'o',
                "open in editor",
                KeyAction::OpenInEditor,
            )
        } else if self.is_paused {
            table
                .offer('p', "go on", KeyAction::TogglePause)
                .accept(Code::Enter, KeyAction::TogglePause)
        } else if let Some(typed) = &self.jump {
            return table
                .mention(
                    digit_keys(self.question.board.rules()),
                    if typed.is_empty() { "row" } else { "column" },
                )
                .offer(Code::Esc, "cancel", KeyAction::CancelJump);
        } else {
            table
                .mention(
                    digit_keys(self.question.board.rules()),
                    if self.question.places_a_digit() {
                        "place"
                    } else {
                        "remove"
                    },
                )
                .offer(Code::Enter, "done", KeyAction::HandIn)
                .offer(AidCommand::Hint, "hint", KeyAction::Nudge)
                .offer('e', "lesson", KeyAction::Lesson)
                .offer(
                    AppCommand::Highlight,
                    "highlight",
                    KeyAction::Ask(DigitPrompt::Highlight),
                )
                .accept(AppCommand::Colour, KeyAction::Ask(DigitPrompt::Colour))
                .offer(AppCommand::GoToCell, "jump", KeyAction::BeginJump)
                .offer('p', "pause", KeyAction::TogglePause)
                .accept(EditCommand::Delete, KeyAction::Clear)
                .accept(EditCommand::Backspace, KeyAction::Clear)
        };
        table.offer(Code::Esc, "end", KeyAction::End)
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> StageOutcome {
        if let Some(lesson) = &mut self.lesson {
            return match lesson.input(input, &context.keymap) {
                StageOutcome::Start(_) | StageOutcome::ToTechniques => {
                    self.lesson = None;
                    StageOutcome::Taken
                }
                outcome => outcome,
            };
        }
        if let Some(prompt) = self.prompt.take() {
            self.answer(prompt, input);
            return StageOutcome::Taken;
        }
        match self.table().action(input, &context.keymap) {
            Some(action) => self.perform(action, context),
            None if self.is_paused => StageOutcome::Ignored,
            None => self.point(input, context),
        }
    }

    /// Any other key than those that it asks for just ends the prompt.
    fn answer(&mut self, prompt: DigitPrompt, input: &Input) {
        let digit = input.key().and_then(Key::digit);
        match prompt {
            _ if input.key() == Some(Code::Esc.into()) => {}
            _ if prompt.asks_for_two_candidates(input) => {
                self.highlight = Some(Highlight::TwoCandidates)
            }
            DigitPrompt::Colour => {
                let colour = digit.map(Colour).filter(|colour| {
                    colour.named_index().is_some()
                        && Some(*colour) != self.board.colour(self.cursor)
                });
                self.board.set_colour(self.cursor, colour);
            }
            _ => self.highlight = digit.map(Highlight::Digit),
        }
    }

    /// The digits that a move in this cell can be about. Where no marks show, the list must not give any away.
    pub fn digits_for(&self, cell: Cell) -> DigitSet {
        let is_free = !self.board.has_marks() && self.board.digits()[cell].is_none();
        if is_free {
            self.board.rules().digits()
        } else {
            self.board.marks(cell)
        }
    }

    fn perform(&mut self, action: KeyAction, context: &mut Context) -> StageOutcome {
        match action {
            // A doubled Enter must not give the answer away.
            KeyAction::HandIn
                if self.made.is_empty() && self.nudge != Some(Nudge::DigitAndUnit) =>
            {
                let hint = context.how(AidCommand::Hint);
                context.warn(format!(
                    "Make a move first. Or press {hint} twice for hints, and then Enter for the answer."
                ));
            }
            KeyAction::HandIn => return self.hand_in(context.now),
            KeyAction::Clear => self.made.retain(|&(cell, _)| cell != self.cursor),
            KeyAction::BeginJump => self.jump = Some(Vec::new()),
            KeyAction::CancelJump => self.jump = None,
            KeyAction::Ask(prompt) => self.prompt = Some(prompt),
            KeyAction::Nudge => self.nudge = Some(Nudge::after(self.nudge)),
            KeyAction::Lesson => self.lesson = Some(Lesson::new(self.question.technique)),
            KeyAction::TogglePause => self.is_paused = !self.is_paused,
            KeyAction::Next => return StageOutcome::Continue,
            KeyAction::OpenInEditor => {
                return open_in_editor(
                    self.question.technique.title(),
                    self.question.board.clone(),
                    context,
                );
            }
            KeyAction::End if self.marked.is_none() && self.highlight.take().is_some() => {}
            KeyAction::End => return StageOutcome::End,
        }
        StageOutcome::Taken
    }

    /// Clicks, arrows and digits.
    fn point(&mut self, input: &Input, context: &mut Context) -> StageOutcome {
        let direction = input.direction(&context.keymap);
        if let Some((_, hint)) = &mut self.marked {
            let Some((down, right)) = direction.filter(|_| hint.can_be_walked()) else {
                return StageOutcome::Ignored;
            };
            hint.walk(down + right);
            return StageOutcome::Taken;
        }
        let rules = self.question.board.rules().clone();
        let digit = input
            .key()
            .and_then(Key::digit)
            .filter(|&digit| rules.digits().contains(digit));
        match (input, digit, self.jump.take().as_deref()) {
            (_, Some(row), Some([])) => self.jump = Some(vec![row]),
            (_, Some(column), Some(&[row])) => self.cursor = Cell::numbered(row, column),
            (_, Some(digit), _) => self.toggle(digit, context),
            (&Input::Click(Target::Mark(cell, digit)), ..) => {
                self.cursor = cell;
                self.toggle(digit, context);
            }
            (&Input::Click(Target::Cell(cell)), ..) => self.cursor = cell,
            _ => match direction {
                Some((down, right)) => {
                    self.cursor = rules
                        .offset(self.cursor, down, right)
                        .unwrap_or(self.cursor)
                }
                None => return StageOutcome::Ignored,
            },
        }
        StageOutcome::Taken
    }

    fn toggle(&mut self, digit: Digit, context: &mut Context) {
        let cell = self.cursor;
        if self.board.digits()[cell].is_some() {
            context.tell(format!("{cell} has its digit already."));
        } else if !self.digits_for(cell).contains(digit) {
            context.tell(format!("{cell} has no candidate {digit}."));
        } else if !self.made.remove(&(cell, digit)) {
            if self.question.places_a_digit() {
                self.made.retain(|&(other, _)| other != cell);
            }
            self.made.insert((cell, digit));
        }
    }

    fn hand_in(&mut self, now: Duration) -> StageOutcome {
        let judgement = self.question.judge(&self.made);
        let hint = ShownHint {
            step: self.question.step_nearest_to(&self.made).clone(),
            candidates: self.question.candidates().into(),
            detail: Detail::Why,
        };
        self.marked = Some((judgement, hint));
        let effort = Effort {
            took: self.shown_for,
            is_hinted: self.nudge.is_some(),
            is_correct: judgement == Judgement::Right,
            ..Effort::default()
        };
        StageOutcome::Answered(self.round.answer(self.asked(), effort, now))
    }
}
