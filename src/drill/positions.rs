//! Positions in which a technique is the easiest step, and puzzles that have one: fresh from the
//! generator, or else from a stock that it found earlier.

use crate::board::{Board, Cell, Grid, SudokuKind, Variant};
use crate::format::Reader;
use crate::solve::disguise::disguised;
use crate::solve::{
    Candidates, Dice, Difficulty, GenerateOptions, Solver, Step, Symmetry, Technique,
    easiest_step_up_to, generate, puzzle_of_kind,
};

/// Each line is a technique's name and a HoDoKu line. A technique's plainest position comes first.
const STOCK: &str = include_str!("../../assets/positions.txt");
/// So many new puzzles are searched before the stock is used, which keeps a question quick.
const FRESH_PUZZLES: usize = 30;
/// Solving up to a harder technique than this takes too long to try.
pub(super) const HARDEST_FRESH: Technique = Technique::Aic;

/// So many new puzzles are searched for a setter. The rarest technique is in about one of 6,000.
const PUZZLES_FOR_A_SETTER: usize = 5000;
/// A 9x9 killer has no room for its marks at 80x24.
const SIZE_OF_A_KILLER: usize = 6;

/// A disguise may change the order of the steps, or have the wrong grade.
const DISGUISES: usize = 200;

/// Where a puzzle for a technique has come from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Provenance {
    Fresh,
    /// It is a puzzle of the stock in disguise, and so has no symmetry.
    Stock,
}

impl Provenance {
    pub const OF_STOCK: &str =
        "so rare a technique takes a stock puzzle in disguise, with no symmetry";
}

/// Whether solving by the easiest steps, as the hints do, takes this technique before any harder one.
pub fn uses(puzzle: &Grid, technique: Technique) -> bool {
    way_through(&Board::from(*puzzle), technique).any(|(step, ..)| step.technique == technique)
}

/// A puzzle that `uses` a technique and `is_wanted`, unless the search gives up.
pub fn puzzle_using(
    technique: Technique,
    symmetry: Symmetry,
    is_wanted: &dyn Fn(&Grid) -> bool,
    dice: &mut Dice,
) -> Option<(Grid, Provenance)> {
    (0..PUZZLES_FOR_A_SETTER + DISGUISES)
        .map(|number| match number {
            ..PUZZLES_FOR_A_SETTER => (generate::puzzle(dice, symmetry), Provenance::Fresh),
            _ => (*from_stock(technique, dice).givens(), Provenance::Stock),
        })
        .find(|(puzzle, _)| uses(puzzle, technique) && is_wanted(puzzle))
}

/// A position, with all its candidates as marks.
pub fn position_for(technique: Technique, dice: &mut Dice) -> Board {
    if technique.is_for_killers() {
        return killer_position(technique, dice);
    }
    let tries = if technique <= HARDEST_FRESH {
        FRESH_PUZZLES
    } else {
        0
    };
    let fresh = (0..tries).find_map(|_| {
        position_in(
            &generate::puzzle(dice, Symmetry::None).into(),
            technique,
            dice,
        )
    });
    fresh.unwrap_or_else(|| from_stock(technique, dice))
}

fn position_in(puzzle: &Board, technique: Technique, dice: &mut Dice) -> Option<Board> {
    let mut fitting: Vec<_> = way_through(puzzle, technique)
        .filter(|(step, ..)| step.technique == technique)
        .collect();
    // Near the end of a puzzle, every cell is a single.
    fitting.truncate(fitting.len().div_ceil(2));
    let (_, digits, candidates) = fitting.get(dice.below(fitting.len()))?;
    Some(marked(puzzle, digits, candidates))
}

/// The first position after this one in which a technique is the easiest step.
pub(super) fn next_position_for(technique: Technique, board: &Board) -> Option<Board> {
    let (_, digits, candidates) =
        way_through(board, technique).find(|(step, ..)| step.technique == technique)?;
    Some(marked(board, &digits, &candidates))
}

/// Small killers are so quickly made that they need no stock.
fn killer_position(technique: Technique, dice: &mut Dice) -> Board {
    fresh_position(
        technique,
        SudokuKind::new(SIZE_OF_A_KILLER, [Variant::Killer]).expect("this size has boxes"),
        dice,
    )
}

