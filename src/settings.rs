//! This module reads the user's choices from the text of `config.toml`, and holds them as plain data.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeChoice {
    #[default]
    Auto,
    Dark,
    Light,
    ColourBlind,
    Mono,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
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

#[derive(Clone, PartialEq, Eq, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: Version,
    pub theme: ThemeChoice,
    pub ascii: bool,
    pub large_digits: bool,
    pub mouse: bool,
    pub auto_advance: bool,
    pub tidy_marks: bool,
    /// Whether the panel lists a cage's combinations, and adds up a selection.
    pub cage_arithmetic: bool,
    pub paper: Paper,
    #[serde(deserialize_with = "one_to_six")]
    pub per_page: Option<usize>,
    pub print_solutions: bool,
    /// The keys of each command or digit that the file names.
    pub keys: BTreeMap<String, KeyNames>,
}

/// The version of the file's format. There has been only one.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct Version;

impl TryFrom<i64> for Version {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        (number == 1).then_some(Self).ok_or("expected 1")
    }
}

fn one_to_six<'de, D: Deserializer<'de>>(value: D) -> Result<Option<usize>, D::Error> {
    match usize::deserialize(value) {
        Ok(count @ 1..=6) => Ok(Some(count)),
        _ => Err(D::Error::custom("expected 1 to 6")),
    }
}

#[derive(Clone, PartialEq, Eq, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a key or a list of keys")]
pub enum KeyNames {
    One(String),
    Several(Vec<String>),
}

impl KeyNames {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Several(names) => names,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            theme: ThemeChoice::Auto,
            ascii: false,
            large_digits: true,
            mouse: true,
            auto_advance: true,
            tidy_marks: true,
            cage_arithmetic: true,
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
    /// The setting as the user wrote it, with its value.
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
        toml::from_str(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let index = text.get(..start).unwrap_or_default().matches('\n').count();
            let line = text.lines().nth(index).unwrap_or_default().trim();
            BadSetting {
                setting: format!("line {}, {line}", index + 1),
                problem: in_plain_words(error.message()),
            }
        })
    }
}

/// serde speaks of fields, variants and types, and repeats the value that the quoted line shows.
fn in_plain_words(message: &str) -> String {
    let is_of_a_value = ["unknown variant", "invalid type"]
        .iter()
        .any(|start| message.starts_with(start));
    match message.rsplit_once(", expected ") {
        _ if message.starts_with("unknown field") => "there is no such setting".into(),
        Some((_, "a boolean")) => "expected true or false".into(),
        Some((_, wanted)) if is_of_a_value => format!("expected {}", wanted.replace('`', "")),
        _ => message.into(),
    }
}
