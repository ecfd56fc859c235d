//! `ninefold check`: the conflicts of each board, their count, or the trace of a method.

use std::io::{self, BufRead, IsTerminal};

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use serde_json::value::to_raw_value;

use super::batch::{BoardName, OnDamage, each_batch};
use super::flags::{Boards, one_of};
use super::input::Source;
use super::output::{Output, Printout};
use super::{Status, json};
use crate::board::Rules;
use crate::format::{Doubts, Record, Tally, skim};
use crate::lesson::{Bug, Check, NUMBERING, Step, Subject, Trace};
use crate::rules::{Method, Violation, bulk};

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
    /// Trace bit masks that have a classic bug. With no FILE and no pipe, on a board that exposes it
    #[arg(long, value_name = "NAME", requires = "trace", conflicts_with_all = ["method", "json", "summary"], value_parser = one_of(Bug::ALL, Bug::name))]
    bug: Option<Bug>,
}

#[derive(Serialize)]
struct Line {
    valid: bool,
    conflicts: Vec<json::JsonConflict>,
    /// For a board from a picture, the cells to check by eye.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<Vec<String>>,
    /// For a board from a picture, whether it is unclear which digits are the givens.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    doubtful_givens: bool,
}

impl Line {
    fn of(conflicts: &[Violation], doubts: Option<&Doubts>) -> Self {
        Self {
            doubtful: doubts.map(|doubts| {
                doubts
                    .cell_set()
                    .iter()
                    .map(|cell| cell.to_string())
                    .collect()
            }),
            doubtful_givens: doubts.is_some_and(|doubts| doubts.is_split_unclear),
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
        Some(bug) if options.boards.files.is_empty() && !has_piped_input() => {
            &vec![bug.exposing_board().to_string().into()]
        }
        _ => &options.boards.files,
    };
    let valid_in_json = to_raw_value(&Line::of(&[], None))?;
    each_batch(
        files,
        &options.boards.assumed,
        options.boards.jobs,
        |batch| {
            // Most boards are valid, and a whole batch is found so in the time of a few.
            let grids = batch.records().map(|record| record.board.digits());
            let mut validity = (options.method == Method::BitMasks)
                .then(|| bulk::validity(grids))
                .into_iter()
                .flatten();
            batch.print(OnDamage::Nothing, |place, record, printout| {
                let grid = record.board.digits();
                let rules = record.board.rules();
                let conflicts = match validity.next() {
                    _ if !rules.is_classic() => {
                        if let Some(obstacle) = obstacle_to_checking(rules, options) {
                            return printout.complain(format!("{place}: {obstacle}"));
                        }
                        rules.violations(grid)
                    }
                    Some(true) => Vec::new(),
                    _ => options
                        .method
                        .conflicts(grid)
                        .into_iter()
                        .map(Into::into)
                        .collect(),
                };
                if options.trace {
                    let subject = options
                        .bug
                        .map_or(Subject::Method(options.method), Subject::Bug);
                    print_trace(&Trace::new(subject, *grid), printout);
                }
                printout.unsound_if(!conflicts.is_empty());
                if !options.json {
                    report(place, &conflicts, printout);
                } else if conflicts.is_empty() && record.doubts.is_none() {
                    place.json_line(printout, &valid_in_json);
                } else {
                    place.json_line(printout, &Line::of(&conflicts, record.doubts.as_deref()));
                }
            })
        },
    )
}

/// Why a board that is not classic cannot be checked as the options ask.
fn obstacle_to_checking(rules: &Rules, options: &Options) -> Option<String> {
    if options.trace || options.method != Method::BitMasks {
        return Some(format!(
            "--trace and --method are for classic boards, and this is {}",
            rules.kind().with_article()
        ));
    }
    (!rules.faults().is_empty()).then(|| rules.why_unsolved().to_string())
}

/// A script may run with an empty standard input, and means no board by that.
fn has_piped_input() -> bool {
    let mut input = io::stdin().lock();
    !input.is_terminal() && input.fill_buf().is_ok_and(|start| !start.is_empty())
}

fn report(place: BoardName<'_>, conflicts: &[Violation], printout: &mut Printout) {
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
        let mut reader = source
            .open()
            .reader
            .assuming(&options.boards.assumed.variants);
        loop {
            if options.method == Method::BitMasks {
                skim(&mut reader, level, &mut tally);
            }
            let trouble = match reader.next() {
                None => break,
                Some(Ok(Record { board, .. })) if board.rules().is_classic() => {
                    tally.add(options.method.is_valid(board.digits()));
                    continue;
                }
                Some(Ok(Record { board, .. })) => {
                    match obstacle_to_checking(board.rules(), options) {
                        None => {
                            tally.add(board.violations().is_empty());
                            continue;
                        }
                        Some(obstacle) => format!("{}: {obstacle}", source.label()),
                    }
                }
                Some(Err(error)) => source.explain(&error),
            };
            let mut printout = Printout::default();
            printout.complain(trouble);
            output.put(&printout)?;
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

const INDENT: &str = "      ";

/// `check --trace`: a line for each digit that a method visits, and under it the operations, indented.
fn print_trace(trace: &Trace, printout: &mut Printout) {
    let has_masks = trace.method() == Method::BitMasks;
    let mask_columns = |names: [&str; 4]| mask_columns(trace, names.map(String::from));
    printout.line(match trace.method() {
        Method::BitMasks => format!(
            "cell  digit  box  {}",
            mask_columns(["bit", "row mask", "column mask", "box mask"])
        ),
        Method::HashSets => "cell  digit  box".into(),
        Method::ThreePass => "cell  digit  unit".into(),
    });
    printout.line(format_args!("{INDENT}{NUMBERING}"));
    if let Some(bug) = trace.bug() {
        printout.line(format_args!(
            "{INDENT}Bug: {}. {}",
            bug.name(),
            bug.explanation()
        ));
    }
    for (at, step) in trace
        .steps
        .iter()
        .enumerate()
        .filter(|(_, step)| !step.is_skipped())
    {
        printout.line(row(trace, step));
        let mut values = vec![step.variables()];
        values.extend(trace.box_formula(step));
        values.extend(has_masks.then(|| trace.bit_formula(step)));
        printout.line(format_args!(
            "{INDENT}visit {}: {}",
            at + 1,
            values.join("; ")
        ));
        for line in operations(trace, step)
            .into_iter()
            .chain(trace.fault_at(at))
        {
            printout.line(format_args!("{INDENT}{line}"));
        }
    }
    let counts = trace
        .visits_by_method
        .map(|(method, visits)| format!("{} {visits}", method.name()));
    printout.line(format_args!(
        "{INDENT}{} cell visits, empty cells included ({})",
        trace.steps.len(),
        counts.join(", ")
    ));
    if trace.bug().is_some() {
        printout.line(format_args!("{INDENT}{}", trace.conclusion()));
    }
}

fn mask_columns(trace: &Trace, [bit, row, column, block]: [String; 4]) -> String {
    let width = trace.binary(0).len();
    format!("{bit:width$}  {row:width$}  {column:11}  {block}")
}

fn row(trace: &Trace, step: &Step) -> String {
    let mut row = format!("{}  {}      ", step.cell, step.value());
    match step.checks[..] {
        [in_row, in_column, in_box] => {
            row += &(in_box.unit.index() + 1).to_string();
            if trace.method() == Method::BitMasks {
                let masks = [step.bit, in_row.after, in_column.after, in_box.after];
                row += &format!(
                    "    {}",
                    mask_columns(trace, masks.map(|mask| trace.binary(mask)))
                );
            }
        }
        _ => row.extend(step.checks.iter().map(|check| check.unit.to_string())),
    }
    if !step.repeats().is_empty() {
        row += &format!("  repeat in {}", step.repeats_in_words(", "));
    }
    row
}

fn operations(trace: &Trace, step: &Step) -> Vec<String> {
    let operation = |check: &Check| {
        let insertion = format!(
            "{}.insert({}) is {}",
            check.set_before(),
            step.value(),
            !check.is_repeat
        );
        match trace.method() {
            Method::BitMasks => {
                let [mask, bit, both] = [check.before, step.bit, check.before & step.bit]
                    .map(|mask| trace.binary(mask));
                format!(
                    "{:8} mask & bit = {mask} & {bit} = {both}; {}",
                    check.name(),
                    trace.update()
                )
            }
            Method::HashSets => format!("{:8} {insertion}", check.name()),
            Method::ThreePass => format!("seen {insertion}"),
        }
    };
    step.checks.iter().map(operation).collect()
}
