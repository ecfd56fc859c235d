//! The file that a command writes with `-o`, and what is cleared away if the command is interrupted.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use super::output::BUFFER;
use crate::store::Replacement;
use crate::store::import::end_programs;
use crate::terminal::before_a_signal_ends_us;

/// The draft that is being written. It stays locked while the draft takes the file's place.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);
/// After a signal, that gets so many hundredths of a second to finish.
const TRIES_TO_LOCK: usize = 500;

pub fn begin(path: &Path) -> io::Result<BufWriter<Replacement>> {
    tidy_up_when_interrupted();
    let replacement = Replacement::begin(path)?;
    *DRAFT.lock().unwrap_or_else(PoisonError::into_inner) = replacement.draft().map(Into::into);
    Ok(BufWriter::with_capacity(BUFFER, replacement))
}

pub fn commit(file: BufWriter<Replacement>) -> io::Result<()> {
    let replacement = file.into_inner()?;
    let _draft = DRAFT.lock();
    replacement.commit()
}

/// From now on, a signal that ends the command first removes its draft and ends poppler's programs.
pub fn tidy_up_when_interrupted() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| before_a_signal_ends_us(tidy_up));
}

fn tidy_up() {
    end_programs();
    for _ in 0..TRIES_TO_LOCK {
        if let Ok(draft) = DRAFT.try_lock() {
            let _ = draft.as_ref().map(fs::remove_file);
            // The lock is kept, so that no commit begins in the moment that is left.
            return std::mem::forget(draft);
        }
        thread::sleep(Duration::from_millis(10));
    }
}
