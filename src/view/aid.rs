//! Hints and aids: what each draws on the board, and what it says.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Theme;
use super::canvas::wrapped;
use super::picture::{Picture, Sign};
use crate::app::screens::{Aid, Detail};
use crate::app::{App, Command, Finding, count_of};
use crate::board::{CellSet, DigitSet};
use crate::solve::Step;
use crate::solve::advice::working_candidates;

pub fn draw_on(picture: &mut Picture, aid: &Aid) {
    match aid {
        Aid::Finding(Finding::Possible(digits)) => {
            picture.sign_cells(
                CellSet::ALL.filter(|cell| digits[cell.index()].len() > 1),
                Sign::Undetermined,
            );
        }
        Aid::Finding(Finding::Suspects(cells) | Finding::Redundant(cells)) => {
            picture.sign_cells(*cells, Sign::Flagged)
        }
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
    let named = |cells: CellSet| {
        if cells.len() <= 6 {
            cells.join(" or ")
        } else {
            "any one clue in brackets".into()
        }
    };
    match aid {
        Aid::Finding(Finding::Possible(digits)) => {
            let open = digits.iter().filter(|digits| digits.len() > 1).count();
            let cursor = app.editor().cursor();
            let heading = count_of(open, "undetermined cell");
            let here = digits[cursor.index()]
                | app.editor().board().givens()[cursor].into_iter().collect();
            match here.only() {
                Some(digit) => (heading, format!("{cursor} is {digit} in every solution.")),
                None => (
                    heading,
                    format!("In the solutions, {cursor} is {}.", here.join(" or ")),
                ),
            }
        }
        Aid::Finding(Finding::Suspects(cells)) if cells.is_empty() => (
            "No single suspect".into(),
            "No one clue is to blame: at least two are wrong.".into(),
        ),
        Aid::Finding(Finding::Suspects(cells)) => (
            count_of(cells.len(), "suspect clue"),
            format!("Without {}, the puzzle has a solution.", named(*cells)),
        ),
        Aid::Finding(Finding::Redundant(cells)) if cells.is_empty() => {
            ("No redundant clue".into(), "Every clue is needed.".into())
        }
        Aid::Finding(Finding::Redundant(cells)) => (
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
    let mut lines = vec![Line::styled(heading, theme.accent)];
    lines.extend(wrapped(&text, width, Style::new()));
    if matches!(aid, Aid::Hint(step, Detail::Why) if step.place.is_none()) {
        let legend = [
            Span::styled("pattern", theme.faint.underlined()),
            Span::styled("   × removed", theme.faint),
        ];
        lines.push(Line::from_iter(legend));
    }
    lines
}
