//! A digit with one place, and a cell with one digit.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector};
use crate::board::{CellSet, DigitSet};

pub fn hidden(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for (unit, cell, digit) in candidates.hidden_singles() {
        let evidence = Evidence {
            cells: CellSet::of(cell),
            digits: DigitSet::of(digit),
            units: vec![unit],
        };
        let text = format!("In {unit}, {digit} has only one place left. So {cell} is {digit}.");
        collector.place(cell, digit, evidence, text)?;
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
