//! The JSON of a recovery copy, in each of its versions.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use data_encoding::BASE64;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::puzzle_name::PuzzleName;
use super::snapshot::{Change, PlaceInFile, Snapshot, UnsavedWork, Viewpoint};
use crate::board::Cell;
use crate::board::RegionKind;
use crate::document::Fingerprint;
use crate::editor::Mode;
use crate::format::{About, Border, Doubt, Doubts, Format, Reader, Record};

const VERSION: u32 = 2;

#[derive(Debug)]
pub struct RecoveryCopy {
    /// The resolved path of the file. None for an unnamed document.
    pub file: Option<PathBuf>,
    /// The fingerprint of the file as the changes knew it.
    pub fingerprint: Option<Fingerprint>,
    /// Whether the changes are to a text that is kept with the copy, and not to the file.
    pub has_text: bool,
    /// Whether the file was in the layout of that text.
    pub file_is_source: bool,
    /// Version 1 holds that text itself. Since then it lies beside the copy.
    pub first_text: Option<String>,
    pub work: UnsavedWork,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    file: Option<StoredPath>,
    fingerprint: Option<Fingerprint>,
    in_view: usize,
    cursor: [usize; 2],
    mode: Mode,
    count: Option<usize>,
    #[serde(default)]
    has_text: bool,
    #[serde(default)]
    file_is_source: bool,
    #[serde(default)]
    changes: Vec<StoredChange>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<StoredDoubt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unclear_splits: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imported_from: Option<StoredPath>,
    /// Version 1 only.
    #[serde(skip_serializing)]
    text: Option<String>,
    /// Version 1 only.
    #[serde(default, skip_serializing)]
    boards: Vec<FirstBoard>,
}

/// Text where the name is text, so that names which are not are never confused.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    Text(String),
    Native(OsString),
}

impl StoredPath {
    pub fn of(path: &Path) -> Self {
        match path.to_str() {
            Some(text) => Self::Text(text.into()),
            None => Self::Native(path.into()),
        }
    }

