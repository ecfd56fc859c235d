use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::{App, BoardsFrom, Code, Command, Row, Target};
use crate::drill::{Coach, Length, SPRINT};
use crate::view::bars::{self, Shortcut};
use crate::view::canvas::{Canvas, below, centred, row_of, wrapped};
use crate::view::layout::Layout;

const WIDTH: u16 = 66;

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, app: &App) {
    let theme = canvas.theme;
    bars::header(canvas, layout.header, ["Practice", "", ""], &[]);
    let is_roomy = layout.body.height >= 18 && layout.body.width >= WIDTH;
    let mut area = centred(layout.body, WIDTH, if is_roomy { 16 } else { 14 });
    let rule = "A board is valid when no row, column or box holds a digit twice.";
    if is_roomy {
        canvas.line(area, 0, &Line::styled(format!("  {rule}"), theme.faint));
        area = below(area, 2);
    }
    for (index, row) in Row::all().into_iter().enumerate() {
        if row == Row::Length || (row == Row::Progress && is_roomy) {
            area = below(area, 1);
        }
        let (name, detail) = described(app, row, area.width >= WIDTH);
        let spans = [
            Span::raw(if row == app.practice.row {
                "› "
            } else {
                "  "
            }),
            Span::styled(format!("{} ", row.key()), theme.accent),
            Span::styled(format!("{name:9}"), Style::new().bold()),
            detail.into(),
        ];
        let mut line = Line::from_iter(spans);
        if row == app.practice.row {
            line = Line::styled(
                format!("{:1$}", line.to_string(), area.width.into()),
                theme.cursor,
            );
        }
        canvas.line(area, 0, &line);
        canvas.hit(row_of(area, 0), Target::Item(index));
        area = below(area, 1);
    }
    if let (Row::Drill(drill), false) = (app.practice.row, area.width >= WIDTH) {
        canvas.lines(
            below(area, 1),
            &wrapped(drill.task(), area.width, theme.faint),
        );
    }
    let action = match app.practice.row {
        Row::Drill(_) => "start",
        Row::PickFile | Row::Progress => "open",
        _ => "change",
    };
    let shortcuts = vec![
        Shortcut::key(Code::Enter, action),
        Shortcut::keys("↑↓", "choose"),
        Shortcut::command(app, Command::Help, "help"),
        Shortcut::esc("editor"),
        Shortcut::command(app, Command::Quit, "quit"),
    ];
    bars::shortcuts(canvas, layout.footer, shortcuts, 2);
}

fn described(app: &App, row: Row, is_wide: bool) -> (&'static str, String) {
    let practice = &app.practice;
    let choices = &app.practice.choices;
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
            Length::Questions(count) => ("Round", option(&crate::app::count_of(count, "question"))),
            Length::Sprint => (
                "Round",
                option(&format!("sprint, {} seconds", SPRINT.as_secs())),
            ),
            Length::Endless => ("Round", option("endless")),
        },
        Row::Level => (
            "Level",
            option(
                &choices
                    .level
                    .map_or("follows you".into(), |level| level.to_string()),
            ),
        ),
        Row::Boards => match (practice.origin, &choices.own) {
            (BoardsFrom::File, Some(own)) => ("Boards", option(&own.name)),
            (BoardsFrom::Editor, _) => ("Boards", option("your own, in the editor")),
            _ => ("Boards", option("generated")),
        },
        Row::PickFile => ("File", "use the boards of a file".into()),
        Row::Progress => ("Progress", "accuracy and speed".into()),
    }
}
