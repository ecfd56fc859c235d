//! ALS-XZ. An almost locked set is N cells of a unit with N + 1 digits: lose one, and it holds all the
//! rest. If two such sets cannot both hold some digit, one of them is locked.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector, listed};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region};

struct Set {
    unit: Region,
    cells: CellSet,
    digits: DigitSet,
    /// The cells that see all of a digit's places in the set, for each digit.
    seen_from: [CellSet; 9],
}

fn sets(candidates: &Candidates) -> Vec<Set> {
    let mut sets: Vec<Set> = Vec::new();
    for unit in candidates.rules().regions() {
        let open = unit.cells().filter(|cell| !candidates.at(cell).is_empty());
        // The subsets come counting in binary, so the digits of each are those of an earlier one and of one cell.
        let members = Vec::from_iter(open.iter().map(|cell| candidates.at(cell)));
        let mut unions = vec![DigitSet::EMPTY];
        for (number, cells) in (1_usize..).zip(open.subsets()) {
            let digits = unions[number & (number - 1)] | members[number.trailing_zeros() as usize];
            unions.push(digits);
            if digits.len() == number.count_ones() as usize + 1
                && !sets.iter().any(|known| known.cells == cells)
            {
                let seen_from = std::array::from_fn(|digit| {
                    candidates
                        .rules()
                        .common_peers(cells & candidates.places(Digit::from_index(digit)))
                });
                sets.push(Set {
                    unit,
                    cells,
                    digits,
                    seen_from,
                });
            }
        }
    }
    sets
}

pub fn find(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    let sets = sets(candidates);
    let mut found = Vec::new();
    for (index, one) in sets.iter().enumerate() {
        for other in sets[..index]
            .iter()
            .filter(|other| (one.digits & other.digits).len() >= 2)
        {
            let is_restricted = |digit: &Digit| {
                ((other.cells & candidates.places(*digit)) - one.seen_from[digit.index()])
                    .is_empty()
            };
            let restricted: DigitSet = (one.digits & other.digits)
                .iter()
                .filter(is_restricted)
                .collect();
            let remove = removals(candidates, [one, other], restricted);
            if !remove.is_empty() {
                found.push((one, other, restricted, remove));
            }
        }
    }
    found.sort_by_key(|(one, other, ..)| one.cells.len() + other.cells.len());
    for (one, other, restricted, remove) in found {
        collector.remove(remove, || explained([other, one], restricted))?;
    }
    ControlFlow::Continue(())
}

/// `restricted` are the digits that the two cannot both hold.
fn removals(
    candidates: &Candidates,
    [one, other]: [&Set; 2],
    restricted: DigitSet,
) -> Vec<(Cell, Digit)> {
    if restricted.is_empty() {
        return Vec::new();
    }
    let cleared = |digit: Digit| {
        let [of_one, of_other] = [one, other].map(|set| {
            if set.digits.contains(digit) {
                set.seen_from[digit.index()]
            } else {
                CellSet::EMPTY
            }
        });
        let cells = match (restricted.len(), restricted.contains(digit)) {
            (1, true) => CellSet::EMPTY,
            (1, false) | (_, true) => of_one & of_other,
            (_, false) => of_one | of_other,
        };
        candidates.among(cells & candidates.places(digit), DigitSet::of(digit))
    };
    let mut remove: Vec<_> = (one.digits | other.digits)
        .iter()
        .flat_map(cleared)
        .collect();
    remove.sort_unstable();
    remove
}

fn explained([one, other]: [&Set; 2], restricted: DigitSet) -> (Evidence, String) {
    let outcome = if restricted.len() == 1 {
        "So one group must hold all its other digits."
    } else {
        "So each group gets one of those, and must hold all its other digits."
    };
    let reason = format!(
        "Two groups each have one more digit than cells: {}, and {}. They cannot both hold {}. {outcome}",
        described(one),
        described(other),
        restricted.join(" or ")
    );
    let mut units = vec![one.unit, other.unit];
    units.dedup();
    let evidence = Evidence {
        cells: one.cells | other.cells,
        digits: one.digits | other.digits,
        units,
    };
    (evidence, reason)
}

/// `r1c2 and r1c3 with 145`
fn described(set: &Set) -> String {
    format!("{} with {}", listed(set.cells.iter()), set.digits.join(""))
}
