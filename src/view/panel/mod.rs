//! What the editor says about the board: the rule check and the verdict, always apart.

mod verdict;

use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::bars::{LABEL_WIDTH, field};
use super::canvas::{Canvas, Lines, hanging};
use super::{Theme, aid, setting};
use crate::app::screens::Aid;
use crate::app::{App, count_of};
use crate::board::{Digit, DigitSet, Square};
use crate::format::{Label, Record, printable, record};
use verdict::{conflicts, has_clues, rule_check, solutions, verdict};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let theme = canvas.theme;
    let area = areas.panel;
    if !areas.has_full_panel() {
        canvas.lines(area, &brief(theme, app));
        return;
    }
    if let Some(Aid::Slips(list)) = app.editing().aid() {
        aid::draw_panel(canvas, area, list);
        return;
    }
    let check = rule_check(theme, app);
    let rule = if check.width() + LABEL_WIDTH > area.width.into() {
        check.into()
    } else {
        field(theme, "Rules", check)
    };
    let rows = usize::from(area.height);
    let width = area.width;
    let verdict = verdict(
        theme,
        app,
        width,
        app.editing().aid().is_none() && rows > 16,
    );
    let sections = match app.editing().aid() {
        Some(aid) => vec![aid::in_full(theme, app, aid, width), verdict],
        None => vec![
            verdict,
            setting::symmetry_lines(theme, app),
            setting::undetermined_lines(theme, app, width),
            cursor_cell(theme, app, areas),
            digit_counts(theme, app, areas.has_narrow_panel()),
            time_played(theme, app),
            credits(theme, app, width),
        ],
    };
    // Conflicts get a few rows before any later section does, and whatever is left after.
    let mut spare = rows - 1;
    let reserved = conflicts(theme, app, width, 3).len();
    let mut rest = Lines::new();
    for section in sections.into_iter().filter(|section| !section.is_empty()) {
        if section.len() + 1 + reserved <= spare || rest.is_empty() {
            spare = spare.saturating_sub(section.len() + 1);
            rest.extend([Line::default()].into_iter().chain(section));
        }
    }
    let lines: Lines = [rule]
        .into_iter()
        .chain(conflicts(theme, app, width, spare))
        .chain(rest)
        .collect();
    canvas.lines(area, &lines);
}

/// Two lines, for a split pane.
fn brief(theme: &Theme, app: &App) -> Lines {
    let editor = app.editor();
    let mut first = Line::from(rule_check(theme, app));
    if !app.editing().conflicts_hidden && has_clues(app) {
        first.push_span(Span::styled("  solutions: ", theme.faint));
        first.push_span(solutions(theme, app.editing().report(), true));
    }
    let marks = editor.board().marks(editor.cursor());
    let second = if marks.is_empty() {
        let at_cursor = editor
            .conflicts()
            .iter()
            .find(|conflict| conflict.cells.contains(editor.cursor()));
        let conflict = at_cursor
            .or(editor.conflicts().first())
            .filter(|_| !app.editing().conflicts_hidden);
        conflict.map(ToString::to_string).unwrap_or_default()
    } else {
        format!("Marks at {}: {}", editor.cursor(), marks.join(" "))
    };
    vec![first, second.into()]
}

fn cursor_cell(theme: &Theme, app: &App, areas: &Areas) -> Lines {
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

fn digit_counts(theme: &Theme, app: &App, is_narrow: bool) -> Lines {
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
        .map(|played| field(theme, "Played", record::short_time(played)))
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

fn credits(theme: &Theme, app: &App, width: u16) -> Lines {
    let byline = byline(app.editor().document().record());
    byline
        .map(|text| hanging("", &text, width, theme.faint))
        .unwrap_or_default()
}
