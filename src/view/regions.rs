//! What the screen shows while a jigsaw's regions are drawn, and what it says of unfinished ones.

use ratatui::style::Style;
use ratatui::text::Line;

use super::Theme;
use super::areas::Areas;
use super::board_view::{BoardView, Sign};
use super::canvas::{Canvas, Lines, hanging, wrapped};
use crate::board::{Board, Grid, RegionFault, Rules};
use crate::editor::Editor;

/// Each cell has the number of its region, and a region that must lose a cell is in brackets.
pub fn board_view(editor: &Editor) -> BoardView {
    let rules = editor.rules();
    let mut numbers = Board::new(rules.clone(), Grid::EMPTY);
    numbers.enter_all(rules.map());
    let mut view = BoardView::new(numbers, &[]);
    view.cursor = Some(editor.cursor());
    view.lit.extend(rules.block_of(editor.cursor()));
    for fault in rules.faults() {
        if let RegionFault::TooLarge(region) | RegionFault::InParts(region) = fault {
            view.sign_cells(region.cells(), Sign::Flagged);
        }
    }
    view
}

pub fn draw_panel(canvas: &mut Canvas<'_>, areas: &Areas, rules: &Rules) {
    let (theme, area) = (canvas.theme, areas.panel);
    let mut lines = vec![Line::styled("Drawing the regions", theme.accent)];
    if areas.has_full_panel() {
        let how = "Type the number of each cell's region, row by row. Or drag the mouse through the cells of a region.";
        lines.extend(wrapped(how, area.width, Style::new()));
        lines.push(Line::default());
    }
    if rules.faults().is_empty() {
        lines.push(Line::styled("The regions are finished.", theme.good));
    }
    let rows = usize::from(area.height).saturating_sub(lines.len());
    lines.extend(faults(theme, rules, "", area.width, rows));
    canvas.lines(area, &lines);
}

/// At most `rows` lines. An unfinished region breaks no rule, so none is red.
pub fn faults(theme: &Theme, rules: &Rules, indent: &str, width: u16, rows: usize) -> Lines {
    let mut lines = Lines::new();
    for fault in rules.faults() {
        let entry = hanging(indent, &fault.to_string(), width, theme.warning);
        if !lines.is_empty() && lines.len() + entry.len() > rows {
            break;
        }
        lines.extend(entry);
    }
    lines.truncate(rows);
    lines
}
