use crate::app::parts::{Picker, Question, RecoveryList};

/// What a flow shows at its present step.
pub enum FlowWindow<'a> {
    Picker(&'a Picker),
    Question(&'a Question),
    RecoveryList(&'a RecoveryList),
    /// It is waiting, and the screen under it stays in view.
    Nothing,
}
