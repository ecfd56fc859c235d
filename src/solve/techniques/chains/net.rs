//! Forcing nets. Unlike a chain, a net remembers what it has ruled out, so new strong links appear on
//! its way: the last candidate of a cell, and the last place in a unit. In a killer it also follows the sums.

use std::ops::ControlFlow;

use crate::board::{Cell, CellSet, Digit, DigitSet, Region};
use crate::solve::sums::Equation;
use crate::solve::techniques::killer::SumMemory;
use crate::solve::techniques::step::{Chain, Claim, Ending, Link, Node, StepCollector};
use crate::solve::techniques::{Candidates, killer};

#[derive(Clone, Copy)]
struct Fact {
    cell: Cell,
    digit: Digit,
    is_on: bool,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// The fact with this number is on.
    Excluded(usize),
    LastInCell,
    LastIn(Region),
    /// The equation with this number, given the facts before that one.
    Sum {
        equation: u16,
        known: u16,
    },
}

/// The facts that follow from one assumption, in the order of their distance from it.
struct Net<'a> {
    start: &'a Candidates,
    left: Candidates,
    equations: &'a [Equation],
    sums: &'a mut SumMemory,
    /// For each equation, whether its cells have lost a candidate since it was last looked at.
    is_outdated: Vec<bool>,
    /// Whether the net keeps to the assumption's digit.
    is_of_one_digit: bool,
    facts: Vec<Fact>,
    /// The number of the fact that a candidate is off, and of the fact that it is on.
    numbers: [[[Option<u16>; 2]; 9]; 81],
}

/// A candidate that leads to a contradiction, and how.
pub struct Refutation {
    pub target: (Cell, Digit),
    pub links: Vec<Link>,
}

/// For each candidate that can go, the first contradiction that it comes to.
pub fn refutations(candidates: &Candidates, is_of_one_digit: bool) -> Vec<Refutation> {
    let equations = if is_of_one_digit {
        Vec::new()
    } else {
        killer::equations(candidates)
    };
    let mut sums = SumMemory::default();
    // What follows from a harmless candidate is harmless too, and needs no net of its own.
    let mut harmless = [DigitSet::EMPTY; 81];
    let refute = |(cell, digit): (Cell, Digit)| {
        if harmless[cell.index()].contains(digit) {
            return None;
        }
        let mut net = Net {
            start: candidates,
            left: candidates.clone(),
            equations: &equations,
            sums: &mut sums,
            is_outdated: vec![false; equations.len()],
            is_of_one_digit,
            facts: Vec::with_capacity(256),
            numbers: [[[None; 2]; 9]; 81],
        };
        let ControlFlow::Break(clash) = net.grow_from(cell, digit) else {
            for fact in net.facts.iter().filter(|fact| fact.is_on) {
                harmless[fact.cell.index()] |= DigitSet::of(fact.digit);
            }
            return None;
        };
        Some(Refutation {
            target: (cell, digit),
            links: net.links_to(clash),
        })
    };
    candidates
        .among(CellSet::ALL, DigitSet::ALL)
        .into_iter()
        .filter_map(refute)
        .collect()
}

pub fn find(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    let mut found = refutations(candidates, false);
    found.sort_by_key(|refutation| refutation.links.len());
    for Refutation { target, links } in found {
        let clash = links[links.len() - 1].claim.node;
        let reason = format!(
            "Suppose {}. It follows both that {} and that it is not.",
            links[0].claim,
            clash.on()
        );
        collector.remove_by_chain(
            vec![target],
            Chain {
                rules: candidates.rules().clone(),
                links,
                ending: Ending::Contradiction,
            },
            &reason,
        )?;
    }
    ControlFlow::Continue(())
}

