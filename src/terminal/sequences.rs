//! Cutting the terminal's bytes into keys and escape sequences, however reads split or join them.
//!
//! crossterm's own reader takes the end of a read for the end of a sequence, and so lets the rest of
//! one act as keys. Here an unfinished sequence waits for its rest. But what comes after a pause may
//! as well be typing, so it is only held: unless it completes a sequence that terminals really send,
//! it is given back as keys.

use std::time::Instant;

use crate::app::SHORTEST_BURST;
use crate::app::timeouts::{GAP, LATE_REST, LONE_ESC, STALLED_PASTE, TYPING_PAUSE};

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// A key's sequence is shorter than this.
const LONGEST_KEY: usize = 8;
/// No key, mouse report or reply that concerns us comes near this.
const LONGEST_SEQUENCE: usize = 4096;

#[derive(PartialEq, Eq, Debug)]
pub enum Token {
    /// The bytes of one key, or of one whole sequence.
    Bytes(Vec<u8>),
    Paste(String),
}

/// Tokens, each with the time at which its last byte came.
pub type Tokens = Vec<(Token, Instant)>;

#[derive(Default)]
pub struct SequenceParser {
    pending: Option<Pending>,
}

/// The start of a sequence or a character.
struct Pending {
    bytes: Vec<u8>,
    /// The times at which the first and the last byte came.
    first: Instant,
    last: Instant,
    /// The bytes at the end that may have been typed, with the time of each.
    held: Vec<(u8, Instant)>,
    /// How many bytes at the end came with no gap between them.
    run: usize,
    /// Whether the Esc at the start has been passed on as a key already.
    esc_is_spent: bool,
}

/// What the pending bytes are.
enum Fit {
    Whole,
    Unfinished,
    /// The last byte is no part of what came before it.
    Broken,
}

impl SequenceParser {
    pub fn feed(&mut self, bytes: &[u8], now: Instant, tokens: &mut Tokens) {
        self.pause_until(now, tokens);
        for &byte in bytes {
            self.push(byte, now, tokens);
        }
    }

    /// When the pending bytes will have waited long enough for their rest.
    pub fn deadline(&self) -> Option<Instant> {
        self.pending.as_ref().map(Pending::deadline)
    }

    /// Notes that no more bytes have come by `now`.
    pub fn pause_until(&mut self, now: Instant, tokens: &mut Tokens) {
        while let Some(pending) = self
            .pending
            .as_mut()
            .filter(|pending| pending.deadline() <= now)
        {
            if pending.bytes == [ESC] && !pending.esc_is_spent {
                pending.esc_is_spent = true;
                tokens.push((Token::Bytes(vec![ESC]), pending.first));
            } else {
                self.give_up(tokens);
            }
        }
    }

    /// Gives back what is held, since no more bytes will come.
    pub fn flush(&mut self, tokens: &mut Tokens) {
        while self.pending.is_some() {
            self.give_up(tokens);
        }
    }

    fn push(&mut self, byte: u8, time: Instant, tokens: &mut Tokens) {
        let mut pending = self.pending.take().unwrap_or_else(|| Pending::new(time));
        pending.add(byte, time);
        match pending.fit() {
            Fit::Unfinished => {
                pending.keep_what_nobody_typed();
                self.pending = Some(pending);
            }
            Fit::Whole if pending.held.is_empty() || pending.is_really_sent() => {
                tokens.push((token(pending.bytes), time))
            }
            Fit::Broken if pending.bytes.len() == 1 => {}
            Fit::Whole | Fit::Broken => {
                // The last byte starts anew, and so does an Esc that has cut a string off.
                let esc_time = if pending.held.is_empty() {
                    time
                } else {
                    pending.first
                };
                if pending.held.is_empty() {
                    pending.held.push((byte, time));
                }
                if pending.held.len() == 1 && matches!(pending.bytes[..], [_, .., ESC, _]) {
                    pending.held.insert(0, (ESC, esc_time));
                }
                self.pending = Some(pending);
                self.give_up(tokens);
            }
        }
    }

    /// The pending bytes are no sequence. Whatever among them is a key is passed on.
    fn give_up(&mut self, tokens: &mut Tokens) {
        let Some(mut pending) = self.pending.take() else {
            return;
        };
        pending
            .bytes
            .truncate(pending.bytes.len() - pending.held.len());
        // With one character after it, an Esc stands for Alt.
        let is_key =
            matches!(pending.bytes[..], [ESC] | [ESC, b' '..=b'~']) && !pending.esc_is_spent;
        if is_key
            || pending.bytes.starts_with(PASTE_START) && pending.bytes.len() > PASTE_START.len()
        {
            tokens.push((token(pending.bytes), pending.first));
        }
        for (byte, time) in pending.held {
            self.feed(&[byte], time, tokens);
        }
    }
}

impl Pending {
    fn new(time: Instant) -> Self {
        Self {
            bytes: Vec::new(),
            first: time,
            last: time,
            held: Vec::new(),
            run: 0,
            esc_is_spent: false,
        }
    }

    fn add(&mut self, byte: u8, time: Instant) {
        let is_after_gap = time >= self.last + GAP;
        if is_after_gap || !self.held.is_empty() {
            self.held.push((byte, time));
        }
        self.run = if is_after_gap { 1 } else { self.run + 1 };
        self.bytes.push(byte);
        self.last = time;
    }

