//! The text that a save is about to write.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::format::text::Utf16;

/// Parts in order, of which most are borrowed from the source, so that a large file is not copied.
pub struct FileText<'a> {
    pub(super) parts: Vec<Cow<'a, [u8]>>,
    pub(super) utf16: Option<Utf16>,
}

impl From<Vec<u8>> for FileText<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            parts: vec![bytes.into()],
            utf16: None,
        }
    }
}

impl FileText<'_> {
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        for part in &self.parts {
            match self.utf16 {
                Some(utf16) => out.write_all(&utf16.encode(part))?,
                None => out.write_all(part)?,
            }
        }
        out.flush()
    }
}
