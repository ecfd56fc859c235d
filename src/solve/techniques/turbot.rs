//! Two lines in which a digit has two places each. One end of each shares a unit, so those two
//! cannot both hold it, and one of the far ends must.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector};
use crate::board::{CellSet, Digit, DigitSet, UnitKind};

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
                         so {far} or {other_far} is, and no cell that sees both can be."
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
