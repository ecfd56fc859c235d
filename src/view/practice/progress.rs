//! Accuracy and speed over time: a small chart for each drill and kind, and large ones for one drill.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Sparkline;

use super::figures::{percent, seconds};
use crate::app::{Target, count_of};
use crate::board::UnitKind;
use crate::drill::{Attempt, Drill, Score, Stats};
use crate::view::areas::Areas;
use crate::view::bars;
use crate::view::canvas::{Canvas, wrapped};

/// Fewer answers than this make too noisy a bar.
const FEWEST_IN_A_BAR: usize = 5;
/// Eighths of a row kept free, so that a chart does not run into the one above.
const HEADROOM: f32 = 2.0;

/// Some of the answers, oldest first. With a kind, accuracy is that of finding its conflicts.
struct Series<'a> {
    attempts: Vec<&'a Attempt>,
    kind: Option<UnitKind>,
}

/// Heights from 0 to 1.
struct Bars {
    accuracy: Vec<f32>,
    time: Vec<f32>,
    /// The time that 1 stands for.
    slowest: Duration,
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

    fn bars(&self, most: u16) -> Bars {
        let total = self.attempts.len();
        let count = (total / FEWEST_IN_A_BAR).min(most.into()).max(total.min(1));
        let period = |bar: usize| &self.attempts[bar * total / count..(bar + 1) * total / count];
        let periods: Vec<Stats> = (0..count)
            .map(|bar| Stats::of(period(bar).iter().copied()))
            .collect();
        let slowest = periods
            .iter()
            .map(|period| period.median)
            .max()
            .unwrap_or_default();
        let accuracy = |period: &Stats| self.score(period).percent().unwrap_or(0) as f32 / 100.0;
        let time = |period: &Stats| period.median.as_secs_f32() / slowest.as_secs_f32().max(0.001);
        Bars {
            accuracy: periods.iter().map(accuracy).collect(),
            time: periods.iter().map(time).collect(),
            slowest,
        }
    }
}

/// Even a zero shows as a sliver.
fn chart(canvas: &mut Canvas<'_>, area: Rect, heights: &[f32], thickness: usize, style: Style) {
    let full = f32::from(area.height) * 8.0;
    let eighths = |height: &f32| ((height * (full - HEADROOM)).round() as u64).max(1);
    let columns = heights
        .iter()
        .flat_map(|height| std::iter::repeat_n(eighths(height), thickness));
    canvas.render(
        Sparkline::default()
            .data(columns)
            .max(full as u64)
            .style(style),
        area,
    );
}

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, history: &[Attempt], shown: Option<Drill>) {
    let theme = canvas.theme;
    let answers = format!("  {}", count_of(history.len(), "answer"));
    bars::header(canvas, areas.header, ["Progress", &answers, ""], &[]);
    if history.is_empty() {
        let lines = wrapped(
            "Nothing yet. Play a round, and your accuracy and speed appear here.",
            36,
            Style::new(),
        );
        canvas.lines(
            areas.body.centered(Length(36), Length(lines.len() as u16)),
            &lines,
        );
        return;
    }
    let drill_rows = Drill::ALL.len() as u16 + 1;
    let heights = [
        Length(1),
        Length(1),
        Length(drill_rows),
        Length(1),
        Length(3),
        Length(1),
        Fill(1),
    ];
    let area = areas.body.centered(Length(100), Length(29));
    let [_, heading, drills, _, kinds, _, large] = area.layout(&Layout::vertical(heights));

    let [_, accuracy, accuracy_chart, median, _] = columns(heading);
    canvas.line(
        accuracy.union(accuracy_chart),
        &Line::styled("accuracy", theme.faint),
    );
    canvas.line(median, &Line::styled(" median", theme.faint));
    let all_drills = [None].into_iter().chain(Drill::ALL.map(Some));
    for (index, (drill, place)) in all_drills.zip(drills.rows()).enumerate() {
        let (mark, style) = if drill == shown {
            ('›', theme.accent)
        } else {
            (' ', Style::new())
        };
        let name = Line::styled(
            format!("{mark} {}", drill.map_or("all", Drill::name)),
            style,
        );
        table_row(canvas, place, &name, &Series::new(history, drill, None));
        canvas.hit(place, Target::Item(index));
    }
    for (kind, place) in UnitKind::ALL.into_iter().zip(kinds.rows()) {
        let name = format!("  {}", kind.plural()).into();
        table_row(
            canvas,
            place,
            &name,
            &Series::new(history, shown, Some(kind)),
        );
    }
    large_charts(canvas, large, &Series::new(history, shown, None));
}

/// For a name, accuracy and its chart, and time and its chart.
fn columns(row: Rect) -> [Rect; 5] {
    row.layout(&Layout::horizontal([
        Length(10),
        Length(5),
        Fill(1),
        Length(8),
        Fill(1),
    ]))
}

fn table_row(canvas: &mut Canvas<'_>, row: Rect, name: &Line<'_>, series: &Series<'_>) {
    let theme = canvas.theme;
    let [name_area, accuracy, accuracy_chart, median, time_chart] = columns(row);
    let stats = Stats::of(series.attempts.iter().copied());
    let bars = series.bars(accuracy_chart.width.min(time_chart.width));
    let time = if series.attempts.is_empty() {
        "-".into()
    } else {
        seconds(stats.median)
    };
    canvas.line(name_area, name);
    canvas.line(
        accuracy,
        &format!("{:>4}", percent(series.score(&stats))).into(),
    );
    chart(canvas, accuracy_chart, &bars.accuracy, 1, theme.good);
    canvas.line(median, &format!("{time:>7}").into());
    chart(canvas, time_chart, &bars.time, 1, theme.accent);
}

fn large_charts(canvas: &mut Canvas<'_>, area: Rect, series: &Series<'_>) {
    if area.height < 5 || series.attempts.is_empty() {
        return;
    }
    let theme = canvas.theme;
    let [left, right] = area
        .inner(Margin::new(2, 0))
        .layout(&Layout::horizontal([Fill(1); 2]).spacing(4));
    let width = left.width.min(right.width);
    let bars = series.bars(width);
    let thickness = (usize::from(width) / bars.accuracy.len()).clamp(1, 4);
    for (area, title, heights, style) in [
        (
            left,
            "Accuracy, up to 100%".into(),
            bars.accuracy,
            theme.good,
        ),
        (
            right,
            format!("Time, up to {}", seconds(bars.slowest)),
            bars.time,
            theme.accent,
        ),
    ] {
        let [above, plot, under] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        canvas.line(above, &Line::styled(title, Style::new().bold()));
        chart(canvas, plot, &heights, thickness, style);
        canvas.line(under, &Line::styled("oldest → newest", theme.faint));
    }
}
