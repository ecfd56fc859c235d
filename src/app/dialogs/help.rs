//! Finding out what can be done: the pages of keys, and the search for a command.

use crate::app::component::{Action, Component, HelpSection, InputMode, Intent, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Command, Input, KeyHint, Table};
use crate::app::parts::{TextField, Viewport, stepped};

/// The keys of the screen under it.
pub struct Help {
    pub sections: Vec<HelpSection>,
    /// Pages go round, so the view takes this modulo their number.
    pub page: isize,
    /// Whether this is the editor's help, from which its commands can be searched.
    can_search: bool,
}

#[derive(Clone, Copy)]
enum HelpAction {
    NextPage,
    Search,
    Close,
}

fn help_table() -> Table<HelpAction> {
    Table::new()
        .offer(' ', "more keys", HelpAction::NextPage)
        .accept(Code::Enter, HelpAction::NextPage)
        .accept(Code::Tab, HelpAction::NextPage)
        .offer(Code::Esc, "close", HelpAction::Close)
        .accept(AppCommand::Help, HelpAction::Close)
        .accept(AppCommand::Quit, HelpAction::Close)
        .accept(AppCommand::Search, HelpAction::Search)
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
        match help_table().action(input, &context.keymap) {
            Some(HelpAction::Close) => return Outcome::Close,
            Some(HelpAction::Search) if self.can_search => {
                return Outcome::CloseAnd(Action::Run(AppCommand::Search.into()));
            }
            Some(HelpAction::Search) => {}
            Some(HelpAction::NextPage) => self.page += 1,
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
        help_table().key_hints(&context.keymap)
    }
}

/// Finding a command by its name or by what it does.
#[derive(Default)]
pub struct Palette {
    pub field: TextField,
    /// The index of the selected command among [`Self::matches`].
    pub selected: usize,
    /// Whether the last key went to the list, and not to the field.
    pub is_choosing: bool,
    pub viewport: Viewport,
}

#[derive(Clone, Copy)]
enum PaletteAction {
    Run,
    Cancel,
}

fn palette_table() -> Table<PaletteAction> {
    Table::new()
        .mention("↑↓", "choose")
        .offer(Code::Enter, "run", PaletteAction::Run)
        .offer(Code::Esc, "cancel", PaletteAction::Cancel)
}

impl Palette {
    /// A command of vim's that saves, and the name that is typed after it.
    fn save_with_name(&self) -> Option<(Command, &str)> {
        let (word, name) = self.field.text().trim().split_once(' ')?;
        let saves = [
            AppCommand::VimWrite,
            AppCommand::VimWriteQuit,
            AppCommand::VimExit,
        ];
        let command = saves
            .map(Command::App)
            .into_iter()
            .find(|command| command.name() == word)?;
        Some((command, name.trim_start()))
    }

    /// The commands that have every word typed, with the closest names first.
    pub fn matches(&self) -> Vec<Command> {
        if let Some((command, _)) = self.save_with_name() {
            return vec![command];
        }
        let query = self.field.text().to_lowercase();
        let words: Vec<&str> = query
            .split([' ', '-', '_'])
            .filter(|word| !word.is_empty())
            .collect();
        let typed_name = words.join("-");
        let has_words = |command: &Command| {
            let text = format!("{} {}", command.name(), command.help().to_lowercase());
            words.iter().all(|word| text.contains(word))
        };
        let mut commands: Vec<Command> = Command::all().filter(has_words).collect();
        commands.sort_by_key(|command| {
            let name = command.name();
            (
                name != typed_name,
                !name.starts_with(&typed_name),
                !name.contains(&typed_name),
            )
        });
        commands
    }
}

impl Component for Palette {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let matches = self.matches();
        let clicked = input.clicked_item();
        match palette_table()
            .action(input, &context.keymap)
            .or(clicked.map(|_| PaletteAction::Run))
        {
            Some(PaletteAction::Cancel) => return Outcome::Close,
            Some(PaletteAction::Run) => {
                if let Some((command, name)) = self.save_with_name() {
                    let then = (command != AppCommand::VimWrite.into()).then_some(Intent::Quit);
                    return Outcome::CloseAnd(Action::SaveUnder(name.into(), then));
                }
                if let Some(&command) = matches.get(clicked.unwrap_or(self.selected)) {
                    return Outcome::CloseAnd(Action::Run(command));
                }
            }
            None if self.field.edit(input) => (self.selected, self.is_choosing) = (0, false),
            None => {
                self.is_choosing = true;
                let rows = self.viewport.rows_moved(input).unwrap_or(0);
                self.selected = stepped(self.selected, rows, matches.len());
            }
        }
        Outcome::Taken
    }

    fn input_mode(&self) -> InputMode {
        match self.save_with_name() {
            Some(_) => InputMode::NameToWrite,
            None => InputMode::Text,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        palette_table().key_hints(&context.keymap)
    }
}
