//! The verdict, and what rests on it: hints and the setter's and player's aids.

use crate::app::context::{Context, Tone};
use crate::app::input::Command;
use crate::app::request::{Finding, Query, Reply, Request, RequestId};
use crate::app::words::count_of;
use crate::board::{Board, CellSet, Grid};
use crate::editor::Mode;
use crate::solve::advice::{misleading_marks, wrong_entries};
use crate::solve::{Advice, Report, Step, Verdict};

/// What is drawn over the board, until the next edit or Esc.
#[derive(Clone, Debug)]
pub enum Aid {
    Finding(Finding),
    Wrong(CellSet),
    Hint(Step, Detail),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Detail {
    Where,
    Why,
}

#[derive(Default)]
pub struct Aids {
    /// The board that all of this is about.
    board: Option<Board>,
    /// None while it is being worked out.
    pub report: Option<Report>,
    pub shown: Option<Aid>,
    awaited_report: Option<RequestId>,
    awaited_finding: Option<RequestId>,
    /// A command that needs the report, and came before it.
    pub deferred: Option<Command>,
}

impl Aids {
    /// Drops whatever a change to the board has outdated, and asks for a new verdict if need be.
    pub fn follow_board(&mut self, context: &mut Context) {
        let board = context.editor.board();
        if self.board.as_ref() == Some(board) {
            return;
        }
        let givens = *board.givens();
        let old = self.board.replace(board.clone());
        self.close();
        if old.is_none_or(|old| *old.givens() != givens) {
            self.report = None;
            self.awaited_report = Some(context.request(Request::Search(givens, Query::Verdict)));
        }
    }

    pub fn close(&mut self) {
        self.shown = None;
        self.awaited_finding = None;
    }

    pub fn awaits(&self, id: RequestId) -> bool {
        [self.awaited_report, self.awaited_finding].contains(&Some(id))
    }

    pub fn receive(&mut self, reply: Reply, context: &mut Context) {
        match reply {
            Reply::Verdict(report) => self.report = Some(report),
            Reply::Finding(finding) => self.shown = Some(Aid::Finding(finding)),
            _ => {}
        }
        if let Some(command) = self.deferred.take() {
            self.run(command, context);
        }
    }

    pub fn run(&mut self, command: Command, context: &mut Context) {
        let Some(verdict) = self.report.as_ref().map(|report| report.verdict) else {
            self.deferred = Some(command);
            return;
        };
        match (command, verdict) {
            (Command::Hint, _) => self.hint(&verdict, context),
            (Command::Undetermined, Verdict::Many) => self.search(Query::PossibleDigits, context),
            (Command::Suspects, Verdict::NoSolution | Verdict::Invalid) => {
                self.search(Query::Suspects, context)
            }
            (Command::Redundant, Verdict::Unique(_)) => self.search(Query::Redundant, context),
            (Command::CheckEntries, Verdict::Unique(solution)) => {
                self.check_entries(&solution, context)
            }
            (Command::BackToMistake, Verdict::Unique(solution)) => {
                back_to_mistake(&solution, context)
            }
            (Command::RevealCell, Verdict::Unique(solution)) => {
                reveal(CellSet::of(context.editor.cursor()), &solution, context);
            }
            (Command::RevealSolution, Verdict::Unique(solution)) => {
                reveal(CellSet::ALL, &solution, context)
            }
            _ => point_to_fitting_aid(&verdict, context),
        }
    }

    fn search(&mut self, query: Query, context: &mut Context) {
        let givens = *context.editor.board().givens();
        self.awaited_finding = Some(context.request(Request::Search(givens, query)));
    }

    fn check_entries(&mut self, solution: &Grid, context: &mut Context) {
        let wrong = wrong_entries(context.editor.board(), solution);
        self.close();
        if wrong.is_empty() {
            context.say(Tone::Good, "No mistakes so far");
        } else {
            self.shown = Some(Aid::Wrong(wrong));
        }
    }

    /// Where to look, then why, then the step itself.
    fn hint(&mut self, verdict: &Verdict, context: &mut Context) {
        self.awaited_finding = None;
        match self.shown.take() {
            Some(Aid::Hint(step, Detail::Where)) => self.shown = Some(Aid::Hint(step, Detail::Why)),
            Some(Aid::Hint(step, Detail::Why)) => {
                let tidy = context.settings.tidy_marks;
                context.editor.set_mode(Mode::Play);
                context.edit(|editor| editor.apply_step(&step, tidy));
                context.say(
                    Tone::Plain,
                    format!("Applied the {}", step.technique.name()),
                );
            }
            _ => {
                self.shown = first_step(verdict, context).map(|step| Aid::Hint(step, Detail::Where))
            }
        }
    }
}

/// The next step, or else a message that says why there is none.
fn first_step(verdict: &Verdict, context: &mut Context) -> Option<Step> {
    let board = context.editor.board();
    match Advice::on(board, verdict) {
        Advice::Step(step) => {
            // Marks in only some cells may be jottings, so they earn a remark and no more.
            if let Verdict::Unique(solution) = verdict
                && let Some(cell) = misleading_marks(board, solution).first()
            {
                context.say(Tone::Warning, Advice::WrongMarks(cell).to_string());
            }
            Some(step)
        }
        other => {
            if let Some(cell) = other.cell() {
                context.editor.move_to(cell);
            }
            context.say(Tone::Warning, other.to_string());
            None
        }
    }
}

fn reveal(cells: CellSet, solution: &Grid, context: &mut Context) {
    if cells
        .only()
        .is_some_and(|cell| context.editor.board().givens()[cell].is_some())
    {
        context.say(Tone::Plain, "That is a given: there is nothing to reveal");
    } else {
        let tidy = context.settings.tidy_marks;
        context.edit(|editor| editor.reveal(cells, solution, tidy));
    }
}

fn back_to_mistake(solution: &Grid, context: &mut Context) {
    if wrong_entries(context.editor.board(), solution).is_empty() {
        context.say(Tone::Good, "No mistakes so far");
        return;
    }
    match context.editor.back_to_before_mistakes(solution) {
        Ok(steps) => {
            let steps = count_of(steps, "step");
            context.say(
                Tone::Plain,
                format!("Went back {steps}, to before the first mistake"),
            );
        }
        Err(refusal) => context.explain(refusal),
    }
}

fn point_to_fitting_aid(verdict: &Verdict, context: &mut Context) {
    let (state, fitting) = match verdict {
        Verdict::Invalid => ("has givens that conflict", Command::Suspects),
        Verdict::NoSolution => ("has no solution", Command::Suspects),
        Verdict::Many => ("has many solutions", Command::Undetermined),
        Verdict::Unique(_) => ("has exactly one solution", Command::Redundant),
    };
    let how = context.how(fitting);
    context.say(
        Tone::Warning,
        format!(
            "Not for this puzzle: it {state}. Press {how} to {}.",
            fitting.help()
        ),
    );
}
