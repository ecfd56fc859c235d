//! What is drawn on a grid beside its digits and boxes, and shows that it has other rules.
//!
//! Each kind of marking is measured against the rest of its own grid, since apps and newspapers also
//! shade boxes, givens and the cursor's row, and fill cells with pencil marks.

use super::cells::SeenCell;
use super::error::Variant;
use super::frame::Frame;
use super::picture::{Plane, Point, distance, grey_of, median, quantile};
use crate::board::{Cell, CellSet, Rules};

/// Two cells side by side, or one above the other.
type Edge = (Cell, Cell);

/// A place in a cell, as shares of its width and height.
type Share = (f32, f32);

fn edges() -> impl Iterator<Item = Edge> + Clone {
    let after = |cell: Cell| [cell.offset(0, 1), cell.offset(1, 0)].map(|next| Some((cell, next?)));
    Cell::all().flat_map(after).flatten()
}

/// The kind of Sudoku that the markings show. None for a classic one.
pub fn variant(pyramid: &[Plane], frame: &Frame, cells: &[SeenCell]) -> Option<Variant> {
    let (plane, scaled) = frame.in_plane(pyramid, 40.0);
    let grid = Drawing {
        plane,
        frame: scaled,
        papers: cells.iter().map(|cell| cell.paper_colour).collect(),
    };
    let [by_lines, by_colours] = [grid.heavy_edges(), grid.colour_changes()];
    let layouts = Vec::from_iter(
        by_lines
            .iter()
            .chain(&by_colours)
            .map(|walls| regions_within(walls)),
    );
    let windows = CellSet::ALL.filter(|cell| cell.row() % 4 != 0 && cell.column() % 4 != 0);
    let [falling, rising] = diagonals();
    if frame.overlaps_another {
        Some(Variant::Overlapping)
    } else if layouts.iter().any(|regions| is_jigsaw(regions)) {
        Some(Variant::Jigsaw)
    } else if grid.is_shaded(windows, CellSet::EMPTY)
        || by_lines.iter().any(|walls| outline(walls, windows))
    {
        Some(Variant::Windoku)
    } else if grid.has_cage_lines() || layouts.iter().any(|regions| grid.have_sums(regions)) {
        Some(Variant::Killer)
    } else if grid.is_shaded(falling, rising)
        || grid.is_shaded(rising, falling)
        || grid.is_crossed(falling, false)
        || grid.is_crossed(rising, true)
    {
        Some(Variant::Diagonal)
    } else {
        None
    }
}

fn diagonals() -> [CellSet; 2] {
    [
        CellSet::ALL.filter(|cell| cell.row() == cell.column()),
        CellSet::ALL.filter(|cell| cell.row() + cell.column() == 8),
    ]
}

/// The parts into which walls divide the grid.
fn regions_within(walls: &[Edge]) -> Vec<CellSet> {
    let mut regions = Vec::from_iter(Cell::all().map(CellSet::of));
    for (one, other) in edges().filter(|edge| !walls.contains(edge)) {
        let joined =
            regions.extract_if(.., |region| region.contains(one) || region.contains(other));
        let joined = joined.collect();
        regions.push(joined);
    }
    regions
}

/// In a photo a wall or two may be missed, so not all nine regions are asked for.
fn is_jigsaw(regions: &[CellSet]) -> bool {
    let of_nine = regions.iter().filter(|region| region.len() == 9);
    let irregular = of_nine
        .clone()
        .filter(|region| Rules::CLASSIC.common_regions(**region).next().is_none());
    of_nine.count() >= 5 && irregular.count() >= 2
}

/// Whether the walls run around these cells, and otherwise only around the boxes.
fn outline(walls: &[Edge], cells: CellSet) -> bool {
    let within_boxes = edges().filter(|(one, other)| one.box_index() == other.box_index());
    let is_wrong =
        |edge: &Edge| walls.contains(edge) != (cells.contains(edge.0) != cells.contains(edge.1));
    within_boxes.filter(is_wrong).count() <= 10
}

struct Drawing<'a> {
    plane: &'a Plane,
    frame: Frame,
    /// The colour of each cell's ground.
    papers: Vec<[f32; 3]>,
}

