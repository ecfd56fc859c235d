//! A PDF, whose pages poppler's programs turn into pixels.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::imported::{Imported, record_of, unreadable};
use super::poppler::{damaged, run};
use crate::format::{ReadError, limits};
use crate::scan::{self, Picture, ScanError};

/// A page's longer side, in pixels. It bounds the memory that any page takes.
const PAGE_SIDE: usize = 2000;

#[derive(Clone, Debug)]
pub struct Booklet {
    pdf: Arc<Vec<u8>>,
    pub page_count: usize,
    pub pages_read: usize,
    so_far: Imported,
    /// What is said if no page has a board.
    lack: ScanError,
}

impl Booklet {
    pub(super) fn open(pdf: Vec<u8>, cancel: &AtomicBool) -> Result<Self, ReadError> {
        let pdf = Arc::new(pdf);
        let facts = run("pdfinfo", "-", &pdf, cancel)?;
        // The title comes first, and could hold such a line too.
        let count = |line: &str| line.strip_prefix("Pages:")?.trim().parse().ok();
        match String::from_utf8_lossy(&facts)
            .lines()
            .rev()
            .find_map(count)
        {
            None | Some(0) => Err(damaged()),
            Some(page_count @ ..=limits::PAGES) => Ok(Self {
                pdf,
                page_count,
                pages_read: 0,
                so_far: Imported::default(),
                lack: ScanError::NoSudoku,
            }),
            Some(_) => Err(ReadError::too_large(format!(
                "too many pages: the limit is {}",
                limits::PAGES
            ))),
        }
    }

    pub(super) fn read_page(&mut self, cancel: &AtomicBool) -> Result<(), ReadError> {
        self.pages_read += 1;
        let page = self.pages_read;
        let arguments = format!("-f {page} -l {page} -cropbox -scale-to {PAGE_SIDE} -");
        let ppm = run("pdftoppm", &arguments, &self.pdf, cancel)?;
        match scan::read(&picture_in(&ppm).ok_or_else(damaged)?) {
            Ok(readings) => self
                .so_far
                .extend(readings.into_iter().map(record_of).map(Ok)),
            Err(ScanError::NoSudoku) => {}
            Err(other) => self.lack = other,
        }
        Ok(())
    }

    pub(super) fn into_boards(self) -> Result<Imported, ReadError> {
        if self.so_far.is_empty() {
            Err(unreadable(self.lack))
        } else {
            Ok(self.so_far)
        }
    }
}

/// A PPM is three lines, of which the second has its size, and then the samples.
fn picture_in(ppm: &[u8]) -> Option<Picture> {
    let mut parts = ppm.splitn(4, |&byte| byte == b'\n');
    let (width, height) = str::from_utf8(parts.nth(1)?).ok()?.split_once(' ')?;
    Picture::from_samples(width.parse().ok()?, height.parse().ok()?, parts.nth(1)?).ok()
}
