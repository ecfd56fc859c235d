//! One question of a drill, and the valid boards that it is built on.

use std::sync::Arc;

use super::plant::{self, Slip, SlipKind};
use super::{Drill, Level};
use crate::board::{
    Board, Cell, CellSet, Digit, Grid, Region, RegionKind, Rules, SudokuKind, UnitKind,
};
use crate::rules::{self, Violation};
use crate::solve::{Dice, Solver, Verdict, generate};

/// Clues taken from a board before its slips, so that a digit one cell off is not the only one to
/// break the board's symmetry.
fn decoys(rules: &Rules) -> usize {
    rules.size() / 3
}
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

/// The kind of region to break. It is one that only a variant has, if `is_of_the_variant` and there is one.
fn kind_to_break(
    emphasised: UnitKind,
    is_of_the_variant: bool,
    rules: &Rules,
    dice: &mut Dice,
) -> RegionKind {
    let mut own = rules.kind().region_kinds();
    own.retain(|kind| kind.is_of_a_variant());
    let usual = match emphasised {
        UnitKind::Row => RegionKind::Row,
        UnitKind::Column => RegionKind::Column,
        UnitKind::Box => rules.block_kind(),
    };
    if own.is_empty() || !is_of_the_variant {
        usual
    } else {
        dice.pick(&own).unwrap_or(usual)
    }
}

/// The digit and the region that a hint points to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Lead {
    /// None if it is a sum that is to be checked.
    pub digit: Option<Digit>,
    pub region: Region,
}

