//! The cells of a picture's boards that have not been checked by eye yet.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::EntryId;
use crate::board::{Cell, CellSet};
use crate::scan::Doubt;

/// A clone is cheap. No board is listed without a doubt.
#[derive(Clone, Debug, Default)]
pub struct Doubts(Arc<BTreeMap<EntryId, Vec<Doubt>>>);

impl Doubts {
    pub fn of(&self, id: EntryId) -> &[Doubt] {
        self.0.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn at(&self, id: EntryId, cell: Cell) -> Option<&Doubt> {
        self.of(id).iter().find(|doubt| doubt.cell == cell)
    }

    /// Each doubt of the boards `ids`, with its board's position among them.
    pub fn among<'a>(
        &'a self,
        ids: &'a [EntryId],
    ) -> impl Iterator<Item = (usize, &'a Doubt)> + Clone {
        // A list may have millions of boards, but then it is not from a picture.
        let ids = if self.0.is_empty() { &[] } else { ids };
        let of_board = |(position, &id)| self.of(id).iter().map(move |doubt| (position, doubt));
        ids.iter().enumerate().flat_map(of_board)
    }

    /// A board's doubts stay in reading order.
    pub(super) fn add(&mut self, id: EntryId, doubt: Doubt) {
        let doubts = Arc::make_mut(&mut self.0).entry(id).or_default();
        doubts.push(doubt);
        doubts.sort_by_key(|doubt| doubt.cell);
    }

    /// Takes out the doubts of these cells, and returns them.
    pub(super) fn settle(&mut self, id: EntryId, cells: CellSet) -> Vec<Doubt> {
        if !self.0.contains_key(&id) {
            return Vec::new();
        }
        let boards = Arc::make_mut(&mut self.0);
        let doubts = boards.entry(id).or_default();
        let settled = doubts
            .extract_if(.., |doubt| cells.contains(doubt.cell))
            .collect();
        boards.retain(|_, doubts| !doubts.is_empty());
        settled
    }
}
