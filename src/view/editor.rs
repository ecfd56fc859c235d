//! The editor's screen.

use ratatui::text::{Line, Span};

use super::areas::Areas;
use super::board_view::{BoardView, Sign};
use super::canvas::{Canvas, shortened};
use super::{aid, bars, doubts, grid, panel, regions, setting};
use crate::app::screens::doubts::remaining;
use crate::board::CellSet;
use crate::board::{MarkKind, RegionKind};
use crate::format::{About, Doubt};
use crate::solve::Verdict;

use crate::app::{
    AidCommand, App, AppCommand, Command, EditCommand, Notice, Tone, count_of, file_name,
};
use crate::editor::{Highlight, Mode, ToCheck};
use crate::format::printable;
use crate::store::recent::LastWork;

pub fn draw(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    header(canvas, areas, app);
    if app.editing().is_drawing_regions() {
        grid::draw(canvas, areas, &regions::board_view(app.editor()));
        return regions::draw_panel(canvas, areas, app.editor().rules());
    }
    grid::draw(canvas, areas, &board_view(app));
    match app.editing().doubt_in_view(app.editor()) {
        Some(doubt) => doubts::draw(canvas, areas, app, doubt),
        None => panel::draw(canvas, areas, app),
    }
}

/// Nothing of the board shows.
pub fn draw_paused(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    header(canvas, areas, app);
    let text = format!("Paused at {}", panel::clock(app).unwrap_or_default());
    canvas.in_the_middle(areas.body, &Line::styled(text, canvas.theme.accent));
}

fn header(canvas: &mut Canvas<'_>, areas: &Areas, app: &App) {
    let theme = canvas.theme;
    let editor = app.editor();
    let document = app.editor().document();
    let is_wide = areas.header.width >= 70;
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
        app.editor().document().origin(),
    ) {
        (Some(title), None) if document.count() == 1 => (title, String::new()),
        (Some(title), _) if is_wide => (app.context().document_name(), format!("  {title}")),
        _ => (app.context().document_name(), String::new()),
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
        panel::clock(app)
            .filter(|_| !areas.has_full_panel())
            .map(|time| {
                (
                    Span::styled(time, theme.faint),
                    Some(AppCommand::Timer.into()),
                )
            }),
        editor.pencil.and_then(|kind| {
            tab(
                if kind == MarkKind::Corner {
                    "corners"
                } else {
                    "marks"
                },
                true,
                EditCommand::Pencil.into(),
            )
        }),
        tab(
            "givens",
            editor.mode() == Mode::Givens,
            EditCommand::Mode.into(),
        ),
        tab(
            "play",
            editor.mode() == Mode::Play,
            EditCommand::Mode.into(),
        ),
        tab("practice", false, AppCommand::Practice.into()),
    ];
    bars::header(
        canvas,
        areas.header,
        [&name, &tail, &aside],
        &tabs.into_iter().flatten().collect::<Vec<_>>(),
    );
}

fn board_view(app: &App) -> BoardView {
    let editor = app.editor();
    let mut view = BoardView::new(
        editor.board().clone(),
        if app.editing().conflicts_hidden {
            &[]
        } else {
            editor.conflicts()
        },
    );
    view.cursor = Some(editor.cursor());
    view.selected = editor.selection();
    view.is_solved = editor.is_solved() && !editor.is_revealed();
    // Two equal digits lit up in one unit would be a cue too.
    let at_cursor = editor.board().digits()[editor.cursor()]
        .filter(|_| !app.editing().conflicts_hidden && !editor.is_solved());
    // While the givens are asked about, only they and the entries may differ.
    let is_about_givens = matches!(app.editing().doubt_in_view(editor), Some(ToCheck::Split));
    if !is_about_givens {
        view.highlight(
            app.editing()
                .mouse
                .held
                .map(Highlight::Digit)
                .or(editor.highlight)
                .or(at_cursor.map(Highlight::Digit)),
        );
    }
    setting::draw_on(&mut view, app);
    if let Some(doubts) = editor.doubts() {
        view.sign_cells(doubts.cell_set(), Sign::Doubtful);
    }
    if let Some(ToCheck::Cell(Doubt {
        about: About::Border(border),
        ..
    })) = app.editing().doubt_in_view(editor)
    {
        view.sign_cells(CellSet::of(border.other), Sign::Picked);
    }
    if let Some(aid) = app.editing().aid() {
        aid::draw_on(&mut view, aid);
    } else if !editor.has_selection() && !editor.is_solved() {
        view.lit.extend(
            editor
                .rules()
                .region_through(RegionKind::Cage, editor.cursor()),
        );
    }
    view
}

