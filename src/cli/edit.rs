//! Starting the editor.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressBar;
use jiff::tz::TimeZone;

use super::Status;
use super::input::Source;
use crate::app::{Beginning, Start, configure};
use crate::format::ReadError;
use crate::store::{Folders, Loaded, Loading, Recovery};
use crate::terminal;

/// A larger file takes long enough to read that the wait needs a word.
const LARGE_FILE: u64 = 8 << 20;

pub fn run(file: Option<OsString>) -> Result<Status> {
    let piped = (!io::stdin().is_terminal()).then_some(Source::Stdin);
    let source = file.as_deref().map(Source::named).or(piped);
    ensure_terminal()?;
    let loading = source
        .map(|source| load(source).map_err(|error| cannot_open(source, &error)))
        .transpose()?;
    open(Beginning::Document(
        loading.unwrap_or_else(|| Loading::Done(Loaded::blank())),
    ))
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

/// The pages of a PDF are left for the editor, where Esc can cancel them.
fn load(source: Source<'_>) -> Result<Loading, ReadError> {
    let spinner = source
        .length()
        .filter(|&length| length > LARGE_FILE)
        .map(|_| ProgressBar::new_spinner());
    if let Some(spinner) = &spinner {
        spinner.set_message(format!("Opening {}", source.label()));
        spinner.enable_steady_tick(Duration::from_millis(80));
    }
    let never = &AtomicBool::new(false);
    match source {
        Source::File(path) if !path.try_exists()? => {
            Ok(Loading::Done(Loaded::new_file(path.into(), None)))
        }
        Source::File(path) => Loading::file(path, never),
        Source::Stdin => Loading::stream(io::stdin(), never),
        Source::Text(text) => Loading::stream(text.as_bytes(), never),
    }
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
