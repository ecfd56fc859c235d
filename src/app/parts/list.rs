//! Moving through a list.

use std::cell::Cell;
use std::ops::Range;

use crate::app::input::{Code, Input, Key, Keymap};
use crate::board::Digit;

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