/// The technique must be one that puzzles of this kind need.
pub(super) fn fresh_position(technique: Technique, kind: SudokuKind, dice: &mut Dice) -> Board {
    let options = GenerateOptions {
        difficulty: Some(Difficulty::of(technique)),
        ..GenerateOptions::default()
    };
    loop {
        let puzzle = puzzle_of_kind(kind, &options, Solver::default(), dice);
        if let Some(position) = puzzle.and_then(|puzzle| position_in(&puzzle, technique, dice)) {
            return position;
        }
    }
}

fn from_stock(technique: Technique, dice: &mut Dice) -> Board {
    let lines = Vec::from_iter(stock_of(technique));
    disguised(&read(dice.pick(&lines)), dice)
}

pub fn plainest(technique: Technique) -> Board {
    if technique.is_for_killers() {
        let some = (0..8).map(|number| killer_position(technique, &mut Dice::new(0, number)));
        let length = |board: &Board| {
            technique.find_map(&Candidates::marked(board), |step| Some(step.text.len()))
        };
        return some.min_by_key(length).unwrap_or_default();
    }
    read(stock_of(technique).next())
}

fn stock_of(technique: Technique) -> impl Iterator<Item = &'static str> {
    STOCK
        .lines()
        .filter_map(move |line| line.strip_prefix(technique.name())?.strip_prefix(' '))
}

fn read(line: Option<&str>) -> Board {
    let record = line.and_then(|line| Reader::new(line.as_bytes()).next()?.ok());
    let mut board = record.expect("the stock has every technique").board;
    if !board.has_marks() {
        board.mark_legal_digits();
    }
    board
}

/// Each easiest step with the digits and candidates before it, until a harder one than `hardest` is due.
fn way_through(
    puzzle: &Board,
    hardest: Technique,
) -> impl Iterator<Item = (Step, Grid, Candidates)> + use<> {
    let mut digits = *puzzle.digits();
    let mut candidates = Candidates::legal(puzzle.rules(), &digits).with_one_solution();
    std::iter::from_fn(move || {
        if candidates.is_empty() {
            return None;
        }
        let step = easiest_step_up_to(hardest, &candidates)?;
        let before = (digits, candidates.clone());
        candidates.apply(&step);
        if let Some((cell, digit)) = step.place {
            digits[cell] = Some(digit);
        }
        Some((step, before.0, before.1))
    })
}

fn marked(puzzle: &Board, digits: &Grid, candidates: &Candidates) -> Board {
    let mut board = puzzle.clone();
    board.enter_all(digits);
    for cell in Cell::all().filter(|&cell| digits[cell].is_none()) {
        board.set_marks(cell, candidates.at(cell));
    }
    board
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Format;

    const POSITIONS_OF_EACH: usize = 12;

    /// One position of a technique from each puzzle. Those with short chains and few marks come first.
    #[test]
    #[ignore = "searches for a minute, and rewrites assets/positions.txt"]
    fn remake_the_stock() {
        let mut stock = vec![Vec::new(); Technique::all().count()];
        for index in 0.. {
            let is_short =
                |technique: &Technique| stock[*technique as usize].len() < POSITIONS_OF_EACH;
            let Some(hardest) = Technique::classic().filter(is_short).last() else {
                println!("searched {index} puzzles");
                break;
            };
            let puzzle = Board::from(generate::puzzle(&mut Dice::new(1, index), Symmetry::None));
            let mut way = Vec::from_iter(way_through(&puzzle, hardest));
            way.sort_by_key(|(step, ..)| step.technique);
            way.dedup_by_key(|(step, ..)| step.technique);
            for (step, digits, candidates) in way {
                let links = step.chain().map_or(0, |chain| chain.links.len());
                let marks: usize = Cell::all().map(|cell| candidates.at(cell).len()).sum();
                let found = &mut stock[step.technique as usize];
                if found.len() < POSITIONS_OF_EACH {
                    let line = Format::Hodoku.write(&marked(&puzzle, &digits, &candidates).into());
                    found.push((links, marks, format!("{} {line}", step.technique.name())));
                    found.sort();
                }
            }
        }
        let text: String = stock.into_iter().flatten().map(|(.., line)| line).collect();
        std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/assets/positions.txt"),
            text,
        )
        .unwrap();
    }
}
