//! The windows that lie over a screen.

mod board_list;
mod help;
mod line_entry;
mod menu;
mod palette;
mod picker;
mod question;
mod recovery_list;
mod share;

pub use board_list::board_list;
pub use help::help;
pub use line_entry::line_entry;
pub use menu::menu;
pub use palette::palette;
pub use picker::picker;
pub use question::question;
pub use recovery_list::recovery_list;
pub use share::share;
