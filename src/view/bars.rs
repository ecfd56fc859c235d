//! The header, the message line and the footer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Theme;
use super::canvas::{Canvas, shortened, wrapped};
use super::cell::colour_sign;
use crate::app::dialogs::DigitPrompt;
use crate::app::{AppCommand, Code, Command, KeyHint, Notice, Target, Tone};
use crate::board::{Colour, Digit};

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

/// All the colours with their names, side by side.
const SWATCHES_WIDTH: u16 = 44;

pub enum Message {
    Notice(Notice),
    Prompt(DigitPrompt),
}

impl Message {
    pub fn rows(&self, theme: &Theme, width: u16) -> u16 {
        self.lines(theme, width)
            .len()
            .try_into()
            .unwrap_or(u16::MAX)
    }

    /// At the foot of `room`. What no screen could hold is cut.
    pub fn draw(&self, canvas: &mut Canvas<'_>, room: Rect) {
        let mut lines = self.lines(canvas.theme, room.width);
        if lines.len() > room.height.into() {
            lines.truncate(room.height.into());
            if let Some(last) = lines.last_mut() {
                last.push_span("…");
            }
        }
        let [_, area] = room.layout(&Layout::vertical([Fill(1), Length(lines.len() as u16)]));
        canvas.clear(area);
        canvas.lines(area, &lines);
    }

    fn lines(&self, theme: &Theme, width: u16) -> Vec<Line<'static>> {
        match self {
            Self::Notice(Notice { text, tone }) => {
                let style = match tone {
                    Tone::Plain => Style::new(),
                    Tone::Good => theme.good,
                    Tone::Warning => theme.warning,
                    Tone::Failure => theme.failure,
                };
                wrapped(text, width, style)
            }
            Self::Prompt(DigitPrompt::Colour) => swatches(theme, width),
            Self::Prompt(prompt) => wrapped(&prompt.question(), width, theme.accent),
        }
    }
}

fn swatches(theme: &Theme, width: u16) -> Vec<Line<'static>> {
    let swatch = |(number, name): (Digit, &str)| {
        let colour = Colour(number);
        let sign = if theme.has_signs {
            colour_sign(colour)
        } else {
            ' '
        };
        let name = format!("{name}{sign}");
        Span::styled(format!(" {number} {name:7}"), theme.of_colour(colour))
    };
    let all: Vec<Span<'_>> = Digit::all().zip(Colour::NAMES).map(swatch).collect();
    let per_line = if width >= SWATCHES_WIDTH {
        all.len()
    } else {
        2
    };
    all.chunks(per_line)
        .map(|swatches| Line::from(swatches.to_vec()))
        .collect()
}
