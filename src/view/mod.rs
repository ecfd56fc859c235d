//! Draws the app, and notes what a click at each place would hit. It changes nothing.

mod aid;
mod ascii;
mod bars;
mod canvas;
mod cell;
mod dialog;
mod editor;
mod grid;
mod help;
mod layout;
mod panel;
mod picker;
mod picture;
mod practice;
mod theme;
mod watch;

use ratatui::buffer::Buffer;
use ratatui::style::Style;

pub use canvas::Drawn;
pub use theme::{Background, Depth, Theme};

use crate::app::{App, Screen};
use canvas::{Canvas, wrapped};
use layout::{Layout, SMALLEST};

/// `buffer` must be empty.
pub fn draw(app: &App, theme: &Theme, buffer: &mut Buffer) -> Drawn {
    let area = buffer.area;
    let mut canvas = Canvas::new(buffer, theme);
    match (Layout::new(area), &app.screen) {
        (Some(layout), Screen::Editor) => editor::draw(&mut canvas, &layout, app),
        (Some(layout), Screen::Watch(watch)) => watch::draw(&mut canvas, &layout, app, watch),
        (Some(layout), Screen::Practice) => practice::draw(&mut canvas, &layout, app),
        (None, _) => {
            let text = format!(
                "Too small: ninefold needs {}x{}",
                SMALLEST.width, SMALLEST.height
            );
            canvas.lines(area, &wrapped(&text, area.width, Style::new()));
        }
    }
    if let Some(dialog) = &app.dialog {
        dialog::draw(&mut canvas, app, dialog);
    }
    let drawn = canvas.finish();
    if app.settings.ascii {
        ascii::replace_glyphs(buffer);
    }
    drawn
}
