use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::Status;
use super::batch::each_board;
use super::flags::{Jobs, one_of};
use super::json::{self, JsonCandidate, JsonUnit};
use crate::format::Record;
use crate::solve::advice::working_candidates;
use crate::solve::{Advice, Candidates, Step, Technique, solve};

#[derive(Args)]
pub struct Options {
    /// A board file, a board as text, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<OsString>,
    /// List every instance of this technique, not the easiest step
    #[arg(long, value_name = "NAME", value_parser = one_of(Technique::all(), Technique::name))]
    technique: Option<Technique>,
    /// Print one line of JSON for each board
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    steps: Vec<JsonStep>,
    /// Why there is no step.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct JsonStep {
    technique: &'static str,
    place: Vec<JsonCandidate>,
    remove: Vec<JsonCandidate>,
    text: String,
    evidence: JsonEvidence,
}

#[derive(Serialize)]
struct JsonEvidence {
    cells: Vec<String>,
    digits: Vec<u8>,
    units: Vec<JsonUnit>,
}

impl From<Step> for JsonStep {
    fn from(step: Step) -> Self {
        Self {
            technique: step.technique.name(),
            place: step.place.into_iter().map(Into::into).collect(),
            remove: step.remove.into_iter().map(Into::into).collect(),
            text: step.text,
            evidence: JsonEvidence {
                cells: json::cells(step.evidence.cells),
                digits: step
                    .evidence
                    .digits
                    .iter()
                    .map(|digit| digit.get())
                    .collect(),
                units: step.evidence.units.into_iter().map(Into::into).collect(),
            },
        }
    }
}

pub fn run(options: &Options) -> Result<Status> {
    each_board(options.file.as_slice(), Jobs::ONE, |item, printout| {
        let (steps, reason) = match options.technique {
            Some(technique) => (technique.instances(&candidates(item.record)), None),
            None => match Advice::on(&item.record.board, &solve(item.record.board.givens())) {
                Advice::Step(step) => (vec![step], None),
                other => (Vec::new(), Some(other.to_string())),
            },
        };
        if options.json {
            json::line(
                printout,
                &Line {
                    steps: steps.into_iter().map(Into::into).collect(),
                    reason,
                },
            );
            return;
        }
        if let Some(technique) = options.technique {
            printout.line(format_args!(
                "{}: {} found of {}",
                item.label(),
                steps.len(),
                technique.name()
            ));
        }
        if let Some(reason) = reason {
            printout.line(reason);
        }
        for step in steps {
            printout.line(Advice::Step(step));
        }
    })
}

fn candidates(record: &Record) -> Candidates {
    if record.kind.lists_candidates() && record.board.has_marks() {
        Candidates::marked(&record.board)
    } else {
        working_candidates(&record.board)
    }
}
