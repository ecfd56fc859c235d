//! Fish: a digit whose places in N lines all lie in N lines across them, with or without fins.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector, listed};
use super::subsets::{confined, positions};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region, RegionKind, Rules};

pub const DIRECTIONS: [(RegionKind, RegionKind); 2] = [
    (RegionKind::Row, RegionKind::Column),
    (RegionKind::Column, RegionKind::Row),
];

pub fn find<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    let rules = candidates.rules();
    for digit in Digit::all() {
        for (along, across) in DIRECTIONS {
            let crossings = |index: usize| {
                let line = area(rules, along, 1 << index);
                lines_through(candidates.places(digit) & line, across)
            };
            for (base, cover) in confined::<N>(std::array::from_fn(crossings)) {
                let digits = DigitSet::of(digit);
                let remove = candidates.among(
                    area(rules, across, cover) - area(rules, along, base),
                    digits,
                );
                collector.remove(remove, || {
                    let reason = format!(
                        "In {}, {digit} fits only in {}, \
                         so each of those {} gets its {digit} there.",
                        named(along, base),
                        named(across, cover),
                        across.plural()
                    );
                    let cells = area(rules, along, base) & candidates.places(digit);
                    (
                        Evidence {
                            cells,
                            digits,
                            units: lines(rules, along, base).collect(),
                        },
                        reason,
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// The lines of one kind that `mask` picks.
fn lines(rules: &Rules, kind: RegionKind, mask: u16) -> impl Iterator<Item = Region> {
    let on_board = positions(mask).take_while(|&index| index < rules.size());
    on_board.map(move |index| rules.line(kind, index))
}

fn area(rules: &Rules, kind: RegionKind, mask: u16) -> CellSet {
    lines(rules, kind, mask).map(Region::cells).collect()
}

fn lines_through(cells: CellSet, kind: RegionKind) -> u16 {
    let line_of = |cell: Cell| {
        if kind == RegionKind::Row {
            cell.row()
        } else {
            cell.column()
        }
    };
    cells.iter().fold(0, |mask, cell| mask | 1 << line_of(cell))
}

/// `rows 1 and 5`
pub fn named(kind: RegionKind, mask: u16) -> String {
    format!(
        "{} {}",
        kind.plural(),
        listed(positions(mask).map(|index| index + 1))
    )
}

const ALL_LINES: u16 = 0x1ff;

/// A fish but for its fins, which lie in one box or other region. Either a fin holds the digit or the fish does, so the
/// digit leaves what both would clear. A sashimi fish is one that would not stand without its fins.
pub fn finned<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    let choices: Vec<u16> = (0..=ALL_LINES)
        .filter(|mask| mask.count_ones() as usize == N)
        .collect();
    let rules = candidates.rules();
    for digit in Digit::all() {
        for (along, across) in DIRECTIONS {
            let used = lines_through(candidates.places(digit), along);
            for &base in choices.iter().filter(|&&base| base & !used == 0) {
                let places = area(rules, along, base) & candidates.places(digit);
                for fin_box in rules.others() {
                    let body = places - fin_box.cells();
                    let needed = lines_through(body, across);
                    if needed.count_ones() as usize > N {
                        continue;
                    }
                    for &cover in choices.iter().filter(|&&cover| needed & !cover == 0) {
                        let fish = Fish {
                            digit,
                            base: (along, base),
                            cover: (across, cover),
                            fin_box,
                        };
                        fish.offer(candidates, collector)?;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(())
}

struct Fish {
    digit: Digit,
    /// Lines of one kind, as a mask.
    base: (RegionKind, u16),
    cover: (RegionKind, u16),
    fin_box: Region,
}

impl Fish {
    fn offer(&self, candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
        let Self {
            digit,
            base: (along, base),
            cover: (across, cover),
            fin_box,
        } = *self;
        let rules = candidates.rules();
        let cells = area(rules, along, base) & candidates.places(digit);
        let fins = cells - area(rules, across, cover);
        if fins.is_empty() || lines_through(cells - fins, across) != cover {
            return ControlFlow::Continue(());
        }
        let digits = DigitSet::of(digit);
        let cleared = (area(rules, across, cover) - area(rules, along, base)) & fin_box.cells();
        collector.remove(candidates.among(cleared, digits), || {
            let reason = format!(
                "In {}, {digit} fits only in {}, except for the fin at {}. \
                 Either the fin is {digit}, or those {} get their {digit} there.",
                named(along, base),
                named(across, cover),
                fins.join(" or "),
                across.plural()
            );
            let units = lines(rules, along, base).collect();
            (
                Evidence {
                    cells,
                    digits,
                    units,
                },
                reason,
            )
        })
    }
}
