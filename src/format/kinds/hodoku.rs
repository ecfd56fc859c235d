//! HoDoKu's library line: `:technique:digits:board:deleted:eliminations:placements:extra`.
//!
//! It stores marks as the legal candidates that were deleted, so none deleted reads as no marks.

use crate::board::{Board, Cell, Digit, Square};
use crate::format::record::{Kind, Layout};
use crate::format::text::{Line, runs};
use crate::format::{ReadError, Record};

pub fn write(record: &Record) -> String {
    format!(":0000:x:{}::\n", board_and_deleted(&record.board))
}

pub fn board_and_deleted(board: &Board) -> String {
    let square = |cell| match board.get(cell) {
        Square::Empty => ".".to_string(),
        Square::Given(digit) => digit.to_string(),
        Square::Entry(digit) => format!("+{digit}"),
    };
    let mut deleted = Vec::new();
    // In a board that is only partly marked, an unmarked cell has lost nothing.
    for cell in board
        .empty_cells()
        .iter()
        .filter(|&cell| !board.marks(cell).is_empty())
    {
        let gone = board.legal_digits(cell) - board.marks(cell);
        deleted.extend(
            gone.iter()
                .map(|digit| format!("{digit}{}{}", cell.row() + 1, cell.column() + 1)),
        );
    }
    deleted.sort();
    format!(
        "{}:{}",
        Cell::all().map(square).collect::<String>(),
        deleted.join(" ")
    )
}

/// Whether the marks would be read back as they are.
pub fn holds_marks(board: &Board) -> bool {
    let mut read_back = Board::from(*board.digits());
    read_back.mark_legal_digits();
    let is_held = |cell| {
        let marks = board.marks(cell);
        let legal = read_back.marks(cell);
        (marks - legal).is_empty() && marks.is_empty() == legal.is_empty()
    };
    !board.has_marks()
        || (Cell::all().all(is_held)
            && Cell::all().any(|cell| board.marks(cell) != read_back.marks(cell)))
}

pub fn read(line: &Line) -> Option<Result<Record, ReadError>> {
    let text = line.trimmed().strip_prefix(b":")?;
    let fields: Vec<&[u8]> = text.splitn(5, |&byte| byte == b':').collect();
    let [technique, _, cells, deleted, rest] = fields[..] else {
        return None;
    };
    if !technique.first().is_some_and(u8::is_ascii_digit) {
        return None;
    }
    let has_step = technique != b"0000" || rest.iter().any(u8::is_ascii_digit);

    let fields = line.span(line.position_of(cells)..line.position_of(deleted) + deleted.len());
    let layout = Layout::Hodoku(fields.at..fields.at + fields.len as usize);
    let board = parse(line, cells, deleted).map(|board| Record {
        extent: line.extent(),
        annotated: has_step,
        has_other_text: has_step,
        ..Record::new(board, Kind::Hodoku, layout)
    });
    Some(board)
}

fn parse(line: &Line, cells: &[u8], deleted: &[u8]) -> Result<Board, ReadError> {
    let start = line.position_of(cells);
    let mut board = Board::default();
    let mut places = Cell::all();
    for (at, &symbol) in cells.iter().enumerate() {
        let is_entry = at > 0 && cells[at - 1] == b'+';
        let square = match (Digit::from_ascii(symbol), symbol) {
            (Some(digit), _) if is_entry => Square::Entry(digit),
            (Some(digit), _) => Square::Given(digit),
            (None, b'+') if !is_entry => continue,
            (None, b'.' | b'0') if !is_entry => Square::Empty,
            _ => return Err(line.stray(start + at)),
        };
        board.set(
            places
                .next()
                .ok_or_else(|| line.error(start + at, "this board has more than 81 cells"))?,
            square,
        );
    }
    if let Some(missing) = places.next() {
        return Err(line.error(
            start + cells.len(),
            format!("this board has {} cells, not 81", missing.index()),
        ));
    }
    if !deleted.trim_ascii().is_empty() {
        board.mark_legal_digits();
    }
    for word in runs(deleted, |byte| byte != b' ') {
        let digits: Vec<Option<Digit>> = word
            .iter()
            .take(4)
            .map(|&byte| Digit::from_ascii(byte))
            .collect();
        let [Some(digit), Some(row), Some(column)] = digits[..] else {
            return Err(line.error_in(
                word,
                "a deleted candidate is three digits: itself, its row and its column",
            ));
        };
        let cell = Cell::numbered(row, column);
        board.set_marks(cell, board.marks(cell).without(digit));
    }
    Ok(board)
}
