//! One page of the worked example.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::screens::practice::{Primer, PrimerPage};
use crate::board::UnitKind;

use crate::view::areas::Areas;
use crate::view::board_view::{BoardView, Sign};
use crate::view::canvas::{Canvas, wrapped};
use crate::view::{bars, grid};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, primer: &Primer) {
    let page = primer.page();
    let place = format!("  {} of {}", primer.at + 1, primer.pages.len());
    bars::header(canvas, areas.header, ["The rule", &place, ""], &[]);
    grid::draw(canvas, areas, &board_view(page));

    let area = areas.panel;
    let mut lines = vec![
        Line::styled(page.title, canvas.theme.accent),
        Line::default(),
    ];
    lines.extend(wrapped(page.text, area.width, Style::new()));
    if lines.len() > area.height.into() {
        lines = wrapped(page.brief, area.width, Style::new());
    }
    canvas.lines(area, &lines);
}

fn board_view(page: &PrimerPage) -> BoardView {
    let board = page.board();
    let conflicts = if page.shows_conflicts {
        board.violations()
    } else {
        Vec::new()
    };
    let mut view = BoardView::new(board, &conflicts);
    view.lit = page.lit.iter().map(|&unit| unit.into()).collect();
    view.names_boxes = matches!(page.lit, [unit] if unit.kind() == UnitKind::Box);
    if let Some(digit) = page.scanned {
        view.sign_cells(view.board.digits().cells_with(digit), Sign::Flagged);
    }
    view
}
