//! Boards, files and an oracle, for the tests here and for those beside the code.

// Each of the two uses only a part.
#![allow(dead_code)]

pub mod drawings;
pub mod links;
pub mod oracle;
pub mod shapes;

use ninefold::internal::Dice;
use ninefold::{Board, Cell, Digit, Grid, ReadError, Reader, Record, Square};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Breaks column 1 and box 1.
pub const BROKEN: &str =
    "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Breaks no rule, but nothing fits r1c9.
pub const DEAD_END: &str =
    "12345678.........9...............................................................";
pub const EMPTY: &str =
    ".................................................................................";

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// From a name such as `r4c1`.
pub fn cell(name: &str) -> Cell {
    let number = |at: usize| usize::from(name.as_bytes()[at] - b'1');
    Cell::new(number(1), number(3)).unwrap()
}

pub fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

pub fn rows(board: &str) -> Vec<&str> {
    (0..9).map(|row| &board[row * 9..row * 9 + 9]).collect()
}

pub fn nine_lines(board: &str) -> String {
    rows(board).join("\n") + "\n"
}

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(bytes.as_ref()).with_all_rules().collect()
}

/// `usual` rounds, or more when soaking.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("SOAK").map_or(1, |times| times.parse().unwrap())
}

pub fn seeded(usual: u64) -> Config {
    let cases = rounds(usual) as u32;
    Config {
        cases,
        // A long run sets more cases aside, too.
        max_global_rejects: cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Valid, with up to `clues` digits at random, so often with no solution or many.
pub fn random_valid(dice: &mut Dice, clues: usize) -> Grid {
    let mut grid = Grid::EMPTY;
    for cell in dice.shuffled(Cell::all()).into_iter().take(clues) {
        grid[cell] = dice.pick(&oracle::legal(&grid, cell));
    }
    grid
}

/// From empty to full, and from valid to hopeless.
pub fn any_grid() -> impl Strategy<Value = Grid> {
    let slips = prop::collection::vec((0..81_usize, 0..=9_u8), 0..4);
    let slips =
        prop_oneof![3 => slips, 1 => prop::collection::vec((0..81_usize, 0..=9_u8), 0..120)];
    (any::<u64>(), 0..=81_usize, slips).prop_map(|(seed, clues, slips)| {
        let mut grid = random_valid(&mut Dice::new(seed, 0), clues);
        for (index, value) in slips {
            grid[Cell::all().nth(index).unwrap()] = Digit::new(value);
        }
        grid
    })
}

pub fn any_board() -> impl Strategy<Value = Board> {
    let play = prop::collection::vec((0..81_usize, 1..=9_u8, any::<bool>()), 0..40);
    (any_grid(), play).prop_map(|(givens, play)| {
        let mut board = Board::from(givens);
        for (index, value, is_mark) in play {
            let cell = Cell::all().nth(index).unwrap();
            match board.get(cell) {
                Square::Empty if is_mark => {
                    board.set_marks(cell, board.marks(cell).with(digit(value)))
                }
                Square::Empty if board.marks(cell).is_empty() => {
                    board.set(cell, Square::Entry(digit(value)))
                }
                _ => {}
            }
        }
        board
    })
}

pub fn boards_of(bytes: &[u8]) -> Vec<Board> {
    read(bytes)
        .into_iter()
        .map(|record| record.unwrap().board)
        .collect()
}

/// The flags of each kind that is tested throughout, after its name.
pub const KINDS: [(&str, &str); 10] = [
    ("4x4", "--size 4"),
    ("6x6", "--size 6"),
    ("8x8", "--size 8"),
    ("diagonal", "--variant diagonal"),
    ("windoku", "--variant windoku"),
    ("jigsaw", "--variant jigsaw"),
    ("5x5 jigsaw", "--size 5 --variant jigsaw"),
    ("6x6 diagonal", "--size 6 --variant diagonal"),
    ("7x7 diagonal jigsaw", "--size 7 --variant jigsaw,diagonal"),
    ("diagonal windoku", "--variant diagonal,windoku"),
];

/// The techniques that rest on a killer's sums.
pub const KILLER_TECHNIQUES: [&str; 7] = [
    "last-in-cage",
    "rule-of-45",
    "cage-combinations",
    "cage-digit",
    "innies-and-outies",
    "hidden-cage",
    "innie-outie-difference",
];
