//! `ninefold hint`: the next steps, in words or as JSON with their proofs.

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::Status;
use super::batch::{BoardName, OnDamage, each_batch};
use super::flags::{Assumed, Jobs, one_of};
use super::json::{self, JsonCandidate, JsonUnit};
use super::output::Printout;
use crate::board::DigitSet;
use crate::format::Record;
use crate::solve::advice::{way_to_the_end, working_candidates};
use crate::solve::{
    Advice, Candidates, Chain, Ending, Equation, Proof, SolveError, Step, Technique, Verdict,
};

#[derive(Args)]
pub struct Options {
    /// A board file, a board as text, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<OsString>,
    #[command(flatten)]
    assumed: Assumed,
    /// List every instance of this technique, not the easiest step
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Technique::all(), Technique::name))]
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
    /// Whether the steps reach the end. Only `--all` says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<bool>,
    /// Why there is no step, or no further one.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(options: &Options) -> Result<Status> {
    each_batch(
        options.file.as_slice(),
        &options.assumed,
        Jobs::ONE,
        |batch| {
            batch.print(OnDamage::Nothing, |place, record, printout| {
                hint(options, place, record, printout)
            })
        },
    )
}

fn hint(options: &Options, place: BoardName<'_>, record: &Record, printout: &mut Printout) {
    let (steps, end) = match steps_for(record, options) {
        Ok(found) => found,
        Err(error) => return printout.complain(format!("{place}: {error}")),
    };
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
        place.json_line(printout, &line);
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

/// The steps to print, with what stands in the way of a step, or of one more.
fn steps_for(
    record: &Record,
    options: &Options,
) -> Result<(Vec<Step>, Option<Advice>), SolveError> {
    let board = &record.board;
    let verdict = board.rules().solve(board.givens())?;
    let earliest = |cells| {
        record
            .game
            .as_ref()
            .filter(|game| game.board() == board)?
            .earliest_of(cells)
    };
    if let Some(technique) = options.technique {
        return Ok((technique.instances(&candidates(record, &verdict)), None));
    }
    Ok(
        match Advice::on(board, &verdict).about_the_first_mistake(board, &verdict, earliest) {
            Advice::Step(_) if options.all => {
                let (steps, end) = way_to_the_end(board);
                (steps, Some(end))
            }
            Advice::Step(step) => (vec![step], None),
            other => (Vec::new(), Some(other)),
        },
    )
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

#[derive(Serialize)]
pub struct JsonStep {
    technique: &'static str,
    place: Vec<JsonCandidate>,
    remove: Vec<JsonCandidate>,
    text: String,
    evidence: JsonEvidence,
    /// The proof, unless the evidence is all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<JsonProof>,
}

#[derive(Serialize)]
struct JsonEvidence {
    cells: Vec<String>,
    digits: Vec<u8>,
    units: Vec<JsonUnit>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum JsonProof {
    Rectangle {
        cells: Vec<String>,
        digits: Vec<u8>,
    },
    Grave,
    Sum(JsonSum),
    Chain {
        ending: &'static str,
        links: Vec<JsonLink>,
    },
}

#[derive(Serialize)]
struct JsonLink {
    cells: Vec<String>,
    digit: u8,
    on: bool,
    from: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<JsonSum>,
    text: String,
}

/// The digits in the cells `added`, less those in the cells `taken`, make `total`.
#[derive(Serialize)]
struct JsonSum {
    added: Vec<String>,
    taken: Vec<String>,
    total: i32,
}

impl From<Equation> for JsonSum {
    fn from(equation: Equation) -> Self {
        Self {
            added: json::cells(equation.added),
            taken: json::cells(equation.taken),
            total: equation.total,
        }
    }
}

fn numbers(digits: DigitSet) -> Vec<u8> {
    digits.iter().map(|digit| digit.get()).collect()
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
                digits: numbers(step.evidence.digits),
                units: step.evidence.units.into_iter().map(Into::into).collect(),
            },
            proof: match &step.proof {
                Proof::Pattern => None,
                Proof::Rectangle(cells, digits) => Some(JsonProof::Rectangle {
                    cells: json::cells(*cells),
                    digits: numbers(*digits),
                }),
                Proof::Grave => Some(JsonProof::Grave),
                Proof::Sum(equation) => Some(JsonProof::Sum((*equation).into())),
                Proof::Chain(chain) => Some(chain.into()),
            },
        }
    }
}

impl From<&Chain> for JsonProof {
    fn from(chain: &Chain) -> Self {
        let links = chain
            .links
            .iter()
            .zip(chain.sentences())
            .map(|(link, text)| JsonLink {
                cells: json::cells(link.claim.node.cells),
                digit: link.claim.node.digit.get(),
                on: link.claim.is_on,
                from: link.from.clone(),
                sum: link.sum.map(Into::into),
                text,
            });
        let ending = match chain.ending {
            Ending::EitherEnd => "either-end",
            Ending::Loop => "loop",
            Ending::EveryCase => "every-case",
            Ending::Contradiction => "contradiction",
        };
        Self::Chain {
            ending,
            links: links.collect(),
        }
    }
}
