use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drill {
    Judge,
    Find,
    Units,
    Fit,
    Repair,
}

impl Drill {
    pub const ALL: [Self; 5] = [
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
        }
    }

    pub fn task(self) -> &'static str {
        match self {
            Self::Judge => "Is this board valid?",
            Self::Find => "Select every clashing cell.",
            Self::Units => "Select every broken row, column and box.",
            Self::Fit => "May this digit go in this cell?",
            Self::Repair => "Empty as few cells as will make it valid.",
        }
    }

    pub fn is_yes_or_no(self) -> bool {
        matches!(self, Self::Judge | Self::Fit)
    }
}

/// From 1 to 5.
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
