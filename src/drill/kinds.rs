//! The drills and their levels, and what else an answer can be about.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::SudokuKind;
use crate::solve::Technique;

/// What a question is about. It is stored as a field `drill` or `technique`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Drill(Drill),
    Technique(#[serde(with = "by_name")] Technique),
}

mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::solve::Technique;

    pub fn serialize<S: Serializer>(technique: &Technique, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(technique.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Technique, D::Error> {
        let name = String::deserialize(input)?;
        Technique::named(&name).ok_or_else(|| D::Error::custom("no such technique"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drill {
    #[default]
    Judge,
    Find,
    Units,
    Fit,
    Repair,
    Proofread,
}

impl Drill {
    pub const ALL: [Self; 6] = [
        Self::Judge,
        Self::Find,
        Self::Units,
        Self::Fit,
        Self::Repair,
        Self::Proofread,
    ];
    /// What is printed in turn when no drill is named. Scripts rely on these five.
    pub const USUAL_MIX: [Self; 5] = [
        Self::Judge,
        Self::Find,
        Self::Units,
        Self::Fit,
        Self::Repair,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Judge => "judge",
            Self::Find => "find",
            Self::Units => "units",
            Self::Fit => "fit",
            Self::Repair => "repair",
            Self::Proofread => "proofread",
        }
    }

    pub fn instruction(self, kind: SudokuKind) -> String {
        match self {
            Self::Judge => "Is this board valid?".into(),
            Self::Find => "Select every clashing cell.".into(),
            Self::Units => format!("Select every broken {}.", kind.regions_in_words("and")),
            Self::Fit => "May this digit go in this cell?".into(),
            Self::Repair => "Empty as few cells as will make it valid.".into(),
            Self::Proofread => "Is this finished grid right?".into(),
        }
    }

    /// The instruction, where a line is short.
    pub fn gist(self) -> &'static str {
        match self {
            Self::Judge => "valid or not?",
            Self::Find => "clashing cells",
            Self::Units => "broken units",
            Self::Fit => "may it go here?",
            Self::Repair => "fewest to empty",
            Self::Proofread => "finished grids",
        }
    }

    /// Half of its boards are valid, so a guess is right every other time.
    pub fn is_yes_or_no(self) -> bool {
        matches!(self, Self::Judge | Self::Fit | Self::Proofread)
    }

    pub fn picks_cells(self) -> bool {
        matches!(self, Self::Find | Self::Repair | Self::Proofread)
    }

    pub fn has_cursor(self) -> bool {
        self.picks_cells() || self == Self::Units
    }
}

/// A level of difficulty, from 1 to 5.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

impl Level {
    pub const LOWEST: Self = Self(1);
    pub const MIDDLE: Self = Self(3);
    pub const HIGHEST: Self = Self(5);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=5).map(Self)
    }

    pub fn harder(self) -> Self {
        Self(self.0 + 1).min(Self::HIGHEST)
    }

    pub fn easier(self) -> Self {
        Self(self.0 - 1).max(Self::LOWEST)
    }

    /// The level of question `number`, from zero, of `count` that go from the lowest to the highest.
    pub(super) fn on_ramp(number: usize, count: usize) -> Self {
        let progress = number as f64 / count.saturating_sub(1).max(1) as f64;
        Self(1 + (progress.min(1.0) * Self::HIGHEST.rank() as f64).round() as u8)
    }

    /// How far above the lowest this is, from 0 to 4.
    pub(super) fn rank(self) -> usize {
        usize::from(self.0) - 1
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(level: u8) -> Result<Self, Self::Error> {
        (1..=5)
            .contains(&level)
            .then_some(Self(level))
            .ok_or("levels go from 1 to 5")
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
