use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::batch::in_order;
use super::flags::{Jobs, one_of};
use super::output::{Output, Printout};
use super::{Status, json};
use crate::board::Grid;
use crate::solve::{Dice, Difficulty, Grade, Symmetry, graded_puzzle};
use crate::terminal::fresh_seed;

/// Puzzles for each turn at the output. One of a rare grade takes as long as hundreds of others.
const BATCH: u64 = 16;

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
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Serialize)]
struct Line {
    file: &'static str,
    board: u64,
    /// As text, since many readers of JSON round a number of this size.
    seed: String,
    givens: String,
    grade: &'static str,
}

impl Line {
    fn new(givens: &Grid, seed: u64, index: u64) -> Self {
        Self {
            file: "generated",
            board: index + 1,
            seed: seed.to_string(),
            givens: givens.to_string(),
            grade: Grade::of(givens).difficulty.name(),
        }
    }
}

pub fn run(options: &Options) -> Result<Status> {
    let &Options {
        count,
        seed,
        symmetry,
        difficulty,
        json,
        jobs,
    } = options;
    let seed = seed.unwrap_or_else(fresh_seed);
    in_order(
        (0..count).step_by(BATCH as usize),
        jobs,
        Output::new(Some(count)),
        |first| {
            let mut printout = Printout::default();
            printout.position = count.min(first.saturating_add(BATCH));
            for index in first..printout.position {
                let givens = graded_puzzle(&mut Dice::new(seed, index), symmetry, difficulty);
                if json {
                    json::line(&mut printout, &Line::new(&givens, seed, index));
                } else {
                    printout.grid_line(&givens);
                }
            }
            printout
        },
    )
}
