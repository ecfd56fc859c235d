//! The JSON that scripts read. Fields may be added, but never renamed or removed.

use serde::Serialize;

use super::output::Printout;
use crate::board::{Cell, CellSet, Digit, Unit};
use crate::rules::Conflict;

pub fn line(printout: &mut Printout, value: &impl Serialize) {
    // These types have string keys only, and writing to memory cannot fail.
    let text = serde_json::to_string(value).unwrap_or_default();
    // JSON lets DEL and the C1 controls stand as they are, but a terminal would act on them.
    let escaped = |c: char| {
        if c.is_control() {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    if text.contains(char::is_control) {
        printout.line(text.chars().map(escaped).collect::<String>())
    } else {
        printout.line(text)
    }
}

pub fn cells(cells: CellSet) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string()).collect()
}

#[derive(Serialize)]
pub struct JsonUnit {
    unit: &'static str,
    index: usize,
}

impl From<Unit> for JsonUnit {
    fn from(unit: Unit) -> Self {
        Self {
            unit: unit.kind().name(),
            index: unit.index() + 1,
        }
    }
}

#[derive(Serialize)]
pub struct JsonConflict {
    #[serde(flatten)]
    unit: JsonUnit,
    digit: u8,
    cells: Vec<String>,
}

pub fn conflicts(conflicts: &[Conflict]) -> Vec<JsonConflict> {
    let shaped = |conflict: &Conflict| JsonConflict {
        unit: conflict.unit.into(),
        digit: conflict.digit.get(),
        cells: cells(conflict.cells),
    };
    conflicts.iter().map(shaped).collect()
}

#[derive(Serialize)]
pub struct JsonCandidate {
    cell: String,
    digit: u8,
}

impl From<(Cell, Digit)> for JsonCandidate {
    fn from((cell, digit): (Cell, Digit)) -> Self {
        Self {
            cell: cell.to_string(),
            digit: digit.get(),
        }
    }
}
