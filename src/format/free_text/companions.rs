//! What follows a grid and belongs to it: its solution, the puzzle that it solves, a jigsaw's map of
//! regions, or the state of a saved game. They are told apart by content.

use super::grid::{self, other_sizes};
use super::lines::{Class, LineQueue, Parsed};
use super::notes::Notes;
use super::row::{NineCells, RowLikelihood, Token};
use super::sections;
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Grid, Rules, Square};
use crate::format::kinds::beside::{self, Mask, solves};

use crate::format::record::{Kind, Layout};
use crate::format::text::is_blank;
use crate::format::{Cause, ReadError, Record};

/// Lines that may stand between a puzzle and its solution: a frame, gaps and a heading.
const LINES_BETWEEN: usize = 8;

/// Nine rows, with a rule over each and under the last.
const LINES_OF_A_MAP: usize = 19;

/// What the next grid is to the one before it.
pub enum Companion {
    Solution,
    /// The grid before was its solution or its mask. It begins at line `start` of the look-ahead.
    Puzzle {
        start: usize,
        record: Box<Record>,
    },
    /// The givens, with the entries of a game in progress.
    State(Grid),
    /// The jigsaw whose map of regions it is.
    Regions(Rules),
    /// A mask that says nothing new.
    Mask,
    /// Together the two are something that is not read.
    Refused(ReadError),
}

/// The next grid, if it belongs to the one before, and the line of the look-ahead at which it ends.
pub fn grid_after(lines: &mut LineQueue<'_>, givens: &Grid) -> Option<(Companion, usize)> {
    let start = after_heading(lines, 0)?;
    let first = lines.peek(start)?;
    if let Some((jigsaw, end)) = jigsaw_map(lines, start).filter(|(jigsaw, _)| jigsaw.size() == 9) {
        return Some((Companion::Regions(jigsaw), end));
    }
    let is_named_state = (0..start)
        .any(|at| (lines.get(at)).is_some_and(|next| beside::names_a_state(next.line.plain())));
    // Two puzzles are no pair, and this spares reading each grid of a file twice.
    let is_no_mask = |row: NineCells| row.iter().any(|cell| matches!(cell.symbol, b'2'..=b'9'));
    if first_row_of_a_puzzle(lines, start).is_some_and(is_no_mask)
        && !(is_named_state || givens.is_full() || Mask::is_like(givens))
    {
        return None;
    }
    let Parsed { end, board } = grid::parse(lines, start, false)?;
    let record = Box::new(board.ok().filter(|next| next.kind == Kind::Grid)?);
    let next = *record.board.givens();
    let companion = match (Mask::of(&next, givens), Mask::of(givens, &next)) {
        (Some(Mask::OfGivens), _) => Companion::Mask,
        (_, Some(Mask::OfGivens)) => Companion::Puzzle { start, record },
        (Some(_), _) | (_, Some(_)) => {
            Companion::Refused(first.line.error(0, Cause::unsupported(beside::UNREAD_MASK)))
        }
        _ if solves(&next, givens) => Companion::Solution,
        _ if solves(givens, &next) => Companion::Puzzle { start, record },
        _ if is_named_state && beside::continues(&next, givens) => Companion::State(next),
        _ => return None,
    };
    Some((companion, end))
}

/// The jigsaw whose map of regions begins `from` lines ahead, before its clues. A map with no grid after it is a board
/// like any other, if a very broken one.
pub fn jigsaw_from_its_map(lines: &mut LineQueue<'_>, from: usize) -> Option<Parsed> {
    let (jigsaw, map_end) = jigsaw_map(lines, from)?;
    let (mut record, end) = grid_of_size(lines, map_end, jigsaw.size())?;
    record.take_regions(jigsaw);
    Some(Parsed {
        end,
        board: Ok(record),
    })
}

/// The next grid, if it is whole and of this size, and the line after it.
fn grid_of_size(lines: &mut LineQueue<'_>, from: usize, size: usize) -> Option<(Record, usize)> {
    let parse = |lines: &mut LineQueue<'_>, start| {
        if size == 9 {
            grid::parse(lines, start, false)
        } else {
            other_sizes::parse(lines, start, false)
        }
    };
    let start = after_heading(lines, from)?;
    let Parsed { end, board } = parse(lines, start)?;
    Some((
        board
            .ok()
            .filter(|record| record.board.rules().size() == size)?,
        end,
    ))
}

/// Gives a small board the map that follows it, and takes the solution that follows a small board or a jigsaw.
pub fn take_map_and_solution(lines: &mut LineQueue<'_>, record: &mut Record) {
    let size = record.board.rules().size();
    let map = after_heading(lines, 0).and_then(|start| jigsaw_map(lines, start));
    if let Some((jigsaw, end)) =
        map.filter(|(jigsaw, _)| jigsaw.size() == size && record.kind == Kind::Small)
    {
        record.take_regions(jigsaw);
        lines.skip(end);
    }
    let solution = grid_of_size(lines, 0, size)
        .filter(|(next, _)| beside::solves_board(next.board.givens(), &record.board));
    // In a list of lines, every line counts.
    if let Some((_, end)) = solution.filter(|&(_, end)| end >= size) {
        record.note_solution();
        lines.skip(end);
    }
}

