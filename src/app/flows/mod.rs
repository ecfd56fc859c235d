//! Jobs of several steps. Each is one enum in one file, and shows a window for the step that it is at.

mod continuing;
mod filling;
mod finishing;
mod leaving;
mod opening;
mod recovering;
mod revealing;
mod saving;

pub use super::parts::FlowWindow;
pub use continuing::Continuing;
pub use filling::Filling;
pub use finishing::Finishing;
pub use leaving::Leaving;
pub use opening::{Destination, Opening, greeting, report_damage};
pub use recovering::{Recovering, RecoveryTrigger};
pub use revealing::Revealing;
pub use saving::Saving;
