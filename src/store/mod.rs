//! Files on disk: boards, recovery copies, practice history.

mod copy_format;
mod load;
mod paths;
pub mod practice;
mod recoverable;
mod recovery;
mod replace;
mod save;
mod snapshot;

pub use load::{FolderEntry, Loaded, list_folder, load, load_stream, preview};
pub use paths::Folders;
pub use recoverable::{CopyStatus, RecoverableWork, Recovered};
pub use recovery::{DAYS_DISCARDED, Recovery};
pub use replace::{Replacement, write_file};
pub use save::{Overwrite, SaveError, SaveJob, Saved, Scope, lossless_extension};
pub use snapshot::{Snapshot, Viewpoint};
