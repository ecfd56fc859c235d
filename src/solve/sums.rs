//! This is the arithmetic of a killer, which the search and the hints share.
//!
//! The digits of a region add up to 45. Take away the cages that lie in it, and what is left is the total of
//! its other cells. Count a cage that sticks out of it too, and the cells outside must be taken off again.
//! Each such fact is an [`Equation`].

use std::sync::LazyLock;

use crate::board::{Cage, CellSet, DigitSet, Region, Rules};

/// The digits in the cells `added`, less those in the cells `taken`, make `total`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Equation {
    pub added: CellSet,
    pub taken: CellSet,
    pub total: i32,
    /// The regions that it comes from, with a bit for each of their slots. A cage's own equation has none.
    slots: u64,
    /// The cells of the cages that it counts.
    pub counted: CellSet,
}

/// Which of the cages that lie partly in some regions are counted with those that lie wholly in them.
#[derive(Clone, Copy)]
pub enum Counting {
    None,
    All,
    /// Those that have fewer of these cells outside than inside.
    MostlyInside(CellSet),
}

impl Equation {
    /// None for a cage that has no sum.
    pub fn of_cage(cage: Cage) -> Option<Self> {
        Some(Self {
            added: cage.cells,
            taken: CellSet::EMPTY,
            total: cage.sum?.into(),
            slots: 0,
            counted: cage.cells,
        })
    }

    /// An equation that would have nothing added is turned round, so that the cells outside are added.
    pub fn of_area(area: Area, counting: Counting, rules: &Rules) -> Self {
        let (mut counted, mut total) = (
            CellSet::EMPTY,
            area.slots.count_ones() as i32 * rules.total_of_a_region() as i32,
        );
        for cage in rules
            .cages()
            .iter()
            .filter(|cage| !(cage.cells & area.cells).is_empty())
        {
            let (inside, outside) = (cage.cells & area.cells, cage.cells - area.cells);
            let is_counted = outside.is_empty()
                || match counting {
                    Counting::None => false,
                    Counting::All => true,
                    Counting::MostlyInside(open) => (outside & open).len() < (inside & open).len(),
                };
            if let Some(sum) = cage.sum.filter(|_| is_counted) {
                counted |= cage.cells;
                total -= i32::from(sum);
            }
        }
        let (inside, outside) = (area.cells - counted, counted - area.cells);
        let (added, taken, total) = if inside.is_empty() {
            (outside, inside, -total)
        } else {
            (inside, outside, total)
        };
        Self {
            added,
            taken,
            total,
            slots: area.slots,
            counted,
        }
    }

    pub fn cells(&self) -> CellSet {
        self.added | self.taken
    }

    /// `the cage at r1c1 makes 15`, or `r1c3 - r4c1 = 2 by the rule of 45`
    pub fn in_words(&self, rules: &Rules) -> String {
        let Self {
            added,
            taken,
            total,
            ..
        } = self;
        match self.cages(rules)[..] {
            [cage] if self.slots == 0 => format!("the cage at {} makes {total}", cage.corner()),
            _ => format!(
                "{}{} = {total} by the rule of 45",
                added.join(" + "),
                String::from_iter(taken.iter().map(|cell| format!(" - {cell}")))
            ),
        }
    }

    pub fn regions(&self, rules: &Rules) -> Vec<Region> {
        (0..64)
            .filter(|slot| self.slots >> slot & 1 == 1)
            .map(|slot| rules.region_at(slot))
            .collect()
    }

    pub fn cages(&self, rules: &Rules) -> Vec<Cage> {
        rules
            .cages()
            .iter()
            .copied()
            .filter(|cage| self.counted.contains(cage.corner()))
            .collect()
    }
}

/// Some regions that have no cell in common.
#[derive(Clone, Copy)]
pub struct Area {
    cells: CellSet,
    slots: u64,
}

/// A longer run of lines is worth adding up only from the edge of the board.
const LONGEST_RUN: usize = 4;

impl Area {
    pub fn single_regions(rules: &Rules) -> impl Iterator<Item = Self> + Clone {
        rules.regions().enumerate().map(|(slot, region)| Self {
            cells: region.cells(),
            slots: 1 << slot,
        })
    }

    /// The single regions, the runs of rows or of columns, and the pairs of boxes that touch. The smallest come first.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let (mut areas, size) = (Vec::from_iter(Self::single_regions(rules)), rules.size());
        let joined = |one: Self, other: Self| Self {
            cells: one.cells | other.cells,
            slots: one.slots | other.slots,
        };
        for slot in 0..3 * size {
            let later = slot + 1..(slot / size + 1) * size;
            let mut run = areas[slot];
            for (length, next) in (2..).zip(later) {
                run = joined(run, areas[next]);
                if rules.region_at(slot).kind().is_line() {
                    areas.extend((length <= LONGEST_RUN || slot % size == 0).then_some(run));
                } else if !(areas[slot].cells.with_neighbours() & areas[next].cells).is_empty() {
                    areas.push(joined(areas[slot], areas[next]));
                }
            }
        }
        areas.sort_by_key(|area| area.slots.count_ones());
        areas
    }
}

/// The cells in groups, of which none can hold a digit twice.
pub fn groups_that_differ(mut cells: CellSet, rules: &Rules) -> impl Iterator<Item = CellSet> {
    std::iter::from_fn(move || {
        let holders = rules
            .slots_of(cells.first()?)
            .map(|slot| rules.region_at(slot).cells() & cells);
        let largest = holders.max_by_key(|group| group.len())?;
        cells = cells - largest;
        Some(largest)
    })
}

/// What is known of the ways to make some total of so many different digits.
#[derive(Clone, Copy)]
pub struct Ways {
    /// The digits that are in at least one way, and those that are in every way.
    pub possible: DigitSet,
    pub needed: DigitSet,
}

/// The ways for each set of digits to choose from, each count and each total.
pub struct Combinations {
    ways: Vec<[Ways; 46]>,
    totals: Vec<u64>,
}

pub static COMBINATIONS: LazyLock<Combinations> = LazyLock::new(|| {
    let none = Ways {
        possible: DigitSet::EMPTY,
        needed: DigitSet::ALL,
    };
    let mut table = Combinations {
        ways: vec![[none; 46]; 512 * 10],
        totals: vec![0; 512 * 10],
    };
    for way in (0..512).map(DigitSet::from_bits) {
        let (count, total) = (way.len(), way.total());
        for digits in (0..512)
            .map(DigitSet::from_bits)
            .filter(|&digits| (way - digits).is_empty())
        {
            let row = Combinations::row(digits, count);
            let ways = &mut table.ways[row][total];
            *ways = Ways {
                possible: ways.possible | way,
                needed: ways.needed & way,
            };
            table.totals[row] |= 1 << total;
        }
    }
    table
});

impl Combinations {
    fn row(digits: DigitSet, count: usize) -> usize {
        usize::from(digits.bits()) * 10 + count
    }

    /// The totals that `count` of these digits can make, with bit n for the total n.
    pub fn totals(&self, digits: DigitSet, count: usize) -> u64 {
        if count > 9 {
            0
        } else {
            self.totals[Self::row(digits, count)]
        }
    }

    /// `total` must be one of the [`totals`](Self::totals).
    pub fn ways(&self, digits: DigitSet, count: usize, total: usize) -> Ways {
        self.ways[Self::row(digits, count)][total]
    }
}
