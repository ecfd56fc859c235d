//! What kind of pages are wanted.

use std::path::Path;

use super::page::Page;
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

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub medium: Medium,
    /// Width and height in points.
    pub paper: (f32, f32),
    /// The number of grids on a page, from 1 to 6. None fits the number of boards, up to four.
    pub per_page: Option<usize>,
    pub solutions: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("too many boards to print: the limit is {MOST_BOARDS}")]
pub struct TooMany;

impl Options {
    pub(super) fn per_page(&self, boards: usize) -> usize {
        self.per_page.unwrap_or(boards.min(4))
    }

    pub(super) fn render(&self, pages: &[Page]) -> Vec<u8> {
        match self.medium {
            Medium::Pdf => pdf::render(pages, self.paper),
            Medium::Svg => svg::render(pages, self.paper).into(),
        }
    }
}
