//! A question, before and after its answer.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::summary::seconds;
use crate::app::screens::practice::{Nudge, Quiz};
use crate::board::{CellSet, RegionKind, Square};
use crate::drill::{Attempt, Drill, Length, Marking, Mode, Outcome, Round, Stats, TIME_FOR_A_MISS};
use crate::rules::Violation;
use crate::solve::listed;
use crate::view::areas::Areas;
use crate::view::bars::{self, field};
use crate::view::board_view::{BoardView, Sign};
use crate::view::canvas::{Canvas, Lines, hanging, wrapped};
use crate::view::{Theme, grid};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, quiz: &Quiz, is_covered: bool) {
    let theme = canvas.theme;
    header(canvas, areas, quiz);
    if quiz.is_paused || (is_covered && quiz.marking.is_none()) {
        canvas.in_the_middle(areas.body, &Line::styled("Paused", theme.accent));
        return;
    }
    grid::draw(canvas, areas, &board_view(quiz));

    let area = areas.panel;
    let is_full = areas.has_full_panel();
    let mut lines = wrapped(&quiz.question.prompt(), area.width, Style::new().bold());
    match (&quiz.marking, is_full) {
        (Some(marking), _) => {
            if is_full {
                lines.extend([Line::default(), verdict(theme, quiz).into()]);
            } else {
                lines.clear();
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
        (None, true) => lines.extend(guidance(theme, quiz, area.width)),
        (None, false) => {
            if let Some(hint) = hint(quiz) {
                lines.truncate(usize::from(area.height).saturating_sub(1));
                lines.push(Line::styled(hint, theme.accent));
            }
        }
    }
    canvas.lines(area, &lines);
}

fn header(canvas: &mut Canvas<'_>, areas: &Areas, quiz: &Quiz) {
    let round = &quiz.round;
    let place = match quiz.sprint_left() {
        Some(left) => format!("  {}s left", left.as_secs_f32().ceil()),
        None => place_in(round, quiz.marking.is_none()),
    };
    let aside = match round.mode {
        Mode::Daily if areas.has_full_panel() => "  daily round",
        Mode::Retry if areas.has_full_panel() => "  retry",
        _ => "",
    };
    let level = format!("level {}", quiz.question.level);
    let score = Stats::of(&round.attempts).score;
    let tab = match (areas.has_full_panel(), round.is_sprint()) {
        (false, _) if quiz.marking.is_some() => verdict(canvas.theme, quiz),
        (false, false) => level.into(),
        (false, true) => format!("score {}", score.points()).into(),
        (true, false) => format!("{level}  score {}/{}", score.right, score.of).into(),
        (true, true) => format!("{level}  score {}", score.points()).into(),
    };
    bars::header(
        canvas,
        areas.header,
        [quiz.question.drill.name(), &place, aside],
        &[(tab, None)],
    );
}

/// How far the round has come, for the header.
pub fn place_in(round: &Round, is_question_open: bool) -> String {
    let number = round.attempts.len() + usize::from(is_question_open);
    match round.length {
        Length::Questions(count) => format!("  {number} of {count}"),
        Length::Sprint | Length::Endless => format!("  question {number}"),
    }
}

/// The verdict on the latest answer.
fn verdict(theme: &Theme, quiz: &Quiz) -> Span<'static> {
    match quiz.round.attempts.last() {
        Some(attempt @ Attempt { correct: true, .. }) => Span::styled(
            format!("Correct, in {}", seconds(attempt.took())),
            theme.good,
        ),
        _ => Span::styled("Not quite", theme.warning.bold()),
    }
}

/// In a yes-or-no drill it says where to look, and not whether anything is there.
fn hint(quiz: &Quiz) -> Option<String> {
    let lead = quiz.answer.lead(&quiz.question);
    Some(match (quiz.nudge?, lead.digit) {
        (Nudge::Digit, Some(digit)) => format!("Hint: scan the {digit}s."),
        (Nudge::DigitAndUnit, Some(digit)) => {
            format!("Hint: scan the {digit}s in {}.", lead.region)
        }
        (Nudge::Digit, None) => "Hint: check the cages.".into(),
        (Nudge::DigitAndUnit, None) => format!("Hint: check the {}.", lead.region),
    })
}

fn guidance(theme: &Theme, quiz: &Quiz, width: u16) -> Lines {
    let kind = quiz.question.rules.kind();
    let (any, all) = (kind.regions_in_words("or"), kind.regions_in_words("and"));
    let how = match quiz.question.drill {
        Drill::Judge => {
            format!("Valid means that no {any} repeats a digit. It need not be solvable.")
        }
        Drill::Fit => {
            format!("The digit in brackets may go there, unless its {any} already has that digit.")
        }
        Drill::Find | Drill::Repair => format!(
            "Type a cell's row and column, such as {}, or move and press Space, or click.",
            if kind.size() < 7 { 23 } else { 47 }
        ),
        Drill::Units => {
            let letters = listed(quiz.unit_letters().split(' '));
            format!(
                "{letters} select the cursor's {all}. Or type 4c for column 4, or click its name."
            )
        }
        Drill::Proofread => {
            let how = "type its row and column, or move and press Space, or click";
            format!("If not, select a digit that repeats: {how}.")
        }
    };
    let mut paragraphs = vec![wrapped(&how, width, theme.faint)];
    if quiz.question.rules.is_killer() {
        let clash = if quiz.question.drill == Drill::Find {
            " If not, all its digits clash."
        } else {
            ""
        };
        paragraphs.push(wrapped(
            &format!("A full cage must add up to its sum, and any other to less.{clash}"),
            width,
            theme.faint,
        ));
    }
    if quiz.round.is_sprint() {
        let cost = format!(
            "A miss costs a point and {} seconds.",
            TIME_FOR_A_MISS.as_secs()
        );
        paragraphs.push(wrapped(&cost, width, theme.faint));
        if quiz
            .round
            .attempts
            .last()
            .is_some_and(|attempt| attempt.correct)
        {
            paragraphs.push(vec![field(theme, "Last one", verdict(theme, quiz))]);
        }
    }
    paragraphs.extend(hint(quiz).map(|hint| wrapped(&hint, width, theme.accent)));
    let cells = quiz.answer.cells.iter().map(|cell| cell.to_string());
    let selected: Vec<String> = cells
        .chain(quiz.answer.units.iter().map(ToString::to_string))
        .collect();
    if !selected.is_empty() {
        let mut lines = vec![field(theme, "Selected", "")];
        lines.extend(hanging("  ", &selected.join(", "), width, Style::new()));
        paragraphs.push(lines);
    }
    paragraphs
        .into_iter()
        .flat_map(|lines| [Line::default()].into_iter().chain(lines))
        .collect()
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
    // A brief has room for one remark, and a conflict says more than a note does.
    remarks.sort_by_key(|(outcome, _)| match outcome {
        Outcome::Missed | Outcome::Wrong => 0,
        Outcome::Note if in_words => 1,
        Outcome::Found => 2,
        Outcome::Note => 3,
    });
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

pub fn board_view(quiz: &Quiz) -> BoardView {
    let question = &quiz.question;
    let conflicts = quiz
        .marking
        .as_ref()
        .map_or(&[][..], |marking| &marking.conflicts);
    let mut view = BoardView::new(question.shown(), conflicts);
    view.names_boxes = question.drill == Drill::Units;
    if let Some((cell, digit)) = question.trial {
        view.board.set(cell, Square::Entry(digit));
        view.sign_cells(CellSet::of(cell), Sign::Flagged);
        view.subject = Some(cell);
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
        view.sign_region(unit, Sign::Picked);
    }
    if let Some(row) = quiz.typed_row {
        view.lit
            .push(quiz.question.rules.line(RegionKind::Row, row.index()));
    }
    if let Some(nudge) = quiz.nudge {
        let lead = answer.lead(&quiz.question);
        view.highlighted = lead.digit;
        if nudge == Nudge::DigitAndUnit {
            view.lit.push(lead.region);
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
            view.sign_region(unit, Sign::Wrong);
        }
        for region in marking.conflicts.iter().map(Violation::region) {
            let is_found = answer.units.contains(&region);
            view.sign_region(region, if is_found { Sign::Found } else { Sign::Missed });
        }
    }
}
