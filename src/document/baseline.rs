//! What the document's file holds, and whether the document has come to differ from that.

use std::collections::BTreeSet;

use super::{Contents, EntryId, Origin};
use crate::format::Record;

#[derive(Clone, Debug)]
pub struct Baseline {
    /// None for a document that has no file.
    origin: Option<Origin>,
    /// What reading the file would give. With no file, what the document began as.
    contents: Contents,
    /// A save did not finish, so what the file holds is not known.
    pub(super) is_in_doubt: bool,
    is_reordered: bool,
    /// The listed entries that differ, kept up to date so that a frame need not compare them.
    differing: BTreeSet<EntryId>,
}

impl Baseline {
    pub(super) fn new(origin: Option<Origin>, contents: Contents) -> Self {
        Self {
            origin,
            contents,
            is_in_doubt: false,
            is_reordered: false,
            differing: BTreeSet::new(),
        }
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    pub fn is_in_doubt(&self) -> bool {
        self.is_in_doubt
    }

    pub(super) fn forget_fingerprint(&mut self) {
        if let Some(origin) = &mut self.origin {
            origin.fingerprint = None;
        }
    }

    /// By content, so that undoing or retyping back to what was saved counts as unchanged.
    pub(super) fn differs(&self) -> bool {
        self.is_in_doubt || self.is_reordered || !self.differing.is_empty()
    }

    pub(super) fn compare_entry(&mut self, id: EntryId, record: &Record) {
        if self
            .contents
            .known(id)
            .is_some_and(|saved| saved.has_same_work(record))
        {
            self.differing.remove(&id);
        } else {
            self.differing.insert(id);
        }
    }

    pub(super) fn compare_all(&mut self, present: &Contents) {
        self.is_reordered = !present.has_order_of(&self.contents);
        let differing = present.differing_from(&self.contents, Record::has_same_work);
        let listed = present.ids().iter().copied();
        self.differing = listed.filter(|id| differing.contains(id)).collect();
    }
}
