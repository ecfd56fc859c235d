//! Reading board files and folders for the editor.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{folder_of, identity};
use super::replace;
use crate::document::{Fingerprint, Origin, SourceFile};
use crate::format::{ReadError, Reader, Record, limits};

const CHUNK: usize = 1 << 20;
const MOST_ENTRIES: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub origin: Option<Origin>,
    pub source: Arc<SourceFile>,
    /// A newer `.jsonl` of the same name, where a save of this list may have gone.
    pub newer_jsonl: Option<PathBuf>,
}

impl Loaded {
    pub fn unnamed(source: Arc<SourceFile>) -> Self {
        Self {
            origin: None,
            source,
            newer_jsonl: None,
        }
    }

    pub fn blank() -> Self {
        Self::unnamed(SourceFile::of(&Record::default()))
    }

    /// An empty board that will be saved at `path`.
    pub fn new_file(path: PathBuf, fingerprint: Option<Fingerprint>) -> Self {
        Self {
            origin: Some(Origin {
                resolved: identity(&path),
                path,
                fingerprint,
                is_source: false,
            }),
            ..Self::blank()
        }
    }
}

pub fn load(path: &Path) -> Result<Loaded, ReadError> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return load_stream(file);
    }
    let bytes = read_all(file, metadata.len())?;
    let fingerprint = Some(Fingerprint::of(&bytes));
    if SourceFile::is_blank(&bytes) {
        return Ok(Loaded::new_file(path.into(), fingerprint));
    }
    let origin = Origin {
        path: path.into(),
        resolved: identity(path),
        fingerprint,
        is_source: true,
    };
    let source = SourceFile::read(bytes)?;
    // Beside a file that is not whole, a draft may be the better version.
    if source.damaged().next().is_none() {
        replace::clear_stale_drafts(folder_of(&origin.resolved));
    }
    Ok(Loaded {
        origin: Some(origin),
        source,
        newer_jsonl: newer_jsonl_of(path, &metadata),
    })
}

/// A file that is not read, whatever it now holds.
pub(super) fn origin_as_it_is(path: &Path, is_source: bool) -> Origin {
    Origin {
        path: path.into(),
        resolved: identity(path),
        fingerprint: fingerprint_of(path).ok(),
        is_source,
    }
}

pub(super) fn fingerprint_of(path: &Path) -> io::Result<Fingerprint> {
    let mut fingerprint = Fingerprint::default();
    let length = fs::metadata(path)?.len();
    io::copy(&mut File::open(path)?.take(length), &mut fingerprint)?;
    Ok(fingerprint)
}

fn newer_jsonl_of(path: &Path, file: &fs::Metadata) -> Option<PathBuf> {
    let newer_jsonl = path.with_extension("jsonl");
    let is_newer = fs::metadata(&newer_jsonl).ok()?.modified().ok()? >= file.modified().ok()?;
    (is_newer && newer_jsonl != path).then_some(newer_jsonl)
}

/// Reads a pipe or a device, which cannot be saved back to.
pub fn load_stream(source: impl Read) -> Result<Loaded, ReadError> {
    let bytes = read_all(source, 0)?;
    Ok(if SourceFile::is_blank(&bytes) {
        Loaded::blank()
    } else {
        Loaded::unnamed(SourceFile::read(bytes)?)
    })
}

fn read_all(mut source: impl Read, expected: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let mut wanted = usize::try_from(expected).unwrap_or(usize::MAX);
    while bytes.len().max(wanted) <= limits::EDITOR_BYTES {
        // Exact growth, because doubling would take twice the limit before reaching it.
        wanted = wanted.max(CHUNK);
        bytes.try_reserve_exact(wanted).map_err(io::Error::from)?;
        if source
            .by_ref()
            .take(wanted as u64)
            .read_to_end(&mut bytes)?
            < wanted
        {
            return Ok(bytes);
        }
        wanted = 0;
    }
    let limit = limits::in_mib(limits::EDITOR_BYTES);
    Err(ReadError::too_large(format!(
        "too large for the editor: the limit is {limit}; the commands take any size"
    )))
}

/// The first board of an ordinary file.
pub fn preview(path: &Path) -> Result<Record, ReadError> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not an ordinary file").into());
    }
    Reader::new(File::open(path)?)
        .next()
        .unwrap_or_else(|| Ok(Record::default()))
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

/// Folders first, then by name.
pub fn list_folder(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let listing = fs::read_dir(if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    })?;
    let entry = |entry: fs::DirEntry| {
        Some(FolderEntry {
            name: entry.file_name().into_string().ok()?,
            is_folder: entry.path().is_dir(),
        })
    };
    let mut entries: Vec<FolderEntry> = listing
        .flatten()
        .take(MOST_ENTRIES)
        .filter_map(entry)
        .collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}
