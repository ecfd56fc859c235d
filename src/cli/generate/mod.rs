//! `ninefold generate`: new puzzles from a seed.

mod options;
mod pattern;
mod search;
mod target;

use anyhow::{Result, ensure};
use jiff::ZonedDateTime;
use serde::Serialize;

use super::batch::in_order_then;
use super::output::{Output, Printout};
use super::{Status, json};
use crate::board::Board;
use crate::drill::daily_puzzle;
use crate::drill::positions::Provenance;
use crate::format::{Format, Record, RuleFields};
use crate::print::{MOST_BOARDS, TooMany};
use crate::solve::disguise::Seen;
use crate::solve::{Dice, Difficulty, Rating, Solver, listed};
use crate::terminal::fresh_seed;
pub use options::Options;
use search::puzzle;
use target::Target;

/// Puzzles for each turn at the output. One of a rare grade takes as long as hundreds of others.
const BATCH: u64 = 16;
/// After so many repeats in a row, there seem to be no more different puzzles.
const MOST_REPEATS: u64 = 1000;
#[derive(Serialize)]
struct Line {
    file: &'static str,
    board: u64,
    /// The seed as text, since many readers of JSON round a number of this size. A daily puzzle has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    givens: String,
    #[serde(flatten)]
    rules: RuleFields,
    grade: &'static str,
    /// None unless the puzzle is classic.
    rating: Option<f64>,
    /// Whether it is a puzzle of the stock in disguise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    from_stock: bool,
}

impl Line {
    fn new(puzzle: &Board, provenance: Provenance, seed: Option<u64>, index: u64) -> Self {
        let (rules, givens) = (puzzle.rules(), puzzle.givens());
        Self {
            from_stock: provenance == Provenance::Stock,
            file: "generated",
            board: index + 1,
            seed: seed.map(|seed| seed.to_string()),
            givens: rules.grid_text(givens),
            rules: RuleFields::of(rules),
            grade: Difficulty::of_puzzle(rules, givens).name(),
            rating: rules.is_classic().then(|| Rating::of(givens).value()),
        }
    }
}

pub fn run(options: &Options) -> Result<Status> {
    if let Some((technique, grade)) = options.technique.zip(options.difficulty) {
        let (name, least) = (technique.name(), Difficulty::of(technique));
        ensure!(
            grade >= least,
            "a puzzle that needs {name} is at least {}",
            least.name()
        );
    }
    let pattern = options
        .pattern
        .as_deref()
        .map(|argument| pattern::read(argument, options))
        .transpose()?;
    let kind = match &pattern {
        Some((_, rules)) => rules.kind(),
        None => options.kind.kind()?,
    };
    ensure!(
        kind.is_classic() || (options.rating.is_none() && options.technique.is_none()),
        "--rating and --technique are for classic puzzles"
    );
    let grades = Difficulty::all_of(kind);
    ensure!(
        options
            .difficulty
            .is_none_or(|grade| grades.contains(&grade)),
        "{} puzzle can be {}, and no harder",
        kind.with_article(),
        listed(grades.iter().map(|grade| grade.name()))
    );
    let cells = kind.size().pow(2);
    ensure!(
        options.clues.is_none_or(|clues| clues < cells - 1),
        "{} puzzle can have at most {} clues",
        kind.with_article(),
        cells - 2
    );
    let target = options.out.as_deref().map(Target::of).transpose()?;
    ensure!(
        !matches!(target, Some(Target::Pages(..))) || options.count <= MOST_BOARDS as u64,
        TooMany
    );
    let count = options.count;
    let seed = options.seed.unwrap_or_else(fresh_seed);
    // A long search shows its progress, and gives up, after each puzzle.
    let batch_size = if pattern.is_some()
        || options.technique.is_some()
        || (!kind.is_classic() && options.difficulty > Some(Difficulty::Medium))
    {
        1
    } else {
        BATCH
    };
    let make = |index: u64, dice: &mut Dice| -> Result<Made, String> {
        let (record, provenance) = if options.daily {
            (
                daily_puzzle(ZonedDateTime::now().date(), Solver::default())
                    .ok_or("found no puzzle for today")?,
                Provenance::Fresh,
            )
        } else {
            let (board, provenance) = puzzle(dice, kind, pattern.as_ref(), options, index)?;
            (board.into(), provenance)
        };
        let mut printout = Printout::default();
        if provenance == Provenance::Stock {
            printout.remark(format!("puzzle {}: {}", index + 1, Provenance::OF_STOCK));
        }
        let puzzle = &record.board;
        if options.json {
            json::line(
                &mut printout,
                &Line::new(puzzle, provenance, (!options.daily).then_some(seed), index),
            );
        } else if target.is_none() && Format::Line.holds_rules(puzzle.rules()) {
            printout.grid_line(puzzle.rules(), puzzle.givens());
        } else if target.is_none() {
            printout.text.extend(Format::Jsonl.write(&record).bytes());
        }
        Ok(Made { record, printout })
    };
    let batch = |first: u64| {
        let mut made = Vec::new();
        for index in first..count.min(first.saturating_add(batch_size)) {
            made.push((index, make(index, &mut Dice::new(seed, index))));
            if made.last().is_some_and(|last| last.1.is_err()) {
                break;
            }
        }
        made
    };
    // There are so many large puzzles that two made freely are never the same, and those need not be remembered.
    let mut seen =
        (kind.size() < 8 || pattern.is_some() || options.technique.is_some()).then(Seen::default);
    let mut kept = Vec::new();
    let finish = |batch: Vec<(u64, Result<Made, String>)>| {
        let mut printout = Printout::default();
        for (index, first_try) in batch {
            let further_seed = Dice::new(seed, index).seed();
            let further =
                (0..MOST_REPEATS).map(|number| make(index, &mut Dice::new(further_seed, number)));
            let is_new = |made: &Result<Made, String>| match (made, &mut seen) {
                (Ok(made), Some(seen)) => !matches!(
                    seen.earlier(&made.record.board, index as usize),
                    Ok(Some(_))
                ),
                _ => true,
            };
            match [first_try]
                .into_iter()
                .chain(further)
                .find(is_new)
                .unwrap_or_else(|| {
                    Err(format!(
                        "found only {index} different puzzles: ask for fewer, or for less"
                    ))
                }) {
                Ok(made) => {
                    printout.append(made.printout);
                    kept.extend(target.is_some().then_some(made.record));
                }
                Err(reason) => {
                    printout.complain(reason);
                    printout.is_last = true;
                    break;
                }
            }
            printout.position = index + 1;
        }
        printout
    };
    let firsts = (0..count).step_by(batch_size as usize);
    let status = in_order_then(
        firsts,
        options.jobs,
        Output::new(Some(count)),
        batch,
        finish,
    )?;
    if let Some(target) = target.filter(|_| status == Status::Done) {
        target.write(kept, options)?;
    }
    Ok(status)
}

/// A new puzzle, with what is to be printed of it.
struct Made {
    record: Record,
    printout: Printout,
}
