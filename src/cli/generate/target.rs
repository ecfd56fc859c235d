//! Where `generate -o` writes its puzzles.

use std::path::Path;

use anyhow::{Context, Result};

use super::options::Options;
use crate::cli::flags::write_pages;
use crate::cli::out_file;
use crate::format::{Format, Record, printable};
use crate::print::{self, Medium};
use crate::solve::Difficulty;

/// The file that the puzzles go to.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Pages(&'a Path, Medium),
    Boards(&'a Path, Format),
}

impl<'a> Target<'a> {
    pub fn of(path: &'a Path) -> Result<Self> {
        let target = Medium::for_path(path)
            .map(|medium| Self::Pages(path, medium))
            .or(Format::for_path(path).map(|format| Self::Boards(path, format)));
        target.with_context(|| {
            format!(
                "{} names no format: use .pdf, .svg, .jsonl, .sdm, .txt, .csv, .sdk or .json",
                printable(&path.to_string_lossy())
            )
        })
    }

    /// On paper the puzzles go by grade, which gives the booklet its sections.
    pub fn write(self, mut records: Vec<Record>, options: &Options) -> Result<()> {
        let (Self::Pages(path, _) | Self::Boards(path, _)) = self;
        let cannot_write = || format!("cannot write {}", printable(&path.to_string_lossy()));
        match self {
            Self::Pages(_, medium) => {
                records.sort_by_cached_key(|record| {
                    Difficulty::of_puzzle(record.board.rules(), record.board.givens())
                });
                write_pages(
                    &print::puzzles(records, path, &options.pages.resolve())?,
                    medium,
                    path,
                )
                .with_context(cannot_write)
            }
            Self::Boards(_, format) => {
                let mut file = out_file::begin(path).with_context(cannot_write)?;
                format
                    .write_all(records, &mut file)
                    .with_context(cannot_write)?;
                out_file::commit(file).with_context(cannot_write)
            }
        }
    }
}
