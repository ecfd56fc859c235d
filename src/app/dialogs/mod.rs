//! Windows that do one thing, and close.

mod board_list;
mod help;
mod line_entry;
mod menu;
mod palette;
mod share;

pub use board_list::BoardList;
pub use help::Help;
pub use line_entry::LineEntry;
pub use menu::Menu;
pub use palette::Palette;
pub use share::Share;
