use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::app::Hint;
use crate::app::dialogs::Menu;
use crate::view::canvas::Canvas;
use crate::view::window::{self, List, USUAL_WIDTH};

/// In a narrow window, only the selected item has its detail shown, under the list.
pub fn menu(canvas: &mut Canvas<'_>, menu: &Menu, hints: Vec<Hint>) {
    let faint = canvas.theme.faint;
    let is_narrow = canvas.area().width < USUAL_WIDTH;
    let count = menu.items.len() as u16;
    let rows = if is_narrow { count + 2 } else { count };
    let inside = window::open(canvas, &menu.title, USUAL_WIDTH, rows, hints);
    let [area, _, under] = inside.layout(&Layout::vertical([Length(count), Fill(1), Fill(1)]));

    let name_width = menu
        .items
        .iter()
        .map(|item| item.name.len())
        .max()
        .unwrap_or(0);
    let list = List {
        count: menu.items.len(),
        selected: Some(menu.selected),
        viewport: &menu.viewport,
        columns: &[Length(1), Length(name_width as u16 + 1), Fill(1)],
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
    canvas.line(
        under,
        &Line::styled(&menu.items[menu.selected].detail, faint),
    );
}
