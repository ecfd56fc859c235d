//! A killer's cages on the grid. A solid line is the border of a cage, and a heavy one that of a box. So a box's
//! border is dashed where it runs through a cage, and there is no other line in a cage. A sum stands on the line
//! above its cage's first cell.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::board_view::BoardView;
use super::canvas::Canvas;
use super::geometry::Geometry;
use super::marks::small_digits;
use crate::board::{Cell, RegionKind, Rules};

/// What lies between two neighbours, of which either may be off the board. The strongest line comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Border,
    InACage,
    /// Neither has a cage.
    Free,
}

impl Edge {
    /// Where there are no cages, every line is solid.
    pub fn between(rules: &Rules, cells: Option<(Cell, Cell)>) -> Self {
        match cells
            .filter(|_| rules.is_killer())
            .map(|(one, other)| (rules.cage_of(one), rules.cage_of(other)))
        {
            Some((None, None)) => Self::Free,
            Some((one, other)) if one == other => Self::InACage,
            _ => Self::Border,
        }
    }

    /// The line between two rows, and that between two columns.
    pub fn glyphs(self, is_heavy: bool) -> [char; 2] {
        match (self, is_heavy) {
            (Self::Border, true) => ['━', '┃'],
            (Self::Border, false) => ['─', '│'],
            (Self::InACage | Self::Free, true) => ['╍', '╏'],
            (Self::InACage, false) => [' ', ' '],
            (Self::Free, false) => ['┈', '┊'],
        }
    }
}

/// With no line above the cell, the sum stands small on its left, over the border that is always there.
pub fn draw_sums(canvas: &mut Canvas<'_>, geometry: Geometry, grid: Position, view: &BoardView) {
    let (theme, rules) = (canvas.theme, view.board.rules());
    for (cage, region) in rules
        .cages()
        .iter()
        .zip(rules.regions_of_kind(RegionKind::Cage))
    {
        let ink = Style::new().not_dim();
        for (cell, (right, glyph)) in cage
            .cells
            .iter()
            .flat_map(|cell| [(-1, '╱'), (1, '╲')].map(|way| (cell, way)))
        {
            if geometry.is_ruled() && cage.is_joined_at_the_corner(cell, right) {
                let area = geometry.area_of(grid, cell);
                canvas.put(
                    if right < 0 { area.x - 1 } else { area.right() },
                    area.bottom(),
                    glyph,
                    ink.patch(theme.sum),
                );
            }
        }
        let Some(sum) = cage.sum else {
            continue;
        };
        let is_broken = view.broken_regions().contains(&region);
        let style = ink.patch(if is_broken {
            theme.failure.patch(theme.broken)
        } else if view.sums_in_question.contains(cage.corner()) {
            theme.sum.reversed()
        } else {
            theme.sum
        });
        let area = geometry.area_of(grid, cage.corner());
        if geometry.is_ruled() {
            let sign = (is_broken && theme.has_signs).then_some('!');
            canvas.text(
                area.x,
                area.y - 1,
                sum.to_string().chars().chain(sign),
                style,
            );
        } else {
            let glyphs = small_digits(sum.into());
            canvas.text(
                (area.x + 1).saturating_sub(glyphs.len() as u16),
                area.y,
                glyphs.into_iter(),
                style,
            );
        }
    }
}
