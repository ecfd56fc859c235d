//! This module finds the slip of typing that spoilt a puzzle. It undoes every possible slip in turn, and
//! keeps those after which the puzzle has exactly one solution.

mod slip;
#[cfg(test)]
mod tests;
mod typing;

pub use slip::Slip;
pub use typing::{Stroke, Strokes, Typing};

use super::{Cancelled, Solver};
use crate::board::{Cage, Cell, CellSet, Grid, Rules};
use crate::rules::FEWEST_CLUES;
use slip::{Kind, Reach};

/// More than these are guesses that nobody would check against the page.
const MOST_SLIPS: usize = 9;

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

/// Whether there are enough clues for a puzzle, given that a slip may have lost one. No bound is proved
/// for other rules, and no printed puzzle has clues in under a sixth of its cells.
fn has_enough_clues(rules: &Rules, givens: &Grid) -> bool {
    if rules.is_killer() && rules.cells_with_no_cage().is_empty() {
        return true;
    }
    let fewest = if rules.is_classic() {
        FEWEST_CLUES - 1
    } else {
        rules.cells().len() / 6
    };
    givens.filled().len() >= fewest
}

/// Whether the typing has got far enough for a slip to be looked for unasked.
pub fn may_be_complete(rules: &Rules, givens: &Grid, typing: &Typing) -> bool {
    has_enough_clues(rules, givens) && (rules.is_killer() || typing.has_reached_the_last_row(rules))
}

