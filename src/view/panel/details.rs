//! The cursor's cell, the count of each digit, and what is said about the board.

use ratatui::text::{Line, Span};

use crate::app::{App, count_of};
use crate::board::{Digit, DigitSet, Square};
use crate::format::{Label, Record, printable, time};
use crate::view::Theme;
use crate::view::areas::Areas;
use crate::view::bars::field;
use crate::view::canvas::{Lines, hanging};

pub fn cursor_cell(theme: &Theme, app: &App, areas: &Areas) -> Lines {
    let editor = app.editor();
    let board = editor.board();
    let cell = editor.cursor();
    if editor.has_selection() {
        return vec![field(
            theme,
            "Selected",
            count_of(editor.selection().len(), "cell"),
        )];
    }
    let is_narrow = areas.has_narrow_panel();
    let listed = |digits: DigitSet| match digits.len() {
        0 => "nothing".into(),
        6.. if is_narrow => digits.join(""),
        _ => digits.join(" "),
    };
    let place = if is_narrow {
        cell.to_string()
    } else {
        format!("{cell}, box {}", cell.box_index() + 1)
    };
    let mut lines = vec![field(theme, "Cell", place)];
    match board.get(cell) {
        Square::Empty if app.editing().may_spoil(app.editor()) => lines.push(field(
            theme,
            "Can hold",
            listed(board.digits().legal_digits(cell)),
        )),
        Square::Empty => {}
        Square::Given(digit) => lines.push(field(theme, "Holds", format!("{digit}, a given"))),
        Square::Entry(digit) => lines.push(field(theme, "Holds", format!("{digit}, yours"))),
    }
    if !board.marks(cell).is_empty() {
        lines.push(field(theme, "Marks", listed(board.marks(cell))));
    }
    lines
}

pub fn digit_counts(theme: &Theme, app: &App, is_narrow: bool) -> Lines {
    let digits = app.editor().board().digits();
    let count = |digit| {
        char::from_digit(digits.cells_with(digit).len() as u32, 10)
            .unwrap_or('+')
            .to_string()
    };
    let counts = Digit::all().map(count).collect::<Vec<_>>().join(" ");
    let heads = Span::styled("1 2 3 4 5 6 7 8 9", theme.faint);
    if is_narrow {
        vec![
            Line::styled("Placed of each digit", theme.faint),
            heads.into(),
            counts.into(),
        ]
    } else {
        vec![field(theme, "Digit", heads), field(theme, "Placed", counts)]
    }
}

/// A running timer is in the header.
pub fn time_played(theme: &Theme, app: &App) -> Lines {
    let played = app
        .editor()
        .document()
        .record()
        .time_played()
        .filter(|_| app.context().timer.is_none());
    played
        .map(|played| field(theme, "Played", time::shown(played)))
        .into_iter()
        .collect()
}

/// `by Jane Doe, 2026-12-25`
pub fn byline(record: &Record) -> Option<String> {
    let author = record
        .label(Label::Author)
        .map(|author| format!("by {author}"));
    let date = record.label(Label::Date).map(String::from);
    let parts: Vec<String> = author.into_iter().chain(date).collect();
    (!parts.is_empty()).then(|| printable(&parts.join(", ")))
}

pub fn credits(theme: &Theme, app: &App, width: u16) -> Lines {
    let byline = byline(app.editor().document().record());
    byline
        .map(|text| hanging("", &text, width, theme.faint))
        .unwrap_or_default()
}
