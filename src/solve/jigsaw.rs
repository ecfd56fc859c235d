//! This file draws the regions of a new jigsaw.
//!
//! It starts from the boxes, or from the rows where there are none, and lets neighbouring regions swap a
//! cell many times over. Each region so keeps its size, and a swap that would split one is not made.

use super::Dice;
use crate::board::{Cell, CellSet, Grid, RegionKind, Rules, SudokuKind};

/// This many swaps are tried for each cell of the board.
const TRIES_FOR_A_CELL: usize = 60;
/// Of the swaps that take cells back to where they began, one in this many is made.
const RELUCTANCE: usize = 6;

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
    let start = regions.clone();
    let may_swap =
        |one: Cell, other: Cell| solution.is_none_or(|solution| solution[one] == solution[other]);
    for _ in 0..TRIES_FOR_A_CELL * size * size {
        let Some(swapped) = with_a_swap(&regions, &may_swap, dice) else {
            continue;
        };
        // Left to chance, the regions would stay much like the boxes.
        if cells_moved(&start, &swapped) >= cells_moved(&start, &regions)
            || dice.below(RELUCTANCE) == 0
        {
            regions = swapped;
        }
    }
    let rectangles = regions
        .iter()
        .filter(|&&region| region.rectangle_around() == region)
        .count();
    let is_pleasing = cells_moved(&start, &regions) >= size * size / 5
        && regions
            .iter()
            .all(|&region| is_plump(region) && !is_straight(region))
        && rectangles <= if size == 4 { 2 } else { 1 };

    is_pleasing.then(|| Rules::new(kind, Grid::numbering(regions)).renumbered())
}

fn cells_moved(start: &[CellSet], regions: &[CellSet]) -> usize {
    start
        .iter()
        .zip(regions)
        .map(|(&start, &region)| (region - start).len())
        .sum()
}

/// The regions after two neighbours have swapped a cell. None if the cells that were picked will not do.
fn with_a_swap(
    regions: &[CellSet],
    may_swap: &dyn Fn(Cell, Cell) -> bool,
    dice: &mut Dice,
) -> Option<Vec<CellSet>> {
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
    swapped.iter().all(is_sound).then(|| {
        let mut regions = regions.to_vec();
        for (index, region) in swapped {
            regions[index] = region;
        }
        regions
    })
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
