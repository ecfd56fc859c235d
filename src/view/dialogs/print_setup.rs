//! The choices for printed pages.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::dialogs::{PrintSetup, SetupRow};
use crate::app::{Context, KeyHint, Target};
use crate::format::printable;
use crate::view::canvas::Canvas;
use crate::view::window;

const WIDTH: u16 = 48;
const NAME: u16 = 12;

pub fn print_setup(
    canvas: &mut Canvas<'_>,
    context: &Context,
    setup: &PrintSetup,
    hints: Vec<KeyHint>,
) {
    let (theme, settings) = (canvas.theme, &context.settings);
    let width = window::width_beside_board(canvas, WIDTH, &hints);
    let inside = window::open(canvas, "Print", width, setup.rows.len() as u16, hints);
    for ((index, &row), place) in setup.rows.iter().enumerate().zip(inside.rows()) {
        let (name, value) = match row {
            SetupRow::Boards if setup.is_only_this_board => ("Boards", "this one".into()),
            SetupRow::Boards => (
                "Boards",
                format!("all {}", context.editor.document().count()),
            ),
            SetupRow::Solutions => (
                "Solutions",
                if settings.print_solutions {
                    "yes"
                } else {
                    "no"
                }
                .into(),
            ),
            SetupRow::PerPage => (
                "Per page",
                settings
                    .per_page
                    .map_or("up to 4".into(), |count| count.to_string()),
            ),
            SetupRow::Class => (
                "For class",
                if setup.is_for_a_class {
                    "name and rule"
                } else {
                    "no"
                }
                .into(),
            ),
            SetupRow::Paper => ("Paper", settings.paper.name().into()),
            SetupRow::Heading => ("Heading", printable(setup.heading.text())),
        };
        let is_selected = index == setup.selected;
        let [left, right] = place.layout(&Layout::horizontal([Length(NAME), Fill(1)]));
        let (mark, style) = if is_selected {
            ('›', theme.accent)
        } else {
            (' ', Style::new())
        };
        canvas.line(left, &Line::styled(format!("{mark} {name}"), style));
        canvas.hit(place, Target::Item(index));
        match row {
            SetupRow::Heading if is_selected => {
                window::text_field(canvas, right, &setup.heading, "type your own, or leave it")
            }
            SetupRow::Heading if value.is_empty() => {
                canvas.line(right, &Line::styled("  automatic", theme.faint))
            }
            SetupRow::Heading => canvas.line(right, &format!("  {value}").into()),
            _ => canvas.line(right, &Line::styled(format!("‹ {value} ›"), style)),
        }
        if is_selected && row != SetupRow::Heading {
            canvas.focus(place.as_position());
        }
    }
}
