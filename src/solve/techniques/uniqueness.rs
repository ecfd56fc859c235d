//! The techniques that rest on the puzzle having one solution.
//!
//! Four empty cells in two rows, two columns and two boxes cannot hold just two digits: those could
//! change places, and the puzzle has only one solution. That is so even if some of the eight
//! candidates are gone already.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, Proof, Step, StepCollector, listed};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region};

/// The most cells beside the rectangle that a subset of type 3 may have.
const MOST_HELPERS: usize = 4;

pub struct Rectangle<'a> {
    candidates: &'a Candidates,
    cells: CellSet,
    digits: DigitSet,
    /// The corners that have other candidates too.
    roof: CellSet,
    /// Those other candidates.
    extras: DigitSet,
}

/// What one type of rectangle removes, and why.
pub struct Finding {
    pub remove: Vec<(Cell, Digit)>,
    /// The cells of a subset beside the rectangle.
    pub helpers: CellSet,
    /// Those in which a digit has no place outside the rectangle.
    units: Vec<Region>,
    reason: String,
}

pub fn unique(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for rectangle in all(candidates) {
        for finding in rectangle
            .types_1_to_4()
            .into_iter()
            .chain(rectangle.type_6())
        {
            rectangle.offer(finding, collector)?;
        }
    }
    ControlFlow::Continue(())
}

pub fn hidden(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    for rectangle in all(candidates) {
        for finding in rectangle.hidden() {
            rectangle.offer(finding, collector)?;
        }
    }
    ControlFlow::Continue(())
}

/// The rectangles that the two digits could still fill, and that have a corner with nothing else. None
/// unless the puzzle has one solution.
pub fn all(candidates: &Candidates) -> Vec<Rectangle<'_>> {
    let mut found: Vec<Rectangle<'_>> = Vec::new();
    let floors = candidates
        .cells_with(2)
        .filter(|_| candidates.has_one_solution);
    for floor in floors.iter() {
        let digits = candidates.at(floor);
        let holders: CellSet = digits
            .iter()
            .map(|digit| candidates.places(digit))
            .collect();
        let [row, column, _] = floor.units().map(Region::from);
        let is_in_two_boxes = |opposite: &Cell| {
            (floor.row() / 3 == opposite.row() / 3) != (floor.column() / 3 == opposite.column() / 3)
        };
        for opposite in (holders - row.cells() - column.cells())
            .iter()
            .filter(is_in_two_boxes)
        {
            let [other_row, other_column, _] = opposite.units().map(Region::from);
            let sides = (row.cells() & other_column.cells()) | (other_row.cells() & column.cells());
            let diagonal = CellSet::of(floor).with(opposite);

            let has = |cells: CellSet, digits: DigitSet| {
                digits
                    .iter()
                    .all(|digit| (cells - candidates.places(digit)).is_empty())
            };
            let could_be_filled = digits.iter().any(|digit| {
                has(diagonal, DigitSet::of(digit)) && has(sides, digits.without(digit))
            });
            let cells = diagonal | sides;
            if could_be_filled
                && !found
                    .iter()
                    .any(|known| (known.cells, known.digits) == (cells, digits))
            {
                let extras_at = |cell| candidates.at(cell) - digits;
                found.push(Rectangle {
                    candidates,
                    cells,
                    digits,
                    roof: cells.filter(|cell| !extras_at(cell).is_empty()),
                    extras: cells.iter().map(extras_at).collect(),
                });
            }
        }
    }
    found
}

