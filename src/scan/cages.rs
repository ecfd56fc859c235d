//! A killer's cages and their sums. A second network reads these, and `training/train_cages.py` makes its weights.

use std::sync::LazyLock;

use super::borders::{Borders, Edge, edges};
use super::drawing::Drawing;
use super::network::{Ink, Network, SIDE, chances_of};
use super::picture::{Point, quantile};
use crate::board::{Cage, Cell, CellSet, RegionKind, Rules};
use crate::format::{About, Doubt};

/// Its outputs are a sum's tens, its units or none, and which sides of an edge have a cage's line.
static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::new(
        include_bytes!("../../assets/cages.bin"),
        [16, 32, 32, 48, 96],
        20,
    )
});
const NO_SUM: usize = 10;

/// Where the middle of a sum's cut-out lies in its cell.
const CORNER: f32 = 0.28;
/// A sum is in doubt when the network gives its reading less of a chance than this, or than the second
/// if the sums make no puzzle.
const SURE: f32 = 0.55;
const SURE_DESPITE_THE_RULES: f32 = 0.9;

#[derive(Clone, Copy)]
struct SeenSum {
    value: Option<u8>,
    confidence: f32,
}

impl SeenSum {
    /// The network looks once for each shift of the cut-out, and its chances are averaged. Where a sum `is_expected`,
    /// even a faint sign of one is read.
    fn at(drawing: &Drawing<'_>, cell: Cell, shifts: &[(f32, f32)], is_expected: bool) -> Self {
        let (mut tens, mut units) = ([0.0; 5], [0.0; 11]);
        for (right, down) in shifts {
            let outputs = NETWORK.outputs(&drawing.cut_out(
                cell,
                Point::new(CORNER + right, CORNER + down),
                false,
            ));
            let chances = chances_of::<5>(&outputs)
                .into_iter()
                .chain(chances_of::<11>(&outputs[5..]));
            for (mean, chance) in tens.iter_mut().chain(&mut units).zip(chances) {
                *mean += chance / shifts.len() as f32;
            }
        }
        let likeliest = |chances: &[f32]| {
            (0..chances.len())
                .max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
                .unwrap_or(0)
        };
        let (ten, unit) = (likeliest(&tens), likeliest(&units[..NO_SUM]));
        let is_there = units[NO_SUM] < if is_expected { 0.9 } else { 0.5 };
        Self {
            value: is_there.then_some((10 * ten + unit) as u8),
            confidence: tens[ten] * units[unit],
        }
    }
}

/// A sum is fainter than the heavy lines beside it, so for the eye it is made as dark as they are.
fn pixels_of_a_sum(drawing: &Drawing<'_>, cell: Cell) -> Ink {
    let ink = drawing.cut_out(cell, Point::new(CORNER, CORNER), false);
    let mut middle = Vec::from_iter(
        ink.chunks(SIDE)
            .skip(8)
            .take(14)
            .flat_map(|row| &row[8..24])
            .copied(),
    );
    let darkest = quantile(&mut middle, 0.95).clamp(0.15, 1.0);
    ink.map(|ink| ink / darkest)
}

fn cells_with_sums(drawing: &Drawing<'_>, among: CellSet) -> CellSet {
    among.filter(|cell| {
        SeenSum::at(drawing, cell, &[(0.0, 0.0)], false)
            .value
            .is_some()
    })
}

/// The chances that a cage's line runs beside an edge in neither cell, the first, the second, or both.
fn lines_at(drawing: &Drawing<'_>, (one, other): Edge) -> [f32; 4] {
    chances_of(
        &NETWORK.outputs(&drawing.cut_out_edge((one, other), one.row() != other.row()))[16..],
    )
}

/// The cages of a killer, as they were seen.
pub struct Cages {
    borders: Borders,
    /// Each cell in which a sum was seen.
    sums: Vec<(Cell, SeenSum)>,
    /// Some killers leave cells out of the cages.
    caged: CellSet,
    /// Whether they have lines of their own, and not just colours or heavy lines.
    pub have_lines: bool,
}

