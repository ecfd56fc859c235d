use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::task::Poll;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};

use super::Status;
use super::flags::one_of;
use super::input::Source;
use super::output::complain;
use super::pages::PageOptions;
use crate::board::Board;
use crate::format::{Format, Loss, Reader, Record, WriteError, Writer, printable};
use crate::print::{self, MOST_BOARDS, Medium};
use crate::store::{Replacement, write_file};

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
    #[command(flatten)]
    pages: PageOptions,
    /// The heading of a PDF or SVG of several boards [default: its file's name]
    #[arg(long, value_name = "TEXT")]
    heading: Option<String>,
    /// Add pages of solutions to a PDF or SVG
    #[arg(long)]
    solutions: bool,
}

/// The boards to convert. Damaged ones are reported as they are met.
struct Boards<'a> {
    source: Source<'a>,
    reader: Reader<'a>,
    /// The sources after that one.
    later: std::vec::IntoIter<Source<'a>>,
    /// An earlier source had text that is in no board.
    passed_over_text: bool,
    givens_only: bool,
    status: Status,
}

impl Boards<'_> {
    /// `out` is flushed before input is waited for.
    fn next(&mut self, out: &mut dyn Write) -> io::Result<Option<Record>> {
        loop {
            let board = match self.reader.next_at_hand() {
                Poll::Ready(board) => board,
                Poll::Pending => out.flush().map(|()| self.reader.next())?,
            };
            match board.transpose() {
                Ok(Some(record)) if self.givens_only => {
                    return Ok(Some(Record {
                        board: Board::from(*record.board.givens()),
                        ..record
                    }));
                }
                Ok(Some(record)) => return Ok(Some(record)),
                Ok(None) => {
                    self.passed_over_text |= self.reader.passed_over_text();
                    let Some(source) = self.later.next() else {
                        return Ok(None);
                    };
                    self.source = source;
                    self.reader = source.reader();
                }
                Err(error) => {
                    complain(&self.source.explain(&error));
                    self.status = Status::Trouble;
                }
            }
        }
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
    let mut sources = Source::all(&options.files)?;
    let source = sources.remove(0);
    let mut boards = Boards {
        source,
        reader: source.reader(),
        later: sources.into_iter(),
        passed_over_text: false,
        givens_only: options.givens,
        status: Status::Done,
    };
    let Some(path) = options
        .out
        .as_deref()
        .filter(|&path| path != Path::new("-"))
    else {
        let format = options.to.unwrap_or(Format::Line);
        if let Some(text) = write(&mut boards, format, &mut BufWriter::new(io::stdout()))? {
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
            let mut file = BufWriter::new(Replacement::begin(path).with_context(cannot_write)?);
            let warning = write(&mut boards, format, &mut file).with_context(cannot_write)?;
            boards.ensure_whole(path)?;
            file.into_parts().0.commit().with_context(cannot_write)?;
            if let Some(text) = warning {
                complain(&text);
            }
        }
        (None, Some(medium)) => {
            let mut page_options = options.pages.resolve(medium);
            page_options.solutions |= options.solutions;
            let records =
                std::iter::from_fn(|| boards.next(&mut io::sink()).ok()?).take(MOST_BOARDS + 1);
            let heading = options
                .heading
                .clone()
                .unwrap_or_else(|| print::heading_for(path));
            let pages = print::puzzles(records, &heading, &page_options)?;
            boards.ensure_whole(path)?;
            write_file(path, &pages).with_context(cannot_write)?;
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
fn write(boards: &mut Boards<'_>, format: Format, out: &mut dyn Write) -> Result<Option<String>> {
    let mut writer = Writer::new(format);
    while let Some(record) = boards.next(out)? {
        match writer.push(record, out) {
            // Unwrapped, so that a closed pipe is recognised.
            Err(WriteError::Io(error)) => return Err(error.into()),
            other => other?,
        }
    }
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
