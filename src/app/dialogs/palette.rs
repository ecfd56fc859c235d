//! Finding a command by its name or by what it does.

use crate::app::component::{Action, Component, InputMode, Intent, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Command, Input, KeyHint, Table};
use crate::app::parts::{TextField, Viewport, stepped};

#[derive(Default)]
pub struct Palette {
    pub field: TextField,
    /// The index of the selected command among [`Self::matches`].
    pub selected: usize,
    pub viewport: Viewport,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Run,
    Cancel,
}

fn table() -> Table<KeyAction> {
    Table::new()
        .mention("↑↓", "choose")
        .offer(Code::Enter, "run", KeyAction::Run)
        .offer(Code::Esc, "cancel", KeyAction::Cancel)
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
        match table()
            .action(input, &context.keymap)
            .or(clicked.map(|_| KeyAction::Run))
        {
            Some(KeyAction::Cancel) => return Outcome::Close,
            Some(KeyAction::Run) => {
                if let Some((command, name)) = self.save_with_name() {
                    let then = (command != AppCommand::VimWrite.into()).then_some(Intent::Quit);
                    return Outcome::CloseAnd(Action::SaveUnder(name.into(), then));
                }
                if let Some(&command) = matches.get(clicked.unwrap_or(self.selected)) {
                    return Outcome::CloseAnd(Action::Run(command));
                }
            }
            None if self.field.edit(input) => self.selected = 0,
            None => {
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
        table().key_hints(&context.keymap)
    }
}
