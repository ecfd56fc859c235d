//! This module finds the slip of typing that spoilt a puzzle. It undoes every possible slip in turn, and
//! keeps those after which the puzzle has exactly one solution.

mod slip;
#[cfg(test)]
mod tests;
mod typing;

pub use slip::Slip;
pub use typing::{Stroke, Strokes, Typing};

use super::{Cancelled, Solver};
use crate::board::{Cell, CellSet, Digit, Grid};
use crate::rules;
use slip::{Kind, Reach};

/// More than these are guesses that nobody would check against the page.
const MOST_SLIPS: usize = 9;
/// The fewest clues that a typed puzzle can have, since a slip may have lost one.
const FEWEST_TYPED: usize = rules::FEWEST_CLUES - 1;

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
    givens.filled().len() >= FEWEST_TYPED && typing.keys().is_none_or(|keys| keys >= 72)
}

impl Solver<'_> {
    pub fn diagnose(self, givens: &Grid, typing: &Typing) -> Result<Diagnosis, Cancelled> {
        let is_solvable = self.count(givens, 1)?.count > 0;
        let slips = self.likely_slips(givens, typing, is_solvable)?;
        let is_telling = |slip: &Slip| !is_solvable || is_telling(slip, &slips, givens, typing);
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
        if givens.filled().len() < FEWEST_TYPED {
            return Ok(Vec::new());
        }
        let mut all = slips(givens, typing);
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
fn is_telling(slip: &Slip, rivals: &[Slip], givens: &Grid, typing: &Typing) -> bool {
    let just_goes_on =
        |rival: &Slip| rival.mended.extends(givens) && slip::is_mended_symmetric(rival);
    match typing.keys() {
        Some(81..) => true,
        // Unless typing the last cell would do as well.
        Some(80) => {
            matches!(slip.kind, Kind::Skipped(..))
                && slip::is_mended_symmetric(slip)
                && !rivals.iter().any(just_goes_on)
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

pub fn slips(givens: &Grid, typing: &Typing) -> Vec<Slip> {
    let typed = Strokes::new(givens, typing);
    let mut slips = Vec::new();
    for cell in Cell::all() {
        let mut repairs = in_place(&typed, cell);
        for reach in reaches(typing, cell) {
            repairs.extend(skipped(&typed, cell, reach));
            repairs.extend(doubled(&typed, cell, reach, typing));
        }
        if typing.keys() == Some(82) {
            let stray = Kind::Stray(typed.get(cell.index()));
            repairs.push((stray, typed.clone().remove(cell.index(), 1)));
        }
        if cell.column() == 0 {
            repairs.extend(whole_row(&typed, cell.index()));
        }
        for (kind, mended) in repairs {
            // No repair throws away a clue that was typed.
            if mended.past_the_end().iter().all(Option::is_none) {
                slips.push(Slip {
                    cell,
                    kind,
                    mended: mended.grid(),
                });
            }
        }
    }
    slips.retain(|slip| slip.mended != *givens);
    slips
}

type Repairs = Vec<(Kind, Strokes)>;

fn any_stroke() -> impl Iterator<Item = Stroke> {
    [None].into_iter().chain(Digit::all().map(Some))
}

/// Where a shift from `cell` on may stop. If the typing was not seen, Enter may have ended any row.
fn reaches(typing: &Typing, cell: Cell) -> Vec<Reach> {
    let short_row = (cell.row()..8).find(|&row| typing.is_short(row));
    match (typing.keys(), short_row) {
        (Some(_), Some(row)) => vec![Reach::Row(row)],
        (None, _) if cell.row() < 8 => vec![Reach::Board, Reach::Row(cell.row())],
        _ => vec![Reach::Board],
    }
}

fn in_place(typed: &Strokes, cell: Cell) -> Repairs {
    let at = cell.index();
    let here = typed.get(at);
    let wrong = |meant| {
        (
            Kind::Wrong { typed: here, meant },
            typed.clone().set(at, meant),
        )
    };
    let mut repairs: Repairs = any_stroke().map(wrong).collect();
    if cell.next().is_some() {
        let swapped = typed.clone().set(at, typed.get(at + 1)).set(at + 1, here);
        repairs.push((Kind::Swapped, swapped));
    }
    repairs
}

fn skipped(typed: &Strokes, cell: Cell, reach: Reach) -> Repairs {
    let at = cell.index();
    let with_room = match reach {
        Reach::Row(row) if typed.get(row * 9 + 8).is_some() => return Repairs::new(),
        Reach::Row(row) => typed.clone().remove(row * 9 + 8, 1).insert(at, 1),
        Reach::Board | Reach::BoardAndLost(_) => typed.clone().insert(at, 1),
    };
    any_stroke()
        .map(|stroke| {
            (
                Kind::Skipped(stroke, reach),
                with_room.clone().set(at, stroke),
            )
        })
        .collect()
}

fn doubled(typed: &Strokes, cell: Cell, reach: Reach, typing: &Typing) -> Repairs {
    let at = cell.index();
    let stroke = typed.get(at);
    if at == 0 || typed.get(at - 1) != stroke {
        return Repairs::new();
    }
    let without = typed.clone().remove(at, 1);
    if let Reach::Row(row) = reach {
        let mended = without.insert(row * 9 + 8, 1);
        return vec![(Kind::Doubled(stroke, reach), mended)];
    }
    let mut repairs = vec![(Kind::Doubled(stroke, reach), without.clone())];
    // A saved board has lost its 82nd key, and a typist may have stopped at the 81st.
    if typing.keys().is_none_or(|keys| keys == 81) {
        repairs.extend(Digit::all().map(|digit| {
            let kind = Kind::Doubled(stroke, Reach::BoardAndLost(digit));
            (kind, without.clone().set(80, Some(digit)))
        }));
    }
    repairs
}

fn whole_row(typed: &Strokes, start: usize) -> Repairs {
    let mut repairs = vec![(Kind::SkippedRow, typed.clone().insert(start, 9))];
    if (start..start + 9).all(|at| typed.get(at) == typed.get(at + 9)) {
        repairs.push((Kind::DoubledRow, typed.clone().remove(start, 9)));
    }
    repairs
}
