//! This module draws the windows that lie over a screen, from the parts in `window.rs`.

mod board_list;
mod game_list;
mod help;
mod kind_choice;
mod menus;
mod picker;
mod print_setup;
mod recovery_list;
mod results;

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

pub use board_list::board_list;
pub use game_list::game_list;
pub use help::help;
pub use kind_choice::kind_choice;
pub use menus::{menu, palette, share};
pub use picker::picker;
pub use print_setup::print_setup;
pub use recovery_list::recovery_list;
pub use results::results;

use super::canvas::{Canvas, wrapped};
use super::window::{self, USUAL_WIDTH};
use crate::app::dialogs::LineEntry;
use crate::app::parts::Question;
use crate::app::{Context, KeyHint};

const WIDTH: u16 = 48;

pub fn line_entry(
    canvas: &mut Canvas<'_>,
    context: &Context,
    entry: &LineEntry,
    hints: Vec<KeyHint>,
) {
    let width = window::width_beside_board(canvas, WIDTH, &hints);
    let inside = window::open(canvas, &entry.title(context), width, 1, hints);
    window::text_field(canvas, inside, &entry.field, entry.placeholder());
}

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
