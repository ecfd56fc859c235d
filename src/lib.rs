#![allow(dead_code)]
pub mod board;
pub mod drill;
pub mod editor;
pub mod format;
pub mod print;
pub mod rules;
pub mod settings;
pub mod solve;
pub mod store;
