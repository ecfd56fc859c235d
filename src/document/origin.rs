//! The file that a document belongs to.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Origin {
    /// As the user gave it.
    pub path: PathBuf,
    /// With links followed. It is worked out once, since the folder may vanish or hang.
    pub resolved: PathBuf,
    /// None if the file does not exist yet, or must not be overwritten without a question.
    pub fingerprint: Option<Fingerprint>,
    /// Its text is the document's source, whose layout a save must keep. Not so for a new or
    /// empty file, or one that Save As wrote in another format.
    pub is_source: bool,
}

/// Tells whether a file's content has changed. Times are too coarse, and change without it.
///
/// To take one, write the content to the default one.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    bytes: u64,
    /// FNV-1a. Recovery copies store it, so it must never change.
    hash: u64,
}

impl Default for Fingerprint {
    fn default() -> Self {
        Self {
            bytes: 0,
            hash: 0xcbf2_9ce4_8422_2325,
        }
    }
}

impl Fingerprint {
    pub fn of(content: &[u8]) -> Self {
        let mut fingerprint = Self::default();
        fingerprint.add(content);
        fingerprint
    }

    fn add(&mut self, content: &[u8]) {
        self.bytes += content.len() as u64;
        for &byte in content {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

impl fmt::LowerHex for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hash.fmt(f)
    }
}

impl Write for Fingerprint {
    fn write(&mut self, content: &[u8]) -> io::Result<usize> {
        self.add(content);
        Ok(content.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
