//! The folder of recovery copies: this run's own, those that others have left, and discarded ones.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use super::copy_format::RecoveryCopy;
use super::games::Games;
use super::paths::identity;
use super::recoverable::{CopyStatus, RecoverableWork, text_path};
use super::replace::{self, write_private};
use super::{Folders, Snapshot};
use crate::document::{FileText, Fingerprint, SourceFile};

const FOLDER: &str = "recovery";
/// Earlier releases kept here a document that had no file.
const KEPT: &str = "recovery/kept";
const DISCARDED: &str = "recovery/discarded";

pub const DAYS_DISCARDED: u64 = 7;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Past either bound the oldest copies go, the discarded ones first.
const MOST_COPIES: usize = 200;
const MOST_BYTES: u64 = 1 << 30;

pub struct Recovery {
    folders: Folders,
    own: Option<OwnCopy>,
    /// Whether the last attempt to write this run's copy failed.
    is_failing: bool,
}

struct OwnCopy {
    lock: Lock,
    /// The source whose text lies beside the copy, so that it is written only once.
    text: Weak<SourceFile>,
}

fn copy_path(lock: &Lock) -> PathBuf {
    lock.path().with_extension("json")
}

fn remove_copy(path: &Path) {
    let _ = fs::remove_file(path);
    let _ = fs::remove_file(text_path(path));
}

