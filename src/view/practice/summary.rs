//! How a round went, and the figures as all the practice screens write them.

use std::time::Duration;

use jiff::civil::Date;
use ratatui::layout::Constraint::Length;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::count_of;
use crate::app::screens::practice::Summary;
use crate::board::{SudokuKind, UnitKind};
use crate::drill::{
    Attempt, Comparison, Drill, Fluency, History, Level, Mode, Plan, RoundKind, RoundResult, Score,
    Stats, Topic,
};
use crate::solve::Technique;
use crate::view::Theme;
use crate::view::areas::Areas;
use crate::view::bars::{self, field};
use crate::view::canvas::{Canvas, Lines, shortened};

const WIDTH: u16 = 38;
/// Of a long round, the row of ticks and crosses shows this many.
const LATEST: usize = 18;

pub fn draw(
    canvas: &mut Canvas<'_>,
    areas: &Areas,
    summary: &Summary,
    history: &History,
    today: Date,
) {
    let theme = canvas.theme;
    let round = &summary.round;
    let name = match &round.plan {
        Plan::Techniques { set, .. } => set.title().into(),
        Plan::Drills(plan) => match plan.day {
            Some(date) => format!("daily, {}", day(date)),
            None => plan.only_drill().map_or("", Drill::name).into(),
        },
    };
    let is_of_techniques = matches!(round.kind(), RoundKind::Techniques(_));
    let streak = Span::styled(streak(history.streak(today)), theme.good);
    bars::header(
        canvas,
        areas.header,
        [&name, "  summary", ""],
        &[(streak, None)],
    );

    let (answered, left) = (
        round.attempts.len(),
        summary.comparison.this.questions_left(),
    );
    let heading = match round.missed.len() {
        _ if left > 0 => Line::styled(
            format!("Left after {answered} of {}", answered + left),
            theme.accent,
        ),
        _ if !is_of_techniques && summary.comparison.is_personal_best() => {
            Line::styled("A personal best", theme.good)
        }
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
    let mut lines = vec![heading, ticks.into(), Line::default()];
    if is_of_techniques {
        lines.extend(by_technique(theme, &round.attempts, history));
    } else {
        lines.extend(beside_earlier(
            theme,
            &summary.comparison,
            round.is_sprint(),
        ));
        lines.push(field(theme, "Rating", rating(summary)));
        lines.extend(by_kind(
            theme,
            &summary.comparison.this.stats,
            round.plan.kind(),
        ));
    }
    canvas.lines(
        areas
            .body
            .centered(Length(WIDTH), Length(lines.len() as u16)),
        &lines,
    );
}

fn beside_earlier(theme: &Theme, comparison: &Comparison, is_sprint: bool) -> Lines {
    let cell = |text: String| format!("{text:9}");
    let row = |label: &str, figure: &dyn Fn(RoundResult) -> String| {
        let mut line = field(
            theme,
            label,
            Span::styled(cell(figure(comparison.this)), Style::new().bold()),
        );
        for earlier in [comparison.last, comparison.best] {
            line.push_span(cell(earlier.map_or("-".into(), figure)));
        }
        line
    };
    let headings = ["now", "last", "best"].map(|heading| cell(heading.into()));
    let mut lines = vec![field(
        theme,
        "",
        Span::styled(headings.concat(), theme.faint),
    )];
    if is_sprint {
        lines.push(row("Score", &|round| {
            round.stats.score.points().to_string()
        }));
    }
    lines.extend([
        row("Right", &|round| {
            format!("{}/{}", round.stats.score.right, round.stats.score.of)
        }),
        row("Usual time", &|round| seconds(round.stats.median)),
        row("Level", &|round| levels(round.levels)),
    ]);
    lines
}

fn rating(summary: &Summary) -> String {
    match (summary.rating, summary.round.mode) {
        (Some((before, after)), _) => format!("{after} ({:+})", after.points() - before.points()),
        _ if !summary.round.plan.kind().is_classic() => "only classic is rated".into(),
        (None, Mode::Retry) => "a retry is not rated".into(),
        (None, Mode::Adaptive) => "hints are not rated".into(),
        (None, Mode::Fixed | Mode::Daily) => "a set level is not rated".into(),
    }
}

fn by_kind(theme: &Theme, stats: &Stats, of_boards: SudokuKind) -> Lines {
    // The regions of a variant are counted with the boxes.
    let as_named = |kind: UnitKind| match kind {
        UnitKind::Box if of_boards.has_variants() => ("region", "regions"),
        _ => (kind.name(), kind.plural()),
    };
    let weakest = stats
        .weakest()
        .map(|kind| format!("{} conflicts", as_named(kind).0));
    let mut lines = vec![
        match stats.false_alarms as usize {
            0 => Line::default(),
            1 => "You saw 1 conflict that does not exist".into(),
            count => format!("You saw {count} conflicts that do not exist").into(),
        },
        field(
            theme,
            "Weakest",
            weakest.unwrap_or("no conflict was missed".into()),
        ),
    ];
    for kind in UnitKind::ALL {
        let score = stats.of_kind(kind);
        let found = match score.of {
            0 => "none came up".into(),
            asked => format!("{} of {asked} found", score.right),
        };
        lines.push(field(theme, &format!("In {}", as_named(kind).1), found));
    }
    lines
}

fn by_technique(theme: &Theme, attempts: &[Attempt], history: &History) -> Lines {
    let row = |technique: Technique| {
        let score = Stats::of(
            attempts
                .iter()
                .filter(|attempt| attempt.topic == Topic::Technique(technique)),
        )
        .score;
        let figures = format!(
            "{:24}{:>5} ",
            shortened(technique.title(), 24),
            format!("{}/{}", score.right, score.of)
        );
        (score.of > 0)
            .then(|| Line::from_iter([figures.into(), fluency(theme, technique, history)]))
    };
    Technique::all().filter_map(row).collect()
}

pub fn fluency(theme: &Theme, technique: Technique, history: &History) -> Span<'static> {
    let fluency = Fluency::of(technique, history);
    let style = match fluency {
        Fluency::New => theme.faint,
        Fluency::Learning => Style::new(),
        Fluency::Missed | Fluency::Slow | Fluency::InGames => theme.warning,
        Fluency::Fluent => theme.good,
    };
    Span::styled(format!("{:8}", fluency.name()), style)
}

pub fn seconds(time: Duration) -> String {
    format!("{:.1}s", time.as_secs_f32())
}

pub fn percent(score: Score) -> String {
    score
        .percent()
        .map_or("-".into(), |percent| format!("{percent}%"))
}

/// `26 Dec`
pub fn day(date: Date) -> String {
    date.strftime("%-d %b").to_string()
}

/// `2`, `1-3`
pub fn levels((lowest, highest): (Level, Level)) -> String {
    if lowest == highest {
        lowest.to_string()
    } else {
        format!("{lowest}-{highest}")
    }
}

/// Nothing, if there is none.
pub fn streak(days: usize) -> String {
    if days == 0 {
        String::new()
    } else {
        format!("{days}-day streak")
    }
}
