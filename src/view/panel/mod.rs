//! This module draws the panel beside the editor's grid. It says whether the board breaks a rule, and
//! apart from that, how many solutions the givens have.

mod cage_drawing;
mod cages;
mod pad;
mod verdict;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::bars::{LABEL_WIDTH, field};
use super::canvas::{Canvas, Lines, hanging, wrapped};
use super::{Theme, aid, regions, setting};
use crate::app::screens::Aid;
use crate::app::{AidCommand, App, AppCommand, Command, EditCommand, Target, count_of};
use crate::board::{DigitSet, Square};
use crate::editor::Mode;
use crate::format::{Label, Record, printable, record};
use pad::Pad;
pub use verdict::offer_of_a_variant;
use verdict::{clues_matter, conflicts, rule_check, solutions, verdict};

/// The pad is left out of a panel that would have fewer rows than these for its words.
const ROWS_IN_A_GAME: u16 = 5;
const ROWS_IN_GIVENS: u16 = 9;
const ROWS_FOR_AN_AID: u16 = 18;

/// What a player may not think of. The words fit a narrow panel.
const OFFERS: [(Command, &str); 4] = [
    (Command::Aid(AidCommand::CheckEntries), "check my entries"),
    (
        Command::Edit(EditCommand::FillCandidates),
        "fill in candidates",
    ),
    (Command::App(AppCommand::Highlight), "highlight a digit"),
    (Command::App(AppCommand::Timer), "clock, or pause"),
];

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let (area, aid) = (areas.panel, app.editing().aid());
    let is_game = app.editor().mode() == Mode::Play;
    if let Some(drawing) = app.editing().cage_drawing().filter(|_| aid.is_none()) {
        return cage_drawing::draw(canvas, areas, app, drawing);
    }
    if !areas.has_full_panel() {
        let lines = brief(canvas.theme, app);
        canvas.lines(area, &lines);
        if is_game {
            pad::draw_in_brief(canvas, area, lines[0].width() as u16, app);
        }
        return;
    }
    if let Some(Aid::Slips(list)) = aid {
        aid::draw_panel(canvas, area, list);
        return;
    }
    let pad = Pad::for_panel(areas, app);
    let wanted = match aid {
        Some(Aid::Hint(hint)) if hint.can_be_walked() => area.height,
        Some(_) => ROWS_FOR_AN_AID,
        None if is_game => ROWS_IN_A_GAME,
        None => ROWS_IN_GIVENS,
    };
    let pad_rows = if area.height > pad.height() + wanted {
        pad.height() + 1
    } else {
        0
    };
    let lines = words(canvas.theme, app, areas, (area.height - pad_rows).into());
    // In a game the pad comes first, so that no new line moves it from under the mouse.
    let above = if is_game { pad_rows } else { 0 };
    let [top, middle, rest] = area.layout(&Layout::vertical([
        Length(above),
        Length(lines.len() as u16 + 1),
        Fill(1),
    ]));
    canvas.lines(middle, &lines);
    if pad_rows > 0 {
        pad.draw(canvas, if is_game { top } else { rest }, app);
    }
    if is_game && aid.is_none() && !app.editor().is_solved() {
        offers(canvas, rest, app);
    }
}

/// At most about `rows` lines: the rule check, and then the sections that fit.
fn words(theme: &Theme, app: &App, areas: &Areas, rows: usize) -> Lines {
    let (width, aid) = (areas.panel.width, app.editing().aid());
    let check = rule_check(theme, app);
    let rule = if check.width() + LABEL_WIDTH > width.into() {
        check.into()
    } else {
        field(theme, "Rules", check)
    };
    let mut verdict = verdict(theme, app, width, aid.is_none() && areas.panel.height > 16);
    verdict.extend(clock(app).map(|time| field(theme, "Time", time)));
    let sections = match aid {
        Some(aid) => vec![
            aid::in_full(theme, app, aid, width, rows.saturating_sub(2)),
            verdict,
        ],
        // A killer's small cells cannot show their marks, so those come early.
        None if app.editor().rules().is_killer() && app.editor().mode() == Mode::Play => {
            let mut at_cursor = cages::arithmetic_lines(theme, app, width);
            at_cursor.extend(cursor_cell(theme, app, areas));
            vec![
                at_cursor,
                verdict,
                time_played(theme, app),
                credits(theme, app, width),
            ]
        }
        None => vec![
            verdict,
            cages::arithmetic_lines(theme, app, width),
            other_kinds(theme, app, width),
            setting::symmetry_lines(theme, app),
            setting::undetermined_lines(theme, app, width),
            cursor_cell(theme, app, areas),
            time_played(theme, app),
            credits(theme, app, width),
        ],
    };
    // Conflicts get a few rows before any later section does, and whatever is left after.
    let kind = kind_line(theme, app, width);
    let mut spare = rows - 1 - usize::from(kind.is_some());
    let reserved = conflicts(theme, app, width, 3).len();
    let mut rest = Lines::new();
    for section in sections.into_iter().filter(|section| !section.is_empty()) {
        if section.len() + 1 + reserved <= spare || rest.is_empty() {
            spare = spare.saturating_sub(section.len() + 1);
            rest.extend([Line::default()].into_iter().chain(section));
        }
    }
    let mut troubles = conflicts(theme, app, width, spare);
    troubles.extend(regions::faults(
        theme,
        app.editor().rules(),
        "  ",
        width,
        spare.saturating_sub(troubles.len()),
    ));
    let lines = kind.into_iter().chain([rule]).chain(troubles);
    lines.chain(rest).take(rows).collect()
}

