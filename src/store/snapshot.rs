//! Unsaved work as the ways in which a document differs from its file: as it is taken from the editor,
//! and as it is given back.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::puzzle_name::PuzzleName;
use crate::board::{Board, Cell, DigitSet};
use crate::document::{Document, Entries, EntryId, ListItem, Origin, SourceFile, unmoved};
use crate::editor::{Editor, Mode};
use crate::format::{Doubts, Label, Record};

/// The user's place in the document.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Viewpoint {
    pub position: usize,
    pub cursor: Cell,
    pub mode: Mode,
}

impl Viewpoint {
    pub fn of(editor: &Editor) -> Self {
        Self {
            position: editor.document().position(),
            cursor: editor.cursor(),
            mode: editor.mode(),
        }
    }
}

/// Cheap to take on every key. The comparing and writing happen elsewhere.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub origin: Option<Origin>,
    /// What the file holds. None if there is no file, or that is not known.
    saved: Option<Entries>,
    present: Entries,
    viewpoint: Viewpoint,
    /// Boards that the copy must hold even if the file has them too, since it may soon not.
    threatened: Vec<EntryId>,
    pub imported_from: Option<PathBuf>,
}

impl Snapshot {
    pub fn of(editor: &Editor) -> Self {
        let document = editor.document();
        let baseline = document.baseline();
        let is_known = document.origin().is_some() && !baseline.is_file_unknown();
        Self {
            origin: document.origin().cloned(),
            saved: is_known.then(|| baseline.entries().clone()),
            present: document.entries().clone(),
            viewpoint: Viewpoint::of(editor),
            threatened: Vec::new(),
            imported_from: editor.imported_from.clone(),
        }
    }

    /// This snapshot as one to set aside, if the step from it to `document` has swept away a game
    /// or an unsaved board.
    pub fn swept_away_in(mut self, document: &Document) -> Option<Self> {
        let (before, after) = (&self.present, document.entries());
        let in_view = before.ids()[self.viewpoint.position];
        let mut swept = before.ids_missing_from(after);
        if let Some((old, new)) = before.known(in_view).zip(after.known(in_view))
            && is_sweep(&old.board, &new.board)
        {
            swept.push(in_view);
        }
        if swept.is_empty() {
            return None;
        }
        let baseline = document.baseline();
        let not_in_file = BTreeSet::from_iter(before.ids_missing_from(baseline.entries()));
        let is_saved = |id, board: &Board| {
            let saved = baseline
                .entries()
                .known(id)
                .filter(|_| !not_in_file.contains(&id));
            !baseline.is_file_unknown() && saved.is_some_and(|saved| saved.board == *board)
        };
        let is_work = |id, board: &Board| {
            board.is_played() || !(is_saved(id, board) || *board == Board::default())
        };
        let is_in_the_games = |record: &Record| self.origin.is_none() && record.is_a_stored_game();
        swept.retain(|&id| {
            before
                .known(id)
                .is_some_and(|record| is_work(id, &record.board) && !is_in_the_games(&record))
        });
        self.threatened = swept;
        (!self.threatened.is_empty()).then_some(self)
    }

    /// The same, for a copy that does not rely on the file.
    pub(super) fn standing_alone(&self) -> Self {
        Self {
            saved: None,
            ..self.clone()
        }
    }

    /// The text that the changes are to, if they are not to the file.
    pub(super) fn own_text(&self) -> Option<&Arc<SourceFile>> {
        self.saved.is_none().then(|| self.present.source())
    }

    pub(super) fn work(&self) -> UnsavedWork {
        let from_source = || Entries::new(Arc::clone(self.present.source()));
        let saved = self.saved.clone().unwrap_or_else(from_source);
        let doubts = self.present.doubts();
        UnsavedWork {
            changes: between(&saved, &self.present, &self.threatened),
            doubts: doubts
                .map(|(position, doubts)| (position, Arc::clone(doubts)))
                .collect(),
            imported_from: self.imported_from.clone(),
            count: Some(self.present.count()),
            has_labels: true,
            viewpoint: self.viewpoint,
        }
    }
}

