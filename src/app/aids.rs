//! The verdict, and what rests on it: hints and the setter's and player's aids.

use super::state::Wait;
use super::{App, Command, Effect, Tone, count_of};
use crate::board::{CellSet, DigitSet, Grid};
use crate::editor::Mode;
use crate::solve::advice::{misleading_marks, wrong_entries};
use crate::solve::{Advice, Report, Step, Verdict};

/// What the solver is asked about some givens.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Query {
    Verdict,
    PossibleDigits,
    Suspects,
    Redundant,
}

/// What is drawn over the board, until the next edit or Esc.
#[derive(Clone, Debug)]
pub enum Aid {
    /// For each cell, the digits that it has in some solution.
    Possible(Box<[DigitSet; 81]>),
    Suspects(CellSet),
    Redundant(CellSet),
    Wrong(CellSet),
    Hint(Step, Detail),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Detail {
    Where,
    Why,
}

impl App {
    pub(super) fn ask_for_verdict(&mut self) {
        let givens = *self.editor.board().givens();
        if self
            .analysis
            .as_ref()
            .is_none_or(|(asked, _)| *asked != givens)
        {
            self.analysis = Some((givens, None));
            self.effects.push(Effect::Search(givens, Query::Verdict));
        }
    }

    pub(super) fn take_verdict(&mut self, givens: &Grid, report: Report) {
        let Some((_, answer)) = self.analysis.as_mut().filter(|(asked, _)| asked == givens) else {
            return;
        };
        *answer = Some(report);
        if let Some(Wait::Verdict(command)) = self.wait {
            self.wait = None;
            self.run_with_verdict(command);
        }
    }

    pub(super) fn take_aid(&mut self, givens: &Grid, aid: Aid) {
        if givens == self.editor.board().givens() {
            self.aid = Some(aid);
        }
    }

    pub(super) fn run_with_verdict(&mut self, command: Command) {
        let Some(verdict) = self.report().map(|report| report.verdict) else {
            self.wait = Some(Wait::Verdict(command));
            return;
        };
        let givens = *self.editor.board().givens();
        let tidy = self.settings.tidy_marks;
        let mut search = |query| self.effects.push(Effect::Search(givens, query));
        match (command, verdict) {
            (Command::Hint, _) => self.hint(&verdict),
            (Command::Undetermined, Verdict::Many) => search(Query::PossibleDigits),
            (Command::Suspects, Verdict::NoSolution | Verdict::Invalid) => search(Query::Suspects),
            (Command::Redundant, Verdict::Unique(_)) => search(Query::Redundant),
            (Command::CheckEntries, Verdict::Unique(solution)) => self.check_entries(&solution),
            (Command::BackToMistake, Verdict::Unique(solution)) => self.back_to_mistake(&solution),
            (Command::RevealCell, Verdict::Unique(_)) if givens[self.editor.cursor()].is_some() => {
                self.say(Tone::Plain, "That is a given: there is nothing to reveal");
            }
            (Command::RevealCell, Verdict::Unique(solution)) => {
                self.change(|app| {
                    app.editor
                        .reveal(CellSet::of(app.editor.cursor()), &solution, tidy)
                });
            }
            (Command::RevealSolution, Verdict::Unique(solution)) => {
                self.change(|app| app.editor.reveal(CellSet::ALL, &solution, tidy));
            }
            _ => self.point_to_fitting_aid(&verdict),
        }
    }

    fn point_to_fitting_aid(&mut self, verdict: &Verdict) {
        let (state, fitting) = match verdict {
            Verdict::Invalid => ("has givens that conflict", Command::Suspects),
            Verdict::NoSolution => ("has no solution", Command::Suspects),
            Verdict::Many => ("has many solutions", Command::Undetermined),
            Verdict::Unique(_) => ("has exactly one solution", Command::Redundant),
        };
        let how = self.keymap.how(fitting);
        self.say(
            Tone::Warning,
            format!(
                "Not for this puzzle: it {state}. Press {how} to {}.",
                fitting.help()
            ),
        );
    }

    fn check_entries(&mut self, solution: &Grid) {
        let wrong = wrong_entries(self.editor.board(), solution);
        self.aid = (!wrong.is_empty()).then_some(Aid::Wrong(wrong));
        if wrong.is_empty() {
            self.say(Tone::Good, "No mistakes so far");
        }
    }

    fn back_to_mistake(&mut self, solution: &Grid) {
        if wrong_entries(self.editor.board(), solution).is_empty() {
            return self.say(Tone::Good, "No mistakes so far");
        }
        self.change(|app| {
            let steps = app.editor.back_to_before_mistakes(solution)?;
            app.say(
                Tone::Plain,
                format!(
                    "Went back {}, to before the first mistake",
                    count_of(steps, "step")
                ),
            );
            Ok(())
        });
    }

    /// Where to look, then why, then the step itself.
    fn hint(&mut self, verdict: &Verdict) {
        match self.aid.take() {
            Some(Aid::Hint(step, Detail::Where)) => self.aid = Some(Aid::Hint(step, Detail::Why)),
            Some(Aid::Hint(step, Detail::Why)) => {
                self.editor.set_mode(Mode::Play);
                self.change(|app| app.editor.apply_step(&step, app.settings.tidy_marks));
                self.say(
                    Tone::Plain,
                    format!("Applied the {}", step.technique.name()),
                );
            }
            _ => self.first_hint(verdict),
        }
    }

    fn first_hint(&mut self, verdict: &Verdict) {
        let board = self.editor.board();
        match Advice::on(board, verdict) {
            Advice::Step(step) => {
                // Marks in only some cells may be jottings, so they earn a remark and no more.
                if let Verdict::Unique(solution) = verdict
                    && let Some(cell) = misleading_marks(board, solution).first()
                {
                    self.say(Tone::Warning, Advice::WrongMarks(cell).to_string());
                }
                self.aid = Some(Aid::Hint(step, Detail::Where));
            }
            other => {
                if let Some(cell) = other.cell() {
                    self.editor.move_to(cell);
                }
                self.say(Tone::Warning, other.to_string());
            }
        }
    }
}
