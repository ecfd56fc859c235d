use crate::app::component::Action;
use crate::drill::{Attempt, Drill, Round};

/// What one stage of practice makes of an input.
pub enum Turn {
    Ignored,
    Taken,
    Do(Action),
    Answered(Attempt),
    Start(Drill),
    /// On to the round's next question, or its summary.
    Continue(Box<Round>),
    End(Box<Round>),
    /// Of one drill, or of all.
    ShowProgress(Option<Drill>),
    ToMenu,
    ToEditor,
}
