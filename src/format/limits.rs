//! Bounds on input, far above any real file, so that hostile input is refused quickly.

const MIB: usize = 1 << 20;

/// One line, or one JSON or XML document.
pub const TEXT_BYTES: usize = 16 * MIB;
/// Brackets or tags within one another.
pub const NESTING: usize = 32;
/// Attributes of one XML tag.
pub const ATTRIBUTES: usize = 64;
/// Text between one board and the next.
pub const BYTES_WITHOUT_A_BOARD: usize = 4 * MIB;
pub const LINES_WITHOUT_A_BOARD: usize = 200_000;
/// What a link may unpack to.
pub const LINK_BYTES: usize = MIB;
/// Characters of a title or a name that are read.
pub const LABEL: usize = 1000;
/// Damaged boards one after another, or in all in the editor.
pub const DAMAGED_BOARDS: usize = 1000;
/// A file in the editor, which holds all of it. The commands stream, and have no such limit.
pub const EDITOR_BYTES: usize = 256 * MIB;
pub const EDITOR_BOARDS: usize = 4_000_000;

pub fn in_mib(bytes: usize) -> String {
    format!("{} MiB", bytes / MIB)
}
