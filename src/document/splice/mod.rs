//! This module saves into the file that was read. It copies the file's own bytes, and rewrites only the
//! boards that differ. So comments, spacing and damaged boards all stay as they were.

mod blocks;
mod board;
mod source_text;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Entries, EntryId, FileText, Progress, SourceFile, unmoved};
use crate::format::kinds::{hodoku, jsonl};
use crate::format::record::{Kind, Layout};
use crate::format::text::range_in;
use crate::format::{Format, Loss, Reader, Record, plain_writing};
use blocks::Blocks;
use board::{board_patches, label_patches, lines_above, start_of_title, tail_with_title};
use source_text::{Patch, SourceText, SpliceError, is_in_code, is_sheet};

pub struct Spliced<'a> {
    pub text: FileText<'a>,
    /// The boards whose new givens disagree with a solution, hash or rating beside them.
    pub outdated: Vec<EntryId>,
}

/// `named_as` is the format that the name of the file promises.
pub fn splice(entries: &Entries, named_as: Option<Format>) -> Result<Spliced<'_>, SpliceError> {
    let source = entries.source();
    if named_as.is_some_and(|format| !format.holds_many())
        && source.count() == 1
        && entries.count() > 1
    {
        return Err(SpliceError::OneBoard);
    }
    let has_one_board = source.count() == 1 && entries.count() == 1;
    let file = SourceText::new(source.text(), named_as, has_one_board);
    let plan = Plan::new(entries);
    let parts = if plan.keeps_order {
        let mut patches = Vec::new();
        for &id in &plan.edited {
            patches.extend(plan.patches(&file, id)?);
        }
        file.patched(0..file.text.len(), patches)?
    } else {
        if source.has_nested_boards
            || plan
                .originals
                .values()
                .any(|board| is_in_code(&file, board))
        {
            return Err(SpliceError::OrderInCode);
        }
        let blocks = Blocks::of(&file, source).ok_or(SpliceError::SharedLine)?;
        plan.rearranged(&file, &blocks)?
    };
    let text = FileText {
        parts,
        utf16: source.utf16,
    };
    text.check_against(entries)?;
    Ok(Spliced {
        text,
        outdated: plan.outdated(),
    })
}

/// What differs between a document and its source.
struct Plan<'a> {
    entries: &'a Entries,
    keeps_order: bool,
    /// The boards of the source that are still listed, and have changed.
    edited: BTreeSet<EntryId>,
    /// The number of the source's board whose style each added board takes.
    models: BTreeMap<EntryId, usize>,
    /// The edited boards, the models and the first whole board, read again to learn where their cells lie.
    originals: BTreeMap<usize, Record>,
}

impl<'a> Plan<'a> {
    fn new(entries: &'a Entries) -> Self {
        let source = entries.source();
        let differs = |&(id, record): &(EntryId, &Record)| {
            let original = entries
                .source_index(id)
                .and_then(|index| source.get(index).ok());
            original.is_some_and(|original| !original.looks_like(record))
        };
        let changed: BTreeSet<EntryId> = entries
            .touched()
            .filter(differs)
            .map(|(id, _)| id)
            .collect();
        let listed = entries.ids().iter().copied();
        let edited: BTreeSet<EntryId> = listed.clone().filter(|id| changed.contains(id)).collect();
        let models = models(entries);

        let wanted: BTreeSet<usize> = edited
            .iter()
            .map(|id| id.index())
            .chain(models.values().copied())
            .chain([first_whole(source)])
            .collect();
        let read_again = Reader::new(source.text())
            .with_all_rules()
            .take(wanted.last().map_or(0, |last| last + 1));
        let originals = read_again
            .enumerate()
            .filter(|(index, _)| wanted.contains(index))
            .filter_map(|(index, record)| Some((index, record.ok()?)))
            .collect();
        Self {
            entries,
            keeps_order: listed.map(EntryId::index).eq(0..source.count()),
            edited,
            models,
            originals,
        }
    }

    /// A board of the source, and an entry as it is now.
    fn pair(&self, index: usize, id: EntryId) -> Result<(&Record, Cow<'_, Record>), SpliceError> {
        let pair = self.originals.get(&index).zip(self.entries.record(id).ok());
        pair.ok_or(SpliceError::Overlap)
    }

