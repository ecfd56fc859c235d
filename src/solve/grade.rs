//! How hard a puzzle is: the hardest step that is needed when the easiest is always taken.

use std::collections::BTreeMap;

use super::count_solutions;
use super::techniques::{Candidates, StepSeeker, Technique, killer};
use crate::board::{DigitSet, Grid, Rules, SudokuKind, Variant};

/// The grades, the easiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Difficulty {
    /// The puzzle needs singles only.
    Easy,
    /// The puzzle needs pointing, claiming or pairs.
    Medium,
    /// The puzzle needs triples, quads, X-wings, skyscrapers or kites.
    Hard,
    /// The puzzle needs wings or large fish.
    Expert,
    /// The puzzle needs more than the techniques of the other grades.
    Extreme,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 5] = [
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Extreme,
    ];

    /// The name that the commands use, such as `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The grades at which puzzles of a kind can be made.
    pub(crate) fn all_of(kind: SudokuKind) -> &'static [Self] {
        let hardest = match (
            kind.size(),
            kind.has(Variant::Jigsaw),
            kind.has(Variant::Diagonal),
        ) {
            (4, ..) if kind.has(Variant::Killer) => Self::Medium,
            (4, false, _) => Self::Easy,
            (4, true, false) => Self::Medium,
            (4, true, true) => Self::Hard,
            _ => Self::Extreme,
        };
        &Self::ALL[..=hardest as usize]
    }

    pub(crate) fn needs(self, kind: SudokuKind) -> &'static str {
        let is_killer = kind.has(Variant::Killer);
        match self {
            Self::Easy if is_killer => "combinations, rule of 45",
            Self::Medium if is_killer => "innies and outies",
            Self::Hard if is_killer => "hidden cages, triples",
            Self::Expert if is_killer => "differences, wings",
            Self::Easy => "singles only",
            Self::Medium => "pointing, claiming, pairs",
            Self::Hard => "triples, X-wings, kites",
            Self::Expert => "wings and large fish",
            Self::Extreme => "finned fish, chains, nets",
        }
    }

    pub(crate) fn of(technique: Technique) -> Self {
        match technique {
            _ if technique <= Technique::CageCombinations => Self::Easy,
            _ if technique <= Technique::HiddenPair => Self::Medium,
            _ if technique <= Technique::TwoStringKite => Self::Hard,
            _ if technique <= Technique::LAST_GRADED => Self::Expert,
            _ => Self::Extreme,
        }
    }

    pub(crate) fn hardest_technique(self) -> Technique {
        Technique::all()
            .filter(|&technique| Self::of(technique) <= self)
            .max()
            .unwrap_or(Technique::HiddenSingle)
    }

    /// The grade of a puzzle that has exactly one solution. It is quicker than [`Grade::of`], as it
    /// stops once the puzzle is known to be extreme.
    pub(crate) fn of_puzzle(rules: &Rules, givens: &Grid) -> Self {
        let mut candidates = Candidates::legal(rules, givens);
        let mut hardest = Self::Easy;
        let (mut looked_at, mut seeker) = ([DigitSet::EMPTY; 81], StepSeeker::new());
        let beyond_easy = Technique::all()
            .filter(|&technique| (Self::Medium..=Self::Expert).contains(&Self::of(technique)));
        loop {
            if rules.is_killer() {
                killer::take_easy_steps(&mut candidates, &mut looked_at);
            }
            while candidates.place_a_single().is_some() {}
            if candidates.is_empty() {
                return hardest;
            }
            let Some(step) = seeker.first_of(beyond_easy.clone(), &candidates) else {
                return Self::Extreme;
            };
            candidates.apply(&step);
            hardest = hardest.max(Self::of(step.technique));
        }
    }
}

/// How hard a puzzle is, and why.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The grade of the hardest step.
    pub difficulty: Difficulty,
    /// How often each technique was used, up to the end or to where they ran out.
    pub uses: BTreeMap<Technique, usize>,
    /// Whether the techniques reach the end. They do for all but a few of the hardest known puzzles.
    pub is_finished: bool,
}

impl Grade {
    /// The grade of a puzzle that has exactly one solution.
    pub(crate) fn of(rules: &Rules, givens: &Grid) -> Self {
        let mut candidates = Candidates::legal(rules, givens).with_one_solution();
        let mut grade = Self {
            difficulty: Difficulty::Easy,
            uses: BTreeMap::new(),
            is_finished: true,
        };
        let mut seeker = StepSeeker::new();
        let beyond_singles =
            Technique::all().filter(|&technique| technique > Technique::NakedSingle);
        while !candidates.is_empty() {
            let taken = candidates.place_a_single().or_else(|| {
                let step = seeker.first_of(beyond_singles.clone(), &candidates)?;
                candidates.apply(&step);
                Some(step.technique)
            });
            let Some(technique) = taken else {
                return Self {
                    difficulty: Difficulty::Extreme,
                    is_finished: false,
                    ..grade
                };
            };
            grade.difficulty = grade.difficulty.max(Difficulty::of(technique));
            *grade.uses.entry(technique).or_default() += 1;
        }
        grade
    }

    /// The hardest technique that is needed. None for a full grid, and if the techniques run out.
    pub fn hardest(&self) -> Option<Technique> {
        self.uses
            .keys()
            .next_back()
            .copied()
            .filter(|_| self.is_finished)
    }
}

/// Grades a classic puzzle by the hardest step that it needs. None unless it has exactly one solution.
///
/// ```
/// use ninefold::{Difficulty, Technique, grade};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let grade = grade(&puzzle.parse()?).unwrap();
/// assert_eq!(grade.difficulty, Difficulty::Easy);
/// assert_eq!(grade.uses[&Technique::HiddenSingle], 51);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn grade(givens: &Grid) -> Option<Grade> {
    (count_solutions(givens, 2) == 1).then(|| Grade::of(&Rules::CLASSIC, givens))
}
