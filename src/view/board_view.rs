//! A board, and all that a screen wants drawn on it.

use std::collections::BTreeMap;

use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Region};
use crate::editor::Highlight;
use crate::rules::{self, Violation};

/// What sets a cell or a region apart. Each has a shape of its own, so none needs colour.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sign {
    Picked,
    Found,
    Missed,
    Wrong,
    /// Singled out by an aid, or on trial.
    Flagged,
    /// A picture's cell that may have been misread.
    Doubtful,

    /// The cursor's partner in the symmetry.
    Partner,
    /// A clue whose partner is empty.
    Lone,
    /// The cell is part of a hint's pattern, or holds the link in view.
    Pattern,
    /// A hint removes some of its candidates.
    Removal,
    /// Cross-hatching shows that the digit cannot go in this cell.
    Blocked,
    /// The validator has not come this far.
    Ahead,
}

impl Sign {
    /// What stands on each side of the digit.
    pub fn brackets(self) -> Option<[char; 2]> {
        match self {
            Self::Picked => Some(['[', ']']),
            Self::Found => Some(['✓', '✓']),
            Self::Missed => Some(['?', '?']),
            Self::Wrong => Some(['×', '×']),
            Self::Flagged => Some(['(', ')']),
            Self::Partner => Some(['‹', '›']),
            Self::Doubtful => Some([' ', '?']),
            Self::Lone => Some([' ', '*']),
            _ => None,
        }
    }
}

/// What a candidate is to a hint.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Pattern,
    On,
    Off,
    Removed,
}

pub struct BoardView {
    pub board: Board,
    pub cursor: Option<Cell>,
    /// The cell that the screen is about, when it has no cursor.
    pub subject: Option<Cell>,
    /// The digit to highlight wherever it stands.
    pub highlighted: Option<Digit>,
    /// The cells that are selected with the cursor's.
    pub selected: CellSet,
    /// The marks of these cells are the solver's: the digits that they have in some solution.
    pub undetermined: CellSet,
    pub lit: Vec<Region>,
    /// The cells that a previewed repair would change.
    pub proposed: CellSet,
    /// Whether the regions that are no lines are named even when nothing is said of them.
    pub names_boxes: bool,
    /// The cells of the cages whose sums an aid speaks of.
    pub sums_in_question: CellSet,
    pub is_solved: bool,
    broken_regions: Vec<Region>,
    broken: CellSet,
    clashing: CellSet,
    cell_signs: [Option<Sign>; 81],
    region_signs: BTreeMap<Region, Sign>,
    roles: [[Option<Role>; 9]; 81],
    /// The cells of a chain, each with the letter that it has in the list of links.
    pub letters: Vec<(CellSet, char)>,
    /// The stretches of a chain's path, each from one candidate to the next.
    pub trail: Vec<[(Cell, Digit); 2]>,
}

impl BoardView {
    pub fn new(board: Board, conflicts: &[Violation]) -> Self {
        Self {
            board,
            cursor: None,
            subject: None,
            highlighted: None,
            selected: CellSet::EMPTY,
            undetermined: CellSet::EMPTY,
            lit: Vec::new(),
            proposed: CellSet::EMPTY,
            names_boxes: false,
            sums_in_question: CellSet::EMPTY,
            is_solved: false,
            broken_regions: conflicts.iter().map(Violation::region).collect(),
            broken: rules::broken_cells(conflicts),
            clashing: rules::clashing_cells(conflicts),
            cell_signs: [None; 81],
            region_signs: BTreeMap::new(),
            roles: [[None; 9]; 81],
            letters: Vec::new(),
            trail: Vec::new(),
        }
    }

    pub fn sign_cells(&mut self, cells: CellSet, sign: Sign) {
        for cell in cells.iter() {
            self.cell_signs[cell.index()] = Some(sign);
        }
    }

    pub fn highlight(&mut self, highlight: Option<Highlight>) {
        match highlight {
            Some(Highlight::Digit(digit)) => self.highlighted = Some(digit),
            Some(Highlight::TwoCandidates) => self.sign_cells(
                self.board
                    .empty_cells()
                    .filter(|cell| self.board.marks(cell).len() == 2),
                Sign::Pattern,
            ),
            None => {}
        }
    }

    pub fn give_role(&mut self, cells: CellSet, digits: DigitSet, role: Role) {
        for cell in cells.iter() {
            for digit in digits.iter() {
                self.roles[cell.index()][digit.index()] = Some(role);
            }
        }
    }

    pub fn role(&self, cell: Cell, digit: Digit) -> Option<Role> {
        self.roles[cell.index()][digit.index()]
    }

    pub fn letter_of(&self, cell: Cell) -> Option<char> {
        self.letters
            .iter()
            .find(|(cells, _)| cells.contains(cell))
            .map(|&(_, letter)| letter)
    }

    pub fn sign_region(&mut self, region: Region, sign: Sign) {
        self.region_signs.insert(region, sign);
    }

    pub fn cell_sign(&self, cell: Cell) -> Option<Sign> {
        self.cell_signs[cell.index()]
    }

    pub fn region_sign(&self, region: Region) -> Option<Sign> {
        self.region_signs.get(&region).copied()
    }

    pub fn broken_regions(&self) -> &[Region] {
        &self.broken_regions
    }

    pub fn is_broken(&self, cell: Cell) -> bool {
        self.broken.contains(cell)
    }

    pub fn is_clashing(&self, cell: Cell) -> bool {
        self.clashing.contains(cell)
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        self.lit.iter().any(|region| region.cells().contains(cell))
    }
}
