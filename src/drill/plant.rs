//! The slips that people make, and choosing those that suit a level and that only looking for repeats
//! would find.

use std::fmt;

use super::Level;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Region, RegionKind, Rules};
use crate::rules::Violation;
use crate::solve::Dice;

/// A slip that makes more conflicts than this cannot be overlooked.
const MOST_CONFLICTS: usize = 2;
/// One for each level.
const SLIPS_COMPARED: usize = 5;

/// A slip that breaks a region of the `broken` kind, and perhaps one more. It leaves `spared` alone.
pub(super) fn slip(
    rules: &Rules,
    grid: &Grid,
    (kind, broken): (SlipKind, RegionKind),
    spared: CellSet,
    level: Level,
    dice: &mut Dice,
) -> Option<Slip> {
    let old = rules.violations(grid);
    // Most slips in a cage break only its sum, and few boards have room for a repeat that no other region shows.
    let needs_a_repeat = broken == RegionKind::Cage && dice.below(4) > 0;
    let is_suitable = |slip: &Slip| {
        let mut new = rules.violations(&slip.made_on(grid));
        new.retain(|conflict| !old.contains(conflict));
        let exercising = new
            .iter()
            .filter(|conflict| exercises(rules, broken, conflict))
            .count();
        // A variant's conflict must not be given away by a classic one beside it.
        (1..=MOST_CONFLICTS).contains(&new.len())
            && (!needs_a_repeat
                || new
                    .iter()
                    .any(|conflict| conflict.repeated_digit().is_some()))
            && exercising
                >= if broken.is_of_a_variant() {
                    new.len()
                } else {
                    1
                }
    };
    let slips = dice
        .shuffled(kind.slips(rules, grid))
        .into_iter()
        .filter(|slip| (slip.cells() & spared).is_empty())
        .filter(is_suitable);
    for_level(rules, grid, slips, level)
}

/// Twins in a box that also share a line would be found by a player who never looks at boxes. The same
/// goes for any other region that is no line.
fn exercises(rules: &Rules, kind: RegionKind, conflict: &Violation) -> bool {
    conflict.region.kind() == kind
        && (kind.is_line()
            || conflict.repeated_digit().is_none()
            || rules.common_regions(conflict.cells).count() == 1)
}

/// Of the first few slips, the one whose twins are as far apart as the level is high.
fn for_level(
    rules: &Rules,
    grid: &Grid,
    slips: impl Iterator<Item = Slip>,
    level: Level,
) -> Option<Slip> {
    let mut slips: Vec<Slip> = slips.take(SLIPS_COMPARED).collect();
    slips.sort_by_cached_key(|slip| spread(&rules.violations(&slip.made_on(grid))));
    let last = slips.len().checked_sub(1)?;
    Some(slips[last * level.rank() / Level::HIGHEST.rank()])
}

/// How far apart clashing digits are on average, in tenths of a cell.
fn spread(conflicts: &[Violation]) -> usize {
    let distances = conflicts.iter().filter_map(|conflict| {
        let (first, last) = conflict.cells.first().zip(conflict.cells.iter().last())?;
        Some(first.distance(last))
    });
    10 * distances.sum::<usize>() / conflicts.len().max(1)
}

/// A valid board with the same filled cells as `broken`, and as many of each digit: a digit that the
/// slip misplaced has changed places with another.
pub(super) fn valid_twin(
    rules: &Rules,
    broken: &Grid,
    slip: Slip,
    dice: &mut Dice,
) -> Option<Grid> {
    let misplaced = slip.cells() & broken.filled();
    dice.shuffled(broken.filled().iter())
        .into_iter()
        .flat_map(|other| misplaced.iter().map(move |cell| Slip::Swapped(cell, other)))
        .map(|exchange| exchange.made_on(broken))
        .find(|twin| rules.is_valid(twin))
}

