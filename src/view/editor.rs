//! The editor's screen.

use ratatui::text::Span;

use super::bars::{self, Shortcut};
use super::canvas::Canvas;
use super::layout::Layout;
use super::picture::Picture;
use super::{aid, grid, panel};
use crate::app::{Aid, App, Command, Detail, Notice, Tone};
use crate::editor::Mode;
use crate::format::printable;

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, app: &App) {
    header(canvas, layout, app);
    grid::draw(canvas, layout, &picture(app));
    panel::draw(canvas, layout, app);
    bars::message(canvas, layout, app, standing_message(app, layout));
    bars::shortcuts(canvas, layout.footer, shortcuts(app), 2);
}

fn header(canvas: &mut Canvas<'_>, layout: &Layout, app: &App) {
    let theme = canvas.theme;
    let editor = &app.editor;
    let document = app.editor.document();
    let is_wide = layout.header.width >= 70;
    let mut tail = if document.is_modified() { " *" } else { "" }.to_string();
    if document.count() > 1 {
        tail += &format!(
            "{} board {} of {}",
            if is_wide { " " } else { "" },
            document.position() + 1,
            document.count()
        );
    }
    let (name, aside) = match (
        document.record().title.as_deref().map(printable),
        app.editor.document().origin(),
    ) {
        (Some(title), None) => (title, String::new()),
        (Some(title), Some(_)) if is_wide => (app.document_name(), format!("  {title}")),
        _ => (app.document_name(), String::new()),
    };
    let tab = |name: &str, is_on: bool, command| {
        if is_on {
            Some((
                Span::styled(
                    format!(" {} ", name.to_uppercase()),
                    theme.accent.reversed(),
                ),
                Some(command),
            ))
        } else {
            is_wide.then(|| {
                (
                    Span::styled(format!(" {name} "), theme.faint),
                    Some(command),
                )
            })
        }
    };
    let tabs = [
        editor
            .pencil
            .then(|| tab("marks", true, Command::Pencil))
            .flatten(),
        tab("givens", editor.mode() == Mode::Givens, Command::Mode),
        tab("play", editor.mode() == Mode::Play, Command::Mode),
        tab("practice", false, Command::Practice),
    ];
    bars::header(
        canvas,
        layout.header,
        [&name, &tail, &aside],
        &tabs.into_iter().flatten().collect::<Vec<_>>(),
    );
}

fn picture(app: &App) -> Picture {
    let editor = &app.editor;
    let mut picture = Picture::new(
        editor.board().clone(),
        if app.conflicts_hidden {
            &[]
        } else {
            editor.conflicts()
        },
    );
    picture.cursor = Some(editor.cursor());
    picture.is_solved = editor.is_solved();
    // Two equal digits lit up in one unit would be a cue too.
    picture.twin = editor.board().digits()[editor.cursor()]
        .filter(|_| !app.conflicts_hidden && !picture.is_solved);
    if let Some(aid) = &app.aid {
        aid::draw_on(&mut picture, aid);
    }
    picture
}

/// What the message line says while nothing has just happened.
fn standing_message(app: &App, layout: &Layout) -> Option<Notice> {
    let editor = &app.editor;
    let how = |command| app.keymap.how(command);
    let (tone, text) = if let Some(error) = editor.document().damage() {
        (Tone::Failure, format!("This board is damaged: {error}"))
    } else if let Some(aid) = app.aid.as_ref().filter(|_| !layout.has_full_panel()) {
        (Tone::Plain, aid::in_brief(app, aid))
    } else if editor.is_solved() {
        (
            Tone::Good,
            format!("Solved! {} makes a new puzzle.", how(Command::Generate)),
        )
    } else if editor.board().digits().filled().is_empty() && editor.mode() == Mode::Givens {
        let blank = how(Command::Blank);
        let examples = how(Command::Examples);
        let open = how(Command::Open);
        let text = format!(
            "Type a puzzle row by row, with {blank} for a blank. Or: {examples} examples, {open} open."
        );
        (Tone::Plain, text)
    } else {
        return None;
    };
    Some(Notice { text, tone })
}

fn shortcuts(app: &App) -> Vec<Shortcut> {
    let command = |command, text| Shortcut::command(app, command, text);
    let mut shortcuts = match (&app.aid, app.editor.mode()) {
        (Some(Aid::Hint(_, Detail::Where)), _) => {
            vec![command(Command::Hint, "explain"), Shortcut::esc("close")]
        }
        (Some(Aid::Hint(_, Detail::Why)), _) => {
            vec![command(Command::Hint, "apply"), Shortcut::esc("close")]
        }
        (Some(_), _) => vec![Shortcut::esc("close")],
        (None, Mode::Givens) => {
            vec![
                Shortcut::keys("1-9", "type"),
                command(Command::Blank, "blank"),
                command(Command::Mode, "play"),
            ]
        }
        (None, Mode::Play) => vec![
            command(
                Command::Pencil,
                if app.editor.pencil { "digits" } else { "marks" },
            ),
            command(Command::Hint, "hint"),
            command(Command::Mode, "givens"),
        ],
    };
    shortcuts.extend([
        command(Command::Undo, "undo"),
        command(Command::Save, "save"),
        command(Command::Practice, "practice"),
        command(Command::Help, "help"),
        command(Command::Quit, "quit"),
    ]);
    shortcuts
}
