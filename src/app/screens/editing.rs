//! The editor's own screen. Its table of keys is the command table.

use super::aids::{Aid, Aids, Detail, point_to_fitting_aid};
use super::slip_list::Reaction;
use super::{key_help, setting};
use crate::app::component::{Action, Component, HelpSection, Intent, Outcome, Wait};
use crate::app::context::{Context, Tone};
use crate::app::input::{Code, Command, Hint, Input, Keymap, Table, Target};
use crate::app::listing;
use crate::app::request::{Effect, Reply, RequestId};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet};
use crate::editor::{Changed, Direction, Editor, Mode, Shift};
use crate::format::Collection;
use crate::rules;
use crate::solve::{Report, Symmetry, Verdict};

#[derive(Default)]
pub struct Editing {
    pub conflicts_hidden: bool,
    /// In Play too, the panel shows what a cell can hold and which techniques the puzzle needs.
    pub shows_spoilers: bool,
    aids: Aids,
}

impl Editing {
    /// The verdict on the givens as they are now. None while it is being worked out.
    pub fn report(&self) -> Option<&Report> {
        self.aids.findings.report()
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
        is_offered && !self.conflicts_hidden && self.aid().is_none()
    }

    /// Whether clues can be added until there is one solution. If not, it says why.
    pub(in crate::app) fn can_finish(&mut self, context: &mut Context) -> bool {
        match self.aids.verdict_for(Command::Finish) {
            Some(Verdict::Many | Verdict::Unique(_)) => true,
            Some(unsolvable) => {
                point_to_fitting_aid(&unsolvable, context);
                false
            }
            None => false,
        }
    }

    pub fn aid(&self) -> Option<&Aid> {
        self.aids.shown.as_ref()
    }

    pub(in crate::app) fn follow_board(&mut self, context: &mut Context) {
        self.aids.follow_board(context);
    }

    /// Runs a command that opens no other screen or dialog.
    pub(in crate::app) fn run(&mut self, command: Command, context: &mut Context) {
        let editor = &mut context.editor;
        let position = editor.document().position();
        match command {
            Command::Left | Command::Down | Command::Up | Command::Right => {
                editor.move_to(step(editor.cursor(), command))
            }
            Command::SelectLeft
            | Command::SelectDown
            | Command::SelectUp
            | Command::SelectRight => editor.select_to(step(editor.cursor(), command)),
            Command::NextEmpty => {
                let empty = editor.board().digits().empty_cells();
                go_to_next(empty, "No empty cell is left", context);
            }
            Command::Spoilers => self.shows_spoilers = !self.shows_spoilers,
            Command::Blank
                if editor.mode() == Mode::Givens && !editor.pencil && !editor.has_selection() =>
            {
                let advance = context.settings.auto_advance;
                context.edit(|editor| editor.type_given(None, advance));
            }
            Command::Blank | Command::Delete => context.edit(Editor::erase),
            Command::Backspace => context.edit(Editor::backspace),
            Command::NextRow => context.edit(Editor::next_row),
            Command::Mode => editor.set_mode(editor.mode().other()),
            Command::Pencil => editor.pencil = !editor.pencil,
            Command::Undo => travel(Direction::Undo, context),
            Command::Redo => travel(Direction::Redo, context),
            Command::Restart => {
                context.edit(|editor| editor.edit(|board| *board = Board::from(*board.givens())))
            }
            Command::FillCandidates => context.edit(|editor| editor.edit(Board::mark_legal_digits)),
            Command::TidyMarks => toggle_tidying(context),

            Command::InsertCell => setting::shift(Shift::InsertCell, context),
            Command::RemoveCell => setting::shift(Shift::RemoveCell, context),
            Command::InsertRow => setting::shift(Shift::InsertRow, context),
            Command::RemoveRow => setting::shift(Shift::RemoveRow, context),
            Command::Symmetry => {
                self.aids.close();
                setting::next_symmetry(context);
            }
            Command::Partner => setting::go_to_partner(context),
            Command::Rotate => context.edit(Editor::rotate),
            Command::Mirror => context.edit(Editor::mirror),

            Command::NextConflict => self.next_conflict(context),
            Command::HideConflicts => {
                self.conflicts_hidden = !self.conflicts_hidden;
                self.aids.close();
            }
            Command::Hint
            | Command::CheckEntries
            | Command::BackToMistake
            | Command::RevealCell
            | Command::RevealSolution
            | Command::Undetermined
            | Command::Suspects
            | Command::Redundant => self.aids.run(command, context),

            Command::PreviousBoard => context.turn_to(position.checked_sub(1)),
            Command::NextBoard => context.turn_to(Some(position + 1)),
            Command::NextUnsolved => listing::go_to_next_unsolved(context),
            Command::AddBoard => listing::add_blank(context),
            Command::DuplicateBoard => listing::duplicate(context),
            Command::DeleteBoard => listing::delete(context),
            Command::MoveEarlier => listing::shift(-1, context),
            Command::MoveLater => listing::shift(1, context),
            Command::Copy if editor.board().givens().filled().is_empty() => {
                let how = context.how(Command::Share);
                context.say(
                    Tone::Warning,
                    format!("No clues to copy. {how} copies a position."),
                );
            }
            Command::Copy => {
                let puzzle = editor.board().givens().to_string();
                // Not every terminal passes a copy on, so it is shown too.
                context.say(Tone::Good, format!("{puzzle} Copied the puzzle."));
                context.effects.push(Effect::Copy(puzzle));
            }
            _ => debug_assert!(false, "{command:?} is run neither here nor by the app"),
        }
    }

