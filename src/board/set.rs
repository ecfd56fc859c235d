//! Sets of digits and of cells, as bit masks.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Cell, Digit};

macro_rules! bit_set {
    ($(#[$doc:meta])* $set:ident($bits:ty) of $count:literal $item:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
        pub struct $set($bits);

        impl $set {
            /// The set with no member.
            pub const EMPTY: Self = Self(0);
            /// The set with every member.
            pub const ALL: Self = Self((1 << $count) - 1);

            /// Whether `item` is a member.
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 == 1
            }

            /// This set and `item`.
            #[must_use]
            pub const fn with(self, item: $item) -> Self {
                Self(self.0 | 1 << item.index())
            }

            /// This set less `item`.
            #[must_use]
            pub const fn without(self, item: $item) -> Self {
                Self(self.0 & !(1 << item.index()))
            }

            /// The number of members.
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there is no member.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The members, ascending.
            pub fn iter(mut self) -> impl Iterator<Item = $item> + Clone {
                std::iter::from_fn(move || {
                    let first = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(first)
                })
            }

            pub(crate) const fn of(item: $item) -> Self {
                Self::EMPTY.with(item)
            }

            pub(crate) fn first(self) -> Option<$item> {
                (self.0 != 0).then(|| $item::from_index(self.0.trailing_zeros() as usize))
            }

            /// The member of a set that has exactly one.
            pub(crate) fn only(self) -> Option<$item> {
                self.first().filter(|_| self.0.is_power_of_two())
            }

            /// The members, with `separator` between them.
            pub(crate) fn join(self, separator: &str) -> String {
                self.iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
            }
        }

        impl BitOr for $set {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl BitAnd for $set {
            type Output = Self;
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl FromIterator<$item> for $set {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        /// The union of several sets.
        impl FromIterator<$set> for $set {
            fn from_iter<I: IntoIterator<Item = $set>>(sets: I) -> Self {
                sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{{{}}}", self.join(" "))
            }
        }
    };
}

bit_set! {
    /// A set of digits.
    DigitSet(u16) of 9 Digit
}

bit_set! {
    /// A set of cells.
    CellSet(u128) of 81 Cell
}

impl DigitSet {
    pub(crate) const fn toggled(self, digit: Digit) -> Self {
        Self(self.0 ^ 1 << digit.index())
    }
    /// The set as a mask in which digit d is bit d - 1.
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The digits of `text`, unless it holds anything else or repeats one.
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let set: Self = text
            .iter()
            .map(|&byte| Digit::from_ascii(byte))
            .collect::<Option<_>>()?;
        (set.len() == text.len()).then_some(set)
    }
}

impl CellSet {
    /// Every subset but the empty one, counting in binary with the first cell as the lowest bit.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> {
        let after = move |subset: &Self| {
            let next = Self(subset.0.wrapping_sub(self.0) & self.0);
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(after(&Self::EMPTY), after)
    }

    /// These cells, and those that share an edge with one of them.
    pub(crate) fn with_neighbours(self) -> Self {
        const FIRST_COLUMN: u128 = CellSet::ALL.0 / 0x1ff;
        let (left, right) = ((self.0 & !FIRST_COLUMN) >> 1, (self.0 << 1) & !FIRST_COLUMN);
        Self(self.0 | left | right | self.0 >> 9 | self.0 << 9) & Self::ALL
    }

    /// The cells of a board of this size.
    pub(crate) fn within(size: usize) -> Self {
        Self::ALL.filter(|cell| cell.row() < size && cell.column() < size)
    }

    /// The cells that have one of these in their row, and one in their column.
    pub(crate) fn rectangle_around(self) -> Self {
        let has =
            |line: fn(Cell) -> usize, cell: Cell| self.iter().any(|own| line(own) == line(cell));
        Self::ALL.filter(|cell| has(Cell::row, cell) && has(Cell::column, cell))
    }

    /// Whether these cells are in one piece, joined by their edges.
    pub(crate) fn is_connected(self) -> bool {
        let grown = |part: &Self| Some(part.with_neighbours() & self).filter(|next| next != part);
        let parts = std::iter::successors(self.first().map(Self::of), grown);
        parts.last() == Some(self)
    }

    pub(crate) fn filter(self, keep: impl Fn(Cell) -> bool) -> Self {
        self.iter().filter(|&cell| keep(cell)).collect()
    }
}
