//! This module draws the review of a game: its overview, and the positions that can be opened from that.

mod overview;
mod position;

pub use position::standing_message;

use super::areas::Areas;
use super::bars;
use super::canvas::Canvas;
use crate::app::screens::{ReviewScreen, ReviewStage};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, screen: &ReviewScreen) {
    let place = match screen.stage {
        ReviewStage::Overview => screen.review.outline(),
        ReviewStage::Trying(_) | ReviewStage::Answer(..) => format!(
            "moment {} of {}",
            screen.selected + 1,
            screen.review.moments.len()
        ),
        ReviewStage::Replay(at) => format!("step {at} of {}", screen.review.positions.len() - 1),
    };
    bars::header(
        canvas,
        areas.header,
        ["Review", &format!("  {place}"), ""],
        &[],
    );
    match screen.board() {
        Some(board) => position::draw(canvas, areas, screen, board),
        None => overview::draw(canvas, areas.body, screen),
    }
}
