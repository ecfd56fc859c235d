//! Choosing a drill, and how to play it.

use std::sync::Arc;

use super::turn::Turn;
use crate::app::component::Action;
use crate::app::context::{Context, Tone};
use crate::app::input::{Code, Command, Hint, Input, Keymap, Table};
use crate::app::parts::{rows_moved, stepped};
use crate::drill::{Drill, Length, Level, Material, Plan};
use crate::format::{Collection, Contents};
use crate::solve::Dice;

pub struct DrillMenu {
    pub choices: Choices,
    pub boards_from: BoardsFrom,
    pub selected: Row,
}

#[derive(Clone, Debug)]
pub struct Choices {
    /// None to follow the player.
    pub level: Option<Level>,
    pub length: Length,
    pub own: Option<OwnBoards>,
    /// Of the next round.
    pub seed: u64,
}

impl Choices {
    pub(in crate::app) fn usual(seed: u64) -> Self {
        Self {
            level: None,
            length: Length::default(),
            own: None,
            seed,
        }
    }
}

#[derive(Clone, Debug)]
pub struct OwnBoards {
    pub name: String,
    pub material: Material,
}

/// Where the boards of the questions come from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BoardsFrom {
    Generator,
    Editor,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Row {
    Drill(Drill),
    Length,
    Level,
    Boards,
    PickFile,
    Progress,
}

impl Row {
    pub fn all() -> Vec<Self> {
        let others = [
            Self::Length,
            Self::Level,
            Self::Boards,
            Self::PickFile,
            Self::Progress,
        ];
        Drill::ALL
            .map(Self::Drill)
            .into_iter()
            .chain(others)
            .collect()
    }

    pub fn key(self) -> char {
        match self {
            Self::Drill(drill) => char::from(b'1' + drill as u8),
            Self::Length => 'r',
            Self::Level => 'v',
            Self::Boards => 'b',
            Self::PickFile => 'f',
            Self::Progress => 's',
        }
    }
}

#[derive(Clone, Copy)]
enum Act {
    Choose(Row),
    /// So many options on.
    Cycle(isize),
    Close,
}

impl DrillMenu {
    pub(super) fn new(choices: Choices) -> Self {
        let boards_from = if choices.own.is_some() {
            BoardsFrom::File
        } else {
            BoardsFrom::Generator
        };
        Self {
            choices,
            boards_from,
            selected: Row::Drill(Drill::Judge),
        }
    }

    fn table(&self) -> Table<Act> {
        let verb = match self.selected {
            Row::Drill(_) => "start",
            Row::PickFile | Row::Progress => "open",
            Row::Length | Row::Level | Row::Boards => "change",
        };
        let mut table = Table::new()
            .offer(Code::Enter, verb, Act::Choose(self.selected))
            .accept(' ', Act::Choose(self.selected));
        for row in Row::all() {
            table = table.accept(row.key(), Act::Choose(row));
        }
        table
            .accept(Command::Left, Act::Cycle(-1))
            .accept(Command::Right, Act::Cycle(1))
            .mention("↑↓", "choose")
            .mention_command(Command::Help, "help")
            .offer(Code::Esc, "editor", Act::Close)
            .mention_command(Command::Quit, "quit")
    }

    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        self.table().hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> Turn {
        let rows = Row::all();
        let clicked = input.clicked_item().and_then(|at| rows.get(at).copied());
        match self
            .table()
            .action(input, keymap)
            .or(clicked.map(Act::Choose))
        {
            Some(Act::Choose(row)) => return self.choose(row),
            Some(Act::Cycle(steps)) => self.cycle(steps),
            Some(Act::Close) => return Turn::ToEditor,
            None => {
                let Some(moved) = rows_moved(input, keymap) else {
                    return Turn::Ignored;
                };
                let at = rows
                    .iter()
                    .position(|&row| row == self.selected)
                    .unwrap_or(0);
                self.selected = rows[stepped(at, moved, rows.len())];
            }
        }
        Turn::Taken
    }

    fn choose(&mut self, row: Row) -> Turn {
        self.selected = row;
        match row {
            Row::Drill(drill) => Turn::Start(drill),
            Row::PickFile => Turn::Do(Action::PickPracticeFile),
            Row::Progress => Turn::ShowProgress(None),
            Row::Length | Row::Level | Row::Boards => {
                self.cycle(1);
                Turn::Taken
            }
        }
    }

    fn cycle(&mut self, steps: isize) {
        let choices = &mut self.choices;
        match self.selected {
            Row::Length => {
                let lengths = [Length::default(), Length::Sprint, Length::Endless];
                choices.length = cycled(&lengths, choices.length, steps);
            }
            Row::Level => {
                let levels: Vec<_> = [None].into_iter().chain(Level::all().map(Some)).collect();
                choices.level = cycled(&levels, choices.level, steps);
            }
            Row::Boards => {
                let mut places = vec![BoardsFrom::Generator, BoardsFrom::Editor];
                places.extend(choices.own.as_ref().map(|_| BoardsFrom::File));
                self.boards_from = cycled(&places, self.boards_from, steps);
            }
            Row::Drill(_) | Row::PickFile | Row::Progress => {}
        }
    }

    pub(in crate::app) fn use_boards(
        &mut self,
        name: String,
        boards: &Arc<Collection>,
        context: &mut Context,
    ) {
        match material_of(&Contents::new(Arc::clone(boards))) {
            Some(material) => {
                self.choices.own = Some(OwnBoards { name, material });
                self.boards_from = BoardsFrom::File;
                self.selected = Row::Drill(Drill::Judge);
            }
            None => context.say(Tone::Failure, format!("{name}: {}", Material::TOO_BARE)),
        }
    }

    /// The next round. None, with a message, if the chosen boards will not do.
    pub(super) fn plan(&mut self, drill: Drill, context: &mut Context) -> Option<Plan> {
        let material = match self.boards_from {
            BoardsFrom::Generator => Some(Material::default()),
            BoardsFrom::File => self.choices.own.as_ref().map(|own| own.material.clone()),
            BoardsFrom::Editor => material_of(context.editor.document().contents()),
        };
        let Some(material) = material else {
            context.say(
                Tone::Failure,
                format!("In the editor, {}", Material::TOO_BARE),
            );
            return None;
        };
        let Choices {
            level,
            length,
            seed,
            ..
        } = self.choices;
        self.choices.seed = Dice::new(seed, u64::MAX).seed();
        self.selected = Row::Drill(drill);
        Some(Plan {
            drill,
            level,
            length,
            material,
            seed,
        })
    }
}

/// The option `steps` on from `current`, going round.
fn cycled<T: Copy + PartialEq>(options: &[T], current: T, steps: isize) -> T {
    let at = options
        .iter()
        .position(|&option| option == current)
        .unwrap_or(0) as isize;
    options[(at + steps).rem_euclid(options.len() as isize) as usize]
}

fn material_of(boards: &Contents) -> Option<Material> {
    Material::own(
        boards
            .records()
            .flatten()
            .map(|record| *record.board.digits()),
    )
}
