//! One visit to a cell, as any of the methods makes it.

use crate::board::{Cell, Digit, DigitSet, Grid, Unit, UnitKind};
use crate::rules::{Lookup, Visit};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Step {
    pub cell: Cell,
    pub digit: Option<Digit>,
    /// What is looked for in the masks. It is 0 where the cell is skipped.
    pub bit: u16,
    /// The checks of the row, the column and the box, or in three passes of one of them.
    pub checks: Vec<Check>,
}

/// What one unit had seen, as a mask even where the method keeps a set.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Check {
    pub unit: Unit,
    pub before: u16,
    pub after: u16,
    pub is_repeat: bool,
}

impl Step {
    pub(super) fn of_visit(visit: &Visit) -> Self {
        let check = |(index, unit): (usize, Unit)| Check {
            unit,
            before: visit.before[index].bits(),
            after: visit.after[index].bits(),
            is_repeat: visit.repeats().any(|repeated| repeated == unit),
        };
        Self {
            cell: visit.cell,
            digit: visit.digit,
            bit: visit.bit().bits(),
            checks: visit
                .cell
                .units()
                .into_iter()
                .enumerate()
                .map(check)
                .collect(),
        }
    }

    pub(super) fn of_lookup(lookup: &Lookup<'_>, grid: &Grid) -> Self {
        let digit = grid[lookup.cell];
        let bit = DigitSet::from_iter(digit).bits();
        let after = DigitSet::from_iter(lookup.set.iter().copied()).bits();
        let check = Check {
            unit: lookup.unit,
            before: if lookup.is_repeat {
                after
            } else {
                after & !bit
            },
            after,
            is_repeat: lookup.is_repeat,
        };
        Self {
            cell: lookup.cell,
            digit,
            bit,
            checks: vec![check],
        }
    }

    pub fn is_skipped(&self) -> bool {
        self.bit == 0
    }

    pub fn repeats(&self) -> Vec<Unit> {
        let repeating = self.checks.iter().filter(|check| check.is_repeat);
        repeating.map(|check| check.unit).collect()
    }

    /// `row 1 and box 1`
    pub fn repeats_in_words(&self, separator: &str) -> String {
        let units: Vec<String> = self.repeats().iter().map(Unit::to_string).collect();
        units.join(separator)
    }

    /// The digit as code has it, with 0 for an empty cell.
    pub fn value(&self) -> u8 {
        self.digit.map_or(0, Digit::get)
    }

    /// `r = 0, c = 4, d = 7`
    pub fn variables(&self) -> String {
        format!(
            "r = {}, c = {}, d = {}",
            self.cell.row(),
            self.cell.column(),
            self.value()
        )
    }
}

impl Check {
    /// `boxes[0]`
    pub fn name(&self) -> String {
        let array = match self.unit.kind() {
            UnitKind::Row => "rows",
            UnitKind::Column => "cols",
            UnitKind::Box => "boxes",
        };
        format!("{array}[{}]", self.unit.index())
    }

    /// `{3,5}`
    pub fn set_before(&self) -> String {
        format!("{{{}}}", DigitSet::from_bits(self.before).join(","))
    }
}
