//! What the reader of a picture was unsure of.
//!
//! The doubts are a part of a board's record, so they follow it through undo, copies and moves in the
//! list. No file format keeps them.

use crate::board::{Cell, CellSet};

/// What is still to be checked by eye on one board.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Doubts {
    /// The cells that may have been misread, in reading order.
    pub cells: Vec<Doubt>,
    /// Whether it is unclear which digits are givens and which are entries.
    pub is_split_unclear: bool,
}

/// A cell that may have been misread.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Doubt {
    pub cell: Cell,
    /// A square of the cell's own pixels by rows, from 0 for paper to 255 for ink.
    pub pixels: Vec<u8>,
}

impl Doubts {
    /// Whether nothing is left to check.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && !self.is_split_unclear
    }

    /// The doubtful cells.
    pub fn cell_set(&self) -> CellSet {
        self.cells.iter().map(|doubt| doubt.cell).collect()
    }

    /// The doubt of one cell, if it has one.
    pub fn at(&self, cell: Cell) -> Option<&Doubt> {
        self.cells.iter().find(|doubt| doubt.cell == cell)
    }

    /// Takes out the doubt of a cell that has been checked.
    pub fn settle(&mut self, cell: Cell) {
        self.cells.retain(|doubt| doubt.cell != cell);
    }

    /// Moves each doubt to the `place` of its cell. A cell with no place has left the board.
    pub fn follow(&mut self, place: impl Fn(Cell) -> Option<Cell>) {
        self.cells
            .retain_mut(|doubt| place(doubt.cell).map(|cell| doubt.cell = cell).is_some());
        self.cells.sort_by_key(|doubt| doubt.cell);
        self.cells.dedup_by_key(|doubt| doubt.cell);
    }
}

impl Doubt {
    /// How inky one pixel is, from 0 to 1, when the cell is shown `side` pixels wide.
    pub fn ink(&self, side: usize, row: usize, column: usize) -> f32 {
        let own_side = self.pixels.len().isqrt();
        let range = |at: usize| at * own_side / side..(at + 1) * own_side / side;
        let places = range(row).flat_map(|y| range(column).map(move |x| y * own_side + x));
        let inks = places.filter_map(|at| self.pixels.get(at));
        let (sum, count) = inks.fold((0.0, 0.0), |(sum, count), &ink| {
            (sum + f32::from(ink), count + 255.0)
        });
        sum / f32::max(count, 1.0)
    }
}
