//! Where the player stands in each drill, and for one of them the bests and the rating, time and
//! accuracy over the days.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use ratatui::text::{Line, Span};

use super::summary::{day, levels, percent, seconds, streak};
use crate::app::{Target, count_of};
use crate::board::{SudokuKind, UnitKind};
use crate::drill::{Coach, Drill, History, Level, RECENT, Standing, Stats, Topic};
use crate::view::areas::Areas;
use crate::view::canvas::{Canvas, Lines, wrapped};
use crate::view::{Theme, bars, curve};

const TABLE_WIDTH: u16 = 38;
/// A smaller screen lists only the chosen drill, and has its bests under that.
const ROOMY: (u16, u16) = (76, 18);

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, history: &History, shown: Drill, today: Date) {
    let theme = canvas.theme;
    let answers = format!("  {}", count_of(history.answer_count(), "answer"));
    let streak = Span::styled(streak(history.streak(today)), theme.good);
    bars::header(
        canvas,
        areas.header,
        ["Progress", &answers, ""],
        &[(streak, None)],
    );
    if history.attempts().is_empty() {
        notice(
            canvas,
            areas.body,
            "Nothing yet. Play a round, and your rating appears here.",
        );
        return;
    }

    let area = areas.body.centered(Length(100), Length(30));
    let details = details(theme, history, shown);
    let chart = if area.width >= ROOMY.0 && area.height >= ROOMY.1 {
        let heights = [
            Length(1),
            Length(Drill::ALL.len() as u16 + 1),
            Length(1),
            Fill(1),
        ];
        let [_, top, _, chart] = area.layout(&Layout::vertical(heights));
        let [table, beside] =
            top.layout(&Layout::horizontal([Length(TABLE_WIDTH), Fill(1)]).spacing(4));
        draw_table(canvas, table, history, &Drill::ALL, shown);
        let mut lines = vec![Line::styled(shown.name(), theme.accent)];
        lines.extend(details);
        lines.push(Line::styled(
            format!("Percentages are of the last {RECENT} answers."),
            theme.faint,
        ));
        canvas.lines(beside, &lines);
        chart
    } else {
        let heights = [Length(2), Length(details.len() as u16), Fill(1)];
        let [table, under, chart] = area.layout(&Layout::vertical(heights));
        draw_table(canvas, table, history, &[shown], shown);
        canvas.lines(under, &details);
        chart
    };
    match history.standings(shown) {
        [] => notice(
            canvas,
            chart,
            "No rating yet. Play this drill at the level that adapts to you.",
        ),
        standings => draw_chart(canvas, chart, standings),
    }
}

fn notice(canvas: &mut Canvas<'_>, area: Rect, text: &str) {
    let lines = wrapped(text, TABLE_WIDTH, Style::new());
    canvas.lines(
        area.centered(Length(TABLE_WIDTH), Length(lines.len() as u16)),
        &lines,
    );
}

fn draw_table(
    canvas: &mut Canvas<'_>,
    area: Rect,
    history: &History,
    drills: &[Drill],
    shown: Drill,
) {
    let theme = canvas.theme;
    let row = |[name, rating, level, right, median]: [&str; 5]| {
        format!("{name:11}{rating:>7}{level:>6}{right:>6}{median:>8}")
    };
    canvas.line(
        area,
        &Line::styled(row(["", "rating", "level", "right", "median"]), theme.faint),
    );
    for (&drill, place) in drills.iter().zip(area.rows().skip(1)) {
        let (mark, style) = if drill == shown {
            ('›', theme.accent)
        } else {
            (' ', Style::new())
        };
        let recent = history.recent(Topic::Drill(drill));
        let text = row([
            &format!("{mark} {}", drill.name()),
            &history
                .skill(drill)
                .map_or("-".into(), |skill| skill.to_string()),
            &Coach(history.attempts())
                .level(drill, SudokuKind::CLASSIC)
                .to_string(),
            &percent(recent.score),
            &if recent.score.of == 0 {
                "-".into()
            } else {
                seconds(recent.median)
            },
        ]);
        canvas.line(place, &Line::styled(text, style));
        canvas.hit(place, Target::Item(drill as usize));
    }
}

fn details(theme: &Theme, history: &History, drill: Drill) -> Lines {
    let line = |label: &str, value: Option<String>| {
        Line::from_iter([
            Span::styled(format!("{label:13}"), theme.faint),
            value.unwrap_or("-".into()).into(),
        ])
    };
    let bests = history.bests(drill);
    let recent = history.recent(Topic::Drill(drill));
    let found = UnitKind::ALL
        .map(|kind| format!("{} {}", kind.plural(), percent(recent.accuracy_in(kind))));
    vec![
        line(
            "Best rating",
            bests
                .rating
                .map(|best| format!("{} on {}", best.skill, day(best.date))),
        ),
        line(
            "Best sprint",
            bests.sprint.map(|best| {
                format!(
                    "{} at level {}",
                    best.stats.score.points(),
                    levels(best.levels)
                )
            }),
        ),
        line(
            "Longest run",
            (bests.run > 0).then(|| format!("{} right", bests.run)),
        ),
        line(
            "Weakest",
            recent
                .weakest()
                .map(|kind| format!("{} conflicts", kind.name())),
        ),
        found.join("  ").into(),
    ]
}

