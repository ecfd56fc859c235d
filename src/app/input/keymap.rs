use std::collections::BTreeMap;

use super::{Code, Command, Key};
use crate::format::fold;
use crate::settings::{BadSetting, KeyNames};

/// Which key runs which command, and which further keys stand for digits.
#[derive(Clone, Debug)]
pub struct Keymap {
    /// A command's first key is the one that the footer shows.
    commands: Vec<(Key, Command)>,
    /// The keys that the settings add, each with the key from `0` to `9` that it stands for.
    digits: Vec<(Key, Key)>,
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = |command: Command| {
            command
                .default_keys()
                .iter()
                .filter_map(move |name| Some((name.parse().ok()?, command)))
        };
        Self {
            commands: Command::all().flat_map(bindings).collect(),
            digits: Vec::new(),
        }
    }
}

impl Keymap {
    /// The defaults, with these keys for each command or digit named. A key taken over leaves its
    /// old command.
    pub fn patched(patches: &BTreeMap<String, KeyNames>) -> Result<Self, BadSetting> {
        let mut keymap = Self::default();
        let mut chosen = Vec::<(Key, String)>::new();
        for (name, keys) in patches {
            let keys = keys.as_slice();
            let value = keys
                .iter()
                .map(|key| format!("{key:?}"))
                .collect::<Vec<_>>()
                .join(", ");
            let bad = |problem: String| BadSetting::new(name, &value, problem);
            let name = name.replace('_', "-");
            let command = Command::all().find(|command| command.name() == name);
            let digit = name
                .parse()
                .ok()
                .filter(char::is_ascii_digit)
                .map(Key::from);
            if command.is_none() && digit.is_none() {
                return Err(bad("there is no such command".into()));
            }
            keymap.commands.retain(|&(_, bound)| Some(bound) != command);
            for key in keys {
                let key = key.parse::<Key>().map_err(|error| bad(error.to_string()))?;
                if Some(key) == digit {
                    continue;
                }
                if key.digit().is_some() || key == Code::Esc.into() {
                    return Err(bad("Esc and the digits 1 to 9 cannot be changed".into()));
                }
                if let Some((_, other)) = chosen
                    .iter()
                    .find(|(taken, other)| *taken == key && *other != name)
                {
                    return Err(bad(format!("{key} is also set for {other}")));
                }
                chosen.push((key, name.clone()));
                keymap.commands.retain(|&(bound, _)| bound != key);
                keymap
                    .commands
                    .extend(command.map(|command| (key, command)));
                keymap.digits.extend(digit.map(|digit| (key, digit)));
            }
        }
        Ok(keymap)
    }

    /// The digit or blank that a key stands for, by the settings or in another script. Any other
    /// key stays as it is.
    pub fn as_on_a_board(&self, key: Key) -> Key {
        let added = |key: Key| {
            self.digits
                .iter()
                .find(|&&(added, _)| added == key)
                .map(|&(_, digit)| digit)
        };
        let plain = Key { alt: false, ..key };
        let folded = || {
            let symbol = fold(plain.character()?);
            (symbol.is_ascii_digit() || b"., ".contains(&symbol))
                .then(|| Key::from(char::from(symbol)))
        };
        let with_alt = |digit| Key {
            alt: key.alt,
            ..digit
        };
        match self.command(key) {
            Some(_) => key,
            None => added(key)
                .or_else(|| added(plain).or_else(folded).map(with_alt))
                .unwrap_or(key),
        }
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.commands
            .iter()
            .find(|&&(bound, _)| bound == key)
            .map(|&(_, command)| command)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.commands
            .iter()
            .filter(move |&&(_, bound)| bound == command)
            .map(|&(key, _)| key)
    }

    /// All the keys of a command.
    pub fn label(&self, command: Command) -> String {
        self.keys(command)
            .map(|key| key.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// How to run a command, for use in a sentence.
    pub fn how(&self, command: Command) -> String {
        self.keys(command)
            .next()
            .map_or_else(|| format!(":{}", command.name()), |key| key.to_string())
    }
}
