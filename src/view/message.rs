//! The message line.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Theme;
use super::canvas::{Canvas, wrapped};
use super::cell::colour_sign;
use crate::app::dialogs::DigitPrompt;
use crate::app::{Notice, Tone};
use crate::board::{Colour, Digit};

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
