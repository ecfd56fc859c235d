//! `ninefold solve` and `ninefold grade`, which both report the solver's verdict.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::batch::each_reported;
use super::flags::Reported;
use crate::format::Record;
use crate::solve::{Grade, Rating, Verdict, is_settled_by_marks, solve};

/// The board itself, so that a line that has been selected can be piped on.
#[derive(Serialize)]
struct Puzzle<'a> {
    givens: String,
    title: Option<&'a str>,
}

impl<'a> Puzzle<'a> {
    fn of(record: &'a Record) -> Self {
        Self {
            givens: record.board.givens().to_string(),
            title: record.title.as_deref(),
        }
    }
}

#[derive(Serialize)]
struct SolveLine<'a> {
    #[serde(flatten)]
    puzzle: Puzzle<'a>,
    verdict: &'static str,
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

pub fn solve_boards(options: &Reported) -> Result<Status> {
    each_reported(options, |place, record, printout| {
        let verdict = solve(record.board.givens());
        let solution = match verdict {
            Verdict::Unique(solution) => Some(solution),
            _ => None,
        };
        let note = note_on(record, &verdict);
        printout.unsound_if(solution.is_none());
        if options.json {
            let line = SolveLine {
                puzzle: Puzzle::of(record),
                verdict: name_of(&verdict),
                solution: solution.map(|solution| solution.to_string()),
                note,
            };
            place.json_line(printout, &line);
            return;
        }
        match solution {
            Some(solution) => printout.grid_line(&solution),
            None => printout.line(name_of(&verdict)),
        }
        if let Some(note) = note {
            printout.remark(format!("{place}: {note}"));
        }
    })
}

#[derive(Serialize)]
struct GradeLine<'a> {
    #[serde(flatten)]
    puzzle: Puzzle<'a>,
    verdict: &'static str,
    grade: Option<&'static str>,
    rating: Option<f64>,
    techniques: BTreeMap<&'static str, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

pub fn grade_boards(options: &Reported) -> Result<Status> {
    each_reported(options, |place, record, printout| {
        let givens = record.board.givens();
        let verdict = solve(givens);
        let grade = matches!(verdict, Verdict::Unique(_)).then(|| Grade::of(givens));
        let note = note_on(record, &verdict);
        if options.json {
            let uses = grade.iter().flat_map(|grade| &grade.uses);
            let line = GradeLine {
                puzzle: Puzzle::of(record),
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
        None if grade.is_finished => "already solved".into(),
        None => "beyond ninefold's techniques".into(),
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

const CANDIDATES_LEFT_OUT: &str = "its candidates were left out; with them it has one solution";

pub fn name_of(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Unique(_) => "unique",
        Verdict::NoSolution => "none",
        Verdict::Many => "many",
        Verdict::Invalid => "invalid",
    }
}

/// Why "many" may come as a surprise.
fn note_on(record: &Record, verdict: &Verdict) -> Option<&'static str> {
    (*verdict == Verdict::Many
        && record.kind.lists_candidates()
        && is_settled_by_marks(&record.board))
    .then_some(CANDIDATES_LEFT_OUT)
}
