//! What is drawn on a grid beside its digits: heavy lines, colours, shades and diagonals.
//!
//! Each is measured against the rest of its own grid, since apps and newspapers also shade boxes, givens and the
//! cursor's row, and fill cells with pencil marks.

use std::collections::BTreeMap;

use super::borders::{Borders, Edge, edges};
use super::cells::SeenCell;
use super::frame::{Cutting, Frame};
use super::network::{Ink, SIDE};
use super::picture::{Plane, Point, distance, grey_of, median, quantile};
use crate::board::{Cell, CellSet, RegionKind};
use crate::format::{About, Border, Doubt};

/// How many cells wide the cut-out of a sum or an edge is.
const SPAN: f32 = 0.64;

#[derive(Clone)]
pub struct Drawing<'a> {
    plane: &'a Plane,
    /// Where the grid lies in the picture, and in the plane.
    pub frame: Frame,
    scaled: Frame,
    /// The colour of each cell's ground.
    papers: Vec<[f32; 3]>,
}

impl<'a> Drawing<'a> {
    pub fn new(pyramid: &'a [Plane], frame: &Frame, cells: &[SeenCell]) -> Self {
        let (plane, scaled) = frame.in_plane(pyramid, 40.0);
        let papers = cells.iter().map(|cell| cell.paper_colour).collect();
        Self {
            plane,
            frame: frame.clone(),
            scaled,
            papers,
        }
    }

    /// The same grid, with its top where its right side was.
    pub fn turned(&self) -> Self {
        let papers = self
            .frame
            .places_before_a_turn()
            .map(|at| self.papers[at])
            .collect();
        Self {
            plane: self.plane,
            frame: self.frame.turned(),
            scaled: self.scaled.turned(),
            papers,
        }
    }

    /// The same grid with each corner on its unbroken lines. From afar, a cage's dashes blur into those and draw them
    /// aside.
    pub fn sharpened(&self) -> Self {
        let (size, corners, sign) = (
            self.scaled.size,
            &self.scaled.corners,
            if self.is_dark() { 1.0 } else { -1.0 },
        );
        let corner = |row: usize, column: usize| {
            let own = corners[row][column];
            let across = [
                corners[row][column.saturating_sub(1)],
                corners[row][(column + 1).min(size)],
            ];
            let down = [
                corners[row.saturating_sub(1)][column],
                corners[(row + 1).min(size)][column],
            ];
            let shift = |ends: [Point; 2], [before, after]: [Point; 2]| {
                let aside = (after - before)
                    * (self.scaled.cell_side() / (after - before).length().max(1.0));
                let arms = ends.into_iter().filter(|&end| (end - own).length() > 1.0);
                let places = Vec::from_iter(arms.flat_map(|end| {
                    (0..12).map(move |nth| own + (end - own) * (0.045 * nth as f32))
                }));
                let ink_of_the_paler_half = |step: Point| {
                    let mut inks = Vec::from_iter(places.iter().map(|&place| {
                        sign * [-0.015, 0.015]
                            .map(|by| self.plane.at(place + step + aside * by))
                            .iter()
                            .sum::<f32>()
                    }));
                    quantile(&mut inks, 0.15) + quantile(&mut inks, 0.4)
                };
                let steps = (-12..=12).map(|nth| aside * (0.012 * nth as f32));
                let scored = steps.map(|step| (ink_of_the_paler_half(step) - step.length(), step));
                scored
                    .max_by(|a, b| a.0.total_cmp(&b.0))
                    .unwrap_or_default()
                    .1
            };
            own + shift(across, down) + shift(down, across)
        };
        let scaled = Frame {
            corners: Frame::corners_from(size, corner),
            ..self.scaled
        }
        .evened();
        let scale = self.frame.cell_side() / self.scaled.cell_side();
        Self {
            frame: scaled.mapped(|point| point * scale),
            scaled,
            ..self.clone()
        }
    }

    fn place(&self, cell: Cell, x: f32, y: f32) -> Point {
        self.scaled
            .place(self.frame.position_of(cell), Point::new(x, y))
    }

    fn grey(&self, cell: Cell, x: f32, y: f32) -> f32 {
        self.plane.at(self.place(cell, x, y))
    }

    fn paper(&self, cell: Cell) -> [f32; 3] {
        self.papers[self.frame.position_of(cell)]
    }

    pub fn is_dark(&self) -> bool {
        grey_of(median(self.papers.iter().copied())) < 75.0
    }

