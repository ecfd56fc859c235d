//! Holds an answer against what the validator says.

use std::collections::BTreeSet;

use super::record::Score;
use super::{Drill, Question};
use crate::board::{CellSet, Unit};
use crate::rules::{self, Conflict};

/// What the player chose. Each drill reads its own part.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Answer {
    pub yes: bool,
    pub cells: CellSet,
    pub units: BTreeSet<Unit>,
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
    pub conflicts: Vec<Conflict>,
    pub remarks: Vec<(Outcome, String)>,
    /// The cells that should have been picked, as near to the player's choice as is right.
    pub expected: CellSet,
    /// The conflicts found, of those there were, in rows, columns and boxes.
    pub by_kind: [Score; 3],
}

/// `box 1 has two 8s: r1c1 and r3c3`
fn sentence(conflict: &Conflict) -> String {
    let count = ["two", "three", "four"]
        .get(conflict.cells.len() - 2)
        .unwrap_or(&"many");
    format!(
        "{} has {count} {}s: {}",
        conflict.unit,
        conflict.digit,
        conflict.cells.join(" and ")
    )
}

impl Marking {
    pub fn new(question: &Question, answer: &Answer) -> Self {
        let conflicts = question.conflicts();
        let is_found = |conflict: &Conflict| match question.drill {
            Drill::Judge | Drill::Fit => !answer.yes,
            Drill::Find => (conflict.cells - answer.cells).is_empty(),
            Drill::Units => answer.units.contains(&conflict.unit),
            Drill::Repair => (conflict.cells - answer.cells).len() <= 1,
        };
        let mut by_kind = [Score::default(); 3];
        let mut remarks = Vec::new();
        for conflict in &conflicts {
            by_kind[conflict.unit.kind() as usize].add(is_found(conflict));
            remarks.push((
                if is_found(conflict) {
                    Outcome::Found
                } else {
                    Outcome::Missed
                },
                sentence(conflict),
            ));
        }

        let clashing = rules::clashing_cells(&conflicts);
        let mut expected = clashing;
        let mut wrong = |text: String| remarks.push((Outcome::Wrong, text));
        match question.drill {
            Drill::Judge | Drill::Fit if conflicts.is_empty() && !answer.yes => {
                wrong("no digit repeats here".into())
            }
            Drill::Judge | Drill::Fit => {}
            Drill::Find => {
                for cell in (answer.cells - clashing).iter() {
                    wrong(format!("{cell} clashes with nothing"));
                }
            }
            Drill::Units => {
                let sound = answer
                    .units
                    .iter()
                    .filter(|&&unit| conflicts.iter().all(|conflict| conflict.unit != unit));
                for unit in sound {
                    wrong(format!("{unit} repeats no digit"));
                }
            }
            Drill::Repair => {
                for cell in (answer.cells - clashing).iter() {
                    wrong(format!("{cell} clashes with nothing"));
                }
                let smallest = question.smallest_repair();
                let useful = answer.cells & clashing;
                let is_best = useful.len() == smallest.len() && conflicts.iter().all(is_found);
                expected = if is_best { useful } else { smallest };
                if useful.len() > smallest.len() {
                    wrong(format!(
                        "{} emptied, where {} would do",
                        useful.len(),
                        smallest.len()
                    ));
                }
            }
        }
        let correct = remarks
            .iter()
            .all(|(outcome, _)| *outcome == Outcome::Found);
        if question.drill == Drill::Repair && !correct {
            remarks.push((
                Outcome::Note,
                format!("One smallest repair empties {}", expected.join(", ")),
            ));
        }
        if conflicts.is_empty() {
            let lesson = if question.is_dead_end() {
                "It is valid, yet it has no solution: valid does not mean solvable"
            } else {
                "Every row, column and box is free of repeats"
            };
            remarks.push((Outcome::Note, lesson.into()));
        }
        Self {
            correct,
            conflicts,
            remarks,
            expected,
            by_kind,
        }
    }
}
