//! Short patterns of one digit: skyscrapers, kites and empty rectangles.
//!
//! The first two rest on two lines in which a digit has two places each. One end of each shares a
//! unit, so those two cannot both hold it, and one of the far ends must.

use std::ops::ControlFlow;

use super::Candidates;
use super::fish::DIRECTIONS;
use super::step::{Evidence, StepCollector};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region, RegionKind};

pub fn skyscraper(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    super::fish::DIRECTIONS
        .into_iter()
        .try_for_each(|(along, across)| find(candidates, collector, [along, along], Some(across)))
}

pub fn kite(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(
        candidates,
        collector,
        [RegionKind::Row, RegionKind::Column],
        None,
    )
}

/// The near ends share a line of the kind `joint`, or with None a region that is no line.
fn find(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
    lines: [RegionKind; 2],
    joint: Option<RegionKind>,
) -> ControlFlow<()> {
    let rules = candidates.rules();
    for digit in collector
        .digits
        .iter()
        .filter(|&digit| candidates.places(digit).len() > 4)
    {
        let [links, other_links] = lines.map(|kind| {
            Vec::from_iter(
                rules
                    .regions_of_kind(kind)
                    .flat_map(|line| candidates.link(digit, line).map(move |ends| (line, ends))),
            )
        });
        for &(first, (near, far)) in &links {
            for &(second, (other_near, other_far)) in other_links.iter().filter(|(second, _)| {
                second.kind() != first.kind() || second.index() > first.index()
            }) {
                if !rules.peers(near).contains(other_near) {
                    continue;
                }
                let cells: CellSet = [near, far, other_near, other_far].into_iter().collect();
                let are_joined = |one: Cell, other: Cell| {
                    let mut shared = rules.common_regions(CellSet::of(one).with(other));
                    shared.any(|region| {
                        joint.map_or(!region.kind().is_line(), |kind| region.kind() == kind)
                    })
                };
                // With the far ends in one line too, it would be an X-wing.
                let is_x_wing = || joint.is_some() && are_joined(far, other_far);
                if cells.len() < 4 || !are_joined(near, other_near) || is_x_wing() {
                    continue;
                }
                let digits = DigitSet::of(digit);
                let remove =
                    candidates.among((rules.peers(far) & rules.peers(other_far)) - cells, digits);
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
    let rules = candidates.rules();
    for digit in collector.digits.iter() {
        let mut hinges = CellSet::EMPTY;
        for block in rules.blocks() {
            let places = candidates.places_in(digit, block);
            // The first place is in the hinge's row or in its column.
            let Some(first) = places.first().filter(|_| places.only().is_none()) else {
                continue;
            };
            let cross = |cell| DIRECTIONS.map(|(along, _)| rules.line_through(along, cell).cells());
            let leaves = |line: CellSet| !(places - line).is_empty();
            hinges |= (block.cells() & cross(first).into_iter().collect()).filter(|hinge| {
                let [row, column] = cross(hinge);
                leaves(row) && leaves(column) && !leaves(row | column)
            });
        }
        for (hinge, block) in hinges
            .iter()
            .filter_map(|cell| Some((cell, rules.block_of(cell)?)))
        {
            around(candidates, collector, digit, hinge, block)?;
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
    block: Region,
) -> ControlFlow<()> {
    let rules = candidates.rules();
    for (along, across) in DIRECTIONS {
        let (arm, other_arm) = (
            rules.line_through(along, hinge),
            rules.line_through(across, hinge),
        );
        for line in rules
            .regions_of_kind(across)
            .filter(|line| (line.cells() & block.cells()).is_empty())
        {
            for (near, far) in candidates
                .link(digit, line)
                .filter(|(near, _)| arm.cells().contains(*near))
            {
                let target =
                    (rules.line_through(along, far).cells() & other_arm.cells()) - block.cells();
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
