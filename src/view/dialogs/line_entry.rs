use crate::app::dialogs::LineEntry;
use crate::app::{Context, KeyHint};
use crate::view::canvas::Canvas;
use crate::view::window;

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
