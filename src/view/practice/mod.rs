//! The practice screens.

mod menu;
mod primer;
mod progress;
mod quiz;
mod summary;

use super::areas::Areas;
use super::canvas::Canvas;
use crate::app::screens::practice::{Practice, Stage};
use crate::app::{App, Layer};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App, practice: &Practice) {
    let history = &practice.history;
    let today = history.date_at(app.context().now);
    // The clock stands still under another layer, so the question must not be there to study.
    let is_covered = !matches!(app.stack().layers().last(), Some(Layer::Practice(_)));
    match &practice.stage {
        Stage::Menu => menu::draw(canvas, areas, practice, today),
        Stage::Primer(primer) => primer::draw(canvas, areas, primer),
        Stage::Quiz(quiz) => quiz::draw(canvas, areas, quiz, is_covered),
        Stage::Summary(summary) => summary::draw(canvas, areas, summary, history.streak(today)),
        Stage::Progress(chart) => progress::draw(canvas, areas, history, chart.drill, today),
    }
}
