//! A question on a technique, before and after its answer.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::lesson;
use super::quiz::place_in;
use super::summary::seconds;
use crate::app::Target;
use crate::app::screens::ShownHint;
use crate::app::screens::practice::{Nudge, Solving};
use crate::board::{Cell, CellSet, DigitSet, RegionKind, Square};
use crate::drill::{Fluency, History, Judgement, Stats, idea_of};
use crate::view::areas::Areas;
use crate::view::board_view::{BoardView, Role, Sign};
use crate::view::canvas::{Canvas, Lines, wrapped};
use crate::view::{Theme, bars, grid, hint, marks};

pub fn draw(
    canvas: &mut Canvas<'_>,
    areas: &Areas,
    solving: &Solving,
    history: &History,
    is_covered: bool,
) {
    if let Some(lesson) = &solving.lesson {
        return lesson::draw(canvas, areas, lesson);
    }
    let theme = canvas.theme;
    let technique = solving.question.technique;
    let score = Stats::of(&solving.round.attempts).score;
    let tab = format!("score {}/{}", score.right, score.of);
    let tabs = Vec::from_iter(areas.has_full_panel().then(|| (tab.into(), None)));
    let place = place_in(&solving.round, solving.marked.is_none());
    bars::header(canvas, areas.header, [technique.title(), &place, ""], &tabs);
    if solving.is_paused || (is_covered && solving.marked.is_none()) {
        return canvas.in_the_middle(areas.body, &Line::styled("Paused", theme.accent));
    }
    grid::draw(canvas, areas, &board_view(solving));
    match &solving.marked {
        Some(_) if !areas.has_full_panel() => {}
        Some((judgement, shown)) => marking(canvas, areas, solving, *judgement, shown),
        None => {
            take_clicks_on_marks(canvas, areas, solving);
            question(canvas, areas, solving, Fluency::of(technique, history));
        }
    }
}

fn board_view(solving: &Solving) -> BoardView {
    let question = &solving.question;
    let mut view = BoardView::new(solving.board.clone(), &[]);
    if let Some((judgement, shown)) = &solving.marked {
        hint::draw_on(&mut view, shown);
        if let Judgement::False(cell, _) | Judgement::TrueOtherwise(cell, _) = *judgement
            && view.cell_sign(cell).is_none()
        {
            view.sign_cells(CellSet::of(cell), Sign::Doubtful);
        }
        return view;
    }
    view.cursor = Some(solving.cursor);
    view.highlight(solving.highlight);
    for &(cell, digit) in &solving.made {
        if question.places_a_digit() {
            view.board.set(cell, Square::Entry(digit));
            view.sign_cells(CellSet::of(cell), Sign::Picked);
        } else {
            view.give_role(CellSet::of(cell), DigitSet::of(digit), Role::Removed);
            view.sign_cells(CellSet::of(cell), Sign::Removal);
        }
    }
    let step = &question.steps[0];
    view.highlighted = view.highlighted.or(solving.nudge.and(step.digit_to_seek()));
    if let Some(&[row]) = solving.jump.as_deref() {
        view.lit = vec![question.board.rules().line(RegionKind::Row, row.index())];
    } else if solving.nudge == Some(Nudge::DigitAndUnit) && step.technique.is_for_killers() {
        hint::draw_pattern(&mut view, step);
    } else if solving.nudge == Some(Nudge::DigitAndUnit)
        || (solving.nudge.is_some() && step.technique.is_for_killers())
    {
        view.lit = step.evidence.units.clone();
    }
    view
}

fn take_clicks_on_marks(canvas: &mut Canvas<'_>, areas: &Areas, solving: &Solving) {
    for cell in Cell::all().filter(|_| areas.geometry.has_room_for_marks()) {
        let area = areas.geometry.area_of(areas.grid, cell);
        for digit in solving.board.marks(cell).iter() {
            let place = Rect::from((marks::place_of(area, digit), Size::new(1, 1)));
            canvas.hit(place, Target::Mark(cell, digit));
        }
    }
}

