//! Files on disk: boards, recovery copies, practice history.

mod changes;
mod copy_format;
mod folders;
pub mod history;
mod load;
mod recovery;
mod replace;
mod save;
mod snapshot;

pub use folders::Folders;
pub use load::{FolderEntry, Loaded, list_folder, load, load_stream, preview};
pub use recovery::{Offer, Recovery};
pub use replace::{Replacement, write_file};
pub use save::{Overwrite, SaveError, SaveJob, Saved, Scope, roomy_extension};
pub use snapshot::{Snapshot, UnsavedWork, Viewpoint};
