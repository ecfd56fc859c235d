//! One page of a technique's lesson.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::screens::practice::{Lesson, LessonPage};
use crate::drill::idea_of;
use crate::view::areas::Areas;
use crate::view::board_view::BoardView;
use crate::view::canvas::{Canvas, wrapped};
use crate::view::{bars, grid, hint};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, lesson: &Lesson) {
    let theme = canvas.theme;
    let (technique, page) = (lesson.question.technique, lesson.pages[lesson.at]);
    let place = format!("  lesson, {} of {}", lesson.at + 1, lesson.pages.len());
    bars::header(canvas, areas.header, [technique.title(), &place, ""], &[]);

    let shown = lesson.hint();
    let step = &shown.step;
    let mut view = BoardView::new(lesson.question.shown(), &[]);
    match page {
        // The position can wait, where there is no room for both.
        LessonPage::Idea if !areas.has_full_panel() => {
            return canvas.lines(
                areas.body,
                &wrapped(idea_of(technique), areas.body.width, Style::new()),
            );
        }
        LessonPage::Idea => {}
        LessonPage::Digit if technique.is_for_killers() => view.lit = step.evidence.units.clone(),
        LessonPage::Digit => view.highlighted = Some(step.key_digit()),
        LessonPage::Pattern => hint::draw_pattern(&mut view, step),
        LessonPage::Link(_) | LessonPage::Result => hint::draw_on(&mut view, &shown),
    }
    grid::draw(canvas, areas, &view);
    if !areas.has_full_panel() {
        return;
    }
    let (area, (heading, text)) = (areas.panel, explained(lesson));
    let mut lines = vec![Line::styled(heading, theme.accent)];
    if matches!(page, LessonPage::Link(_) | LessonPage::Result) {
        lines.extend(hint::explanation(
            theme,
            &shown,
            area.width,
            usize::from(area.height) - 1,
        ));
    } else {
        lines.extend(wrapped(&text, area.width, Style::new()));
    }
    if page == LessonPage::Idea && text.contains(" sees ") {
        lines.push(Line::default());
        let shared = view.board.rules().kind().regions_in_words("or");
        lines.extend(wrapped(
            &format!("Two cells see each other if they share a {shared}."),
            area.width,
            theme.faint,
        ));
    }
    canvas.lines(area, &lines);
}

/// A heading and a sentence or two.
fn explained(lesson: &Lesson) -> (String, String) {
    let step = &lesson.question.steps[0];
    match lesson.pages[lesson.at] {
        LessonPage::Idea => ("The idea".into(), idea_of(step.technique).into()),
        LessonPage::Digit => ("Try to find it".into(), step.what_to_seek()),
        LessonPage::Pattern => {
            let sight = step
                .sight(&lesson.question.board)
                .map(|sight| format!(" {}", step.how_to_see(&sight)));
            (
                "The pattern".into(),
                format!("{}{}", step.reason(), sight.unwrap_or_default()),
            )
        }
        LessonPage::Link(_) => hint::explained(&lesson.hint()),
        LessonPage::Result => ("What follows".into(), step.text.clone()),
    }
}

pub fn in_brief(lesson: &Lesson) -> Option<String> {
    (lesson.pages[lesson.at] != LessonPage::Idea).then(|| explained(lesson).1)
}
