//! The keys of the screen under it.

use crate::app::component::{Action, Component, HelpSection, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};
use crate::app::parts::Viewport;

pub struct Help {
    pub sections: Vec<HelpSection>,
    /// Pages go round, so the view takes this modulo their number.
    pub page: isize,
    /// Whether this is the editor's help, from which its commands can be searched.
    can_search: bool,
}

#[derive(Clone, Copy)]
enum KeyAction {
    NextPage,
    Search,
    Close,
}

fn table() -> Table<KeyAction> {
    Table::new()
        .offer(' ', "more keys", KeyAction::NextPage)
        .accept(Code::Enter, KeyAction::NextPage)
        .accept(Code::Tab, KeyAction::NextPage)
        .offer(Code::Esc, "close", KeyAction::Close)
        .accept(AppCommand::Help, KeyAction::Close)
        .accept(AppCommand::Quit, KeyAction::Close)
        .accept(AppCommand::Search, KeyAction::Search)
}

impl Help {
    pub(in crate::app) fn new(sections: Vec<HelpSection>, can_search: bool) -> Self {
        Self {
            sections,
            page: 0,
            can_search,
        }
    }
}

impl Component for Help {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match table().action(input, &context.keymap) {
            Some(KeyAction::Close) => return Outcome::Close,
            Some(KeyAction::Search) if self.can_search => {
                return Outcome::CloseAnd(Action::Run(AppCommand::Search.into()));
            }
            Some(KeyAction::Search) => {}
            Some(KeyAction::NextPage) => self.page += 1,
            None => {
                let arrows = input
                    .direction(&context.keymap)
                    .map(|(down, right)| down + right);
                self.page += arrows
                    .or(Viewport::default().rows_moved(input))
                    .unwrap_or(0)
                    .signum();
            }
        }
        Outcome::Taken
    }

    /// The first is for turning pages.
    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        table().key_hints(&context.keymap)
    }
}
