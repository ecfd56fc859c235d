//! Save and Save As: what goes into the file, and whether it may.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use super::Snapshot;
use super::load::fingerprint_of;
use super::paths::identity;
use super::replace::{Safeguard, write_with};
use crate::document::{Entries, EntryId, FileText, Fingerprint, Origin, splice};
use crate::editor::Editor;
use crate::format::{Format, Label, Loss, WriteError, cause_of};

/// Extensions that promise a format which ninefold does not write.
const ONLY_READ: [&str; 6] = ["sdx", "ss", "xml", "opensudoku", "sav", "1gsudoku"];
/// Extensions that promise no format at all, and so may hold plain boards.
const NEUTRAL: [&str; 4] = ["dat", "sud", "sudoku", "text"];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scope {
    AllBoards,
    /// A copy of one board. The document stays with its own file, and is no more saved than it was.
    Only(EntryId),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Overwrite {
    Ask,
    Agreed,
}

/// All that a save needs, so that it can run on another thread.
#[derive(Clone, Debug)]
pub struct SaveJob {
    pub target: PathBuf,
    pub entries: Entries,
    pub scope: Scope,
    pub overwrite: Overwrite,
    origin: Option<Origin>,
    last_saved: Entries,
    snapshot: Snapshot,
    is_abandoned: Arc<AtomicBool>,
}

#[derive(Clone, Debug)]
pub struct Saved {
    /// The document's file from now on, unless only a copy was written.
    pub origin: Option<Origin>,
    pub left_out: BTreeSet<Loss>,
    /// Whether changed givens now disagree with a solution, hash or rating beside them.
    pub outdates_notes: bool,
}

impl Saved {
    pub fn lost_labels(&self) -> Vec<Label> {
        let is_lost = |&label: &Label| self.left_out.contains(&Loss::of_label(label));
        Label::ALL.into_iter().filter(is_lost).collect()
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum SaveError {
    Exists,
    Changed,
    /// The format holds one board, and there are more.
    SeveralBoards,
    /// The file cannot hold the work. The one at `instead`, which does not exist yet, could.
    Unsuitable {
        why: String,
        instead: PathBuf,
    },
    /// Some letters cannot be drawn, for this reason. Nothing has been written.
    Gaps(String),
    /// The file is as it was.
    Failed(String),
    /// The file was being overwritten, and may be torn.
    Unfinished(String),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Failed(cause_of(&error))
    }
}

struct Draft<'a> {
    text: FileText<'a>,
    is_spliced: bool,
    left_out: BTreeSet<Loss>,
    outdates_notes: bool,
}

/// The extension of the format that holds everything of these boards.
pub fn lossless_extension(entries: &Entries) -> &'static str {
    let is_classic = || {
        entries
            .records()
            .flatten()
            .all(|record| record.board.rules().is_classic())
    };
    if entries.count() == 1 && is_classic() {
        "sdk"
    } else {
        "jsonl"
    }
}

impl SaveJob {
    pub fn new(editor: &Editor, target: PathBuf) -> Self {
        let document = editor.document();
        Self {
            target,
            entries: document.entries().clone(),
            scope: Scope::AllBoards,
            overwrite: Overwrite::Ask,
            origin: document.origin().cloned(),
            last_saved: document.baseline().entries().clone(),
            snapshot: Snapshot::of(editor),
            is_abandoned: Arc::default(),
        }
    }

