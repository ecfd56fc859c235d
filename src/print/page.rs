//! A page as lines, shapes and words.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_normalization::UnicodeNormalization;

use super::letters::{Letter, is_invisible};
use crate::format::printable;

/// Whatever is drawn on a page.
pub type Page = Vec<Shape>;

/// A position in points, right and down from the page's top left corner.
pub type Point = (f32, f32);

/// The width of each digit of Helvetica, regular or bold, as a share of the font size.
const DIGIT_WIDTH: f32 = 0.556;

pub const DASH: f32 = 4.0;

#[derive(Clone)]
pub enum Shape {
    Line {
        from: Point,
        to: Point,
        width: f32,
    },
    /// A line whose dashes and gaps are each [`DASH`] times as long as it is wide.
    Dashes {
        from: Point,
        to: Point,
        width: f32,
    },
    Ring {
        centre: Point,
        radius: f32,
        width: f32,
    },
    /// A square, whose grey goes from 0 for black to 1 for white.
    Shade {
        corner: Point,
        side: f32,
        grey: f32,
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

/// No line has room for more, so no more of a long text is measured.
const MOST_LETTERS: usize = 1000;

/// Text as it is set. Some systems write an accent apart from its letter, even in the names of files.
fn composed(text: &str) -> String {
    // The joiners stay, since whatever shows an SVG shapes its words by them.
    let is_kept =
        |&letter: &char| !is_invisible(letter) || matches!(letter, '\u{200c}' | '\u{200d}');
    let letters = text.chars().filter(is_kept).nfc().take(MOST_LETTERS);
    printable(&letters.collect::<String>())
}

#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    width: f64,
    space: f64,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.space
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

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
        composed(text)
            .chars()
            .map(|letter| self.width_of_letter(letter))
            .sum()
    }

    fn width_of_letter(self, letter: char) -> f32 {
        if is_invisible(letter) {
            return 0.0;
        }
        let is_bold = self.ink == Ink::Bold;
        self.size * Letter::of(letter, is_bold).width(is_bold)
    }

    /// This font, made as small as `least` if that fits `text` into `width`.
    pub fn shrunk_to_fit(self, text: &str, width: f32, least: f32) -> Self {
        // Sizes are written to a tenth of a point.
        let fitting = (self.size * width / self.width_of(text) * 10.0).floor() / 10.0;
        Self {
            size: fitting.min(self.size).max(least),
            ..self
        }
    }

    /// A line of text, which ends with an ellipsis if it is wider than `width`.
    pub fn line(self, at: Point, text: &str, width: f32) -> Shape {
        let mut text = composed(text);
        if self.width_of(&text) > width {
            let mut room = width - self.width_of_letter('…');
            let fits = |&letter: &char| {
                room -= self.width_of_letter(letter);
                room >= 0.0
            };
            text = text.chars().take_while(fits).chain(['…']).collect();
        }
        self.shape(at, text)
    }

    pub fn wrapped(self, text: &str, width: f32) -> Vec<String> {
        let space = self.width_of_letter(' ').into();
        let words = Vec::from_iter(text.split(' ').map(|text| Word {
            text,
            width: self.width_of(text).into(),
            space,
        }));
        let lines = wrap_first_fit(&words, &[width.into()]).into_iter();
        lines
            .map(|line| Vec::from_iter(line.iter().map(|word| word.text)).join(" "))
            .collect()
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
