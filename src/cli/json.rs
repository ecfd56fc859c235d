//! The JSON that scripts read. Fields may be added, but never renamed or removed.

use serde::Serialize;

use super::output::Printout;
use crate::board::{Cell, CellSet, Digit, Region};
use crate::format::write_json;
use crate::rules::{Fault, Violation};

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

impl From<Region> for JsonUnit {
    fn from(unit: Region) -> Self {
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
    #[serde(flatten)]
    fault: JsonFault,
    cells: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonFault {
    Repeat { digit: u8 },
    Total { sum: u8, total: usize },
}

pub fn conflicts(conflicts: &[Violation]) -> Vec<JsonConflict> {
    let shaped = |conflict: &Violation| {
        let (fault, at) = match conflict.fault {
            Fault::Repeat(digit) => (JsonFault::Repeat { digit: digit.get() }, conflict.cells),
            Fault::Total { total, sum } => {
                (JsonFault::Total { sum, total }, conflict.region.cells())
            }
        };
        JsonConflict {
            unit: conflict.region.into(),
            fault,
            cells: cells(at),
        }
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
