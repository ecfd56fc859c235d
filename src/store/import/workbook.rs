//! The sheets of an `.xlsx`, `.ods` or `.xls` as CSV, so that one set of rules reads both.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, BufReader, Cursor, Read};
use std::panic;
use std::sync::Once;

use calamine::{Data, Reader, Sheets, Xls, XlsError, XlsOptions};
use quick_xml::events::Event;

use crate::format::{Cause, ReadError, ReadErrorKind, limits, read};

/// A sheet's values by row and column.
type Sheet = BTreeMap<(usize, usize), Data>;

thread_local! {
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread will be caught and reported as a damaged workbook.
pub fn is_panic_caught() -> bool {
    IS_READING.get()
}

/// The sheets that have boards, whole or damaged, one after another.
pub fn as_csv(bytes: &[u8]) -> Result<String, ReadError> {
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
    let csv = panic::catch_unwind(|| sheets_with_boards(bytes));
    IS_READING.set(false);
    csv.map_err(unreadable)?
}

fn sheets_with_boards(bytes: &[u8]) -> Result<String, ReadError> {
    let mut workbook = open(bytes)?;
    let mut text = String::new();
    for name in workbook.sheet_names() {
        let csv = csv_of(&sheet(&mut workbook, &name)?, text.len())?;
        let first = read(csv.as_bytes()).next();
        if first.is_some_and(|board| {
            board
                .err()
                .is_none_or(|error| error.kind() != ReadErrorKind::NoBoard)
        }) {
            text += &csv;
            text.push('\n');
        }
    }
    if text.is_empty() {
        Err(ReadError::whole(Cause::no_board()))
    } else {
        Ok(text)
    }
}

/// The size is checked before memory is spent on the cells.
fn open(bytes: &[u8]) -> Result<Sheets<Cursor<&[u8]>>, ReadError> {
    if bytes.starts_with(b"PK") {
        check_unpacked_size(bytes)?;
        return calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable);
    }
    let mut options = XlsOptions::default();
    options.max_cells = limits::SHEET_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => Err(too_large()),
        opened => opened.map(Sheets::Xls).map_err(unreadable),
    }
}

fn unreadable<Failure>(_: Failure) -> ReadError {
    let cause = "this is no workbook that can be read: it is damaged, locked, or another kind of file, such as a document or a HoDoKu save";
    ReadError::whole(Cause::new(ReadErrorKind::NotText, cause))
}

fn too_large() -> ReadError {
    let limit = limits::in_mib(limits::UNPACKED_BYTES);
    let cells = limits::SHEET_CELLS;
    ReadError::too_large(format!(
        "the workbook is too large: the limit is {limit} unpacked, and {cells} cells to a sheet"
    ))
}

/// The sizes that a zip file states may be false, so its parts are unpacked and counted.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = limits::UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(room + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    archive.by_name("content.xml").map_or(Ok(()), check_repeats)
}

/// An `.ods` may say that a row or a cell repeats a million times, and calamine would make each.
fn check_repeats(content: impl Read) -> Result<(), ReadError> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    // Floats, since the counts may be anything.
    let (mut row, mut column, mut widest, mut spent) = (0.0, 0.0, 0.0, 0.0);
    let (mut row_repeats, mut copies, mut sheet_start) = (1.0, 0.0, 0.0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => {
                let attribute = |name| tag.try_get_attribute(name).ok().flatten();
                let count = |name| {
                    attribute(name)
                        .and_then(|count| count.value.parse::<u64>().ok())
                        .unwrap_or(1) as f64
                };
                match tag.name().0 {
                    "table:table" => (row, widest, sheet_start) = (0.0, 0.0, spent),
                    "table:table-row" => {
                        row_repeats = count("table:number-rows-repeated");
                        (row, column) = (row + row_repeats, 0.0);
                    }
                    "table:table-cell" | "table:covered-table-cell" => {
                        let repeats = count("table:number-columns-repeated");
                        let has_value = tag.contains("value") || tag.contains("formula");
                        column += repeats;
                        copies = if has_value {
                            repeats * row_repeats
                        } else {
                            0.0
                        };
                        if has_value {
                            widest = column.max(widest);
                            spent = sheet_start + row * widest;
                        }
                    }
                    _ => {}
                }
            }
            Event::Text(text) if copies * text.len() as f64 > limits::UNPACKED_BYTES as f64 => {
                return Err(too_large());
            }
            _ => {}
        }
        if spent > limits::SHEET_CELLS as f64 {
            return Err(too_large());
        }
    }
}

fn sheet(workbook: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Sheet, ReadError> {
    let mut sheet = Sheet::new();
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, since a range would take memory for the gap before one stray value.
        let mut cells = match workbook.worksheet_cells_reader(name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(sheet),
            cells => cells.map_err(unreadable)?,
        };
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            sheet.insert(
                (row as usize, column as usize),
                cell.get_value().clone().into(),
            );
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.insert((top as usize + row, left as usize + column), value.clone());
        }
    }
    sheet.retain(|_, value| *value != Data::Empty);
    Ok(sheet)
}

/// `spent` bytes of the limit have gone to earlier sheets.
fn csv_of(sheet: &Sheet, spent: usize) -> Result<String, ReadError> {
    let extent = |(rows, columns): (usize, usize), &(row, column): &(usize, usize)| {
        (rows.max(row + 1), columns.max(column + 1))
    };
    let (rows, columns) = match sheet.keys().fold((0, 0), extent) {
        // A workbook does not store the last rows or columns of a grid if they are empty.
        (7..=9, 7..=9) => (9, 9),
        extent => extent,
    };
    if rows.saturating_mul(columns) > limits::SHEET_CELLS {
        return Err(too_large());
    }
    let mut csv = String::new();
    for row in 0..rows {
        let fields =
            (0..columns).map(|column| sheet.get(&(row, column)).map(field).unwrap_or_default());
        csv += &fields.collect::<Vec<_>>().join(",");
        csv.push('\n');
        if spent + csv.len() > limits::UNPACKED_BYTES {
            return Err(too_large());
        }
    }
    Ok(csv)
}

fn field(value: &Data) -> String {
    match value {
        // A board typed into a number's cell has lost most of its digits, and must not pass for one.
        Data::Float(number) if *number >= 1e15 => format!("{number:.5E}").replace('E', "E+"),
        Data::String(text) if text.contains([',', '"', '\n']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        _ => value.to_string(),
    }
}
