//! The techniques that rest on a killer's sums. Each takes an [`Equation`], which is a cage's own or comes from
//! the rule of 45, and tries the ways to fill its empty cells.

use std::collections::HashMap;
use std::ops::{ControlFlow, RangeInclusive};

use smallvec::SmallVec;

use super::step::{Evidence, StepCollector, listed};
use super::{Candidates, Proof, Step};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region, RegionKind};
use crate::solve::sums::{Area, COMBINATIONS, Counting, Equation};

type Flow = ControlFlow<()>;
/// The digits of up to nine cells, in the order of the cells. Any further places are empty.
type Choices = [DigitSet; 9];

/// A sentence lists no more combinations, or sums of cages, than these.
const MOST_LISTED: usize = 6;

/// What an equation still asks of its empty cells.
struct OpenSum<'a> {
    candidates: &'a Candidates,
    equation: Equation,
    cells: SmallVec<[Cell; 9]>,
    /// The equation's total, less the digits that are placed.
    rest: i32,
    /// Whether they are all added, and can repeat no digit.
    is_like_a_cage: bool,
}

impl<'a> OpenSum<'a> {
    fn new(equation: Equation, candidates: &'a Candidates) -> Self {
        let (mut cells, mut rest) = (SmallVec::new(), equation.total);
        for cell in equation.cells().iter() {
            match candidates.placed[cell] {
                Some(digit) => rest -= signed(&equation, cell, digit),
                None => cells.push(cell),
            }
        }
        let open: CellSet = cells.iter().copied().collect();
        let is_like_a_cage = (open & equation.taken).is_empty()
            && candidates.rules().common_regions(open).next().is_some();
        Self {
            candidates,
            equation,
            cells,
            rest,
            is_like_a_cage,
        }
    }

    fn choices(&self) -> Choices {
        std::array::from_fn(|at| {
            self.cells
                .get(at)
                .map_or(DigitSet::EMPTY, |&cell| self.candidates.at(cell))
        })
    }

    /// A way to fill the cells from these choices, with one digit left for each.
    fn filling(&self, choices: &Choices) -> Option<Choices> {
        self.fill_from(0, choices, self.rest)
    }

    fn fill_from(&self, at: usize, choices: &Choices, rest: i32) -> Option<Choices> {
        let Some(&cell) = self.cells.get(at) else {
            return (rest == 0).then_some(*choices);
        };
        if self.is_like_a_cage {
            let totals = COMBINATIONS.totals(
                choices[at..].iter().copied().collect(),
                self.cells.len() - at,
            );
            totals
                .checked_shr(rest.try_into().ok()?)
                .filter(|totals| totals & 1 == 1)?;
        }
        let (mut least, mut most) = (0, 0);
        for (&cell, digits) in self.cells.iter().zip(choices).skip(at) {
            let [one, other] =
                [digits.first()?, digits.last()?].map(|digit| signed(&self.equation, cell, digit));
            (least, most) = (least + one.min(other), most + one.max(other));
        }
        if !(least..=most).contains(&rest) {
            return None;
        }
        let peers = self.candidates.rules().peers(cell);
        choices[at].iter().find_map(|digit| {
            let mut left = *choices;
            left[at] = DigitSet::of(digit);
            for later in
                (at + 1..self.cells.len()).filter(|&later| peers.contains(self.cells[later]))
            {
                left[later] = left[later].without(digit);
            }
            self.fill_from(at + 1, &left, rest - signed(&self.equation, cell, digit))
        })
    }

    /// For each cell, the digits that it has in some filling.
    fn possible(&self) -> Choices {
        let (choices, mut possible) = (self.choices(), Choices::default());
        for at in 0..self.cells.len() {
            // Each filling is a witness for all of its cells.
            let with_a_new_digit = |possible: &Choices| {
                let mut wanted = choices;
                wanted[at] = wanted[at] - possible[at];
                self.filling(&wanted)
            };
            while let Some(filling) = with_a_new_digit(&possible) {
                possible
                    .iter_mut()
                    .zip(filling)
                    .for_each(|(possible, digit)| *possible |= digit);
            }
        }
        possible
    }

