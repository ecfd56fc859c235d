//! This file takes from a position the candidates that plainly cannot be right, for the search of `general.rs`.
//!
//! It places singles, and in a killer it holds each equation to the totals that its cells can still make. A
//! change to a cell puts that cell's regions and equations on a list, and narrowing ends when the lists are empty.

use smallvec::SmallVec;

use super::sums::{Area, COMBINATIONS, Counting, Equation, groups_that_differ};
use crate::board::{Cell, CellSet, DigitSet, Grid, Rules};

/// Longer equations cost more time than they save. Those that take cells away rule out less.
const MOST_ADDED: usize = 6;
const MOST_MIXED: usize = 4;

#[derive(Clone, Copy)]
pub struct Position {
    pub digits: [DigitSet; 81],
    /// The cells whose digit has not yet been taken from their peers.
    pub open: CellSet,
}

impl Position {
    pub fn new(rules: &Rules, givens: &Grid) -> Self {
        let mut digits = [rules.digits(); 81];
        for (cell, digit) in rules.fitted(givens).iter() {
            digits[cell.index()] = DigitSet::of(digit);
        }
        Self {
            digits,
            open: rules.cells(),
        }
    }

    pub fn get(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    pub fn solution(&self, rules: &Rules) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in rules.cells().iter() {
            grid[cell] = self.get(cell).first();
        }
        grid
    }
}

/// The position has no solution.
pub struct DeadEnd;

/// An equation, with its cells in groups that each hold no digit twice.
struct Sum {
    groups: SmallVec<[Group; 4]>,
    total: i32,
}

struct Group {
    cells: SmallVec<[Cell; 16]>,
    is_taken: bool,
}

/// What narrowing knows of the rules.
pub struct Constraints<'a> {
    pub rules: &'a Rules,
    regions: Vec<SmallVec<[Cell; 16]>>,
    /// There are at most 128, with the cages first.
    sums: Vec<Sum>,
    /// For each cell, a bit for each of its regions, and one for each of its sums.
    regions_of: [u64; 81],
    sums_of: [u128; 81],
    /// For each cell, how much its sums say about it. Short ones say the most.
    pub tightness: [u32; 81],
}

impl<'a> Constraints<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let regions = Vec::from_iter(
            rules
                .regions()
                .map(|region| region.cells().iter().collect::<SmallVec<[Cell; 16]>>()),
        );
        let (mut regions_of, mut sums_of, mut tightness) = ([0; 81], [0; 81], [0; 81]);
        for (slot, cells) in regions.iter().enumerate() {
            cells
                .iter()
                .for_each(|cell| regions_of[cell.index()] |= 1 << slot);
        }
        let mut sums = Vec::new();
        for (slot, equation) in equations(rules).into_iter().take(128).enumerate() {
            for cell in equation.cells().iter() {
                sums_of[cell.index()] |= 1 << slot;
                tightness[cell.index()] += 9_u32.saturating_sub(equation.cells().len() as u32);
            }
            let groups_of = |cells, is_taken| {
                groups_that_differ(cells, rules).map(move |group| Group {
                    cells: group.iter().collect(),
                    is_taken,
                })
            };
            sums.push(Sum {
                groups: groups_of(equation.added, false)
                    .chain(groups_of(equation.taken, true))
                    .collect(),
                total: equation.total,
            });
        }
        Self {
            rules,
            regions,
            sums,
            regions_of,
            sums_of,
            tightness,
        }
    }

    /// Narrows a position of which nothing has been looked at yet.
    pub fn settle(&self, position: &mut Position) -> Result<(), DeadEnd> {
        let singles = position.open.filter(|cell| position.get(cell).len() <= 1);
        let sums = u128::MAX
            .checked_shr(128 - self.sums.len() as u32)
            .unwrap_or(0);
        Narrowing {
            constraints: self,
            position,
            singles,
            regions: u64::MAX >> (64 - self.regions.len()),
            sums,
        }
        .run()
    }

    /// Leaves a cell of a settled position only these digits, and narrows what follows.
    pub fn restrict(
        &self,
        position: &mut Position,
        cell: Cell,
        digits: DigitSet,
    ) -> Result<(), DeadEnd> {
        let mut narrowing = Narrowing {
            constraints: self,
            position,
            singles: CellSet::EMPTY,
            regions: 0,
            sums: 0,
        };
        narrowing.keep(cell, digits)?;
        narrowing.run()
    }
}

