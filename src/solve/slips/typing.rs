//! What is known of how some givens were typed.

use crate::board::{Cell, Digit, Grid};

/// What one key puts in a cell: a clue, or None for a blank.
pub type Stroke = Option<Digit>;

/// Two rows. A slip puts at most one past the end.
const MOST_PAST_THE_END: usize = 18;

/// What is known of how some givens were typed, beyond what the board shows.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[doc(hidden)]
pub struct Typing {
    /// How many cells were typed from r1c1 on. None if the givens came another way.
    reached: Option<usize>,
    past_the_end: Vec<Stroke>,
    /// The rows that Enter cut short. A shift stops at the end of such a row.
    short_rows: [bool; 9],
}

impl Typing {
    /// Typing that has just begun, on an empty board.
    pub fn begun() -> Self {
        Self {
            reached: Some(0),
            ..Self::default()
        }
    }

    /// The cells typed, with the keys past the last. None if that is not known.
    pub fn keys(&self) -> Option<usize> {
        match self.past_the_end.len() {
            0 => self.reached,
            extra => Some(81 + extra),
        }
    }

    pub fn past_the_end(&self) -> &[Stroke] {
        &self.past_the_end
    }

    pub fn is_short(&self, row: usize) -> bool {
        self.short_rows[row]
    }

    pub fn note_key(&mut self, cell: Cell) {
        // Whoever jumps ahead is not copying a puzzle in reading order.
        let in_order = self.reached.filter(|&reached| cell.index() <= reached);
        self.reached = in_order.map(|reached| reached.max(cell.index() + 1));
        if cell.column() == 8 {
            self.short_rows[cell.row()] = false;
        }
        if cell.next().is_none() {
            self.past_the_end.clear();
        }
    }

    pub fn note_key_past_the_end(&mut self, stroke: Stroke) {
        if self.past_the_end.len() < MOST_PAST_THE_END {
            self.past_the_end.push(stroke);
        }
    }

    pub fn note_backspace(&mut self, cell: Cell) {
        self.past_the_end.clear();
        if self.reached == Some(cell.index() + 1) {
            self.reached = Some(cell.index());
        }
    }

    /// Enter has left the rest of the cursor's row blank.
    pub fn note_short_row(&mut self, cursor: Cell) {
        if self.reached == Some(cursor.index()) {
            self.reached = Some(cursor.row() * 9 + 9);
            self.short_rows[cursor.row()] = true;
        }
    }

    /// After a shift, the count of keys no longer says anything.
    pub fn with_keys_past_the_end(strokes: &[Stroke]) -> Self {
        let clues_end = strokes
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1);
        Self {
            past_the_end: strokes[..clues_end.min(MOST_PAST_THE_END)].into(),
            ..Self::default()
        }
    }
}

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
