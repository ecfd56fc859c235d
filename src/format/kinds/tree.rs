use std::ops::Range;

/// A value of JSON, or of source code. Its places are in the plain text of its block.
#[derive(Debug)]
pub struct Node {
    /// Without its quotes. Empty if the value is an item of a list.
    pub key: Range<usize>,
    /// With its quotes or brackets.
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
