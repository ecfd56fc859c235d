//! A board with its layers: givens, entries, pencil marks and colours.

use super::{Cell, CellSet, Colour, Digit, DigitSet, Grid, Rules};

/// What a cell holds, apart from pencil marks.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Square {
    /// The cell has no digit.
    Empty,
    /// A clue of the puzzle.
    Given(Digit),
    /// A digit that the player put there.
    Entry(Digit),
}

impl Square {
    /// The digit, whoever put it there.
    pub const fn digit(self) -> Option<Digit> {
        match self {
            Self::Empty => None,
            Self::Given(digit) | Self::Entry(digit) => Some(digit),
        }
    }
}

/// The two kinds of pencil mark.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MarkKind {
    /// The digits that a cell may hold.
    Candidate,
    /// The digits that have one of their few places in the box here.
    Corner,
}

impl MarkKind {
    pub const ALL: [Self; 2] = [Self::Candidate, Self::Corner];
}

/// A puzzle in play: its rules, givens, entries and pencil marks. It may break the rules.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Board {
    rules: Rules,
    givens: Grid,
    digits: Grid,
    /// The marks and colours, or None whenever they are blank. That keeps equal boards equal, and the
    /// boards of a long list small.
    annotations: Option<Box<Annotations>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
struct Annotations {
    marks: [DigitSet; 81],
    corners: [DigitSet; 81],
    /// The number of each cell's colour.
    colours: Grid,
}

static BLANK: Annotations = Annotations {
    marks: [DigitSet::EMPTY; 81],
    corners: [DigitSet::EMPTY; 81],
    colours: Grid::EMPTY,
};

impl Board {
    /// The board with these rules and givens. Digits that the rules have no cell or no place for are left out.
    pub fn new(rules: Rules, givens: Grid) -> Self {
        let givens = if rules.size() == 9 {
            givens
        } else {
            rules.fitted(&givens)
        };
        Self {
            rules,
            ..givens.into()
        }
    }

    /// The board's size and regions.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The givens alone.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens and the entries together.
    pub fn digits(&self) -> &Grid {
        &self.digits
    }

    /// What `cell` holds.
    pub fn get(&self, cell: Cell) -> Square {
        match (self.givens[cell], self.digits[cell]) {
            (Some(digit), _) => Square::Given(digit),
            (None, Some(digit)) => Square::Entry(digit),
            (None, None) => Square::Empty,
        }
    }

    /// Replaces what `cell` holds. Its pencil marks stay.
    pub fn set(&mut self, cell: Cell, square: Square) {
        self.digits[cell] = square.digit();
        self.givens[cell] = square
            .digit()
            .filter(|_| matches!(square, Square::Given(_)));
    }

