//! The list of techniques, with where the player stands on each.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::summary::{fluency, percent, seconds};
use crate::app::Target;
use crate::app::screens::practice::{FIRST_COLUMN, TechniqueMenu};
use crate::drill::{Fluency, History, TechniqueSet, Topic};
use crate::solve::Technique;
use crate::view::areas::Areas;
use crate::view::canvas::Canvas;
use crate::view::{Theme, bars};

/// With the marker and an indent.
const NAME: usize = 30;
const NARROW_COLUMN: u16 = 38;
/// A column this wide has the share of right answers and the median time too.
const WIDE_COLUMN: u16 = 52;

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, menu: &TechniqueMenu, history: &History) {
    let theme = canvas.theme;
    let fluent = format!(
        "{} fluent",
        fluent_among(
            Technique::all().filter(|technique| technique.is_for_killers() == menu.is_for_killers),
            history
        )
    );
    bars::header(
        canvas,
        areas.header,
        ["Techniques", "", ""],
        &[(Span::styled(fluent, theme.good), None)],
    );

    let sets = menu.sets();
    let tallest = sets.len().saturating_sub(FIRST_COLUMN) as u16;
    let has_two_columns =
        tallest > 0 && areas.body.width > 2 * NARROW_COLUMN && areas.body.height > tallest;
    let width = if areas.body.width >= 2 * WIDE_COLUMN + 2 {
        WIDE_COLUMN
    } else {
        NARROW_COLUMN
    };
    let area = if has_two_columns {
        areas
            .body
            .centered(Length(2 * width + 2), Length(tallest + 2))
    } else {
        areas.body.centered_horizontally(Length(width))
    };
    let [list, foot] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
    let places: Vec<(usize, Rect)> = if has_two_columns {
        let [left, right] = list.layout(&Layout::horizontal([Fill(1); 2]).spacing(2));
        left.rows()
            .take(FIRST_COLUMN)
            .chain(right.rows())
            .take(sets.len())
            .enumerate()
            .collect()
    } else {
        menu.viewport
            .show(menu.selected, sets.len(), list.height.into())
            .zip(list.rows())
            .collect()
    };
    for (index, place) in places {
        let mut line = row(theme, sets[index], history, width == WIDE_COLUMN);
        if index == menu.selected {
            line = Line::styled(
                format!("›{:1$}", &line.to_string()[1..], usize::from(width) - 1),
                theme.cursor,
            );
            canvas.focus(place.as_position());
        }
        canvas.line(place, &line);
        canvas.hit(place, Target::Item(index));
    }
    canvas.line(
        foot,
        &Line::styled(detail(menu.set(), history), theme.faint),
    );
}

/// `2 of 31`
fn fluent_among(techniques: impl Iterator<Item = Technique> + Clone, history: &History) -> String {
    let fluent = techniques
        .clone()
        .filter(|&technique| Fluency::of(technique, history) == Fluency::Fluent);
    format!("{} of {}", fluent.count(), techniques.count())
}

fn row(theme: &Theme, set: TechniqueSet, history: &History, has_figures: bool) -> Line<'static> {
    let TechniqueSet::One(technique) = set else {
        return Line::styled(format!(" {}", set.title()), theme.accent);
    };
    let name = format!("{:NAME$}", format!("  {}", technique.title()));
    let mut line = Line::from_iter([
        Span::styled(name, Style::new()),
        fluency(theme, technique, history),
    ]);
    let recent = history.recent(Topic::Technique(technique));
    if has_figures && recent.score.of > 0 {
        line.push_span(format!(
            "{:>6}{:>8}",
            percent(recent.score),
            seconds(recent.median)
        ));
    }
    line
}

fn detail(set: TechniqueSet, history: &History) -> String {
    let techniques = set.techniques(history);
    match set {
        TechniqueSet::Needed | TechniqueSet::Killer => {
            let weak = techniques
                .iter()
                .map(|&technique| (technique, Fluency::of(technique, history)))
                .filter(|&(_, fluency)| fluency != Fluency::Fluent);
            let first = weak
                .min_by_key(|&(_, fluency)| fluency != Fluency::InGames)
                .map_or("review", |(technique, _)| technique.title());
            format!("Next is {first}, in a mix of {}.", techniques.len())
        }
        TechniqueSet::Grade(_) => format!(
            "All of this grade. You are fluent in {}.",
            fluent_among(techniques.into_iter(), history)
        ),
        TechniqueSet::One(technique) => {
            let recent = history.recent(Topic::Technique(technique));
            let aim = Fluency::time_for(technique).as_secs();
            match recent.score.of {
                0 => format!("To be fluent, get three right in {aim}s each."),
                of => format!(
                    "You got {} of {of} right, in about {} each. Aim for {aim}s.",
                    recent.score.right,
                    seconds(recent.median)
                ),
            }
        }
    }
}
