//! What a workbook would take in memory, found out before calamine spends it.
//!
//! A small file may unpack to a large one, repeat a row a million times, or share one long text
//! among many cells. Each check here gives None if the file is damaged.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::Event;

use crate::format::limits;

/// Whether an `.xlsx` or `.ods` is within the limits. The sizes that a zip file states may be false,
/// so its parts are unpacked and counted.
pub fn zip_fits(bytes: &[u8]) -> Option<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut room = limits::UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).ok()?.take(room + 1);
        let Some(left) = room.checked_sub(io::copy(&mut part, &mut io::sink()).ok()?) else {
            return Some(false);
        };
        room = left;
    }
    archive
        .by_name("content.xml")
        .map_or(Some(true), repeats_fit)
}

/// An `.ods` may say that a row or a cell repeats a million times, and calamine would make each.
fn repeats_fit(content: impl Read) -> Option<bool> {
    /// A longer tag holds a text or a formula, which is copied too.
    const USUAL_TAG: usize = 200;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    // Floats, since the counts may be anything.
    let (mut row, mut column, mut widest, mut spent) = (0.0, 0.0, 0.0, 0.0);
    let (mut row_repeats, mut copies, mut sheet_start) = (1.0, 0.0, 0.0);
    let mut text_bytes = 0.0;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).ok()? {
            Event::Eof => return Some(true),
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
                        text_bytes += copies * tag.len().saturating_sub(USUAL_TAG) as f64;
                        if has_value {
                            widest = column.max(widest);
                            spent = sheet_start + row * widest;
                        }
                    }
                    _ => {}
                }
            }
            Event::Text(text) => text_bytes += copies * text.len() as f64,
            _ => {}
        }
        if spent > limits::SHEET_CELLS as f64 || text_bytes > limits::UNPACKED_BYTES as f64 {
            return Some(false);
        }
    }
}

/// Whether the shared texts of an `.xls` are within the limit once each cell has its own copy.
pub fn shared_texts_fit(bytes: &[u8]) -> Option<bool> {
    const SHARED_TEXTS: usize = 0x00FC;
    const CONTINUATION: usize = 0x003C;
    const CELL_WITH_TEXT: usize = 0x00FD;
    let mut stream = Vec::new();
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    // Files from before Excel 97 have another stream, and share no texts.
    if let Ok(book) = file.open_stream("Workbook") {
        book.take(bytes.len() as u64)
            .read_to_end(&mut stream)
            .ok()?;
    }
    let (mut table, mut record_ends, mut uses) = (Vec::new(), Vec::new(), Vec::new());
    let (mut at, mut is_in_table) = (0, false);
    while let Some((kind, length)) =
        number_at::<2>(&stream, at).zip(number_at::<2>(&stream, at + 2))
        && let Some(record) = stream.get(at + 4..at + 4 + length)
    {
        is_in_table = kind == SHARED_TEXTS || is_in_table && kind == CONTINUATION;
        if is_in_table {
            table.extend(record);
            record_ends.push(table.len());
        } else if kind == CELL_WITH_TEXT {
            uses.extend(number_at::<4>(record, 6));
        }
        at += 4 + length;
    }
    let lengths = Vec::from_iter(text_lengths(&table, &record_ends));
    let total: usize = uses.iter().filter_map(|&text| lengths.get(text)).sum();
    // A character may take three bytes.
    Some(3 * total <= limits::UNPACKED_BYTES)
}

/// The number of characters of each text in the table, as section 2.5.293 of MS-XLS lays it out.
fn text_lengths(table: &[u8], record_ends: &[usize]) -> impl Iterator<Item = usize> {
    let mut at = 8;
    std::iter::from_fn(move || {
        let (length, flags) = (number_at::<2>(table, at)?, *table.get(at + 2)?);
        at += 3;
        let mut trailer = 0;
        if flags & 8 != 0 {
            trailer += 4 * number_at::<2>(table, at)?;
            at += 2;
        }
        if flags & 4 != 0 {
            trailer += number_at::<4>(table, at)?;
            at += 4;
        }
        let mut width = 1 + usize::from(flags & 1);
        for _ in 0..length {
            // A text that goes on in the next record says again how wide its characters are.
            if record_ends.binary_search(&at).is_ok() {
                width = 1 + usize::from(table.get(at)? & 1);
                at += 1;
            }
            at += width;
        }
        at += trailer;
        Some(length)
    })
}

/// A little-endian number of `N` bytes.
fn number_at<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let own = bytes.get(at..)?.first_chunk::<N>()?;
    Some(
        own.iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | usize::from(byte)),
    )
}
