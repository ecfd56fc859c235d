#![allow(dead_code)]
pub mod board;
pub mod rules;
pub mod solve;
