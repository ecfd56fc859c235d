//! The changes that leave a puzzle the same puzzle: transposing, relabelling, and reordering bands,
//! stacks and the lines within them. This makes such disguises, and sees through them.
//!
//! Each puzzle gets a signature that no disguise changes. Different puzzles hardly ever share one, and
//! when two do, a search for the disguise between them decides.

use std::collections::HashMap;

use super::Dice;
use super::dice::scramble;
use crate::board::{Board, Cell, Digit, Grid};

/// The board after a random one of those changes, with its entries and marks.
pub fn disguised(board: &Board, dice: &mut Dice) -> Board {
    if !board.rules().is_classic() {
        return turned(board, dice);
    }
    let [rows, columns] = [(); 2].map(|()| {
        let bands = dice.shuffled([0, 3, 6]);
        Vec::from_iter(
            bands
                .into_iter()
                .flat_map(|first| dice.shuffled(first..first + 3)),
        )
    });
    let names = dice.shuffled(Digit::all());
    let is_transposed = dice.coin();
    let place = |cell: Cell| {
        let (row, column) = (rows[cell.row()], columns[cell.column()]);
        Cell::from_index(if is_transposed {
            column * 9 + row
        } else {
            row * 9 + column
        })
    };
    board.mapped(place, |digit| names[digit.index()])
}

/// Any other board can only be mirrored or stood on its head, which keeps the shape of its boxes. A killer keeps its
/// digits too, or its sums would change.
fn turned(board: &Board, dice: &mut Dice) -> Board {
    let (rules, ways) = (board.rules(), 1 + dice.below(3));
    let flipped = |index: usize, way: usize| {
        if ways & way == 0 {
            index
        } else {
            rules.size() - 1 - index
        }
    };
    let names = dice.shuffled(rules.digits().iter());
    let name = |digit: Digit| {
        names
            .get(digit.index())
            .copied()
            .filter(|_| !rules.is_killer())
            .unwrap_or(digit)
    };
    board.mapped(
        |cell| Cell::from_index(flipped(cell.row(), 1) * 9 + flipped(cell.column(), 2)),
        name,
    )
}

/// The puzzles met so far, each with a number.
#[derive(Default)]
pub struct Seen {
    /// The disguises are those of the classic game, so any other puzzle is only ever the same as its copy.
    of_other_kinds: HashMap<Board, usize>,
    /// For each signature, the place in `puzzles` of the last one that has it.
    last_with: HashMap<u64, u32>,
    puzzles: Vec<Known>,
}

/// A list may have millions of puzzles, so each is kept small.
struct Known {
    /// Two cells to a byte.
    givens: [u8; 41],
    number: u32,
    /// The place of the one before it that has the same signature.
    previous: Option<u32>,
}

/// There are more different puzzles than there is memory to remember.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory to remember more than {0} different boards")]
pub struct TooManyToRemember(usize);

impl Seen {
    /// The number of the earlier puzzle that this one is. If there is none, it is noted under `number`.
    pub fn earlier(
        &mut self,
        board: &Board,
        number: usize,
    ) -> Result<Option<usize>, TooManyToRemember> {
        if !board.rules().is_classic() {
            let first = *self.of_other_kinds.entry(board.puzzle()).or_insert(number);
            return Ok((first != number).then_some(first));
        }
        let givens = board.givens();
        let profile = Profile::of(givens);
        let last = self.last_with.get(&profile.signature).copied();
        let known_at = |place: u32| &self.puzzles[place as usize];
        let mut alike =
            std::iter::successors(last.map(known_at), |known| known.previous.map(known_at));
        let packed = packed(givens);
        let is_same = |known: &&Known| {
            known.givens == packed || profile.matches(&Profile::of(&unpacked(&known.givens)))
        };
        if let Some(known) = alike.find(is_same) {
            return Ok(Some(known.number as usize));
        }
        let count = self.puzzles.len();
        // The list grows by an eighth, since doubling would give up with half of the memory unused.
        let more = if count < self.puzzles.capacity() {
            0
        } else {
            count / 8 + 64
        };
        let has_room =
            self.puzzles.try_reserve_exact(more).is_ok() && self.last_with.try_reserve(1).is_ok();
        let number = u32::try_from(number)
            .ok()
            .filter(|_| has_room)
            .ok_or(TooManyToRemember(count))?;
        self.last_with.insert(profile.signature, count as u32);
        self.puzzles.push(Known {
            givens: packed,
            number,
            previous: last,
        });
        Ok(None)
    }
}

fn packed(givens: &Grid) -> [u8; 41] {
    let mut bytes = [0; 41];
    for (cell, digit) in givens.iter() {
        bytes[cell.index() / 2] |= digit.get() << (cell.index() % 2 * 4);
    }
    bytes
}

fn unpacked(bytes: &[u8; 41]) -> Grid {
    let mut givens = Grid::EMPTY;
    for cell in Cell::all() {
        givens[cell] = Digit::new(bytes[cell.index() / 2] >> (cell.index() % 2 * 4) & 0xf);
    }
    givens
}

