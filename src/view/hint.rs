//! A step of solving: its pattern or chain on the board, and its explanation.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Theme;
use super::board_view::{BoardView, Role, Sign};
use super::canvas::{Lines, hanging, wrapped};
use crate::app::screens::{Detail, ShownHint};
use crate::board::{CellSet, DigitSet};
use crate::solve::{Chain, Link, Proof, Step};

pub fn draw_on(view: &mut BoardView, hint: &ShownHint) {
    let step = &hint.step;
    view.highlighted = None;
    if hint.detail == Detail::Where {
        view.highlighted = step.digit_to_seek().filter(|_| hint.names_technique());
        if view.highlighted.is_none() {
            view.lit = step.evidence.units.clone();
        }
        return;
    }
    let shown = if step.technique.is_for_killers() {
        // A sum rests on the candidates of its own cells alone.
        step.evidence.cells | step.targets()
    } else if hint.shows_candidates(&view.board) {
        CellSet::ALL
    } else {
        step.targets()
    };
    for cell in shown.iter() {
        view.board.set_marks(cell, hint.candidates.at(cell));
    }
    let Some(chain) = step.chain() else {
        draw_pattern(view, step);
        draw_removals(view, step);
        return;
    };
    // The arrows walk the chain, and the cursor would pass for one of its candidates.
    view.cursor = None;
    view.selected = CellSet::EMPTY;
    if let Detail::Link(index) = hint.detail {
        let links = chain.case_up_to(index);
        draw_links(view, links, index + 2 - links.len());
        let cells = chain.links[index].claim.node.cells;
        view.number_cells(cells, index + 1);
        view.sign_cells(cells, Sign::Pattern);
        view.subject = cells.first();
    } else {
        draw_links(view, &chain.links, 1);
        view.sign_cells(step.evidence.cells, Sign::Pattern);
        draw_removals(view, step);
    }
}

pub fn draw_pattern(view: &mut BoardView, step: &Step) {
    let evidence = &step.evidence;
    view.lit = evidence.units.clone();
    view.highlighted = evidence
        .digits
        .only()
        .filter(|_| step.remove.is_empty() && !step.technique.is_for_killers());
    view.give_role(evidence.cells, evidence.digits, Role::Pattern);
    view.sign_cells(evidence.cells, Sign::Pattern);
    if let Proof::Sum(equation) = &step.proof {
        view.sums_in_question = equation.counted;
    }
}

/// A cell bears the number of the first link that is in it.
fn draw_links(view: &mut BoardView, links: &[Link], first_number: usize) {
    let mut numbered = CellSet::EMPTY;
    for (number, Link { claim, .. }) in (first_number..).zip(links) {
        let role = if claim.is_on { Role::On } else { Role::Off };
        view.give_role(claim.node.cells, DigitSet::of(claim.node.digit), role);
        view.number_cells(claim.node.cells - numbered, number);
        numbered |= claim.node.cells;
    }
}

fn draw_removals(view: &mut BoardView, step: &Step) {
    for &(cell, digit) in &step.remove {
        view.give_role(CellSet::of(cell), DigitSet::of(digit), Role::Removed);
        view.sign_cells(CellSet::of(cell), Sign::Removal);
    }
}

/// A heading and a sentence or two.
pub fn explained(hint: &ShownHint) -> (String, String) {
    let step = &hint.step;
    match (hint.detail, step.chain()) {
        (Detail::Where, _) if hint.names_technique() => ("Hint".into(), step.what_to_seek()),
        (Detail::Where, _) => ("Hint".into(), step.where_to_look()),
        (Detail::Link(index), Some(chain)) => {
            let reason = chain.reason(index, |digit| hint.candidates.places(digit));
            let sentence = match chain.links[index].from.len() {
                1 if chain.links[index].sum.is_none() => {
                    format!("{}: {reason}.", chain.sentence(index).trim_end_matches('.'))
                }
                _ => chain.sentence(index),
            };
            (
                format!("Link {} of {}", index + 1, chain.links.len()),
                sentence,
            )
        }
        _ => (
            format!("Hint: {}", step.technique.title()),
            step.text.clone(),
        ),
    }
}

/// The explanation under a heading: its words, the links of a chain as far as `rows` allow, and a legend.
pub fn explanation(theme: &Theme, hint: &ShownHint, width: u16, rows: usize) -> Lines {
    let mut lines = wrapped(&explained(hint).1, width, Style::new());
    let legend = legend(theme, hint);
    if let Some(chain) = hint.step.chain().filter(|_| hint.can_be_walked()) {
        let room = rows.saturating_sub(lines.len() + usize::from(legend.is_some()));
        lines.extend(listed_links(theme, hint, chain, width, room));
    }
    lines.extend(legend);
    lines
}

/// Each link has its reason if all fit. Otherwise they are bare, and those around the one in view.
fn listed_links(theme: &Theme, hint: &ShownHint, chain: &Chain, width: u16, rows: usize) -> Lines {
    let count = chain.links.len();
    let in_view = match hint.detail {
        Detail::Link(index) => Some(index),
        Detail::Where | Detail::Why => None,
    };
    let entry = |index: usize, has_reason: bool| {
        let (mark, style) = if in_view == Some(index) {
            ('›', theme.accent)
        } else {
            (' ', Style::new())
        };
        let number = format!("{:>1$}{mark}", index + 1, count.to_string().len());
        let claim = chain.links[index].claim.to_string();
        let mut lines = hanging(&number, &claim, width, style);
        if has_reason {
            let reason = chain.reason(index, |digit| hint.candidates.places(digit));
            match lines.last_mut() {
                Some(line) if line.width() + 2 + reason.len() <= width.into() => {
                    line.push_span(Span::styled(format!(": {reason}"), theme.faint))
                }
                _ => lines.extend(hanging(
                    &" ".repeat(number.chars().count()),
                    &reason,
                    width,
                    theme.faint,
                )),
            }
        }
        lines
    };
    for has_reasons in [true, false] {
        let lines = Lines::from_iter((0..count).flat_map(|index| entry(index, has_reasons)));
        if lines.len() <= rows {
            return lines;
        }
    }
    let first = in_view.map_or(0, |index| index.saturating_sub(rows / 3));
    let mut lines = Lines::new();
    for index in first..count {
        let entry = entry(index, false);
        if lines.len() + entry.len() >= rows {
            lines.push(Line::styled(
                format!("→ {} more", count - index),
                theme.faint,
            ));
            break;
        }
        lines.extend(entry);
    }
    lines
}

fn legend(theme: &Theme, hint: &ShownHint) -> Option<Line<'static>> {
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
        spans.extend([" ".into(), Span::styled("× removed", theme.removed)]);
    }
    Some(Line::from(spans))
}
