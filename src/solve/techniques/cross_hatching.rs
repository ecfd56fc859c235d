//! This is how a single is seen on a grid with no marks.
//!
//! For a hidden single, each of the digit's other places blocks its row and its column, until one cell of a box
//! is left. That is called cross-hatching. For a naked single, the cell sees every other digit.

use super::{Step, Technique};
use crate::board::{Board, CellSet, Region};

pub struct Sight {
    /// The cells whose digits do the ruling out.
    pub blockers: CellSet,
    /// The rows, columns and other regions through which they do so.
    pub along: Vec<Region>,
    /// For a hidden single, the other empty cells of its region.
    pub blocked: CellSet,
}

impl Step {
    /// None unless this is a single that the digits on the board show by themselves.
    pub(crate) fn sight(&self, board: &Board) -> Option<Sight> {
        let ((cell, digit), rules, grid) = (self.place?, board.rules(), board.digits());
        let mut sight = Sight {
            blockers: CellSet::EMPTY,
            along: Vec::new(),
            blocked: CellSet::EMPTY,
        };
        let through = |cells: CellSet| {
            cells
                .iter()
                .flat_map(|cell| rules.slots_of(cell))
                .map(|slot| rules.region_at(slot))
        };
        match self.technique {
            Technique::HiddenSingle => {
                sight.blocked =
                    (self.evidence.units[0].cells() & board.empty_cells()).without(cell);
                let mut left = sight.blocked;
                // The region that blocks the most cells comes first, so that few are drawn. Of equals, a line does.
                while !left.is_empty() {
                    let places = grid.cells_with(digit);
                    let best = through(places).max_by_key(|region| {
                        ((region.cells() & left).len(), region.kind().is_line())
                    });
                    let best = best.filter(|region| !(region.cells() & left).is_empty())?;
                    left = left - best.cells();
                    sight.blockers |= best.cells() & places;
                    sight.along.push(best);
                }
            }
            Technique::NakedSingle => {
                sight.along.extend(through(CellSet::of(cell)));
                for other in rules.digits().without(digit).iter() {
                    let seen = (rules.peers(cell) & grid.cells_with(other)).iter();
                    sight.blockers |= CellSet::of(seen.min_by_key(|&peer| peer.distance(cell))?);
                }
            }
            _ => return None,
        }
        Some(sight)
    }

    /// What the sight shows, as a sentence.
    pub(crate) fn how_to_see(&self, sight: &Sight) -> String {
        let Some((cell, digit)) = self.place else {
            return String::new();
        };
        match sight.blockers.len() {
            _ if self.technique == Technique::NakedSingle => {
                format!("{cell} sees each of the other digits.")
            }
            0 => "It is the only empty cell there.".into(),
            1 => format!(
                "The {digit} at {} blocks the other empty cells there.",
                sight.blockers.join("")
            ),
            _ => format!(
                "The {digit}s at {} block the other empty cells there.",
                super::listed(sight.blockers.iter())
            ),
        }
    }
}
