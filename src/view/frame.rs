//! One whole frame: the uppermost screen, and the dialog over it.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::areas::{Areas, LargeDigits, Needs, SMALLEST};
use super::bars::{self, Message};
use super::canvas::{Canvas, Drawn, wrapped};
use super::{Theme, ascii, dialogs, editor, practice, review, watch};
use crate::app::flows::FlowWindow;
use crate::app::{App, Component, KeyHint, Layer};
use crate::board::SudokuKind;

/// The characters that the terminal can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    Ascii,
}

/// `buffer` must be empty.
pub fn draw(app: &App, theme: &Theme, charset: Charset, buffer: &mut Buffer) -> Drawn {
    let area = buffer.area;
    let is_ascii = app.context().settings.ascii || charset == Charset::Ascii;
    let mut canvas = Canvas::new(buffer, theme);
    canvas.is_ascii = is_ascii;
    if screen(&mut canvas, app).is_none() {
        let text = format!(
            "Too small: ninefold needs {}x{}",
            SMALLEST.width, SMALLEST.height
        );
        canvas.lines(area, &wrapped(&text, area.width, Style::new()));
    }
    if let Some(layer) = app.stack().layers().last() {
        dialog(&mut canvas, app, layer);
    }
    let drawn = canvas.finish();
    if is_ascii {
        ascii::replace_glyphs(buffer);
    }
    if charset == Charset::Ascii {
        ascii::replace_the_rest(buffer);
    }
    drawn
}

/// Draws the uppermost screen. None if there is no room for it.
fn screen(canvas: &mut Canvas<'_>, app: &App) -> Option<()> {
    let context = app.context();
    let layers = app.stack().layers();
    let layer = layers.iter().rfind(|layer| layer.is_screen());
    let prompt = match layers.last() {
        Some(Layer::DigitPrompt(prompt)) => Some(&**prompt),
        Some(Layer::Practice(practice)) => practice.stage.prompt(),
        _ => None,
    };
    // What there is to say depends on the layout, and a long message changes the layout.
    let mut needs = Needs {
        kind: match layer {
            Some(Layer::Practice(practice)) => practice.stage.kind(),
            Some(Layer::Watch(_)) => SudokuKind::CLASSIC,
            Some(Layer::ReviewScreen(screen)) => screen.review.rules().kind(),
            _ => app.editor().rules().kind(),
        },
        marks: match layer {
            Some(Layer::Practice(practice)) => practice.stage.shows_marks(),
            Some(Layer::ReviewScreen(screen)) => screen.shows_marks(),
            Some(_) => false,
            None => app.editing().shows_marks(app.editor()),
        },
        lines: canvas.theme.shades.is_none(),
        large_digits: if canvas.is_ascii || !context.settings.large_digits {
            LargeDigits::Never
        } else if canvas.theme.has_colour {
            LargeDigits::InStrokesOrBlocks
        } else {
            LargeDigits::InStrokes
        },
        message_rows: 0,
        is_message_passing: prompt.is_none() && context.notice.is_some(),
    };
    let mut areas = Areas::new(canvas.area(), needs)?;
    let standing = || match layer {
        Some(Layer::Practice(practice)) => {
            practice::standing_message(canvas.theme, &areas, practice)
        }
        Some(Layer::ReviewScreen(screen)) => review::standing_message(&areas, screen),
        Some(_) => None,
        None => editor::standing_message(app, &areas),
    };
    let message = match prompt {
        Some(&prompt) => Some(Message::Prompt(prompt)),
        None => app.stack().message().or_else(standing).map(Message::Notice),
    };
    if let Some(message) = &message {
        needs.message_rows = message.rows(canvas.theme, areas.body.width);
        areas = Areas::new(canvas.area(), needs)?;
    }
    canvas.clear_of_board = areas.clear_of_board;
    canvas.focus(areas.body.as_position());

    match layer {
        Some(Layer::Practice(practice)) => practice::draw(canvas, &areas, app, practice),
        Some(Layer::Watch(watch)) => watch::draw(canvas, &areas, watch),
        Some(Layer::ReviewScreen(screen)) => review::draw(canvas, &areas, screen),
        Some(Layer::Pause(_)) => editor::draw_paused(canvas, &areas, app),
        _ => editor::draw(canvas, &areas, app),
    }
    let screen: &dyn Component = layer.map_or(app.editing(), Layer::component);
    let hints = prompt.map_or_else(
        || screen.key_hints(context),
        |prompt| prompt.key_hints(context),
    );
    bars::key_hints(canvas, areas.footer, hints);
    if let Some(message) = message {
        message.draw(canvas, areas.message);
    }
    Some(())
}

fn dialog(canvas: &mut Canvas<'_>, app: &App, layer: &Layer) {
    let context = app.context();
    let hints = layer.component().key_hints(context);
    match layer {
        Layer::Practice(_) | Layer::ReviewScreen(_) | Layer::Watch(_) | Layer::Pause(_) => {}
        Layer::DigitPrompt(_) | Layer::Continuing(_) | Layer::Filling(_) | Layer::Finishing(_) => {}
        Layer::BoardList(list) => dialogs::board_list(canvas, context, list, hints),
        Layer::GameList(list) => dialogs::game_list(canvas, context, list, hints),
        Layer::Help(help) => dialogs::help(canvas, help, hints),
        Layer::KindChoice(choice) => dialogs::kind_choice(canvas, choice, hints),
        Layer::LineEntry(entry) => dialogs::line_entry(canvas, context, entry, hints),
        Layer::Menu(menu) => dialogs::menu(canvas, menu, hints),
        Layer::Palette(palette) => dialogs::palette(canvas, context, palette, hints),
        Layer::PrintSetup(setup) => dialogs::print_setup(canvas, context, setup, hints),
        Layer::Results(results) => {
            if let Some(games) = &results.games {
                dialogs::results(canvas, results.kind, games, hints);
            }
        }
        Layer::Share(share) => dialogs::share(canvas, share, hints),
        Layer::Leaving(flow) => window(canvas, flow.window(), hints),
        Layer::Opening(flow) => window(canvas, flow.window(), hints),
        Layer::Recovering(flow) => window(canvas, flow.window(), hints),
        Layer::Revealing(flow) => window(canvas, flow.window(), hints),
        Layer::Reviewing(flow) => window(canvas, flow.window(), hints),
        Layer::Saving(flow) => window(canvas, flow.window(), hints),
    }
}

fn window(canvas: &mut Canvas<'_>, window: FlowWindow<'_>, hints: Vec<KeyHint>) {
    match window {
        FlowWindow::Picker(picker) => dialogs::picker(canvas, picker, hints),
        FlowWindow::Question(question) => dialogs::question(canvas, question, hints),
        FlowWindow::RecoveryList(list) => dialogs::recovery_list(canvas, list, hints),
        FlowWindow::Nothing => {}
    }
}
