//! The windows that lie over a screen.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::bars::{self, Shortcut};
use super::canvas::{Canvas, below, centred, first_shown, row_of, wrapped};
use super::{help, picker};
use crate::app::{App, Code, Dialog, Menu, Prompt, Target, matching_commands};
use crate::format::printable;

const WIDTH: u16 = 64;

pub fn draw(canvas: &mut Canvas<'_>, app: &App, dialog: &Dialog) {
    match dialog {
        Dialog::Help { page } => help::draw(canvas, app, *page),
        Dialog::Search { field, selected } => search(canvas, app, field, *selected),
        Dialog::GoTo(field) => {
            let title = format!("Go to board, 1 to {}", app.editor.document().count());
            let inside = open(
                canvas,
                &title,
                36,
                1,
                vec![Shortcut::key(Code::Enter, "go"), Shortcut::esc("cancel")],
            );
            text_field(canvas, inside, field, "");
        }
        Dialog::Menu(menu) => choose(canvas, menu),
        Dialog::Picker(chooser) => picker::draw(canvas, chooser),
        Dialog::Prompt(prompt) => ask(canvas, app, prompt),
    }
}

/// A window with its keys at the foot, and room above them for up to `rows` rows.
pub fn open(
    canvas: &mut Canvas<'_>,
    title: &str,
    width: u16,
    rows: u16,
    shortcuts: Vec<Shortcut>,
) -> Rect {
    let screen = canvas.area();
    // The footer's keys do not work while a window is open.
    canvas.clear(below(screen, screen.height.saturating_sub(1)));
    let inside = canvas.window(centred(screen, width, rows.saturating_add(4)), title);
    let kept = shortcuts.len().min(2);
    bars::shortcuts(
        canvas,
        row_of(inside, inside.height.saturating_sub(1)),
        shortcuts,
        kept,
    );
    Rect {
        height: inside.height.saturating_sub(2),
        ..inside
    }
}

/// The columns that text has in a window of this width.
pub fn text_width(canvas: &Canvas<'_>, width: u16) -> u16 {
    width.min(canvas.area().width).saturating_sub(4)
}

pub fn text_field(canvas: &mut Canvas<'_>, area: Rect, field: &Input, placeholder: &str) {
    let scroll = field.visual_scroll(usize::from(area.width).saturating_sub(3));
    let mut skipped = 0;
    let is_scrolled_off = |glyph: &char| {
        skipped += unicode_width::UnicodeWidthChar::width(*glyph).unwrap_or(0);
        skipped <= scroll && scroll > 0
    };
    let text = match field.value() {
        "" => Span::styled(printable(placeholder), canvas.theme.faint),
        value => printable(value)
            .chars()
            .skip_while(is_scrolled_off)
            .collect::<String>()
            .into(),
    };
    canvas.line(
        area,
        0,
        &Line::from_iter([Span::styled("› ", canvas.theme.accent), text]),
    );
    canvas.place_caret(
        area.x + 2 + field.visual_cursor().saturating_sub(scroll) as u16,
        area.y,
    );
}

/// Draws the part of a list that has the selected row in it. Each row takes clicks.
pub fn list(
    canvas: &mut Canvas<'_>,
    area: Rect,
    count: usize,
    selected: Option<usize>,
    row: impl Fn(usize) -> Line<'static>,
) {
    for (y, index) in (0..area.height).zip(first_shown(selected.unwrap_or(0), area.height)..count) {
        let mut line = row(index);
        line.spans.insert(
            0,
            if selected == Some(index) {
                "› "
            } else {
                "  "
            }
            .into(),
        );
        if selected == Some(index) {
            line = Line::styled(
                format!("{:1$}", line.to_string(), area.width.into()),
                canvas.theme.cursor,
            );
        }
        canvas.line(area, y, &line);
        canvas.hit(row_of(area, y), Target::Item(index));
    }
}

fn ask(canvas: &mut Canvas<'_>, app: &App, prompt: &Prompt) {
    let lines = wrapped(
        &prompt.question(app),
        text_width(canvas, WIDTH),
        Style::new(),
    );
    let answers = prompt
        .answers()
        .into_iter()
        .map(|(key, text)| Shortcut::key(key, text))
        .collect();
    let inside = open(canvas, prompt.title(), WIDTH, lines.len() as u16, answers);
    canvas.lines(inside, &lines);
}

fn choose(canvas: &mut Canvas<'_>, menu: &Menu) {
    let shortcuts = vec![
        Shortcut::keys("↑↓", "choose"),
        Shortcut::key(Code::Enter, "open"),
        Shortcut::esc("cancel"),
    ];
    let count = menu.items.len() as u16;
    let is_narrow = canvas.area().width < WIDTH;
    let inside = open(
        canvas,
        menu.title,
        WIDTH,
        count + if is_narrow { 2 } else { 0 },
        shortcuts,
    );
    let theme = canvas.theme;
    let name_width = menu
        .items
        .iter()
        .map(|item| item.name.len())
        .max()
        .unwrap_or(0);
    list(
        canvas,
        inside,
        menu.items.len(),
        Some(menu.selected),
        |index| {
            let item = &menu.items[index];
            let name = format!("{} {:name_width$}  ", index + 1, item.name);
            Line::from_iter([
                name.into(),
                Span::styled(
                    if is_narrow { "" } else { &item.detail }.to_string(),
                    theme.faint,
                ),
            ])
        },
    );
    let detail = menu
        .items
        .get(menu.selected)
        .map_or("", |item| &item.detail);
    canvas.line(inside, count + 1, &Line::styled(detail, theme.faint));
}

fn search(canvas: &mut Canvas<'_>, app: &App, field: &Input, selected: usize) {
    let shortcuts = vec![
        Shortcut::keys("↑↓", "choose"),
        Shortcut::key(Code::Enter, "run"),
        Shortcut::esc("cancel"),
    ];
    let inside = open(canvas, "Commands", WIDTH + 8, 14, shortcuts);
    text_field(canvas, inside, field, "type to search");
    let theme = canvas.theme;
    let commands = matching_commands(field.value());
    if commands.is_empty() {
        canvas.line(inside, 2, &Line::styled("  No such command", theme.faint));
    }
    list(
        canvas,
        below(inside, 2),
        commands.len(),
        Some(selected),
        |index| {
            let command = commands[index];
            let help = if inside.width >= WIDTH {
                format!("{:29}", command.help())
            } else {
                String::new()
            };
            let keys = Span::styled(app.keymap.label(command), theme.accent);
            Line::from_iter([
                format!("{:19}", command.name()).into(),
                Span::styled(help, theme.faint),
                keys,
            ])
        },
    );
}
