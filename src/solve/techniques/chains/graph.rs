//! The engine of all chains: candidates joined by strong and weak links, and a search along them.
//!
//! Two nodes with a weak link cannot both be on, and two with a strong link cannot both be off. So a
//! chain alternates: on, by a weak link to off, by a strong link to on.

use std::ops::{BitAnd, BitOrAssign, Sub};

use crate::board::{Cell, CellSet, Digit, Rules};
use crate::solve::techniques::Candidates;
use crate::solve::techniques::step::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// The links among the places of one digit.
    OneDigit,
    /// Strong within cells of two candidates, and weak between them.
    TwoDigitCells,
    Both,
    /// Both kinds of link, also between groups.
    Grouped,
}

pub struct Graph {
    /// The single candidates come first.
    pub nodes: Vec<Node>,
    pub singles: usize,
    numbers: [[u16; 9]; 81],
    weak: Vec<Nodes>,
    strong: Vec<Nodes>,
    /// The nodes that have a strong link. A chain goes on only from those.
    with_strong: Nodes,
}

/// What follows from one candidate's being on. Level 0 is that, the odd levels are off, and the even
/// ones are on. A node is on the first level that reaches it.
#[derive(Default)]
pub struct Spread {
    levels: Vec<Nodes>,
    pub off: Nodes,
}

impl Spread {
    /// How many links lead to `node`'s being off.
    pub fn distance(&self, node: usize) -> Option<usize> {
        (1..self.levels.len())
            .step_by(2)
            .find(|&level| self.levels[level].contains(node))
    }
}

impl Graph {
    pub fn new(candidates: &Candidates, links: Links) -> Self {
        let mut graph = Self {
            nodes: Vec::with_capacity(USUAL_NODES),
            singles: 0,
            numbers: [[0; 9]; 81],
            weak: Vec::with_capacity(USUAL_NODES),
            strong: Vec::with_capacity(USUAL_NODES),
            with_strong: Nodes::default(),
        };
        for cell in Cell::all() {
            for digit in candidates.at(cell).iter() {
                graph.numbers[cell.index()][digit.index()] = graph.nodes.len() as u16;
                graph.add(Node::of(cell, digit));
            }
        }
        graph.singles = graph.nodes.len();
        if links != Links::OneDigit {
            graph.link_within_cells(candidates, links);
        }
        for digit in Digit::all() {
            for unit in candidates.rules().regions() {
                graph.link_within_unit(candidates.places_in(digit, unit), digit, links);
            }
        }
        if links == Links::Grouped {
            graph.link_groups(candidates);
        }
        for node in (0..graph.nodes.len()).filter(|&node| !graph.strong[node].is_empty()) {
            graph.with_strong.insert(node);
        }
        graph
    }

    pub fn number(&self, cell: Cell, digit: Digit) -> usize {
        self.numbers[cell.index()][digit.index()].into()
    }

    /// The candidate that a node stands for. None for a group.
    pub fn candidate(&self, node: usize) -> Option<(Cell, Digit)> {
        Some((self.nodes[node].cells.only()?, self.nodes[node].digit))
    }

    pub fn are_weakly_linked(&self, one: usize, other: usize) -> bool {
        self.weak[one].contains(other)
    }

    fn add(&mut self, node: Node) {
        self.nodes.push(node);
        self.weak.push(Nodes::default());
        self.strong.push(Nodes::default());
    }

    fn link_within_cells(&mut self, candidates: &Candidates, links: Links) {
        for cell in Cell::all() {
            let digits = candidates.at(cell);
            let Some(first) = digits.first().map(|digit| self.number(cell, digit)) else {
                continue;
            };
            if digits.len() == 2 {
                join(&mut self.strong, first, first + 1);
            }
            for one in (first..first + digits.len()).filter(|_| links != Links::TwoDigitCells) {
                for other in first..one {
                    join(&mut self.weak, one, other);
                }
            }
        }
    }

    fn link_within_unit(&mut self, places: CellSet, digit: Digit, links: Links) {
        let mut rest = places;
        for cell in places.iter() {
            rest = rest.without(cell);
            for other in rest.iter() {
                let (one, other) = (self.number(cell, digit), self.number(other, digit));
                join(&mut self.weak, one, other);
                if places.len() == 2 && links != Links::TwoDigitCells {
                    join(&mut self.strong, one, other);
                }
            }
        }
    }

    /// A group is of use only where a unit's places fall into it and one other node.
    fn link_groups(&mut self, candidates: &Candidates) {
        for digit in Digit::all() {
            for unit in candidates.rules().regions() {
                for [one, other] in halves(candidates.rules(), candidates.places_in(digit, unit)) {
                    let mut number = |cells| self.number_or_add(Node { cells, digit });
                    if let Some((one, other)) = number(one).zip(number(other)) {
                        join(&mut self.strong, one, other);
                    }
                }
            }
        }
        for group in self.singles..self.nodes.len() {
            let Node { cells, digit } = self.nodes[group];
            let seen = candidates.rules().common_peers(cells);
            for other in 0..group {
                if self.nodes[other].digit == digit && (self.nodes[other].cells - seen).is_empty() {
                    join(&mut self.weak, group, other);
                }
            }
        }
    }

