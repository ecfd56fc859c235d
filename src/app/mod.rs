//! A stack of screens and dialogs over the document: `update(event) -> effects`. No I/O and no clock.

mod autosave;
mod bursts;
mod component;
mod config;
mod context;
pub mod dialogs;
pub mod flows;
mod input;
mod intake;
mod layer;
mod listing;
pub mod parts;
mod queue;
mod request;
pub mod screens;
mod stack;
mod timer;
mod words;

pub use component::{Component, HelpSection};
pub use config::{configure, page_options};
pub use context::{Context, Notice, Tone};
pub use input::{Code, Command, Group, Input, Key, KeyHint, Keymap, MOST_TAKEN, Target};
pub use intake::App;
pub use layer::Layer;
pub use request::{Effect, Event, Fetch, Pages, Query, Reply, Request, RequestId, Store};
pub use stack::Start;
pub use words::{ago, count_of, file_name};
