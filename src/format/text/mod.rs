//! This is the first stage of reading. Bytes become lines of text, and each character gets its role: a
//! digit, a blank, a separator, or something else.

mod input;
mod line;
mod symbols;

pub use input::{Decoded, Input, NOT_UTF_8, decoded};
pub use line::{FOREIGN, Line, fold, range_in};
pub use symbols::{
    EMPTY_FIELD, are_digits_and_dots, cell_value, ends_within_quotes, fields, is_bar, is_blank,
    is_cell, is_date, is_separator, odd_blank, runs, words,
};
