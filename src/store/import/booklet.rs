//! A PDF, whose pages poppler's programs turn into pixels.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::imported::{Imported, cause_of, record_of, unreadable};
use super::poppler::{damaged, run};
use crate::board::Digit;
use crate::format::{ReadError, limits};
use crate::scan::{self, Picture, Point, ScanError, Typeset};

/// A page's longer side, in pixels. It bounds the memory that any page takes.
const PAGE_SIDE: usize = 2000;

/// A PDF takes long to read. This is how its caller follows the reading, and cancels it.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub cancel: &'a AtomicBool,
    /// It is called before each page.
    pub report: &'a dyn Fn(PageNumber),
}

impl Progress<'static> {
    pub fn unwatched() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            cancel: &NEVER,
            report: &|_| {},
        }
    }
}

/// Page `number`, from 1, of `count`.
#[derive(Clone, Copy, Debug)]
pub struct PageNumber {
    pub number: usize,
    pub count: usize,
}

pub fn boards(pdf: Vec<u8>, progress: Progress<'_>) -> Result<Imported, ReadError> {
    let pdf = Arc::new(pdf);
    let count = page_count(&pdf, progress.cancel)?;
    let mut boards = Imported::new();
    for number in 1..=count {
        (progress.report)(PageNumber { number, count });
        boards.extend(boards_on(number, &pdf, progress.cancel)?);
    }
    if boards.is_empty() {
        return Err(unreadable(ScanError::NoSudoku));
    }
    Ok(boards)
}

fn page_count(pdf: &Arc<Vec<u8>>, cancel: &AtomicBool) -> Result<usize, ReadError> {
    let facts = run("pdfinfo", "-", pdf, cancel)?;
    let facts = String::from_utf8_lossy(&facts);
    // The title comes first, and could hold such a line too.
    let count = |line: &str| line.strip_prefix("Pages:")?.trim().parse().ok();
    match facts.lines().rev().find_map(count) {
        None | Some(0) => Err(damaged()),
        Some(count @ ..=limits::PAGES) => Ok(count),
        Some(_) => Err(ReadError::too_large(format!(
            "too many pages: the limit is {}",
            limits::PAGES
        ))),
    }
}

fn boards_on(page: usize, pdf: &Arc<Vec<u8>>, cancel: &AtomicBool) -> Result<Imported, ReadError> {
    let pages = format!("-f {page} -l {page} -cropbox");
    let scaled = format!("{pages} -scale-to {PAGE_SIDE} -");
    let picture = picture_in(&run("pdftoppm", &scaled, pdf, cancel)?).ok_or_else(damaged)?;
    // The pixels are enough, so a page whose text cannot be had is read without.
    let words = run("pdftotext", &format!("{pages} -bbox - -"), pdf, cancel).ok();
    let text = words
        .and_then(|words| digits_in(&words))
        .unwrap_or_default();
    let on_page = |error| ReadError::of_board(cause_of(error).at(&format!("page {page}")));
    let grids = scan::read_page(&picture, &text)
        .map_err(unreadable)?
        .into_iter();
    Ok(grids
        .map(|grid| grid.map(record_of).map_err(on_page))
        .collect())
}

/// A PPM is three lines, of which the second has its size, and then the samples.
fn picture_in(ppm: &[u8]) -> Option<Picture> {
    let mut parts = ppm.splitn(4, |&byte| byte == b'\n');
    let (width, height) = str::from_utf8(parts.nth(1)?).ok()?.split_once(' ')?;
    Picture::from_samples(width.parse().ok()?, height.parse().ok()?, parts.nth(1)?).ok()
}

/// The digits among the words that `pdftotext -bbox` lists, placed in the page's picture.
fn digits_in(listing: &[u8]) -> Option<Vec<Typeset>> {
    // The head of the listing has the PDF's title and the like, which need not be sound XML.
    let listing = String::from_utf8_lossy(listing);
    let page = listing.get(listing.rfind("<page ")?..listing.rfind("</doc>")?)?;
    let page = page.replace(|letter: char| letter.is_control(), " ");
    let page = roxmltree::Document::parse(&page).ok()?;
    let number =
        |node: roxmltree::Node<'_, '_>, name: &str| node.attribute(name)?.parse::<f32>().ok();
    let page = page.root_element();
    let scale = PAGE_SIDE as f32 / number(page, "width")?.max(number(page, "height")?);
    let mut digits = Vec::new();
    for word in page.children().filter(|node| node.has_tag_name("word")) {
        let [left, right, top, bottom] =
            ["xMin", "xMax", "yMin", "yMax"].map(|name| number(word, name));
        let (left, right, top, bottom) = (left?, right?, top?, bottom?);
        // Large digits in neighbouring cells come as one word, and all digits are equally wide.
        let letters = word.text().unwrap_or_default().as_bytes();
        let width = (right - left) / letters.len() as f32;
        for (nth, &letter) in letters
            .iter()
            .enumerate()
            .filter(|_| letters.iter().all(u8::is_ascii_digit))
        {
            digits.extend(Digit::from_ascii(letter).map(|digit| Typeset {
                digit,
                middle: Point::new(left + (nth as f32 + 0.5) * width, top.midpoint(bottom)) * scale,
                height: (bottom - top) * scale,
            }));
        }
    }
    Some(digits)
}
