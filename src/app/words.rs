//! Small pieces of the sentences on screen.

use std::path::Path;
use std::time::Duration;

use crate::board::{Cage, Rules};
use crate::document::Entries;
use crate::format::{printable, record};
pub use crate::solve::count_of;

pub fn file_name(path: &Path) -> String {
    printable(
        &path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy(),
    )
}

pub fn ago(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "a moment ago".into(),
        minutes @ ..60 => format!("{} ago", count_of(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", count_of(minutes / 60, "hour")),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// `12:34`
pub fn clock_time(seconds: u64) -> String {
    record::short_time(Duration::from_secs(seconds))
}

pub fn progress_bar(done: usize, of: usize) -> String {
    const COLUMNS: usize = 16;
    format!("{:░<COLUMNS$}", "█".repeat(COLUMNS * done / of))
}

/// What has been read from a picture and not checked by eye, as in `2 doubtful cells and the givens of
/// 1 board`. None if nothing is left.
pub fn unchecked(entries: &Entries) -> Option<String> {
    let (mut cells, mut splits) = (0, 0);
    for (_, doubts) in entries.doubts() {
        cells += doubts.cells.len();
        splits += usize::from(doubts.is_split_unclear);
    }
    let parts = [
        (cells > 0).then(|| count_of(cells, "doubtful cell")),
        (splits > 0).then(|| format!("the givens of {}", count_of(splits, "board"))),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    (!parts.is_empty()).then(|| parts.join(" and "))
}

/// The keys of a board's digits as the footer names them, such as `1-6`.
pub fn digit_keys(rules: &Rules) -> &'static str {
    ["1-4", "1-5", "1-6", "1-7", "1-8", "1-9"][rules.size() - 4]
}

/// `3 cells make 6 to 24`
pub fn sums_of(cells: usize, rules: &Rules) -> String {
    let (cage, verb) = (
        count_of(cells, "cell"),
        if cells == 1 { "makes" } else { "make" },
    );
    match Cage::possible_sums(cells, rules.size()).into_inner() {
        (lowest, highest) if lowest > highest => format!("{cage} are too many"),
        (lowest, highest) if lowest == highest => format!("{cage} {verb} {lowest}"),
        (lowest, highest) => format!("{cage} {verb} {lowest} to {highest}"),
    }
}
