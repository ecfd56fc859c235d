//! What the editor says about the board: the rule check and the verdict, always apart.

mod details;
mod rules;
mod verdict;

use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::bars::{LABEL_WIDTH, field};
use super::canvas::{Canvas, Lines};
use super::{Theme, aid, setting, slips};
use crate::app::App;
use crate::app::screens::Aid;
pub use details::byline;
use details::{credits, cursor_cell, digit_counts, time_played};
use rules::{conflicts, rule_check};
use verdict::{has_clues, solutions, verdict};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let theme = canvas.theme;
    let area = areas.panel;
    if !areas.has_full_panel() {
        canvas.lines(area, &brief(theme, app));
        return;
    }
    if let Some(Aid::Slips(list)) = app.editing().aid() {
        slips::draw_panel(canvas, area, list);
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