    /// Keeps a save that is under way from touching the file, unless it already has.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::SeqCst);
    }

    /// Writes other bytes than the document's, such as pages, to the same target in the same way.
    pub fn write_instead(&self, bytes: &[u8]) -> Result<(), SaveError> {
        self.spare_the_import()?;
        if self.overwrite == Overwrite::Ask && self.target.is_file() {
            return Err(SaveError::Exists);
        }
        self.write(&bytes.to_vec().into(), &|_| false)
    }

    fn spare_the_import(&self) -> Result<(), SaveError> {
        let import = self.snapshot.imported_from.as_deref();
        if import.is_some_and(|import| identity(import) == identity(&self.target)) {
            Err(SaveError::Failed(
                "the boards came from it; choose another name".into(),
            ))
        } else {
            Ok(())
        }
    }

    fn write(
        &self,
        text: &FileText<'_>,
        write_recovery: &dyn Fn(&Snapshot) -> bool,
    ) -> Result<(), SaveError> {
        let guard = Guard {
            job: self,
            write_recovery,
            has_begun: Cell::new(false),
        };
        write_with(&self.target, &guard, |file| text.write_to(file)).map_err(|error| {
            if guard.has_begun.get() {
                SaveError::Unfinished(cause_of(&error))
            } else {
                error.into()
            }
        })
    }

    pub fn in_scope(&self) -> Entries {
        match self.scope {
            Scope::AllBoards => self.entries.clone(),
            Scope::Only(id) => self.entries.only(id),
        }
    }

    /// `keep` writes a recovery copy, and says whether it could.
    pub fn run(&self, write_recovery: &dyn Fn(&Snapshot) -> bool) -> Result<Saved, SaveError> {
        self.spare_the_import()?;
        let resolved = identity(&self.target);
        let own = self
            .origin
            .as_ref()
            .filter(|origin| identity(&origin.path) == resolved);
        let draft = self.draft(own.is_some())?;
        if self.overwrite == Overwrite::Ask && self.target.is_file() {
            let own = own.ok_or(SaveError::Exists)?;
            if own.fingerprint != Some(fingerprint_of(&own.path)?) {
                return Err(SaveError::Changed);
            }
        }
        let mut fingerprint = Fingerprint::default();
        draft.text.write_to(&mut fingerprint)?;
        self.write(&draft.text, write_recovery)?;

        let origin = Origin {
            path: self.target.clone(),
            resolved,
            fingerprint: Some(fingerprint),
            is_source: draft.is_spliced,
        };
        Ok(Saved {
            origin: (self.scope == Scope::AllBoards).then_some(origin),
            left_out: draft.left_out,
            outdates_notes: draft.outdates_notes,
        })
    }

    /// The old text with the changes spliced in wherever the kind of file stays the same, else a new one.
    fn draft(&self, is_own: bool) -> Result<Draft<'_>, SaveError> {
        if self.scope != Scope::AllBoards {
            return if is_own {
                Err(self.unsuitable("that would drop the other boards of the file"))
            } else {
                self.written_anew(false)
            };
        }
        let source = self.origin.as_ref().filter(|origin| origin.is_source);
        if !source
            .is_some_and(|source| is_own || extension(&source.path) == extension(&self.target))
        {
            return self.written_anew(is_own);
        }
        let named_as = Format::for_path(&self.target);
        match splice(&self.entries, named_as) {
            Ok(spliced) => Ok(Draft {
                outdates_notes: spliced.outdated.iter().any(|&id| self.has_new_puzzle(id)),
                text: spliced.text,
                is_spliced: true,
                left_out: BTreeSet::new(),
            }),
            Err(_) if is_own && self.is_source_as_written(named_as) => self.written_anew(true),
            Err(error) if is_own => Err(self.unsuitable(error)),
            Err(_) => self.written_anew(false),
        }
    }

    /// Whether the file has small boards, and is just what ninefold would write for them. Writing it anew then
    /// loses no layout of the user's.
    fn is_source_as_written(&self, format: Option<Format>) -> bool {
        let source = self.entries.source();
        let records = || (0..source.count()).filter_map(|index| source.get(index).ok());
        let mut text = Vec::new();
        records().any(|record| !record.board.rules().is_classic())
            && format.is_some_and(|format| format.write_all(records(), &mut text).is_ok())
            && text == source.text()
    }

    fn has_new_puzzle(&self, id: EntryId) -> bool {
        let puzzle =
            |entries: &Entries| entries.record(id).ok().map(|record| record.board.puzzle());
        puzzle(&self.entries) != puzzle(&self.last_saved)
    }

    fn written_anew(&self, is_own: bool) -> Result<Draft<'static>, SaveError> {
        let mut entries = self.in_scope();
        let format = self.format_for(&entries, is_own)?;
        let mut left_out = BTreeSet::new();
        if entries.source().has_other_text() && !is_own {
            left_out.insert(Loss::OtherText);
        }
        let whole = entries.whole_ids();
        if whole.is_empty() {
            return Err(SaveError::Failed(
                "a damaged board has nothing to save".into(),
            ));
        } else if whole.len() < entries.count() {
            left_out.insert(Loss::DamagedBoards);
            entries.rearrange(0..entries.count(), &whole);
        }

        let mut bytes = Vec::new();
        let losses = format.write_all(entries.records().flatten(), &mut bytes);
        left_out.extend(losses.map_err(|error| match error {
            WriteError::Rules(format, what) => {
                self.unsuitable(format!("the {} format cannot hold {what}", format.name()))
            }
            other => SaveError::Failed(other.to_string()),
        })?);
        // The state folder has the moves, whatever the file can hold.
        left_out.remove(&Loss::Moves);
        // Save As may leave labels behind, with a remark. The document's own file must hold them.
        let is_work = |loss: &Loss| match loss {
            Loss::Entries | Loss::Marks | Loss::CornerMarks | Loss::Colours => true,
            Loss::Title | Loss::Author | Loss::Date => is_own,
            _ => false,
        };
        if left_out.iter().any(is_work) {
            let work = Loss::list(left_out.into_iter().filter(is_work));
            return Err(self.unsuitable(format!("the {} format cannot hold {work}", format.name())));
        }
        if is_own {
            // The Save As that made this file has said so already.
            left_out.retain(|&loss| loss == Loss::DamagedBoards);
        }

        let text = FileText::from(bytes);
        let lost: Vec<Label> = Label::ALL
            .into_iter()
            .filter(|&label| left_out.contains(&Loss::of_label(label)))
            .collect();
        entries.drop_labels(&lost, |_, _| true);
        text.check_against(&entries)
            .map_err(|misreading| self.unsuitable(misreading))?;
        Ok(Draft {
            text,
            is_spliced: false,
            left_out,
            outdates_notes: false,
        })
    }

    fn format_for(&self, entries: &Entries, is_own: bool) -> Result<Format, SaveError> {
        if let Some(only_read) =
            extension(&self.target).filter(|end| ONLY_READ.contains(&end.as_str()))
        {
            return Err(
                self.unsuitable(format!("ninefold reads .{only_read} but does not write it"))
            );
        }
        let format = Format::for_path(&self.target);
        if format.is_none()
            && let Some(foreign) = extension(&self.target).filter(|end| names_a_format(end))
        {
            return Err(self.unsuitable(format!("ninefold does not write .{foreign} files")));
        }
        match (format, entries.count()) {
            (Some(format), 2..) if !format.holds_many() && is_own => {
                Err(self.unsuitable("it holds one board"))
            }
            (Some(format), 2..) if !format.holds_many() => Err(SaveError::SeveralBoards),
            (Some(format), _) => Ok(format),
            (None, _)
                if entries
                    .records()
                    .flatten()
                    .any(|record| !record.board.rules().is_classic()) =>
            {
                Ok(Format::Jsonl)
            }
            (None, 2..) => Ok(Format::Line),
            (None, _) => Ok(Format::Sdk),
        }
    }

    /// The name on offer is a free one, so that accepting it needs no second question.
    fn unsuitable(&self, why: impl ToString) -> SaveError {
        let stem = self.target.with_extension("");
        let extension = if self.entries.source().count() > 1 {
            "jsonl"
        } else {
            lossless_extension(&self.entries)
        };
        let numbered = |number: usize| {
            let mut name = stem.clone().into_os_string();
            name.push(if number == 1 {
                format!(".{extension}")
            } else {
                format!("-{number}.{extension}")
            });
            PathBuf::from(name)
        };
        let free = (1..1000)
            .map(numbered)
            .find(|path| fs::symlink_metadata(path).is_err());
        SaveError::Unsuitable {
            why: why.to_string(),
            instead: free.unwrap_or_else(|| numbered(1)),
        }
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

/// Whether other programs would open the file by this extension. The end of `No. 12` is none.
fn names_a_format(extension: &str) -> bool {
    let is_a_word = extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_a_word && extension.contains(char::is_alphabetic) && !NEUTRAL.contains(&extension)
}

struct Guard<'a> {
    job: &'a SaveJob,
    write_recovery: &'a dyn Fn(&Snapshot) -> bool,
    /// The file itself has been written to.
    has_begun: Cell<bool>,
}

impl Safeguard for Guard<'_> {
    fn may_go_on(&self) -> io::Result<()> {
        if self.job.is_abandoned.load(Ordering::SeqCst) {
            return Err(io::Error::other("the save was given up"));
        }
        Ok(())
    }

    /// The usual recovery copy has only what differs from the file, and so is no use if that is torn.
    fn before_overwriting(&self) -> bool {
        self.has_begun.set(true);
        (self.write_recovery)(&self.job.snapshot.standing_alone())
    }
}
