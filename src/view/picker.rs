//! The window in which a file is chosen.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::bars::Shortcut;
use super::canvas::{Canvas, below, wrapped};
use super::layout::Geometry;
use super::picture::Picture;
use super::{dialog, grid};
use crate::app::{Code, Picker, Purpose};
use crate::format::printable;
use crate::rules;

const WIDTH: u16 = 80;
const NARROWEST_LIST: u16 = 20;

pub fn draw(canvas: &mut Canvas<'_>, picker: &Picker) {
    let theme = canvas.theme;
    let (title, action, advice) = match picker.purpose {
        Purpose::Open => ("Open", "open", "Type a path, or choose a file."),
        Purpose::Practise => (
            "Practise on a file",
            "use",
            "Type a path, or choose a file.",
        ),
        Purpose::Save => (
            "Save as",
            "save",
            "As .sdk .sdm .txt .json .csv, or .pdf .svg to print.",
        ),
        Purpose::Print => ("Print to a file", "write", "As .pdf or .svg."),
    };
    let width = dialog::text_width(canvas, WIDTH);
    let above = match &picker.reason {
        Some(reason) => wrapped(
            &printable(&format!("{reason} Save as another file?")),
            width,
            theme.warning,
        ),
        None => wrapped(advice, width, theme.faint),
    };
    let shortcuts = vec![
        Shortcut::key(Code::Tab, "complete"),
        Shortcut::keys("↑↓", "choose"),
        Shortcut::key(Code::Enter, action),
        Shortcut::esc("cancel"),
    ];
    let grid = Geometry::BARE.size();
    let inside = dialog::open(
        canvas,
        title,
        WIDTH,
        above.len() as u16 + 3 + grid.height,
        shortcuts,
    );
    canvas.lines(inside, &above);
    let inside = below(inside, above.len() as u16);
    dialog::text_field(
        canvas,
        inside,
        &picker.field,
        picker.suggestion.as_deref().unwrap_or_default(),
    );

    let mut list = below(inside, 2);
    if list.width >= NARROWEST_LIST + grid.width + 2 {
        list.width -= grid.width + 2;
        preview(
            canvas,
            Rect {
                x: list.right() + 2,
                width: grid.width,
                ..list
            },
            picker,
            grid,
        );
    }
    let matches = picker.matches();
    match &picker.listing {
        Err(cause) => canvas.lines(
            list,
            &wrapped(
                &format!("Cannot list that folder: {cause}"),
                list.width,
                theme.faint,
            ),
        ),
        Ok(_) => dialog::list(
            canvas,
            list,
            matches.len(),
            picker.selected,
            |index| match matches[index] {
                folder if folder.is_folder => {
                    Line::styled(format!("{}/", printable(&folder.name)), theme.accent)
                }
                file => printable(&file.name).into(),
            },
        ),
    }
}

fn preview(canvas: &mut Canvas<'_>, area: Rect, picker: &Picker, grid: Size) {
    match &picker.preview {
        Some(Ok(record)) if area.height >= grid.height => {
            let picture = Picture::new(
                record.board.clone(),
                &rules::conflicts(record.board.digits()),
            );
            grid::draw_alone(canvas, Geometry::BARE, area.as_position(), &picture);
            let title = printable(record.title.as_deref().unwrap_or_default());
            canvas.line(area, grid.height, &Line::styled(title, Style::new().bold()));
        }
        Some(Err(error)) => canvas.lines(
            area,
            &wrapped(&error.to_string(), area.width, canvas.theme.faint),
        ),
        _ => {}
    }
}
