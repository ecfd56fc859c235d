//! Bounds on input, far above any real file, so that hostile input is refused quickly.

use super::Cause;

const MIB: usize = 1 << 20;

/// One line, or one JSON or XML document.
pub const TEXT_BYTES: usize = 16 * MIB;
/// Brackets or tags within one another.
pub const NESTING: usize = 32;
/// Values in one list, with those of the lists around it. Source code may have twice as many in all.
pub const VALUES: usize = 1_000_000;
/// Attributes of one XML tag.
pub const ATTRIBUTES: usize = 64;
/// Text between one board and the next.
pub const BYTES_WITHOUT_A_BOARD: usize = 4 * MIB;
pub const LINES_WITHOUT_A_BOARD: usize = 200_000;
/// What a link may unpack to.
pub const LINK_BYTES: usize = MIB;
/// Characters of a title or a name that are read.
pub const LABEL: usize = 1000;
/// Damaged boards one after another, in one JSON or XML document, or in all in the editor.
pub const DAMAGED_BOARDS: usize = 1000;
/// A file in the editor, which holds all of it. The commands stream, and have no such limit.
pub const EDITOR_BYTES: usize = 256 * MIB;
pub const EDITOR_BOARDS: usize = 4_000_000;
/// A picture, PDF or workbook, which is held whole.
pub const IMPORT_BYTES: usize = 128 * MIB;
/// What a workbook may unpack to.
pub const UNPACKED_BYTES: usize = 64 * MIB;
/// Cells of a sheet that have a value or a format.
pub const SHEET_CELLS: usize = 2_000_000;
/// Boards of a workbook, which are all held at once.
pub const WORKBOOK_BOARDS: usize = 250_000;
/// Pages of a PDF.
pub const PAGES: usize = 500;

pub fn in_mib(bytes: usize) -> String {
    format!("{} MiB", bytes / MIB)
}

pub(super) fn too_much_damage() -> Cause {
    Cause::too_large(format!(
        "this document has more than {DAMAGED_BOARDS} damaged boards, which is the limit"
    ))
}

pub(super) fn too_many_values(limit: usize) -> Cause {
    Cause::too_large(format!(
        "these brackets hold too many values: the limit is {limit}"
    ))
}

pub fn workbook_too_large() -> super::ReadError {
    super::ReadError::too_large(format!(
        "the workbook is too large: the limit is {} unpacked, {SHEET_CELLS} cells to a sheet, and {WORKBOOK_BOARDS} boards",
        in_mib(UNPACKED_BYTES)
    ))
}
