//! What to tell a player who asks for a hint.

use std::fmt;

use super::Verdict;
use super::techniques::{Candidates, Step, easiest_step};
use crate::board::{Board, Cell, CellSet, Digit, Grid, Region, Rules};
use crate::rules::{Conflict, Violation};

/// The next step, or why there is none. It displays as a sentence for the player.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Advice {
    /// The board is classic, and breaks a rule.
    Conflict(Conflict),
    /// The board has other rules, and breaks one.
    Violation(Violation),
    /// The givens have no solution.
    NoSolution,
    /// The givens have more than one solution.
    ManySolutions,
    /// The entry in this cell is not that of the solution.
    WrongEntry(Cell),
    /// The marks in this cell lack its true digit.
    WrongMarks(Cell),
    /// The board is full and right.
    Solved,
    /// No known technique applies.
    Stuck,
    /// The easiest step that can be taken.
    Step(Step),
}

/// Finds the easiest next step on a board. Pencil marks are taken as its candidates if they are
/// plainly meant so: every empty cell has some, and they are not just a digit's two places in a box.
///
/// ```
/// use ninefold::{Advice, Board, Grid, Square, hint};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let mut board = Board::from(puzzle.parse::<Grid>()?);
/// while let Advice::Step(step) = hint(&board) {
///     let (cell, digit) = step.place.expect("this puzzle needs only singles");
///     board.set(cell, Square::Entry(digit));
/// }
/// assert_eq!(hint(&board), Advice::Solved);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn hint(board: &Board) -> Advice {
    let verdict = board.rules().solve(board.givens());
    verdict.map_or(Advice::Stuck, |verdict| Advice::on(board, &verdict))
}

impl Advice {
    /// `verdict` is that of the board's givens.
    pub(crate) fn on(board: &Board, verdict: &Verdict) -> Self {
        Self::among(working_candidates(board), board, verdict)
    }

    /// The same, with a step that is found among these candidates.
    pub(crate) fn among(candidates: Candidates, board: &Board, verdict: &Verdict) -> Self {
        if let Some(&violation) = board.violations().first() {
            return Self::to_mend(violation, board);
        }
        let solution = match verdict {
            Verdict::Unique(solution) => solution,
            Verdict::Many => return Self::ManySolutions,
            Verdict::NoSolution | Verdict::Invalid => return Self::NoSolution,
        };
        if let Some(cell) = wrong_entries(board, solution).first() {
            return Self::WrongEntry(cell);
        }
        match misleading_marks(board, solution).first() {
            Some(cell) => Self::WrongMarks(cell),
            None if board.is_full() => Self::Solved,
            None => easiest_step(&candidates.with_one_solution()).map_or(Self::Stuck, Self::Step),
        }
    }

    /// Turns advice about a mistake to the first mistake that was made, since later ones often follow
    /// from it. `earliest` says which of some entries has stood the longest, if that is known.
    pub(crate) fn about_the_first_mistake(
        self,
        board: &Board,
        verdict: &Verdict,
        earliest: impl FnOnce(CellSet) -> Option<Cell>,
    ) -> Self {
        let (
            Self::Conflict(_) | Self::Violation(_) | Self::WrongEntry(_),
            Verdict::Unique(solution),
        ) = (&self, verdict)
        else {
            return self;
        };
        let Some(first) = earliest(wrong_entries(board, solution)) else {
            return self;
        };
        let mut violations = board.violations().into_iter();
        let its_violation = violations.find(|violation| violation.cells.contains(first));
        its_violation.map_or(Self::WrongEntry(first), |violation| {
            Self::to_mend(violation, board)
        })
    }

    fn to_mend(violation: Violation, board: &Board) -> Self {
        let unit = violation
            .region
            .as_unit()
            .filter(|_| board.rules().is_classic());
        match unit.zip(violation.repeated_digit()) {
            Some((unit, digit)) => Self::Conflict(Conflict {
                unit,
                digit,
                cells: violation.cells,
            }),
            None => Self::Violation(violation),
        }
    }

    /// The cell that the advice is about, unless it is a step.
    pub fn cell(&self) -> Option<Cell> {
        match self {
            Self::Conflict(conflict) => conflict.cells.first(),
            Self::Violation(violation) => violation.cells.first(),
            Self::WrongEntry(cell) | Self::WrongMarks(cell) => Some(*cell),
            _ => None,
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict(conflict) => write!(f, "First mend the conflict in {conflict}."),
            Self::Violation(violation) => write!(f, "First mend the conflict in {violation}."),
            Self::NoSolution => f.write_str("No hint: the puzzle has no solution."),
            Self::ManySolutions => {
                f.write_str("No hint: the puzzle has many solutions, not a single one.")
            }
            Self::WrongEntry(cell) => write!(f, "The entry at {cell} is wrong."),
            Self::WrongMarks(cell) => write!(f, "The marks at {cell} rule out its true digit."),
            Self::Solved => f.write_str("The puzzle is already solved."),
            Self::Stuck => f.write_str("No technique that ninefold knows applies here."),
            Self::Step(step) => write!(f, "{}: {}", step.technique.name(), step.text),
        }
    }
}

