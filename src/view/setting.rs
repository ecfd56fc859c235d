//! What a setter sees while editing: the symmetry, and the cells that are still undetermined.

use ratatui::style::Style;
use ratatui::text::Line;

use super::Theme;
use super::bars::field;
use super::board_view::{BoardView, Sign};
use super::canvas::wrapped;
use crate::app::{App, count_of};
use crate::board::{Cell, CellSet, DigitSet};
use crate::editor::Mode;
use crate::solve::Symmetry;

pub fn draw_on(view: &mut BoardView, app: &App) {
    let editor = app.editor();
    if editor.mode() == Mode::Play {
        return;
    }
    let givens = editor.board().givens();
    if let Some(possible) = app.editing().possible_digits() {
        view.undetermined = undetermined(possible);
        for cell in Cell::all() {
            let is_open = view.undetermined.contains(cell);
            view.board.set_marks(
                cell,
                if is_open {
                    possible[cell.index()]
                } else {
                    DigitSet::EMPTY
                },
            );
        }
    }
    // The sign of a clash matters more.
    let lone = editor
        .symmetry
        .lone_clues(givens, editor.rules())
        .filter(|cell| !view.is_clashing(cell));
    let partner = editor
        .symmetry
        .pair(editor.cursor(), editor.rules())
        .without(editor.cursor())
        .filter(|cell| !view.is_clashing(cell));
    view.sign_cells(lone, Sign::Lone);
    view.sign_cells(partner, Sign::Partner);
}

fn undetermined(possible: &[DigitSet; 81]) -> CellSet {
    CellSet::ALL.filter(|cell| possible[cell.index()].len() > 1)
}

/// What to say of the cursor's cell, while undetermined cells are shown.
pub fn at_cursor(app: &App) -> Option<String> {
    let cursor = app.editor().cursor();
    let digits = digits_at(app, cursor)?;
    Some(match digits.only() {
        Some(digit) => format!("{cursor} is {digit} in every solution."),
        None => format!("{cursor} can be {}.", alternatives(digits)),
    })
}

fn digits_at(app: &App, cell: Cell) -> Option<DigitSet> {
    let possible = app.editing().possible_digits()?;
    let given = app.editor().board().givens()[cell];
    Some(given.map_or(possible[cell.index()], DigitSet::of))
}

/// `1, 4 or 7`
fn alternatives(digits: DigitSet) -> String {
    let listed = digits.join(", ");
    match listed.rsplit_once(", ") {
        Some((most, last)) => format!("{most} or {last}"),
        None => listed,
    }
}

pub fn symmetry_lines(theme: &Theme, app: &App) -> Vec<Line<'static>> {
    let symmetry = app.editor().symmetry;
    if symmetry == Symmetry::None || app.editor().mode() == Mode::Play {
        return Vec::new();
    }
    let state = match symmetry
        .lone_clues(app.editor().board().givens(), app.editor().rules())
        .len()
    {
        0 => Line::styled("  all clues paired", theme.faint),
        lone => Line::styled(
            format!("  {}* unpaired", count_of(lone, "clue")),
            theme.warning,
        ),
    };
    vec![field(theme, "Symmetry", symmetry.name()), state]
}

pub fn undetermined_lines(theme: &Theme, app: &App, width: u16) -> Vec<Line<'static>> {
    let Some((possible, text)) = app.editing().possible_digits().zip(at_cursor(app)) else {
        return Vec::new();
    };
    let heading = count_of(undetermined(possible).len(), "undetermined cell");
    let mut lines = wrapped(&heading, width, theme.accent);
    lines.extend(wrapped(&text, width, Style::new()));
    lines
}
