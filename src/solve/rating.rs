//! An estimate of a puzzle's rating on the scale of Sudoku Explainer: that of its costliest step, when
//! the cheapest is always taken. The order and the prices are that program's.

use std::fmt;

use super::techniques::chains::{Graph, Links, Spread, alternating, forcing, net};
use super::techniques::{Candidates, Step, StepSeeker, Technique, uniqueness};
use super::{Cancelled, Solver, count_solutions};
use crate::board::{Cell, Digit, Grid, Region, RegionKind, Rules};

/// A rating on the scale of Sudoku Explainer, in steps of a tenth. It displays as `4.2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Rating(u8);

/// Estimates the rating that Sudoku Explainer gives a puzzle. None unless it has exactly one solution.
///
/// ```
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// assert_eq!(ninefold::rate(&puzzle.parse()?).unwrap().to_string(), "1.2");
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn rate(givens: &Grid) -> Option<Rating> {
    (count_solutions(givens, 2) == 1).then(|| Rating::of(givens))
}

/// The most nodes that add nothing to a chain's price, then 0.1, and so on.
const LENGTHS: [usize; 10] = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98];
/// For a puzzle that outlasts forcing nets. Sudoku Explainer goes on to nested chains, up to 11.9.
const BEYOND_NETS: u8 = 96;

const HIDDEN_PAIR: u8 = 34;
const BEFORE_RECTANGLES: [(Technique, u8); 10] = [
    (Technique::Pointing, 26),
    (Technique::Claiming, 28),
    (Technique::NakedPair, 30),
    (Technique::XWing, 32),
    (Technique::HiddenPair, HIDDEN_PAIR),
    (Technique::NakedTriple, 36),
    (Technique::Swordfish, 38),
    (Technique::HiddenTriple, 40),
    (Technique::XyWing, 42),
    (Technique::XyzWing, 44),
];
const AFTER_RECTANGLES: [(Technique, u8); 4] = [
    (Technique::NakedQuad, 50),
    (Technique::Jellyfish, 52),
    (Technique::HiddenQuad, 54),
    (Technique::Bug, 56),
];

impl Solver<'_> {
    /// The rating of a puzzle that has exactly one solution. Once it is past `limit`, the rating so far.
    pub(crate) fn rate(self, givens: &Grid, limit: Rating) -> Result<Rating, Cancelled> {
        let mut rater = Rater {
            candidates: Candidates::legal(&Rules::CLASSIC, givens).with_one_solution(),
            seeker: StepSeeker::new(),
            price: 10,
        };
        while !rater.candidates.is_empty() && rater.price <= limit.0 {
            self.check_cancel()?;
            if !rater.advance() {
                return Ok(Rating(BEYOND_NETS.max(rater.price)));
            }
        }
        Ok(Rating(rater.price))
    }
}

impl Rating {
    pub(crate) const MAX: Self = Self(u8::MAX);

    /// The rating of a puzzle that has exactly one solution.
    pub(crate) fn of(givens: &Grid) -> Self {
        Self::up_to(givens, Self::MAX)
    }

    pub(crate) fn up_to(givens: &Grid, limit: Self) -> Self {
        // Nothing can cancel this solver.
        Solver::default().rate(givens, limit).unwrap_or(Self::MAX)
    }

    /// The rating as a number, such as 4.2.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The rating that is nearest to `value`. None if that is off the scale.
    pub fn new(value: f64) -> Option<Self> {
        (0.0..=12.0)
            .contains(&value)
            .then(|| Self((value * 10.0).round() as u8))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.value())
    }
}

struct Rater {
    candidates: Candidates,
    seeker: StepSeeker,
    /// The price of the costliest step so far, in tenths. Whatever costs no more is free.
    price: u8,
}

/// Candidates that can go, each with its price.
type Offers = Vec<(u8, (Cell, Digit))>;

impl Rater {
    /// Takes the cheapest step. False if no technique applies.
    fn advance(&mut self) -> bool {
        self.hidden_single()
            || self.direct(Technique::Pointing, 17)
            || self.direct(Technique::Claiming, 19)
            || self.direct(Technique::HiddenPair, 20)
            || self.first_of(&[(Technique::NakedSingle, 23)])
            || self.direct(Technique::HiddenTriple, 25)
            || self.first_of(&BEFORE_RECTANGLES)
            || self.take_cheapest(self.rectangles())
            || self.first_of(&AFTER_RECTANGLES)
            || self.take_cheapest(self.chains())
            || self.take_cheapest(self.nets(true, 75))
            || self.take_cheapest(self.forcing_chains())
            || self.take_cheapest(self.nets(false, 85))
    }

    fn pay(&mut self, price: u8) {
        self.price = self.price.max(price);
    }

