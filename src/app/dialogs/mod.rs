//! Windows that do one thing, and close.

mod board_list;
mod help;
mod menus;
mod print_setup;
mod prompts;
mod results;

pub use board_list::BoardList;
pub use help::{Help, Palette};
pub use menus::{Menu, MenuItem, Share};
pub use print_setup::{PrintSetup, SetupRow};
pub use prompts::{DigitPrompt, LineEntry};
pub use results::Results;
