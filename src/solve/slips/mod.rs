//! Finding the slip of typing that spoilt a puzzle, by trying every one.

mod every;
mod slip;
#[cfg(test)]
mod tests;
mod typing;

pub use slip::Slip;
pub use typing::{Stroke, Strokes, Typing};

use super::{Cancelled, Solver};
use crate::board::{CellSet, Grid};
use crate::rules;
use slip::Kind;

/// More than these are guesses that nobody would check against the page.
const MOST_SLIPS: usize = 9;
/// No puzzle with one solution has fewer than 17, and a slip may have lost one.
const FEWEST_CLUES: usize = 16;

/// What may be wrong with givens that have no single solution.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Diagnosis {
    /// The likeliest first.
    pub slips: Vec<Slip>,
    /// The clues whose removal alone gives a solution. None if there are solutions already.
    pub suspects: Option<CellSet>,
    /// Whether a slip explains the board, and it is not merely unfinished.
    pub is_worth_offering: bool,
}

/// Whether the typing has got far enough for a slip to be looked for unasked.
pub fn may_be_complete(givens: &Grid, typing: &Typing) -> bool {
    givens.filled().len() >= FEWEST_CLUES && typing.keys().is_none_or(|keys| keys >= 72)
}

impl Solver<'_> {
    pub fn diagnose(self, givens: &Grid, typing: &Typing) -> Result<Diagnosis, Cancelled> {
        let is_solvable = self.count(givens, 1)?.count > 0;
        let slips = self.likely_slips(givens, typing, is_solvable)?;
        let is_telling = |slip: &Slip| !is_solvable || is_telling(slip, givens, typing);
        Ok(Diagnosis {
            is_worth_offering: may_be_complete(givens, typing)
                && slips.first().is_some_and(is_telling),
            suspects: if is_solvable {
                None
            } else {
                Some(self.suspect_clues(givens)?)
            },
            slips,
        })
    }

    fn likely_slips(
        self,
        givens: &Grid,
        typing: &Typing,
        is_solvable: bool,
    ) -> Result<Vec<Slip>, Cancelled> {
        if givens.filled().len() < FEWEST_CLUES {
            return Ok(Vec::new());
        }
        let mut all = every::slips(givens, typing);
        all.retain(|slip| rules::is_valid(&slip.mended));
        // Rows can change places within a band and break no rule, so a lost one needs some other sign.
        if is_solvable && typing.keys() != Some(72) {
            all.retain(|slip| slip.kind != Kind::SkippedRow || brings_symmetry(slip, givens));
        }
        all.sort_by_cached_key(|slip| slip::points(slip, typing));
        let mut slips: Vec<Slip> = Vec::new();
        for slip in all {
            let is_new = slips.iter().all(|listed| listed.mended != slip.mended);
            if is_new && self.mends(&slip)? {
                slips.push(slip);
            }
            if slips.len() == MOST_SLIPS {
                break;
            }
        }
        Ok(slips)
    }

    /// With a row still to type, any solution will do.
    fn mends(self, slip: &Slip) -> Result<bool, Cancelled> {
        let solutions = self.count(&slip.mended, 2)?.count;
        Ok(solutions == 1 || (solutions > 1 && slip.row_to_type().is_some()))
    }
}

/// A board with many solutions may just be unfinished, so there a slip needs more to speak for it.
fn is_telling(slip: &Slip, givens: &Grid, typing: &Typing) -> bool {
    match typing.keys() {
        Some(81..) => true,
        // Unless the repair just types the last cell.
        Some(80) => {
            matches!(slip.kind, Kind::Skipped(..))
                && !slip.mended.extends(givens)
                && slip::is_mended_symmetric(slip)
        }
        Some(72) => slip.kind == Kind::SkippedRow && brings_symmetry(slip, givens),
        Some(_) => false,
        None => brings_symmetry(slip, givens),
    }
}

/// Whether the repair gives a symmetry that the givens lack, whatever a row still to type may hold.
fn brings_symmetry(slip: &Slip, givens: &Grid) -> bool {
    let untyped_row = slip.row_to_type().map(|_| 8);
    slip::is_mended_symmetric(slip) && !slip::is_symmetric(givens, untyped_row)
}