/// The digits of nine parallel lines, with 0 for an empty cell.
type DigitRows = [[u8; 9]; 9];

/// A puzzle by its rows and by its columns. Each line has a colour, which goes with it in any disguise.
struct Profile {
    lines: [DigitRows; 2],
    colours: [[u64; 9]; 2],
    signature: u64,
}

/// Each round lets a colour depend on clues that are one step further away.
const ROUNDS: usize = 3;

impl Profile {
    fn of(givens: &Grid) -> Self {
        let mut lines = [[[0; 9]; 9]; 2];
        for (cell, digit) in givens.iter() {
            lines[0][cell.row()][cell.column()] = digit.get();
            lines[1][cell.column()][cell.row()] = digit.get();
        }
        let mut colours = lines.each_ref().map(first_colours);
        let (mut of_digits, mut of_boxes) = ([0_u64; 9], [0_u64; 9]);
        for _ in 0..ROUNDS {
            // Sums know no order, and a row plus a column is the same once transposed.
            let (before, digits_before, boxes_before) = (colours, of_digits, of_boxes);
            for (cell, digit) in givens.iter() {
                let (row, column, block) = (cell.row(), cell.column(), cell.box_index());
                let place = before[0][row].wrapping_add(before[1][column]);
                let clue = scramble(
                    place
                        ^ digits_before[digit.index()].rotate_left(21)
                        ^ boxes_before[block].rotate_left(42),
                );
                let [rows, columns] = &mut colours;
                for colour in [
                    &mut rows[row],
                    &mut columns[column],
                    &mut of_digits[digit.index()],
                    &mut of_boxes[block],
                ] {
                    *colour = colour.wrapping_add(clue);
                }
            }
            for band in colours
                .iter_mut()
                .flat_map(|lines| lines.chunks_exact_mut(3))
            {
                let together = sum(band);
                for colour in band {
                    *colour = scramble(colour.wrapping_add(together.rotate_left(32)));
                }
            }
        }
        let signature = sum(&colours.map(|lines| scramble(sum(&lines))));
        Self {
            lines,
            colours,
            signature,
        }
    }

    fn matches(&self, other: &Self) -> bool {
        (0..2).any(|turn| {
            let [rows, columns] = [other.colours[turn], other.colours[1 - turn]];
            let fits_row =
                |(), from: usize, to: usize| (self.colours[0][from] == rows[to]).then_some(());
            pair_lines(&mut Vec::new(), (), &fits_row, &|row_order| {
                let fits_column = |mut names: Names, from: usize, to: usize| {
                    let mut cells = row_order.iter().enumerate();
                    let is_named = |(row, &other_row): (usize, &usize)| {
                        names.pair(self.lines[0][row][from], other.lines[turn][other_row][to])
                    };
                    (self.colours[1][from] == columns[to] && cells.all(is_named)).then_some(names)
                };
                pair_lines(&mut Vec::new(), Names::default(), &fits_column, &|_| true)
            })
        })
    }
}

fn sum(colours: &[u64]) -> u64 {
    colours
        .iter()
        .fold(0, |sum, &colour| sum.wrapping_add(colour))
}

/// For each line, how its digits run on into the two others of its band. Without this, all full grids
/// would look alike.
fn first_colours(lines: &DigitRows) -> [u64; 9] {
    let mut colours = [0_u64; 9];
    for one in 0..9 {
        let other = one / 3 * 3 + (one + 1) % 3;
        let mut across = [0; 10];
        for (&digit, &next) in lines[one]
            .iter()
            .zip(&lines[other])
            .filter(|(digit, _)| **digit > 0)
        {
            across[usize::from(digit)] = usize::from(next);
        }
        // Only whole cycles count, since those are the same from either line. A broken rule spoils that.
        let cycle_of = |start: usize| {
            let steps = std::iter::successors(Some(across[start]), |&digit| Some(across[digit]));
            steps
                .take(9)
                .take_while(|&digit| digit > 0)
                .position(|digit| digit == start)
        };
        let is_sound = |line: &[u8; 9]| {
            let digits = line.iter().filter(|&&digit| digit > 0);
            digits
                .clone()
                .fold(0_u16, |set, digit| set | 1 << digit)
                .count_ones() as usize
                == digits.count()
        };
        let cycles: u64 = (1..=9)
            .filter_map(cycle_of)
            .map(|length| 1 << (4 * length))
            .sum();
        let colour = scramble(
            if cycles > 0 && is_sound(&lines[one]) && is_sound(&lines[other]) {
                cycles
            } else {
                0
            },
        );
        for line in [one, other] {
            colours[line] = colours[line].wrapping_add(colour);
        }
    }
    colours
}

