//! Replays the proof of a step from the candidates alone. It shares no code with the finders, and
//! never sees the solution.

use crate::board::{Cell, CellSet, Digit, Region};
use crate::solve::sums::Equation;
use crate::solve::{Candidates, Ending, Proof, Step};

type Candidate = (Cell, Digit);

pub fn holds(step: &Step, candidates: &Candidates) -> bool {
    // What the step denies: what it removes, and the other digits of a cell that it fills.
    let mut denied = step.remove.clone();
    if let Some((cell, digit)) = step.place {
        denied.extend(
            candidates
                .at(cell)
                .without(digit)
                .iter()
                .map(|other| (cell, other)),
        );
    }
    match &step.proof {
        Proof::Chain(_) => chain_holds(step, candidates),
        Proof::Sum(equation) => {
            follows_from_the_rules(equation, candidates)
                && denied
                    .iter()
                    .all(|&assumed| !can_add_up(equation, candidates, &mut vec![assumed]))
        }
        Proof::Grave => step
            .place
            .is_some_and(|placed| is_grave_without(placed, candidates)),
        _ => denied
            .iter()
            .all(|&assumed| !can_be_filled(step, candidates, assumed, &mut Vec::new())),
    }
}

fn exclude_each_other(one: Candidate, other: Candidate, candidates: &Candidates) -> bool {
    let cages = candidates.rules().cages().iter().map(|cage| cage.cells());
    let mut units = candidates.rules().regions().map(Region::cells).chain(cages);
    let share_a_unit = units.any(|cells| cells.contains(one.0) && cells.contains(other.0));
    if one.0 == other.0 {
        one.1 != other.1
    } else {
        one.1 == other.1 && share_a_unit
    }
}

fn places(candidates: &Candidates, unit: Region, digit: Digit) -> Vec<Candidate> {
    let cells = unit
        .cells()
        .iter()
        .filter(|&cell| candidates.at(cell).contains(digit));
    cells.map(|cell| (cell, digit)).collect()
}

/// Whether these include all the candidates of a cell, or all the places of a digit in a unit.
fn leave_no_other_way(some: &[Candidate], candidates: &Candidates) -> bool {
    some.iter().any(|&(cell, digit)| {
        let fills_cell = candidates
            .at(cell)
            .iter()
            .all(|other| some.contains(&(cell, other)));
        let fills = |unit| {
            places(candidates, unit, digit)
                .iter()
                .all(|place| some.contains(place))
        };
        fills_cell
            || candidates
                .rules()
                .regions()
                .filter(|unit| unit.cells().contains(cell))
                .any(fills)
    })
}

fn chain_holds(step: &Step, candidates: &Candidates) -> bool {
    let chain = step.chain().unwrap();
    let links = &chain.links;
    let members = |index: usize| {
        let node = links[index].claim.node;
        node.cells
            .iter()
            .map(|cell| (cell, node.digit))
            .collect::<Vec<_>>()
    };
    let excludes = |index: usize, others: &[Candidate]| {
        members(index).iter().all(|&one| {
            others
                .iter()
                .all(|&other| exclude_each_other(one, other, candidates))
        })
    };
    let follows = |index: usize| {
        let (from, is_on) = (&links[index].from, links[index].claim.is_on);
        if let Some(equation) = &links[index].sum {
            let mut left = candidates.clone();
            for &cause in from {
                let (cell, digit) = members(cause)[0];
                let gone = candidates
                    .at(cell)
                    .iter()
                    .filter(|&other| (other == digit) != links[cause].claim.is_on);
                gone.for_each(|other| left.remove(cell, other));
            }
            let (cell, digit) = members(index)[0];
            return !is_on
                && from
                    .iter()
                    .all(|&cause| cause < index && members(cause).len() == 1)
                && follows_from_the_rules(equation, candidates)
                && (!left.at(cell).contains(digit)
                    || !can_add_up(equation, &left, &mut vec![(cell, digit)]));
        }
        let has_sound_causes = from
            .iter()
            .all(|&cause| cause < index && links[cause].claim.is_on != is_on);
        let all: Vec<Candidate> = from
            .iter()
            .chain([&index])
            .flat_map(|&link| members(link))
            .collect();
        from.is_empty()
            || (has_sound_causes
                && if is_on {
                    leave_no_other_way(&all, candidates)
                } else {
                    excludes(from[0], &members(index))
                })
    };
    let assumed: Vec<usize> = (0..links.len())
        .filter(|&index| links[index].from.is_empty())
        .collect();
    let last = links.len() - 1;
    let is_one_line = assumed == [0] && (1..=last).all(|index| links[index].from == [index - 1]);
    let runs_off_to_on = is_one_line && !links[0].claim.is_on && links[last].claim.is_on;
    let are_assumed_on = assumed.iter().all(|&index| links[index].claim.is_on);
    let either_excludes = |one: usize, other: usize, gone: Candidate| {
        excludes(one, &[gone]) && excludes(other, &[gone])
    };
    let concludes = match chain.ending {
        Ending::EitherEnd => {
            runs_off_to_on
                && step
                    .remove
                    .iter()
                    .all(|&gone| either_excludes(0, last, gone))
        }
        Ending::Loop => {
            let at_a_weak_link = |&gone: &Candidate| {
                (1..=last)
                    .step_by(2)
                    .any(|on| either_excludes(on, (on + 1) % links.len(), gone))
            };
            runs_off_to_on && excludes(last, &members(0)) && step.remove.iter().all(at_a_weak_link)
        }
        Ending::EveryCase => {
            let cases: Vec<Candidate> = assumed.iter().flat_map(|&index| members(index)).collect();
            let mut ends = assumed[1..].iter().map(|next| next - 1).chain([last]);
            let are_apart =
                (1..=last).all(|index| links[index].from.iter().all(|&cause| cause + 1 == index));
            are_apart
                && are_assumed_on
                && leave_no_other_way(&cases, candidates)
                && ends.all(|end| !links[end].claim.is_on && members(end) == step.remove)
        }
        Ending::Contradiction => {
            let clashes = |other: usize| {
                members(other) == members(last)
                    && links[other].claim.is_on != links[last].claim.is_on
            };
            assumed == [0] && are_assumed_on && members(0) == step.remove && (0..last).any(clashes)
        }
    };
    concludes && (0..=last).all(follows)
}

