//! A whole run of one method on one board, and its operations in words.

use super::{Bug, Step};
use crate::board::{Grid, UnitKind};
use crate::rules::{self, Lookup, Method};
use crate::solve::{Verdict, solve};

pub const NUMBERING: &str = "The indices r, c and b, and those in [ ], count from 0. Names such as r1c1 and box 1 count from 1.";

/// What is run.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Subject {
    /// The real code.
    Method(Method),
    /// Bit masks, with this bug.
    Bug(Bug),
}

pub struct Trace {
    pub subject: Subject,
    pub grid: Grid,
    /// A step for each visit to a cell.
    pub steps: Vec<Step>,
    /// The number of cell visits that each method makes on this board.
    pub visits_by_method: [(Method, usize); 3],
    /// Whether the subject concludes that the board is valid.
    pub says_valid: bool,
    /// The real validator's steps, if the subject is a bug.
    sound_steps: Vec<Step>,
}

impl Trace {
    pub fn new(subject: Subject, grid: Grid) -> Self {
        let (steps, sound_steps) = match subject {
            Subject::Method(method) => (steps_of(method, &grid), Vec::new()),
            Subject::Bug(bug) => (bug.one_pass(&grid), steps_of(Method::BitMasks, &grid)),
        };
        let has_repeat = steps.iter().any(|step| !step.repeats().is_empty());
        let is_refused =
            subject == Subject::Bug(Bug::Unsolvable) && solve(&grid) == Verdict::NoSolution;
        Self {
            subject,
            grid,
            steps,
            visits_by_method: Method::ALL.map(|method| (method, steps_of(method, &grid).len())),
            says_valid: !has_repeat && !is_refused,
            sound_steps,
        }
    }

    pub fn method(&self) -> Method {
        match self.subject {
            Subject::Method(method) => method,
            Subject::Bug(_) => Method::BitMasks,
        }
    }

    pub fn bug(&self) -> Option<Bug> {
        match self.subject {
            Subject::Method(_) => None,
            Subject::Bug(bug) => Some(bug),
        }
    }

    /// How step `at` differs from the real validator's, if it does.
    pub fn fault_at(&self, at: usize) -> Option<String> {
        let (step, sound) = (&self.steps[at], self.sound_steps.get(at)?);
        let repeats_in = |step: &Step, kind: usize| step.checks[kind].is_repeat;
        let kind = (0..UnitKind::ALL.len())
            .find(|&kind| repeats_in(step, kind) != repeats_in(sound, kind));
        match (kind, step.digit) {
            (Some(_), None) => Some("Wrong: empty cells never clash.".into()),
            (Some(kind), Some(digit)) => {
                let check = sound.checks[kind];
                let amount = if check.is_repeat {
                    "another"
                } else {
                    "no other"
                };
                Some(format!("Wrong: {} has {amount} {digit}.", check.unit))
            }
            (None, _) => (at + 1 == self.steps.len()
                && self.is_wrong()
                && self.bug() == Some(Bug::Unsolvable))
            .then(|| "Wrong: no digit repeats.".into()),
        }
    }

    fn is_wrong(&self) -> bool {
        self.says_valid != rules::is_valid(&self.grid)
    }

    /// What it says once it has visited every cell.
    pub fn conclusion(&self) -> String {
        let word = |is_valid| if is_valid { "valid" } else { "invalid" };
        let says = word(self.says_valid);
        match (self.bug(), self.is_wrong()) {
            (None, _) => format!("The board is {says}."),
            (Some(_), false) => format!("It says {says}, which happens to be right."),
            (Some(Bug::Unsolvable), true) => {
                "solve() finds nothing, so it says invalid. The board is valid.".into()
            }
            (Some(_), true) => format!("It says {says}. The board is {}.", word(!self.says_valid)),
        }
    }

    /// `b = r / 3 * 3 + c / 3 = 4`. None where the method needs no box index.
    pub fn box_formula(&self, step: &Step) -> Option<String> {
        let index = step.checks.get(UnitKind::Box as usize)?.unit.index();
        Some(match self.bug() {
            Some(Bug::BoxIndex) => format!("b = r / 3 + c / 3 = {index}"),
            _ => format!("b = r / 3 * 3 + c / 3 = {index}"),
        })
    }

    /// `bit = 1 << (d - 1) = 1 << 6`
    pub fn bit_formula(&self, step: &Step) -> String {
        let shift = if self.bug() == Some(Bug::EmptyCounts) {
            "d"
        } else {
            "(d - 1)"
        };
        format!("bit = 1 << {shift} = 1 << {}", step.bit.trailing_zeros())
    }

    /// How a mask takes the digit in.
    pub fn update(&self) -> &'static str {
        if self.bug() == Some(Bug::Shift) {
            "mask |= 1 << d"
        } else {
            "mask |= bit"
        }
    }

    /// In binary, with the tenth bit that two of the bugs use.
    pub fn binary(&self, mask: u16) -> String {
        let width = if matches!(self.bug(), Some(Bug::EmptyCounts | Bug::Shift)) {
            10
        } else {
            9
        };
        format!("{mask:0width$b}")
    }
}

/// From the code that `check` and the editor run.
fn steps_of(method: Method, grid: &Grid) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut note = |lookup: Lookup<'_>| steps.push(Step::of_lookup(&lookup, grid));
    match method {
        Method::BitMasks => return rules::trace(grid).iter().map(Step::of_visit).collect(),
        Method::HashSets => rules::hash_sets(grid, &mut note),
        Method::ThreePass => rules::three_pass(grid, &mut note),
    };
    if method == Method::HashSets {
        // One visit to a cell looks into the sets of all three of its units.
        steps.dedup_by(|next, step| {
            let is_same_visit = next.cell == step.cell;
            if is_same_visit {
                step.checks.append(&mut next.checks);
            }
            is_same_visit
        });
    }
    steps
}
