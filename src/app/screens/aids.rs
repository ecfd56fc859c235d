//! What rests on the verdict: hints, and the setter's and player's aids.

use super::findings::Findings;
use super::shown_aids::{Detail, ShownHint, SlipList};
use crate::app::context::Context;
use crate::app::input::{AidCommand, Command};
use crate::app::request::{Fetch, Query, Reply, Request};
use crate::app::words::count_of;
use crate::board::{Board, CellSet, Grid};
use crate::solve::Verdict;
use crate::solve::advice::wrong_entries;

/// What is drawn over the board, until the next edit or Esc.
#[derive(Clone, Debug)]
pub enum Aid {
    Slips(SlipList),
    Suspects(CellSet),
    /// The clues that could each go with their partner in the symmetry.
    Redundant(CellSet),
    Wrong(CellSet),
    Hint(ShownHint),
}

#[derive(Default)]
pub struct Aids {
    pub findings: Findings,
    /// The board that the aid is about.
    board: Option<Board>,
    pub shown: Option<Aid>,
    wants_redundant: bool,
    /// How much to show of the hint that has been asked for, until it comes.
    wanted_hint: Option<Detail>,
    /// A command that needs a finding, and came before it.
    pub deferred: Option<Command>,
}

impl Aids {
    /// Drops whatever a change to the board has outdated.
    pub fn follow_board(&mut self, context: &mut Context) {
        let board = context.editor.board();
        if self.board.as_ref() != Some(board) {
            self.board = Some(board.clone());
            self.close();
        }
        self.findings.follow(context);
    }

    pub fn close(&mut self) {
        self.shown = None;
        self.wants_redundant = false;
        self.wanted_hint = None;
    }

    /// Closes the aid, or else the marks of undetermined cells under it.
    pub fn back_out(&mut self) {
        self.findings.wants_possible_digits &= self.shown.is_some();
        self.close();
    }

    /// Gives back the command that was waiting.
    pub fn receive(&mut self, reply: Reply, context: &mut Context) -> Option<Command> {
        match reply {
            Reply::Redundant(cells) if self.wants_redundant => {
                self.shown = Some(Aid::Redundant(cells))
            }
            Reply::Advice(advice) => {
                if let Some((detail, report)) = self.wanted_hint.take().zip(self.findings.report())
                {
                    self.shown =
                        ShownHint::of(advice, detail, &report.verdict, context).map(Aid::Hint);
                }
            }
            other => self.findings.receive(other),
        }
        self.deferred.take()
    }

    /// The verdict. If it is not there yet, the command is run again when it comes.
    pub fn verdict_for(&mut self, command: Command) -> Option<Verdict> {
        let verdict = self.findings.report().map(|report| report.verdict);
        self.deferred = verdict.is_none().then_some(command);
        verdict
    }

    pub fn run(&mut self, command: AidCommand, context: &mut Context) {
        let Some(verdict) = self.verdict_for(command.into()) else {
            return;
        };
        match (command, verdict) {
            (AidCommand::Hint, _) => self.hint(&verdict, context),
            (AidCommand::NextStep, _) => self.next_step(&verdict, context),
            (AidCommand::Undetermined, _) if self.findings.wants_possible_digits => {
                self.findings.wants_possible_digits = false;
            }
            (AidCommand::Undetermined, Verdict::Many) => {
                self.close();
                self.findings.wants_possible_digits = true;
            }
            (AidCommand::Suspects, Verdict::NoSolution | Verdict::Invalid | Verdict::Many) => {
                self.diagnose(context)
            }
            (AidCommand::Redundant, Verdict::Unique(_)) => {
                let givens = *context.editor.board().givens();
                let query = Query::Redundant(context.editor.symmetry);
                self.wants_redundant = true;
                context.request(Request::Search(givens, query));
            }
            (AidCommand::CheckEntries, Verdict::Unique(solution)) => {
                self.check_entries(&solution, context)
            }
            (AidCommand::BackToMistake, Verdict::Unique(solution)) => {
                back_to_mistake(&solution, context)
            }
            (AidCommand::RevealCell, Verdict::Unique(solution)) => {
                reveal(CellSet::of(context.editor.cursor()), &solution, context);
            }
            (AidCommand::RevealSolution, Verdict::Unique(solution)) => {
                reveal(CellSet::ALL, &solution, context)
            }
            // These do not suit a puzzle with this verdict.
            (
                AidCommand::Undetermined
                | AidCommand::Suspects
                | AidCommand::Redundant
                | AidCommand::CheckEntries
                | AidCommand::BackToMistake
                | AidCommand::RevealCell
                | AidCommand::RevealSolution,
                _,
            ) => point_to_fitting_aid(&verdict, context),
        }
    }

