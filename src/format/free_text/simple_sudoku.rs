//! The state of a Simple Sudoku game, which follows its grid: as more grids, or as a list of moves.

use super::class::Class;
use super::lines::Lines;
use super::row::Token;
use super::{grid, pairs};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Square};
use crate::format::record::{Kind, Layout};
use crate::format::{ReadError, Record};

/// Takes the game that follows `record`. False if there is none.
pub fn add_game(lines: &mut Lines<'_>, record: &mut Record) -> Result<bool, ReadError> {
    let has_game = add_layers(lines, &mut record.board) || add_moves(lines, &mut record.board)?;
    if has_game {
        record.kind = Kind::SimpleSudoku;
        record.layout = Layout::ReadOnly;
    }
    Ok(has_game)
}

/// The first line from `from` on that is neither the foot of a frame nor empty.
fn next_content(lines: &mut Lines<'_>, from: usize) -> usize {
    let frame = usize::from(lines.is(from, |class| matches!(class, Class::Rule)));
    lines.after_gaps(from + frame)
}

/// A grid that has all the digits of `below`.
fn layer_over(lines: &mut Lines<'_>, from: usize, below: &Board) -> Option<(usize, Record)> {
    let from = next_content(lines, from);
    // Its top row nearly always shows that the next grid is another puzzle, which spares reading that twice.
    if let Some(row) = pairs::first_row_of_a_puzzle(lines, from) {
        let mut pairs = below.digits().rows()[0].iter().zip(row);
        if pairs.any(|(digit, cell)| {
            digit
                .is_some_and(|digit| cell.symbol != digit.to_ascii() && cell.symbol != Token::GROUP)
        }) {
            return None;
        }
    }
    let parsed = grid::parse(lines, from, false)?;
    Some((
        parsed.end,
        parsed
            .board
            .ok()
            .filter(|next| next.board.digits().extends(below.digits()))?,
    ))
}

/// The candidates, with or without a grid of the entries before them.
fn add_layers(lines: &mut Lines<'_>, board: &mut Board) -> bool {
    let Some((mut end, mut last)) =
        layer_over(lines, 0, board).filter(|_| !board.givens().filled().is_empty())
    else {
        return false;
    };
    if last.kind != Kind::Candidates {
        let Some(third) =
            layer_over(lines, end, &last.board).filter(|(_, next)| next.kind == Kind::Candidates)
        else {
            return false;
        };
        board.enter_all(last.board.digits());
        (end, last) = third;
    }
    for cell in board.digits().empty_cells().iter() {
        let single: DigitSet = last.board.digits()[cell].into_iter().collect();
        board.set_marks(cell, last.board.marks(cell) | single);
    }
    lines.skip(end);
    true
}

const FORM_OF_A_MOVE: &str =
    "a Simple Sudoku record is I or E, a cell from 00 to 80 that has no given, and a digit";

/// `Innd` enters d in cell nn, and `Ennddd` removes a candidate from it.
fn add_moves(lines: &mut Lines<'_>, board: &mut Board) -> Result<bool, ReadError> {
    let mut removed = [CellSet::EMPTY; 9];
    let mut outcome = Ok(false);
    loop {
        let at = next_content(lines, 0);
        let Some(next) = lines
            .peek(at)
            .filter(|next| matches!(next.class, Class::Move))
        else {
            break;
        };
        lines.skip(at + 1);
        let fault = || next.line.error(0, FORM_OF_A_MOVE);
        outcome = outcome.and_then(|_| {
            apply(next.line.trimmed(), board, &mut removed)
                .map(|()| true)
                .ok_or_else(fault)
        });
    }
    if removed != [CellSet::EMPTY; 9] {
        board.mark_legal_digits();
        for digit in Digit::all() {
            board.unmark(removed[digit.index()], digit);
        }
    }
    outcome
}

fn apply(text: &[u8], board: &mut Board, removed: &mut [CellSet; 9]) -> Option<()> {
    let index = usize::from((text[1] - b'0') * 10 + text[2] - b'0');
    let cell = Cell::new(index / 9, index % 9)?;
    match (text[0], &text[3..]) {
        (b'I', [digit]) if board.givens()[cell].is_none() => {
            board.set(
                cell,
                Digit::from_ascii(*digit).map_or(Square::Empty, Square::Entry),
            );
        }
        (b'E', [b'0', b'0', digit]) => {
            removed[Digit::from_ascii(*digit)?.index()] |= CellSet::of(cell)
        }
        _ => return None,
    }
    Some(())
}
