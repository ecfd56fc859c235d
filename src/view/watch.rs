//! A method of checking a board, one visit at a time.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::board_view::{BoardView, Sign};
use super::canvas::{Canvas, Lines, wrapped};
use super::{Theme, bars, grid};
use crate::app::screens::Watch;
use crate::board::CellSet;
use crate::lesson::{Check, Step, Trace};
use crate::rules::{self, Method};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, watch: &Watch) {
    let theme = canvas.theme;
    let trace = &watch.trace;
    grid::draw(canvas, areas, &board_view(watch));

    let name = match trace.bug() {
        Some(bug) => format!("Bug: {}", bug.name()),
        None if areas.has_full_panel() => format!("Validator: {}", trace.method().name()),
        None => trace.method().name().into(),
    };
    let visits = format!("visit {} of {}", watch.at + 1, trace.steps.len());
    bars::header(
        canvas,
        areas.header,
        [&name, "", ""],
        &[(visits.into(), None)],
    );
    let lines = if areas.has_full_panel() {
        in_full(theme, watch, areas.panel.width, areas.panel.height.into())
    } else {
        in_brief(theme, watch, areas.panel.width)
    };
    canvas.lines(areas.panel, &lines);
}

/// Only a real conflict is red, once the method has come to it.
fn board_view(watch: &Watch) -> BoardView {
    let (grid, step) = (&watch.trace.grid, watch.step());
    let pass = step.checks[0].unit.kind();
    let in_this_pass = watch
        .so_far()
        .iter()
        .filter(|step| step.checks[0].unit.kind() == pass);
    let ahead = CellSet::ALL - in_this_pass.map(|step| step.cell).collect();

    let mut conflicts = rules::conflicts(grid);
    conflicts.retain(|conflict| {
        let finds_it = |step: &Step| {
            step.digit == Some(conflict.digit) && step.repeats().contains(&conflict.unit)
        };
        watch.so_far().iter().any(finds_it)
    });
    let conflicts = Vec::from_iter(conflicts.into_iter().map(Into::into));
    let mut view = BoardView::new((*grid).into(), &conflicts);
    view.cursor = Some(step.cell);
    view.lit = step.checks.iter().map(|check| check.unit.into()).collect();
    view.sign_cells(ahead, Sign::Ahead);
    view
}

fn in_full(theme: &Theme, watch: &Watch, width: u16, rows: usize) -> Lines {
    let (trace, step) = (&watch.trace, watch.step());
    let held = step
        .digit
        .map_or("is empty".into(), |digit| format!("holds {digit}"));
    let mut variables = Line::from(step.variables());
    variables.push_span(Span::styled("  r, c from 0", theme.faint));
    let mut code = vec![
        Line::styled(format!("{} {held}", step.cell), Style::new().bold()),
        variables,
    ];
    if !step.is_skipped() {
        code.extend(trace.box_formula(step).map(Line::from));
        code.extend(match trace.method() {
            Method::BitMasks => masks(theme, trace, step),
            Method::HashSets | Method::ThreePass => sets(theme, step),
        });
    }

    // Later paragraphs give way on a short screen.
    let paragraphs = [
        code,
        outcome(theme, watch, width),
        about(theme, trace, width),
    ];
    let mut lines = Lines::new();
    for paragraph in paragraphs {
        if lines.is_empty() {
            lines = paragraph;
        } else if lines.len() + paragraph.len() < rows {
            lines.push(Line::default());
            lines.extend(paragraph);
        }
    }
    lines
}

fn style_of(theme: &Theme, check: &Check) -> Style {
    if check.is_repeat {
        theme.warning.bold()
    } else {
        theme.accent
    }
}

/// The places of the bits in `marked` stand out.
fn mask(trace: &Trace, mask: u16, marked: u16, style: Style) -> Vec<Span<'static>> {
    let marks = trace.binary(marked);
    let span = |(bit, mark): (char, char)| {
        Span::styled(
            bit.to_string(),
            if mark == '1' {
                style.underlined()
            } else {
                Style::new()
            },
        )
    };
    trace
        .binary(mask)
        .chars()
        .zip(marks.chars())
        .map(span)
        .collect()
}

