//! A step of solving: its pattern or chain on the board, and its explanation.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Theme;
use super::board_view::{BoardView, Role, Sign};
use super::canvas::{Lines, hanging, wrapped};
use crate::app::screens::{Detail, ShownHint};
use crate::board::{Board, Cell, CellSet, DigitSet, Square};
use crate::solve::{Chain, Ending, Link, Proof, Sight, Step, Technique};
use std::ops::Range;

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
    if let Some(sight) = step.sight(&view.board) {
        draw_sight(view, step, &sight);
        return draw_placement(view, step);
    }
    // A step speaks of candidates, so the player's corner marks would be in its way.
    for cell in Cell::all() {
        view.board.set_corner_marks(cell, DigitSet::EMPTY);
    }
    if step.technique.is_for_killers() && step.technique.needs_no_marks() {
        draw_pattern(view, step);
        return draw_placement(view, step);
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
    keep_the_marks_that_matter(view, step, chain);
    view.letters = chain.lettered();
    if let Detail::Link(index) = hint.detail {
        let shown = index + 1 - chain.case_up_to(index).len()..index + 1;
        let cells = chain.links[index].claim.node.cells;
        view.letters.retain(|(lettered, _)| {
            chain.links[shown.clone()]
                .iter()
                .any(|link| link.claim.node.cells == *lettered)
        });
        // A net has too many branches to draw more than those of one link.
        draw_trail(
            view,
            chain,
            if chain.ending == Ending::Contradiction {
                index..index + 1
            } else {
                shown.clone()
            },
        );
        draw_links(view, &chain.links[shown]);
        view.sign_cells(cells, Sign::Pattern);
        view.subject = cells.first();
    } else {
        if chain.ending != Ending::Contradiction {
            draw_trail(view, chain, 0..chain.links.len());
        }
        draw_links(view, &chain.links);
        view.sign_cells(step.evidence.cells, Sign::Pattern);
        draw_removals(view, step);
    }
}

/// Outside the chain, a candidate matters only if a link rests on its digit having no other place.
fn keep_the_marks_that_matter(view: &mut BoardView, step: &Step, chain: &Chain) {
    let is_a_last_place = |link: &&Link| {
        link.claim.is_on
            && link
                .from
                .iter()
                .any(|&cause| chain.links[cause].claim.node.cells != link.claim.node.cells)
    };
    let mut digits: DigitSet = chain
        .links
        .iter()
        .filter(is_a_last_place)
        .map(|link| link.claim.node.digit)
        .collect();
    if chain.ending == Ending::EveryCase {
        digits = digits.with(chain.links[0].claim.node.digit);
    }
    for cell in (CellSet::ALL - step.evidence.cells - step.targets()).iter() {
        view.board.keep_marks(cell, digits);
    }
}

/// A single as it is found with no marks.
fn draw_sight(view: &mut BoardView, step: &Step, sight: &Sight) {
    for cell in Cell::all() {
        view.board.keep_marks(cell, DigitSet::EMPTY);
    }
    view.lit = sight.along.clone();
    view.sign_cells(sight.blockers, Sign::Flagged);
    view.sign_cells(sight.blocked, Sign::Blocked);
    view.sign_cells(step.targets(), Sign::Picked);
    if step.technique == Technique::HiddenSingle {
        view.highlighted = Some(step.key_digit());
        view.sign_region(step.evidence.units[0], Sign::Picked);
    }
}

fn draw_placement(view: &mut BoardView, step: &Step) {
    if let Some((cell, digit)) = step.place {
        view.board.set(cell, Square::Entry(digit));
        view.proposed = CellSet::of(cell);
        view.sign_cells(view.proposed, Sign::Picked);
    }
}

pub fn draw_pattern(view: &mut BoardView, step: &Step) {
    if let Some(sight) = step.sight(&view.board) {
        return draw_sight(view, step, &sight);
    }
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

fn draw_links(view: &mut BoardView, links: &[Link]) {
    for Link { claim, .. } in links {
        let role = if claim.is_on { Role::On } else { Role::Off };
        view.give_role(claim.node.cells, DigitSet::of(claim.node.digit), role);
    }
}

/// A line leads to each of these links from those that force it.
fn draw_trail(view: &mut BoardView, chain: &Chain, links: Range<usize>) {
    let end = |link: &Link| Some((link.claim.node.cells.first()?, link.claim.node.digit));
    for link in &chain.links[links] {
        view.trail.extend(
            link.from
                .iter()
                .filter_map(|&cause| Some([end(&chain.links[cause])?, end(link)?])),
        );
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
    let board = Board::new(hint.candidates.rules().clone(), *hint.candidates.placed());
    let sight = hint
        .step
        .sight(&board)
        .filter(|_| hint.detail != Detail::Where);
    lines.extend(
        sight
            .into_iter()
            .flat_map(|sight| wrapped(&hint.step.how_to_see(&sight), width, theme.faint)),
    );
    let legend = legend(theme, hint);
    if let Some(chain) = hint.step.chain().filter(|_| hint.can_be_walked()) {
        let room = rows.saturating_sub(lines.len() + usize::from(legend.is_some()));
        lines.extend(listed_links(theme, hint, chain, width, room));
    }
    lines.extend(legend);
    if hint.can_be_walked() && lines.len() < rows {
        lines.push(Line::styled("Some marks are hidden", theme.faint));
    }
    lines
}

/// Each link has its reason if all fit. Otherwise they are bare, and those around the one in view.
fn listed_links(theme: &Theme, hint: &ShownHint, chain: &Chain, width: u16, rows: usize) -> Lines {
    let (count, letters) = (chain.links.len(), chain.lettered());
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
        let claim = chain.links[index].claim;
        let letter = letters
            .iter()
            .find(|(cells, _)| *cells == claim.node.cells)
            .map_or(' ', |&(_, letter)| letter);
        let claim = format!("{letter}\u{a0}{claim}");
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
