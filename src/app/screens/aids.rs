//! What the solver says of the givens in view, and what rests on that: hints, and the setter's and
//! player's aids.

use super::shown_aids::{Detail, ShownHint, SlipList, with_the_way_back};
use crate::app::context::Context;
use crate::app::input::{AidCommand, Command, EditCommand};
use crate::app::request::{Fetch, Query, Reply, Request, Spoilers};
use crate::app::words::count_of;
use crate::board::{Board, Cell, CellSet, DigitSet, Grid};
use crate::editor::Mode;
use crate::format::Game;
use crate::format::moves::Event;
use crate::solve::advice::{
    RuledOut, has_complete_marks, misleading_marks, misplaced_corner_marks, mistakes, wrong_entries,
};
use crate::solve::slips::{Diagnosis, Typing, may_be_complete};
use crate::solve::{Advice, Report, Step, Technique, Verdict};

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

impl Aid {
    /// The technique of a hint, once the screen names it.
    pub fn named_technique(&self) -> Option<Technique> {
        match self {
            Self::Hint(hint) if hint.names_technique() => Some(hint.step.technique),
            _ => None,
        }
    }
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
    ruled_out: RuledOut,
    /// A command that needs a finding, and came before it.
    pub deferred: Option<Command>,
}

impl Aids {
    /// Drops whatever a change to the board has outdated.
    pub fn follow_board(&mut self, context: &mut Context) {
        let board = context.editor.board();
        if self.board.as_ref() != Some(board) {
            self.board = Some(board.clone());
            self.ruled_out.follow(board);
            self.close();
        }
        self.findings.follow(context);
    }

