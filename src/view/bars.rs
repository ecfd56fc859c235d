//! The header and the footer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Theme;
use super::canvas::{Canvas, shortened};
use crate::app::{AppCommand, Code, Command, KeyHint, Target};

const ARROWS: &str = "↑↓";

/// The columns that they take, `gap` apart, without the arrows, which everyone tries anyway.
pub fn width_of(hints: &[KeyHint], gap: u16) -> u16 {
    hints
        .iter()
        .filter(|hint| hint.keys != ARROWS)
        .map(|hint| hint_width(hint) + gap)
        .sum::<u16>()
        .saturating_sub(gap)
}

fn hint_width(hint: &KeyHint) -> u16 {
    (hint.keys.width() + 1 + hint.text.len()) as u16
}

/// When they do not all fit, hints are dropped from the right. The first, help and the way out go last.
pub fn key_hints(canvas: &mut Canvas<'_>, area: Rect, mut hints: Vec<KeyHint>) {
    let fit = |hints: &[KeyHint], gap: u16| {
        hints.iter().map(|hint| hint_width(hint) + gap).sum::<u16>() <= area.width + gap
    };
    if !fit(&hints, 1) {
        hints.retain(|hint| hint.keys != ARROWS);
    }
    let rank = |at: usize, hint: &KeyHint| match hint.target {
        Some(Target::Command(Command::App(AppCommand::Quit))) => 3,
        Some(Target::Key(key)) if key.code == Code::Esc => 3,
        Some(Target::Command(Command::App(AppCommand::Help))) => 2,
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
    let places = Layout::horizontal(hints.iter().map(hint_width))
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

/// The width of a label, with the space after it.
pub const LABEL_WIDTH: usize = 11;

/// A line of a panel: a label, and its value.
pub fn field<'a>(theme: &Theme, label: &str, value: impl Into<Span<'a>>) -> Line<'a> {
    Line::from_iter([
        Span::styled(format!("{label:<LABEL_WIDTH$}"), theme.faint),
        value.into(),
    ])
}
