use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::app::dialogs::Palette;
use crate::app::{Context, Hint};
use crate::view::canvas::Canvas;
use crate::view::window::{self, List};

const WIDTH: u16 = 72;
const ROWS: u16 = 14;
const NAME: u16 = 18;
const HELP: u16 = 28;

pub fn palette(canvas: &mut Canvas<'_>, context: &Context, palette: &Palette, hints: Vec<Hint>) {
    let theme = canvas.theme;
    let inside = window::open(canvas, "Commands", WIDTH, ROWS, hints);
    let [field, area] = inside.layout(&Layout::vertical([Length(1), Fill(1)]).spacing(1));
    window::text_field(canvas, field, &palette.field, "type to search");

    let commands = palette.matches();
    if commands.is_empty() {
        canvas.line(area, &Line::styled("  No such command", theme.faint));
    }
    let has_help = area.width >= NAME + HELP + 12;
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
