//! N cells of a unit that hold only N digits, and N digits that have only N cells.

use std::ops::ControlFlow;

use super::Candidates;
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

/// Each way to choose `N` of nine masks, none empty, that have exactly `N` bits between them.
/// Gives the chosen positions as a mask, and the bits.
///
/// Subsets and fish are all this one pattern: N things that must share N places fill them up.
pub fn confined<const N: usize>(masks: [u16; 9]) -> impl Iterator<Item = (u16, u16)> {
    let fits = |position: &usize| (1..=N).contains(&(masks[*position].count_ones() as usize));
    let usable = (0..9)
        .filter(fits)
        .fold(0_u16, |usable, position| usable | 1 << position);
    let subsets = std::iter::successors(Some(usable), move |&subset| {
        Some(subset.checked_sub(1)? & usable)
    });
    subsets
        .filter(|subset| subset.count_ones() as usize == N)
        .filter_map(move |subset| {
            let bits = positions(subset).fold(0, |bits, position| bits | masks[position]);
            (bits.count_ones() as usize == N).then_some((subset, bits))
        })
}

pub fn positions(mask: u16) -> impl Iterator<Item = usize> + Clone {
    (0..9).filter(move |position| mask >> position & 1 == 1)
}
