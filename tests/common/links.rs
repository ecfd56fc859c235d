//! Links to web players, built without the product.

use serde_json::{Value, json};

use super::{CLASSIC, rows};

pub fn f_puzzles(change: impl Fn(&mut Value)) -> String {
    let cell = |cell: char| {
        cell.to_digit(10)
            .map_or(json!({}), |value| json!({"value": value, "given": true}))
    };
    let grid: Vec<Vec<Value>> = rows(CLASSIC)
        .iter()
        .map(|row| row.chars().map(cell).collect())
        .collect();
    let mut puzzle = json!({"size": 9, "title": "Friday", "grid": grid});
    puzzle["grid"][0][2] = json!({"value": 4});
    puzzle["grid"][0][3] = json!({"centerPencilMarks": [2, 6]});
    change(&mut puzzle);
    format!(
        "https://www.f-puzzles.com/?load={}",
        lz_str::compress_to_base64(&puzzle.to_string())
    )
}

pub fn coach(change: impl Fn(&mut Value)) -> String {
    let marks: Vec<&str> = (0..81)
        .map(|index| if index == 3 { "68" } else { "0" })
        .collect();
    let mut state = json!({
        "gridSize": 9,
        "title": "Friday",
        "givenDigits": CLASSIC.replace('.', "0"),
        "userDigits": format!("{:0<81}", "004"),
        "userCellCandidates": marks.join("-"),
    });
    change(&mut state);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(state.to_string().as_bytes(), 6);
    let code = data_encoding::BASE32HEX_NOPAD
        .encode(&packed)
        .to_lowercase();
    format!("https://sudoku.coach/en/play/SCv7_32_{code}")
}

/// The classic puzzle in SudokuPad's compact code, as an earlier release wrote it.
pub const COMPACT: &str = include_str!("../fixtures/sudokupad-1.txt");

/// One link of each kind, each with the classic's givens.
pub fn links() -> Vec<String> {
    let pad = COMPACT.to_string();
    vec![
        f_puzzles(|_| {}),
        f_puzzles(|_| {}).replace(
            "https://www.f-puzzles.com/?load=",
            "https://sudokupad.app/fpuzzles",
        ),
        coach(|_| {}),
        pad.replace(
            "https://sudokupad.app/scf",
            "https://sudokuexchange.com/play/?s=",
        ),
        pad,
        include_str!("../fixtures/sudokuwiki-1.txt").into(),
    ]
}