/// Time and accuracy are charted over so many answers up to each point.
const WINDOW: usize = 20;
/// More points than this would fall on the same places.
const MOST_POINTS: usize = 1000;

/// A standing, and when it was: in days from the first, each day's answers spread over that day.
struct Point {
    days: f64,
    rating: f64,
    level: Level,
    latest: Stats,
}

fn draw_chart(canvas: &mut Canvas<'_>, area: Rect, standings: &[Standing]) {
    let theme = canvas.theme;
    let dates = standings.iter().map(|standing| standing.date);
    let Some((first, last)) = dates.clone().min().zip(dates.max()) else {
        return;
    };
    let span = days_between(first, last) + 1.0;
    let points = points(standings, first);
    let beside_width = if area.width >= ROOMY.0 {
        area.width * 2 / 5
    } else {
        0
    };
    let [area, beside] = area.layout(&Layout::horizontal([Fill(1), Length(beside_width)]));
    let [above, level_row, date_row] =
        area.layout(&Layout::vertical([Fill(1), Length(1), Length(1)]));
    let series = |value: fn(&Point) -> f64| {
        Vec::from_iter(points.iter().map(|point| (point.days, value(point))))
    };
    let plot = curve::draw(
        canvas,
        above,
        ("", 100.0),
        &series(|point| point.rating),
        span,
    );
    if !beside.is_empty() {
        let [time, accuracy] = beside.layout(&Layout::vertical([Fill(1); 2]));
        let seconds = series(|point| point.latest.median.as_secs_f64());
        curve::draw(canvas, time, ("median seconds", 10.0), &seconds, span);
        let shares = series(|point| point.latest.score.percent().unwrap_or(0).into());
        curve::draw(canvas, accuracy, ("% right", 25.0), &shares, span);
    }
    canvas.line(level_row, &Line::styled("level", theme.faint));
    let [level_row, date_row] = [level_row, date_row].map(|row| Rect {
        x: plot.x,
        width: plot.width,
        ..row
    });
    canvas.line(level_row, &level_line(&points, span, plot.width).into());
    let ends = match date_label(first, last) {
        label if first == last => label,
        label => format!(
            "{label}{:>1$}",
            date_label(last, first),
            usize::from(plot.width).saturating_sub(label.len())
        ),
    };
    canvas.line(date_row, &Line::styled(ends, theme.faint));
}

fn days_between(earlier: Date, later: Date) -> f64 {
    (later.duration_since(earlier).as_hours() / 24) as f64
}

fn points(standings: &[Standing], first: Date) -> Vec<Point> {
    let mut points = Vec::new();
    let stride = standings.len().div_ceil(MOST_POINTS);
    let mut earlier = 0;
    for day in standings.chunk_by(|one, next| one.date == next.date) {
        let start = days_between(first, day[0].date);
        // Counted from the end, so that the day's last answer is among them.
        for (number, standing) in day.iter().enumerate().rev().step_by(stride).rev() {
            let latest = standings[..=earlier + number].iter().rev().take(WINDOW);
            points.push(Point {
                latest: Stats::of(latest.map(|standing| &standing.attempt)),
                days: start + (number + 1) as f64 / day.len() as f64,
                rating: standing.skill.points().into(),
                level: standing.attempt.level,
            });
        }
        earlier += day.len();
    }
    points
}

/// The level of the last answer that falls in each column, written where it changes.
fn level_line(points: &[Point], span: f64, width: u16) -> String {
    let mut columns = vec![None; width.into()];
    for point in points {
        let column = (point.days / span * f64::from(width.saturating_sub(1))) as usize;
        if let Some(level) = columns.get_mut(column) {
            *level = Some(point.level);
        }
    }
    let mut line = String::new();
    let mut written = None;
    for level in columns {
        match level {
            // A gap keeps two levels from reading as one number.
            Some(level) if written != Some(level) && !line.ends_with(char::is_numeric) => {
                line += &level.to_string();
                written = Some(level);
            }
            _ => line.push(if written.is_some() { '·' } else { ' ' }),
        }
    }
    line
}

/// A date, with its year if the other end of the chart has another.
fn date_label(date: Date, other_end: Date) -> String {
    if date.year() == other_end.year() {
        day(date)
    } else {
        format!("{} {}", day(date), date.year())
    }
}
