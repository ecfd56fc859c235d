//! The tuned heart of the solver: the candidates of a whole grid in nine vectors.
//!
//! Each vector is one place within a box (0 to 8, in reading order). Each 16-bit lane is one box,
//! at `band * 4 + stack`; the other seven lanes stay zero. Each bit of a lane is one digit. So:
//!
//! - whatever concerns a box is plain logic between vectors, for all boxes and digits at once;
//! - whatever concerns a row or column is the same after turning the lanes by a stack or a band.
//!
//! Everything generic over [`Simd`] must inline into its caller's `vectorize`, or it is compiled
//! without the wider instructions. That is why there are loops here where closures might be.

use fearless_simd::{Simd, prelude::*, u16x16, u64x4};

use crate::board::{Cell, Digit, DigitSet, Grid};

const ALL_DIGITS: u16 = DigitSet::ALL.bits();
/// The lanes that stand for a box, as a bit mask.
const BOX_LANES: u64 = 0x0777;

/// Where each cell lives: its vector and its lane.
const HOMES: [(u8, u8); 81] = {
    let mut homes = [(0, 0); 81];
    let mut index = 0;
    while index < 81 {
        let (row, column) = (index as u8 / 9, index as u8 % 9);
        homes[index] = (row % 3 * 3 + column % 3, row / 3 * 4 + column / 3);
        index += 1;
    }
    homes
};

fn cell_at(place: usize, lane: usize) -> Cell {
    Cell::from_index((lane / 4 * 3 + place / 3) * 9 + lane % 4 * 3 + place % 3)
}

/// The digits that each cell may still hold.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct State([[u16; 16]; 9]);

impl State {
    pub fn new(givens: &Grid) -> Self {
        let mut state = Self([[0; 16]; 9]);
        // A table, since a branch on whether a cell is empty would be mispredicted all the time.
        const CANDIDATES: [u16; 10] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256];
        for cell in Cell::all() {
            state.set(
                cell,
                DigitSet::from_bits(CANDIDATES[usize::from(givens[cell].map_or(0, Digit::get))]),
            );
        }
        state
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> DigitSet {
        let (place, lane) = HOMES[cell.index()];
        DigitSet::from_bits(self.0[usize::from(place)][usize::from(lane)])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) {
        let (place, lane) = HOMES[cell.index()];
        self.0[usize::from(place)][usize::from(lane)] = digits.bits();
    }

    /// The grid of a state in which every cell is down to one digit.
    pub fn solution(&self) -> Grid {
        let mut text = [0; 81];
        for (byte, cell) in text.iter_mut().zip(Cell::all()) {
            *byte = b'1' + self.get(cell).bits().trailing_zeros() as u8;
        }
        Grid::from_ascii(&text)
    }

    /// Removes candidates until nothing more follows. False if the state has no solution.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S) -> bool {
        let mut cells = self.load(simd);
        let mut checksum = sum(&cells);
        loop {
            let doubled = naked_singles(simd, &mut cells);
            let present = locked_candidates_and_hidden_singles(simd, &mut cells);

            let mut smallest = cells[0];
            for &cell in &cells[1..] {
                smallest = smallest.min(cell);
            }
            let broken = smallest.simd_eq(0) | ((present ^ ALL_DIGITS) | doubled).simd_ne(0);
            if broken.to_bitmask() & BOX_LANES != 0 {
                return false;
            }
            // Bits only ever go, so an unchanged sum means an unchanged state.
            let before = std::mem::replace(&mut checksum, sum(&cells));
            if before.simd_eq(checksum).all_true() {
                break;
            }
        }
        for (cell, home) in cells.iter().zip(&mut self.0) {
            cell.store_slice(home);
        }
        true
    }

    /// The open cell most worth guessing at, or none if all are decided.
    ///
    /// That is one with the fewest candidates and, among those, the most candidates in the rest of
    /// its row, column and box, because a guess there removes the most.
    #[inline(always)]
    pub fn best_guess<S: Simd>(&self, simd: S) -> Option<Cell> {
        let zero = u16x16::splat(simd, 0);
        let mut spare = self.load(simd);
        let mut rows = [zero; 3];
        let mut columns = [zero; 3];
        for place in 0..9 {
            spare[place] = spare[place].count_ones().saturating_sub(1);
            rows[place / 3] += spare[place];
            columns[place % 3] += spare[place];
        }
        let in_box = rows[0] + rows[1] + rows[2];
        for i in 0..3 {
            rows[i] =
                turn::<S, STACKS, 1>(simd, rows[i]) + turn::<S, STACKS, 2>(simd, rows[i]) + in_box;
            columns[i] =
                turn::<S, BANDS, 1>(simd, columns[i]) + turn::<S, BANDS, 2>(simd, columns[i]);
        }
        // From the top: 4 bits for few candidates, 8 for the neighbourhood, 4 for the place.
        let mut scores = zero;
        for place in 0..9 {
            let few = (zero - spare[place]) << 12;
            let score = few | ((rows[place / 3] + columns[place % 3]) << 4) | place as u16;
            scores = scores.max(score);
        }
        let best = scores.reduce_max();
        let lane = scores.simd_eq(best).to_bitmask().trailing_zeros() as usize;
        (best >> 12 != 0).then(|| cell_at(usize::from(best & 15), lane))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [u16x16<S>; 9] {
        let mut cells = [u16x16::splat(simd, 0); 9];
        for (cell, home) in cells.iter_mut().zip(&self.0) {
            *cell = u16x16::from_slice(simd, home);
        }
        cells
    }
}

