//! `ninefold generate`: new puzzles from a seed.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use serde::Serialize;

use super::batch::in_order;
use super::flags::{Jobs, KindFlags, one_of};
use super::output::{Output, Printout};
use super::{Status, json};
use crate::board::{Board, Grid, Rules, SudokuKind, Variant};
use crate::drill::positions::{Provenance, puzzle_using, uses};
use crate::format::{Format, Reader, RuleFields, decoded, printable};
use crate::solve::generate::any_solved_board;
use crate::solve::pattern::Pattern;
use crate::solve::{
    Dice, Difficulty, GenerateOptions, Rating, Solver, Symmetry, Technique, listed, puzzle_of_kind,
};
use crate::terminal::fresh_seed;

/// Puzzles for each turn at the output. One of a rare grade takes as long as hundreds of others.
const BATCH: u64 = 16;
/// For each puzzle. Some ratings are rare, and no puzzle has those that lie between two techniques.
const TRIES_FOR_A_RATING: usize = 20_000;

/// No file of one pattern is longer.
const LONGEST_PATTERN: u64 = 1 << 16;

#[derive(Args)]
pub struct Options {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles everywhere [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    kind: KindFlags,
    /// The pattern of the clues; with none, no clue can go
    #[arg(long, value_name = "KIND", default_value = "rotational")]
    #[arg(value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
    /// The grade of the puzzles [default: any]
    #[arg(long, value_name = "NAME", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// The range of their estimated ratings, such as 4.2-6.5 [default: any]
    #[arg(long, value_name = "MIN-MAX", value_parser = rating_range)]
    rating: Option<RangeInclusive<Rating>>,
    /// Only puzzles whose hints use this technique
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Technique::classic(), Technique::name))]
    technique: Option<Technique>,
    /// The cells of the clues, as a board: . or 0 is blank, and x or a digit is a clue to be found
    #[arg(long, value_name = "TEXT-OR-FILE", conflicts_with = "symmetry", value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

/// Parses `MIN-MAX`, or one rating.
fn rating_range(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    let rating = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .and_then(Rating::new)
            .ok_or("expected ratings from 0 to 12, such as 4.2-6.5")
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    Some(rating(least)?..=rating(most)?)
        .filter(|range| !range.is_empty())
        .ok_or("the lower rating comes first")
}

