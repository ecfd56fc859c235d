//! Solo, from Simon Tatham's puzzles: game IDs such as `3x3:5_3b7d…`, and saved games.

use super::variants;
use crate::board::{Board, Cell, Digit, DigitSet, Grid, Square};
use crate::format::record::{Kind, Layout};
use crate::format::text::Line;
use crate::format::{Cause, ReadError, Record};

pub fn begins_saved_game(text: &[u8]) -> bool {
    text.starts_with(b"SAVEFILE:")
}

pub fn saved_game(block: &Line) -> Vec<Result<Record, ReadError>> {
    vec![played(block).map(record_of)]
}

pub fn read_id(line: &Line) -> Option<Result<Record, ReadError>> {
    let (params, description) = game_id(line.trimmed())?;
    let board = expect_classic(line, params).and_then(|()| match description.split_first() {
        Some((b':', description)) => givens(line, description).map(Board::from),
        _ => Err(line.error_in(
            description,
            Cause::unsupported("this is a Solo seed, which only Solo can turn into a board"),
        )),
    });
    Some(board.map(record_of))
}

fn record_of(board: Board) -> Record {
    Record::new(board, Kind::Solo, Layout::ReadOnly)
}

/// The parameters, and the rest from its `:` or `#` on.
fn game_id(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let link = b"solo.html#";
    let text = memchr::memmem::find(text, link).map_or(text, |at| &text[at + link.len()..]);
    let (params, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_alphanumeric())?);
    let is_id = matches!(
        params,
        [b'2'..=b'9', b'x', b'1'..=b'5', ..] | [b'4'..=b'9', b'j', ..]
    ) && matches!(rest, [b':' | b'#', _, _, _, ..])
        && !rest.contains(&b' ')
        && !rest.contains(&b'.');
    is_id.then_some((params, rest))
}

fn expect_classic(line: &Line, params: &[u8]) -> Result<(), ReadError> {
    let (size, options) = match params {
        [
            width @ b'1'..=b'9',
            b'x',
            height @ b'1'..=b'9',
            options @ ..,
        ] => ((width - b'0') * (height - b'0'), options),
        [side @ b'1'..=b'9', options @ ..] => ((side - b'0').pow(2), options),
        _ => return Err(line.error_in(params, "these are not Solo's parameters")),
    };
    // The letter after `d` is a difficulty.
    let is_variant = |letter: u8| {
        (0..options.len()).any(|at| options[at] == letter && (at == 0 || options[at - 1] != b'd'))
    };
    let variant = [(b'k', "killer"), (b'j', "jigsaw"), (b'x', "diagonal")]
        .into_iter()
        .find(|&(letter, _)| is_variant(letter));
    match variant {
        Some((_, name)) => Err(line.error_in(params, variants::refusal(name))),
        None if size == 9 => Ok(()),
        None => Err(variants::other_size(line, size.into())),
    }
}

/// Letters are runs of blanks, and `_` parts two numbers.
fn givens(line: &Line, description: &[u8]) -> Result<Grid, ReadError> {
    let start = line.position_of(description);
    let mut cells = Vec::new();
    for (at, &symbol) in description.iter().enumerate().take(200) {
        match symbol {
            b'a'..=b'z' => cells.extend((b'a'..=symbol).map(|_| b'.')),
            b'1'..=b'9' if at == 0 || !description[at - 1].is_ascii_digit() => cells.push(symbol),
            b'_' => {}
            _ => return Err(line.stray(start + at)),
        }
    }
    let miscount = |_| {
        line.error(
            start + description.len(),
            format!("this board has {} cells, not 81", cells.len()),
        )
    };
    <&[u8; 81]>::try_from(&cells[..])
        .map(Grid::from_ascii)
        .map_err(miscount)
}

/// Lines of `KEY:length:value`. The moves after `STATEPOS` were undone.
fn played(block: &Line) -> Result<Board, ReadError> {
    let records = || {
        block
            .plain()
            .split(|&byte| byte == b'\n')
            .filter_map(|record| {
                let mut parts = record.splitn(3, |&byte| byte == b':');
                Some((parts.next()?.trim_ascii(), parts.nth(1)?.trim_ascii()))
            })
    };
    let value = |key: &str| {
        let found = records().find(|(name, _)| *name == key.as_bytes());
        found
            .map(|(_, value)| value)
            .ok_or_else(|| block.error(0, format!("this save has no {key} line")))
    };
    if value("GAME")? != b"Solo" {
        return Err(block.error_in(
            value("GAME")?,
            Cause::unsupported("this is a save of another game than Solo"),
        ));
    }
    expect_classic(block, value("CPARAMS").or_else(|_| value("PARAMS"))?)?;
    let start = Board::from(givens(block, value("DESC")?)?);
    let position = value("STATEPOS")
        .ok()
        .and_then(|text| String::from_utf8_lossy(text).parse::<usize>().ok());
    let moves = records().filter(|(key, _)| matches!(*key, b"MOVE" | b"SOLVE" | b"RESTART"));
    let mut board = start.clone();
    for (key, text) in moves.take(position.map_or(usize::MAX, |states| states.saturating_sub(1))) {
        if key == b"RESTART" {
            board = start.clone();
        } else {
            play(&mut board, text)
                .ok_or_else(|| block.error_in(text, "this is not a move of Solo"))?;
        }
    }
    Ok(board)
}

fn play(board: &mut Board, text: &[u8]) -> Option<()> {
    match *text {
        [
            action @ (b'R' | b'P'),
            column,
            b',',
            row,
            b',',
            value @ b'0'..=b'9',
        ] => {
            let cell = Cell::new(
                row.wrapping_sub(b'0').into(),
                column.wrapping_sub(b'0').into(),
            )?;
            match Digit::from_ascii(value) {
                _ if board.givens()[cell].is_some() => return None,
                Some(digit) if action == b'P' => {
                    board.set_marks(cell, board.marks(cell).toggled(digit))
                }
                digit => {
                    board.set(cell, digit.map_or(Square::Empty, Square::Entry));
                    board.set_marks(cell, DigitSet::EMPTY);
                }
            }
        }
        [b'M'] => {
            for cell in board.digits().empty_cells().iter() {
                board.set_marks(cell, DigitSet::ALL);
            }
        }
        [b'S', ref solution @ ..] => {
            let digits: Vec<u8> = solution
                .iter()
                .copied()
                .filter(|&byte| byte != b',')
                .collect();
            board.enter_all(&Grid::from_ascii(digits[..].try_into().ok()?));
        }
        _ => return None,
    }
    Some(())
}
