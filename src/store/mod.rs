//! Files on disk: boards, recovery copies, practice history.

mod access;
mod changes;
mod copy_format;
mod drafts;
mod folders;
pub mod history;
mod kept;
mod load;
mod ownership;
mod paths;
pub mod practice_menu;
mod recovery;
mod replace;
mod save;
mod snapshot;

pub use folders::Folders;
pub use kept::{KeptWork, Recovered, Standing};
pub use load::{FolderEntry, Loaded, list_folder, load, load_stream, preview};
pub use recovery::{DAYS_DISCARDED, Recovery};
pub use replace::{Replacement, write_file};
pub use save::{Overwrite, SaveError, SaveJob, Saved, Scope, roomy_extension};
pub use snapshot::{Snapshot, Viewpoint};