    fn hidden_single(&mut self) -> bool {
        let candidates = &self.candidates;
        let price_of = |&(unit, cell, _): &(Region, Cell, Digit)| match unit.kind() {
            _ if unit
                .cells()
                .without(cell)
                .iter()
                .all(|other| candidates.at(other).is_empty()) =>
            {
                10
            }
            RegionKind::Box => 12,
            _ => 15,
        };
        let free = candidates
            .hidden_singles()
            .find(|single| price_of(single) <= self.price);
        let cheapest = || candidates.hidden_singles().min_by_key(price_of);
        let Some(single @ (_, cell, digit)) = free.or_else(cheapest) else {
            return false;
        };
        self.pay(price_of(&single));
        self.candidates.place(cell, digit);
        true
    }

    /// A pattern is cheaper when it leaves a hidden single at once. Then only that is placed.
    fn direct(&mut self, technique: Technique, price: u8) -> bool {
        // Once the plain pattern is free, it comes to the same.
        if self.price >= HIDDEN_PAIR {
            return false;
        }
        let single_after = |step: Step| {
            let mut after = self.candidates.clone();
            after.apply(&step);
            let home = step.evidence.units[0];
            let is_direct = |unit: Region| match technique {
                Technique::Pointing | Technique::Claiming => unit.kind() == home.kind(),
                _ => unit == home,
            };
            after.hidden_singles().find(|&(unit, ..)| is_direct(unit))
        };
        let Some((_, cell, digit)) = technique.find_map(&self.candidates, single_after) else {
            return false;
        };
        self.pay(price);
        self.candidates.place(cell, digit);
        true
    }

    fn first_of(&mut self, techniques: &[(Technique, u8)]) -> bool {
        let first = |&(technique, price): &(Technique, u8)| {
            Some((self.seeker.first_of([technique], &self.candidates)?, price))
        };
        let Some((step, price)) = techniques.iter().find_map(first) else {
            return false;
        };
        self.pay(price);
        self.candidates.apply(&step);
        true
    }

    fn take_cheapest(&mut self, offers: Offers) -> bool {
        let Some(cheapest) = offers.iter().map(|&(price, _)| price).min() else {
            return false;
        };
        self.pay(cheapest);
        for (price, (cell, digit)) in offers {
            if price <= self.price {
                self.candidates.remove(cell, digit);
            }
        }
        true
    }

    fn rectangles(&self) -> Offers {
        let whole = uniqueness::all(&self.candidates)
            .into_iter()
            .filter(|rectangle| rectangle.has_all_its_candidates());
        let findings = whole.flat_map(|rectangle| rectangle.types_1_to_4());
        let offers = |finding: uniqueness::Finding| {
            let price = 45 + finding.helpers.len() as u8;
            finding
                .remove
                .into_iter()
                .map(move |candidate| (price, candidate))
        };
        findings.flat_map(offers).collect()
    }

    /// The price of a loop, and of an open chain. Through cells of two candidates, only a loop is cheap.
    fn chains(&self) -> Offers {
        let (mut offers, spread) = (Offers::new(), &mut Spread::default());
        // A chain that costs more than this would not be taken.
        let mut budget = u8::MAX;
        for (links, of_loop, of_chain) in [
            (Links::OneDigit, 65, 66),
            (Links::TwoDigitCells, 65, 70),
            (Links::Both, 70, 70),
        ] {
            if budget < of_loop {
                break;
            }
            let graph = Graph::new(&self.candidates, links);
            for target in 0..graph.singles {
                let most_nodes = LENGTHS
                    .get(usize::from(budget - of_loop))
                    .copied()
                    .unwrap_or(graph.singles * 2);
                let Some(path) = alternating::shortest(&graph, target, most_nodes, spread) else {
                    continue;
                };
                let (first, last) = (path[0], path[path.len() - 1]);
                // The candidate that goes counts twice, unless the chain ends where it began.
                let price = if graph.are_weakly_linked(first, last) {
                    with_length(of_loop, path.len())
                } else {
                    with_length(of_chain, path.len() + if first == last { 0 } else { 2 })
                };
                offers.extend(graph.candidate(target).map(|candidate| (price, candidate)));
                budget = budget.min(price.max(self.price));
            }
        }
        offers
    }

    fn forcing_chains(&self) -> Offers {
        let graph = Graph::new(&self.candidates, Links::Both);
        let offer = |found: forcing::Forcing| {
            Some((
                with_length(80, found.length()),
                graph.candidate(found.target)?,
            ))
        };
        forcing::shortest(&self.candidates, &graph)
            .into_iter()
            .filter_map(offer)
            .collect()
    }

    /// A net of one digit is known as Nishio.
    fn nets(&self, is_of_one_digit: bool, price: u8) -> Offers {
        // The assumption is counted in both of the branches that clash.
        let offer =
            |found: net::Refutation| (with_length(price, found.links.len() + 1), found.target);
        net::refutations(&self.candidates, is_of_one_digit)
            .into_iter()
            .map(offer)
            .collect()
    }
}

fn with_length(price: u8, nodes: usize) -> u8 {
    price + LENGTHS.partition_point(|&most| most < nodes) as u8
}
