//! This file finds the easiest way from a position to a digit, and keeps just the steps that it needs.

use crate::board::{Cell, CellSet, Digit, DigitSet, Region};
use crate::solve::{Cancelled, Candidates, Proof, Solver, Step, Technique, easiest_step};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Goal {
    AnyDigit,
    Place(Cell, Digit),
    RuleOut(Cell, Digit),
}

impl Goal {
    fn is_met_by(self, step: &Step) -> bool {
        match self {
            Self::AnyDigit => step.place.is_some(),
            Self::Place(cell, digit) => step.place == Some((cell, digit)),
            Self::RuleOut(cell, digit) => step.remove.contains(&(cell, digit)),
        }
    }
}

/// A step, with the candidates among which it was found.
#[derive(Clone, PartialEq, Debug)]
pub struct Stage {
    pub step: Step,
    pub candidates: Candidates,
}

/// Steps in their order, of which the last meets a goal.
#[derive(Clone, PartialEq, Debug)]
pub struct Way(Vec<Stage>);

impl Way {
    /// The easiest way that places no other digit first, and has no technique after `hardest`.
    ///
    /// A technique is tried only once all easier ones have nothing left to remove. So no way has an easier
    /// hardest step than the one that is found.
    pub fn direct(
        start: &Candidates,
        goal: Goal,
        hardest: Technique,
        solver: Solver<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let (mut candidates, mut stages) = (start.clone(), Vec::new());
        'from_the_easiest: loop {
            for technique in Technique::all().take_while(|&technique| technique <= hardest) {
                solver.check_cancel()?;
                let mut removals = Vec::new();
                let last = technique.find_map(&candidates, |step| {
                    let is_fair = !rests_on_a_single(&step, &candidates);
                    if is_fair && goal.is_met_by(&step) {
                        return Some(step);
                    }
                    removals.extend((is_fair && step.place.is_none()).then_some(step));
                    None
                });
                if let Some(step) = last {
                    stages.push(Stage { step, candidates });
                    return Ok(Some(Self(stages)));
                }
                let found_among = candidates.clone();
                for step in removals {
                    if step
                        .remove
                        .iter()
                        .any(|&(cell, digit)| candidates.at(cell).contains(digit))
                    {
                        candidates.apply(&step);
                        stages.push(Stage {
                            step,
                            candidates: found_among.clone(),
                        });
                    }
                }
                if candidates != found_among {
                    continue 'from_the_easiest;
                }
            }
            return Ok(None);
        }
    }

    /// The way that the hints would take to a goal, through any other digits. None if they run out.
    pub fn by_hints(
        start: &Candidates,
        goal: Goal,
        solver: Solver<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let (mut candidates, mut stages) = (start.clone(), Vec::new());
        loop {
            solver.check_cancel()?;
            let single = Self::direct(&candidates, goal, Technique::RuleOf45, solver)?;
            if let Some(Self(last)) = single {
                stages.extend(last);
                return Ok(Some(Self(stages)));
            }
            let Some(step) = easiest_step(&candidates) else {
                return Ok(None);
            };
            let (is_last, stage) = (
                goal.is_met_by(&step),
                Stage {
                    step,
                    candidates: candidates.clone(),
                },
            );
            candidates.apply(&stage.step);
            stages.push(stage);
            if is_last {
                return Ok(Some(Self(stages)));
            }
        }
    }

    pub fn hardest(&self) -> Technique {
        self.0
            .iter()
            .map(|stage| stage.step.technique)
            .max()
            .unwrap_or(Technique::HiddenSingle)
    }

    pub fn steps(self) -> impl Iterator<Item = Step> {
        self.0.into_iter().map(|stage| stage.step)
    }

    /// The last step, and before it those that it rests on.
    pub fn needed_stages(self) -> Vec<Stage> {
        let mut needed: Vec<Stage> = Vec::new();
        for stage in self.0.into_iter().rev() {
            let mut after = stage.candidates.clone();
            after.apply(&stage.step);
            let is_used_by = |later: &Stage| {
                Cell::all().any(|cell| {
                    let lost =
                        stage.candidates.at(cell) - after.at(cell) - later.candidates.at(cell);
                    !(lost & digits_that_matter(&later.step, cell)).is_empty()
                })
            };
            if needed.is_empty() || needed.iter().any(is_used_by) {
                needed.push(stage);
            }
        }
        needed.reverse();
        needed
    }
}

/// The regions in which a pattern counts the places of its digits. None if it goes by what some cells can hold.
fn searched_regions(step: &Step) -> Option<&[Region]> {
    use Technique::*;
    let regions = &step.evidence.units[..];
    match step.technique {
        Pointing | Claiming => regions.get(..1),
        HiddenSingle | HiddenPair | HiddenTriple | HiddenQuad | XWing | Swordfish | Jellyfish
        | Skyscraper | TwoStringKite | EmptyRectangle | FinnedXWing | FinnedSwordfish
        | FinnedJellyfish => Some(regions),
        _ => None,
    }
}

fn is_naked(step: &Step) -> bool {
    use Technique::*;
    matches!(
        step.technique,
        NakedSingle | NakedPair | NakedTriple | NakedQuad
    )
}

/// The digits whose absence from a cell a step may rest on.
fn digits_that_matter(step: &Step, cell: Cell) -> DigitSet {
    let own_cells = match &step.proof {
        Proof::Sum(equation) => equation.cells(),
        _ => step.evidence.cells,
    };
    match searched_regions(step) {
        Some(regions) if regions.iter().any(|region| region.cells().contains(cell)) => {
            step.evidence.digits
        }
        None if own_cells.contains(cell) => DigitSet::ALL,
        None if !is_naked(step) && !step.technique.is_for_killers() => step.evidence.digits,
        _ => DigitSet::EMPTY,
    }
}

/// Whether a removal is only the placing of a single under another name. A digit that has one place in a box
/// also "points" along its row, for example.
fn rests_on_a_single(step: &Step, candidates: &Candidates) -> bool {
    let has_one_place = |cells: CellSet| {
        step.evidence
            .digits
            .iter()
            .any(|digit| (cells & candidates.places(digit)).len() == 1)
    };
    match searched_regions(step) {
        _ if step.place.is_some() => false,
        Some(regions) => regions.iter().any(|region| has_one_place(region.cells())),
        None if step.technique == Technique::CageDigit => has_one_place(step.evidence.cells),
        None => {
            is_naked(step)
                && step
                    .evidence
                    .cells
                    .iter()
                    .any(|cell| candidates.at(cell).len() == 1)
        }
    }
}
