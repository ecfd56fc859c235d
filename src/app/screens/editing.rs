//! The editor's own screen. Its table of keys is the command table.

use super::aids::{Aid, Aids};
use super::cages::CageDrawing;
use super::doubts::Checking;
use super::editor_keys;
use super::edits::{self, paste};
use super::finish::{Finish, praise};
use super::mouse::Mouse;
use super::regions;
use super::rule_drawing::{self, RuleDrawing};
use super::shown_aids::Reaction;
use crate::app::component::{Action, Component, Escape, HelpSection, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AidCommand, AppCommand, Code, Command, EditCommand, Input, Key, KeyHint};
use crate::app::request::{Effect, Fetch, Reply, Spoilers, Store};
use crate::board::{Cell, CellSet, DigitSet, MarkKind, SudokuKind, Variant};
use crate::document::{Changed, Direction};
use crate::editor::{Editor, Mode, Shift, ToCheck};
use crate::format::{Format, Game};
use crate::review::Review;
use crate::rules;
use crate::solve::{Report, Symmetry, Verdict};
use crate::store::games::GameKey;

#[derive(Default)]
pub struct Editing {
    pub conflicts_hidden: bool,
    /// While there is this, keys on a doubtful cell accept or correct it.
    pub checking: Option<Checking>,
    /// Whether the keys that move the cursor select what it passes.
    is_selecting: bool,
    drawing: Option<RuleDrawing>,
    pub mouse: Mouse,
    pub(in crate::app) aids: Aids,
    /// Whether the state folder is being asked which game the board is.
    is_awaiting_game: bool,
    /// The game that was solved last, while its standing is being looked up.
    just_solved: Option<GameKey>,
    finish: Option<Finish>,
}

impl Editing {
    /// The verdict on the givens as they are now. None while it is being worked out.
    pub fn report(&self) -> Option<&Report> {
        self.aids.findings.report()
    }

    /// Whether no verdict is to come, since the search has given up or the regions are unfinished.
    pub fn has_no_verdict(&self) -> bool {
        self.aids.findings.has_no_verdict()
    }

    /// Whether the panel may name the techniques that the puzzle needs.
    pub fn shows_spoilers(&self) -> bool {
        self.aids.findings.wants_spoilers
    }

    /// None until they have been asked for and worked out.
    pub fn spoilers(&self) -> Option<&Spoilers> {
        self.aids.findings.spoilers()
    }

    /// For each cell, the digits that it has in some solution, while the setter wants to see them.
    pub fn possible_digits(&self) -> Option<&[DigitSet; 81]> {
        self.aids
            .findings
            .possible_digits()
            .filter(|_| !self.conflicts_hidden)
    }

    /// Whether to say unasked that a slip explains the board. A setter's board is just unfinished.
    pub fn offers_mending(&self, editor: &Editor) -> bool {
        let findings = &self.aids.findings;
        let is_setting = editor.symmetry != Symmetry::None || findings.wants_possible_digits;
        let is_offered = findings.diagnosis().is_some_and(|diagnosis| {
            diagnosis.is_worth_offering && !(is_setting && diagnosis.suspects.is_none())
        });
        let is_in_doubt = editor.document().has_doubts();
        is_offered
            && self.fitting_variant(editor).is_none()
            && !self.conflicts_hidden
            && self.aid().is_none()
            && !is_in_doubt
    }

    /// A further rule under which the clues, once they are all typed, would have exactly one solution.
    pub fn fitting_variant(&self, editor: &Editor) -> Option<Variant> {
        let is_typed = editor.typing().has_reached_the_last_row(editor.rules());
        self.report()?
            .fitting_variant
            .filter(|_| is_typed && !self.conflicts_hidden)
    }

    pub fn is_drawing_regions(&self) -> bool {
        matches!(self.drawing, Some(RuleDrawing::Regions(_)))
    }

    pub fn cage_drawing(&self) -> Option<&CageDrawing> {
        match &self.drawing {
            Some(RuleDrawing::Cages(drawing)) => Some(drawing),
            Some(RuleDrawing::Regions(_)) | None => None,
        }
    }

