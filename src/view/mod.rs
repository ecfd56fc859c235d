//! Draws the app, and notes what a click at each place would hit.

mod aid;
mod areas;
mod ascii;
mod bars;
mod board_view;
mod canvas;
mod cell;
mod dialogs;
mod editor;
mod frame;
mod geometry;
mod grid;
mod hint;
mod marks;
mod panel;
mod practice;
mod review;
mod setting;
mod theme;
mod watch;
mod window;

pub use canvas::Drawn;
pub use frame::{Charset, draw};
pub use theme::{Background, Depth, Theme};