/// A digit to try in an empty cell, which fits half of the time.
///
/// It finds two cells and two digits such that each digit fits one of the cells and clashes in the
/// other, and takes one of those four trials. So neither the cell nor the digit says which it is.
pub(super) fn trial(
    rules: &Rules,
    grid: &Grid,
    broken: RegionKind,
    level: Level,
    dice: &mut Dice,
) -> Option<(Cell, Digit)> {
    let is_of_the_kind = |twins| {
        let mut kinds = rules.common_regions(twins).map(Region::kind);
        if broken.is_of_a_variant() {
            kinds.all(|kind| kind == broken)
        } else {
            kinds.any(|kind| kind == broken)
        }
    };
    let fitting = |cell| -> DigitSet {
        let keeps_the_sum = |&digit: &Digit| {
            let mut tried = *grid;
            tried[cell] = Some(digit);
            !rules.is_killer() || rules.is_valid(&tried)
        };
        rules
            .legal_digits(grid, cell)
            .iter()
            .filter(keeps_the_sum)
            .collect()
    };
    let mut clashes = Vec::new();
    if broken == RegionKind::Cage {
        // A longer sum is harder, as a further twin is.
        for cage in rules.cages() {
            for cell in (cage.cells - grid.filled()).iter() {
                clashes.extend(
                    (rules.legal_digits(grid, cell) - fitting(cell))
                        .iter()
                        .map(|digit| (cage.cells.len(), cell, digit)),
                );
            }
        }
    }
    for digit in rules.digits().iter() {
        let holders = grid.cells_with(digit);
        for cell in rules.empty_cells(grid).iter() {
            if let Some(twin) = (holders & rules.peers(cell)).only()
                && is_of_the_kind(CellSet::of(cell).with(twin))
            {
                clashes.push((cell.distance(twin), cell, digit));
            }
        }
    }
    dice.shuffle(&mut clashes);
    clashes.sort_by_key(|&(distance, ..)| distance);
    // Each level has its own third of the range, and the thirds overlap.
    let third = clashes
        .iter()
        .skip(clashes.len() * level.rank() / 6)
        .take(clashes.len().div_ceil(3));
    let third = dice.shuffled(third.map(|&(_, cell, digit)| (cell, digit, fitting(cell))));

    for &(cell, digit, legal) in &third {
        for &(other_cell, other_digit, other_legal) in &third {
            if legal.contains(other_digit) && other_legal.contains(digit) {
                return dice
                    .pick(&[cell, other_cell])
                    .zip(dice.pick(&[digit, other_digit]));
            }
        }
    }
    None
}

/// Where two swapped cells of a finished grid lie.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Swap {
    /// They share no unit, and break six.
    Apart,
    /// They share a line or a box, and break four units.
    InLine,
    InBox,
    /// They share both, and break the two lines across.
    InLineAndBox,
}

impl Swap {
    fn between(rules: &Rules, one: Cell, other: Cell) -> Self {
        let is_in_line = one.row() == other.row() || one.column() == other.column();
        match (is_in_line, rules.block_of(one) == rules.block_of(other)) {
            (false, false) => Self::Apart,
            (true, false) => Self::InLine,
            (false, true) => Self::InBox,
            (true, true) => Self::InLineAndBox,
        }
    }
}

/// What goes wrong in a finished grid. Every digit still occurs as often as it should, so counting finds nothing.
/// The higher the level, the fewer the conflicts. Some six units catch nearly every slip of any one
/// kind but the last, so the lower levels mix them.
pub(super) fn slip_in_finished(
    rules: &Rules,
    grid: &Grid,
    level: Level,
    dice: &mut Dice,
) -> Option<Slip> {
    if rules.kind().has_variants() && dice.coin() {
        return swapped_lines(rules, grid, dice);
    }
    let kinds: &[Swap] = match level.rank() {
        1 if dice.below(4) == 0 => return run_off(rules, dice),
        0 => &[
            Swap::Apart,
            Swap::Apart,
            Swap::InLine,
            Swap::InLine,
            Swap::InBox,
        ],
        1 => &[Swap::InLine, Swap::InLine, Swap::InBox],
        2 => &[Swap::InLine, Swap::InBox],
        _ => &[Swap::InLineAndBox],
    };
    let kind = dice.pick(kinds)?;
    let pairs = rules
        .cells()
        .iter()
        .flat_map(|one| rules.cells().iter().map(move |other| (one, other)));
    let swaps = pairs
        .filter(|&(one, other)| {
            one < other && grid[one] != grid[other] && Swap::between(rules, one, other) == kind
        })
        .map(|(one, other)| Slip::Swapped(one, other));
    let mut swaps = dice.shuffled(swaps).into_iter();
    match level {
        _ if kind != Swap::InLineAndBox => swaps.next(),
        Level::HIGHEST => for_level(rules, grid, swaps, Level::HIGHEST),
        _ => for_level(rules, grid, swaps, Level::LOWEST),
    }
}

fn run_off(rules: &Rules, dice: &mut Dice) -> Option<Slip> {
    const LENGTH: usize = 4;
    let line = rules.line(
        dice.pick(&[RegionKind::Row, RegionKind::Column])?,
        dice.below(rules.size()),
    );
    let run = line
        .cells()
        .iter()
        .skip(dice.below(rules.size() + 1 - LENGTH))
        .take(LENGTH);
    Some(Slip::RunOff(run.collect()))
}

