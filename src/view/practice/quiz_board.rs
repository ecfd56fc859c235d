//! The board of a question. Until the answer is in, it knows nothing of the conflicts.

use crate::app::screens::practice::{Nudge, Quiz};
use crate::board::{Board, CellSet, Square, Unit, UnitKind};
use crate::drill::{Drill, Marking};
use crate::view::board_view::{BoardView, Sign};

pub fn board_view(quiz: &Quiz) -> BoardView {
    let question = &quiz.question;
    let conflicts = quiz
        .marking
        .as_ref()
        .map_or(&[][..], |marking| &marking.conflicts);
    let mut view = BoardView::new(Board::from(question.board), conflicts);
    view.names_boxes = question.drill == Drill::Units;
    if let Some((cell, digit)) = question.trial {
        view.board.set(cell, Square::Entry(digit));
        view.sign_cells(CellSet::of(cell), Sign::Flagged);
    }
    match &quiz.marking {
        Some(marking) => show_marking(&mut view, quiz, marking),
        None => show_picks(&mut view, quiz),
    }
    view
}

fn show_picks(view: &mut BoardView, quiz: &Quiz) {
    let answer = &quiz.answer;
    view.cursor = Some(quiz.cursor).filter(|_| quiz.question.drill.has_cursor());
    view.sign_cells(answer.cells, Sign::Picked);
    for &unit in &answer.units {
        view.lit.push(unit);
        view.sign_unit(unit, Sign::Picked);
    }
    if let Some(row) = quiz.typed_row {
        view.lit.push(Unit::of(UnitKind::Row, row.index()));
    }
    if let Some(nudge) = quiz.nudge {
        let lead = answer.lead(&quiz.question);
        view.twin = Some(lead.digit);
        if nudge == Nudge::DigitAndUnit {
            view.lit.push(lead.unit);
        }
    }
}

fn show_marking(view: &mut BoardView, quiz: &Quiz, marking: &Marking) {
    let answer = &quiz.answer;
    if quiz.question.drill.picks_cells() {
        view.sign_cells(answer.cells & marking.expected, Sign::Found);
        view.sign_cells(marking.expected - answer.cells, Sign::Missed);
        view.sign_cells(answer.cells - marking.expected, Sign::Wrong);
    } else if quiz.question.drill == Drill::Units {
        for &unit in &answer.units {
            view.sign_unit(unit, Sign::Wrong);
        }
        for conflict in &marking.conflicts {
            let is_found = answer.units.contains(&conflict.unit);
            view.sign_unit(
                conflict.unit,
                if is_found { Sign::Found } else { Sign::Missed },
            );
        }
    }
}