    /// The pencil marks of `cell`.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.annotations().marks[cell.index()]
    }

    /// Replaces the pencil marks of `cell`.
    pub fn set_marks(&mut self, cell: Cell, marks: DigitSet) {
        if marks != self.marks(cell) {
            self.annotate(|annotations| annotations.marks[cell.index()] = marks);
        }
    }

    /// The corner marks of `cell`. Players use those for the places that a digit has left in a box.
    pub fn corner_marks(&self, cell: Cell) -> DigitSet {
        self.annotations().corners[cell.index()]
    }

    /// Replaces the corner marks of `cell`.
    pub fn set_corner_marks(&mut self, cell: Cell, marks: DigitSet) {
        if marks != self.corner_marks(cell) {
            self.annotate(|annotations| annotations.corners[cell.index()] = marks);
        }
    }

    pub(crate) fn marks_of(&self, kind: MarkKind, cell: Cell) -> DigitSet {
        match kind {
            MarkKind::Candidate => self.marks(cell),
            MarkKind::Corner => self.corner_marks(cell),
        }
    }

    pub(crate) fn set_marks_of(&mut self, kind: MarkKind, cell: Cell, marks: DigitSet) {
        match kind {
            MarkKind::Candidate => self.set_marks(cell, marks),
            MarkKind::Corner => self.set_corner_marks(cell, marks),
        }
    }

    /// Leaves `cell` only these digits, among its marks of both kinds.
    pub(crate) fn keep_marks(&mut self, cell: Cell, digits: DigitSet) {
        for kind in MarkKind::ALL {
            self.set_marks_of(kind, cell, self.marks_of(kind, cell) & digits);
        }
    }

    /// The digits that `cell` has as marks of either kind.
    pub(crate) fn all_marks(&self, cell: Cell) -> DigitSet {
        self.marks(cell) | self.corner_marks(cell)
    }

    pub(crate) fn has_corner_marks(&self) -> bool {
        self.annotations
            .as_ref()
            .is_some_and(|annotations| annotations.corners != BLANK.corners)
    }

    pub(crate) fn has_any_marks(&self) -> bool {
        self.has_marks() || self.has_corner_marks()
    }

    fn annotations(&self) -> &Annotations {
        self.annotations.as_deref().unwrap_or(&BLANK)
    }

    fn annotate(&mut self, change: impl FnOnce(&mut Annotations)) {
        change(
            self.annotations
                .get_or_insert_with(|| Box::new(BLANK.clone())),
        );
        self.annotations
            .take_if(|annotations| **annotations == BLANK);
    }

    /// The number of each cell's colour, as files write them.
    pub(crate) fn colours(&self) -> &Grid {
        &self.annotations().colours
    }

    pub(crate) fn set_colours(&mut self, numbers: Grid) {
        self.annotate(|annotations| annotations.colours = numbers);
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.annotations.is_some() && self.colours().differs_from(&Grid::EMPTY)
    }

    /// The rules and the givens, with nothing of the player's.
    pub(crate) fn puzzle(&self) -> Self {
        self.with_givens(self.givens)
    }

    /// Another puzzle under the same rules.
    pub(crate) fn with_givens(&self, givens: Grid) -> Self {
        Self::new(self.rules.clone(), givens)
    }

    /// Whether there is anything to solve from: a given, or a cage.
    pub(crate) fn has_clues(&self) -> bool {
        self.givens.differs_from(&Grid::EMPTY) || !self.rules.cages().is_empty()
    }

    pub(crate) fn has_same_puzzle(&self, other: &Self) -> bool {
        self.givens == other.givens && self.rules == other.rules
    }

    /// Whatever the new rules have no cell or no digit for is taken off the board.
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        (self.givens, self.digits) = (rules.fitted(&self.givens), rules.fitted(&self.digits));
        for cell in Cell::all() {
            let is_on_board = rules.cells().contains(cell);
            self.keep_marks(
                cell,
                if is_on_board {
                    rules.digits()
                } else {
                    DigitSet::EMPTY
                },
            );
            if self.colours()[cell]
                .is_some_and(|number| !is_on_board || !rules.digits().contains(number))
            {
                self.set_colour(cell, None);
            }
        }
        self.rules = rules;
    }

    pub(crate) fn empty_cells(&self) -> CellSet {
        self.rules.empty_cells(&self.digits)
    }

    pub(crate) fn is_full(&self) -> bool {
        if self.rules.is_classic() {
            self.digits.is_full()
        } else {
            self.empty_cells().is_empty()
        }
    }

    /// The digits that no peer of `cell` holds.
    pub(crate) fn legal_digits(&self, cell: Cell) -> DigitSet {
        self.rules.legal_digits(&self.digits, cell)
    }

    pub(crate) fn entries(&self) -> CellSet {
        self.digits.filled() - self.givens.filled()
    }

    pub(crate) fn has_entries(&self) -> bool {
        self.digits.differs_from(&self.givens)
    }

    pub(crate) fn has_marks(&self) -> bool {
        self.annotations
            .as_ref()
            .is_some_and(|annotations| annotations.marks != BLANK.marks)
    }

    pub(crate) fn is_played(&self) -> bool {
        self.has_entries() || self.annotations.is_some()
    }

    /// Makes an entry of each digit of `state` that stands where no given does.
    pub(crate) fn enter_all(&mut self, state: &Grid) {
        for (cell, digit) in state.without(self.givens.filled()).iter() {
            self.set(cell, Square::Entry(digit));
        }
    }

    /// Marks every empty cell with the digits that no peer holds.
    pub(crate) fn mark_legal_digits(&mut self) {
        for cell in self.empty_cells().iter() {
            self.set_marks(cell, self.legal_digits(cell));
        }
    }

    pub(crate) fn colour(&self, cell: Cell) -> Option<Colour> {
        self.colours()[cell].map(Colour)
    }

    pub(crate) fn set_colour(&mut self, cell: Cell, colour: Option<Colour>) {
        self.annotate(|annotations| {
            annotations.colours[cell] = colour.map(|Colour(number)| number)
        });
    }

    /// Entries and marks stay, but for those under a new given.
    pub(crate) fn set_givens(&mut self, givens: &Grid) {
        for cell in self.givens.filled().iter() {
            self.set(cell, Square::Empty);
        }
        for (cell, digit) in givens.iter() {
            self.set(cell, Square::Given(digit));
            self.keep_marks(cell, DigitSet::EMPTY);
        }
    }

    /// The same board with each cell moved to `place` of it, and each digit changed to `name` of it.
    pub(crate) fn mapped(
        &self,
        place: impl Fn(Cell) -> Cell,
        name: impl Fn(Digit) -> Digit,
    ) -> Self {
        let mut board = Self::new(self.rules.moved(&place), Grid::EMPTY);
        for cell in self.rules.cells().iter() {
            let to = place(cell);
            board.givens[to] = self.givens[cell].map(&name);
            board.digits[to] = self.digits[cell].map(&name);
            board.set_colour(to, self.colour(cell));
            for kind in MarkKind::ALL {
                board.set_marks_of(
                    kind,
                    to,
                    self.marks_of(kind, cell).iter().map(&name).collect(),
                );
            }
        }
        board
    }
}

impl From<Grid> for Board {
    /// The classic board with these givens and nothing else.
    fn from(givens: Grid) -> Self {
        Self {
            rules: Rules::CLASSIC,
            givens,
            digits: givens,
            annotations: None,
        }
    }
}

impl Default for Board {
    fn default() -> Self {
        Grid::EMPTY.into()
    }
}