/// Two neighbouring lines change places. Every line is then still right, and so is every box, and only the
/// regions of a variant show it.
fn swapped_lines(rules: &Rules, grid: &Grid, dice: &mut Dice) -> Option<Slip> {
    let lines = Vec::from_iter(rules.lines());
    let neighbours = lines
        .windows(2)
        .filter(|pair| pair[0].kind() == pair[1].kind());
    let is_suitable = |slip: &Slip| {
        let conflicts = rules.violations(&slip.made_on(grid));
        !conflicts.is_empty()
            && conflicts
                .iter()
                .map(Violation::region)
                .all(|region| region.kind().is_of_a_variant())
    };
    dice.shuffled(neighbours.map(|pair| Slip::SwappedLines(pair[0], pair[1])))
        .into_iter()
        .find(is_suitable)
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Slip {
    Mistyped {
        cell: Cell,
        meant: Digit,
        typed: Digit,
    },
    /// Into the empty cell next to its own.
    OneCellOff {
        from: Cell,
        to: Cell,
    },
    Swapped(Cell, Cell),
    SwappedLines(Region, Region),
    /// The first digit of these cells was left out and written last, so the others are one cell early.
    RunOff(CellSet),
}

/// The slips that can be made on a board with empty cells.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum SlipKind {
    Mistyped,
    OneCellOff,
    Swapped,
}

impl SlipKind {
    pub const ALL: [Self; 3] = [Self::Mistyped, Self::OneCellOff, Self::Swapped];

    /// Every slip of this kind that could be made on the grid.
    pub fn slips(self, rules: &Rules, grid: &Grid) -> Vec<Slip> {
        let mut slips = Vec::new();
        for (cell, meant) in grid.iter() {
            match self {
                Self::Mistyped => {
                    let others = rules.digits().iter().filter(|&typed| typed != meant);
                    slips.extend(others.map(|typed| Slip::Mistyped { cell, meant, typed }));
                }
                Self::OneCellOff => {
                    let empty = neighbours(rules, cell).filter(|&to| grid[to].is_none());
                    slips.extend(empty.map(|to| Slip::OneCellOff { from: cell, to }));
                }
                Self::Swapped => {
                    let later =
                        neighbours(rules, cell).filter(|&next| next > cell && grid[next].is_some());
                    slips.extend(later.map(|next| Slip::Swapped(cell, next)));
                }
            }
        }
        slips
    }
}

fn neighbours(rules: &Rules, cell: Cell) -> impl Iterator<Item = Cell> {
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
        .into_iter()
        .filter_map(move |(down, right)| rules.offset(cell, down, right))
}

impl Slip {
    pub(super) fn made_on(self, grid: &Grid) -> Grid {
        let mut slipped = *grid;
        match self {
            Self::Mistyped { cell, typed, .. } => slipped[cell] = Some(typed),
            Self::OneCellOff {
                from: one,
                to: other,
            }
            | Self::Swapped(one, other) => {
                slipped[one] = grid[other];
                slipped[other] = grid[one];
            }
            Self::SwappedLines(one, other) => {
                for (one, other) in one.cells().iter().zip(other.cells().iter()) {
                    slipped = Self::Swapped(one, other).made_on(&slipped);
                }
            }
            Self::RunOff(cells) => {
                for (cell, next) in cells.iter().zip(cells.iter().cycle().skip(1)) {
                    slipped[cell] = grid[next];
                }
            }
        }
        slipped
    }

    /// The cells that it changes.
    pub fn cells(self) -> CellSet {
        match self {
            Self::Mistyped { cell, .. } => CellSet::of(cell),
            Self::OneCellOff {
                from: one,
                to: other,
            }
            | Self::Swapped(one, other) => CellSet::of(one).with(other),
            Self::SwappedLines(one, other) => one.cells() | other.cells(),
            Self::RunOff(cells) => cells,
        }
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistyped { cell, meant, typed } => write!(f, "{cell} has {typed} for {meant}"),
            Self::OneCellOff { from, to } => write!(f, "the digit in {to} belongs in {from}"),
            Self::Swapped(one, other) => write!(f, "{one} and {other} are swapped"),
            Self::SwappedLines(one, other) => write!(f, "{one} and {other} are swapped"),
            Self::RunOff(cells) => write!(f, "{} are one cell off", cells.join(", ")),
        }
    }
}
