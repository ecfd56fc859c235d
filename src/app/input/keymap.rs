use std::collections::BTreeMap;

use super::{Code, Command, Key};
use crate::settings::{BadSetting, KeyNames};

/// Which key runs which command. A command's first key is the one that the footer shows.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<(Key, Command)>);

impl Default for Keymap {
    fn default() -> Self {
        let bindings = |command: Command| {
            command
                .default_keys()
                .iter()
                .filter_map(move |name| Some((name.parse().ok()?, command)))
        };
        Self(Command::all().flat_map(bindings).collect())
    }
}

impl Keymap {
    /// The defaults, with these keys for each command named. A key taken over leaves its old command.
    pub fn patched(patches: &BTreeMap<String, KeyNames>) -> Result<Self, BadSetting> {
        let mut keymap = Self::default();
        let mut chosen = Vec::<(Key, Command)>::new();
        for (name, keys) in patches {
            let keys = keys.as_slice();
            let value = keys
                .iter()
                .map(|key| format!("{key:?}"))
                .collect::<Vec<_>>()
                .join(", ");
            let bad = |problem: String| BadSetting::new(name, &value, problem);
            let command = Command::all()
                .find(|command| command.name() == name.replace('_', "-"))
                .ok_or_else(|| bad("there is no such command".into()))?;
            keymap.0.retain(|&(_, bound)| bound != command);
            for key in keys {
                let key = key.parse::<Key>().map_err(|error| bad(error.to_string()))?;
                if key.digit().is_some() || key == Code::Esc.into() {
                    return Err(bad("Esc and the digits 1 to 9 cannot be changed".into()));
                }
                if let Some((_, other)) = chosen
                    .iter()
                    .find(|&&(taken, other)| taken == key && other != command)
                {
                    return Err(bad(format!("{key} is also set for {}", other.name())));
                }
                chosen.push((key, command));
            }
        }
        keymap
            .0
            .retain(|(key, _)| chosen.iter().all(|(taken, _)| taken != key));
        keymap.0.extend(chosen);
        Ok(keymap)
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.0
            .iter()
            .find(|&&(bound, _)| bound == key)
            .map(|&(_, command)| command)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0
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