    pub fn as_path(&self) -> &Path {
        // Older copies from Windows begin with `\\?\`.
        dunce::simplified(match self {
            Self::Text(text) => text.as_ref(),
            Self::Native(name) => name.as_ref(),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredChange {
    from: Option<usize>,
    was: Option<PuzzleName>,
    to: Option<usize>,
    moved: bool,
    /// A line of the collection format.
    board: Option<Box<RawValue>>,
}

/// The doubts of several boards, each known by its position.
#[derive(Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct StoredDoubts {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<StoredDoubt>,
    /// The positions of the boards on which it is unclear which digits are givens.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unclear_splits: Vec<usize>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct StoredDoubt {
    board: usize,
    cell: [usize; 2],
    /// Without this, it is about the cell's digit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    about: Option<StoredSubject>,
    /// In Base64.
    pixels: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredSubject {
    Sum,
    Border {
        of_a_cage: bool,
        other: [usize; 2],
        beyond: Vec<[usize; 2]>,
        sum: Option<u8>,
    },
}

fn stored_cell(cell: Cell) -> [usize; 2] {
    [cell.row(), cell.column()]
}

impl StoredDoubt {
    fn of(board: usize, doubt: &Doubt) -> Self {
        let about = match doubt.about {
            About::Digit => None,
            About::Sum => Some(StoredSubject::Sum),
            About::Border(border) => Some(StoredSubject::Border {
                of_a_cage: border.of == RegionKind::Cage,
                other: stored_cell(border.other),
                beyond: border.beyond.iter().map(stored_cell).collect(),
                sum: border.sum,
            }),
        };
        Self {
            board,
            cell: stored_cell(doubt.cell),
            about,
            pixels: BASE64.encode(&doubt.pixels),
        }
    }

    fn doubt(&self) -> Option<Doubt> {
        let cell = |&[row, column]: &[usize; 2]| Cell::new(row, column);
        let about = match &self.about {
            None => About::Digit,
            Some(StoredSubject::Sum) => About::Sum,
            Some(StoredSubject::Border {
                of_a_cage,
                other,
                beyond,
                sum,
            }) => About::Border(Border {
                of: if *of_a_cage {
                    RegionKind::Cage
                } else {
                    RegionKind::Jigsaw
                },
                other: cell(other)?,
                beyond: beyond.iter().filter_map(cell).collect(),
                sum: *sum,
            }),
        };
        Some(Doubt {
            cell: cell(&self.cell)?,
            about,
            pixels: BASE64.decode(self.pixels.as_bytes()).ok()?,
        })
    }
}

#[derive(Deserialize)]
struct FirstBoard {
    index: usize,
    was: PuzzleName,
    sdk: String,
}

impl RecoveryCopy {
    pub fn of(snapshot: &Snapshot) -> Self {
        let origin = snapshot.origin.as_ref();
        Self {
            file: origin.map(|origin| origin.resolved.clone()),
            fingerprint: origin.and_then(|origin| origin.fingerprint),
            has_text: snapshot.own_text().is_some(),
            file_is_source: origin.is_some_and(|origin| origin.is_source),
            first_text: None,
            work: snapshot.work(),
        }
    }

    pub fn to_json(&self) -> io::Result<Vec<u8>> {
        let Viewpoint {
            position,
            cursor,
            mode,
        } = self.work.viewpoint;
        let StoredDoubts {
            doubts,
            unclear_splits,
        } = StoredDoubts::of(&self.work.doubts);
        Ok(serde_json::to_vec(&Stored {
            doubts,
            unclear_splits,
            imported_from: self.work.imported_from.as_deref().map(StoredPath::of),
            version: VERSION,
            file: self.file.as_deref().map(StoredPath::of),
            fingerprint: self.fingerprint,
            in_view: position,
            cursor: [cursor.row(), cursor.column()],
            mode,
            count: self.work.count,
            has_text: self.has_text,
            file_is_source: self.file_is_source,
            changes: self
                .work
                .changes
                .iter()
                .map(StoredChange::of)
                .collect::<Result<_, _>>()?,
            text: None,
            boards: Vec::new(),
        })?)
    }

    /// Reads a copy. None for one that is damaged or of a later version.
    pub fn from_json(json: &[u8]) -> Option<Self> {
        let stored: Stored = serde_json::from_slice(json).ok()?;
        let changes: Option<Vec<Change>> = match stored.version {
            1 => stored.boards.iter().map(FirstBoard::change).collect(),
            VERSION if stored.count.is_some() => {
                stored.changes.iter().map(StoredChange::change).collect()
            }
            _ => None,
        };
        let [row, column] = stored.cursor;
        let viewpoint = Viewpoint {
            position: stored.in_view,
            cursor: Cell::new(row, column)?,
            mode: stored.mode,
        };
        let path = |stored: StoredPath| stored.as_path().into();
        let doubts = StoredDoubts {
            doubts: stored.doubts,
            unclear_splits: stored.unclear_splits,
        };
        let (mut changes, doubts) = (changes?, doubts.by_board());
        for change in &mut changes {
            if let Some((position, record)) = change.to.zip(change.record.as_mut()) {
                record.doubts = doubts.get(&position).cloned();
            }
        }
        Some(Self {
            file: stored.file.map(path),
            fingerprint: stored.fingerprint,
            has_text: stored.has_text,
            file_is_source: stored.file_is_source,
            first_text: stored.text,
            work: UnsavedWork {
                changes,
                doubts,
                imported_from: stored.imported_from.map(path),
                count: stored.count,
                has_labels: stored.version > 1,
                viewpoint,
            },
        })
    }
}

impl StoredDoubts {
    pub fn of<'a>(boards: impl IntoIterator<Item = (&'a usize, &'a Arc<Doubts>)>) -> Self {
        let mut stored = Self::default();
        for (&board, of_board) in boards {
            stored
                .unclear_splits
                .extend(of_board.is_split_unclear.then_some(board));
            stored.doubts.extend(
                of_board
                    .cells
                    .iter()
                    .map(|doubt| StoredDoubt::of(board, doubt)),
            );
        }
        stored
    }

    pub fn by_board(&self) -> BTreeMap<usize, Arc<Doubts>> {
        let mut boards = BTreeMap::<usize, Arc<Doubts>>::new();
        for stored in &self.doubts {
            if let Some(doubt) = stored.doubt() {
                Arc::make_mut(boards.entry(stored.board).or_default())
                    .cells
                    .push(doubt);
            }
        }
        for &board in &self.unclear_splits {
            Arc::make_mut(boards.entry(board).or_default()).is_split_unclear = true;
        }
        boards
    }
}

impl StoredChange {
    fn of(change: &Change) -> serde_json::Result<Self> {
        let line = |record: &Record| {
            // The folder of games has these moves, and a copy that held them would grow with each.
            let game = record.game.clone().filter(|game| !game.is_stored);
            RawValue::from_string(Format::Jsonl.write(&Record {
                game,
                ..record.clone()
            }))
        };
        Ok(Self {
            from: change.from.as_ref().map(|from| from.index),
            was: change.from.as_ref().and_then(|from| from.puzzle.clone()),
            to: change.to,
            moved: change.is_moved,
            board: change.record.as_ref().map(line).transpose()?,
        })
    }

    fn change(&self) -> Option<Change> {
        let record = match &self.board {
            Some(line) => Some(record_in(line.get())?),
            None => None,
        };
        Some(Change {
            from: self.from.map(|index| PlaceInFile {
                index,
                puzzle: self.was.clone(),
            }),
            to: self.to,
            is_moved: self.moved,
            record,
        })
    }
}

impl FirstBoard {
    fn change(&self) -> Option<Change> {
        Some(Change {
            from: Some(PlaceInFile {
                index: self.index,
                puzzle: Some(self.was.clone()),
            }),
            to: Some(self.index),
            is_moved: false,
            record: Some(record_in(&self.sdk)?),
        })
    }
}

pub fn record_in(text: &str) -> Option<Record> {
    Reader::new(text.as_bytes()).with_all_rules().next()?.ok()
}
