//! What can lie over a screen and take its keys. There is one at a time.

use tui_input::Input;

use super::documents::Intent;
use super::field::{self, list_step, stepped};
use super::{App, Code, Command, Effect, Event, Picker, Prompt, Store, Target, Tone};
use crate::format::Collection;
use crate::solve::Difficulty;

const EXAMPLES: [&str; 5] = [
    include_str!("../../assets/first-steps.sdk"),
    include_str!("../../assets/one-conflict.sdk"),
    include_str!("../../assets/mistyped-clue.sdk"),
    include_str!("../../assets/missing-clue.sdk"),
    include_str!("../../assets/x-wing.sdk"),
];

pub enum Dialog {
    /// Pages go round, so the view takes this modulo their number.
    Help {
        page: isize,
    },
    Search {
        field: Input,
        selected: usize,
    },
    GoTo(Input),
    Menu(Menu),
    Picker(Box<Picker>),
    Prompt(Prompt),
}

pub struct Menu {
    pub title: &'static str,
    pub items: Vec<MenuItem>,
    pub selected: usize,
}

pub struct MenuItem {
    pub name: String,
    pub detail: String,
    intent: Intent,
}

impl Menu {
    pub(super) fn examples() -> Self {
        let item = |text: &str| {
            let collection = Collection::read(text.into()).ok()?;
            let record = collection.get(0).ok()?;
            let detail = record
                .headers
                .iter()
                .find_map(|header| header.strip_prefix("#C"))?
                .trim()
                .to_string();
            let intent = Intent::Show(collection.clone(), format!("Example: {detail}"));
            Some(MenuItem {
                name: record.title?,
                detail,
                intent,
            })
        };
        Self {
            title: "Examples",
            items: EXAMPLES.into_iter().filter_map(item).collect(),
            selected: 0,
        }
    }

    pub(super) fn difficulties() -> Self {
        let item = |difficulty: Difficulty| MenuItem {
            name: difficulty.name().into(),
            detail: difficulty.needs().into(),
            intent: Intent::Generate(difficulty),
        };
        Self {
            title: "New puzzle",
            items: Difficulty::ALL.map(item).into(),
            selected: 0,
        }
    }
}

/// The commands that have every word of `query`, with the closest names first.
pub fn matching_commands(query: &str) -> Vec<Command> {
    let query = query.to_lowercase();
    let words: Vec<&str> = query
        .split([' ', '-', '_'])
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-");
    let has_words = |command: &Command| {
        let text = format!("{} {}", command.name(), command.help().to_lowercase());
        words.iter().all(|word| text.contains(word))
    };
    let mut commands: Vec<Command> = Command::all().filter(has_words).collect();
    commands.sort_by_key(|command| {
        (
            command.name() != name,
            !command.name().starts_with(&name),
            !command.name().contains(&name),
        )
    });
    commands
}

impl App {
    /// The dialog has been taken out of the app, and is put back if it stays open.
    pub(super) fn dialog_input(&mut self, dialog: Dialog, input: Event) {
        let key = if let Event::Key(key) = input {
            Some(key)
        } else {
            None
        };
        let is_quit =
            key.is_some_and(|key| key.ctrl && self.keymap.command(key) == Some(Command::Quit));
        if is_quit || key == Some(Code::Esc.into()) {
            return self.dismiss(&dialog, is_quit);
        }
        let is_enter = key == Some(Code::Enter.into());
        let clicked = if let Event::Click(Target::Item(index)) = input {
            Some(index)
        } else {
            None
        };
        match dialog {
            Dialog::Help { page } => self.help_input(page, &input),
            Dialog::Search {
                mut field,
                mut selected,
            } => {
                let commands = matching_commands(field.value());
                if let Some(&command) = clicked
                    .or(is_enter.then_some(selected))
                    .and_then(|at| commands.get(at))
                {
                    return self.run(command);
                }
                selected = stepped(selected, list_step(&input).unwrap_or(0), commands.len());
                selected = if field::edit(&mut field, &input) {
                    0
                } else {
                    selected
                };
                self.dialog = Some(Dialog::Search { field, selected });
            }
            Dialog::GoTo(field) if is_enter => {
                self.turn_to(
                    field
                        .value()
                        .trim()
                        .parse()
                        .ok()
                        .and_then(|number: usize| number.checked_sub(1)),
                );
            }
            Dialog::GoTo(mut field) => {
                field::edit(&mut field, &input);
                self.dialog = Some(Dialog::GoTo(field));
            }
            Dialog::Menu(mut menu) => {
                let numbered = key.and_then(|key| key.digit()).map(|digit| digit.index());
                let chosen = clicked.or(numbered).or(is_enter.then_some(menu.selected));
                if let Some(item) = chosen.and_then(|at| menu.items.get(at)) {
                    return self.unless_unsaved(item.intent.clone());
                }
                menu.selected = stepped(menu.selected, self.rows_moved(&input), menu.items.len());
                self.dialog = Some(Dialog::Menu(menu));
            }
            Dialog::Picker(picker) => self.picker_input(picker, &input),
            Dialog::Prompt(prompt) => match key {
                Some(key) => self.answer(prompt, key),
                None => self.dialog = Some(Dialog::Prompt(prompt)),
            },
        }
    }

    /// In a list with no text field, the user's own keys move too.
    pub(super) fn rows_moved(&self, input: &Event) -> isize {
        list_step(input)
            .or(self
                .command_of(input)
                .and_then(Command::direction)
                .map(|(down, _)| down))
            .unwrap_or(0)
    }

    fn dismiss(&mut self, dialog: &Dialog, is_quit: bool) {
        self.after_save = None;
        if let Dialog::Prompt(Prompt::Recover(_) | Prompt::Unsaved(Intent::Recover(_))) = dialog {
            self.effects.push(Effect::Store(Store::ReleaseWork));
            self.say(
                Tone::Plain,
                format!(
                    "Kept for later: {} brings it back",
                    self.keymap.how(Command::Recover)
                ),
            );
        }
        if is_quit {
            self.run(Command::Quit);
        }
    }

    fn help_input(&mut self, page: isize, input: &Event) {
        let command = self.command_of(input);
        let turn = match command.and_then(Command::direction) {
            _ if matches!(command, Some(Command::Help | Command::Quit)) => return,
            _ if command == Some(Command::Search)
                && matches!(self.screen, super::Screen::Editor) =>
            {
                return self.run(Command::Search);
            }
            Some((down, right)) => down + right,
            None => match input {
                Event::Key(key)
                    if matches!(key.code, Code::Char(' ') | Code::Enter | Code::Tab) =>
                {
                    1
                }
                other => list_step(other).unwrap_or(0).signum(),
            },
        };
        self.dialog = Some(Dialog::Help { page: page + turn });
    }
}