/// The cages' own equations, and then the short ones that follow from them.
fn equations(rules: &Rules) -> Vec<Equation> {
    let mut found = Vec::from_iter(
        rules
            .cages()
            .iter()
            .filter_map(|&cage| Equation::of_cage(cage)),
    );
    let cages = found.len();
    for area in if cages == 0 {
        Vec::new()
    } else {
        Area::all(rules)
    } {
        for counting in [
            Counting::None,
            Counting::All,
            Counting::MostlyInside(CellSet::ALL),
        ] {
            let new = Equation::of_area(area, counting, rules);
            let is_short = match new.cells().len() {
                // The sums do not add up.
                0 => new.total != 0,
                count if new.taken.is_empty() => {
                    count <= MOST_ADDED
                        || (count < rules.size()
                            && rules.common_regions(new.added).next().is_some())
                }
                count => count <= MOST_MIXED,
            };
            if is_short
                && !found.iter().any(|old| {
                    (old.added, old.taken, old.total) == (new.added, new.taken, new.total)
                })
            {
                found.push(new);
            }
        }
    }
    found[cages..].sort_by_key(|equation| equation.cells().len());
    found
}

/// One run of narrowing, with the lists of what it has yet to look at.
struct Narrowing<'a> {
    constraints: &'a Constraints<'a>,
    position: &'a mut Position,
    singles: CellSet,
    regions: u64,
    sums: u128,
}

/// The cells of a group that have several candidates, and what those could add up to.
#[derive(Clone, Copy, Default)]
struct Unsettled {
    count: usize,
    digits: DigitSet,
    /// The totals if each cell had its lowest candidate, or its highest.
    least: usize,
    most: usize,
    /// Bit n is set if they can make n.
    totals: u64,
}

/// A set of totals that may be negative has the bit for zero here.
const ZERO: i32 = 64;

fn lowest(digits: DigitSet) -> usize {
    digits.bits().trailing_zeros() as usize + 1
}

fn highest(digits: DigitSet) -> usize {
    16 - digits.bits().leading_zeros() as usize
}

fn is_single(digits: DigitSet) -> bool {
    digits.only().is_some()
}

fn members(mut totals: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (totals != 0).then(|| totals.trailing_zeros() as usize)?;
        totals &= totals - 1;
        Some(first)
    })
}

