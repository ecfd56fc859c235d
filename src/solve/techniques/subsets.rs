//! N cells of a unit that hold only N digits, and N digits that have only N cells.

use std::ops::ControlFlow;

use super::Candidates;
use super::confined::{confined, positions};
use super::step::{Evidence, StepCollector, listed};
use crate::board::{Cell, CellSet, Digit, DigitSet, Unit};

fn cells_of(unit: Unit) -> [Cell; 9] {
    let mut cells = unit.cells().iter();
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

pub fn naked<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    for unit in Unit::all() {
        let members = cells_of(unit);
        for (chosen, digits) in confined::<N>(members.map(|cell| candidates.at(cell).bits())) {
            let cells: CellSet = positions(chosen)
                .map(|position| members[position])
                .collect();
            let digits = DigitSet::from_bits(digits);
            // Cells that share both a line and a box clear both.
            let units: Vec<Unit> = cells.common_units().collect();
            let others = units.iter().map(|unit| unit.cells()).collect::<CellSet>() - cells;
            collector.remove(candidates.among(others, digits), || {
                let reason = format!(
                    "{} can hold only {}, so they use those digits up in {}.",
                    listed(cells.iter()),
                    listed(digits.iter()),
                    listed(&units)
                );
                (
                    Evidence {
                        cells,
                        digits,
                        units,
                    },
                    reason,
                )
            })?;
        }
    }
    ControlFlow::Continue(())
}

pub fn hidden<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    for unit in Unit::all() {
        let members = cells_of(unit);
        let places = |digit| {
            (0..9).fold(0, |mask, at| {
                mask | u16::from(candidates.at(members[at]).contains(digit)) << at
            })
        };
        for (digits, chosen) in confined::<N>(std::array::from_fn(|index| {
            places(Digit::from_index(index))
        })) {
            let cells: CellSet = positions(chosen)
                .map(|position| members[position])
                .collect();
            let digits = DigitSet::from_bits(digits);
            collector.remove(candidates.among(cells, DigitSet::ALL - digits), || {
                let reason = format!(
                    "In {unit}, {} fit only in {}, so those cells have no room for other digits.",
                    listed(digits.iter()),
                    listed(cells.iter())
                );
                (
                    Evidence {
                        cells,
                        digits,
                        units: vec![unit],
                    },
                    reason,
                )
            })?;
        }
    }
    ControlFlow::Continue(())
}