/// Tries every way to fill the evidence's cells beside `assumed`. None stands for a digit that is
/// not the evidence's.
fn can_be_filled(
    step: &Step,
    candidates: &Candidates,
    assumed: Candidate,
    filled: &mut Vec<(Cell, Option<Digit>)>,
) -> bool {
    let evidence = &step.evidence;
    let chosen: Vec<Candidate> = filled
        .iter()
        .filter_map(|&(cell, digit)| Some((cell, digit?)))
        .chain([assumed])
        .collect();
    let Some(cell) = evidence.cells.iter().nth(filled.len()) else {
        let has_its_digit = |unit: Region, digit: Digit| {
            let places = places(candidates, unit, digit);
            places.is_empty()
                || places
                    .iter()
                    .any(|place| !evidence.cells.contains(place.0) || chosen.contains(place))
        };
        let is_deadly = match step.proof {
            Proof::Rectangle(cells, digits) => {
                is_rectangle(cells, candidates)
                    && digits.len() == 2
                    && cells
                        .iter()
                        .all(|corner| digits.iter().any(|digit| chosen.contains(&(corner, digit))))
            }
            _ => false,
        };
        return !is_deadly
            && evidence.units.iter().all(|&unit| {
                evidence
                    .digits
                    .iter()
                    .all(|digit| has_its_digit(unit, digit))
            });
    };
    let mut options: Vec<Option<Digit>> = candidates
        .at(cell)
        .iter()
        .filter(|&digit| {
            !chosen
                .iter()
                .any(|&other| exclude_each_other(other, (cell, digit), candidates))
        })
        .map(|digit| evidence.digits.contains(digit).then_some(digit))
        .collect();
    options.sort();
    options.dedup();
    options.into_iter().any(|option| {
        filled.push((cell, option));
        let can = can_be_filled(step, candidates, assumed, filled);
        filled.pop();
        can
    })
}

fn is_rectangle(cells: CellSet, candidates: &Candidates) -> bool {
    let counts = candidates
        .rules()
        .regions()
        .map(|unit| (unit.cells() & cells).len());
    cells.len() == 4 && counts.into_iter().all(|count| matches!(count, 0 | 2))
}

fn is_grave_without(placed: Candidate, candidates: &Candidates) -> bool {
    let is_paired =
        |some: Vec<Candidate>| matches!(some.iter().filter(|&&one| one != placed).count(), 0 | 2);
    Cell::all().all(|cell| {
        is_paired(
            candidates
                .at(cell)
                .iter()
                .map(|digit| (cell, digit))
                .collect(),
        )
    }) && candidates
        .rules()
        .regions()
        .all(|unit| Digit::all().all(|digit| is_paired(places(candidates, unit, digit))))
}

/// Whether the equation is a cage's own, or is some regions less some cages, cell for cell.
fn follows_from_the_rules(equation: &Equation, candidates: &Candidates) -> bool {
    let rules = candidates.rules();
    let whole = (1..=rules.size() as i32).sum::<i32>();
    let regions = equation
        .regions(rules)
        .into_iter()
        .map(|region| (region.cells(), 1, whole));
    let cages = equation
        .cages(rules)
        .into_iter()
        .map(|cage| (cage.cells(), -1, i32::from(cage.sum().unwrap())));
    let terms = Vec::from_iter(regions.chain(cages));
    [1, -1].into_iter().any(|sign| {
        let times = |cell| {
            sign * terms
                .iter()
                .filter(|term| term.0.contains(cell))
                .map(|term| term.1)
                .sum::<i32>()
        };
        let stated = |cell| {
            i32::from(equation.added.contains(cell)) - i32::from(equation.taken.contains(cell))
        };
        Cell::all().all(|cell| times(cell) == stated(cell))
            && sign * terms.iter().map(|term| term.1 * term.2).sum::<i32>() == equation.total
    })
}

/// Tries every way to fill the equation's empty cells beside those that are `chosen`.
fn can_add_up(equation: &Equation, candidates: &Candidates, chosen: &mut Vec<Candidate>) -> bool {
    let digit_at = |cell| {
        candidates.placed[cell].or_else(|| chosen.iter().find(|own| own.0 == cell).map(|own| own.1))
    };
    let Some(cell) = equation
        .cells()
        .iter()
        .find(|&cell| digit_at(cell).is_none())
    else {
        let total = |cells: CellSet| {
            cells
                .iter()
                .filter_map(digit_at)
                .map(|digit| i32::from(digit.get()))
                .sum::<i32>()
        };
        return total(equation.added) - total(equation.taken) == equation.total;
    };
    candidates.at(cell).iter().any(|digit| {
        let is_free = !chosen
            .iter()
            .any(|&other| exclude_each_other(other, (cell, digit), candidates));
        chosen.push((cell, digit));
        let can = is_free && can_add_up(equation, candidates, chosen);
        chosen.pop();
        can
    })
}
