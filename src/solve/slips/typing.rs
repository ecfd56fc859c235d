//! What is known of how some givens were typed.

use crate::board::{Cell, CellSet, Digit, Grid, Rules};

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
    pub fn keys(&self, rules: &Rules) -> Option<usize> {
        match self.past_the_end.len() {
            0 => self.reached,
            extra => Some(rules.cells().len() + extra),
        }
    }

    /// How many more keys were typed than the board has cells, so -1 if one is missing.
    pub fn surplus(&self, rules: &Rules) -> Option<isize> {
        Some(self.keys(rules)? as isize - rules.cells().len() as isize)
    }

    /// Whether at most a row is still to be typed, as far as is known.
    pub fn has_reached_the_last_row(&self, rules: &Rules) -> bool {
        self.surplus(rules)
            .is_none_or(|surplus| surplus >= -(rules.size() as isize))
    }

    /// Whether exactly a row's worth of keys is missing.
    pub fn lacks_a_row(&self, rules: &Rules) -> bool {
        self.surplus(rules) == Some(-(rules.size() as isize))
    }

    pub fn past_the_end(&self) -> &[Stroke] {
        &self.past_the_end
    }

    pub fn is_short(&self, row: usize) -> bool {
        self.short_rows[row]
    }

    pub fn note_key(&mut self, cell: Cell, rules: &Rules) {
        // Whoever jumps ahead is not copying a puzzle in reading order.
        let position = rules.position_of(cell);
        let in_order = self.reached.filter(|&reached| position <= reached);
        self.reached = in_order.map(|reached| reached.max(position + 1));
        if cell.column() + 1 == rules.size() {
            self.short_rows[cell.row()] = false;
        }
        if cell == rules.last_cell() {
            self.past_the_end.clear();
        }
    }

    pub fn note_key_past_the_end(&mut self, stroke: Stroke) {
        if self.past_the_end.len() < MOST_PAST_THE_END {
            self.past_the_end.push(stroke);
        }
    }

    pub fn note_backspace(&mut self, cell: Cell, rules: &Rules) {
        self.past_the_end.clear();
        if self.reached == Some(rules.position_of(cell) + 1) {
            self.reached = Some(rules.position_of(cell));
        }
    }

    /// Enter has left the rest of the cursor's row blank.
    pub fn note_short_row(&mut self, cursor: Cell, rules: &Rules) {
        if self.reached == Some(rules.position_of(cursor)) {
            self.reached = Some((cursor.row() + 1) * rules.size());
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
pub struct Strokes {
    keys: Vec<Stroke>,
    /// The cells of the board.
    cells: CellSet,
}

impl Strokes {
    pub fn new(rules: &Rules, givens: &Grid, typing: &Typing) -> Self {
        let cells = rules.cells();
        let on_board = cells.iter().map(|cell| givens[cell]);
        Self {
            keys: on_board
                .chain(typing.past_the_end().iter().copied())
                .collect(),
            cells,
        }
    }

    /// Past the last key there are blanks.
    pub fn get(&self, index: usize) -> Stroke {
        self.keys.get(index).copied().flatten()
    }

    pub fn set(mut self, index: usize, stroke: Stroke) -> Self {
        self.keys[index] = stroke;
        self
    }

    pub fn insert(mut self, index: usize, blanks: usize) -> Self {
        self.keys
            .splice(index..index, std::iter::repeat_n(None, blanks));
        self
    }

    pub fn remove(mut self, index: usize, count: usize) -> Self {
        self.keys.drain(index..index + count);
        self.keys
            .resize(self.keys.len().max(self.cells.len()), None);
        self
    }

    pub fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (cell, &stroke) in self.cells.iter().zip(&self.keys) {
            grid[cell] = stroke;
        }
        grid
    }

    pub fn past_the_end(&self) -> &[Stroke] {
        &self.keys[self.cells.len()..]
    }
}
