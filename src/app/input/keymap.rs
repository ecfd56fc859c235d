//! What an input means: the user's keymap, and the table of keys of each screen or dialog.

use std::collections::BTreeMap;

use super::{AppCommand, Code, Command, Group, Key};
use crate::board::{Cell, Digit, Region};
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
                    .find(|(taken, other)| *taken == key && other != name)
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

    pub fn keys(&self, command: impl Into<Command>) -> impl Iterator<Item = Key> {
        let command = command.into();
        self.commands
            .iter()
            .filter(move |&&(_, bound)| bound == command)
            .map(|&(key, _)| key)
    }

    /// All the keys of a command.
    pub fn label(&self, command: impl Into<Command>) -> String {
        self.keys(command)
            .map(|key| key.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// How to run a command, for use in a sentence.
    pub fn how(&self, command: impl Into<Command>) -> String {
        let command = command.into();
        match (self.keys(command).next(), command.menu_letter()) {
            (Some(key), _) => key.to_string(),
            (None, Some(letter)) if command.group() == Group::Setting => {
                format!("{} then {letter}", self.how(AppCommand::SetterTools))
            }
            (None, _) => format!(":{}", command.name()),
        }
    }
}

/// One thing that the user did.
#[derive(Clone, Debug)]
pub enum Input {
    Key(Key),
    Click(Target),
    CtrlClick(Cell),
    /// The mouse has come to this cell with its button held.
    Drag(Cell),
    /// A turn of the mouse wheel, in rows down.
    Scroll(isize),
    Paste(String),
    /// Characters that came faster than anyone types.
    Burst {
        text: String,
        /// Whether the first character, which is then one byte long, has already come as a key.
        is_first_taken: bool,
    },
}

/// What is under the mouse.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Target {
    Cell(Cell),
    /// A candidate, on a screen where those can be picked.
    Mark(Cell, Digit),
    Region(Region),
    /// A digit of the panel's pad.
    Pad(Digit),
    /// A row of a list.
    Item(usize),
    Key(Key),
    Command(Command),
}

impl Input {
    /// The key that was pressed, or whose hint was clicked.
    pub fn key(&self) -> Option<Key> {
        match *self {
            Self::Key(key) | Self::Click(Target::Key(key)) => Some(key),
            Self::Click(Target::Pad(digit)) => Some(char::from(digit.to_ascii()).into()),
            _ => None,
        }
    }

    pub fn command(&self, keymap: &Keymap) -> Option<Command> {
        match *self {
            Self::Click(Target::Command(command)) => Some(command),
            _ => keymap.command(self.key()?),
        }
    }

    pub fn clicked_item(&self) -> Option<usize> {
        match *self {
            Self::Click(Target::Item(index)) => Some(index),
            _ => None,
        }
    }

    /// Rows down and columns right, for the keys that move the cursor.
    pub fn direction(&self, keymap: &Keymap) -> Option<(isize, isize)> {
        self.command(keymap)?.direction()
    }
}

/// A fixed key, or whichever the user has for one of the editor's commands.
#[derive(Clone, Copy, Debug)]
pub enum Trigger {
    Key(Key),
    Command(Command),
}

impl From<Code> for Trigger {
    fn from(code: Code) -> Self {
        Self::Key(code.into())
    }
}

impl From<char> for Trigger {
    fn from(character: char) -> Self {
        Self::Key(character.into())
    }
}

impl<Kind: Into<Command>> From<Kind> for Trigger {
    fn from(command: Kind) -> Self {
        Self::Command(command.into())
    }
}

/// A key and what it does, for a footer. A click on it does the same.
#[derive(Clone, Debug)]
pub struct KeyHint {
    pub keys: String,
    pub text: &'static str,
    pub target: Option<Target>,
}

/// The first row that an input triggers decides.
pub struct Table<Action> {
    rows: Vec<(Trigger, Action)>,
    offers: Vec<Offer>,
}

enum Offer {
    One(Trigger, &'static str),
    Several(&'static str, &'static str),
}

impl<Action: Copy> Table<Action> {
    pub fn new() -> Self {
        Self {
            rows: Vec::new(),
            offers: Vec::new(),
        }
    }

    /// A key that the footer shows.
    pub fn offer(
        mut self,
        trigger: impl Into<Trigger>,
        text: &'static str,
        action: Action,
    ) -> Self {
        let trigger = trigger.into();
        self.offers.push(Offer::One(trigger, text));
        self.accept(trigger, action)
    }

    /// A key that works without being shown.
    pub fn accept(mut self, trigger: impl Into<Trigger>, action: Action) -> Self {
        self.rows.push((trigger.into(), action));
        self
    }

    /// Shows several keys at once, such as those that a list takes by itself.
    pub fn mention(mut self, keys: &'static str, text: &'static str) -> Self {
        self.offers.push(Offer::Several(keys, text));
        self
    }

    /// Shows a command that works on every screen.
    pub fn mention_command(mut self, command: impl Into<Command>, text: &'static str) -> Self {
        self.offers
            .push(Offer::One(Trigger::Command(command.into()), text));
        self
    }

    pub fn action(&self, input: &Input, keymap: &Keymap) -> Option<Action> {
        let is_triggered = |(trigger, _): &&(Trigger, Action)| match *trigger {
            Trigger::Key(key) => input.key() == Some(key),
            Trigger::Command(command) => input.command(keymap) == Some(command),
        };
        self.rows
            .iter()
            .find(is_triggered)
            .map(|&(_, action)| action)
    }

    pub fn key_hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        let hint = |offer: &Offer| match *offer {
            Offer::One(Trigger::Key(key), text) => KeyHint {
                keys: key.short(),
                text,
                target: Some(Target::Key(key)),
            },
            Offer::One(Trigger::Command(command), text) => KeyHint {
                keys: keymap
                    .keys(command)
                    .next()
                    .map_or_else(|| keymap.how(command), Key::short),
                text,
                target: Some(Target::Command(command)),
            },
            Offer::Several(keys, text) => KeyHint {
                keys: keys.into(),
                text,
                target: None,
            },
        };
        self.offers.iter().map(hint).collect()
    }
}
