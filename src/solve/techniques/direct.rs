//! The techniques that look at one digit or cell in one or two units: singles, pointing and claiming.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector};
use crate::board::{CellSet, DigitSet, Region};

pub fn hidden(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for (unit, cell, digit) in candidates.hidden_singles() {
        let evidence = Evidence {
            cells: CellSet::of(cell),
            digits: DigitSet::of(digit),
            units: vec![unit],
        };
        let text =
            format!("The digit {digit} has only one place left in {unit}. So {cell} is {digit}.");
        collector.place(cell, digit, evidence, text)?;
    }
    ControlFlow::Continue(())
}

pub fn naked(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for (cell, digit) in candidates.among(candidates.cells_with(1), DigitSet::ALL) {
        let evidence = Evidence {
            cells: CellSet::of(cell),
            digits: DigitSet::of(digit),
            units: candidates.rules().regions_of(cell).collect(),
        };
        let text = format!("Every digit but {digit} is ruled out at {cell}. So {cell} is {digit}.");
        collector.place(cell, digit, evidence, text)?;
    }
    ControlFlow::Continue(())
}

pub fn pointing(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, collector, candidates.rules().others())
}

pub fn claiming(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, collector, candidates.rules().lines())
}

/// A digit whose places in a home all lie in one other region leaves the rest of that.
fn find(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
    homes: impl Iterator<Item = Region>,
) -> ControlFlow<()> {
    for home in homes {
        for digit in collector.digits.iter() {
            let cells = candidates.places_in(digit, home);
            if cells.is_empty()
                || (candidates.rules().common_peers(cells) & candidates.places(digit)).is_empty()
            {
                continue;
            }
            let is_cover = |cover: &Region| {
                *cover != home && !(home.kind().is_line() && cover.kind().is_line())
            };
            for cover in candidates.rules().common_regions(cells).filter(is_cover) {
                let digits = DigitSet::of(digit);
                let remove = candidates.among(cover.cells() - home.cells(), digits);
                collector.remove(remove, || {
                    let reason = format!(
                        "In {home}, {digit} fits only in {cover}, \
                         so it cannot be elsewhere in {cover}."
                    );
                    (
                        Evidence {
                            cells,
                            digits,
                            units: vec![home, cover],
                        },
                        reason,
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}
