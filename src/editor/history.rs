use crate::board::{Board, Cell};

/// Every state that one board has been in, whole, with the cell at which each edit was made.
#[derive(Clone, Debug)]
pub struct History {
    states: Vec<(Board, Cell)>,
    present: usize,
    /// The board as it was last read or saved.
    pub saved: Board,
}

impl History {
    pub fn new(board: Board) -> Self {
        Self {
            states: vec![(board.clone(), Cell::FIRST)],
            present: 0,
            saved: board,
        }
    }

    pub fn board(&self) -> &Board {
        &self.states[self.present].0
    }

    /// By content, so that undoing or retyping back to the saved board counts as unchanged.
    pub fn is_modified(&self) -> bool {
        *self.board() != self.saved
    }

    pub fn is_untouched(&self) -> bool {
        self.states.len() == 1
    }

    /// An edit that changes nothing is not a step.
    pub fn push(&mut self, board: Board, at: Cell) {
        if board != *self.board() {
            self.present += 1;
            self.states.truncate(self.present);
            self.states.push((board, at));
        }
    }

    pub fn undo(&mut self) -> Option<Cell> {
        self.present = self.present.checked_sub(1)?;
        Some(self.states[self.present + 1].1)
    }

    pub fn redo(&mut self) -> Option<Cell> {
        let (_, at) = self.states.get(self.present + 1)?;
        self.present += 1;
        Some(*at)
    }

    /// The boards from the present one back to the first.
    pub fn past(&self) -> impl Iterator<Item = &Board> {
        self.states[..=self.present]
            .iter()
            .rev()
            .map(|(board, _)| board)
    }
}