/// What the message line says while nothing has just happened.
pub fn standing_message(app: &App, areas: &Areas) -> Option<Notice> {
    let editor = app.editor();
    let context = app.context();
    let is_untyped = editor.board().digits().filled().is_empty()
        && !editor.board().has_clues()
        && editor.mode() == Mode::Givens;
    let (tone, text) = if let Some(error) = editor.document().damage() {
        (Tone::Failure, format!("This board is damaged: {error}"))
    } else if app.editing().is_drawing_regions()
        || (app.editing().cage_drawing().is_some() && app.editing().aid().is_none())
    {
        return None;
    } else if !editor.rules().faults().is_empty() {
        (
            Tone::Warning,
            format!(
                "The regions are unfinished. {} goes on with them.",
                context.how(AppCommand::Rules)
            ),
        )
    } else if lacks_cages(app) {
        let left = count_of(editor.rules().cells_with_no_cage().len(), "cell");
        (
            Tone::Warning,
            format!(
                "No cage holds {left}. {} goes on with the cages.",
                context.how(AppCommand::Rules)
            ),
        )
    } else if let Some(offer) = panel::offer_of_a_variant(app).filter(|_| !areas.has_full_panel()) {
        (Tone::Warning, offer)
    } else if let Some(aid) = app.editing().aid().filter(|_| !areas.has_full_panel()) {
        (Tone::Plain, aid::in_brief(app, aid))
    } else if app.editing().doubt_in_view(editor).is_some() {
        let remark = doubts::remark_on_clues(app).filter(|_| areas.has_full_panel());
        (Tone::Warning, remark?)
    } else if let Some(what) = remaining(editor) {
        let how = context.how(EditCommand::CheckDoubts);
        (Tone::Warning, format!("{how} checks {what}."))
    } else if let Some(remark) = doubts::remark_on_clues(app) {
        (Tone::Warning, remark)
    } else if app.editing().offers_mending(editor) && !areas.has_full_panel() {
        (
            Tone::Warning,
            format!(
                "Likely a typing slip: {} shows it.",
                context.how(AidCommand::Suspects)
            ),
        )
    } else if let Some(text) = setting::at_cursor(app).filter(|_| !areas.has_full_panel()) {
        (Tone::Plain, text)
    } else if editor.is_solved() {
        let next = match editor.document().next_unsolved() {
            Some(position) => format!(
                "{} goes to board {}, the next unsolved.",
                context.how(EditCommand::NextUnsolved),
                position + 1
            ),
            None => format!("{} makes a new puzzle.", context.how(AppCommand::Generate)),
        };
        let next = if app.editing().offers_review(context) {
            format!("Enter\u{a0}reviews it, and {next}")
        } else {
            next
        };
        if editor.is_revealed() {
            (Tone::Plain, format!("This is the solution. {next}"))
        } else {
            (
                Tone::Good,
                format!("{} {next}", app.editing().praise(context)),
            )
        }
    } else if is_untyped && editor.document().count() > 1 {
        let [blank, title] = [EditCommand::Blank.into(), AppCommand::Title.into()]
            .map(|command: Command| context.how(command));
        (
            Tone::Plain,
            format!("Type a puzzle with {blank} for a blank, or paste one. {title} names it."),
        )
    } else if is_untyped && let Some(name) = last_document(app) {
        let (key, blank) = (
            context.how(AppCommand::Continue),
            context.how(EditCommand::Blank),
        );
        (
            Tone::Plain,
            format!("{key} continues {name}. Or type a puzzle, with {blank} for a blank."),
        )
    } else if is_untyped {
        let blank = context.how(EditCommand::Blank);
        let generate = context.how(AppCommand::Generate);
        let open = context.how(AppCommand::Open);
        let text = format!(
            "Type a puzzle, with {blank} for a blank. Or: {generate} new puzzle, {open} a file or photo."
        );
        (Tone::Plain, text)
    } else {
        return None;
    };
    Some(Notice { text, tone })
}

/// A finished killer may have cells in no cage too, but it has one solution.
fn lacks_cages(app: &App) -> bool {
    let rules = app.editor().rules();
    let has_many_solutions = app
        .editing()
        .report()
        .is_some_and(|report| report.verdict == Verdict::Many);
    rules.is_killer() && !rules.cells_with_no_cage().is_empty() && has_many_solutions
}

/// A name for the document that was open last, short enough for a line of 80 columns.
fn last_document(app: &App) -> Option<String> {
    let name = match app.context().recent.last.as_ref()? {
        LastWork::File(path) => file_name(path),
        LastWork::Unsaved(work) => work
            .file()
            .or(work.imported_from())
            .map_or("your last board".into(), file_name),
        LastWork::Game(game) => game
            .home()
            .path()
            .map_or("your last game".into(), file_name),
    };
    Some(shortened(&name, 26))
}
