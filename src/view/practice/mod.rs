//! The practice screens.

mod menu;
mod progress;
mod quiz;
mod summary;

use std::time::Duration;

use super::canvas::Canvas;
use super::layout::Layout;
use crate::app::{App, Stage};
use crate::drill::Score;

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, app: &App) {
    match &app.practice.stage {
        Stage::Menu => menu::draw(canvas, layout, app),
        Stage::Quiz(quiz) => quiz::draw(canvas, layout, app, quiz),
        Stage::Summary(round) => summary::draw(canvas, layout, round),
        Stage::Progress(drill) => progress::draw(canvas, layout, &app.practice.history, *drill),
    }
    super::bars::message(canvas, layout, app, None);
}

fn seconds(time: Duration) -> String {
    format!("{:.1}s", time.as_secs_f32())
}

fn percent(score: Score) -> String {
    score
        .percent()
        .map_or("-".into(), |percent| format!("{percent}%"))
}
