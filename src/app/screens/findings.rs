//! What the solver says of the givens in view. It is asked in the background, as they change.

use crate::app::context::Context;
use crate::app::request::{Query, Reply, Request};
use crate::board::{DigitSet, Grid};
use crate::solve::slips::{Diagnosis, Typing, may_be_complete};
use crate::solve::{Rating, Report, Verdict};

#[derive(Default)]
pub struct Findings {
    /// What all of this is about.
    givens: Option<Grid>,
    typing: Typing,
    report: Answer<Report>,
    rating: Answer<Rating>,
    diagnosis: Answer<Diagnosis>,
    /// Whether `possible_digits` is of these givens.
    possible_search: Answer<()>,
    /// The digits that each cell has in some solution. After an edit the old ones stay until the new
    /// come, so that the grid does not flicker.
    possible_digits: Option<Box<[DigitSet; 81]>>,
    /// Whether the setter has asked to see the undetermined cells.
    pub wants_possible_digits: bool,
}

#[derive(Default)]
enum Answer<T> {
    #[default]
    Unasked,
    Awaited,
    Known(T),
}

impl<T> Answer<T> {
    fn known(&self) -> Option<&T> {
        match self {
            Self::Known(answer) => Some(answer),
            Self::Unasked | Self::Awaited => None,
        }
    }

    fn ask_once(&mut self, query: impl FnOnce() -> Query, context: &mut Context) {
        if matches!(self, Self::Unasked) {
            *self = Self::Awaited;
            context.request(Request::Search(*context.editor.board().givens(), query()));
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

    pub fn rating(&self) -> Option<Rating> {
        self.rating.known().copied()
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
        let givens = *context.editor.board().givens();
        let typing = context.editor.typing();
        if self.givens.replace(givens) != Some(givens) {
            self.report = Answer::Unasked;
            self.rating = Answer::Unasked;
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
            self.rating.ask_once(|| Query::Rating, context);
        } else if may_be_complete(&givens, &self.typing) {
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
            Reply::Rating(rating) => self.rating.take(rating),
            Reply::Diagnosis(diagnosis) => self.diagnosis.take(diagnosis),
            Reply::PossibleDigits(digits) if matches!(self.possible_search, Answer::Awaited) => {
                self.possible_search = Answer::Known(());
                self.possible_digits = Some(digits);
            }
            _ => {}
        }
    }
}
