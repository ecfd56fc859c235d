use ratatui::style::Style;

use crate::app::Hint;
use crate::app::parts::Question;
use crate::view::canvas::{Canvas, wrapped};
use crate::view::window::{self, USUAL_WIDTH};

pub fn question(canvas: &mut Canvas<'_>, question: &Question, answers: Vec<Hint>) {
    let lines = wrapped(
        &question.text,
        window::text_width(canvas, USUAL_WIDTH),
        Style::new(),
    );
    let inside = window::open(
        canvas,
        question.title,
        USUAL_WIDTH,
        lines.len() as u16,
        answers,
    );
    canvas.lines(inside, &lines);
}
