//! A position in a review: one to try again, a page of its answer, or a step of the replay.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::screens::{PageContent, ReviewScreen, ReviewStage};
use crate::app::{Notice, Tone, count_of};
use crate::board::{Board, CellSet};
use crate::format::moves::Changes;
use crate::format::record::short_time;
use crate::solve::advice::wrong_entries;
use crate::view::areas::Areas;
use crate::view::board_view::{BoardView, Sign};
use crate::view::canvas::{Canvas, wrapped};
use crate::view::{grid, hint};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, screen: &ReviewScreen, board: &Board) {
    let (theme, area) = (canvas.theme, areas.panel);
    let conflicts = board.violations();
    let mut view = BoardView::new(board.clone(), &conflicts);
    // Red is for a broken rule. A wrong digit that breaks none stands between crosses.
    view.sign_cells(
        wrong_entries(board, &screen.review.judge.solution).filter(|cell| !view.is_clashing(cell)),
        Sign::Wrong,
    );
    let (heading, paragraphs) = explained(screen);
    let mut lines = wrapped(&heading, area.width, theme.accent);
    for paragraph in &paragraphs {
        lines.extend(wrapped(paragraph, area.width, Style::new()));
        lines.push(Line::default());
    }
    match &screen.stage {
        ReviewStage::Trying(second_try) => view.cursor = Some(second_try.cursor),
        ReviewStage::Replay(at) => view.cursor = changes_at(screen, *at).first_cell(),
        ReviewStage::Answer(pages, at) => match &pages[*at].content {
            PageContent::Words(_, cell) => view.subject = *cell,
            PageContent::Step(shown) => {
                hint::draw_on(&mut view, shown);
                lines = wrapped(&heading, area.width, theme.accent);
                lines.extend(wrapped(
                    shown.step.technique.title(),
                    area.width,
                    Style::new().bold(),
                ));
                lines.extend(hint::explanation(
                    theme,
                    shown,
                    area.width,
                    usize::from(area.height).saturating_sub(lines.len()),
                ));
            }
        },
        ReviewStage::Overview => {}
    }
    grid::draw(canvas, areas, &view);
    if areas.has_full_panel() {
        canvas.lines(area, &lines);
    }
}

/// On a small screen, the first paragraph is the message.
pub fn standing_message(areas: &Areas, screen: &ReviewScreen) -> Option<Notice> {
    let text = explained(screen)
        .1
        .into_iter()
        .next()
        .filter(|_| !areas.has_full_panel())?;
    Some(Notice {
        text,
        tone: Tone::Plain,
    })
}

fn changes_at(screen: &ReviewScreen, position: usize) -> Changes {
    let positions = &screen.review.positions;
    Changes::between(
        &positions[position.saturating_sub(1)].1,
        &positions[position].1,
    )
}

/// A heading and some paragraphs.
fn explained(screen: &ReviewScreen) -> (String, Vec<String>) {
    let review = &screen.review;
    match (&screen.stage, screen.moment()) {
        (ReviewStage::Trying(second_try), Some(moment)) => {
            let task = if second_try.is_ruling_out {
                "Rule out a candidate"
            } else {
                "Place a digit"
            };
            let mut paragraphs = vec![
                format!("{task} that you can be sure of. Any sound step is right."),
                moment.in_words(),
            ];
            paragraphs.extend((moment.left_out > 0).then(|| {
                format!(
                    "This is without the {} that you had then.",
                    count_of(moment.left_out, "wrong digit")
                )
            }));
            let marks = second_try.board.marks(second_try.cursor);
            paragraphs.extend(
                (!marks.is_empty())
                    .then(|| format!("Marks at {}: {}", second_try.cursor, marks.join(" "))),
            );
            (
                format!("Try again from {}", short_time(moment.occasion.at)),
                paragraphs,
            )
        }
        (ReviewStage::Answer(pages, at), _) => {
            let text = match &pages[*at].content {
                PageContent::Words(words, _) => words.clone(),
                PageContent::Step(shown) => hint::explained(shown).1,
            };
            (pages[*at].heading.clone(), vec![text])
        }
        (&ReviewStage::Replay(at), _) => {
            let placement = review
                .placements
                .iter()
                .find(|placement| placement.position + 1 == at);
            let changed: CellSet = changes_at(screen, at)
                .digits
                .iter()
                .map(|&(cell, _)| cell)
                .collect();
            let text = match placement {
                Some(placement) => format!(
                    "{} It took {}.",
                    placement.in_words(),
                    short_time(placement.took)
                ),
                None if at == 0 => "This is the puzzle, before the first move.".into(),
                None if changed.is_empty() => "The marks or colours changed.".into(),
                None if (changed & review.positions[at].1.entries()).is_empty() => {
                    format!("You took back {}.", count_of(changed.len(), "digit"))
                }
                None => format!("The board changed in {}.", count_of(changed.len(), "cell")),
            };
            (
                format!("At {}", short_time(review.positions[at].0)),
                vec![text],
            )
        }
        _ => Default::default(),
    }
}
