use crate::board::{Cell, DigitSet, Square};

/// A cell that was typed since the cursor was last moved by hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Typed {
    pub cell: Cell,
    pub was: (Square, DigitSet),
    /// The Enter that ends a typed row has been pressed after this cell.
    pub entered: bool,
}