pub fn wrong_entries(board: &Board, solution: &Grid) -> CellSet {
    board
        .entries()
        .filter(|cell| board.digits()[cell] != solution[cell])
}

/// The empty cells whose marks lack the true digit. Mere notes rule nothing out, and are not judged.
pub fn misleading_marks(board: &Board, solution: &Grid) -> CellSet {
    let misleads = |cell| solution[cell].is_some_and(|digit| !board.marks(cell).contains(digit));
    let is_judged = has_complete_marks(board);
    board
        .empty_cells()
        .filter(|cell| is_judged && misleads(cell))
}

pub fn has_mistakes(board: &Board, solution: &Grid) -> bool {
    !mistakes(board, solution).is_empty()
}

/// The cells with a wrong entry, or with marks of either kind that mislead.
pub fn mistakes(board: &Board, solution: &Grid) -> CellSet {
    let corners = misplaced_corner_marks(board, solution)
        .into_iter()
        .map(|(.., cells)| cells);
    wrong_entries(board, solution) | misleading_marks(board, solution) | corners.collect()
}

/// Each box in which a digit's corner marks miss its true place, with the digit and the cells of those marks.
/// Marks that are left over from before the digit was placed are no mistake.
pub fn misplaced_corner_marks(board: &Board, solution: &Grid) -> Vec<(Region, Digit, CellSet)> {
    let mut found = Vec::new();
    for block in board.rules().blocks().filter(|_| board.has_corner_marks()) {
        let open = block.cells() & board.empty_cells();
        for (place, digit) in open.iter().filter_map(|cell| Some((cell, solution[cell]?))) {
            let marked = open.filter(|cell| board.corner_marks(cell).contains(digit));
            found.extend(
                (!marked.is_empty() && !marked.contains(place)).then_some((block, digit, marked)),
            );
        }
    }
    found
}

/// Full marks that leave a box no place for a digit are a slip. More such gaps than this are a style.
const MOST_GAPS: usize = 2;

/// Whether the marks are plainly meant as all the candidates. Many players mark a digit only once it
/// has two places in a box, which may put a mark in every cell and still leave whole digits out.
pub fn has_complete_marks(board: &Board) -> bool {
    let empty = board.empty_cells();
    if empty.iter().any(|cell| board.marks(cell).is_empty()) {
        return false;
    }
    let (mut gaps, mut most_places) = (0, 0);
    for cells in board.rules().blocks().map(|block| block.cells()) {
        let is_placed = |digit| cells.iter().any(|cell| board.digits()[cell] == Some(digit));
        for digit in board
            .rules()
            .digits()
            .iter()
            .filter(|&digit| !is_placed(digit))
        {
            let places = (cells & empty).filter(|cell| board.marks(cell).contains(digit));
            gaps += usize::from(places.is_empty());
            most_places = most_places.max(places.len());
        }
    }
    gaps == 0 || (most_places > 2 && gaps <= MOST_GAPS)
}

pub fn working_candidates(board: &Board) -> Candidates {
    if has_complete_marks(board) {
        Candidates::marked(board)
    } else {
        Candidates::legal(board.rules(), board.digits())
    }
}

/// The easiest step again and again, for a sound puzzle with no mistake in it. It ends with `Solved`
/// or `Stuck`.
pub fn way_to_the_end(board: &Board) -> (Vec<Step>, Advice) {
    let mut candidates = working_candidates(board).with_one_solution();
    let mut steps = Vec::new();
    while !candidates.is_empty() {
        let Some(step) = easiest_step(&candidates) else {
            return (steps, Advice::Stuck);
        };
        candidates.apply(&step);
        steps.push(step);
    }
    (steps, Advice::Solved)
}

/// What hints have removed in a game whose marks are only notes, and so cannot record that.
#[derive(Default)]
pub struct RuledOut {
    /// The digits and rules that the removals rest on. They lapse once a digit leaves the board, or a rule changes.
    digits: Grid,
    rules: Rules,
    removals: Vec<(Cell, Digit)>,
}

impl RuledOut {
    pub fn follow(&mut self, board: &Board) {
        let has_left = |(cell, digit)| board.digits()[cell] != Some(digit);
        if self.digits.iter().any(has_left) || self.rules != *board.rules() {
            *self = Self::default();
        }
    }

    pub fn add(&mut self, removals: &[(Cell, Digit)], board: &Board) {
        (self.digits, self.rules) = (*board.digits(), board.rules().clone());
        self.removals.extend(removals);
    }

    /// The legal candidates that are left.
    pub fn remaining(&self, board: &Board) -> Candidates {
        let mut candidates = Candidates::legal(board.rules(), board.digits());
        for &(cell, digit) in &self.removals {
            candidates.remove(cell, digit);
        }
        candidates
    }

    /// The candidates for the next hint. A single that the digits alone show needs no removal.
    pub fn for_hint(&self, board: &Board) -> Candidates {
        let usual = working_candidates(board);
        let has_single = usual.hidden_singles().next().is_some()
            || Cell::all().any(|cell| usual.at(cell).len() == 1);
        if has_single || has_complete_marks(board) {
            usual
        } else {
            self.remaining(board)
        }
    }
}
