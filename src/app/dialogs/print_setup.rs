//! How printed pages are to look. The choices last for the run, and begin as the settings have them.

use crate::app::component::{Action, Component, InputMode, Outcome};
use crate::app::context::{Context, page_options};
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::{TextField, Viewport, cycled, stepped};
use crate::app::request::{Pages, Printing};
use crate::print::Options;
use crate::settings::Paper;
use crate::store::Scope;

const LONGEST_HEADING: usize = 200;

pub struct PrintSetup {
    pages: Pages,
    pub rows: Vec<SetupRow>,
    /// An index into `rows`.
    pub selected: usize,
    pub is_only_this_board: bool,
    pub is_for_a_class: bool,
    pub heading: TextField,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetupRow {
    Boards,
    Solutions,
    PerPage,
    Paper,
    Class,
    Heading,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Print,
    NextRow,
    /// Moves this many options on.
    Cycle(isize),
    Cancel,
}

impl PrintSetup {
    pub(in crate::app) fn new(pages: Pages, context: &Context) -> Self {
        let is_of_boards = matches!(pages, Pages::Boards);
        let is_list = is_of_boards && context.editor.document().count() > 1;
        let mut rows = Vec::from_iter(is_list.then_some(SetupRow::Boards));
        rows.extend(is_of_boards.then_some(SetupRow::Solutions));
        rows.extend([SetupRow::PerPage, SetupRow::Paper]);
        rows.extend(is_of_boards.then_some(SetupRow::Class));
        rows.push(SetupRow::Heading);
        let heading = TextField::default().limited_to(LONGEST_HEADING);
        Self {
            pages,
            rows,
            selected: 0,
            is_only_this_board: false,
            is_for_a_class: false,
            heading,
        }
    }

    fn table(&self) -> Table<KeyAction> {
        let mut table = Table::new()
            .offer(Code::Enter, "print", KeyAction::Print)
            .mention("↑↓", "choose");
        if self.rows[self.selected] != SetupRow::Heading {
            table = table
                .mention("←→", "change")
                .accept(Code::Left, KeyAction::Cycle(-1))
                .accept(Code::Right, KeyAction::Cycle(1))
                .accept(' ', KeyAction::Cycle(1));
        }
        table
            .accept(Code::Tab, KeyAction::NextRow)
            .offer(Code::Esc, "cancel", KeyAction::Cancel)
    }

    fn cycle(&mut self, steps: isize, context: &mut Context) {
        let settings = &mut context.settings;
        match self.rows[self.selected] {
            SetupRow::Boards => self.is_only_this_board ^= true,
            SetupRow::Solutions => settings.print_solutions ^= true,
            SetupRow::PerPage => {
                let counts = Vec::from_iter([None].into_iter().chain((1..=6).map(Some)));
                settings.per_page = cycled(&counts, settings.per_page, steps);
            }
            SetupRow::Paper => settings.paper = cycled(&Paper::ALL, settings.paper, steps),
            SetupRow::Class => self.is_for_a_class ^= true,
            SetupRow::Heading => {}
        }
    }

    fn action(&self, context: &Context) -> Action {
        let heading = Some(self.heading.text().trim()).filter(|text| !text.is_empty());
        let options = Options {
            heading: heading.map(String::from),
            is_for_a_class: self.is_for_a_class,
            ..page_options(&context.settings)
        };
        let scope = if self.is_only_this_board {
            Scope::Only(context.editor.document().id())
        } else {
            Scope::AllBoards
        };
        Action::Print(
            Printing {
                pages: self.pages.clone(),
                options,
                allows_gaps: false,
            },
            scope,
        )
    }
}

impl Component for PrintSetup {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let count = self.rows.len();
        match (
            self.table().action(input, &context.keymap),
            input.clicked_item(),
        ) {
            (Some(KeyAction::Print), _) => return Outcome::CloseAnd(self.action(context)),
            (Some(KeyAction::Cancel), _) => return Outcome::Close,
            (Some(KeyAction::NextRow), _) => self.selected = (self.selected + 1) % count,
            (Some(KeyAction::Cycle(steps)), _) => self.cycle(steps, context),
            (None, Some(row)) => {
                self.selected = row;
                self.cycle(1, context);
            }
            // Typing goes to the heading, which is the last row.
            (None, None) if self.heading.edit(input) => self.selected = count - 1,
            (None, None) => {
                let rows = Viewport::default().rows_moved(input).unwrap_or(0);
                self.selected = stepped(self.selected, rows, count);
            }
        }
        Outcome::Taken
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}
