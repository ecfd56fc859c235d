/// Whatever is drawn on a page.
pub type Page = Vec<Shape>;

/// In points, right and down from the page's top left corner.
pub type Point = (f32, f32);

/// The width of each digit of Helvetica, regular or bold, as a share of the font size.
pub const DIGIT_WIDTH: f32 = 0.556;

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
    /// From 0 for black to 1 for white.
    pub fn grey(self) -> f32 {
        if self == Self::Faint { 0.4 } else { 0.0 }
    }
}

pub const SHADE_GREY: f32 = 0.84;
