//! Whether the board breaks a rule, how many solutions its givens have, and how hard they are.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::cages::cage_lines;
use crate::app::screens::Aid;
use crate::app::{AidCommand, App, AppCommand, Command, EditCommand, Spoilers, count_of};
use crate::editor::Mode;
use crate::rules::Violation;
use crate::solve::{COUNT_LIMIT, Grade, Report, Verdict};
use crate::view::Theme;
use crate::view::areas::USUAL_PANEL;
use crate::view::bars::field;
use crate::view::canvas::{Lines, hanging};

pub fn rule_check(theme: &Theme, app: &App) -> Span<'static> {
    match app.editor().conflicts().len() {
        _ if app.editing().conflicts_hidden => Span::styled("conflicts hidden", theme.warning),
        _ if app.editor().document().damage().is_some() => "unreadable".into(),
        0 if !app.editor().rules().faults().is_empty() => Span::styled("unfinished", theme.warning),
        0 if app.editor().is_revealed() => "revealed".into(),
        0 if app.editor().is_solved() => Span::styled("solved", theme.good),
        // A green word above a list of mistakes would seem to deny them.
        0 if matches!(app.editing().aid(), Some(Aid::Wrong(_))) => "none broken".into(),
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
    let named = |conflict: &Violation| hanging("  ", &conflict.to_string(), width, Style::new());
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
        app.context().how(EditCommand::NextConflict)
    );
    if more.len() > width.into() {
        more = format!("  and {left} more");
    }
    lines.extend((rows > 0).then(|| Line::styled(more, theme.faint)));
    lines
}

pub fn verdict(theme: &Theme, app: &App, width: u16, in_detail: bool) -> Lines {
    let clues = app.editor().board().givens().filled().len();
    let mut lines = Lines::new();
    let rules = app.editor().rules();
    if clues_matter(app) && rules.is_killer() {
        lines.extend(cage_lines(theme, rules, width));
    }
    if clues_matter(app) && (clues > 0 || !rules.is_killer()) {
        lines.push(field(theme, "Clues", clues.to_string()));
    }
    // Any verdict would tell whether the givens conflict.
    if app.editing().conflicts_hidden {
        let hidden = field(theme, "Solutions", Span::styled("hidden too", theme.faint));
        lines.extend(clues_matter(app).then_some(hidden));
        return lines;
    }
    if !app.editor().board().has_clues() {
        return lines;
    }
    let count = solutions(theme, app, width < USUAL_PANEL);
    lines.extend(clues_matter(app).then(|| field(theme, "Solutions", count)));
    let offer = |command: Command| {
        let text = format!("{} to {}", app.context().how(command), command.help());
        hanging("  ", &text, width, theme.faint)
    };
    if let Some(offer) = offer_of_a_variant(app) {
        lines.extend(hanging("  ", &offer, width, theme.warning));
        return lines;
    }
    match app.editing().report() {
        None if app.editing().has_no_verdict() && app.editor().rules().faults().is_empty() => lines
            .extend(hanging(
                "  ",
                "The search gave up. These rules may allow no solution.",
                width,
                theme.warning,
            )),
        _ if app.editing().offers_mending(app.editor()) => {
            let text = format!(
                "Likely a typing slip: {} shows it, and offers to mend it.",
                app.context().how(AidCommand::Suspects)
            );
            lines.extend(hanging("  ", &text, width, theme.warning));
        }
        Some(Report {
            grade: Some(grade), ..
        }) => {
            lines.push(field(theme, "Grade", grade.name()));
            match app.editing().spoilers() {
                _ if !app.editing().shows_spoilers() => {}
                Some(Spoilers { grade, rating }) => {
                    lines.extend(techniques(theme, grade, width, in_detail));
                    let rating =
                        rating.map_or("classic only".into(), |rating| format!("about {rating}"));
                    lines.push(field(theme, "Explainer", rating));
                }
                None => lines.push(Line::styled("  …", theme.faint)),
            }
        }
        Some(Report {
            verdict: Verdict::NoSolution,
            ..
        }) if in_detail => lines.extend(offer(AidCommand::Suspects.into())),
        Some(Report {
            verdict: Verdict::Many,
            ..
        }) => {
            let record = app.editor().document().record();
            if record.kind.lists_candidates() && app.editor().board().has_marks() {
                lines.extend(hanging(
                    "  ",
                    "not counting its candidates",
                    width,
                    theme.faint,
                ));
            }
            if in_detail
                && clues >= app.editor().rules().cells().len() / 5
                && app.editing().possible_digits().is_none()
            {
                lines.extend(offer(AidCommand::Undetermined.into()));
            }
        }
        _ => {}
    }
    lines
}

/// What to say of clues that would have exactly one solution under a further rule.
pub fn offer_of_a_variant(app: &App) -> Option<String> {
    let (name, how) = (
        app.editing().fitting_variant(app.editor())?.name(),
        app.context().how(AppCommand::Rules),
    );
    Some(format!(
        "As a {name} it has exactly one solution. {how} makes it one."
    ))
}

pub fn solutions(theme: &Theme, app: &App, is_short: bool) -> Span<'static> {
    match app
        .editing()
        .report()
        .map(|report| (report.verdict, report.solutions))
    {
        None if app.editing().has_no_verdict() => Span::styled("unknown", theme.warning),
        None => Span::styled("…", theme.faint),
        Some((Verdict::Invalid, _)) if is_short => "none".into(),
        Some((Verdict::Invalid, _)) => "none: clues conflict".into(),
        Some((Verdict::NoSolution, _)) => Span::styled("none", theme.warning),
        Some((Verdict::Unique(_), _)) => {
            Span::styled(if is_short { "one" } else { "exactly one" }, theme.good)
        }
        Some((Verdict::Many, Some(count))) => Span::styled(format!("many: {count}"), theme.warning),
        Some((Verdict::Many, None)) if is_short => format!("over {COUNT_LIMIT}").into(),
        Some((Verdict::Many, None)) => format!("many: over {COUNT_LIMIT}").into(),
    }
}

/// The hardest techniques come first.
fn techniques(theme: &Theme, grade: &Grade, width: u16, in_detail: bool) -> Lines {
    let mut lines = Lines::new();
    if !grade.is_finished {
        lines.extend(hanging(
            "  ",
            "ninefold's techniques get stuck after:",
            width,
            theme.faint,
        ));
    }
    // No-break spaces keep each count with its name.
    let uses = grade
        .uses
        .iter()
        .rev()
        .map(|(technique, count)| format!("{}\u{a0}×{count}", technique.title()));
    let uses = uses
        .take(if in_detail { usize::MAX } else { 1 })
        .collect::<Vec<_>>()
        .join(", ");
    if !uses.is_empty() {
        lines.extend(hanging("  ", &uses, width, theme.faint));
    }
    lines
}

/// A player cares about the clues and their solutions only if something is wrong with them.
pub fn clues_matter(app: &App) -> bool {
    let is_faulty = |report: &Report| !matches!(report.verdict, Verdict::Unique(_));
    app.editor().mode() == Mode::Givens
        || !app.editing().conflicts_hidden
            && (app.editing().has_no_verdict() || app.editing().report().is_some_and(is_faulty))
}
