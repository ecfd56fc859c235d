//! One deduction: its technique, its result, and why it holds, as data that can be checked or walked
//! through.

use std::fmt;
use std::ops::ControlFlow;

use crate::board::{Cell, CellSet, Digit, DigitSet, Region, RegionKind, Rules};
use crate::solve::sums::Equation;

/// A way in which people deduce digits. Techniques compare by their difficulty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Technique {
    /// A digit has one place left in a unit.
    HiddenSingle,
    /// A cell has one digit left.
    NakedSingle,
    /// A cage has one empty cell, which must make up its sum.
    LastInCage,
    /// A region adds up to 45, and its cages leave just one cell inside or outside.
    RuleOf45,
    /// A candidate is in no way to make a cage's sum.
    CageCombinations,
    /// A digit's places in a box all lie in one line.
    Pointing,
    /// A digit's places in a line all lie in one box.
    Claiming,
    /// Every way to make a cage's sum has some digit.
    CageDigit,
    /// Two cells of a unit hold only two digits.
    NakedPair,
    /// The rule of 45, over one region or several, leaves one or two cells inside or outside.
    InniesAndOuties,
    /// Two digits have only two places in a unit.
    HiddenPair,
    /// Three cells of a unit hold only three digits.
    NakedTriple,
    /// Three digits have only three places in a unit.
    HiddenTriple,
    /// The rule of 45 leaves up to five cells inside or outside, which are like one more cage.
    HiddenCage,
    /// Four cells of a unit hold only four digits.
    NakedQuad,
    /// Four digits have only four places in a unit.
    HiddenQuad,
    /// A digit's places in two lines lie in two lines across them.
    XWing,
    /// Two parallel lines have two places each for a digit, with one end in line.
    Skyscraper,
    /// A row and a column have two places each for a digit, with one end in a box.
    TwoStringKite,
    /// The rule of 45 gives the difference between some cells inside and some outside.
    InnieOutieDifference,
    /// A cell of two digits sees two such cells, one of which must hold a third digit.
    XyWing,
    /// Two cells with the same two digits are joined by the two places of one.
    WWing,
    /// An XY-wing whose middle cell has the third digit too.
    XyzWing,
    /// An X-wing of three lines.
    Swordfish,
    /// An X-wing of four lines.
    Jellyfish,
    /// An X-wing but for some places in one box.
    FinnedXWing,
    /// A digit's places in a box lie in one row and one column.
    EmptyRectangle,
    /// Four cells must not come down to two digits that could be swapped.
    UniqueRectangle,
    /// A unique rectangle that is found by a digit's places.
    HiddenRectangle,
    /// The bivalue universal grave: one candidate alone keeps the solution unique.
    Bug,
    /// A swordfish but for some places in one box.
    FinnedSwordfish,
    /// A jellyfish but for some places in one box.
    FinnedJellyfish,
    /// A chain of one digit.
    XChain,
    /// A chain through cells of two digits.
    XyChain,
    /// An alternating inference chain, of any digits.
    Aic,
    /// Two almost locked sets share a digit that only one of them can hold.
    AlsXz,
    /// Each digit of a cell, or each place in a unit, rules out the same candidate.
    ForcingChain,
    /// A candidate leads to a contradiction.
    ForcingNet,
}

impl Technique {
    /// The grades go by the techniques up to this one, and the puzzles of a seed by the grades.
    pub(crate) const LAST_GRADED: Self = Self::Jellyfish;

    /// Whether players find it from the digits alone, with no candidates written.
    pub(crate) fn needs_no_marks(self) -> bool {
        self <= Self::RuleOf45
    }

    /// Whether it rests on a killer's sums.
    pub(crate) fn is_for_killers(self) -> bool {
        use Technique::*;
        matches!(
            self,
            LastInCage
                | RuleOf45
                | CageCombinations
                | CageDigit
                | InniesAndOuties
                | HiddenCage
                | InnieOutieDifference
        )
    }
}

/// One deduction, with what forces it.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The technique that finds the step.
    pub technique: Technique,
    /// The digit that the step places, if it places one.
    pub place: Option<(Cell, Digit)>,
    /// The candidates that the step removes.
    pub remove: Vec<(Cell, Digit)>,
    pub(crate) evidence: Evidence,
    pub(crate) proof: Proof,
    /// The reason and the result, in words for a beginner.
    pub text: String,
}

/// The candidates `digits` in `cells` make the pattern, and it lies in `units`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Evidence {
    pub cells: CellSet,
    pub digits: DigitSet,
    pub units: Vec<Region>,
}

impl Step {
    /// The cells that the step changes.
    pub(crate) fn targets(&self) -> CellSet {
        self.place
            .iter()
            .chain(&self.remove)
            .map(|&(cell, _)| cell)
            .collect()
    }

    pub(crate) fn chain(&self) -> Option<&Chain> {
        match &self.proof {
            Proof::Chain(chain) => Some(chain),
            _ => None,
        }
    }

    /// The text, less its last sentence, which gives the result.
    pub(crate) fn reason(&self) -> &str {
        self.text
            .rfind(". ")
            .map_or(&self.text, |end| &self.text[..=end])
    }

