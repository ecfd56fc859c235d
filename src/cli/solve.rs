use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::batch::each_reported;
use super::flags::Reported;
use super::verdict::{name_of, note_on};
use crate::solve::{Verdict, solve};

#[derive(Serialize)]
struct Line {
    verdict: &'static str,
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

pub fn run(options: &Reported) -> Result<Status> {
    each_reported(options, |place, record, printout| {
        let verdict = solve(record.board.givens());
        let solution = match verdict {
            Verdict::Unique(solution) => Some(solution),
            _ => None,
        };
        let note = note_on(record, &verdict);
        printout.unsound_if(solution.is_none());
        if options.json {
            let line = Line {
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
