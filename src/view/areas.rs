//! Where the grid, the panel and the bars go at each size of screen.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect, Size};

use super::geometry::Geometry;

pub const SMALLEST: Size = Size::new(40, 16);
/// Room for row numbers on the left of the grid, and for box names on its right.
pub const LEFT_MARGIN: u16 = 3;
const RIGHT_MARGIN: u16 = 7;
const NARROWEST_PANEL: u16 = 31;
const WIDEST_PANEL: u16 = 44;
/// A panel with fewer rows shows only a brief of itself.
const FULL_PANEL_ROWS: u16 = 10;

/// From the largest down, each with the rows that it needs under it when no panel fits beside it.
const GEOMETRIES: [(Geometry, u16); 4] = [
    (Geometry::new(7, 3, true), FULL_PANEL_ROWS + 2),
    (Geometry::new(5, 3, true), FULL_PANEL_ROWS + 2),
    (Geometry::new(3, 1, true), 2),
    (Geometry::BARE, 2),
];

pub struct Areas {
    pub header: Rect,
    /// Between the header and the footer. Messages rise from its last row.
    pub body: Rect,
    pub footer: Rect,
    pub geometry: Geometry,
    /// The top left corner of the grid's own frame.
    pub grid: Position,
    /// The row of the column numbers. On a short screen it is the frame's top line.
    pub numbers_y: u16,
    pub panel: Rect,
}

impl Areas {
    /// None if the screen is too small.
    pub fn new(screen: Rect) -> Option<Self> {
        if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
            return None;
        }
        let [header, room, footer] =
            screen.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        let inset = |area: Rect| area.inner(Margin::new(1, 0));
        GEOMETRIES.into_iter().find_map(|(geometry, rows_under)| {
            let grid = geometry.size();
            // One row is for the message.
            let spare_rows = room.height.checked_sub(grid.height + 1)?;
            let numbers = u16::from(spare_rows > 0 || !geometry.is_ruled);
            let size = Size::new(
                LEFT_MARGIN + grid.width + RIGHT_MARGIN,
                grid.height + numbers,
            );
            let (board, panel) = match room.width.checked_sub(size.width)? {
                spare if spare >= NARROWEST_PANEL + 2 => side_by_side(room, size),
                _ if spare_rows >= rows_under => stacked(room, size),
                _ => return None,
            };
            Some(Self {
                header: inset(header),
                body: inset(room),
                footer: inset(footer),
                geometry,
                grid: Position::new(board.x + LEFT_MARGIN, board.y + numbers),
                numbers_y: board.y,
                panel,
            })
        })
    }

    pub fn has_full_panel(&self) -> bool {
        self.panel.height >= FULL_PANEL_ROWS
    }
}

/// The board with its margins, and the panel on its right.
fn side_by_side(room: Rect, board: Size) -> (Rect, Rect) {
    let [room, _message] = room.layout(&Layout::vertical([Fill(1), Length(1)]));
    let [room, _edge] = room.layout(&Layout::horizontal([Fill(1), Length(1)]));
    let columns = Layout::horizontal([Length(board.width), Max(WIDEST_PANEL)])
        .spacing(1)
        .flex(Flex::Center);
    let [board, panel] = centred_rows(room, board.height).layout(&columns);
    let [_numbers, panel] = panel.layout(&Layout::vertical([Length(1), Fill(1)]));
    (board, panel)
}

/// The board with its margins, and the panel under it.
fn stacked(room: Rect, board: Size) -> (Rect, Rect) {
    let gap = u16::from(room.height - board.height > FULL_PANEL_ROWS);
    let [above, below] =
        room.layout(&Layout::vertical([Length(board.height), Fill(1)]).spacing(gap));
    let [left, board] = above.layout(&Layout::horizontal([
        Length((room.width - board.width) / 2),
        Length(board.width),
    ]));
    let [_, panel, _] = below.layout(&Layout::horizontal([
        Length(left.width + 1),
        Fill(1),
        Length(1),
    ]));
    (board, panel)
}

/// A spare row goes below, where ratatui's own centring would put it above.
fn centred_rows(area: Rect, height: u16) -> Rect {
    let above = area.height.saturating_sub(height) / 2;
    let [_, rows] = area.layout(&Layout::vertical([Length(above), Length(height)]));
    rows
}
