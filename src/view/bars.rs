//! The header, the message line and the footer.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Theme;
use super::canvas::{Canvas, below, shortened, wrapped};
use super::layout::Layout;
use crate::app::{App, Code, Command, Key, Notice, Target, Tone};

/// A key and what it does. A click on it does the same.
pub struct Shortcut {
    key: String,
    text: &'static str,
    target: Option<Target>,
}

impl Shortcut {
    pub fn key(key: impl Into<Key>, text: &'static str) -> Self {
        let key = key.into();
        Self {
            key: key.short(),
            text,
            target: Some(Target::Key(key)),
        }
    }

    pub fn esc(text: &'static str) -> Self {
        Self::key(Code::Esc, text)
    }

    /// With the user's own key.
    pub fn command(app: &App, command: Command, text: &'static str) -> Self {
        let key = app
            .keymap
            .keys(command)
            .next()
            .map_or_else(|| app.keymap.how(command), Key::short);
        Self {
            key,
            text,
            target: Some(Target::Command(command)),
        }
    }

    /// For several keys at once, which no click stands for.
    pub fn keys(keys: &str, text: &'static str) -> Self {
        Self {
            key: keys.into(),
            text,
            target: None,
        }
    }

    fn width(&self) -> usize {
        self.key.width() + 1 + self.text.len()
    }
}

/// When they do not all fit, those before the last `kept` are dropped, from the right.
pub fn shortcuts(canvas: &mut Canvas<'_>, area: Rect, mut shortcuts: Vec<Shortcut>, kept: usize) {
    let width = |shortcuts: &[Shortcut]| {
        shortcuts
            .iter()
            .map(|shortcut| shortcut.width() + 2)
            .sum::<usize>()
    };
    while width(&shortcuts) > usize::from(area.width) + 2 && shortcuts.len() > kept {
        shortcuts.remove(shortcuts.len() - kept - 1);
    }
    let gap = if width(&shortcuts) > usize::from(area.width) + 2 {
        1
    } else {
        2
    };
    let mut x = area.x;
    for shortcut in shortcuts {
        let place = Rect {
            x,
            width: shortcut.width() as u16,
            ..area
        }
        .intersection(area);
        let spans = [
            Span::styled(&shortcut.key, canvas.theme.accent),
            " ".into(),
            shortcut.text.into(),
        ];
        canvas.line(place, 0, &Line::from_iter(spans));
        if let Some(target) = shortcut.target {
            canvas.hit(place, target);
        }
        x = place.right().saturating_add(gap);
    }
}

/// `name` is shortened to leave room for `tail`. `aside` gets what is left.
pub fn header(
    canvas: &mut Canvas<'_>,
    area: Rect,
    [name, tail, aside]: [&str; 3],
    tabs: &[(Span<'_>, Option<Command>)],
) {
    let mut right = area.right();
    for (tab, command) in tabs.iter().rev() {
        let place = Rect {
            x: right.saturating_sub(tab.width() as u16),
            width: tab.width() as u16,
            ..area
        };
        canvas.line(place, 0, &tab.clone().into());
        if let Some(command) = *command {
            canvas.hit(place, Target::Command(command));
        }
        right = place.x.saturating_sub(1);
    }
    let area = Rect {
        width: right.saturating_sub(area.x),
        ..area
    };
    let brand = if area.width >= 44 { "ninefold  " } else { "" };
    let room = usize::from(area.width)
        .saturating_sub(brand.len() + tail.width())
        .max(6);
    let spans = [
        Span::styled(brand, canvas.theme.accent),
        Span::styled(shortened(name, room), Style::new().bold()),
    ];
    canvas.line(
        area,
        0,
        &Line::from_iter(spans.into_iter().chain([tail.into(), aside.into()])),
    );
}

pub fn style_of(theme: &Theme, tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => theme.good,
        Tone::Warning => theme.warning,
        Tone::Failure => theme.failure,
    }
}

/// The app's message, or else the screen's own. A long one rises over the screen rather than be cut.
pub fn message(canvas: &mut Canvas<'_>, layout: &Layout, app: &App, otherwise: Option<Notice>) {
    let activity = app.activity().map(|text| Notice {
        text,
        tone: Tone::Plain,
    });
    let Some(notice) = activity
        .or(app.notice.as_ref().or(app.warning.as_ref()).cloned())
        .or(otherwise)
    else {
        return;
    };
    let lines = wrapped(
        &notice.text,
        layout.body.width,
        style_of(canvas.theme, notice.tone),
    );
    let area = below(
        layout.body,
        layout
            .body
            .height
            .saturating_sub(lines.len().try_into().unwrap_or(u16::MAX)),
    );
    canvas.clear(Rect {
        x: 0,
        width: canvas.area().width,
        ..area
    });
    canvas.lines(area, &lines);
}

/// A line of a panel: a label, and its value.
pub fn field<'a>(theme: &Theme, label: &str, value: impl Into<Span<'a>>) -> Line<'a> {
    Line::from_iter([
        Span::styled(format!("{label:<10} "), theme.faint),
        value.into(),
    ])
}
