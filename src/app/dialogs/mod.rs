//! Windows that do one thing, and close.

mod board_list;
mod digit_prompt;
mod help;
mod line_entry;
mod menu;
mod palette;
mod share;

pub use board_list::BoardList;
pub use digit_prompt::DigitPrompt;
pub use help::Help;
pub use line_entry::LineEntry;
pub use menu::{Menu, MenuItem};
pub use palette::Palette;
pub use share::Share;
