//! A digit whose places in one unit all lie in a second unit.

use std::ops::ControlFlow;

use super::step::Evidence;
use super::{Candidates, Sink};
use crate::board::{Digit, DigitSet, UnitKind};

const LINES: &[UnitKind] = &[UnitKind::Row, UnitKind::Column];
const BOXES: &[UnitKind] = &[UnitKind::Box];

pub fn pointing(candidates: &Candidates, sink: &mut Sink<'_>) -> ControlFlow<()> {
    find(candidates, sink, BOXES, LINES)
}

pub fn claiming(candidates: &Candidates, sink: &mut Sink<'_>) -> ControlFlow<()> {
    find(candidates, sink, LINES, BOXES)
}

fn find(
    candidates: &Candidates,
    sink: &mut Sink<'_>,
    homes: &[UnitKind],
    covers: &[UnitKind],
) -> ControlFlow<()> {
    for home in homes.iter().flat_map(|kind| kind.units()) {
        for digit in Digit::all() {
            let cells = candidates.places_in(digit, home);
            let covers = covers
                .iter()
                .filter_map(|&kind| Some(cells.first()?.unit(kind)));
            for cover in covers.filter(|cover| (cells - cover.cells()).is_empty()) {
                let digits = DigitSet::of(digit);
                sink.remove(candidates.among(cover.cells() - home.cells(), digits), || {
                    let reason = format!(
                        "In {home}, {digit} fits only in {cover}, so it cannot be elsewhere in {cover}."
                    );
                    (Evidence { cells, digits, units: vec![home, cover] }, reason)
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}
