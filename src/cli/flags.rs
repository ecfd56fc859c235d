//! The arguments that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

#[derive(Args)]
pub struct Boards {
    /// Board files, boards as text, or - for standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<OsString>,
    #[command(flatten)]
    pub jobs: Jobs,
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
