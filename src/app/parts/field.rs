//! Editing one line of text.

use tui_input::InputRequest;

use crate::app::input::{Code, Input, Key};

/// Longer than any path.
const MOST_CHARACTERS: usize = 4096;

pub struct TextField {
    state: tui_input::Input,
    most_characters: usize,
}

impl Default for TextField {
    fn default() -> Self {
        Self::new("")
    }
}

impl TextField {
    /// With the caret at the end.
    pub fn new(text: &str) -> Self {
        Self {
            state: text.into(),
            most_characters: MOST_CHARACTERS,
        }
    }

    pub fn limited_to(self, most_characters: usize) -> Self {
        Self {
            most_characters,
            ..self
        }
    }

    pub fn text(&self) -> &str {
        self.state.value()
    }

    /// In a field of `width` columns: how many are scrolled off, and the caret's among the rest.
    pub fn scroll_and_caret(&self, width: usize) -> (usize, usize) {
        let scroll = self.state.visual_scroll(width);
        (scroll, self.state.visual_cursor().saturating_sub(scroll))
    }

    /// False if the input is not for a text field.
    pub fn edit(&mut self, input: &Input) -> bool {
        if let Input::Paste(text) = input {
            for character in text.trim().chars().take(self.most_characters) {
                self.insert(character);
            }
        } else if let Some(character) = input.key().and_then(Key::character) {
            self.insert(character);
        } else if let Some(request) = input.key().and_then(request_of) {
            self.state.handle(request);
        } else {
            return false;
        }
        true
    }

    fn insert(&mut self, character: char) {
        if !character.is_control() && self.text().chars().count() < self.most_characters {
            self.state.handle(InputRequest::InsertChar(character));
        }
    }
}

fn request_of(key: Key) -> Option<InputRequest> {
    Some(match (key.code, key.ctrl) {
        (Code::Backspace, false) if !key.alt => InputRequest::DeletePrevChar,
        (Code::Backspace, _) | (Code::Char('w'), true) => InputRequest::DeletePrevWord,
        (Code::Char('u'), true) => InputRequest::DeleteLine,
        (Code::Char('k'), true) => InputRequest::DeleteTillEnd,
        (Code::Delete, _) => InputRequest::DeleteNextChar,
        (Code::Left, _) => InputRequest::GoToPrevChar,
        (Code::Right, _) => InputRequest::GoToNextChar,
        (Code::Home, _) | (Code::Char('a'), true) => InputRequest::GoToStart,
        (Code::End, _) | (Code::Char('e'), true) => InputRequest::GoToEnd,
        _ => return None,
    })
}
