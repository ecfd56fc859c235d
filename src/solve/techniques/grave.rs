//! The bivalue universal grave: with two candidates in every empty cell, and two places for each digit
//! in every unit, there would be no solution or two. One candidate that alone prevents that is true.

use std::ops::ControlFlow;

use super::Candidates;
use super::proof::Proof;
use super::step::{Evidence, Step, StepCollector};
use crate::board::{CellSet, Digit, DigitSet, Unit};

pub fn find(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    let odd = CellSet::ALL.filter(|cell| !matches!(candidates.at(cell).len(), 0 | 2));
    let Some(cell) = odd
        .only()
        .filter(|&cell| candidates.has_one_solution && candidates.at(cell).len() == 3)
    else {
        return ControlFlow::Continue(());
    };
    for digit in candidates.at(cell).iter() {
        let mut without = candidates.clone();
        without.remove(cell, digit);
        let is_paired =
            |unit| Digit::all().all(|digit| matches!(without.places_in(digit, unit).len(), 0 | 2));
        if Unit::all().all(is_paired) {
            (collector.take)(Step {
                technique: collector.technique,
                place: Some((cell, digit)),
                remove: without.among(odd, DigitSet::ALL),
                evidence: Evidence {
                    cells: odd,
                    digits: DigitSet::of(digit),
                    units: cell.units().into(),
                },
                proof: Proof::Grave,
                text: format!(
                    "Without {digit} at {cell}, every cell would have two candidates \
                     and every digit two places, which gives two solutions or none. \
                     So {cell} is {digit}."
                ),
            })?;
        }
    }
    ControlFlow::Continue(())
}
