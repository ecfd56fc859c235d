use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::batch::{Item, each_reported};
use super::flags::Reported;
use super::json;
use crate::solve::{Verdict, is_settled_by_marks, solve};

const CANDIDATES_LEFT_OUT: &str = "its candidates were left out; with them it has one solution";

#[derive(Serialize)]
struct Line {
    verdict: &'static str,
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

pub fn run(options: &Reported) -> Result<Status> {
    each_reported(options, |item, printout| {
        let verdict = solve(item.record.board.givens());
        let solution = match verdict {
            Verdict::Unique(solution) => Some(solution),
            _ => None,
        };
        let note = note_on(item, &verdict);
        printout.unsound_if(solution.is_none());
        if options.json {
            let line = Line {
                verdict: name_of(&verdict),
                solution: solution.map(|solution| solution.to_string()),
                note,
            };
            json::board_line(printout, item.source, item.number, &line);
            return;
        }
        match solution {
            Some(solution) => printout.grid_line(&solution),
            None => printout.line(name_of(&verdict)),
        }
        if let Some(note) = note {
            printout.remark(format!("{}: {note}", item.label()));
        }
    })
}

pub fn name_of(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Unique(_) => "unique",
        Verdict::NoSolution => "none",
        Verdict::Many => "many",
        Verdict::Invalid => "invalid",
    }
}

/// Why "many" may come as a surprise.
pub fn note_on(item: &Item<'_>, verdict: &Verdict) -> Option<&'static str> {
    let record = item.record;
    (*verdict == Verdict::Many
        && record.kind.lists_candidates()
        && is_settled_by_marks(&record.board))
    .then_some(CANDIDATES_LEFT_OUT)
}
