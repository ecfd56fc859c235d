//! Each technique's name, what a sentence calls it, and its finder.

use std::ops::ControlFlow;

use super::chains::{alternating, forcing, net};
use super::step::StepCollector;
use super::{
    Candidates, Step, Technique, almost_locked, direct, fish, killer, subsets, turbot, uniqueness,
    wings,
};
use crate::board::{CellSet, Digit, DigitSet};

type Finder = fn(&Candidates, &mut StepCollector<'_>) -> ControlFlow<()>;

/// A row for each technique, in the order of the enum.
#[rustfmt::skip]
const TABLE: [(Technique, &str, &str, Finder); 38] = [
    (Technique::HiddenSingle, "hidden-single", "a hidden single", direct::hidden),
    (Technique::NakedSingle, "naked-single", "a naked single", direct::naked),
    (Technique::LastInCage,  "last-in-cage", "the last cell of a cage", killer::last_cell),
    (Technique::RuleOf45,    "rule-of-45",   "the rule of 45", killer::rule_of_45),
    (Technique::CageCombinations, "cage-combinations", "cage combinations", killer::combinations),
    (Technique::Pointing, "pointing", "pointing candidates", direct::pointing),
    (Technique::Claiming, "claiming", "claiming candidates", direct::claiming),
    (Technique::CageDigit, "cage-digit", "a digit that a cage needs", killer::needed_digit),
    (Technique::NakedPair, "naked-pair", "a naked pair", subsets::naked::<2>),
    (Technique::InniesAndOuties, "innies-and-outies", "innies and outies", killer::few_cells),
    (Technique::HiddenPair, "hidden-pair", "a hidden pair", subsets::hidden::<2>),
    (Technique::NakedTriple, "naked-triple", "a naked triple", subsets::naked::<3>),
    (Technique::HiddenTriple, "hidden-triple", "a hidden triple", subsets::hidden::<3>),
    (Technique::HiddenCage,   "hidden-cage",   "a hidden cage",   killer::hidden_cage),
    (Technique::NakedQuad, "naked-quad", "a naked quad", subsets::naked::<4>),
    (Technique::HiddenQuad, "hidden-quad", "a hidden quad", subsets::hidden::<4>),
    (Technique::XWing, "x-wing", "an X-wing", fish::find::<2>),
    (Technique::Skyscraper, "skyscraper", "a skyscraper", turbot::skyscraper),
    (Technique::TwoStringKite, "two-string-kite", "a two-string kite", turbot::kite),
    (Technique::InnieOutieDifference, "innie-outie-difference", "an innie-outie difference", killer::difference),
    (Technique::XyWing, "xy-wing", "an XY-wing", wings::pivoted::<2>),
    (Technique::WWing, "w-wing", "a W-wing", wings::linked),
    (Technique::XyzWing, "xyz-wing", "an XYZ-wing", wings::pivoted::<3>),
    (Technique::Swordfish, "swordfish", "a swordfish", fish::find::<3>),
    (Technique::Jellyfish, "jellyfish", "a jellyfish", fish::find::<4>),
    (Technique::FinnedXWing, "finned-x-wing", "a finned X-wing", fish::finned::<2>),
    (Technique::EmptyRectangle, "empty-rectangle", "an empty rectangle", turbot::empty_rectangle),
    (Technique::UniqueRectangle, "unique-rectangle", "a unique rectangle", uniqueness::unique),
    (Technique::HiddenRectangle, "hidden-rectangle", "a hidden rectangle", uniqueness::hidden),
    (Technique::Bug, "bug", "a bivalue universal grave", uniqueness::bivalue_grave),
    (Technique::FinnedSwordfish, "finned-swordfish", "a finned swordfish", fish::finned::<3>),
    (Technique::FinnedJellyfish, "finned-jellyfish", "a finned jellyfish", fish::finned::<4>),
    (Technique::XChain, "x-chain", "an X-chain", alternating::x_chain),
    (Technique::XyChain, "xy-chain", "an XY-chain", alternating::xy_chain),
    (Technique::Aic, "aic", "an alternating inference chain", alternating::aic),
    (Technique::AlsXz, "als-xz", "two almost locked sets", almost_locked::find),
    (Technique::ForcingChain, "forcing-chain", "a forcing chain", forcing::find),
    (Technique::ForcingNet, "forcing-net", "a forcing net", net::find),
];

impl Technique {
    /// All the techniques, the easiest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.into_iter().map(|(technique, ..)| technique)
    }

    pub(crate) fn classic() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|technique| !technique.is_for_killers())
    }

    /// The name that the commands use, such as `x-wing`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|technique| technique.name() == name)
    }

    /// One instance, as a sentence speaks of it: `an X-wing`.
    pub(crate) fn in_a_sentence(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// The name on screen, spelled out: `X-wing`.
    pub(crate) fn title(self) -> &'static str {
        let words = self.in_a_sentence();
        let without = |article| words.strip_prefix(article);
        ["a ", "an ", "the ", "two "]
            .into_iter()
            .find_map(without)
            .unwrap_or(words)
    }

    fn search(
        self,
        candidates: &Candidates,
        digits: DigitSet,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) {
        if self.is_for_killers() && candidates.rules().cages().is_empty() {
            return;
        }
        let _ = TABLE[self as usize].3(
            candidates,
            &mut StepCollector {
                technique: self,
                digits,
                take,
            },
        );
    }

    /// Every instance that places or removes something.
    pub(crate) fn instances(self, candidates: &Candidates) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        self.search(candidates, DigitSet::ALL, &mut |step| {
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
        self.search(candidates, DigitSet::ALL, &mut |step| {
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

pub fn easiest_step_up_to(hardest: Technique, candidates: &Candidates) -> Option<Step> {
    let mut allowed = Technique::all().take_while(|&technique| technique <= hardest);
    allowed.find_map(|technique| technique.find_map(candidates, Some))
}

/// Finds step after step of one puzzle. Most steps change few digits, so it remembers where each technique has
/// looked in vain, and does not look there again.
pub struct StepSeeker {
    /// For each technique, the places of each digit when it last found nothing.
    in_vain: [[CellSet; 9]; TABLE.len()],
}

impl StepSeeker {
    pub fn new() -> Self {
        Self {
            in_vain: [[CellSet::EMPTY; 9]; TABLE.len()],
        }
    }

    /// The first instance of the first of these techniques that has one.
    pub fn first_of(
        &mut self,
        techniques: impl IntoIterator<Item = Technique>,
        candidates: &Candidates,
    ) -> Option<Step> {
        let places = std::array::from_fn(|index| candidates.places(Digit::from_index(index)));
        techniques.into_iter().find_map(|technique| {
            let in_vain = &mut self.in_vain[technique as usize];
            let changed =
                Digit::all().filter(|digit| in_vain[digit.index()] != places[digit.index()]);
            let mut found = None;
            technique.search(candidates, changed.collect(), &mut |step| {
                found = Some(step);
                ControlFlow::Break(())
            });
            if found.is_none() {
                *in_vain = places;
            }
            found
        })
    }
}
