//! A search that learns from each dead end, for the boards that stall the quick one.
//!
//! A sparse board can hide a small contradiction among a few cells. Plain backtracking meets it
//! again under each of millions of guesses made elsewhere. This is conflict-driven clause learning,
//! as in SAT solvers: a dead end is traced back to the facts that caused it, that combination is
//! forbidden for good, and the next guesses are made among the facts involved.

use std::ops::Not;

use super::kernel::State;
use crate::board::{Cell, Digit, DigitSet, Rules, Unit};

const CANDIDATES: usize = 81 * 9;
const DEAD_ENDS_PER_RESTART: usize = 32;
/// How much more each dead end counts than the one before, when choosing where to guess.
const RECENCY: f64 = 1.08;

/// That a cell holds a digit, or with the lowest bit set, that it does not.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fact(u16);

impl Fact {
    fn holds(cell: Cell, digit: Digit) -> Self {
        Self((cell.index() * 9 + digit.index()) as u16 * 2)
    }

    fn candidate(self) -> usize {
        usize::from(self.0 / 2)
    }

    fn slot(self) -> usize {
        usize::from(self.0)
    }

    /// The cell and digit, if the fact is that it holds it.
    fn placement(self) -> Option<(Cell, Digit)> {
        (self.0 & 1 == 0).then(|| {
            (
                Cell::from_index(self.candidate() / 9),
                Digit::from_index(self.candidate() % 9),
            )
        })
    }
}

impl Not for Fact {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
enum Reason {
    Guess,
    /// This placement, in the same cell or a peer, rules the candidate out.
    Placement(Fact),
    /// Every other fact of this clause is false.
    Clause(usize),
}

pub enum Progress {
    Solved(Box<State>),
    /// The search has restarted, which is a good moment to give up.
    Restarted,
    Exhausted,
}

pub struct Learner {
    /// The clauses, in each of which at least one fact is true. The first two are watched, and are
    /// false only if all are.
    clauses: Vec<Vec<Fact>>,
    watchers: Vec<Vec<usize>>,
    is_true: [bool; CANDIDATES * 2],
    /// The number of guesses after which each decided candidate was decided, and why it was.
    origins: [(usize, Reason); CANDIDATES],
    trail: Vec<Fact>,
    propagated: usize,
    /// The position of each guess in the trail.
    guesses: Vec<usize>,
    activity: [f64; CANDIDATES],
    bump: f64,
    exhausted: bool,
}

impl Learner {
    pub fn new(start: &State) -> Self {
        let mut learner = Self {
            clauses: Vec::new(),
            watchers: vec![Vec::new(); CANDIDATES * 2],
            is_true: [false; CANDIDATES * 2],
            origins: [(0, Reason::Guess); CANDIDATES],
            trail: Vec::new(),
            propagated: 0,
            guesses: Vec::new(),
            activity: [0.0; CANDIDATES],
            bump: 1.0,
            exhausted: false,
        };
        for cell in Cell::all() {
            learner.add_clause(Digit::all().map(|digit| Fact::holds(cell, digit)).collect());
            for digit in (DigitSet::ALL - start.get(cell)).iter() {
                learner.assert(!Fact::holds(cell, digit), Reason::Guess);
            }
        }
        for (unit, digit) in
            Unit::all().flat_map(|unit| Digit::all().map(move |digit| (unit, digit)))
        {
            learner.add_clause(
                unit.cells()
                    .iter()
                    .map(|cell| Fact::holds(cell, digit))
                    .collect(),
            );
        }
        // Until there are dead ends to go by, the guesses go where there is least room.
        for clause in &learner.clauses {
            let open = || {
                clause
                    .iter()
                    .filter(|&&fact| !learner.is_true[(!fact).slot()])
            };
            let tightness = 4.0 * 0.5_f64.powi(open().count() as i32);
            for fact in open() {
                learner.activity[fact.candidate()] += tightness;
            }
        }
        learner
    }

    /// Searches on. No solution is given twice.
    pub fn advance(&mut self, start: &State) -> Progress {
        let mut dead_ends = 0;
        while !self.exhausted {
            if let Err(false_clause) = self.propagate() {
                let lesson = self.explain(false_clause);
                self.learn(lesson);
                dead_ends += 1;
            } else if dead_ends >= DEAD_ENDS_PER_RESTART {
                self.back_to(0);
                return Progress::Restarted;
            } else if let Some(guess) = self.most_active() {
                self.guesses.push(self.trail.len());
                self.assert(guess, Reason::Guess);
            } else {
                let mut solution = *start;
                let placements = self.trail.iter().filter_map(|fact| fact.placement());
                for (cell, digit) in placements {
                    solution.set(cell, DigitSet::of(digit));
                }
                self.learn(
                    self.guesses
                        .iter()
                        .rev()
                        .map(|&at| !self.trail[at])
                        .collect(),
                );
                return Progress::Solved(Box::new(solution));
            }
        }
        Progress::Exhausted
    }

