//! Where everything goes on the page.

use super::figure::{ABOVE, CAPTION, Figure, Place};
use super::page::{Ink, Page, Point};
use super::text::Font;

const MARGIN: f32 = 46.0;
const GUTTER: f32 = 28.0;
const HEADING: Font = Font::new(18.0, Ink::Bold);
const PREFACE: Font = Font::new(10.0, Ink::Plain);
const FOOTER: Font = Font::new(9.0, Ink::Faint);

/// What the pages of one part of a document have in common.
#[derive(Default)]
pub struct Sheet<'a> {
    /// Width and height.
    pub paper: Point,
    pub per_page: usize,
    pub heading: Option<&'a str>,
    /// On the heading's line, at the right.
    pub beside_heading: &'a str,
    /// Under the heading.
    pub preface: &'a str,
    /// The room under each grid, beyond one line.
    pub more_lines_under: usize,
}

impl Sheet<'_> {
    pub fn pages(&self, figures: &[Figure]) -> Vec<Page> {
        let (width, height) = self.paper;
        let per_page = self.per_page.clamp(1, 6);
        let columns = if per_page > 2 { 2 } else { 1 };
        let (head, top) = self.head();
        let caption_lines = 1 + self.more_lines_under;
        let around = ABOVE + caption_lines as f32 * CAPTION.leading() + 8.0;
        let slot_width = (width - 2.0 * MARGIN + GUTTER) / columns as f32 - GUTTER;
        let slot_height = (height - top - MARGIN) / per_page.div_ceil(columns) as f32;
        let side = slot_width.min(slot_height - around);
        // In two columns, a small grid stands left, so that its words have the column's whole width.
        let indent = if columns == 1 || self.more_lines_under == 0 {
            (slot_width - side) / 2.0
        } else {
            0.0
        };
        let spare = ((slot_height - side - around) / 2.0).min(30.0);

        let page = |figures: &[Figure]| {
            let mut page = head.clone();
            for (number, figure) in figures.iter().enumerate() {
                let left = MARGIN + (number % columns) as f32 * (slot_width + GUTTER) + indent;
                let top = top + (number / columns) as f32 * slot_height + spare + ABOVE;
                let text_width = slot_width - indent;
                figure.draw(
                    &mut page,
                    Place {
                        corner: (left, top),
                        side,
                        text_width,
                        caption_lines,
                    },
                );
            }
            page
        };
        figures.chunks(per_page).map(page).collect()
    }

    /// What stands at the top of each page, and how far down it reaches.
    fn head(&self) -> (Page, f32) {
        let Some(heading) = self.heading else {
            return (Page::new(), MARGIN);
        };
        let width = self.paper.0 - 2.0 * MARGIN;
        let baseline = MARGIN + 14.0;
        let mut head = vec![HEADING.line((MARGIN, baseline), heading, width)];
        if !self.beside_heading.is_empty() {
            let left = MARGIN + width - PREFACE.width_of(self.beside_heading);
            head.push(PREFACE.line((left, baseline), self.beside_heading, width));
        }
        let mut bottom = baseline + 20.0;
        if !self.preface.is_empty() {
            let lines = PREFACE.wrapped(self.preface, width);
            head.extend(PREFACE.lines((MARGIN, bottom), &lines, width));
            bottom += lines.len() as f32 * PREFACE.leading();
        }
        (head, bottom)
    }
}

/// In the middle of the bottom margin, after `prefix`.
pub fn number(pages: &mut [Page], prefix: &str, (width, height): Point) {
    let count = pages.len();
    for (index, page) in pages.iter_mut().enumerate() {
        let words = format!("{prefix}Page {} of {count}", index + 1);
        let at = (
            (width - FOOTER.width_of(&words)) / 2.0,
            height - (MARGIN + FOOTER.size) / 2.0,
        );
        page.push(FOOTER.line(at, &words, width));
    }
}
