//! The borders between cells, and the parts into which they divide a grid: its regions, or its cages.

use crate::board::{Cell, CellSet};

/// Two cells side by side, or one above the other.
pub type Edge = (Cell, Cell);

pub fn edges(cells: CellSet) -> impl Iterator<Item = Edge> + Clone {
    let after = |cell: Cell| [cell.offset(0, 1), cell.offset(1, 0)].map(|next| Some((cell, next?)));
    cells
        .iter()
        .flat_map(after)
        .flatten()
        .filter(move |&(_, next)| cells.contains(next))
}

/// A border is unclear unless its chance is this near to 0 or 1.
const CLEAR: f32 = 0.1;

/// One way to see the borders of a grid.
pub struct Borders {
    /// The chance that each edge is a border, the lowest first.
    chances: Vec<(Edge, f32)>,
    /// The clearest open edges that are enough to hold each part together, with their chances.
    joints: Vec<(Edge, f32)>,
    pub parts: Vec<CellSet>,
}

impl Borders {
    pub fn new(cells: CellSet, chance: impl FnMut(Edge) -> f32) -> Self {
        let mut chances = Vec::from_iter(edges(cells).zip(edges(cells).map(chance)));
        chances.sort_by(|a, b| a.1.total_cmp(&b.1));
        let open = chances.iter().copied().filter(|&(_, chance)| chance < 0.5);
        let (parts, joints) = joined(cells, open);
        Self {
            chances,
            joints,
            parts,
        }
    }

    /// Each edge is a border if its measure is above `least`.
    pub fn above(cells: CellSet, least: f32, measure: impl Fn(Edge) -> f32) -> Self {
        Self::new(cells, |edge| 1.0 / (1.0 + (least / measure(edge)).powi(8)))
    }

    pub fn walls(&self) -> impl Iterator<Item = Edge> + Clone {
        self.chances
            .iter()
            .filter(|(_, chance)| *chance >= 0.5)
            .map(|&(edge, _)| edge)
    }

    pub fn part_of(&self, cell: Cell) -> CellSet {
        self.parts
            .iter()
            .copied()
            .find(|part| part.contains(cell))
            .unwrap_or_default()
    }

    /// The cells that go with the edge's second cell, if the edge is a border.
    pub fn beyond(&self, edge: Edge) -> CellSet {
        let others = self
            .joints
            .iter()
            .copied()
            .filter(|&(joint, _)| joint != edge && joint != (edge.1, edge.0));
        let (parts, _) = joined(self.parts.iter().copied().collect(), others);
        parts
            .into_iter()
            .find(|part| part.contains(edge.1))
            .unwrap_or_default()
    }

    /// The edges that were hard to see, of those that decide a part.
    pub fn unclear(&self) -> impl Iterator<Item = Edge> {
        let between_parts = self
            .chances
            .iter()
            .filter(|((one, other), _)| !self.part_of(*one).contains(*other));
        let deciding = self.joints.iter().chain(between_parts);
        deciding
            .filter(|(_, chance)| (CLEAR..1.0 - CLEAR).contains(chance))
            .map(|&(edge, _)| edge)
    }

    /// Where a border was most likely missed, in a part that is too large. Such a border would leave two parts that
    /// are both `is_likely`, if any would.
    pub fn likeliest_within(
        &self,
        part: CellSet,
        is_likely: impl Fn(CellSet) -> bool,
    ) -> Option<Edge> {
        let inner = self
            .joints
            .iter()
            .rev()
            .map(|&(edge, _)| edge)
            .filter(|edge| part.contains(edge.0));
        let divides_well =
            |&edge: &Edge| is_likely(self.beyond(edge)) && is_likely(part - self.beyond(edge));
        inner.clone().find(divides_well).or(inner.clone().next())
    }

    /// The faintest border of a part that is too small, from the neighbour into the part.
    pub fn faintest_around(&self, part: CellSet) -> Option<Edge> {
        let (one, other) = self
            .walls()
            .find(|&(one, other)| part.contains(one) != part.contains(other))?;
        Some(if part.contains(one) {
            (other, one)
        } else {
            (one, other)
        })
    }
}

/// The parts that open edges make, in reading order, and those of the edges that joined two.
fn joined(
    cells: CellSet,
    open: impl Iterator<Item = (Edge, f32)>,
) -> (Vec<CellSet>, Vec<(Edge, f32)>) {
    let mut part_of: [CellSet; 81] = std::array::from_fn(|at| CellSet::of(Cell::from_index(at)));
    let mut joints = Vec::new();
    for joint @ ((one, other), _) in open {
        if !part_of[one.index()].contains(other) {
            let both = part_of[one.index()] | part_of[other.index()];
            for cell in both.iter() {
                part_of[cell.index()] = both;
            }
            joints.push(joint);
        }
    }
    let firsts = cells.filter(|cell| part_of[cell.index()].first() == Some(cell));
    (
        firsts.iter().map(|cell| part_of[cell.index()]).collect(),
        joints,
    )
}
