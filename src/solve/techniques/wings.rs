//! A few cells of which one must hold a digit, so that no cell that sees them all can.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector, listed};
use crate::board::{Cell, CellSet, DigitSet, Region};

/// Each pair of the cells, once.
fn pairs(cells: CellSet) -> impl Iterator<Item = (Cell, Cell)> {
    cells.iter().flat_map(move |one| {
        cells
            .iter()
            .filter(move |&other| other > one)
            .map(move |other| (one, other))
    })
}

/// The XY-wing, whose pivot has two candidates, and the XYZ-wing, whose pivot has three.
pub fn pivoted<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    let two_digit_cells = candidates.cells_with(2);
    for pivot in candidates.cells_with(N).iter() {
        for (left, right) in pairs(two_digit_cells & candidates.rules().peers(pivot)) {
            let digits = candidates.at(left) | candidates.at(right);
            let shared = candidates.at(left) & candidates.at(right);
            let Some(digit) = shared.only() else { continue };
            if candidates.at(pivot) != if N == 3 { digits } else { digits - shared } {
                continue;
            }
            let cells = CellSet::of(pivot).with(left).with(right);
            let holders = cells & candidates.places(digit);
            collector.remove(
                candidates.among(candidates.rules().common_peers(holders), shared),
                || {
                    let forces = |wing: Cell| {
                        let other = (candidates.at(wing) - shared).join("");
                        format!("{other} makes {wing} {digit}")
                    };
                    let reason = format!(
                        "{pivot} is {}: {}, and {}. \
                     So one of {} is {digit}, and no cell that sees them all can be {digit}.",
                        candidates.at(pivot).join(" or "),
                        forces(left),
                        forces(right),
                        listed(holders.iter())
                    );
                    (
                        Evidence {
                            cells,
                            digits,
                            units: candidates.rules().blocks_with(cells),
                        },
                        reason,
                    )
                },
            )?;
        }
    }
    ControlFlow::Continue(())
}

/// The W-wing: two cells with the same two digits, tied by a unit with two places for one of them.
pub fn linked(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for (left, right) in pairs(candidates.cells_with(2))
        .filter(|&(left, right)| candidates.at(left) == candidates.at(right))
    {
        let digits = candidates.at(left);
        for (tie, other) in digits
            .iter()
            .filter_map(|tie| Some((tie, digits.without(tie).only()?)))
        {
            let remove = candidates.among(
                candidates.rules().peers(left) & candidates.rules().peers(right),
                DigitSet::of(other),
            );
            let ties = |&(_, (near, far)): &(Region, (Cell, Cell))| {
                candidates.rules().peers(left).without(right).contains(near)
                    && candidates.rules().peers(right).without(left).contains(far)
            };
            let mut links = candidates
                .rules()
                .regions()
                .flat_map(|unit| candidates.link(tie, unit).map(move |ends| (unit, ends)));
            let Some((unit, (near, far))) =
                (!remove.is_empty()).then(|| links.find(ties)).flatten()
            else {
                continue;
            };
            collector.remove(remove, || {
                let reason = format!(
                    "{left} and {right} are each {}. \
                     If both were {tie}, {unit} would have no place for its {tie}. \
                     So one is {other}, and no cell that sees both can be {other}.",
                    digits.join(" or ")
                );
                let wings = CellSet::of(left).with(right);
                let mut units = candidates.rules().blocks_with(wings);
                units.extend(Some(unit).filter(|unit| !units.contains(unit)));
                (
                    Evidence {
                        cells: wings.with(near).with(far),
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
