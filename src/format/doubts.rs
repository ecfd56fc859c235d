//! What the reader of a picture was unsure of.
//!
//! The doubts are a part of a board's record, so they follow it through undo, copies and moves in the
//! list. No file format keeps them.

use crate::board::{Cell, CellSet, RegionKind, Rules};

/// What is still to be checked by eye on one board.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Doubts {
    /// What may have been misread, in the reading order of its cells.
    pub cells: Vec<Doubt>,
    /// Whether it is unclear which digits are givens and which are entries.
    pub is_split_unclear: bool,
}

/// Something in or beside a cell that may have been misread.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Doubt {
    pub cell: Cell,
    pub about: About,
    /// A square of its own pixels by rows, from 0 for paper to 255 for ink.
    pub pixels: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum About {
    Digit,
    /// The sum of the cell's cage.
    Sum,
    Border(Border),
}

/// Whether a region or a cage ends between a cell and its neighbour.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Border {
    pub of: RegionKind,
    pub other: Cell,
    /// The cells that go with the neighbour if it does, and the sum that was seen in them.
    pub beyond: CellSet,
    pub sum: Option<u8>,
}

impl Doubts {
    /// The doubts of one cell keep their order.
    pub fn new(mut cells: Vec<Doubt>, is_split_unclear: bool) -> Self {
        cells.sort_by_key(|doubt| doubt.cell);
        cells.dedup();
        Self {
            cells,
            is_split_unclear,
        }
    }

    /// Whether nothing is left to check.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && !self.is_split_unclear
    }

    /// The doubtful cells.
    pub fn cell_set(&self) -> CellSet {
        self.cells.iter().map(|doubt| doubt.cell).collect()
    }

    /// The first doubt of one cell, if it has any.
    pub fn at(&self, cell: Cell) -> Option<&Doubt> {
        self.cells.iter().find(|doubt| doubt.cell == cell)
    }

    /// Takes out the first doubt of a cell, which has been checked.
    pub fn settle(&mut self, cell: Cell) {
        if let Some(at) = self.cells.iter().position(|doubt| doubt.cell == cell) {
            self.cells.remove(at);
        }
    }

    /// Moves each doubt about a digit to the `place` of its cell. A cell with no place has left the board.
    pub fn follow_digits(&mut self, place: impl Fn(Cell) -> Option<Cell>) {
        self.cells.retain_mut(|doubt| {
            doubt.about != About::Digit || place(doubt.cell).map(|cell| doubt.cell = cell).is_some()
        });
        self.cells.sort_by_key(|doubt| doubt.cell);
        self.cells.dedup_by_key(|doubt| (doubt.cell, doubt.about));
    }

    /// Moves every doubt, as when the board is turned.
    pub fn follow(&mut self, place: impl Fn(Cell) -> Cell) {
        for doubt in &mut self.cells {
            doubt.cell = place(doubt.cell);
            if let About::Border(border) = &mut doubt.about {
                (border.other, border.beyond) = (
                    place(border.other),
                    border.beyond.iter().map(&place).collect(),
                );
            }
        }
        self.cells.sort_by_key(|doubt| doubt.cell);
    }

    /// Takes out the doubts about what a board with other rules does not have.
    pub fn fit(&mut self, rules: &Rules) {
        let has = |cell, kind| {
            rules.cells().contains(cell) && rules.kind().region_kinds().contains(&kind)
        };
        self.cells.retain(|doubt| match doubt.about {
            About::Digit => has(doubt.cell, RegionKind::Row),
            About::Sum => has(doubt.cell, RegionKind::Cage),
            About::Border(border) => has(doubt.cell, border.of) && has(border.other, border.of),
        });
    }
}

impl Doubt {
    /// `ink` goes from 0 for paper to 1.
    pub fn new(cell: Cell, about: About, ink: &[f32]) -> Self {
        Self {
            cell,
            about,
            pixels: ink.iter().map(|ink| (ink * 255.0) as u8).collect(),
        }
    }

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

impl Border {
    /// Whether the rules have this border beside `cell`.
    pub fn is_drawn(self, cell: Cell, rules: &Rules) -> bool {
        rules
            .region_through(self.of, cell)
            .is_none_or(|region| !region.cells().contains(self.other))
    }
}
