//! The tests of the whole product, in one binary.
//!
//! `SOAK=100 cargo test --release` runs the random ones 100 times longer.
//!
//! Tests that use a pseudo-terminal or signals are built only on Unix, and those that make system calls
//! fail or that limit memory only on Linux.

mod aids;
mod booklets;
mod chains;
mod collections;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod companions;
mod continuing;
mod converting;
mod corner_marks;
mod doubts;
mod editing;
mod encodings;
mod files;
mod games;
mod habits;
mod hostile;
mod imports;
mod jsonl;
#[cfg(target_os = "linux")]
mod kept_work;
mod killer_editing;
mod killers;
mod kind_editing;
mod kind_files;
mod kinds;
mod large_digits;
mod lesson;
mod library;
mod list_saving;
#[cfg(target_os = "linux")]
mod mishaps;
mod misreading;
mod model;
mod notes;
mod patterns;
mod pictures;
mod playing;
mod pointing;
mod practice;
mod practice_history;
mod printing;
mod project;
mod questions;
mod reading;
mod recovery;
mod release;
mod results;
mod reviews;
mod scanning;
mod screen;
mod screen_copies;
mod setting;
mod settings;
mod sharing;
mod slips;
mod snapshots;
mod solving;
mod stray_input;
mod support;
mod sweeps;
mod teaching;
mod techniques;
#[cfg(unix)]
mod terminal;
mod variant_pictures;
mod workbooks;
mod writing;
