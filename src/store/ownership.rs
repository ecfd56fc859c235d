//! Telling the files of a running editor from those that a dead one left.
//!
//! An editor locks what is its own, and the system drops the locks of a process that dies. For file
//! systems without locks, a lock file also names its owner.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// A lock that is held for as long as the files beside it are ours to change.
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
