use super::typing::{Stroke, Typing};
use crate::board::{Cell, Grid};

/// The givens as the line of keys that would type them, with any keys past the last cell.
#[derive(Clone)]
pub struct Strokes(Vec<Stroke>);

impl Strokes {
    pub fn new(givens: &Grid, typing: &Typing) -> Self {
        let cells = Cell::all().map(|cell| givens[cell]);
        Self(cells.chain(typing.past_the_end().iter().copied()).collect())
    }

    /// Past the last key there are blanks.
    pub fn get(&self, index: usize) -> Stroke {
        self.0.get(index).copied().flatten()
    }

    pub fn set(mut self, index: usize, stroke: Stroke) -> Self {
        self.0[index] = stroke;
        self
    }

    pub fn insert(mut self, index: usize, blanks: usize) -> Self {
        self.0
            .splice(index..index, std::iter::repeat_n(None, blanks));
        self
    }

    pub fn remove(mut self, index: usize, count: usize) -> Self {
        self.0.drain(index..index + count);
        self.0.resize(self.0.len().max(81), None);
        self
    }

    pub fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in Cell::all() {
            grid[cell] = self.0[cell.index()];
        }
        grid
    }

    pub fn past_the_end(&self) -> &[Stroke] {
        &self.0[81..]
    }
}
