//! Reading board files and folders for the editor.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::import::{ImportKind, Imported, Progress, import};
use super::paths::{folder_of, identity};
use super::replace;
use crate::board::Variant;
use crate::document::{Fingerprint, Origin, SourceFile};
use crate::editor::Editor;
use crate::format::{ReadError, Reader, Record, limits};

const CHUNK: usize = 1 << 20;
const MOST_ENTRIES: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub source: Arc<SourceFile>,
    pub from: LoadedFrom,
}

#[derive(Clone, Debug)]
pub enum LoadedFrom {
    /// Text from a pipe, which cannot be saved back to, or nothing at all.
    Nowhere,
    /// The file that a save goes to.
    File {
        origin: Origin,
        /// A newer `.jsonl` of the same name, where a save of this list may have gone.
        newer_jsonl: Option<PathBuf>,
    },
    /// A picture, PDF or workbook, which is never written to. It has no path if it came through a pipe.
    Import(Option<PathBuf>),
}

impl Loaded {
    pub fn unnamed(source: Arc<SourceFile>) -> Self {
        Self {
            source,
            from: LoadedFrom::Nowhere,
        }
    }

    pub fn blank() -> Self {
        Self::unnamed(SourceFile::of(&Record::default()))
    }

    /// An empty board that will be saved at `path`.
    pub fn new_file(path: PathBuf, fingerprint: Option<Fingerprint>) -> Self {
        let origin = Origin {
            resolved: identity(&path),
            path,
            fingerprint,
            is_source: false,
        };
        Self {
            from: LoadedFrom::File {
                origin,
                newer_jsonl: None,
            },
            ..Self::blank()
        }
    }

    /// The boards with variants that their file cannot state. So they cannot be saved there either, and the file
    /// becomes one that they were imported from.
    pub fn assuming(self, variants: &[Variant]) -> Result<Self, ReadError> {
        let (source, mut has_changed) = (&self.source, false);
        let mut under_variants = |index| {
            let mut record = source.get(index).map_err(Clone::clone)?;
            let rules = record.board.rules().clone();
            record.assume(variants).map_err(ReadError::of_board)?;
            has_changed |= *record.board.rules() != rules;
            Ok(record)
        };
        let boards: Imported = (0..source.count())
            .filter(|_| !variants.is_empty())
            .map(&mut under_variants)
            .collect();
        if !has_changed && boards.iter().all(Result::is_ok) {
            return Ok(self);
        }
        match self.from {
            LoadedFrom::File { origin, .. } if origin.is_source => {
                imported(boards, Some(origin.path))
            }
            from => Ok(Self {
                from,
                ..imported(boards, None)?
            }),
        }
    }

    pub fn origin(&self) -> Option<&Origin> {
        match &self.from {
            LoadedFrom::File { origin, .. } => Some(origin),
            LoadedFrom::Nowhere | LoadedFrom::Import(_) => None,
        }
    }

    pub fn editor(&self) -> Editor {
        let mut editor = Editor::new(Arc::clone(&self.source), self.origin().cloned());
        if let LoadedFrom::Import(path) = &self.from {
            editor.imported_from.clone_from(path);
        }
        editor
    }
}

pub fn load(path: &Path, progress: Progress<'_>) -> Result<Loaded, ReadError> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return load_stream(file, progress);
    }
    let bytes = read_all(file, metadata.len())?;
    match ImportKind::of(&bytes) {
        Some(kind) => imported(import(kind, bytes, progress)?, Some(path.into())),
        None => text_file(path, bytes, &metadata),
    }
}

/// Reads a pipe or a device.
pub fn load_stream(source: impl Read, progress: Progress<'_>) -> Result<Loaded, ReadError> {
    let bytes = read_all(source, 0)?;
    match ImportKind::of(&bytes) {
        Some(kind) => imported(import(kind, bytes, progress)?, None),
        None if SourceFile::is_blank(&bytes) => Ok(Loaded::blank()),
        None => Ok(Loaded::unnamed(SourceFile::read(bytes)?)),
    }
}

fn imported(boards: Imported, path: Option<PathBuf>) -> Result<Loaded, ReadError> {
    match &boards[..] {
        [Err(first), ..] if boards.iter().all(Result::is_err) => Err(first.clone()),
        _ => Ok(Loaded {
            source: SourceFile::of_boards(boards),
            from: LoadedFrom::Import(path),
        }),
    }
}

fn text_file(path: &Path, bytes: Vec<u8>, metadata: &fs::Metadata) -> Result<Loaded, ReadError> {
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
    let newer_jsonl = newer_jsonl_of(path, metadata);
    Ok(Loaded {
        source,
        from: LoadedFrom::File {
            origin,
            newer_jsonl,
        },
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
    let mut file = File::open(path)?;
    match ImportKind::peek(&mut file)? {
        (None, start) => Reader::new(start.as_slice().chain(file))
            .with_all_rules()
            .next()
            .unwrap_or_else(|| Ok(Record::default())),
        (Some(ImportKind::Pdf), _) => {
            Err(io::Error::other("a PDF, whose pages are read when it is opened").into())
        }
        (Some(_), _) => load(path, Progress::unwatched())?
            .source
            .get(0)
            .map_err(Clone::clone),
    }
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
