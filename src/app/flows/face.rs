use crate::app::parts::{Picker, Question};

/// What a flow shows at its present step.
pub enum Face<'a> {
    Picker(&'a Picker),
    Question(&'a Question),
    /// It is waiting, and the screen under it stays in view.
    Nothing,
}
