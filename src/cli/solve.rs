//! `ninefold solve` and `ninefold grade`, which both report the solver's verdict.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::batch::{BoardName, each_reported};
use super::flags::Reported;
use super::output::Printout;
use crate::format::{Record, RuleFields};
use crate::solve::{Grade, Rating, SolveError, Verdict, is_settled_by_marks};

/// The board itself, so that a line that has been selected can be piped on.
#[derive(Serialize)]
struct Puzzle<'a> {
    givens: String,
    #[serde(flatten)]
    rules: RuleFields,
    title: Option<&'a str>,
}

impl<'a> Puzzle<'a> {
    fn of(record: &'a Record) -> Self {
        Self {
            givens: record.board.rules().grid_text(record.board.givens()),
            rules: RuleFields::of(record.board.rules()),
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

/// None if the search has given up, which is then reported as a damaged board would be.
fn verdict_on(
    place: BoardName<'_>,
    record: &Record,
    options: &Reported,
    printout: &mut Printout,
) -> Option<Verdict> {
    let report = |error: &SolveError| {
        if options.json {
            place.json_line(printout, &serde_json::json!({ "error": error.to_string() }));
        }
        printout.complain(format!("{place}: {error}"));
    };
    record
        .board
        .rules()
        .solve(record.board.givens())
        .inspect_err(report)
        .ok()
}

pub fn solve_boards(options: &Reported) -> Result<Status> {
    each_reported(options, |place, record, printout| {
        let rules = record.board.rules();
        let Some(verdict) = verdict_on(place, record, options, printout) else {
            return;
        };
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
                solution: solution.map(|solution| rules.grid_text(&solution)),
                note,
            };
            place.json_line(printout, &line);
            return;
        }
        match solution {
            Some(solution) => printout.grid_line(rules, &solution),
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
        let (rules, givens) = (record.board.rules(), record.board.givens());
        let Some(verdict) = verdict_on(place, record, options, printout) else {
            return;
        };
        let grade = matches!(verdict, Verdict::Unique(_)).then(|| Grade::of(rules, givens));
        let note = note_on(record, &verdict);
        if options.json {
            let uses = grade.iter().flat_map(|grade| &grade.uses);
            let line = GradeLine {
                puzzle: Puzzle::of(record),
                verdict: name_of(&verdict),
                grade: grade.as_ref().map(|grade| grade.difficulty.name()),
                rating: grade
                    .as_ref()
                    .filter(|_| rules.is_classic())
                    .map(|_| Rating::of(givens).value()),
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
