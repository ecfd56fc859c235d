//! Changes to the list of boards. Each is one undo step.

use super::{Editor, Refusal};
use crate::document::{ListChange, ListItem};
use crate::format::Record;

impl Editor {
    /// Whether the board in view has nothing on it, not even a title.
    pub fn is_blank(&self) -> bool {
        is_blank(self.document.record()) && self.document.damage().is_none()
    }

    /// Inserts boards after the one in view, and shows the first. They take the place of a blank
    /// board in view, unless they are blank too.
    pub fn add_boards(&mut self, records: Vec<Record>) {
        let fills_blank = self.is_blank() && !records.iter().all(is_blank);
        let next = self.document.position() + 1;
        let start = next - usize::from(fills_blank);
        let items = records
            .into_iter()
            .map(|record| ListItem::New(record.into()));
        self.document
            .rearrange(start..next, items.collect(), start, ListChange::Added);
        self.pencil = false;
        self.start_on_board();
    }

    pub fn duplicate_board(&mut self) -> Result<(), Refusal> {
        if self.document.damage().is_some() {
            return Err(Refusal::Damaged);
        }
        self.add_boards(vec![self.document.record().clone()]);
        Ok(())
    }

    /// A document is never without a board, so the only one gives way to an empty one.
    pub fn delete_board(&mut self) {
        let position = self.document.position();
        let is_only = self.document.count() == 1;
        if !is_only || self.replace(Record::default()).is_err() {
            let blank = is_only.then(|| ListItem::New(Box::default()));
            let items = blank.into_iter().collect();
            self.document
                .rearrange(position..position + 1, items, position, ListChange::Deleted);
            self.start_on_board();
        }
    }

    /// Swaps the board in view with the one `steps` on, 1 or -1. False at the end of the list.
    pub fn move_board(&mut self, steps: isize) -> bool {
        let from = self.document.position();
        let Some(to) = from
            .checked_add_signed(steps)
            .filter(|&to| to < self.document.count())
        else {
            return false;
        };
        let pair = from.min(to)..from.max(to) + 1;
        let swapped = self.document.entries().ids()[pair.clone()].iter().rev();
        let items = swapped.map(|&id| ListItem::Known(id)).collect();
        self.document.rearrange(pair, items, to, ListChange::Moved);
        true
    }

    /// Makes the list as a recovery copy has it. It must not be empty.
    pub fn restore_list(&mut self, boards: Vec<ListItem>) {
        let all = 0..self.document.count();
        self.document.rearrange(all, boards, 0, ListChange::Moved);
        self.start_on_board();
    }
}

fn is_blank(record: &Record) -> bool {
    record.has_same_work(&Record::default())
}
