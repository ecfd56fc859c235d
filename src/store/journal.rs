//! A file in the state folder that only grows, by one line of JSON at a time. Each line has its own
//! version, so releases can share the file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Folders;

#[derive(Clone, Copy, Debug)]
pub struct Journal {
    pub file_name: &'static str,
    /// A journal of this size is never cut: it stops growing.
    pub most_mib: u64,
}

/// Something stored, with the version of its format as one more field.
#[derive(Serialize, Deserialize)]
pub(super) struct Versioned<T> {
    pub version: u32,
    #[serde(flatten)]
    pub content: T,
}

#[derive(Debug, thiserror::Error)]
pub enum AppendError {
    #[error("Not recorded: {} has reached {} MiB. Move it away to start anew.", .0.file_name, .0.most_mib)]
    Full(Journal),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Journal {
    pub(super) fn read<T: DeserializeOwned>(self, folders: &Folders) -> Vec<Versioned<T>> {
        lines_in(&folders.read_state(self.file_name))
    }

    pub(super) fn append(
        self,
        folders: &Folders,
        version: u32,
        content: impl Serialize,
    ) -> Result<(), AppendError> {
        let mut file = open(&folders.make_state("")?.join(self.file_name))?;
        // Where locks fail, a single append is still not interleaved with another.
        let _ = file.lock();
        if file.metadata()?.len() >= self.most_mib << 20 {
            return Err(AppendError::Full(self));
        }
        Ok(append_line(&mut file, &Versioned { version, content })?)
    }
}

/// Every line that can be read. A damaged one costs only itself.
pub(super) fn lines_in<T: DeserializeOwned>(text: &[u8]) -> Vec<Versioned<T>> {
    text.split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
        .collect()
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)
}

pub(super) fn append_line(file: &mut File, content: &impl Serialize) -> io::Result<()> {
    // A line that a crash cut short must not swallow this one.
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    let line = serde_json::to_string(content)?;
    file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())?;
    super::replace::sync(file)
}
