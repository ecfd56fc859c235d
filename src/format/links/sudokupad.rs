//! SudokuPad's puzzle IDs. Sudoku Exchange uses their compact code too.

use super::f_puzzles;
use crate::board::{Board, Grid, Variant};

use crate::format::{Cause, Label, Record};

/// A character's place here is a digit, plus ten for each blank that follows it.
const ALPHABET: &[u8; 60] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
/// The compact code is never written: the site first tries to unpack any ID as lz-string, and about
/// one code in 400 then opens as a wrong board.
pub fn write(record: &Record) -> String {
    format!(
        "https://sudokupad.app/fpuzzles{}\n",
        f_puzzles::write(record)
    )
}

/// Reads a puzzle ID. None for one that only the site's server knows.
pub fn read(id: &str) -> Option<Result<Record, Cause>> {
    if let Some(payload) = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
        Some(f_puzzles::read(payload))
    } else if id.starts_with("scl") || id.starts_with("ctc") {
        Some(Err(Cause::unsupported(
            "this SudokuPad link is a drawing with its rules in prose, and is not read",
        )))
    } else {
        id.strip_prefix("scf").map(read_compact)
    }
}

pub fn read_compact(code: &str) -> Result<Record, Cause> {
    let mut rest = code.chars();
    let mut cells = Vec::new();
    while cells.len() < 81 {
        let symbol = rest
            .next()
            .ok_or_else(|| format!("this link has {} cells, not 81", cells.len()))?;
        let place = ALPHABET
            .iter()
            .position(|&known| char::from(known) == symbol);
        let place = place.ok_or_else(|| format!("stray '{symbol}' in this link"))?;
        cells.push(b'0' + (place % 10) as u8);
        cells.extend(b".".repeat(place / 10));
    }
    let cells = cells[..]
        .try_into()
        .map_err(|_| format!("this link has {} cells, not 81", cells.len()))?;
    let mut record = Record::from(Board::from(Grid::from_ascii(cells)));
    let mut rest = rest.peekable();
    while let Some(option) = rest.next() {
        let label = match option {
            '*' => continue,
            't' => Label::Title,
            'a' => Label::Author,
            'x' | 'w' => {
                let variant = if option == 'x' {
                    Variant::Diagonal
                } else {
                    Variant::Windoku
                };
                record.board.set_rules(record.board.rules().with(variant)?);
                continue;
            }
            other => {
                return Err(Cause::unsupported(format!(
                    "this link goes on with '{other}' after its 81 cells, which may be a rule"
                )));
            }
        };
        // A text ends at a lone star, and two stand for one.
        let mut text = String::new();
        while let Some(character) = rest
            .next()
            .filter(|&next| next != '*' || rest.next_if_eq(&'*').is_some())
        {
            text.push(character);
        }
        record.set_label(label, &text);
    }
    Ok(record)
}
