//! The techniques that look at one digit or cell in one or two units: singles, pointing and claiming.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector};
use crate::board::{CellSet, Digit, DigitSet, UnitKind};

pub fn hidden(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for (unit, cell, digit) in candidates.hidden_singles() {
        let evidence = Evidence {
            cells: CellSet::of(cell),
            digits: DigitSet::of(digit),
            units: vec![unit],
        };
        let text =
            format!("The digit {digit} has only one place left in {unit}. So {cell} is {digit}.");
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

const LINES: &[UnitKind] = &[UnitKind::Row, UnitKind::Column];
const BOXES: &[UnitKind] = &[UnitKind::Box];

pub fn pointing(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, collector, BOXES, LINES)
}

pub fn claiming(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, collector, LINES, BOXES)
}

fn find(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
    homes: &[UnitKind],
    covers: &[UnitKind],
) -> ControlFlow<()> {
    for home in homes.iter().flat_map(|kind| kind.units()) {
        for digit in Digit::all() {
            let cells = candidates.places_in(digit, home);
            let covers = covers
                .iter()
                .filter_map(|&kind| Some(cells.first()?.unit(kind)));
            for cover in covers.filter(|cover| (cells - cover.cells()).is_empty()) {
                let digits = DigitSet::of(digit);
                let remove = candidates.among(cover.cells() - home.cells(), digits);
                collector.remove(remove, || {
                    let reason = format!(
                        "In {home}, {digit} fits only in {cover}, \
                         so it cannot be elsewhere in {cover}."
                    );
                    (
                        Evidence {
                            cells,
                            digits,
                            units: vec![home, cover],
                        },
                        reason,
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}