impl Recovery {
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            own: None,
            is_failing: false,
        }
    }

    /// Writes this run's copy.
    pub fn write_own(&mut self, snapshot: &Snapshot) -> io::Result<()> {
        self.is_failing = true;
        let folder = self.folders.make_state(FOLDER)?;
        let own = match &mut self.own {
            Some(own) => own,
            none => none.insert(OwnCopy {
                lock: Lock::create(&folder)?,
                text: Weak::new(),
            }),
        };
        let path = copy_path(&own.lock);
        if let Some(source) = snapshot
            .own_text()
            .filter(|source| own.text.as_ptr() != Arc::as_ptr(source))
        {
            write_private(&text_path(&path), |file| {
                FileText::from(&**source).write_to(file)
            })?;
            own.text = Arc::downgrade(source);
        }
        let json = RecoveryCopy::of(snapshot).to_json()?;
        write_private(&path, |file| file.write_all(&json))?;
        self.is_failing = false;
        Ok(())
    }

    /// Writes a copy straight into the discarded work. It is named by its content, so that undoing
    /// and redoing one step does not fill the list.
    pub fn set_aside(&self, snapshot: &Snapshot) -> io::Result<()> {
        let json = RecoveryCopy::of(snapshot).to_json()?;
        let mut name = Fingerprint::of(&json);
        let text = snapshot.own_text().map(|source| FileText::from(&**source));
        if let Some(text) = &text {
            text.write_to(&mut name)?;
        }
        let path = self
            .folders
            .make_state(DISCARDED)?
            .join(format!("{name:x}.json"));
        if let Some(text) = text {
            write_private(&text_path(&path), |file| text.write_to(file))?;
        }
        write_private(&path, |file| file.write_all(&json))?;
        self.tidy();
        Ok(())
    }

    /// Removes this run's copy, as nothing is unsaved.
    pub fn remove_own(&mut self) {
        if let Some(own) = self.own.take() {
            remove_copy(&copy_path(&own.lock));
            own.lock.remove();
        }
    }

    pub fn discard_own(&mut self) {
        if let Some(own) = self.own.take() {
            self.discard_and_unlock(own.lock);
            self.tidy();
        }
    }

    pub fn discard(&self, copy: &Path) {
        if let Some(lock) = self.claim(copy) {
            self.discard_and_unlock(lock);
        }
    }

    /// The oldest comes first.
    pub(super) fn kept_by_earlier_releases(&self) -> Vec<RecoverableWork> {
        let mut copies = self.files(KEPT, "json");
        copies.sort_by_key(|&(_, written)| written);
        let read = |(path, written)| self.read(path, written, CopyStatus::Unsaved);
        copies.into_iter().filter_map(read).collect()
    }

    /// A kept copy that is now a stored game goes. Any other becomes unsaved work, at the age that it has.
    pub(super) fn retire_kept(&self, copy: &Path, is_stored_game: bool) -> io::Result<()> {
        if !is_stored_game {
            let new_path = self
                .folders
                .make_state(FOLDER)?
                .join(copy.file_name().unwrap_or_default());
            // The text is copied, so that a kill leaves it beside the copy in either place.
            if text_path(copy).exists() {
                fs::copy(text_path(copy), text_path(&new_path))?;
            }
            fs::rename(copy, &new_path)?;
        }
        remove_copy(copy);
        Ok(())
    }

    /// Removes a copy whose work this run has taken over, unless this run could not keep it.
    pub fn supersede(&self, copy: &Path) {
        if !self.is_failing {
            self.remove(copy);
        }
    }

    pub fn has_work_on(&self, file: &Path) -> bool {
        let file = identity(file);
        self.list().iter().any(|work| work.file() == Some(&file))
    }

    /// All the work that can be recovered, newest first.
    pub fn list(&self) -> Vec<RecoverableWork> {
        let mut recoverable = Vec::new();
        for (path, written) in self.files(FOLDER, "json") {
            match owner_of(&path.with_extension("lock")) {
                Owner::Running => {}
                Owner::Gone(_) => recoverable.extend(self.read(path, written, CopyStatus::Unsaved)),
                Owner::Unknown => {
                    recoverable.extend(self.read(path, written, CopyStatus::MaybeInUse))
                }
            }
        }
        for (path, written) in self.files(DISCARDED, "json") {
            recoverable.extend(self.read(path, written, CopyStatus::Discarded));
        }
        recoverable.sort_by_key(|work| Reverse(work.written));
        recoverable
    }

    /// Holds the folder to its bounds, and gives the work that is left. Copies that are damaged, of a
    /// later version or perhaps in use are never touched.
    pub fn tidy(&self) -> Vec<RecoverableWork> {
        let mut recoverable = self.list();
        let mut by_worth: Vec<&RecoverableWork> = recoverable
            .iter()
            .filter(|work| work.status != CopyStatus::MaybeInUse)
            .collect();
        by_worth.sort_by_key(|work| work.status != CopyStatus::Unsaved);
        let mut bytes = 0;
        for (rank, work) in by_worth.into_iter().enumerate() {
            let length = |path: &Path| fs::metadata(path).map_or(0, |file| file.len());
            bytes += length(&work.path) + length(&text_path(&work.path));
            let has_expired =
                work.status == CopyStatus::Discarded && work.age > DAY * DAYS_DISCARDED as u32;
            if has_expired || rank >= MOST_COPIES || (bytes > MOST_BYTES && rank > 0) {
                self.remove(&work.path);
            }
        }
        self.clear_leftovers();
        recoverable.retain(|work| work.path.exists());
        recoverable
    }

    /// What a kill leaves when it comes before the first copy is written, or while one is.
    fn clear_leftovers(&self) {
        for (path, written) in self.files(FOLDER, "lock") {
            let copy = path.with_extension("json");
            if age_of(written) > DAY && !copy.exists() {
                self.remove(&copy);
            }
        }
        if let Some(state) = &self.folders.state {
            replace::clear_stale_drafts(&state.join(FOLDER));
        }
    }

    /// The right to change a copy, unless it is discarded already or its editor may be running.
    fn claim(&self, copy: &Path) -> Option<Lock> {
        if is_in(DISCARDED, copy) {
            return None;
        }
        match owner_of(&copy.with_extension("lock")) {
            Owner::Gone(lock) => Some(lock),
            Owner::Running | Owner::Unknown => None,
        }
    }

    fn remove(&self, copy: &Path) {
        if is_in(DISCARDED, copy) {
            remove_copy(copy);
        } else if let Some(lock) = self.claim(copy) {
            remove_copy(copy);
            lock.remove();
        }
    }

    /// If this fails, the copy stays where it is, and is offered again.
    fn discard_and_unlock(&self, lock: Lock) {
        if self.move_to_discarded(&copy_path(&lock)).is_ok() {
            lock.remove();
        }
    }

    fn move_to_discarded(&self, copy: &Path) -> io::Result<()> {
        let new_path = self
            .folders
            .make_state(DISCARDED)?
            .join(copy.file_name().unwrap_or_default());
        // Its age there counts from now.
        let _ = File::options()
            .write(true)
            .open(copy)?
            .set_modified(SystemTime::now());
        fs::rename(copy, &new_path)?;
        let _ = fs::rename(text_path(copy), text_path(&new_path));
        Ok(())
    }

    fn read(
        &self,
        path: PathBuf,
        written: SystemTime,
        status: CopyStatus,
    ) -> Option<RecoverableWork> {
        let copy = Arc::new(RecoveryCopy::from_json(&fs::read(&path).ok()?)?);
        Some(RecoverableWork {
            path,
            written,
            age: age_of(written),
            status,
            copy,
            games: Games::new(self.folders.clone()),
        })
    }

    /// The files of one kind in a folder of ours, each with the time at which it was written.
    fn files(&self, folder: &str, extension: &str) -> Vec<(PathBuf, SystemTime)> {
        let listing = self
            .folders
            .state
            .iter()
            .flat_map(|state| fs::read_dir(state.join(folder)))
            .flatten();
        let with_time =
            |entry: fs::DirEntry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?));
        let of_kind = listing
            .flatten()
            .filter(|entry| entry.path().extension() == Some(extension.as_ref()));
        of_kind.filter_map(with_time).collect()
    }
}

