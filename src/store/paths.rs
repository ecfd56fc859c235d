//! Which file a path means.

use std::fs;
use std::path::{Path, PathBuf};

const MOST_SYMLINKS: usize = 40;

/// Also follows a link to a file that does not exist yet, which `canonicalize` would not.
pub fn through_symlinks(path: &Path) -> PathBuf {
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

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// One name for a file however it is reached, even before it exists.
pub fn identity(path: &Path) -> PathBuf {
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
