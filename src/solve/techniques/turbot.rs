//! Short patterns of one digit: skyscrapers, kites and empty rectangles.
//!
//! The first two rest on two lines in which a digit has two places each. One end of each shares a
//! unit, so those two cannot both hold it, and one of the far ends must.

use std::ops::ControlFlow;

use super::Candidates;
use super::fish::DIRECTIONS;
use super::step::{Evidence, StepCollector};
use crate::board::{Cell, CellSet, Digit, DigitSet, Unit, UnitKind};

pub fn skyscraper(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    super::fish::DIRECTIONS
        .into_iter()
        .try_for_each(|(along, across)| find(candidates, collector, [along, along], across))
}

pub fn kite(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(
        candidates,
        collector,
        [UnitKind::Row, UnitKind::Column],
        UnitKind::Box,
    )
}

fn find(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
    lines: [UnitKind; 2],
    joint: UnitKind,
) -> ControlFlow<()> {
    for digit in Digit::all() {
        let links = |kind: UnitKind| {
            kind.units()
                .flat_map(move |line| candidates.link(digit, line).map(move |ends| (line, ends)))
        };
        for (first, (near, far)) in links(lines[0]) {
            for (second, (other_near, other_far)) in
                links(lines[1]).filter(|&(second, _)| second > first)
            {
                let cells: CellSet = [near, far, other_near, other_far].into_iter().collect();
                // With the far ends in one line too, it would be an X-wing.
                let is_x_wing = joint != UnitKind::Box && far.unit(joint) == other_far.unit(joint);
                if cells.len() < 4 || near.unit(joint) != other_near.unit(joint) || is_x_wing {
                    continue;
                }
                let digits = DigitSet::of(digit);
                let remove = candidates.among((far.peers() & other_far.peers()) - cells, digits);
                collector.remove(remove, || {
                    let reason = format!(
                        "{digit} has two places in {first} and two in {second}. \
                         {near} and {other_near} cannot both be {digit}, \
                         so {far} or {other_far} is {digit}. No cell that sees both can be {digit}."
                    );
                    (
                        Evidence {
                            cells,
                            digits,
                            units: vec![first, second],
                        },
                        reason,
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// A box whose places for a digit lie in one row and one column, and a line with two places, of which
/// one is in that row or column.
pub fn empty_rectangle(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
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
