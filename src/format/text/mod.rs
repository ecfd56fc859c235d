//! The first stage of reading: bytes become lines of text, and characters get their roles.

mod encoding;
mod fields;
mod input;
mod line;
mod symbols;

pub use encoding::{Utf16, decoded};
pub use fields::{ends_within_quotes, fields};
pub use input::Input;
pub use line::{FOREIGN, Line, fold, range_in};
pub use symbols::{
    EMPTY_FIELD, are_digits_and_dots, cell_value, is_bar, is_blank, is_cell, is_date, is_separator,
    odd_blank, runs, words,
};
