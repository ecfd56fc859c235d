//! sudoku.coach's codes: JSON, packed by zlib, in base 32.

use data_encoding::BASE32HEX_NOPAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Deserialize;
use serde_json::Value;

use super::f_puzzles;
use crate::board::{Board, Cell, DigitSet, Grid};
use crate::format::kinds::variants;
use crate::format::{Cause, Label, Record, limits};

const DAMAGED: &str = "this sudoku.coach code is damaged";

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct State {
    grid_size: Option<usize>,
    given_digits: String,
    user_digits: Option<String>,
    user_cell_candidates: Option<String>,
    user_box_candidates: Option<String>,
    given_constraints: Value,
    regions: Value,
    title: Option<String>,
}

pub fn read(code: &str) -> Result<Record, Cause> {
    let code = code
        .split(|symbol: char| !symbol.is_ascii_alphanumeric())
        .next()
        .unwrap_or_default();
    let packed = BASE32HEX_NOPAD
        .decode(code.to_ascii_uppercase().as_bytes())
        .map_err(|_| DAMAGED)?;
    let json =
        decompress_to_vec_zlib_with_limit(&packed, limits::LINK_BYTES).map_err(
            |error| match error.status {
                TINFLStatus::HasMoreOutput => f_puzzles::too_large(),
                _ => DAMAGED.into(),
            },
        )?;
    let state: State = serde_json::from_slice(&json).map_err(|_| DAMAGED)?;
    if let Some(size) = state.grid_size.filter(|&size| size != 9) {
        return Err(variants::size_refusal(size));
    }
    if state.regions == Value::Array(Vec::new()) {
        return Err(variants::refusal("boxless"));
    }
    if !state.regions.is_null() && !are_the_boxes(state.regions) {
        return Err(variants::refusal("jigsaw"));
    }
    if variants::is_set(state.given_constraints.to_string().as_bytes()) {
        return Err(variants::refusal("variant"));
    }
    let grid = |digits: &str| digits.parse::<Grid>().map_err(|_| DAMAGED);
    let mut board = Board::from(grid(&state.given_digits)?);
    if let Some(entries) = state.user_digits.filter(|text| !text.is_empty()) {
        board.enter_all(&grid(&entries)?);
    }
    for candidates in [state.user_cell_candidates, state.user_box_candidates]
        .into_iter()
        .flatten()
        .filter(|text| !text.is_empty())
    {
        let masks: Vec<u16> = candidates
            .split('-')
            .map(str::parse::<u16>)
            .collect::<Result<_, _>>()
            .map_err(|_| DAMAGED)?;
        if masks.len() != 81 {
            return Err(DAMAGED.into());
        }
        // Here digit d is bit d.
        for (cell, mask) in Cell::all().zip(masks) {
            board.set_marks(cell, board.marks(cell) | DigitSet::from_bits(mask >> 1));
        }
    }
    let mut record = Record::from(board);
    record.set_label(Label::Title, &state.title.unwrap_or_default());
    Ok(record)
}

/// Whether `regions`, which has a number for each cell, gives the cells of each box one of their own.
fn are_the_boxes(regions: Value) -> bool {
    let numbers = serde_json::from_value::<Vec<i64>>(regions).unwrap_or_default();
    let agree = |one: Cell, other: Cell| {
        (numbers[one.index()] == numbers[other.index()]) == (one.box_index() == other.box_index())
    };
    numbers.len() == 81 && Cell::all().all(|one| Cell::all().all(|other| agree(one, other)))
}