impl Net<'_> {
    /// Breaks with the two facts that contradict each other.
    fn grow_from(&mut self, cell: Cell, digit: Digit) -> ControlFlow<[usize; 2]> {
        self.learn(cell, digit, true, Cause::Assumed)?;
        let mut next = 0;
        while let Some(&Fact {
            cell, digit, is_on, ..
        }) = self.facts.get(next)
        {
            if is_on {
                self.exclude_around(cell, digit, Cause::Excluded(next))?;
            } else {
                self.left.remove(cell, digit);
                self.place_last_ones(cell, digit)?;
                for (equation, is_outdated) in self.equations.iter().zip(&mut self.is_outdated) {
                    *is_outdated |= equation.cells().contains(cell);
                }
            }
            next += 1;
            if next == self.facts.len() {
                self.follow_a_sum()?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Learns what the first equation that has something new to say rules out.
    fn follow_a_sum(&mut self) -> ControlFlow<[usize; 2]> {
        let known = self.facts.len();
        while let Some(number) = self
            .is_outdated
            .iter()
            .position(|&is_outdated| is_outdated)
            .filter(|_| self.facts.len() == known)
        {
            self.is_outdated[number] = false;
            for (cell, digit) in self.sums.ruled_out_by(self.equations[number], &self.left) {
                self.learn(
                    cell,
                    digit,
                    false,
                    Cause::Sum {
                        equation: number as u16,
                        known: known as u16,
                    },
                )?;
            }
        }
        ControlFlow::Continue(())
    }

    fn exclude_around(
        &mut self,
        cell: Cell,
        digit: Digit,
        cause: Cause,
    ) -> ControlFlow<[usize; 2]> {
        for other in self.left.at(cell).without(digit).iter() {
            if !self.is_of_one_digit {
                self.learn(cell, other, false, cause)?;
            }
        }
        for peer in (self.left.places(digit) & self.start.rules().peers(cell)).iter() {
            self.learn(peer, digit, false, cause)?;
        }
        ControlFlow::Continue(())
    }

    fn place_last_ones(&mut self, cell: Cell, digit: Digit) -> ControlFlow<[usize; 2]> {
        if let Some(last) = self.left.at(cell).only().filter(|_| !self.is_of_one_digit) {
            self.learn(cell, last, true, Cause::LastInCell)?;
        }
        for unit in self.start.rules().regions_of(cell) {
            if let Some(last) = self.left.places_in(digit, unit).only() {
                self.learn(last, digit, true, Cause::LastIn(unit))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn learn(
        &mut self,
        cell: Cell,
        digit: Digit,
        is_on: bool,
        cause: Cause,
    ) -> ControlFlow<[usize; 2]> {
        let numbers = &mut self.numbers[cell.index()][digit.index()];
        if numbers[usize::from(is_on)].is_none() {
            numbers[usize::from(is_on)] = Some(self.facts.len() as u16);
            self.facts.push(Fact {
                cell,
                digit,
                is_on,
                cause,
            });
        }
        match *numbers {
            [Some(off), Some(on)] => ControlFlow::Break([off.into(), on.into()]),
            _ => ControlFlow::Continue(()),
        }
    }

    fn causes(&self, number: usize) -> Vec<usize> {
        let Fact {
            cell, digit, cause, ..
        } = self.facts[number];
        let off = |cell: Cell, digit: Digit| {
            self.numbers[cell.index()][digit.index()][0].map(usize::from)
        };
        match cause {
            Cause::Assumed => Vec::new(),
            Cause::Sum { equation, known } => {
                let facts = |cell: Cell, is_on: bool| {
                    let numbers = self.numbers[cell.index()]
                        .into_iter()
                        .filter_map(move |pair| pair[usize::from(is_on)]);
                    numbers
                        .filter(|&number| number < known)
                        .map(usize::from)
                        .collect::<Vec<_>>()
                };
                // A cell's digit says all that its lost candidates do.
                let of_cell = |cell| {
                    Some(facts(cell, true))
                        .filter(|placed| !placed.is_empty())
                        .unwrap_or_else(|| facts(cell, false))
                };
                let cells = self.equations[usize::from(equation)].cells();
                let of_others = Vec::from_iter(cells.without(cell).iter().flat_map(of_cell));
                if of_others.is_empty() {
                    of_cell(cell)
                } else {
                    of_others
                }
            }
            Cause::Excluded(by) => vec![by],
            Cause::LastInCell => self
                .start
                .at(cell)
                .without(digit)
                .iter()
                .filter_map(|other| off(cell, other))
                .collect(),
            Cause::LastIn(unit) => self
                .start
                .places_in(digit, unit)
                .without(cell)
                .iter()
                .filter_map(|other| off(other, digit))
                .collect(),
        }
    }

    /// Only the facts that the clash rests on, each straight after its causes.
    fn links_to(&self, clash: [usize; 2]) -> Vec<Link> {
        let mut links = Vec::new();
        let mut places = vec![None; self.facts.len()];
        for number in [clash[0].min(clash[1]), clash[0].max(clash[1])] {
            self.add_link(number, &mut places, &mut links);
        }
        links
    }

    /// `places` has, for each fact that is among the links already, where.
    fn add_link(
        &self,
        number: usize,
        places: &mut [Option<usize>],
        links: &mut Vec<Link>,
    ) -> usize {
        if let Some(place) = places[number] {
            return place;
        }
        let from = self
            .causes(number)
            .into_iter()
            .map(|cause| self.add_link(cause, places, links))
            .collect();
        let Fact {
            cell,
            digit,
            is_on,
            cause,
        } = self.facts[number];
        let sum = match cause {
            Cause::Sum { equation, .. } => Some(self.equations[usize::from(equation)]),
            _ => None,
        };
        links.push(Link {
            sum,
            claim: Claim {
                node: Node::of(cell, digit),
                is_on,
            },
            from,
        });
        *places[number].insert(links.len() - 1)
    }
}
