use super::plant::{self, Material};
use super::{Drill, Level};
use crate::board::{Cell, CellSet, Digit, Grid, UnitKind};
use crate::rules::{self, Conflict};
use crate::solve::{Dice, Verdict, solve};

/// How often to plant a clash in a row, a column and a box, relative to each other.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Emphasis(pub(super) [usize; 3]);

impl Default for Emphasis {
    fn default() -> Self {
        Self([1; 3])
    }
}

impl Emphasis {
    fn draw(self, dice: &mut Dice) -> UnitKind {
        let [rows, columns, boxes] = self.0;
        match dice.below(rows + columns + boxes) {
            roll if roll < rows => UnitKind::Row,
            roll if roll < rows + columns => UnitKind::Column,
            _ => UnitKind::Box,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Question {
    pub drill: Drill,
    pub level: Level,
    pub board: Grid,
    /// In `fit`, the digit on trial and its empty cell.
    pub trial: Option<(Cell, Digit)>,
}

impl Question {
    pub fn new(
        drill: Drill,
        level: Level,
        emphasis: Emphasis,
        material: &Material,
        dice: &mut Dice,
    ) -> Self {
        let count = match drill {
            Drill::Judge | Drill::Fit => 1,
            _ => {
                1 + level.rank() / 2
                    + usize::from(level.rank() > 0 && (level.rank() == 3 || dice.coin()))
            }
        };
        let kinds: Vec<UnitKind> = (0..count).map(|_| emphasis.draw(dice)).collect();
        let mut attempt = 0;
        loop {
            let (base, solution) = material.base(dice, level, attempt);
            let question = Self {
                drill,
                level,
                board: base,
                trial: None,
            };
            let planted = match kinds[..] {
                [kind] if drill.is_yes_or_no() => {
                    question.with_one_more_digit(solution.as_ref(), kind, dice)
                }
                _ => question.with_clashes(&kinds, dice),
            };
            match planted {
                Some(question) => return question,
                None => attempt += 1,
            }
        }
    }

    /// Finds both a clashing and a legal place for one digit, and only then tosses the coin.
    /// So valid and invalid boards have the same number of clues and of each digit.
    fn with_one_more_digit(
        mut self,
        solution: Option<&Grid>,
        kind: UnitKind,
        dice: &mut Dice,
    ) -> Option<Self> {
        let (clashing, digit) = plant::clash(&self.board, dice, kind, self.level, false)?;
        let legal = plant::legal_place(&self.board, solution, dice, digit, self.level)?;
        let cell = if dice.coin() { clashing } else { legal };
        match self.drill {
            Drill::Fit => self.trial = Some((cell, digit)),
            _ => self.board[cell] = Some(digit),
        }
        Some(self)
    }

    fn with_clashes(mut self, kinds: &[UnitKind], dice: &mut Dice) -> Option<Self> {
        for &kind in kinds {
            // One cell in two clashes makes it matter which twin is emptied.
            let wants_chain = self.drill == Drill::Repair && dice.coin();
            let chain = wants_chain
                .then(|| plant::clash(&self.board, dice, kind, self.level, true))
                .flatten();
            let (cell, digit) =
                chain.or_else(|| plant::clash(&self.board, dice, kind, self.level, false))?;
            self.board[cell] = Some(digit);
        }
        Some(self)
    }

    pub fn prompt(&self) -> String {
        self.trial.map_or_else(
            || self.drill.task().into(),
            |(cell, digit)| format!("May {digit} go in {cell}?"),
        )
    }

    /// The board that the rule is asked about: in `fit`, with the digit in its cell.
    pub fn judged(&self) -> Grid {
        let mut grid = self.board;
        self.trial
            .inspect(|&(cell, digit)| grid[cell] = Some(digit));
        grid
    }

    pub fn conflicts(&self) -> Vec<Conflict> {
        rules::conflicts(&self.judged())
    }

    /// Valid, and yet impossible to complete.
    pub fn is_dead_end(&self) -> bool {
        solve(&self.judged()) == Verdict::NoSolution
    }

    /// One of the smallest sets of cells whose emptying makes the board valid.
    pub fn smallest_repair(&self) -> CellSet {
        fn repair(grid: &Grid) -> CellSet {
            let Some(conflict) = rules::conflicts(grid).into_iter().next() else {
                return CellSet::EMPTY;
            };
            let options = conflict
                .cells
                .iter()
                .map(|cell| repair(&grid.without(CellSet::of(cell))).with(cell));
            options.min_by_key(|cells| cells.len()).unwrap_or_default()
        }
        repair(&self.board)
    }

    /// The right answer, in a few words.
    pub fn answer_text(&self) -> String {
        let conflicts = self.conflicts();
        let named = || {
            conflicts
                .iter()
                .map(Conflict::to_string)
                .collect::<Vec<_>>()
                .join("; ")
        };
        match self.drill {
            Drill::Judge if conflicts.is_empty() => "Valid.".into(),
            Drill::Fit if conflicts.is_empty() => "Yes.".into(),
            Drill::Judge => format!("Invalid. {}.", named()),
            Drill::Fit => format!("No. {}.", named()),
            Drill::Find | Drill::Units => format!("{}.", named()),
            Drill::Repair => {
                format!(
                    "Empty {}, or as few others. {}.",
                    self.smallest_repair().join(", "),
                    named()
                )
            }
        }
    }
}
