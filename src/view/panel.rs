//! What the editor says about the board: the rule check and the verdict, always apart.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::bars::field;
use super::canvas::{Canvas, hanging};
use super::{Theme, aid, setting, slips};
use crate::app::screens::Aid;
use crate::app::{App, Command, count_of};
use crate::board::{DigitSet, Square};
use crate::format::{Label, Record, printable};
use crate::rules::Conflict;
use crate::solve::{COUNT_LIMIT, Difficulty, Grade, Report, Verdict};

type Lines = Vec<Line<'static>>;

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let theme = canvas.theme;
    let area = areas.panel;
    if !areas.has_full_panel() {
        canvas.lines(area, &brief(theme, app));
        return;
    }
    if let Some(Aid::Slips(list)) = app.stack().editing().aid() {
        slips::draw_panel(canvas, area, list);
        return;
    }
    let rule = field(theme, "Rules", rule_check(theme, app));
    let rows = usize::from(area.height);
    let width = area.width;
    let verdict = verdict(
        theme,
        app,
        width,
        app.stack().editing().aid().is_none() && rows > 16,
    );
    let sections = match app.stack().editing().aid() {
        Some(aid) => vec![aid::in_full(theme, app, aid, width), verdict],
        None => vec![
            verdict,
            setting::symmetry_lines(theme, app),
            setting::undetermined_lines(theme, app, width),
            cursor_cell(theme, app),
            digit_counts(theme, app),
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
    if !app.stack().editing().conflicts_hidden {
        let solutions = app
            .stack()
            .editing()
            .report()
            .filter(|report| report.verdict == Verdict::Invalid)
            .map(|_| "none".into());
        first.push_span(Span::styled("  solutions: ", theme.faint));
        first.push_span(
            solutions.unwrap_or_else(|| self::solutions(theme, app.stack().editing().report())),
        );
    }
    let marks = editor.board().marks(editor.cursor());
    let second = if marks.is_empty() {
        let at_cursor = editor
            .conflicts()
            .iter()
            .find(|conflict| conflict.cells.contains(editor.cursor()));
        let conflict = at_cursor
            .or(editor.conflicts().first())
            .filter(|_| !app.stack().editing().conflicts_hidden);
        conflict.map(ToString::to_string).unwrap_or_default()
    } else {
        format!("Marks at {}: {}", editor.cursor(), marks.join(" "))
    };
    vec![first, second.into()]
}

fn rule_check(theme: &Theme, app: &App) -> Span<'static> {
    match app.editor().conflicts().len() {
        _ if app.stack().editing().conflicts_hidden => {
            Span::styled("conflicts hidden", theme.warning)
        }
        _ if app.editor().document().damage().is_some() => "unreadable".into(),
        0 if app.editor().is_solved() => Span::styled("solved", theme.good),
        0 => Span::styled("valid", theme.good),
        count => Span::styled(count_of(count, "conflict"), theme.failure),
    }
}

/// At most `rows` lines. If some must be left out, those at the cursor are not.
fn conflicts(theme: &Theme, app: &App, width: u16, rows: usize) -> Lines {
    let conflicts = if app.stack().editing().conflicts_hidden {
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
    let more = format!(
        "  and {left} more; {} goes to each",
        app.context().how(Command::NextConflict)
    );
    lines.extend((rows > 0).then(|| Line::styled(more, theme.faint)));
    lines
}

fn solutions(theme: &Theme, report: Option<&Report>) -> Span<'static> {
    match report.map(|report| (report.verdict, report.solutions)) {
        None => Span::styled("…", theme.faint),
        Some((Verdict::Invalid, _)) => "none: clues conflict".into(),
        Some((Verdict::NoSolution, _)) => Span::styled("none", theme.warning),
        Some((Verdict::Unique(_), _)) => Span::styled("exactly one", theme.good),
        Some((Verdict::Many, Some(count))) => Span::styled(format!("many: {count}"), theme.warning),
        Some((Verdict::Many, None)) => format!("many: over {COUNT_LIMIT}").into(),
    }
}

