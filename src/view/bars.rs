//! The header, the message line and the footer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Theme;
use super::areas::Areas;
use super::canvas::{Canvas, shortened, wrapped};
use crate::app::{Code, Command, Hint, Notice, Target, Tone};

/// When they do not all fit, hints are dropped from the right. The first, help and the way out go last.
pub fn hints(canvas: &mut Canvas<'_>, area: Rect, mut hints: Vec<Hint>) {
    let width = |hint: &Hint| (hint.keys.width() + 1 + hint.text.len()) as u16;
    let fit = |hints: &[Hint], gap: u16| {
        hints.iter().map(|hint| width(hint) + gap).sum::<u16>() <= area.width + gap
    };
    let rank = |at: usize, hint: &Hint| match hint.target {
        None if hint.keys == "↑↓" => 0,
        Some(Target::Command(Command::Quit)) => 3,
        Some(Target::Key(key)) if key.code == Code::Esc => 3,
        Some(Target::Command(Command::Help)) => 2,
        _ if at == 0 => 3,
        _ => 1,
    };
    let gap = if fit(&hints, 2) || !fit(&hints, 1) {
        2
    } else {
        1
    };
    while !fit(&hints, gap)
        && let Some(least) = (0..hints.len())
            .rev()
            .min_by_key(|&at| rank(at, &hints[at]))
    {
        hints.remove(least);
    }
    let places = Layout::horizontal(hints.iter().map(width))
        .spacing(gap)
        .split(area);
    for (hint, &place) in hints.iter().zip(&*places) {
        let spans = [
            Span::styled(&hint.keys, canvas.theme.accent),
            " ".into(),
            hint.text.into(),
        ];
        canvas.line(place, &Line::from_iter(spans));
        if let Some(target) = hint.target {
            canvas.hit(place, target);
        }
    }
}

/// `name` is shortened to leave room for `tail`. `aside` gets what is left.
pub fn header(
    canvas: &mut Canvas<'_>,
    area: Rect,
    [name, tail, aside]: [&str; 3],
    tabs: &[(Span<'_>, Option<Command>)],
) {
    let widths = tabs.iter().map(|(tab, _)| Length(tab.width() as u16));
    let places = Layout::horizontal([Fill(1)].into_iter().chain(widths))
        .spacing(1)
        .split(area);
    for ((tab, command), &place) in tabs.iter().zip(&places[1..]) {
        canvas.line(place, &tab.clone().into());
        if let Some(command) = *command {
            canvas.hit(place, Target::Command(command));
        }
    }
    let title = places[0];
    let brand = if title.width >= 44 { "ninefold  " } else { "" };
    let room = usize::from(title.width)
        .saturating_sub(brand.len() + tail.width())
        .max(6);
    let spans = [
        Span::styled(brand, canvas.theme.accent),
        Span::styled(shortened(name, room), Style::new().bold()),
        tail.into(),
        aside.into(),
    ];
    canvas.line(title, &Line::from_iter(spans));
}

/// A long message rises over the screen rather than be cut.
pub fn message(canvas: &mut Canvas<'_>, areas: &Areas, notice: &Notice) {
    let theme = canvas.theme;
    let style = match notice.tone {
        Tone::Plain => Style::new(),
        Tone::Good => theme.good,
        Tone::Warning => theme.warning,
        Tone::Failure => theme.failure,
    };
    let lines = wrapped(&notice.text, areas.body.width, style);
    let rows = lines.len().try_into().unwrap_or(u16::MAX);
    let [_, area] = areas
        .body
        .layout(&Layout::vertical([Fill(1), Length(rows)]));
    canvas.clear(area.outer(ratatui::layout::Margin::new(1, 0)));
    canvas.lines(area, &lines);
}

/// A line of a panel: a label, and its value.
pub fn field<'a>(theme: &Theme, label: &str, value: impl Into<Span<'a>>) -> Line<'a> {
    Line::from_iter([
        Span::styled(format!("{label:<10} "), theme.faint),
        value.into(),
    ])
}
