//! A doubtful cell of a picture: its own pixels, beside what was read there.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::areas::Areas;
use super::canvas::{Canvas, wrapped};
use crate::app::App;
use crate::app::screens::review::remaining;
use crate::board::Square;
use crate::scan::Doubt;

/// The rows of pixels that are shown, each of which is two pixels tall.
const MOST_ROWS: u16 = 16;
const FEWEST_ROWS: u16 = 6;
/// The columns beside the pixels, for the reading.
const READING: u16 = 11;

fn reading(app: &App, doubt: &Doubt) -> (String, &'static str) {
    match app.editor().board().get(doubt.cell) {
        Square::Empty => ("blank".into(), ""),
        Square::Given(digit) => (digit.to_string(), "a given"),
        Square::Entry(digit) => (digit.to_string(), "an entry"),
    }
}

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App, doubt: &Doubt) {
    let (theme, panel) = (canvas.theme, areas.panel);
    let heading = Line::styled(
        format!("{} to check", remaining(app.editor()).unwrap_or_default()),
        theme.accent,
    );
    let (digit, kind) = reading(app, doubt);
    if !areas.has_full_panel() {
        let comma = if kind.is_empty() { "" } else { ", " };
        let sentence = format!("{} is read as {digit}{comma}{kind}", doubt.cell);
        canvas.lines(panel, &[heading, sentence.into()]);
        // There is no room but over the board, on the side away from the cell.
        let (body, width) = (areas.body, 2 * FEWEST_ROWS + 2);
        let x = if doubt.cell.column() > 4 {
            body.x
        } else {
            body.right() - width
        };
        return pixels(
            canvas,
            Rect::new(x, areas.grid.y, width, FEWEST_ROWS + 2),
            doubt,
        );
    }
    canvas.lines(
        panel,
        &wrapped(&heading.to_string(), panel.width, theme.accent),
    );
    let rows = (panel.height - 4)
        .min(panel.width.saturating_sub(READING) / 2)
        .clamp(FEWEST_ROWS, MOST_ROWS);
    let frame = Rect::new(panel.x, panel.y + 2, 2 * rows + 2, rows + 2);
    pixels(canvas, frame, doubt);
    let beside = Rect::new(frame.right() + 1, frame.y + rows / 2 - 1, READING, 5);
    let lines = [
        Line::from(doubt.cell.to_string()),
        Line::styled("read as", theme.faint),
        Line::styled(digit, theme.accent),
        Line::from(kind),
    ];
    canvas.lines(beside.intersection(panel), &lines);
}

/// Each character is two pixels: in greys where the terminal has them, and else in ink or none.
fn pixels(canvas: &mut Canvas<'_>, frame: Rect, doubt: &Doubt) {
    let has_greys = canvas.theme.has_greys && !canvas.is_ascii;
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(canvas.theme.faint);
    canvas.clear(frame);
    canvas.render(border, frame);
    let inside = frame.inner(Margin::new(1, 1));
    for place in inside.positions() {
        let (row, column) = (
            usize::from(place.y - inside.y),
            usize::from(place.x - inside.x),
        );
        let inks = [0, 1].map(|half| doubt.ink(inside.width.into(), 2 * row + half, column));
        let [upper, lower] = inks.map(|ink| Color::Indexed(255 - (ink * 23.0) as u8));
        let (glyph, style) = match inks.map(|ink| ink > 0.4) {
            _ if has_greys => ('▀', Style::new().fg(upper).bg(lower)),
            [true, true] => ('█', Style::new()),
            [true, false] => ('▀', Style::new()),
            [false, true] => ('▄', Style::new()),
            [false, false] => (' ', Style::new()),
        };
        canvas.put(place.x, place.y, glyph, style);
    }
}
