//! The board of a question. Until the answer is in, it knows nothing of the conflicts.

use crate::app::screens::practice::{Nudge, Quiz};
use crate::board::{Board, CellSet, Square, Unit, UnitKind};
use crate::drill::{Drill, Marking};
use crate::view::picture::{Picture, Sign};

pub fn picture(quiz: &Quiz) -> Picture {
    let question = &quiz.question;
    let conflicts = quiz
        .marking
        .as_ref()
        .map_or(&[][..], |marking| &marking.conflicts);
    let mut picture = Picture::new(Board::from(question.board), conflicts);
    picture.names_boxes = question.drill == Drill::Units;
    if let Some((cell, digit)) = question.trial {
        picture.board.set(cell, Square::Entry(digit));
        picture.sign_cells(CellSet::of(cell), Sign::Flagged);
    }
    match &quiz.marking {
        Some(marking) => show_marking(&mut picture, quiz, marking),
        None => show_picks(&mut picture, quiz),
    }
    picture
}

fn show_picks(picture: &mut Picture, quiz: &Quiz) {
    let answer = &quiz.answer;
    picture.cursor = Some(quiz.cursor).filter(|_| quiz.question.drill.has_cursor());
    picture.sign_cells(answer.cells, Sign::Picked);
    for &unit in &answer.units {
        picture.lit.push(unit);
        picture.sign_unit(unit, Sign::Picked);
    }
    if let Some(row) = quiz.typed_row {
        picture.lit.push(Unit::of(UnitKind::Row, row.index()));
    }
    if let Some(nudge) = quiz.nudge {
        let lead = answer.lead(&quiz.question);
        picture.twin = Some(lead.digit);
        if nudge == Nudge::DigitAndUnit {
            picture.lit.push(lead.unit);
        }
    }
}

fn show_marking(picture: &mut Picture, quiz: &Quiz, marking: &Marking) {
    let answer = &quiz.answer;
    if quiz.question.drill.picks_cells() {
        picture.sign_cells(answer.cells & marking.expected, Sign::Found);
        picture.sign_cells(marking.expected - answer.cells, Sign::Missed);
        picture.sign_cells(answer.cells - marking.expected, Sign::Wrong);
    } else if quiz.question.drill == Drill::Units {
        for &unit in &answer.units {
            picture.sign_unit(unit, Sign::Wrong);
        }
        for conflict in &marking.conflicts {
            let is_found = answer.units.contains(&conflict.unit);
            picture.sign_unit(
                conflict.unit,
                if is_found { Sign::Found } else { Sign::Missed },
            );
        }
    }
}
