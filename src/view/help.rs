//! The keys, from the command table and the user's keymap.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Theme;
use super::bars::Shortcut;
use super::canvas::Canvas;
use super::dialog;
use crate::app::{App, Command, Group, Screen};

const COLUMN: u16 = 37;
const KEYS: usize = 9;

const PRACTICE: [(&str, &str); 8] = [
    ("y n", "answer yes or no"),
    ("Space", "select the cell, or click"),
    ("r c b", "pick its row, column, box"),
    ("Enter", "hand in; next question"),
    ("p", "pause"),
    ("o", "open it in the editor"),
    ("Esc", "end the round; go back"),
    ("✓ ? ×", "found, missed, wrong pick"),
];

pub fn draw(canvas: &mut Canvas<'_>, app: &App, page: isize) {
    let theme = canvas.theme;
    let screen = canvas.area();
    let sections = match app.screen {
        Screen::Practice => {
            vec![section(
                theme,
                "Practice",
                PRACTICE.map(|(keys, text)| (keys.into(), text)),
            )]
        }
        _ => editor_sections(theme, app),
    };
    let room = usize::from(screen.height.saturating_sub(4)).max(1);
    let columns = flowed(sections, room);
    let across = usize::from(screen.width.saturating_sub(2) / (COLUMN + 2)).clamp(1, columns.len());
    let pages = columns.len().div_ceil(across);
    let page = page.rem_euclid(pages as isize) as usize;

    let mut shortcuts = vec![Shortcut::esc("close")];
    let mut title = "Help".to_string();
    if pages > 1 {
        shortcuts.insert(0, Shortcut::key(' ', "more keys"));
        title += &format!(", page {} of {pages}", page + 1);
    }
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0) as u16;
    let inside = dialog::open(
        canvas,
        &title,
        across as u16 * (COLUMN + 2) + 2,
        rows,
        shortcuts,
    );
    for (place, column) in (0..).zip(columns.iter().skip(page * across).take(across)) {
        let area = Rect {
            x: inside.x + place * (COLUMN + 2),
            width: COLUMN,
            ..inside
        };
        canvas.lines(area.intersection(inside), column);
    }
}

/// A section starts a new column rather than be split, unless no column could hold it.
fn flowed(sections: Vec<Vec<Line<'static>>>, rows: usize) -> Vec<Vec<Line<'static>>> {
    let mut columns: Vec<Vec<Line<'_>>> = Vec::new();
    for section in sections {
        match columns.last_mut() {
            Some(column) if column.len() + 1 + section.len() <= rows => {
                column.extend([Line::default()].into_iter().chain(section));
            }
            _ => columns.extend(section.chunks(rows).map(<[_]>::to_vec)),
        }
    }
    columns
}

fn section(
    theme: &Theme,
    title: &str,
    rows: impl IntoIterator<Item = (String, &'static str)>,
) -> Vec<Line<'static>> {
    let row = |(keys, text): (String, &'static str)| {
        Line::from_iter([
            Span::styled(format!("{keys:KEYS$} "), theme.accent),
            text.into(),
        ])
    };
    [Line::styled(
        title.to_string(),
        Style::new().bold().underlined(),
    )]
    .into_iter()
    .chain(rows.into_iter().map(row))
    .collect()
}

fn editor_sections(theme: &Theme, app: &App) -> Vec<Vec<Line<'static>>> {
    let keys = |command| {
        let long = app.keymap.label(command);
        if long.len() <= KEYS {
            long
        } else {
            long.replace("Ctrl+", "^").replace("Page", "Pg")
        }
    };
    let of_group = |&(group, title): &(Group, &str)| {
        let digits = (group == Group::Typing).then(|| ("1-9".into(), "place a digit"));
        let commands = Command::all().filter(|command| command.group() == group);
        section(
            theme,
            title,
            digits
                .into_iter()
                .chain(commands.map(|command| (keys(command), command.help()))),
        )
    };
    Group::TITLES.iter().map(of_group).collect()
}
