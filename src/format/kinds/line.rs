//! A board on one line, with whatever stands around it: labels, ratings, hashes, a solution, a link.

use std::ops::Range;

use super::candidates;
use crate::board::Grid;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::scan::{
    Line, Parsed, Scanner, fields, is_cell, is_date, is_separator, odd_blank, runs,
};
use crate::format::{ReadError, Record};

/// A word this long, if mostly cells, is a board or a damaged one. Hashes and numbers are shorter.
const BOARD_LIKE: usize = 41;
const LEVELS: [&str; 9] = [
    "easy",
    "simple",
    "medium",
    "intermediate",
    "hard",
    "expert",
    "evil",
    "fiendish",
    "diabolical",
];
const LINKS: [(&str, &str); 4] = [
    ("f-puzzles.com", "f-puzzles"),
    ("sudokupad", "SudokuPad"),
    ("crackingthecryptic.com", "SudokuPad"),
    ("fpuzzlesN4", "f-puzzles"),
];

pub fn write(record: &Record) -> String {
    format!("{}\n", record.board.givens())
}

/// A plain line is 81 digits and dots, then nothing, or one of these and then anything at all.
pub fn ends_plain_board(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'#' | b'|')
}

pub fn takes_plain_lines(scanner: &Scanner<'_>) -> bool {
    scanner.column.is_none_or(|column| column.index == 0)
}

pub fn read_plain(scanner: &mut Scanner<'_>, line: &Line) -> bool {
    let Some((cells, rest)) = line.raw().split_first_chunk::<81>() else {
        return false;
    };
    let is_plain = rest.first().is_none_or(|&byte| ends_plain_board(byte))
        && cells.iter().fold(true, |plain, &byte| {
            plain & (byte.is_ascii_digit() | (byte == b'.'))
        })
        && takes_plain_lines(scanner);
    is_plain && {
        let board = Record::new(
            Grid::from_ascii(cells),
            Kind::Line,
            Layout::Run(line.extent().start),
        );
        let board = Ok(with_surroundings(scanner, line, 0..81, board));
        scanner.accept(Some(Parsed { end: 1, board }))
    }
}

pub fn read(scanner: &mut Scanner<'_>, line: &Line) -> bool {
    let parsed = parse(scanner, line).map(|board| Parsed { end: 1, board });
    let link = LINKS
        .iter()
        .find(|(host, _)| memchr::memmem::find(line.plain(), host.as_bytes()).is_some());
    match link.filter(|_| !line.trimmed().contains(&b' ')) {
        Some((_, name)) if parsed.as_ref().is_none_or(|parsed| parsed.board.is_err()) => {
            scanner.skip(1);
            scanner.refuse(line.error(
                0,
                &format!("{name} links are not read: they mostly hold variant rules"),
            ));
            true
        }
        _ => scanner.accept(parsed),
    }
}

pub fn parse(scanner: &mut Scanner<'_>, line: &Line) -> Option<Result<Record, ReadError>> {
    let mut text = line.plain();
    if let Some(column) = scanner
        .column
        .filter(|column| text.contains(&column.delimiter))
    {
        text = &text[fields(text, column.delimiter).nth(column.index)?];
    }
    // The first word decides, so that a damaged puzzle is never replaced by the solution after it.
    for word in words(text) {
        let start = line.position_of(word);
        let at = start..start + word.len();
        if is_rounded_number(&line.plain()[at.end - 1..]) {
            return Some(Err(line.error(
                start,
                "a spreadsheet has rounded this board to a number: store it as text",
            )));
        }
        if is_board_like(word) {
            let board = match word.len() {
                729 => candidates::from_line(line, start),
                _ => from_word(line, word),
            };
            return Some(board.map(|board| with_surroundings(scanner, line, at, board)));
        }
    }
    separated(line, text).map(|board| {
        board.map(|board| Record {
            extent: line.extent(),
            ..board
        })
    })
}

/// In a list, what is left of a board must not pass for a title.
pub fn read_fragment(scanner: &mut Scanner<'_>, line: &Line) -> bool {
    let text = line.trimmed();
    let has_digit = |word: &[u8]| word.iter().any(u8::is_ascii_digit);
    let is_fragment = |word: &[u8]| {
        let cells = word.iter().filter(|&&byte| is_cell(byte)).count();
        let is_whole_line = word.len() == text.len() && cells == word.len() && word.len() >= 3;
        (is_whole_line || (word.len() >= 14 && cells * 10 >= word.len() * 9))
            && (has_digit(word) || word.starts_with(b"..."))
    };
    let error = match (words(text).find(|word| is_fragment(word)), scanner.column) {
        (Some(word), _) if (scanner.in_list || word.len() >= 20) && !is_date(word) => {
            from_word(line, word).err()
        }
        (_, Some(column)) if has_digit(text) && text.contains(&column.delimiter) => {
            let at = fields(line.plain(), column.delimiter)
                .nth(column.index)
                .map_or(0, |field| field.start);
            Some(line.error(at, "the puzzle column holds no board"))
        }
        _ => None,
    };
    scanner.accept(error.map(|error| Parsed {
        end: 1,
        board: Err(error),
    }))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_link = memchr::memmem::find(text, b"://").is_some();
    runs(text, move |byte| {
        !(is_separator(byte) || b"#=/&+<>`".contains(&byte) || (is_link && byte == b'?'))
    })
}

