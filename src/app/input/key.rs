//! Keys, and their names in settings and on screen.

use std::fmt;
use std::str::FromStr;

use crate::board::Digit;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Code {
    /// Shift is part of the character.
    Char(char),
    Function(u8),
    Enter,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Insert,
    Esc,
    Up,
    Down,
    Left,
    Right,
    ShiftUp,
    ShiftDown,
    ShiftLeft,
    ShiftRight,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMES: [(Code, &str); 20] = [
    (Code::Char(' '), "Space"),
    (Code::Enter, "Enter"),
    (Code::Tab, "Tab"),
    (Code::BackTab, "Shift+Tab"),
    (Code::Backspace, "Backspace"),
    (Code::Delete, "Delete"),
    (Code::Insert, "Insert"),
    (Code::Esc, "Esc"),
    (Code::Up, "Up"),
    (Code::Down, "Down"),
    (Code::Left, "Left"),
    (Code::Right, "Right"),
    (Code::ShiftUp, "Shift+Up"),
    (Code::ShiftDown, "Shift+Down"),
    (Code::ShiftLeft, "Shift+Left"),
    (Code::ShiftRight, "Shift+Right"),
    (Code::Home, "Home"),
    (Code::End, "End"),
    (Code::PageUp, "PageUp"),
    (Code::PageDown, "PageDown"),
];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Key {
    pub code: Code,
    pub ctrl: bool,
    pub alt: bool,
}

impl Key {
    /// The code of a key pressed with no modifier.
    pub fn plain(self) -> Option<Code> {
        (!self.ctrl && !self.alt).then_some(self.code)
    }

    /// The character that this key types.
    pub fn character(self) -> Option<char> {
        match self.plain()? {
            Code::Char(character) if !character.is_control() => Some(character),
            _ => None,
        }
    }

    /// The character that a paste of this key would have held.
    pub fn text(self) -> Option<char> {
        match self.plain()? {
            Code::Enter => Some('\n'),
            Code::Tab => Some('\t'),
            _ => self.character(),
        }
    }

    /// The key that types a character of a text.
    pub fn typing(character: char) -> Self {
        match character {
            '\n' => Code::Enter.into(),
            '\t' => Code::Tab.into(),
            _ => character.into(),
        }
    }

    pub fn digit(self) -> Option<Digit> {
        Digit::from_ascii(self.character()?.try_into().ok()?)
    }

    /// The digit of Alt+1 to Alt+9. Shift with a digit would differ between keyboard layouts.
    pub fn alt_digit(self) -> Option<Digit> {
        Self { alt: false, ..self }.digit().filter(|_| self.alt)
    }

    /// The key's name as help has it: `Shift+←`.
    pub fn with_arrows(self) -> String {
        let (name, arrow) = match self.code {
            Code::Left | Code::ShiftLeft => ("Left", "←"),
            Code::Down | Code::ShiftDown => ("Down", "↓"),
            Code::Up | Code::ShiftUp => ("Up", "↑"),
            Code::Right | Code::ShiftRight => ("Right", "→"),
            _ => return self.short(),
        };
        self.short().replace(name, arrow)
    }

    /// The key's name as a footer has it: `^S`.
    pub fn short(self) -> String {
        self.to_string().replace("Ctrl+", "^")
    }
}

impl From<Code> for Key {
    fn from(code: Code) -> Self {
        Self {
            code,
            ctrl: false,
            alt: false,
        }
    }
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        Code::Char(character).into()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.ctrl { "Ctrl+" } else { "" },
            if self.alt { "Alt+" } else { "" }
        )?;
        match (NAMES.iter().find(|(code, _)| *code == self.code), self.code) {
            (Some((_, name)), _) => f.write_str(name),
            (None, Code::Char(letter)) if self.ctrl => letter.to_ascii_uppercase().fmt(f),
            (None, Code::Char(character)) => character.fmt(f),
            (None, Code::Function(number)) => write!(f, "F{number}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("expected a key, such as \"x\", \"ctrl+s\" or \"f2\"")]
pub struct UnknownKey;

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        if let Some(rest) = after_modifier(text, "ctrl") {
            return rest.parse().map(|key: Self| Self {
                ctrl: true,
                ..key.map_letter(char::to_ascii_lowercase)
            });
        }
        if let Some(rest) = after_modifier(text, "alt") {
            return rest.parse().map(|key| Self { alt: true, ..key });
        }
        let named = NAMES
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(&text.replace('-', "+")));
        let shifted = after_modifier(text, "shift").and_then(|rest| rest.parse::<char>().ok());
        let function = text
            .strip_prefix(['f', 'F'])
            .and_then(|number| number.parse().ok());
        let code = (named.map(|&(code, _)| code))
            .or(text
                .parse()
                .ok()
                .filter(|character: &char| !character.is_control())
                .map(Code::Char))
            .or(shifted
                .filter(char::is_ascii_alphabetic)
                .map(|letter| Code::Char(letter.to_ascii_uppercase())))
            .or(function
                .filter(|number| (1..=12).contains(number))
                .map(Code::Function));
        code.map(Self::from).ok_or(UnknownKey)
    }
}

impl Key {
    fn map_letter(self, change: fn(&char) -> char) -> Self {
        match self.code {
            Code::Char(letter) => Self {
                code: Code::Char(change(&letter)),
                ..self
            },
            _ => self,
        }
    }
}

/// No key name is longer, and the bound keeps a run of modifiers from exhausting the stack.
const LONGEST_NAME: usize = 24;

fn after_modifier<'a>(text: &'a str, modifier: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(modifier.len())?;
    rest.strip_prefix(['+', '-'])
        .filter(|_| start.eq_ignore_ascii_case(modifier) && text.len() <= LONGEST_NAME)
}
