use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use serde::Serialize;

use super::batch::in_order;
use super::flags::{Jobs, one_of};
use super::input::Source;
use super::json::{self, JsonCandidate, JsonConflict, JsonUnit};
use super::output::{Output, Printout};
use super::pages::PageOptions;
use super::{Status, edit};
use crate::app::screens::{Choices, OwnBoards};
use crate::board::Grid;
use crate::drill::{Drill, Length, Level, Material, Plan, Question, USUAL_QUESTIONS};
use crate::format::printable;
use crate::print::{self, Medium};
use crate::rules;
use crate::store::{Loaded, write_file};
use crate::terminal::fresh_seed;

#[derive(Args)]
pub struct Options {
    /// The drill to start [default: a menu, or each in turn when printing]
    #[arg(long, value_name = "NAME", value_parser = one_of(Drill::ALL, Drill::name))]
    drill: Option<Drill>,
    /// How hard [default: follow the player, or 3 when printing]
    #[arg(long, value_name = "1-5", value_parser = level)]
    level: Option<Level>,
    /// Questions in a round [default: 10]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The same seed and level give the same questions [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Build the questions from the boards of this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    from: Option<OsString>,
    /// Print the questions with their answers, one line of JSON each
    #[arg(long, conflicts_with = "out")]
    json: bool,
    /// Write a worksheet with an answer key, as .pdf or .svg
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pages: PageOptions,
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.parse::<u8>().unwrap_or(0).try_into()
}

#[derive(Serialize)]
struct Line {
    drill: Drill,
    level: Level,
    board: String,
    conflicts: Vec<JsonConflict>,
    question: String,
    #[serde(flatten)]
    answer: JsonAnswer,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonAnswer {
    Judge {
        valid: bool,
        solvable: bool,
    },
    Find {
        cells: Vec<String>,
    },
    Units {
        units: Vec<JsonUnit>,
    },
    Fit {
        #[serde(flatten)]
        trial: Option<JsonCandidate>,
        fits: bool,
        /// The conflicts that the digit would make.
        clashes: Vec<JsonConflict>,
    },
    Repair {
        fewest: usize,
        cells: Vec<String>,
    },
}

pub fn run(options: &Options) -> Result<Status> {
    let own = options
        .from
        .as_deref()
        .map(|from| own_boards(Source::named(from)))
        .transpose()?;
    let seed = options.seed.unwrap_or_else(fresh_seed);
    let count = options.count.map_or(USUAL_QUESTIONS, NonZeroUsize::get);
    let length = Length::Questions(count);
    let material = own
        .as_ref()
        .map(|own| own.material.clone())
        .unwrap_or_default();
    let question = |number: usize| {
        let drill = options
            .drill
            .unwrap_or(Drill::ALL[number % Drill::ALL.len()]);
        let level = options.level.or(Some(Level::MIDDLE));
        Plan {
            drill,
            level,
            length,
            material: material.clone(),
            seed,
        }
        .question(number, &[])
    };
    if options.json {
        return in_order(
            0..count,
            Jobs::ONE,
            Output::new(Some(count as u64)),
            |number| {
                let mut printout = Printout::default();
                json::line(&mut printout, &line(&question(number)));
                printout.position = number as u64;
                printout
            },
        );
    }
    if let Some(path) = &options.out {
        return worksheet((0..count).map(question), path, &options.pages);
    }
    edit::ensure_terminal()?;
    let choices = Choices {
        level: options.level,
        length,
        own,
        seed,
    };
    edit::open(Loaded::blank(), Some((choices, options.drill)))
}

fn own_boards(source: Source<'_>) -> Result<OwnBoards> {
    let boards = source
        .reader()
        .take(Material::MOST_BOARDS)
        .map(|board| Ok(*board?.board.digits()));
    let grids: Vec<Grid> = boards
        .collect::<Result<_, _>>()
        .map_err(|error| source.failure(&error))?;
    let material = Material::own(grids)
        .with_context(|| format!("{}: {}", source.label(), Material::TOO_BARE))?;
    Ok(OwnBoards {
        name: source.label(),
        material,
    })
}

fn worksheet(
    questions: impl Iterator<Item = Question>,
    path: &Path,
    pages: &PageOptions,
) -> Result<Status> {
    let cannot_write = || format!("cannot write {}", printable(&path.to_string_lossy()));
    let medium = Medium::for_path(path)
        .context("a worksheet is a .pdf or .svg file")
        .with_context(cannot_write)?;
    write_file(path, &print::worksheet(questions, &pages.resolve(medium))?)
        .with_context(cannot_write)?;
    Ok(Status::Done)
}

fn line(question: &Question) -> Line {
    let conflicts = question.conflicts();
    let valid = conflicts.is_empty();
    let answer = match question.drill {
        Drill::Judge => JsonAnswer::Judge {
            valid,
            solvable: valid && !question.is_dead_end(),
        },
        Drill::Find => JsonAnswer::Find {
            cells: json::cells(rules::clashing_cells(&conflicts)),
        },
        Drill::Units => {
            let mut units: Vec<_> = conflicts.iter().map(|conflict| conflict.unit).collect();
            units.dedup();
            JsonAnswer::Units {
                units: units.into_iter().map(Into::into).collect(),
            }
        }
        Drill::Fit => JsonAnswer::Fit {
            trial: question.trial.map(Into::into),
            fits: valid,
            clashes: json::conflicts(&conflicts),
        },
        Drill::Repair => {
            let cells = question.smallest_repair();
            JsonAnswer::Repair {
                fewest: cells.len(),
                cells: json::cells(cells),
            }
        }
    };
    Line {
        drill: question.drill,
        level: question.level,
        board: question.board.to_string(),
        conflicts: json::conflicts(&rules::conflicts(&question.board)),
        question: question.prompt(),
        answer,
    }
}
