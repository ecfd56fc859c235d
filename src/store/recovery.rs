//! Recovery copies. Each has a lock file beside it, which its owner holds for as long as it lives.
//! The system drops the lock of a process that dies, and only then may another take the copy.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::copy_format::RecoveryCopy;
use super::replace::{identity, write_file};
use super::{Folders, Snapshot, UnsavedWork};
use crate::editor::Origin;
use crate::format::Collection;

const FOLDER: &str = "recovery";

/// Work that an earlier run left unsaved.
#[derive(Clone, Debug)]
pub struct Offer {
    pub work: UnsavedWork,
    /// The boards that the work was done on, if they had no file.
    pub unnamed: Option<Arc<Collection>>,
    pub file_changed: bool,
    pub age: Duration,
}

struct RecoveryLock {
    lock_path: PathBuf,
    lock: File,
    /// The unnamed document whose text lies beside the copy, so that it is written only once.
    text: Weak<Collection>,
}

impl RecoveryLock {
    fn take(lock_path: PathBuf, lock: File) -> io::Result<Self> {
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // On a file system without locks, a copy that might be shared beats none.
            _ => Ok(Self {
                lock_path,
                lock,
                text: Weak::new(),
            }),
        }
    }

    fn copy_path(&self) -> PathBuf {
        self.lock_path.with_extension("json")
    }

    fn remove(self) {
        let _ = fs::remove_file(self.copy_path());
        let _ = fs::remove_file(self.lock_path.with_extension("text"));
        let _ = fs::remove_file(&self.lock_path);
    }
}

impl Drop for RecoveryLock {
    /// Closing is not enough: a child process that is just starting may still share the file.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

pub struct Recovery {
    folders: Folders,
    own: Option<RecoveryLock>,
    offered: Option<RecoveryLock>,
}

impl Recovery {
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            own: None,
            offered: None,
        }
    }

    /// Writes this run's copy, or removes it when nothing is unsaved.
    pub fn keep(&mut self, snapshot: Option<&Snapshot>) -> io::Result<()> {
        let Some(snapshot) = snapshot else {
            if let Some(lock) = self.own.take() {
                lock.remove();
            }
            return Ok(());
        };
        let folder = self.folders.make_state(FOLDER)?;
        let own = match &mut self.own {
            Some(own) => own,
            none => {
                let create = |path: &Path| File::create_new(path);
                let (lock, path) = tempfile::Builder::new()
                    .prefix("")
                    .rand_bytes(12)
                    .suffix(".lock")
                    .make_in(folder, create)?
                    .keep()?;
                none.insert(RecoveryLock::take(path, lock)?)
            }
        };
        if let Some(source) = snapshot
            .unnamed_source()
            .filter(|source| own.text.as_ptr() != Arc::as_ptr(source))
        {
            write_file(&own.lock_path.with_extension("text"), source.text())?;
            own.text = Arc::downgrade(source);
        }
        let origin = snapshot.origin.as_ref();
        let copy = RecoveryCopy {
            file: origin.map(|origin| identity(&origin.path)),
            fingerprint: origin.and_then(|origin| origin.fingerprint),
            text: None,
            work: snapshot.work(),
        };
        write_file(&own.copy_path(), &copy.to_json()?)
    }

    /// The newest abandoned copy of that file, or of an unnamed document. It stays reserved for this
    /// run until it is adopted, discarded or released.
    pub fn offer(&mut self, origin: Option<&Origin>) -> Option<Offer> {
        self.release();
        let file = origin.map(|origin| identity(&origin.path));
        let listing = fs::read_dir(self.folders.state.as_ref()?.join(FOLDER))
            .ok()?
            .flatten();
        let copies = listing.filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "json")
        });
        let mut copies: Vec<_> = copies
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        copies.sort();
        copies.into_iter().rev().find_map(|(written, path)| {
            let stored = RecoveryCopy::from_json(&fs::read(&path).ok()?)
                .filter(|stored| stored.file == file)?;
            let work = stored.work;
            let text = stored
                .text
                .map(Vec::from)
                .or_else(|| fs::read(path.with_extension("text")).ok());
            let unnamed = match text.filter(|_| file.is_none()) {
                Some(text) => Some(Collection::read(text).ok()?),
                None => None,
            };
            let lock_path = path.with_extension("lock");
            let lock = File::options()
                .append(true)
                .create(true)
                .open(&lock_path)
                .ok()?;
            self.offered = Some(
                RecoveryLock::take(lock_path, lock)
                    .ok()
                    .filter(|_| path.exists())?,
            );
            let file_changed =
                origin.is_some_and(|origin| origin.fingerprint != stored.fingerprint);
            Some(Offer {
                work,
                unnamed,
                file_changed,
                age: written.elapsed().unwrap_or_default(),
            })
        })
    }

    /// Makes the offered copy this run's own, so that the work is never without one.
    pub fn adopt(&mut self) {
        if let Some(offered) = self.offered.take()
            && let Some(lock) = self.own.replace(offered)
        {
            lock.remove();
        }
    }

    pub fn discard_offered(&mut self) {
        if let Some(lock) = self.offered.take() {
            lock.remove();
        }
    }

    pub fn release(&mut self) {
        self.offered = None;
    }
}
