//! Changing the rules of the board: its kind, the regions of a jigsaw, and the cages of a killer.

use super::{Editor, Refusal};
use crate::board::{Cage, Cell, CellSet, Digit, Grid, Rules, SudokuKind, Variant};

impl Editor {
    /// A jigsaw keeps its regions while it keeps its size, and a killer its cages. A new one has none yet.
    pub fn set_kind(&mut self, kind: SudokuKind) -> Result<(), Refusal> {
        let old = self.rules();
        let keeps_map = old.kind().has(Variant::Jigsaw) && old.size() == kind.size();
        let mut rules = Rules::new(kind, if keeps_map { *old.map() } else { Grid::EMPTY });
        if rules.is_killer() && old.size() == kind.size() {
            rules = rules
                .with_cages(old.cages().iter().copied())
                .unwrap_or(rules);
        }
        self.typed_cells.clear();
        self.edit_record(self.cursor, |record| {
            record.change_doubts(|doubts| doubts.fit(&rules));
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

    /// Makes these cells a cage, and goes on to the first cell that has none.
    pub fn set_cage(&mut self, cells: CellSet, sum: Option<u8>) -> Result<(), Refusal> {
        self.expect_a_cage(cells, sum)?;
        let cage = Cage { cells, sum };
        let rules = self.rules().with_cage(cage);
        self.edit_at(cage.corner(), |board| board.set_rules(rules))?;
        self.move_to(
            self.rules()
                .cells_with_no_cage()
                .first()
                .unwrap_or(self.cursor),
        );
        Ok(())
    }

    pub(super) fn expect_a_cage(&self, cells: CellSet, sum: Option<u8>) -> Result<(), Refusal> {
        let possible = Cage::possible_sums(cells.len(), self.rules().size());
        match sum {
            _ if possible.is_empty() => Err(Refusal::CageTooLarge(cells.len())),
            Some(sum) if !possible.contains(&sum.into()) => Err(Refusal::NoSuchSum {
                sum,
                cells: cells.len(),
            }),
            _ => Ok(()),
        }
    }

    /// Removes each cage that has a selected cell, and goes to the first cell that this frees.
    pub fn remove_cages(&mut self) -> Result<(), Refusal> {
        let (gone, kept): (Vec<Cage>, Vec<Cage>) = self
            .rules()
            .cages()
            .iter()
            .partition(|cage| !(cage.cells & self.selection()).is_empty());
        if let Ok(rules) = self.rules().with_cages(kept) {
            self.edit(|board| board.set_rules(rules))?;
        }
        self.move_to(gone.first().map_or(self.cursor, |cage| cage.corner()));
        Ok(())
    }

    pub fn set_map(&mut self, map: &Grid) -> Result<(), Refusal> {
        let rules = self.rules().with_map(map);
        self.edit(|board| board.set_rules(rules))
    }
}