impl Drawing<'_> {
    fn place(&self, cell: Cell, x: f32, y: f32) -> Point {
        self.frame.place(cell.index(), Point::new(x, y))
    }

    fn grey(&self, cell: Cell, x: f32, y: f32) -> f32 {
        self.plane.at(self.place(cell, x, y))
    }

    /// The heavier lines between cells, for several guesses at how many of them are heavy.
    fn heavy_edges(&self) -> Vec<Vec<Edge>> {
        let weight = |(one, other): Edge| {
            let corner = self.place(other, 0.0, 0.0);
            let (right, below) = (self.place(other, 1.0, 0.0), self.place(other, 0.0, 1.0));
            let (end, aside) = if one.row() == other.row() {
                (below, right)
            } else {
                (right, below)
            };
            self.plane.line_weight(corner, end, aside - corner)
        };
        let mut weights = Vec::from_iter(edges().map(weight));
        let weighed = Vec::from_iter(edges().zip(weights.clone()));
        let [thin, heavy] = [0.2, 0.85].map(|share| quantile(&mut weights, share));
        let heavier_than = |share: f32| {
            let least = (thin + share * (heavy - thin)).max(1.2 * thin + 5.0);
            weighed
                .iter()
                .filter(|(_, weight)| *weight > least)
                .map(|&(edge, _)| edge)
                .collect()
        };
        [0.15, 0.3, 0.45, 0.6].map(heavier_than).into()
    }

    /// The edges between cells of different colours, for several guesses at how different they are.
    fn colour_changes(&self) -> Vec<Vec<Edge>> {
        let change =
            |&(one, other): &Edge| distance(self.papers[one.index()], self.papers[other.index()]);
        // A shadow changes all three channels alike, and so leaves their differences.
        let change_of_hue = |&(one, other): &Edge| {
            let hue = |cell: Cell| {
                let paper = self.papers[cell.index()];
                paper.map(|channel| 600.0 * channel / (paper.iter().sum::<f32>() + 1.0))
            };
            distance(hue(one), hue(other))
        };
        let above = |least: f32| {
            [
                edges().filter(|edge| change(edge) > least).collect(),
                edges()
                    .filter(|edge| change_of_hue(edge) > 0.6 * least)
                    .collect(),
            ]
        };
        [6.0, 12.0, 24.0].into_iter().flat_map(above).collect()
    }

    /// Whether these cells have a ground of their own. The cells of `either` may have it or not.
    fn is_shaded(&self, cells: CellSet, either: CellSet) -> bool {
        // A shadow dims paper and shade alike, so a step is a ratio. Near white, 1 is one level of grey.
        let level =
            |cell: Cell, channel: usize| 300.0 * (self.papers[cell.index()][channel] + 50.0).ln();
        let step =
            |(from, to): Edge| [0, 1, 2].map(|channel| level(to, channel) - level(from, channel));
        let either = either - cells;
        let judged =
            edges().filter(|&(one, other)| !either.contains(one) && !either.contains(other));
        let (border, others): (Vec<_>, Vec<_>) =
            judged.partition(|&(one, other)| cells.contains(one) != cells.contains(other));
        let inwards = |&(one, other): &Edge| {
            step(if cells.contains(one) {
                (other, one)
            } else {
                (one, other)
            })
        };
        let shade = median(border.iter().map(inwards));
        let length = distance(shade, [0.0; 3]);
        // How much of that shade a step has.
        let share =
            |step: [f32; 3]| (0..3).map(|c| step[c] * shade[c]).sum::<f32>() / (length * length);
        let shown = border
            .iter()
            .filter(|edge| share(inwards(edge)) > 0.5)
            .count();
        let elsewhere = others
            .iter()
            .filter(|&&edge| share(step(edge)).abs() > 0.5)
            .count();
        // The cursor's row, column and box may be lit over them.
        length > 6.0 && shown * 10 >= border.len() * 7 && elsewhere * 10 <= others.len() * 3
    }

    /// Whether a line, solid or dashed, runs through the corners of the cells of a diagonal.
    fn is_crossed(&self, diagonal: CellSet, is_rising: bool) -> bool {
        let contrast = |cell: Cell| {
            let grey = |along: f32, aside: f32| {
                let (x, y) = (along + aside, along - aside);
                self.grey(cell, x, if is_rising { 1.0 - y } else { y })
            };
            // Near the corners, where a digit does not reach. The weaker of the two counts.
            let near_corner = |from: f32, aside: f32| {
                let alongs = (0..8).map(|nth| from + 0.02 * nth as f32);
                let sides =
                    |along: f32| [-aside, aside].map(|aside| grey(along, aside) - grey(along, 0.0));
                let [left, right] = alongs
                    .map(sides)
                    .fold([0.0; 2], |sum, side| [sum[0] + side[0], sum[1] + side[1]]);
                if left * right > 0.0 {
                    left.abs().min(right.abs()) / 8.0
                } else {
                    0.0
                }
            };
            let at_width =
                |aside: f32| near_corner(aside + 0.09, aside).min(near_corner(0.77 - aside, aside));
            at_width(0.05).max(at_width(0.11))
        };
        let on = quantile(&mut Vec::from_iter(diagonal.iter().map(contrast)), 0.35);
        let off = quantile(
            &mut Vec::from_iter((CellSet::ALL - diagonal).iter().map(contrast)),
            0.85,
        );
        on > 1.5 * off + 2.5
    }

    /// Whether thin lines run a little way inside many cells, along some of their sides but not all.
    fn has_cage_lines(&self) -> bool {
        // For each side, the place in the cell that is so deep, and so far along it.
        let sides: [fn(f32, f32) -> Share; 4] = [
            |depth, along| (along, depth),
            |depth, along| (along, 1.0 - depth),
            |depth, along| (depth, along),
            |depth, along| (1.0 - depth, along),
        ];
        let has_line = |cell: Cell, side: usize| {
            // The mean grey at each depth, in both halves of the side, since a line runs through both.
            let profile = |from: f32| -> [f32; 14] {
                std::array::from_fn(|step| {
                    let places = (0..8)
                        .map(|nth| sides[side](0.02 * (step + 1) as f32, from + 0.03 * nth as f32));
                    places.map(|(x, y)| self.grey(cell, x, y)).sum::<f32>() / 8.0
                })
            };
            let paper = grey_of(self.papers[cell.index()]);
            let ridge = |greys: &[f32; 14], at: usize, sign: f32| {
                let lightest = |greys: &[f32]| {
                    greys
                        .iter()
                        .map(|grey| sign * grey)
                        .fold(f32::MIN, f32::max)
                };
                let (outer, inner) = (
                    lightest(&greys[at.saturating_sub(3)..at]),
                    lightest(&greys[at + 1..at + 4]),
                );
                let own = sign * greys[at];
                (3.0 * (outer - own))
                    .min(inner - own)
                    .min(sign * paper - own)
            };
            let sign = if paper > 80.0 { 1.0 } else { -1.0 };
            let halves = [0.27, 0.52].map(profile);
            (2..9).any(|at| halves.iter().all(|greys| ridge(greys, at, sign) > 6.0))
        };
        // Dashes may lie so near the grid's line that no paper shows between them.
        let has_dashes = |cell: Cell, side: usize| {
            let greys = |depth: f32| -> [f32; 24] {
                std::array::from_fn(|nth| {
                    let (x, y) = sides[side](depth, 0.27 + 0.02 * nth as f32);
                    self.grey(cell, x, y)
                })
            };
            let spread = |mut greys: [f32; 24]| [0.1, 0.9].map(|share| quantile(&mut greys, share));
            [0.05, 0.07, 0.09].into_iter().any(|depth| {
                let (greys, [low, high]) = (greys(depth), spread(greys(depth + 0.08)));
                let [dark, light] = spread(greys);
                let changes = greys
                    .map(|grey| grey < dark.midpoint(light))
                    .windows(2)
                    .filter(|pair| pair[0] != pair[1])
                    .count();
                light - dark > 25.0 + 2.0 * (high - low) && changes >= 3
            })
        };
        let lined = [0, 1, 2, 3]
            .map(|side| CellSet::ALL.filter(|cell| has_line(cell, side) || has_dashes(cell, side)));
        // The sides of two cages face each other across an edge.
        let faces = |(one, other): Edge| {
            let side = if one.row() == other.row() { 2 } else { 0 };
            [lined[side + 1].contains(one), lined[side].contains(other)]
        };
        let both = edges().filter(|&edge| faces(edge) == [true; 2]).count();
        let sides_of = |cell: Cell| lined.iter().filter(|cells| cells.contains(cell)).count();
        let [open, closed] = [2..4, 4..5].map(|count| {
            CellSet::ALL
                .filter(|cell| count.contains(&sides_of(cell)))
                .len()
        });
        lined.iter().all(|cells| cells.len() >= 12) && both >= 10 && open >= 25 && open > 2 * closed
    }

    /// Whether there are many small regions, each with something in the corner of just one cell. With
    /// no digits, it is not known which way is up, and so which corner that is.
    fn have_sums(&self, regions: &[CellSet]) -> bool {
        let cages = Vec::from_iter(
            regions
                .iter()
                .filter(|region| (2..=9).contains(&region.len())),
        );
        let has_sum = |cell: Cell, (left, top): (f32, f32)| {
            let places = (0..36).map(|nth| {
                (
                    left + 0.03 * (nth % 6) as f32,
                    top + 0.03 * (nth / 6) as f32,
                )
            });
            let mut greys = Vec::from_iter(places.map(|(x, y)| self.grey(cell, x, y)));
            quantile(&mut greys, 0.95) - quantile(&mut greys, 0.05) > 30.0
        };
        let has_most = |corner: (f32, f32)| {
            let with_a_sum = cages
                .iter()
                .filter(|cage| cage.filter(|cell| has_sum(cell, corner)).len() == 1);
            with_a_sum.count() * 4 >= cages.len() * 3
        };
        cages.len() >= 15
            && [(0.1, 0.1), (0.75, 0.1), (0.1, 0.75), (0.75, 0.75)]
                .into_iter()
                .any(has_most)
    }
}
