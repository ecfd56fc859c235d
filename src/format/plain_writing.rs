//! The text of one board in each of the plain formats.

use super::{Record, printable};
use crate::board::{Board, Cell, Grid};

pub const PUZZLE: &str = "[Puzzle]";
pub const STATE: &str = "[State]";
pub const MARKS: &str = "[PencilMarks]";
pub const COLOURS: &str = "[Colours]";
/// Above the boards of a CSV file when there are several, each then as a line.
pub const DATA_SET_HEADER: &str = "puzzle\n";

/// `form` with a cell of the grid in place of each `_`.
fn filled_in(form: &str, grid: impl ToString) -> String {
    let grid = grid.to_string();
    let mut cells = grid.chars();
    let fill = |character| {
        if character == '_' {
            cells.next()
        } else {
            Some(character)
        }
    };
    form.chars().filter_map(fill).collect()
}

fn bare_rows(grid: &Grid) -> String {
    filled_in(&["_________"; 9].join("\n"), grid)
}

pub fn line(record: &Record) -> String {
    format!(
        "{}\n",
        record.board.rules().grid_text(record.board.givens())
    )
}
pub fn grid(record: &Record) -> String {
    let title = record
        .title
        .as_ref()
        .map(|title| format!("% {}\n", printable(title)));
    let rules = record.board.rules();
    let (height, width) = rules
        .kind()
        .box_shape()
        .unwrap_or((rules.size(), rules.size()));
    let row = vec![vec!["_"; width].join(" "); rules.size() / width].join(" | ") + "\n";
    let rule = row.replace(['_', ' '], "-").replace('|', "+");
    let form = vec![row.repeat(height); rules.size() / height].join(&rule);
    title.unwrap_or_default() + &filled_in(&form, rules.grid_text(record.board.givens()))
}

pub fn json(record: &Record) -> String {
    let row = ["\"_\""; 9].join(",");
    filled_in(
        &format!("[[{}]]\n", [&*row; 9].join("],\n [")),
        record.board.givens(),
    )
}

pub fn sheet(record: &Record) -> String {
    filled_in(&"_,_,_,_,_,_,_,_,_\n".repeat(9), record.board.givens()).replace('.', "")
}

pub fn sdk(record: &Record) -> String {
    let named = [("#A ", &record.author), ("#D ", &record.title)];
    let named = named
        .into_iter()
        .filter_map(|(header, text)| Some(format!("{header}{}", text.as_ref()?)));
    let mut parts: Vec<String> = named
        .chain(record.headers.iter().cloned())
        .map(|header| printable(&header))
        .collect();
    let board = &record.board;
    parts.push(if board.is_played() {
        with_sections(board)
    } else {
        bare_rows(board.givens())
    });
    parts.join("\n") + "\n"
}

/// The board under a `[Puzzle]` heading, and the sections that it needs.
pub fn with_sections(board: &Board) -> String {
    let mut parts = vec![PUZZLE.to_string(), bare_rows(board.givens())];
    parts.extend(board.is_played().then(|| state_section(board)));
    parts.extend(board.has_marks().then(|| marks_section(board)));
    parts.extend(board.has_colours().then(|| colours_section(board)));
    parts.join("\n")
}

pub fn state_section(board: &Board) -> String {
    format!("{STATE}\n{}", bare_rows(board.digits()))
}

pub fn marks_section(board: &Board) -> String {
    let marks: Vec<String> = Cell::all().map(|cell| board.marks(cell).join("")).collect();
    format!(
        "{MARKS}\n{}",
        marks
            .chunks(9)
            .map(|row| row.join(","))
            .collect::<Vec<_>>()
            .join("\n")
    )
}

pub fn colours_section(board: &Board) -> String {
    format!("{COLOURS}\n{}", bare_rows(board.colours()))
}