    fn is_paste(&self) -> bool {
        self.bytes.starts_with(PASTE_START)
    }

    fn deadline(&self) -> Instant {
        match (&self.bytes[..], self.held.first()) {
            ([ESC], _) if !self.esc_is_spent => self.first + LONE_ESC,
            ([ESC, b'P' | b'_'], None) => self.first + LONE_ESC,
            (_, None) if self.is_paste() => self.last + STALLED_PASTE,
            (_, None) => self.first + LATE_REST,
            (_, Some(&(_, first_held))) => {
                let start = if self.is_paste() {
                    first_held
                } else {
                    self.first
                };
                (start + LATE_REST).min(self.last + TYPING_PAUSE)
            }
        }
    }

    /// Stops holding bytes once a burst shows them to be part of a paste or of a long sequence.
    fn keep_what_nobody_typed(&mut self) {
        if self.held.is_empty() {
            return;
        }
        let run = &self.bytes[self.bytes.len() - self.run..];
        let characters = String::from_utf8_lossy(run).chars().count();
        let is_burst = characters
            >= if run[0] == ESC {
                LONGEST_KEY
            } else {
                SHORTEST_BURST
            };
        let has_parameters = run.iter().any(|byte| b";<".contains(byte));
        if self.bytes == PASTE_START || (is_burst && (self.is_paste() || has_parameters)) {
            self.held.clear();
        }
    }

    fn fit(&self) -> Fit {
        if self.is_paste() {
            return if self.bytes.ends_with(PASTE_END) {
                Fit::Whole
            } else {
                Fit::Unfinished
            };
        }
        if self.bytes.len() > LONGEST_SEQUENCE || self.is_plainly_typing() {
            return Fit::Broken;
        }
        match self.bytes[..] {
            [ESC] | [ESC, b'[' | b']' | b'O'] => Fit::Unfinished,
            // tmux holds an Esc back, and sends it joined to whatever comes next.
            [ESC, ESC] => Fit::Broken,
            [ESC, _] if !self.held.is_empty() => Fit::Broken,
            [ESC, b'P' | b'_'] => Fit::Unfinished,
            [ESC, b'[', ref rest @ ..] => fit_control_sequence(rest),
            [ESC, b'O', .., b'0'..=b'9' | b';'] => Fit::Unfinished,
            [ESC, b'O', .., b'@'..=b'~'] => Fit::Whole,
            [ESC, b'O', ..] => Fit::Broken,
            [ESC, b']', ref rest @ ..] if !rest.contains(&b';') => match rest {
                [.., b'0'..=b'9'] if rest.len() <= 4 => Fit::Unfinished,
                _ => Fit::Broken,
            },
            [ESC, b']', b';'] => Fit::Broken,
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

    /// No sequence that concerns us has a blank or five digits in a row, so a puzzle need not wait.
    fn is_plainly_typing(&self) -> bool {
        let newest = || self.held.iter().rev().map(|&(byte, _)| byte);
        matches!(newest().next(), Some(b'.' | b',' | b' ')) && !self.bytes.starts_with(b"\x1b[M")
            || newest().take_while(u8::is_ascii_digit).count() >= 5
    }

    /// Whether the whole sequence is one that terminals send, and that typing could hardly have made.
    fn is_really_sent(&self) -> bool {
        let [ESC, kind, ref rest @ ..] = self.bytes[..] else {
            return true;
        };
        match (kind, rest) {
            // The old kind of mouse report ends in any three bytes.
            (b'[', [b'M', _, _, _]) => {
                self.run > 1 && rest.iter().all(|byte| matches!(byte, b' '..=b'~'))
            }
            (
                b'[' | b'O',
                [b'A'..=b'D' | b'F' | b'H']
                | [b'1', b';', _, b'A'..=b'D' | b'F' | b'H' | b'P'..=b'S'],
            ) => true,
            (
                b'[',
                [b'I' | b'O' | b'Z'] | [b'[', b'A'..=b'E'] | [b'0'..=b'9', .., b'~' | b'$' | b'^'],
            ) => true,
            (b'[', [b'<', .., b'M' | b'm'] | [b'?' | b'>', .., b'c']) => true,
            (b'[', [.., b'R']) => rest.contains(&b';'),
            (b'O', [b'M' | b'P'..=b'S']) => true,
            (b'[' | b'O', _) => false,
            _ => true,
        }
    }
}

/// `rest` follows `ESC [`.
fn fit_control_sequence(rest: &[u8]) -> Fit {
    match rest {
        // The old kind of mouse report has three bytes of any value, and the Linux console's
        // function keys have a second bracket.
        [b'M', _, _, _] | [b'[', _] => Fit::Whole,
        [b'M', ..] | [b'['] => Fit::Unfinished,
        // rxvt ends a key with Shift in a dollar sign.
        [.., b'@'..=b'~'] | [b'0'..=b'9', b'$'] | [b'0'..=b'9', b'0'..=b'9', b'$'] => Fit::Whole,
        [.., b' '..=b'?'] => Fit::Unfinished,
        _ => Fit::Broken,
    }
}

fn token(bytes: Vec<u8>) -> Token {
    match bytes.strip_prefix(PASTE_START) {
        Some(text) => Token::Paste(
            String::from_utf8_lossy(text.strip_suffix(PASTE_END).unwrap_or(text)).into(),
        ),
        None => Token::Bytes(bytes),
    }
}
