//! N cells of a unit that hold only N digits, and N digits that have only N cells.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector, listed};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region};

/// The cells of a region, each with its candidates. On a small board the last ones have none.
fn members_of(unit: Region, candidates: &Candidates) -> [(Cell, DigitSet); 9] {
    let mut members = unit.cells().iter().map(|cell| (cell, candidates.at(cell)));
    std::array::from_fn(|_| members.next().unwrap_or_default())
}

pub fn naked<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    for unit in candidates.rules().regions() {
        let members = members_of(unit, candidates);
        for (chosen, digits) in confined::<N>(members.map(|(_, digits)| digits.bits())) {
            let cells: CellSet = positions(chosen)
                .map(|position| members[position].0)
                .collect();
            let digits = DigitSet::from_bits(digits);
            // Cells that share both a line and a box clear both.
            let units: Vec<Region> = candidates.rules().common_regions(cells).collect();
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
    for unit in candidates.rules().regions() {
        let members = members_of(unit, candidates);
        let places = |digit| {
            (0..9).fold(0, |mask, at| {
                mask | u16::from(members[at].1.contains(digit)) << at
            })
        };
        for (digits, chosen) in confined::<N>(std::array::from_fn(|index| {
            places(Digit::from_index(index))
        })) {
            let cells: CellSet = positions(chosen)
                .map(|position| members[position].0)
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
