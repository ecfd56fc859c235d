//! The flags of `generate`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::cli::flags::{Jobs, KindFlags, PuzzlePages, one_of};
use crate::solve::{Difficulty, Rating, Symmetry, Technique};

#[derive(Args)]
pub struct Options {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The same seed gives the same puzzles everywhere [default: random]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub kind: KindFlags,
    /// The pattern of the clues; with none, no clue can go
    #[arg(long, value_name = "KIND", default_value = "rotational")]
    #[arg(value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    pub symmetry: Symmetry,
    /// The grade of the puzzles [default: any]
    #[arg(long, value_name = "NAME", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    pub difficulty: Option<Difficulty>,
    /// The range of their estimated ratings, such as 4.2-6.5 [default: any]
    #[arg(long, value_name = "MIN-MAX", value_parser = rating_range)]
    pub rating: Option<RangeInclusive<Rating>>,
    /// Only puzzles whose hints use this technique
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Technique::classic(), Technique::name))]
    pub technique: Option<Technique>,
    /// The cells of the clues, as a board: . or 0 is blank, and x or a digit is a clue to be found
    #[arg(long, value_name = "TEXT-OR-FILE", conflicts_with = "symmetry", value_hint = ValueHint::FilePath)]
    pub pattern: Option<OsString>,
    /// Give at least this many clues, and at most one more [default: no more than are needed]
    #[arg(long, value_name = "N", conflicts_with = "pattern")]
    pub clues: Option<usize>,
    /// Rise from nearly full puzzles to the grade of --difficulty, or to hard
    #[arg(long, conflicts_with_all = ["clues", "pattern", "rating", "technique"])]
    pub ramp: bool,
    /// Today's puzzle, which is the same for everyone
    #[arg(long, conflicts_with_all = ["count", "seed", "size", "variants", "symmetry", "difficulty", "rating", "technique", "pattern", "clues", "ramp"])]
    pub daily: bool,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Write the puzzles to this file, which may be a .pdf or .svg to print
    #[arg(short, long = "output", value_name = "OUT", conflicts_with = "json")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub pages: PuzzlePages,
    #[command(flatten)]
    pub jobs: Jobs,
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
