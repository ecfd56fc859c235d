//! What is doubtful in a picture: the kind of Sudoku, some pixels beside what was read there, or the question which
//! digits are the givens.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::areas::Areas;
use super::canvas::{Canvas, wrapped};
use crate::app::screens::doubts::remaining;
use crate::app::{App, count_of};
use crate::board::{RegionKind, Square};
use crate::editor::ToCheck;
use crate::format::{About, Doubt};
use crate::solve::Verdict;

/// The rows of pixels that are shown, each of which is two pixels tall.
const MOST_ROWS: u16 = 16;
const FEWEST_ROWS: u16 = 6;
/// The columns beside the pixels, for the reading.
const READING: u16 = 11;

/// What the doubt is about, what was read there, and a word more.
fn reading(app: &App, doubt: &Doubt) -> [String; 3] {
    let (cell, board) = (doubt.cell, app.editor().board());
    let typed = app
        .editing()
        .checking
        .as_ref()
        .and_then(|checking| checking.typed);
    let (subject, value, detail) = match (doubt.about, board.get(cell)) {
        (About::Digit, Square::Empty) => (cell.to_string(), "blank".into(), ""),
        (About::Digit, Square::Given(digit)) => (cell.to_string(), digit.to_string(), "a given"),
        (About::Digit, Square::Entry(digit)) => (cell.to_string(), digit.to_string(), "an entry"),
        (About::Sum, _) => {
            let sum = board.rules().cage_of(cell).and_then(|cage| cage.sum);
            let value = typed
                .map(|tens| format!("{tens}_"))
                .or(sum.map(|sum| sum.to_string()));
            (format!("{cell} sum"), value.unwrap_or("none".into()), "")
        }
        (About::Border(border), _) => {
            let value = if border.is_drawn(cell, board.rules()) {
                "a border"
            } else {
                "no border"
            };
            (
                format!("{cell}-{}", border.other),
                value.into(),
                if border.of == RegionKind::Cage {
                    "of a cage"
                } else {
                    ""
                },
            )
        }
    };
    [subject, value, detail.into()]
}

/// A warning, if the board in view is from a picture and its clues do not have exactly one solution.
pub fn remark_on_clues(app: &App) -> Option<String> {
    let verdict = app.editing().report()?.verdict;
    let is_from_a_picture = app.editor().document().record().doubts.is_some();
    (is_from_a_picture && !app.editing().conflicts_hidden && !matches!(verdict, Verdict::Unique(_)))
        .then(|| {
            format!(
                "These clues are not one {} puzzle. It may be misread, or a variant.",
                app.editor().rules().kind()
            )
        })
}

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App, to_check: ToCheck<'_>) {
    match to_check {
        ToCheck::Kind => draw_kind(canvas, areas, app),
        ToCheck::Cell(doubt) => draw_cell(canvas, areas, app, doubt),
        ToCheck::Split => draw_split(canvas, areas, app),
    }
}

fn draw_kind(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let (kind, width) = (app.editor().rules().kind(), areas.panel.width);
    let mut lines = wrapped(
        &format!("Read as {}", kind.with_article()),
        width,
        canvas.theme.accent,
    );
    let next = remaining(app.editor()).map_or("Nothing in it is in doubt.".into(), |what| {
        format!("Next: {what}.")
    });
    let rule = kind.rule_in_words();
    let paragraphs = if areas.has_full_panel() {
        &[
            "",
            &rule,
            "",
            "Enter accepts that, and r chooses other rules.",
            "",
            &next,
        ][..]
    } else {
        &[&*next]
    };
    lines.extend(
        paragraphs
            .iter()
            .flat_map(|text| wrapped(text, width, Style::new())),
    );
    canvas.lines(areas.panel, &lines);
}

