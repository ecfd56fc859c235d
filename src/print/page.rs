/// Whatever is drawn on a page, in points from its top left corner.
pub type Page = Vec<Shape>;

/// The width of each digit of Helvetica, regular or bold, as a share of the font size.
pub const DIGIT_WIDTH: f32 = 0.556;

pub enum Shape {
    Line {
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
    },
    /// A light grey square.
    Shade { corner: (f32, f32), side: f32 },
    /// `at` is the left end of the baseline.
    Text {
        at: (f32, f32),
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
