//! Replacing a file so that it is whole, old or new, whatever fails and whenever.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const MOST_SYMLINKS: usize = 40;

/// New content for a path. It goes to a file beside it, and counts only once it is committed.
pub struct Replacement(Way);

enum Way {
    Draft {
        draft: NamedTempFile,
        target: PathBuf,
        old: Option<Box<Metadata>>,
    },
    /// A device or a pipe, which must not be replaced by a file.
    Direct(File),
}

pub fn write_file(path: &Path, content: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(content))
}

pub(super) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Opening one waits for a reader, and the editor could never end.
    #[cfg(unix)]
    if fs::metadata(path)
        .is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type()))
    {
        return Err(io::Error::other("it is a pipe, not a file"));
    }
    let mut draft = BufWriter::new(Replacement::begin(path)?);
    write(&mut draft)?;
    draft.into_inner()?.commit()
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Ok(old) if !old.is_file() => {
                return Ok(Self(Way::Direct(
                    OpenOptions::new().write(true).open(path)?,
                )));
            }
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(
                    ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            // Renaming over a file needs no right to write it, so that right is tested here.
            Ok(old) => OpenOptions::new()
                .write(true)
                .open(path)
                .map(|_| Some(old))?,
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = through_symlinks(path);
        let folder = folder_of(&target);
        if !folder.is_dir() {
            return Err(io::Error::new(
                ErrorKind::NotFound,
                format!("no such folder: {} does not exist", folder.display()),
            ));
        }
        // Unlike the library's own files, this one gets the usual mode, and its errors name no draft.
        let create = |path: &Path| {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let draft = tempfile::Builder::new()
            .prefix(".ninefold-")
            .suffix(".tmp")
            .make_in(folder, create)?;
        if let Some(old) = &old {
            take_over_access(draft.as_file(), old)?;
        }
        Ok(Self(Way::Draft {
            draft,
            target,
            old: old.map(Box::new),
        }))
    }

    pub fn commit(self) -> io::Result<()> {
        let Way::Draft {
            mut draft,
            target,
            old,
        } = self.0
        else {
            return Ok(());
        };
        draft.as_file().sync_all()?;
        if let Some(old) = old.filter(|old| has_other_names(old)) {
            return copy_in_place(draft.as_file_mut(), &target, old.len());
        }
        draft.persist(&target)?;
        // Makes the new name durable. Not every system lets a folder be synced.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Way::Draft { draft, .. } => draft.as_file_mut().write(bytes),
            Way::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A rename would part a file from its other hard links. The draft stays on disk until this is done.
fn copy_in_place(draft: &mut File, target: &Path, old_length: u64) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(target)?;
    let new_length = draft.metadata()?.len();
    let mut copy = |from: u64, length: u64| {
        draft.seek(SeekFrom::Start(from))?;
        file.seek(SeekFrom::Start(from))?;
        io::copy(&mut Read::by_ref(draft).take(length), &mut file)?;
        file.sync_all()
    };
    // The part that needs new room goes first, so a full disk is met while the old bytes still stand.
    if let Err(error) = copy(old_length, u64::MAX) {
        return file.set_len(old_length).and(Err(error));
    }
    copy(0, old_length)?;
    file.set_len(new_length)?;
    file.sync_all()
}

/// Also follows a link to a file that does not exist yet, which `canonicalize` would not.
fn through_symlinks(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| {
        fs::read_link(link)
            .ok()
            .map(|target| folder_of(link).join(target))
    };
    std::iter::successors(Some(path.to_path_buf()), follow)
        .take(MOST_SYMLINKS)
        .last()
        .unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// One name for a file however it is reached, even before it exists.
pub(super) fn identity(path: &Path) -> PathBuf {
    let target = through_symlinks(path);
    let resolved = folder_of(&target)
        .canonicalize()
        .ok()
        .zip(target.file_name());
    resolved
        .map(|(folder, name)| folder.join(name))
        .or_else(|| std::path::absolute(&target).ok())
        .unwrap_or(target)
}

fn take_over_access(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but anyone in a group may keep it there.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}
