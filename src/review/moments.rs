//! These are the moments of a game that are worth a second look, each with the steps that were there.

use std::cmp::Reverse;
use std::time::Duration;

use super::judging::{Judge, Placement};
use super::way::{Goal, Stage, Way};
use crate::board::{Board, Square};
use crate::format::record::short_time;
use crate::solve::advice::{misleading_marks, working_candidates, wrong_entries};
use crate::solve::{Cancelled, Candidates, Solver, Technique, count_of};

const MOST_MOMENTS: usize = 5;
/// A second try is held against the techniques up to this one, whatever the puzzle's grade. The later ones
/// take too long to search between two keys.
const HARDEST_TRIED: Technique = Technique::Aic;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MomentKind {
    /// The first wrong digit, by its number among the placements, and how many more were lost with it.
    Mistake {
        placement: usize,
        others_lost: usize,
    },
    Pause,
    Hint,
}

#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub kind: MomentKind,
    pub at: Duration,
    /// What the mistake cost, or how long the player had gone without a digit.
    pub time: Duration,
    /// Its place among the game's positions.
    pub position: usize,
}

/// The mistake, and then pauses and hints by turns, the longest first.
pub fn chosen(
    mistake: Option<Occasion>,
    mut pauses: Vec<Occasion>,
    hints: Vec<Occasion>,
) -> Vec<Occasion> {
    pauses.retain(|pause| mistake.is_none_or(|mistake| mistake.position != pause.position));
    let ranked = |mut occasions: Vec<Occasion>| {
        occasions.sort_by_key(|occasion| Reverse(occasion.time));
        occasions.into_iter().enumerate()
    };
    let mut others = Vec::from_iter(ranked(pauses).chain(ranked(hints)));
    others.sort_by_key(|&(rank, _)| rank);
    let mut all = Vec::from_iter(
        mistake
            .into_iter()
            .chain(others.into_iter().map(|(_, other)| other))
            .take(MOST_MOMENTS),
    );
    all.sort_by_key(|occasion| (occasion.position, occasion.at));
    all
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub occasion: Occasion,
    /// The position with the player's own marks, and without any wrong digits.
    pub board: Board,
    /// How many wrong digits it had.
    pub left_out: usize,
    /// The wrong digit that was placed here.
    pub mistake: Option<Placement>,
    /// If that broke no rule, the steps to the cell's true digit.
    pub to_the_true_digit: Vec<Stage>,
    /// The easiest steps that led to any digit. None are known in a few of the hardest puzzles.
    pub easiest: Vec<Stage>,
}

/// How a move at a second try is marked.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tried {
    Sound,
    /// It is true, but nothing in the position shows that.
    Leap,
    False,
    /// A digit on the board rules that candidate out already.
    NoNews,
}

impl Moment {
    pub(super) fn of(
        occasion: Occasion,
        position: &Board,
        placements: &[Placement],
        judge: &Judge,
        solver: Solver<'_>,
    ) -> Result<Self, Cancelled> {
        let mut board = judge.corrected(position);
        let mistake = match occasion.kind {
            MomentKind::Mistake { placement, .. } => Some(placements[placement].clone()),
            MomentKind::Pause | MomentKind::Hint => None,
        };
        if let Some(mistake) = &mistake {
            board.set(mistake.cell, Square::Empty);
        }
        // A hint goes on from the player's marks, if those are all the candidates and are right.
        let candidates = if misleading_marks(&board, &judge.solution).is_empty() {
            working_candidates(&board).with_one_solution()
        } else {
            judge.candidates(&board)
        };
        let stages_to = |goal| {
            let way = match judge.way(&candidates, goal, solver)? {
                None => Way::by_hints(&candidates, goal, solver)?,
                direct => direct,
            };
            Ok(way.map(Way::needed_stages).unwrap_or_default())
        };
        let unseen = mistake
            .as_ref()
            .filter(|mistake| mistake.verdict.conflicts().is_empty());
        let truth = unseen
            .and_then(|mistake| Some(Goal::Place(mistake.cell, judge.solution[mistake.cell]?)));
        Ok(Self {
            occasion,
            left_out: wrong_entries(position, &judge.solution).len(),
            to_the_true_digit: truth.map(stages_to).transpose()?.unwrap_or_default(),
            easiest: stages_to(Goal::AnyDigit)?,
            board,
            mistake,
        })
    }

    /// The hardest of the easiest steps.
    pub fn technique(&self) -> Option<Technique> {
        self.easiest.iter().map(|stage| stage.step.technique).max()
    }

    pub fn name(&self) -> &'static str {
        match self.occasion.kind {
            MomentKind::Mistake { .. } => "mistake",
            MomentKind::Pause => "pause",
            MomentKind::Hint => "hint",
        }
    }

    /// What happened, in words that give no step away.
    pub fn in_words(&self) -> String {
        let time = short_time(self.occasion.time);
        match (self.occasion.kind, &self.mistake) {
            (MomentKind::Mistake { others_lost, .. }, Some(Placement { cell, digit, .. })) => {
                let others = (others_lost > 0)
                    .then(|| format!(" and {}", count_of(others_lost, "more digit")));
                format!(
                    "First mistake: {digit} at {cell} cost {time}{}.",
                    others.unwrap_or_default()
                )
            }
            (MomentKind::Hint, _) => format!("A hint, after {time} with no digit."),
            _ => format!("A pause of {time}."),
        }
    }

    /// The same for a narrow screen.
    pub fn in_brief(&self) -> String {
        let time = short_time(self.occasion.time);
        match self.occasion.kind {
            MomentKind::Mistake { .. } => format!("The first mistake cost {time}."),
            MomentKind::Pause => format!("A pause of {time}."),
            MomentKind::Hint => format!("A hint, after {time}."),
        }
    }

    /// The steps that answer this moment, under their headings.
    pub fn ways(&self) -> Vec<(String, &[Stage])> {
        let truth = self
            .to_the_true_digit
            .last()
            .and_then(|last| last.step.place);
        let mut ways = Vec::from_iter(truth.map(|(cell, digit)| {
            (
                format!("Why {cell} is {digit}"),
                &self.to_the_true_digit[..],
            )
        }));
        if !self.easiest.is_empty() && self.easiest != self.to_the_true_digit {
            ways.push(("The easiest way on".into(), &self.easiest));
        }
        ways
    }

    /// Any sound step is right, and not only the easiest.
    pub fn mark(&self, goal: Goal, judge: &Judge) -> Tried {
        let candidates: Candidates = judge.candidates(&self.board);
        match goal {
            Goal::Place(cell, digit) if judge.solution[cell] != Some(digit) => return Tried::False,
            Goal::RuleOut(cell, digit) if judge.solution[cell] == Some(digit) => {
                return Tried::False;
            }
            Goal::RuleOut(cell, digit) if !candidates.at(cell).contains(digit) => {
                return Tried::NoNews;
            }
            _ => {}
        }
        let is_beyond_the_search = self.technique().is_none_or(|needed| needed > HARDEST_TRIED);
        let has_a_way = |start: &Candidates| {
            matches!(
                Way::direct(start, goal, HARDEST_TRIED, Solver::default()),
                Ok(Some(_))
            )
        };
        let follows_from_the_marks = || {
            self.easiest
                .first()
                .is_some_and(|first| first.candidates != candidates && has_a_way(&first.candidates))
        };
        if is_beyond_the_search || has_a_way(&candidates) || follows_from_the_marks() {
            Tried::Sound
        } else {
            Tried::Leap
        }
    }
}
