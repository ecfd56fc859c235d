//! Hints and aids: what each draws on the board, and what it says.

use ratatui::style::Style;
use ratatui::text::Line;

use super::board_view::{BoardView, Sign};
use super::canvas::wrapped;
use super::{Theme, hint, slips};
use crate::app::screens::Aid;
use crate::app::{App, Command, count_of};
use crate::board::CellSet;
use crate::solve::Symmetry;

pub fn draw_on(view: &mut BoardView, aid: &Aid) {
    match aid {
        Aid::Slips(list) => slips::draw_on(view, list),
        Aid::Suspects(cells) | Aid::Redundant(cells) => view.sign_cells(*cells, Sign::Flagged),
        Aid::Wrong(cells) => view.sign_cells(*cells, Sign::Wrong),
        Aid::Hint(shown) => hint::draw_on(view, shown),
    }
}

/// A heading and a sentence or two.
fn explained(app: &App, aid: &Aid) -> (String, String) {
    let symmetry = app.editor().symmetry;
    let named = |cells: CellSet| {
        if cells.len() <= 6 {
            cells.join(" or ")
        } else {
            "any one clue in brackets".into()
        }
    };
    match aid {
        Aid::Slips(list) => slips::in_brief(list),
        Aid::Suspects(cells) if cells.is_empty() => (
            "No single suspect".into(),
            "No one clue or slip is to blame: at least two are wrong.".into(),
        ),
        Aid::Suspects(cells) => (
            count_of(cells.len(), "suspect clue"),
            format!("Without {}, the puzzle has a solution.", named(*cells)),
        ),
        Aid::Redundant(cells) if symmetry != Symmetry::None => match symmetry
            .half()
            .filter(|&cell| !(symmetry.pair(cell) & *cells).is_empty())
            .count()
        {
            0 => ("No redundant pair".into(), "Every pair is needed.".into()),
            pairs => (
                count_of(pairs, "redundant pair"),
                "Any one pair in brackets can go, and one solution stays.".into(),
            ),
        },
        Aid::Redundant(cells) if cells.is_empty() => {
            ("No redundant clue".into(), "Every clue is needed.".into())
        }
        Aid::Redundant(cells) => (
            count_of(cells.len(), "redundant clue"),
            format!(
                "Without {}, there is still exactly one solution.",
                named(*cells)
            ),
        ),
        Aid::Wrong(cells) => (
            count_of(cells.len(), "mistake"),
            format!(
                "Entries between crosses are wrong. {} goes back to before the first.",
                app.context().how(Command::BackToMistake)
            ),
        ),
        Aid::Hint(shown) => hint::explained(shown),
    }
}

pub fn in_brief(app: &App, aid: &Aid) -> String {
    let (heading, text) = explained(app, aid);
    format!("{heading}. {text}")
}

pub fn in_full(theme: &Theme, app: &App, aid: &Aid, width: u16) -> Vec<Line<'static>> {
    let (heading, text) = explained(app, aid);
    let mut lines = wrapped(&heading, width, theme.accent);
    lines.extend(wrapped(&text, width, Style::new()));
    if let Aid::Hint(shown) = aid {
        lines.extend(hint::legend(theme, shown));
    }
    lines
}
