use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::batch::each_reported;
use super::flags::Reported;
use super::verdict::{name_of, note_on};
use crate::solve::{Difficulty, Grade, Rating, Verdict, solve};

/// Scripts read this line, so its words stay. Hints go further than the grades do.
const EXTREME: &str = "beyond ninefold's techniques";

#[derive(Serialize)]
struct Line {
    verdict: &'static str,
    grade: Option<&'static str>,
    rating: Option<f64>,
    techniques: BTreeMap<&'static str, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

pub fn run(options: &Reported) -> Result<Status> {
    each_reported(options, |place, record, printout| {
        let givens = record.board.givens();
        let verdict = solve(givens);
        let grade = matches!(verdict, Verdict::Unique(_)).then(|| Grade::of(givens));
        let note = note_on(record, &verdict);
        if options.json {
            let uses = grade.iter().flat_map(|grade| &grade.uses);
            let line = Line {
                verdict: name_of(&verdict),
                grade: grade.as_ref().map(|grade| grade.difficulty.name()),
                rating: grade.as_ref().map(|_| Rating::of(givens).value()),
                techniques: uses.map(|(used, &count)| (used.name(), count)).collect(),
                note,
            };
            place.json_line(printout, &line);
            return;
        }
        let reason = match verdict {
            Verdict::NoSolution => "it has no solution",
            Verdict::Invalid => "its givens conflict",
            _ => "it has many solutions",
        };
        let verdict = name_of(&verdict);
        match (grade, note) {
            (Some(grade), _) => printout.line(described(&grade)),
            (None, Some(note)) => printout.line(format!("{verdict}: no grade, as {note}")),
            (None, None) => printout.line(format!("{verdict}: no grade, as {reason}")),
        }
    })
}

/// `medium: needs pointing (hidden-single 49, naked-single 3, pointing 2)`
fn described(grade: &Grade) -> String {
    let needs = match grade.hardest() {
        Some(technique) => format!("needs {}", technique.name()),
        None if grade.difficulty == Difficulty::Extreme => EXTREME.into(),
        None => "already solved".into(),
    };
    let uses: Vec<String> = grade
        .uses
        .iter()
        .map(|(used, count)| format!("{} {count}", used.name()))
        .collect();
    let uses = if uses.is_empty() {
        String::new()
    } else {
        format!(" ({})", uses.join(", "))
    };
    format!("{}: {needs}{uses}", grade.difficulty.name())
}