    pub(in crate::app) fn set_kind(
        &mut self,
        kind: SudokuKind,
        to_draw: Option<Variant>,
        context: &mut Context,
    ) {
        rule_drawing::set_kind(kind, to_draw, &mut self.drawing, context);
    }

    /// Whether clues can be added until there is one solution. If not, it says why.
    pub(in crate::app) fn can_finish(&mut self, context: &mut Context) -> bool {
        match self.aids.verdict_for(AppCommand::Finish.into(), context) {
            Some(Verdict::Many | Verdict::Unique(_)) => true,
            Some(Verdict::Invalid | Verdict::NoSolution) => {
                let (mend, fill) = (
                    context.how(AidCommand::Suspects),
                    context.how(AppCommand::FillPattern),
                );
                context.warn(format!("These clues have no solution. {mend} finds a slip, {fill} new digits for their cells."));
                false
            }
            None => false,
        }
    }

    /// What is to be checked at the cursor, while a picture's doubts are being gone through.
    pub fn doubt_in_view<'a>(&self, editor: &'a Editor) -> Option<ToCheck<'a>> {
        self.checking
            .as_ref()?
            .in_view(editor)
            .filter(|_| self.aid().is_none())
    }

    /// Begins to step through the doubtful cells, if there are any.
    pub(in crate::app) fn check_doubts(&mut self, context: &mut Context) {
        self.aids.close();
        self.checking = context.editor.go_to_doubt().then(Checking::default);
    }

    /// The same for a picture that has just been read, which begins with its kind unless that is classic.
    pub(in crate::app) fn check_picture(&mut self, context: &mut Context) {
        self.check_doubts(context);
        if context.editor.document().record().doubts.is_some()
            && !context.editor.rules().is_classic()
        {
            self.checking.get_or_insert_default().is_at_the_kind = true;
        }
    }

    pub fn aid(&self) -> Option<&Aid> {
        self.aids.shown.as_ref()
    }

    /// Whether Enter reviews the game, as it does at its end.
    pub fn offers_review(&self, context: &Context) -> bool {
        context.editor.is_solved()
            && context.editor.mode() == Mode::Play
            && self.aid().is_none()
            && context.scorer.game().is_some_and(Review::is_possible)
    }

    /// What to say of the solved game in view.
    pub fn praise(&self, context: &Context) -> String {
        praise(context, self.finish.as_ref())
    }

    pub(in crate::app) fn begin_document(&mut self, context: &mut Context) {
        self.finish = None;
        self.drawing = None;
        self.mouse.let_go();
        self.check_doubts(context);
    }

    pub(in crate::app) fn follow_board(&mut self, context: &mut Context) {
        if context.follow_game() {
            self.just_solved = context.scorer.game().map(GameKey::of);
            context.remember_place();
            context.request(Store::ListGames);
            // Practice learns from every game, whether or not the player looks at its review.
            if let Some(game) = context.scorer.game().cloned() {
                context.request(Fetch::Review(game.into(), context.now));
            }
        }
        self.is_awaiting_game = context.scorer.is_asking();
        let is_game = context.editor.mode() == Mode::Play;
        self.aids.findings.wants_possible_digits &= !is_game;
        if !is_game || context.editor.is_solved() {
            self.mouse.let_go();
        }
        self.drawing
            .take_if(|drawing| is_game || !context.editor.rules().kind().has(drawing.variant()));
        self.aids.follow_board(context);
        context.editor.has_shown_marks |= is_game && self.shows_marks(&context.editor);
    }

    fn begin_game(&mut self, found: Option<Game>, context: &mut Context) {
        context.receive_game(found);
        if let Some(game) = context
            .scorer
            .game()
            .filter(|game| game.move_count() > 0 || game.number > 1)
        {
            self.aids.begin_game(game);
        }
    }

    /// Whether the grid has pencil marks on it, is about to, or has had them in this game.
    pub fn shows_marks(&self, editor: &Editor) -> bool {
        let shows_candidates =
            matches!(self.aid(), Some(Aid::Hint(hint)) if hint.shows_candidates(editor.board()));
        editor.has_shown_marks
            || editor.pencil.is_some()
            || editor.board().has_any_marks()
            || self.possible_digits().is_some()
            || shows_candidates
    }

    pub(in crate::app) fn run(&mut self, command: EditCommand, context: &mut Context) {
        let editor = &mut context.editor;
        let position = editor.document().position();
        match command {
            EditCommand::Left | EditCommand::Down | EditCommand::Up | EditCommand::Right => {
                editor.move_to(step(editor, command))
            }
            EditCommand::SelectLeft
            | EditCommand::SelectDown
            | EditCommand::SelectUp
            | EditCommand::SelectRight => editor.select_to(step(editor, command)),
            EditCommand::Select => {
                self.is_selecting = true;
                context.tell("Move to select cells, then mark, colour or clear them.");
            }
            EditCommand::NextEmpty => {
                let empty = editor.board().empty_cells();
                go_to_next(empty, "No empty cell is left", context);
            }
            EditCommand::Spoilers => self.aids.findings.wants_spoilers = !self.shows_spoilers(),
            EditCommand::Blank
                if editor.mode() == Mode::Givens
                    && editor.pencil.is_none()
                    && !editor.has_selection() =>
            {
                let advance = context.settings.auto_advance;
                context.edit(|editor| editor.type_given(None, advance));
            }
            EditCommand::Blank | EditCommand::Delete => context.edit(Editor::erase),
            EditCommand::Backspace => context.edit(Editor::backspace),
            EditCommand::NextRow => context.edit(Editor::next_row),
            EditCommand::Mode => editor.set_mode(editor.mode().other()),
            EditCommand::Pencil => editor.pencil = editor_keys::next_pencil(editor),
            EditCommand::CornerMarks => {
                editor.pencil =
                    Some(MarkKind::Corner).filter(|&corner| editor.pencil != Some(corner))
            }
            EditCommand::HoldDigit => self.mouse.switch_holding(context),
            EditCommand::Undo => undo_or_redo(Direction::Undo, context),
            EditCommand::Redo => undo_or_redo(Direction::Redo, context),
            EditCommand::Restart => edits::restart(context),
            EditCommand::FillCandidates => self.aids.fill_candidates(context),
            EditCommand::TidyMarks => toggle_tidying(context),

            EditCommand::InsertCell => edits::shift_clues(Shift::InsertCell, context),
            EditCommand::RemoveCell => edits::shift_clues(Shift::RemoveCell, context),
            EditCommand::InsertRow => edits::shift_clues(Shift::InsertRow, context),
            EditCommand::RemoveRow => edits::shift_clues(Shift::RemoveRow, context),
            EditCommand::CheckDoubts => {
                self.check_doubts(context);
                if self.checking.is_none() {
                    context.tell("No cell from a picture is in doubt.");
                }
            }
            EditCommand::GivenOrEntry => context.edit(Editor::swap_given_and_entry),
            EditCommand::Symmetry => {
                self.aids.close();
                edits::next_symmetry(context);
            }
            EditCommand::Partner => edits::go_to_partner(context),
            EditCommand::Rotate => context.edit(Editor::rotate),
            EditCommand::Mirror => context.edit(Editor::mirror),

            EditCommand::NextConflict => self.next_conflict(context),
            EditCommand::HideConflicts => {
                self.conflicts_hidden = !self.conflicts_hidden;
                self.aids.close();
            }

            EditCommand::PreviousBoard => context.turn_to(position.checked_sub(1)),
            EditCommand::NextBoard => context.turn_to(Some(position + 1)),
            EditCommand::NextUnsolved => edits::go_to_next_unsolved(context),
            EditCommand::AddBoard => edits::add_blank(context),
            EditCommand::DuplicateBoard => edits::duplicate(context),
            EditCommand::DeleteBoard => edits::delete(context),
            EditCommand::MoveEarlier => edits::move_board(-1, context),
            EditCommand::MoveLater => edits::move_board(1, context),
            EditCommand::Copy if !editor.board().has_clues() => {
                let how = context.how(AppCommand::Share);
                context.warn(format!("No clues to copy. {how} copies a position."));
            }
            EditCommand::Copy => {
                let text =
                    Format::shortest_for(editor.rules()).write(&editor.board().puzzle().into());
                let puzzle = text.trim_end().to_string();
                // Not every terminal passes a copy on, so it is shown too.
                context.confirm(format!("{puzzle} Copied the puzzle."));
                context.effects.push(Effect::Copy(puzzle));
            }
        }
    }

    /// The keys that are no commands, and that settings cannot change.
    fn fixed_key(&mut self, key: Key, context: &mut Context) -> Outcome {
        if let Some(digit) = key.digit() {
            edits::type_digit(digit, context);
        } else if let Some(digit) = key.alt_digit() {
            context.edit(|editor| editor.toggle_mark(MarkKind::Candidate, digit));
        } else if key == Code::Esc.into() {
            self.back_out(&mut context.editor);
        } else {
            return Outcome::Ignored;
        }
        Outcome::Taken
    }

    /// Esc ends one thing at a time: an aid, a selection, a digit on the mouse, a highlight, the undetermined cells.
    fn back_out(&mut self, editor: &mut Editor) {
        if self.aid().is_none() && editor.has_selection() {
            editor.move_to(editor.cursor());
        } else if self.aid().is_some()
            || !(self.mouse.let_go() || editor.highlight.take().is_some())
        {
            self.aids.back_out();
        }
    }

    fn next_conflict(&self, context: &mut Context) {
        if self.conflicts_hidden {
            let how = context.how(EditCommand::HideConflicts);
            context.tell(format!("Conflicts are hidden. {how} shows them."));
            return;
        }
        let clashing = rules::clashing_cells(context.editor.conflicts());
        go_to_next(clashing, "No conflicts", context);
    }
}

