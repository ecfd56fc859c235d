//! Nine rows of nine, in any frame: text grids, bare `.sdk` files, sheets and candidate grids.
//!
//! The stages are: gather a `run` of rows; find the board's rows in it, by their `labels` or else
//! by its `extent`; and make a `board` of those nine.

mod board;
mod extent;
mod labels;
mod margins;
mod nine_rows;
pub mod other_sizes;
pub mod outline;
mod run;
pub mod spaced;
mod tall;

use super::class::Class;
use super::lines::{Lines, Parsed};
use run::Run;

/// The grid that begins `from` lines ahead, with a row or with its frame. One with nothing in it
/// counts only if it `is_first` in its file.
pub fn parse(lines: &mut Lines<'_>, from: usize, is_first: bool) -> Option<Parsed> {
    if let Some(screen) = tall::parse(lines, from) {
        return Some(screen);
    }
    let run = Run::gather(lines, from)?;
    if labels::follow_a_title(&run) {
        return None;
    }
    let choice = match labels::choose(&run) {
        Some(choice) => choice,
        None => extent::choose(run, is_first)?,
    };
    let end = choice.end;
    let has_frame_below = lines.is(end, |class| matches!(class, Class::Rule));
    let start = lines.get(from)?.line.extent().start;
    let extent = start
        ..lines
            .get(end - usize::from(!has_frame_below))?
            .line
            .extent()
            .end;
    let mut board = choice.rows.and_then(|rows| board::from_rows(&rows));
    if let Ok(record) = &mut board {
        record.extent = extent;
    }
    Some(Parsed { end, board })
}
