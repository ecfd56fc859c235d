use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::batch::{Item, each_board};
use super::flags::{Boards, one_of};
use super::input::Source;
use super::output::{Output, Printout};
use super::{Status, json};
use crate::board::Grid;
use crate::format::{Tally, skim};
use crate::rules::{self, Method};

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
    /// Show the bit masks at each digit of the validator's one pass
    #[arg(long, group = "style")]
    trace: bool,
    /// How to check; all give the same answers
    #[arg(long, value_name = "NAME", default_value = "bit-masks", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,
}

#[derive(Serialize)]
struct Line {
    valid: bool,
    conflicts: Vec<json::JsonConflict>,
}

pub fn run(options: &Options) -> Result<Status> {
    if options.summary {
        return summarise(options);
    }
    each_board(
        &options.boards.files,
        options.boards.jobs,
        |item, printout| check(options, item, printout),
    )
}

fn check(options: &Options, item: &Item<'_>, printout: &mut Printout) {
    let grid = item.record.board.digits();
    let conflicts = options.method.conflicts(grid);
    let valid = conflicts.is_empty();
    printout.unsound_if(!valid);
    if options.json {
        let conflicts = json::conflicts(&conflicts);
        json::board_line(
            printout,
            item.source,
            item.number,
            &Line { valid, conflicts },
        );
        return;
    }
    if options.trace {
        trace(grid, printout);
    }
    printout.line(format_args!(
        "{}: {}",
        item.label(),
        if valid { "valid" } else { "invalid" }
    ));
    for conflict in &conflicts {
        printout.line(format_args!("  {conflict}"));
    }
}

fn trace(grid: &Grid, printout: &mut Printout) {
    printout.line("cell  digit  box  bit        row mask   column mask  box mask");
    for visit in rules::trace(grid) {
        let Some(digit) = visit.digit else { continue };
        let [row, column, block] = visit.after.map(|mask| mask.bits());
        let repeats: Vec<String> = visit.repeats().map(|unit| unit.to_string()).collect();
        let note = if repeats.is_empty() {
            String::new()
        } else {
            format!("  repeat in {}", repeats.join(", "))
        };
        printout.line(format_args!(
            "{}  {digit}      {}    {:09b}  {row:09b}  {column:09b}    {block:09b}{note}",
            visit.cell,
            visit.cell.box_index() + 1,
            visit.bit().bits()
        ));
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