fn verdict(theme: &Theme, app: &App, width: u16, in_detail: bool) -> Lines {
    let clues = app.editor().board().givens().filled().len();
    let mut lines = vec![field(theme, "Clues", clues.to_string())];
    // Any verdict would tell whether the givens conflict.
    if app.stack().editing().conflicts_hidden {
        lines.push(field(
            theme,
            "Solutions",
            Span::styled("hidden too", theme.faint),
        ));
        return lines;
    }
    lines.push(field(
        theme,
        "Solutions",
        solutions(theme, app.stack().editing().report()),
    ));
    let offer = |command: Command| {
        Line::styled(
            format!("  {} to {}", app.context().how(command), command.help()),
            theme.faint,
        )
    };
    match app.stack().editing().report() {
        _ if app.stack().editing().offers_mending(app.editor()) => {
            let text = format!(
                "Likely a typing slip: {} shows it, and offers to mend it.",
                app.context().how(Command::Suspects)
            );
            lines.extend(hanging("  ", &text, width, theme.warning));
        }
        Some(Report {
            grade: Some(grade), ..
        }) => lines.extend(graded(theme, grade, width, in_detail)),
        Some(Report {
            verdict: Verdict::NoSolution,
            ..
        }) if in_detail => lines.push(offer(Command::Suspects)),
        Some(Report {
            verdict: Verdict::Many,
            ..
        }) => {
            let record = app.editor().document().record();
            if record.kind.lists_candidates() && app.editor().board().has_marks() {
                lines.push(Line::styled("  with its candidates left out", theme.faint));
            }
            lines.extend(
                (in_detail && clues >= 16 && app.stack().editing().possible_digits().is_none())
                    .then(|| offer(Command::Undetermined)),
            );
        }
        _ => {}
    }
    lines
}

/// The hardest techniques come first.
fn graded(theme: &Theme, grade: &Grade, width: u16, in_detail: bool) -> Lines {
    let mut lines = vec![field(theme, "Grade", grade.difficulty.name())];
    if grade.difficulty == Difficulty::Extreme {
        lines.extend(hanging("  ", grade.difficulty.needs(), width, theme.faint));
    }
    // No-break spaces keep each count with its name.
    let uses = grade
        .uses
        .iter()
        .rev()
        .map(|(technique, count)| format!("{}\u{a0}×{count}", technique.name()));
    let uses = uses
        .take(if in_detail { usize::MAX } else { 1 })
        .collect::<Vec<_>>()
        .join(", ");
    if !uses.is_empty() {
        let spaced =
            |line: Line<'_>| Line::styled(line.to_string().replace('\u{a0}', " "), theme.faint);
        lines.extend(
            hanging("  ", &uses, width, theme.faint)
                .into_iter()
                .map(spaced),
        );
    }
    lines
}

fn listed(digits: DigitSet) -> String {
    if digits.is_empty() {
        "nothing".into()
    } else {
        digits.join(" ")
    }
}

fn cursor_cell(theme: &Theme, app: &App) -> Lines {
    let board = app.editor().board();
    let cell = app.editor().cursor();
    let mut lines = vec![field(
        theme,
        "Cell",
        format!("{cell}, box {}", cell.box_index() + 1),
    )];
    lines.push(match board.get(cell) {
        Square::Empty => field(theme, "Can hold", listed(board.digits().legal_digits(cell))),
        Square::Given(digit) => field(theme, "Holds", format!("{digit}, a given")),
        Square::Entry(digit) => field(theme, "Holds", format!("{digit}, your entry")),
    });
    lines.extend(
        (!board.marks(cell).is_empty()).then(|| field(theme, "Marks", board.marks(cell).join(" "))),
    );
    lines
}

fn digit_counts(theme: &Theme, app: &App) -> Lines {
    let mut counts = [0; 9];
    for (_, digit) in app.editor().board().digits().iter() {
        counts[digit.index()] += 1;
    }
    let counts: String = counts
        .into_iter()
        .flat_map(|count| [char::from_digit(count, 10).unwrap_or('+'), ' '])
        .collect();
    let digits = Span::styled("1 2 3 4 5 6 7 8 9", theme.faint);
    vec![
        field(theme, "Digit", digits),
        field(theme, "Placed", counts),
    ]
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