    fn patches(&self, file: &SourceText<'_>, id: EntryId) -> Result<Vec<Patch>, SpliceError> {
        let (old, new) = self.pair(id.index(), id)?;
        let of_board = match board_patches(file, old, &new) {
            // Only the time played differs, which never blocks a save.
            Err(_) if old.has_same_work(&new) => return Ok(Vec::new()),
            patches => patches?,
        };
        // A new header goes above a new section heading, so it comes first.
        let mut patches = label_patches(file, &self.entries.source().span(id.index()), old, &new)?;
        patches.extend(of_board);
        Ok(patches)
    }

    fn outdated(&self) -> Vec<EntryId> {
        let is_outdated = |id: &EntryId| {
            let pair = self.pair(id.index(), *id);
            pair.is_ok_and(|(old, new)| old.annotated && old.board.givens() != new.board.givens())
        };
        self.edited.iter().copied().filter(is_outdated).collect()
    }

    /// The text between boards stays where it is, among the boards that have not moved.
    fn rearranged<'t>(
        &self,
        file: &SourceText<'t>,
        blocks: &Blocks,
    ) -> Result<Vec<Cow<'t, [u8]>>, SpliceError> {
        let ids = self.entries.ids();
        let old_places = ids.iter().filter_map(|&id| self.entries.source_index(id));
        let stays = unmoved(old_places, blocks.ranges.len());
        let is_staying = |id: &EntryId| stays.get(id.index()) == Some(&true);

        let mut out = Parts {
            text: file.text,
            parts: Vec::new(),
            pending: 0..0,
        };
        let mut rest = ids;
        let mut gap_start = 0;
        for (index, block) in blocks.ranges.iter().enumerate() {
            let mut gap = file
                .text
                .get(gap_start..block.start)
                .ok_or(SpliceError::Overlap)?;
            let is_before_first = rest.len() == ids.len();
            if is_before_first && index > 0 {
                gap = blocks.without_first_separator(gap);
            }
            gap_start = block.end;
            // If no board stays, the new ones take the place of the last.
            let is_last_chance = is_before_first && index + 1 == blocks.ranges.len();
            if !stays[index] && !is_last_chance {
                out.borrow(if is_before_first {
                    gap
                } else {
                    blocks.without_last_separator(gap)
                });
                continue;
            }
            out.borrow(gap);
            // Here go this board and all up to the next that stays.
            let next = rest
                .iter()
                .position(|id| is_staying(id) && id.index() != index);
            let (here, later) = rest.split_at(next.unwrap_or(rest.len()));
            rest = later;
            for (place, &id) in here.iter().enumerate() {
                if place > 0 {
                    out.push(blocks.separator().to_vec().into());
                }
                self.write_entry(file, blocks, id, &mut out)?;
            }
        }
        out.borrow(&file.text[gap_start..]);
        Ok(out.finish())
    }

    fn write_entry<'t>(
        &self,
        file: &SourceText<'t>,
        blocks: &Blocks,
        id: EntryId,
        out: &mut Parts<'t>,
    ) -> Result<(), SpliceError> {
        if let Some(&index) = self.models.get(&id) {
            let (model, new) = self.pair(index, id)?;
            out.push(in_style_of(file, &blocks.ranges[index], model, &new)?.into());
            return Ok(());
        }
        let block = blocks.ranges[id.index()].clone();
        if self.edited.contains(&id) {
            for part in file.patched(block, self.patches(file, id)?)? {
                out.push(part);
            }
        } else {
            out.borrow(&file.text[block]);
        }
        Ok(())
    }
}

fn first_whole(source: &SourceFile) -> usize {
    let is_whole = |&index: &usize| source.progress(index) != Progress::Damaged;
    (0..source.count()).find(is_whole).unwrap_or(0)
}

