//! Save and Save As: what goes into the file, and whether it may.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::replace::{identity, write_file};
use super::{Fingerprint, Origin};
use crate::board::Board;
use crate::format::{Collection, Format, Loss, Misfit, Record, Writer, cause_of};

/// Extensions that promise a format which ninefold does not write.
const ONLY_READ: [&str; 6] = ["sdx", "ss", "xml", "opensudoku", "sav", "1gsudoku"];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scope {
    AllBoards,
    /// A copy of the board in view. The document stays with its own file.
    ThisBoard,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Overwrite {
    Ask,
    Agreed,
}

/// All that a save needs, so that it can run while the editor goes on.
#[derive(Clone, Debug)]
pub struct SaveJob {
    pub target: PathBuf,
    pub origin: Option<Origin>,
    pub collection: Arc<Collection>,
    pub edits: BTreeMap<usize, Board>,
    pub in_view: (usize, Board),
    pub scope: Scope,
    pub overwrite: Overwrite,
}

#[derive(Clone, Debug)]
pub struct Saved {
    /// The boards that are now safe.
    pub boards: BTreeMap<usize, Board>,
    /// The document's file from now on, unless only a copy was written.
    pub home: Option<(Origin, Arc<Collection>)>,
    pub left_out: BTreeSet<Loss>,
    pub outdates_notes: bool,
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it already exists")]
    Exists,
    #[error("it has changed on disk")]
    Changed,
    #[error("it holds one board")]
    SeveralBoards,
    /// Another format would do.
    #[error("{0}")]
    Unfit(String),
    #[error("{0}")]
    Failed(String),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Failed(cause_of(&error))
    }
}

impl From<Misfit> for SaveError {
    fn from(misfit: Misfit) -> Self {
        Self::Unfit(misfit.to_string())
    }
}

struct Content {
    bytes: Vec<u8>,
    collection: Arc<Collection>,
    left_out: BTreeSet<Loss>,
    outdates_notes: bool,
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

impl SaveJob {
    pub fn run(&self) -> Result<Saved, SaveError> {
        let own = self
            .origin
            .as_ref()
            .filter(|origin| identity(&origin.path) == identity(&self.target));
        let content = self.content(own.is_some())?;
        if self.overwrite == Overwrite::Ask && self.target.is_file() {
            match own.map(|origin| origin.fingerprint) {
                None => return Err(SaveError::Exists),
                Some(Some(read)) if read.matches(&self.target)? => {}
                Some(_) => return Err(SaveError::Changed),
            }
        }
        write_file(&self.target, &content.bytes)?;

        let origin = Origin {
            path: self.target.clone(),
            fingerprint: Some(Fingerprint::of(&content.bytes)),
            has_boards: true,
        };
        // Without its damaged boards, the file no longer numbers them as the document does.
        let is_home =
            self.scope == Scope::AllBoards && content.collection.count() == self.collection.count();
        let Content {
            collection,
            left_out,
            outdates_notes,
            ..
        } = content;
        let boards = if self.scope == Scope::AllBoards {
            self.edits.clone()
        } else {
            [self.in_view.clone()].into()
        };
        Ok(Saved {
            boards,
            home: is_home.then_some((origin, collection)),
            left_out,
            outdates_notes,
        })
    }

    /// The old text with the edits spliced in wherever the kind of file stays the same, else a new one.
    fn content(&self, is_own: bool) -> Result<Content, SaveError> {
        let with_layout = self.origin.as_ref().filter(|origin| origin.has_boards);
        let is_own = is_own && with_layout.is_some();
        let keeps_kind =
            with_layout.is_some_and(|origin| extension(&origin.path) == extension(&self.target));
        if self.scope == Scope::ThisBoard && is_own {
            return Err(SaveError::Unfit(
                "that would drop the other boards of the file".into(),
            ));
        }
        if self.scope == Scope::AllBoards && (is_own || keeps_kind) {
            let mut contents = crate::format::Contents::new(Arc::clone(&self.collection));
            for (&index, board) in &self.edits {
                let record = Record {
                    board: board.clone(),
                    ..self.collection.get(index).unwrap_or_default()
                };
                contents.set(contents.ids()[index], record.into());
            }
            match crate::format::splice(&contents, Format::for_path(&self.target)) {
                Ok(spliced) => {
                    let mut bytes = Vec::new();
                    spliced.text.write_to(&mut bytes)?;
                    let collection =
                        Collection::read(bytes.clone()).map_err(|_| Misfit::Unfaithful)?;
                    return Ok(Content {
                        bytes,
                        collection,
                        left_out: BTreeSet::new(),
                        outdates_notes: !spliced.outdated.is_empty(),
                    });
                }
                Err(misfit) if is_own => return Err(misfit.into()),
                Err(_) => {}
            }
        }
        self.written_afresh()
    }

    /// The boards in scope, as they are now. A damaged one is None.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Option<Record>> {
        let (in_view, _) = self.in_view;
        let indices = if self.scope == Scope::AllBoards {
            0..self.collection.count()
        } else {
            in_view..in_view + 1
        };
        indices.map(move |index| {
            let record = self.collection.get(index).ok()?;
            let edited = if index == in_view {
                Some(&self.in_view.1)
            } else {
                self.edits.get(&index)
            };
            Some(Record {
                board: edited.cloned().unwrap_or(record.board),
                ..record
            })
        })
    }

    fn written_afresh(&self) -> Result<Content, SaveError> {
        let is_several = self.records().len() > 1;
        if let Some(only_read) =
            extension(&self.target).filter(|extension| ONLY_READ.contains(&extension.as_str()))
        {
            return Err(SaveError::Unfit(format!(
                "ninefold reads .{only_read} but does not write it"
            )));
        }
        let format = Format::for_path(&self.target).unwrap_or(if is_several {
            Format::Line
        } else {
            Format::Sdk
        });
        if is_several && !format.holds_many() {
            return Err(SaveError::SeveralBoards);
        }
        let mut writer = Writer::new(format);
        let mut bytes = Vec::new();
        let mut left_out: BTreeSet<Loss> = self
            .collection
            .has_other_text()
            .then_some(Loss::OtherText)
            .into_iter()
            .collect();
        for record in self.records() {
            let Some(record) = record else {
                left_out.insert(Loss::DamagedBoards);
                continue;
            };
            writer
                .push(record, &mut bytes)
                .map_err(|error| SaveError::Failed(error.to_string()))?;
        }
        left_out.extend(writer.finish(&mut bytes)?);
        if left_out
            .iter()
            .any(|loss| matches!(loss, Loss::Entries | Loss::Marks))
        {
            let work = Loss::list(
                left_out
                    .into_iter()
                    .filter(|loss| matches!(loss, Loss::Entries | Loss::Marks)),
            );
            return Err(SaveError::Unfit(format!(
                "the {} format cannot hold {work}",
                format.name()
            )));
        }
        let collection = Collection::read(bytes.clone())
            .map_err(|error| SaveError::Failed(error.to_string()))?;
        Ok(Content {
            bytes,
            collection,
            left_out,
            outdates_notes: false,
        })
    }
}
