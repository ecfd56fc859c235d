//! The boards on the visible sheets of an `.xlsx`, `.ods` or `.xls`, which calamine reads.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::Cursor;
use std::panic;
use std::sync::Once;

use calamine::{Data, DataRef, Reader, SheetVisible, Sheets, Xls, XlsError, XlsOptions, XlsxError};

use super::imported::Imported;
use super::sheet::{Address, Area, Sheet, Value, cells_in, may_hold_a_board};
use super::{sheet_grids, sheet_text, workbook_size};
use crate::format::kinds::beside::solves;
use crate::format::kinds::board_word::BOARD_LIKE;
use crate::format::{Cause, ReadError, ReadErrorKind, Record, limits};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

thread_local! {
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread will be caught and reported as a damaged workbook.
pub fn is_panic_caught() -> bool {
    IS_READING.get()
}

/// The boards, whole or damaged, sheet by sheet.
pub fn boards(bytes: &[u8]) -> Result<Imported, ReadError> {
    // calamine panics on some damaged files, which is no reason to alarm the user.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_panic_caught() {
                report(panic);
            }
        }));
    });
    IS_READING.set(true);
    let boards = panic::catch_unwind(|| boards_of_every_sheet(bytes));
    IS_READING.set(false);
    boards.map_err(unreadable)?
}

fn boards_of_every_sheet(bytes: &[u8]) -> Result<Imported, ReadError> {
    let mut workbook = open(bytes)?;
    let mut boards = Imported::new();
    let mut first_formula = None;
    for listed in workbook.sheets_metadata().to_vec() {
        // A hidden sheet has the answers, or the author's workings.
        if listed.visible != SheetVisible::Visible {
            continue;
        }
        let sheet = read_sheet(&mut workbook, &listed.name)?;
        let found = boards_on(&sheet)?;
        let formulas = sheet
            .values
            .iter()
            .filter(|(_, value)| *value == Value::Uncalculated);
        let error = formulas
            .clone()
            .next()
            .map(|&(at, _)| sheet.uncalculated(at));
        // A few may be sums on a sheet of notes. Nine may be a board.
        if found.is_empty() && formulas.count() >= 9 {
            boards.extend(error.map(Err));
        } else {
            first_formula = first_formula.or(error);
        }
        boards.extend(found);
        if boards.len() > limits::WORKBOOK_BOARDS {
            return Err(limits::workbook_too_large());
        }
    }
    if boards.is_empty() {
        return Err(first_formula.unwrap_or_else(|| ReadError::whole(Cause::no_board())));
    }
    Ok(boards)
}

/// The grids of a sheet, and then the boards that it holds as text or as rows of 81 cells.
fn boards_on(sheet: &Sheet) -> Result<Imported, ReadError> {
    let grids = sheet_grids::find(sheet)?;
    let mut boards = Imported::from_iter(
        grids
            .boards
            .into_iter()
            .map(|(_, board)| board.map(Record::from)),
    );
    // Beside a grid, a short run of digits is a date or a telephone number, and no row of a board.
    let is_board =
        |text: &str| may_hold_a_board(text) && (boards.is_empty() || cells_in(text) >= BOARD_LIKE);
    let texts = sheet.texts.iter().filter(|(_, text)| is_board(text));
    let mut rows = BTreeSet::from_iter(texts.map(|(at, _)| at.row));
    let leftovers = BTreeSet::from_iter(grids.leftovers.iter().flatten().copied());
    for row in Vec::from_iter(leftovers).chunk_by(|one, next| one.row == next.row) {
        let is_long =
            row.len() >= 9 && row[row.len() - 1].column - row[0].column >= BOARD_LIKE as i32;
        rows.extend(is_long.then_some(row[0].row));
    }
    let misfits = (grids.leftovers.iter())
        .filter(|group| !group.iter().all(|at| rows.contains(&at.row)))
        .filter_map(|group| sheet_grids::misfit(group));
    boards.extend(misfits.map(|(area, cause)| Err(sheet.error(area, cause))));

    // A formula may join a grid's cells into one text.
    let mut listed = sheet_text::boards_in(sheet, &rows)?;
    let repeats_a_grid = |text: &Record| {
        let (text, grids) = (text.board.givens(), boards.iter().flatten().take(100));
        grids
            .map(|grid| grid.board.givens())
            .any(|grid| text == grid || solves(text, grid))
    };
    listed.retain(|board| !board.as_ref().is_ok_and(repeats_a_grid));
    boards.append(&mut listed);
    Ok(boards)
}

/// The size is checked before memory is spent on the cells.
fn open(bytes: &[u8]) -> Result<Workbook<'_>, ReadError> {
    let is_zip = bytes.starts_with(b"PK");
    let fits = if is_zip {
        workbook_size::zip_fits
    } else {
        workbook_size::shared_texts_fit
    };
    if !fits(bytes).ok_or_else(|| unreadable(()))? {
        return Err(limits::workbook_too_large());
    } else if is_zip {
        return calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable);
    }
    let mut options = XlsOptions::default();
    options.max_cells = limits::SHEET_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => Err(limits::workbook_too_large()),
        opened => opened.map(Sheets::Xls).map_err(unreadable),
    }
}

fn unreadable<Failure>(_: Failure) -> ReadError {
    let cause = "this is no workbook that can be read: it is damaged, locked, or another kind of file, such as a document or a HoDoKu save";
    ReadError::whole(Cause::new(ReadErrorKind::NotText, cause))
}

fn read_sheet(workbook: &mut Workbook<'_>, name: &str) -> Result<Sheet, ReadError> {
    let mut sheet = Sheet::named(name);
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, since a range would copy shared texts, and leave out the formatted cells.
        let mut cells = match workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(sheet),
            cells => cells.map_err(unreadable)?,
        };
        let stated = cells.dimensions();
        sheet.stated_extent = Area::around([stated.start, stated.end].map(address));
        while let Some(cell) = cells
            .next_cell_with_formula_metadata()
            .map_err(unreadable)?
        {
            let at = address(cell.pos);
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => sheet.put(at, Value::Uncalculated)?,
                DataRef::SharedString(text) => sheet.put_text(at, text)?,
                value => sheet.put_text(at, &text_of(&value.into()))?,
            }
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let first = address(range.start().unwrap_or_default());
        for (row, column, value) in range.used_cells() {
            sheet.put_text(first.moved(row as i32, column as i32), &text_of(value))?;
        }
        let formulas = workbook.worksheet_formula(name).map_err(unreadable)?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, _) in formulas.used_cells() {
            let at = (top + row as u32, left + column as u32);
            if range
                .get_value(at)
                .is_none_or(|value| *value == Data::Empty)
            {
                sheet.put(address(at), Value::Uncalculated)?;
            }
        }
    }
    sheet.values.sort_by_key(|&(at, _)| at);
    sheet.texts.sort_by_key(|&(at, _)| at);
    Ok(sheet)
}

/// No spreadsheet has so many rows, and a damaged file's numbers must not overflow.
fn address((row, column): (u32, u32)) -> Address {
    let [row, column] = [row, column].map(|number| number.min(1 << 24) as i32);
    Address { row, column }
}

fn text_of(value: &Data) -> String {
    match value {
        // A board typed into a number's cell has lost most of its digits, and must not pass for one.
        Data::Float(number) if *number >= 1e15 => format!("{number:.5E}").replace('E', "E+"),
        _ => value.to_string(),
    }
}
