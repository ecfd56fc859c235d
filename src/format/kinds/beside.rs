//! Grids that stand beside a puzzle and are no puzzle themselves: its solution, a jigsaw's map of
//! regions, and the state or mask of a saved game. Text, JSON and sheets all tell them by these tests.

use crate::board::{Board, Cell, CellSet, Grid, Rules};
use crate::format::text::runs;
use crate::rules::{self, FEWEST_CLUES};

/// How the name of a game's present digits begins, as in `currentBoard` or `Saved state:`.
const STATE_WORDS: [&str; 7] = [
    "current", "state", "progress", "user", "player", "working", "entries",
];
/// How the name of the clues alone begins, where a game's state stands beside them.
const PUZZLE_WORDS: [&str; 7] = [
    "puzzle", "initial", "original", "given", "clues", "start", "fixed",
];

pub fn solves(full: &Grid, puzzle: &Grid) -> bool {
    full.is_full()
        && full.extends(puzzle)
        && (FEWEST_CLUES..81).contains(&puzzle.filled().len())
        && rules::is_valid(full)
}

/// The jigsaw whose map these labels are, unless its regions are just rows, columns or boxes. A list that tests
/// a validator may well hold one of those.
pub fn jigsaw_of(labels: &[u8]) -> Option<Rules> {
    // Most grids fail this quick test, and need no rules to be worked out.
    let is_of_a_region =
        |&label: &u8| memchr::memchr_iter(label, labels).count().pow(2) == labels.len();
    let has_a_run = labels.windows(2).any(|pair| pair[0] == pair[1]);
    if !has_a_run
        || !labels
            .iter()
            .all(|label| label.is_ascii_alphanumeric() && is_of_a_region(label))
    {
        return None;
    }
    let (jigsaw, size) = (Rules::of_labels(labels)?, labels.len().isqrt());
    let usual = Rules::of_size(size).unwrap_or_else(|_| jigsaw.with_map(&Grid::EMPTY));
    let is_irregular = jigsaw
        .blocks()
        .any(|block| usual.common_regions(block.cells()).next().is_none());
    is_irregular.then_some(jigsaw)
}

/// The same, for a board that was read with its labels as digits. A map from 0 has blanks.
pub fn jigsaw_in(board: &Board) -> Option<Rules> {
    let text = board.rules().grid_text(board.givens()).replace('.', "0");
    jigsaw_of(text.as_bytes())
}

/// The test of [`solves`], for a puzzle that is not classic.
pub fn solves_board(full: &Grid, puzzle: &Board) -> bool {
    let (rules, clues) = (puzzle.rules(), puzzle.givens());
    let is_open = (1..rules.cells().len()).contains(&clues.filled().len());
    is_open && full.filled() == rules.cells() && full.extends(clues) && rules.is_valid(full)
}

/// What a saved game's grid of 0s and 1s says about the digits beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mask {
    /// It marks just the givens, or just the other cells, and so says nothing new.
    OfGivens,
    /// It marks only some of the digits. Programs mark the givens so, but also the entries or the errors.
    OfSomeDigits,
}

impl Mask {
    /// Whether a grid has more 1s than any board, and no other digit.
    pub fn is_like(grid: &Grid) -> bool {
        grid.iter().all(|(_, digit)| digit.get() == 1) && grid.filled().len() > 9
    }

    /// None if `grid` is no mask, or one that does not fit these givens.
    pub fn of(grid: &Grid, givens: &Grid) -> Option<Self> {
        if !Self::is_like(grid) || Self::is_like(givens) {
            return None;
        }
        let (sides, filled) = ([grid.filled(), grid.empty_cells()], givens.filled());
        let is_a_part = |side: &CellSet| side.len() >= FEWEST_CLUES && (*side - filled).is_empty();
        if sides.contains(&filled) {
            Some(Self::OfGivens)
        } else {
            sides.iter().any(is_a_part).then_some(Self::OfSomeDigits)
        }
    }
}

pub const UNREAD_MASK: &str = "this is a saved game, and its grid of 0s and 1s may say which of its \
    digits are givens: such a mask is not read";

/// Whether `state` has all the clues of `puzzle`. That alone does not make it a game's state, since an
/// easier puzzle may be a harder one with more clues. Its name must say so too.
pub fn continues(state: &Grid, puzzle: &Grid) -> bool {
    state.extends(puzzle) && Cell::all().any(|cell| puzzle[cell].is_some())
}

pub fn names_a_state(text: &[u8]) -> bool {
    has_word(text, &STATE_WORDS)
}

pub fn names_the_clues(text: &[u8]) -> bool {
    has_word(text, &PUZZLE_WORDS)
}

fn has_word(text: &[u8], starts: &[&str]) -> bool {
    let begins = |word: &[u8], start: &str| {
        (word.get(..start.len())).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
    };
    runs(text, |byte| byte.is_ascii_alphabetic())
        .any(|word| starts.iter().any(|start| begins(word, start)))
}
