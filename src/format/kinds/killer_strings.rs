//! These are the two strings in which forums pass killers on. The long one has a number for each cell, and the
//! short one a character.

use std::collections::BTreeMap;

use crate::board::{Board, Cage, Cell, CellSet, Grid, Rules};
use crate::format::record::{Kind, Layout};
use crate::format::text::{Line, runs};
use crate::format::{Cause, ReadError, Record};

/// In the short string, each of these points so many rows down and columns right, at a cell of the same cage.
const POINTERS: [(u8, isize, isize); 8] = [
    (b'<', 0, -1),
    (b'>', 0, 1),
    (b'^', -1, 0),
    (b'`', -1, -1),
    (b'v', 1, 0),
    (b'\'', -1, 1),
    (b',', 1, -1),
    (b'.', 1, 1),
];

/// A character's place here is the sum that it stands for. 0 is no sum.
const SUMS: &[u8; 46] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// None if the line does not begin with such a string. Words after it are its title.
pub fn read(line: &Line) -> Option<Result<Record, ReadError>> {
    let word = runs(line.plain(), |byte| {
        !byte.is_ascii_whitespace() && byte != b'"'
    })
    .next()?;
    let (rules, cages) = if let Some(numbers) = word.strip_prefix(b"3x3::k:") {
        (Rules::CLASSIC, of_numbers(line, numbers))
    } else if let Some(numbers) = word.strip_prefix(b"3x3:d:k:") {
        (Rules::CLASSIC.with_diagonals(), of_numbers(line, numbers))
    } else if is_of_pointers(word) {
        (Rules::CLASSIC, of_pointers(line, word))
    } else {
        return None;
    };
    let rest = &line.plain()[line.position_of(word) + word.len()..];
    let title = &rest[rest
        .iter()
        .take_while(|byte| b"\" \t#,;".contains(byte))
        .count()..];
    Some(cages.and_then(|cages| {
        let rules = rules
            .with_cages(cages)
            .map_err(|error| line.error(0, error))?;
        Ok(Record {
            title: line.label(title),
            ..Record::new(
                Board::new(rules, Grid::EMPTY),
                Kind::Killer,
                Layout::ReadOnly,
            )
        })
    }))
}

/// A number is 256 times the sum of its cell's cage, and the cage's own number. One under 256 is in no cage.
fn of_numbers(line: &Line, text: &[u8]) -> Result<Vec<Cage>, ReadError> {
    let fields = Vec::from_iter(runs(text, |byte| byte != b':').take(82));
    if let Some(extra) = fields.get(81) {
        return Err(line.error_in(
            extra,
            Cause::unsupported("this killer goes on after its 81 cells, which may be a rule"),
        ));
    }
    expect_all_cells(line, text, fields.len())?;
    let mut cages = BTreeMap::<u16, CellSet>::new();
    for (cell, field) in Cell::all().zip(fields) {
        let number = str::from_utf8(field)
            .ok()
            .and_then(|text| text.parse().ok());
        let number = number
            .ok_or_else(|| line.error_in(field, format!("this killer has no number for {cell}")))?;
        *cages.entry(number).or_default() |= CellSet::of(cell);
    }
    Ok(cages
        .range(256..)
        .map(|(number, &cells)| Cage {
            cells,
            sum: Some((number / 256) as u8),
        })
        .collect())
}

fn expect_all_cells(line: &Line, text: &[u8], count: usize) -> Result<(), ReadError> {
    let error = || {
        line.error(
            line.position_of(text) + text.len(),
            format!("this killer has {count} cells, not 81"),
        )
    };
    (count == 81).then_some(()).ok_or_else(error)
}

/// A classic board has dots too, and prose has `v`, so only the first four pointers tell. XML has no such word.
fn is_of_pointers(word: &[u8]) -> bool {
    let count = |test: &dyn Fn(&u8) -> bool| word.iter().filter(|byte| test(byte)).count();
    let is_pointer = |byte: &u8| POINTERS.iter().any(|(pointer, ..)| pointer == byte);
    (41..=120).contains(&word.len())
        && count(&|byte| b"<>^`".contains(byte)) >= 9
        && count(&|byte| SUMS.contains(byte)) >= 9
        && count(&|byte| !is_pointer(byte) && !SUMS.contains(byte)) <= 2
}

fn of_pointers(line: &Line, word: &[u8]) -> Result<Vec<Cage>, ReadError> {
    expect_all_cells(line, word, word.len())?;
    let pointer_at = |cell: Cell| {
        POINTERS
            .into_iter()
            .find(|&(pointer, ..)| pointer == word[cell.index()])
    };
    let next =
        |&cell: &Cell| pointer_at(cell).and_then(|(_, down, right)| cell.offset(down, right));
    let mut cages = BTreeMap::<Cell, Cage>::new();
    for cell in Cell::all() {
        // No cage is longer, so a way that goes on has run in a circle.
        let end = std::iter::successors(Some(cell), next)
            .take(81)
            .last()
            .unwrap_or(cell);
        let sum = SUMS.iter().position(|&symbol| symbol == word[end.index()]);
        let sum = sum.ok_or_else(|| {
            line.error_in(
                &word[end.index()..],
                format!("the cage of {cell} leads to no sum"),
            )
        })?;
        cages
            .entry(end)
            .or_insert(Cage::new([], Some(sum as u8).filter(|&sum| sum > 0)))
            .cells |= CellSet::of(cell);
    }
    // One cell with no sum is in no cage.
    Ok(cages
        .into_values()
        .filter(|cage| cage.sum.is_some() || cage.cells.len() > 1)
        .collect())
}
