//! A flow is a job of several steps, such as saving: ask for a name, ask before overwriting, and wait for
//! the write. Each flow has a file, with an enum of its steps, and shows a window for the step that it is at.

mod continuing;
mod filling;
mod finishing;
mod leaving;
mod opening;
mod recovering;
mod revealing;
mod reviewing;
mod saving;

pub use super::parts::FlowWindow;
pub use continuing::Continuing;
pub use filling::Filling;
pub use finishing::Finishing;
pub use leaving::Leaving;
pub use opening::{Destination, Opening, greeting, report_damage};
pub use recovering::{Recovering, RecoveryTrigger};
pub use revealing::Revealing;
pub use reviewing::Reviewing;
pub use saving::Saving;