/// Whether going from one board to the other loses more than a move does. A setter's move may take
/// a pair of clues or shift them all, and a player's clears one digit from the marks of its peers.
fn is_sweep(before: &Board, after: &Board) -> bool {
    let (old, new) = (before.digits(), after.digits());
    let changed = old.differences(new);
    let is_shifted = old.filled().len().abs_diff(new.filled().len()) <= 1
        && old.iter().zip(new.iter()).all(|(old, new)| old.1 == new.1);
    let loses_digits = if before.is_played() {
        changed.len() > 1
    } else {
        (changed & old.filled()).len() > 2 && !is_shifted
    };
    let wiped = (after.empty_cells() - changed)
        .filter(|cell| !before.all_marks(cell).is_empty() && after.all_marks(cell).is_empty());
    let wiped_marks: DigitSet = wiped.iter().map(|cell| before.all_marks(cell)).collect();
    let lost_cages = before
        .rules()
        .cages()
        .iter()
        .filter(|cage| !after.rules().cages().contains(cage));
    loses_digits || lost_cages.count() > 2 || (wiped.len() > 1 && wiped_marks.len() > 1)
}

/// What a recovery copy holds.
#[derive(Clone, Debug)]
pub struct UnsavedWork {
    pub(super) changes: Vec<Change>,
    /// The doubts that were left, by the position of their board. The changed boards also carry theirs.
    pub(super) doubts: BTreeMap<usize, Arc<Doubts>>,
    pub(super) imported_from: Option<PathBuf>,
    /// The number of boards in the document. Version 1 does not give it.
    pub(super) count: Option<usize>,
    /// Whether the boards have their own labels. Those of version 1 keep the labels that the file gives
    /// them.
    pub(super) has_labels: bool,
    pub(super) viewpoint: Viewpoint,
}

impl UnsavedWork {
    pub fn board_count(&self) -> usize {
        self.changes.len()
    }

    /// Whether `file` already has every board as it was left.
    pub fn is_all_in(&self, file: &SourceFile) -> bool {
        let is_there = |change: &Change| match (change.to, &change.record) {
            (Some(position), _) if position >= file.count() => false,
            (Some(position), Some(record)) => file.get(position).is_ok_and(|found| {
                found.board == record.board && (!self.has_labels || found.has_same_work(record))
            }),
            (Some(position), None) => file.get(position).is_err(),
            (None, _) => true,
        };
        self.count.is_none_or(|count| count == file.count()) && self.changes.iter().all(is_there)
    }

    /// The work done again on `source`. None if that no longer has a board that was worked on.
    pub fn applied_to(&self, source: Arc<SourceFile>, origin: Option<Origin>) -> Option<Editor> {
        let mut editor = Editor::new(source, origin);
        let ids_of_changes = apply(&self.changes, self.has_labels, &mut editor)?;
        editor.imported_from.clone_from(&self.imported_from);
        // In a list of another length, the positions would be those of other boards.
        if self.count == Some(editor.document().count()) {
            for (&position, doubts) in &self.doubts {
                editor.restore_doubts(position, Arc::clone(doubts));
            }
        }
        let in_view = self
            .change_in_view()
            .and_then(|number| ids_of_changes[number]);
        let ids = editor.document().entries().ids();
        let position = in_view.and_then(|in_view| ids.iter().position(|&id| id == in_view));
        self.return_to(&mut editor, position.unwrap_or(self.viewpoint.position));
        Some(editor)
    }

    /// Whether saving `recovered` would take from its file more than the bare puzzles that this
    /// work began from.
    pub fn would_overwrite_work(&self, recovered: &Document) -> bool {
        let file = recovered.baseline().entries();
        let known: HashSet<&PuzzleName> = self
            .changes
            .iter()
            .filter_map(|change| change.from.as_ref()?.puzzle.as_ref())
            .collect();
        let overwrites = |change: &Change| {
            let theirs = file.known(file.ids()[change.from.as_ref()?.index])?;
            let ours = change.record.as_ref();
            let is_lost = |label| {
                theirs
                    .label(label)
                    .is_some_and(|text| ours.and_then(|ours| ours.label(label)) != Some(text))
            };
            let is_bare =
                !theirs.board.is_played() && known.contains(&PuzzleName::of(&theirs.board));
            Some(!is_bare || Label::TYPED.into_iter().any(is_lost))
        };
        let changes = between(file, recovered.entries(), &[]);
        changes
            .iter()
            .any(|change| overwrites(change) == Some(true))
    }

