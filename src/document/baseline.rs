//! What the document's file holds, and whether the document has come to differ from that.

use std::collections::BTreeSet;

use super::{Entries, EntryId, Origin};
use crate::format::Record;

#[derive(Clone, Debug)]
pub struct Baseline {
    /// None for a document that has no file.
    origin: Option<Origin>,
    /// What reading the file would give. With no file, what the document began as.
    entries: Entries,
    /// A save did not finish, so what the file holds is not known.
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
