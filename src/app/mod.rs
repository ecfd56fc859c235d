//! A stack of screens and dialogs over the document: `update(event) -> effects`. No I/O and no clock.

mod autosave;
mod bursts;
mod component;
mod context;
pub mod dialogs;
pub mod flows;
mod input;
mod intake;
pub mod parts;
mod queue;
mod request;
pub mod screens;
mod stack;
mod timer;
mod words;

pub use component::{Component, HelpSection};
pub use context::{Context, Notice, Tone, configure, page_options};
pub use input::{
    AidCommand, AppCommand, Code, Command, EditCommand, Group, Input, Key, KeyHint, Keymap,
    MOST_TAKEN, Target,
};
pub use intake::App;
pub use request::{Effect, Event, Fetch, Pages, Query, Reply, Request, RequestId, Store};
pub use stack::{Layer, Start};
pub use words::{ago, count_of, file_name};
