//! A digit whose places in N lines all lie in N lines across them.

use std::ops::ControlFlow;

use super::Candidates;
use super::confined::{confined, positions};
use super::step::{Evidence, StepCollector, listed};
use crate::board::{CellSet, Digit, DigitSet, Unit, UnitKind};

pub const DIRECTIONS: [(UnitKind, UnitKind); 2] = [
    (UnitKind::Row, UnitKind::Column),
    (UnitKind::Column, UnitKind::Row),
];

pub fn find<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    for digit in Digit::all() {
        for (along, across) in DIRECTIONS {
            let crossings =
                |index| lines_through(candidates.places_in(digit, Unit::of(along, index)), across);
            for (base, cover) in confined::<N>(std::array::from_fn(crossings)) {
                let digits = DigitSet::of(digit);
                let remove = candidates.among(area(across, cover) - area(along, base), digits);
                collector.remove(remove, || {
                    let reason = format!(
                        "In {}, {digit} fits only in {}, \
                         so each of those {} gets its {digit} there.",
                        named(along, base),
                        named(across, cover),
                        across.plural()
                    );
                    let cells = area(along, base) & candidates.places(digit);
                    (
                        Evidence {
                            cells,
                            digits,
                            units: lines(along, base).collect(),
                        },
                        reason,
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// The lines of one kind that `mask` picks.
pub fn lines(kind: UnitKind, mask: u16) -> impl Iterator<Item = Unit> {
    positions(mask).map(move |index| Unit::of(kind, index))
}

pub fn area(kind: UnitKind, mask: u16) -> CellSet {
    lines(kind, mask).map(Unit::cells).collect()
}

pub fn lines_through(cells: CellSet, kind: UnitKind) -> u16 {
    cells
        .iter()
        .fold(0, |mask, cell| mask | 1 << cell.unit(kind).index())
}

/// `rows 1 and 5`
pub fn named(kind: UnitKind, mask: u16) -> String {
    format!(
        "{} {}",
        kind.plural(),
        listed(positions(mask).map(|index| index + 1))
    )
}