    fn number_or_add(&mut self, node: Node) -> Option<usize> {
        if let Some(cell) = node.cells.only() {
            return Some(self.number(cell, node.digit));
        }
        let known = self.nodes[self.singles..]
            .iter()
            .position(|&group| group == node);
        known.map(|place| self.singles + place).or_else(|| {
            (self.nodes.len() < Nodes::CAPACITY).then(|| {
                self.add(node);
                self.nodes.len() - 1
            })
        })
    }

    /// Breadth first, so every chain found is the shortest. It stops once `start` is off, or cannot
    /// be so within `most_links`.
    pub fn spread(&self, start: usize, most_links: usize, spread: &mut Spread) {
        let mut on = Nodes::of(start);
        let mut frontier = on;
        spread.off = Nodes::default();
        spread.levels.clear();
        while !frontier.is_empty() {
            spread.levels.push(frontier);
            if spread.levels.len() > most_links || spread.off.contains(start) {
                break;
            }
            // A chain from `start` to its opposite can be read backwards too. So by half its length, it has made
            // some node both on and off.
            if spread.levels.len() == most_links / 2 + 2 && (on & spread.off).is_empty() {
                break;
            }
            let is_on = spread.levels.len() % 2 == 1;
            let (links, seen, sources) = if is_on {
                (&self.weak, &mut spread.off, frontier)
            } else {
                (&self.strong, &mut on, frontier & self.with_strong)
            };
            let next = if self.nodes.len() <= USUAL_NODES {
                sources.linked::<{ USUAL_NODES / 64 }>(links)
            } else {
                sources.linked::<WORDS>(links)
            };
            frontier = next - *seen;
            *seen |= &frontier;
        }
    }

    /// The nodes from `end`, which is off, back to the start. Read this way, they are a chain too:
    /// if `end` is on, the start is off.
    pub fn path_back(&self, spread: &Spread, end: usize) -> Option<Vec<usize>> {
        let mut path = vec![end];
        for level in (0..spread.distance(end)?).rev() {
            let links = if level % 2 == 0 {
                &self.weak
            } else {
                &self.strong
            };
            path.push(
                (links[path[path.len() - 1]] & spread.levels[level])
                    .iter()
                    .next()?,
            );
        }
        Some(path)
    }
}

fn join(links: &mut [Nodes], one: usize, other: usize) {
    links[one].insert(other);
    links[other].insert(one);
}

/// The ways to part the places of a unit into two nodes, of which one at least is a group.
fn halves(rules: &Rules, places: CellSet) -> Vec<[CellSet; 2]> {
    // The cells of a node have the peers of a line and of a box in common.
    let is_node = |cells: CellSet| rules.common_regions(cells).count() >= 2;
    if !(3..=6).contains(&places.len()) {
        return Vec::new();
    }
    let parts = rules
        .regions()
        .filter(|unit| !(places & unit.cells()).is_empty() && !(places - unit.cells()).is_empty())
        .map(|unit| [places & unit.cells(), places - unit.cells()]);
    parts
        .filter(|&[one, other]| is_node(one) && is_node(other))
        .collect()
}

const WORDS: usize = 12;
/// The candidates and groups of most positions are fewer than this.
const USUAL_NODES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Nodes([u64; WORDS]);

impl Nodes {
    /// All 729 candidates fit, and a real puzzle leaves room for its groups.
    pub const CAPACITY: usize = WORDS * 64;

    pub fn of(node: usize) -> Self {
        let mut nodes = Self::default();
        nodes.insert(node);
        nodes
    }

    pub fn insert(&mut self, node: usize) {
        self.0[node / 64] |= 1 << (node % 64);
    }

    pub fn contains(&self, node: usize) -> bool {
        self.0[node / 64] >> (node % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// All that these nodes are linked to. It looks only at the first `USED` words, which keeps it in registers.
    fn linked<const USED: usize>(&self, links: &[Self]) -> Self {
        let mut all = Self::default();
        for (at, mut word) in self.0[..USED].iter().copied().enumerate() {
            while word != 0 {
                let more = &links[at * 64 + word.trailing_zeros() as usize];
                for (all, more) in all.0[..USED].iter_mut().zip(more.0) {
                    *all |= more;
                }
                word &= word - 1;
            }
        }
        all
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        let mut at = 0;
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(at * 64 + bit)
        })
    }
}

impl BitOrAssign<&Self> for Nodes {
    fn bitor_assign(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word |= other;
        }
    }
}

impl BitAnd for Nodes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl Sub for Nodes {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
