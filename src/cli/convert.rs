//! `ninefold convert`: boards in another format, or as pages to print.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::task::Poll;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use encoding_rs::{Encoding, UTF_8};

use super::Status;
use super::flags::{Assumed, PuzzlePages, one_of, write_pages};
use super::input::{Opened, Source};
use super::out_file;
use super::output::{BUFFER, complain};
use crate::app::count_of;
use crate::format::{Format, Label, Loss, Record, WriteError, Writer, printable};
use crate::print::{self, MOST_BOARDS, Medium, TooMany};
use crate::solve::disguise::Seen;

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
    /// Read text in this encoding, such as windows-1251 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    assumed: Assumed,
    /// Drop entries and pencil marks first
    #[arg(long)]
    givens: bool,
    /// Drop each board that is an earlier one, even turned, reordered or relabelled, unless it has play in it
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    pages: PuzzlePages,
    /// Draw one grid, with no page around it
    #[arg(long, requires = "out", conflicts_with_all = ["to", "solutions", "paper", "per_page", "heading", "class"])]
    crop: bool,
}

fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no encoding has that name; try windows-1252, windows-1251, shift_jis or utf-16le")
}

/// So many of the dropped boards are named.
const MOST_NAMED: usize = 5;

/// The boards to convert. Damaged ones are reported as they are met.
struct Boards<'a> {
    sources: Vec<Source<'a>>,
    assumed: &'a Assumed,
    encoding: Option<&'static Encoding>,
    /// Whether the file to write is one of the sources. Nothing of it may then be lost.
    replaces_a_source: bool,
    /// The file to write, if there is one.
    target: Option<&'a Path>,
    givens_only: bool,
    /// The boards so far, if repeats are to be dropped.
    seen: Option<Seen>,
    /// What could not be read, and what `--givens` and `--distinct` have taken away beyond the givens
    /// of a repeat.
    dropped: BTreeSet<Loss>,
    /// Whether a source had text that is in no board.
    passed_over_text: bool,
    /// What to say of the boards that were dropped as repeats.
    repeats: Repeats,
    status: Status,
}

#[derive(Default)]
struct Repeats {
    count: usize,
    first_few: Vec<String>,
}

impl Boards<'_> {
    /// Gives each board to `take`, with `out`. That is flushed before input is waited for.
    fn read<Out: Write>(
        &mut self,
        out: &mut Out,
        mut take: impl FnMut(&Record, &mut Out) -> Result<()>,
    ) -> Result<()> {
        let mut position = 0;
        for source in self.sources.clone() {
            out.flush()?;
            let Opened { reader, is_import } = source.open_as(self.encoding);
            let mut reader = reader.assuming(&self.assumed.variants);
            ensure!(
                !(is_import && self.target.is_some_and(|target| source.is_file(target))),
                "a picture, PDF or workbook is never written to; choose another name"
            );
            loop {
                let mut board = reader.parser().poll_next();
                if board.is_pending() {
                    out.flush()?;
                    board = Poll::Ready(reader.next());
                }
                let Poll::Ready(Some(board)) = &mut board else {
                    break;
                };
                position += 1;
                match board {
                    Ok(record) => {
                        if let Some(caveat) = record.kind.caveat() {
                            complain(&format!("{}: {caveat}", source.label()));
                        }
                        if self.keeps(record, position)? {
                            take(record, out)?;
                        }
                    }
                    Err(error) => {
                        complain(&source.explain(error));
                        self.status = Status::Trouble;
                    }
                }
            }
            self.passed_over_text |= reader.parser().passed_over_text();
            if source.report_encoding(&mut reader) {
                self.dropped.insert(Loss::Title);
            }
        }
        Ok(())
    }

    /// Applies `--givens` and `--distinct` to a board. False if it is to be dropped.
    fn keeps(&mut self, record: &mut Record, position: usize) -> Result<bool> {
        if self.givens_only && record.board.is_played() {
            self.note_dropped(&record.board.clone().into());
            record.board = record.board.puzzle();
        }
        if self.givens_only && record.game.take().is_some() {
            self.dropped.insert(Loss::Moves);
        }
        let Some(seen) = &mut self.seen else {
            return Ok(true);
        };
        let has_play = record.board.is_played()
            || record.game.is_some()
            || Label::OF_PLAY
                .iter()
                .any(|&label| record.label(label).is_some());
        let Some(earlier) = seen.earlier(&record.board, position)? else {
            return Ok(true);
        };
        if has_play && !self.givens_only {
            return Ok(true);
        }
        self.note_dropped(record);
        self.repeats.count += 1;
        if self.repeats.count <= MOST_NAMED {
            let repeat = format!("{position} is the same as {earlier}");
            self.repeats.first_few.push(repeat);
        }
        Ok(false)
    }

    /// Notes all that a record has beside its puzzle.
    fn note_dropped(&mut self, record: &Record) {
        self.dropped.extend(
            Format::Line
                .losses(record)
                .into_iter()
                .filter(|&loss| loss != Loss::Rules),
        );
    }

    /// Says which boards were dropped, and what the format has left out of the others.
    fn report(&self, format: Option<Format>, left_out: BTreeSet<Loss>) {
        let Repeats { count, first_few } = &self.repeats;
        if *count > 0 {
            let more = if *count > MOST_NAMED { ", …" } else { "" };
            let (boards, named) = (count_of(*count, "board"), first_few.join(", "));
            complain(&format!("dropped {boards}: {named}{more}"));
        }
        if let Some(format) = format.filter(|_| !left_out.is_empty()) {
            let (format, losses) = (format.name(), Loss::list(left_out));
            complain(&format!("warning: {format} leaves out {losses}"));
        }
    }

    /// A file is written only from input that is whole, since it may be replacing that input.
    fn ensure_whole(&self, name: &str) -> Result<()> {
        ensure!(self.status == Status::Done, "nothing was written to {name}");
        Ok(())
    }
}

