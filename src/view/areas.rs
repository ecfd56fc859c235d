//! Where things go at each size: the grid, the panel, the message and the bars.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect, Size};

use super::geometry::{Geometry, Ruling};
use crate::board::{SudokuKind, Variant};
use crate::format::large_digits::Font;

pub const SMALLEST: Size = Size::new(40, 16);
/// Room for a row's number and its sign.
pub const LEFT_MARGIN: u16 = 3;
pub const USUAL_PANEL: u16 = 31;
/// What the grid with marks leaves of 80 columns.
const NARROW_PANEL: u16 = 21;
const WIDEST_PANEL: u16 = 44;
/// A panel with fewer rows shows only a brief of itself.
const FULL_PANEL_ROWS: u16 = 10;
const BRIEF_PANEL_ROWS: u16 = 2;

/// From the largest down.
const GEOMETRIES: [Geometry; 17] = [
    Geometry::ruled(11, 5),
    Geometry::chequered(11, 5),
    Geometry::shaded(11, 5),
    Geometry::ruled(9, 4),
    Geometry::chequered(9, 4),
    Geometry::shaded(9, 4),
    Geometry::ruled(7, 3),
    Geometry::ruled(5, 3),
    Geometry::ruled(7, 2),
    Geometry::ruled(5, 2),
    Geometry::chequered(7, 3),
    Geometry::shaded(7, 3),
    Geometry::chequered(5, 3),
    Geometry::shaded(5, 3),
    Geometry::shaded(5, 2),
    Geometry::ruled(3, 1),
    Geometry::BARE,
];

/// How digits may be drawn where cells are tall enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LargeDigits {
    Never,
    /// Without colour, a grid full of half blocks would drown the cursor.
    InStrokes,
    InStrokesOrBlocks,
}

impl LargeDigits {
    pub fn font(self, height: u16) -> Option<&'static Font> {
        let is_allowed = |font: &Font| match self {
            Self::Never => false,
            Self::InStrokes => font.has_strokes,
            Self::InStrokesOrBlocks => true,
        };
        Font::all()
            .iter()
            .find(|font| font.height == height && is_allowed(font))
    }
}

/// What a screen has to show.
#[derive(Clone, Copy)]
pub struct Needs {
    pub kind: SudokuKind,
    /// Whether room for pencil marks comes before room for the panel.
    pub marks: bool,
    /// Whether the theme has no shades, so cells need lines between them.
    pub lines: bool,
    pub large_digits: LargeDigits,
    /// The rows that the message takes, when it has the whole width of the screen.
    pub message_rows: u16,
    /// Whether the message goes with the next key, so it may lie over the footer.
    pub is_message_passing: bool,
}

pub struct Areas {
    pub header: Rect,
    /// Between the header and the footer.
    pub body: Rect,
    pub footer: Rect,
    pub geometry: Geometry,
    /// The large digits of the grid, if it has them.
    pub font: Option<&'static Font>,
    /// The top left corner of the grid's own frame.
    pub grid: Position,
    /// The row of the column numbers. On a short screen it is the frame's top line.
    pub numbers_y: u16,
    pub panel: Rect,
    /// A message stands at the foot of this, which is never over a cell.
    pub message: Rect,
    /// The room that a dialog can take without hiding the board.
    pub clear_of_board: Rect,
}

