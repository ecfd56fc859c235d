//! How hard a puzzle is: the hardest step that is needed when the easiest is always taken.

use std::collections::BTreeMap;

use super::techniques::{Candidates, Technique, easiest_graded_step};
use crate::board::Grid;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
    /// Past the techniques of the other grades.
    Extreme,
}

impl Difficulty {
    pub const ALL: [Self; 5] = [
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Extreme,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    pub fn needs(self) -> &'static str {
        match self {
            Self::Easy => "singles only",
            Self::Medium => "pointing, claiming, pairs",
            Self::Hard => "triples, X-wings, kites",
            Self::Expert => "wings and large fish",
            Self::Extreme => "finned fish, chains, nets",
        }
    }

    pub fn of(technique: Technique) -> Self {
        match technique {
            _ if technique <= Technique::NakedSingle => Self::Easy,
            _ if technique <= Technique::HiddenPair => Self::Medium,
            _ if technique <= Technique::TwoStringKite => Self::Hard,
            _ => Self::Expert,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Grade {
    pub difficulty: Difficulty,
    /// How often each technique was used, up to the end or to where they ran out.
    pub uses: BTreeMap<Technique, usize>,
}

impl Grade {
    /// The grade of a puzzle that has exactly one solution.
    pub fn of(givens: &Grid) -> Self {
        let mut candidates = Candidates::legal(givens);
        let mut grade = Self {
            difficulty: Difficulty::Easy,
            uses: BTreeMap::new(),
        };
        while !candidates.is_empty() {
            let Some(step) = easiest_graded_step(&candidates) else {
                return Self {
                    difficulty: Difficulty::Extreme,
                    ..grade
                };
            };
            candidates.apply(&step);
            grade.difficulty = grade.difficulty.max(Difficulty::of(step.technique));
            *grade.uses.entry(step.technique).or_default() += 1;
        }
        grade
    }

    /// None for a full grid, and for a puzzle that needs more than the graded techniques.
    pub fn hardest(&self) -> Option<Technique> {
        self.uses
            .keys()
            .next_back()
            .copied()
            .filter(|_| self.difficulty != Difficulty::Extreme)
    }
}