    /// Takes from a game's log what its hints have ruled out.
    pub fn begin_game(&mut self, game: &Game) {
        self.ruled_out = RuledOut::default();
        game.replay(|event, board| match event {
            Event::RuledOut(removals) => self.ruled_out.add(removals, board),
            _ => self.ruled_out.follow(board),
        });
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
            Reply::GaveUp => {
                self.findings.note_giving_up();
                if self.deferred.take().is_some() || std::mem::take(&mut self.wants_redundant) {
                    say_why_unsolved(context);
                }
            }
            Reply::Redundant(cells) if self.wants_redundant => {
                self.shown = Some(Aid::Redundant(cells))
            }
            Reply::Advice(advice) => {
                if let Some(detail) = self.wanted_hint.take() {
                    let advice = self.about_the_first_mistake(advice, context);
                    log_hint(&advice, context);
                    let candidates = self.ruled_out.for_hint(context.editor.board()).into();
                    self.shown = ShownHint::of(advice, detail, candidates, context).map(Aid::Hint);
                }
            }
            other => self.findings.receive(other),
        }
        self.deferred.take()
    }

    /// The verdict. If it is not there yet, the command is run again when it comes. If the search has given
    /// up, it says so.
    pub fn verdict_for(&mut self, command: Command, context: &mut Context) -> Option<Verdict> {
        if self.findings.has_no_verdict() {
            say_why_unsolved(context);
            return None;
        }
        let verdict = self.findings.report().map(|report| report.verdict);
        self.deferred = verdict.is_none().then_some(command);
        verdict
    }

    /// The only solution, for a command that needs it. If there is none, it says why.
    pub fn solution_for(&mut self, command: Command, context: &mut Context) -> Option<Grid> {
        match self.verdict_for(command, context)? {
            Verdict::Unique(solution) => Some(solution),
            other => {
                point_to_fitting_aid(&other, context);
                None
            }
        }
    }

    fn about_the_first_mistake(&self, advice: Advice, context: &Context) -> Advice {
        let earliest = |cells| context.scorer.game()?.earliest_of(cells);
        match self.findings.report() {
            Some(report) => {
                advice.about_the_first_mistake(context.editor.board(), &report.verdict, earliest)
            }
            None => advice,
        }
    }

    pub fn run(&mut self, command: AidCommand, context: &mut Context) {
        let Some(verdict) = self.verdict_for(command.into(), context) else {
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
                let puzzle = context.editor.board().puzzle();
                let query = Query::Redundant(context.editor.symmetry);
                self.wants_redundant = true;
                context.request(Request::Search(puzzle.into(), query));
            }
            (AidCommand::CheckEntries, Verdict::Unique(solution)) => {
                self.check_entries(&solution, context)
            }
            (AidCommand::BackToMistake, Verdict::Unique(solution)) => {
                back_to_mistake(&solution, context)
            }
            // These do not suit a puzzle with this verdict.
            (
                AidCommand::Undetermined
                | AidCommand::Suspects
                | AidCommand::Redundant
                | AidCommand::CheckEntries
                | AidCommand::BackToMistake,
                _,
            ) => point_to_fitting_aid(&verdict, context),
        }
    }

    fn diagnose(&mut self, context: &mut Context) {
        self.close();
        match self.findings.diagnosis() {
            None if matches!(self.findings.diagnosis, Answer::GivenUp) => say_why_unsolved(context),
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
        let board = context.editor.board();
        let (entries, marks) = (
            wrong_entries(board, solution),
            misleading_marks(board, solution),
        );
        let (corners, mistakes) = (
            misplaced_corner_marks(board, solution),
            mistakes(board, solution),
        );
        self.close();
        context.note_in_game(Event::Check { mistakes });
        if !entries.is_empty() {
            self.shown = Some(Aid::Wrong(entries));
        } else if let Some(cell) = marks.first() {
            context.editor.move_to(cell);
            context.warn(with_the_way_back(Advice::WrongMarks(cell), context));
        } else if let Some(&(block, digit, cells)) = corners.first() {
            context.editor.move_to(cells.first().unwrap_or_default());
            context.warn(with_the_way_back(
                format!("The corner marks for {digit} in {block} miss its true place."),
                context,
            ));
        } else {
            say_all_is_well(context);
        }
    }

    /// Where to look, then why, then the step itself.
    fn hint(&mut self, verdict: &Verdict, context: &mut Context) {
        self.wants_redundant = false;
        match self.shown.take() {
            Some(Aid::Hint(mut hint)) if hint.detail == Detail::Where => {
                hint.detail = Detail::Why;
                self.shown = Some(Aid::Hint(hint));
            }
            Some(Aid::Hint(hint)) => self.apply(&hint.step, context),
            _ => self.ask_for_hint(Detail::Where, verdict, context),
        }
    }

    /// Applies the step on show, if there is one, and explains the next.
    fn next_step(&mut self, verdict: &Verdict, context: &mut Context) {
        if let Some(Aid::Hint(hint)) = self.shown.take()
            && hint.detail != Detail::Where
        {
            self.apply(&hint.step, context);
            // The footer's keys are of more use here than word of what was done.
            context.notice = None;
            self.follow_board(context);
        }
        if !context.editor.is_solved() {
            self.ask_for_hint(Detail::Why, verdict, context);
        }
    }

    fn ask_for_hint(&mut self, detail: Detail, verdict: &Verdict, context: &mut Context) {
        let board = context.editor.board();
        let request = Fetch::Advice(
            self.ruled_out.for_hint(board).into(),
            board.clone().into(),
            *verdict,
        );
        self.wanted_hint = Some(detail);
        context.request(request);
    }

    fn apply(&mut self, step: &Step, context: &mut Context) {
        let mut text = format!("Applied the {}", step.technique.title());
        context.editor.set_mode(Mode::Play);
        log_hint(&Advice::Step(step.clone()), context);
        if !step.remove.is_empty() && !has_complete_marks(context.editor.board()) {
            let fill = context.how(EditCommand::FillCandidates);
            text += &format!(". {fill} marks the candidates that are left.");
            self.ruled_out.add(&step.remove, context.editor.board());
            context.note_in_game(Event::RuledOut(step.remove.clone()));
        }
        context.tell(text);
        let tidy = context.settings.tidy_marks;
        context.edit(|editor| editor.apply_step(step, tidy));
    }

    /// Marks every legal candidate that no hint has removed, and that is in one of its cage's combinations.
    pub fn fill_candidates(&self, context: &mut Context) {
        let (board, does_arithmetic) = (context.editor.board(), context.settings.cage_arithmetic);
        let candidates = self.ruled_out.remaining(board);
        let marks = Vec::from_iter(Cell::all().map(|cell| {
            let cage = board.rules().cage_of(cell).filter(|_| does_arithmetic);
            let ways =
                cage.and_then(|cage| cage.combinations(board.rules().digits(), board.digits()));
            candidates.at(cell) & ways.map_or(DigitSet::ALL, |ways| ways.into_iter().collect())
        }));
        context.edit(|editor| {
            editor.edit(|board| {
                Cell::all().for_each(|cell| board.set_marks(cell, marks[cell.index()]))
            })
        });
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.wanted_hint.is_some()
    }
}