impl Areas {
    /// The areas of a screen, unless it is too small.
    pub fn new(screen: Rect, needs: Needs) -> Option<Self> {
        if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
            return None;
        }
        let fit = |geometry: Geometry, bars, needs: Needs| {
            Self::with(geometry.fitted_to(needs.kind), screen, bars, needs)
        };
        let mut geometries = GEOMETRIES.into_iter().filter(|&geometry| {
            let height = geometry.cell.height;
            // Marks need no more than three lines.
            let is_filled = height <= 3 || needs.large_digits.font(height).is_some();
            // In two lines a digit is off centre, so those are only for a board with marks. Among marks, a
            // jigsaw's borders are clearer as lines than as underlining, which is worth a smaller digit.
            let (is_ruled, is_killer) = (geometry.is_ruled(), needs.kind.has(Variant::Killer));
            let is_wanted = height != 2
                || needs.marks && (!is_ruled || is_killer || needs.kind.has(Variant::Jigsaw));
            // A killer's sums stand on the lines, wherever there is room for those.
            let is_wanted = is_wanted && (is_ruled || !is_killer || geometry == Geometry::BARE);
            is_filled && is_wanted && !(needs.lines && geometry.down.ruling == Ruling::AroundBoxes)
        });
        // A long message on a small screen takes the lines of the grid, and then the bars.
        geometries
            .find_map(|geometry| fit(geometry, [1, 1], needs))
            .or_else(|| {
                [[1, 1], [0, 1], [0, 0]]
                    .into_iter()
                    .find_map(|bars| fit(Geometry::SQUEEZED, bars, needs))
            })
            .or_else(|| {
                fit(
                    Geometry::SQUEEZED,
                    [0, 0],
                    Needs {
                        message_rows: 0,
                        ..needs
                    },
                )
            })
    }

    /// `bars` are the heights of the header and the footer.
    fn with(geometry: Geometry, screen: Rect, bars: [u16; 2], needs: Needs) -> Option<Self> {
        let [header, room, footer] = screen.layout(&Layout::vertical([
            Length(bars[0]),
            Fill(1),
            Length(bars[1]),
        ]));
        let grid = geometry.size();
        let spare_rows = room.height.checked_sub(grid.height)?;
        let spare_columns = room.width.checked_sub(LEFT_MARGIN + grid.width)?;
        // The numbers go into the frame's top line rather than take the message's row.
        let numbers = u16::from(spare_rows > 1 || !geometry.has_frame());
        let rows_left = spare_rows.checked_sub(numbers)?;
        let size = Size::new(LEFT_MARGIN + grid.width, grid.height + numbers);

        let is_for_marks = needs.marks && geometry.has_room_for_marks();
        let narrowest_panel = if is_for_marks {
            NARROW_PANEL
        } else {
            USUAL_PANEL + 2
        };
        let has_full_panel_under = geometry.has_room_for_marks() && !is_for_marks;
        let panel_rows = if has_full_panel_under {
            FULL_PANEL_ROWS + 1
        } else {
            BRIEF_PANEL_ROWS
        };
        let is_side_by_side = spare_columns > narrowest_panel;
        let (board, panel) = if is_side_by_side {
            side_by_side(room, size)
        } else if rows_left >= panel_rows.max(needs.message_rows) {
            stacked(room, size)
        } else {
            return None;
        };

        let under = Rect {
            y: board.bottom(),
            height: room.bottom() - board.bottom(),
            ..room
        };
        let beside = Rect {
            x: board.right() + 1,
            width: room.right().saturating_sub(board.right() + 1),
            height: board.bottom() - room.y,
            ..room
        };
        let inset = |area: Rect| area.inner(Margin::new(1, 0));
        // From the bottom line of the grid's frame to the end of the screen.
        let foot = Rect {
            y: under.y - 1,
            height: under.height + 1 + footer.height,
            ..under
        };
        let message = match needs.message_rows {
            rows if rows <= under.height => inset(under),
            rows if rows <= foot.height && needs.is_message_passing && geometry.has_frame() => {
                inset(foot)
            }
            _ if is_side_by_side => Rect {
                x: panel.x,
                width: panel.width,
                ..room
            },
            _ => inset(under),
        };
        Some(Self {
            header: inset(header),
            body: inset(room),
            footer: inset(footer),
            geometry,
            font: needs.large_digits.font(geometry.cell.height),
            grid: Position::new(board.x + LEFT_MARGIN, board.y + numbers),
            numbers_y: board.y,
            panel,
            message,
            clear_of_board: if is_side_by_side { beside } else { under },
        })
    }

    pub fn has_full_panel(&self) -> bool {
        self.panel.height >= FULL_PANEL_ROWS
    }

    pub fn has_narrow_panel(&self) -> bool {
        self.panel.width < USUAL_PANEL
    }
}

/// The board with its margins, and the panel on its right.
fn side_by_side(room: Rect, board: Size) -> (Rect, Rect) {
    // Of the spare columns, up to three part the two, and one keeps the panel off the edge.
    let spare = room.width - board.width - NARROW_PANEL;
    let gap = spare.saturating_sub(USUAL_PANEL - NARROW_PANEL).clamp(1, 3);
    let [room, _edge] = room.layout(&Layout::horizontal([Fill(1), Length(u16::from(spare > 1))]));
    let columns = Layout::horizontal([Length(board.width), Max(WIDEST_PANEL)])
        .spacing(gap)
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
    let left = (room.width - board.width).saturating_sub(LEFT_MARGIN) / 2;
    let [_, board] = above.layout(&Layout::horizontal([Length(left), Length(board.width)]));
    // A brief needs the whole width.
    let indent = if below.height >= FULL_PANEL_ROWS {
        left
    } else {
        0
    };
    let [_, panel, _] = below.layout(&Layout::horizontal([
        Length(indent + 1),
        Fill(1),
        Length(1),
    ]));
    (board, panel)
}

/// The first two spare rows go below, for a message.
fn centred_rows(area: Rect, height: u16) -> Rect {
    let above = area.height.saturating_sub(height + 1) / 2;
    let [_, rows] = area.layout(&Layout::vertical([Length(above), Length(height)]));
    rows
}
