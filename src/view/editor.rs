//! The editor's screen.

use ratatui::text::Span;

use super::bars::{self, Prompt};
use super::canvas::Canvas;
use super::layout::Layout;
use super::picture::{Picture, Sign};
use super::{grid, panel};
use crate::app::{Aid, App, Command, Depth, Notice, Tone};
use crate::board::{CellSet, DigitSet};
use crate::editor::Mode;
use crate::format::printable;
use crate::solve::Step;
use crate::solve::advice::working_candidates;

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, app: &App) {
    header(canvas, layout, app);
    grid::draw(canvas, layout, &picture(app));
    panel::draw(canvas, layout, app);
    bars::message(canvas, layout, app, standing_message(app, layout));
    bars::prompts(canvas, layout.footer, prompts(app), 2);
}

fn header(canvas: &mut Canvas<'_>, layout: &Layout, app: &App) {
    let (theme, editor, document) = (canvas.theme, &app.editor, app.editor.document());
    let is_wide = layout.header.width >= 70;
    let mut tail = if document.is_modified() { " *" } else { "" }.to_string();
    if document.count() > 1 {
        tail += &format!(
            "{} board {} of {}",
            if is_wide { " " } else { "" },
            document.index() + 1,
            document.count()
        );
    }
    let name = match (document.title().map(printable), &app.origin) {
        (Some(title), None) => title,
        (Some(title), Some(_)) if is_wide && layout.header.width as usize > 52 + tail.len() => {
            tail += &format!("  {title}");
            app.document_name()
        }
        _ => app.document_name(),
    };
    let tab = |name: &str, is_on: bool, command| match is_on {
        true => {
            Some((Span::styled(format!(" {} ", name.to_uppercase()), theme.accent.reversed()), Some(command)))
        }
        false => is_wide.then(|| (Span::styled(format!(" {name} "), theme.faint), Some(command))),
    };
    let tabs = [
        editor.pencil.then(|| tab("marks", true, Command::Pencil)).flatten(),
        tab("givens", editor.mode() == Mode::Givens, Command::Mode),
        tab("play", editor.mode() == Mode::Play, Command::Mode),
        tab("practice", false, Command::Practice),
    ];
    bars::header(canvas, layout.header, &name, &tail, &tabs.into_iter().flatten().collect::<Vec<_>>());
}

fn picture(app: &App) -> Picture {
    let editor = &app.editor;
    let mut picture =
        Picture::new(editor.board().clone(), if app.conflicts_hidden { &[] } else { editor.conflicts() });
    picture.cursor = Some(editor.cursor());
    picture.is_solved = editor.is_solved();
    // Two equal digits lit up in one unit would be a cue too.
    picture.twin =
        editor.board().digits()[editor.cursor()].filter(|_| !app.conflicts_hidden && !picture.is_solved);
    match &app.aid {
        None => {}
        Some(Aid::Possible(digits)) => {
            picture
                .sign_cells(CellSet::ALL.filter(|cell| digits[cell.index()].len() > 1), Sign::Undetermined);
        }
        Some(Aid::Suspects(cells) | Aid::Redundant(cells)) => picture.sign_cells(*cells, Sign::Flagged),
        Some(Aid::Wrong(cells)) => picture.sign_cells(*cells, Sign::Wrong),
        Some(Aid::Hint(step, depth)) => {
            (picture.lit, picture.twin) = (step.evidence.units.clone(), None);
            if *depth == Depth::Why {
                draw_evidence(&mut picture, step);
            }
        }
    }
    picture
}

fn draw_evidence(picture: &mut Picture, step: &Step) {
    let candidates = working_candidates(&picture.board);
    picture.twin = step.evidence.digits.only().filter(|_| step.place.is_some());
    for cell in (step.evidence.cells | step.targets()).iter() {
        let removed: DigitSet = step.remove.iter().filter(|gone| gone.0 == cell).map(|gone| gone.1).collect();
        let evidence = Sign::Evidence(step.evidence.digits & candidates.at(cell));
        picture.board.set_marks(cell, candidates.at(cell));
        picture.sign_cells(
            CellSet::of(cell),
            if removed.is_empty() { evidence } else { Sign::Removal(removed) },
        );
    }
}

/// What the message line says while nothing has just happened.
fn standing_message(app: &App, layout: &Layout) -> Option<Notice> {
    let (editor, how) = (&app.editor, |command| app.keymap.how(command));
    let (tone, text) = if let Some(error) = editor.document().damage() {
        (Tone::Failure, format!("This board is damaged: {error}"))
    } else if let Some(aid) = app.aid.as_ref().filter(|_| !layout.has_full_panel()) {
        (Tone::Plain, panel::aid_in_brief(app, aid))
    } else if editor.is_solved() {
        (Tone::Good, format!("Solved! {} makes a new puzzle.", how(Command::Generate)))
    } else if editor.board().digits().filled().is_empty() && editor.mode() == Mode::Givens {
        let (blank, examples, open) = (how(Command::Blank), how(Command::Examples), how(Command::Open));
        let text = format!(
            "Type a puzzle row by row, with {blank} for a blank. Or: {examples} examples, {open} open."
        );
        (Tone::Plain, text)
    } else {
        return None;
    };
    Some(Notice { text, tone })
}

fn prompts(app: &App) -> Vec<Prompt> {
    let command = |command, text| Prompt::command(app, command, text);
    let mut prompts = match (&app.aid, app.editor.mode()) {
        (Some(Aid::Hint(_, Depth::Where)), _) => {
            vec![command(Command::Hint, "explain"), Prompt::esc("close")]
        }
        (Some(Aid::Hint(_, Depth::Why)), _) => vec![command(Command::Hint, "apply"), Prompt::esc("close")],
        (Some(_), _) => vec![Prompt::esc("close")],
        (None, Mode::Givens) => {
            vec![
                Prompt::keys("1-9", "type"),
                command(Command::Blank, "blank"),
                command(Command::Mode, "play"),
            ]
        }
        (None, Mode::Play) => vec![
            command(Command::Pencil, if app.editor.pencil { "digits" } else { "marks" }),
            command(Command::Hint, "hint"),
            command(Command::Mode, "givens"),
        ],
    };
    prompts.extend([
        command(Command::Undo, "undo"),
        command(Command::Save, "save"),
        command(Command::Practice, "practice"),
        command(Command::Help, "help"),
        command(Command::Quit, "quit"),
    ]);
    prompts
}
