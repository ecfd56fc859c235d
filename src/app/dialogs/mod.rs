//! Windows that do one thing, and close.

mod help;
mod line_entry;
mod menu;
mod palette;

pub use help::Help;
pub use line_entry::LineEntry;
pub use menu::Menu;
pub use palette::Palette;
