//! A dialog is a window over a screen. It does one thing, such as asking for a title, and then closes.
//! Each holds its own state and its keys here, and is drawn by its namesake in `view/dialogs`.

mod board_list;
mod game_list;
mod help;
mod kind_choice;
mod menus;
mod print_setup;
mod prompts;
mod results;

pub use board_list::BoardList;
pub use game_list::GameList;
pub use help::{Help, Palette};
pub use kind_choice::{KindChoice, KindRow};
pub use menus::{Menu, MenuItem, Share};
pub use print_setup::{PrintSetup, SetupRow};
pub use prompts::{DigitPrompt, LineEntry};
pub use results::Results;
