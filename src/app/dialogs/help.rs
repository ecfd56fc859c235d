//! The keys of the screen under it.

use crate::app::component::{Action, Component, HelpSection, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Command, Hint, Input, Table};
use crate::app::parts::Viewport;

pub struct Help {
    pub sections: Vec<HelpSection>,
    /// Pages go round, so the view takes this modulo their number.
    pub page: isize,
    /// It is about the editor, whose commands can be searched from here.
    can_search: bool,
}

#[derive(Clone, Copy)]
enum Act {
    NextPage,
    Search,
    Close,
}

fn table() -> Table<Act> {
    Table::new()
        .offer(' ', "more keys", Act::NextPage)
        .accept(Code::Enter, Act::NextPage)
        .accept(Code::Tab, Act::NextPage)
        .offer(Code::Esc, "close", Act::Close)
        .accept(Command::Help, Act::Close)
        .accept(Command::Quit, Act::Close)
        .accept(Command::Search, Act::Search)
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
            Some(Act::Close) => return Outcome::Close,
            Some(Act::Search) if self.can_search => {
                return Outcome::CloseAnd(Action::Run(Command::Search));
            }
            Some(Act::Search) => {}
            Some(Act::NextPage) => self.page += 1,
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
    fn hints(&self, context: &Context) -> Vec<Hint> {
        table().hints(&context.keymap)
    }
}
