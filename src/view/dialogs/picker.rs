//! The window in which a file is chosen.

use std::path::Path;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;
use unicode_width::UnicodeWidthStr;

use crate::app::parts::Picker;
use crate::app::{KeyHint, file_name};
use crate::format::printable;
use crate::view::canvas::{Canvas, shortened, wrapped};
use crate::view::geometry::Geometry;
use crate::view::window::{self, List};

const WIDTH: u16 = 80;
const ROWS_OF_AN_ERROR: usize = 3;
const NARROWEST_LIST: u16 = 20;

pub fn picker(canvas: &mut Canvas<'_>, picker: &Picker, hints: Vec<KeyHint>) {
    let theme = canvas.theme;
    let entries =
        picker.recent().len() + picker.listing.as_ref().map_or(ROWS_OF_AN_ERROR, Vec::len);
    let has_files = picker
        .listing
        .iter()
        .flatten()
        .chain(picker.recent())
        .any(|entry| !entry.is_folder);
    // Only a file has a preview, which is what needs the room.
    let outer_width = if has_files {
        WIDTH
    } else {
        window::width_beside_board(canvas, WIDTH, &hints)
    };
    let width = window::text_width(canvas, outer_width);
    let has_preview = has_files && window::has_room_for_preview(canvas, NARROWEST_LIST);
    let preview_rows = Geometry::BARE.size().height;
    let list_rows = if has_preview {
        preview_rows + 1
    } else {
        entries.min(preview_rows.into()) as u16
    };
    let words = match &picker.reason {
        Some(reason) => wrapped(reason, width, theme.warning),
        None => wrapped(picker.purpose.advice, width, theme.faint),
    };
    let word_rows = words.len() as u16;
    let rows = word_rows + 1 + u16::from(list_rows > 0) + list_rows;
    let inside = window::open(canvas, picker.purpose.title, outer_width, rows, hints);
    let [above, field, _, below] = inside.layout(&Layout::vertical([
        Length(word_rows),
        Length(1),
        Length(u16::from(list_rows > 0)),
        Fill(1),
    ]));
    canvas.lines(above, &words);
    let suggestion = picker
        .suggestion
        .as_deref()
        .map(|path| path.to_string_lossy());
    window::text_field(
        canvas,
        field,
        &picker.field,
        &suggestion.unwrap_or_default(),
    );

    let (list_area, preview_area) = if has_preview {
        window::list_and_preview(below, NARROWEST_LIST)
    } else {
        (below, None)
    };
    match &picker.listing {
        Ok(_) => listing(canvas, list_area, picker),
        Err(cause) => {
            let text = format!("Cannot list that folder: {cause}");
            canvas.lines(list_area, &wrapped(&text, list_area.width, theme.faint));
        }
    }
    match (&picker.preview, preview_area) {
        (Some(Ok(record)), Some(area)) => {
            let under = window::preview(canvas, area, &record.board);
            let title = printable(record.title.as_deref().unwrap_or_default());
            canvas.line(under, &Line::styled(title, Style::new().bold()));
        }
        (Some(Err(error)), Some(area)) => {
            canvas.lines(area, &wrapped(&error.to_string(), area.width, theme.faint))
        }
        _ => {}
    }
}

fn listing(canvas: &mut Canvas<'_>, area: Rect, picker: &Picker) {
    let (accent, faint) = (canvas.theme.accent, canvas.theme.faint);
    let width = usize::from(area.width).saturating_sub(2);
    let matches = picker.matches();
    let list = List {
        count: matches.len(),
        selected: picker.selected,
        viewport: &picker.viewport,
        has_focus: true,
        columns: &[Fill(1)],
    };
    list.draw(canvas, area, |index| {
        let entry = matches[index];
        if index < picker.recent().len() {
            let path = Path::new(&entry.name);
            let folder = path.parent().unwrap_or(path).to_string_lossy();
            let name = shortened(&file_name(path), width);
            let place = format!("  recent, in {}", printable(&folder));
            let place = shortened(&place, width.saturating_sub(name.width()));
            return Row::new([Line::from_iter([name.into(), Span::styled(place, faint)])]);
        }
        let (mark, style) = if entry.is_folder {
            ("/", accent)
        } else {
            ("", Style::new())
        };
        let name = format!("{}{mark}", printable(&entry.name));
        Row::new([Span::styled(shortened(&name, width), style)])
    });
}
