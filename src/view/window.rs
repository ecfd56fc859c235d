//! What dialogs are drawn with: a framed window, a text field, a list, and a board in small.

use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Borders, HighlightSpacing, Padding, Row, Scrollbar, ScrollbarOrientation,
    ScrollbarState, Table, TableState,
};
use unicode_width::UnicodeWidthChar;

use super::bars;
use super::board_view::BoardView;
use super::canvas::Canvas;
use super::geometry::Geometry;
use super::grid::Grid;
use crate::app::parts::{TextField, Viewport};
use crate::app::{KeyHint, Target};
use crate::board::{Board, Cell, DigitSet};
use crate::format::printable;

pub const USUAL_WIDTH: u16 = 64;
/// The frame and its padding, on both sides together.
const SIDES: u16 = 4;
/// The frame, the keys and the line above them.
const ENDS: u16 = 4;
/// A narrower window would break its sentences into scraps.
const NARROWEST: u16 = 32;

/// Opens a window with its keys at the foot, and gives the room above them, up to `rows` rows.
pub fn open(
    canvas: &mut Canvas<'_>,
    title: &str,
    width: u16,
    rows: u16,
    hints: Vec<KeyHint>,
) -> Rect {
    let frame = Block::bordered().padding(Padding::horizontal(1));
    let outer = place(canvas, Size::new(width, rows.saturating_add(ENDS)));
    open_in(frame, canvas, title, outer, hints)
}

/// A window across the whole screen with no sides, whose text the terminal can select cleanly.
pub fn open_band(canvas: &mut Canvas<'_>, title: &str, rows: u16, hints: Vec<KeyHint>) -> Rect {
    let frame = Block::new().borders(Borders::TOP | Borders::BOTTOM);
    let outer = canvas
        .area()
        .centered_vertically(Length(rows.saturating_add(ENDS)));
    open_in(frame, canvas, title, outer, hints)
}

/// For a window whose text can wrap: `wanted`, or less if that leaves more of the board in view.
pub fn width_beside_board(canvas: &Canvas<'_>, wanted: u16, hints: &[KeyHint]) -> u16 {
    let mut least = NARROWEST.max(bars::width_of(hints, 1) + SIDES);
    if least > canvas.clear_of_board.width {
        // It covers some cells either way, so its keys need not be crowded.
        least = least.max(bars::width_of(hints, 2) + SIDES);
    }
    wanted
        .min(canvas.clear_of_board.width)
        .max(least)
        .min(canvas.area().width)
}

/// Beside or under the board, or at least over as little of it as may be. A window hangs from its
/// top, so that a text field stays put while a list under it shrinks.
fn place(canvas: &Canvas<'_>, size: Size) -> Rect {
    let (screen, clear) = (canvas.area(), canvas.clear_of_board);
    let is_beside = clear.x > screen.x;
    let centre = screen.width.saturating_sub(size.width) / 2;
    let (x, y) = if is_beside && size.width <= clear.width + screen.width / 4 {
        (clear.x, clear.y + 1)
    } else if is_beside || size.height > screen.height / 2 {
        (centre, screen.y + 1)
    } else {
        (centre, clear.y)
    };
    Rect::new(x, y, size.width, size.height).clamp(screen)
}

fn open_in(
    frame: Block<'_>,
    canvas: &mut Canvas<'_>,
    title: &str,
    outer: Rect,
    hints: Vec<KeyHint>,
) -> Rect {
    let theme = canvas.theme;
    // Nothing under the window takes clicks, and the footer's keys do not work.
    canvas.forget_hits();
    canvas.clear(canvas.area().rows().next_back().unwrap_or_default());
    if canvas.clear_of_board.contains(outer.as_position()) {
        // Scraps of the panel around the window would only distract.
        canvas.clear(canvas.clear_of_board);
    }
    let frame = frame
        .border_type(BorderType::Rounded)
        .border_style(theme.heavy_line)
        .title(Span::styled(format!(" {title} "), theme.accent));
    let [inside, foot] = frame
        .inner(outer)
        .layout(&Layout::vertical([Fill(1), Length(1)]).spacing(1));
    canvas.clear(outer);
    canvas.render(frame, outer);
    bars::key_hints(canvas, foot, hints);
    canvas.focus(inside.as_position());
    inside
}

