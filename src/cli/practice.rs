//! `ninefold practice`: the drills on screen, as JSON, or as a worksheet.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use jiff::ZonedDateTime;
use serde::Serialize;

use super::batch::in_order;
use super::flags::{Jobs, KindFlags, PageOptions, one_of, write_pages};
use super::input::Source;
use super::json::{self, JsonCandidate, JsonConflict, JsonUnit};
use super::output::{Output, Printout};
use super::{Status, edit};
use crate::app::Beginning;
use crate::app::screens::practice::{Launch, OwnBoards};
use crate::board::{Board, SudokuKind, Variant};
use crate::drill::{
    Drill, DrillPlan, DrillQuestion, Length, Level, Levels, Material, RoundKind, TechniqueQuestion,
    TechniqueSet,
};
use crate::format::{Format, RuleFields, printable};
use crate::print::{self, Medium};
use crate::rules::{self, Violation};
use crate::solve::{Step, Technique};
use crate::store::practice::{BoardsFrom, Choices};
use crate::terminal::fresh_seed;

#[derive(Args)]
pub struct Options {
    /// The drill to start [default: a menu, or the first five in turn when printing]
    #[arg(long, value_name = "NAME", value_parser = one_of(Drill::ALL, Drill::name))]
    drill: Option<Drill>,
    /// Practise this technique of solving, and not a drill
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Technique::all(), Technique::name))]
    #[arg(conflicts_with_all = ["drill", "level", "ramp", "daily", "from"])]
    technique: Option<Technique>,
    /// How hard [default: follow the player, or 3 when printing]
    #[arg(long, value_name = "1-5", value_parser = level)]
    level: Option<Level>,
    /// Go from level 1 up to level 5
    #[arg(long, conflicts_with = "level")]
    ramp: bool,
    /// Today's round, which is the same for everyone
    #[arg(long, conflicts_with_all = ["drill", "level", "ramp", "count", "seed", "from", "size", "variants"])]
    daily: bool,
    #[command(flatten)]
    kind: KindFlags,
    /// Questions in a round [default: 10]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The same seed and level give the same questions [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Build the questions from the boards of this file
    #[arg(long, conflicts_with = "size", value_name = "FILE", value_hint = ValueHint::FilePath)]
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

pub fn run(options: &Options) -> Result<Status> {
    let from = options.from.as_deref().map(Source::named);
    let own = from
        .map(|source| own_boards(source, &options.kind.variants))
        .transpose()?;
    let kind = options.kind.kind()?;
    ensure!(
        kind.is_classic()
            || options.technique.is_none_or(
                |technique| technique == Technique::HiddenSingle && !kind.has(Variant::Killer)
            ),
        "of the techniques, only hidden-single takes --size and --variant, and no killer"
    );
    if options.json {
        let plan = options.plan(own, kind);
        match options.technique {
            Some(technique) => print_json(plan.count(), |number| {
                json_of_exercise(&TechniqueQuestion::of_kind(
                    technique, kind, plan.seed, number,
                ))
            }),
            None => print_json(plan.count(), |number| {
                json_of_question(&plan.question(number, &[]))
            }),
        }
    } else if let Some(path) = &options.out {
        worksheet(
            &options.plan(own, kind),
            options.technique,
            path,
            &options.pages,
        )
    } else {
        edit::ensure_terminal()?;
        edit::open(Beginning::Practice(options.launch(own, kind)))
    }
}

impl Options {
    /// The levels that a flag asks for, if one does.
    fn levels(&self) -> Option<Levels> {
        self.level
            .map(Levels::Fixed)
            .or(self.ramp.then_some(Levels::Ramp))
    }

    fn length(&self) -> Length {
        self.count
            .map_or_else(Length::default, |count| Length::Questions(count.get()))
    }

    fn seed(&self) -> u64 {
        self.seed
            .unwrap_or_else(|| DrillPlan::short_seed(fresh_seed()))
    }

    /// The plan of the questions to print.
    fn plan(&self, own: Option<OwnBoards>, kind: SudokuKind) -> DrillPlan {
        if self.daily {
            return DrillPlan::daily(ZonedDateTime::now().date());
        }
        DrillPlan {
            drills: self
                .drill
                .map_or(Drill::USUAL_MIX.into(), |drill| vec![drill]),
            levels: self.levels().unwrap_or(Levels::Fixed(Level::MIDDLE)),
            length: self.length(),
            material: own.map_or_else(|| Material::generated(kind), |own| own.material),
            seed: self.seed(),
            day: None,
        }
    }