    /// The pixels around a place in a cell, scaled as `cut_out` in `training/train_cages.py` scales them.
    pub fn cut_out(&self, cell: Cell, middle: Point, is_transposed: bool) -> Ink {
        let cutting = Cutting {
            middle,
            span: SPAN,
            side: SIDE,
        };
        let mut greys: Ink = self
            .scaled
            .greys(self.plane, self.frame.position_of(cell), cutting);
        if is_transposed {
            greys = std::array::from_fn(|at| greys[at % SIDE * SIDE + at / SIDE]);
        }
        let mut sorted = greys;
        let [dark, paper, light] = [0.02, 0.5, 0.98].map(|share| quantile(&mut sorted, share));
        let scale = (paper - dark)
            .max(light - paper)
            .max(25.0)
            .copysign(light + dark - 2.0 * paper - 0.01);
        greys.map(|grey| (grey - paper) / scale)
    }

    pub fn cut_out_edge(&self, (one, other): Edge, is_transposed: bool) -> Ink {
        let middle = if one.row() == other.row() {
            Point::new(1.0, 0.5)
        } else {
            Point::new(0.5, 1.0)
        };
        self.cut_out(one.min(other), middle, is_transposed)
    }

    pub fn doubt_at(&self, edge: Edge, of: RegionKind, beyond: CellSet, sum: Option<u8>) -> Doubt {
        let border = Border {
            of,
            other: edge.1,
            beyond,
            sum,
        };
        Doubt::new(
            edge.0,
            About::Border(border),
            &self.cut_out_edge(edge, false),
        )
    }

    /// The borders by heavier lines and by colours, for several guesses at how much heavier or different they are.
    pub fn borders(&self) -> Vec<Borders> {
        self.by_heavy_lines()
            .into_iter()
            .chain(self.by_colours())
            .collect()
    }

    fn by_heavy_lines(&self) -> [Borders; 5] {
        self.by_weights(|_, corner, end, aside| self.plane.line_weight(corner, end, aside))
    }

    /// The same for a killer, in which the cages' lines must not count.
    pub fn by_lines_between_cages(&self) -> [Borders; 5] {
        self.by_weights(|cell, corner, end, aside| {
            let ink = |place: Point| (self.plane.at(place) - grey_of(self.paper(cell))).abs();
            let across = |along: f32| {
                (-4..=4)
                    .map(|nth| ink(corner + (end - corner) * along + aside * (0.011 * nth as f32)))
                    .sum()
            };
            quantile(&mut [0.4, 0.5, 0.6, 0.7, 0.8].map(across), 0.3)
        })
    }

    /// `ink_of` is given a cell, the ends of the line before it, and its side across that line.
    fn by_weights(&self, ink_of: impl Fn(Cell, Point, Point, Point) -> f32) -> [Borders; 5] {
        let (cells, is_dark) = (self.frame.cells(), self.is_dark());
        let weigh = |(one, other): Edge| {
            let corner = self.place(other, 0.0, 0.0);
            let (right, below) = (self.place(other, 1.0, 0.0), self.place(other, 0.0, 1.0));
            let (end, aside) = if one.row() == other.row() {
                (below, right)
            } else {
                (right, below)
            };
            // A shadow dims paper and ink alike.
            let light = if is_dark {
                1.0
            } else {
                (grey_of(self.paper(one)) + grey_of(self.paper(other)) + 20.0) / 520.0
            };
            ink_of(other, corner, end, aside - corner) / light
        };
        let weights = BTreeMap::from_iter(edges(cells).map(|edge| (edge, weigh(edge))));
        let mut all = Vec::from_iter(weights.values().copied());

        let [thin, heavy] = [0.2, 0.85].map(|share| quantile(&mut all, share));
        [0.45, 0.3, 0.6, 0.15, 0.75].map(|share| {
            Borders::above(
                cells,
                (thin + share * (heavy - thin)).max(1.2 * thin + 5.0),
                |edge| weights[&edge],
            )
        })
    }

    fn by_colours(&self) -> impl Iterator<Item = Borders> {
        let change = |(one, other): Edge| distance(self.paper(one), self.paper(other));
        // A shadow changes all three channels alike, and so leaves their differences.
        let hue = |cell: Cell| {
            self.paper(cell)
                .map(|channel| 600.0 * channel / (self.paper(cell).iter().sum::<f32>() + 1.0))
        };
        let change_of_hue = move |(one, other): Edge| distance(hue(one), hue(other));
        let cells = self.frame.cells();
        [12.0, 6.0, 24.0, 18.0, 9.0]
            .into_iter()
            .flat_map(move |least| {
                [
                    Borders::above(cells, least, change),
                    Borders::above(cells, 0.6 * least, change_of_hue),
                ]
            })
    }