    /// The candidates that are in no filling.
    fn ruled_out(&self) -> Vec<(Cell, Digit)> {
        let lost = self
            .cells
            .iter()
            .zip(self.possible())
            .map(|(&cell, digits)| (cell, self.candidates.at(cell) - digits));
        lost.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)))
            .collect()
    }

    /// The same, but with no filling at all something else is wrong, and there are none.
    fn impossible(&self) -> Vec<(Cell, Digit)> {
        let mut ruled_out = self.ruled_out();
        if ruled_out.len()
            == self
                .choices()
                .iter()
                .map(|digits| digits.len())
                .sum::<usize>()
        {
            ruled_out.clear();
        }
        ruled_out
    }

    /// The digit of the one empty cell.
    fn last_digit(&self) -> Option<(Cell, Digit)> {
        let [cell] = self.cells[..] else {
            return None;
        };
        Some((cell, self.filling(&self.choices())?[0].only()?))
    }

    /// The sets of digits that can fill a cage.
    fn combinations(&self) -> Vec<DigitSet> {
        let choices = self.choices();
        let mut all = choices
            .iter()
            .copied()
            .collect::<DigitSet>()
            .combinations(self.cells.len(), self.rest.max(0) as usize);
        all.retain(|&digits| self.filling(&choices.map(|own| own & digits)).is_some());
        all
    }

    /// The regions of the rule of 45, or else the cage.
    fn units(&self) -> Vec<Region> {
        let rules = self.candidates.rules();
        let regions = self.equation.regions(rules);
        if regions.is_empty() {
            Vec::from_iter(rules.region_through(RegionKind::Cage, self.cells[0]))
        } else {
            regions
        }
    }

    fn offer(
        &self,
        collector: &mut StepCollector<'_>,
        place: Option<(Cell, Digit)>,
        remove: Vec<(Cell, Digit)>,
        digits: DigitSet,
        text: String,
    ) -> Flow {
        let evidence = Evidence {
            cells: self.cells.iter().copied().collect(),
            digits,
            units: self.units(),
        };
        (collector.take)(Step {
            technique: collector.technique,
            place,
            remove,
            evidence,
            proof: Proof::Sum(self.equation),
            text,
        })
    }

    fn offer_last_digit(&self, collector: &mut StepCollector<'_>) -> Flow {
        let Some((cell, digit)) = self.last_digit() else {
            return Flow::Continue(());
        };
        self.offer(
            collector,
            Some((cell, digit)),
            Vec::new(),
            DigitSet::of(digit),
            format!("{} So {cell} is {digit}.", self.reason()),
        )
    }

    /// A sum may remove a dozen candidates, so the text says what stays.
    fn offer_removals(&self, collector: &mut StepCollector<'_>) -> Flow {
        let remove = self.impossible();
        if remove.is_empty() {
            return Flow::Continue(());
        }
        let possible = self.possible();
        let mut changed = Vec::from_iter(
            self.cells
                .iter()
                .zip(&possible)
                .filter(|&(&cell, &digits)| digits != self.candidates.at(cell)),
        );
        changed.sort_by_key(|(_, digits)| digits.bits());
        let results = changed.chunk_by(|one, next| one.1 == next.1).map(|alike| {
            let digits = listed(alike[0].1.iter()).replace(" and ", " or ");
            format!(
                "{} can only be {digits}",
                listed(alike.iter().map(|(cell, _)| cell))
            )
        });
        let text = format!(
            "{} So {}.",
            self.reason(),
            Vec::from_iter(results).join("; ")
        );
        self.offer(
            collector,
            None,
            remove,
            possible.into_iter().collect(),
            text,
        )
    }

    /// The sum, written out.
    fn reason(&self) -> String {
        let (rules, rest) = (self.candidates.rules(), self.rest);
        let (regions, cages) = (self.equation.regions(rules), self.equation.cages(rules));
        let has_digits = self.cells.len() < self.equation.cells().len();
        if regions.is_empty() {
            let (corner, sum, count) = (cages[0].corner(), self.equation.total, self.cells.len());
            let needs = if has_digits {
                format!("{sum} - {} = {rest} more", sum - rest)
            } else {
                sum.to_string()
            };
            let ways = Vec::from_iter(
                self.combinations()
                    .into_iter()
                    .map(|digits| digits.join("+")),
            );
            return match ways.len() {
                _ if count == 1 => format!("The cage at {corner} needs {needs} in its last cell."),
                ..=MOST_LISTED => format!(
                    "The cage at {corner} needs {needs} in {count} cells, which can be {}.",
                    listed(ways).replace(" and ", " or ")
                ),
                _ => format!("The cage at {corner} needs {needs} in {count} cells."),
            };
        }
        let sums = Vec::from_iter(cages.iter().filter_map(|cage| cage.sum).map(usize::from));
        let (whole, counted) = (
            regions.len() * rules.total_of_a_region(),
            sums.iter().sum::<usize>(),
        );
        let cages = match sums.len() {
            0 => String::new(),
            1 => format!(" A cage there has {counted}."),
            2..=MOST_LISTED => format!(
                " Cages there have {} = {counted}.",
                Vec::from_iter(sums.iter().map(usize::to_string)).join(" + ")
            ),
            count => format!(" {count} cages there have {counted}."),
        };
        let is_outside = regions
            .iter()
            .all(|region| (region.cells() & self.equation.added).is_empty());
        let (place, difference) = match (is_outside, self.equation.taken.is_empty()) {
            (true, _) => ("outside", format!("{counted} - {whole}")),
            (false, true) => ("inside", format!("{whole} - {counted}")),
            (false, false) => (
                "inside, less those outside,",
                format!("{whole} - {counted}"),
            ),
        };
        let mut text = format!(
            "The digits of {} add up to {whole}.{cages} The cells left {place} make {difference} = {}.",
            listed(regions),
            self.equation.total
        );
        if has_digits || self.cells.len() > 1 {
            let open: CellSet = self.cells.iter().copied().collect();
            let (added, taken) = (open & self.equation.added, open & self.equation.taken);
            let terms = match (added.is_empty(), taken.is_empty()) {
                (true, _) => format!("{} = {}", taken.join(" + "), -rest),
                (false, true) => format!("{} = {rest}", added.join(" + ")),
                (false, false) => format!("{} - {} = {rest}", added.join(" + "), taken.join(" - ")),
            };
            text += &format!(
                " {} {terms}.",
                if has_digits {
                    "With the placed digits, that leaves"
                } else {
                    "That is"
                }
            );
        }
        text
    }
}

