//! From the text of `config.toml` to what the app runs on.

use std::io;

use super::input::Keymap;
use crate::format::{cause_of, printable};
use crate::print::{Medium, Options};
use crate::settings::{BadSetting, Settings};

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("config.toml: {0}. Using the defaults.")]
pub struct BadConfig(String);

pub fn configure(text: io::Result<String>) -> Result<(Settings, Keymap), BadConfig> {
    let bad = |problem: BadSetting| BadConfig(printable(&problem.to_string()));
    let settings =
        Settings::parse(&text.map_err(|error| BadConfig(cause_of(&error)))?).map_err(bad)?;
    let keymap = Keymap::patched(&settings.keys).map_err(bad)?;
    Ok((settings, keymap))
}

pub fn page_options(settings: &Settings, medium: Medium) -> Options {
    Options {
        medium,
        paper: settings.paper.size(),
        per_page: settings.per_page,
        solutions: settings.print_solutions,
    }
}