impl Component for Editing {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        if let Some(drawing) = self
            .drawing
            .as_mut()
            .filter(|_| !matches!(self.aids.shown, Some(Aid::Slips(_))))
        {
            match drawing.input(input, context) {
                Reaction::Ignored => {}
                Reaction::Taken => return Outcome::Taken,
                Reaction::Close => {
                    self.drawing = drawing.sequel(context);
                    return Outcome::Taken;
                }
            }
        } else if self.doubt_in_view(&context.editor).is_some()
            && let Some(checking) = &mut self.checking
        {
            let asks_for_rules = checking.asks_for_other_rules(input, context);
            let reaction = checking.input(input, context);
            self.checking
                .take_if(|_| matches!(reaction, Reaction::Close));
            if asks_for_rules {
                context.editor.set_mode(Mode::Givens);
                return Outcome::Do(Action::Run(AppCommand::Rules.into()));
            }
            if !matches!(reaction, Reaction::Ignored) {
                return Outcome::Taken;
            }
        }
        if let Some(Aid::Slips(list)) = &mut self.aids.shown {
            match list.input(input, context) {
                Reaction::Taken => return Outcome::Taken,
                Reaction::Close => {
                    self.aids.close();
                    return Outcome::Taken;
                }
                // Any other key is meant for the real board, and must not act under a preview.
                Reaction::Ignored => {
                    self.aids.close();
                    return self.input(input, context);
                }
            }
        }
        if let Some(Aid::Hint(hint)) = &mut self.aids.shown
            && hint.can_be_walked()
            && let Some((0, links)) = input.direction(&context.keymap)
        {
            hint.walk(links);
            return Outcome::Taken;
        }
        if input.key() == Some(Code::Enter.into()) && self.offers_review(context) {
            return Outcome::Do(Action::Review(None));
        }
        let was_selecting = std::mem::take(&mut self.is_selecting);
        match input.command(&context.keymap) {
            Some(Command::Edit(EditCommand::Select)) if was_selecting => return Outcome::Taken,
            Some(Command::Edit(command))
                if was_selecting && input.direction(&context.keymap).is_some() =>
            {
                let editor = &mut context.editor;
                editor.select_to(step(editor, command));
                self.is_selecting = true;
                return Outcome::Taken;
            }
            Some(command) => return Outcome::Do(Action::Run(command)),
            None => {}
        }
        match (input, input.key()) {
            _ if self.mouse.takes(input, context) => Outcome::Taken,
            (Input::Paste(text), _) => paste(text, context),
            (_, Some(key)) => self.fixed_key(key, context),
            _ => Outcome::Ignored,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        if self.is_drawing_regions() {
            return regions::key_hints(context);
        } else if let Some(cages) = self.cage_drawing().filter(|_| self.aid().is_none()) {
            return cages.key_hints(self.offers_mending(&context.editor), context);
        } else if let Some(checking) = self
            .doubt_in_view(&context.editor)
            .and(self.checking.as_ref())
        {
            return checking.key_hints(context);
        }
        editor_keys::key_hints(
            self.aid(),
            self.offers_mending(&context.editor),
            self.offers_review(context),
            context,
        )
    }

