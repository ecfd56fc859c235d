//! The user's choices from `config.toml`, as plain data.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeChoice {
    #[default]
    Auto,
    Dark,
    Light,
    #[serde(alias = "color-blind")]
    ColourBlind,
    Mono,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "Letter")]
    Letter,
}

impl Paper {
    pub const ALL: [Self; 2] = [Self::A4, Self::Letter];

    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    /// Width and height in points.
    pub fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub ascii: bool,
    pub mouse: bool,
    pub auto_advance: bool,
    pub tidy_marks: bool,
    pub paper: Paper,
    pub per_page: Option<usize>,
    pub print_solutions: bool,
    /// For each command named, the names of its keys.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::Auto,
            ascii: false,
            mouse: true,
            auto_advance: true,
            tidy_marks: true,
            paper: Paper::A4,
            per_page: None,
            print_solutions: false,
            keys: BTreeMap::new(),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{setting}: {problem}")]
pub struct BadSetting {
    /// As the user wrote it, with its value.
    pub setting: String,
    pub problem: String,
}

impl BadSetting {
    pub fn new(name: &str, value: impl std::fmt::Display, problem: impl Into<String>) -> Self {
        Self {
            setting: format!("{name} = {value}"),
            problem: problem.into(),
        }
    }
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, BadSetting> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = error
                .span()
                .and_then(|span| text.get(..span.start))
                .unwrap_or_default();
            let line = before.matches('\n').count();
            let setting = format!(
                "line {}, {}",
                line + 1,
                text.lines().nth(line).unwrap_or_default().trim()
            );
            BadSetting {
                setting,
                problem: error.message().into(),
            }
        })?;
        let mut settings = Self::default();
        for (name, value) in &table {
            let bad = |expected: &str| BadSetting::new(name, value, format!("expected {expected}"));
            let switch = || value.as_bool().ok_or_else(|| bad("true or false"));
            match name.replace('-', "_").as_str() {
                "version" => {
                    _ = typed(value)
                        .filter(|&version: &u32| version == VERSION)
                        .ok_or_else(|| bad("1"))?
                }
                "theme" => {
                    settings.theme = typed(value)
                        .ok_or_else(|| bad("auto, dark, light, colour-blind or mono"))?
                }
                "ascii" => settings.ascii = switch()?,
                "mouse" => settings.mouse = switch()?,
                "auto_advance" => settings.auto_advance = switch()?,
                "tidy_marks" => settings.tidy_marks = switch()?,
                "print_solutions" => settings.print_solutions = switch()?,
                "paper" => settings.paper = typed(value).ok_or_else(|| bad("a4 or letter"))?,
                "per_page" => {
                    settings.per_page = Some(
                        typed(value)
                            .filter(|count| (1..=6).contains(count))
                            .ok_or_else(|| bad("1 to 6"))?,
                    );
                }
                "keys" => {
                    for (command, keys) in value.as_table().ok_or_else(|| bad("a table"))? {
                        let names = typed(keys).or_else(|| typed(keys).map(|one| vec![one]));
                        let names = names.ok_or_else(|| {
                            BadSetting::new(command, keys, "expected a key or a list of keys")
                        })?;
                        settings.keys.insert(command.clone(), names);
                    }
                }
                _ => return Err(BadSetting::new(name, value, "there is no such setting")),
            }
        }
        Ok(settings)
    }
}

fn typed<T: DeserializeOwned>(value: &Value) -> Option<T> {
    value.clone().try_into().ok()
}
