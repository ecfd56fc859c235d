//! The pencil marks of one cell, with what a hint says of each.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::board_view::{BoardView, Role, Sign};
use super::canvas::Canvas;
use crate::board::{Cell, Digit, DigitSet};

pub const SUPERSCRIPTS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// What stands before corner marks where their size and place do not tell them from candidates.
const CORNER_SIGN: char = '`';

/// The styles that can be read on one cell's ground.
pub struct Inks {
    pub mark: Style,

    pub pattern: Style,
    pub highlight: Style,
}

pub struct Marks<'a> {
    pub view: &'a BoardView,
    pub cell: Cell,
    pub area: Rect,
    pub inks: Inks,
}

impl Marks<'_> {
    /// Each digit in a place of its own, at full size. If `could_pass_for_a_digit`, a lone mark has a dot
    /// in the places beside it.
    pub fn in_places(&self, canvas: &mut Canvas<'_>, could_pass_for_a_digit: bool) {
        let (marks, corners) = (
            self.view.board.marks(self.cell),
            self.view.board.corner_marks(self.cell),
        );
        if !corners.is_empty() {
            return self.with_corners(canvas, corners);
        }
        if let Some(lone) = marks.only().filter(|_| could_pass_for_a_digit) {
            let is_beside = |other: &Digit| {
                other.index().abs_diff(lone.index()) == 1
                    && self.place_of(*other).y == self.place_of(lone).y
            };
            for Position { x, y } in Digit::all()
                .filter(is_beside)
                .map(|other| self.place_of(other))
            {
                canvas.put(x, y, '·', self.inks.mark);
            }
        }
        for digit in marks.iter() {
            let Position { x, y } = self.place_of(digit);
            let style = self.style_of(digit, canvas);
            canvas.put(x, y, char::from(digit.to_ascii()), style);
            if self.view.role(self.cell, digit) == Some(Role::Removed) {
                // Where marks touch, the cross takes the place of the one that goes.
                canvas.put(x - u16::from(pitch(self.area) > 1), y, '×', style);
            }
        }
    }

    /// Corner marks are small, and take the first line. The candidates stand under them.
    fn with_corners(&self, canvas: &mut Canvas<'_>, corners: DigitSet) {
        let (area, marks) = (self.area, self.view.board.marks(self.cell));
        // ASCII has no small digits.
        let lead = canvas.is_ascii.then_some(CORNER_SIGN);
        self.packed(canvas, area, lead, corners, true);
        if area.height == 2 {
            return self.packed(
                canvas,
                Rect {
                    y: area.y + 1,
                    ..area
                },
                None,
                marks,
                false,
            );
        }
        let under = Rect {
            y: area.bottom() - 2,
            height: 2,
            ..area
        };
        for digit in marks.iter() {
            let (Position { x, y }, style) = (place_of(under, digit), self.style_of(digit, canvas));
            canvas.put(x, y, char::from(digit.to_ascii()), style);
        }
    }

    /// Digits side by side, on the first line of `area`. If they do not all fit, the highlighted one is among those
    /// that show. Small ones stand at the left, and others in the middle.
    fn packed(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        lead: Option<char>,
        digits: DigitSet,
        are_small: bool,
    ) {
        let room = usize::from(area.width) - usize::from(lead.is_some());
        let mut shown = Vec::from_iter(digits.iter());
        let is_cut = shown.len() > room;
        if is_cut {
            shown.sort_by_key(|&digit| self.view.highlighted != Some(digit));
            shown.truncate(room - 1);
        }
        let glyph = |digit: Digit| {
            (
                if are_small {
                    SUPERSCRIPTS[digit.index()]
                } else {
                    char::from(digit.to_ascii())
                },
                self.style_of(digit, canvas),
            )
        };
        let sign = |glyph| (glyph, self.inks.mark);
        let glyphs = Vec::from_iter(
            lead.map(sign)
                .into_iter()
                .chain(shown.into_iter().map(glyph))
                .chain(is_cut.then(|| sign('…'))),
        );
        let indent = if are_small {
            0
        } else {
            (area.width - glyphs.len() as u16) / 2
        };
        for (x, (glyph, style)) in (area.x + indent..).zip(glyphs) {
            canvas.put(x, area.y, glyph, style);
        }
    }

    /// The marks that fit in three columns, in small digits. The highlighted one is never left out, and a
    /// hint's are shown alone. Up to `room` marks are shown whole.
    pub fn in_a_row(&self, canvas: &mut Canvas<'_>, room: usize, ends_in_a_sign: bool) {
        let Self {
            view, cell, area, ..
        } = *self;
        let (marks, corners) = (view.board.marks(cell), view.board.corner_marks(cell));
        if !corners.is_empty() {
            // The panel has the candidates of the cursor's cell, for which there is no room here.
            self.packed(canvas, area, Some(CORNER_SIGN), corners, true);
            if !marks.is_empty() {
                canvas.put(area.right() - 1, area.y, '…', self.inks.mark);
            }
            return;
        }
        let with_role = |is_wanted: fn(Role) -> bool| -> DigitSet {
            let has_it = |&digit: &Digit| view.role(cell, digit).is_some_and(is_wanted);
            marks.iter().filter(has_it).collect()
        };
        let of_hint = with_role(|_| true);
        let removed = with_role(|role| role == Role::Removed);
        let (lead, digits, room) = match view.cell_sign(cell) {
            // A sum may remove most of a cell's candidates, and then those that stay say more.
            Some(Sign::Removal) if removed.len() > 2 && (marks - removed).len() <= 3 => {
                (None, marks - removed, 3)
            }
            Some(Sign::Removal) => (Some('×'), removed, 2),
            Some(Sign::Pattern) if of_hint.len() < 3 => (Some('*'), of_hint, 2),
            _ if !of_hint.is_empty() => (None, of_hint, 3),
            _ => (None, marks, room),
        };
        let mut shown: Vec<Digit> = digits.iter().collect();
        let is_cut = shown.len() > room;
        if is_cut {
            shown.sort_by_key(|&digit| view.highlighted != Some(digit));
            shown.truncate(if lead.is_some() || ends_in_a_sign {
                1
            } else {
                2
            });
        }
        let small = |digit: Digit| (SUPERSCRIPTS[digit.index()], self.style_of(digit, canvas));
        let sign = |glyph| (glyph, self.inks.mark);
        let glyphs: Vec<_> = lead
            .map(sign)
            .into_iter()
            .chain(shown.into_iter().map(small))
            .chain(is_cut.then(|| sign('…')))
            .collect();
        for (x, (glyph, style)) in (area.x..).zip(glyphs) {
            canvas.put(x, area.y, glyph, style);
        }
    }

    fn style_of(&self, digit: Digit, canvas: &Canvas<'_>) -> Style {
        let theme = canvas.theme;
        match self.view.role(self.cell, digit) {
            Some(Role::Pattern) => self.inks.pattern,
            Some(Role::On) => theme.on.not_dim(),
            Some(Role::Off) => theme.off.not_dim(),
            Some(Role::Removed) => theme.removed.not_dim(),
            None if self.view.highlighted == Some(digit) => self.inks.highlight,
            None => self.inks.mark,
        }
    }

    fn place_of(&self, digit: Digit) -> Position {
        place_of(self.area, digit)
    }
}

pub fn small_digits(number: usize) -> Vec<char> {
    let small = |byte| Digit::from_ascii(byte).map_or('⁰', |digit| SUPERSCRIPTS[digit.index()]);
    number.to_string().bytes().map(small).collect()
}

/// The columns from one mark to the next.
fn pitch(cell: Rect) -> u16 {
    (cell.width - 1) / 3
}

/// Where a cell has a digit's mark: in two lines of five, or three of three.
pub fn place_of(cell: Rect, digit: Digit) -> Position {
    let index = digit.index() as u16;
    if cell.height == 2 {
        return Position::new(
            cell.x + (cell.width - 5) / 2 + index % 5,
            cell.y + index / 5,
        );
    }
    Position::new(
        cell.x + cell.width / 2 - pitch(cell) + pitch(cell) * (index % 3),
        cell.y + (cell.height - 3) / 2 + index / 3,
    )
}
