//! Reads the argument of `--pattern`.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::options::Options;
use crate::board::{Board, Grid, Rules, SudokuKind, Variant};
use crate::format::{Reader, decoded, printable};
use crate::solve::pattern::Pattern;

/// No file of one pattern is longer.
const LONGEST_PATTERN: u64 = 1 << 16;

/// The pattern, and the rules that its file and the flags give together.
pub fn read(argument: &OsStr, options: &Options) -> Result<(Pattern, Rules)> {
    let drawn = pattern_in(argument)?;
    let size = drawn.rules().size();
    ensure!(
        options.kind.size.is_none_or(|wanted| wanted == size),
        "the pattern is {size}x{size}, which is not the size that was asked for"
    );
    let kind = SudokuKind::new(
        size,
        drawn
            .rules()
            .kind()
            .variants()
            .chain(options.kind.kind()?.variants()),
    )?;
    // Without a map in its file, each puzzle of a jigsaw gets regions of its own.
    let rules = Rules::new(
        kind,
        if drawn.rules().kind().has(Variant::Jigsaw) {
            *drawn.rules().map()
        } else {
            Grid::EMPTY
        },
    );
    ensure!(
        !kind.has(Variant::Killer),
        "--pattern places givens, and a new killer has cages in their place"
    );
    Ok((Pattern::new(drawn.givens().filled(), &rules)?, rules))
}

/// Any board will do as a pattern, once each `x` in its rows has been made a digit.
fn pattern_in(argument: &OsStr) -> Result<Board> {
    let path = Path::new(argument);
    let cannot_read = || {
        format!(
            "cannot read the pattern {}",
            printable(&path.to_string_lossy())
        )
    };
    let bytes: Box<dyn Read> = match argument.to_str() {
        Some("-") => Box::new(io::stdin()),
        Some(text) if !path.exists() && is_drawing(text) => Box::new(text.as_bytes()),
        _ => Box::new(File::open(path).with_context(cannot_read)?),
    };
    let mut text = Vec::new();
    decoded(bytes.take(LONGEST_PATTERN), None)
        .read_to_end(&mut text)
        .with_context(cannot_read)?;
    let text = String::from_utf8_lossy(&text);
    let with_digits = |line: &str| {
        if is_drawing(line) {
            line.replace(['x', 'X'], "1")
        } else {
            line.into()
        }
    };
    let text: String = text
        .trim_start_matches('\u{feff}')
        .split_inclusive(['\n', '\r'])
        .map(with_digits)
        .collect();
    let record = Reader::new(text.as_bytes())
        .with_all_rules()
        .next()
        .context("it has no board");
    let record = record
        .and_then(|record| Ok(record?))
        .with_context(cannot_read)?;
    Ok(record.board)
}

fn is_drawing(text: &str) -> bool {
    text.chars()
        .all(|symbol| !symbol.is_alphabetic() || symbol.eq_ignore_ascii_case(&'x'))
}
