//! The rule for 32 boards at a time, straight from their text.
//!
//! The boards are transposed, so that one vector holds the same cell of each. From there the check
//! is the usual one with masks, and no lane ever looks at another.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16, u8x32};

use crate::board::Grid;

pub const BATCH: usize = 32;

/// Bit `i` of each mask speaks of board `i`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Findings {
    /// The text holds something other than digits and dots, so `invalid` means nothing.
    pub malformed: u32,
    pub invalid: u32,
}

pub fn check(level: Level, boards: &[&[u8; 81]; BATCH]) -> Findings {
    dispatch!(level, simd => check_with(simd, boards))
}

/// Whether each of these grids is valid.
pub fn validity<'a>(grids: impl Iterator<Item = &'a Grid>) -> Vec<bool> {
    let texts: Vec<[u8; 81]> = grids.map(|grid| grid.to_ascii()).collect();
    let mut validity = Vec::with_capacity(texts.len());
    for batch in texts.chunks(BATCH) {
        let boards = std::array::from_fn(|index| batch.get(index).unwrap_or(&batch[0]));
        let invalid = check(Level::new(), &boards).invalid;
        validity.extend((0..batch.len()).map(|index| invalid >> index & 1 == 0));
    }
    validity
}

/// The digits of some cells. A byte has bits for 1 to 8 only, so the nines are counted apart.
#[derive(Clone, Copy)]
struct Seen<S: Simd> {
    low: u8x32<S>,
    nines: u8x32<S>,
}

impl<S: Simd> Seen<S> {
    /// Joins three groups of cells, and notes in `repeats` the low digits that two of them share.
    #[inline(always)]
    fn join(a: Self, b: Self, c: Self, repeats: &mut u8x32<S>) -> Self {
        *repeats |= (a.low & b.low) | ((a.low | b.low) & c.low);
        Self {
            low: a.low | b.low | c.low,
            nines: a.nines + b.nines + c.nines,
        }
    }
}

#[inline(always)]
fn check_with<S: Simd>(simd: S, boards: &[&[u8; 81]; BATCH]) -> Findings {
    let zero = u8x32::splat(simd, 0);

    // Both tables are indexed by the low half of a character.
    let table = |bytes: [u8; 16]| u8x32::block_splat(u8x16::simd_from(simd, bytes));
    let low_bits = table([0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let allowed = table(*b"0123456789......");

    let mut strays = zero;
    let mut repeats = zero;
    let mut most_nines = zero;
    let nothing = Seen {
        low: zero,
        nines: zero,
    };
    let mut column_thirds = [[nothing; 9]; 3];
    for (band, thirds) in column_thirds.iter_mut().enumerate() {
        // The 27 cells of the band, as two runs that overlap.
        let start = sixteen_cells(simd, boards, band * 27);
        let end = sixteen_cells(simd, boards, band * 27 + 11);
        let mut row_thirds = [[nothing; 3]; 3];
        for stack in 0..3 {
            let mut cells = [nothing; 9];
            for (place, cell) in cells.iter_mut().enumerate() {
                let at = place / 3 * 9 + stack * 3 + place % 3;
                let characters = if at < 16 { start[at] } else { end[at - 11] };
                let half = characters & 0x0f;
                strays |= allowed.swizzle_dyn_within_blocks(half) ^ characters;
                cell.low = low_bits.swizzle_dyn_within_blocks(half);
                cell.nines = characters.simd_eq(b'9').select(u8x32::splat(simd, 1), zero);
            }
            let mut rows = [nothing; 3];
            for i in 0..3 {
                rows[i] = Seen::join(
                    cells[i * 3],
                    cells[i * 3 + 1],
                    cells[i * 3 + 2],
                    &mut repeats,
                );
                row_thirds[i][stack] = rows[i];
                // The box finds any repeat within a third of a column.
                thirds[stack * 3 + i] =
                    Seen::join(cells[i], cells[i + 3], cells[i + 6], &mut { zero });
            }
            most_nines = most_nines.max(Seen::join(rows[0], rows[1], rows[2], &mut repeats).nines);
        }
        for [a, b, c] in row_thirds {
            most_nines = most_nines.max(Seen::join(a, b, c, &mut repeats).nines);
        }
    }
    let [top, middle, bottom] = &column_thirds;
    for column in 0..9 {
        let whole = Seen::join(top[column], middle[column], bottom[column], &mut repeats);
        most_nines = most_nines.max(whole.nines);
    }
    Findings {
        malformed: strays.simd_ne(0).to_bitmask() as u32,
        invalid: (repeats.simd_ne(0) | most_nines.simd_gt(1)).to_bitmask() as u32,
    }
}

/// Sixteen cells from `first` on, each as a vector over the boards.
#[inline(always)]
fn sixteen_cells<S: Simd>(simd: S, boards: &[&[u8; 81]; BATCH], first: usize) -> [u8x32<S>; 16] {
    let mut vectors = [u8x32::splat(simd, 0); 16];
    for (i, vector) in vectors.iter_mut().enumerate() {
        let low = u8x16::from_slice(simd, &boards[i][first..first + 16]);
        *vector = low.combine(u8x16::from_slice(simd, &boards[i + 16][first..first + 16]));
    }
    // Four perfect shuffles transpose a square of sixteen.
    shuffle(shuffle(shuffle(shuffle(vectors))))
}

#[inline(always)]
fn shuffle<S: Simd>(vectors: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let mut shuffled = vectors;
    for i in 0..8 {
        let (a_low, a_high) = vectors[i].split();
        let (b_low, b_high) = vectors[i + 8].split();
        shuffled[2 * i] = a_low.zip_low(b_low).combine(a_high.zip_low(b_high));
        shuffled[2 * i + 1] = a_low.zip_high(b_low).combine(a_high.zip_high(b_high));
    }
    shuffled
}