/// The columns that text has in a window of this width.
pub fn text_width(canvas: &Canvas<'_>, width: u16) -> u16 {
    width.min(canvas.area().width).saturating_sub(SIDES)
}

pub fn text_field(canvas: &mut Canvas<'_>, area: Rect, field: &TextField, placeholder: &str) {
    let (scroll, caret) = field.scroll_and_caret(usize::from(area.width).saturating_sub(3));
    let mut skipped = 0;
    let is_scrolled_off = |glyph: &char| {
        skipped += glyph.width().unwrap_or(0);
        skipped <= scroll && scroll > 0
    };
    let text = match field.text() {
        "" => Span::styled(printable(placeholder), canvas.theme.faint),
        text => printable(text)
            .chars()
            .skip_while(is_scrolled_off)
            .collect::<String>()
            .into(),
    };
    canvas.line(
        area,
        &Line::from_iter([Span::styled("› ", canvas.theme.accent), text]),
    );
    canvas.place_caret(Position::new(area.x + 2 + caret as u16, area.y));
}

/// A list in columns, of which only the rows on screen are ever made. Each takes clicks.
pub struct List<'a> {
    pub count: usize,
    pub selected: Option<usize>,
    pub viewport: &'a Viewport,
    pub columns: &'a [Constraint],
    /// False while a text field beside the list is being typed in.
    pub has_focus: bool,
}

impl List<'_> {
    pub fn draw<'r>(&self, canvas: &mut Canvas<'_>, area: Rect, row: impl Fn(usize) -> Row<'r>) {
        let shown = self
            .viewport
            .show(self.selected.unwrap_or(0), self.count, area.height.into());
        let selected = self.selected.filter(|selected| shown.contains(selected));
        let table = Table::new(shown.clone().map(row), self.columns)
            .highlight_symbol("› ")
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(Style::reset().patch(canvas.theme.cursor));
        let state =
            TableState::new().with_selected(selected.map(|selected| selected - shown.start));
        canvas.render_with(table, area, state);
        for (index, place) in shown.zip(area.rows()) {
            canvas.hit(place, Target::Item(index));
            if self.has_focus && selected == Some(index) {
                canvas.focus(place.as_position());
            }
        }
    }
}

/// Draws a board if it fits, and gives the room under it.
pub fn preview(canvas: &mut Canvas<'_>, area: Rect, board: &Board) -> Rect {
    let mut geometry = Geometry::BARE.fitted_to(board.rules().kind());
    let mut board = board.clone();
    if geometry.size().width > area.width {
        // A jigsaw has more lines, and its narrower cells then have no room for marks.
        geometry.cell.width -= 1;
        Cell::all().for_each(|cell| board.keep_marks(cell, DigitSet::EMPTY));
    }
    if area.height < geometry.size().height {
        return area;
    }
    let [grid, under] = area.layout(&Layout::vertical([Length(geometry.size().height), Fill(1)]));
    let view = BoardView::new(board.clone(), &board.violations());
    canvas.render(
        Grid {
            view: &view,
            geometry,
            font: None,
            theme: canvas.theme,
        },
        grid,
    );
    under
}

pub fn has_room_for_preview(canvas: &Canvas<'_>, narrowest_list: u16) -> bool {
    let inside = canvas.area().inner(Margin::new(SIDES / 2, 0));
    list_and_preview(inside, narrowest_list).1.is_some()
}

/// The room for a list, and beside it that for a preview if the list then keeps this many columns.
pub fn list_and_preview(area: Rect, narrowest_list: u16) -> (Rect, Option<Rect>) {
    let columns = Layout::horizontal([Fill(1), Length(Geometry::BARE.size().width)]).spacing(2);
    match area.layout(&columns) {
        [list, preview] if list.width >= narrowest_list => (list, Some(preview)),
        _ => (area, None),
    }
}

/// Where the selected row is, in a list that is longer than its window.
pub fn scrollbar(canvas: &mut Canvas<'_>, area: Rect, count: usize, selected: usize) {
    let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(Some("│"))
        .track_style(canvas.theme.thin_line)
        .thumb_symbol("┃")
        .thumb_style(canvas.theme.accent);
    canvas.render_with(bar, area, ScrollbarState::new(count).position(selected));
}
