//! A short list of puzzles to start on: the examples, or the grades of a new one.

use crate::app::component::{Action, Component, Intent, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Hint, Input, Table};
use crate::app::parts::{Viewport, picked, rows_moved, stepped};
use crate::format::Collection;
use crate::solve::Difficulty;

const EXAMPLES: [&str; 5] = [
    include_str!("../../../assets/first-steps.sdk"),
    include_str!("../../../assets/one-conflict.sdk"),
    include_str!("../../../assets/mistyped-clue.sdk"),
    include_str!("../../../assets/missing-clue.sdk"),
    include_str!("../../../assets/x-wing.sdk"),
];

pub struct Menu {
    pub title: &'static str,
    pub items: Vec<MenuItem>,
    pub selected: usize,
    pub viewport: Viewport,
    /// What is chosen joins the document, and does not replace it.
    only_adds: bool,
}

pub struct MenuItem {
    pub name: String,
    pub detail: String,
    intent: Intent,
}

#[derive(Clone, Copy)]
enum Act {
    Choose,
    Add,
    Cancel,
}

impl Menu {
    pub(in crate::app) fn examples() -> Self {
        let item = |text: &str| {
            let boards = Collection::read(text.into()).ok()?;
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
            title: "Add a puzzle",
            only_adds: true,
            ..self
        }
    }

    fn new(title: &'static str, items: Vec<MenuItem>) -> Self {
        Self {
            title,
            items,
            selected: 0,
            viewport: Viewport::default(),
            only_adds: false,
        }
    }

    fn table(&self) -> Table<Act> {
        let table = Table::new().mention("↑↓", "choose");
        let table = if self.only_adds {
            table.offer(Code::Enter, "add", Act::Choose)
        } else {
            table
                .offer(Code::Enter, "open", Act::Choose)
                .offer('a', "add", Act::Add)
        };
        table.offer(Code::Esc, "cancel", Act::Cancel)
    }
}

impl Component for Menu {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let picked = picked(input, self.items.len());
        let act = self
            .table()
            .action(input, &context.keymap)
            .or(picked.map(|_| Act::Choose));
        let intent = self.items[picked.unwrap_or(self.selected)].intent.clone();
        match act {
            Some(Act::Choose) if !self.only_adds => Outcome::CloseAnd(Action::Leave(intent)),
            Some(Act::Choose | Act::Add) => Outcome::CloseAnd(Action::Add(intent)),
            Some(Act::Cancel) => Outcome::Close,
            None => {
                let rows = rows_moved(input, &context.keymap).unwrap_or(0);
                self.selected = stepped(self.selected, rows, self.items.len());
                Outcome::Taken
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.table().hints(&context.keymap)
    }
}
