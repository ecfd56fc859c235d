//! A box whose places for a digit lie in one row and one column, and a line with two places, of which
//! one is in that row or column.

use std::ops::ControlFlow;

use super::Candidates;
use super::fish::DIRECTIONS;
use super::step::{Evidence, StepCollector};
use crate::board::{Cell, Digit, DigitSet, Unit, UnitKind};

pub fn find(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for digit in Digit::all() {
        for hinge in Cell::all() {
            let [row, column, block] = hinge.units();
            let places = candidates.places_in(digit, block);
            let leaves = |line: Unit| !(places - line.cells()).is_empty();
            if leaves(row) && leaves(column) && (places - row.cells() - column.cells()).is_empty() {
                around(candidates, collector, digit, hinge)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// `hinge` is where the row and the column cross.
fn around(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
    digit: Digit,
    hinge: Cell,
) -> ControlFlow<()> {
    let block = hinge.unit(UnitKind::Box);
    for (along, across) in DIRECTIONS {
        let (arm, other_arm) = (hinge.unit(along), hinge.unit(across));
        for line in across
            .units()
            .filter(|line| (line.cells() & block.cells()).is_empty())
        {
            for (near, far) in candidates
                .link(digit, line)
                .filter(|(near, _)| near.unit(along) == arm)
            {
                let target = (far.unit(along).cells() & other_arm.cells()) - block.cells();
                let digits = DigitSet::of(digit);
                collector.remove(candidates.among(target, digits), || {
                    let reason = format!(
                        "In {block}, {digit} is in {arm} or {other_arm}. \
                         In {line} it is at {near} or {far}. \
                         So either {far} is {digit}, or {block} has its {digit} in {other_arm}."
                    );
                    let cells = candidates.places_in(digit, block).with(near).with(far);
                    (
                        Evidence {
                            cells,
                            digits,
                            units: vec![block, line],
                        },
                        reason,
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}