impl Rectangle<'_> {
    pub fn has_all_its_candidates(&self) -> bool {
        self.cells
            .iter()
            .all(|cell| (self.digits - self.candidates.at(cell)).is_empty())
    }

    /// The findings of types 1 to 4, and of type 5, which is type 2 on other corners.
    pub fn types_1_to_4(&self) -> Vec<Finding> {
        let roof = self.roof;
        let mut findings = Vec::new();
        if let Some(corner) = roof.only() {
            let reason = format!(
                "Only {corner} has other candidates, so it must take one of them (type 1)."
            );
            findings.extend(self.finding(roof, self.digits, Vec::new(), || reason));
        } else if let Some(extra) = self.extras.only() {
            let number = if self.units_of_roof().next().is_some() {
                2
            } else {
                5
            };
            findings.extend(
                self.finding(self.candidates.rules().common_peers(roof), self.extras, Vec::new(), || {
                    format!(
                        "So {} is {extra}, and no cell that sees them all can be {extra} (type {number}).",
                        roof.join(" or ")
                    )
                }),
            );
        }
        for unit in self.units_of_roof() {
            findings.extend(self.subsets(unit));
            for digit in self
                .digits
                .iter()
                .filter(|&digit| self.holds_all_of(digit, unit))
            {
                let other = self.digits.without(digit);
                findings.extend(self.finding(roof, other, vec![unit], || {
                    format!(
                        "In {unit}, {digit} is at {}, so neither is {} (type 4).",
                        roof.join(" or "),
                        other.join("")
                    )
                }));
            }
        }
        findings
    }

    /// Type 3: one corner of the roof has an extra digit, so the two act as one cell of a naked subset.
    fn subsets(&self, unit: Region) -> Vec<Finding> {
        let candidates = self.candidates;
        let others = (unit.cells() - self.roof)
            .filter(|cell| (1..=MOST_HELPERS + 1).contains(&candidates.at(cell).len()));
        let subset = |helpers: CellSet| {
            let digits = self.extras | helpers.iter().map(|cell| candidates.at(cell)).collect();
            if helpers.len() > MOST_HELPERS || digits.len() != helpers.len() + 1 {
                return None;
            }
            let cleared = |digit| {
                let holders = (self.roof | helpers) & candidates.places(digit);
                candidates.among(
                    candidates.rules().common_peers(holders) - self.roof - helpers,
                    DigitSet::of(digit),
                )
            };
            let mut remove: Vec<_> = digits.iter().flat_map(cleared).collect();
            remove.sort_unstable();
            (!remove.is_empty()).then(|| Finding {
                remove,
                helpers,
                units: vec![unit],
                reason: format!(
                    "So {} is {}, and with {} that uses up {} in {unit} (type 3).",
                    self.roof.join(" or "),
                    self.extras.join(" or "),
                    listed(helpers.iter()),
                    listed(digits.iter())
                ),
            })
        };
        others.subsets().filter_map(subset).collect()
    }

    /// The roof is a diagonal, and one digit has no other place in both rows or in both columns.
    fn type_6(&self) -> Vec<Finding> {
        let is_diagonal = self.roof.len() == 2 && self.units_of_roof().next().is_none();
        let of_digit = |digit| {
            let lines = |kind: usize| {
                self.roof
                    .iter()
                    .map(|corner| corner.units().map(Region::from)[kind])
                    .collect::<Vec<_>>()
            };
            let units = [0, 1]
                .map(lines)
                .into_iter()
                .find(|lines| lines.iter().all(|&line| self.holds_all_of(digit, line)))?;
            let reason = format!(
                "In {}, {digit} fits only in these cells. Placing it at {} would leave only those two digits (type 6).",
                listed(&units),
                self.roof.join(" or ")
            );
            self.finding(self.roof, DigitSet::of(digit), units, || reason)
        };
        self.digits
            .iter()
            .filter(|_| is_diagonal)
            .filter_map(of_digit)
            .collect()
    }

    /// Opposite a corner with nothing else, one digit has no other place in the row or the column.
    fn hidden(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for floor in (self.cells - self.roof).iter() {
            let [row, column, _] = floor.units().map(Region::from);
            for corner in (self.roof - row.cells() - column.cells()).iter() {
                let lines = &corner.units().map(Region::from)[..2];
                for digit in self
                    .digits
                    .iter()
                    .filter(|&digit| lines.iter().all(|&line| self.holds_all_of(digit, line)))
                {
                    let other = self.digits.without(digit);
                    let reason = || {
                        format!(
                            "In {}, {digit} fits only in these cells, \
                             so {} at {corner} would leave only those two digits.",
                            listed(lines),
                            other.join("")
                        )
                    };
                    findings.extend(self.finding(CellSet::of(corner), other, lines.into(), reason));
                }
            }
        }
        findings
    }

    /// The units that a roof of two corners lies in.
    fn units_of_roof(&self) -> impl Iterator<Item = Region> {
        let is_pair = self.roof.len() == 2;
        self.candidates
            .rules()
            .common_regions(self.roof)
            .filter(move |_| is_pair)
    }

    fn holds_all_of(&self, digit: Digit, unit: Region) -> bool {
        let places = self.candidates.places_in(digit, unit);
        !places.is_empty() && (places - self.cells).is_empty()
    }

    fn finding(
        &self,
        cells: CellSet,
        digits: DigitSet,
        units: Vec<Region>,
        reason: impl FnOnce() -> String,
    ) -> Option<Finding> {
        let remove = self.candidates.among(cells, digits);
        (!remove.is_empty()).then(|| Finding {
            remove,
            helpers: CellSet::EMPTY,
            units,
            reason: reason(),
        })
    }

    fn offer(&self, finding: Finding, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
        let Finding {
            remove,
            helpers,
            mut units,
            reason,
        } = finding;
        let mut digits = self.digits
            | helpers
                .iter()
                .map(|cell| self.candidates.at(cell))
                .collect();
        if !helpers.is_empty() || self.extras.len() == 1 {
            digits |= self.extras;
        }
        if units.is_empty() {
            units = self.candidates.rules().blocks_with(self.cells);
        }
        let reason = format!(
            "If {} held only {}, there would be two solutions. {reason}",
            listed(self.cells.iter()),
            self.digits.join(" and ")
        );
        let evidence = Evidence {
            cells: self.cells | helpers,
            digits,
            units,
        };
        collector.remove_by(
            Proof::Rectangle(self.cells, self.digits),
            remove,
            evidence,
            &reason,
        )
    }
}

/// The bivalue universal grave: with two candidates in every empty cell, and two places for each digit
/// in every unit, there would be no solution or two. One candidate that alone prevents that is true.
pub fn bivalue_grave(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    let odd = CellSet::ALL.filter(|cell| !matches!(candidates.at(cell).len(), 0 | 2));
    let Some(cell) = odd
        .only()
        .filter(|&cell| candidates.has_one_solution && candidates.at(cell).len() == 3)
    else {
        return ControlFlow::Continue(());
    };
    for digit in candidates.at(cell).iter() {
        let mut without = candidates.clone();
        without.remove(cell, digit);
        let is_paired =
            |unit| Digit::all().all(|digit| matches!(without.places_in(digit, unit).len(), 0 | 2));
        if candidates.rules().regions().all(is_paired) {
            (collector.take)(Step {
                technique: collector.technique,
                place: Some((cell, digit)),
                remove: without.among(odd, DigitSet::ALL),
                evidence: Evidence {
                    cells: odd,
                    digits: DigitSet::of(digit),
                    units: candidates.rules().regions_of(cell).collect(),
                },
                proof: Proof::Grave,
                text: format!(
                    "Without {digit} at {cell}, every cell would have two candidates \
                     and every digit two places, which gives two solutions or none. \
                     So {cell} is {digit}."
                ),
            })?;
        }
    }
    ControlFlow::Continue(())
}