/// A classic board has no such line.
fn kind_line(theme: &Theme, app: &App, width: u16) -> Option<Line<'static>> {
    let kind = Some(app.editor().rules().kind())
        .filter(|kind| !kind.is_classic())?
        .to_string();
    let is_labelled = kind.len() + LABEL_WIDTH <= width.into();
    Some(if is_labelled {
        field(theme, "Kind", kind)
    } else {
        kind.into()
    })
}

/// An empty board may be meant for another kind of puzzle.
fn other_kinds(theme: &Theme, app: &App, width: u16) -> Lines {
    let text = format!(
        "{} for other sizes and variants",
        app.context().how(AppCommand::Rules)
    );
    if app.editor().is_blank() && app.editor().mode() == Mode::Givens {
        wrapped(&text, width, theme.faint)
    } else {
        Lines::new()
    }
}

/// Draws as many offers as there is room for.
fn offers(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    for ((command, text), row) in OFFERS.into_iter().zip(area.rows()) {
        let key = Span::styled(app.context().how(command), canvas.theme.accent);
        let line = Line::from_iter([key, " ".into(), Span::styled(text, canvas.theme.faint)]);
        canvas.line(row, &line);
        let width = row.width.min(line.width() as u16);
        canvas.hit(Rect { width, ..row }, Target::Command(command));
    }
}

/// The time on the clock, if the player has asked to see it.
pub fn clock(app: &App) -> Option<String> {
    let context = app.context();
    let played = context.scorer.played(context.now);
    context.shows_timer().then(|| record::short_time(played))
}

/// Two lines, for a split pane.
fn brief(theme: &Theme, app: &App) -> Lines {
    let editor = app.editor();
    let mut first = Line::from(rule_check(theme, app));
    if !app.editing().conflicts_hidden && editor.board().has_clues() && clues_matter(app) {
        first.push_span(Span::styled("  solutions: ", theme.faint));
        first.push_span(solutions(theme, app, true));
    }
    let marks = editor.board().marks(editor.cursor());
    let corners = editor.board().corner_marks(editor.cursor());
    let second = if !corners.is_empty() {
        format!("Corners {}  Marks {}", corners.join(""), marks.join(""))
    } else if marks.is_empty() {
        let at_cursor = editor
            .conflicts()
            .iter()
            .find(|conflict| conflict.cells.contains(editor.cursor()));
        let conflict = at_cursor
            .or(editor.conflicts().first())
            .filter(|_| !app.editing().conflicts_hidden);
        let fault = || editor.rules().faults().first().map(ToString::to_string);
        let kind = || {
            Some(editor.rules().kind())
                .filter(|kind| !kind.is_classic())
                .map(|kind| kind.to_string())
        };
        conflict
            .map(ToString::to_string)
            .or_else(fault)
            .or_else(|| cages::arithmetic_in_brief(app))
            .or_else(kind)
            .unwrap_or_default()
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
    let place = match board.rules().block_of(cell) {
        Some(block) if !is_narrow => format!("{cell}, {block}"),
        _ => cell.to_string(),
    };
    let mut lines = vec![field(theme, "Cell", place)];
    match board.get(cell) {
        Square::Empty if editor.mode() == Mode::Givens || app.editing().shows_spoilers() => {
            lines.push(field(theme, "Can hold", listed(board.legal_digits(cell))))
        }
        Square::Empty => {}
        Square::Given(digit) => lines.push(field(theme, "Holds", format!("{digit}, a given"))),
        Square::Entry(digit) => lines.push(field(theme, "Holds", format!("{digit}, yours"))),
    }
    if !board.corner_marks(cell).is_empty() {
        lines.push(field(theme, "Corners", listed(board.corner_marks(cell))));
    }
    if !board.marks(cell).is_empty() {
        lines.push(field(theme, "Marks", listed(board.marks(cell))));
    }
    lines
}

/// The time of a game at rest. A running clock shows only on request.
pub fn time_played(theme: &Theme, app: &App) -> Lines {
    let played = app
        .editor()
        .document()
        .record()
        .time_played()
        .filter(|_| !app.context().scorer.timer.is_running() && !app.context().shows_timer());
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