fn draw_split(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let (theme, panel, board) = (canvas.theme, areas.panel, app.editor().board());
    let givens = count_of(board.givens().filled().len(), "given");
    let entries = match board.entries().len() {
        1 => "1 entry".into(),
        count => format!("{count} entries"),
    };
    let mut lines = wrapped("Which digits are the givens?", panel.width, theme.accent);
    let mut paragraphs = vec![format!("Read as {givens} and {entries}.")];
    if areas.has_full_panel() {
        lines.push(Line::default());
        paragraphs.push(String::new());
        paragraphs.push(
            "The picture does not show clearly which digits are the puzzle's own, and which a \
             player has added. Here the givens are bold."
                .into(),
        );
        paragraphs.push(String::new());
        paragraphs.push(
            "Enter keeps them so, a makes all the digits givens, and s swaps the two kinds.".into(),
        );
    }
    for text in paragraphs {
        lines.extend(wrapped(&text, panel.width, Style::new()));
    }
    canvas.lines(panel, &lines);
}

fn draw_cell(canvas: &mut Canvas<'_>, areas: &Areas, app: &App, doubt: &Doubt) {
    let (theme, panel) = (canvas.theme, areas.panel);
    let heading = Line::styled(
        format!("{} to check", remaining(app.editor()).unwrap_or_default()),
        theme.accent,
    );
    let [subject, digit, kind] = reading(app, doubt);
    if !areas.has_full_panel() {
        let detail = if kind.is_empty() || doubt.about != About::Digit {
            String::new()
        } else {
            format!(", {kind}")
        };
        let sentence = format!("{subject} is read as {digit}{detail}");
        canvas.lines(panel, &[heading, sentence.into()]);
        // There is no room but over the board, on the side away from the cell.
        let (body, width) = (areas.body, 2 * FEWEST_ROWS + 2);
        let x = if doubt.cell.column() > app.editor().rules().size() / 2 {
            body.x
        } else {
            body.right() - width
        };
        return pixels(
            canvas,
            Rect::new(x, areas.grid.y, width, FEWEST_ROWS + 2),
            doubt,
        );
    }
    canvas.lines(
        panel,
        &wrapped(&heading.to_string(), panel.width, theme.accent),
    );
    let rows = (panel.height - 4)
        .min(panel.width.saturating_sub(READING) / 2)
        .clamp(FEWEST_ROWS, MOST_ROWS);
    let frame = Rect::new(panel.x, panel.y + 2, 2 * rows + 2, rows + 2);
    pixels(canvas, frame, doubt);
    let beside = Rect::new(frame.right() + 1, frame.y + rows / 2 - 1, READING, 5);
    let lines = [
        Line::from(subject),
        Line::styled("read as", theme.faint),
        Line::styled(digit, theme.accent),
        Line::from(kind),
    ];
    canvas.lines(beside.intersection(panel), &lines);
}

/// Each character is two pixels: in greys where the terminal has them, and else in ink or none.
fn pixels(canvas: &mut Canvas<'_>, frame: Rect, doubt: &Doubt) {
    let has_greys = canvas.theme.has_greys && !canvas.is_ascii;
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(canvas.theme.faint);
    canvas.clear(frame);
    canvas.render(border, frame);
    let inside = frame.inner(Margin::new(1, 1));
    for place in inside.positions() {
        let (row, column) = (
            usize::from(place.y - inside.y),
            usize::from(place.x - inside.x),
        );
        let inks = [0, 1].map(|half| doubt.ink(inside.width.into(), 2 * row + half, column));
        let [upper, lower] = inks.map(|ink| Color::Indexed(255 - (ink * 23.0) as u8));
        let (glyph, style) = match inks.map(|ink| ink > 0.4) {
            _ if has_greys => ('▀', Style::new().fg(upper).bg(lower)),
            [true, true] => ('█', Style::new()),
            [true, false] => ('▀', Style::new()),
            [false, true] => ('▄', Style::new()),
            [false, false] => (' ', Style::new()),
        };
        canvas.put(place.x, place.y, glyph, style);
    }
}
