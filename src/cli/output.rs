//! Results to stdout; warnings, errors and progress to stderr.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::board::{Grid, Rules};
use crate::format::cause_of;

/// Results are held back no longer than this.
const FLUSH_EVERY: Duration = Duration::from_millis(100);
/// Shorter work is over before a bar could be read.
const LONG_WORK: Duration = Duration::from_millis(400);
/// Bytes that go out in one write.
pub const BUFFER: usize = 1 << 16;
const CANNOT_WRITE: &str = "cannot write the results";

/// Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn complain(text: &str) {
    let _ = writeln!(io::stderr(), "ninefold: {text}");
}

pub fn describe(error: &anyhow::Error) -> String {
    let causes = error.chain().map(|cause| {
        cause
            .downcast_ref()
            .map_or_else(|| cause.to_string(), cause_of)
    });
    causes.collect::<Vec<_>>().join(": ")
}

pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .context(CANNOT_WRITE)
}

/// What a part of the work has to say.
#[derive(Default)]
pub struct Printout {
    pub text: Vec<u8>,
    /// The messages for stderr, each with the length that `text` had when it arose.
    complaints: Vec<(usize, String)>,
    status: Status,
    /// The progress made once this is out.
    pub position: u64,
    /// Whether more input is about to be waited for.
    pub is_urgent: bool,
    /// Whether the work has been given up here, so that nothing later is printed.
    pub is_last: bool,
}

impl Printout {
    pub fn line(&mut self, line: impl std::fmt::Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    pub fn grid_line(&mut self, rules: &Rules, grid: &Grid) {
        if rules.size() < 9 {
            return self.line(rules.grid_text(grid));
        }
        self.text.extend_from_slice(&grid.to_ascii());
        self.text.push(b'\n');
    }

    pub fn append(&mut self, mut later: Self) {
        let start = self.text.len();
        self.complaints.extend(
            later
                .complaints
                .into_iter()
                .map(|(at, text)| (start + at, text)),
        );
        self.text.append(&mut later.text);
        self.status = self.status.max(later.status);
    }

    pub fn unsound_if(&mut self, unsound: bool) {
        self.status = self.status.max(if unsound {
            Status::Unsound
        } else {
            Status::Done
        });
    }

    /// Adds a message for stderr, though nothing is wrong.
    pub fn remark(&mut self, text: String) {
        self.complaints.push((self.text.len(), text));
    }

    pub fn complain(&mut self, text: String) {
        self.remark(text);
        self.status = Status::Trouble;
    }
}

pub struct Output {
    stdout: BufWriter<Stdout>,
    status: Status,
    started: Instant,
    flushed: Instant,
    /// The position at which progress ends, if that is known.
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Output {
    pub fn new(total: Option<u64>) -> Self {
        let now = Instant::now();
        let stdout = BufWriter::with_capacity(BUFFER, io::stdout());
        Self {
            stdout,
            status: Status::Done,
            started: now,
            flushed: now,
            total,
            bar: None,
        }
    }

    pub fn put(&mut self, printout: &Printout) -> Result<()> {
        self.status = self.status.max(printout.status);
        let now = Instant::now();
        let is_due = printout.is_urgent || now - self.flushed > FLUSH_EVERY;
        if is_due {
            self.flushed = now;
            if self.bar.is_none() && now - self.started > LONG_WORK && io::stderr().is_terminal() {
                self.bar = Some(bar(self.total));
            }
        }
        let stdout = &mut self.stdout;
        let shares_screen = self.bar.is_some() && io::stdout().is_terminal();
        let mut write =
            || write_printout(stdout, printout, is_due || shares_screen).context(CANNOT_WRITE);
        if let Some(bar) = &self.bar {
            bar.set_position(printout.position);
        }
        match &self.bar {
            Some(bar) if shares_screen || !printout.complaints.is_empty() => bar.suspend(write),
            _ => write(),
        }
    }

    pub fn finish(mut self) -> Result<Status> {
        self.stdout.flush().context(CANNOT_WRITE)?;
        Ok(self.status)
    }
}

fn write_printout(stdout: &mut impl Write, printout: &Printout, flush: bool) -> io::Result<()> {
    let mut written = 0;
    for (at, complaint) in &printout.complaints {
        stdout.write_all(&printout.text[written..*at])?;
        stdout.flush()?;
        complain(complaint);
        written = *at;
    }
    stdout.write_all(&printout.text[written..])?;
    if flush { stdout.flush() } else { Ok(()) }
}

pub fn bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{wide_bar} {percent:>3}%  {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// How a command ended. The worst of its boards decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Status {
    #[default]
    Done = 0,
    /// A conflict for `check`, or not exactly one solution for `solve`.
    Unsound = 1,
    Trouble = 2,
}
