//! Why a step holds, as data that can be checked or walked through.

use std::fmt;

use crate::board::{Cell, CellSet, Digit, DigitSet};

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Proof {
    /// However the evidence's cells are filled, the step follows.
    Pattern,
    /// The same, given that these cells cannot hold just these two digits: those could be swapped
    /// for a second solution.
    Rectangle(CellSet, DigitSet),
    /// Without the digit placed, every digit would have two places in each unit or none, and
    /// solutions would come in pairs.
    Grave,
    Chain(Chain),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Chain {
    pub links: Vec<Link>,
    pub ending: Ending,
}

/// How the links add up to the step.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    /// From an assumption that is off to a claim that is on. One of the two ends is on.
    EitherEnd,
    /// The same, and the ends cannot both be on. Then one of each two that exclude each other is.
    Loop,
    /// The assumptions are all the digits of a cell or all the places in a unit, and each rules out
    /// the same candidate.
    EveryCase,
    /// The one assumption leads to a candidate that is both on and off.
    Contradiction,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Link {
    pub claim: Claim,
    /// The earlier links that force it. None for an assumption.
    pub from: Vec<usize>,
}

/// That a digit is in one of some cells, or is in none of them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Claim {
    pub node: Node,
    pub is_on: bool,
}

/// One candidate, or a group of them where a line crosses a box.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Node {
    pub cells: CellSet,
    pub digit: Digit,
}

impl Node {
    pub fn of(cell: Cell, digit: Digit) -> Self {
        Self {
            cells: CellSet::of(cell),
            digit,
        }
    }

    pub fn on(self) -> Claim {
        Claim {
            node: self,
            is_on: true,
        }
    }

    pub fn off(self) -> Claim {
        Claim {
            node: self,
            is_on: false,
        }
    }
}

/// `r1c2 is not 4`, `r1c2 or r1c3 is 4`
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Node { cells, digit } = self.node;
        match (self.is_on, cells.len()) {
            (true, _) => write!(f, "{} is {digit}", cells.join(" or ")),
            (false, 1) => write!(f, "{} is not {digit}", cells.join("")),
            (false, _) => write!(f, "none of {} is {digit}", cells.join(", ")),
        }
    }
}

impl Chain {
    /// One for each link: `If r1c2 is not 4, r1c7 is 4.`
    pub fn sentence(&self, index: usize) -> String {
        let Link { claim, from } = &self.links[index];
        let cause = |&earlier: &usize| self.links[earlier].claim;
        match &from[..] {
            [] if index == 0 => format!("Suppose {claim}."),
            [] => format!("Or suppose {claim}."),
            [only] => format!("If {}, {claim}.", cause(only)),
            [first, ..] if cause(first).node.cells == claim.node.cells => {
                format!("Then {claim}, its last candidate.")
            }
            _ => {
                let cells: CellSet = from
                    .iter()
                    .map(|earlier| cause(earlier).node.cells)
                    .collect();
                let unit = (cells | claim.node.cells).common_units().next();
                let unit = unit.map(|unit| unit.to_string());
                format!(
                    "Then {claim}, the last place for it in {}.",
                    unit.unwrap_or_default()
                )
            }
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        (0..self.links.len()).map(|index| self.sentence(index))
    }

    /// The links up to `index`, back to their assumption.
    pub fn case_up_to(&self, index: usize) -> &[Link] {
        let start = self.links[..=index]
            .iter()
            .rposition(|link| link.from.is_empty());
        &self.links[start.unwrap_or(0)..=index]
    }
}
