//! Noticing text that arrives faster than anyone types. On Windows, and in some terminals, that is
//! how a paste comes.

use std::time::{Duration, Instant};

use super::sequences::{GAP, SHORTEST_BURST};
use crate::app::{Input, Key, MOST_TAKEN};

/// A long burst may come over a network in parts, so it ends only after a longer pause.
const GAP_IN_A_LONG_BURST: Duration = Duration::from_millis(40);
const LONG_BURST: usize = 8;

#[derive(Default)]
pub struct BurstDetector {
    /// The characters that have come close together.
    text: String,
    /// How many of them have been passed on as keys.
    taken: usize,
    last: Option<Instant>,
}

impl BurstDetector {
    /// `is_alone` says that nothing else came in the same read.
    pub fn key(&mut self, key: Key, is_alone: bool, now: Instant, inputs: &mut Vec<Input>) {
        let Some(character) = key.text() else {
            self.flush(inputs);
            inputs.push(Input::Key(key));
            return;
        };
        // Digits and moves must not lag, and can be taken back. Any other key waits to see if more follow.
        let is_quick = character.is_ascii_digit() || "., hjkl".contains(character);
        if is_alone && is_quick && self.taken == self.text.len() && self.taken < MOST_TAKEN {
            self.taken += 1;
            inputs.push(Input::Key(key));
        }
        self.text.push(character);
        self.last = Some(now);
    }

    /// Part of a character has come, so the text has not stopped.
    pub fn prolong(&mut self, now: Instant) {
        self.last = self.last.and(Some(now));
    }

    /// When the keys that are held back must be passed on.
    pub fn deadline(&self) -> Option<Instant> {
        self.end().filter(|_| self.taken < self.text.len())
    }

    /// No more keys have come by `now`.
    pub fn pause_until(&mut self, now: Instant, inputs: &mut Vec<Input>) {
        if self.end().is_some_and(|end| end <= now) {
            self.flush(inputs);
        }
    }

    fn end(&self) -> Option<Instant> {
        let is_long = self.text.len() - self.taken >= LONG_BURST;
        Some(self.last? + if is_long { GAP_IN_A_LONG_BURST } else { GAP })
    }

    pub fn flush(&mut self, inputs: &mut Vec<Input>) {
        let Self { text, taken, .. } = std::mem::take(self);
        if text[taken..].chars().count() >= SHORTEST_BURST {
            inputs.push(Input::Burst { text, taken });
        } else {
            inputs.extend(
                text[taken..]
                    .chars()
                    .map(|character| Input::Key(Key::typing(character))),
            );
        }
    }
}
