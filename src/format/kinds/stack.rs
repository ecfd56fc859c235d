//! A grid with what follows it and belongs to it: its solution, as qqwing prints it, or the state
//! of a Simple Sudoku game, as more grids or as `I` and `E` records.

use super::grid;
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Square};
use crate::format::record::{Kind, Layout};
use crate::format::scan::{Line, Parsed, Scanner, Shape};
use crate::format::{ReadError, Record};
use crate::rules;

pub fn read(scanner: &mut Scanner<'_>, _: &Line) -> bool {
    let Some(Parsed { end, board }) = grid::parse(scanner, 0) else {
        return false;
    };
    scanner.skip(end);
    let board = board.and_then(|record| {
        if record.kind == Kind::Grid {
            with_sequel(scanner, record)
        } else {
            Ok(record)
        }
    });
    scanner.emit(board);
    true
}

fn with_sequel(scanner: &mut Scanner<'_>, mut record: Record) -> Result<Record, ReadError> {
    let givens = *record.board.givens();
    let Some((end, second)) =
        next_grid(scanner, 0).filter(|(_, next)| next.board.digits().extends(&givens))
    else {
        return with_records(scanner, record);
    };
    let state = *second.board.digits();
    let is_last_layer =
        |next: &Record| next.kind == Kind::Candidates && next.board.digits().extends(&state);
    let last = match second.kind {
        _ if givens.filled().is_empty() => None,
        Kind::Candidates => Some((end, second)),
        _ => next_grid(scanner, end)
            .filter(|(_, next)| is_last_layer(next))
            .inspect(|_| record.board.enter_all(&state)),
    };
    if let Some((end, candidates)) = last {
        for cell in record.board.digits().empty_cells().iter() {
            let single: DigitSet = candidates.board.digits()[cell].into_iter().collect();
            record
                .board
                .set_marks(cell, candidates.board.marks(cell) | single);
        }
        record.kind = Kind::SimpleSudoku;
        record.layout = Layout::ReadOnly;
        scanner.skip(end);
    } else if state.is_full()
        && (17..60).contains(&givens.filled().len())
        && rules::is_valid(&state)
    {
        record.annotated = true;
        scanner.passed_over_text = true;
        scanner.skip(end);
    }
    Ok(record)
}

/// The first line from `from` on that is neither the bottom of a frame nor empty.
fn next_content(scanner: &mut Scanner<'_>, from: usize) -> usize {
    let frame = usize::from(matches!(scanner.shape(from).as_deref(), Some(Shape::Rule)));
    scanner.after_gaps(from + frame)
}

fn next_grid(scanner: &mut Scanner<'_>, from: usize) -> Option<(usize, Record)> {
    let from = next_content(scanner, from);
    grid::parse(scanner, from).and_then(|parsed| Some((parsed.end, parsed.board.ok()?)))
}

/// Applies `Innd`, which enters d in cell nn, and `Ennddd`, which removes a candidate from it.
fn with_records(scanner: &mut Scanner<'_>, mut record: Record) -> Result<Record, ReadError> {
    let mut removed = [CellSet::EMPTY; 9];
    let mut outcome = Ok(());
    loop {
        let at = next_content(scanner, 0);
        let is_record = |line: &Line| matches!(line.trimmed(), [b'I' | b'E', rest @ ..] if rest.len() >= 2 && rest.iter().all(u8::is_ascii_digit));
        let Some(line) = scanner.peek(at).filter(|line| is_record(line)) else {
            break;
        };
        scanner.skip(at + 1);
        record.kind = Kind::SimpleSudoku;
        record.layout = Layout::ReadOnly;
        if outcome.is_ok() && apply(line.trimmed(), &mut record.board, &mut removed).is_none() {
            outcome = Err(line.error(
                0,
                "a Simple Sudoku record is I or E, a cell from 00 to 80 that has no given, and a digit",
            ));
        }
    }
    if removed != [CellSet::EMPTY; 9] {
        record.board.mark_legal_digits();
        for digit in Digit::all() {
            record.board.unmark(removed[digit.index()], digit);
        }
    }
    outcome.map(|()| record)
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
