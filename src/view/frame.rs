//! One whole frame: the uppermost screen, and the dialog over it.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::areas::{Areas, SMALLEST};
use super::canvas::{Canvas, Drawn, wrapped};
use super::{Theme, ascii, bars, dialogs, editor, practice, watch};
use crate::app::flows::Face;
use crate::app::{App, Component, Hint, Layer};

/// `buffer` must be empty.
pub fn draw(app: &App, theme: &Theme, buffer: &mut Buffer) -> Drawn {
    let area = buffer.area;
    let mut canvas = Canvas::new(buffer, theme);
    match Areas::new(area) {
        Some(areas) => screen(&mut canvas, &areas, app),
        None => {
            let text = format!(
                "Too small: ninefold needs {}x{}",
                SMALLEST.width, SMALLEST.height
            );
            canvas.lines(area, &wrapped(&text, area.width, Style::new()));
        }
    }
    if let Some(layer) = app.stack().layers().last() {
        dialog(&mut canvas, app, layer);
    }
    let drawn = canvas.finish();
    if app.context().settings.ascii {
        ascii::replace_glyphs(buffer);
    }
    drawn
}

fn screen(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let context = app.context();
    let layer = app.stack().layers().iter().rfind(|layer| layer.is_screen());
    let mut message = app.stack().message();
    match layer {
        Some(Layer::Practice(practice)) => practice::draw(canvas, areas, context, practice),
        Some(Layer::Watch(watch)) => watch::draw(canvas, areas, context, watch),
        _ => {
            editor::draw(canvas, areas, app);
            message = message.or_else(|| editor::standing_message(app, areas));
        }
    }
    if let Some(message) = message {
        bars::message(canvas, areas, &message);
    }
    let screen: &dyn Component = layer.map_or(app.stack().editing(), Layer::component);
    bars::hints(canvas, areas.footer, screen.hints(context));
}

fn dialog(canvas: &mut Canvas<'_>, app: &App, layer: &Layer) {
    let context = app.context();
    let hints = layer.component().hints(context);
    match layer {
        Layer::Practice(_) | Layer::Watch(_) | Layer::Finishing(_) => {}
        Layer::BoardList(list) => dialogs::board_list(canvas, context, list, hints),
        Layer::Help(help) => dialogs::help(canvas, help, hints),
        Layer::LineEntry(entry) => dialogs::line_entry(canvas, context, entry, hints),
        Layer::Menu(menu) => dialogs::menu(canvas, menu, hints),
        Layer::Palette(palette) => dialogs::palette(canvas, context, palette, hints),
        Layer::Share(share) => dialogs::share(canvas, share, hints),
        Layer::Leaving(flow) => face(canvas, flow.face(), hints),
        Layer::Opening(flow) => face(canvas, flow.face(), hints),
        Layer::Recovering(flow) => face(canvas, flow.face(), hints),
        Layer::Saving(flow) => face(canvas, flow.face(), hints),
    }
}

fn face(canvas: &mut Canvas<'_>, face: Face<'_>, hints: Vec<Hint>) {
    match face {
        Face::Picker(picker) => dialogs::picker(canvas, picker, hints),
        Face::Question(question) => dialogs::question(canvas, question, hints),
        Face::Kept(list) => dialogs::kept_list(canvas, list, hints),
        Face::Nothing => {}
    }
}
