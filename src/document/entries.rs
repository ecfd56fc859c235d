//! An ordered list of boards, kept as its differences from a file that was read.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::{Progress, SourceFile};
use crate::format::{Doubts, Label, ReadError, Record};

/// Names a board for as long as its document is open, wherever it is moved. The boards of the
/// source have their numbers there, and added ones follow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct EntryId(u32);

impl EntryId {
    /// Small and dense, for use in tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The boards of a document at one moment. A clone is cheap, and later edits leave it as it was.
#[derive(Clone, Debug)]
pub struct Entries {
    source: Arc<SourceFile>,
    order: Arc<Vec<EntryId>>,
    /// The entries that have been edited or added. Any other is a span of the source.
    /// An edit copies only a path of this tree, however many clones share it.
    records: RedBlackTreeMapSync<EntryId, Arc<Record>>,
    /// Labels that the source has, and that a Save As has since left behind.
    dropped: BTreeSet<Label>,
    next_id: EntryId,
    /// Whether any board has ever had a doubt. If not, a list of millions need not be searched for one.
    has_had_doubts: bool,
}

impl Entries {
    pub fn new(source: Arc<SourceFile>) -> Self {
        let count = source.count() as u32;
        Self {
            has_had_doubts: source.has_doubts,
            source,
            order: Arc::new((0..count).map(EntryId).collect()),
            records: RedBlackTreeMapSync::new_sync(),
            dropped: BTreeSet::new(),
            next_id: EntryId(count),
        }
    }

    pub fn source(&self) -> &Arc<SourceFile> {
        &self.source
    }

    pub fn ids(&self) -> &[EntryId] {
        &self.order
    }

    /// The number of boards, which is never zero.
    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// Every id so far has an index below this.
    pub fn id_bound(&self) -> usize {
        self.next_id.index()
    }

    pub fn has_order_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.order, &other.order) || self.order == other.order
    }

    /// The entries of this list that `other`, an earlier or later state of it, does not list.
    pub fn ids_missing_from(&self, other: &Self) -> Vec<EntryId> {
        if self.has_order_of(other) {
            return Vec::new();
        }
        let mut is_listed = vec![false; self.id_bound().max(other.id_bound())];
        for id in other.ids() {
            is_listed[id.index()] = true;
        }
        let is_missing = |id: &EntryId| !is_listed[id.index()];
        self.ids().iter().copied().filter(is_missing).collect()
    }

    /// The number that an entry has in the source. None for one that was added.
    pub fn source_index(&self, id: EntryId) -> Option<usize> {
        Some(id.index()).filter(|&index| index < self.source.count())
    }

    /// The entries that have been edited or added, also those that are no longer in the list.
    pub fn touched(&self) -> impl Iterator<Item = (EntryId, &Record)> {
        self.records.iter().map(|(&id, record)| (id, &**record))
    }

    pub fn record(&self, id: EntryId) -> Result<Cow<'_, Record>, &ReadError> {
        if let Some(record) = self.records.get(&id) {
            return Ok(Cow::Borrowed(record));
        }
        let mut record = self.source.get(id.index())?;
        for &label in &self.dropped {
            record.set_label(label, "");
        }
        Ok(Cow::Owned(record))
    }

    /// An entry that is whole, and is or was known here. Its id may come from a later clone.
    pub fn known(&self, id: EntryId) -> Option<Cow<'_, Record>> {
        (id < self.next_id).then(|| self.record(id).ok())?
    }

    /// The edited and added entries that `other` lacks, or has in a form that `is_same` rejects.
    pub fn differing_from(
        &self,
        other: &Self,
        is_same: fn(&Record, &Record) -> bool,
    ) -> BTreeSet<EntryId> {
        let differing = self
            .touched()
            .filter(|&(id, record)| other.known(id).is_none_or(|own| !is_same(&own, record)));
        differing.map(|(id, _)| id).collect()
    }

    /// The list less its damaged boards.
    pub fn whole_ids(&self) -> Vec<EntryId> {
        let is_whole = |&id: &EntryId| self.progress(id) != Progress::Damaged;
        self.order.iter().copied().filter(is_whole).collect()
    }

    /// The boards in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Result<Cow<'_, Record>, &ReadError>> {
        self.order.iter().map(|&id| self.record(id))
    }

    /// Quick enough to search millions.
    pub fn title(&self, id: EntryId) -> Option<&str> {
        match self.records.get(&id) {
            Some(record) => record.title.as_deref(),
            None if self.dropped.contains(&Label::Title) => None,
            None => self.source.title(id.index()),
        }
    }

    pub fn progress(&self, id: EntryId) -> Progress {
        match self.records.get(&id) {
            Some(record) => Progress::of(record),
            None => self.source.progress(id.index()),
        }
    }

    /// The doubts that are left, each with the position of its board.
    pub fn doubts(&self) -> impl Iterator<Item = (usize, &Arc<Doubts>)> + Clone {
        let ids = if self.has_had_doubts { self.ids() } else { &[] };
        let doubts_of = |id: &EntryId| match self.records.get(id) {
            Some(record) => record.open_doubts(),
            None => self.source.doubts(id.index()),
        };
        let boards = ids.iter().enumerate();
        boards.filter_map(move |(position, id)| Some((position, doubts_of(id)?)))
    }

    pub fn set(&mut self, id: EntryId, record: Arc<Record>) {
        self.has_had_doubts |= record.open_doubts().is_some();
        self.records.insert_mut(id, record);
    }

    /// Makes an entry that is not yet in the list.
    pub fn create(&mut self, record: Record) -> EntryId {
        let id = self.next_id;
        self.next_id.0 += 1;
        self.set(id, Arc::new(record));
        id
    }

    /// Puts `ids` in the list in place of those in `range`.
    pub fn rearrange(&mut self, range: Range<usize>, ids: &[EntryId]) {
        Arc::make_mut(&mut self.order).splice(range, ids.iter().copied());
    }

    /// The list with one board alone in it.
    pub fn only(&self, id: EntryId) -> Self {
        Self {
            order: Arc::new(vec![id]),
            ..self.clone()
        }
    }

    /// Takes labels from the untouched boards, and from each other one of which `goes` says so.
    pub fn drop_labels(&mut self, labels: &[Label], goes: impl Fn(EntryId, (Label, &str)) -> bool) {
        for &label in labels {
            self.dropped.insert(label);
            for (&id, record) in &self.records.clone() {
                if record
                    .label(label)
                    .is_some_and(|text| goes(id, (label, text)))
                {
                    let mut record = Record::clone(record);
                    record.set_label(label, "");
                    self.set(id, record.into());
                }
            }
        }
    }
}

/// Given the old place of each board in a new order, says for each old place whether its board can
/// be thought of as not having moved. It picks as many as it can: a longest increasing subsequence.
pub fn unmoved(old_places: impl Iterator<Item = usize>, old_count: usize) -> Vec<bool> {
    // `ends[n]` is the lowest place that ends an increasing run of n + 1.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = vec![None::<u32>; old_count];
    for place in old_places {
        let length = match ends.last() {
            Some(&last) if last > place => ends.partition_point(|&end| end < place),
            _ => ends.len(),
        };
        before[place] = length.checked_sub(1).map(|shorter| ends[shorter] as u32);
        match ends.get_mut(length) {
            Some(end) => *end = place,
            None => ends.push(place),
        }
    }
    let mut stays = vec![false; old_count];
    let mut next = ends.last().copied();
    while let Some(place) = next {
        stays[place] = true;
        next = before[place].map(|place| place as usize);
    }
    stays
}
