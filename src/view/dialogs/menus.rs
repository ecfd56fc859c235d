//! The windows that are a short list to choose from: a menu, the commands, and the ways to share.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;
use unicode_width::UnicodeWidthStr;

use crate::app::dialogs::{Menu, MenuItem, Palette, Share};
use crate::app::{Command, Context, KeyHint};
use crate::format::printable;
use crate::view::canvas::{Canvas, cut_into_lines, wrapped};
use crate::view::window::{self, List};

/// The frame, the pointer, the number and the gaps.
const OTHER_COLUMNS: u16 = 11;

/// A longer menu scrolls.
const MOST_ROWS: usize = 14;

/// In a narrow window, only the selected item has its detail shown, under the list.
pub fn menu(canvas: &mut Canvas<'_>, menu: &Menu, hints: Vec<KeyHint>) {
    let (faint, accent) = (canvas.theme.faint, canvas.theme.accent);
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
    let is_narrow = width < wanted && detail_width > 0;
    let detail_of =
        |item: &MenuItem| wrapped(&item.detail, window::text_width(canvas, width), faint);
    let detail = detail_of(&menu.items[menu.selected]);
    let detail_rows = menu
        .items
        .iter()
        .map(|item| detail_of(item).len())
        .max()
        .filter(|_| is_narrow);
    let count = menu.items.len().min(MOST_ROWS) as u16;
    let rows = count + detail_rows.map_or(0, |rows| rows as u16 + 1);
    let inside = window::open(canvas, &menu.title, width, rows, hints);
    let [area, _, under] = inside.layout(&Layout::vertical([
        Fill(1),
        Length(u16::from(is_narrow)),
        Length(detail_rows.unwrap_or(0) as u16),
    ]));

    let bar_width = u16::from(menu.items.len() > area.height.into());
    let [area, bar] = area.layout(&Layout::horizontal([Fill(1), Length(bar_width)]));
    if !bar.is_empty() {
        window::scrollbar(canvas, bar, menu.items.len(), menu.selected);
    }
    let list = List {
        count: menu.items.len(),
        selected: Some(menu.selected),
        viewport: &menu.viewport,
        has_focus: true,
        columns: &[Length(2), Length(name_width + 1), Fill(1)],
    };
    list.draw(canvas, area, |index| {
        let item = &menu.items[index];
        let detail = if is_narrow { "" } else { &item.detail };
        Row::new([
            Span::styled(String::from_iter(menu.key_of(index)), accent),
            item.name.as_str().into(),
            Span::styled(detail, faint),
        ])
    });
    canvas.lines(under, &detail);
}

/// The frame, the pointer and the gaps.
const PALETTE_MARGINS: u16 = 8;
/// Room for any name with the longest name of a key, `Shift+Right`.
const NARROWEST_PALETTE: u16 = 36;
const MOST_LISTED: usize = 12;
const NAME: u16 = 18;
const HELP: u16 = 28;

pub fn palette(canvas: &mut Canvas<'_>, context: &Context, palette: &Palette, hints: Vec<KeyHint>) {
    let theme = canvas.theme;
    let commands = palette.matches();
    let keys_of = |command: Command| context.keymap.label(command);
    let widest_keys = Command::all().map(|command| keys_of(command).width()).max();
    let wanted = PALETTE_MARGINS + NAME + HELP + widest_keys.unwrap_or(0) as u16;
    let narrowest = NARROWEST_PALETTE.min(canvas.area().width);
    let width = window::width_beside_board(canvas, wanted, &hints).max(narrowest);
    let has_help = width == wanted;
    let listed = commands.len().clamp(1, MOST_LISTED) as u16;
    // In a narrow window, only the selected command is described, under the list.
    let help_rows = if has_help { 0 } else { 2 };
    let inside = window::open(canvas, "Commands", width, 2 + listed + help_rows, hints);
    let [field, area, under] =
        inside.layout(&Layout::vertical([Length(2), Fill(1), Length(help_rows)]));
    window::text_field(canvas, field, &palette.field, "type to search");
    if let Some((command, row)) = commands.get(palette.selected).zip(under.rows().next_back()) {
        canvas.line(row, &Line::styled(command.help(), theme.faint));
    }

    if commands.is_empty() {
        canvas.line(area, &Line::styled("  No such command", theme.faint));
    }

    let list = List {
        count: commands.len(),
        selected: Some(palette.selected),
        viewport: &palette.viewport,
        has_focus: palette.is_choosing,
        columns: &[Fill(1)],
    };
    list.draw(canvas, area, |index| {
        let command = commands[index];
        let name = format!("{:1$} ", command.name(), NAME.into());
        let help = if has_help {
            format!("{:1$} ", command.help(), HELP.into())
        } else {
            String::new()
        };
        // Where a command's keys do not all fit, the later ones are left out whole.
        let room = usize::from(area.width).saturating_sub(2 + name.len() + help.len());
        let mut keys = keys_of(command);
        while keys.width() > room {
            keys.truncate(keys.rfind(' ').unwrap_or(0));
        }
        Row::new([Line::from_iter([
            name.into(),
            Span::styled(help, theme.faint),
            Span::styled(keys, theme.accent),
        ])])
    });
}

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
        has_focus: true,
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
