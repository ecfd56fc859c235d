//! A page as lines, shapes and words. The widths of words are estimated, as no font is at hand.

use crate::format::printable;

/// Whatever is drawn on a page.
pub type Page = Vec<Shape>;

/// A position in points, right and down from the page's top left corner.
pub type Point = (f32, f32);

/// The width of each digit of Helvetica, regular or bold, as a share of the font size.
const DIGIT_WIDTH: f32 = 0.556;

#[derive(Clone)]
pub enum Shape {
    Line {
        from: Point,
        to: Point,
        width: f32,
    },
    Ring {
        centre: Point,
        radius: f32,
        width: f32,
    },
    /// A light grey square.
    Shade {
        corner: Point,
        side: f32,
    },
    /// `at` is the left end of the baseline.
    Text {
        at: Point,
        size: f32,
        ink: Ink,
        text: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Bold,
    Plain,
    Faint,
}

impl Ink {
    /// The ink's grey, from 0 for black to 1 for white.
    pub fn grey(self) -> f32 {
        if self == Self::Faint { 0.4 } else { 0.0 }
    }
}

pub const SHADE_GREY: f32 = 0.84;

/// A generous average for the width of a letter, as a share of the font size.
const LETTER_WIDTH: f32 = 0.54;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f32,
    pub ink: Ink,
}

impl Font {
    pub const fn new(size: f32, ink: Ink) -> Self {
        Self { size, ink }
    }

    /// The distance from one line to the next.
    pub fn leading(self) -> f32 {
        self.size * 1.3
    }

    pub fn width_of(self, text: &str) -> f32 {
        text.chars().count() as f32 * self.size * LETTER_WIDTH
    }

    fn letters_in(self, width: f32) -> usize {
        (width / (self.size * LETTER_WIDTH)) as usize
    }

    /// A line of text, which ends with an ellipsis if it is wider than `width`.
    pub fn line(self, at: Point, text: &str, width: f32) -> Shape {
        let room = self.letters_in(width);
        let mut text = printable(text);
        if text.chars().count() > room {
            text = text
                .chars()
                .take(room.saturating_sub(1))
                .chain(['…'])
                .collect();
        }
        self.shape(at, text)
    }

    pub fn wrapped(self, text: &str, width: f32) -> Vec<String> {
        let lines = textwrap::wrap(text, self.letters_in(width).max(1));
        lines.into_iter().map(String::from).collect()
    }

    /// `at` is where the first begins.
    pub fn lines(self, (x, y): Point, lines: &[String], width: f32) -> Vec<Shape> {
        let place = |row: usize| (x, y + row as f32 * self.leading());
        lines
            .iter()
            .enumerate()
            .map(|(row, line)| self.line(place(row), line, width))
            .collect()
    }

    pub fn centred_digit(self, (x, y): Point, digit: impl ToString) -> Shape {
        self.shape(
            (x - self.size * DIGIT_WIDTH / 2.0, y + self.size * 0.35),
            digit.to_string(),
        )
    }

    fn shape(self, at: Point, text: String) -> Shape {
        Shape::Text {
            at,
            size: self.size,
            ink: self.ink,
            text,
        }
    }
}