/// An added board follows the nearest whole board of the source above it, or else the first.
fn models(entries: &Entries) -> BTreeMap<EntryId, usize> {
    let source = entries.source();
    let is_whole = |&index: &usize| source.progress(index) != Progress::Damaged;
    let mut model = first_whole(source);
    let mut models = BTreeMap::new();
    for &id in entries.ids() {
        match entries.source_index(id) {
            Some(index) if is_whole(&index) => model = index,
            Some(_) => {}
            None => {
                models.insert(id, model);
            }
        }
    }
    models
}

/// Gathers parts, and joins those that follow one another in the source.
struct Parts<'t> {
    text: &'t [u8],
    parts: Vec<Cow<'t, [u8]>>,
    /// A stretch of the source that may yet grow.
    pending: Range<usize>,
}

impl<'t> Parts<'t> {
    /// `part` must be a slice of the source.
    fn borrow(&mut self, part: &'t [u8]) {
        let range = range_in(self.text, part);
        if range.start != self.pending.end {
            self.flush();
            self.pending.start = range.start;
        }
        self.pending.end = range.end;
    }

    fn push(&mut self, part: Cow<'t, [u8]>) {
        self.flush();
        self.parts.push(part);
    }

    fn flush(&mut self) {
        self.parts.push(self.text[self.pending.clone()].into());
        self.pending.start = self.pending.end;
    }

    fn finish(mut self) -> Vec<Cow<'t, [u8]>> {
        self.flush();
        self.parts
    }
}

/// The lines of `new`, without the last line end. Nothing that is said of `model`, whose lines are
/// `span`, carries over.
fn in_style_of(
    file: &SourceText<'_>,
    span: &Range<usize>,
    model: &Record,
    new: &Record,
) -> Result<Vec<u8>, SpliceError> {
    if matches!(model.layout, Layout::WholeLine) {
        return Ok(jsonl::line_of(new).into());
    }
    let patches = board_patches(file, model, new)?;
    let mut text = lines_above(file, span, model, new)?;
    match (model.kind, model.layout.cells_range()) {
        (Kind::Line, Some(cells)) => {
            let indent = file.text[model.extent.start..cells.start]
                .iter()
                .take_while(|&&byte| byte == b' ');
            text.extend(indent);
            text.extend(empty_fields(file, model, model.extent.start..cells.start));
            text.extend(file.patched(cells.clone(), patches)?.concat());
            if new.title.is_some() || start_of_title(file, model).is_some() {
                let tail = tail_with_title(file, model, new.title.as_deref());
                text.extend(tail.ok_or(SpliceError::CannotHold(model.kind, Loss::Title))?);
            } else {
                text.extend(empty_fields(file, model, cells.end..model.extent.end));
            }
        }
        (Kind::Grid, _) => {
            let grid = model.extent.start..model.extent.end.min(span.end);
            text.extend(file.patched(grid, patches)?.concat());
        }
        (Kind::Hodoku, _) => text.extend(hodoku::write(new).trim_end().bytes()),
        (Kind::Sdk, _) => text.extend(file.lines(&plain_writing::with_sections(&new.board))),
        _ => return Err(SpliceError::ReadOnly(model.kind)),
    }
    Ok(text)
}

/// The delimiters and quotes of a data set's line, so that every column is still there.
fn empty_fields(file: &SourceText<'_>, model: &Record, beside: Range<usize>) -> Vec<u8> {
    if !is_sheet(file, model) {
        return Vec::new();
    }
    let line = &file.text[model.extent.clone()];
    let delimiter = line.iter().find(|byte| b",;\t".contains(byte));
    let quotes_before = file.text[model.extent.start..beside.start]
        .iter()
        .filter(|&&byte| byte == b'"');
    let mut is_quoted = quotes_before.count() % 2 == 1;
    let mut kept = Vec::new();
    for byte in &file.text[beside] {
        is_quoted ^= *byte == b'"';
        if *byte == b'"' || (Some(byte) == delimiter && !is_quoted) {
            kept.push(*byte);
        }
    }
    // A quote within a field is doubled, and would be all that is left of it.
    let mut kept = String::from_utf8_lossy(&kept).into_owned();
    while kept.contains("\"\"\"") {
        kept = kept.replace("\"\"\"", "\"");
    }
    kept.into()
}
