//! Saving into the file that was read, by changing the bytes of the edited cells and no others.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::kinds::{hodoku, sdk};
use super::record::{Cells, Kind, Layout, Sections, Span};
use super::{Collection, Loss, Reader, Record};
use crate::board::{Board, Cell, Grid};

pub struct Patched {
    /// The file's new content.
    pub bytes: Vec<u8>,
    pub collection: Arc<Collection>,
    /// Changed givens now disagree with a solution, hash or rating beside them.
    pub outdates_notes: bool,
}

/// Why the edits cannot go into the file as it is.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Misfit {
    #[error("ninefold reads {} but does not write one", .0.name())]
    ReadOnly(Kind),
    #[error("{} cannot hold {}", .0.name(), Loss::list([*.1]))]
    CannotHold(Kind, Loss),
    #[error("this change would not read back the same from the file's layout")]
    Unfaithful,
}

/// Bytes to put in place of others.
type Splice = (Range<usize>, Vec<u8>);

impl Collection {
    /// The file with `edits` in place of the boards of those numbers. `is_sdk` says that the file
    /// goes by that name, and so may gain sections.
    pub fn patch(&self, edits: &BTreeMap<usize, Board>, is_sdk: bool) -> Result<Patched, Misfit> {
        let mut patcher = Patcher {
            text: &self.text,
            splices: Vec::new(),
        };
        let mut outdates_notes = false;
        let last = edits.last_key_value().map_or(0, |(&index, _)| index + 1);
        for (index, record) in Reader::new(&self.text[..]).take(last).enumerate() {
            if let (Some(board), Ok(record)) = (edits.get(&index), record) {
                outdates_notes |= record.annotated && board.givens() != record.board.givens();
                patcher.board(&record, board, is_sdk && self.count() == 1)?;
            }
        }
        let text = patcher.apply().ok_or(Misfit::Unfaithful)?;
        let bytes = self.utf16.map(|utf16| utf16.encode(&text)).unwrap_or(text);
        let collection = Self::read(bytes.clone()).map_err(|_| Misfit::Unfaithful)?;
        self.expect_read_back(&collection, edits)?;
        Ok(Patched {
            bytes,
            collection,
            outdates_notes,
        })
    }

    /// The last guard: nothing is saved unless every board reads back as it should.
    fn expect_read_back(
        &self,
        patched: &Self,
        edits: &BTreeMap<usize, Board>,
    ) -> Result<(), Misfit> {
        let board =
            |collection: &Self, index| collection.get(index).ok().map(|record| record.board);
        let is_same = |index| {
            board(patched, index) == edits.get(&index).cloned().or_else(|| board(self, index))
        };
        (patched.count() == self.count() && (0..self.count()).all(is_same))
            .then_some(())
            .ok_or(Misfit::Unfaithful)
    }
}

struct Patcher<'a> {
    text: &'a [u8],
    splices: Vec<Splice>,
}

