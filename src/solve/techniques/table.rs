//! Each technique's name and finder.

use std::ops::ControlFlow;

use super::chains::{alternating, forcing, net};
use super::step::StepCollector;
use super::{
    Candidates, Step, Technique, almost_locked, direct, fish, subsets, turbot, uniqueness, wings,
};

type Finder = fn(&Candidates, &mut StepCollector<'_>) -> ControlFlow<()>;

/// A row for each technique, in the order of the enum.
#[rustfmt::skip]
const TABLE: [(Technique, &str, Finder); 31] = [
    (Technique::HiddenSingle, "hidden-single", direct::hidden),
    (Technique::NakedSingle, "naked-single", direct::naked),
    (Technique::Pointing, "pointing", direct::pointing),
    (Technique::Claiming, "claiming", direct::claiming),
    (Technique::NakedPair, "naked-pair", subsets::naked::<2>),
    (Technique::HiddenPair, "hidden-pair", subsets::hidden::<2>),
    (Technique::NakedTriple, "naked-triple", subsets::naked::<3>),
    (Technique::HiddenTriple, "hidden-triple", subsets::hidden::<3>),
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
    (Technique::FinnedXWing, "finned-x-wing", fish::finned::<2>),
    (Technique::EmptyRectangle, "empty-rectangle", turbot::empty_rectangle),
    (Technique::UniqueRectangle, "unique-rectangle", uniqueness::unique),
    (Technique::HiddenRectangle, "hidden-rectangle", uniqueness::hidden),
    (Technique::Bug, "bug", uniqueness::bivalue_grave),
    (Technique::FinnedSwordfish, "finned-swordfish", fish::finned::<3>),
    (Technique::FinnedJellyfish, "finned-jellyfish", fish::finned::<4>),
    (Technique::XChain, "x-chain", alternating::x_chain),
    (Technique::XyChain, "xy-chain", alternating::xy_chain),
    (Technique::Aic, "aic", alternating::aic),
    (Technique::AlsXz, "als-xz", almost_locked::find),
    (Technique::ForcingChain, "forcing-chain", forcing::find),
    (Technique::ForcingNet, "forcing-net", net::find),
];

impl Technique {
    /// All the techniques, the easiest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.into_iter().map(|(technique, ..)| technique)
    }

    /// The name that the commands use, such as `x-wing`.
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
    #[cfg(feature = "app")]
    pub(crate) fn instances(self, candidates: &Candidates) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        self.search(candidates, &mut |step| {
            if !steps.iter().any(|known| known.is_same_deduction(&step)) {
                steps.push(step);
            }
            ControlFlow::Continue(())
        });
        steps
    }

    /// What `take` makes of the first instance that it accepts.
    pub(crate) fn find_map<T>(
        self,
        candidates: &Candidates,
        mut take: impl FnMut(Step) -> Option<T>,
    ) -> Option<T> {
        let mut found = None;
        self.search(candidates, &mut |step| {
            found = take(step);
            if found.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found
    }
}

pub fn easiest_step(candidates: &Candidates) -> Option<Step> {
    Technique::all().find_map(|technique| technique.find_map(candidates, Some))
}

pub fn easiest_graded_step(candidates: &Candidates) -> Option<Step> {
    let mut graded = Technique::all().take_while(|&technique| technique <= Technique::LAST_GRADED);
    graded.find_map(|technique| technique.find_map(candidates, Some))
}
