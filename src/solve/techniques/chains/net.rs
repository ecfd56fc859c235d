//! Forcing nets. Unlike a chain, a net remembers what it has ruled out, so new strong links appear on
//! its way: the last candidate of a cell, and the last place in a unit.

use std::ops::ControlFlow;

use crate::board::{Cell, CellSet, Digit, DigitSet, Region};
use crate::solve::techniques::Candidates;
use crate::solve::techniques::step::{Chain, Claim, Ending, Link, Node, StepCollector};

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
}

/// The facts that follow from one assumption, in the order of their distance from it.
struct Net<'a> {
    start: &'a Candidates,
    left: Candidates,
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
    let refute = |(cell, digit)| {
        let mut net = Net {
            start: candidates,
            left: candidates.clone(),
            is_of_one_digit,
            facts: Vec::with_capacity(256),
            numbers: [[[None; 2]; 9]; 81],
        };
        let clash = net.grow_from(cell, digit).break_value()?;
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
            }
            next += 1;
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
            cell, digit, is_on, ..
        } = self.facts[number];
        links.push(Link {
            claim: Claim {
                node: Node::of(cell, digit),
                is_on,
            },
            from,
        });
        *places[number].insert(links.len() - 1)
    }
}
