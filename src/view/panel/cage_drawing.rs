//! The panel while a killer's cages are drawn: the cage in hand, keys for the mouse, and how far the work has come.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::cages::{cage_lines, progress};
use super::verdict::{solutions, verdict};
use crate::app::screens::CageDrawing;
use crate::app::{App, Target, sums_of};
use crate::view::areas::Areas;
use crate::view::bars::field;
use crate::view::canvas::{Canvas, wrapped};

const HOW_TO_DRAW: &str =
    "Go through a cage with the arrows, or drag the mouse. Then type its sum.";
const HOW_TO_CHANGE: &str =
    "Type a new sum on a cage. To split or join cages, first select with Shift and the arrows.";

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App, drawing: &CageDrawing) {
    let (theme, area, rules) = (canvas.theme, areas.panel, app.editor().rules());
    let in_hand = sums_of(CageDrawing::cells_in_hand(app.editor()).len(), rules);
    let typed = Span::styled(
        format!(
            "{}_",
            drawing
                .typed
                .map(|digit| digit.to_string())
                .unwrap_or_default()
        ),
        theme.accent,
    );
    let is_covered = rules.cells_with_no_cage().is_empty();
    if !areas.has_full_panel() {
        let mut state = Line::from_iter(["Cages: ".into(), progress(theme, rules)]);
        if is_covered {
            state = Line::from_iter([
                progress(theme, rules),
                Span::styled("  solutions: ", theme.faint),
                solutions(theme, app, true),
            ]);
        }
        return canvas.lines(
            area,
            &[
                state,
                Line::from_iter([
                    "Sum: ".into(),
                    typed,
                    Span::styled(format!("  {in_hand}"), theme.faint),
                ]),
            ],
        );
    }
    let mut lines = vec![
        Line::styled("Drawing the cages", theme.accent),
        field(theme, "Sum", typed),
        Line::styled(format!("  {in_hand}"), theme.faint),
    ];
    let keys = area.rows().nth(lines.len()).unwrap_or_default();
    lines.extend([Line::default(), Line::default()]);
    lines.extend(if is_covered {
        verdict(theme, app, area.width, false)
    } else {
        cage_lines(theme, rules, area.width)
    });
    lines.push(Line::default());
    lines.extend(wrapped(
        if is_covered {
            HOW_TO_CHANGE
        } else {
            HOW_TO_DRAW
        },
        area.width,
        Style::new(),
    ));
    canvas.lines(area, &lines);
    for (digit, x) in "1234567890"
        .chars()
        .zip((keys.x..).step_by((area.width / 10).clamp(1, 3).into()))
    {
        canvas.put(x, keys.y, digit, theme.entry.bold());
        canvas.hit(Rect::new(x, keys.y, 2, 1), Target::Key(digit.into()));
    }
}
