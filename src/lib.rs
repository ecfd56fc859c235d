#![allow(dead_code)]
pub mod board;
pub mod format;
pub mod rules;
pub mod solve;