impl Patcher<'_> {
    fn board(&mut self, old: &Record, new: &Board, may_gain_sections: bool) -> Result<(), Misfit> {
        match &old.layout {
            Layout::ReadOnly => return Err(Misfit::ReadOnly(old.kind)),
            Layout::Hodoku(_) if !hodoku::holds_marks(new) => {
                return Err(Misfit::CannotHold(old.kind, Loss::Marks));
            }
            Layout::Hodoku(fields) => self
                .splices
                .push((fields.clone(), hodoku::board_and_deleted(new).into())),
            Layout::Sections(sections) => self.sections(sections, old, new),
            puzzle if new.is_played() && may_gain_sections && old.kind != Kind::Json => {
                let sections = Sections {
                    puzzle: puzzle.clone(),
                    puzzle_end: old.extent.end,
                    ..Sections::default()
                };
                self.sections(&sections, old, new);
            }
            _ if new.has_entries() => return Err(Misfit::CannotHold(old.kind, Loss::Entries)),
            _ if new.has_marks() => return Err(Misfit::CannotHold(old.kind, Loss::Marks)),
            puzzle => self.cells(puzzle, old.board.givens(), new.givens()),
        }
        Ok(())
    }

    fn cells(&mut self, layout: &Layout, old: &Grid, new: &Grid) {
        let run;
        let cells = match layout {
            Layout::Cells(cells) => &**cells,
            Layout::Run(start) => {
                let spans = (*start..start + 81)
                    .map(|at| Span {
                        at,
                        len: 1,
                        beyond: 0,
                    })
                    .collect();
                // A full board shows no blank, but the rest of its list may.
                let has_zeros = self
                    .text
                    .iter()
                    .take(1 << 16)
                    .find(|byte| b".0".contains(byte))
                    == Some(&b'0');
                run = Cells {
                    spans,
                    default_blank: if has_zeros { "0" } else { "." },
                    quote: None,
                };
                &run
            }
            _ => return,
        };
        let range = |span: Span| span.at..span.at + span.len as usize;
        let blank = match old
            .empty_cells()
            .iter()
            .map(|cell| cells.spans[cell.index()])
            .max_by_key(|span| span.len > 0)
        {
            Some(span) if cells.default_blank != " " && span.beyond == 0 => &self.text[range(span)],
            Some(_) => b" ",
            None => cells.default_blank.as_bytes(),
        };
        let mut padded = (0, 0);
        for cell in Cell::all().filter(|&cell| old[cell] != new[cell]) {
            let span = cells.spans[cell.index()];
            let already = if padded.0 == span.at { padded.1 } else { 0 };
            let mut bytes = vec![b' '; usize::from(span.beyond).saturating_sub(already)];
            padded = (span.at, usize::from(span.beyond) + 1);
            match new[cell] {
                Some(digit) => bytes.extend(
                    [cells.quote, Some(digit.to_ascii()), cells.quote]
                        .into_iter()
                        .flatten(),
                ),
                None => bytes.extend(blank),
            }
            self.splices.push((range(span), bytes));
        }
    }

    fn sections(&mut self, sections: &Sections, old: &Record, new: &Board) {
        let is_plain_again = old.board.is_played() && !new.is_played();
        match &sections.heading {
            None => self.lines(
                old.extent.start..old.extent.start,
                &format!("{}\n", sdk::PUZZLE),
            ),
            Some(heading)
                if is_plain_again
                    && !sections.has_others
                    && !self.text[heading.clone()].contains(&b'#') =>
            {
                self.lines(heading.clone(), "");
            }
            Some(_) => {}
        }
        self.cells(&sections.puzzle, old.board.givens(), new.givens());

        let mut end = sections.puzzle_end;
        match &sections.state {
            Some((state, _)) if is_plain_again => self.remove_section(state),
            Some((state, layout)) => {
                end = state.end;
                self.cells(layout, old.board.digits(), new.digits());
            }
            None if new.is_played() => {
                self.lines(end..end, &format!("\n{}", sdk::state_section(new)))
            }
            None => {}
        }
        match &sections.marks {
            Some(marks) if is_plain_again => self.remove_section(marks),
            _ if Cell::all().all(|cell| old.board.marks(cell) == new.marks(cell)) => {}
            Some(marks) => self.lines(marks.clone(), &sdk::marks_section(new)),
            None => self.lines(end..end, &format!("\n{}", sdk::marks_section(new))),
        }
    }

    /// Removes the section with the line end before it.
    fn remove_section(&mut self, section: &Range<usize>) {
        let line_end = self.line_end();
        let before = if self.text[..section.start].ends_with(line_end.as_bytes()) {
            line_end.len()
        } else {
            0
        };
        self.lines(section.start - before..section.end, "");
    }

    fn lines(&mut self, place: Range<usize>, lines: &str) {
        self.splices
            .push((place, lines.replace('\n', self.line_end()).into()));
    }

    fn line_end(&self) -> &'static str {
        match memchr::memchr2(b'\r', b'\n', self.text).map(|at| &self.text[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    /// None if two splices overlap.
    fn apply(mut self) -> Option<Vec<u8>> {
        self.splices.sort_by_key(|(place, _)| place.start);
        let mut patched = Vec::with_capacity(self.text.len() + 1024);
        let mut copied = 0;
        for (place, bytes) in self.splices {
            patched.extend_from_slice(self.text.get(copied..place.start)?);
            patched.extend(bytes);
            copied = place.end;
        }
        patched.extend_from_slice(self.text.get(copied..)?);
        Some(patched)
    }
}