pub fn is_board_like(word: &[u8]) -> bool {
    let is_decoration = !word.iter().any(u8::is_ascii_digit)
        && (word.first() != Some(&b'.') || word.contains(&b'-'));
    let is_hash = word.iter().all(u8::is_ascii_hexdigit)
        && word
            .iter()
            .filter(|byte| byte.is_ascii_alphabetic())
            .count()
            > 5;
    word.len() >= BOARD_LIKE
        && (word.iter().filter(|&&byte| is_cell(byte)).count() * 5 >= word.len() * 4
            || word.len() == 256)
        && (!is_decoration || (word.len() == 81 && word[0].is_ascii_alphabetic()))
        && !is_hash
}

/// The end of something like `7.009E+80`.
fn is_rounded_number(text: &[u8]) -> bool {
    matches!(text, [b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9', ..])
}

/// The board in `word`, a slice of the line.
pub fn from_word(line: &Line, word: &[u8]) -> Result<Record, ReadError> {
    let start = line.position_of(word);
    if word.len() == 256 {
        return Err(super::other_sizes::refusal(line, 16));
    }
    let cells: Vec<Range<usize>> = (start..start + word.len().min(1000))
        .map(|at| at..at + 1)
        .collect();
    // A mark that ends words has cut the board in two.
    if word.len() < 81
        && matches!(line.plain().get(start + word.len()..), Some([mark, next, ..]) if !b",;\t".contains(mark) && *mark != b' ' && is_cell(*next))
    {
        return Err(line.stray(start + word.len()));
    }
    from_cells(line, &cells, word.len())
}

/// 81 cells with something between them: commas, spaces, or a mark after each row.
fn separated(line: &Line, text: &[u8]) -> Option<Result<Record, ReadError>> {
    let start = line.position_of(text);
    let is_gap = |byte: u8| is_separator(byte) || byte == b'/';
    let strays = text
        .iter()
        .filter(|&&byte| !is_gap(byte) && !is_cell(byte))
        .count();
    if text.len() > 2000
        || strays > 2
        || !text
            .iter()
            .any(|byte| byte.is_ascii_digit() || *byte == b'.')
    {
        return None;
    }
    let delimiter = b",;\t"
        .iter()
        .find(|&delimiter| text.iter().filter(|&byte| byte == delimiter).count() >= 70);
    let mut cells: Vec<Range<usize>> = (0..text.len())
        .filter(|&at| !is_gap(text[at]))
        .map(|at| at..at + 1)
        .collect();
    if let Some(&delimiter) = delimiter.filter(|_| cells.len() < 81 && !text.contains(&b'[')) {
        cells = fields(text, delimiter).collect();
    } else if runs(text, |byte| !is_gap(byte)).count() == 9 && cells.len() < 72
        || text.contains(&b'-') && !text.iter().any(u8::is_ascii_digit)
    {
        // A row of a candidate grid, or of its frame.
        return None;
    }
    if cells.len() == 162 || (cells.len() == 82 && cells[81].is_empty()) {
        cells.truncate(81);
    }
    let cells: Vec<_> = cells
        .into_iter()
        .map(|cell| start + cell.start..start + cell.end)
        .collect();
    (cells.len() >= 60).then(|| from_cells(line, &cells, cells.len()))
}

/// `count` is the number of cells, of which `cells` may be only the first.
fn from_cells(line: &Line, cells: &[Range<usize>], count: usize) -> Result<Record, ReadError> {
    let symbol = |cell: &Range<usize>| match line.plain()[cell.clone()] {
        [] | [b' '] => Ok(b' '),
        [symbol] if is_cell(symbol) => Ok(symbol),
        _ => Err(line.stray(cell.end - 1)),
    };
    let symbols = cells.iter().map(symbol).collect::<Result<Vec<u8>, _>>()?;
    if let Some(odd) = odd_blank(&symbols[..symbols.len().min(90)]) {
        return Err(line.stray(cells[odd].start));
    }
    let Ok(symbols) = <&[u8; 81]>::try_from(&symbols[..]) else {
        let at = cells.get(81).map_or_else(
            || cells.last().map_or(0, |last| last.end),
            |extra| extra.start,
        );
        return Err(line.error(at, &format!("this board has {count} cells, not 81")));
    };
    let spans = cells.iter().map(|cell| line.span(cell.clone())).collect();
    let layout = Layout::Cells(Box::new(Cells {
        spans,
        default_blank: ".",
        quote: None,
    }));
    Ok(Record::new(Grid::from_ascii(symbols), Kind::Line, layout))
}

fn with_surroundings(
    scanner: &mut Scanner<'_>,
    line: &Line,
    board: Range<usize>,
    mut record: Record,
) -> Record {
    record.extent = line.extent();
    let before = &line.plain()[..board.start];
    let after = &line.plain()[board.end..];
    if before.is_empty() && after.is_empty() {
        return record;
    }
    let label = &after[after
        .iter()
        .take_while(|&&byte| is_separator(byte) || b"#/".contains(&byte))
        .count()..];
    let is_data = |byte: &u8| b",;=\t".contains(byte);
    if label.first().is_some_and(|&first| !is_cell(first)) && !label.iter().any(is_data) {
        record.title = line.label(label);
    } else {
        scanner.passed_over_text |= label.iter().any(u8::is_ascii_alphanumeric);
    }
    scanner.passed_over_text |= before.iter().any(u8::is_ascii_alphanumeric);
    let names_level = || {
        LEVELS.iter().any(|level| {
            runs(label, |byte| byte.is_ascii_alphabetic())
                .any(|word| word.eq_ignore_ascii_case(level.as_bytes()))
        })
    };
    record.annotated = before.iter().chain(after).any(u8::is_ascii_digit) || names_level();
    record
}