#[derive(Serialize)]
struct Line {
    file: &'static str,
    board: u64,
    /// The seed as text, since many readers of JSON round a number of this size.
    seed: String,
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
    fn new(puzzle: &Board, provenance: Provenance, seed: u64, index: u64) -> Self {
        let (rules, givens) = (puzzle.rules(), puzzle.givens());
        Self {
            from_stock: provenance == Provenance::Stock,
            file: "generated",
            board: index + 1,
            seed: seed.to_string(),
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
    let mut kind = options.kind.kind()?;
    let mut pattern = None;
    if let Some(argument) = &options.pattern {
        let drawn = pattern_in(argument)?;
        let size = drawn.rules().size();
        ensure!(
            options.kind.size.is_none_or(|wanted| wanted == size),
            "the pattern is {size}x{size}, which is not the size that was asked for"
        );
        kind = SudokuKind::new(size, drawn.rules().kind().variants().chain(kind.variants()))?;
        // Without a map in its file, each puzzle of a jigsaw gets regions of its own.
        let rules = Rules::new(
            kind,
            if drawn.rules().kind().has(Variant::Jigsaw) {
                *drawn.rules().map()
            } else {
                Grid::EMPTY
            },
        );
        ensure!(
            !kind.has(Variant::Killer),
            "--pattern places givens, and a new killer has cages in their place"
        );
        pattern = Some((Pattern::new(drawn.givens().filled(), &rules)?, rules));
    }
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
    let batch = |first: u64| {
        let mut printout = Printout::default();
        printout.position = count.min(first.saturating_add(batch_size));
        for index in first..printout.position {
            let (puzzle, provenance) =
                match puzzle(&mut Dice::new(seed, index), kind, pattern.as_ref(), options) {
                    Ok(found) => found,
                    Err(reason) => {
                        printout.complain(reason);
                        printout.is_last = true;
                        break;
                    }
                };
            if provenance == Provenance::Stock {
                printout.remark(format!("puzzle {}: {}", index + 1, Provenance::OF_STOCK));
            }
            if options.json {
                json::line(&mut printout, &Line::new(&puzzle, provenance, seed, index));
            } else if Format::Line.holds_rules(puzzle.rules()) {
                printout.grid_line(puzzle.rules(), puzzle.givens());
            } else {
                printout
                    .text
                    .extend(Format::Jsonl.write(&puzzle.into()).bytes());
            }
        }
        printout
    };
    let firsts = (0..count).step_by(batch_size as usize);
    in_order(firsts, options.jobs, Output::new(Some(count)), batch)
}

/// A puzzle, or why the search gave up.
fn puzzle(
    dice: &mut Dice,
    kind: SudokuKind,
    pattern: Option<&(Pattern, Rules)>,
    options: &Options,
) -> Result<(Board, Provenance), String> {
    let has_rating = |puzzle: &Grid| {
        let range = options.rating.as_ref();
        range.is_none_or(|range| range.contains(&Rating::up_to(puzzle, *range.end())))
    };
    let is_wanted = |rules: &Rules, puzzle: &Grid| {
        options
            .difficulty
            .is_none_or(|grade| Difficulty::of_puzzle(rules, puzzle) == grade)
            && has_rating(puzzle)
    };
    let fresh = |puzzle| (puzzle, Provenance::Fresh);
    match (pattern, options.technique) {
        (Some((pattern, rules)), technique) => {
            let rules = if rules.faults().is_empty() {
                rules.clone()
            } else {
                any_solved_board(kind, dice).rules().clone()
            };
            let is_wanted = |puzzle: &Grid| {
                is_wanted(&rules, puzzle)
                    && technique.is_none_or(|technique| uses(puzzle, technique))
            };
            let givens = pattern
                .fill(&rules, &is_wanted, dice)
                .map_err(|failure| failure.to_string())?;
            Ok(fresh(Board::new(rules, givens)))
        }
        (None, Some(technique)) => {
            let found = puzzle_using(
                technique,
                options.symmetry,
                &|puzzle| is_wanted(&Rules::CLASSIC, puzzle),
                dice,
            );
            let found = found.map(|(givens, provenance)| (givens.into(), provenance));
            found.ok_or_else(|| {
                format!(
                    "found no such puzzle that needs {}: ask for less beside it",
                    technique.name()
                )
            })
        }
        (None, None) => {
            let wanted = GenerateOptions {
                symmetry: options.symmetry,
                difficulty: options.difficulty,
            };
            let puzzles =
                std::iter::from_fn(|| puzzle_of_kind(kind, &wanted, Solver::default(), dice));
            puzzles.take(TRIES_FOR_A_RATING).find(|puzzle| has_rating(puzzle.givens())).map(fresh).ok_or_else(|| match options.rating {
    Some(_) => format!("found no puzzle with such a rating in {TRIES_FOR_A_RATING} tries: widen the range"),
    None => format!("found no {kind} puzzle of that grade: ask for another"),
   })
        }
    }
}

/// Any board will do as a pattern, once each `x` in its rows has been made a digit.
fn pattern_in(argument: &OsStr) -> Result<Board> {
    let path = Path::new(argument);
    let cannot_read = || {
        format!(
            "cannot read the pattern {}",
            printable(&path.to_string_lossy())
        )
    };
    let bytes: Box<dyn Read> = match argument.to_str() {
        Some("-") => Box::new(io::stdin()),
        Some(text) if !path.exists() && is_drawing(text) => Box::new(text.as_bytes()),
        _ => Box::new(File::open(path).with_context(cannot_read)?),
    };
    let mut text = Vec::new();
    decoded(bytes.take(LONGEST_PATTERN), None)
        .read_to_end(&mut text)
        .with_context(cannot_read)?;
    let text = String::from_utf8_lossy(&text);
    let with_digits = |line: &str| {
        if is_drawing(line) {
            line.replace(['x', 'X'], "1")
        } else {
            line.into()
        }
    };
    let text: String = text
        .trim_start_matches('\u{feff}')
        .split_inclusive(['\n', '\r'])
        .map(with_digits)
        .collect();
    let record = Reader::new(text.as_bytes())
        .with_all_rules()
        .next()
        .context("it has no board");
    let record = record
        .and_then(|record| Ok(record?))
        .with_context(cannot_read)?;
    Ok(record.board)
}

fn is_drawing(text: &str) -> bool {
    text.chars()
        .all(|symbol| !symbol.is_alphabetic() || symbol.eq_ignore_ascii_case(&'x'))
}
