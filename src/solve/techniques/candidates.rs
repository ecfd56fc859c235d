//! The candidates on which the techniques work.

use super::{Step, Technique};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Grid, Region, Rules};

/// The digits that each empty cell may still hold, indexed both ways.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Candidates {
    pub(super) rules: Rules,
    digits: [DigitSet; 81],
    places: [CellSet; 9],
    /// The digits that are on the board, which a sum needs.
    pub(super) placed: Grid,
    /// Whether the techniques of uniqueness apply. They need a classic puzzle with one solution, since
    /// under other rules a rectangle's digits may not be free to swap.
    pub(super) has_one_solution: bool,
}

impl Candidates {
    /// Every digit that no peer holds.
    pub fn legal(rules: &Rules, grid: &Grid) -> Self {
        Self::legal_among(rules, grid, |_| DigitSet::ALL)
    }

    /// The marks of the board, less those that a placed digit already rules out.
    pub fn marked(board: &Board) -> Self {
        Self::legal_among(board.rules(), board.digits(), |cell| board.marks(cell))
    }

    fn legal_among(rules: &Rules, grid: &Grid, allowed: impl Fn(Cell) -> DigitSet) -> Self {
        let mut candidates = Self {
            rules: rules.clone(),
            digits: [DigitSet::EMPTY; 81],
            places: [CellSet::EMPTY; 9],
            placed: *grid,
            has_one_solution: false,
        };
        let mut blocked = [CellSet::EMPTY; 9];
        for (cell, digit) in grid.iter() {
            blocked[digit.index()] |= rules.peers(cell);
        }
        for cell in rules.empty_cells(grid).iter() {
            let digits: DigitSet = (rules.digits() & allowed(cell))
                .iter()
                .filter(|digit| !blocked[digit.index()].contains(cell))
                .collect();
            candidates.digits[cell.index()] = digits;
            for digit in digits.iter() {
                candidates.places[digit.index()] |= CellSet::of(cell);
            }
        }
        candidates
    }

    pub fn with_one_solution(self) -> Self {
        Self {
            has_one_solution: self.rules.is_classic(),
            ..self
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn at(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    pub fn places(&self, digit: Digit) -> CellSet {
        self.places[digit.index()]
    }

    pub fn placed(&self) -> &Grid {
        &self.placed
    }

    pub fn open(&self) -> CellSet {
        self.rules.empty_cells(&self.placed)
    }

    pub fn is_empty(&self) -> bool {
        self.places == [CellSet::EMPTY; 9]
    }

    pub(super) fn places_in(&self, digit: Digit, unit: Region) -> CellSet {
        self.places(digit) & unit.cells()
    }

    /// Each digit that has one place left in a unit. The eye finds these in a box first.
    pub fn hidden_singles(&self) -> impl Iterator<Item = (Region, Cell, Digit)> {
        let (rules, open) = (&self.rules, self.with_candidates());
        let units = rules
            .blocks()
            .chain(rules.lines())
            .chain(rules.others().skip(rules.size()));
        units.flat_map(move |unit| {
            let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for cell in (unit.cells() & open).iter() {
                twice |= once & self.at(cell);
                once |= self.at(cell);
            }
            (once - twice)
                .iter()
                .filter_map(move |digit| Some((unit, self.places_in(digit, unit).first()?, digit)))
        })
    }

    /// Places the single that a hint would give, if there is one. It spends no time on words.
    pub fn place_a_single(&mut self) -> Option<Technique> {
        let hidden = self
            .hidden_singles()
            .next()
            .map(|(_, cell, digit)| (Technique::HiddenSingle, cell, digit));
        let naked = || {
            self.with_candidates()
                .iter()
                .find_map(|cell| Some((Technique::NakedSingle, cell, self.at(cell).only()?)))
        };
        let (technique, cell, digit) = hidden.or_else(naked)?;
        self.place(cell, digit);
        Some(technique)
    }

    /// The two places of a digit that has exactly two in the unit, in both orders.
    pub(super) fn link(
        &self,
        digit: Digit,
        unit: Region,
    ) -> impl Iterator<Item = (Cell, Cell)> + Clone + use<> {
        let places = Some(self.places_in(digit, unit))
            .filter(|places| places.len() == 2)
            .unwrap_or_default();
        places
            .iter()
            .filter_map(move |one| Some((one, places.without(one).only()?)))
    }

    /// The cells with exactly `count` candidates.
    pub(super) fn cells_with(&self, count: usize) -> CellSet {
        self.with_candidates()
            .filter(|cell| self.at(cell).len() == count)
    }

    fn with_candidates(&self) -> CellSet {
        self.places.into_iter().collect()
    }

    /// Those of `digits` that are still candidates in `cells`.
    pub(super) fn among(&self, cells: CellSet, digits: DigitSet) -> Vec<(Cell, Digit)> {
        let holders: CellSet = digits.iter().map(|digit| self.places(digit)).collect();
        let mut found = Vec::new();
        for cell in (cells & holders).iter() {
            found.extend((self.at(cell) & digits).iter().map(|digit| (cell, digit)));
        }
        found
    }

    pub fn apply(&mut self, step: &Step) {
        for &(cell, digit) in &step.remove {
            self.remove(cell, digit);
        }
        if let Some((cell, digit)) = step.place {
            self.place(cell, digit);
        }
    }

    pub fn place(&mut self, cell: Cell, digit: Digit) {
        self.placed[cell] = Some(digit);
        for other in self.at(cell).iter() {
            self.remove(cell, other);
        }
        for peer in (self.rules.peers(cell) & self.places(digit)).iter() {
            self.remove(peer, digit);
        }
    }

    pub fn remove(&mut self, cell: Cell, digit: Digit) {
        self.digits[cell.index()] = self.at(cell).without(digit);
        self.places[digit.index()] = self.places(digit).without(cell);
    }
}
