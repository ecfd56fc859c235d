//! A tree of values, each with its place in the text. For JSON, serde parses the text as it was written.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::format::limits;
use crate::format::text::{Line, range_in};

/// A value of JSON, or of source code. Its places are in the plain text of its block.
#[derive(Debug)]
pub struct Node {
    /// The place of the key, without its quotes. It is empty if the value is an item of a list.
    pub key: Range<usize>,
    /// The place of the value, with its quotes or brackets.
    pub at: Range<usize>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// A number, a word or a string.
    Scalar,
    /// The items of a list, or the members of an object.
    Items(Vec<Node>),
    /// A list or an object of JSON whose items are not made until they are searched.
    Folded,
}

impl Node {
    pub fn new(at: Range<usize>, content: Content) -> Self {
        Self {
            key: 0..0,
            at,
            content,
        }
    }

    pub fn list(at: Range<usize>, items: Vec<Self>) -> Self {
        Self::new(at, Content::Items(items))
    }

    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::Items(items) => items,
            Content::Scalar | Content::Folded => &[],
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.content, Content::Scalar)
    }

    pub fn is_object(&self) -> bool {
        self.items().iter().any(|item| !item.key.is_empty())
    }

    pub fn source<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.at.clone()]
    }

    /// The text of a scalar, without its quotes.
    pub fn value<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        self.is_scalar().then(|| match self.source(text) {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
            bare => bare,
        })
    }
}

/// More values than this side by side are no rows of a board, and are left folded: the tree of a long
/// list is twenty times the size of its text.
const MOST_UNFOLDED: usize = 30;
/// A longer value is left folded too. A board with its solution is shorter, however it is indented.
const LONGEST_UNFOLDED: usize = 1 << 15;

/// The values of a block, one after another. None unless all of it is JSON, of a size to search.
pub fn parse_json(block: &Line) -> Option<Vec<Node>> {
    let text = str::from_utf8(block.raw()).ok()?;
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<_> = values.take(limits::VALUES).collect::<Result<_, _>>().ok()?;
    nodes(block, &values).filter(|_| values.len() < limits::VALUES)
}

/// The node with its items, if it is folded.
pub fn unfold(block: &Line, node: &Node) -> Option<Node> {
    if !matches!(node.content, Content::Folded) {
        return None;
    }
    let value = serde_json::from_slice(block.raw_part(node.at.clone())).ok()?;
    Some(Node::list(node.at.clone(), items(block, value)?))
}

fn nodes(block: &Line, values: &[&RawValue]) -> Option<Vec<Node>> {
    let mut nodes = Vec::with_capacity(values.len());
    for value in values {
        let content = if !value.get().starts_with(['[', '{']) {
            Content::Scalar
        } else if values.len() > MOST_UNFOLDED || value.get().len() > LONGEST_UNFOLDED {
            Content::Folded
        } else {
            Content::Items(items(block, value)?)
        };
        nodes.push(Node::new(place(block, value), content));
    }
    Some(nodes)
}

fn items(block: &Line, container: &RawValue) -> Option<Vec<Node>> {
    let text = container.get();
    if text.starts_with('[') {
        return nodes(block, &serde_json::from_str::<Vec<_>>(text).ok()?);
    }
    let members = serde_json::Deserializer::from_str(text)
        .deserialize_map(Members)
        .ok()?;
    let (keys, values): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    let mut nodes = nodes(block, &values)?;
    for (node, key) in nodes.iter_mut().zip(keys) {
        let quoted = place(block, key);
        node.key = quoted.start + 1..quoted.end - 1;
    }
    Some(nodes)
}

fn place(block: &Line, value: &RawValue) -> Range<usize> {
    let bytes = range_in(block.raw(), value.get().as_bytes());
    block.position_of_byte(bytes.start)..block.position_of_byte(bytes.end)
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