    /// The digit to search by: where a chain begins, or one that the pattern is about.
    pub(crate) fn key_digit(&self) -> Digit {
        let of_chain = self.chain().map(|chain| chain.links[0].claim.node.digit);
        let changed = self
            .place
            .iter()
            .chain(&self.remove)
            .map(|&(_, digit)| digit);
        let mut of_pattern = changed.filter(|&digit| self.evidence.digits.contains(digit));
        of_chain
            .or(of_pattern.next())
            .or(self.evidence.digits.first())
            .expect("a pattern has a digit")
    }

    /// The same, unless the step is found by its sum.
    pub(crate) fn digit_to_seek(&self) -> Option<Digit> {
        (!self.technique.is_for_killers()).then(|| self.key_digit())
    }

    /// A nudge that names the technique and the digit.
    pub(crate) fn what_to_seek(&self) -> String {
        if self.technique.is_for_killers() {
            return format!(
                "Look for {} at {}.",
                self.technique.in_a_sentence(),
                self.units_in_words()
            );
        }
        let how = if self.chain().is_some() {
            "that starts from"
        } else {
            "with"
        };
        format!(
            "Look for {} {how} the digit {}.",
            self.technique.in_a_sentence(),
            self.key_digit()
        )
    }

    /// A nudge that names the units, and does not give the step away.
    pub(crate) fn where_to_look(&self) -> String {
        format!("Look at {}.", self.units_in_words())
    }

    fn units_in_words(&self) -> String {
        listed(self.evidence.units.iter().map(|unit| {
            if unit.kind() == RegionKind::Cage {
                format!("the {unit}")
            } else {
                unit.to_string()
            }
        }))
    }

    /// One pattern can be found from two sides, such as a pair that shares both a row and a box.
    pub(super) fn is_same_deduction(&self, other: &Self) -> bool {
        self.place == other.place
            && self.remove == other.remove
            && (self.place.is_some() || self.evidence.cells == other.evidence.cells)
    }
}

/// A sink for the steps that a finder finds, which breaks when it has enough.
pub(in crate::solve) struct StepCollector<'a> {
    pub technique: Technique,
    /// A technique that looks at one digit at a time need look only at these.
    pub digits: DigitSet,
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
            units: chain.rules.blocks_with(chain.links[0].claim.node.cells),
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

/// `1 conflict`, `2 conflicts`
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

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
    /// However the cells of this equation are filled so that it holds, the step follows.
    Sum(Equation),
    Chain(Chain),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Chain {
    /// The rules, by whose regions the links are explained.
    pub rules: Rules,
    pub links: Vec<Link>,
    pub ending: Ending,
}

/// How the links add up to the step.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    /// The chain goes from an assumption that is off to a claim that is on. One of the two ends is on.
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
    /// The equation by which they force it, if it is a sum that does so.
    pub sum: Option<Equation>,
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
        let Link { claim, from, sum } = &self.links[index];
        if let Some(sum) = sum {
            return format!("Then {claim}, since {}.", sum.in_words(&self.rules));
        }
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
                let unit = self.rules.common_regions(cells | claim.node.cells).next();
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

    /// Why a link holds, given those that it comes from: `the only other 5 in column 4`.
    pub fn reason(&self, index: usize, places_of: impl Fn(Digit) -> CellSet) -> String {
        let Link { claim, from, sum } = &self.links[index];
        let Node { cells, digit } = claim.node;
        let causes = || from.iter().map(|&earlier| self.links[earlier].claim.node);
        let Some(first) = causes().next() else {
            return if index == 0 {
                "suppose so"
            } else {
                "or suppose so"
            }
            .into();
        };
        let both: CellSet = causes().map(|cause| cause.cells).chain([cells]).collect();
        let mut units = self.rules.common_regions(both);
        let unit = if claim.is_on {
            units.find(|&unit| ((places_of(digit) & unit.cells()) - both).is_empty())
        } else {
            units.next()
        };
        let last = if from.len() == 1 {
            "only other"
        } else {
            "last"
        };
        let reason = match (claim.is_on, unit.filter(|_| first.digit == digit)) {
            _ if sum.is_some() => sum.iter().map(|sum| sum.in_words(&self.rules)).collect(),
            (true, Some(unit)) => format!("the {last} {digit} in {unit}"),
            (true, None) => format!("its {last} candidate"),
            (false, Some(unit)) => format!("{unit} has its {digit}"),
            (false, None) => format!("it is {}", first.digit),
        };
        // In a net, a link may rest on others than the one before it.
        if from[..] == [index - 1] {
            reason
        } else {
            format!(
                "{reason}, by {}",
                listed(from.iter().map(|earlier| earlier + 1))
            )
        }
    }

    /// The cells of each link once, in the order in which the chain comes to them, each with a letter. A net that
    /// outlasts the alphabet has none for the rest.
    pub fn lettered(&self) -> Vec<(CellSet, char)> {
        let mut places: Vec<CellSet> = Vec::new();
        for link in &self.links {
            if !places.contains(&link.claim.node.cells) {
                places.push(link.claim.node.cells);
            }
        }
        places.into_iter().zip('A'..='Z').collect()
    }

    /// The links up to `index`, back to their assumption.
    pub fn case_up_to(&self, index: usize) -> &[Link] {
        let start = self.links[..=index]
            .iter()
            .rposition(|link| link.from.is_empty());
        &self.links[start.unwrap_or(0)..=index]
    }
}
