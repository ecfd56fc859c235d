//! How each letter is drawn: in Helvetica if that has it, and else as an outline from a system font.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, Stretch, Style};
use ttf_parser::{Face, OutlineBuilder, Tag};
use unicode_normalization::char::is_combining_mark;

use super::helvetica;

/// The families that look most like Helvetica come first. After them, any font that has the letter will do.
const FAMILIES: [&str; 6] = [
    "Helvetica",
    "Arial",
    "Liberation Sans",
    "Nimbus Sans",
    "DejaVu Sans",
    "Noto Sans",
];

#[derive(Clone)]
pub enum Letter {
    /// Its code in Windows-1252.
    Helvetica(u8),
    Outline(Arc<Outline>),
    /// No font on this system has it.
    Missing,
    /// Its script joins, stacks or reorders letters, so they cannot be set one by one.
    NeedsShaping,
}

/// A letter's shape at a font size of 1, with `y` going up from the baseline.
#[derive(Default)]
pub struct Outline {
    pub advance: f32,
    pub path: Vec<Segment>,
    /// The font's own units to the font size, while the path is being read.
    units: f32,
}

#[derive(Clone, Copy)]
pub enum Segment {
    Move([f32; 2]),
    Line([f32; 2]),
    /// Two control points and the end.
    Curve([f32; 6]),
    Close,
}

/// The fonts are looked for only once a letter needs them.
static SYSTEM_FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    Mutex::new(SystemFonts {
        database,
        known: HashMap::new(),
    })
});

struct SystemFonts {
    database: Database,
    known: HashMap<(char, bool), Letter>,
}

impl Letter {
    pub fn of(letter: char, is_bold: bool) -> Self {
        if let Some(code) = helvetica::code_of(letter) {
            return Self::Helvetica(code);
        } else if needs_shaping(letter) {
            return Self::NeedsShaping;
        }
        let SystemFonts { database, known } =
            &mut *SYSTEM_FONTS.lock().unwrap_or_else(PoisonError::into_inner);
        let find = || {
            outline_in(database, letter, is_bold)
                .map_or(Self::Missing, |outline| Self::Outline(outline.into()))
        };
        known.entry((letter, is_bold)).or_insert_with(find).clone()
    }

    /// As a share of the font size. A letter that cannot be drawn here gets room for a wide one, since
    /// whatever shows an SVG may draw it.
    pub fn width(&self, is_bold: bool) -> f32 {
        match self {
            Self::Helvetica(code) => helvetica::width_of(*code, is_bold),
            Self::Outline(outline) => outline.advance,
            Self::Missing => 1.0,
            Self::NeedsShaping => 0.65,
        }
    }
}

/// Whether a character only guides how its neighbours are shown, as U+FE0F does after an emoji. These
/// are Unicode's default ignorable code points.
pub fn is_invisible(letter: char) -> bool {
    matches!(u32::from(letter),
        0x00ad | 0x034f | 0x061c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
        | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
        | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

/// The scripts from Hebrew to Myanmar, those of South-East Asia, and accents that have no composed form.
fn needs_shaping(letter: char) -> bool {
    is_combining_mark(letter)
        || matches!(u32::from(letter),
            0x0590..=0x109f | 0x1100..=0x11ff | 0x1700..=0x1c7f | 0xa800..=0xabff | 0xfb1d..=0xfdff
            | 0xfe70..=0xfeff | 0x10800..=0x11fff | 0x1e800..=0x1eeff)
}

fn outline_in(database: &Database, letter: char, is_bold: bool) -> Option<Outline> {
    let weight: u16 = if is_bold { 700 } else { 400 };
    let unlikeness = |face: &&FaceInfo| {
        let is_of = |family: &&str| face.families.iter().any(|(name, _)| name == family);
        (
            face.style != Style::Normal || face.stretch != Stretch::Normal,
            FAMILIES.iter().position(is_of).unwrap_or(FAMILIES.len()),
            face.weight.0.abs_diff(weight),
            face.post_script_name.clone(),
        )
    };
    let mut faces = Vec::from_iter(database.faces());
    faces.sort_by_cached_key(unlikeness);
    let read = |data: &[u8], index| {
        let mut face = Face::parse(data, index).ok()?;
        // A variable font has every weight, and may be at its thinnest until one is chosen.
        face.set_variation(Tag::from_bytes(b"wght"), weight.into());
        let glyph = face.glyph_index(letter)?;
        let units = f32::from(face.units_per_em());
        let advance = f32::from(face.glyph_hor_advance(glyph)?) / units;
        let mut outline = Outline {
            advance,
            path: Vec::new(),
            units,
        };
        // A font of pictures, such as emoji, has the letter but no outline.
        (face.outline_glyph(glyph, &mut outline).is_some() || letter.is_whitespace())
            .then_some(outline)
    };
    faces
        .into_iter()
        .find_map(|face| database.with_face_data(face.id, read)?)
}

impl Outline {
    fn scaled<const N: usize>(&self, numbers: [f32; N]) -> [f32; N] {
        numbers.map(|number| number / self.units)
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(Segment::Move(self.scaled([x, y])));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(Segment::Line(self.scaled([x, y])));
    }

    /// PDF has only cubic curves. One with its controls two thirds of the way out is the same.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let Some(
            &(Segment::Move([x0, y0]) | Segment::Line([x0, y0]) | Segment::Curve([.., x0, y0])),
        ) = self.path.last()
        else {
            return;
        };
        let [x1, y1, x, y] = self.scaled([x1, y1, x, y]);
        let towards = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        self.path.push(Segment::Curve([
            towards(x0, x1),
            towards(y0, y1),
            towards(x, x1),
            towards(y, y1),
            x,
            y,
        ]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path
            .push(Segment::Curve(self.scaled([x1, y1, x2, y2, x, y])));
    }

    fn close(&mut self) {
        self.path.push(Segment::Close);
    }
}
