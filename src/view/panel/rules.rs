//! Whether the board breaks a rule, and where.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::{App, Command, count_of};
use crate::rules::Conflict;
use crate::view::Theme;
use crate::view::canvas::{Lines, hanging};

pub fn rule_check(theme: &Theme, app: &App) -> Span<'static> {
    match app.editor().conflicts().len() {
        _ if app.editing().conflicts_hidden => Span::styled("conflicts hidden", theme.warning),
        _ if app.editor().document().damage().is_some() => "unreadable".into(),
        0 if app.editor().is_revealed() => "revealed".into(),
        0 if app.editor().is_solved() => Span::styled("solved", theme.good),
        0 => Span::styled("valid", theme.good),
        count => Span::styled(count_of(count, "conflict"), theme.failure),
    }
}

/// At most `rows` lines. If some must be left out, those at the cursor are not.
pub fn conflicts(theme: &Theme, app: &App, width: u16, rows: usize) -> Lines {
    let conflicts = if app.editing().conflicts_hidden {
        &[]
    } else {
        app.editor().conflicts()
    };
    let named = |conflict: &Conflict| hanging("  ", &conflict.to_string(), width, Style::new());
    let all: Lines = conflicts.iter().take(rows + 1).flat_map(named).collect();
    if all.len() <= rows {
        return all;
    }
    let mut ordered = conflicts.to_vec();
    ordered.sort_by_key(|conflict| !conflict.cells.contains(app.editor().cursor()));
    let mut lines = Lines::new();
    let mut left = ordered.len();
    for entry in ordered.iter().map(named) {
        if lines.len() + entry.len() >= rows {
            break;
        }
        lines.extend(entry);
        left -= 1;
    }
    let mut more = format!(
        "  and {left} more; {} goes to each",
        app.context().how(Command::NextConflict)
    );
    if more.len() > width.into() {
        more = format!("  and {left} more");
    }
    lines.extend((rows > 0).then(|| Line::styled(more, theme.faint)));
    lines
}