/// Whether nine lines can be paired with another puzzle's, band with band, so that each pair `fits` and
/// the whole order `is_good`. `order` has the partners so far, and `state` what follows from those.
fn pair_lines<State: Copy>(
    order: &mut Vec<usize>,
    state: State,
    fits: &impl Fn(State, usize, usize) -> Option<State>,
    is_good: &impl Fn(&[usize]) -> bool,
) -> bool {
    let from = order.len();
    let partners = match order.last() {
        _ if from == 9 => return is_good(order),
        Some(last) if !from.is_multiple_of(3) => last / 3 * 3..last / 3 * 3 + 3,
        _ => 0..9,
    };
    partners.into_iter().any(|to| {
        let Some(state) = (!order.contains(&to))
            .then(|| fits(state, from, to))
            .flatten()
        else {
            return false;
        };
        order.push(to);
        let is_found = pair_lines(order, state, fits, is_good);
        order.pop();
        is_found
    })
}

/// A relabelling as far as it is known, in both directions.
#[derive(Clone, Copy, Default)]
struct Names([[u8; 10]; 2]);

impl Names {
    /// Notes that one digit stands for another, unless that is against what is known.
    fn pair(&mut self, one: u8, other: u8) -> bool {
        let [forth, back] = &mut self.0;
        let (forth, back) = (&mut forth[usize::from(one)], &mut back[usize::from(other)]);
        if (*forth, *back) == (0, 0) && one > 0 && other > 0 {
            (*forth, *back) = (other, one);
        }
        (*forth, *back) == (other, one)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::*;
    use crate::solve::generate;

    fn orders() -> Vec<Vec<usize>> {
        let threes = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];
        let order = |code: usize| {
            (0..9)
                .map(|line| {
                    threes[code % 6][line / 3] * 3
                        + threes[code / 6_usize.pow(1 + line as u32 / 3) % 6][line % 3]
                })
                .collect()
        };
        (0..1296).map(order).collect()
    }

    /// Tries all 3,359,232 ways to move the cells.
    fn naively_same(one: &Grid, other: &Grid) -> bool {
        let orders = orders();
        let is_relabelling = |place: &dyn Fn(Cell) -> usize| {
            let mut pairs: Vec<(Digit, Digit)> = Vec::new();
            one.iter().all(|(cell, digit)| {
                let Some(there) = other[Cell::from_index(place(cell))] else {
                    return false;
                };
                pairs.push((digit, there));
                pairs
                    .iter()
                    .all(|&(from, to)| (from == digit) == (to == there))
            })
        };
        let mut ways = orders
            .iter()
            .flat_map(|rows| orders.iter().map(move |columns| (rows, columns)));
        one.filled().len() == other.filled().len()
            && ways.any(|(rows, columns)| {
                is_relabelling(&|cell| rows[cell.row()] * 9 + columns[cell.column()])
                    || is_relabelling(&|cell| columns[cell.column()] * 9 + rows[cell.row()])
            })
    }

    fn is_same(one: &Grid, other: &Grid) -> bool {
        let mut seen = Seen::default();
        seen.earlier(&(*one).into(), 0).unwrap();
        seen.earlier(&(*other).into(), 1).unwrap().is_some()
    }

    /// Any digits at all, since a board that breaks the rules can be repeated too.
    fn scattered(count: usize, digits: usize, dice: &mut Dice) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in dice.shuffled(Cell::all()).into_iter().take(count) {
            grid[cell] = Some(Digit::from_index(dice.below(digits)));
        }
        grid
    }

    #[test]
    fn every_disguise_is_seen_through() {
        for seed in 0..rounds(2000) {
            let dice = &mut Dice::new(seed, 0);
            let count = dice.below(82);
            for grid in [
                random_valid(dice, count),
                scattered(count, 1 + seed as usize % 9, dice),
                generate::full_grid(dice),
            ] {
                assert!(
                    is_same(&grid, disguised(&grid.into(), dice).givens()),
                    "{grid}"
                );
            }
        }
    }

    #[test]
    fn the_naive_search_agrees_on_boards_that_are_nearly_the_same() {
        let mut verdicts = Vec::new();
        for seed in 0..rounds(40) {
            let dice = &mut Dice::new(seed, 1);
            let one = match seed % 4 {
                0 => random_valid(dice, 24),
                _ => scattered(2 + seed as usize % 3, 2, dice),
            };
            let mut other = *disguised(&one.into(), dice).givens();
            let [from, to] = [other.filled(), other.empty_cells()]
                .map(|cells| dice.pick(&Vec::from_iter(cells.iter())).unwrap());
            other[to] = other[from].take();
            let expected = naively_same(&one, &other);
            assert_eq!(is_same(&one, &other), expected, "{one} {other}");
            verdicts.push(expected);
        }
        assert!(verdicts.contains(&true) && verdicts.contains(&false));
    }

    #[test]
    fn the_search_is_exact_where_colours_say_nothing() {
        let colourless = |grid: &Grid| Profile {
            colours: [[0; 9]; 2],
            ..Profile::of(grid)
        };
        for seed in 0..rounds(10) {
            let dice = &mut Dice::new(seed, 2);
            let [one, other] = [(); 2].map(|()| generate::full_grid(dice));
            assert!(colourless(&one).matches(&colourless(disguised(&one.into(), dice).givens())));
            assert!(!colourless(&one).matches(&colourless(&other)));
        }
    }
}
