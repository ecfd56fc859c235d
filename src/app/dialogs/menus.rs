//! Short lists to choose from: examples, grades, and the ways to share a board.

use crate::app::component::{Action, Component, Intent, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::{Viewport, picked, rows_moved, stepped};
use crate::app::request::Effect;
use crate::document::SourceFile;
use crate::format::{Format, Record};
use crate::solve::{Difficulty, Symmetry};

const EXAMPLES: [&str; 7] = [
    include_str!("../../../assets/first-steps.sdk"),
    include_str!("../../../assets/one-conflict.sdk"),
    include_str!("../../../assets/mistyped-clue.sdk"),
    include_str!("../../../assets/missing-clue.sdk"),
    include_str!("../../../assets/x-wing.sdk"),
    include_str!("../../../assets/classic.sdk"),
    include_str!("../../../assets/classic-twin.sdk"),
];

/// A short list to choose from: the examples, or the grades of a puzzle.
pub struct Menu {
    pub title: String,
    pub items: Vec<MenuItem>,
    pub selected: usize,
    pub viewport: Viewport,
    purpose: Purpose,
}

/// What becomes of the choice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The choice replaces the document, or on request joins it.
    Open,
    Add,
    /// The choice is the grade to finish the board in view at.
    Finish,
}

pub struct MenuItem {
    pub name: String,
    pub detail: String,
    intent: Intent,
}

#[derive(Clone, Copy)]
enum MenuAction {
    Choose,
    Add,
    Cancel,
}

impl Menu {
    pub(in crate::app) fn examples() -> Self {
        let item = |text: &str| {
            let boards = SourceFile::read(text.into()).ok()?;
            let record = boards.get(0).ok()?;
            let comment = record
                .headers
                .iter()
                .find_map(|header| header.strip_prefix("#C"))?;
            let detail = comment.trim().to_string();
            let intent = Intent::Show(boards.clone(), format!("Example: {detail}"));
            Some(MenuItem {
                name: record.title?,
                detail,
                intent,
            })
        };
        Self::new("Examples", EXAMPLES.into_iter().filter_map(item).collect())
    }

    pub(in crate::app) fn difficulties() -> Self {
        let item = |difficulty: Difficulty| MenuItem {
            name: difficulty.name().into(),
            detail: difficulty.needs().into(),
            intent: Intent::Generate(difficulty),
        };
        Self::new("New puzzle", Difficulty::ALL.map(item).into())
    }

    pub(in crate::app) fn for_adding(self) -> Self {
        Self {
            title: "Add a puzzle".into(),
            purpose: Purpose::Add,
            ..self
        }
    }

    pub(in crate::app) fn for_finishing(symmetry: Symmetry) -> Self {
        let title = match symmetry {
            Symmetry::None => "Finish: no symmetry".into(),
            _ => format!("Finish: {} symmetry", symmetry.name()),
        };
        Self {
            title,
            purpose: Purpose::Finish,
            ..Self::difficulties()
        }
    }

    fn new(title: &str, items: Vec<MenuItem>) -> Self {
        Self {
            title: title.into(),
            items,
            selected: 0,
            viewport: Viewport::default(),
            purpose: Purpose::Open,
        }
    }

    fn table(&self) -> Table<MenuAction> {
        let table = Table::new().mention("↑↓", "choose");
        let table = match self.purpose {
            Purpose::Open => table.offer(Code::Enter, "open", MenuAction::Choose).offer(
                'a',
                "add",
                MenuAction::Add,
            ),
            Purpose::Add => table.offer(Code::Enter, "add", MenuAction::Choose),
            Purpose::Finish => table.offer(Code::Enter, "add clues", MenuAction::Choose),
        };
        table.offer(Code::Esc, "cancel", MenuAction::Cancel)
    }
}

impl Component for Menu {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let picked = picked(input, self.items.len());
        let action = self
            .table()
            .action(input, &context.keymap)
            .or(picked.map(|_| MenuAction::Choose));
        let intent = self.items[picked.unwrap_or(self.selected)].intent.clone();
        match action {
            Some(MenuAction::Choose) => Outcome::CloseAnd(match (self.purpose, intent) {
                (Purpose::Finish, Intent::Generate(difficulty)) => Action::Finish(difficulty),
                (Purpose::Add, intent) => Action::Add(intent),
                (_, intent) => Action::Leave(intent),
            }),
            Some(MenuAction::Add) => Outcome::CloseAnd(Action::Add(intent)),
            Some(MenuAction::Cancel) => Outcome::Close,
            None => {
                let rows = rows_moved(input, &context.keymap).unwrap_or(0);
                self.selected = stepped(self.selected, rows, self.items.len());
                Outcome::Taken
            }
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}

/// The board in view as a text or a link to pass on.
pub struct Share {
    pub offers: [Offer; 4],
    pub selected: usize,
    pub viewport: Viewport,
}

pub struct Offer {
    pub name: &'static str,
    pub detail: &'static str,
    pub text: String,
}

#[derive(Clone, Copy)]
enum ShareAction {
    Copy,
    Close,
}

impl Share {
    pub(in crate::app) fn new(record: &Record) -> Self {
        let offer = |name, detail, format: Format, record: &Record| Offer {
            name,
            detail,
            text: format.write(record).trim_end().to_string(),
        };
        Self {
            offers: [
                offer("Puzzle as text", "81 cells", Format::Line, record),
                offer("Puzzle as a link", "SudokuPad", Format::SudokuPad, record),
                offer("Position as text", "for ninefold", Format::Jsonl, record),
                offer(
                    "Position as a link",
                    "SudokuWiki",
                    Format::SudokuWiki,
                    record,
                ),
            ],
            selected: 0,
            viewport: Viewport::default(),
        }
    }

    fn table() -> Table<ShareAction> {
        Table::new()
            .mention("↑↓", "choose")
            .offer(Code::Enter, "copy", ShareAction::Copy)
            .offer(Code::Esc, "close", ShareAction::Close)
    }
}

impl Component for Share {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match Self::table().action(input, &context.keymap) {
            Some(ShareAction::Copy) => {
                let offer = &self.offers[self.selected];
                context.effects.push(Effect::Copy(offer.text.clone()));
                context.confirm(format!("Copied the {}", offer.name.to_lowercase()));
                Outcome::Close
            }
            Some(ShareAction::Close) => Outcome::Close,
            None => {
                let count = self.offers.len();
                let picked = picked(input, count);
                let rows = rows_moved(input, &context.keymap).unwrap_or(0);
                self.selected = picked.unwrap_or(stepped(self.selected, rows, count));
                Outcome::Taken
            }
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        Self::table().key_hints(&context.keymap)
    }
}
