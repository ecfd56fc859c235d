//! What kind of pages are wanted.

use std::path::Path;

use super::page::{Page, Point};
use super::{pdf, svg};

/// All the pages are held in memory, and nobody prints more.
pub const MOST_BOARDS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Medium {
    Pdf,
    Svg,
}

impl Medium {
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pdf" => Some(Self::Pdf),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Width and height in points.
    pub paper: (f32, f32),
    /// The number of grids on a page, from 1 to 6. None fits the number of boards, up to four.
    pub per_page: Option<usize>,
    pub solutions: bool,
    /// None for the usual one.
    pub heading: Option<String>,
    /// Whether the grade and the author stand under each grid.
    pub captions: bool,
    /// Whether each page of puzzles has a line for a name, and the rule in words for a child.
    pub is_for_a_class: bool,
}

/// Pages that are laid out, and ready to be drawn.
pub struct Printable {
    pub(super) pages: Vec<Page>,
    /// Their width and height.
    pub(super) size: Point,
}

impl Printable {
    /// Why some letters would print as question marks. An SVG leaves its letters to whatever shows it.
    pub fn warning(&self, medium: Medium) -> Option<String> {
        let gap = (medium == Medium::Pdf).then(|| pdf::first_gap(&self.pages))??;
        Some(format!(
            "{gap}, so a PDF has ? there. An .svg keeps every letter"
        ))
    }

    pub fn render(&self, medium: Medium) -> Vec<u8> {
        match medium {
            Medium::Pdf => pdf::render(&self.pages, self.size),
            Medium::Svg => svg::render(&self.pages, self.size).into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("too many boards to print: the limit is {MOST_BOARDS}")]
pub struct TooMany;

impl Options {
    pub(super) fn per_page(&self, boards: usize) -> usize {
        self.per_page.unwrap_or(boards.min(4))
    }
}
