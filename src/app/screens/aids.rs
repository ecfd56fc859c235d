//! What rests on the verdict: hints, and the setter's and player's aids.

use super::findings::Findings;
use super::slip_list::SlipList;
use crate::app::context::{Context, Tone};
use crate::app::input::Command;
use crate::app::request::{Query, Reply, Request, RequestId};
use crate::app::words::count_of;
use crate::board::{Board, CellSet, Grid};
use crate::editor::Mode;
use crate::solve::advice::{misleading_marks, wrong_entries};
use crate::solve::{Advice, Step, Verdict};

/// What is drawn over the board, until the next edit or Esc.
#[derive(Clone, Debug)]
pub enum Aid {
    Slips(SlipList),
    Suspects(CellSet),
    /// Each can go with its partner in the symmetry.
    Redundant(CellSet),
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
    pub findings: Findings,
    /// The board that the aid is about.
    board: Option<Board>,
    pub shown: Option<Aid>,
    awaited_redundant: Option<RequestId>,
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
        self.awaited_redundant = None;
    }

    /// Closes the aid, or else the marks of undetermined cells under it.
    pub fn back_out(&mut self) {
        self.findings.wants_possible_digits &= self.shown.is_some();
        self.close();
    }

    pub fn awaits(&self, id: RequestId) -> bool {
        self.awaited_redundant == Some(id) || self.findings.awaits(id)
    }

    /// Gives back the command that was waiting.
    pub fn receive(&mut self, reply: Reply) -> Option<Command> {
        match reply {
            Reply::Redundant(cells) => self.shown = Some(Aid::Redundant(cells)),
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

    pub fn run(&mut self, command: Command, context: &mut Context) {
        let Some(verdict) = self.verdict_for(command) else {
            return;
        };
        match (command, verdict) {
            (Command::Hint, _) => self.hint(&verdict, context),
            (Command::Undetermined, _) if self.findings.wants_possible_digits => {
                self.findings.wants_possible_digits = false;
            }
            (Command::Undetermined, Verdict::Many) => {
                self.close();
                self.findings.wants_possible_digits = true;
            }
            (Command::Suspects, Verdict::NoSolution | Verdict::Invalid | Verdict::Many) => {
                self.diagnose(context)
            }
            (Command::Redundant, Verdict::Unique(_)) => {
                let givens = *context.editor.board().givens();
                let query = Query::Redundant(context.editor.symmetry);
                self.awaited_redundant = Some(context.request(Request::Search(givens, query)));
            }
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

    fn diagnose(&mut self, context: &mut Context) {
        self.close();
        match self.findings.diagnosis() {
            None => {
                self.findings.ask_for_diagnosis(context);
                self.deferred = Some(Command::Suspects);
            }
            Some(diagnosis) if !diagnosis.slips.is_empty() => {
                self.shown = Some(Aid::Slips(SlipList::new(diagnosis.clone())))
            }
            Some(diagnosis) => match diagnosis.suspects {
                Some(cells) => self.shown = Some(Aid::Suspects(cells)),
                None => {
                    let key = context.how(Command::Undetermined);
                    context.say(Tone::Plain, format!("No single slip explains its many solutions. {key} marks where they differ."));
                }
            },
        }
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
        self.awaited_redundant = None;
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

pub fn point_to_fitting_aid(verdict: &Verdict, context: &mut Context) {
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