    fn diagnose(&mut self, context: &mut Context) {
        self.close();
        match self.findings.diagnosis() {
            None => {
                self.findings.ask_for_diagnosis(context);
                self.deferred = Some(AidCommand::Suspects.into());
            }
            Some(diagnosis) if !diagnosis.slips.is_empty() => {
                self.shown = Some(Aid::Slips(SlipList::new(diagnosis.clone())))
            }
            Some(diagnosis) => match diagnosis.suspects {
                Some(cells) => self.shown = Some(Aid::Suspects(cells)),
                None => {
                    let key = context.how(AidCommand::Undetermined);
                    let news = "No single slip explains its many solutions";
                    context.tell(format!("{news}. {key} marks where they differ."));
                }
            },
        }
    }

    fn check_entries(&mut self, solution: &Grid, context: &mut Context) {
        let wrong = wrong_entries(context.editor.board(), solution);
        self.close();
        if wrong.is_empty() {
            context.confirm("No mistakes so far");
        } else {
            self.shown = Some(Aid::Wrong(wrong));
        }
    }

    /// Where to look, then why, then the step itself.
    fn hint(&mut self, verdict: &Verdict, context: &mut Context) {
        self.wants_redundant = false;
        match self.shown.take() {
            Some(Aid::Hint(ShownHint {
                step,
                detail: Detail::Where,
            })) => {
                self.shown = Some(Aid::Hint(ShownHint {
                    step,
                    detail: Detail::Why,
                }))
            }
            Some(Aid::Hint(hint)) => hint.apply(context),
            _ => self.ask_for_hint(Detail::Where, verdict, context),
        }
    }

    /// Applies the step on show, if there is one, and explains the next.
    fn next_step(&mut self, verdict: &Verdict, context: &mut Context) {
        if let Some(Aid::Hint(hint)) = self.shown.take()
            && hint.detail != Detail::Where
        {
            hint.apply(context);
            // The footer's keys are of more use here than word of what was done.
            context.notice = None;
            self.follow_board(context);
        }
        if !context.editor.is_solved() {
            self.ask_for_hint(Detail::Why, verdict, context);
        }
    }

    fn ask_for_hint(&mut self, detail: Detail, verdict: &Verdict, context: &mut Context) {
        let request = Fetch::Advice(context.editor.board().clone().into(), *verdict);
        self.wanted_hint = Some(detail);
        context.request(request);
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.wanted_hint.is_some()
    }
}

fn reveal(cells: CellSet, solution: &Grid, context: &mut Context) {
    if cells
        .only()
        .is_some_and(|cell| context.editor.board().givens()[cell].is_some())
    {
        context.tell("That is a given: there is nothing to reveal");
    } else {
        let tidy = context.settings.tidy_marks;
        context.edit(|editor| editor.reveal(cells, solution, tidy));
    }
}

fn back_to_mistake(solution: &Grid, context: &mut Context) {
    if wrong_entries(context.editor.board(), solution).is_empty() {
        context.confirm("No mistakes so far");
        return;
    }
    match context.editor.back_to_before_mistakes(solution) {
        Ok(steps) => {
            let steps = count_of(steps, "step");
            context.tell(format!("Went back {steps}, to before the first mistake"));
        }
        Err(refusal) => context.explain(refusal),
    }
}

pub fn point_to_fitting_aid(verdict: &Verdict, context: &mut Context) {
    let (state, fitting) = match verdict {
        Verdict::Invalid => ("has givens that conflict", AidCommand::Suspects),
        Verdict::NoSolution => ("has no solution", AidCommand::Suspects),
        Verdict::Many => ("has many solutions", AidCommand::Undetermined),
        Verdict::Unique(_) => ("has exactly one solution", AidCommand::Redundant),
    };
    let how = context.how(fitting);
    context.warn(format!(
        "Not for this puzzle: it {state}. Press {how} to {}.",
        Command::from(fitting).help()
    ));
}
