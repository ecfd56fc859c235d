//! From what the terminal sends to what the user did. It has no clock of its own.

use std::time::Instant;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::screen;
use super::sequences::{ESC, SequenceParser, Token, Tokens};
use crate::app::timeouts::{GAP, GAP_IN_A_LONG_BURST};
use crate::app::{Code, Input, Key, MOST_TAKEN, SHORTEST_BURST};
use crate::view::Background;

#[derive(Debug)]
pub enum TerminalEvent {
    Input(Input),
    Click {
        x: u16,
        y: u16,
        /// Whether Ctrl, Alt or Shift was held. Each terminal keeps some of these for itself.
        is_modified: bool,
    },
    /// The mouse has moved with its button held.
    Drag {
        x: u16,
        y: u16,
    },
    /// The terminal's answer about its background. None if it makes no sense.
    Background(Option<Background>),
}

#[derive(Default)]
pub struct Keyboard {
    sequences: SequenceParser,
    bursts: BurstDetector,
    events: Vec<TerminalEvent>,
}

impl Keyboard {
    /// Takes one read of a terminal that sends bytes.
    pub fn read(&mut self, bytes: &[u8], now: Instant) -> Vec<TerminalEvent> {
        let mut tokens = Vec::new();
        self.sequences.feed(bytes, now, &mut tokens);
        self.take_tokens(tokens);
        self.gather(|bursts, inputs| bursts.pause_until(now, inputs));
        self.bursts.prolong(now);
        std::mem::take(&mut self.events)
    }

    /// Takes the events that a Windows console had ready.
    pub fn read_events(&mut self, events: Vec<event::Event>, now: Instant) -> Vec<TerminalEvent> {
        self.gather(|bursts, inputs| bursts.pause_until(now, inputs));
        let is_alone = events.iter().filter(|event| event.is_key_press()).count() == 1;
        for event in events {
            self.take_event(event, is_alone, now);
        }
        std::mem::take(&mut self.events)
    }

    /// When [`Self::pause_until`] will next have something to give.
    pub fn deadline(&self) -> Option<Instant> {
        [self.sequences.deadline(), self.bursts.deadline()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Nothing more has come by `now`.
    pub fn pause_until(&mut self, now: Instant) -> Vec<TerminalEvent> {
        let mut tokens = Vec::new();
        self.sequences.pause_until(now, &mut tokens);
        self.take_tokens(tokens);
        self.gather(|bursts, inputs| bursts.pause_until(now, inputs));
        std::mem::take(&mut self.events)
    }

    /// The keys that are held back, as the program ends.
    pub fn flush(&mut self) -> Vec<TerminalEvent> {
        let mut tokens = Vec::new();
        self.sequences.flush(&mut tokens);
        self.take_tokens(tokens);
        self.gather(BurstDetector::flush);
        std::mem::take(&mut self.events)
    }

    /// Keys that were held keep the pace at which they came, so that they make no burst.
    fn take_tokens(&mut self, tokens: Tokens) {
        let is_alone = tokens.len() == 1;
        for (token, now) in tokens {
            self.gather(|bursts, inputs| bursts.pause_until(now, inputs));
            match token {
                Token::Paste(text) => self.push(TerminalEvent::Input(Input::Paste(text))),
                Token::Bytes(bytes) => match bytes.strip_prefix(screen::BACKGROUND_ANSWER) {
                    Some(answer) => {
                        let background =
                            screen::answered_background(&String::from_utf8_lossy(answer));
                        self.events.push(TerminalEvent::Background(background));
                    }
                    None => {
                        if let Some(event) = event_of(&bytes) {
                            self.take_event(event, is_alone, now);
                        }
                    }
                },
            }
        }
    }

    fn take_event(&mut self, event: event::Event, is_alone: bool, now: Instant) {
        match event {
            event::Event::Key(key) => {
                if let Some(key) = key_of(key) {
                    self.gather(|bursts, inputs| bursts.key(key, is_alone, now, inputs));
                }
            }
            event::Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => self.push(TerminalEvent::Click {
                    x: mouse.column,
                    y: mouse.row,
                    is_modified: !mouse.modifiers.is_empty(),
                }),
                MouseEventKind::Drag(MouseButton::Left) => self.push(TerminalEvent::Drag {
                    x: mouse.column,
                    y: mouse.row,
                }),
                MouseEventKind::ScrollUp => self.push(TerminalEvent::Input(Input::Scroll(-1))),
                MouseEventKind::ScrollDown => self.push(TerminalEvent::Input(Input::Scroll(1))),
                _ => {}
            },
            _ => {}
        }
    }

    /// Adds an event after the keys that came before it.
    fn push(&mut self, events: TerminalEvent) {
        self.gather(BurstDetector::flush);
        self.events.push(events);
    }

    fn gather(&mut self, step: impl FnOnce(&mut BurstDetector, &mut Vec<Input>)) {
        let mut inputs = Vec::new();
        step(&mut self.bursts, &mut inputs);
        self.events
            .extend(inputs.into_iter().map(TerminalEvent::Input));
    }
}

/// What one key or sequence means. None for one that we have no use for.
fn event_of(bytes: &[u8]) -> Option<event::Event> {
    match *bytes {
        // The library would wait for the rest of a sequence here, and take a string for a key.
        [ESC, symbol @ (b'[' | b']' | b'O' | b'P' | b'_')] => Some(event::Event::Key(
            KeyEvent::new(KeyCode::Char(symbol.into()), KeyModifiers::ALT),
        )),
        [ESC, b']' | b'P' | b'_', ..] => None,
        _ => terminput_crossterm::to_crossterm(terminput::Event::parse_from(bytes).ok()??).ok(),
    }
}

fn key_of(event: KeyEvent) -> Option<Key> {
    let foreign = KeyModifiers::SUPER | KeyModifiers::HYPER | KeyModifiers::META;
    if event.kind == KeyEventKind::Release || event.modifiers.intersects(foreign) {
        return None;
    }
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let code = match event.code {
        // Some terminals send these for Backspace, and for an Enter typed before raw mode began.
        KeyCode::Char('h') if ctrl && !alt => return Some(Code::Backspace.into()),
        KeyCode::Char('j') if ctrl && !alt => return Some(Code::Enter.into()),
        // Windows reports AltGr as Ctrl+Alt.
        KeyCode::Char(symbol)
            if ctrl && alt && (symbol.is_ascii_punctuation() || !symbol.is_ascii()) =>
        {
            return Some(symbol.into());
        }
        KeyCode::Char(character) => Code::Char(character),
        KeyCode::F(number) => Code::Function(number),
        KeyCode::Enter => Code::Enter,
        KeyCode::Tab => Code::Tab,
        KeyCode::BackTab => Code::BackTab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        // With Shift it means paste, and some consoles pass it on all the same.
        KeyCode::Insert if !shift => Code::Insert,
        KeyCode::Esc => Code::Esc,
        KeyCode::Up if shift => Code::ShiftUp,
        KeyCode::Down if shift => Code::ShiftDown,
        KeyCode::Left if shift => Code::ShiftLeft,
        KeyCode::Right if shift => Code::ShiftRight,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        _ => return None,
    };
    Some(Key { code, ctrl, alt })
}

/// From this many characters on, a burst may pause for longer.
const LONG_BURST: usize = 8;

/// Notices text that arrives faster than anyone types. On Windows, and in some terminals, that is how a
/// paste comes.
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

    /// Notes that no more keys have come by `now`.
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
