//! A line of text to edit, and a list to move through.

use std::cell::Cell;
use std::ops::Range;

use tui_input::InputRequest;

use crate::app::input::{Code, Input, Key, Keymap};
use crate::board::Digit;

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
    /// A field with `text` in it, and the caret at the end.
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

    /// Applies an input. False if the input is not for a text field.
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

/// The size of a page until a list has been drawn.
const USUAL_PAGE: usize = 8;

/// The rows of a list that are on screen. Only drawing knows how many fit, so it keeps this up.
#[derive(Default)]
pub struct Viewport {
    first: Cell<usize>,
    rows: Cell<Option<usize>>,
}

impl Viewport {
    /// Scrolls no further than it must to have `selected` among `rows` rows, and gives those.
    pub fn show(&self, selected: usize, count: usize, rows: usize) -> Range<usize> {
        let lowest = (selected + 1).saturating_sub(rows);
        let first = self
            .first
            .get()
            .max(lowest)
            .min(selected)
            .min(count.saturating_sub(rows));
        self.first.set(first);
        self.rows.set(Some(rows));
        first..count.min(first + rows)
    }

    pub fn page(&self) -> usize {
        self.rows.get().unwrap_or(USUAL_PAGE).max(1)
    }

    /// Rows down, for the keys and the wheel that move through a list.
    pub fn rows_moved(&self, input: &Input) -> Option<isize> {
        if let Input::Scroll(rows) = *input {
            return Some(rows);
        }
        match input.key()?.plain()? {
            Code::Up => Some(-1),
            Code::Down => Some(1),
            Code::PageUp => Some(-(self.page() as isize)),
            Code::PageDown => Some(self.page() as isize),
            _ => None,
        }
    }
}

/// In a short list with no text field, the user's own keys move too.
pub fn rows_moved(input: &Input, keymap: &Keymap) -> Option<isize> {
    let own_keys = || input.direction(keymap).map(|(down, _)| down);
    Viewport::default().rows_moved(input).or_else(own_keys)
}

pub fn stepped(selected: usize, rows: isize, count: usize) -> usize {
    selected
        .saturating_add_signed(rows)
        .min(count.saturating_sub(1))
}

/// The item of a short, numbered list that was clicked, or whose digit was pressed.
pub fn picked(input: &Input, count: usize) -> Option<usize> {
    let numbered = input.key().and_then(Key::digit).map(Digit::index);
    input.clicked_item().or(numbered).filter(|&at| at < count)
}

/// The option `steps` on from `current`, going round.
pub fn cycled<T: Copy + PartialEq>(options: &[T], current: T, steps: isize) -> T {
    let at = options
        .iter()
        .position(|&option| option == current)
        .unwrap_or(0) as isize;
    options[(at + steps).rem_euclid(options.len() as isize) as usize]
}
