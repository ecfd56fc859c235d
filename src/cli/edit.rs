//! Starting the editor.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressBar;
use jiff::tz::TimeZone;

use super::Status;
use super::input::{Source, with_page_bar};
use crate::app::{Beginning, Start, configure};
use crate::board::Variant;
use crate::format::ReadError;
use crate::store::{self, Folders, Loaded, Recovery};
use crate::terminal;

/// A larger file takes long enough to read that the wait needs a word.
const LARGE_FILE: u64 = 8 << 20;

pub fn run(file: Option<OsString>, variants: &[Variant]) -> Result<Status> {
    let piped = (!io::stdin().is_terminal()).then_some(Source::Stdin);
    let source = file.as_deref().map(Source::named).or(piped);
    ensure_terminal()?;
    let loaded = match source {
        Some(source) => load(source).map_err(|error| cannot_open(source, &error))?,
        None => Loaded::blank(),
    };
    open(Beginning::Document(loaded.assuming(variants)?))
}

/// A kill may have damaged the file, and left the work that would mend it.
fn cannot_open(source: Source<'_>, error: &ReadError) -> anyhow::Error {
    match source {
        Source::File(path) if Recovery::new(Folders::of_user()).has_work_on(path) => anyhow!(
            "{}\nThere is unsaved work on this file. To recover it, start ninefold with no file and press Ctrl+R.",
            source.explain(error)
        ),
        _ => source.failure(error),
    }
}

pub fn ensure_terminal() -> Result<()> {
    let commands = "use a command: check, convert, solve, generate, hint, grade or practice --json. See ninefold --help";
    ensure!(
        io::stdout().is_terminal(),
        "the editor needs a terminal. In a script, {commands}"
    );
    ensure!(
        std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        "the editor cannot run in a terminal that cannot move its cursor (TERM=dumb). Here, {commands}"
    );
    Ok(())
}

fn load(source: Source<'_>) -> Result<Loaded, ReadError> {
    let spinner = source
        .length()
        .filter(|&length| length > LARGE_FILE)
        .map(|_| ProgressBar::new_spinner());
    if let Some(spinner) = &spinner {
        spinner.set_message(format!("Opening {}", source.label()));
        spinner.enable_steady_tick(Duration::from_millis(80));
    }
    with_page_bar(|progress| match source {
        Source::File(path) if !path.try_exists()? => Ok(Loaded::new_file(path.into(), None)),
        Source::File(path) => store::load(path, progress),
        Source::Stdin => store::load_stream(io::stdin(), progress),
        Source::Text(text) => store::load_stream(text.as_bytes(), progress),
    })
}

pub fn open(beginning: Beginning) -> Result<Status> {
    let folders = Folders::of_user();
    let config = configure(folders.config_text());
    let start = Start {
        beginning,
        config,
        home: folders.home.clone(),
        seed: terminal::fresh_seed(),
        time_zone: TimeZone::system(),
    };
    terminal::run(start, folders)?;
    Ok(Status::Done)
}
