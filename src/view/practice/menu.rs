//! The menu of drills.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{HighlightSpacing, List, ListState};

use super::summary::{day, streak};
use crate::app::screens::practice::{Practice, Row};
use crate::app::{Target, count_of};
use crate::board::SudokuKind;
use crate::drill::{self, Coach, Drill, Levels, SPRINT, Score};
use crate::review::in_a_line;
use crate::store::practice::BoardsFrom;
use crate::view::areas::Areas;
use crate::view::bars;
use crate::view::canvas::Canvas;

const WIDTH: u16 = 76;

const WELCOME: &str = "  New to this? Press n, and start with a small board.";
/// With room for the rule, and for a gap before each group of rows.
const ROOMY_HEIGHT: u16 = 21;

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, practice: &Practice, today: Date) {
    let theme = canvas.theme;
    let streak = Span::styled(streak(practice.history.streak(today)), theme.good);
    bars::header(
        canvas,
        areas.header,
        ["Practice", "", ""],
        &[(streak, None)],
    );
    let is_wide = areas.body.width >= WIDTH;
    let is_roomy = areas.body.height >= ROOMY_HEIGHT;
    // An empty line is None.
    let mut lines: Vec<Option<Row>> = Vec::new();
    for row in Row::all() {
        if is_roomy && matches!(row, Row::Length | Row::Primer) {
            lines.push(None);
        }
        lines.push(Some(row));
    }

    let preface_rows = if is_roomy && is_wide { 3 } else { 0 };
    let area = areas
        .body
        .centered(Length(WIDTH), Length(preface_rows + lines.len() as u16));
    let [preface, list] = area.layout(&Layout::vertical([Length(preface_rows), Fill(1)]));
    let mut words = vec![Line::styled(rule(practice.menu.choices.kind), theme.faint)];
    if let Some(line) = in_a_line(&practice.history.games) {
        words.push(format!("  {line}").into());
    } else if practice.history.attempts().is_empty() {
        words.push(WELCOME.into());
    }
    canvas.lines(preface, &words);
    let wording = Wording {
        practice,
        today,
        is_wide,
    };
    draw_rows(canvas, list, &wording, &lines);
}

fn rule(kind: SudokuKind) -> String {
    let regions = kind.regions_in_words("or");
    let start = if !kind.has_variants() {
        "A board is valid when no"
    } else {
        "Valid: no"
    };
    format!("  {start} {regions} holds a digit twice.")
}

fn draw_rows(canvas: &mut Canvas<'_>, area: Rect, wording: &Wording<'_>, lines: &[Option<Row>]) {
    let theme = canvas.theme;
    let line_of = |row: Row| {
        let (name, detail) = wording.of(row);
        Line::from_iter([
            Span::styled(format!("{} ", row.key()), theme.accent),
            Span::styled(format!("{name:11}"), Style::new().bold()),
            detail.into(),
        ])
    };
    let list = List::new(lines.iter().map(|row| row.map(line_of).unwrap_or_default()))
        .highlight_symbol("› ")
        .highlight_spacing(HighlightSpacing::Always)
        .highlight_style(Style::reset().patch(theme.cursor));
    let selected = lines
        .iter()
        .position(|&row| row == Some(wording.practice.menu.selected));
    let first = selected.map_or(0, |selected| {
        (selected + 1).saturating_sub(area.height.into())
    });
    canvas.render_with(
        list,
        area,
        ListState::default()
            .with_offset(first)
            .with_selected(selected),
    );
    if let Some(row) = selected.and_then(|selected| area.rows().nth(selected - first)) {
        canvas.focus(row.as_position());
    }
    let places = area
        .rows()
        .zip(&lines[first..])
        .filter(|(_, row)| row.is_some());
    for (index, (place, _)) in (lines[..first].iter().flatten().count()..).zip(places) {
        canvas.hit(place, Target::Item(index));
    }
}

struct Wording<'a> {
    practice: &'a Practice,
    today: Date,
    is_wide: bool,
}

impl Wording<'_> {
    /// The row's name, and what stands after it.
    fn of(&self, row: Row) -> (&'static str, String) {
        let menu = &self.practice.menu;
        let option = |text: &str| format!("‹ {text} ›");
        match row {
            Row::Path if self.is_wide => (
                "New to it",
                "From the rule on a 4x4 to your first whole puzzle.".into(),
            ),
            Row::Path => ("New to it", "a 4x4, a 6x6, a 9x9".into()),
            Row::Techniques if self.is_wide => (
                "Techniques",
                "Learn to solve, from singles to chains.".into(),
            ),
            Row::Techniques => ("Techniques", "singles to chains".into()),
            Row::Drill(drill) => (drill.name(), self.drill(drill)),
            Row::Daily => ("daily", self.daily()),
            Row::Length => {
                let text = match menu.choices.length {
                    drill::Length::Questions(count) => count_of(count, "question"),
                    drill::Length::Sprint => format!("sprint, {} seconds", SPRINT.as_secs()),
                    drill::Length::Endless => "endless".into(),
                };
                ("Round", option(&text))
            }
            Row::Level => {
                let text = match menu.choices.levels {
                    Levels::Adaptive if !menu.choices.kind.is_classic() => "adapts to you".into(),
                    Levels::Adaptive => "adapts to you, rated".into(),
                    Levels::Fixed(level) => format!("{level}, not rated"),
                    Levels::Ramp => "1 up to 5, not rated".into(),
                };
                ("Level", option(&text))
            }
            Row::Boards => match (menu.choices.boards_from, &menu.own) {
                (BoardsFrom::File, Some(own)) => ("Boards", option(&own.name)),
                (BoardsFrom::Editor, _) => ("Boards", option("yours, in the editor")),
                _ => ("Boards", option("generated")),
            },
            Row::Kind if menu.choices.boards_from == BoardsFrom::Generator => {
                ("Kind", option(&menu.choices.kind.to_string()))
            }
            Row::Kind => ("Kind", option("that of your boards")),
            Row::PickFile => ("File", "use a file's boards".into()),
            Row::Primer => ("Example", "the rule, step by step".into()),
            Row::Progress => ("Progress", "ratings and bests".into()),
        }
    }

    fn drill(&self, drill: Drill) -> String {
        let (history, kind) = (&self.practice.history, self.practice.menu.choices.kind);
        let level = match self.practice.menu.choices.levels {
            Levels::Adaptive => format!("level {}", Coach(history.attempts()).level(drill, kind)),
            Levels::Fixed(level) => format!("level {level}"),
            Levels::Ramp => "1 to 5".into(),
        };
        if !self.is_wide {
            return format!("{:16}{level}", drill.gist());
        }
        let rating = history
            .skill(drill)
            .filter(|_| kind.is_classic())
            .map(|skill| format!("rated {skill}"));
        let has_variants = kind.has_variants();
        let instruction = if drill == Drill::Units && has_variants {
            "Select every broken line and region.".into()
        } else {
            drill.instruction(kind)
        };
        format!("{instruction:42}{level:9}{}", rating.unwrap_or_default())
    }

    fn daily(&self) -> String {
        let played = self.practice.history.daily_round(self.today);
        let state = played.map_or("new".into(), |round| {
            let Score { right, of } = round.stats.score;
            match round.questions_left() {
                0 => format!("{right} of {of}"),
                left if self.is_wide => format!("{right} of {of}, {left} to go"),
                left => format!("{left} to go"),
            }
        });
        if self.is_wide {
            let asked = format!("The same ten for everyone on {}.", day(self.today));
            format!("{asked:42}{state}")
        } else {
            format!("{:15} {state}", day(self.today))
        }
    }
}
