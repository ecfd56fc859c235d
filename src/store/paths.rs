//! Where the user's things are kept, and which file a path means.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::format::decoded;

const LARGEST_CONFIG: u64 = 1 << 20;

/// The folders in which this user's things are kept. Any may be unknown, as for an account with no
/// home.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub home: Option<PathBuf>,
    pub config: Option<PathBuf>,
    pub state: Option<PathBuf>,
}

impl Folders {
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        let ours = |variable: &str, usual: Option<PathBuf>| {
            let chosen = std::env::var_os(variable)
                .map(PathBuf::from)
                .filter(|folder| folder.is_absolute());
            chosen.or(usual).map(|folder| folder.join("ninefold"))
        };
        Self {
            home: etcetera::home_dir().ok(),
            config: ours(
                "XDG_CONFIG_HOME",
                base.as_ref().map(BaseStrategy::config_dir),
            ),
            state: ours(
                "XDG_STATE_HOME",
                base.map(|base| base.state_dir().unwrap_or_else(|| base.data_dir())),
            ),
        }
    }

    /// The text of `config.toml`, which is empty if there is no such file.
    pub fn config_text(&self) -> io::Result<String> {
        let Some(path) = self
            .config
            .as_ref()
            .map(|folder| folder.join("config.toml"))
            .filter(|path| path.exists())
        else {
            return Ok(String::new());
        };
        let mut text = String::new();
        let file = std::fs::File::open(path)?.take(LARGEST_CONFIG);
        decoded(file, None).read_to_string(&mut text)?;
        Ok(text)
    }

    /// A file of the state folder. It is empty if it is missing or cannot be read.
    pub(super) fn read_state(&self, name: &str) -> Vec<u8> {
        let read = |state: &PathBuf| std::fs::read(state.join(name)).ok();
        self.state.as_ref().and_then(read).unwrap_or_default()
    }

    /// A folder within the state folder, made if need be, and private to the user.
    pub(super) fn make_state(&self, within: &str) -> io::Result<PathBuf> {
        let state = self
            .state
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no home folder"))?;
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(state.join(within))?;
        Ok(state.join(within))
    }
}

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
    // The standard library's would begin with `\\?\` on Windows, which nobody types.
    let resolved = dunce::canonicalize(folder_of(&target))
        .ok()
        .zip(target.file_name());
    resolved
        .map(|(folder, name)| folder.join(name))
        .or_else(|| std::path::absolute(&target).ok())
        .unwrap_or(target)
}
