//! Cutting the terminal's bytes into keys and escape sequences, however reads split or join them.
//!
//! crossterm's own reader takes the end of a read for the end of a sequence, and so lets the rest of
//! one act as keys.

use std::time::{Duration, Instant};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// An Esc with nothing after it for this long is the key.
const LONE_ESC: Duration = Duration::from_millis(40);
/// For this long after it, the rest of a sequence may still be on its way over a slow link.
const LATE_REST: Duration = Duration::from_secs(2);
/// What then follows is taken to be typed if it stops for this long, or fits no sequence.
const TYPING_PAUSE: Duration = Duration::from_millis(150);
/// What is surely a sequence is dropped if it stops for this long.
const NEVER_ENDED: Duration = Duration::from_secs(5);
/// No key, mouse report or reply that concerns us comes near this.
const LONGEST_SEQUENCE: usize = 4096;

#[derive(PartialEq, Eq, Debug)]
pub enum Token {
    /// The bytes of one key, or of one whole sequence.
    Bytes(Vec<u8>),
    Paste(String),
}

#[derive(Default)]
pub struct Splitter {
    /// The start of a sequence or a character.
    pending: Vec<u8>,
    /// When its last byte came.
    since: Option<Instant>,
    /// Its Esc has been passed on as a key already.
    esc_is_spent: bool,
}

/// What the pending bytes are.
enum Fit {
    Whole,
    Unfinished,
    /// The last byte is no part of what came before it.
    Broken,
}

impl Splitter {
    pub fn feed(&mut self, bytes: &[u8], now: Instant, tokens: &mut Vec<Token>) {
        self.pause_until(now, tokens);
        for &byte in bytes {
            self.push(byte, tokens);
        }
        self.since = Some(now);
    }

    /// When the pending bytes will have waited long enough for their rest.
    pub fn deadline(&self) -> Option<Instant> {
        let wait = match self.pending[..] {
            [] => return None,
            [ESC] if self.esc_is_spent => LATE_REST,
            [ESC] | [ESC, b'P' | b'_'] => LONE_ESC,
            _ if self.may_be_typed() => TYPING_PAUSE,
            _ => NEVER_ENDED,
        };
        Some(self.since? + wait)
    }

    /// No more bytes have come by `now`.
    pub fn pause_until(&mut self, now: Instant, tokens: &mut Vec<Token>) {
        while self.deadline().is_some_and(|deadline| deadline <= now) {
            match self.pending[..] {
                [ESC] if !self.esc_is_spent => {
                    tokens.push(Token::Bytes(vec![ESC]));
                    self.esc_is_spent = true;
                }
                // With Alt, these are keys.
                [ESC, b'P' | b'_'] => tokens.push(Token::Bytes(self.take())),
                _ if self.pending.starts_with(PASTE_START) => tokens.push(paste(&self.take())),
                _ => self.give_up(tokens),
            }
        }
    }

    fn push(&mut self, byte: u8, tokens: &mut Vec<Token>) {
        self.pending.push(byte);
        if self.pending.starts_with(PASTE_START) {
            if self.pending.ends_with(PASTE_END) {
                tokens.push(paste(&self.take()));
            }
            return;
        }
        match self.fit() {
            Fit::Unfinished if self.pending.len() < LONGEST_SEQUENCE => {}
            Fit::Whole if self.may_be_typed() && !is_key_sequence(&self.pending) => {
                self.give_up(tokens)
            }
            Fit::Whole => tokens.push(Token::Bytes(self.take())),
            Fit::Unfinished | Fit::Broken => {
                self.pending.pop();
                let was_alone = self.pending.is_empty();
                self.give_up(tokens);
                if !was_alone {
                    self.push(byte, tokens);
                }
            }
        }
    }

    fn fit(&self) -> Fit {
        match self.pending[..] {
            [ESC] | [ESC, b'[' | b']' | b'O'] => Fit::Unfinished,
            // tmux holds an Esc back, and sends it joined to whatever comes next.
            [ESC, ESC] => Fit::Broken,
            [ESC, _] if self.esc_is_spent => Fit::Broken,
            [ESC, b'P' | b'_'] => Fit::Unfinished,
            [ESC, b'[', ref rest @ ..] => self.fit_control_sequence(rest),
            [ESC, b'O', .., b'0'..=b'9' | b';'] => Fit::Unfinished,
            [ESC, b'O', .., b'@'..=b'~'] => Fit::Whole,
            [ESC, b'O', ..] => Fit::Broken,
            [ESC, b']', ref rest @ ..] if !rest.contains(&b';') => match rest {
                [.., b'0'..=b'9'] if rest.len() <= 4 => Fit::Unfinished,
                _ => Fit::Broken,
            },
            [ESC, b']' | b'P' | b'_', ref rest @ ..] => match rest {
                [.., BELL] | [.., ESC, b'\\'] => Fit::Whole,
                [.., ESC, _] => Fit::Broken,
                [.., ESC | b' '..] => Fit::Unfinished,
                _ => Fit::Broken,
            },
            [ESC, ref character @ ..] | ref character => match str::from_utf8(character) {
                Ok(_) => Fit::Whole,
                Err(error) if error.error_len().is_none() => Fit::Unfinished,
                Err(_) => Fit::Broken,
            },
        }
    }

    /// `rest` follows `ESC [`.
    fn fit_control_sequence(&self, rest: &[u8]) -> Fit {
        match rest {
            [b'['] if self.esc_is_spent => Fit::Broken,
            // The old kind of mouse report has three bytes of any value, and the Linux console's
            // function keys have a second bracket.
            [b'M', _, _, _] | [b'[', _] => Fit::Whole,
            [b'M', ..] | [b'['] => Fit::Unfinished,
            [.., b'@'..=b'~'] => Fit::Whole,
            [.., b'0'..=b'?'] => Fit::Unfinished,
            [.., b' '..=b'/'] if !self.may_be_typed() => Fit::Unfinished,
            _ => Fit::Broken,
        }
    }

    /// After the Esc key, `[`, `]` and digits are keys of ours too. Nobody types `<` or `;` there.
    fn may_be_typed(&self) -> bool {
        self.esc_is_spent && !self.pending.iter().any(|byte| b"<;".contains(byte))
    }

    /// The pending bytes are no sequence. They are passed on only if they may have been typed.
    fn give_up(&mut self, tokens: &mut Vec<Token>) {
        let may_be_typed = self.may_be_typed();
        let pending = self.take();
        match pending[..] {
            [ESC, ref typed @ ..] if may_be_typed => {
                tokens.extend(typed.iter().map(|&byte| Token::Bytes(vec![byte])))
            }
            [ESC] => tokens.push(Token::Bytes(pending)),
            // A string was cut off by the start of another sequence.
            [_, .., ESC] => self.pending.push(ESC),
            _ => {}
        }
    }

    fn take(&mut self) -> Vec<u8> {
        self.esc_is_spent = false;
        std::mem::take(&mut self.pending)
    }
}

/// An arrow, a function key or the like, as terminals really send them.
fn is_key_sequence(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [ESC, b'[', b'A'..=b'D' | b'F' | b'H' | b'I' | b'O' | b'Z']
            | [ESC, b'[', b'M', ..]
            | [ESC, b'[', .., b'~']
            | [ESC, b'O', _]
    )
}

fn paste(sequence: &[u8]) -> Token {
    let text = &sequence[PASTE_START.len()..];
    Token::Paste(String::from_utf8_lossy(text.strip_suffix(PASTE_END).unwrap_or(text)).into())
}