impl Cages {
    /// None unless the grid is a killer's. That is turned upright by its sums, since it may have no digits.
    pub fn find(drawing: &mut Drawing<'_>, other_borders: &[Borders]) -> Option<Self> {
        let cells = drawing.frame.cells();
        // Most grids are no killers, so a few edges are looked at first. In a photo, many plain lines look a little like a
        // cage's.
        let sample = edges(cells).step_by(drawing.frame.size - 3);
        let has_lines = sample
            .filter(|&edge| lines_at(drawing, edge)[0] < 0.003)
            .nth(2)
            .is_some();
        let has_small_parts = |borders: &Borders| {
            let small = borders
                .parts
                .iter()
                .filter(|part| (2..drawing.frame.size).contains(&part.len()));
            small.clone().count() * 11 >= cells.len() * 2
                && small.map(|part| part.len()).sum::<usize>() * 4 >= cells.len() * 3
        };
        if !has_lines && !other_borders.iter().any(has_small_parts) {
            return None;
        }
        let some = cells.filter(|cell| (cell.row() + cell.column()) % 2 == 0);
        let turns =
            std::iter::successors(Some(drawing.sharpened()), |drawing| Some(drawing.turned()));
        // Of equals, the least turned is taken.
        let upright = turns
            .take(4)
            .min_by_key(|drawing| some.len() - cells_with_sums(drawing, some).len())?;
        let with_sums = cells_with_sums(&upright, cells);
        let with_one_sum = |borders: &Borders| {
            borders
                .parts
                .iter()
                .filter(|&&part| (part & with_sums).len() == 1)
                .count()
        };
        let is_plain = |borders: &Borders| {
            borders.unclear().count() * 20 < cells.len()
                && borders.parts.iter().filter(|part| part.len() > 1).count() * 5 >= cells.len()
        };
        let by_lines = has_lines
            .then(|| Self::by_lines(&upright, with_sums))
            .filter(|(borders, caged)| {
                // Some apps draw each cell as a tile, and in a poor photo any line may look like a cage's.
                let cages = Vec::from_iter(
                    borders
                        .parts
                        .iter()
                        .copied()
                        .filter(|&part| (part - *caged).is_empty()),
                );
                let large = cages.iter().filter(|cage| cage.len() > 1).count();
                let with_a_sum = cages
                    .iter()
                    .filter(|&&cage| !(cage & with_sums).is_empty())
                    .count();
                large >= 3
                    && large * 2 >= cages.len()
                    && (is_plain(borders) || with_a_sum * 5 >= cages.len() * 3)
            });
        let have_lines = by_lines.is_some();
        let (borders, caged) = by_lines.or_else(|| {
            let fitting = upright.borders().into_iter().filter(has_small_parts);
            let best = fitting.max_by_key(|borders| {
                2 * with_one_sum(borders) as isize - borders.parts.len() as isize
            })?;
            (with_one_sum(&best) * 4 >= best.parts.len().max(with_sums.len()) * 3)
                .then_some((best, cells))
        })?;
        let shifts = [
            (0.0, 0.0),
            (-0.02, -0.01),
            (0.02, 0.01),
            (0.01, -0.02),
            (-0.01, 0.02),
        ];
        let corners: CellSet = borders
            .parts
            .iter()
            .filter_map(|part| part.first())
            .collect();
        let sums = (corners | with_sums).iter().map(|cell| {
            (
                cell,
                SeenSum::at(&upright, cell, &shifts, corners.contains(cell)),
            )
        });
        let sums = sums.filter(|(_, sum)| sum.value.is_some()).collect();
        let cages = Self {
            borders,
            sums,
            caged,
            have_lines,
        };
        // Very small digits can pass for sums, but not for clear ones.
        let clear = cages
            .sums
            .iter()
            .filter(|(_, sum)| sum.confidence > SURE)
            .count();
        (clear * 2 >= cages.all().count() || have_lines && is_plain(&cages.borders)).then(|| {
            *drawing = upright;
            cages
        })
    }

