//! One question of a drill, and the valid boards that it is built on.

use std::sync::Arc;

use super::plant::{self, Slip, SlipKind};
use super::{Drill, Level};
use crate::board::{Cell, CellSet, Digit, Grid, Unit, UnitKind};
use crate::rules::{self, Conflict};
use crate::solve::{Dice, Solver, Verdict, generate, solve};

/// Clues taken from a board before its slips, so that a digit one cell off is not the only one to
/// break the board's symmetry.
const DECOYS: usize = 3;
/// A kind of slip that a board has no room for gives way to another after so many attempts.
const ATTEMPTS_AT_A_KIND: usize = 40;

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

/// The digit and the unit that a hint points to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Lead {
    pub digit: Digit,
    pub unit: Unit,
}

impl Lead {
    pub(super) fn to(conflict: &Conflict) -> Self {
        Self {
            digit: conflict.digit,
            unit: conflict.unit,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct DrillQuestion {
    pub drill: Drill,
    pub level: Level,
    pub board: Grid,
    /// The digit on trial and its empty cell, for the drill `fit`.
    pub trial: Option<(Cell, Digit)>,
    /// What was done to the board to break it.
    pub slips: Vec<Slip>,
    /// The hint, which leads to a conflict, or on a valid board to where its broken twin has one.
    pub(super) lead: Lead,
}

impl DrillQuestion {
    pub fn new(
        drill: Drill,
        level: Level,
        emphasis: Emphasis,
        material: &Material,
        dice: &mut Dice,
    ) -> Self {
        let count = match drill {
            Drill::Judge | Drill::Fit | Drill::Proofread => 1,
            Drill::Find | Drill::Units | Drill::Repair => {
                1 + (level.rank() + usize::from(dice.coin())) / 2
            }
        };
        let broken: Vec<UnitKind> = (0..count).map(|_| emphasis.draw(dice)).collect();
        let mut wanted = Vec::new();
        let mut attempt = 0;
        loop {
            if attempt % ATTEMPTS_AT_A_KIND == 0 {
                let with_slip = |&broken| (SlipKind::ALL[dice.below(SlipKind::ALL.len())], broken);
                wanted = broken.iter().map(with_slip).collect();
            }
            let board = |dice: &mut Dice| material.open_board(dice, level, attempt);
            let question = match drill {
                Drill::Judge => Self::judge(&board(dice), level, &wanted, dice),
                Drill::Fit => Self::fit(board(dice), level, broken[0], dice),
                Drill::Proofread => material
                    .finished_grid(dice, attempt)
                    .and_then(|grid| Self::proofread(grid, level, dice)),
                Drill::Find | Drill::Units | Drill::Repair => {
                    let board = less_clues(&board(dice), DECOYS, dice);
                    Self::with_slips(drill, &board, level, &wanted, dice)
                }
            };
            match question {
                Some(question) => return question,
                None => attempt += 1,
            }
        }
    }

    fn with_slips(
        drill: Drill,
        board: &Grid,
        level: Level,
        wanted: &[(SlipKind, UnitKind)],
        dice: &mut Dice,
    ) -> Option<Self> {
        let mut slipped = *board;
        let mut slips = Vec::new();
        // A later slip must not undo an earlier one.
        let mut spared = CellSet::EMPTY;
        for &wanted in wanted {
            let slip = plant::slip(&slipped, wanted, spared, level, dice)?;
            slipped = slip.made_on(&slipped);
            spared |= slip.cells() | rules::clashing_cells(&rules::conflicts(&slipped));
            slips.push(slip);
        }
        Self::broken(drill, level, board, slips)
    }

    fn broken(drill: Drill, level: Level, valid: &Grid, slips: Vec<Slip>) -> Option<Self> {
        let board = slips.iter().fold(*valid, |grid, slip| slip.made_on(&grid));
        let lead = Lead::to(rules::conflicts(&board).first()?);
        Some(Self {
            drill,
            level,
            board,
            trial: None,
            slips,
            lead,
        })
    }

    fn judge(
        board: &Grid,
        level: Level,
        wanted: &[(SlipKind, UnitKind)],
        dice: &mut Dice,
    ) -> Option<Self> {
        let broken = Self::with_slips(Drill::Judge, board, level, wanted, dice)?;
        let twin = plant::valid_twin(&broken.board, broken.slips[0], dice)?;
        Some(broken.or_valid(twin, dice))
    }

    fn proofread(finished: Grid, level: Level, dice: &mut Dice) -> Option<Self> {
        let slips = vec![plant::slip_in_finished(&finished, level, dice)?];
        Some(Self::broken(Drill::Proofread, level, &finished, slips)?.or_valid(finished, dice))
    }

    /// The coin is tossed last, so nothing that the two boards share can tell which was taken.
    fn or_valid(self, twin: Grid, dice: &mut Dice) -> Self {
        if dice.coin() {
            self
        } else {
            Self {
                board: twin,
                slips: Vec::new(),
                ..self
            }
        }
    }

    fn fit(board: Grid, level: Level, broken: UnitKind, dice: &mut Dice) -> Option<Self> {
        let (cell, digit) = plant::trial(&board, broken, level, dice)?;
        Some(Self {
            drill: Drill::Fit,
            level,
            board,
            trial: Some((cell, digit)),
            slips: Vec::new(),
            lead: Lead {
                digit,
                unit: cell.unit(broken),
            },
        })
    }

    /// The cells in which a slip has left a wrong digit.
    pub fn misplaced(&self) -> CellSet {
        let changed: CellSet = self.slips.iter().map(|slip| slip.cells()).collect();
        changed & self.board.filled()
    }

    pub fn prompt(&self) -> String {
        self.trial.map_or_else(
            || self.drill.instruction().into(),
            |(cell, digit)| format!("May {digit} go in {cell}?"),
        )
    }

    /// The board that the rule is asked about: in `fit`, with the digit in its cell.
    pub fn judged(&self) -> Grid {
        let mut grid = self.board;
        if let Some((cell, digit)) = self.trial {
            grid[cell] = Some(digit);
        }
        grid
    }

    pub fn conflicts(&self) -> Vec<Conflict> {
        rules::conflicts(&self.judged())
    }

    /// Valid, and yet impossible to complete.
    pub fn is_dead_end(&self) -> bool {
        solve(&self.judged()) == Verdict::NoSolution
    }

    /// A smallest set of cells whose emptying makes the board valid. Of those, it takes out the most
    /// slips, and so the fewest of their innocent twins.
    pub fn smallest_repair(&self) -> CellSet {
        fn repair(grid: &Grid, misplaced: CellSet) -> CellSet {
            let Some(conflict) = rules::conflicts(grid).into_iter().next() else {
                return CellSet::EMPTY;
            };
            let options = conflict
                .cells
                .iter()
                .map(|cell| repair(&grid.without(CellSet::of(cell)), misplaced).with(cell));
            options
                .min_by_key(|&cells| (cells.len(), (cells - misplaced).len()))
                .unwrap_or_default()
        }
        repair(&self.board, self.misplaced())
    }
}

/// Fewer clues than this leave nothing to look at.
const SPARSEST_BOARD: usize = 8;
/// A fuller board leaves no room for a harmless slip.
const MOST_CLUES: usize = 60;
/// After so many attempts, the user's boards will not do for this question, and one is generated.
const ATTEMPTS_ON_OWN: usize = 500;

/// The boards that questions are built on: the user's own, or the generator's if there are none.
#[derive(Clone, Debug, Default)]
pub struct Material(Arc<[Grid]>);

impl Material {
    /// A round needs no more variety than this, however long the file.
    pub const MOST_BOARDS: usize = 10_000;

    pub const TOO_BARE: &str = "no board has enough digits to ask about";

    /// Material from the user's own boards, if any has enough clues.
    pub fn own(boards: impl IntoIterator<Item = Grid>) -> Option<Self> {
        let usable = boards
            .into_iter()
            .map(without_conflicts)
            .filter(|grid| grid.filled().len() >= SPARSEST_BOARD);
        let boards: Arc<[Grid]> = usable.take(Self::MOST_BOARDS).collect();
        (!boards.is_empty()).then_some(Self(boards))
    }

    /// A valid board with empty cells. Many failed attempts make more room.
    pub(super) fn open_board(&self, dice: &mut Dice, level: Level, attempt: usize) -> Grid {
        match self.pick(dice, attempt) {
            Some(own) => {
                let clues = own.filled().len();
                let spare = clues_to_give_up(attempt).max(clues.saturating_sub(MOST_CLUES));
                less_clues(&own, spare, dice)
            }
            None => thinned(&generate::full_grid(dice), dice, level),
        }
    }

    /// A solution to build on. None if the board that was picked has no solution, even with fewer
    /// clues.
    pub(super) fn finished_grid(&self, dice: &mut Dice, attempt: usize) -> Option<Grid> {
        let Some(own) = self.pick(dice, attempt) else {
            return Some(generate::full_grid(dice));
        };
        let clues = less_clues(&own, clues_to_give_up(attempt), dice);
        Solver::default().any_solution(&clues, dice).ok()?
    }

    fn pick(&self, dice: &mut Dice, attempt: usize) -> Option<Grid> {
        dice.pick(&self.0).filter(|_| attempt < ATTEMPTS_ON_OWN)
    }
}

/// How many clues may go. None go until every kind of slip has had its attempts on the board as it is.
fn clues_to_give_up(attempt: usize) -> usize {
    attempt.saturating_sub(ATTEMPTS_ON_OWN / 2) / 4
}

/// The grid without `count` of its clues, as far as it can spare them.
pub(super) fn less_clues(grid: &Grid, count: usize, dice: &mut Dice) -> Grid {
    let clues = dice.shuffled(grid.filled().iter());
    let count = count.min(clues.len().saturating_sub(SPARSEST_BOARD));
    grid.without(clues.into_iter().take(count).collect())
}

fn without_conflicts(mut grid: Grid) -> Grid {
    while let Some(cell) = rules::clashing_cells(&rules::conflicts(&grid)).first() {
        grid[cell] = None;
    }
    grid
}

/// Higher levels keep more clues, and among them more near misses: equal digits close together.
fn thinned(solution: &Grid, dice: &mut Dice, level: Level) -> Grid {
    let clues = 17 + 8 * level.rank() + dice.below(5);
    let cells = dice.shuffled(Cell::all());
    let near_twin = |&cell: &Cell| {
        let twin = Cell::all().find(|&other| {
            other != cell && solution[other] == solution[cell] && other.distance(cell) <= 3
        })?;
        Some([cell, twin])
    };
    let near_misses = cells
        .iter()
        .filter_map(near_twin)
        .take(3 * level.rank())
        .flatten();
    let kept = near_misses
        .chain(cells.iter().copied())
        .fold(CellSet::EMPTY, |kept, cell| {
            if kept.len() < clues {
                kept.with(cell)
            } else {
                kept
            }
        });
    solution.without(CellSet::ALL - kept)
}
