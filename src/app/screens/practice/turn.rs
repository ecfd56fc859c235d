use crate::app::component::Action;
use crate::drill::{Attempt, Drill};

/// What a round can be of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Game {
    Drill(Drill),
    Daily,
}

/// What one stage of practice makes of an input.
pub enum StageOutcome {
    Ignored,
    Taken,
    Do(Action),
    Answered(Attempt),
    Start(Game),
    /// On to the round's next question, or its summary.
    Continue,
    End,
    RetryMissed,
    /// A worksheet of what the menu has selected.
    Print,
    ShowPrimer,
    ShowProgress,
    ToMenu,
    ToEditor,
}
