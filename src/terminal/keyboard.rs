//! Reads the terminal with crossterm, and says what the user did.
//!
//! It adds one rule to crossterm's events. Characters that come faster than anyone types are gathered
//! into a burst, because that is how a paste arrives on Windows and in some terminals. The app then
//! decides whether the burst is a board, bunched typing, or prose that must run no commands.

use std::io;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::app::{Code, Input, Key};

/// Two keys can be rolled together by hand, but not three.
const SHORTEST_BURST: usize = 3;
/// Characters closer than this were not typed one by one. A held key repeats ten times more slowly.
/// crossterm sleeps for whole milliseconds and spins through the rest, so each gap is just over a whole.
const GAP: Duration = Duration::from_micros(3_030);
/// A burst of this many characters may come over a network in parts, so it may pause for longer.
const LONG_BURST: usize = 8;
pub const GAP_IN_A_LONG_BURST: Duration = Duration::from_micros(40_030);
/// This only finds what has come already. Given no time at all, crossterm would not look.
const NO_WAIT: Duration = Duration::from_micros(2);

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
    Resized,
}

/// crossterm notices a change of size only once it has been asked for an event.
pub fn listen_for_resizing() {
    let _ = event::poll(Duration::ZERO);
}

/// The work of the thread that reads the terminal. Keys that came together are sent together, so that no
/// frame is drawn between them, and the second cannot answer a question that the first asks.
pub fn read_until_closed(send: impl Fn(Vec<TerminalEvent>)) {
    let mut keyboard = Keyboard::default();
    loop {
        let next = next_event(keyboard.patience());
        let is_closed = next.is_err();
        let events = keyboard.take(next.unwrap_or(None));
        if !events.is_empty() {
            send(events);
        }
        if is_closed {
            return;
        }
    }
}

fn next_event(patience: Option<Duration>) -> io::Result<Option<Event>> {
    match patience {
        Some(time) if !event::poll(time)? => Ok(None),
        _ => event::read().map(Some),
    }
}

/// The characters that have come close together. It has no clock of its own.
#[derive(Default)]
pub struct Keyboard {
    text: String,
    /// Whether the first of them has been passed on as a key.
    is_first_taken: bool,
}

impl Keyboard {
    /// How long to wait for the next event before reporting a pause. None means for ever.
    pub fn patience(&self) -> Option<Duration> {
        match self.text.len() {
            0 => None,
            _ if self.holds_a_quick_key() => Some(NO_WAIT),
            1..LONG_BURST => Some(GAP),
            _ => Some(GAP_IN_A_LONG_BURST),
        }
    }

    /// Takes the next event, or None for a pause, and gives what is now known to have happened.
    pub fn take(&mut self, event: Option<Event>) -> Vec<TerminalEvent> {
        let meant = match event.map(meaning_of) {
            None if self.holds_a_quick_key() => {
                self.is_first_taken = true;
                return as_keys(&self.text);
            }
            None => None,
            Some(None) => return Vec::new(),
            Some(meant) => meant,
        };
        if let Some(TerminalEvent::Input(Input::Key(key))) = &meant
            && let Some(character) = key.text()
        {
            self.text.push(character);
            return Vec::new();
        }
        let mut events = std::mem::take(self).into_events();
        events.extend(meant);
        events
    }

    /// Digits and moves must not lag, and can be taken back. Any other key waits to see if more follow.
    fn holds_a_quick_key(&self) -> bool {
        !self.is_first_taken
            && matches!(self.text.as_bytes(), [key] if b"0123456789., hjkl".contains(key))
    }

    fn into_events(self) -> Vec<TerminalEvent> {
        if self.text.chars().count() < SHORTEST_BURST {
            return as_keys(&self.text[usize::from(self.is_first_taken)..]);
        }
        vec![TerminalEvent::Input(Input::Burst {
            text: self.text,
            is_first_taken: self.is_first_taken,
        })]
    }
}

fn as_keys(text: &str) -> Vec<TerminalEvent> {
    text.chars()
        .map(|character| TerminalEvent::Input(Input::Key(Key::typing(character))))
        .collect()
}

/// None for an event that ninefold has no use for.
fn meaning_of(event: Event) -> Option<TerminalEvent> {
    Some(match event {
        Event::Key(key) => TerminalEvent::Input(Input::Key(key_of(key)?)),
        Event::Paste(text) => TerminalEvent::Input(Input::Paste(text)),
        Event::Resize(..) => TerminalEvent::Resized,
        Event::Mouse(mouse) => {
            let (x, y) = (mouse.column, mouse.row);
            let is_modified = !mouse.modifiers.is_empty();
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    TerminalEvent::Click { x, y, is_modified }
                }
                MouseEventKind::Drag(MouseButton::Left) => TerminalEvent::Drag { x, y },
                MouseEventKind::ScrollUp => TerminalEvent::Input(Input::Scroll(-1)),
                MouseEventKind::ScrollDown => TerminalEvent::Input(Input::Scroll(1)),
                _ => return None,
            }
        }
        Event::FocusGained | Event::FocusLost => return None,
    })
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
