//! What the editor remembers of the typing of givens.

use std::collections::VecDeque;

use crate::board::{Cell, DigitSet, Grid, Square};
use crate::solve::slips::Typing;

/// Enough for undo to go back through a whole typed puzzle and its repairs.
const MOST_STATES: usize = 200;

/// A cell that was typed since the cursor was last moved by hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Typed {
    pub cell: Cell,
    pub was: (Square, DigitSet),
    /// The Enter that ends a typed row has been pressed after this cell.
    pub entered: bool,
}

/// How each of the latest states of the givens was typed. They are found by their givens, so undo
/// brings back the keys past the end with the board.
#[derive(Clone, Debug, Default)]
pub(super) struct TypingLog(VecDeque<(Grid, Typing)>);

impl TypingLog {
    pub fn get(&self, givens: &Grid) -> Option<&Typing> {
        let newest = self.0.iter().find(|(state, _)| state == givens);
        newest.map(|(_, typing)| typing)
    }

    pub fn put(&mut self, givens: Grid, typing: Typing) {
        self.0.retain(|(state, _)| *state != givens);
        self.0.truncate(MOST_STATES - 1);
        self.0.push_front((givens, typing));
    }
}
