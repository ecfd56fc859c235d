//! Positions in which a technique is the easiest step, and puzzles that have one: fresh from the
//! generator, or else from a stock that it found earlier.

use crate::board::{Board, Cell, Grid, Rules};
use crate::format::Reader;
use crate::solve::disguise::disguised;
use crate::solve::{Candidates, Dice, Step, Symmetry, Technique, easiest_step_up_to, generate};

/// Each line is a technique's name and a HoDoKu line. A technique's plainest position comes first.
const STOCK: &str = include_str!("../../assets/positions.txt");
/// So many new puzzles are searched before the stock is used, which keeps a question quick.
const FRESH_PUZZLES: usize = 30;
/// Solving up to a harder technique than this takes too long to try.
const HARDEST_FRESH: Technique = Technique::Aic;

/// So many new puzzles are searched for a setter. The rarest technique is in about one of 6,000.
const PUZZLES_FOR_A_SETTER: usize = 5000;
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
    way_through(puzzle, technique).any(|(step, ..)| step.technique == technique)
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
    let tries = if technique <= HARDEST_FRESH {
        FRESH_PUZZLES
    } else {
        0
    };
    for _ in 0..tries {
        let puzzle = generate::puzzle(dice, Symmetry::None);
        let mut fitting: Vec<_> = way_through(&puzzle, technique)
            .filter(|(step, ..)| step.technique == technique)
            .collect();
        // Near the end of a puzzle, every cell is a single.
        fitting.truncate(fitting.len().div_ceil(2));
        if let Some((_, digits, candidates)) = fitting.get(dice.below(fitting.len())) {
            return marked(&puzzle, digits, candidates);
        }
    }
    from_stock(technique, dice)
}

fn from_stock(technique: Technique, dice: &mut Dice) -> Board {
    let lines = Vec::from_iter(stock_of(technique));
    disguised(&read(dice.pick(&lines)), dice)
}

pub fn plainest(technique: Technique) -> Board {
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
    puzzle: &Grid,
    hardest: Technique,
) -> impl Iterator<Item = (Step, Grid, Candidates)> + use<> {
    let mut digits = *puzzle;
    let mut candidates = Candidates::legal(&Rules::CLASSIC, puzzle).with_one_solution();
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

fn marked(puzzle: &Grid, digits: &Grid, candidates: &Candidates) -> Board {
    let mut board = Board::from(*puzzle);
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
            let Some(hardest) = Technique::all().filter(is_short).last() else {
                println!("searched {index} puzzles");
                break;
            };
            let puzzle = generate::puzzle(&mut Dice::new(1, index), Symmetry::None);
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
