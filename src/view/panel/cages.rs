//! What the panel says of a killer: how far its cages are drawn, and the arithmetic of the cursor's cage.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::{App, count_of};
use crate::board::Rules;
use crate::view::Theme;
use crate::view::areas::USUAL_PANEL;
use crate::view::bars::field;
use crate::view::canvas::{Lines, hanging};

/// The cells that are left, or else whether the sums add up.
pub fn progress(theme: &Theme, rules: &Rules) -> Span<'static> {
    let (left, whole) = (
        rules.cells_with_no_cage().len(),
        rules.size() * rules.total_of_a_region(),
    );
    match rules.excess_of_the_sums() {
        None if left > 0 => format!("{} left", count_of(left, "cell")).into(),
        None => Span::styled("some have no sum", theme.warning),
        Some(0) => Span::styled(format!("total {whole}, right"), theme.good),
        Some(excess) => Span::styled(
            format!("total {}, not {whole}", whole as isize + excess),
            theme.warning,
        ),
    }
}

pub fn cage_lines(theme: &Theme, rules: &Rules, width: u16) -> Lines {
    let state = progress(theme, rules);
    let mut lines = vec![field(theme, "Cages", rules.cages().len().to_string())];
    lines.extend(hanging("  ", &state.content, width, state.style));
    lines
}

/// A label with its value, and the combinations.
fn arithmetic(app: &App) -> Option<(Vec<(&'static str, String)>, String)> {
    let editor = app.editor();
    let rules = Some(editor.rules())
        .filter(|_| app.context().settings.cage_arithmetic && !editor.is_solved())?;
    if editor.has_selection() {
        let whole = rules
            .cages()
            .iter()
            .filter(|cage| (cage.cells - editor.selection()).is_empty());
        let sums = Vec::from_iter(whole.filter_map(|cage| cage.sum).map(usize::from));
        let total = format!(
            "{} in {}",
            sums.iter().sum::<usize>(),
            count_of(sums.len(), "cage")
        );
        return (!sums.is_empty()).then(|| (vec![("Total", total)], String::new()));
    }
    let cage = rules.cage_of(editor.cursor())?;
    let (sum, count) = (usize::from(cage.sum?), cage.cells.len());
    let placed = Vec::from_iter(
        cage.cells
            .iter()
            .filter_map(|cell| editor.board().digits()[cell]),
    );
    let total: usize = placed.iter().map(|digit| usize::from(digit.get())).sum();
    let mut facts = vec![("Cage", format!("{sum} in {}", count_of(count, "cell")))];
    if (1..count).contains(&placed.len()) && total < sum {
        facts.push((
            "Left",
            format!(
                "{} in {}",
                sum - total,
                count_of(count - placed.len(), "cell")
            ),
        ));
    }
    let ways = cage.combinations(rules.digits(), editor.board().digits())?;
    let ways = Vec::from_iter(ways.into_iter().map(|way| way.join(""))).join(" ");
    // With conflicts hidden, the lack of a combination would tell of one.
    if app.editing().conflicts_hidden && placed.len() == count {
        return Some((facts, String::new()));
    }
    Some((
        facts,
        if ways.is_empty() {
            "no combination".into()
        } else {
            ways
        },
    ))
}

pub fn arithmetic_lines(theme: &Theme, app: &App, width: u16) -> Lines {
    let Some((facts, ways)) = arithmetic(app) else {
        return Lines::new();
    };
    let line = |(label, value): (&str, String)| {
        if width < USUAL_PANEL {
            Line::from_iter([Span::styled(format!("{label} "), theme.faint), value.into()])
        } else {
            field(theme, label, value)
        }
    };
    let mut lines = Lines::from_iter(facts.into_iter().map(line));
    if !ways.is_empty() {
        lines.splice(1..1, hanging("  ", &ways, width, Style::new()));
    }
    lines
}

/// `Cage 15 in 3 cells: 159 168`
pub fn arithmetic_in_brief(app: &App) -> Option<String> {
    let (facts, ways) = arithmetic(app)?;
    let (label, value) = facts.last()?;
    Some(format!(
        "{label} {value}{}{ways}",
        if ways.is_empty() { "" } else { ": " }
    ))
}
