//! Hints and aids: what each draws on the board, and what it says.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board_view::{BoardView, Role, Sign};
use super::canvas::wrapped;
use super::marks::removed_glyph;
use super::{Theme, slips};
use crate::app::screens::{Aid, Detail, ShownHint};
use crate::app::{AidCommand, App, count_of};
use crate::board::{CellSet, DigitSet};
use crate::solve::advice::working_candidates;
use crate::solve::{Link, Step, Symmetry};

pub fn draw_on(view: &mut BoardView, aid: &Aid) {
    match aid {
        Aid::Slips(list) => slips::draw_on(view, list),
        Aid::Suspects(cells) | Aid::Redundant(cells) => view.sign_cells(*cells, Sign::Flagged),
        Aid::Wrong(cells) => view.sign_cells(*cells, Sign::Wrong),
        Aid::Hint(shown) => draw_hint_on(view, shown),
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
                app.context().how(AidCommand::BackToMistake)
            ),
        ),
        Aid::Hint(shown) => explained_hint(shown),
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
        lines.extend(legend(theme, shown));
    }
    lines
}

fn draw_hint_on(view: &mut BoardView, hint: &ShownHint) {
    let step = &hint.step;
    view.twin = None;
    if hint.detail == Detail::Where || step.chain().is_none() {
        view.lit = step.evidence.units.clone();
    }
    if hint.detail == Detail::Where {
        return;
    }
    if step.chain().is_some() {
        // The arrows walk the chain, and the cursor would pass for one of its candidates.
        view.cursor = None;
        view.selected = CellSet::EMPTY;
    }
    // A removal rests on all the candidates, and the player may have written none.
    let candidates = working_candidates(&view.board);
    let shown = if step.remove.is_empty() {
        step.targets()
    } else {
        CellSet::ALL
    };
    for cell in shown.iter() {
        view.board.set_marks(cell, candidates.at(cell));
    }
    match (step.chain(), hint.detail) {
        (Some(chain), Detail::Link(index)) => {
            draw_links(view, chain.case_up_to(index));
            view.sign_cells(chain.links[index].claim.node.cells, Sign::Pattern);
        }
        (Some(chain), _) => {
            draw_links(view, &chain.links);
            view.sign_cells(step.evidence.cells, Sign::Pattern);
            draw_removals(view, step);
        }
        (None, _) => {
            view.twin = step
                .evidence
                .digits
                .only()
                .filter(|_| step.remove.is_empty());
            view.give_role(step.evidence.cells, step.evidence.digits, Role::Pattern);
            view.sign_cells(step.evidence.cells, Sign::Pattern);
            draw_removals(view, step);
        }
    }
}

fn draw_links(view: &mut BoardView, links: &[Link]) {
    for Link { claim, .. } in links {
        let role = if claim.is_on { Role::On } else { Role::Off };
        view.give_role(claim.node.cells, DigitSet::of(claim.node.digit), role);
    }
}

fn draw_removals(view: &mut BoardView, step: &Step) {
    for &(cell, digit) in &step.remove {
        view.give_role(CellSet::of(cell), DigitSet::of(digit), Role::Removed);
        view.sign_cells(CellSet::of(cell), Sign::Removal);
    }
}

/// A heading and a sentence or two.
fn explained_hint(hint: &ShownHint) -> (String, String) {
    let name = hint.step.technique.name();
    match (hint.detail, hint.step.chain()) {
        (Detail::Where, _) => ("Hint".into(), hint.step.where_to_look()),
        (Detail::Link(index), Some(chain)) => (
            format!("Link {} of {}", index + 1, chain.links.len()),
            chain.sentence(index),
        ),
        _ => (format!("Hint: {name}"), hint.step.text.clone()),
    }
}

/// The legend of an aid, if its drawing needs one.
pub fn legend(theme: &Theme, hint: &ShownHint) -> Option<Line<'static>> {
    if hint.detail == Detail::Where || hint.step.remove.is_empty() {
        return None;
    }
    let mut spans = match hint.step.chain() {
        Some(_) => vec![
            Span::styled("on", theme.on),
            " ".into(),
            Span::styled("off", theme.off),
        ],
        None => vec![Span::styled("pattern", theme.given.underlined())],
    };
    if hint.detail == Detail::Why {
        let sign = removed_glyph(theme)
            .map(|sign| format!("{sign} "))
            .unwrap_or_default();
        spans.extend([
            " ".into(),
            Span::styled(format!("{sign}removed"), theme.removed),
        ]);
    }
    Some(Line::from(spans))
}
