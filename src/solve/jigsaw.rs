//! This file draws the regions of a new jigsaw.
//!
//! It starts from the boxes, or from the rows where there are none, and lets neighbouring regions swap a
//! cell many times over. Each region so keeps its size, and a swap that would split one is not made.

use super::Dice;
use crate::board::{Cell, CellSet, Digit, Grid, RegionKind, Rules, SudokuKind};

/// This many swaps are tried for each cell of the board.
const TRIES_FOR_A_CELL: usize = 40;

/// New regions for a jigsaw of this kind, or None if they have not come out pleasing. If there is a
/// `solution` for the usual boxes, only cells with the same digit swap, so it solves the jigsaw too.
pub fn drawn(kind: SudokuKind, solution: Option<&Grid>, dice: &mut Dice) -> Option<Rules> {
    let size = kind.size();
    let mut regions: Vec<CellSet> = match Rules::of_size(size) {
        Ok(boxed) => boxed.blocks().map(|block| block.cells()).collect(),
        Err(_) => Rules::of_kind(kind)
            .regions_of_kind(RegionKind::Row)
            .map(|row| row.cells())
            .collect(),
    };
    let may_swap =
        |one: Cell, other: Cell| solution.is_none_or(|solution| solution[one] == solution[other]);
    for _ in 0..TRIES_FOR_A_CELL * size * size {
        swap_a_cell(&mut regions, &may_swap, dice);
    }
    let rectangles = regions
        .iter()
        .filter(|&&region| rectangle_around(region) == region)
        .count();
    let is_pleasing = regions
        .iter()
        .all(|&region| is_plump(region) && !is_straight(region))
        && rectangles <= if size == 4 { 2 } else { 1 };

    let mut map = Grid::EMPTY;
    for (number, region) in Digit::all().zip(regions) {
        for cell in region.iter() {
            map[cell] = Some(number);
        }
    }
    is_pleasing.then(|| Rules::new(kind, map).renumbered())
}

fn swap_a_cell(
    regions: &mut [CellSet],
    may_swap: &dyn Fn(Cell, Cell) -> bool,
    dice: &mut Dice,
) -> Option<()> {
    let one = dice.below(regions.len());
    let board: CellSet = regions.iter().copied().collect();
    let taken = dice.cell_of((regions[one].with_neighbours() & board) - regions[one])?;
    let other = regions.iter().position(|region| region.contains(taken))?;
    let beside_other = regions[other].without(taken).with_neighbours() & regions[one];
    let given = dice.cell_of(beside_other.filter(|cell| may_swap(cell, taken)))?;
    let swapped = [
        (one, regions[one].without(given).with(taken)),
        (other, regions[other].without(taken).with(given)),
    ];
    let is_sound = |&(index, region): &(usize, CellSet)| {
        region.is_connected() && (is_plump(region) || !is_plump(regions[index]))
    };
    if swapped.iter().all(is_sound) {
        for (index, region) in swapped {
            regions[index] = region;
        }
    }
    Some(())
}

/// A large region that is nowhere two cells by two is a snake, which the eye cannot follow.
fn is_plump(region: CellSet) -> bool {
    let is_corner_of_a_square = |cell: Cell| {
        let others = [(0, 1), (1, 0), (1, 1)].map(|(down, right)| cell.offset(down, right));
        others
            .iter()
            .all(|other| other.is_some_and(|other| region.contains(other)))
    };
    region.len() < 7 || region.iter().any(is_corner_of_a_square)
}

/// Such a region would only repeat the rule of its row or column.
fn is_straight(region: CellSet) -> bool {
    let is_in_line = |line: fn(Cell) -> usize| {
        region
            .iter()
            .all(|cell| Some(line(cell)) == region.first().map(line))
    };
    is_in_line(Cell::row) || is_in_line(Cell::column)
}

fn rectangle_around(region: CellSet) -> CellSet {
    let has =
        |line: fn(Cell) -> usize, cell: Cell| region.iter().any(|own| line(own) == line(cell));
    CellSet::ALL.filter(|cell| has(Cell::row, cell) && has(Cell::column, cell))
}