fn signed(equation: &Equation, cell: Cell, digit: Digit) -> i32 {
    if equation.taken.contains(cell) {
        -i32::from(digit.get())
    } else {
        digit.get().into()
    }
}

/// The cages that have a sum and an empty cell. A cage with more cells than there are digits has no filling.
fn open_cages(candidates: &Candidates) -> impl Iterator<Item = OpenSum<'_>> {
    let equations = candidates
        .rules()
        .cages()
        .iter()
        .filter_map(|&cage| Equation::of_cage(cage));
    equations
        .map(|equation| OpenSum::new(equation, candidates))
        .filter(|sum| (1..=9).contains(&sum.cells.len()))
}

/// The equations of these areas that have so many empty cells, of which some are added and some taken or not.
fn open_areas(
    candidates: &Candidates,
    areas: impl IntoIterator<Item = Area>,
    counts: RangeInclusive<usize>,
    is_mixed: bool,
) -> impl Iterator<Item = OpenSum<'_>> {
    let open = candidates.open();
    let equations = areas.into_iter().flat_map(move |area| {
        [Counting::None, Counting::All, Counting::MostlyInside(open)]
            .map(|counting| Equation::of_area(area, counting, candidates.rules()))
    });
    let is_wanted = move |equation: &Equation| {
        let has_both = !(equation.added & open).is_empty() && !(equation.taken & open).is_empty();
        counts.contains(&(equation.cells() & open).len()) && has_both == is_mixed
    };
    equations
        .filter(is_wanted)
        .map(|equation| OpenSum::new(equation, candidates))
}

fn single_regions(candidates: &Candidates) -> impl Iterator<Item = OpenSum<'_>> {
    open_areas(
        candidates,
        Area::single_regions(candidates.rules()),
        1..=1,
        false,
    )
}

pub fn last_cell(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    open_cages(candidates).try_for_each(|sum| sum.offer_last_digit(collector))
}

pub fn rule_of_45(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    single_regions(candidates).try_for_each(|sum| sum.offer_last_digit(collector))
}

/// A player starts where the sum leaves the fewest digits.
pub fn combinations(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    let mut cages = Vec::from_iter(open_cages(candidates));
    cages.sort_by_cached_key(|sum| (sum.combinations().len(), sum.cells.len()));
    cages
        .iter()
        .try_for_each(|sum| sum.offer_removals(collector))
}

