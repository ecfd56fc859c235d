//! The windows that lie over a screen.

mod help;
mod line_entry;
mod menu;
mod palette;
mod picker;
mod question;

pub use help::help;
pub use line_entry::line_entry;
pub use menu::menu;
pub use palette::palette;
pub use picker::picker;
pub use question::question;
