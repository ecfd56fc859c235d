//! The first screen of a review: progress against time, what the time went on, and the moments that mattered.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::Target;
use crate::app::screens::ReviewScreen;
use crate::format::record::short_time;
use crate::review::Review;
use crate::view::canvas::{Canvas, shortened, wrapped};
use crate::view::curve;

/// The room for a kind of step, its bar and its percentage.
const NAME: usize = 20;
const BAR: usize = 8;
const SHARES_WIDTH: u16 = (NAME + BAR + 6) as u16;
/// A narrower screen has the shares in one line, under the chart.
const ROOMY_WIDTH: u16 = 72;
const ROOMY_HEIGHT: u16 = 20;

pub fn draw(canvas: &mut Canvas<'_>, body: Rect, screen: &ReviewScreen) {
    let (theme, review) = (canvas.theme, &screen.review);
    let gap = u16::from(body.height >= ROOMY_HEIGHT);
    let area = Rect {
        height: body.height - gap,
        y: body.y + gap,
        ..body
    }
    .centered(Length(100), Length(26));
    let tally = wrapped(&review.tally(), area.width, Style::new().bold());
    let praise = review
        .praise()
        .map(|praise| wrapped(praise, area.width, theme.good))
        .unwrap_or_default();
    let across_games = screen
        .across_games
        .as_ref()
        .map(|line| wrapped(line, area.width, theme.accent))
        .unwrap_or_default();
    let heights = [
        Length(tally.len() as u16),
        Fill(1),
        Length((review.moments.len() + praise.len()) as u16),
        Length(across_games.len() as u16 + gap),
    ];
    let [top, middle, list, foot] = area.layout(&Layout::vertical(heights).spacing(gap));
    canvas.lines(top, &tally);
    if area.width >= ROOMY_WIDTH {
        let [chart, beside] =
            middle.layout(&Layout::horizontal([Fill(1), Length(SHARES_WIDTH)]).spacing(3));
        draw_chart(canvas, chart, screen, "Right digits against time");
        draw_shares(canvas, beside, review);
    } else {
        let [chart, under] = middle.layout(&Layout::vertical([Fill(1), Length(1)]));
        draw_chart(canvas, chart, screen, "");
        let most = review
            .shares()
            .first()
            .map(|(spent, percent)| format!("Most time: {} {percent}%", spent.title()));
        canvas.line(under, &Line::styled(most.unwrap_or_default(), theme.faint));
    }
    canvas.lines(list, &praise);
    for (index, (moment, row)) in review.moments.iter().zip(list.rows()).enumerate() {
        let (mark, style) = if index == screen.selected {
            ('›', theme.cursor)
        } else {
            (' ', Style::new())
        };
        let time = if area.width >= ROOMY_WIDTH {
            format!(" at {}  ", short_time(moment.occasion.at))
        } else {
            String::new()
        };
        let words = if area.width >= ROOMY_WIDTH {
            moment.in_words()
        } else {
            moment.in_brief()
        };
        canvas.line(
            row,
            &Line::styled(
                format!(
                    "{:1$}",
                    format!("{mark} {} {time}{words}", index + 1),
                    row.width.into()
                ),
                style,
            ),
        );
        canvas.hit(row, Target::Item(index));
        if index == screen.selected {
            canvas.focus(row.as_position());
        }
    }
    canvas.lines(foot, &across_games);
}

/// The curve lies flat where the player was stuck. Each moment has its number on the axis of time.
fn draw_chart(canvas: &mut Canvas<'_>, area: Rect, screen: &ReviewScreen, title: &str) {
    let (theme, review) = (canvas.theme, &screen.review);
    let span = review.played.max(Duration::from_secs(1)).as_secs_f64();
    let mut points = Vec::new();
    let mut right = 0.0;
    for (at, board) in &review.positions {
        points.push((at.as_secs_f64(), right));
        right = review.judge.corrected(board).entries().len() as f64;
        points.push((at.as_secs_f64(), right));
    }
    points.push((span, right));
    let [above, axis] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
    let to_fill = review.positions[0].1.empty_cells().len() as f64;
    let plot = curve::draw(canvas, above, (title, to_fill), &points, span);
    canvas.text(plot.x, axis.y, (0..plot.width).map(|_| '─'), theme.faint);
    // Moments that are close in time each keep a column of their own.
    let (mut next_free, count) = (0, review.moments.len() as u16);
    for (number, moment) in (1..).zip(&review.moments) {
        // A pause is marked in its middle, under the flat of the curve.
        let before = if moment.mistake.is_some() {
            Duration::ZERO
        } else {
            moment.occasion.time / 2
        };
        let column = (moment.occasion.at.saturating_sub(before).as_secs_f64() / span
            * f64::from(plot.width.saturating_sub(1))) as u16;
        let column = column
            .max(next_free)
            .min(plot.width.saturating_sub(count - number + 1));
        let style = if usize::from(number) == screen.selected + 1 {
            theme.cursor
        } else {
            theme.accent
        };
        canvas.text(plot.x + column, axis.y, number.to_string().chars(), style);
        next_free = column + 1;
    }
}

fn draw_shares(canvas: &mut Canvas<'_>, area: Rect, review: &Review) {
    let theme = canvas.theme;
    let shares = review.shares();
    let most = shares.first().map_or(1, |&(_, percent)| percent.max(1));
    let mut lines = vec![Line::styled(
        if shares.is_empty() {
            "The log has no times."
        } else {
            "The time went on"
        },
        theme.faint,
    )];
    lines.extend(shares.into_iter().map(|(spent, percent)| {
        let bar = "■".repeat((percent as usize * BAR).div_ceil(most as usize));
        Line::from_iter([
            format!("{:NAME$}{percent:>4}% ", shortened(spent.title(), NAME)).into(),
            Span::styled(bar, theme.accent),
        ])
    }));
    canvas.lines(area, &lines);
}
