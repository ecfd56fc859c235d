//! The practice screens.

mod figures;
mod menu;
mod progress;
mod quiz;
mod summary;

use super::areas::Areas;
use super::canvas::Canvas;
use crate::app::Context;
use crate::app::screens::practice::{Practice, Stage};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, context: &Context, practice: &Practice) {
    match &practice.stage {
        Stage::Menu => menu::draw(canvas, areas, practice),
        Stage::Quiz(quiz) => quiz::draw(canvas, areas, context, quiz),
        Stage::Summary(summary) => summary::draw(canvas, areas, &summary.round),
        Stage::Progress(chart) => progress::draw(canvas, areas, &practice.history, chart.drill),
    }
}
