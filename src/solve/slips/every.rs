//! Every single slip that could have led to some givens, whatever its repair gives.

use super::slip::{Kind, Reach, Slip};
use super::typing::{Stroke, Strokes, Typing};
use crate::board::{Cell, Digit, Grid};

pub fn slips(givens: &Grid, typing: &Typing) -> Vec<Slip> {
    let typed = Strokes::new(givens, typing);
    let mut slips = Vec::new();
    for cell in Cell::all() {
        let mut repairs = in_place(&typed, cell);
        for reach in reaches(typing, cell) {
            repairs.extend(skipped(&typed, cell, reach));
            repairs.extend(doubled(&typed, cell, reach, typing));
        }
        if typing.keys() == Some(82) {
            let stray = Kind::Stray(typed.get(cell.index()));
            repairs.push((stray, typed.clone().remove(cell.index(), 1)));
        }
        if cell.column() == 0 {
            repairs.extend(whole_row(&typed, cell.index()));
        }
        for (kind, mended) in repairs {
            // No repair throws away a clue that was typed.
            if mended.past_the_end().iter().all(Option::is_none) {
                slips.push(Slip {
                    cell,
                    kind,
                    mended: mended.grid(),
                });
            }
        }
    }
    slips.retain(|slip| slip.mended != *givens);
    slips
}

type Repairs = Vec<(Kind, Strokes)>;

fn any_stroke() -> impl Iterator<Item = Stroke> {
    [None].into_iter().chain(Digit::all().map(Some))
}

/// Where a shift from `cell` on may stop. If the typing was not seen, Enter may have ended any row.
fn reaches(typing: &Typing, cell: Cell) -> Vec<Reach> {
    let short_row = (cell.row()..8).find(|&row| typing.is_short(row));
    match (typing.keys(), short_row) {
        (Some(_), Some(row)) => vec![Reach::Row(row)],
        (None, _) if cell.row() < 8 => vec![Reach::Board, Reach::Row(cell.row())],
        _ => vec![Reach::Board],
    }
}

fn in_place(typed: &Strokes, cell: Cell) -> Repairs {
    let at = cell.index();
    let here = typed.get(at);
    let wrong = |meant| {
        (
            Kind::Wrong { typed: here, meant },
            typed.clone().set(at, meant),
        )
    };
    let mut repairs: Repairs = any_stroke().map(wrong).collect();
    if cell.next().is_some() {
        let swapped = typed.clone().set(at, typed.get(at + 1)).set(at + 1, here);
        repairs.push((Kind::Swapped, swapped));
    }
    repairs
}

fn skipped(typed: &Strokes, cell: Cell, reach: Reach) -> Repairs {
    let at = cell.index();
    let with_room = match reach {
        Reach::Row(row) if typed.get(row * 9 + 8).is_some() => return Repairs::new(),
        Reach::Row(row) => typed.clone().remove(row * 9 + 8, 1).insert(at, 1),
        Reach::Board | Reach::BoardAndLost(_) => typed.clone().insert(at, 1),
    };
    any_stroke()
        .map(|stroke| {
            (
                Kind::Skipped(stroke, reach),
                with_room.clone().set(at, stroke),
            )
        })
        .collect()
}

fn doubled(typed: &Strokes, cell: Cell, reach: Reach, typing: &Typing) -> Repairs {
    let at = cell.index();
    let stroke = typed.get(at);
    if at == 0 || typed.get(at - 1) != stroke {
        return Repairs::new();
    }
    let without = typed.clone().remove(at, 1);
    if let Reach::Row(row) = reach {
        let mended = without.insert(row * 9 + 8, 1);
        return vec![(Kind::Doubled(stroke, reach), mended)];
    }
    let mut repairs = vec![(Kind::Doubled(stroke, reach), without.clone())];
    // A saved board has lost its 82nd key, and a typist may have stopped at the 81st.
    if typing.keys().is_none_or(|keys| keys == 81) {
        repairs.extend(Digit::all().map(|digit| {
            let kind = Kind::Doubled(stroke, Reach::BoardAndLost(digit));
            (kind, without.clone().set(80, Some(digit)))
        }));
    }
    repairs
}

fn whole_row(typed: &Strokes, start: usize) -> Repairs {
    let mut repairs = vec![(Kind::SkippedRow, typed.clone().insert(start, 9))];
    if (start..start + 9).all(|at| typed.get(at) == typed.get(at + 9)) {
        repairs.push((Kind::DoubledRow, typed.clone().remove(start, 9)));
    }
    repairs
}