impl Solver<'_> {
    pub fn diagnose(self, givens: &Grid, typing: &Typing) -> Result<Diagnosis, Cancelled> {
        let is_solvable = self.count(givens, 1)?.count > 0;
        let slips = self.likely_slips(givens, typing, is_solvable)?;
        let is_telling = |slip: &Slip| !is_solvable || is_telling(slip, &slips, givens, typing);
        Ok(Diagnosis {
            is_worth_offering: may_be_complete(self.rules(), givens, typing)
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
        let rules = self.rules();
        let mut all = slips_in_sums(rules, givens);
        if has_enough_clues(rules, givens) && *givens != Grid::EMPTY {
            all.extend(slips(rules, givens, typing));
        }
        all.retain(|slip| slip.rules.is_valid(&slip.mended));
        // Rows can change places within a band and break no rule, so a lost one needs some other sign.
        if is_solvable && !typing.lacks_a_row(rules) {
            all.retain(|slip| slip.kind != Kind::SkippedRow || brings_symmetry(slip, givens));
        }
        all.sort_by_cached_key(|slip| slip::points(slip, typing));
        let mut slips: Vec<Slip> = Vec::new();
        for slip in all {
            let is_new = slips
                .iter()
                .all(|listed| (&listed.mended, &listed.rules) != (&slip.mended, &slip.rules));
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
        let solutions = self.under(&slip.rules).count(&slip.mended, 2)?.count;
        Ok(solutions == 1 || (solutions > 1 && slip.row_to_type().is_some()))
    }
}

/// A board with many solutions may just be unfinished, so there a slip needs more to speak for it.
fn is_telling(slip: &Slip, rivals: &[Slip], givens: &Grid, typing: &Typing) -> bool {
    let just_goes_on =
        |rival: &Slip| rival.mended.extends(givens) && slip::is_mended_symmetric(rival);
    match typing.surplus(&slip.rules) {
        Some(0..) => true,
        // Unless typing the last cell would do as well.
        Some(-1) => {
            matches!(slip.kind, Kind::Skipped(..))
                && slip::is_mended_symmetric(slip)
                && !rivals.iter().any(just_goes_on)
        }
        _ if typing.lacks_a_row(&slip.rules) => {
            slip.kind == Kind::SkippedRow && brings_symmetry(slip, givens)
        }
        Some(_) => false,
        None => brings_symmetry(slip, givens),
    }
}

/// Whether the repair gives a symmetry that the givens lack, whatever a row still to type may hold.
fn brings_symmetry(slip: &Slip, givens: &Grid) -> bool {
    let untyped_row = slip.row_to_type().map(|_| slip.rules.size() - 1);
    slip::is_mended_symmetric(slip) && !slip::is_symmetric(&slip.rules, givens, untyped_row)
}

pub fn slips(rules: &Rules, givens: &Grid, typing: &Typing) -> Vec<Slip> {
    let typed = Typed {
        rules,
        typing,
        strokes: Strokes::new(rules, givens, typing),
    };
    let mut slips = Vec::new();
    for (at, cell) in rules.cells().iter().enumerate() {
        let mut repairs = typed.in_place(at);
        for reach in typed.reaches(cell) {
            repairs.extend(typed.skipped(at, reach));
            repairs.extend(typed.doubled(at, reach));
        }
        if typing.surplus(rules) == Some(1) {
            repairs.push((
                Kind::Stray(typed.strokes.get(at)),
                typed.strokes.clone().remove(at, 1),
            ));
        }
        if cell.column() == 0 {
            repairs.extend(typed.whole_row(at));
        }
        for (kind, mended) in repairs {
            // No repair throws away a clue that was typed.
            if mended.past_the_end().iter().all(Option::is_none) {
                slips.push(Slip {
                    cell,
                    kind,
                    mended: mended.grid(),
                    rules: rules.clone(),
                });
            }
        }
    }
    slips.retain(|slip| slip.mended != *givens);
    slips
}

/// If the cages cover the board, their total says by how much a sum is wrong. Where that is right, the sums of
/// two neighbours may have changed places.
fn slips_in_sums(rules: &Rules, givens: &Grid) -> Vec<Slip> {
    let (mut slips, excess) = (Vec::new(), rules.excess_of_the_sums());
    let with_sum = |rules: &Rules, cage: Cage, sum| {
        rules.with_cage(Cage {
            sum: Some(sum),
            ..cage
        })
    };
    for (at, &cage) in rules.cages().iter().enumerate() {
        let Some(typed) = cage.sum else {
            continue;
        };
        let mut add = |kind, rules| {
            slips.push(Slip {
                cell: cage.corner(),
                kind,
                mended: *givens,
                rules,
            })
        };
        let possible = Cage::possible_sums(cage.cells.len(), rules.size()).map(|sum| sum as u8);
        for meant in possible.filter(|&meant| {
            meant != typed
                && excess.is_none_or(|excess| isize::from(typed) - isize::from(meant) == excess)
        }) {
            add(Kind::Sum { typed, meant }, with_sum(rules, cage, meant));
        }
        let touches = |other: &&Cage| {
            excess == Some(0) && !(cage.cells.with_neighbours() & other.cells).is_empty()
        };
        for &other in rules.cages()[at + 1..].iter().filter(touches) {
            if let Some(sum) = other.sum.filter(|&sum| sum != typed) {
                add(
                    Kind::SwappedSums(other.corner()),
                    with_sum(&with_sum(rules, cage, sum), other, typed),
                );
            }
        }
    }
    slips
}

type Repairs = Vec<(Kind, Strokes)>;

/// The keys as they were typed. Each method gives the repairs of one kind of slip at the key `at`.
struct Typed<'a> {
    rules: &'a Rules,
    typing: &'a Typing,
    strokes: Strokes,
}

impl Typed<'_> {
    fn any_stroke(&self) -> impl Iterator<Item = Stroke> {
        [None]
            .into_iter()
            .chain(self.rules.digits().iter().map(Some))
    }

    fn end_of_row(&self, row: usize) -> usize {
        (row + 1) * self.rules.size() - 1
    }

    /// Where a shift from `cell` on may stop. If the typing was not seen, Enter may have ended any row.
    fn reaches(&self, cell: Cell) -> Vec<Reach> {
        let last_row = self.rules.size() - 1;
        let short_row = (cell.row()..last_row).find(|&row| self.typing.is_short(row));
        match (self.typing.keys(self.rules), short_row) {
            (Some(_), Some(row)) => vec![Reach::Row(row)],
            (None, _) if cell.row() < last_row => vec![Reach::Board, Reach::Row(cell.row())],
            _ => vec![Reach::Board],
        }
    }

    fn in_place(&self, at: usize) -> Repairs {
        let (strokes, here) = (&self.strokes, self.strokes.get(at));
        let wrong = |meant| {
            (
                Kind::Wrong { typed: here, meant },
                strokes.clone().set(at, meant),
            )
        };
        let mut repairs: Repairs = self.any_stroke().map(wrong).collect();
        if self.rules.cell_at(at + 1).is_some() {
            let swapped = strokes
                .clone()
                .set(at, strokes.get(at + 1))
                .set(at + 1, here);
            repairs.push((Kind::Swapped, swapped));
        }
        repairs
    }

    fn skipped(&self, at: usize, reach: Reach) -> Repairs {
        let strokes = self.strokes.clone();
        let with_room = match reach {
            Reach::Row(row) if strokes.get(self.end_of_row(row)).is_some() => {
                return Repairs::new();
            }
            Reach::Row(row) => strokes.remove(self.end_of_row(row), 1).insert(at, 1),
            Reach::Board | Reach::BoardAndLost(_) => strokes.insert(at, 1),
        };
        let filled = |stroke| {
            (
                Kind::Skipped(stroke, reach),
                with_room.clone().set(at, stroke),
            )
        };
        self.any_stroke().map(filled).collect()
    }

    fn doubled(&self, at: usize, reach: Reach) -> Repairs {
        let stroke = self.strokes.get(at);
        if at == 0 || self.strokes.get(at - 1) != stroke {
            return Repairs::new();
        }
        let without = self.strokes.clone().remove(at, 1);
        if let Reach::Row(row) = reach {
            return vec![(
                Kind::Doubled(stroke, reach),
                without.insert(self.end_of_row(row), 1),
            )];
        }
        let mut repairs = vec![(Kind::Doubled(stroke, reach), without.clone())];
        // A saved board has lost the key past its end, and a typist may have stopped at the last cell.
        if self
            .typing
            .surplus(self.rules)
            .is_none_or(|surplus| surplus == 0)
        {
            let last = self.rules.cells().len() - 1;
            repairs.extend(self.rules.digits().iter().map(|digit| {
                let kind = Kind::Doubled(stroke, Reach::BoardAndLost(digit));
                (kind, without.clone().set(last, Some(digit)))
            }));
        }
        repairs
    }

    fn whole_row(&self, start: usize) -> Repairs {
        let (strokes, size) = (&self.strokes, self.rules.size());
        let mut repairs = vec![(Kind::SkippedRow, strokes.clone().insert(start, size))];
        if (start..start + size).all(|at| strokes.get(at) == strokes.get(at + size)) {
            repairs.push((Kind::DoubledRow, strokes.clone().remove(start, size)));
        }
        repairs
    }
}
