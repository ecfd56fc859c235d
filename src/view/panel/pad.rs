//! The panel's digits: how many of each are left, and keys for the mouse.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::{App, Command, EditCommand, Target};
use crate::board::{Digit, MarkKind, Square};
use crate::editor::{Highlight, Mode};
use crate::format::large_digits::Font;
use crate::view::areas::{Areas, LargeDigits};
use crate::view::canvas::Canvas;

const HEADING: &str = "Still to place";
/// The columns that a large key takes at least, with its count.
const LARGE_KEY: u16 = 7;
/// The columns that the buttons take with their whole names.
const ALL_BUTTONS: u16 = 25;
const LARGE_PAD_PANEL_ROWS: u16 = 30;

#[derive(Clone, Copy)]
pub enum Pad {
    /// The digits on one line, with their counts under them.
    Small,
    /// Three by three large digits, each with its count beside it.
    Large(&'static Font),
}

impl Pad {
    pub fn for_panel(areas: &Areas, app: &App) -> Self {
        let is_large = areas.font.is_some()
            && areas.panel.height >= LARGE_PAD_PANEL_ROWS
            && app.editor().mode() == Mode::Play;
        let font = LargeDigits::InStrokes.font(3).filter(|_| is_large);
        font.map_or(Self::Small, Self::Large)
    }

    /// With the heading above the keys, and the buttons under them.
    pub fn height(self) -> u16 {
        match self {
            Self::Small => 4,
            Self::Large(font) => 3 * font.height + 2,
        }
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        let faint = canvas.theme.faint;
        canvas.line(area, &Line::styled(HEADING, faint));
        if app.editor().mode() == Mode::Play {
            button(
                canvas,
                Position::new(area.x + HEADING.len() as u16 + 1, area.y),
                "[hold]",
                EditCommand::HoldDigit.into(),
                app.editing().mouse.is_holding,
            );
        }
        let keys = Position::new(area.x, area.y + 1);
        for digit in app.editor().rules().digits().iter() {
            let (index, style) = (digit.index() as u16, style_of(digit, canvas, app));
            let (key, count) = match self {
                Self::Small => {
                    let pitch = (area.width / 9).min(3);
                    let key = Rect::new(keys.x + pitch * index, keys.y, pitch, 2);
                    canvas.put(key.x, key.y, char::from(digit.to_ascii()), style.bold());
                    (key, Position::new(key.x, key.y + 1))
                }
                Self::Large(font) => {
                    let pitch = (area.width / 3).clamp(LARGE_KEY, LARGE_KEY + 2);
                    let (x, y) = (
                        keys.x + pitch * (index % 3),
                        keys.y + font.height * (index / 3),
                    );
                    let key = Rect::new(x, y, pitch, font.height);
                    if let Some(shape) = font.shape(Square::Entry(digit)) {
                        canvas.large_digit(key.as_position(), shape, style);
                    }
                    (key, Position::new(key.x + 4, key.y + 1))
                }
            };
            let left = if is_done(digit, app) {
                '✓'
            } else {
                char::from(b'0' + left_of(digit, app) as u8)
            };
            canvas.put(count.x, count.y, left, faint);
            canvas.hit(key, Target::Pad(digit));
        }
        buttons(
            canvas,
            Rect {
                y: area.y + self.height() - 1,
                ..area
            },
            app,
        );
    }
}

/// The keys alone, at the right of one line. Nothing is drawn if they would reach into the `taken` columns.
pub fn draw_in_brief(canvas: &mut Canvas<'_>, line: Rect, taken: u16, app: &App) {
    let Some(left) = line.width.checked_sub(18 + 7).filter(|&left| left > taken) else {
        return;
    };
    for (digit, x) in app
        .editor()
        .rules()
        .digits()
        .iter()
        .zip((line.x + left..).step_by(2))
    {
        let style = style_of(digit, canvas, app).bold();
        canvas.put(x, line.y, char::from(digit.to_ascii()), style);
        canvas.hit(Rect::new(x, line.y, 2, 1), Target::Pad(digit));
    }
    let corner = Position::new(line.x + left + 18, line.y);
    button(canvas, corner, "[erase]", EditCommand::Delete.into(), false);
}

fn left_of(digit: Digit, app: &App) -> usize {
    app.editor()
        .rules()
        .size()
        .saturating_sub(app.editor().board().digits().cells_with(digit).len())
}

/// A digit that stands in every row but conflicts is not yet done, but that must not give hidden conflicts away.
fn is_done(digit: Digit, app: &App) -> bool {
    let cells = app.editor().board().digits().cells_with(digit);
    let is_sound = || {
        cells
            .iter()
            .all(|cell| (app.editor().rules().peers(cell) & cells).is_empty())
    };
    left_of(digit, app) == 0 && (app.editing().conflicts_hidden || is_sound())
}

fn style_of(digit: Digit, canvas: &Canvas<'_>, app: &App) -> Style {
    if app.editing().mouse.held == Some(digit) {
        canvas.theme.accent.reversed()
    } else if app.editor().highlight == Some(Highlight::Digit(digit)) {
        canvas.theme.highlight
    } else if is_done(digit, app) {
        canvas.theme.faint
    } else {
        canvas.theme.entry
    }
}

/// Corner marks are offered only to someone who is making marks.
fn buttons(canvas: &mut Canvas<'_>, line: Rect, app: &App) {
    let editor = app.editor();
    let mut all = vec![
        ("[erase]", EditCommand::Delete, false),
        match editor.mode() {
            Mode::Givens => ("[blank]", EditCommand::Blank, false),
            Mode::Play => (
                "[marks]",
                EditCommand::Pencil,
                editor.pencil == Some(MarkKind::Candidate),
            ),
        },
    ];
    if editor.mode() == Mode::Play && (editor.pencil.is_some() || editor.board().has_corner_marks())
    {
        let name = if line.width < ALL_BUTTONS {
            "[cor]"
        } else {
            "[corners]"
        };
        all.push((
            name,
            EditCommand::CornerMarks,
            editor.pencil == Some(MarkKind::Corner),
        ));
    }
    let mut corner = line.as_position();
    for (name, command, is_on) in all {
        corner.x = button(canvas, corner, name, command.into(), is_on).right() + 1;
    }
}

fn button(
    canvas: &mut Canvas<'_>,
    corner: Position,
    name: &str,
    command: Command,
    is_on: bool,
) -> Rect {
    let style = if is_on {
        canvas.theme.accent.reversed()
    } else {
        canvas.theme.entry
    };
    let area = canvas.text(corner.x, corner.y, name.chars(), style);
    canvas.hit(area, Target::Command(command));
    area
}
