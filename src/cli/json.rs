//! The JSON that scripts read. Fields may be added, but never renamed or removed.

use serde::Serialize;

use super::output::Printout;
use crate::board::{Cell, CellSet, Digit, Unit};
use crate::format::write_json;
use crate::rules::Conflict;

pub fn line(printout: &mut Printout, value: &impl Serialize) {
    write_json(&mut printout.text, value);
    printout.text.push(b'\n');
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