fn is_in(folder: &str, copy: &Path) -> bool {
    copy.parent().is_some_and(|parent| parent.ends_with(folder))
}

fn age_of(written: SystemTime) -> Duration {
    written.elapsed().unwrap_or_default()
}

/// Telling the files of a running editor from those that a dead one left. An editor locks what is its
/// own, and the system drops the locks of a process that dies. For file systems without locks, a lock
/// file also names its owner. A lock that is held for as long as the files beside it are ours to
/// change.
pub struct Lock {
    path: PathBuf,
    file: File,
}

pub enum Owner {
    Running,
    /// The owner has ended, and its files are now ours.
    Gone(Lock),
    /// Whether the owner runs cannot be told, so its files may be read but never changed.
    Unknown,
}

impl Lock {
    /// A lock file with a new name in `folder`.
    pub fn create(folder: &Path) -> io::Result<Self> {
        let create = |path: &Path| File::create_new(path);
        let named = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(12)
            .suffix(".lock")
            .make_in(folder, create)?;
        let (mut file, path) = named.keep()?;
        if file.lock().is_err() {
            writeln!(file, "{} {}", std::process::id(), system::host_name())?;
        }
        Ok(Self { path, file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Lock {
    /// Closing is not enough: a child process that is just starting may still share the file.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

pub fn owner_of(lock_path: &Path) -> Owner {
    // Windows cannot lock a file that is open only to append.
    let opened = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(lock_path);
    let Ok(file) = opened else {
        return Owner::Unknown;
    };
    let has_locks = match file.try_lock() {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => return Owner::Running,
        Err(TryLockError::Error(_)) => false,
    };
    let mut lock = Lock {
        path: lock_path.into(),
        file,
    };
    let mut name = String::new();
    let _ = Read::by_ref(&mut lock.file)
        .take(1000)
        .read_to_string(&mut name);
    let is_running = match name.trim_end().split_once(' ') {
        // The owner had a lock, and it is free.
        None if has_locks => Some(false),
        Some((process, host)) if host == system::host_name() => {
            process.parse().ok().and_then(system::is_running)
        }
        _ => None,
    };
    match is_running {
        Some(true) => Owner::Running,
        Some(false) => Owner::Gone(lock),
        None => Owner::Unknown,
    }
}

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, test_kill_process};

    pub fn host_name() -> String {
        rustix::system::uname().nodename().to_string_lossy().into()
    }

    pub fn is_running(process: i32) -> Option<bool> {
        Some(test_kill_process(Pid::from_raw(process.max(0))?) != Err(rustix::io::Errno::SRCH))
    }
}

#[cfg(not(unix))]
mod system {
    pub fn host_name() -> String {
        "unknown".into()
    }

    pub fn is_running(_: i32) -> Option<bool> {
        None
    }
}
