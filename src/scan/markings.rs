//! From what is drawn on a grid to its rules.

use super::borders::{Borders, Edge, edges};
use super::cages::Cages;
use super::drawing::Drawing;
use super::error::ScanError;
use super::surface::Overprint;
use crate::board::{CellSet, Grid, Region, RegionKind, Rules, SudokuKind, Variant};
use crate::format::Doubt;

/// Fewer marks across the lines of a grid may be there by chance.
const FEWEST_MARKS: usize = 6;

/// The rules that a grid shows.
pub struct Markings<'a> {
    /// A killer has been turned upright by its sums.
    pub drawing: Drawing<'a>,
    pub rules: Rules,
    /// What is drawn through the cells, and must be left out when their digits are read.
    pub overprint: Overprint,
    regions: Option<Borders>,
    cages: Option<Cages>,
}

impl<'a> Markings<'a> {
    pub fn of(mut drawing: Drawing<'a>) -> Result<Self, ScanError> {
        let mut borders = drawing.borders();
        let cages = Cages::find(&mut drawing, &borders);
        if cages.is_some() {
            borders = drawing
                .by_lines_between_cages()
                .into_iter()
                .chain(drawing.borders())
                .collect();
        }
        let size = drawing.frame.size;
        let no_boxes = |_| ScanError::NoBoxes(size);
        let boxed = Rules::of_size(size).map_err(no_boxes);
        let windows = windows();
        let has_windows = size == 9
            && (drawing.is_shaded(windows, CellSet::EMPTY)
                || borders.iter().any(|lines| outline(lines, windows)));
        let regions = regions_among(borders, size, boxed.as_ref().ok(), cages.as_ref())?;
        let mut rules = match &regions {
            Some(regions) => Rules::new(
                SudokuKind::new(size, [Variant::Jigsaw]).map_err(no_boxes)?,
                map_of(regions, size),
            )
            .renumbered(),
            None => boxed?,
        };
        if let Some(cages) = &cages {
            rules = rules.with_cages(cages.all()).unwrap_or(rules);
        }
        if has_windows {
            rules = rules.with_windows().unwrap_or(rules);
        }
        let crossed = rules.with_diagonals();
        let [falling, rising] = [0, 1].map(|nth| {
            let mut diagonals = crossed.regions_of_kind(RegionKind::Diagonal);
            diagonals.nth(nth).map_or(CellSet::EMPTY, Region::cells)
        });
        let crossings = [
            drawing.crossing(falling, false),
            drawing.crossing(rising, true),
        ];
        let is_crossed = crossings.iter().any(|[on, off]| *on > 1.5 * off + 2.5);
        // Beside one plain line, a much fainter one is enough.
        let has_both_lines = is_crossed
            && crossings[0][0].min(crossings[1][0]) > 0.12 * crossings[0][0].max(crossings[1][0]);
        if has_both_lines || drawing.is_shaded(falling | rising, CellSet::EMPTY) {
            rules = crossed;
        } else if size > 4
            && (is_crossed
                || drawing.is_shaded(falling, rising)
                || drawing.is_shaded(rising, falling))
        {
            return Err(ScanError::OneDiagonal);
        }
        let overprint = Overprint {
            has_cages: cages.is_some(),
            diagonal_reach: has_both_lines.then(|| drawing.reach_of_the_line(falling)),
            is_dark: drawing.is_dark(),
        };
        Ok(Self {
            drawing,
            rules,
            overprint,
            regions,
            cages,
        })
    }

    /// What else is drawn from cell to cell, if that is enough to be a rule. A killer's own lines would hide it.
    pub fn unknown_rule(&self) -> Option<ScanError> {
        let inner = edges(self.rules.cells()).filter(|_| self.cages.is_none());
        let marked = Vec::from_iter(inner.filter(|&edge| self.drawing.is_crossed(edge, 0.065)));
        let long = marked
            .iter()
            .filter(|&&edge| self.drawing.is_crossed(edge, 0.22));
        let cause = if long.count() * 3 > marked.len() {
            ScanError::LinesThroughCells
        } else {
            ScanError::SignsBetweenCells
        };
        (marked.len() >= FEWEST_MARKS).then_some(cause)
    }

