use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::Status;
use super::batch::{OnDamage, Place, each_batch};
use super::flags::{Jobs, one_of};
use super::json;
use super::output::Printout;
use super::step_json::JsonStep;
use crate::format::Record;
use crate::solve::advice::{way_to_the_end, working_candidates};
use crate::solve::{Advice, Candidates, Step, Technique, Verdict, solve};

#[derive(Args)]
pub struct Options {
    /// A board file, a board as text, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<OsString>,
    /// List every instance of this technique, not the easiest step
    #[arg(long, value_name = "NAME", value_parser = one_of(Technique::all(), Technique::name))]
    technique: Option<Technique>,
    /// Give every step to the end
    #[arg(long, conflicts_with = "technique")]
    all: bool,
    /// Print one line of JSON for each board
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    steps: Vec<JsonStep>,
    /// Only with `--all`.
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<bool>,
    /// Why there is no step, or no further one.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(options: &Options) -> Result<Status> {
    each_batch(options.file.as_slice(), Jobs::ONE, |batch| {
        batch.print(OnDamage::Nothing, |place, record, printout| {
            hint(options, place, record, printout)
        })
    })
}

fn hint(options: &Options, place: Place<'_>, record: &Record, printout: &mut Printout) {
    let (steps, end) = steps_for(record, options);
    let is_solved = end == Some(Advice::Solved);
    let reason = end
        .filter(|_| !(options.all && is_solved))
        .map(|end| end.to_string());
    if options.json {
        let line = Line {
            steps: steps.into_iter().map(Into::into).collect(),
            solved: options.all.then_some(is_solved),
            reason,
        };
        json::line(printout, &line);
        return;
    }
    if let Some(technique) = options.technique {
        printout.line(format_args!(
            "{}: {} found of {}",
            place,
            steps.len(),
            technique.name()
        ));
    } else if options.all {
        let outcome = if is_solved { "solved" } else { "not solved" };
        printout.line(format_args!(
            "{}: {outcome} in {} steps",
            place,
            steps.len()
        ));
    }
    for step in steps {
        printout.line(format_args!("{}: {}", step.technique.name(), step.text));
        for sentence in step.chain().iter().flat_map(|chain| chain.sentences()) {
            printout.line(format_args!("  {sentence}"));
        }
    }
    if let Some(reason) = reason {
        printout.line(reason);
    }
}

/// With what stands in the way of a step, or of one more.
fn steps_for(record: &Record, options: &Options) -> (Vec<Step>, Option<Advice>) {
    let board = &record.board;
    let verdict = solve(board.givens());
    if let Some(technique) = options.technique {
        return (technique.instances(&candidates(record, &verdict)), None);
    }
    match Advice::on(board, &verdict) {
        Advice::Step(_) if options.all => {
            let (steps, end) = way_to_the_end(board);
            (steps, Some(end))
        }
        Advice::Step(step) => (vec![step], None),
        other => (Vec::new(), Some(other)),
    }
}

fn candidates(record: &Record, verdict: &Verdict) -> Candidates {
    let candidates = if record.kind.lists_candidates() && record.board.has_marks() {
        Candidates::marked(&record.board)
    } else {
        working_candidates(&record.board)
    };
    match verdict {
        Verdict::Unique(_) => candidates.with_one_solution(),
        _ => candidates,
    }
}
