//! Where the player stands in each drill, and for one of them the bests and the rating over time.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::figures::{day, levels, percent, seconds, streak};
use super::rating_chart;
use crate::app::{Target, count_of};
use crate::board::UnitKind;
use crate::drill::{Coach, Drill, History, RECENT};
use crate::view::Theme;
use crate::view::areas::Areas;
use crate::view::bars;
use crate::view::canvas::{Canvas, Lines, wrapped};

const TABLE_WIDTH: u16 = 38;
/// A smaller screen lists only the chosen drill, and has its bests under that.
const ROOMY: (u16, u16) = (76, 18);

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, history: &History, shown: Drill, today: Date) {
    let theme = canvas.theme;
    let answers = format!("  {}", count_of(history.attempts().len(), "answer"));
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
            format!("Shares are of the last {RECENT} answers."),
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
            "No rating yet. Play this drill at the level that follows you.",
        ),
        standings => rating_chart::draw(canvas, chart, standings),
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
        let recent = history.recent(drill);
        let text = row([
            &format!("{mark} {}", drill.name()),
            &history
                .skill(drill)
                .map_or("-".into(), |skill| skill.to_string()),
            &Coach(history.attempts()).level(drill).to_string(),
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
    let recent = history.recent(drill);
    let found =
        UnitKind::ALL.map(|kind| format!("{} {}", kind.plural(), percent(recent.of_kind(kind))));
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
