//! The thread that reads the terminal, and turns its events into the app's.

use std::sync::mpsc::Sender;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::{Message, colours};
use crate::app::{Code, Event, Input, Key};

pub fn read_until_closed(messages: &Sender<Message>) {
    let mut answer = AnswerFilter::default();
    while let Ok(event) = event::read() {
        let translated = match event {
            event::Event::Key(key) => key_of(key).map(|key| answer.take(key)).unwrap_or_default(),
            event::Event::Paste(text) => vec![Message::Event(Event::Input(Input::Paste(text)))],
            // crossterm listens only from its first read on, so where there are signals, ours is used.
            event::Event::Resize(..) if cfg!(not(unix)) => vec![Message::Resized],
            event::Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    vec![Message::Click {
                        x: mouse.column,
                        y: mouse.row,
                    }]
                }
                MouseEventKind::ScrollUp => vec![Message::Event(Event::Input(Input::Scroll(-1)))],
                MouseEventKind::ScrollDown => vec![Message::Event(Event::Input(Input::Scroll(1)))],
                _ => continue,
            },
            _ => continue,
        };
        for message in translated {
            let _ = messages.send(message);
        }
    }
    let _ = messages.send(Message::Lost("the terminal has closed"));
}

fn key_of(event: KeyEvent) -> Option<Key> {
    let foreign = KeyModifiers::SUPER | KeyModifiers::HYPER | KeyModifiers::META;
    if event.kind == KeyEventKind::Release || event.modifiers.intersects(foreign) {
        return None;
    }
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    let code = match event.code {
        // Some terminals send these for Backspace, and for an Enter typed before raw mode began.
        KeyCode::Char('h') if ctrl && !alt => return Some(Code::Backspace.into()),
        KeyCode::Char('j') if ctrl && !alt => return Some(Code::Enter.into()),
        // Windows reports AltGr as Ctrl+Alt.
        KeyCode::Char(symbol) if cfg!(windows) && ctrl && alt && !symbol.is_alphanumeric() => {
            return Some(symbol.into());
        }
        KeyCode::Char(character) => Code::Char(character),
        KeyCode::F(number) => Code::Function(number),
        KeyCode::Enter => Code::Enter,
        KeyCode::Tab => Code::Tab,
        KeyCode::BackTab => Code::BackTab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Insert => Code::Insert,
        KeyCode::Esc => Code::Esc,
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

/// crossterm reads the terminal's answer about its background as keys: Alt+], the text, and then
/// Ctrl+G or Alt+\. They must not reach the board.
#[derive(Default)]
struct AnswerFilter(Option<String>);

impl AnswerFilter {
    const START: &str = "11;rgb";
    const LONGEST: usize = 32;

    fn take(&mut self, key: Key) -> Vec<Message> {
        let pressed = |key| Message::Event(Event::Input(Input::Key(key)));
        let Some(mut text) = self.0.take() else {
            self.0 = (key.alt && key.code == Code::Char(']')).then(String::new);
            return self.0.is_none().then(|| pressed(key)).into_iter().collect();
        };
        if (key.ctrl && key.code == Code::Char('g')) || (key.alt && key.code == Code::Char('\\')) {
            return colours::answered_background(&text)
                .map(Message::Background)
                .into_iter()
                .collect();
        }
        let is_expected = |next: &char| match Self::START
            .get(text.len()..)
            .and_then(|rest| rest.chars().next())
        {
            Some(expected) => *next == expected,
            None => {
                text.len() < Self::LONGEST && (next.is_ascii_hexdigit() || ":/".contains(*next))
            }
        };
        match key.character().filter(is_expected) {
            Some(next) => {
                text.push(next);
                self.0 = Some(text);
                Vec::new()
            }
            None => text
                .chars()
                .map(Key::from)
                .chain([key])
                .map(pressed)
                .collect(),
        }
    }
}