fn masks(theme: &Theme, trace: &Trace, step: &Step) -> Lines {
    let label = |text: &str| Line::from(Span::styled(format!("{text:9}"), theme.faint));
    let column = trace.binary(0).len() + 2;
    let mut bit = label("bit");
    bit.extend(mask(trace, step.bit, step.bit, theme.accent));
    let heading = format!("{:9}{:column$}mask & bit", "", "mask");
    let mut lines = vec![
        trace.bit_formula(step).into(),
        bit,
        Line::styled(heading, theme.faint),
    ];
    for check in &step.checks {
        let style = style_of(theme, check);
        let mut line = label(&check.name());
        line.extend(mask(trace, check.before, step.bit, style));
        line.push_span("  ");
        line.extend(mask(trace, check.before & step.bit, step.bit, style));
        lines.push(line);
    }
    lines.push(Line::styled(
        format!("{:9}{}", "", trace.update()),
        theme.faint,
    ));
    for check in &step.checks {
        let mut line = label(&check.name());
        line.extend(mask(
            trace,
            check.after,
            check.after & !check.before,
            theme.accent,
        ));
        lines.push(line);
    }
    lines
}

fn sets(theme: &Theme, step: &Step) -> Lines {
    let mut lines = Lines::new();
    for check in &step.checks {
        lines.push(format!("{} = {}", set_name(step, check), check.set_before()).into());
        lines.push(Line::styled(
            format!("  {}", insertion(step, check)),
            style_of(theme, check),
        ));
    }
    lines
}

/// Three passes keep one set at a time.
fn set_name(step: &Step, check: &Check) -> String {
    if step.checks.len() == 1 {
        format!("seen in {}", check.unit)
    } else {
        check.name()
    }
}

fn insertion(step: &Step, check: &Check) -> String {
    format!("insert({}) is {}", step.value(), !check.is_repeat)
}

fn outcome(theme: &Theme, watch: &Watch, width: u16) -> Lines {
    let step = watch.step();
    let fault = watch.trace.fault_at(watch.at);
    let repeats = step.repeats_in_words(" and ");
    let (text, style) = if watch.is_at_end() {
        (watch.trace.conclusion(), theme.accent)
    } else if step.is_skipped() {
        ("An empty cell is skipped.".into(), Style::new())
    } else if repeats.is_empty() {
        ("It finds no repeat.".into(), Style::new())
    } else {
        let style = if fault.is_some() {
            Style::new()
        } else {
            theme.failure
        };
        (format!("It finds a repeat in {repeats}."), style)
    };
    let mut lines = wrapped(&text, width, style);
    if let Some(fault) = fault.filter(|_| !watch.is_at_end()) {
        lines.extend(wrapped(&fault, width, theme.warning.bold()));
    }
    lines
}

fn about(theme: &Theme, trace: &Trace, width: u16) -> Lines {
    if let Some(bug) = trace.bug() {
        return wrapped(bug.explanation(), width, theme.faint);
    }
    let counts = trace
        .visits_by_method
        .map(|(method, visits)| format!("{} {visits}", method.name()));
    let [masks, sets, passes] = counts;
    wrapped(
        &format!("Cell visits in all: {masks}\n{sets}, {passes}"),
        width,
        theme.faint,
    )
}

/// The operation that decides, and what comes of it.
fn in_brief(theme: &Theme, watch: &Watch, width: u16) -> Lines {
    let (trace, step) = (&watch.trace, watch.step());
    let mut outcome = outcome(theme, watch, width);
    if watch.is_at_end() || step.is_skipped() {
        return outcome;
    }
    let check = step
        .checks
        .iter()
        .find(|check| check.is_repeat)
        .unwrap_or(&step.checks[0]);
    let operation = match trace.method() {
        Method::BitMasks => format!(
            "{} {} & {}",
            check.name(),
            trace.binary(check.before),
            trace.binary(step.bit)
        ),
        Method::HashSets | Method::ThreePass => {
            format!("{} {}", check.set_before(), insertion(step, check))
        }
    };
    [operation.into()]
        .into_iter()
        .chain(outcome.pop())
        .collect()
}
