//! A screen's keys, flowed into columns and pages.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Layout;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::app::dialogs::Help;
use crate::app::{HelpSection, KeyHint};
use crate::view::canvas::{Canvas, wrapped};
use crate::view::{Theme, window};

const COLUMN: u16 = 37;
const GAP: u16 = 2;
/// A column has this many rows at 80x24.
const USUAL_ROWS: u16 = 20;
const KEYS: usize = 9;

pub fn help(canvas: &mut Canvas<'_>, help: &Help, mut hints: Vec<KeyHint>) {
    let screen = canvas.area();
    let sections = help
        .sections
        .iter()
        .map(|section| lines_of(canvas.theme, section));
    // A tall screen keeps its message in view under the window.
    let rows = screen.height.saturating_sub(7).max(USUAL_ROWS);
    let rows = rows.min(screen.height.saturating_sub(4)).max(1);
    let columns = flowed(sections, rows.into());
    let across = usize::from(screen.width.saturating_sub(2) / (COLUMN + GAP))
        .min(columns.len())
        .max(1);
    let pages = columns.len().div_ceil(across).max(1);
    let page = help.page.rem_euclid(pages as isize) as usize;

    let mut title = "Help".to_string();
    if pages > 1 {
        title += &format!(", page {} of {pages}", page + 1);
    } else {
        hints.remove(0);
    }
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0) as u16;
    let inside = window::open(
        canvas,
        &title,
        across as u16 * (COLUMN + GAP) + 2,
        rows,
        hints,
    );
    let places = Layout::horizontal(vec![Length(COLUMN); across])
        .spacing(GAP)
        .split(inside);
    for (&place, column) in places.iter().zip(&columns[page * across..]) {
        canvas.lines(place, column);
    }
}

/// A section starts a new column rather than be split, unless no column could hold it.
fn flowed(
    sections: impl Iterator<Item = Vec<Line<'static>>>,
    rows: usize,
) -> Vec<Vec<Line<'static>>> {
    let mut columns: Vec<Vec<Line<'_>>> = Vec::new();
    for section in sections {
        match columns.last_mut() {
            Some(column) if column.len() + 1 + section.len() <= rows => {
                column.push(Line::default());
                column.extend(section);
            }
            _ => columns.extend(section.chunks(rows).map(<[_]>::to_vec)),
        }
    }
    columns
}

fn lines_of(theme: &Theme, section: &HelpSection) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled(
        section.title,
        Style::new().bold().underlined(),
    )];
    for (keys, text) in &section.rows {
        let mut keys = keys.clone();
        if keys.width() > KEYS {
            keys = keys
                .replace("Ctrl+", "^")
                .replace("Page", "Pg")
                .replace("Space", "Spc");
        }
        lines.push(Line::from_iter([
            Span::styled(format!("{keys:KEYS$} "), theme.accent),
            (*text).into(),
        ]));
    }
    if !section.by_name.is_empty() {
        lines.extend(wrapped(&section.by_name.join(" "), COLUMN, theme.accent));
    }
    lines
}
