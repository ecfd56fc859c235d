//! The keys of one screen or dialog. The same table decides what a key does and what the footer offers.

use super::{Code, Command, Input, Key, Keymap, Target};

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

impl From<Command> for Trigger {
    fn from(command: Command) -> Self {
        Self::Command(command)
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
    pub fn mention_command(mut self, command: Command, text: &'static str) -> Self {
        self.offers.push(Offer::One(command.into(), text));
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
