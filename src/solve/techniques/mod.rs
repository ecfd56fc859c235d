//! The deductions that people make, one file for each family.

mod candidates;
mod fish;
mod locked;
mod singles;
mod step;
mod subsets;
mod turbot;
mod wings;

use std::ops::ControlFlow;

pub use candidates::Candidates;
pub use step::Step;

/// In order of difficulty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Technique {
    HiddenSingle,
    NakedSingle,
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    NakedQuad,
    HiddenQuad,
    XWing,
    Skyscraper,
    TwoStringKite,
    XyWing,
    WWing,
    XyzWing,
    Swordfish,
    Jellyfish,
}

type Finder = fn(&Candidates, &mut StepCollector<'_>) -> ControlFlow<()>;

/// A row for each technique, in the order of the enum.
const TABLE: [(Technique, &str, Finder); 18] = [
    (Technique::HiddenSingle, "hidden-single", singles::hidden),
    (Technique::NakedSingle, "naked-single", singles::naked),
    (Technique::Pointing, "pointing", locked::pointing),
    (Technique::Claiming, "claiming", locked::claiming),
    (Technique::NakedPair, "naked-pair", subsets::naked::<2>),
    (Technique::HiddenPair, "hidden-pair", subsets::hidden::<2>),
    (Technique::NakedTriple, "naked-triple", subsets::naked::<3>),
    (
        Technique::HiddenTriple,
        "hidden-triple",
        subsets::hidden::<3>,
    ),
    (Technique::NakedQuad, "naked-quad", subsets::naked::<4>),
    (Technique::HiddenQuad, "hidden-quad", subsets::hidden::<4>),
    (Technique::XWing, "x-wing", fish::find::<2>),
    (Technique::Skyscraper, "skyscraper", turbot::skyscraper),
    (Technique::TwoStringKite, "two-string-kite", turbot::kite),
    (Technique::XyWing, "xy-wing", wings::pivoted::<2>),
    (Technique::WWing, "w-wing", wings::linked),
    (Technique::XyzWing, "xyz-wing", wings::pivoted::<3>),
    (Technique::Swordfish, "swordfish", fish::find::<3>),
    (Technique::Jellyfish, "jellyfish", fish::find::<4>),
];

/// Takes the steps that a finder finds, and breaks when it has enough.
struct StepCollector<'a> {
    technique: Technique,
    take: &'a mut dyn FnMut(Step) -> ControlFlow<()>,
}

impl Technique {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.into_iter().map(|(technique, ..)| technique)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    fn search(self, candidates: &Candidates, take: &mut dyn FnMut(Step) -> ControlFlow<()>) {
        let _ = TABLE[self as usize].2(
            candidates,
            &mut StepCollector {
                technique: self,
                take,
            },
        );
    }

    /// Every instance that places or removes something.
    pub fn instances(self, candidates: &Candidates) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        self.search(candidates, &mut |step| {
            if !steps.iter().any(|known| known.is_same_deduction(&step)) {
                steps.push(step);
            }
            ControlFlow::Continue(())
        });
        steps
    }
}

pub fn easiest_step(candidates: &Candidates) -> Option<Step> {
    Technique::all().find_map(|technique| {
        let mut first = None;
        technique.search(candidates, &mut |step| {
            first = Some(step);
            ControlFlow::Break(())
        });
        first
    })
}

/// Each way to choose `N` of nine masks, none empty, that have exactly `N` bits between them.
/// Gives the chosen positions as a mask, and the bits.
///
/// Subsets and fish are all this one pattern: N things that must share N places fill them up.
fn confined<const N: usize>(masks: [u16; 9]) -> impl Iterator<Item = (u16, u16)> {
    let fits = |position: &usize| (1..=N).contains(&(masks[*position].count_ones() as usize));
    let usable = (0..9)
        .filter(fits)
        .fold(0_u16, |usable, position| usable | 1 << position);
    let subsets = std::iter::successors(Some(usable), move |&subset| {
        Some(subset.checked_sub(1)? & usable)
    });
    subsets
        .filter(|subset| subset.count_ones() as usize == N)
        .filter_map(move |subset| {
            let bits = positions(subset).fold(0, |bits, position| bits | masks[position]);
            (bits.count_ones() as usize == N).then_some((subset, bits))
        })
}

fn positions(mask: u16) -> impl Iterator<Item = usize> + Clone {
    (0..9).filter(move |position| mask >> position & 1 == 1)
}