    /// Esc ends one thing at a time: an aid, a selection, a highlight, the undetermined cells.
    fn back_out(&mut self, editor: &mut Editor) {
        if self.aid().is_none() && editor.has_selection() {
            editor.move_to(editor.cursor());
        } else if self.aid().is_some() || editor.highlighted.take().is_none() {
            self.aids.back_out();
        }
    }

    fn next_conflict(&self, context: &mut Context) {
        if self.conflicts_hidden {
            let how = context.how(Command::HideConflicts);
            context.say(
                Tone::Plain,
                format!("Conflicts are hidden. {how} shows them."),
            );
            return;
        }
        let clashing = rules::clashing_cells(context.editor.conflicts());
        go_to_next(clashing, "No conflicts", context);
    }
}

impl Component for Editing {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        if let Some(Aid::Slips(list)) = &mut self.aids.shown {
            match list.input(input, context) {
                Reaction::Taken => return Outcome::Taken,
                Reaction::Close => {
                    self.aids.close();
                    return Outcome::Taken;
                }
                // Any other key is meant for the real board, and must not act under a preview.
                Reaction::Ignored => self.aids.close(),
            }
        }
        if let Some(command) = input.command(&context.keymap) {
            return Outcome::Do(Action::Run(command));
        }
        match *input {
            Input::Click(Target::Cell(cell)) => context.editor.move_to(cell),
            Input::Drag(cell) => context.editor.select_to(cell),
            Input::Paste(ref text) => return paste(text, context),
            _ => match input
                .key()
                .map(|key| (key.digit(), key.alt_digit(), key.plain()))
            {
                Some((Some(digit), ..)) => type_digit(digit, context),
                Some((_, Some(digit), _)) => context.edit(|editor| editor.toggle_mark(digit)),
                Some((.., Some(Code::Esc))) => self.back_out(&mut context.editor),
                _ => return Outcome::Ignored,
            },
        }
        Outcome::Taken
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let editor = &context.editor;
        let table = Table::new();
        let table = match (self.aid(), editor.mode()) {
            (Some(Aid::Slips(list)), _) => return list.hints(&context.keymap),
            (Some(Aid::Hint(_, Detail::Where)), _) => {
                table.mention_command(Command::Hint, "explain")
            }
            (Some(Aid::Hint(_, Detail::Why)), _) => table.mention_command(Command::Hint, "apply"),
            (Some(_), _) => table,
            (None, _) if editor.has_selection() => table
                .mention("1-9", "mark")
                .mention_command(Command::Colour, "colour")
                .mention_command(Command::Delete, "clear"),
            (None, _) if self.offers_mending(editor) => table
                .mention_command(Command::Suspects, "find the slip")
                .mention_command(
                    Command::Mode,
                    if editor.mode() == Mode::Play {
                        "givens"
                    } else {
                        "play"
                    },
                ),
            (None, Mode::Givens) if editor.symmetry != Symmetry::None => table
                .mention_command(Command::Partner, "partner")
                .mention_command(Command::Undetermined, "open cells")
                .mention_command(Command::Finish, "finish"),
            (None, Mode::Givens) => table
                .mention("1-9", "type")
                .mention_command(Command::Blank, "blank")
                .mention_command(Command::Mode, "play"),
            (None, Mode::Play) => table
                .mention_command(
                    Command::Pencil,
                    if editor.pencil { "digits" } else { "marks" },
                )
                .mention_command(Command::Hint, "hint")
                .mention_command(Command::Mode, "givens"),
        };
        let table = if self.aid().is_some() || editor.has_selection() {
            table.offer(Code::Esc, "close", ())
        } else {
            table
        };
        let (elsewhere, name) = match editor.document().count() {
            1 => (Command::Practice, "practice"),
            _ => (Command::Boards, "boards"),
        };
        table
            .mention_command(Command::Undo, "undo")
            .mention_command(Command::Save, "save")
            .mention_command(elsewhere, name)
            .mention_command(Command::Help, "help")
            .mention_command(Command::Quit, "quit")
            .hints(&context.keymap)
    }

    fn help(&self, keymap: &Keymap) -> Vec<HelpSection> {
        key_help::sections(keymap)
    }

    fn awaits(&self, id: RequestId) -> bool {
        self.aids.awaits(id)
    }

    fn receive(&mut self, reply: Reply, _: &mut Context) -> Outcome {
        match self.aids.receive(reply) {
            Some(deferred) => Outcome::Do(Action::Run(deferred)),
            None => Outcome::Taken,
        }
    }

    fn wait(&self) -> Option<Wait> {
        self.aids.deferred.map(|_| Wait::default())
    }
}

