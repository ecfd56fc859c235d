use anyhow::Result;
use clap::Args;
use serde::Serialize;
use serde_json::value::to_raw_value;

use super::batch::{OnDamage, Place, each_batch};
use super::flags::{Boards, one_of};
use super::input::Source;
use super::output::{Output, Printout};
use super::{Status, json, trace};
use crate::format::{Tally, skim};
use crate::lesson::{Bug, Subject, Trace};
use crate::rules::{Conflict, Method, bulk};

#[derive(Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    boards: Boards,
    /// Print one line of JSON for each board
    #[arg(long, group = "style")]
    json: bool,
    /// Print only how many boards are valid
    #[arg(long, group = "style")]
    summary: bool,
    /// Show each step of the method, with its operations and their values
    #[arg(long, group = "style")]
    trace: bool,
    /// How to check; all give the same answers
    #[arg(long, value_name = "NAME", default_value = "bit-masks", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,
    /// Trace bit masks that have a classic bug. With no FILE, on a board that exposes it
    #[arg(long, value_name = "NAME", requires = "trace", conflicts_with_all = ["method", "json", "summary"], value_parser = one_of(Bug::ALL, Bug::name))]
    bug: Option<Bug>,
}

#[derive(Serialize)]
struct Line {
    valid: bool,
    conflicts: Vec<json::JsonConflict>,
}

impl Line {
    fn of(conflicts: &[Conflict]) -> Self {
        Self {
            valid: conflicts.is_empty(),
            conflicts: json::conflicts(conflicts),
        }
    }
}

pub fn run(options: &Options) -> Result<Status> {
    if options.summary {
        return summarise(options);
    }
    let files = match options.bug {
        Some(bug) if options.boards.files.is_empty() => {
            &vec![bug.exposing_board().to_string().into()]
        }
        _ => &options.boards.files,
    };
    let valid_in_json = to_raw_value(&Line::of(&[]))?;
    each_batch(files, options.boards.jobs, |batch| {
        // Most boards are valid, and a whole batch is found so in the time of a few.
        let mut validity =
            bulk::validity(batch.records().map(|record| record.board.digits())).into_iter();
        batch.print(OnDamage::Nothing, |place, record, printout| {
            let grid = record.board.digits();
            let conflicts = match (validity.next(), options.method) {
                (Some(true), Method::BitMasks) => Vec::new(),
                _ => options.method.conflicts(grid),
            };
            if options.trace {
                let subject = options
                    .bug
                    .map_or(Subject::Method(options.method), Subject::Bug);
                trace::print(&Trace::new(subject, *grid), printout);
            }
            printout.unsound_if(!conflicts.is_empty());
            if !options.json {
                report(place, &conflicts, printout);
            } else if conflicts.is_empty() {
                place.json_line(printout, &valid_in_json);
            } else {
                place.json_line(printout, &Line::of(&conflicts));
            }
        })
    })
}

fn report(place: Place<'_>, conflicts: &[Conflict], printout: &mut Printout) {
    let valid = conflicts.is_empty();
    printout.line(format_args!(
        "{place}: {}",
        if valid { "valid" } else { "invalid" }
    ));
    for conflict in conflicts {
        printout.line(format_args!("  {conflict}"));
    }
}

/// On one thread, since checking takes less time than reading.
fn summarise(options: &Options) -> Result<Status> {
    let mut output = Output::new(None);
    let mut tally = Tally::default();
    let level = fearless_simd::Level::new();
    for source in Source::all(&options.boards.files)? {
        let mut reader = source.reader();
        loop {
            if options.method == Method::BitMasks {
                skim(&mut reader, level, &mut tally);
            }
            match reader.next() {
                None => break,
                Some(Ok(record)) => tally.add(options.method.is_valid(record.board.digits())),
                Some(Err(error)) => {
                    let mut printout = Printout::default();
                    printout.complain(source.explain(&error));
                    output.put(&printout)?;
                }
            }
        }
    }
    let Tally { valid, invalid } = tally;
    let mut printout = Printout::default();
    let noun = if valid + invalid == 1 {
        "board"
    } else {
        "boards"
    };
    printout.line(format_args!(
        "{} {noun}: {valid} valid, {invalid} invalid",
        valid + invalid
    ));
    printout.unsound_if(invalid > 0);
    output.put(&printout)?;
    output.finish()
}
