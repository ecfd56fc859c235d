//! Fish: a digit whose places in N lines all lie in N lines across them, with or without fins.

use std::ops::ControlFlow;

use super::Candidates;
use super::step::{Evidence, StepCollector, listed};
use super::subsets::{confined, positions};
use crate::board::{Cell, CellSet, Digit, DigitSet, Region, RegionKind, Rules};
use std::cmp::Ordering;

pub const DIRECTIONS: [(RegionKind, RegionKind); 2] = [
    (RegionKind::Row, RegionKind::Column),
    (RegionKind::Column, RegionKind::Row),
];

pub fn find<const N: usize>(
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    let rules = candidates.rules();
    for digit in collector.digits.iter() {
        for (along, across) in DIRECTIONS {
            for (base, cover) in confined::<N>(crossings(candidates.places(digit), along)) {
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

/// For each line of the kind `along`, the lines across it in which it has one of these cells.
fn crossings(cells: CellSet, along: RegionKind) -> [u16; 9] {
    let mut masks = [0; 9];
    for cell in cells.iter() {
        let (line, across) = if along == RegionKind::Row {
            (cell.row(), cell.column())
        } else {
            (cell.column(), cell.row())
        };
        masks[line] |= 1 << across;
    }
    masks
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
    for digit in collector.digits.iter() {
        for (along, across) in DIRECTIONS {
            let places = candidates.places(digit);
            let used = lines_through(places, along);
            // A fin box needs one place for a fin, and another from which to remove the digit.
            let boxes = rules
                .others()
                .filter(|fin_box| (places & fin_box.cells()).len() >= 2);
            let boxes = Vec::from_iter(boxes.map(|fin_box| {
                let body = crossings(places - fin_box.cells(), along);
                let too_full = (0..9)
                    .filter(|&line| body[line].count_ones() as usize > N)
                    .fold(0_u16, |mask, line| mask | 1 << line);
                (
                    fin_box,
                    body,
                    lines_through(places & fin_box.cells(), along),
                    too_full,
                )
            }));
            for &base in choices.iter().filter(|&&base| base & !used == 0) {
                for &(fin_box, body, in_box, too_full) in &boxes {
                    if base & too_full != 0 || in_box & base == 0 || in_box & !base == 0 {
                        continue;
                    }
                    let needed = positions(base).fold(0, |needed, line| needed | body[line]);
                    let covers = match (needed.count_ones() as usize).cmp(&N) {
                        Ordering::Less => &choices[..],
                        Ordering::Equal => &[needed],
                        Ordering::Greater => continue,
                    };
                    for &cover in covers.iter().filter(|&&cover| needed & !cover == 0) {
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
        let (of_base, of_cover) = (area(rules, along, base), area(rules, across, cover));
        let (cells, cleared) = (
            of_base & candidates.places(digit),
            (of_cover - of_base) & fin_box.cells() & candidates.places(digit),
        );
        let fins = cells - of_cover;
        if cleared.is_empty() || fins.is_empty() || lines_through(cells - fins, across) != cover {
            return ControlFlow::Continue(());
        }
        let digits = DigitSet::of(digit);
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
