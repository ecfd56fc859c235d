//! Any board as people draw it: in tables, with labels, in source code.

use super::{CLASSIC, rows};

/// Each row as `row` writes it, from its number and its cells joined by `between`.
pub fn lines(
    board: &str,
    blank: &str,
    between: &str,
    row: impl Fn(usize, String) -> String,
) -> Vec<String> {
    let cells = |row: &str| {
        let cells: Vec<String> = row
            .chars()
            .map(|cell| cell.to_string().replace('.', blank))
            .collect();
        cells.join(between)
    };
    (1..)
        .zip(rows(board))
        .map(|(number, text)| row(number, cells(text)))
        .collect()
}

fn letter(number: usize) -> char {
    (b'@' + number as u8).into()
}

/// A board's own lines, and those around them.
pub struct Drawn {
    pub above: &'static str,
    pub rows: Vec<String>,
    pub below: &'static str,
}

pub const SHAPES: usize = 22;

pub fn drawn(shape: usize, board: &str) -> Drawn {
    let bare = |blank, between| lines(board, blank, between, |_, cells| cells);
    let rule = "+-------------------+\n";
    let (above, rows, below) = match shape {
        0 => ("", vec![board.into()], ""),
        1 => ("", vec![format!("17 {} 2.5", board.replace('.', "0"))], ""),
        2 => ("", bare(".", ""), ""),
        3 => ("", bare("0", " "), ""),
        4 => ("", bare("", ","), ""),
        5 => ("", bare("0", ";"), ""),
        6 => (
            rule,
            lines(board, ".", " ", |_, cells| format!("| {cells} |")),
            rule,
        ),
        7 => (
            "  1 2 3 4 5 6 7 8 9\n",
            lines(board, ".", " ", |n, cells| format!("{n} {cells}")),
            "",
        ),
        8 => (
            "   1 2 3 4 5 6 7 8 9\n",
            lines(board, ".", " ", |n, cells| {
                format!("{}  {cells}", letter(n))
            }),
            "",
        ),
        9 => (
            ",A,B,C,D,E,F,G,H,I\n",
            lines(board, "", ",", |n, cells| format!("{n},{cells}")),
            "",
        ),
        10 => (
            ",0,1,2,3,4,5,6,7,8\n",
            lines(board, "0", ",", |n, cells| format!("{},{cells}", n - 1)),
            "",
        ),
        11 => (
            "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|---|---|---|---|---|---|---|---|\n",
            lines(board, " ", " | ", |n, cells| {
                format!("| {} | {cells} |", letter(n))
            }),
            "",
        ),
        12 => (
            "| a | b | c | d | e | f | g | h | i |\n|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|\n",
            lines(board, " ", " | ", |_, cells| format!("| {cells} |")),
            "",
        ),
        13 => (
            "board = [\n",
            lines(board, "None", ", ", |_, cells| format!("    [{cells}],")),
            "]\n",
        ),
        14 => (
            "int grid[9][9] = {\n",
            lines(board, "-1", ", ", |_, cells| format!("  {{{cells}}},")),
            "};\n",
        ),
        15 => (
            "puzzle:\n",
            lines(board, "null", ", ", |_, cells| format!("  - [{cells}]")),
            "",
        ),
        16 => (
            "\\begin{tabular}{ccccccccc}\n",
            lines(board, " ", " & ", |_, cells| format!("{cells} \\\\")),
            "\\end{tabular}\n",
        ),
        17 => ("", vec![format!("{{\"unsolved\": \"{board}\"}}")], ""),
        18 => (
            "",
            lines(board, ".", "", |n, cells| format!("r{n}: {cells}")),
            "",
        ),
        19 => (
            "grid:\n",
            lines(board, "0", "\n  - ", |_, cells| format!("- - {cells}")),
            "",
        ),
        20 => (
            "String board =\n",
            lines(board, ".", "", |_, cells| format!("  \"{cells}\" +")),
            "",
        ),
        _ => ("", bare("_", "\t"), ""),
    };
    Drawn { above, rows, below }
}

/// One of each shape, for other tests to start from.
pub fn shapes() -> impl Iterator<Item = String> {
    (0..SHAPES).map(|shape| {
        let Drawn { above, rows, below } = drawn(shape, CLASSIC);
        format!("{above}{}\n{below}", rows.join("\n"))
    })
}
