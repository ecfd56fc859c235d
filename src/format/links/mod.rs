//! This module reads and writes the links of web players. It tells which player a link is for, and each
//! player has a file.

mod coach;
mod f_puzzles;
pub mod sudokupad;
pub mod sudokuwiki;

use percent_encoding::percent_decode;

use super::{Cause, Record};

const SUDOKUPAD_HOSTS: [&str; 2] = ["sudokupad.", "crackingthecryptic.com"];

/// The puzzle in a word, or why there is none. None if the word is no link of ours, or holds its
/// board as 81 plain cells.
pub fn read(written: &[u8]) -> Option<Result<Record, Cause>> {
    let word = percent_decode(written).decode_utf8_lossy();
    // It is cut before it is decoded, since a title in the path may hold these marks.
    let address = written
        .split(|byte| b"?#".contains(byte))
        .next()
        .unwrap_or_default();
    let address = percent_decode(address).decode_utf8_lossy();
    // A link that another site forwards to is all in that one's parameters.
    let path_on = |host: &str| {
        let forwarded = || word.split_once(host)?.1.split(['?', '#', '&']).next();
        let rest = address
            .split_once(host)
            .map(|(_, rest)| rest)
            .or_else(forwarded)?;
        Some(rest.split_once('/')?.1)
    };
    let after = |marker: &str| Some(word.split_once(marker)?.1);
    let parameter = |name: &str| {
        ['?', '&']
            .iter()
            .find_map(|mark| after(&format!("{mark}{name}="))?.split(['&', '#']).next())
    };
    let is_plain = |value: &str| {
        value.len() >= 60
            && value
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b".-_".contains(&byte))
    };

    if let Some(code) = after("SCv7_32_") {
        Some(coach::read(code))
    } else if word.contains("sudoku.coach/") && word.contains("/s/") {
        Some(Err(on_a_server("sudoku.coach")))
    } else if let Some(payload) = parameter("load").filter(|_| word.contains("f-puzzles")) {
        Some(f_puzzles::read(payload))
    } else if word.contains("f-puzzles") && parameter("id").is_some() {
        Some(Err(on_a_server("f-puzzles")))
    } else if let Some(path) = SUDOKUPAD_HOSTS.into_iter().find_map(path_on) {
        let id = parameter("puzzleid")
            .or(path.strip_prefix("sudoku/"))
            .or(Some(path))
            .filter(|id| !id.is_empty() && !is_plain(id))?;
        Some(sudokupad::read(id).unwrap_or_else(|| Err(on_a_server("SudokuPad"))))
    } else if word.starts_with("fpuzzlesN4") || word.starts_with("fpuzN4") {
        sudokupad::read(&word)
    } else if let Some(board) = path_on("sudokuwiki.")
        .zip(parameter("bd"))
        .and_then(|(page, code)| sudokuwiki::read_variant(page, code, parameter("jigmap")))
    {
        Some(board)
    } else if let Some(code) = parameter("bd").filter(|code| !is_plain(code)) {
        Some(sudokuwiki::read(code))
    } else if (word.starts_with("S9B") || word.starts_with("s9b")) && word.len() > 100 {
        Some(sudokuwiki::read(&word))
    } else {
        let code =
            parameter("s").filter(|code| word.contains("sudokuexchange") && !is_plain(code))?;
        Some(sudokupad::read_compact(code))
    }
}

fn on_a_server(site: &str) -> Cause {
    Cause::unsupported(format!(
        "this {site} link holds no puzzle: that lives on the site's server, and ninefold works offline"
    ))
}
