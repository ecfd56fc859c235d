//! Editing one line of text.

use tui_input::{Input, InputRequest};

use super::{Code, Event};

/// Longer than any path.
const MOST_CHARACTERS: usize = 4096;

/// False if the input is not for a text field.
pub fn edit(field: &mut Input, input: &Event) -> bool {
    let request = match input {
        Event::Paste(text) => {
            for character in text.trim().chars().take(MOST_CHARACTERS) {
                insert(field, character);
            }
            return true;
        }
        Event::Key(key) => match (key.code, key.ctrl, key.alt) {
            (Code::Char(character), false, false) => {
                insert(field, character);
                return true;
            }
            (Code::Backspace, false, false) => InputRequest::DeletePrevChar,
            (Code::Backspace, ..) | (Code::Char('w'), true, _) => InputRequest::DeletePrevWord,
            (Code::Char('u'), true, _) => InputRequest::DeleteLine,
            (Code::Char('k'), true, _) => InputRequest::DeleteTillEnd,
            (Code::Delete, ..) => InputRequest::DeleteNextChar,
            (Code::Left, ..) => InputRequest::GoToPrevChar,
            (Code::Right, ..) => InputRequest::GoToNextChar,
            (Code::Home, ..) | (Code::Char('a'), true, _) => InputRequest::GoToStart,
            (Code::End, ..) | (Code::Char('e'), true, _) => InputRequest::GoToEnd,
            _ => return false,
        },
        _ => return false,
    };
    field.handle(request);
    true
}

fn insert(field: &mut Input, character: char) {
    if !character.is_control() && field.value().len() < MOST_CHARACTERS {
        field.handle(InputRequest::InsertChar(character));
    }
}

/// Rows down, for the keys and the wheel that move through a list.
pub fn list_step(input: &Event) -> Option<isize> {
    match *input {
        Event::Scroll(rows) => Some(rows),
        Event::Key(key) => match key.plain()? {
            Code::Up => Some(-1),
            Code::Down => Some(1),
            Code::PageUp => Some(-8),
            Code::PageDown => Some(8),
            _ => None,
        },
        _ => None,
    }
}

pub fn stepped(selected: usize, rows: isize, count: usize) -> usize {
    selected
        .saturating_add_signed(rows)
        .min(count.saturating_sub(1))
}
