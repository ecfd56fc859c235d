//! The validator's pass, one cell at a time.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::bars::{self, field};
use super::canvas::{Canvas, wrapped};
use super::picture::{Picture, Sign};
use super::{Theme, grid};
use crate::app::screens::Watch;
use crate::app::{Context, count_of};
use crate::board::{CellSet, DigitSet};
use crate::rules::{self, Visit};

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, context: &Context, watch: &Watch) {
    let ahead = CellSet::ALL.filter(|cell| cell > watch.at);
    let board = context.editor.board();
    let mut picture = Picture::new(
        (*board.digits()).into(),
        &rules::conflicts(&board.digits().without(ahead)),
    );
    picture.cursor = Some(watch.at);
    picture.lit = watch.at.units().into();
    picture.sign_cells(ahead, Sign::Ahead);
    grid::draw(canvas, areas, &picture);

    let step = format!("  cell {} of 81", watch.at.index() + 1);
    bars::header(
        canvas,
        areas.header,
        ["Watch the validator", &step, ""],
        &[],
    );
    let lines = if areas.has_full_panel() {
        in_full(canvas.theme, watch, areas.panel.width)
    } else {
        in_brief(canvas.theme, watch.visit())
    };
    canvas.lines(areas.panel, &lines);
}

/// Digit 1 is the rightmost bit. The bit of the digit in hand stands out.
fn mask(digits: DigitSet, bit: DigitSet, style: Style) -> impl Iterator<Item = Span<'static>> {
    (0..9).rev().map(move |place| {
        let text = if digits.bits() >> place & 1 == 1 {
            "1"
        } else {
            "0"
        };
        Span::styled(
            text,
            if bit.bits() >> place & 1 == 1 {
                style.underlined()
            } else {
                Style::new()
            },
        )
    })
}

fn style_for(theme: &Theme, visit: &Visit, kind: usize) -> Style {
    if visit.repeats().any(|unit| unit == visit.cell.units()[kind]) {
        theme.failure
    } else {
        theme.accent
    }
}

fn in_full(theme: &Theme, watch: &Watch, width: u16) -> Vec<Line<'static>> {
    let visit = watch.visit();
    let cell = visit.cell;
    let bit = visit.bit();
    let index = visit.cell.box_index();
    let held = visit
        .digit
        .map_or("is empty".into(), |digit| format!("holds {digit}"));
    let mut bit_line = field(theme, "Bit", "");
    bit_line.extend(mask(bit, bit, theme.accent));
    let mut lines = vec![
        field(theme, "Cell", format!("{cell} {held}")),
        field(
            theme,
            "Box index",
            format!(
                "({}/3)*3+{}/3={index}, box {}",
                cell.row(),
                cell.column(),
                index + 1
            ),
        ),
        bit_line,
        Line::default(),
        Line::styled(format!("{:11}before     after", ""), theme.faint),
    ];
    for (kind, unit) in cell.units().into_iter().enumerate() {
        let mut line = field(theme, &unit.to_string(), "");
        let style = style_for(theme, visit, kind);
        line.extend(mask(visit.before[kind], bit, style).chain(["  ".into()]));
        line.extend(mask(visit.after[kind], bit, style));
        lines.push(line);
    }
    lines.push(Line::styled(
        format!("{:11}987654321  987654321", "digit"),
        theme.faint,
    ));

    let repeats: Vec<String> = visit.repeats().map(|unit| unit.to_string()).collect();
    let (text, style) = match visit.digit {
        None => (
            "An empty cell has no bit, so no mask changes.".into(),
            Style::new(),
        ),
        Some(digit) if repeats.is_empty() => (
            format!("No mask has the bit of {digit} yet. All three get it."),
            Style::new(),
        ),
        Some(digit) => (
            format!("{digit} repeats in {}.", repeats.join(" and ")),
            theme.failure,
        ),
    };
    lines.extend(
        [Line::default()]
            .into_iter()
            .chain(wrapped(&text, width, style)),
    );
    let count = watch.so_far().iter().flat_map(Visit::repeats).count();
    lines.extend([
        Line::default(),
        field(theme, "So far", count_of(count, "repeat")),
    ]);
    lines
}

fn in_brief(theme: &Theme, visit: &Visit) -> Vec<Line<'static>> {
    let mut first = Line::from(format!(
        "{} box {} bit ",
        visit.cell,
        visit.cell.box_index() + 1
    ));
    first.extend(mask(visit.bit(), visit.bit(), theme.accent));
    first.extend(
        visit
            .repeats()
            .next()
            .map(|_| Span::styled("  repeat!", theme.failure)),
    );
    let mut second = Line::default();
    for (kind, name) in ["r ", " c ", " b "].into_iter().enumerate() {
        second.push_span(Span::styled(name, theme.faint));
        second.extend(mask(
            visit.after[kind],
            visit.bit(),
            style_for(theme, visit, kind),
        ));
    }
    vec![first, second]
}
