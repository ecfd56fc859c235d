//! JSON as a tree with the place of each value. serde parses the text as it was written.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::tree::Node;
use crate::format::text::{Line, range_in};

/// The values of a block, one after another. None unless all of it is JSON.
pub fn parse(block: &Line) -> Option<Vec<Node>> {
    let text = str::from_utf8(block.raw()).ok()?;
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    values.map(|value| node(block, value.ok()?)).collect()
}

/// The items of a block that is one array of more than `fewest` arrays or objects. They are made one
/// at a time, since the tree of a long list is twenty times the size of its text.
pub fn long_list(block: &Line, fewest: usize) -> Option<impl Iterator<Item = Node>> {
    let items: Vec<&RawValue> = serde_json::from_slice(block.raw()).ok()?;
    let is_long =
        items.len() > fewest && items.iter().all(|item| item.get().starts_with(['[', '{']));
    is_long.then(|| items.into_iter().filter_map(|item| node(block, item)))
}

fn node(block: &Line, value: &RawValue) -> Option<Node> {
    let place = |value: &RawValue| {
        let bytes = range_in(block.raw(), value.get().as_bytes());
        block.position_of_byte(bytes.start)..block.position_of_byte(bytes.end)
    };
    let mut parser = serde_json::Deserializer::from_str(value.get());
    let children: Option<Vec<Node>> = match value.get().as_bytes()[0] {
        b'[' => {
            let items: Vec<&RawValue> = serde::Deserialize::deserialize(&mut parser).ok()?;
            // Collecting through an Option would reserve nearly twice the room for each row.
            let mut nodes = Vec::with_capacity(items.len());
            for item in items {
                nodes.push(node(block, item)?);
            }
            Some(nodes)
        }
        b'{' => {
            let member = |(key, value)| {
                let quoted = place(key);
                Some(Node {
                    key: quoted.start + 1..quoted.end - 1,
                    ..node(block, value)?
                })
            };
            parser
                .deserialize_map(Members)
                .ok()?
                .into_iter()
                .map(member)
                .collect()
        }
        _ => return Some(Node::scalar(place(value))),
    };
    Some(Node {
        key: 0..0,
        at: place(value),
        children: Some(children?),
    })
}

/// Every member in order. A map would keep only the last of two with one key.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
