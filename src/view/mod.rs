//! This module draws the app, and changes nothing in it. [`draw`] paints one whole frame into a buffer,
//! and notes what a click at each place would hit.
//!
//! `areas.rs` picks the largest grid that the window has room for. A screen describes its board in a
//! `BoardView`, and `grid.rs` draws that.

mod aid;
mod areas;
mod ascii;
mod bars;
mod board_view;
mod cages;
mod canvas;
mod cell;
mod curve;
mod dialogs;
mod doubts;
mod editor;
mod frame;
mod geometry;
mod grid;
mod hint;
mod marks;
mod panel;
mod practice;
mod regions;
mod review;
mod setting;
mod theme;
mod trail;
mod watch;
mod window;

pub use canvas::Drawn;
pub use frame::{Charset, draw};
pub use theme::{Background, Depth, Theme};
