//! `check --trace`: a line for each digit that a method visits, and under it the operations, indented.

use super::output::Printout;
use crate::lesson::{Check, NUMBERING, Step, Trace};
use crate::rules::Method;

const INDENT: &str = "      ";

pub fn print(trace: &Trace, printout: &mut Printout) {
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
        .visits_by_method()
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
