//! A region is a group of cells that holds each digit once, whatever its shape.

use std::cmp::Ordering;
use std::fmt;

use super::{CellSet, Unit, UnitKind};

/// The kinds of [`Region`], in the order in which the rules list them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum RegionKind {
    /// A line of cells across.
    Row,
    /// A line of cells down.
    Column,
    /// A rectangle of cells inside the heavy lines.
    Box,
    /// A piece of a jigsaw, which takes the place of a box.
    Jigsaw,
    /// One of the two long diagonals. The first begins at r1c1.
    Diagonal,
    /// One of the four extra squares of a windoku.
    Window,
    /// A cage of a killer. It need not hold every digit, so it is not among [`Rules::regions`](super::Rules::regions).
    /// It stands here only where a rule is broken.
    Cage,
}

impl RegionKind {
    /// The word for it on screen and in JSON, such as `column`. A piece of a jigsaw is a `region`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Jigsaw => "region",
            Self::Diagonal => "diagonal",
            Self::Window => "window",
            Self::Cage => "cage",
        }
    }

    pub(crate) const fn plural(self) -> &'static str {
        match self {
            Self::Row => "rows",
            Self::Column => "columns",
            Self::Box => "boxes",
            Self::Jigsaw => "regions",
            Self::Diagonal => "diagonals",
            Self::Window => "windows",
            Self::Cage => "cages",
        }
    }

    pub(crate) const fn is_line(self) -> bool {
        matches!(self, Self::Row | Self::Column)
    }

    /// The other kinds only forbid a repeat.
    pub(crate) const fn holds_every_digit(self) -> bool {
        match self {
            Self::Row | Self::Column | Self::Box | Self::Jigsaw | Self::Diagonal | Self::Window => {
                true
            }
            Self::Cage => false,
        }
    }

    /// Whether the classic game has no regions of this kind.
    pub(crate) const fn is_of_a_variant(self) -> bool {
        !matches!(self, Self::Row | Self::Column | Self::Box)
    }

    /// Practice counts every region that is no line with the boxes.
    pub(crate) const fn as_unit_kind(self) -> UnitKind {
        match self {
            Self::Row => UnitKind::Row,
            Self::Column => UnitKind::Column,
            _ => UnitKind::Box,
        }
    }

    /// Whether regions of this kind lie over the boxes, as a further rule.
    pub(crate) const fn is_extra(self) -> bool {
        matches!(self, Self::Diagonal | Self::Window)
    }
}

/// Cells that hold each digit once. It displays as `column 1` or `window 3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Region {
    pub(super) kind: RegionKind,
    pub(super) index: u8,
    pub(super) cells: CellSet,
}

impl Region {
    /// What sort of region this is.
    pub const fn kind(self) -> RegionKind {
        self.kind
    }

    /// Which one of its kind this is, from 0.
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The region's cells.
    pub const fn cells(self) -> CellSet {
        self.cells
    }

    /// The row, column or box of a classic board that has just these cells.
    pub(crate) fn as_unit(self) -> Option<Unit> {
        Unit::all().find(|&unit| Self::from(unit) == self)
    }
}

/// Regions are ordered as the rules list them.
impl Ord for Region {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |region: &Self| (region.kind, region.index);
        place(self)
            .cmp(&place(other))
            .then_with(|| self.cells.iter().cmp(other.cells.iter()))
    }
}

impl PartialOrd for Region {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Unit> for Region {
    fn from(unit: Unit) -> Self {
        let kind = match unit.kind() {
            UnitKind::Row => RegionKind::Row,
            UnitKind::Column => RegionKind::Column,
            UnitKind::Box => RegionKind::Box,
        };
        Self {
            kind,
            index: unit.index() as u8,
            cells: unit.cells(),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells.first().filter(|_| self.kind == RegionKind::Cage) {
            Some(corner) => f.pad(&format!("cage at {corner}")),
            None => f.pad(&format!("{} {}", self.kind.name(), self.index + 1)),
        }
    }
}
