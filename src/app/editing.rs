//! What keys and commands do on the editor's screen.

use super::documents::Intent;
use super::recovering::Occasion;
use super::{App, Code, Command, Dialog, Effect, Event, Menu, Screen, Target, Tone, Watch};
use crate::board::{Board, Digit};
use crate::editor::{Direction, Mode, Refusal};
use crate::rules;

impl App {
    pub(super) fn editor_input(&mut self, input: Event) {
        if let Some(command) = self.command_of(&input) {
            return self.run(command);
        }
        match input {
            Event::Key(key) if key == Code::Esc.into() => self.aid = None,
            Event::Key(key) => {
                if let Some(digit) = key.digit() {
                    self.type_digit(digit);
                }
            }
            Event::Click(Target::Cell(cell)) => self.editor.move_to(cell),
            Event::Paste(text) => self.paste(text),
            _ => {}
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        match command {
            Command::Left | Command::Down | Command::Up | Command::Right => {
                let cursor = self.editor.cursor();
                let moved = command
                    .direction()
                    .and_then(|(down, right)| cursor.offset(down, right));
                self.editor.move_to(moved.unwrap_or(cursor));
            }
            Command::Blank if self.editor.mode() == Mode::Givens && !self.editor.pencil => {
                self.change(|app| app.editor.type_given(None, app.settings.auto_advance));
            }
            Command::Blank | Command::Delete => self.change(|app| app.editor.erase()),
            Command::Backspace => self.change(|app| app.editor.backspace()),
            Command::NextRow => self.editor.next_row(),
            Command::Mode => {
                self.editor.set_mode(if self.editor.mode() == Mode::Play {
                    Mode::Givens
                } else {
                    Mode::Play
                });
            }
            Command::Pencil => self.editor.pencil ^= true,
            Command::Undo if self.editor.travel(Direction::Undo).is_some() => self.aid = None,
            Command::Undo => self.say(Tone::Plain, "Nothing to undo"),
            Command::Redo if self.editor.travel(Direction::Redo).is_some() => self.aid = None,
            Command::Redo => self.say(Tone::Plain, "Nothing to redo"),
            Command::Restart => {
                self.change(|app| {
                    app.editor
                        .edit(|board| *board = Board::from(*board.givens()))
                });
            }
            Command::FillCandidates => self.change(|app| app.editor.edit(Board::mark_legal_digits)),
            Command::TidyMarks => self.toggle_tidying(),

            Command::NextConflict => self.next_conflict(),
            Command::HideConflicts => {
                (self.conflicts_hidden, self.aid) = (!self.conflicts_hidden, None)
            }
            Command::Watch => self.screen = Screen::Watch(Watch::new(self.editor.board().digits())),
            Command::Hint
            | Command::CheckEntries
            | Command::BackToMistake
            | Command::RevealCell
            | Command::RevealSolution
            | Command::Undetermined
            | Command::Suspects
            | Command::Redundant => self.run_with_verdict(command),

            Command::PreviousBoard => {
                self.turn_to(self.editor.document().position().checked_sub(1))
            }
            Command::NextBoard => self.turn_to(Some(self.editor.document().position() + 1)),
            Command::GoToBoard => self.dialog = Some(Dialog::GoTo(Default::default())),
            Command::Save => self.save(),
            Command::SaveAs => self.ask_where_to_save(None),
            Command::Print => self.ask_where_to_print(),
            Command::Open => self.unless_unsaved(Intent::PickFile),
            Command::New => self.unless_unsaved(Intent::New),
            Command::Examples => self.dialog = Some(Dialog::Menu(Menu::examples())),
            Command::Generate => self.dialog = Some(Dialog::Menu(Menu::difficulties())),
            Command::Recover => self.look_for_work(Occasion::Asked),
            Command::Copy => {
                self.effects
                    .push(Effect::Copy(self.editor.board().digits().to_string()));
                self.say(Tone::Good, "Copied the board's digits as one line");
            }

            Command::Practice => self.enter_practice(None),
            Command::Help => self.dialog = Some(Dialog::Help { page: 0 }),
            Command::Search => {
                self.dialog = Some(Dialog::Search {
                    field: Default::default(),
                    selected: 0,
                })
            }
            Command::Quit => self.unless_unsaved(Intent::Quit),
        }
    }

    fn type_digit(&mut self, digit: Digit) {
        self.change(|app| match app.editor.mode() {
            _ if app.editor.pencil => app.editor.toggle_mark(digit),
            Mode::Givens => app
                .editor
                .type_given(Some(digit), app.settings.auto_advance),
            Mode::Play => app.editor.type_entry(digit, app.settings.tidy_marks),
        });
    }

    /// Makes an edit, or says why not. Whatever an aid had marked is out of date after it.
    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        let Err(refusal) = edit(self) else {
            self.aid = None;
            return;
        };
        let text = match refusal {
            Refusal::PastTheEnd => format!(
                "That key is past the last cell, r9c9: an 82nd means a slip. {} takes keys back.",
                self.keymap.how(Command::Backspace)
            ),
            Refusal::Given => format!(
                "That is a given. {} unlocks it.",
                self.keymap.how(Command::Mode)
            ),
            Refusal::MarkOnDigit => "Pencil marks go in empty cells.".into(),
            Refusal::Damaged => {
                "This board is damaged in the file, so it cannot be edited here.".into()
            }
        };
        self.say(Tone::Warning, text);
    }

    fn toggle_tidying(&mut self) {
        self.settings.tidy_marks ^= true;
        let text = if self.settings.tidy_marks {
            "Placing a digit now clears its marks from its row, column and box"
        } else {
            "Placing a digit now leaves other cells' marks alone"
        };
        self.say(Tone::Plain, text);
    }

    fn next_conflict(&mut self) {
        if self.conflicts_hidden {
            let how = self.keymap.how(Command::HideConflicts);
            return self.say(
                Tone::Plain,
                format!("Conflicts are hidden. {how} shows them."),
            );
        }
        let clashing = rules::clashing_cells(self.editor.conflicts());
        let cursor = self.editor.cursor();
        match clashing
            .iter()
            .find(|&cell| cell > cursor)
            .or(clashing.first())
        {
            Some(cell) => self.editor.move_to(cell),
            None => self.say(Tone::Plain, "No conflicts"),
        }
    }
}
