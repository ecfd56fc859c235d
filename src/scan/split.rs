//! Which of a picture's digits are the puzzle's givens, and which a player has entered.
//!
//! On paper, the givens are print and the entries are written. On a screen they differ in colour, ground or type.

use std::sync::atomic::AtomicBool;

use super::cells::SeenCell;
use super::picture::{distance, grey_of, median, quantile};
use crate::board::{Cell, CellSet, Grid, Region, RegionKind, Rules};
use crate::rules::FEWEST_CLUES;
use crate::solve::Solver;

pub struct Split {
    pub givens: CellSet,
    /// Whether the user should be asked.
    pub is_unclear: bool,
}

/// Misread rules can make a search hopeless. One that can be cancelled gives up within about a second.
pub fn is_one_puzzle(rules: &Rules, clues: &Grid) -> bool {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let count = || Solver::cancelled_by(&NEVER).under(rules).count(clues, 2);
    clues.filled().len() >= fewest_clues(rules) && count().is_ok_and(|found| found.count == 1)
}

/// No puzzle with these rules has fewer.
fn fewest_clues(rules: &Rules) -> usize {
    if rules.is_classic() {
        FEWEST_CLUES
    } else if rules.is_killer() {
        0
    } else {
        rules.size() - 1
    }
}

pub fn split(cells: &[SeenCell], digits: &Grid, rules: &Rules) -> Split {
    let grid = Digits {
        cells,
        digits,
        rules,
    };
    if rules.is_killer() {
        return grid.of_a_killer();
    }
    let written = grid.all().filter(|cell| grid.seen(cell).is_handwritten());
    let mut split = if is_flat(cells) && written.len() < 5 {
        grid.by_colour()
    } else {
        grid.by_hand(written)
    };
    split.is_unclear |= split.givens != grid.all() && !grid.is_puzzle(split.givens);
    split
}

/// Whether this is a screen or a drawn page. A camera seldom sees one colour in many cells, and the edge of a shadow
/// gives many cells a colour of their own.
pub fn is_flat(cells: &[SeenCell]) -> bool {
    let lone = cells
        .iter()
        .filter(|cell| sharing_paper(cells, cell, 2.5) == 1);
    cells
        .iter()
        .any(|cell| sharing_paper(cells, cell, 1.0) * 27 >= cells.len() * 10)
        && lone.count() <= 2 + cells.len() / 16
}

fn sharing_paper(cells: &[SeenCell], cell: &SeenCell, tolerance: f32) -> usize {
    let is_alike = |other: &&SeenCell| distance(cell.paper_colour, other.paper_colour) < tolerance;
    cells.iter().filter(is_alike).count()
}

/// How far apart two colours of an app's digits must be, with channels from 0 to 255.
const OTHER_COLOUR: f32 = 36.0;

/// A digit with less than this share of a copy's weight is in lighter type. In small print, copies in the same type
/// differ by nearly as much.
const SURELY_LIGHTER: f32 = 0.8;
/// The share that parts two weights of type in clean print, or once it is known that there are two.
const LIKELY_LIGHTER: f32 = 0.88;
/// A stroke that is thinner than this may fall between the pixels, so its boldness says nothing.
const HAIRLINE: f32 = 1.0;
/// Where the pixels fall makes any stroke up to this much thinner.
const BOLDNESS_BY_CHANCE: f32 = 0.4;

struct Digits<'a> {
    cells: &'a [SeenCell],
    digits: &'a Grid,
    rules: &'a Rules,
}

/// The digits that are in one colour.
struct Class {
    colour: [f32; 3],
    cells: CellSet,
}

