//! The path of a chain, drawn over the grid from each candidate to the next.

use ratatui::layout::Position;

use super::board_view::BoardView;
use super::canvas::Canvas;
use super::geometry::Geometry;
use super::marks::place_of;
use crate::board::{Cell, Digit};

pub fn draw(canvas: &mut Canvas<'_>, geometry: Geometry, corner: Position, view: &BoardView) {
    let style = canvas.theme.accent.not_dim();
    let place = |(cell, digit): (Cell, Digit)| place_of(geometry.area_of(corner, cell), digit);
    for &[from, to] in view
        .trail
        .iter()
        .filter(|[from, to]| from.0 != to.0 && geometry.has_room_for_marks())
    {
        let (from, to) = (place(from), place(to));
        let (right, down) = (
            i32::from(to.x) - i32::from(from.x),
            i32::from(to.y) - i32::from(from.y),
        );
        let steps = right.abs().max(down.abs());
        for step in 1..steps {
            let along = |start: u16, whole: i32| {
                (f64::from(start) + f64::from(whole * step) / f64::from(steps)).round() as u16
            };
            let (x, y) = (along(from.x, right), along(from.y, down));
            // The path passes behind every digit, letter and sign.
            if canvas.is_blank(x, y) || canvas.is_a_line(x, y) {
                canvas.put(x, y, '•', style);
            }
        }
    }
}