impl Lead {
    pub(super) fn to(conflict: &Violation) -> Self {
        Self {
            digit: conflict.repeated_digit(),
            region: conflict.region,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct DrillQuestion {
    pub drill: Drill,
    pub level: Level,
    pub rules: Rules,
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
        let (mut slip_kinds, has_variants) = (Vec::new(), material.kind.has_variants());
        let mut attempt = 0;
        loop {
            if attempt % ATTEMPTS_AT_A_KIND == 0 {
                slip_kinds = Vec::from_iter(broken.iter().map(|_| {
                    (
                        SlipKind::ALL[dice.below(SlipKind::ALL.len())],
                        has_variants && dice.coin(),
                    )
                }));
            }
            let question = if drill == Drill::Proofread {
                material
                    .finished_grid(dice, attempt)
                    .and_then(|grid| Self::proofread(&grid, level, dice))
            } else {
                let board = material.open_board(dice, level, attempt);
                let rules = board.rules();
                // A 4x4 has no room for three slips.
                let wanted = slip_kinds.iter().zip(&broken).take(rules.size() / 2);
                let wanted = Vec::from_iter(wanted.map(|(&(slip, is_of_the_variant), &broken)| {
                    (slip, kind_to_break(broken, is_of_the_variant, rules, dice))
                }));
                match drill {
                    Drill::Judge => Self::judge(&board, level, &wanted, dice),
                    Drill::Fit => Self::fit(&board, level, wanted[0].1, dice),
                    _ => Self::with_slips(
                        drill,
                        &less_clues(&board, decoys(rules), dice),
                        level,
                        &wanted,
                        dice,
                    ),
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
        board: &Board,
        level: Level,
        wanted: &[(SlipKind, RegionKind)],
        dice: &mut Dice,
    ) -> Option<Self> {
        let (rules, mut slipped) = (board.rules(), *board.givens());
        let mut slips = Vec::new();
        // A later slip must not undo an earlier one.
        let mut spared = CellSet::EMPTY;
        for &wanted in wanted {
            let slip = plant::slip(rules, &slipped, wanted, spared, level, dice)?;
            slipped = slip.made_on(&slipped);
            spared |= slip.cells() | rules::clashing_cells(&rules.violations(&slipped));
            slips.push(slip);
        }
        Self::broken(drill, level, board, slips)
    }

    fn broken(drill: Drill, level: Level, valid: &Board, slips: Vec<Slip>) -> Option<Self> {
        let rules = valid.rules().clone();
        let board = slips
            .iter()
            .fold(*valid.givens(), |grid, slip| slip.made_on(&grid));
        let lead = Lead::to(rules.violations(&board).first()?);
        Some(Self {
            drill,
            level,
            rules,
            board,
            trial: None,
            slips,
            lead,
        })
    }

    fn judge(
        board: &Board,
        level: Level,
        wanted: &[(SlipKind, RegionKind)],
        dice: &mut Dice,
    ) -> Option<Self> {
        let broken = Self::with_slips(Drill::Judge, board, level, wanted, dice)?;
        let twin = plant::valid_twin(&broken.rules, &broken.board, broken.slips[0], dice)?;
        Some(broken.or_valid(twin, dice))
    }

    fn proofread(finished: &Board, level: Level, dice: &mut Dice) -> Option<Self> {
        let slips = vec![plant::slip_in_finished(
            finished.rules(),
            finished.givens(),
            level,
            dice,
        )?];
        Some(
            Self::broken(Drill::Proofread, level, finished, slips)?
                .or_valid(*finished.givens(), dice),
        )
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

    fn fit(board: &Board, level: Level, broken: RegionKind, dice: &mut Dice) -> Option<Self> {
        let rules = board.rules().clone();
        let (cell, digit) = plant::trial(&rules, board.givens(), broken, level, dice)?;
        let region = rules.region_through(broken, cell)?;
        Some(Self {
            drill: Drill::Fit,
            level,
            rules,
            board: *board.givens(),
            trial: Some((cell, digit)),
            slips: Vec::new(),
            lead: Lead {
                digit: Some(digit).filter(|_| broken != RegionKind::Cage),
                region,
            },
        })
    }

    /// The board as it is shown, without a digit on trial.
    pub fn shown(&self) -> Board {
        Board::new(self.rules.clone(), self.board)
    }

    /// The cells in which a slip has left a wrong digit.
    pub fn misplaced(&self) -> CellSet {
        let changed: CellSet = self.slips.iter().map(|slip| slip.cells()).collect();
        changed & self.board.filled()
    }

    pub fn prompt(&self) -> String {
        self.trial.map_or_else(
            || self.drill.instruction(self.rules.kind()),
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

    pub fn conflicts(&self) -> Vec<Violation> {
        self.rules.violations(&self.judged())
    }

    /// Valid, and yet impossible to complete.
    pub fn is_dead_end(&self) -> bool {
        self.rules.solve(&self.judged()) == Ok(Verdict::NoSolution)
    }

    /// A smallest set of cells whose emptying makes the board valid. Of those, it takes out the most
    /// slips, and so the fewest of their innocent twins.
    pub fn smallest_repair(&self) -> CellSet {
        fn repair(rules: &Rules, grid: &Grid, misplaced: CellSet) -> CellSet {
            let Some(conflict) = rules.violations(grid).into_iter().next() else {
                return CellSet::EMPTY;
            };
            let options = conflict
                .cells
                .iter()
                .map(|cell| repair(rules, &grid.without(CellSet::of(cell)), misplaced).with(cell));
            options
                .min_by_key(|&cells| (cells.len(), (cells - misplaced).len()))
                .unwrap_or_default()
        }
        repair(&self.rules, &self.board, self.misplaced())
    }
}

/// As large a share of a board's cells as `clues` are of a classic one's.
fn scaled(clues: usize, rules: &Rules) -> usize {
    (clues * rules.cells().len()).div_ceil(81)
}

/// Fewer clues than this leave nothing to look at.
fn fewest_clues(rules: &Rules) -> usize {
    scaled(8, rules).max(rules.size() - 1)
}

/// A fuller classic board leaves no room for a harmless slip.
const MOST_CLUES: usize = 60;
/// After so many attempts, the user's boards will not do for this question, and one is generated.
const ATTEMPTS_ON_OWN: usize = 500;

/// The boards that questions are built on: the user's own, or the generator's if there are none.
#[derive(Clone, Debug, Default)]
pub struct Material {
    own: Arc<[Board]>,
    /// The kind to generate. The user's boards each keep their own, and this is that of the first.
    kind: SudokuKind,
}

impl Material {
    /// A round needs no more variety than this, however long the file.
    pub const MOST_BOARDS: usize = 10_000;
    pub const TOO_BARE: &str = "no board has enough digits to ask about";

    pub fn generated(kind: SudokuKind) -> Self {
        Self {
            own: Arc::default(),
            kind,
        }
    }

    /// Material from the user's own boards, if any has enough clues.
    pub fn own(boards: impl IntoIterator<Item = Board>) -> Option<Self> {
        let is_usable = |board: &Board| {
            board.rules().faults().is_empty()
                && board.givens().filled().len() >= fewest_clues(board.rules())
        };
        let usable = boards
            .into_iter()
            .map(|board| without_conflicts(&with_digits(board)))
            .filter(is_usable);
        let own: Arc<[Board]> = usable.take(Self::MOST_BOARDS).collect();
        let kind = own.first()?.rules().kind();
        Some(Self { own, kind })
    }

    pub fn kind(&self) -> SudokuKind {
        self.kind
    }

    /// A valid board with empty cells. Many failed attempts make more room.
    pub(super) fn open_board(&self, dice: &mut Dice, level: Level, attempt: usize) -> Board {
        match self.pick(dice, attempt) {
            Some(own) if own.rules().is_killer() && own.is_full() => thinned(own, dice, level),
            Some(own) => {
                let too_many = own
                    .givens()
                    .filled()
                    .len()
                    .saturating_sub(scaled(MOST_CLUES, own.rules()));
                less_clues(own, clues_to_give_up(attempt).max(too_many), dice)
            }
            None => thinned(&generate::any_solved_board(self.kind, dice), dice, level),
        }
    }

    /// A solution to build on. None if the board that was picked has no solution, even with fewer
    /// clues.
    pub(super) fn finished_grid(&self, dice: &mut Dice, attempt: usize) -> Option<Board> {
        let Some(own) = self.pick(dice, attempt) else {
            return Some(generate::any_solved_board(self.kind, dice));
        };
        let clues = less_clues(own, clues_to_give_up(attempt), dice);
        let solver = Solver::default().under(own.rules());
        solver
            .any_solution(clues.givens(), dice)
            .ok()?
            .map(|solution| own.with_givens(solution))
    }

    fn pick(&self, dice: &mut Dice, attempt: usize) -> Option<&Board> {
        self.own
            .get(dice.below(self.own.len()))
            .filter(|_| attempt < ATTEMPTS_ON_OWN)
    }
}

/// How many clues may go. None go until every kind of slip has had its attempts on the board as it is.
fn clues_to_give_up(attempt: usize) -> usize {
    attempt.saturating_sub(ATTEMPTS_ON_OWN / 2) / 4
}

/// The board without `count` of its clues, as far as it can spare them.
pub(super) fn less_clues(board: &Board, count: usize, dice: &mut Dice) -> Board {
    let clues = dice.shuffled(board.givens().filled().iter());
    let count = count.min(clues.len().saturating_sub(fewest_clues(board.rules())));
    board.with_givens(
        board
            .givens()
            .without(clues.into_iter().take(count).collect()),
    )
}

/// A killer has no digits to ask about, so its solution stands in.
fn with_digits(board: Board) -> Board {
    match board
        .rules()
        .is_killer()
        .then(|| board.rules().solve(board.givens()))
    {
        Some(Ok(Verdict::Unique(solution))) => board.with_givens(solution),
        _ => board,
    }
}

/// The board's digits as clues, less some that clash.
fn without_conflicts(board: &Board) -> Board {
    let mut grid = *board.digits();
    while let Some(cell) = rules::clashing_cells(&board.rules().violations(&grid)).first() {
        grid[cell] = None;
    }
    board.with_givens(grid)
}

/// Higher levels keep more clues, and among them more near misses: equal digits close together.
fn thinned(solved: &Board, dice: &mut Dice, level: Level) -> Board {
    let (rules, solution) = (solved.rules(), solved.givens());
    let clues = scaled(17 + 8 * level.rank() + dice.below(5), rules).max(fewest_clues(rules) + 1);
    let cells = dice.shuffled(rules.cells().iter());
    let near_twin = |&cell: &Cell| {
        let twin = Cell::all().find(|&other| {
            other != cell && solution[other] == solution[cell] && other.distance(cell) <= 3
        })?;
        Some([cell, twin])
    };
    let near_misses = cells
        .iter()
        .filter_map(near_twin)
        .take(scaled(3 * level.rank(), rules))
        .flatten();
    // Only a cage that is full, or nearly so, can have a wrong total.
    let cages = dice
        .shuffled(rules.cages().iter())
        .into_iter()
        .flat_map(|cage| cage.cells.iter());
    let kept = cages
        .take(clues * 2 / 3)
        .chain(near_misses)
        .chain(cells.iter().copied())
        .fold(CellSet::EMPTY, |kept, cell| {
            if kept.len() < clues {
                kept.with(cell)
            } else {
                kept
            }
        });
    solved.with_givens(solution.without(CellSet::ALL - kept))
}
