//! The source as blocks, each a board with the lines that belong to it, and what parts them.

use std::ops::Range;

use super::source_text::SourceText;
use crate::document::SourceFile;
use crate::format::Reader;

pub struct Blocks {
    /// The bytes of each block in order, without its last line end.
    pub ranges: Vec<Range<usize>>,
    /// What usually stands between two boards.
    separator: Vec<u8>,
}

impl Blocks {
    /// The blocks of a source, if each of its boards has lines of its own.
    pub fn of(file: &SourceText<'_>, source: &SourceFile) -> Option<Self> {
        let mut ranges: Vec<_> = (0..source.count())
            .map(|index| source.span(index))
            .collect();
        if ranges.iter().any(Range::is_empty) {
            return None;
        }
        let is_grid = |range: &Range<usize>| file.lines_in(range.clone()).nth(8).is_some();
        for index in 0..ranges.len() {
            if is_grid(&ranges[index]) {
                let limit = ranges
                    .get(index + 1)
                    .map_or(file.text.len(), |next| next.start);
                ranges[index].end = end_of_paragraph(file, ranges[index].end..limit);
            }
        }
        take_solutions(file, source, &mut ranges);
        take_own_comments(file, &mut ranges);

        let gaps = ranges
            .windows(2)
            .filter_map(|pair| file.text.get(pair[0].end..pair[1].start));
        let usual = gaps.filter(|gap| is_blank(gap)).min_by_key(|gap| gap.len());
        let line_ends = if is_grid(&ranges[0]) { 2 } else { 1 };
        let separator =
            usual.map_or_else(|| file.line_end.repeat(line_ends).into(), <[u8]>::to_vec);
        Some(Self { ranges, separator })
    }

    pub fn separator(&self) -> &[u8] {
        &self.separator
    }

    /// A gap less the separator that parted it from the block after it.
    pub fn without_last_separator<'a>(&self, gap: &'a [u8]) -> &'a [u8] {
        self.separators()
            .find_map(|separator| gap.strip_suffix(separator))
            .unwrap_or(gap)
    }

    /// A gap less the separator that parted it from the block before it.
    pub fn without_first_separator<'a>(&self, gap: &'a [u8]) -> &'a [u8] {
        self.separators()
            .find_map(|separator| gap.strip_prefix(separator))
            .unwrap_or(gap)
    }

    /// Beside other text there may be just a line end.
    fn separators(&self) -> impl Iterator<Item = &[u8]> {
        [self.separator(), b"\r\n", b"\n", b"\r"].into_iter()
    }
}

/// A spreadsheet writes an empty row as its delimiters.
fn is_blank(text: &[u8]) -> bool {
    text.iter()
        .all(|byte| byte.is_ascii_whitespace() || b",;".contains(byte))
}

fn is_comment(line: &[u8]) -> bool {
    matches!(
        line.trim_ascii_start(),
        [b'#' | b'%', ..] | [b'/', b'/', ..]
    )
}

/// Text that follows a grid directly is about that grid: the foot of its frame, or statistics.
fn end_of_paragraph(file: &SourceText<'_>, gap: Range<usize>) -> usize {
    let is_about_grid = |line: &Range<usize>| {
        let text = &file.text[line.clone()];
        !is_blank(text) && !is_comment(text)
    };
    let lines = file.lines_in(file.after_line_end(gap.start)..gap.end);
    lines
        .take_while(is_about_grid)
        .last()
        .map_or(gap.start, |line| line.end)
}

/// In a list, a solution on a line of its own lies between two blocks. It goes with the board that
/// it solves, and so does a heading straight above it.
fn take_solutions(file: &SourceText<'_>, source: &SourceFile, ranges: &mut [Range<usize>]) {
    for next in 0..=ranges.len() {
        let start = next
            .checked_sub(1)
            .map_or(0, |previous| ranges[previous].end);
        let end = ranges
            .get(next)
            .map_or(file.text.len(), |range| range.start);
        let mut heading = None;
        for line in file.lines_in(start..end) {
            let text = &file.text[line.clone()];
            let board = (text.len() >= 81)
                .then(|| Reader::new(text).next()?.ok())
                .flatten();
            let Some(solution) = board else {
                heading = Some(line.start).filter(|_| !is_blank(text) && !is_comment(text));
                continue;
            };
            let solves = |index: usize| {
                index < source.count()
                    && source
                        .get(index)
                        .is_ok_and(|puzzle| solution.board.givens().extends(puzzle.board.givens()))
            };
            if next > 0 && solves(next - 1) && ranges[next - 1].end == start {
                ranges[next - 1].end = line.end;
            } else if solves(next) {
                let has_own_words = text.iter().any(u8::is_ascii_alphabetic);
                ranges[next].start = heading.filter(|_| !has_own_words).unwrap_or(line.start);
                break;
            }
            heading = None;
        }
    }
}

/// Where every board has a comment directly above it, that is its own. A lone comment heads a part
/// of the file, and stays where it is.
fn take_own_comments(file: &SourceText<'_>, ranges: &mut [Range<usize>]) {
    let comment_above = |index: usize| {
        let gap_start = index
            .checked_sub(1)
            .map_or(0, |previous| ranges[previous].end);
        let line = file.lines_in(gap_start..ranges[index].start).last()?;
        is_comment(&file.text[line.clone()]).then_some(line.start)
    };
    let starts: Option<Vec<usize>> = (0..ranges.len()).map(comment_above).collect();
    if let Some(starts) = starts.filter(|starts| starts.len() > 1) {
        for (range, start) in ranges.iter_mut().zip(starts) {
            range.start = start;
        }
    }
}
