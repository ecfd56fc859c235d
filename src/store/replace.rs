//! Replacing a file so that a whole version of it exists, whatever fails and whenever.
//!
//! New content goes to a draft, which is then renamed into place. Where that is not allowed, or would
//! change who may use the file, the draft is copied into the file instead.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::paths::{folder_of, through_symlinks};
use crate::format::cause_of;

/// New content for a path. It counts only once it is committed.
pub struct Replacement(Destination);

enum Destination {
    Draft {
        draft: NamedTempFile,
        target: PathBuf,
        old: Option<File>,
        may_rename: bool,
    },
    /// A device or a pipe, which must not be replaced by a file.
    Direct(File),
}

/// What a commit asks of its caller.
pub trait Safeguard {
    /// The last chance to leave the file as it is.
    fn may_go_on(&self) -> io::Result<()> {
        Ok(())
    }

    /// The file is about to be overwritten, and a kill could tear it. True if the new content can be
    /// had again without the draft.
    fn before_overwriting(&self) -> bool {
        false
    }
}

/// The safeguard of a caller that has no other copy of the content.
pub struct Unguarded;

impl Safeguard for Unguarded {}

pub fn write_file(path: &Path, content: &[u8]) -> io::Result<()> {
    write_with(path, &Unguarded, |file| file.write_all(content))
}

pub fn write_with(
    path: &Path,
    safeguard: &dyn Safeguard,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Opening one waits for a reader.
    #[cfg(unix)]
    if fs::metadata(path)
        .is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type()))
    {
        return Err(io::Error::other("it is a pipe, not a file"));
    }
    let mut draft = BufWriter::new(Replacement::begin(path)?);
    write(&mut draft)?;
    draft.into_inner()?.commit_with(safeguard)
}

