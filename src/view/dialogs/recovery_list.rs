//! This file draws the list of the unsaved and discarded work that can be recovered.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Span;
use ratatui::widgets::Row;

use crate::app::parts::RecoveryList;
use crate::app::{KeyHint, ago, count_of, file_name};
use crate::format::printable;
use crate::store::{CopyStatus, DAYS_DISCARDED, RecoverableWork};
use crate::view::canvas::{Canvas, shortened, wrapped};
use crate::view::geometry::Geometry;
use crate::view::window::{self, List};

const WIDTH: u16 = 80;
const NARROWEST_LIST: u16 = 36;
const DETAIL_ROWS: u16 = 3;
const AGE: u16 = 14;
const STANDING: u16 = 9;

pub fn recovery_list(canvas: &mut Canvas<'_>, recoverable: &RecoveryList, hints: Vec<KeyHint>) {
    let theme = canvas.theme;
    let preview_rows = Geometry::BARE.size().height;
    let list_rows = if window::has_room_for_preview(canvas, NARROWEST_LIST) {
        preview_rows
    } else {
        recoverable.items.len().min(preview_rows.into()) as u16
    };
    let rows = list_rows + 1 + DETAIL_ROWS;
    let inside = window::open(canvas, "Work to recover", WIDTH, rows, hints);
    let [above, detail] =
        inside.layout(&Layout::vertical([Fill(1), Length(DETAIL_ROWS)]).spacing(1));
    let (list_area, preview_area) = window::list_and_preview(above, NARROWEST_LIST);

    let name_width = list_area.width.saturating_sub(AGE + STANDING + 4);
    let list = List {
        count: recoverable.items.len(),
        selected: Some(recoverable.selected),
        viewport: &recoverable.viewport,
        has_focus: true,
        columns: &[Length(name_width), Length(AGE), Length(STANDING)],
    };
    list.draw(canvas, list_area, |index| {
        let work = &recoverable.items[index];
        let name = work.file().map_or_else(|| "untitled".into(), file_name);
        let status = match work.status {
            CopyStatus::Unsaved => Span::styled("unsaved", theme.warning),
            CopyStatus::Discarded => Span::styled("discarded", theme.faint),
            CopyStatus::MaybeInUse => Span::styled("in use?", theme.faint),
        };
        Row::new([
            shortened(&name, name_width.into()).into(),
            ago(work.age).into(),
            status,
        ])
    });

    let selected = &recoverable.items[recoverable.selected];
    if let Some((area, record)) = preview_area.zip(selected.preview()) {
        window::preview(canvas, area, &record.board);
    }
    canvas.lines(
        detail,
        &wrapped(&described(selected), detail.width, theme.faint),
    );
}

fn described(work: &RecoverableWork) -> String {
    let what = if work.is_of_unfinished_save() {
        "A save that was cut short".into()
    } else {
        format!("Work on {}", count_of(work.board_count(), "board"))
    };
    let place = match work.file() {
        Some(file) => format!("in {}", printable(&file.to_string_lossy())),
        None => "with no file".into(),
    };
    let remark = match work.status {
        CopyStatus::Unsaved => String::new(),
        CopyStatus::Discarded => format!(" Discarded work is kept for {DAYS_DISCARDED} days."),
        CopyStatus::MaybeInUse => " Its editor may still be running.".into(),
    };
    format!("{what}, {place}.{remark}")
}