/// A digit that is in every filling of a cage leaves the cells that see all of its places there.
pub fn needed_digit(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    for sum in open_cages(candidates) {
        let choices = sum.choices();
        let of_one_filling: DigitSet = sum.filling(&choices).into_iter().flatten().collect();
        for digit in of_one_filling.iter() {
            let (cells, digits) = (
                sum.equation.added & candidates.places(digit),
                DigitSet::of(digit),
            );
            let remove = candidates.among(candidates.rules().common_peers(cells), digits);
            if !remove.is_empty()
                && sum
                    .filling(&choices.map(|own| own.without(digit)))
                    .is_none()
            {
                let seeing: CellSet = remove.iter().map(|&(cell, _)| cell).collect();
                let text = format!(
                    "{} Every way has the digit {digit}, so that is at {}. Remove {digit} from {}.",
                    sum.reason(),
                    cells.join(" or "),
                    seeing.join(", ")
                );
                sum.offer(collector, None, remove, digits, text)?;
            }
        }
    }
    Flow::Continue(())
}

fn by_areas(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
    counts: RangeInclusive<usize>,
    is_mixed: bool,
) -> Flow {
    let mut sums = Vec::from_iter(open_areas(
        candidates,
        Area::all(candidates.rules()),
        counts,
        is_mixed,
    ));
    sums.dedup_by_key(|sum| sum.equation);
    sums.sort_by_key(|sum| sum.cells.len());
    sums.iter()
        .try_for_each(|sum| sum.offer_removals(collector))
}

pub fn few_cells(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    by_areas(candidates, collector, 1..=2, false)
}

pub fn hidden_cage(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    by_areas(candidates, collector, 3..=5, false)
}

pub fn difference(candidates: &Candidates, collector: &mut StepCollector<'_>) -> Flow {
    by_areas(candidates, collector, 2..=4, true)
}

/// The equations that a forcing net follows: the cages, and those of the rule of 45 that have few empty cells.
pub fn equations(candidates: &Candidates) -> Vec<Equation> {
    let areas = if candidates.rules().cages().is_empty() {
        Vec::new()
    } else {
        Area::all(candidates.rules())
    };
    let of_areas = open_areas(candidates, areas.clone(), 1..=5, false).chain(open_areas(
        candidates,
        areas,
        2..=4,
        true,
    ));
    let mut found: Vec<Equation> = Vec::new();
    for OpenSum { equation, .. } in open_cages(candidates).chain(of_areas) {
        if !found
            .iter()
            .any(|old| old.cells() & candidates.open() == equation.cells() & candidates.open())
        {
            found.push(equation);
        }
    }
    found
}

/// What the equations of one position rule out, as its cells lose candidates. The nets of a position come to the same
/// choices again and again, so each answer is kept.
#[derive(Default)]
pub struct SumMemory(HashMap<(CellSet, Choices), Vec<(Cell, Digit)>>);

impl SumMemory {
    /// The candidates that are in no way to make an equation true.
    pub fn ruled_out_by(
        &mut self,
        equation: Equation,
        candidates: &Candidates,
    ) -> Vec<(Cell, Digit)> {
        let sum = OpenSum::new(equation, candidates);
        self.0
            .entry((equation.cells(), sum.choices()))
            .or_insert_with(|| sum.ruled_out())
            .clone()
    }
}

/// Takes every easy step of a killer, as the hints would, but with no words for them. `looked_at` has each
/// cell's candidates as they were when its cage was last tried, so that no cage is tried twice in vain.
pub fn take_easy_steps(candidates: &mut Candidates, looked_at: &mut [DigitSet; 81]) {
    loop {
        let naked = || candidates.among(candidates.cells_with(1), DigitSet::ALL);
        let mut placements = Some(naked())
            .filter(|singles| !singles.is_empty())
            .unwrap_or_else(|| {
                Vec::from_iter(
                    candidates
                        .hidden_singles()
                        .map(|(_, cell, digit)| (cell, digit)),
                )
            });
        let mut removals = Vec::new();
        if placements.is_empty() {
            let has_changed = |sum: &OpenSum<'_>| {
                sum.equation
                    .added
                    .iter()
                    .any(|cell| looked_at[cell.index()] != candidates.at(cell))
            };
            removals.extend(
                open_cages(candidates)
                    .filter(has_changed)
                    .flat_map(|sum| sum.impossible()),
            );
            *looked_at = std::array::from_fn(|index| candidates.at(Cell::from_index(index)));
        }
        if placements.is_empty() && removals.is_empty() {
            placements.extend(single_regions(candidates).filter_map(|sum| sum.last_digit()));
        }
        if placements.is_empty() && removals.is_empty() {
            return;
        }
        for (cell, digit) in placements {
            candidates.place(cell, digit);
        }
        for (cell, digit) in removals {
            candidates.remove(cell, digit);
        }
    }
}
