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
        let mut places = [0; 9];
        for (at, (_, digits)) in members.iter().enumerate() {
            for digit in digits.iter() {
                places[digit.index()] |= 1 << at;
            }
        }
        for (digits, chosen) in confined::<N>(places) {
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
    let size = |mask: u16| usize::from(SIZES[usize::from(mask)]);
    let usable = (0..9).fold(0, |usable, at| {
        usable | u16::from((1..=N).contains(&size(masks[at]))) << at
    });
    let subsets =
        std::iter::successors(Some(usable).filter(|&all| size(all) >= N), move |&subset| {
            Some(subset.checked_sub(1)? & usable)
        });
    subsets
        .filter(move |&subset| size(subset) == N)
        .filter_map(move |subset| {
            let bits = positions(subset).fold(0, |bits, position| bits | masks[position]);
            (size(bits) == N).then_some((subset, bits))
        })
}

/// The number of bits in each mask of nine. Older processors have no instruction that counts them.
const SIZES: [u8; 512] = {
    let mut sizes = [0; 512];
    let mut mask = 1;
    while mask < 512 {
        sizes[mask] = sizes[mask / 2] + (mask % 2) as u8;
        mask += 1;
    }
    sizes
};

pub fn positions(mask: u16) -> impl Iterator<Item = usize> + Clone {
    DigitSet::from_bits(mask).iter().map(Digit::index)
}
