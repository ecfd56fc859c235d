pub mod camera;
pub mod players;
#[cfg(unix)]
pub mod pty;
mod rig;
mod sandbox;

use ninefold::Record;

pub use crate::common::*;
pub use rig::{Rig, is_red, keys_of};
pub use sandbox::Sandbox;

/// What the editor shows of a board: its cells, title, author and date.
pub fn shown_of(record: Option<&Record>) -> String {
    let Some(record) = record else {
        return "damaged".into();
    };
    let line: serde_json::Value =
        serde_json::from_str(&ninefold::Format::Jsonl.write(record)).unwrap();
    let fields = ["givens", "entries", "marks", "title", "author", "date"];
    let shown = fields.iter().filter_map(|field| line.get(field));
    let texts = shown.map(|value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
    });
    texts.collect::<Vec<_>>().join(" ")
}
