//! The document's boards as a list to search and choose from.

use std::collections::HashMap;

use crate::app::component::{Action, Component, InputMode, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::{TextField, Viewport, stepped};
use crate::app::request::{Fetch, Reply};
use crate::app::screens::edits::join;
use crate::board::Board;
use crate::document::{EntryId, Progress, SourceFile};
use crate::format::Label;
use crate::solve::Report;
use crate::store::Loaded;

/// Boards graded in one request. The rows fill in as the replies come.
const GRADED_AT_ONCE: usize = 16;
/// Grades are kept for scrolling back, up to this many.
const MOST_GRADES: usize = 10_000;

#[derive(Default)]
pub struct BoardList {
    pub field: TextField,
    /// Whether the last key went to the field, and not to the list.
    pub is_searching: bool,
    /// A row of the list.
    pub selected: usize,
    pub viewport: Viewport,
    /// Whether any game has a time, hints or a day to show.
    pub has_games: bool,
    /// The positions in the document of the boards that match. None while all do.
    matches: Option<Vec<u32>>,
    reports: HashMap<Board, Option<Report>>,
    /// The position of each board that is an earlier one, with the position of that.
    pub repeats: HashMap<usize, usize>,
    is_grading: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyAction {
    Open,
    /// Offers the commands that change the collection at the selected board.
    Change,
    /// Moves the selection this many rows down.
    Jump(isize),
    /// Moves the selected board a place later or earlier.
    Reorder(isize),
    Close,
}

impl BoardList {
    /// Boards are moved only in the whole list, where their neighbours show.
    fn table(&self, context: &Context) -> Table<KeyAction> {
        let mut table = Table::new()
            .mention("↑↓", "choose")
            .accept(Code::Home, KeyAction::Jump(isize::MIN))
            .accept(Code::End, KeyAction::Jump(isize::MAX))
            .offer(Code::Enter, "open", KeyAction::Open)
            .offer(Code::Tab, "add or change", KeyAction::Change);
        if self.field.text().is_empty() && context.editor.document().count() > 1 {
            table = table.offer('{', "move up", KeyAction::Reorder(-1)).offer(
                '}',
                "move down",
                KeyAction::Reorder(1),
            );
        }
        table.offer(Code::Esc, "close", KeyAction::Close)
    }

    pub(in crate::app) fn new(context: &mut Context) -> Self {
        context.note_time();
        let document = context.editor.document();
        let entries = document.entries();
        let is_game = |&id: &EntryId| {
            let has = |label| {
                entries
                    .record(id)
                    .is_ok_and(|record| record.label(label).is_some())
            };
            entries.progress(id) != Progress::New && Label::OF_PLAY.into_iter().any(has)
        };
        let mut list = Self {
            selected: document.position(),
            has_games: entries.ids().iter().any(is_game),
            ..Self::default()
        };
        list.ask_for_grades(context);
        list.ask_for_repeats(context);
        list
    }

    pub fn row_count(&self, context: &Context) -> usize {
        self.matches
            .as_ref()
            .map_or(context.editor.document().count(), Vec::len)
    }

    /// The position in the document of the board in a row.
    pub fn position_of(&self, row: usize) -> usize {
        self.matches
            .as_ref()
            .map_or(row, |matches| matches[row] as usize)
    }

    /// The report on a board's puzzle, once the solver has answered. Inside, None says that it gave up.
    pub fn report_on(&self, board: &Board) -> Option<Option<&Report>> {
        self.reports.get(&board.puzzle()).map(Option::as_ref)
    }

    /// A number also finds the board of that number, and puts it first.
    fn search(&mut self, context: &Context) {
        let document = context.editor.document();
        let entries = document.entries();
        let query = self.field.text().trim().to_lowercase();
        if query.is_empty() {
            self.matches = None;
            self.selected = document.position();
            return;
        }
        let is_listed = |&position: &u32| (position as usize) < entries.count();
        let numbered = query
            .parse()
            .ok()
            .and_then(|number: u32| number.checked_sub(1))
            .filter(is_listed);
        let titled = (0..).zip(entries.ids()).filter_map(|(position, &id)| {
            (has_text(entries.title(id)?, &query) && Some(position) != numbered).then_some(position)
        });
        self.matches = Some(numbered.into_iter().chain(titled).collect());
        self.selected = 0;
    }

    fn turn_to_selected(&self, context: &mut Context) {
        let position = self.position_of(self.selected);
        if position != context.editor.document().position() {
            context.editor.show(position);
        }
    }

    fn ask_for_repeats(&mut self, context: &mut Context) {
        self.repeats.clear();
        context.request(Fetch::Repeats(context.editor.document().entries().clone()));
    }

    /// Asks for the grades of the rows that may be on screen, the nearest first.
    fn ask_for_grades(&mut self, context: &mut Context) {
        if self.is_grading {
            return;
        }
        let entries = context.editor.document().entries();
        let count = self.row_count(context);
        let reach = self.viewport.page().max(GRADED_AT_ONCE * 4);
        let near = (0..reach).flat_map(|step| {
            [
                self.selected.checked_add(step),
                self.selected.checked_sub(step + 1),
            ]
        });
        let ungraded: Vec<Board> = near
            .flatten()
            .filter(|&row| row < count)
            .filter_map(|row| entries.record(entries.ids()[self.position_of(row)]).ok())
            .map(|record| record.board.puzzle())
            .filter(|puzzle| !self.reports.contains_key(puzzle))
            .take(GRADED_AT_ONCE)
            .collect();
        if !ungraded.is_empty() {
            self.is_grading = true;
            context.request(Fetch::Reports(ungraded));
        }
    }
}

/// `text` is in lower case. Most titles are ASCII, and are searched without being copied.
fn has_text(title: &str, text: &str) -> bool {
    if title.is_ascii() {
        title
            .as_bytes()
            .windows(text.len())
            .any(|part| part.eq_ignore_ascii_case(text.as_bytes()))
    } else {
        title.to_lowercase().contains(text)
    }
}

impl Component for BoardList {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        if let Input::Paste(text) = input
            && let Ok(boards) = SourceFile::read(text.as_str().into())
        {
            join(&Loaded::unnamed(boards), context);
            return Outcome::Close;
        }
        let count = self.row_count(context);
        let clicked = input.clicked_item().filter(|&row| row < count);
        let second_click = (clicked == Some(self.selected)).then_some(KeyAction::Open);
        let moved = self.viewport.rows_moved(input).map(KeyAction::Jump);
        let action = self
            .table(context)
            .action(input, &context.keymap)
            .or(second_click)
            .or(moved);
        match (action, clicked) {
            (Some(KeyAction::Close), _) => return Outcome::Close,
            (Some(KeyAction::Open), _) if count > 0 => {
                self.turn_to_selected(context);
                return Outcome::Close;
            }
            (Some(KeyAction::Change), _) if count > 0 => {
                self.turn_to_selected(context);
                return Outcome::Do(Action::OfferChanges);
            }
            (Some(KeyAction::Jump(rows)), _) => self.selected = stepped(self.selected, rows, count),
            (Some(KeyAction::Reorder(steps)), _) => {
                self.turn_to_selected(context);
                context.editor.move_board(steps);
                self.ask_for_repeats(context);
                self.selected = context.editor.document().position();
            }
            (None, Some(row)) => self.selected = row,
            (None, None) if self.field.edit(input) => self.search(context),
            _ => return Outcome::Ignored,
        }
        self.is_searching = (action, clicked) == (None, None);
        self.ask_for_grades(context);
        Outcome::Taken
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table(context).key_hints(&context.keymap)
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match reply {
            Reply::Repeats(repeats) => self.repeats = repeats,
            Reply::Reports(reports) => {
                if self.reports.len() > MOST_GRADES {
                    self.reports.clear();
                }
                self.reports.extend(reports);
                self.is_grading = false;
                self.ask_for_grades(context);
            }
            _ => {}
        }
        Outcome::Taken
    }
}
