//! A digit with one place, and a cell with one digit.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector};
use crate::board::{CellSet, Digit, DigitSet, UnitKind};

pub fn hidden(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    // The eye finds these in a box first.
    for unit in [UnitKind::Box, UnitKind::Row, UnitKind::Column]
        .into_iter()
        .flat_map(UnitKind::units)
    {
        for digit in Digit::all() {
            if let Some(cell) = candidates.places_in(digit, unit).only() {
                let evidence = Evidence {
                    cells: CellSet::of(cell),
                    digits: DigitSet::of(digit),
                    units: vec![unit],
                };
                let text =
                    format!("In {unit}, {digit} has only one place left. So {cell} is {digit}.");
                collector.place(cell, digit, evidence, text)?;
            }
        }
    }
    ControlFlow::Continue(())
}

pub fn naked(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for (cell, digit) in candidates.among(candidates.cells_with(1), DigitSet::ALL) {
        let evidence = Evidence {
            cells: CellSet::of(cell),
            digits: DigitSet::of(digit),
            units: cell.units().into(),
        };
        let text = format!("Every digit but {digit} is ruled out at {cell}. So {cell} is {digit}.");
        collector.place(cell, digit, evidence, text)?;
    }
    ControlFlow::Continue(())
}
