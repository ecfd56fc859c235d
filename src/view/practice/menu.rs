use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{HighlightSpacing, List, ListState};

use crate::app::screens::practice::{BoardsFrom, Practice, Row};
use crate::app::{Target, count_of};
use crate::drill::{self, Coach, SPRINT};
use crate::view::areas::Areas;
use crate::view::bars;
use crate::view::canvas::{Canvas, wrapped};

const WIDTH: u16 = 66;
const RULE: &str = "  A board is valid when no row, column or box holds a digit twice.";

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, practice: &Practice) {
    let faint = canvas.theme.faint;
    bars::header(canvas, areas.header, ["Practice", "", ""], &[]);
    let is_wide = areas.body.width >= WIDTH;
    let is_roomy = is_wide && areas.body.height >= 18;
    // An empty line is None.
    let mut lines: Vec<Option<Row>> = Vec::new();
    for row in Row::all() {
        if row == Row::Length || (row == Row::Progress && is_roomy) {
            lines.push(None);
        }
        lines.push(Some(row));
    }

    let area = areas
        .body
        .centered(Length(WIDTH), Length(if is_roomy { 16 } else { 14 }));
    let heights = [
        Length(if is_roomy { 2 } else { 0 }),
        Length(lines.len() as u16),
        Length(1),
        Fill(1),
    ];
    let [rule, list, _, task] = area.layout(&Layout::vertical(heights));
    canvas.line(rule, &Line::styled(RULE, faint));
    draw_rows(canvas, list, practice, &lines, is_wide);
    if let (Row::Drill(drill), false) = (practice.menu.selected, is_wide) {
        canvas.lines(task, &wrapped(drill.task(), task.width, faint));
    }
}

fn draw_rows(
    canvas: &mut Canvas<'_>,
    area: Rect,
    practice: &Practice,
    lines: &[Option<Row>],
    is_wide: bool,
) {
    let theme = canvas.theme;
    let line_of = |row: Row| {
        let (name, detail) = described(practice, row, is_wide);
        Line::from_iter([
            Span::styled(format!("{} ", row.key()), theme.accent),
            Span::styled(format!("{name:9}"), Style::new().bold()),
            detail.into(),
        ])
    };
    let list = List::new(lines.iter().map(|row| row.map(line_of).unwrap_or_default()))
        .highlight_symbol("› ")
        .highlight_spacing(HighlightSpacing::Always)
        .highlight_style(Style::reset().patch(theme.cursor));
    let selected = lines
        .iter()
        .position(|&row| row == Some(practice.menu.selected));
    canvas.render_with(list, area, ListState::default().with_selected(selected));
    let places = area.rows().zip(lines).filter(|(_, row)| row.is_some());
    for (index, (place, _)) in places.enumerate() {
        canvas.hit(place, Target::Item(index));
    }
}

fn described(practice: &Practice, row: Row, is_wide: bool) -> (&'static str, String) {
    let choices = &practice.menu.choices;
    let option = |text: &str| format!("‹ {text} ›");
    match row {
        Row::Drill(drill) => {
            let level = choices
                .level
                .unwrap_or_else(|| Coach(&practice.history).level(drill));
            let task = if is_wide {
                format!("{:44}", drill.task())
            } else {
                String::new()
            };
            (drill.name(), format!("{task}level {level}"))
        }
        Row::Length => match choices.length {
            drill::Length::Questions(count) => ("Round", option(&count_of(count, "question"))),
            drill::Length::Sprint => (
                "Round",
                option(&format!("sprint, {} seconds", SPRINT.as_secs())),
            ),
            drill::Length::Endless => ("Round", option("endless")),
        },
        Row::Level => (
            "Level",
            option(
                &choices
                    .level
                    .map_or("follows you".into(), |level| level.to_string()),
            ),
        ),
        Row::Boards => match (practice.menu.boards_from, &choices.own) {
            (BoardsFrom::File, Some(own)) => ("Boards", option(&own.name)),
            (BoardsFrom::Editor, _) => ("Boards", option("your own, in the editor")),
            _ => ("Boards", option("generated")),
        },
        Row::PickFile => ("File", "use the boards of a file".into()),
        Row::Progress => ("Progress", "accuracy and speed".into()),
    }
}