    fn most_active(&self) -> Option<Fact> {
        let open = (0..CANDIDATES)
            .filter(|candidate| !self.is_true[candidate * 2] && !self.is_true[candidate * 2 + 1]);
        open.max_by(|&a, &b| self.activity[a].total_cmp(&self.activity[b]))
            .map(|candidate| Fact(candidate as u16 * 2))
    }

    fn add_clause(&mut self, clause: Vec<Fact>) {
        for fact in clause.iter().take(2) {
            self.watchers[fact.slot()].push(self.clauses.len());
        }
        self.clauses.push(clause);
    }

    fn assert(&mut self, fact: Fact, reason: Reason) {
        if !std::mem::replace(&mut self.is_true[fact.slot()], true) {
            self.origins[fact.candidate()] = (self.guesses.len(), reason);
            self.trail.push(fact);
        }
    }

    fn back_to(&mut self, depth: usize) {
        if let Some(&kept) = self.guesses.get(depth) {
            for fact in self.trail.drain(kept..) {
                self.is_true[fact.slot()] = false;
            }
            self.guesses.truncate(depth);
            self.propagated = kept;
        }
    }

    /// Draws every consequence. At a dead end, gives facts that are all false although one must hold.
    fn propagate(&mut self) -> Result<(), Vec<Fact>> {
        while let Some(&fact) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if let Some((cell, digit)) = fact.placement() {
                let in_cell = DigitSet::ALL
                    .without(digit)
                    .iter()
                    .map(|other| Fact::holds(cell, other));
                for rival in in_cell.chain(
                    Rules::CLASSIC
                        .peers(cell)
                        .iter()
                        .map(|peer| Fact::holds(peer, digit)),
                ) {
                    if self.is_true[rival.slot()] {
                        return Err(vec![!fact, !rival]);
                    }
                    self.assert(!rival, Reason::Placement(fact));
                }
            }
            self.visit_watchers(!fact)?;
        }
        Ok(())
    }

    /// Each clause that watched `falsified` finds another fact to watch, or forces its last one.
    fn visit_watchers(&mut self, falsified: Fact) -> Result<(), Vec<Fact>> {
        let mut next = 0;
        while let Some(&index) = self.watchers[falsified.slot()].get(next) {
            let clause = &mut self.clauses[index];
            if clause[0] == falsified {
                clause.swap(0, 1);
            }
            let last = clause[0];
            if self.is_true[last.slot()] {
                next += 1;
            } else if let Some(spare) =
                (2..clause.len()).find(|&at| !self.is_true[(!clause[at]).slot()])
            {
                clause.swap(1, spare);
                self.watchers[clause[1].slot()].push(index);
                self.watchers[falsified.slot()].swap_remove(next);
            } else if self.is_true[(!last).slot()] {
                return Err(clause.clone());
            } else {
                self.assert(last, Reason::Clause(index));
                next += 1;
            }
        }
        Ok(())
    }

    /// Replaces the facts of a false clause by their reasons, latest first, until only one is left
    /// from the last guess. The result is ordered deepest first, and empty if no guess is to blame.
    fn explain(&mut self, mut causes: Vec<Fact>) -> Vec<Fact> {
        let depth = self.guesses.len();
        let mut involved = [false; CANDIDATES];
        let mut lesson = Vec::new();
        let mut since_guess = 0;
        let mut earlier = self.trail.iter().rev();
        loop {
            for cause in causes.drain(..) {
                let (its_depth, _) = self.origins[cause.candidate()];
                if its_depth > 0 && !std::mem::replace(&mut involved[cause.candidate()], true) {
                    self.activity[cause.candidate()] += self.bump;
                    if its_depth == depth {
                        since_guess += 1
                    } else {
                        lesson.push(cause)
                    }
                }
            }
            let Some(&latest) = earlier.find(|fact| involved[fact.candidate()]) else {
                break;
            };
            since_guess -= 1;
            match self.origins[latest.candidate()].1 {
                Reason::Placement(placed) if since_guess > 0 => causes.push(!placed),
                Reason::Clause(index) if since_guess > 0 => causes.extend(&self.clauses[index]),
                _ => {
                    lesson.push(!latest);
                    break;
                }
            }
        }
        self.bump *= RECENCY;
        if self.bump > 1e100 {
            for activity in &mut self.activity {
                *activity /= self.bump;
            }
            self.bump = 1.0;
        }
        lesson.sort_by_key(|fact| std::cmp::Reverse(self.origins[fact.candidate()].0));
        lesson
    }

    /// Goes back to where the first fact of the lesson is forced, and forces it.
    fn learn(&mut self, lesson: Vec<Fact>) {
        match lesson[..] {
            [] => self.exhausted = true,
            [only] => {
                self.back_to(0);
                self.assert(only, Reason::Guess);
            }
            [first, second, ..] => {
                self.back_to(self.origins[second.candidate()].0);
                self.assert(first, Reason::Clause(self.clauses.len()));
                self.add_clause(lesson);
            }
        }
    }
}
