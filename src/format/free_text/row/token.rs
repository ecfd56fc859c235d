use std::ops::Range;

use crate::format::text::cell_value;

pub type NineCells = [Token; 9];

/// A cell as it stands in its line. No row is too long for these positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    start: u16,
    end: u16,
    /// The cell's character, `EMPTY_FIELD`, or one of the constants below.
    pub symbol: u8,
}

impl Token {
    pub const SPACE: u8 = b' ';
    /// Several characters, as in a candidate grid.
    pub const GROUP: u8 = b'#';

    pub fn new(at: Range<usize>, symbol: u8) -> Self {
        Self {
            start: at.start as u16,
            end: at.end as u16,
            symbol,
        }
    }

    pub fn character(text: &[u8], at: usize) -> Self {
        Self::new(at..at + 1, text[at])
    }

    /// None unless the whole of `text[at]` stands for one cell.
    pub fn value(text: &[u8], at: Range<usize>) -> Option<Self> {
        let symbol = cell_value(&text[at.clone()])?;
        Some(match text[at.clone()] {
            // A data frame with empty cells writes `5.0`, of which only the digit is the cell.
            [_, b'.', b'0'] => Self::character(text, at.start),
            _ => Self::new(at, symbol),
        })
    }

    pub fn at(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn moved_right(self, by: usize) -> Self {
        let at = self.at();
        Self::new(at.start + by..at.end + by, self.symbol)
    }
}

pub fn exactly_nine(cells: impl IntoIterator<Item = Token>) -> Option<NineCells> {
    let mut cells = cells.into_iter();
    let mut nine = NineCells::default();
    for slot in &mut nine {
        *slot = cells.next()?;
    }
    cells.next().is_none().then_some(nine)
}
