//! Hints and aids: what each draws on the board, and what it says.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::wrapped;
use super::picture::{Picture, Sign};
use super::{Theme, slips};
use crate::app::screens::{Aid, Detail};
use crate::app::{App, Command, count_of};
use crate::board::{CellSet, DigitSet};
use crate::solve::advice::working_candidates;
use crate::solve::{Step, Symmetry};

pub fn draw_on(picture: &mut Picture, aid: &Aid) {
    match aid {
        Aid::Slips(list) => slips::draw_on(picture, list),
        Aid::Suspects(cells) | Aid::Redundant(cells) => picture.sign_cells(*cells, Sign::Flagged),
        Aid::Wrong(cells) => picture.sign_cells(*cells, Sign::Wrong),
        Aid::Hint(step, depth) => {
            picture.lit = step.evidence.units.clone();
            picture.twin = None;
            if *depth == Detail::Why {
                draw_evidence(picture, step);
            }
        }
    }
}

fn draw_evidence(picture: &mut Picture, step: &Step) {
    let candidates = working_candidates(&picture.board);
    picture.twin = step.evidence.digits.only().filter(|_| step.place.is_some());
    for cell in (step.evidence.cells | step.targets()).iter() {
        let removed: DigitSet = step
            .remove
            .iter()
            .filter(|gone| gone.0 == cell)
            .map(|gone| gone.1)
            .collect();
        let evidence = Sign::Evidence(step.evidence.digits & candidates.at(cell));
        picture.board.set_marks(cell, candidates.at(cell));
        picture.sign_cells(
            CellSet::of(cell),
            if removed.is_empty() {
                evidence
            } else {
                Sign::Removal(removed)
            },
        );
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
        Aid::Hint(step, Detail::Where) => ("Hint".into(), step.where_to_look()),
        Aid::Hint(step, Detail::Why) => (
            format!("Hint: {}", step.technique.name()),
            step.text.clone(),
        ),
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
    if matches!(aid, Aid::Hint(step, Detail::Why) if step.place.is_none()) {
        let legend = [
            Span::styled("pattern", theme.faint.underlined()),
            Span::styled("  × removed", theme.faint),
        ];
        lines.push(Line::from_iter(legend));
    }
    lines
}