    /// The borders and sums to check by eye.
    pub fn doubts(&self, is_a_puzzle: bool) -> Vec<Doubt> {
        let size = self.rules.size();
        let mut doubts = Vec::new();
        // Regions that all come out at the right size do not do so by chance.
        if let Some(regions) = self
            .regions
            .as_ref()
            .filter(|_| !self.rules.faults().is_empty())
        {
            let misfits = regions.parts.iter().filter_map(|&part| match part.len() {
                count if count > size => {
                    regions.likeliest_within(part, |part| part.len() % size == 0)
                }
                count if count * 2 <= size => regions.faintest_around(part),
                _ => None,
            });
            let mut edges = Vec::from_iter(misfits);
            edges.extend(regions.unclear().take(if edges.is_empty() { 3 } else { 0 }));
            edges.extend(regions.walls().take(usize::from(edges.is_empty())));
            doubts.extend(edges.into_iter().map(|edge| {
                self.drawing
                    .doubt_at(edge, RegionKind::Jigsaw, regions.beyond(edge), None)
            }));
        }
        doubts.extend(
            self.cages
                .iter()
                .flat_map(|cages| cages.doubts(&self.drawing, &self.rules, is_a_puzzle)),
        );
        doubts
    }
}

/// The borders of a jigsaw's regions, or None for the usual boxes. In a photo a border or two may be missed, so not
/// all the regions are asked for. A 9x9, or a grid with dashed cages, is a Sudoku even if its boxes do not show.
fn regions_among(
    guesses: Vec<Borders>,
    size: usize,
    boxed: Option<&Rules>,
    cages: Option<&Cages>,
) -> Result<Option<Borders>, ScanError> {
    let whole = |borders: &Borders| {
        Vec::from_iter(
            borders
                .parts
                .iter()
                .copied()
                .filter(|part| part.len() == size),
        )
    };
    let is_a_box = |part: CellSet| {
        boxed.is_some_and(|rules| rules.blocks().any(|block| block.cells() == part))
    };
    // Lines that differ a little by chance make rectangles. So those count only if they are all there.
    let is_jigsaw = |borders: &Borders| {
        let whole = whole(borders);
        let irregular = whole
            .iter()
            .filter(|&&part| part.rectangle_around() != part)
            .count();
        let is_of_lines = whole.iter().any(|&part| {
            Rules::CLASSIC
                .lines()
                .any(|line| (part - line.cells()).is_empty())
        });
        irregular >= 2 && whole.len() * 2 > size
            || irregular >= 3 && cages.is_none()
            || whole.len() == size && !is_of_lines && !whole.into_iter().all(is_a_box)
    };
    let most_boxes = guesses
        .iter()
        .map(|borders| {
            whole(borders)
                .into_iter()
                .filter(|&part| is_a_box(part))
                .count()
        })
        .max()
        .unwrap_or(0);
    let is_boxed = |borders: &Borders, rules: &Rules| {
        let parts_boxes = |&(one, other): &Edge| rules.block_of(one) != rules.block_of(other);
        let (on, off): (Vec<Edge>, Vec<Edge>) = borders.walls().partition(parts_boxes);
        on.len() * 10 >= edges(rules.cells()).filter(parts_boxes).count() * 7
            && off.len() * 2 <= on.len()
    };
    let shows_boxes = most_boxes * 2 >= size
        || boxed.is_some_and(|rules| guesses.iter().any(|borders| is_boxed(borders, rules)));
    let best = guesses
        .into_iter()
        .filter(is_jigsaw)
        .min_by_key(|borders| size - whole(borders).len());
    match best.filter(|borders| whole(borders).len() >= most_boxes) {
        None if shows_boxes => Ok(None),
        None if cages.is_some_and(|cages| !cages.have_lines) => Err(ScanError::KenKen),
        None if size < 9 && cages.is_none() => Err(ScanError::NoBoxes(size)),
        regions => Ok(regions),
    }
}

/// There is a number only for as many parts as a row has cells. The smallest of any more are left in no region.
fn map_of(regions: &Borders, size: usize) -> Grid {
    let mut parts = regions.parts.clone();
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    Grid::numbering(parts.into_iter().take(size))
}

/// The cells of a windoku's four windows.
fn windows() -> CellSet {
    let windoku = Rules::CLASSIC.with_windows().unwrap_or_default();
    windoku
        .regions_of_kind(RegionKind::Window)
        .map(Region::cells)
        .collect()
}

/// Whether the borders run around these cells, and otherwise only around the boxes.
fn outline(lines: &Borders, cells: CellSet) -> bool {
    let within_boxes =
        edges(CellSet::ALL).filter(|(one, other)| one.box_index() == other.box_index());
    let walls = Vec::from_iter(lines.walls());
    within_boxes
        .filter(|edge| walls.contains(edge) != (cells.contains(edge.0) != cells.contains(edge.1)))
        .count()
        <= 10
}
