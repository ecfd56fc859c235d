//! This is the short form of a game's log that any file of ours can hold: the hints that were taken, and
//! how and when the game ended.

use std::fmt;

/// It displays as `hints 2, revealed, finished 2026-12-29`, less the parts that say nothing.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct GameResult {
    pub hints: u32,
    /// Whether the player has seen the whole solution.
    pub is_revealed: bool,
    /// The day on which it was solved, as `2026-12-29`.
    pub finished: Option<String>,
}

impl GameResult {
    /// Takes only what a result displays as, since other programs' headers may begin as ours does.
    pub fn parse(text: &str) -> Option<Self> {
        let mut result = Self::default();
        for part in text.split(", ") {
            match part.split_once(' ') {
                Some(("hints", count)) => result.hints = count.parse().ok()?,
                Some(("finished", day)) if is_day(day) => result.finished = Some(day.into()),
                None if part == "revealed" => result.is_revealed = true,
                _ => return None,
            }
        }
        (result.to_string() == text).then_some(result)
    }
}

pub fn is_day(text: &str) -> bool {
    let shape = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
    text.bytes().map(shape).eq(*b"0000-00-00")
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.hints > 0).then(|| format!("hints {}", self.hints)),
            self.is_revealed.then(|| "revealed".into()),
            self.finished.as_ref().map(|day| format!("finished {day}")),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