    /// The borders, and the cells of each part that has its own line along most of them, or is small and has a sum.
    fn by_lines(drawing: &Drawing<'_>, with_sums: CellSet) -> (Borders, CellSet) {
        let mut lined = Vec::new();
        let borders = Borders::new(drawing.frame.cells(), |edge| {
            let [neither, first, second, both] = lines_at(drawing, edge);
            lined.extend(
                [(edge.0, first + both), (edge.1, second + both)]
                    .into_iter()
                    .filter(|_| neither < 0.5),
            );
            1.0 - neither
        });
        let is_caged = |part: &CellSet| {
            part.len() <= drawing.frame.size && !(*part & with_sums).is_empty()
                || lined
                    .iter()
                    .filter(|(cell, _)| part.contains(*cell))
                    .map(|(_, chance)| chance - 0.5)
                    .sum::<f32>()
                    > 0.0
        };
        let caged = borders.parts.iter().copied().filter(is_caged).collect();
        (borders, caged)
    }

    fn sums_in(&self, cells: CellSet) -> impl Iterator<Item = (Cell, SeenSum)> {
        self.sums
            .iter()
            .copied()
            .filter(move |(cell, _)| cells.contains(*cell))
    }

    fn sum_of(&self, cells: CellSet) -> Option<u8> {
        self.sums_in(cells).next()?.1.value
    }

    pub fn all(&self) -> impl Iterator<Item = Cage> {
        let parts = self
            .borders
            .parts
            .iter()
            .filter(|&&part| (part - self.caged).is_empty());
        parts.map(|&cells| Cage {
            cells,
            sum: self.sum_of(cells),
        })
    }

    /// What was hard to see, and what is likeliest to be wrong if the cages make no puzzle.
    pub fn doubts(&self, drawing: &Drawing<'_>, rules: &Rules, is_a_puzzle: bool) -> Vec<Doubt> {
        let adds_up = rules.excess_of_the_sums() == Some(0);
        let mut borders =
            Vec::from_iter(self.borders.unclear().filter(|_| !(adds_up && is_a_puzzle)));
        let mut sums = Vec::new();
        for cage in rules.cages() {
            let Some((cell, seen)) = self.sums_in(cage.cells).next() else {
                borders.extend(self.borders.faintest_around(cage.cells));
                sums.push((cage.corner(), 0.0));
                continue;
            };
            // A second sum may also be a pencil mark.
            if self.sums_in(cage.cells).count() > 1 && !adds_up || cage.cells.len() > rules.size() {
                borders.extend(
                    self.borders
                        .likeliest_within(cage.cells, |part| self.sum_of(part).is_some()),
                );
            }
            let is_possible = cage.sum.is_some_and(|sum| {
                Cage::possible_sums(cage.cells.len(), rules.size()).contains(&sum.into())
            });
            sums.push((cell, if is_possible { seen.confidence } else { 0.0 }));
        }
        sums.sort_by(|a, b| a.1.total_cmp(&b.1));
        let has_wrong_total = rules.excess_of_the_sums().is_some_and(|excess| excess != 0);
        let (sure, fewest) = if is_a_puzzle && !has_wrong_total {
            (SURE, 0)
        } else {
            (SURE_DESPITE_THE_RULES, 3)
        };
        let unsure = sums
            .iter()
            .filter(|(_, confidence)| *confidence < sure)
            .count();
        let of_a_sum = |&(cell, _): &(Cell, f32)| {
            Doubt::new(cell, About::Sum, &pixels_of_a_sum(drawing, cell))
        };
        let of_a_border = |edge| {
            let beyond = self.borders.beyond(edge);
            drawing.doubt_at(edge, RegionKind::Cage, beyond, self.sum_of(beyond))
        };
        borders
            .into_iter()
            .map(of_a_border)
            .chain(sums.iter().take(unsure.max(fewest)).map(of_a_sum))
            .collect()
    }
}
