//! Accuracy and speed over time: a small chart for each drill and kind, and large ones for one drill.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{percent, seconds};
use crate::app::Target;
use crate::board::UnitKind;
use crate::drill::{Attempt, Drill, Score, Stats};
use crate::view::bars::{self, Shortcut};
use crate::view::canvas::{Canvas, below, centred, row_of, wrapped};
use crate::view::layout::Layout;

const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// Fewer answers than this make too noisy a bar.
const FEWEST_IN_A_BAR: usize = 5;
/// Eighths of a row kept free, so that a chart does not run into the one above.
const HEADROOM: f32 = 2.0;
const TABLE_ROWS: u16 = 11;

/// Some of the answers, oldest first. With a kind, accuracy is that of finding its conflicts.
struct Series<'a> {
    attempts: Vec<&'a Attempt>,
    kind: Option<UnitKind>,
}

impl<'a> Series<'a> {
    fn new(history: &'a [Attempt], drill: Option<Drill>, kind: Option<UnitKind>) -> Self {
        let belongs = |attempt: &&Attempt| {
            drill.is_none_or(|drill| attempt.drill == drill)
                && kind.is_none_or(|kind| attempt.by_kind[kind as usize].of > 0)
        };
        Self {
            attempts: history.iter().filter(belongs).collect(),
            kind,
        }
    }

    fn score(&self, stats: &Stats) -> Score {
        self.kind.map_or(stats.score, |kind| stats.of_kind(kind))
    }

    /// Up to `bars` heights from 0 to 1 for accuracy, the same for time, and the time that 1 stands for.
    fn heights(&self, bars: u16) -> (Vec<f32>, Vec<f32>, std::time::Duration) {
        let total = self.attempts.len();
        let count = (total / FEWEST_IN_A_BAR).min(bars.into()).max(total.min(1));
        let period = |bar: usize| &self.attempts[bar * total / count..(bar + 1) * total / count];
        let periods: Vec<Stats> = (0..count)
            .map(|bar| Stats::of(period(bar).iter().copied()))
            .collect();
        let slowest = periods
            .iter()
            .map(|period| period.median)
            .max()
            .unwrap_or_default();
        let accuracy = periods
            .iter()
            .map(|period| self.score(period).percent().unwrap_or(0) as f32 / 100.0);
        let time = periods
            .iter()
            .map(|period| period.median.as_secs_f32() / slowest.as_secs_f32().max(0.001));
        (accuracy.collect(), time.collect(), slowest)
    }
}

/// One row of a bar chart of `rows` rows, counted from the bottom. Even a zero shows as a sliver.
fn bars_row(heights: &[f32], row: u16, rows: u16, thickness: usize) -> String {
    let block = |&height: &f32| {
        let eighths = ((height * (f32::from(rows) * 8.0 - HEADROOM)).round() as usize).max(1);
        BLOCKS[eighths.saturating_sub(usize::from(row) * 8).min(8)]
            .to_string()
            .repeat(thickness)
    };
    heights.iter().map(block).collect()
}

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, history: &[Attempt], shown: Option<Drill>) {
    let theme = canvas.theme;
    let answers = format!("  {}", crate::app::count_of(history.len(), "answer"));
    bars::header(canvas, layout.header, ["Progress", &answers, ""], &[]);
    bars::shortcuts(
        canvas,
        layout.footer,
        vec![
            Shortcut::keys("↑↓", "choose a drill"),
            Shortcut::esc("menu"),
        ],
        1,
    );
    if history.is_empty() {
        let lines = wrapped(
            "Nothing yet. Play a round, and your accuracy and speed appear here.",
            36,
            Style::new(),
        );
        return canvas.lines(centred(layout.body, 36, lines.len() as u16), &lines);
    }
    let area = centred(below(layout.body, 1), 100, 28);
    let chart = (area.width - 24) / 2;
    let heading = format!(
        "{:10}{:width$} median",
        "",
        "accuracy",
        width = usize::from(chart) + 5
    );
    canvas.line(area, 0, &Line::styled(heading, theme.faint));

    let drills = [None].into_iter().chain(Drill::ALL.map(Some));
    for (index, drill) in drills.enumerate() {
        let name = format!(
            "{} {}",
            if drill == shown { '›' } else { ' ' },
            drill.map_or("all", Drill::name)
        );
        let style = if drill == shown {
            theme.accent
        } else {
            Style::new()
        };
        let place = row_of(area, index as u16 + 1);
        table_row(
            canvas,
            place,
            Span::styled(name, style),
            &Series::new(history, drill, None),
            chart,
        );
        canvas.hit(place, Target::Item(index));
    }
    for (row, kind) in (TABLE_ROWS - 3..).zip(UnitKind::ALL) {
        let series = Series::new(history, shown, Some(kind));
        table_row(
            canvas,
            row_of(area, row),
            format!("  {}", kind.plural()).into(),
            &series,
            chart,
        );
    }
    large_charts(
        canvas,
        below(area, TABLE_ROWS + 1),
        &Series::new(history, shown, None),
    );
}

fn table_row(canvas: &mut Canvas<'_>, area: Rect, name: Span<'_>, series: &Series<'_>, chart: u16) {
    let theme = canvas.theme;
    let width = usize::from(chart);
    let stats = Stats::of(series.attempts.iter().copied());
    let (accuracy, time, _) = series.heights(chart);
    let median = if series.attempts.is_empty() {
        "-".into()
    } else {
        seconds(stats.median)
    };
    let spans = [
        Span::styled(format!("{:10}", name.content), name.style),
        format!("{:>4} ", percent(series.score(&stats))).into(),
        Span::styled(
            format!("{:width$}", bars_row(&accuracy, 0, 1, 1)),
            theme.good,
        ),
        format!(" {median:>6} ").into(),
        Span::styled(bars_row(&time, 0, 1, 1), theme.accent),
    ];
    canvas.line(area, 0, &Line::from_iter(spans));
}

fn large_charts(canvas: &mut Canvas<'_>, area: Rect, series: &Series<'_>) {
    let Some(rows) = area
        .height
        .checked_sub(2)
        .filter(|&rows| rows >= 3 && !series.attempts.is_empty())
    else {
        return;
    };
    let theme = canvas.theme;
    let width = area.width / 2 - 4;
    let (accuracy, time, slowest) = series.heights(width);
    let thickness = (usize::from(width) / accuracy.len()).clamp(1, 4);
    let charts = [
        ("Accuracy, up to 100%".into(), accuracy, theme.good),
        (
            format!("Time, up to {}", seconds(slowest)),
            time,
            theme.accent,
        ),
    ];
    for (side, (title, heights, style)) in (0..).zip(charts) {
        let mut lines = vec![Line::styled(title, Style::new().bold())];
        lines.extend(
            (0..rows)
                .rev()
                .map(|row| Line::styled(bars_row(&heights, row, rows, thickness), style)),
        );
        lines.push(Line::styled("oldest → newest", theme.faint));
        canvas.lines(
            Rect {
                x: area.x + 2 + side * (width + 4),
                width,
                ..area
            },
            &lines,
        );
    }
}
