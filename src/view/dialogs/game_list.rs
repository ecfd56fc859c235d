//! This file draws the list of the user's games.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::app::dialogs::GameList;
use crate::app::{Context, EditCommand, KeyHint, clock_time, count_of, file_name};
use crate::drill::run_of_days;
use crate::format::printable;
use crate::store::games::ListedGame;
use crate::view::Theme;
use crate::view::canvas::{Canvas, shortened, wrapped};
use crate::view::geometry::Geometry;
use crate::view::window::{self, List};

const WIDTH: u16 = 96;
const NARROWEST_LIST: u16 = 44;
const MOST_ROWS: usize = 20;
const DETAIL_ROWS: u16 = 2;
const DAY: u16 = 10;
const GRADE: u16 = 7;
const STATE: u16 = 9;

pub fn game_list(canvas: &mut Canvas<'_>, context: &Context, list: &GameList, hints: Vec<KeyHint>) {
    let theme = canvas.theme;
    let Some(games) = &list.games else {
        return;
    };
    let has_preview = !games.is_empty() && window::has_room_for_preview(canvas, NARROWEST_LIST);
    let fewest = if has_preview {
        Geometry::BARE.size().height.into()
    } else {
        0
    };
    let rows = games.len().clamp(fewest, MOST_ROWS) as u16 + 1 + DETAIL_ROWS;
    let solved = games
        .iter()
        .filter(|game| game.finished.is_some() && !game.is_revealed);
    let title = match run_of_days(
        solved.filter_map(|game| game.title.as_deref()),
        context.today(),
    ) {
        0 => count_of(games.len(), "game"),
        days => format!(
            "{}, daily run of {}",
            count_of(games.len(), "game"),
            count_of(days, "day")
        ),
    };
    let inside = window::open(canvas, &title, WIDTH, rows, hints);
    let [above, detail] =
        inside.layout(&Layout::vertical([Fill(1), Length(DETAIL_ROWS)]).spacing(1));
    let (area, preview) = window::list_and_preview(above, NARROWEST_LIST);
    let bar_width = u16::from(games.len() > area.height.into());
    let [area, bar] = area.layout(&Layout::horizontal([Fill(1), Length(bar_width)]));

    let name_width = area.width.saturating_sub(DAY + GRADE + STATE + 5);
    let rows = List {
        count: games.len(),
        selected: Some(list.selected),
        viewport: &list.viewport,
        has_focus: true,
        columns: &[
            Length(DAY),
            Length(GRADE),
            Length(STATE),
            Length(name_width),
        ],
    };
    rows.draw(canvas, area, |index| {
        let game = &games[index];
        Row::new([
            day_of(game, context).into(),
            game.grade().map_or("-", |grade| grade.name()).into(),
            state_of(theme, game),
            shortened(&name_of(game), name_width.into()).into(),
        ])
    });
    if !bar.is_empty() {
        window::scrollbar(canvas, bar, games.len(), list.selected);
    }
    if let Some((area, board)) = preview.zip(list.chosen().and_then(ListedGame::board)) {
        window::preview(canvas, area, &board);
    }
    let (text, style) = match list.chosen() {
        _ if list.has_just_deleted => {
            let undo = context.how(EditCommand::Undo);
            (
                format!("Deleted the game. {undo} brings it back."),
                theme.warning,
            )
        }
        Some(game) => (described(game), theme.faint),
        None => (
            "Every game that you play is kept here.".into(),
            Style::new(),
        ),
    };
    let lines: Vec<Line<'_>> = wrapped(&text, detail.width, style);
    canvas.lines(detail, &lines);
}

fn day_of(game: &ListedGame, context: &Context) -> String {
    let day = game
        .finished
        .clone()
        .unwrap_or_else(|| context.day_at(game.last_played));
    let days_ago = |days: u64| {
        context.day_at(
            context
                .now
                .saturating_sub(Duration::from_secs(days * 86_400)),
        )
    };
    let named = [(0, "today"), (1, "yesterday")]
        .into_iter()
        .find(|&(days, _)| days_ago(days) == day);
    named.map_or(day, |(_, name)| name.into())
}

/// The time of a solved game, or else how far it has come.
fn state_of(theme: &Theme, game: &ListedGame) -> Span<'static> {
    let empty_cells = game.board().map_or(0, |board| board.empty_cells().len());
    match game.time() {
        _ if game.is_revealed => Span::styled("revealed", theme.faint),
        Some(seconds) if game.is_over() => Span::styled(clock_time(seconds), theme.good),
        None if game.is_over() => Span::styled("solved", theme.good),
        _ => Span::styled(format!("{empty_cells} to go"), theme.accent),
    }
}

fn name_of(game: &ListedGame) -> String {
    let of_file = || game.home().path().map(file_name);
    let kind = Some(game.kind())
        .filter(|kind| !kind.is_classic())
        .map(|kind| kind.to_string());
    let name = game.title.as_deref().map(printable).or_else(of_file);
    Vec::from_iter(kind.into_iter().chain(name)).join(", ")
}

fn described(game: &ListedGame) -> String {
    let verb = if game.finished.is_some() {
        "Solved in"
    } else {
        "Played for"
    };
    let hints = match game.hints {
        0 => "no hints".into(),
        count => count_of(count as usize, "hint"),
    };
    let mut text = match game.seconds {
        Some(seconds) if game.board().is_some() || seconds > 0 => {
            format!("{verb} {}, with {hints}.", clock_time(seconds))
        }
        _ => format!("Only partly timed, with {hints}."),
    };
    if game.is_replay() {
        text += &format!(" Attempt {} at this puzzle.", game.key.number);
    }
    match game.home().path() {
        _ if game.board().is_none() => text + " Its puzzle was not kept.",
        Some(path) => format!("{text} From {}.", file_name(path)),
        None => text,
    }
}
