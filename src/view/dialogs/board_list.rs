//! The list of a document's boards.

use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use crate::app::dialogs::BoardList;
use crate::app::{Context, KeyHint, Target, count_of};
use crate::document::Progress;
use crate::format::{Label, Record, printable, record};
use crate::solve::{Report, Verdict};
use crate::view::canvas::{Canvas, shortened, wrapped};
use crate::view::window::{self, List};
use crate::view::{Theme, panel};

const WIDTH: u16 = 112;
/// Enough for the preview and the labels under it.
const FEWEST_ROWS: usize = 14;
const MOST_ROWS: usize = 24;
const NARROWEST_LIST: u16 = 44;
/// The other columns leave the titles this much room.
const NARROWEST_TITLE: u16 = 14;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Clues,
    Grade,
    State,
    Time,
    Hints,
    Finished,
}

impl Column {
    fn heading_and_width(self) -> (&'static str, u16) {
        match self {
            Self::Clues => ("Clues", 5),
            Self::Grade => ("Grade", 7),
            Self::State => ("State", 8),
            Self::Time => ("    Time", 8),
            Self::Hints => ("Hints", 5),
            Self::Finished => ("Finished", 10),
        }
    }

    /// The columns that fit beside the titles in `room`, in their order, and what is left for those.
    fn fitting(mut room: u16, has_games: bool) -> (Vec<Self>, u16) {
        let of_games = [Self::Time, Self::Hints, Self::Finished]
            .into_iter()
            .filter(|_| has_games);
        let mut columns = Vec::new();
        for column in [Self::Grade, Self::State]
            .into_iter()
            .chain(of_games)
            .chain([Self::Clues])
        {
            let width = column.heading_and_width().1 + 1;
            if columns.len() >= 2 && room < width + NARROWEST_TITLE {
                break;
            }
            room = room.saturating_sub(width);
            columns.push(column);
        }
        columns.sort();
        (columns, room)
    }

    fn cell(self, record: &Record, list: &BoardList) -> Line<'static> {
        let (givens, result) = (record.board.givens(), record.result());
        let figure = |text: Option<String>| Line::from(text.unwrap_or_default()).right_aligned();
        match self {
            Self::Clues => figure(Some(givens.filled().len().to_string())),
            Self::Grade => grade_name(list.report_on(&record.board)).into(),
            Self::State => Line::default(),
            Self::Time => figure(record.time_played().map(record::short_time)),
            Self::Hints => figure((result.hints > 0).then(|| result.hints.to_string())),
            Self::Finished => result.finished.unwrap_or_default().into(),
        }
    }
}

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

    let number = entries.count().to_string().len() as u16;
    let (figures, title) = Column::fitting(area.width.saturating_sub(number + 4), list.has_games);
    let (headings, widths): (Vec<_>, Vec<_>) = [("", number), ("Title", title)]
        .into_iter()
        .chain(figures.iter().map(|column| column.heading_and_width()))
        .unzip();
    let columns: Vec<Constraint> = widths.into_iter().map(Length).collect();

    let [_, heading] = heading.layout(&Layout::horizontal([Length(2), Fill(1)]));
    canvas.render(
        Table::new([Row::new(headings).style(theme.faint)], &columns),
        heading,
    );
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
        let record = entries.record(id).ok();
        let figure = |&column: &Column| match (column, &record) {
            (Column::State, _) => state_name(theme, entries.progress(id)).into(),
            (_, Some(record)) => column.cell(record, list),
            (_, None) => Line::default(),
        };
        let kind = record
            .as_ref()
            .map(|record| record.board.rules().kind())
            .filter(|kind| !kind.is_classic());
        let name = entries
            .title(id)
            .map(printable)
            .or(kind.map(|kind| kind.to_string()))
            .unwrap_or_default();
        let repeat = list
            .repeats
            .get(&position)
            .map(|earlier| format!("same as {}", earlier + 1));
        let room =
            usize::from(title).saturating_sub(repeat.as_ref().map_or(0, |text| text.len() + 1));
        let name = match room {
            ..3 => String::new(),
            _ if repeat.is_some() && !name.is_empty() => with_both_ends(&name, room) + " ",
            _ => with_both_ends(&name, room),
        };
        let first = [
            Line::styled((position + 1).to_string(), theme.faint).right_aligned(),
            Line::from_iter([
                name.into(),
                Span::styled(repeat.unwrap_or_default(), theme.warning),
            ]),
        ];
        Row::new(first.into_iter().chain(figures.iter().map(figure)))
    });
    if !bar.is_empty() {
        scrollbar(canvas, bar, count, list.selected);
    }
}

/// A click on it goes that far through the list.
fn scrollbar(canvas: &mut Canvas<'_>, area: Rect, count: usize, selected: usize) {
    window::scrollbar(canvas, area, count, selected);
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

fn grade_name(report: Option<Option<&Report>>) -> &'static str {
    match report {
        None => "…",
        Some(None) => "unknown",
        Some(Some(report)) => match (report.grade, report.verdict) {
            (Some(grade), _) => grade.name(),
            (_, Verdict::Many) => "many",
            (_, Verdict::Invalid) => "invalid",
            _ => "none",
        },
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
    let result = record.result();
    let played = [
        record.time_played().map(record::short_time),
        (result.hints > 0).then(|| count_of(result.hints as usize, "hint")),
        result.finished,
    ];
    let played = Vec::from_iter(played.into_iter().flatten()).join(", ");
    if !played.is_empty() {
        lines.extend(wrapped(&played, under.width, Style::new()));
    }
    canvas.lines(under, &lines);
}
