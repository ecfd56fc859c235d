//! What the editor says about the board: the rule check and the verdict, always apart.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::areas::{Areas, USUAL_PANEL};
use super::bars::{LABEL_WIDTH, field};
use super::canvas::{Canvas, hanging};
use super::{Theme, aid, setting, slips};
use crate::app::screens::Aid;
use crate::app::{App, Command, count_of};
use crate::board::{Digit, DigitSet, Square};
use crate::editor::Mode;
use crate::format::{Label, Record, printable, time};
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
        app.stack().editing().aid().is_none() && rows > 16,
    );
    let sections = match app.stack().editing().aid() {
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
    if !app.stack().editing().conflicts_hidden && has_clues(app) {
        first.push_span(Span::styled("  solutions: ", theme.faint));
        first.push_span(solutions(theme, app.stack().editing().report(), true));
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

fn has_clues(app: &App) -> bool {
    !app.editor().board().givens().filled().is_empty()
}

/// A player must ask for whatever helps to solve.
fn may_spoil(app: &App) -> bool {
    app.editor().mode() == Mode::Givens || app.stack().editing().shows_spoilers
}

fn rule_check(theme: &Theme, app: &App) -> Span<'static> {
    match app.editor().conflicts().len() {
        _ if app.stack().editing().conflicts_hidden => {
            Span::styled("conflicts hidden", theme.warning)
        }
        _ if app.editor().document().damage().is_some() => "unreadable".into(),
        0 if app.editor().is_revealed() => "revealed".into(),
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

fn solutions(theme: &Theme, report: Option<&Report>, is_short: bool) -> Span<'static> {
    match report.map(|report| (report.verdict, report.solutions)) {
        None => Span::styled("…", theme.faint),
        Some((Verdict::Invalid, _)) => if is_short {
            "none"
        } else {
            "none: clues conflict"
        }
        .into(),
        Some((Verdict::NoSolution, _)) => Span::styled("none", theme.warning),
        Some((Verdict::Unique(_), _)) => {
            Span::styled(if is_short { "one" } else { "exactly one" }, theme.good)
        }
        Some((Verdict::Many, Some(count))) => Span::styled(format!("many: {count}"), theme.warning),
        Some((Verdict::Many, None)) if is_short => format!("over {COUNT_LIMIT}").into(),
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
    if !has_clues(app) {
        return lines;
    }
    let count = solutions(theme, app.stack().editing().report(), width < USUAL_PANEL);
    lines.push(field(theme, "Solutions", count));
    let offer = |command: Command| {
        let text = format!("{} to {}", app.context().how(command), command.help());
        hanging("  ", &text, width, theme.faint)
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
        }) => {
            lines.push(field(theme, "Grade", grade.difficulty.name()));
            if may_spoil(app) {
                lines.extend(techniques(theme, grade, width, in_detail));
            }
        }
        Some(Report {
            verdict: Verdict::NoSolution,
            ..
        }) if in_detail => lines.extend(offer(Command::Suspects)),
        Some(Report {
            verdict: Verdict::Many,
            ..
        }) => {
            let record = app.editor().document().record();
            if record.kind.lists_candidates() && app.editor().board().has_marks() {
                lines.extend(hanging("  ", "candidates left out", width, theme.faint));
            }
            if in_detail && clues >= 16 && app.stack().editing().possible_digits().is_none() {
                lines.extend(offer(Command::Undetermined));
            }
        }
        _ => {}
    }
    lines
}

/// The hardest techniques come first.
fn techniques(theme: &Theme, grade: &Grade, width: u16, in_detail: bool) -> Lines {
    let mut lines = Lines::new();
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
        Square::Empty if may_spoil(app) => lines.push(field(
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
fn time_played(theme: &Theme, app: &App) -> Lines {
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

fn credits(theme: &Theme, app: &App, width: u16) -> Lines {
    let byline = byline(app.editor().document().record());
    byline
        .map(|text| hanging("", &text, width, theme.faint))
        .unwrap_or_default()
}
