//! Holds an answer against what the validator says.

use std::collections::BTreeSet;

use super::record::Score;
use super::{Drill, DrillQuestion, Lead};
use crate::board::{CellSet, Region, RegionKind};
use crate::rules::{self, Fault, Violation};

/// What the player chose. Each drill reads its own part.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Answer {
    pub yes: bool,
    pub cells: CellSet,
    pub units: BTreeSet<Region>,
}

impl Answer {
    fn has_found(&self, conflict: &Violation, question: &DrillQuestion) -> bool {
        let unpicked = conflict.cells - self.cells;
        match question.drill {
            Drill::Judge | Drill::Fit => !self.yes,
            Drill::Find => unpicked.is_empty(),
            Drill::Units => self.units.contains(&conflict.region),
            Drill::Repair if conflict.repeated_digit().is_some() => unpicked.len() <= 1,
            Drill::Repair => {
                let mut left = question
                    .rules
                    .violations(&question.board.without(self.cells))
                    .into_iter();
                !left.any(|other| {
                    other.region == conflict.region && other.repeated_digit().is_none()
                })
            }
            // One repeat is enough to show where a finished grid went wrong.
            Drill::Proofread => {
                !(self.cells & rules::clashing_cells(&question.conflicts())).is_empty()
            }
        }
    }

    /// To a conflict that is still to be found. In a yes-or-no drill it does not say that there is one.
    pub fn lead(&self, question: &DrillQuestion) -> Lead {
        let conflicts = question.conflicts();
        let open = conflicts
            .iter()
            .find(|conflict| !question.drill.is_yes_or_no() && !self.has_found(conflict, question));
        open.map_or(question.lead, Lead::to)
    }

    /// Whether it is right as it stands, or no further pick can make it so.
    pub fn is_settled(&self, question: &DrillQuestion) -> bool {
        let marking = Marking::new(question, self);
        let has_wrong_pick = marking
            .remarks
            .iter()
            .any(|(outcome, _)| *outcome == Outcome::Wrong);
        let has_all_picks =
            question.drill == Drill::Repair && self.cells.len() >= question.smallest_repair().len();
        marking.correct || has_wrong_pick || has_all_picks
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    Found,
    Missed,
    /// Picked, though it should not have been.
    Wrong,
    Note,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Marking {
    pub correct: bool,
    pub conflicts: Vec<Violation>,
    pub remarks: Vec<(Outcome, String)>,
    /// The cells that should have been picked, as near to the player's choice as is right.
    pub expected: CellSet,
    /// The conflicts found, of those there were, in rows, columns and boxes.
    pub by_kind: [Score; 3],
}

/// `box 1 has two 8s: r1c1 and r3c3`
fn sentence(conflict: &Violation) -> String {
    let Violation {
        region,
        fault,
        cells,
    } = *conflict;
    match fault {
        Fault::Repeat(digit) => {
            let count = ["two", "three", "four"]
                .get(cells.len() - 2)
                .unwrap_or(&"many");
            format!("{region} has {count} {digit}s: {}", cells.join(" and "))
        }
        Fault::Total { total, sum } if cells == region.cells() => {
            format!("{region} adds up to {total}, not {sum}")
        }
        Fault::Total { total, sum } => {
            format!("{region} has {total} of its {sum} already, and an empty cell")
        }
    }
}

impl Marking {
    pub fn new(question: &DrillQuestion, answer: &Answer) -> Self {
        let conflicts = question.conflicts();
        let mut by_kind = [Score::default(); 3];
        let mut remarks = Vec::new();
        for conflict in &conflicts {
            let is_found = answer.has_found(conflict, question);
            by_kind[conflict.region.kind().as_unit_kind() as usize].add(is_found);
            let outcome = if is_found {
                Outcome::Found
            } else {
                Outcome::Missed
            };
            remarks.push((outcome, sentence(conflict)));
        }
        let are_all_found = by_kind.iter().all(|score| score.right == score.of);
        let faults = wrong_picks(question, answer, &conflicts);
        let correct = are_all_found && faults.is_empty();
        remarks.extend(faults.into_iter().map(|text| (Outcome::Wrong, text)));

        let clashing = rules::clashing_cells(&conflicts);
        let useful = answer.cells & clashing;
        let expected = match question.drill {
            Drill::Repair => match question.smallest_repair() {
                smallest if are_all_found && useful.len() == smallest.len() => useful,
                smallest => smallest,
            },
            Drill::Proofread if useful.is_empty() => question.misplaced() & clashing,
            Drill::Proofread => useful,
            Drill::Judge | Drill::Find | Drill::Units | Drill::Fit => clashing,
        };
        if question.drill == Drill::Repair && !correct {
            let text = format!("One smallest repair empties {}.", expected.join(", "));
            remarks.push((Outcome::Note, text));
        }
        remarks.extend(lesson(question, &conflicts).map(|text| (Outcome::Note, text)));
        Self {
            correct,
            conflicts,
            remarks,
            expected,
            by_kind,
        }
    }
}

fn wrong_picks(question: &DrillQuestion, answer: &Answer, conflicts: &[Violation]) -> Vec<String> {
    if conflicts.is_empty() {
        let remark = if question.rules.is_killer() {
            "no rule is broken here"
        } else {
            "no digit repeats here"
        };
        return Vec::from_iter((!answer.yes).then(|| remark.into()));
    }
    let clashing = rules::clashing_cells(conflicts);
    let mut faults = Vec::new();
    for cell in (answer.cells - clashing).iter() {
        faults.push(format!("{cell} clashes with nothing"));
    }
    for &unit in &answer.units {
        if conflicts.iter().all(|conflict| conflict.region != unit) {
            let fault = if unit.kind() == RegionKind::Cage {
                "breaks no rule"
            } else {
                "repeats no digit"
            };
            faults.push(format!("{unit} {fault}"));
        }
    }
    if question.drill == Drill::Repair {
        let emptied = (answer.cells & clashing).len();
        let fewest = question.smallest_repair().len();
        if emptied > fewest {
            faults.push(format!("{emptied} emptied, where {fewest} would do"));
        }
    }
    faults
}

/// What there is to learn from the board, whatever the answer was.
fn lesson(question: &DrillQuestion, conflicts: &[Violation]) -> Option<String> {
    let slips: Vec<String> = question.slips.iter().map(ToString::to_string).collect();
    match slips.len() {
        0 if !conflicts.is_empty() => None,
        0 if question.is_dead_end() => {
            Some("It is valid, yet it has no solution: valid does not mean solvable.".into())
        }
        0 => Some(format!(
            "Every {} is free of repeats.",
            question.rules.kind().regions_in_words("and")
        )),
        1 => Some(format!("The slip: {}.", slips[0])),
        _ => Some(format!("The slips: {}.", slips.join("; "))),
    }
}