/// A hint that points at a mistake is logged as the check that would have found it.
fn log_hint(advice: &Advice, context: &mut Context) {
    match (advice, advice.cell()) {
        (Advice::Step(step), _) => context.note_in_game(Event::Hint {
            name: step.technique.name().into(),
            cells: step.targets(),
            digit: step.key_digit(),
        }),
        (_, Some(cell)) => context.note_in_game(Event::Check {
            mistakes: CellSet::of(cell),
        }),
        (_, None) => {}
    }
}

fn say_why_unsolved(context: &mut Context) {
    context.warn(context.editor.rules().why_unsolved().in_a_sentence());
}

fn say_all_is_well(context: &mut Context) {
    let board = context.editor.board();
    context.confirm(if board.has_marks() && !has_complete_marks(board) {
        "No mistakes so far. Marks are checked only when they list all candidates."
    } else {
        "No mistakes so far"
    });
}

fn back_to_mistake(solution: &Grid, context: &mut Context) {
    let board = context.editor.board();
    let mistakes = mistakes(board, solution);
    context.note_in_game(Event::Check { mistakes });
    if mistakes.is_empty() {
        say_all_is_well(context);
        return;
    }
    match context.editor.back_to_before_mistakes(solution) {
        Ok(None) => context.tell("Took out the mistakes, and left the rest"),
        Ok(Some(steps)) => {
            let steps = count_of(steps, "step");
            context.tell(format!("Went back {steps}, to before the first mistake"));
        }
        Err(refusal) => context.explain(refusal),
    }
}

fn point_to_fitting_aid(verdict: &Verdict, context: &mut Context) {
    let (state, fitting) = match verdict {
        Verdict::Invalid => ("has givens that conflict", AidCommand::Suspects),
        Verdict::NoSolution => ("has no solution", AidCommand::Suspects),
        Verdict::Many => ("has many solutions", AidCommand::Undetermined),
        Verdict::Unique(_) => ("has exactly one solution", AidCommand::Redundant),
    };
    let how = context.how(fitting);
    context.warn(format!(
        "That does not apply, as this puzzle {state}. Press {how} to {}.",
        Command::from(fitting).help()
    ));
}

/// What the solver says of the givens in view. It is asked in the background, as they change.
#[derive(Default)]
pub struct Findings {
    /// What all of this is about.
    puzzle: Option<Board>,
    typing: Typing,
    report: Answer<Report>,
    spoilers: Answer<Spoilers>,
    diagnosis: Answer<Diagnosis>,
    /// Whether `possible_digits` is of these givens.
    possible_search: Answer<()>,
    /// The digits that each cell has in some solution. After an edit the old ones stay until the new
    /// come, so that the grid does not flicker.
    possible_digits: Option<Box<[DigitSet; 81]>>,
    /// Whether the setter has asked to see the undetermined cells.
    pub wants_possible_digits: bool,
    /// Whether the user has asked to see what the puzzle needs.
    pub wants_spoilers: bool,
}

