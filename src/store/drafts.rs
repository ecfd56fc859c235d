//! The file that new content is written to before it takes its place.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".ninefold-";
const SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No draft takes this long to write, so an older one is stale even where there are no locks.
const LONGEST_SAVE: Duration = Duration::from_secs(24 * 60 * 60);
/// A draft is empty and unlocked for a moment when it is made.
const TIME_TO_LOCK: Duration = Duration::from_secs(2);
/// A larger folder is not searched to its end.
const MOST_ENTRIES: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// Whoever may read a new file in that folder.
    Usual,
    OwnerOnly,
}

/// Creates a draft and locks it, so that no other editor takes it for stale.
pub fn create(folder: &Path, readers: Readers) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    if readers == Readers::OwnerOnly {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    #[cfg(not(unix))]
    let _ = readers;
    // Unlike the library's own way to open it, this gives errors that name no draft.
    let draft = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .rand_bytes(RANDOM_LETTERS)
        .make_in(folder, |path| options.open(path))?;
    let _ = draft.as_file().try_lock();
    Ok(draft)
}

/// Removes the drafts that killed editors have left in a folder.
pub fn clear_stale(folder: &Path) {
    for entry in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_ENTRIES)
    {
        let name = entry.file_name();
        let middle = name
            .to_str()
            .and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        let is_ours = middle.is_some_and(|middle| middle.len() == RANDOM_LETTERS);
        if is_ours && is_stale(&entry.path()).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(path: &Path) -> io::Result<bool> {
    let metadata = fs::symlink_metadata(path)?;
    if !metadata.is_file() {
        return Ok(false);
    }
    let age = metadata.modified()?.elapsed().unwrap_or_default();
    Ok(match File::options().write(true).open(path)?.try_lock() {
        Ok(()) => metadata.len() > 0 || age > TIME_TO_LOCK,
        Err(fs::TryLockError::WouldBlock) => false,
        Err(fs::TryLockError::Error(_)) => age > LONGEST_SAVE,
    })
}

/// Syncs a file as far as the file system can: some network and FUSE mounts refuse a full sync.
pub fn sync(file: &File) -> io::Result<()> {
    let is_refusal = |error: &io::Error| {
        #[cfg(unix)]
        if let Some(code) = rustix::io::Errno::from_io_error(error) {
            use rustix::io::Errno;
            return [
                Errno::INVAL,
                Errno::NOTSUP,
                Errno::OPNOTSUPP,
                Errno::NOSYS,
                Errno::NOTTY,
            ]
            .contains(&code);
        }
        error.kind() == ErrorKind::Unsupported
    };
    match file.sync_all() {
        Err(error) if is_refusal(&error) => {
            // On macOS this is the lesser sync, which such mounts may take.
            #[cfg(unix)]
            let _ = rustix::fs::fsync(file);
            Ok(())
        }
        other => other,
    }
}
