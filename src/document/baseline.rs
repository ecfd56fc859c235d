//! The document's file, what that holds, and whether the document has come to differ from it.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Entries, EntryId};
use crate::format::Record;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Origin {
    /// The file's path as the user gave it.
    pub path: PathBuf,
    /// The path with links followed. It is worked out once, since the folder may vanish or hang.
    pub resolved: PathBuf,
    /// The fingerprint of the file's content. None if the file does not exist yet, or must not be
    /// overwritten without a question.
    pub fingerprint: Option<Fingerprint>,
    /// Whether the file's text is the document's source, whose layout a save must keep. It is not for a
    /// new or empty file, or one that Save As wrote in another format.
    pub is_source: bool,
}

/// Tells whether a file's content has changed. Times are too coarse, and change without it.
///
/// To take one, write the content to the default one.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    bytes: u64,
    /// The content's FNV-1a hash. Recovery copies store it, so it must never change.
    pub hash: u64,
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

#[derive(Clone, Debug)]
pub struct Baseline {
    /// The document's file, if it has one.
    origin: Option<Origin>,
    /// What reading the file would give. With no file, what the document began as.
    entries: Entries,
    /// Whether a save did not finish, so what the file holds is not known.
    pub(super) is_file_unknown: bool,
    is_reordered: bool,
    /// The listed entries that differ, kept up to date so that a frame need not compare them.
    differing: BTreeSet<EntryId>,
}

impl Baseline {
    pub(super) fn new(origin: Option<Origin>, entries: Entries) -> Self {
        Self {
            origin,
            entries,
            is_file_unknown: false,
            is_reordered: false,
            differing: BTreeSet::new(),
        }
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    pub fn is_file_unknown(&self) -> bool {
        self.is_file_unknown
    }

    pub(super) fn forget_fingerprint(&mut self) {
        if let Some(origin) = &mut self.origin {
            origin.fingerprint = None;
        }
    }

    /// By content, so that undoing or retyping back to what was saved counts as unchanged.
    pub(super) fn differs(&self) -> bool {
        self.is_file_unknown || self.is_reordered || !self.differing.is_empty()
    }

    /// The entries that differ, unless the list itself does.
    pub(super) fn changed_in_place(&self) -> Option<&BTreeSet<EntryId>> {
        (!self.is_reordered).then_some(&self.differing)
    }

    pub(super) fn compare_entry(&mut self, id: EntryId, record: &Record) {
        if self
            .entries
            .known(id)
            .is_some_and(|saved| saved.has_same_work(record))
        {
            self.differing.remove(&id);
        } else {
            self.differing.insert(id);
        }
    }

    pub(super) fn compare_all(&mut self, present: &Entries) {
        self.is_reordered = !present.has_order_of(&self.entries);
        let differing = present.differing_from(&self.entries, Record::has_same_work);
        let listed = present.ids().iter().copied();
        self.differing = listed.filter(|id| differing.contains(id)).collect();
    }
}