/// For our own files in the state folder, which are always renamed into place.
pub(super) fn write_private(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = create_draft(folder_of(path), Readers::OwnerOnly)?;
    write(draft.as_file_mut())?;
    sync(draft.as_file())?;
    draft.persist(path)?;
    sync_folder_of(path);
    Ok(())
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let open = || OpenOptions::new().write(true).open(path);
        let old = match fs::metadata(path) {
            Ok(old) if !old.is_file() => return Ok(Self(Destination::Direct(open()?))),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(
                    ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            // Renaming over a file needs no right to write it, so that right is tested here.
            Ok(_) => Some(open()?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = through_symlinks(path);
        let folder = folder_of(&target);
        if !folder.is_dir() {
            let cause = format!("no such folder: {} does not exist", folder.display());
            return Err(io::Error::new(ErrorKind::NotFound, cause));
        }
        let readers = if old.is_some() {
            Readers::OwnerOnly
        } else {
            Readers::Usual
        };
        let is_forbidden = |error: &io::Error| {
            matches!(
                error.kind(),
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
            )
        };
        let (draft, may_rename) = match create_draft(folder, readers) {
            Err(error) if old.is_some() && is_forbidden(&error) => {
                (create_draft(&std::env::temp_dir(), readers)?, false)
            }
            draft => (draft?, true),
        };
        Ok(Self(Destination::Draft {
            draft,
            target,
            old,
            may_rename,
        }))
    }

    /// Where the content is until it is committed. None if it goes straight to a device or a pipe.
    pub fn draft(&self) -> Option<&Path> {
        match &self.0 {
            Destination::Draft { draft, .. } => Some(draft.path()),
            Destination::Direct(_) => None,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        self.commit_with(&Unguarded)
    }

    fn commit_with(self, safeguard: &dyn Safeguard) -> io::Result<()> {
        let Destination::Draft {
            draft,
            target,
            old,
            may_rename,
        } = self.0
        else {
            return Ok(());
        };
        let may_rename = may_rename
            && old
                .as_ref()
                .is_none_or(|old| take_over(draft.as_file(), old));
        sync(draft.as_file())?;
        safeguard.may_go_on()?;
        let folder = folder_of(draft.path()).to_path_buf();
        match old {
            Some(old) if !may_rename => overwrite(&old, draft, safeguard)?,
            _ => match (draft.persist(&target), old) {
                (Ok(_), _) => sync_folder_of(&target),
                // A sticky folder, or a file that is a mount of its own.
                (Err(refusal), Some(old)) => overwrite(&old, refusal.file, safeguard)?,
                (Err(refusal), None) => return Err(refusal.error),
            },
        }
        clear_stale_drafts(&folder);
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Destination::Draft { draft, .. } => draft.as_file_mut().write(bytes),
            Destination::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes a new name durable. Not every system lets a folder be synced.
fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn overwrite(file: &File, draft: NamedTempFile, safeguard: &dyn Safeguard) -> io::Result<()> {
    if safeguard.before_overwriting() {
        return copy_in_place(draft.as_file(), file);
    }
    // The draft is the only whole version, so it gets a name that is never cleared away as stale.
    let whole = draft.path().with_extension("whole");
    let draft = draft.persist(&whole)?;
    match copy_in_place(&draft, file) {
        Ok(()) => fs::remove_file(whole),
        Err(error) => {
            let cause = format!(
                "{}; the new content is in {}",
                cause_of(&error),
                whole.display()
            );
            Err(io::Error::new(error.kind(), cause))
        }
    }
}

fn copy_in_place(mut draft: &File, mut file: &File) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let new_length = draft.metadata()?.len();
    let mut copy = |from: u64, length: u64| {
        draft.seek(SeekFrom::Start(from))?;
        file.seek(SeekFrom::Start(from))?;
        io::copy(&mut draft.take(length), &mut file)?;
        sync(file)
    };
    // The part that needs new room goes first, so a full disk is met while the old bytes still stand.
    if let Err(error) = copy(old_length, u64::MAX) {
        return file.set_len(old_length).and(Err(error));
    }
    copy(0, old_length)?;
    file.set_len(new_length)?;
    sync(file)
}

/// Gives a draft the owner, permissions and attributes of the file that it is to replace. Whether the
/// draft now differs from the old file in nothing but content. If not, it must not take the file's
/// place, since that could let others in, or shut them out.
#[cfg(target_os = "linux")]
pub fn take_over(draft: &File, old: &File) -> bool {
    linux::take_over(draft, old).unwrap_or(false)
}

/// Here a file's access list cannot be read, so it cannot be copied.
#[cfg(not(target_os = "linux"))]
pub fn take_over(_draft: &File, _old: &File) -> bool {
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::ffi::OsString;
    use std::fs::File;
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    pub fn take_over(draft: &File, old: &File) -> io::Result<bool> {
        let wanted = old.metadata()?;
        // A rename would part the file from its other names.
        if wanted.nlink() > 1 {
            return Ok(false);
        }
        let present = draft.metadata()?;
        if (present.uid(), present.gid()) != (wanted.uid(), wanted.gid()) {
            fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
        }
        // An ACL is one of the attributes. It goes first, since with one the mode's group bits are
        // its mask, and would by themselves give the group that access.
        let attributes = attributes_of(old)?;
        let inherited = attributes_of(draft)?;
        for name in inherited
            .keys()
            .filter(|&name| !attributes.contains_key(name))
        {
            draft.remove_xattr(name)?;
        }
        for (name, value) in attributes
            .iter()
            .filter(|&(name, value)| inherited.get(name) != Some(value))
        {
            draft.set_xattr(name, value)?;
        }
        if draft.metadata()?.mode() != wanted.mode() {
            draft.set_permissions(wanted.permissions())?;
        }
        Ok(draft.metadata()?.mode() == wanted.mode())
    }

    fn attributes_of(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
        let names = match file.list_xattr() {
            Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(BTreeMap::new()),
            names => names?,
        };
        names
            .map(|name| Ok((name.clone(), file.get_xattr(name)?.unwrap_or_default())))
            .collect()
    }
}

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
pub fn create_draft(folder: &Path, readers: Readers) -> io::Result<NamedTempFile> {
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
pub fn clear_stale_drafts(folder: &Path) {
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
