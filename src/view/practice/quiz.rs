//! A question, before and after its answer.

use ratatui::layout::Constraint;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::figures::seconds;
use crate::app::Context;
use crate::app::screens::practice::Quiz;
use crate::board::{Board, CellSet, Square};
use crate::drill::{Drill, Length, Marking, Outcome, Stats};
use crate::view::areas::Areas;
use crate::view::bars::{self, field};
use crate::view::canvas::{Canvas, Lines, hanging, wrapped};
use crate::view::picture::{Picture, Sign};
use crate::view::{Theme, grid};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, context: &Context, quiz: &Quiz) {
    let theme = canvas.theme;
    header(canvas, areas, context, quiz);
    if quiz.is_paused() {
        let middle = areas
            .body
            .centered(Constraint::Length(6), Constraint::Length(1));
        canvas.line(middle, &Line::styled("Paused", theme.accent));
        return;
    }
    grid::draw(canvas, areas, &picture(quiz));

    let area = areas.panel;
    let is_full = areas.has_full_panel();
    let mut lines = Lines::new();
    if is_full || quiz.marking.is_none() {
        lines.extend(wrapped(
            &quiz.question.prompt(),
            area.width,
            Style::new().bold(),
        ));
    }
    match &quiz.marking {
        Some(marking) => {
            if is_full {
                lines.extend([Line::default(), verdict(theme, quiz, marking).into()]);
            }
            let rows = usize::from(area.height).saturating_sub(lines.len());
            lines.extend(remarks(
                theme,
                marking,
                quiz.first_remark,
                (area.width, rows),
                is_full,
            ));
        }
        None if is_full => lines.extend(guidance(theme, quiz, area.width)),
        None => {}
    }
    canvas.lines(area, &lines);
}

fn header(canvas: &mut Canvas<'_>, areas: &Areas, context: &Context, quiz: &Quiz) {
    let number = quiz.round.attempts.len() + usize::from(quiz.marking.is_none());
    let place = match (quiz.round.plan.length, quiz.sprint_left(context.now)) {
        (_, Some(left)) => format!("{}s left", left.as_secs_f32().ceil()),
        (Length::Questions(count), _) => format!("{number} of {count}"),
        _ => format!("question {number}"),
    };
    let score = Stats::of(&quiz.round.attempts).score;
    let tab = match &quiz.marking {
        Some(marking) if !areas.has_full_panel() => verdict(canvas.theme, quiz, marking),
        _ if areas.has_full_panel() => format!(
            "level {}  score {}/{}",
            quiz.question.level, score.right, score.of
        )
        .into(),
        _ => format!("level {}", quiz.question.level).into(),
    };
    bars::header(
        canvas,
        areas.header,
        [quiz.question.drill.name(), &format!("  {place}"), ""],
        &[(tab, None)],
    );
}

fn verdict(theme: &Theme, quiz: &Quiz, marking: &Marking) -> Span<'static> {
    let took = quiz
        .round
        .attempts
        .last()
        .map_or(0, |attempt| attempt.millis);
    if marking.correct {
        Span::styled(
            format!(
                "Correct, in {}",
                seconds(std::time::Duration::from_millis(took.into()))
            ),
            theme.good,
        )
    } else {
        Span::styled("Not quite", theme.warning.bold())
    }
}

/// Until the answer is in, the picture knows nothing of the conflicts.
fn picture(quiz: &Quiz) -> Picture {
    let question = &quiz.question;
    let answer = &quiz.answer;
    let mut board = Board::from(question.board);
    if let Some((cell, digit)) = question.trial {
        board.set(cell, Square::Entry(digit));
    }
    let conflicts = quiz
        .marking
        .as_ref()
        .map_or(&[][..], |marking| &marking.conflicts);
    let mut picture = Picture::new(board, conflicts);
    picture.names_boxes = question.drill == Drill::Units;
    picture.sign_cells(
        question
            .trial
            .iter()
            .map(|&(cell, _)| cell)
            .collect::<CellSet>(),
        Sign::Flagged,
    );

    let Some(marking) = &quiz.marking else {
        picture.cursor = Some(quiz.cursor).filter(|_| !question.drill.is_yes_or_no());
        picture.lit = answer.units.iter().copied().collect();
        picture.sign_cells(answer.cells, Sign::Picked);
        for &unit in &answer.units {
            picture.sign_unit(unit, Sign::Picked);
        }
        return picture;
    };
    match question.drill {
        Drill::Judge | Drill::Fit => {}
        Drill::Find | Drill::Repair => {
            picture.sign_cells(answer.cells & marking.expected, Sign::Found);
            picture.sign_cells(marking.expected - answer.cells, Sign::Missed);
            picture.sign_cells(answer.cells - marking.expected, Sign::Wrong);
        }
        Drill::Units => {
            for &unit in &answer.units {
                picture.sign_unit(unit, Sign::Wrong);
            }
            for unit in conflicts.iter().map(|conflict| conflict.unit) {
                picture.sign_unit(
                    unit,
                    if answer.units.contains(&unit) {
                        Sign::Found
                    } else {
                        Sign::Missed
                    },
                );
            }
        }
    }
    picture
}

fn guidance(theme: &Theme, quiz: &Quiz, width: u16) -> Lines {
    let how = match quiz.question.drill {
        Drill::Judge => {
            "Valid means that no row, column or box repeats a digit. It need not be solvable."
        }
        Drill::Fit => {
            "It is the digit in brackets. It may, unless its row, column or box already has one."
        }
        Drill::Find => "Move and press Space, or click. Enter hands in.",
        Drill::Units => "r, c and b select the cursor's row, column and box. Or click its name.",
        Drill::Repair => {
            "Select the cells to empty: move and press Space, or click. Enter hands in."
        }
    };
    let mut lines: Lines = [Line::default()]
        .into_iter()
        .chain(wrapped(how, width, theme.faint))
        .collect();
    let cells = quiz.answer.cells.iter().map(|cell| cell.to_string());
    let selected: Vec<String> = cells
        .chain(quiz.answer.units.iter().map(ToString::to_string))
        .collect();
    if !selected.is_empty() {
        lines.extend([Line::default(), field(theme, "Selected", "")]);
        lines.extend(hanging("  ", &selected.join(", "), width, Style::new()));
    }
    lines
}

/// At most `rows` lines, with what went wrong first.
fn remarks(
    theme: &Theme,
    marking: &Marking,
    first: usize,
    (width, rows): (u16, usize),
    in_words: bool,
) -> Lines {
    let mut remarks: Vec<_> = marking.remarks.iter().collect();
    remarks.sort_by_key(|(outcome, _)| *outcome == Outcome::Found);
    remarks.drain(..first);
    let mut lines = Lines::new();
    for (shown, (outcome, text)) in remarks.iter().enumerate() {
        let (sign, word, style) = match outcome {
            Outcome::Found => ("✓ ", "Found: ", Style::new()),
            Outcome::Missed => ("? ", "Missed: ", theme.warning),
            Outcome::Wrong => ("× ", "Wrong: ", theme.warning),
            Outcome::Note => ("", "", Style::new()),
        };
        let entry = hanging(
            sign,
            &format!("{}{text}", if in_words { word } else { "" }),
            width,
            style,
        );
        let is_last = shown + 1 == remarks.len();
        if shown > 0 && lines.len() + entry.len() + usize::from(!is_last) > rows {
            lines.push(Line::styled(
                format!("↓ {} more", remarks.len() - shown),
                theme.faint,
            ));
            break;
        }
        lines.extend(entry);
    }
    lines
}
