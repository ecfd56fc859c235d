//! The names of rows, columns and boxes, each with a sign that points at its unit.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::areas::{Areas, LEFT_MARGIN};
use super::board_view::{BoardView, Sign};
use super::canvas::Canvas;
use crate::app::Target;
use crate::board::{Cell, Unit, UnitKind};

/// Each for a broken unit, and for one to look at.
const POINTS_RIGHT: [char; 2] = ['▶', '▷'];
const POINTS_DOWN: [char; 2] = ['▼', '▽'];
const POINTS_UP: [char; 2] = ['▲', '△'];

struct Place {
    at: Position,
    word: &'static str,
    pointers: [char; 2],
}

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, view: &BoardView) {
    for unit in Unit::all() {
        if let Some(place) = place_of(unit, areas) {
            name(canvas, view, unit, &place);
        }
    }
}

fn place_of(unit: Unit, areas: &Areas) -> Option<Place> {
    let diagonal = areas
        .geometry
        .centre_of(areas.grid, Cell::from_index(unit.index() * 10));
    let (x, y, pointers) = match unit.kind() {
        UnitKind::Row => (areas.grid.x - LEFT_MARGIN, diagonal.y, POINTS_RIGHT),
        UnitKind::Column => (diagonal.x - 1, areas.numbers_y, POINTS_DOWN),
        UnitKind::Box => return place_of_box(unit, areas),
    };
    Some(Place {
        at: Position::new(x, y),
        word: "",
        pointers,
    })
}

/// In the line under the box. Without a frame the last band has none, and shares the line above it.
fn place_of_box(unit: Unit, areas: &Areas) -> Option<Place> {
    let geometry = areas.geometry;
    let first = unit.cells().first()?;
    let top_left = geometry.area_of(areas.grid, first);
    let bottom_middle = geometry.area_of(areas.grid, first.offset(2, 1)?);
    let middle = bottom_middle.x + bottom_middle.width / 2;
    let (x, y, word, pointers) = match (geometry.across.has(9), first.row()) {
        (true, _) => (middle - 2, bottom_middle.bottom(), "box", POINTS_UP),
        (false, _) if !geometry.across.has(3) => return None,
        (false, 6) => (middle + 1, top_left.y - 1, "b", POINTS_DOWN),
        (false, _) => (top_left.x, bottom_middle.bottom(), "b", POINTS_UP),
    };
    Some(Place {
        at: Position::new(x, y),
        word,
        pointers,
    })
}

fn name(canvas: &mut Canvas<'_>, view: &BoardView, unit: Unit, place: &Place) {
    let theme = canvas.theme;
    let [solid, hollow] = place.pointers;
    let is_broken = view.broken_units().contains(&unit);
    let has_cursor = view
        .cursor
        .is_some_and(|cursor| unit.cells().contains(cursor));
    let plain = if has_cursor {
        theme.accent
    } else {
        theme.faint
    };
    let ([before, after], style) = match view.unit_sign(unit) {
        Some(sign) => {
            let style = match sign {
                Sign::Found => theme.found,
                Sign::Missed => theme.missed,
                _ => theme.flagged,
            };
            (sign.brackets().unwrap_or([' '; 2]), style.bold())
        }
        // Red ink would be lost where a red band crosses the name.
        None if is_broken && unit.kind() == UnitKind::Box => {
            ([solid, ' '], theme.failure.patch(theme.broken))
        }
        None if is_broken => ([solid, ' '], theme.failure),
        None if view.lit.contains(&unit) => ([hollow, ' '], theme.accent),
        None if unit.kind() != UnitKind::Box => ([' '; 2], plain),
        None if view.names_boxes => ([hollow, ' '], plain),
        None => return,
    };
    let number = char::from(b'1' + unit.index() as u8);
    // A box's name lies on a line, and must not cut a red band that crosses it.
    let after = Some(after).filter(|&after| after != ' ' || unit.kind() != UnitKind::Box);
    let glyphs = [before]
        .into_iter()
        .chain(place.word.chars())
        .chain([number])
        .chain(after);
    let plain_ink = Style {
        bg: None,
        ..Style::reset()
    };
    let area = canvas.text(place.at.x, place.at.y, glyphs, plain_ink.patch(style));
    canvas.hit(area, Target::Unit(unit));
}
