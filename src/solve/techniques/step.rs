use std::ops::ControlFlow;

use super::Technique;
use super::proof::{Chain, Proof};
use crate::board::{Cell, CellSet, Digit, DigitSet, Unit};

/// One deduction, with what forces it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Step {
    pub technique: Technique,
    pub place: Option<(Cell, Digit)>,
    pub remove: Vec<(Cell, Digit)>,
    pub evidence: Evidence,
    pub proof: Proof,
    /// The reason and the result, for a beginner.
    pub text: String,
}

/// The candidates `digits` in `cells` make the pattern, and it lies in `units`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Evidence {
    pub cells: CellSet,
    pub digits: DigitSet,
    pub units: Vec<Unit>,
}

impl Step {
    /// The cells that the step changes.
    pub fn targets(&self) -> CellSet {
        self.place
            .iter()
            .chain(&self.remove)
            .map(|&(cell, _)| cell)
            .collect()
    }

    pub fn chain(&self) -> Option<&Chain> {
        match &self.proof {
            Proof::Chain(chain) => Some(chain),
            _ => None,
        }
    }

    /// A nudge that does not give the step away.
    pub fn where_to_look(&self) -> String {
        format!("Look at {}.", listed(&self.evidence.units))
    }

    /// One pattern can be found from two sides, such as a pair that shares both a row and a box.
    pub(super) fn is_same_deduction(&self, other: &Self) -> bool {
        self.place == other.place
            && self.remove == other.remove
            && (self.place.is_some() || self.evidence.cells == other.evidence.cells)
    }
}

/// Takes the steps that a finder finds, and breaks when it has enough.
pub(in crate::solve) struct StepCollector<'a> {
    pub technique: Technique,
    pub take: &'a mut dyn FnMut(Step) -> ControlFlow<()>,
}

impl StepCollector<'_> {
    pub(super) fn place(
        &mut self,
        cell: Cell,
        digit: Digit,
        evidence: Evidence,
        text: String,
    ) -> ControlFlow<()> {
        (self.take)(Step {
            technique: self.technique,
            place: Some((cell, digit)),
            remove: Vec::new(),
            evidence,
            proof: Proof::Pattern,
            text,
        })
    }

    /// A pattern that removes nothing is no step, and is not explained.
    pub(super) fn remove(
        &mut self,
        remove: Vec<(Cell, Digit)>,
        explain: impl FnOnce() -> (Evidence, String),
    ) -> ControlFlow<()> {
        if remove.is_empty() {
            return ControlFlow::Continue(());
        }
        let (evidence, reason) = explain();
        self.remove_by(Proof::Pattern, remove, evidence, &reason)
    }

    /// The place to look is where the chain begins.
    pub(super) fn remove_by_chain(
        &mut self,
        remove: Vec<(Cell, Digit)>,
        chain: Chain,
        reason: &str,
    ) -> ControlFlow<()> {
        let nodes = || chain.links.iter().map(|link| link.claim.node);
        let evidence = Evidence {
            cells: nodes().map(|node| node.cells).collect(),
            digits: nodes().map(|node| node.digit).collect(),
            units: chain.links[0].claim.node.cells.boxes(),
        };
        self.remove_by(Proof::Chain(chain), remove, evidence, reason)
    }

    pub(super) fn remove_by(
        &mut self,
        proof: Proof,
        remove: Vec<(Cell, Digit)>,
        evidence: Evidence,
        reason: &str,
    ) -> ControlFlow<()> {
        let cells_of = |digit| {
            remove
                .iter()
                .filter(|gone| gone.1 == digit)
                .map(|gone| gone.0)
                .collect::<CellSet>()
        };
        let digits: DigitSet = remove.iter().map(|gone| gone.1).collect();
        let removals: Vec<String> = digits
            .iter()
            .map(|digit| format!("{digit} from {}", cells_of(digit).join(", ")))
            .collect();
        let text = format!("{reason} Remove {}.", removals.join("; "));
        (self.take)(Step {
            technique: self.technique,
            place: None,
            remove,
            evidence,
            proof,
            text,
        })
    }
}

/// `a, b and c`
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
