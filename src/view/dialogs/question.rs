use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::app::KeyHint;
use crate::app::parts::Question;
use crate::view::canvas::{Canvas, wrapped};
use crate::view::window::{self, USUAL_WIDTH};

pub fn question(canvas: &mut Canvas<'_>, question: &Question, answers: Vec<KeyHint>) {
    let wanted = (question.text.width() + 4).min(USUAL_WIDTH.into()) as u16;
    let width = window::width_beside_board(canvas, wanted, &answers);
    let lines = wrapped(
        &question.text,
        window::text_width(canvas, width),
        Style::new(),
    );
    let inside = window::open(canvas, question.title, width, lines.len() as u16, answers);
    canvas.lines(inside, &lines);
}