    fn help(&self, context: &Context) -> Vec<HelpSection> {
        editor_keys::sections(context.editor.mode(), &context.keymap)
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        let reply = match reply {
            Reply::FoundGame(game) => {
                self.begin_game(Some(*game), context);
                return Outcome::Taken;
            }
            Reply::Games(games) => {
                self.finish = self
                    .just_solved
                    .take()
                    .and_then(|key| Finish::among(&games, &key));
                return Outcome::Taken;
            }
            Reply::Review(_, findings) => {
                context.request(Store::Findings(findings));
                return Outcome::Taken;
            }
            Reply::NoReview(_) | Reply::Findings(_) => return Outcome::Taken,
            other => other,
        };
        match self.aids.receive(reply, context) {
            Some(deferred) => Outcome::Do(Action::Run(deferred)),
            None => Outcome::Taken,
        }
    }

    fn give_up(&mut self, context: &mut Context) -> Outcome {
        if self.is_awaiting_game {
            self.begin_game(None, context);
        }
        self.aids.close();
        Outcome::Taken
    }

    fn wait(&self) -> Option<Wait> {
        if self.is_awaiting_game {
            return Some(Wait {
                activity: None,
                escape: Escape::Interrupt,
            });
        } else if self.aids.is_seeking_hint() {
            return Some(Wait::QUIET);
        }
        self.aids.deferred.map(|_| Wait::default())
    }
}

