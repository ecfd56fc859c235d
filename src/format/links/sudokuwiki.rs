//! SudokuWiki's `S9B` code: two base-36 characters for each cell.

use crate::board::{Board, Cell, Digit, DigitSet, Grid, Rules, Square};
use crate::format::kinds::{solo, variants};
use crate::format::{Cause, Record};

/// Added to an entry's digit, and to the bits of the candidates.
const ENTRY: u16 = 9;
const CANDIDATES: u16 = 18;

/// The site expects candidates in every empty cell, so all nine stand for no marks.
pub fn write(record: &Record) -> String {
    let board = &record.board;
    let mut link = String::from("https://www.sudokuwiki.org/sudoku.htm?bd=S9B");
    for cell in Cell::all() {
        let value = match board.get(cell) {
            Square::Given(digit) => digit.get().into(),
            Square::Entry(digit) => u16::from(digit.get()) + ENTRY,
            Square::Empty if board.marks(cell).is_empty() => DigitSet::ALL.bits() + CANDIDATES,
            Square::Empty => board.marks(cell).bits() + CANDIDATES,
        };
        link.extend(
            [value / 36, value % 36]
                .into_iter()
                .filter_map(|place| char::from_digit(place.into(), 36)),
        );
    }
    link + "\n"
}

/// The board of a link to a page for a variant, or why there is none. None for the classic page. `code` and
/// `map` are the link's `bd` and `jigmap`.
pub fn read_variant(page: &str, code: &str, map: Option<&str>) -> Option<Result<Record, Cause>> {
    let name = variants::letters_of(page.split('.').next().unwrap_or_default().as_bytes());
    let rules = match (name.as_str(), variants::rule_named(&name)) {
        ("" | "sudoku" | "sudokumobile", _) => return None,
        ("sudokux", _) => Ok(Rules::CLASSIC.with_diagonals()),
        (_, Some("windoku")) => Rules::CLASSIC.with_windows().map_err(Cause::from),
        (_, Some("jigsaw")) => match map {
            Some(map) => Rules::of_labels(map.as_bytes())
                .filter(|rules| rules.size() == 9)
                .ok_or("the jigmap of this link does not make 9 regions of 9 cells".into()),
            None => Err(Cause::unsupported(
                "this link names its jigsaw's regions from a table on SudokuWiki, and has no jigmap",
            )),
        },
        (_, Some("killer")) if code.contains(',') => return Some(read_killer(code)),
        (_, Some(rule)) => Err(variants::refusal(rule)),
        _ => Err(Cause::unsupported(
            "this link is to a page of SudokuWiki whose rules ninefold does not know",
        )),
    };
    Some(rules.and_then(|rules| {
        let packed = || {
            Cause::unsupported(format!(
                "this {} link is read only with its 81 plain digits",
                rules.kind()
            ))
        };
        let givens = rules.parse_grid(code).ok_or_else(packed)?;
        Ok(Board::new(rules, givens).into())
    }))
}

/// The code is 81 colours, a comma, and 81 sums of two digits. Cells of one colour that touch are a cage.
fn read_killer(code: &str) -> Result<Record, Cause> {
    let (colours, sums) = code.split_once(',').unwrap_or_default();
    let (colours, sums) = (colours.as_bytes(), sums.as_bytes());
    if (colours.len(), sums.len()) != (81, 2 * 81)
        || !colours.iter().chain(sums).all(u8::is_ascii_digit)
    {
        return Err("this killer link does not have 81 colours and 81 sums of two digits".into());
    }
    let labels = solo::joined_parts(
        9,
        solo::neighbours(9).filter(|&(one, other)| colours[one] == colours[other]),
    );
    let sums = Vec::from_iter(
        sums.chunks(2)
            .map(|pair| 10 * (pair[0] - b'0') + (pair[1] - b'0')),
    );
    Ok(Board::new(
        solo::with_labelled_cages(&Rules::CLASSIC, &labels, &sums)?,
        Grid::EMPTY,
    )
    .into())
}

pub fn read(code: &str) -> Result<Record, Cause> {
    let code = code.to_ascii_uppercase();
    let cells = match code.as_bytes() {
        [b'S', b'9', b'B', cells @ ..] => cells,
        [b'X', b'9', ..] => return Err(variants::refusal("diagonal")),
        [b'W', b'9', ..] => return Err(variants::refusal("windoku")),
        [b'J', b'9', ..] => return Err(variants::refusal("jigsaw")),
        [b'L' | b'M', b'9', ..] => return Err(variants::refusal("killer")),
        _ => return Err("this SudokuWiki link holds neither 81 digits nor an S9B code".into()),
    };
    if cells.len() != 2 * 81 {
        return Err(format!("this link has {} cells, not 81", cells.len() / 2).into());
    }
    let mut board = Board::default();
    for (cell, pair) in Cell::all().zip(cells.chunks(2)) {
        let value = pair.iter().try_fold(0, |value, &place| {
            Some(value * 36 + char::from(place).to_digit(36)? as u16)
        });
        let square = |value: u16, kind: fn(Digit) -> Square| {
            Digit::new(value as u8).map_or(Square::Empty, kind)
        };
        match value {
            Some(given @ ..=ENTRY) => board.set(cell, square(given, Square::Given)),
            Some(entry @ ..=CANDIDATES) => board.set(cell, square(entry - ENTRY, Square::Entry)),
            Some(marks) if marks - CANDIDATES == DigitSet::ALL.bits() => {}
            Some(marks) if marks - CANDIDATES < DigitSet::ALL.bits() => {
                board.set_marks(cell, DigitSet::from_bits(marks - CANDIDATES))
            }
            _ => return Err(format!("this link is damaged at {cell}").into()),
        }
    }
    Ok(board.into())
}
