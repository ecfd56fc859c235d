//! A grid with no frame whose blank is the space. Editors trim its rows, so they are padded.

use super::lines::{Lines, Parsed};
use super::nine_rows::{self, Unclear};
use crate::board::Grid;
use crate::format::Record;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::Line;

const MOST_LINES: usize = 40;

/// The columns at which the nine cells may stand, narrowest first.
const SPACINGS: [[usize; 9]; 6] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [0, 1, 2, 4, 5, 6, 8, 9, 10],
    [0, 2, 4, 6, 8, 10, 12, 14, 16],
    [1, 3, 5, 7, 9, 11, 13, 15, 17],
    [0, 2, 4, 7, 9, 11, 14, 16, 18],
    [0, 2, 4, 8, 10, 12, 16, 18, 20],
];

pub fn parse(source: &mut Lines<'_>, from: usize) -> Option<Parsed> {
    let is_row = |line: &Line| {
        line.plain().len() < 30
            && line
                .plain()
                .iter()
                .all(|byte| matches!(byte, b'1'..=b'9' | b' '))
    };
    let digits = |line: &Line| {
        line.plain()
            .iter()
            .filter(|byte| byte.is_ascii_digit())
            .count()
    };
    let mut lines = Vec::new();
    while let Some(next) = source
        .peek(from + lines.len())
        .filter(|next| is_row(&next.line) && lines.len() < MOST_LINES)
    {
        lines.push(next.line.clone());
        if lines.len() == 9 && lines.iter().all(|line| digits(line) == 0) {
            return None;
        }
    }
    let filled = || lines.iter().filter(|line| digits(line) > 0);
    // One short row among full ones is damage, and numbers in a column are no grid at all.
    let has_inner_space = filled().any(|line| line.plain().trim_ascii_end().contains(&b' '));
    // Digits one space apart from the left edge on have lost their blanks, as text from a web page does.
    let is_squeezed = |line: &Line| {
        line.plain()
            .trim_ascii_end()
            .iter()
            .enumerate()
            .all(|(at, &byte)| (byte == b' ') == (at % 2 == 1))
    };
    let has_blanks = has_inner_space && !filled().all(is_squeezed);
    if filled().filter(|line| digits(line) < 9).count() < 2 || !has_blanks {
        return None;
    }
    let doubtful: Vec<bool> = lines.iter().map(|line| digits(line) == 0).collect();
    let picked = match nine_rows::pick(&doubtful, lines[0].number() == 1, lines.len() == MOST_LINES)
    {
        Ok(picked) => picked,
        Err(unclear @ Unclear::Edges) if filled().count() >= 5 => {
            return Some(Parsed {
                end: from + lines.len(),
                board: Err(lines[0].error(0, &unclear.cause(0))),
            });
        }
        Err(_) => return None,
    };
    let rows: Vec<&Line> = picked.iter().map(|&row| &lines[row]).collect();
    let misfit = |columns: &[usize; 9]| {
        let misplaced = |row: &Line| {
            (0..row.plain().len()).find(|at| row.plain()[*at] != b' ' && !columns.contains(at))
        };
        rows.iter()
            .enumerate()
            .filter_map(|(index, row)| Some((index, misplaced(row)?)))
            .collect::<Vec<_>>()
    };
    let columns = SPACINGS
        .iter()
        .min_by_key(|columns| misfit(columns).len())?;
    let board = if let Some(&(row, at)) = misfit(columns).first() {
        Err(rows[row].error(at, "this digit is in none of the grid's nine columns"))
    } else {
        let places = || rows.iter().flat_map(|row| columns.map(|at| (row, at)));
        let symbols: Vec<u8> = places()
            .map(|(row, at)| row.plain().get(at).copied().unwrap_or(b' '))
            .collect();
        let spans = places().map(|(row, at)| row.span(at..at + 1)).collect();
        let layout = Layout::Cells(Box::new(Cells {
            spans,
            default_blank: " ",
            quote: None,
        }));
        let board = Record::new(
            Grid::from_ascii(symbols[..].try_into().ok()?),
            Kind::Grid,
            layout,
        );
        Ok(Record {
            extent: rows[0].extent().start..rows[8].extent().end,
            ..board
        })
    };
    Some(Parsed {
        end: from + picked[8] + 1,
        board,
    })
}