#[inline(always)]
fn sum<S: Simd>(cells: &[u16x16<S>; 9]) -> u16x16<S> {
    let [a, b, c, d, e, f, g, h, i] = *cells;
    (a + b + c) + (d + e + f) + (g + h + i)
}

/// A cell with one candidate takes that digit from the rest of its box.
/// The result is zero except in the boxes where two such cells hold the same digit.
#[inline(always)]
fn naked_singles<S: Simd>(simd: S, cells: &mut [u16x16<S>; 9]) -> u16x16<S> {
    let zero = u16x16::splat(simd, 0);
    let mut singles = *cells;
    for single in &mut singles {
        *single = (*single & (*single - 1)).simd_eq(0).select(*single, zero);
    }
    let [top, middle, bottom] = row_thirds(&singles);
    let placed = top | middle | bottom;
    for (cell, single) in cells.iter_mut().zip(singles) {
        *cell = (*cell & !placed) | single;
    }
    placed ^ sum(&singles)
}

/// Applies the rows and columns, then gives each digit with one place in a box to that cell.
/// Returns the digits that each box can still hold.
///
/// Singles in rows and columns need no code: [`viable`] turns them into singles in a box.
#[inline(always)]
fn locked_candidates_and_hidden_singles<S: Simd>(simd: S, cells: &mut [u16x16<S>; 9]) -> u16x16<S> {
    let viable_rows = viable::<S, STACKS>(simd, row_thirds(cells));
    let viable_columns = viable::<S, BANDS>(simd, column_thirds(cells));
    for (place, cell) in cells.iter_mut().enumerate() {
        *cell &= viable_rows[place / 3] & viable_columns[place % 3];
    }
    let rows = row_thirds(cells);
    let lone = !(in_two(rows) | in_two(column_thirds(cells)));
    for cell in cells.iter_mut() {
        let hidden = *cell & lone;
        *cell = hidden.simd_eq(0).select(*cell, hidden);
    }
    rows[0] | rows[1] | rows[2]
}

/// The digits in each of the three rows of every box.
#[inline(always)]
fn row_thirds<S: Simd>(c: &[u16x16<S>; 9]) -> [u16x16<S>; 3] {
    [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]]
}

#[inline(always)]
fn column_thirds<S: Simd>(c: &[u16x16<S>; 9]) -> [u16x16<S>; 3] {
    [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]]
}

#[inline(always)]
fn in_two<S: Simd>([a, b, c]: [u16x16<S>; 3]) -> u16x16<S> {
    (a & b) | ((a | b) & c)
}

/// Across three boxes and three lines, a digit takes one third from each box and from each line.
/// So it can use a third only if the other two lines can share the other two boxes between them.
#[inline(always)]
fn viable<S: Simd, const AXIS: bool>(simd: S, thirds: [u16x16<S>; 3]) -> [u16x16<S>; 3] {
    let mut next = thirds;
    let mut last = thirds;
    let mut viable = thirds;
    for line in 0..3 {
        next[line] = turn::<S, AXIS, 1>(simd, thirds[line]);
        last[line] = turn::<S, AXIS, 2>(simd, thirds[line]);
    }
    for (line, digits) in viable.iter_mut().enumerate() {
        let a = (line + 1) % 3;
        let b = (line + 2) % 3;
        *digits = (next[a] & last[b]) | (last[a] & next[b]);
    }
    viable
}

const STACKS: bool = false;
const BANDS: bool = true;

/// Gives each box the lane of the box `BY` further along its row (`STACKS`) or column (`BANDS`).
#[inline(always)]
fn turn<S: Simd, const AXIS: bool, const BY: usize>(simd: S, lanes: u16x16<S>) -> u16x16<S> {
    if AXIS == BANDS {
        let bands = lanes.bitcast::<u64x4<S>>().to_array();
        u64x4::simd_from(
            simd,
            [
                bands[BY],
                bands[(BY + 1) % 3],
                bands[(BY + 2) % 3],
                bands[3],
            ],
        )
        .bitcast()
    } else {
        let bytes = const {
            let mut bytes = [0; 32];
            let mut byte = 0;
            while byte < 32 {
                let stack = byte / 2 % 4;
                let from = if stack == 3 { 3 } else { (stack + BY) % 3 };
                bytes[byte] = (byte % 16 / 8 * 8 + from * 2 + byte % 2) as u8;
                byte += 1;
            }
            bytes
        };
        lanes.swizzle_dyn_within_blocks(bytes)
    }
}
