//! Slips and the other aids: what each draws on the board, and what it says.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::board_view::{BoardView, Sign};
use super::canvas::{Canvas, Lines, hanging, shortened, wrapped};
use super::{Theme, hint};
use crate::app::screens::{Aid, SlipList};
use crate::app::{AidCommand, App, Target, count_of};
use crate::board::CellSet;

use crate::solve::Symmetry;
use crate::solve::slips::Slip;

pub fn draw_on(view: &mut BoardView, aid: &Aid) {
    match aid {
        Aid::Slips(list) => draw_slip_on(view, list),
        Aid::Suspects(cells) | Aid::Redundant(cells) => view.sign_cells(*cells, Sign::Flagged),
        Aid::Wrong(cells) => view.sign_cells(*cells, Sign::Wrong),
        Aid::Hint(shown) => hint::draw_on(view, shown),
    }
}

/// A heading and a sentence or two.
fn explained(app: &App, aid: &Aid) -> (String, String) {
    let (symmetry, rules) = (app.editor().symmetry, app.editor().rules());
    let named = |cells: CellSet| {
        if cells.len() <= 6 {
            cells.join(" or ")
        } else {
            "any one clue in brackets".into()
        }
    };
    match aid {
        Aid::Slips(list) => slip_in_brief(list),
        Aid::Suspects(cells) if cells.is_empty() => (
            "No single suspect".into(),
            "No one clue or slip is to blame: at least two are wrong.".into(),
        ),
        Aid::Suspects(cells) => (
            count_of(cells.len(), "suspect clue"),
            format!("Without {}, the puzzle has a solution.", named(*cells)),
        ),
        Aid::Redundant(cells) if symmetry != Symmetry::None => match symmetry
            .half(rules)
            .filter(|&cell| !(symmetry.pair(cell, rules) & *cells).is_empty())
            .count()
        {
            0 => ("No redundant pair".into(), "Every pair is needed.".into()),
            pairs => (
                count_of(pairs, "redundant pair"),
                "You can remove any one pair in brackets, and still have exactly one solution."
                    .into(),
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
                "The entries between crosses are wrong. {} goes back to before the first of them.",
                app.context().how(AidCommand::BackToMistake)
            ),
        ),
        Aid::Hint(shown) => hint::explained(shown),
    }
}

pub fn in_brief(app: &App, aid: &Aid) -> String {
    let (heading, text) = explained(app, aid);
    format!("{heading}. {text}")
}

pub fn in_full(theme: &Theme, app: &App, aid: &Aid, width: u16, rows: usize) -> Lines {
    let (heading, text) = explained(app, aid);
    let mut lines = wrapped(&heading, width, theme.accent);
    lines.extend(match aid {
        Aid::Hint(shown) => {
            hint::explanation(theme, shown, width, rows.saturating_sub(lines.len()))
        }
        _ => wrapped(&text, width, Style::new()),
    });
    lines
}

const AS_TYPED: &str = "none of these: as typed";

pub fn draw_slip_on(view: &mut BoardView, list: &SlipList) {
    let suspects = list.diagnosis.suspects.unwrap_or_default();
    let Some(slip) = list.slip() else {
        view.sign_cells(suspects, Sign::Flagged);
        return;
    };
    let typed = *view.board.givens();
    let mut board = view.board.clone();
    board.set_rules(slip.rules.clone());
    board.set_givens(&slip.mended);
    let cursor = view.cursor;
    let conflicts = board.rules().violations(&slip.mended);
    *view = BoardView::new(board, &conflicts);
    view.cursor = cursor;
    view.sums_in_question = slip.cages();
    view.proposed = typed.differences(&slip.mended);
    let singled_out = match slip.row_to_type() {
        Some(row) => CellSet::ALL.filter(|cell| cell.row() == row),
        None if !slip.cages().is_empty() => slip.cages(),
        None if slip.is_in_place() => suspects | view.proposed,
        None => CellSet::of(slip.cell),
    };
    view.sign_cells(singled_out, Sign::Flagged);
}

/// A heading and a sentence, which fit two lines of the smallest screen.
pub fn slip_in_brief(list: &SlipList) -> (String, String) {
    match list.slip() {
        Some(slip) => (
            format!(
                "Likely slip {} of {}",
                list.chosen + 1,
                list.diagnosis.slips.len()
            ),
            format!("It seems {}.", slip.cause()),
        ),
        None => (
            "As typed".into(),
            suspects_counted(list).unwrap_or_default(),
        ),
    }
}

/// The chosen slip is told in full, and the others in a line each.
pub fn draw_panel(canvas: &mut Canvas<'_>, area: Rect, list: &SlipList) {
    let theme = canvas.theme;
    let slips = &list.diagnosis.slips;
    let full = list.slip().map_or_else(|| AS_TYPED.into(), Slip::to_string);
    let mut chosen = hanging("› ", &full, area.width, theme.cursor);
    for line in &mut chosen {
        line.push_span(" ".repeat(usize::from(area.width).saturating_sub(line.width())));
    }
    let mut foot = vec![Line::default()];
    foot.extend(wrapped(&remark(list), area.width, theme.faint));

    let room = usize::from(area.height).saturating_sub(chosen.len() + foot.len());
    let first = (list.chosen + 1).saturating_sub(room.max(1));
    let mut lines = vec![(
        None,
        Line::styled(count_of(slips.len(), "likely slip"), theme.accent),
    )];
    for item in (first..=slips.len()).take(room.max(1)) {
        if item == list.chosen {
            lines.extend(chosen.drain(..).map(|line| (Some(item), line)));
        } else {
            let cause = slips.get(item).map_or_else(|| AS_TYPED.into(), Slip::cause);
            let text = shortened(&format!("  {cause}"), area.width.into());
            lines.push((Some(item), Line::styled(text, Style::new())));
        }
    }
    lines.extend(foot.into_iter().map(|line| (None, line)));
    let chosen = lines
        .iter()
        .position(|(item, _)| *item == Some(list.chosen));
    if let Some(row) = chosen.and_then(|chosen| area.rows().nth(chosen)) {
        canvas.focus(row.as_position());
    }
    for ((item, line), place) in lines.iter().zip(area.rows()) {
        canvas.line(place, line);
        if let Some(item) = *item {
            canvas.hit(place, Target::Item(item));
        }
    }
}

fn suspects_counted(list: &SlipList) -> Option<String> {
    let suspects = list.diagnosis.suspects.filter(|cells| !cells.is_empty())?;
    Some(format!(
        "{} in brackets",
        count_of(suspects.len(), "suspect clue")
    ))
}

fn remark(list: &SlipList) -> String {
    match list.slip().map(Slip::row_to_type) {
        Some(Some(row)) => format!(
            "This is the mended board, with row {} left to type. Check it against your puzzle.",
            row + 1
        ),
Some(None) if list.slip().is_some_and(|slip| !slip.cages().is_empty()) => "This is the mended board, which has exactly one solution. Check the marked sums against your puzzle.".into(),
Some(None) => {
            let shows_suspects =
                list.slip().is_some_and(Slip::is_in_place) && suspects_counted(list).is_some();
            let legend = if shows_suspects {
                " Suspect clues are in brackets."
            } else {
                ""
            };
            format!(
                "This is the mended board, which has exactly one solution. Check the underlined clues against your puzzle.{legend}"
            )
        }
        None => match suspects_counted(list) {
            Some(count) => format!("{count}. Without any one, the puzzle has a solution."),
            None => "The grid shows your own typing.".into(),
        },
    }
}
