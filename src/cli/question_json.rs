//! A practice question with its answer, as a line of JSON.

use serde::Serialize;

use super::json::{self, JsonCandidate, JsonConflict, JsonUnit};
use crate::drill::{Drill, Level, Question};
use crate::rules;

#[derive(Serialize)]
pub struct Line {
    drill: Drill,
    level: Level,
    board: String,
    conflicts: Vec<JsonConflict>,
    question: String,
    #[serde(flatten)]
    answer: JsonAnswer,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonAnswer {
    Judge {
        valid: bool,
        solvable: bool,
    },
    Find {
        cells: Vec<String>,
    },
    Units {
        units: Vec<JsonUnit>,
    },
    Fit {
        #[serde(flatten)]
        trial: Option<JsonCandidate>,
        fits: bool,
        /// The conflicts that the digit would make.
        clashes: Vec<JsonConflict>,
    },
    Repair {
        fewest: usize,
        cells: Vec<String>,
    },
    Proofread {
        valid: bool,
        /// Those with a wrong digit.
        cells: Vec<String>,
    },
}

pub fn line(question: &Question) -> Line {
    let conflicts = question.conflicts();
    let valid = conflicts.is_empty();
    let answer = match question.drill {
        Drill::Judge => JsonAnswer::Judge {
            valid,
            solvable: valid && !question.is_dead_end(),
        },
        Drill::Find => JsonAnswer::Find {
            cells: json::cells(rules::clashing_cells(&conflicts)),
        },
        Drill::Units => {
            let mut units: Vec<_> = conflicts.iter().map(|conflict| conflict.unit).collect();
            units.dedup();
            JsonAnswer::Units {
                units: units.into_iter().map(Into::into).collect(),
            }
        }
        Drill::Fit => JsonAnswer::Fit {
            trial: question.trial.map(Into::into),
            fits: valid,
            clashes: json::conflicts(&conflicts),
        },
        Drill::Proofread => JsonAnswer::Proofread {
            valid,
            cells: json::cells(question.misplaced()),
        },
        Drill::Repair => {
            let cells = question.smallest_repair();
            JsonAnswer::Repair {
                fewest: cells.len(),
                cells: json::cells(cells),
            }
        }
    };
    Line {
        drill: question.drill,
        level: question.level,
        board: question.board.to_string(),
        conflicts: json::conflicts(&rules::conflicts(&question.board)),
        question: question.prompt(),
        answer,
    }
}
