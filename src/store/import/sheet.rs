//! One sheet of a workbook, as a grid of cells that each hold a digit, a blank or something else.

use std::fmt;

use crate::board::{Digit, DigitSet};
use crate::format::text::{cell_value, fold, is_cell};
use crate::format::{Cause, ReadError, limits};

/// A longer note is cut, since many rows may share one.
const LONGEST_NOTE: usize = 100;

/// A cell's row and column, from 0. It displays as `C7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Address {
    pub row: i32,
    pub column: i32,
}

impl Address {
    pub fn moved(self, down: i32, right: i32) -> Self {
        Self {
            row: self.row + down,
            column: self.column + right,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns =
            std::iter::successors(Some(self.column), |&at| (at >= 26).then(|| at / 26 - 1));
        let letters = Vec::from_iter(columns.map(|at| char::from(b'A' + (at % 26) as u8)));
        write!(
            f,
            "{}{}",
            String::from_iter(letters.iter().rev()),
            self.row + 1
        )
    }
}

/// A rectangle of cells, with both corners in it. It displays as `B2:J10`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Area {
    pub first: Address,
    pub last: Address,
}

impl Area {
    /// The smallest that holds all the cells. None if there are none.
    pub fn around(cells: impl IntoIterator<Item = Address>) -> Option<Self> {
        let join = |one: Self, other: Self| Self {
            first: Address {
                row: one.first.row.min(other.first.row),
                column: one.first.column.min(other.first.column),
            },
            last: Address {
                row: one.last.row.max(other.last.row),
                column: one.last.column.max(other.last.column),
            },
        };
        cells
            .into_iter()
            .map(|at| Self {
                first: at,
                last: at,
            })
            .reduce(join)
    }

    /// The numbers of rows and of columns.
    pub fn size(self) -> [i32; 2] {
        [
            self.last.row - self.first.row + 1,
            self.last.column - self.first.column + 1,
        ]
    }

    pub fn widened(self, by: i32) -> Self {
        Self {
            first: self.first.moved(-by, -by),
            last: self.last.moved(by, by),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first.row <= other.last.row
            && other.first.row <= self.last.row
            && self.first.column <= other.last.column
            && other.first.column <= self.last.column
    }

    pub fn cells(self) -> impl Iterator<Item = Address> + Clone {
        let columns = self.first.column..=self.last.column;
        (self.first.row..=self.last.row)
            .flat_map(move |row| columns.clone().map(move |column| Address { row, column }))
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.first, self.last)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Value {
    /// The file does not mention the cell.
    Nothing,
    /// The cell is empty, but the file stores it, as it does one with a border or a colour.
    Formatted,
    Digit(Digit),
    /// A zero, a dot or the like.
    Blank,
    /// Several rising digits, such as 126. They are candidates only in a grid with no empty cell.
    Digits(DigitSet),
    /// A formula whose result was not stored in the file.
    Uncalculated,
    Other,
}

impl Value {
    pub fn of(text: &str) -> Self {
        let symbols = Vec::from_iter(text.trim().chars().take(10).map(fold));
        match (cell_value(&symbols), DigitSet::from_ascii(&symbols)) {
            _ if symbols.is_empty() => Self::Formatted,
            (Some(symbol), _) => Digit::from_ascii(symbol).map_or(Self::Blank, Self::Digit),
            (None, Some(digits)) if symbols.is_sorted() => Self::Digits(digits),
            _ => Self::Other,
        }
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::Nothing | Self::Formatted)
    }

    /// Whether it plainly stands for a cell of a board.
    pub fn is_of_a_board(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Blank)
    }
}

pub struct Sheet {
    name: String,
    /// The area that the file says is in use.
    pub stated_extent: Option<Area>,
    pub values: Vec<(Address, Value)>,
    /// The cells that hold more than one digit or blank.
    pub texts: Vec<(Address, String)>,
    text_bytes: usize,
}

impl Sheet {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            stated_extent: None,
            values: Vec::new(),
            texts: Vec::new(),
            text_bytes: 0,
        }
    }

    pub fn put(&mut self, at: Address, value: Value) -> Result<(), ReadError> {
        if self.values.len() == limits::SHEET_CELLS {
            return Err(limits::workbook_too_large());
        }
        self.values.push((at, value));
        Ok(())
    }

    pub fn put_text(&mut self, at: Address, text: &str) -> Result<(), ReadError> {
        let value = Value::of(text);
        if matches!(value, Value::Digits(_) | Value::Other) {
            let kept: String = if may_hold_a_board(text) {
                text.into()
            } else {
                text.chars().take(LONGEST_NOTE).collect()
            };
            self.text_bytes += kept.len() + size_of::<(Address, String)>();
            if self.text_bytes > limits::UNPACKED_BYTES {
                return Err(limits::workbook_too_large());
            }
            self.texts.push((at, kept));
        }
        self.put(at, value)
    }

    /// The error of one board, which names the sheet and a cell or an area, as in `Week 2!C7`.
    pub fn error(&self, place: impl fmt::Display, cause: impl Into<Cause>) -> ReadError {
        ReadError::of_board(cause.into().at(&format!("{}!{place}", self.name)))
    }

    pub fn uncalculated(&self, at: Address) -> ReadError {
        let cause = "this formula has no stored value: open the workbook in a spreadsheet, and save it again";
        self.error(at, cause)
    }
}

/// How many of the first characters of a text could be cells of a board.
pub fn cells_in(text: &str) -> usize {
    text.chars()
        .take(1000)
        .map(fold)
        .filter(|&symbol| is_cell(symbol))
        .count()
}

/// Whether a text could be a link, a board, or one row of a board.
pub fn may_hold_a_board(text: &str) -> bool {
    let cells = cells_in(text);
    // A board that was typed into a number's cell is rounded, as in `5.30070E+80`.
    let is_rounded = cells >= 3 && text.contains("E+");
    let start = text.get(..8).unwrap_or_default();
    let is_link = ["http", "SCv7"].iter().any(|word| start.starts_with(word));
    is_link || is_rounded || cells >= 9 && cells * 4 >= text.len().min(1000)
}