impl Narrowing<'_> {
    fn run(&mut self) -> Result<(), DeadEnd> {
        let constraints = self.constraints;
        loop {
            if let Some(cell) = self.singles.first() {
                (self.singles, self.position.open) =
                    (self.singles.without(cell), self.position.open.without(cell));
                let others = DigitSet::ALL - self.position.get(cell);
                if others == DigitSet::ALL {
                    return Err(DeadEnd);
                }
                (constraints.rules.peers(cell) & self.position.open)
                    .iter()
                    .try_for_each(|peer| self.keep(peer, others))?;
            } else if self.sums != 0 {
                let sum = &constraints.sums[self.sums.trailing_zeros() as usize];
                self.sums &= self.sums - 1;
                self.hold_to(sum)?;
            } else if self.regions != 0 {
                let cells = &constraints.regions[self.regions.trailing_zeros() as usize];
                self.regions &= self.regions - 1;
                self.place_needed(cells, constraints.rules.digits())?;
            } else {
                return Ok(());
            }
        }
    }

    #[inline]
    fn keep(&mut self, cell: Cell, digits: DigitSet) -> Result<(), DeadEnd> {
        let old = self.position.get(cell);
        let new = old & digits;
        if new != old {
            if new.is_empty() {
                return Err(DeadEnd);
            }
            self.position.digits[cell.index()] = new;
            self.regions |= self.constraints.regions_of[cell.index()];
            self.sums |= self.constraints.sums_of[cell.index()];
            if is_single(new) {
                self.singles = self.singles.with(cell);
            }
        }
        Ok(())
    }

    /// Places each of the `needed` digits that has one place left among these cells, and gives the others.
    fn place_needed(&mut self, cells: &[Cell], needed: DigitSet) -> Result<DigitSet, DeadEnd> {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for &cell in cells {
            twice |= once & self.position.get(cell);
            once |= self.position.get(cell);
        }
        if !(needed - once).is_empty() {
            return Err(DeadEnd);
        }
        for &cell in cells {
            let own = (self.position.get(cell) & needed) - twice;
            match own.only() {
                Some(_) => self.keep(cell, own)?,
                None if own.is_empty() => {}
                None => return Err(DeadEnd),
            }
        }
        Ok(needed & twice)
    }

    /// Goes through the groups to find the totals that those before each can reach, and then back to find which
    /// of each group's own totals still lead to the sum.
    fn hold_to(&mut self, sum: &Sum) -> Result<(), DeadEnd> {
        let shifted = |totals: u128, by: usize, is_down: bool| {
            if is_down { totals >> by } else { totals << by }
        };
        let (mut steps, mut reached, mut rest) = (
            SmallVec::<[(Unsettled, u128); 6]>::new(),
            1_u128 << ZERO,
            sum.total,
        );
        for group in &sum.groups {
            let (unsettled, placed) = self.unsettled(group);
            rest -= if group.is_taken { -placed } else { placed };
            steps.push((unsettled, reached));
            if steps.len() < sum.groups.len() {
                reached = members(unsettled.totals).fold(0, |all, total| {
                    all | shifted(reached, total, group.is_taken)
                });
            }
        }
        let mut wanted = u32::try_from(ZERO + rest)
            .ok()
            .and_then(|bit| 1_u128.checked_shl(bit))
            .ok_or(DeadEnd)?;
        for (group, (mut unsettled, reached)) in sum.groups.iter().zip(steps).rev() {
            let (mut wanted_before, mut useful) = (0, 0);
            for total in members(unsettled.totals) {
                let before = shifted(wanted, total, !group.is_taken) & reached;
                wanted_before |= before;
                useful |= u64::from(before != 0) << total;
            }
            (wanted, unsettled.totals) = (wanted_before, useful);
            if useful == 0 {
                return Err(DeadEnd);
            }
            self.hold_group(group, unsettled)?;
        }
        if wanted == 1 << ZERO {
            Ok(())
        } else {
            Err(DeadEnd)
        }
    }

    /// With the total of the group's other cells.
    fn unsettled(&self, group: &Group) -> (Unsettled, i32) {
        let (mut unsettled, mut placed) = (Unsettled::default(), 0);
        for digits in group.cells.iter().map(|&cell| self.position.get(cell)) {
            if is_single(digits) {
                placed += lowest(digits) as i32;
                continue;
            }
            unsettled.count += 1;
            unsettled.digits |= digits;
            unsettled.least += lowest(digits);
            unsettled.most += highest(digits);
        }
        let in_range =
            (u64::MAX << unsettled.least.min(63)) & (u64::MAX >> (63 - unsettled.most.min(63)));
        unsettled.totals = COMBINATIONS.totals(unsettled.digits, unsettled.count) & in_range;
        (unsettled, placed)
    }

    /// Keeps the digits that are in some way to make one of the group's totals.
    fn hold_group(&mut self, group: &Group, unsettled: Unsettled) -> Result<(), DeadEnd> {
        let Unsettled {
            count,
            digits,
            least,
            most,
            totals,
        } = unsettled;
        let cells: SmallVec<[Cell; 16]> = group
            .cells
            .iter()
            .copied()
            .filter(|&cell| !is_single(self.position.get(cell)))
            .collect();
        // A later group may have settled a cell of this one, and has then put the sum on the list again.
        if count == 0 || cells.len() != count {
            return Ok(());
        }
        let (mut possible, mut needed) = (DigitSet::EMPTY, DigitSet::ALL);
        for ways in members(totals).map(|total| COMBINATIONS.ways(digits, count, total)) {
            (possible, needed) = (possible | ways.possible, needed & ways.needed);
        }
        let (lowest_total, highest_total) = (
            totals.trailing_zeros() as usize,
            63 - totals.leading_zeros() as usize,
        );
        for &cell in &cells {
            let own = self.position.get(cell);
            let up_to = |digit: usize| DigitSet::from_bits((1 << digit.min(9)) - 1);
            // `least` is of the candidates before another group narrowed them, which makes this bound looser but still true.
            let top = highest_total.saturating_sub(least.saturating_sub(lowest(own)));
            let bottom = lowest_total.saturating_sub(most - highest(own));
            self.keep(
                cell,
                possible & (up_to(top) - up_to(bottom.saturating_sub(1))),
            )?;
        }
        if needed.is_empty() {
            return Ok(());
        }
        for digit in self.place_needed(&cells, needed)?.iter() {
            let places = cells
                .iter()
                .filter(|&&cell| self.position.get(cell).contains(digit));
            let seeing = places.fold(self.position.open, |seeing, &cell| {
                seeing & self.constraints.rules.peers(cell)
            });
            seeing
                .iter()
                .try_for_each(|cell| self.keep(cell, DigitSet::ALL.without(digit)))?;
        }
        Ok(())
    }
}
