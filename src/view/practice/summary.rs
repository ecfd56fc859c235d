use ratatui::layout::Constraint::Length;
use ratatui::text::Line;

use super::figures::{percent, seconds};
use crate::app::count_of;
use crate::board::UnitKind;
use crate::drill::{Round, Stats};
use crate::view::areas::Areas;
use crate::view::bars::{self, field};
use crate::view::canvas::Canvas;

/// Of a long round, the row of ticks and crosses shows this many.
const LATEST: usize = 18;

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, round: &Round) {
    let theme = canvas.theme;
    let stats = Stats::of(&round.attempts);
    bars::header(
        canvas,
        areas.header,
        [round.plan.drill.name(), "  summary", ""],
        &[],
    );
    let heading = match round.missed.len() {
        0 if round.attempts.is_empty() => Line::styled("Time is up", theme.accent),
        0 => Line::styled("A perfect round", theme.good),
        missed => Line::styled(
            format!("Round over: {} missed", count_of(missed, "question")),
            theme.accent,
        ),
    };
    let latest = &round.attempts[round.attempts.len().saturating_sub(LATEST)..];
    let ticks: String = latest
        .iter()
        .map(|attempt| if attempt.correct { "✓ " } else { "× " })
        .collect();
    let accuracy = format!(
        "{}, {} of {}",
        percent(stats.score),
        stats.score.right,
        stats.score.of
    );
    let mut lines = vec![
        heading,
        ticks.into(),
        Line::default(),
        field(theme, "Accuracy", accuracy),
        field(
            theme,
            "Median",
            format!("{} an answer", seconds(stats.median)),
        ),
        field(
            theme,
            "Weakest",
            stats
                .weakest()
                .map_or("no conflict was missed".into(), |kind| {
                    format!("{} conflicts", kind.name())
                }),
        ),
        Line::default(),
    ];
    for (kind, score) in UnitKind::ALL.map(|kind| (kind, stats.of_kind(kind))) {
        let found = if score.of == 0 {
            "none came up".into()
        } else {
            format!("{} of {} found", score.right, score.of)
        };
        lines.push(field(theme, &format!("In {}", kind.plural()), found));
    }
    canvas.lines(
        areas.body.centered(Length(36), Length(lines.len() as u16)),
        &lines,
    );
}