impl Digits<'_> {
    fn all(&self) -> CellSet {
        self.digits.filled()
    }

    fn seen(&self, cell: Cell) -> &SeenCell {
        &self.cells[self.rules.position_of(cell)]
    }

    fn is_puzzle(&self, cells: CellSet) -> bool {
        is_one_puzzle(self.rules, &self.digits.without(self.all() - cells))
    }

    fn contrast(&self, cell: Cell) -> f32 {
        distance(self.seen(cell).ink_colour, self.seen(cell).paper_colour)
    }

    /// How much of `colour` a digit has, and how far it is from any mix of that with its paper. A thin
    /// stroke comes out paler than a thick one of the same ink.
    fn compared(&self, cell: Cell, colour: [f32; 3]) -> (f32, f32) {
        let SeenCell {
            ink_colour: ink,
            paper_colour: paper,
            ..
        } = *self.seen(cell);
        let along: f32 = (0..3)
            .map(|c| (ink[c] - paper[c]) * (colour[c] - paper[c]))
            .sum();
        let share = (along / (distance(colour, paper).powi(2) + 1.0)).clamp(0.3, 1.15);
        (
            share,
            distance(
                ink,
                [0, 1, 2].map(|c| paper[c] + share * (colour[c] - paper[c])),
            ),
        )
    }

    /// The digits by hue, and within a hue by darkness.
    fn classes(&self) -> Vec<Class> {
        let mut strongest_first = Vec::from_iter(self.all().iter());
        strongest_first.sort_by(|&a, &b| self.contrast(b).total_cmp(&self.contrast(a)));
        let mut colours = Vec::new();
        for &cell in &strongest_first {
            // A thin stroke has less of its colour, and so differs less from another.
            let least_difference =
                (0.15 * self.contrast(cell)).clamp(0.5 * OTHER_COLOUR, OTHER_COLOUR);
            if colours
                .iter()
                .all(|&colour| self.compared(cell, colour).1 > least_difference)
            {
                colours.push(self.seen(cell).ink_colour);
            }
        }
        let nearest = |cell: Cell| {
            (0..colours.len()).min_by_key(|&nth| self.compared(cell, colours[nth]).1 as u32)
        };
        let hues = (0..colours.len()).map(|nth| {
            (
                colours[nth],
                self.all().filter(|cell| nearest(cell) == Some(nth)),
            )
        });
        let parts = hues.flat_map(|(colour, cells)| {
            let paler = self.weaker_part(cells, |cell| self.compared(cell, colour).0);
            [cells - paler, paler]
        });
        let class = |cells: CellSet| Class {
            colour: median(cells.iter().map(|cell| self.seen(cell).ink_colour)),
            cells,
        };
        parts.filter(|cells| !cells.is_empty()).map(class).collect()
    }

    /// The digits that are plainly weaker than the others by some measure, as grey entries are beside black.
    fn weaker_part(&self, cells: CellSet, strength: impl Fn(Cell) -> f32) -> CellSet {
        let weaker = below_the_widest_gap(cells, strength);
        // In small print a 1 is paler than an 8, so the same digit must also be there with more ink.
        let has_stronger_twin = |cell: Cell| {
            (cells - weaker).iter().any(|other| {
                self.digits[other] == self.digits[cell]
                    && self.seen(other).weight > 1.3 * self.seen(cell).weight
            })
        };
        if weaker.filter(has_stronger_twin).len() * 2 >= weaker.len() {
            weaker
        } else {
            CellSet::EMPTY
        }
    }

    /// Whether a colour only marks the selected cell, or every copy of one digit.
    fn is_highlight(&self, cells: CellSet) -> bool {
        let is_lit =
            |cell: Cell| sharing_paper(self.cells, self.seen(cell), 20.0) <= self.rules.size();
        let copies = cells
            .first()
            .and_then(|cell| self.digits[cell])
            .map(|digit| self.digits.cells_with(digit));
        cells.len() <= 9 && cells.iter().all(is_lit) || cells.len() > 1 && copies == Some(cells)
    }

    /// The givens, if an app tells them only by their ground or by bolder type. If there are two weights of type, but
    /// the bolder digits make no puzzle, all are taken for givens.
    fn by_ground_or_type(&self) -> Option<CellSet> {
        let blanks = self.rules.empty_cells(self.digits);
        let shares_a_ground = |cell: Cell, other: Cell| {
            distance(self.seen(cell).paper_colour, self.seen(other).paper_colour) < 4.0
        };
        let plain = self
            .all()
            .filter(|cell| blanks.iter().any(|blank| shares_a_ground(cell, blank)));
        let measured = self.of_known_weight();
        let thinner = self.weaker_part(measured, |cell| self.boldness(cell));
        let (surely_lighter, likely_lighter) = self.lighter_copies(measured);
        [
            plain,
            thinner | likely_lighter,
            thinner | surely_lighter,
            surely_lighter,
        ]
        .into_iter()
        .filter(|entries| !entries.is_empty())
        .map(|entries| self.all() - entries)
        .find(|&givens| self.is_puzzle(givens))
        .or((!surely_lighter.is_empty()).then(|| self.all()))
    }

    /// A blot adds ink to a digit, and taking out a drawn diagonal takes some away.
    fn of_known_weight(&self) -> CellSet {
        let diagonals = self.rules.regions_of_kind(RegionKind::Diagonal);
        let crossed: CellSet = diagonals.map(Region::cells).collect();
        let is_clear = |seen: &SeenCell| seen.boldness.is_some() && seen.guess.confidence() > 0.8;
        (self.all() - crossed).filter(|cell| is_clear(self.seen(cell)))
    }

    fn boldness(&self, cell: Cell) -> f32 {
        self.seen(cell).boldness.unwrap_or_default()
    }

    /// The digits that are surely in lighter type than a copy and, if there are any, all that probably are. With
    /// serifs, a bold 7 may be as thin as a plain 8, so other digits are no guide.
    fn lighter_copies(&self, among: CellSet) -> (CellSet, CellSet) {
        let most_of = |cell: Cell, measure: &dyn Fn(Cell) -> f32| {
            let copies = among.filter(|other| self.digits[other] == self.digits[cell]);
            copies.iter().map(measure).fold(0.0, f32::max)
        };
        let (weight, boldness) = (|cell| self.seen(cell).weight, |cell| self.boldness(cell));
        // Where the pixels fall seldom lessens both a digit's ink and its strokes, so the greater share counts.
        let share_of = |cell| {
            (weight(cell) / most_of(cell, &weight)).max(boldness(cell) / most_of(cell, &boldness))
        };
        let lighter_than = |share| among.filter(|cell| share_of(cell) < share);
        // The more alike most copies are, the less it takes for one to stand out.
        let scatter = 1.0 - quantile(&mut Vec::from_iter(among.iter().map(share_of)), 0.25);
        let surely = lighter_than((1.0 - 4.0 * scatter).clamp(SURELY_LIGHTER, LIKELY_LIGHTER))
            .filter(|cell| {
                boldness(cell).max(HAIRLINE) + BOLDNESS_BY_CHANCE < most_of(cell, &boldness)
            });
        let likely = lighter_than(LIKELY_LIGHTER).filter(|_| !surely.is_empty());
        (surely, likely)
    }

    fn by_colour(&self) -> Split {
        let (lit, mut classes): (Vec<_>, Vec<_>) = self
            .classes()
            .into_iter()
            .partition(|class| self.is_highlight(class.cells));
        let lit: CellSet = lit.iter().map(|class| class.cells).collect();
        classes.retain(|class| (class.cells | lit).len() >= fewest_clues(self.rules));
        // The givens make a puzzle by themselves. Failing that, they have the plainest and strongest colour.
        let rank = |class: &Class| {
            let contrast = class.cells.first().map_or(0.0, |cell| self.contrast(cell));
            (
                self.is_puzzle(class.cells | lit),
                (contrast - 2.0 * colourfulness(class.colour)) as i32,
            )
        };
        classes.sort_by_cached_key(rank);
        let Some(mut clues) = classes.pop() else {
            return Split {
                givens: self.all(),
                is_unclear: self.all() != lit,
            };
        };
        // Compression shifts the hue of a thin digit or two.
        let shifted = (self.all() - clues.cells - lit).filter(|cell| {
            let (share, difference) = self.compared(cell, clues.colour);
            difference < 1.2 * OTHER_COLOUR && share > 0.6
        });
        if shifted.len() <= 2
            || !self.is_puzzle(clues.cells | lit)
                && self.is_puzzle(clues.cells | lit | shifted)
                && shifted.len() <= 6
        {
            clues.cells |= shifted;
        }
        let has_entries = clues.cells | lit != self.all();
        if clues.cells == self.all()
            && let Some(givens) = self.by_ground_or_type()
        {
            return Split {
                givens,
                is_unclear: true,
            };
        }
        // A shadow on an even page, or a thin stroke, also changes how dark a digit is.
        let is_all_grey = self
            .all()
            .iter()
            .all(|cell| colourfulness(self.seen(cell).ink_colour) < OTHER_COLOUR);
        if has_entries
            && is_all_grey
            && self.all().len() <= MOST_CLUES
            && !self.is_puzzle(clues.cells | lit)
            && self.is_puzzle(self.all())
        {
            return Split {
                givens: self.all(),
                is_unclear: true,
            };
        }
        // Late in a game the entries make a puzzle too. Apps seldom make those red, or the givens blue.
        let has_rival = classes.last().is_some_and(|rival| {
            let [red, green, blue] = rival.colour;
            self.is_puzzle(rival.cells | lit)
                && (red > green.max(blue) + 40.0 || colourfulness(clues.colour) > 60.0)
        });
        // A selected given keeps its colour or is shown in reverse. So one digit in a new colour, which the
        // puzzle does not need, may be the game's first entry.
        let is_reversed = |cell: Cell| {
            let is_light = |seen: &SeenCell| grey_of(seen.ink_colour) > grey_of(seen.paper_colour);
            clues
                .cells
                .iter()
                .all(|clue| is_light(self.seen(clue)) != is_light(self.seen(cell)))
        };
        let is_entry = lit
            .only()
            .is_some_and(|cell| !is_reversed(cell) && self.is_puzzle(clues.cells));
        // A highlight hides the digit's own colour. With no entries in sight, it is on givens.
        Split {
            givens: if is_entry {
                clues.cells
            } else {
                clues.cells | lit
            },
            is_unclear: has_rival || is_entry || !lit.is_empty() && has_entries,
        }
    }

    /// A killer may have no givens at all, so its digits cannot be held against each other. Print is given, unless it
    /// has a bright colour. A whole page may be in a dark one, such as navy.
    fn of_a_killer(&self) -> Split {
        let is_on_a_screen = is_flat(self.cells);
        let is_bright = |colour: [f32; 3]| {
            colourfulness(colour) > 60.0 && colour.iter().any(|&channel| channel > 170.0)
        };
        let is_printed = |seen: &SeenCell| {
            (is_on_a_screen || seen.guess.handwritten < 3.0) && !is_bright(seen.ink_colour)
        };
        let givens = self.all().filter(|cell| is_printed(self.seen(cell)));
        Split {
            givens,
            is_unclear: givens != self.all() && (!givens.is_empty() || !self.is_puzzle(givens)),
        }
    }

    /// `written` are the digits that the network is sure are handwriting.
    fn by_hand(&self, written: CellSet) -> Split {
        let darkness =
            |cell: Cell| self.contrast(cell) / (grey_of(self.seen(cell).paper_colour) + 20.0);
        let dark = quantile(&mut Vec::from_iter(self.all().iter().map(darkness)), 0.8);
        // A digit that is far fainter than the print is pencil, whatever its shape.
        let pencil = self.all().filter(|cell| darkness(cell) < 0.35 * dark);
        let by_odds = |odds_of_an_entry: &dyn Fn(&SeenCell) -> f32| Split {
            givens: (self.all() - pencil).filter(|cell| odds_of_an_entry(self.seen(cell)) <= 0.0),
            is_unclear: (self.all() - pencil)
                .iter()
                .any(|cell| odds_of_an_entry(self.seen(cell)).abs() < 1.0),
        };
        if written.len() < 3 {
            return by_odds(&|cell| cell.guess.handwritten - 6.0);
        }
        let tint = |cell: &SeenCell| {
            [0, 1, 2].map(|c| (cell.ink_colour[c] + 20.0) / (cell.paper_colour[c] + 20.0))
        };
        let printed = self
            .all()
            .filter(|cell| self.seen(cell).guess.handwritten < -3.0);
        if printed.len() < fewest_clues(self.rules) / 2 {
            // There is no print. Two pens may still tell the copied clues from the rest.
            let black = self
                .all()
                .filter(|cell| colourfulness(tint(self.seen(cell))) < 0.1);
            let pens = [black, self.all() - black];
            let has_two_pens = pens.iter().all(|pen| pen.len() >= 3);
            let copied = pens
                .into_iter()
                .filter(|_| has_two_pens)
                .chain([self.all()]);
            let clues = copied
                .filter(|cells| cells.len() <= MOST_CLUES)
                .find(|&cells| self.is_puzzle(cells));
            // The clues may also be in a font that looks written. They are then the black digits.
            let likeliest = if has_two_pens && black.len() >= fewest_clues(self.rules) {
                black
            } else {
                self.all()
            };
            return Split {
                givens: clues.unwrap_or(likeliest),
                is_unclear: clues.is_none() && self.all().len() > MOST_CLUES,
            };
        }
        // A pen's colour differs from the print's, which settles a digit whose shape could be either.
        let [print, pen] =
            [printed, written].map(|cells| median(cells.iter().map(|cell| tint(self.seen(cell)))));
        by_odds(&|cell| {
            let nearer_the_pen = distance(tint(cell), print) - distance(tint(cell), pen);
            cell.guess.handwritten + 1.5 + (15.0 * nearer_the_pen).clamp(-6.0, 6.0)
        })
    }
}

/// None of the cells, unless that gap in their strengths is too wide for chance.
fn below_the_widest_gap(cells: CellSet, strength: impl Fn(Cell) -> f32) -> CellSet {
    let mut strengths = Vec::from_iter(cells.iter().map(&strength));
    strengths.sort_by(f32::total_cmp);
    let widest = strengths
        .windows(2)
        .max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    match widest {
        Some(&[below, above]) if above > 1.18 * below => {
            cells.filter(|cell| strength(cell) <= below)
        }
        _ => CellSet::EMPTY,
    }
}

/// Few published puzzles have more, so a grid with more has probably been played on.
const MOST_CLUES: usize = 45;

fn colourfulness([r, g, b]: [f32; 3]) -> f32 {
    r.max(g).max(b) - r.min(g).min(b)
}