fn question(canvas: &mut Canvas<'_>, areas: &Areas, solving: &Solving, fluency: Fluency) {
    let (theme, area, question) = (canvas.theme, areas.panel, &solving.question);
    let step = &question.steps[0];
    let nudge = solving.nudge.map(|nudge| match nudge {
        Nudge::Digit if step.technique.is_for_killers() => step.where_to_look(),
        Nudge::DigitAndUnit if step.technique.is_for_killers() => step.reason().into(),
        Nudge::Digit => format!("Hint: the digit {}.", step.key_digit()),
        // One line has no room for the names of the units, and the grid marks them.
        Nudge::DigitAndUnit if !areas.has_full_panel() => {
            format!("Hint: digit {}, in the marked units.", step.key_digit())
        }
        Nudge::DigitAndUnit => format!(
            "Hint: the digit {}. {}",
            step.key_digit(),
            step.where_to_look()
        ),
    });
    let mut lines = if areas.has_full_panel() {
        let mut lines = wrapped(&question.prompt(), area.width, Style::new().bold());
        if question.own_position.is_some() {
            lines.extend(wrapped(
                "You were stuck here in a game. This is that position in disguise.",
                area.width,
                theme.accent,
            ));
        }
        lines.push(Line::default());
        lines
    } else {
        let asked = if question.places_a_digit() {
            "Place its digit."
        } else {
            "Remove the candidates it rules out."
        };
        vec![Line::styled(
            nudge.clone().unwrap_or(asked.into()),
            Style::new().bold(),
        )]
    };
    let row = area.rows().nth(lines.len()).unwrap_or_default();
    lines.push(Line::default());
    if areas.has_full_panel() {
        let made = solving
            .made
            .iter()
            .map(|(cell, digit)| format!("{digit}\u{a0}at\u{a0}{cell}"));
        let verb = if question.places_a_digit() {
            "Placed"
        } else {
            "Removed"
        };
        let made = (!solving.made.is_empty())
            .then(|| format!("{verb}: {}", Vec::from_iter(made).join(", ")));
        let idea = (fluency != Fluency::Fluent).then(|| idea_of(question.technique).into());
        for (text, style) in [
            (made, Style::new()),
            (nudge, theme.accent),
            (idea, theme.faint),
        ] {
            let paragraph = text
                .map(|text| wrapped(&text, area.width, style))
                .unwrap_or_default();
            if !paragraph.is_empty() && lines.len() + paragraph.len() < area.height.into() {
                lines.push(Line::default());
                lines.extend(paragraph);
            }
        }
    }
    canvas.lines(area, &lines);
    candidates_at_cursor(canvas, row, solving);
}

/// They take clicks, and show what a small cell has no room for.
fn candidates_at_cursor(canvas: &mut Canvas<'_>, row: Rect, solving: &Solving) {
    let (theme, cell) = (canvas.theme, solving.cursor);
    let mut x = canvas
        .text(row.x, row.y, cell.to_string().chars(), theme.faint)
        .right();
    for digit in solving.digits_for(cell).iter() {
        let is_made = solving.made.contains(&(cell, digit));
        let glyphs = match (is_made, solving.question.places_a_digit()) {
            (false, _) => [' ', digit.to_ascii().into()],
            (true, false) => ['×', digit.to_ascii().into()],
            (true, true) => ['=', digit.to_ascii().into()],
        };
        let key = canvas.text(
            x,
            row.y,
            glyphs.into_iter(),
            if is_made { theme.accent } else { theme.entry },
        );
        canvas.hit(key, Target::Mark(cell, digit));
        x = key.right();
    }
}

fn marking(
    canvas: &mut Canvas<'_>,
    areas: &Areas,
    solving: &Solving,
    judgement: Judgement,
    shown: &ShownHint,
) {
    let (theme, area) = (canvas.theme, areas.panel);
    let (verdict, remark) = verdict(theme, solving, judgement);
    let mut lines: Lines = wrapped(&verdict.content, area.width, verdict.style);
    lines.extend(
        remark
            .into_iter()
            .flat_map(|text| wrapped(&text, area.width, Style::new())),
    );
    lines.push(Line::default());
    let rows = usize::from(area.height).saturating_sub(lines.len());
    lines.extend(hint::explanation(theme, shown, area.width, rows));
    canvas.lines(area, &lines);
}

pub fn in_brief(theme: &Theme, solving: &Solving) -> Option<String> {
    if let Some(lesson) = &solving.lesson {
        return lesson::in_brief(lesson);
    }
    let (judgement, shown) = solving.marked.as_ref()?;
    Some(format!(
        "{}. {}",
        verdict(theme, solving, *judgement).0.content,
        hint::explained(shown).1
    ))
}

/// A heading, and what was amiss.
fn verdict(
    theme: &Theme,
    solving: &Solving,
    judgement: Judgement,
) -> (Span<'static>, Option<String>) {
    let question = &solving.question;
    let amiss = |heading, remark| (Span::styled(heading, theme.warning.bold()), remark);
    let is_or_not = |is: bool| if is { "is" } else { "is not" };
    match judgement {
        Judgement::Right => {
            let took = solving.round.attempts.last().map(|attempt| attempt.took());
            (
                Span::styled(
                    format!("Correct, in {}", seconds(took.unwrap_or_default())),
                    theme.good,
                ),
                None,
            )
        }
        Judgement::NoMove => amiss("The answer", None),
        Judgement::TrueOtherwise(cell, digit) => {
            let truth = is_or_not(question.places_a_digit());
            amiss(
                "Another technique",
                Some(format!(
                    "It is true that {cell} {truth} {digit}, but this technique does not show it."
                )),
            )
        }
        Judgement::False(cell, digit) => {
            let truth = is_or_not(!question.places_a_digit());
            amiss(
                "Wrong",
                Some(format!("In the solution, {cell} {truth} {digit}.")),
            )
        }
    }
}
