//! What dialogs are drawn with: a framed window, a text field, a list, and a board in small.

use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Borders, HighlightSpacing, Padding, Row, Table, TableState,
};
use unicode_width::UnicodeWidthChar;

use super::bars;
use super::canvas::Canvas;
use super::geometry::Geometry;
use super::grid::Grid;
use super::picture::Picture;
use crate::app::parts::{TextField, Viewport};
use crate::app::{Hint, Target};
use crate::board::Board;
use crate::format::printable;
use crate::rules;

pub const USUAL_WIDTH: u16 = 64;

/// Opens a window with its keys at the foot, and gives the room above them, up to `rows` rows.
pub fn open(canvas: &mut Canvas<'_>, title: &str, width: u16, rows: u16, hints: Vec<Hint>) -> Rect {
    let frame = Block::bordered().padding(Padding::horizontal(1));
    open_in(frame, canvas, title, width, rows, hints)
}

/// A window across the whole screen with no sides, whose text the terminal can select cleanly.
pub fn open_band(canvas: &mut Canvas<'_>, title: &str, rows: u16, hints: Vec<Hint>) -> Rect {
    let frame = Block::new().borders(Borders::TOP | Borders::BOTTOM);
    open_in(frame, canvas, title, canvas.area().width, rows, hints)
}

fn open_in(
    frame: Block<'_>,
    canvas: &mut Canvas<'_>,
    title: &str,
    width: u16,
    rows: u16,
    hints: Vec<Hint>,
) -> Rect {
    let theme = canvas.theme;
    let screen = canvas.area();
    // Nothing under the window takes clicks, and the footer's keys do not work.
    canvas.forget_hits();
    canvas.clear(screen.rows().next_back().unwrap_or_default());

    let outer = screen.centered(Length(width), Length(rows.saturating_add(4)));
    let frame = frame
        .border_type(BorderType::Rounded)
        .border_style(theme.heavy_line)
        .title(Span::styled(format!(" {title} "), theme.accent));
    let [inside, foot] = frame
        .inner(outer)
        .layout(&Layout::vertical([Fill(1), Length(1)]).spacing(1));
    canvas.clear(outer);
    canvas.render(frame, outer);
    bars::hints(canvas, foot, hints);
    inside
}

/// The columns that text has in a window of this width.
pub fn text_width(canvas: &Canvas<'_>, width: u16) -> u16 {
    width.min(canvas.area().width).saturating_sub(4)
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
    canvas.place_caret(area.x + 2 + caret as u16, area.y);
}

/// A list in columns, of which only the rows on screen are ever made. Each takes clicks.
pub struct List<'a> {
    pub count: usize,
    pub selected: Option<usize>,
    pub viewport: &'a Viewport,
    pub columns: &'a [Constraint],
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
        }
    }
}

/// Draws a board if it fits, and gives the room under it.
pub fn preview(canvas: &mut Canvas<'_>, area: Rect, board: &Board) -> Rect {
    let geometry = Geometry::BARE;
    if area.height < geometry.size().height {
        return area;
    }
    let [grid, under] = area.layout(&Layout::vertical([Length(geometry.size().height), Fill(1)]));
    let picture = Picture::new(board.clone(), &rules::conflicts(board.digits()));
    canvas.render(
        Grid {
            picture: &picture,
            geometry,
            theme: canvas.theme,
        },
        grid,
    );
    under
}

/// The room for a list, and beside it that for a preview if the list then keeps this many columns.
pub fn list_and_preview(area: Rect, narrowest_list: u16) -> (Rect, Option<Rect>) {
    let columns = Layout::horizontal([Fill(1), Length(Geometry::BARE.size().width)]).spacing(2);
    match area.layout(&columns) {
        [list, preview] if list.width >= narrowest_list => (list, Some(preview)),
        _ => (area, None),
    }
}
