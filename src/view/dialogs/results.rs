//! The table of finished games, by grade.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::{KeyHint, clock_time};
use crate::board::SudokuKind;
use crate::solve::Difficulty;
use crate::store::games::{ListedGame, Standing};
use crate::view::canvas::{Canvas, wrapped};
use crate::view::window;

const WIDTH: u16 = 64;
/// The width of a column of times, which have room for hours and a star.
const TIME: usize = 9;
/// The width of the grade and the number of games.
const NAMES: usize = 13;
const MOST_LATEST: usize = 3;

pub fn results(
    canvas: &mut Canvas<'_>,
    kind: SudokuKind,
    games: &[ListedGame],
    hints: Vec<KeyHint>,
) {
    let standings = Difficulty::ALL.map(|grade| Standing::of(kind, grade, games));
    let theme = canvas.theme;
    let width = window::text_width(canvas, WIDTH);
    let latest = (usize::from(width).saturating_sub(NAMES) / TIME)
        .saturating_sub(2)
        .min(MOST_LATEST);
    let mut heading = format!("Grade   Games{:>TIME$}{:>TIME$}", "Best ", "Median ");
    if latest > 0 {
        heading += &format!("{:>TIME$}", "Latest ");
    }
    let mut lines = vec![Line::styled(heading, theme.faint)];
    for standing in &standings {
        let style = if standing.games.is_empty() {
            theme.faint
        } else {
            Style::new()
        };
        lines.push(Line::styled(row(standing, latest), style));
    }
    let games = || standings.iter().flat_map(|standing| &standing.games);
    let remark = if games().next().is_none() {
        "Solve a puzzle, and its time is kept here."
    } else if games().any(|game| game.hints > 0) {
        "* with hints. The best game is the quickest of those with the fewest."
    } else {
        ""
    };
    if !remark.is_empty() {
        lines.push(Line::default());
        lines.extend(wrapped(remark, width, theme.faint));
    }
    let title = if kind.is_classic() {
        "Results".into()
    } else {
        format!("Results: {kind}")
    };
    let inside = window::open(canvas, &title, WIDTH, lines.len() as u16, hints);
    canvas.lines(inside, &lines);
}

fn row(standing: &Standing<'_>, latest: usize) -> String {
    let time_of = |game: &ListedGame| {
        let star = if game.hints > 0 { '*' } else { ' ' };
        Some(format!("{}{star}", clock_time(game.time()?)))
    };
    let median = standing
        .median_seconds()
        .map(|seconds| clock_time(seconds) + " ");
    let times = [standing.best().and_then(time_of), median]
        .into_iter()
        .chain(standing.timed().take(latest).map(time_of));
    let names = format!("{:8}{:>5}", standing.grade.name(), standing.games.len());
    times.fold(names, |row, time| {
        format!("{row}{:>TIME$}", time.as_deref().unwrap_or("- "))
    })
}
