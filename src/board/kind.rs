//! A kind of Sudoku is a size with some variants, such as a 6x6 jigsaw. It does not say what shapes
//! a jigsaw's regions have: the [`Rules`](super::Rules) of one board do that.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, RegionKind};

/// A rule beside those of the classic game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Variant {
    Diagonal,
    Windoku,
    Jigsaw,
    Killer,
}

impl Variant {
    pub const ALL: [Self; 4] = [Self::Diagonal, Self::Windoku, Self::Jigsaw, Self::Killer];

    /// The kind of region that it brings.
    pub fn region_kind(self) -> RegionKind {
        match self {
            Self::Diagonal => RegionKind::Diagonal,
            Self::Windoku => RegionKind::Window,
            Self::Jigsaw => RegionKind::Jigsaw,
            Self::Killer => RegionKind::Cage,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Jigsaw => "jigsaw",
            Self::Killer => "killer",
        }
    }
}

/// It displays as `classic`, `6x6`, `windoku` or `7x7 diagonal jigsaw`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct SudokuKind {
    size: u8,
    /// Whether it has each of [`Variant::ALL`].
    variants: [bool; Variant::ALL.len()],
}

/// Why there are no such rules.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The board would be smaller than 4x4 or larger than 9x9.
    #[error("{0}x{0} boards are not supported: the sizes go from 4 to 9")]
    Size(usize),
    /// The size is 5 or 7, and the board is no jigsaw.
    #[error("a {0}x{0} board has no boxes, so it must be a jigsaw")]
    NoBoxes(usize),
    /// Windows were asked for on a smaller board than 9x9.
    #[error("a windoku is 9x9, and not {0}x{0}")]
    NoWindows(usize),
    /// A jigsaw's map has a cell or a region that a board of this size lacks.
    #[error("the regions of a {0}x{0} jigsaw are numbered from 1 to {0}, and lie within the board")]
    Map(usize),
    /// The cage that begins at this cell leaves the board, or shares a cell with another.
    #[error("the cage at {0} leaves the board, or shares a cell with another")]
    Cage(Cell),
}

impl SudokuKind {
    pub const CLASSIC: Self = Self {
        size: 9,
        variants: [false; Variant::ALL.len()],
    };

    pub fn new(
        size: usize,
        variants: impl IntoIterator<Item = Variant>,
    ) -> Result<Self, RulesError> {
        let mut kind = Self {
            size: size as u8,
            ..Self::CLASSIC
        };
        for variant in variants {
            kind.variants[variant as usize] = true;
        }
        match size {
            ..4 | 10.. => Err(RulesError::Size(size)),
            5 | 7 if !kind.has(Variant::Jigsaw) => Err(RulesError::NoBoxes(size)),
            4..=8 if kind.has(Variant::Windoku) => Err(RulesError::NoWindows(size)),
            _ => Ok(kind),
        }
    }

    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    pub fn size(self) -> usize {
        self.size.into()
    }

    pub fn has(self, variant: Variant) -> bool {
        self.variants[variant as usize]
    }

    pub fn has_variants(self) -> bool {
        self.variants.contains(&true)
    }

    pub fn variants(self) -> impl Iterator<Item = Variant> + Clone {
        Variant::ALL
            .into_iter()
            .filter(move |&variant| self.has(variant))
    }

    pub fn with(self, variant: Variant) -> Result<Self, RulesError> {
        Self::new(self.size(), self.variants().chain([variant]))
    }

    pub fn without(self, variant: Variant) -> Result<Self, RulesError> {
        Self::new(
            self.size(),
            self.variants().filter(|&other| other != variant),
        )
    }

    /// The rows and the columns of a box. None for the sizes that have no boxes.
    pub fn box_shape(self) -> Option<(usize, usize)> {
        match self.size() {
            9 => Some((3, 3)),
            size @ (4 | 6 | 8) => Some((2, size / 2)),
            _ => None,
        }
    }

    /// The kinds of region that its boards have, in the order in which the rules list them.
    pub fn region_kinds(self) -> Vec<RegionKind> {
        let block = if self.has(Variant::Jigsaw) {
            RegionKind::Jigsaw
        } else {
            RegionKind::Box
        };
        let mut kinds = vec![RegionKind::Row, RegionKind::Column, block];
        kinds.extend(
            self.variants()
                .map(Variant::region_kind)
                .filter(|&kind| kind != block),
        );
        kinds
    }

    /// The extra regions that are shown by a grey. There is one grey, so beside windows the diagonals are drawn.
    pub fn shaded_regions(self) -> RegionKind {
        if self.has(Variant::Windoku) {
            RegionKind::Window
        } else {
            RegionKind::Diagonal
        }
    }

    /// What may not repeat a digit, as in `row, column, box or diagonal` with the `last_joint` "or".
    pub fn regions_in_words(self, last_joint: &str) -> String {
        self.listed(RegionKind::name, last_joint)
    }

    /// The rule for someone who is to fill in a printed puzzle.
    pub fn rule_in_words(self) -> String {
        let as_printed = |kind| match kind {
            RegionKind::Jigsaw => "outlined region",
            RegionKind::Diagonal => "long diagonal",
            RegionKind::Window => "grey window",
            other => other.name(),
        };
        let regions = self
            .without(Variant::Killer)
            .unwrap_or(self)
            .listed(as_printed, "and");
        let cages = if self.has(Variant::Killer) {
            " A cage adds up to its sum, and repeats no digit."
        } else {
            ""
        };
        format!("Each {regions} holds 1 to {} once.{cages}", self.size)
    }

    fn listed(self, name: impl Fn(RegionKind) -> &'static str, last_joint: &str) -> String {
        let mut names = Vec::from_iter(self.region_kinds().into_iter().map(name));
        let last = names.pop().unwrap_or_default();
        format!("{} {last_joint} {last}", names.join(", "))
    }

    /// The name with `a` or `an` before it.
    pub fn with_article(self) -> String {
        format!("{} {self}", if self.size == 8 { "an" } else { "a" })
    }
}

impl Default for SudokuKind {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for SudokuKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = (self.size != 9).then(|| format!("{0}x{0}", self.size));
        let words = Vec::from_iter(
            size.into_iter()
                .chain(self.variants().map(|variant| variant.name().into())),
        );
        f.pad(&if words.is_empty() {
            "classic".into()
        } else {
            words.join(" ")
        })
    }
}

impl FromStr for SudokuKind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const UNKNOWN: &str = "no kind of Sudoku has this name";
        let size = text
            .get(..1)
            .and_then(|digit| digit.parse().ok())
            .unwrap_or(9);
        let variants = Variant::ALL
            .into_iter()
            .filter(|variant| text.contains(variant.name()));
        Self::new(size, variants)
            .ok()
            .filter(|kind| kind.to_string() == text)
            .ok_or(UNKNOWN)
    }
}

/// A kind is stored as its name.
impl Serialize for SudokuKind {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SudokuKind {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