/// At the edge the cursor stays.
fn step(cursor: Cell, command: Command) -> Cell {
    let moved = command
        .direction()
        .and_then(|(down, right)| cursor.offset(down, right));
    moved.unwrap_or(cursor)
}

/// In reading order, going round.
fn go_to_next(cells: CellSet, if_none: &str, context: &mut Context) {
    let cursor = context.editor.cursor();
    match cells.iter().find(|&cell| cell > cursor).or(cells.first()) {
        Some(cell) => context.editor.move_to(cell),
        None => context.say(Tone::Plain, if_none),
    }
}

fn type_digit(digit: Digit, context: &mut Context) {
    let advance = context.settings.auto_advance;
    let tidy = context.settings.tidy_marks;
    context.edit(|editor| match editor.mode() {
        _ if editor.pencil || editor.has_selection() => editor.toggle_mark(digit),
        Mode::Givens => editor.type_given(Some(digit), advance),
        Mode::Play => editor.type_entry(digit, tidy),
    });
}

fn travel(direction: Direction, context: &mut Context) {
    match context.editor.travel(direction) {
        Some(Changed::Board(_)) => {}
        Some(Changed::List(change)) => listing::report_travel(change, direction, context),
        None => {
            let verb = if direction == Direction::Undo {
                "undo"
            } else {
                "redo"
            };
            context.say(Tone::Plain, format!("Nothing to {verb}"));
        }
    }
}

fn toggle_tidying(context: &mut Context) {
    context.settings.tidy_marks = !context.settings.tidy_marks;
    let text = if context.settings.tidy_marks {
        "Placing a digit now clears its marks from its row, column and box"
    } else {
        "Placing a digit now leaves other cells' marks alone"
    };
    context.say(Tone::Plain, text);
}

/// One board replaces the one in view. Several are a new document, unless a place was made for them.
fn paste(text: &str, context: &mut Context) -> Outcome {
    let boards = match Collection::read(text.into()) {
        Ok(boards) => boards,
        Err(error) => {
            context.say(Tone::Failure, format!("Cannot paste: {error}"));
            return Outcome::Taken;
        }
    };
    match boards.get(0) {
        Ok(record) if boards.count() == 1 => {
            context.say(
                Tone::Plain,
                format!("Pasted a board. {} undoes it.", context.how(Command::Undo)),
            );
            context.edit(|editor| editor.replace(record));
            Outcome::Taken
        }
        _ if context.editor.document().count() > 1 && context.editor.is_blank() => {
            listing::join(&boards, context);
            Outcome::Taken
        }
        _ => {
            let words = format!("Pasted {} boards", boards.count());
            Outcome::Do(Action::Leave(Intent::Show(boards, words)))
        }
    }
}