    /// A flag that sets up a round means the same whatever the menu had last time.
    fn launch(&self, own: Option<OwnBoards>, kind: SudokuKind) -> Launch {
        let sets_up_a_round = self.drill.is_some()
            || self.levels().is_some()
            || self.count.is_some()
            || self.seed.is_some()
            || own.is_some()
            || self.kind.is_given();
        let choices = sets_up_a_round.then(|| Choices {
            drill: self.drill.unwrap_or_default(),
            levels: self.levels().unwrap_or_default(),
            length: self.length(),
            boards_from: if own.is_some() {
                BoardsFrom::File
            } else {
                BoardsFrom::Generator
            },
            file: None,
            kind,
        });
        let kind = self
            .drill
            .map(RoundKind::Drill)
            .or(self
                .technique
                .map(TechniqueSet::One)
                .map(RoundKind::Techniques))
            .or(self.daily.then_some(RoundKind::Daily));
        Launch {
            choices,
            own,
            seed: self.seed(),
            kind,
        }
    }
}

fn print_json<Line: Serialize>(
    count: usize,
    line: impl Fn(usize) -> Line + Sync,
) -> Result<Status> {
    in_order(
        0..count,
        Jobs::ONE,
        Output::new(Some(count as u64)),
        |number| {
            let mut printout = Printout::default();
            json::line(&mut printout, &line(number));
            printout.position = number as u64;
            printout
        },
    )
}

fn own_boards(source: Source<'_>, variants: &[Variant]) -> Result<OwnBoards> {
    for (variant, parts) in [(Variant::Jigsaw, "regions"), (Variant::Killer, "cages")] {
        let name = variant.name();
        ensure!(
            !variants.contains(&variant),
            "--from takes a {name}'s {parts} from its file: leave out --variant {name}"
        );
    }
    let boards = source
        .open()
        .reader
        .assuming(variants)
        .take(Material::MOST_BOARDS)
        .map(|board| Ok(board?.board));
    let boards: Vec<Board> = boards
        .collect::<Result<_, _>>()
        .map_err(|error| source.failure(&error))?;
    let material = Material::own(boards)
        .with_context(|| format!("{}: {}", source.label(), Material::TOO_BARE))?;
    Ok(OwnBoards {
        name: source.label(),
        material,
    })
}

fn worksheet(
    plan: &DrillPlan,
    technique: Option<Technique>,
    path: &Path,
    pages: &PageOptions,
) -> Result<Status> {
    let cannot_write = || format!("cannot write {}", printable(&path.to_string_lossy()));
    let medium = Medium::for_path(path)
        .context("a worksheet is a .pdf or .svg file")
        .with_context(cannot_write)?;
    let sheet = match technique {
        Some(technique) => print::technique_sheet(
            technique,
            plan.material.kind(),
            plan.count(),
            plan.seed,
            &pages.resolve(),
        ),
        None => print::worksheet(plan, &pages.resolve()),
    };
    write_pages(&sheet?, medium, path).with_context(cannot_write)?;
    Ok(Status::Done)
}

#[derive(Serialize)]
struct JsonExercise {
    technique: &'static str,
    /// A HoDoKu line, or for any other kind the line of a collection.
    position: String,
    question: String,
    answers: Vec<JsonMove>,
}

#[derive(Serialize)]
struct JsonMove {
    place: Vec<JsonCandidate>,
    remove: Vec<JsonCandidate>,
    text: String,
}

fn json_of_exercise(question: &TechniqueQuestion) -> JsonExercise {
    let answer = |step: &Step| JsonMove {
        place: step.place.into_iter().map(Into::into).collect(),
        remove: step.remove.iter().copied().map(Into::into).collect(),
        text: step.text.clone(),
    };
    let format = if question.board.rules().is_classic() {
        Format::Hodoku
    } else {
        Format::Jsonl
    };
    JsonExercise {
        technique: question.technique.name(),
        position: format
            .write(&question.board.clone().into())
            .trim_end()
            .into(),
        question: question.prompt(),
        answers: question.steps.iter().map(answer).collect(),
    }
}

#[derive(Serialize)]
pub struct JsonQuestion {
    drill: Drill,
    level: Level,
    board: String,
    #[serde(flatten)]
    rules: RuleFields,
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
    Proofread {
        valid: bool,
        /// Those with a wrong digit.
        cells: Vec<String>,
    },
}

fn json_of_question(question: &DrillQuestion) -> JsonQuestion {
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
            let mut units: Vec<_> = conflicts.iter().map(Violation::region).collect();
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
        Drill::Proofread => JsonAnswer::Proofread {
            valid,
            cells: json::cells(question.misplaced()),
        },
        Drill::Repair => {
            let cells = question.smallest_repair();
            JsonAnswer::Repair {
                fewest: cells.len(),
                cells: json::cells(cells),
            }
        }
    };
    JsonQuestion {
        drill: question.drill,
        level: question.level,
        board: question.rules.grid_text(&question.board),
        rules: RuleFields::of(&question.rules),
        conflicts: json::conflicts(&question.rules.violations(&question.board)),
        question: question.prompt(),
        answer,
    }
}
