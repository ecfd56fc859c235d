use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Span;
use ratatui::widgets::Row;

use crate::app::KeyHint;
use crate::app::dialogs::{Menu, MenuItem};
use crate::view::canvas::{Canvas, wrapped};
use crate::view::window::{self, List};

/// The frame, the pointer, the number and the gaps.
const OTHER_COLUMNS: u16 = 10;

/// In a narrow window, only the selected item has its detail shown, under the list.
pub fn menu(canvas: &mut Canvas<'_>, menu: &Menu, hints: Vec<KeyHint>) {
    let faint = canvas.theme.faint;
    let name_width = menu
        .items
        .iter()
        .map(|item| item.name.len())
        .max()
        .unwrap_or(0) as u16;
    let detail_width = menu
        .items
        .iter()
        .map(|item| item.detail.len())
        .max()
        .unwrap_or(0) as u16;
    let wanted = name_width + detail_width + OTHER_COLUMNS;
    let width = window::width_beside_board(canvas, wanted, &hints);
    let is_narrow = width < wanted;
    let detail_of =
        |item: &MenuItem| wrapped(&item.detail, window::text_width(canvas, width), faint);
    let detail = detail_of(&menu.items[menu.selected]);
    let detail_rows = menu
        .items
        .iter()
        .map(|item| detail_of(item).len())
        .max()
        .filter(|_| is_narrow);
    let count = menu.items.len() as u16;
    let rows = count + detail_rows.map_or(0, |rows| rows as u16 + 1);
    let inside = window::open(canvas, &menu.title, width, rows, hints);
    let [area, _, under] = inside.layout(&Layout::vertical([
        Length(count),
        Length(u16::from(is_narrow)),
        Fill(1),
    ]));

    let list = List {
        count: menu.items.len(),
        selected: Some(menu.selected),
        viewport: &menu.viewport,
        columns: &[Length(1), Length(name_width + 1), Fill(1)],
    };
    list.draw(canvas, area, |index| {
        let item = &menu.items[index];
        let detail = if is_narrow { "" } else { &item.detail };
        Row::new([
            (index + 1).to_string().into(),
            item.name.as_str().into(),
            Span::styled(detail, faint),
        ])
    });
    canvas.lines(under, &detail);
}
