//! This module reads and writes everything on disk: the user's board files, and in the state folder the
//! recovery copies, the games, the recent files and the practice history. A board file is replaced whole
//! or not at all.

mod copy_format;
pub mod findings;
pub mod games;
pub mod import;
mod journal;
mod load;
mod paths;
pub mod practice;
mod puzzle_name;
pub mod recent;
mod recoverable;
mod recovery;
mod replace;
mod save;
mod snapshot;

pub use journal::AppendError;
pub use load::{FolderEntry, Loaded, LoadedFrom, list_folder, load, load_stream, preview};
pub use paths::{Folders, identity};
pub use recoverable::{CopyStatus, RecoverableWork, Recovered};
pub use recovery::{DAYS_DISCARDED, Recovery};
pub use replace::{Replacement, write_file};
pub use save::{Overwrite, SaveError, SaveJob, Saved, Scope, lossless_extension};
pub use snapshot::{Snapshot, Viewpoint};
