//! Unsaved work as the ways in which a document differs from its file, and putting it back.

use std::collections::{BTreeSet, HashMap};

use crate::board::Grid;
use crate::document::{Entries, EntryId, ListItem, unmoved};
use crate::editor::Editor;
use crate::format::Record;

/// A board that was edited, added, deleted or moved.
#[derive(Clone, Debug)]
pub struct Change {
    /// The board's place in the file. None for a board that was added.
    pub from: Option<Place>,
    /// The board's position in the document. None for a board that was deleted.
    pub to: Option<usize>,
    /// Whether the board has left its neighbours. Otherwise it goes wherever they go.
    pub is_moved: bool,
    /// The board as it is now. None for a deleted board, and for a damaged one.
    pub record: Option<Record>,
}

/// Where a board is in the file.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub index: usize,
    /// The board's givens, to find it by if the file has changed. None for a damaged board.
    pub givens: Option<Grid>,
}

fn givens_of(entries: &Entries, id: EntryId) -> Option<Grid> {
    entries.record(id).ok().map(|record| *record.board.givens())
}

/// The changes in the order of the document, and then the deletions. The boards in `also` count as
/// edited even if they are not.
pub fn between(saved: &Entries, present: &Entries, also: &[EntryId]) -> Vec<Change> {
    let mut saved_index = vec![None; present.id_bound()];
    for (index, id) in (0_u32..).zip(saved.ids()) {
        saved_index[id.index()] = Some(index);
    }
    let index_of = |id: EntryId| saved_index[id.index()].map(|index| index as usize);
    let place = |index: usize| Place {
        index,
        givens: givens_of(saved, saved.ids()[index]),
    };
    let stays = unmoved(
        present.ids().iter().filter_map(|&id| index_of(id)),
        saved.count(),
    );
    let mut edited = present.differing_from(saved, Record::looks_like);
    edited.extend(also);

    let mut is_listed = vec![false; saved.count()];
    let mut changes = Vec::new();
    for (position, &id) in present.ids().iter().enumerate() {
        let index = index_of(id);
        if let Some(index) = index {
            is_listed[index] = true;
        }
        let is_moved = index.is_none_or(|index| !stays[index]);
        if is_moved || edited.contains(&id) {
            changes.push(Change {
                from: index.map(place),
                to: Some(position),
                is_moved,
                record: present.record(id).ok().map(|record| record.into_owned()),
            });
        }
    }
    for index in (0..saved.count()).filter(|&index| !is_listed[index]) {
        changes.push(Change {
            from: Some(place(index)),
            to: None,
            is_moved: false,
            record: None,
        });
    }
    changes
}

/// Makes the changes in a document that has just been opened. Gives the entry that each one
/// changed, or None if the file no longer has a board that was worked on.
pub fn apply(
    changes: &[Change],
    has_labels: bool,
    editor: &mut Editor,
) -> Option<Vec<Option<EntryId>>> {
    let ids = editor.document().entries().ids().to_vec();
    let places = locate(changes, editor.document().entries())?;
    let mut leaving = BTreeSet::new();
    let mut arriving = Vec::new();
    for (change, &place) in changes.iter().zip(&places) {
        if let (Some(place), Some(record)) = (place, &change.record) {
            editor.show(place);
            if has_labels {
                editor.replace(record.clone()).ok()?;
            } else {
                editor.edit(|board| *board = record.board.clone()).ok()?;
            }
        }
        if change.is_moved || change.to.is_none() {
            leaving.extend(place);
        }
        let item = match (place, &change.record) {
            (Some(place), _) => Some(ListItem::Known(ids[place])),
            (None, record) => record.clone().map(|record| ListItem::New(record.into())),
        };
        arriving.extend(change.to.filter(|_| change.is_moved).map(|to| (to, item)));
    }

    let mut staying = (0..ids.len())
        .filter(|index| !leaving.contains(index))
        .map(|index| ListItem::Known(ids[index]));
    let mut list = Vec::new();
    // A damaged board that the file lacks cannot come back, but the positions count it.
    let mut missing = 0;
    for (position, item) in arriving {
        list.extend(
            staying
                .by_ref()
                .take(position.saturating_sub(list.len() + missing)),
        );
        missing += usize::from(item.is_none());
        list.extend(item);
    }
    list.extend(staying);
    if !list.is_empty() {
        editor.restore_list(list);
    }
    Some(places.into_iter().map(|place| Some(ids[place?])).collect())
}

/// Where the board of each change now is in the file.
fn locate(changes: &[Change], file: &Entries) -> Option<Vec<Option<usize>>> {
    if let [
        Change {
            from: Some(Place { index: 0, .. }),
            to: Some(0),
            ..
        },
    ] = changes
        && file.count() == 1
    {
        return Some(vec![Some(0)]);
    }
    let still_there = |from: Place| {
        let id = *file.ids().get(from.index)?;
        (givens_of(file, id) == from.givens).then_some(from.index)
    };
    let mut places: Vec<Option<usize>> = changes
        .iter()
        .map(|change| still_there(change.from?))
        .collect();

    // Boards that are no longer at their numbers are found by their givens, in one pass.
    let mut sought: HashMap<Grid, Vec<usize>> = HashMap::new();
    for (number, change) in changes.iter().enumerate().rev() {
        if let Some(givens) = change
            .from
            .and_then(|from| from.givens)
            .filter(|_| places[number].is_none())
        {
            sought.entry(givens).or_default().push(number);
        }
    }
    let taken: BTreeSet<usize> = places.iter().flatten().copied().collect();
    let searched = if sought.is_empty() { &[] } else { file.ids() };
    for (index, &id) in searched
        .iter()
        .enumerate()
        .filter(|(index, _)| !taken.contains(index))
    {
        if let Some(number) = givens_of(file, id).and_then(|givens| sought.get_mut(&givens)?.pop())
        {
            places[number] = Some(index);
        }
    }
    let is_lost = |(change, place): (&Change, &Option<usize>)| {
        change.from.is_some() && change.record.is_some() && place.is_none()
    };
    (!changes.iter().zip(&places).any(is_lost)).then_some(places)
}
