//! The last guard of a save: nothing is written unless it reads back as it should.

use std::borrow::Cow;
use std::io::{self, Read};

use super::{Contents, FileText, Label, Reader, Record, printable};

impl FileText<'_> {
    /// Whether the text gives exactly these boards.
    pub fn reads_as(&self, contents: &Contents) -> bool {
        let mut read_back = Reader::new(Parts {
            current: &[],
            rest: &self.parts,
        });
        let are_same = contents
            .records()
            .all(|expected| match (expected, read_back.next()) {
                (Ok(expected), Some(Ok(found))) => is_as_written(&expected, &found),
                (Err(_), Some(Err(error))) => !error.is_fatal(),
                _ => false,
            });
        // A file of damaged boards alone does not open.
        are_same && read_back.next().is_none() && contents.records().any(|record| record.is_ok())
    }
}

/// Control characters in a label are never written, and show on screen as they are written.
fn is_as_written(expected: &Record, found: &Record) -> bool {
    let is_same = |label| {
        let (expected, found) = (expected.label(label), found.label(label));
        expected == found || expected.map(printable) == found.map(printable)
    };
    expected.board == found.board && Label::TYPED.into_iter().all(is_same)
}

struct Parts<'a> {
    current: &'a [u8],
    rest: &'a [Cow<'a, [u8]>],
}

impl Read for Parts<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.is_empty()
            && let Some((next, rest)) = self.rest.split_first()
        {
            self.current = next;
            self.rest = rest;
        }
        self.current.read(buffer)
    }
}
