//! `ninefold convert`: boards in another format, or as pages to print.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::task::Poll;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};

use super::Status;
use super::flags::{PageOptions, one_of, write_pages};
use super::input::{Opened, Source};
use super::output::{BUFFER, complain};
use crate::app::count_of;
use crate::board::Board;
use crate::format::{Format, Loss, Record, WriteError, Writer, printable};
use crate::print::{self, MOST_BOARDS, Medium, TooMany};
use crate::solve::disguise::Seen;
use crate::store::{Replacement, identity};

#[derive(Args)]
pub struct Options {
    /// Board files to join in order, boards as text, or - for standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,
    /// The format to write [default: by the extension of OUT, else line]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name))]
    to: Option<Format>,
    /// The file to write: .sdk, .jsonl, .sdm, .txt, .json, .csv, .pdf or .svg [default: standard output]
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    /// Drop entries and pencil marks first
    #[arg(long)]
    givens: bool,
    /// Drop each board that is an earlier one, even turned, reordered or relabelled
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    pages: PageOptions,
    /// Add pages of solutions to a PDF or SVG
    #[arg(long)]
    solutions: bool,
    /// Leave out the grade and author under each grid
    #[arg(long)]
    no_captions: bool,
    /// Draw one grid, with no page around it
    #[arg(long, requires = "out", conflicts_with_all = ["to", "solutions", "paper", "per_page", "heading"])]
    crop: bool,
}

/// So many of the dropped boards are named.
const MOST_NAMED: usize = 5;

/// The boards to convert. Damaged ones are reported as they are met.
struct Boards<'a> {
    sources: Vec<Source<'a>>,
    /// The file that is written, if there is one.
    target: Option<&'a Path>,
    givens_only: bool,
    /// The boards so far, if repeats are to be dropped.
    seen: Option<Seen>,
    /// Whether a source had text that is in no board.
    passed_over_text: bool,
    status: Status,
}

impl Boards<'_> {
    /// Gives each board to `take`, with `out`. That is flushed before input is waited for.
    fn read<Out: Write>(
        &mut self,
        out: &mut Out,
        mut take: impl FnMut(&Record, &mut Out) -> Result<()>,
    ) -> Result<()> {
        let (mut position, mut dropped, mut named) = (0, 0, Vec::new());
        for source in &self.sources {
            out.flush()?;
            let Opened {
                mut reader,
                is_import,
            } = source.open();
            if let (Source::File(path), Some(target), true) = (source, self.target, is_import) {
                ensure!(
                    identity(path) != identity(target),
                    "a picture, PDF or workbook is never written to; choose another name"
                );
            }
            loop {
                let mut board = reader.parser().poll_next();
                if board.is_pending() {
                    out.flush()?;
                    board = Poll::Ready(reader.next());
                }
                match &mut board {
                    Poll::Ready(Some(Ok(record))) => {
                        if self.givens_only {
                            record.board = Board::from(*record.board.givens());
                        }
                        position += 1;
                        match self
                            .seen
                            .as_mut()
                            .and_then(|seen| seen.earlier(record.board.givens(), position))
                        {
                            None => take(record, out)?,
                            Some(earlier) => {
                                dropped += 1;
                                named.extend(
                                    (dropped <= MOST_NAMED)
                                        .then(|| format!("{position} is the same as {earlier}")),
                                );
                            }
                        }
                    }
                    Poll::Ready(Some(Err(error))) => {
                        position += 1;
                        complain(&source.explain(error));
                        self.status = Status::Trouble;
                    }
                    Poll::Ready(None) | Poll::Pending => break,
                }
            }
            self.passed_over_text |= reader.parser().passed_over_text();
        }
        if dropped > 0 {
            let more = if dropped > MOST_NAMED { ", …" } else { "" };
            complain(&format!(
                "dropped {}: {}{more}",
                count_of(dropped, "board"),
                named.join(", ")
            ));
        }
        Ok(())
    }

    /// A file is written only from input that is whole, since it may be replacing that input.
    fn ensure_whole(&self, out: &Path) -> Result<()> {
        ensure!(
            self.status == Status::Done,
            "nothing was written to {}",
            printable(&out.to_string_lossy())
        );
        Ok(())
    }
}

pub fn run(options: &Options) -> Result<Status> {
    let is_drawn = options.out.as_deref().and_then(Medium::for_path).is_some();
    ensure!(is_drawn || !options.crop, "--crop is for a .pdf or .svg");
    let mut boards = Boards {
        sources: Source::all(&options.files)?,
        target: options.out.as_deref(),
        givens_only: options.givens,
        seen: options.distinct.then(Seen::default),
        passed_over_text: false,
        status: Status::Done,
    };
    let Some(path) = options
        .out
        .as_deref()
        .filter(|&path| path != Path::new("-"))
    else {
        let format = options.to.unwrap_or(Format::Line);
        if let Some(text) = write(
            &mut boards,
            format,
            &mut BufWriter::with_capacity(BUFFER, io::stdout()),
        )? {
            complain(&text);
        }
        return Ok(boards.status);
    };
    let name = printable(&path.to_string_lossy());
    let cannot_write = || format!("cannot write {name}");
    match (
        options.to.or(Format::for_path(path)),
        Medium::for_path(path),
    ) {
        (Some(format), _) => {
            let mut file = BufWriter::with_capacity(
                BUFFER,
                Replacement::begin(path).with_context(cannot_write)?,
            );
            let warning = write(&mut boards, format, &mut file).with_context(cannot_write)?;
            boards.ensure_whole(path)?;
            file.into_parts().0.commit().with_context(cannot_write)?;
            if let Some(text) = warning {
                complain(&text);
            }
        }
        (None, Some(medium)) => {
            let mut page_options = options.pages.resolve();
            page_options.captions = !options.no_captions;
            page_options.solutions |= options.solutions;
            let mut records = Vec::new();
            boards.read(&mut io::sink(), |record, _| {
                ensure!(records.len() < MOST_BOARDS, TooMany);
                records.push(record.clone());
                Ok(())
            })?;
            let pages = match &records[..] {
                [only] if options.crop => print::cropped(only.board.clone()),
                [_, _, ..] if options.crop => {
                    bail!("--crop draws one grid, and there are {}", records.len())
                }
                _ => print::puzzles(records, path, &page_options)?,
            };
            boards.ensure_whole(path)?;
            write_pages(&pages, medium, path).with_context(cannot_write)?;
        }
        (None, None) => {
            bail!(
                "{name} names no format: use .sdk, .jsonl, .sdm, .txt, .json, .csv, .pdf, .svg, or --to"
            )
        }
    }
    Ok(Status::Done)
}

/// Writes and flushes every board, and returns a warning about what was left out.
fn write(boards: &mut Boards<'_>, format: Format, out: &mut impl Write) -> Result<Option<String>> {
    let mut writer = Writer::new(format);
    boards.read(out, |record, out| match writer.push(record, out) {
        // Unwrapped, so that a closed pipe is recognised.
        Err(WriteError::Io(error)) => Err(error.into()),
        other => Ok(other?),
    })?;
    let mut losses = writer.finish(out)?;
    out.flush()?;
    losses.extend(
        (boards.passed_over_text && boards.status == Status::Done).then_some(Loss::OtherText),
    );
    Ok((!losses.is_empty()).then(|| {
        format!(
            "warning: {} leaves out {}",
            format.name(),
            Loss::list(losses)
        )
    }))
}
