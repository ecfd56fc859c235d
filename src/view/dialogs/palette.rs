use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::app::dialogs::Palette;
use crate::app::{Context, KeyHint};
use crate::view::canvas::Canvas;
use crate::view::window::{self, List};

const WIDTH: u16 = 66;
const MOST_LISTED: usize = 12;
const NAME: u16 = 18;
const HELP: u16 = 28;

pub fn palette(canvas: &mut Canvas<'_>, context: &Context, palette: &Palette, hints: Vec<KeyHint>) {
    let theme = canvas.theme;
    let commands = palette.matches();
    let width = window::width_beside_board(canvas, WIDTH, &hints);
    let has_help = width == WIDTH;
    let listed = commands.len().clamp(1, MOST_LISTED) as u16;
    // In a narrow window, only the selected command is described, under the list.
    let help_rows = if has_help { 0 } else { 2 };
    let inside = window::open(canvas, "Commands", width, 2 + listed + help_rows, hints);
    let [field, area, under] =
        inside.layout(&Layout::vertical([Length(2), Fill(1), Length(help_rows)]));
    window::text_field(canvas, field, &palette.field, "type to search");
    if let Some((command, row)) = commands.get(palette.selected).zip(under.rows().next_back()) {
        canvas.line(row, &Line::styled(command.help(), theme.faint));
    }

    if commands.is_empty() {
        canvas.line(area, &Line::styled("  No such command", theme.faint));
    }

    let list = List {
        count: commands.len(),
        selected: Some(palette.selected),
        viewport: &palette.viewport,
        columns: &[
            Length(NAME),
            Length(if has_help { HELP } else { 0 }),
            Fill(1),
        ],
    };
    list.draw(canvas, area, |index| {
        let command = commands[index];
        let keys = Span::styled(context.keymap.label(command), theme.accent);
        Row::new([
            command.name().into(),
            Span::styled(command.help(), theme.faint),
            keys,
        ])
    });
}