pub fn run(options: &Options) -> Result<Status> {
    let target = options
        .out
        .as_deref()
        .filter(|&path| path != Path::new("-"));
    let medium = target.and_then(Medium::for_path);
    ensure!(
        medium.is_some() || !options.crop,
        "--crop is for a .pdf or .svg"
    );
    let sources = Source::all(&options.files)?;
    let mut boards = Boards {
        replaces_a_source: target
            .is_some_and(|path| sources.iter().any(|source| source.is_file(path))),
        sources,
        assumed: &options.assumed,
        encoding: options.encoding.filter(|&encoding| encoding != UTF_8),
        target,
        givens_only: options.givens,
        seen: options.distinct.then(Seen::default),
        dropped: BTreeSet::new(),
        passed_over_text: false,
        repeats: Repeats::default(),
        status: Status::Done,
    };
    let Some(path) = target else {
        let format = options.to.unwrap_or(Format::Line);
        let mut out = BufWriter::with_capacity(BUFFER, io::stdout());
        let left_out = write(&mut boards, format, &mut out)?;
        boards.report(Some(format), left_out);
        return Ok(boards.status);
    };
    let name = printable(&path.to_string_lossy());
    match (options.to.or(Format::for_path(path)), medium) {
        (Some(format), _) => write_file(&mut boards, format, path, &name)?,
        (None, Some(medium)) => draw(&mut boards, options, medium, path, &name)?,
        (None, None) => bail!(
            "{name} names no format: use .sdk, .jsonl, .sdm, .txt, .json, .csv, .pdf, .svg, or --to"
        ),
    }
    Ok(Status::Done)
}

fn write_file(boards: &mut Boards<'_>, format: Format, path: &Path, name: &str) -> Result<()> {
    let cannot_write = || format!("cannot write {name}");
    let mut file = out_file::begin(path).with_context(cannot_write)?;
    let left_out = write(boards, format, &mut file).with_context(cannot_write)?;
    boards.ensure_whole(name)?;
    let lost = &left_out | &boards.dropped;
    ensure!(
        !boards.replaces_a_source || lost.is_empty(),
        "{name} is also an input, and would lose {}. Nothing was written; choose another name",
        Loss::list(lost)
    );
    out_file::commit(file).with_context(cannot_write)?;
    boards.report(Some(format), left_out);
    Ok(())
}

fn draw(
    boards: &mut Boards<'_>,
    options: &Options,
    medium: Medium,
    path: &Path,
    name: &str,
) -> Result<()> {
    ensure!(
        !boards.replaces_a_source,
        "{name} is also an input, and pages would replace it; choose another name"
    );
    let page_options = options.pages.resolve();
    let mut records = Vec::new();
    boards.read(&mut io::sink(), |record, _| {
        ensure!(records.len() < MOST_BOARDS, TooMany);
        records.push(record.clone());
        Ok(())
    })?;
    boards.report(None, BTreeSet::new());
    let pages = match &records[..] {
        [only] if options.crop => print::cropped(only.board.clone()),
        [_, _, ..] if options.crop => {
            bail!("--crop draws one grid, and there are {}", records.len())
        }
        _ => print::puzzles(records, path, &page_options)?,
    };
    boards.ensure_whole(name)?;
    write_pages(&pages, medium, path).with_context(|| format!("cannot write {name}"))
}

/// Writes and flushes every board, and returns what the format has left out.
fn write(boards: &mut Boards<'_>, format: Format, out: &mut impl Write) -> Result<BTreeSet<Loss>> {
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
    Ok(losses)
}
