//! `ninefold generate`: new puzzles from a seed.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::batch::in_order;
use super::flags::{Jobs, one_of};
use super::output::{Output, Printout};
use super::{Status, json};
use crate::board::Grid;
use crate::solve::{Dice, Difficulty, Rating, Symmetry, graded_puzzle};
use crate::terminal::fresh_seed;

/// Puzzles for each turn at the output. One of a rare grade takes as long as hundreds of others.
const BATCH: u64 = 16;
/// For each puzzle. Some ratings are rare, and no puzzle has those that lie between two techniques.
const TRIES_FOR_A_RATING: usize = 20_000;

#[derive(Args)]
pub struct Options {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles everywhere [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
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
    grade: &'static str,
    rating: f64,
}

impl Line {
    fn new(givens: &Grid, seed: u64, index: u64) -> Self {
        Self {
            file: "generated",
            board: index + 1,
            seed: seed.to_string(),
            givens: givens.to_string(),
            grade: Difficulty::of_puzzle(givens).name(),
            rating: Rating::of(givens).value(),
        }
    }
}

pub fn run(options: &Options) -> Result<Status> {
    let count = options.count;
    let seed = options.seed.unwrap_or_else(fresh_seed);
    let has_given_up = AtomicBool::new(false);
    let batch = |first: u64| {
        let mut printout = Printout::default();
        printout.position = count.min(first.saturating_add(BATCH));
        for index in first..printout.position {
            let Some(givens) = puzzle(&mut Dice::new(seed, index), options) else {
                if !has_given_up.swap(true, Ordering::Relaxed) {
                    printout.complain(format!(
                        "found no puzzle with such a rating in {TRIES_FOR_A_RATING} tries: \
                         widen the range"
                    ));
                }
                break;
            };
            if options.json {
                json::line(&mut printout, &Line::new(&givens, seed, index));
            } else {
                printout.grid_line(&givens);
            }
        }
        printout
    };
    let firsts = (0..count)
        .step_by(BATCH as usize)
        .take_while(|_| !has_given_up.load(Ordering::Relaxed));
    in_order(firsts, options.jobs, Output::new(Some(count)), batch)
}

fn puzzle(dice: &mut Dice, options: &Options) -> Option<Grid> {
    let next = || graded_puzzle(dice, options.symmetry, options.difficulty);
    let fits = |puzzle: &Grid| {
        options
            .rating
            .as_ref()
            .is_none_or(|range| range.contains(&Rating::up_to(puzzle, *range.end())))
    };
    std::iter::repeat_with(next)
        .take(TRIES_FOR_A_RATING)
        .find(fits)
}
