//! Input that is waiting its turn, and what each piece of it may do.

use std::collections::VecDeque;

use super::bursts::{Dropped, Reason};
use super::component::Escape;
use super::input::{Code, Input, Key};
use super::stack::InputSource;

pub struct Queued {
    pub input: Input,
    /// How many frames had been drawn when it came. It can answer no later question.
    pub frame: u64,
    pub source: InputSource,
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Queued>,
    pub frames_drawn: u64,
}

impl Queue {
    pub fn push(&mut self, input: Input) {
        self.waiting.push_back(Queued {
            input,
            frame: self.frames_drawn,
            source: InputSource::Deliberate,
        });
    }

    pub fn pop(&mut self) -> Option<Queued> {
        self.waiting.pop_front()
    }

    /// Puts the keys of a burst first in line.
    pub fn push_as_keys(&mut self, text: &str, frame: u64) {
        for character in text.chars().rev() {
            let input = Input::Key(Key::typing(character));
            self.waiting.push_front(Queued {
                input,
                frame,
                source: InputSource::FromBurst,
            });
        }
    }

    /// Takes out what is left of the burst in hand.
    pub fn drop_burst(&mut self) -> String {
        let is_of_burst = |queued: &&Queued| queued.source == InputSource::FromBurst;
        let count = self.waiting.iter().take_while(is_of_burst).count();
        self.drop_first(count)
    }

    /// Gives the text that those inputs would have typed.
    fn drop_first(&mut self, count: usize) -> String {
        let dropped = self.waiting.drain(..count);
        dropped
            .filter_map(|queued| queued.input.key()?.text())
            .collect()
    }

    pub fn mark_all_as_burst(&mut self) {
        for queued in &mut self.waiting {
            queued.source = InputSource::FromBurst;
        }
    }

    /// Takes out the key that ends a wait, if one has come.
    pub fn pop_escape(&mut self, escape: Escape, dropped: &mut Dropped) -> Option<Queued> {
        let is_ctrl_c = |queued: &Queued| {
            queued
                .input
                .key()
                .is_some_and(|key| key.ctrl && key.code == Code::Char('c'))
        };
        let is_esc = |queued: &Queued| queued.input.key().is_some_and(|key| key.code == Code::Esc);
        match escape {
            Escape::NotNeeded => None,
            Escape::Cancel => {
                let last = self
                    .waiting
                    .iter()
                    .rposition(|queued| is_ctrl_c(queued) || is_esc(queued))?;
                dropped.note_text(Reason::Cancelled, &self.drop_first(last));
                self.pop()
            }
            Escape::Interrupt => {
                let first = self.waiting.iter().position(is_ctrl_c)?;
                let interrupt = self.waiting.remove(first)?;
                // It ends the wait and no more, however often an impatient user has pressed it.
                self.waiting.retain(|queued| !is_ctrl_c(queued));
                Some(Queued {
                    input: Input::Key(Code::Esc.into()),
                    ..interrupt
                })
            }
        }
    }
}
