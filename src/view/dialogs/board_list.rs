//! The list of a document's boards.

use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Scrollbar, ScrollbarOrientation, ScrollbarState, Table};
use unicode_width::UnicodeWidthStr;

use crate::app::dialogs::BoardList;
use crate::app::{Context, KeyHint, Target, count_of};
use crate::document::Progress;
use crate::format::{Label, Record, printable};
use crate::solve::{Report, Verdict};
use crate::view::canvas::{Canvas, shortened, wrapped};
use crate::view::window::{self, List};
use crate::view::{Theme, panel};

const WIDTH: u16 = 96;
/// Enough for the preview and the labels under it.
const FEWEST_ROWS: usize = 14;
const MOST_ROWS: usize = 24;
const NARROWEST_LIST: u16 = 44;
/// The widths of the clues, the grade and the state.
const FIGURES: [u16; 3] = [5, 7, 7];

pub fn board_list(
    canvas: &mut Canvas<'_>,
    context: &Context,
    list: &BoardList,
    hints: Vec<KeyHint>,
) {
    let theme = canvas.theme;
    let document = context.editor.document();
    let count = list.row_count(context);
    let title = match count {
        _ if list.field.text().trim().is_empty() => count_of(count, "board"),
        _ => format!("{count} of {}", count_of(document.count(), "board")),
    };
    let fewest = if window::has_room_for_preview(canvas, NARROWEST_LIST) {
        FEWEST_ROWS
    } else {
        1
    };
    let rows = document.count().clamp(fewest, MOST_ROWS) as u16 + 2;
    let inside = window::open(canvas, &title, WIDTH, rows, hints);
    let [field, below] = inside.layout(&Layout::vertical([Length(1), Fill(1)]));
    window::text_field(canvas, field, &list.field, "search by title or number");

    let (list_area, preview_area) = window::list_and_preview(below, NARROWEST_LIST);
    if count == 0 {
        let [_, area] = list_area.layout(&Layout::vertical([Length(1), Fill(1)]));
        canvas.line(
            area,
            &Line::styled("  No board has such a title", theme.faint),
        );
        return;
    }
    table(canvas, list_area, context, list);
    if let Some(area) = preview_area {
        let entries = document.entries();
        let [_, area] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        match entries.record(entries.ids()[list.position_of(list.selected)]) {
            Ok(record) => preview(canvas, area, &record),
            Err(error) => canvas.lines(area, &wrapped(&error.to_string(), area.width, theme.faint)),
        }
    }
}

fn table(canvas: &mut Canvas<'_>, area: Rect, context: &Context, list: &BoardList) {
    let theme = canvas.theme;
    let entries = context.editor.document().entries();
    let count = list.row_count(context);
    let [heading, area] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    let bar_width = u16::from(count > area.height.into());
    let [area, bar] = area.layout(&Layout::horizontal([Fill(1), Length(bar_width)]));

    // In a narrow window the clues give way to the title.
    let number = entries.count().to_string().len() as u16;
    let [clues, grade, state] = FIGURES;
    let has_clues = area.width >= NARROWEST_LIST - 1;
    let fixed = 2 + number + 1 + if has_clues { clues + 1 } else { 0 } + grade + 1 + state + 1;
    let title = area.width.saturating_sub(fixed);
    let mut columns: Vec<Constraint> = [number, title, clues, grade, state].map(Length).into();
    let row_of = |cells: [Line<'static>; 5]| {
        let cells = cells
            .into_iter()
            .enumerate()
            .filter(|&(column, _)| has_clues || column != 2);
        Row::new(cells.map(|(_, cell)| cell))
    };
    if !has_clues {
        columns.remove(2);
    }

    let [_, heading] = heading.layout(&Layout::horizontal([Length(2), Fill(1)]));
    let names = row_of(["", "Title", "Clues", "Grade", "State"].map(Line::from));
    canvas.render(Table::new([names.style(theme.faint)], &columns), heading);
    let rows = List {
        count,
        selected: Some(list.selected),
        viewport: &list.viewport,
        has_focus: !list.is_searching,
        columns: &columns,
    };
    rows.draw(canvas, area, |row| {
        let position = list.position_of(row);
        let id = entries.ids()[position];
        let givens = entries.record(id).ok().map(|record| *record.board.givens());
        let clues = givens.map(|givens| givens.filled().len().to_string());
        row_of([
            Line::styled((position + 1).to_string(), theme.faint).right_aligned(),
            with_both_ends(
                &printable(entries.title(id).unwrap_or_default()),
                title.into(),
            )
            .into(),
            Line::from(clues.unwrap_or_default()).right_aligned(),
            givens
                .map_or_else(String::new, |givens| grade_name(list.report_on(&givens)))
                .into(),
            state_name(theme, entries.progress(id)).into(),
        ])
    });
    if !bar.is_empty() {
        scrollbar(canvas, bar, count, list.selected);
    }
}

/// A click on it goes that far through the list.
fn scrollbar(canvas: &mut Canvas<'_>, area: Rect, count: usize, selected: usize) {
    let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(Some("│"))
        .track_style(canvas.theme.thin_line)
        .thumb_symbol("┃")
        .thumb_style(canvas.theme.accent);
    canvas.render_with(bar, area, ScrollbarState::new(count).position(selected));
    let last_step = usize::from(area.height - 1).max(1);
    for (step, place) in area.rows().enumerate() {
        let row = step * (count - 1) / last_step;
        // A click on the selected row would open it.
        if row != selected {
            canvas.hit(place, Target::Item(row));
        }
    }
}

/// The titles of a list often differ only at their ends, so a long one loses its middle.
fn with_both_ends(title: &str, width: usize) -> String {
    if title.width() <= width {
        return title.into();
    }
    let backwards: String = title.chars().rev().collect();
    let end: String = shortened(&backwards, width / 2)
        .chars()
        .rev()
        .skip(1)
        .collect();
    shortened(title, width - end.width()) + &end
}

fn grade_name(report: Option<&Report>) -> String {
    let Some(report) = report else {
        return "…".into();
    };
    match (report.grade, report.verdict) {
        (Some(grade), _) => grade.name().into(),
        (_, Verdict::Many) => "many".into(),
        (_, Verdict::Invalid) => "invalid".into(),
        _ => "none".into(),
    }
}

fn state_name(theme: &Theme, progress: Progress) -> Span<'static> {
    let style = match progress {
        Progress::New | Progress::Revealed => theme.faint,
        Progress::Started => theme.accent,
        Progress::Solved => theme.good,
        Progress::Damaged => theme.warning,
    };
    Span::styled(progress.name(), style)
}

fn preview(canvas: &mut Canvas<'_>, area: Rect, record: &Record) {
    let under = window::preview(canvas, area, &record.board);
    let title = record.label(Label::Title).unwrap_or_default();
    let mut lines = wrapped(&printable(title), under.width, Style::new().bold());
    if let Some(byline) = panel::byline(record) {
        lines.extend(wrapped(&byline, under.width, canvas.theme.faint));
    }
    canvas.lines(under, &lines);
}
