//! A PDF, whose pages poppler's programs turn into pixels.

use std::io::{ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::Builder;
use std::time::{Duration, Instant};

use super::imported::{Imported, record_of, unreadable};
use crate::format::{Cause, ReadError, ReadErrorKind, limits};
use crate::scan::{self, Picture, ScanError};

/// A page's longer side, in pixels. It bounds the memory that any page takes.
const PAGE_SIDE: usize = 2000;
const TIME_FOR_A_PAGE: Duration = Duration::from_secs(30);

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

fn damaged() -> ReadError {
    ReadError::whole("the PDF is damaged, or needs a password")
}

/// What a program writes when it is fed the PDF. It is ended if it takes too long.
fn run(
    program: &str,
    arguments: &str,
    pdf: &Arc<Vec<u8>>,
    cancel: &AtomicBool,
) -> Result<Vec<u8>, ReadError> {
    let started = Command::new(program)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut child = started.map_err(|error| match error.kind() {
        ErrorKind::NotFound => ReadError::whole(Cause::new(
            ReadErrorKind::Unsupported,
            "reading a PDF needs pdftoppm: install poppler-utils (poppler in Homebrew)",
        )),
        _ => error.into(),
    })?;
    let (pipes, pdf) = (child.stdin.take().zip(child.stdout.take()), Arc::clone(pdf));
    let (sender, output) = mpsc::channel();
    // Poppler reads all of its input before it writes, so one thread can serve both pipes.
    let exchange = Builder::new().spawn(move || {
        let (mut stdin, stdout) = pipes?;
        stdin.write_all(&pdf).ok()?;
        drop(stdin);
        let mut bytes = Vec::new();
        stdout
            .take(4 * PAGE_SIDE.pow(2) as u64)
            .read_to_end(&mut bytes)
            .ok()?;
        sender.send(bytes).ok()
    });
    let deadline = Instant::now() + TIME_FOR_A_PAGE;
    let result = loop {
        match output.recv_timeout(Duration::from_millis(50)) {
            Ok(bytes) => break Ok(bytes),
            Err(mpsc::RecvTimeoutError::Disconnected) => break Err(damaged()),
            Err(_) if cancel.load(Ordering::Relaxed) || Instant::now() > deadline => {
                let limit = TIME_FOR_A_PAGE.as_secs();
                break Err(ReadError::too_large(format!(
                    "a page took too long to draw: the limit is {limit} seconds"
                )));
            }
            Err(_) => {}
        }
    };
    let _ = child.kill();
    child.wait()?;
    exchange?;
    result
}