/// At the edge the cursor stays.
fn step(editor: &Editor, command: EditCommand) -> Cell {
    let moved = Command::from(command)
        .direction()
        .and_then(|(down, right)| editor.rules().offset(editor.cursor(), down, right));
    moved.unwrap_or(editor.cursor())
}

/// In reading order, going round.
fn go_to_next(cells: CellSet, if_none: &str, context: &mut Context) {
    let cursor = context.editor.cursor();
    match cells.iter().find(|&cell| cell > cursor).or(cells.first()) {
        Some(cell) => context.editor.move_to(cell),
        None => context.tell(if_none),
    }
}

fn undo_or_redo(direction: Direction, context: &mut Context) {
    let before = context.editor.board().clone();
    match context.editor.undo_or_redo(direction) {
        Some(Changed::Board(_)) => context.editor.follow_turn(&before),
        Some(Changed::List(change)) => edits::report_undo_or_redo(change, direction, context),
        None => {
            let verb = if direction == Direction::Undo {
                "undo"
            } else {
                "redo"
            };
            context.tell(format!("Nothing to {verb}"));
        }
    }
}

fn toggle_tidying(context: &mut Context) {
    context.settings.tidy_marks = !context.settings.tidy_marks;
    let text = if context.settings.tidy_marks {
        format!(
            "Placing a digit now clears its marks from its {}",
            context.editor.rules().kind().regions_in_words("and")
        )
    } else {
        "Placing a digit now leaves other cells' marks alone".into()
    };
    context.tell(text);
}
