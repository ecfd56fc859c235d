use crate::app::parts::{KeptList, Picker, Question};

/// What a flow shows at its present step.
pub enum Face<'a> {
    Picker(&'a Picker),
    Question(&'a Question),
    Kept(&'a KeptList),
    /// It is waiting, and the screen under it stays in view.
    Nothing,
}
