//! Files on disk: boards, recovery copies, practice history.

mod folders;
pub mod history;
mod load;
mod recovery;
mod replace;
mod save;
mod snapshot;

pub use folders::Folders;
pub use load::{Entry, Fingerprint, Loaded, Origin, list_folder, load, load_stream, preview};
pub use recovery::{Offer, Recovery};
pub use replace::{Replacement, write_file};
pub use save::{Overwrite, SaveError, SaveJob, Saved, Scope};
pub use snapshot::Snapshot;
