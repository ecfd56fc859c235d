use std::ops::Range;

/// A value of JSON, or of source code. Its places are in the plain text of its block.
#[derive(Debug)]
pub struct Node {
    /// Without its quotes. Empty if the value is an item of a list.
    pub key: Range<usize>,
    /// With its quotes or brackets.
    pub at: Range<usize>,
    /// None for a number, a word or a string.
    pub children: Option<Vec<Node>>,
}

impl Node {
    pub fn scalar(at: Range<usize>) -> Self {
        Self {
            key: 0..0,
            at,
            children: None,
        }
    }

    pub fn items(&self) -> &[Self] {
        self.children.as_deref().unwrap_or_default()
    }

    /// The text of a scalar, without its quotes.
    pub fn value<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        self.children
            .is_none()
            .then(|| match &text[self.at.clone()] {
                [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
                bare => bare,
            })
    }
}
