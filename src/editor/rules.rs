//! Changing the rules of the board: its kind, and the regions of a jigsaw.

use super::{Editor, Refusal};
use crate::board::{Cell, Digit, Grid, Rules, SudokuKind, Variant};

impl Editor {
    /// A jigsaw keeps its regions while it keeps its size. A new one has none yet.
    pub fn set_kind(&mut self, kind: SudokuKind) -> Result<(), Refusal> {
        let old = self.rules();
        let keeps_map = old.kind().has(Variant::Jigsaw) && old.size() == kind.size();
        let rules = Rules::new(kind, if keeps_map { *old.map() } else { Grid::EMPTY });
        self.typed_cells.clear();
        self.edit_record(self.cursor, |record| {
            record.change_doubts(|doubts| {
                doubts.follow(|cell| Some(cell).filter(|&cell| rules.cells().contains(cell)))
            });
            record.board.set_rules(rules);
        })
    }

    /// Puts a cell into the region with this number, or into none.
    pub fn set_region(&mut self, cell: Cell, number: Option<Digit>) -> Result<(), Refusal> {
        number.map_or(Ok(()), |number| self.expect_on_board(number))?;
        let mut map = *self.rules().map();
        map[cell] = number;
        self.move_to(cell);
        self.set_map(&map)
    }

    pub fn set_map(&mut self, map: &Grid) -> Result<(), Refusal> {
        let rules = self.rules().with_map(map);
        self.edit(|board| board.set_rules(rules))
    }
}