    /// Whether these cells have a ground of their own. The cells of `either` may have it or not.
    pub fn is_shaded(&self, cells: CellSet, either: CellSet) -> bool {
        // A shadow dims paper and shade alike, so a step is a ratio. Near white, 1 is one level of grey.
        let level = |cell: Cell, channel: usize| 300.0 * (self.paper(cell)[channel] + 50.0).ln();
        let step =
            |(from, to): Edge| [0, 1, 2].map(|channel| level(to, channel) - level(from, channel));
        let judged = edges(self.frame.cells() - (either - cells));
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

    /// Whether something is drawn across the middle of an edge, and reaches so far into both its cells.
    pub fn is_crossed(&self, (one, other): Edge, depth: f32) -> bool {
        let contrast = |aside: f32| {
            let grey = |along: f32| {
                if one.row() == other.row() {
                    self.grey(other, aside, along)
                } else {
                    self.grey(other, along, aside)
                }
            };
            // The edge's own line and the cell's ground are the same nearer to its ends.
            let ends = [0.2, 0.8].map(grey);
            let middle = (-5..=5).map(|nth| grey(0.5 + 0.03 * nth as f32));
            let steps = middle.map(|grey| (grey - ends[0]).abs().min((grey - ends[1]).abs()));
            steps.fold(0.0, f32::max) - (ends[0] - ends[1]).abs()
        };
        contrast(-depth).min(contrast(depth)) > 18.0
    }

    /// The mean grey on a short way along a cell's diagonal, and so far aside from it.
    fn beside_the_diagonal(&self, cell: Cell, is_rising: bool, from: f32, aside: f32) -> f32 {
        let grey = |along: f32| {
            self.grey(
                cell,
                along + aside,
                if is_rising {
                    1.0 - along + aside
                } else {
                    along - aside
                },
            )
        };
        (0..8)
            .map(|nth| grey(from + 0.02 * nth as f32))
            .sum::<f32>()
            / 8.0
    }

    /// How plainly a line, solid or dashed, runs through the corners of these cells, and through those of others.
    pub fn crossing(&self, diagonal: CellSet, is_rising: bool) -> [f32; 2] {
        let contrast = |cell: Cell| {
            // Near the corners, where a digit does not reach. The weaker of the two counts.
            let near_corner = |from: f32, aside: f32, shift: f32| {
                let [left, on, right] = [-aside, shift, aside]
                    .map(|aside| self.beside_the_diagonal(cell, is_rising, from, aside));
                if (left - on) * (right - on) > 0.0 {
                    (left - on).abs().min((right - on).abs())
                } else {
                    0.0
                }
            };
            let at_width = |(aside, shift): (f32, f32)| {
                near_corner(aside + 0.09, aside, shift).min(near_corner(0.77 - aside, aside, shift))
            };
            // A line of one pixel may lie just beside where it is looked for.
            [(0.05, 0.0), (0.11, 0.0), (0.06, -0.015), (0.06, 0.015)]
                .map(at_width)
                .into_iter()
                .fold(0.0, f32::max)
        };
        [(diagonal, 0.35), (self.frame.cells() - diagonal, 0.85)]
            .map(|(cells, share)| quantile(&mut Vec::from_iter(cells.iter().map(contrast)), share))
    }

    /// How far the line of the falling diagonal reaches to each side, in the measure of `aside`.
    pub fn reach_of_the_line(&self, diagonal: CellSet) -> f32 {
        let ink = |aside: f32| {
            let places = diagonal
                .iter()
                .flat_map(|cell| [(cell, 0.14), (cell, 0.72)]);
            let inks = places.map(|(cell, from)| {
                let grey = |aside: f32| self.beside_the_diagonal(cell, false, from, aside);
                (grey(aside) + grey(-aside) - 2.0 * grey_of(self.paper(cell))).abs()
            });
            quantile(&mut Vec::from_iter(inks), 0.5)
        };
        let on_the_line = ink(0.0);
        (2..12)
            .map(|step| 0.008 * step as f32)
            .find(|&aside| ink(aside) < 0.15 * on_the_line)
            .unwrap_or(0.05)
    }
}
