//! The arguments that several commands share, with what they do about pages.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use super::out_file;
use super::output::complain;
use crate::app::{configure, page_options};
use crate::board::{RulesError, SudokuKind, Variant};
use crate::print::{self, Medium, Printable};
use crate::settings::{Paper, Settings};
use crate::store::Folders;

#[derive(Args)]
pub struct Boards {
    /// Board files, pictures, boards as text, or - for standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<OsString>,
    #[command(flatten)]
    pub assumed: Assumed,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Assumed {
    /// Further rules for boards whose file cannot state them, with commas
    #[arg(
        long = "variant",
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true
    )]
    #[arg(value_parser = one_of([Variant::Diagonal, Variant::Windoku], Variant::name))]
    pub variants: Vec<Variant>,
}

#[derive(Args)]
pub struct KindFlags {
    /// The cells in a row: 4, 6, 8 or 9, or any from 4 to 9 for a jigsaw [default: 9]
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// Further rules, with commas
    #[arg(
        long = "variant",
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true
    )]
    #[arg(value_parser = one_of(Variant::ALL, Variant::name))]
    pub variants: Vec<Variant>,
}

impl KindFlags {
    pub fn kind(&self) -> Result<SudokuKind, RulesError> {
        SudokuKind::new(self.size.unwrap_or(9), self.variants.iter().copied())
    }

    pub fn is_given(&self) -> bool {
        self.size.is_some() || !self.variants.is_empty()
    }
}

#[derive(Args)]
pub struct Reported {
    #[command(flatten)]
    pub boards: Boards,
    /// Print one line of JSON for each board
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Jobs {
    /// Threads to work on [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub const ONE: Self = Self {
        jobs: Some(NonZeroUsize::MIN),
    };

    /// Threads past the number of cores would only take memory.
    pub fn threads(self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or(cores, |jobs| jobs.get().min(cores * 4))
    }
}

/// Parses one of `all` by its name, and lists the names in help and completions.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let all: Vec<T> = all.into_iter().collect();
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |chosen| {
        all.iter()
            .copied()
            .find(|&item| name(item).eq_ignore_ascii_case(&chosen))
            .ok_or("unknown name")
    })
}

#[derive(Args)]
pub struct PageOptions {
    /// The paper size of a PDF or SVG [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Option<Paper>,
    /// Grids on each page, from 1 to 6 [default: up to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    per_page: Option<u8>,
    /// The heading of each page [default: for a booklet, its file's name]
    #[arg(long, value_name = "TEXT")]
    heading: Option<String>,
}

impl PageOptions {
    pub fn resolve(&self) -> print::Options {
        let (settings, _) = configure(Folders::of_user().config_text()).unwrap_or_else(|problem| {
            complain(&format!("warning: {problem}"));
            Default::default()
        });
        let paper = self.paper.unwrap_or(settings.paper);
        let per_page = self.per_page.map(usize::from).or(settings.per_page);
        print::Options {
            heading: self.heading.clone(),
            ..page_options(&Settings {
                paper,
                per_page,
                ..settings
            })
        }
    }
}

/// The choices for pages of puzzles.
#[derive(Args)]
pub struct PuzzlePages {
    #[command(flatten)]
    pages: PageOptions,
    /// Add pages of solutions to a PDF or SVG
    #[arg(long)]
    solutions: bool,
    /// Leave out the grade and author under each grid
    #[arg(long)]
    no_captions: bool,
    /// Give each page a line for a name, and the rule in words for a child
    #[arg(long)]
    class: bool,
}

impl PuzzlePages {
    pub fn resolve(&self) -> print::Options {
        let options = self.pages.resolve();
        print::Options {
            captions: !self.no_captions,
            solutions: options.solutions || self.solutions,
            is_for_a_class: self.class,
            ..options
        }
    }
}

/// Writes pages to a file, after a warning if some of their letters cannot be drawn.
pub fn write_pages(pages: &Printable, medium: Medium, path: &Path) -> io::Result<()> {
    if let Some(warning) = pages.warning(medium) {
        complain(&format!("warning: {warning}"));
    }
    let bytes = pages.render(medium);
    let mut file = out_file::begin(path)?;
    file.write_all(&bytes)?;
    out_file::commit(file)
}