#[derive(Default)]
enum Answer<T> {
    #[default]
    Unasked,
    Awaited,
    GivenUp,
    Known(T),
}

impl<T> Answer<T> {
    fn known(&self) -> Option<&T> {
        match self {
            Self::Known(answer) => Some(answer),
            Self::Unasked | Self::Awaited | Self::GivenUp => None,
        }
    }

    fn ask_once(&mut self, query: impl FnOnce() -> Query, context: &mut Context) {
        if matches!(self, Self::Unasked) {
            *self = Self::Awaited;
            context.request(Request::Search(
                context.editor.board().puzzle().into(),
                query(),
            ));
        }
    }

    fn give_up(&mut self) {
        if matches!(self, Self::Awaited) {
            *self = Self::GivenUp;
        }
    }

    /// An answer that is no longer awaited is out of date.
    fn take(&mut self, answer: T) {
        if matches!(self, Self::Awaited) {
            *self = Self::Known(answer);
        }
    }
}

impl Findings {
    /// The report, unless it is still being worked out.
    pub fn report(&self) -> Option<&Report> {
        self.report.known()
    }

    /// Whether the search has given up, or cannot begin.
    pub fn has_no_verdict(&self) -> bool {
        matches!(self.report, Answer::GivenUp)
    }

    fn note_giving_up(&mut self) {
        self.report.give_up();
        self.diagnosis.give_up();
        self.possible_search.give_up();
    }

    pub fn spoilers(&self) -> Option<&Spoilers> {
        self.spoilers.known()
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.known()
    }

    /// For each cell, the digits that it has in some solution. None unless they are wanted, and
    /// there are many solutions.
    pub fn possible_digits(&self) -> Option<&[DigitSet; 81]> {
        self.possible_digits.as_deref()
    }

    /// Drops what an edit has outdated, and asks for what is now needed.
    pub(super) fn follow(&mut self, context: &mut Context) {
        let puzzle = context.editor.board().puzzle();
        let typing = context.editor.typing();
        if self.puzzle.replace(puzzle.clone()).as_ref() != Some(&puzzle) {
            self.report = Answer::Unasked;
            self.spoilers = Answer::Unasked;
            self.possible_search = Answer::Unasked;
            self.diagnosis = Answer::Unasked;
        }
        if self.typing != typing {
            self.typing = typing;
            self.diagnosis = Answer::Unasked;
        }
        self.report.ask_once(|| Query::Verdict, context);
        let Some(verdict) = self.report().map(|report| report.verdict) else {
            return;
        };
        if self.wants_possible_digits && verdict == Verdict::Many {
            self.possible_search
                .ask_once(|| Query::PossibleDigits, context);
        } else {
            self.possible_search = Answer::Unasked;
            self.possible_digits = None;
        }
        if matches!(verdict, Verdict::Unique(_)) {
            if self.wants_spoilers {
                self.spoilers.ask_once(|| Query::Spoilers, context);
            }
        } else if may_be_complete(puzzle.rules(), puzzle.givens(), &self.typing) {
            self.ask_for_diagnosis(context);
        }
    }

    pub(super) fn ask_for_diagnosis(&mut self, context: &mut Context) {
        self.diagnosis
            .ask_once(|| Query::Diagnosis(self.typing.clone()), context);
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Verdict(report) => self.report.take(report),
            Reply::Spoilers(spoilers) => self.spoilers.take(spoilers),
            Reply::Diagnosis(diagnosis) => self.diagnosis.take(diagnosis),
            Reply::PossibleDigits(digits) if matches!(self.possible_search, Answer::Awaited) => {
                self.possible_search = Answer::Known(());
                self.possible_digits = Some(digits);
            }
            _ => {}
        }
    }
}
