//! The library behind ninefold, a Sudoku editor for the terminal.
//!
//! | To | Use |
//! |---|---|
//! | read and write boards | [`Reader`] or [`read`], and [`Format`] |
//! | check the rule | [`is_valid`], [`conflicts`] |
//! | solve | [`solve()`], [`count_solutions`], [`hint`] |
//! | make and judge puzzles | [`generate`], [`grade`], [`rate`] |
//! | do the same for small boards, diagonals, windoku, jigsaws and killers | [`Rules`] |
//!
//! The editor and the commands are the default feature `app`. With `default-features = false`, all but
//! `run` is here, and neither ratatui nor clap is compiled.
//!
//! ```
//! use ninefold::{Cell, Digit, Format, Reader, Square, Verdict, conflicts, solve};
//!
//! let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let mut record = Reader::new(text.as_bytes()).next().unwrap()?;
//! assert!(matches!(solve(record.board.givens()), Verdict::Unique(_)));
//!
//! let (corner, eight) = (Cell::new(0, 0).unwrap(), Digit::new(8).unwrap());
//! record.board.set(corner, Square::Given(eight));
//! let found = conflicts(record.board.digits());
//! assert_eq!(found[0].to_string(), "column 1: 8 at r1c1, r4c1");
//!
//! assert!(Format::Sdk.write(&record).starts_with("83..7....\n"));
//! # Ok::<(), ninefold::ReadError>(())
//! ```

#![deny(missing_docs)]
// The library's modules also hold what only the editor and the commands call.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod board;
mod format;
mod rules;
mod solve;

#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod app;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod document;
#[cfg(feature = "app")]
mod drill;
#[cfg(feature = "app")]
mod editor;
#[cfg(feature = "app")]
mod lesson;
#[cfg(feature = "app")]
mod print;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod requests;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod review;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod scan;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod settings;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod store;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod terminal;
#[cfg(feature = "app")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod view;

pub use board::{
    Board, Cage, Cell, CellSet, Digit, DigitSet, Grid, ParseGridError, Region, RegionKind, Rules,
    RulesError, Square, Unit, UnitKind,
};
#[cfg(feature = "app")]
pub use cli::run;
pub use format::{Format, Loss, ReadError, ReadErrorKind, Reader, Record, WriteError, read};
pub use rules::{Conflict, Violation, conflicts, is_valid};
pub use solve::generate::generate;
pub use solve::{
    Advice, Difficulty, GenerateOptions, Grade, Rating, SolveError, Step, Symmetry, Technique,
    Verdict, count_solutions, grade, hint, rate, solve,
};

/// For this project's own tests and benchmarks. Nothing here is promised to stay.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod internal {
    // What drives the whole app.
    pub use crate::{
        app::{
            Beginning, Code, Command, Effect, Event, Group, Input, Key, Keymap, Reply, Request,
            Start, Store, Target, configure,
        },
        requests::Headless,
        settings::ThemeChoice,
        store::{Folders, Loaded, games::ListedGame, import::Progress, load},
        terminal::{Keyboard, TerminalEvent},
        view::{Background, Depth, Theme},
    };

    // What the benchmarks time, which they cannot do from beside the code.
    pub use crate::drill::TechniqueQuestion;
    pub use crate::rules::Method;
    pub use crate::scan::{Picture, decode, read as scan};
    pub use crate::solve::generate::full_grid;
    pub use crate::solve::pattern::Pattern;
    pub use crate::solve::slips::Typing;
    pub use crate::solve::{Dice, Solver};

    pub use crate::format::Doubts;

    /// What is still to be checked on a board from a picture.
    pub fn doubts_of(record: &crate::Record) -> Doubts {
        record.doubts.as_deref().cloned().unwrap_or_default()
    }
}

// The helpers that all tests share call this crate by its name.
#[cfg(all(test, feature = "app"))]
extern crate self as ninefold;
#[cfg(all(test, feature = "app"))]
#[path = "../tests/common/mod.rs"]
mod common;
