use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::app::KeyHint;
use crate::app::dialogs::Share;
use crate::format::printable;
use crate::view::canvas::{Canvas, cut_into_lines};
use crate::view::window::{self, List};

/// Not every terminal passes a copy on, so the text is there to select, with no frame beside it.
pub fn share(canvas: &mut Canvas<'_>, share: &Share, hints: Vec<KeyHint>) {
    let faint = canvas.theme.faint;
    let width = canvas.area().width;
    let lines_of = |text: &str| cut_into_lines(&printable(text), width, Style::new());
    let longest = share.offers.iter().map(|offer| lines_of(&offer.text).len());
    let count = share.offers.len() as u16;
    let rows = u16::try_from(longest.max().unwrap_or(0)).unwrap_or(u16::MAX);
    let inside = window::open_band(canvas, "Share", rows.saturating_add(count + 1), hints);
    let [area, under] = inside.layout(&Layout::vertical([Length(count), Fill(1)]).spacing(1));

    let name_width = share.offers.iter().map(|offer| offer.name.len()).max();
    let list = List {
        count: share.offers.len(),
        selected: Some(share.selected),
        viewport: &share.viewport,
        columns: &[
            Length(1),
            Length(name_width.unwrap_or(0) as u16 + 1),
            Fill(1),
        ],
    };
    list.draw(canvas, area, |index| {
        let offer = &share.offers[index];
        Row::new([
            (index + 1).to_string().into(),
            offer.name.into(),
            Span::styled(offer.detail, faint),
        ])
    });

    let mut lines = lines_of(&share.offers[share.selected].text);
    if lines.len() > under.height.into() {
        lines.truncate(usize::from(under.height).saturating_sub(1));
        lines.push(Line::styled("… cut off here, but copied whole", faint));
    }
    canvas.lines(under, &lines);
}