    /// The boards that were worked on, in a document of their own.
    pub fn on_its_own(&self) -> Editor {
        let mut editor = Editor::default();
        editor.imported_from.clone_from(&self.imported_from);
        let boards: Vec<_> = self
            .records()
            .map(|record| ListItem::New(record.clone().into()))
            .collect();
        if !boards.is_empty() {
            editor.restore_list(boards);
        }
        let above = &self.changes[..self.change_in_view().unwrap_or(0)];
        self.return_to(
            &mut editor,
            above
                .iter()
                .filter(|change| change.record.is_some())
                .count(),
        );
        editor
    }

    pub fn preview(&self) -> Option<&Record> {
        let in_view = self
            .change_in_view()
            .and_then(|number| self.changes[number].record.as_ref());
        in_view.or(self.records().next())
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.changes
            .iter()
            .filter_map(|change| change.record.as_ref())
    }

    fn change_in_view(&self) -> Option<usize> {
        self.changes
            .iter()
            .position(|change| change.to == Some(self.viewpoint.position))
    }

    /// Recovering is no undo step, since one key would then take all of the work away.
    fn return_to(&self, editor: &mut Editor, position: usize) {
        editor.forget_history();
        editor.show(position);
        editor.set_mode(self.viewpoint.mode);
        editor.move_to(self.viewpoint.cursor);
    }
}

/// A board that was edited, added, deleted or moved.
#[derive(Clone, Debug)]
pub struct Change {
    /// The board's place in the file. None for a board that was added.
    pub from: Option<PlaceInFile>,
    /// The board's position in the document. None for a board that was deleted.
    pub to: Option<usize>,
    /// Whether the board has left its neighbours. Otherwise it goes wherever they go.
    pub is_moved: bool,
    /// The board as it is now. None for a deleted board, and for a damaged one.
    pub record: Option<Record>,
}

/// Where a board is in the file.
#[derive(Clone, Debug)]
pub struct PlaceInFile {
    pub index: usize,
    /// The board's puzzle, to find it by if the file has changed. None for a damaged board.
    pub puzzle: Option<PuzzleName>,
}

fn puzzle_of(entries: &Entries, id: EntryId) -> Option<PuzzleName> {
    entries
        .record(id)
        .ok()
        .map(|record| PuzzleName::of(&record.board))
}

/// The changes in the order of the document, and then the deletions. The boards in `also` count as
/// edited even if they are not.
pub fn between(saved: &Entries, present: &Entries, also: &[EntryId]) -> Vec<Change> {
    let mut saved_index = vec![None; present.id_bound()];
    for (index, id) in (0_u32..).zip(saved.ids()) {
        saved_index[id.index()] = Some(index);
    }
    let index_of = |id: EntryId| saved_index[id.index()].map(|index| index as usize);
    let place = |index: usize| PlaceInFile {
        index,
        puzzle: puzzle_of(saved, saved.ids()[index]),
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
            from: Some(PlaceInFile { index: 0, .. }),
            to: Some(0),
            ..
        },
    ] = changes
        && file.count() == 1
    {
        return Some(vec![Some(0)]);
    }
    let still_there = |from: &PlaceInFile| {
        let id = *file.ids().get(from.index)?;
        (puzzle_of(file, id) == from.puzzle).then_some(from.index)
    };
    let mut places: Vec<Option<usize>> = changes
        .iter()
        .map(|change| still_there(change.from.as_ref()?))
        .collect();

    // Boards that are no longer at their numbers are found by their puzzles, in one pass.
    let mut sought: HashMap<PuzzleName, Vec<usize>> = HashMap::new();
    for (number, change) in changes.iter().enumerate().rev() {
        if let Some(puzzle) = change
            .from
            .as_ref()
            .and_then(|from| from.puzzle.clone())
            .filter(|_| places[number].is_none())
        {
            sought.entry(puzzle).or_default().push(number);
        }
    }
    let taken: BTreeSet<usize> = places.iter().flatten().copied().collect();
    let searched = if sought.is_empty() { &[] } else { file.ids() };
    for (index, &id) in searched
        .iter()
        .enumerate()
        .filter(|(index, _)| !taken.contains(index))
    {
        if let Some(number) = puzzle_of(file, id).and_then(|puzzle| sought.get_mut(&puzzle)?.pop())
        {
            places[number] = Some(index);
        }
    }
    let is_lost = |(change, place): (&Change, &Option<usize>)| {
        change.from.is_some() && change.record.is_some() && place.is_none()
    };
    (!changes.iter().zip(&places).any(is_lost)).then_some(places)
}
