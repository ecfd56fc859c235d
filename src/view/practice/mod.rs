//! This module draws the screens of practice. Each stage of practice has a file.

mod lesson;
mod menu;
mod primer;
mod progress;
mod quiz;
mod solving;
mod summary;
mod techniques;

use super::Theme;
use super::areas::Areas;
use super::canvas::Canvas;
use crate::app::screens::practice::{Practice, Stage};
use crate::app::{App, Layer, Notice, Tone};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App, practice: &Practice) {
    let history = &practice.history;
    let today = history.date_at(app.context().now);
    // The clock stands still under another layer, so the question must not be there to study.
    let is_covered = !matches!(app.stack().layers().last(), Some(Layer::Practice(_)));
    match &practice.stage {
        Stage::Menu => menu::draw(canvas, areas, practice, today),
        Stage::Primer(primer) => primer::draw(canvas, areas, primer),
        Stage::Quiz(quiz) => quiz::draw(canvas, areas, quiz, is_covered),
        Stage::Summary(summary) => summary::draw(canvas, areas, summary, history, today),
        Stage::Techniques => techniques::draw(canvas, areas, &practice.techniques, history),
        Stage::Lesson(lesson) => lesson::draw(canvas, areas, lesson),
        Stage::Solving(solving) => solving::draw(canvas, areas, solving, history, is_covered),
        Stage::Progress(chart) => progress::draw(canvas, areas, history, chart.drill, today),
    }
}

/// An explanation that a small screen has no panel for. As a message, it gets the room that it needs.
pub fn standing_message(theme: &Theme, areas: &Areas, practice: &Practice) -> Option<Notice> {
    let text = match &practice.stage {
        _ if areas.has_full_panel() => None,
        Stage::Lesson(lesson) => lesson::in_brief(lesson),
        Stage::Solving(solving) => solving::in_brief(theme, solving),
        _ => None,
    };
    text.map(|text| Notice {
        text,
        tone: Tone::Plain,
    })
}