/// The jigsaw whose map of regions begins at `start`, and the line after it. Its labels may be digits or letters.
fn jigsaw_map(lines: &mut LineQueue<'_>, start: usize) -> Option<(Rules, usize)> {
    let (mut labels, mut count, mut zeros, mut size) = ([0; 81], 0, 0, 0);
    for ahead in start..start + LINES_OF_A_MAP {
        let next = lines.get(ahead)?;
        match next.class {
            Class::Rule => continue,
            Class::Gap if size > 0 => continue,
            Class::Row(_) | Class::Prose if !next.line.plain().contains(&b'.') => {}
            _ => return None,
        }
        let before = count;
        for &label in next
            .line
            .plain()
            .iter()
            .filter(|byte| byte.is_ascii_alphanumeric())
        {
            *labels.get_mut(count)? = label;
            count += 1;
            zeros += usize::from(label == b'0');
        }
        size = if size == 0 { count } else { size };
        // A puzzle soon has more zeros than a region has cells, so most grids are given up at their second row.
        if !(4..=9).contains(&size) || count != before + size || zeros > size {
            return None;
        }
        if count == size * size {
            return Some((beside::jigsaw_of(&labels[..count])?, ahead + 1));
        }
    }
    None
}

/// Whether the next board is on one line, and `full` is its solution.
pub fn solves_next_line(lines: &mut LineQueue<'_>, full: &Grid) -> bool {
    let is_its_puzzle = |class: &Class| match class {
        Class::Boards(boards) => {
            matches!(&boards[..], [Ok(next)] if solves(full, next.board.givens()))
        }
        _ => false,
    };
    after_heading(lines, 0).is_some_and(|next| lines.is(next, is_its_puzzle))
}

/// The top row of the grid that begins at `start`, if that plainly has digits and blanks. So it is no
/// rule or row of a solution, and no header, which may have one blank.
fn first_row_of_a_puzzle(lines: &mut LineQueue<'_>, start: usize) -> Option<NineCells> {
    let frame = usize::from(lines.is(start, |class| matches!(class, Class::Rule)));
    let Class::Row(row) = &lines.get(start + frame)?.class else {
        return None;
    };
    let cells = row.cells.as_ref().ok()?;
    let blanks = cells.iter().filter(|cell| is_blank(cell.symbol)).count();
    let is_plain =
        row.likelihood == RowLikelihood::Row && row.labelled.is_none() && row.wide_fields.is_none();
    ((2..9).contains(&blanks) && is_plain).then_some(*cells)
}

/// The next line that is no gap, heading or foot of a frame. None at a stated title, which makes a
/// board of whatever follows it.
fn after_heading(lines: &mut LineQueue<'_>, from: usize) -> Option<usize> {
    for ahead in from..from + LINES_BETWEEN {
        let next = lines.peek(ahead)?;
        match &next.class {
            Class::Comment if Notes::states_other_title(&next.line) => return None,
            // A map of regions may be in letters, and the rows of a small grid are short.
            Class::Prose
                if jigsaw_map(lines, ahead).is_some()
                    || other_sizes::parse(lines, ahead, false).is_some() =>
            {
                return Some(ahead);
            }
            Class::Gap | Class::Prose | Class::Comment | Class::Section
                if !sections::begins(&next.line) => {}
            Class::Rule if ahead == from => {}
            _ => return Some(ahead),
        }
    }
    None
}

/// A Simple Sudoku game follows its grid as more grids, or as a list of moves. Takes the game that
/// follows `record`. False if there is none.
pub fn add_game(lines: &mut LineQueue<'_>, record: &mut Record) -> Result<bool, ReadError> {
    let has_game = add_layers(lines, &mut record.board) || add_moves(lines, &mut record.board)?;
    if has_game {
        record.kind = Kind::SimpleSudoku;
        record.layout = Layout::ReadOnly;
    }
    Ok(has_game)
}

/// The first line from `from` on that is neither the foot of a frame nor empty.
fn next_content(lines: &mut LineQueue<'_>, from: usize) -> usize {
    let frame = usize::from(lines.is(from, |class| matches!(class, Class::Rule)));
    lines.after_gaps(from + frame)
}

/// A grid that has all the digits of `below`.
fn layer_over(lines: &mut LineQueue<'_>, from: usize, below: &Board) -> Option<(usize, Record)> {
    let from = next_content(lines, from);
    // Its top row nearly always shows that the next grid is another puzzle, which spares reading that twice.
    if let Some(row) = first_row_of_a_puzzle(lines, from) {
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
fn add_layers(lines: &mut LineQueue<'_>, board: &mut Board) -> bool {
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
fn add_moves(lines: &mut LineQueue<'_>, board: &mut Board) -> Result<bool, ReadError> {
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
            apply_move(next.line.trimmed(), board, &mut removed)
                .map(|()| true)
                .ok_or_else(fault)
        });
    }
    if removed != [CellSet::EMPTY; 9] {
        board.mark_legal_digits();
        for digit in Digit::all() {
            for cell in removed[digit.index()].iter() {
                board.keep_marks(cell, DigitSet::ALL.without(digit));
            }
        }
    }
    outcome
}

fn apply_move(text: &[u8], board: &mut Board, removed: &mut [CellSet; 9]) -> Option<()> {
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
