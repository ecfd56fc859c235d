//! Choosing a drill, and how to play it.

use super::Stage;
use crate::app::field::stepped;
use crate::app::{App, Code, Command, Event, Purpose, Screen, Target, Tone};
use crate::drill::{Drill, Length, Level, Material};
use crate::format::Collection;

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

/// The option `steps` on from `current`, going round.
fn cycled<T: Copy + PartialEq>(options: &[T], current: T, steps: isize) -> T {
    let at = options
        .iter()
        .position(|&option| option == current)
        .unwrap_or(0) as isize;
    options[(at + steps).rem_euclid(options.len() as isize) as usize]
}

fn material_of(collection: &Collection) -> Option<Material> {
    let boards = (0..collection.count()).filter_map(|index| collection.get(index).ok());
    Material::own(boards.map(|record| *record.board.digits()))
}

impl App {
    pub(super) fn menu_input(&mut self, input: &Event, code: Option<Code>) -> bool {
        let rows = Row::all();
        let selected = self.practice.row;
        let chosen = match (input, code) {
            (&Event::Click(Target::Item(at)), _) => rows.get(at).copied(),
            (_, Some(Code::Enter | Code::Char(' '))) => Some(selected),
            (_, Some(Code::Char(key))) => rows.iter().copied().find(|row| row.key() == key),
            _ => None,
        };
        match (chosen, self.command_of(input).and_then(Command::direction)) {
            (Some(row), _) => self.choose(row),
            (None, Some((0, right))) => self.cycle(selected, right),
            _ if code == Some(Code::Esc) => self.screen = Screen::Editor,
            _ => {
                let at = rows.iter().position(|&row| row == selected).unwrap_or(0);
                self.practice.row = rows[stepped(at, self.rows_moved(input), rows.len())];
                return false;
            }
        }
        true
    }

    fn choose(&mut self, row: Row) {
        self.practice.row = row;
        match row {
            Row::Drill(drill) => self.start_round(drill),
            Row::PickFile => self.pick_file(Purpose::Practise, None, None),
            Row::Progress => self.practice.stage = Stage::Progress(None),
            Row::Length | Row::Level | Row::Boards => self.cycle(row, 1),
        }
    }

    fn cycle(&mut self, row: Row, steps: isize) {
        let choices = &mut self.practice.choices;
        match row {
            Row::Length => {
                choices.length = cycled(
                    &[Length::default(), Length::Sprint, Length::Endless],
                    choices.length,
                    steps,
                );
            }
            Row::Level => {
                let levels: Vec<_> = [None].into_iter().chain(Level::all().map(Some)).collect();
                choices.level = cycled(&levels, choices.level, steps);
            }
            Row::Boards => {
                let origins = [BoardsFrom::Generator, BoardsFrom::Editor, BoardsFrom::File];
                let on_offer = &origins[..if choices.own.is_some() { 3 } else { 2 }];
                self.practice.origin = cycled(on_offer, self.practice.origin, steps);
            }
            _ => {}
        }
    }

    pub(in crate::app) fn practise_on(&mut self, name: String, collection: &Collection) {
        let Some(material) = material_of(collection) else {
            return self.say(Tone::Failure, format!("{name}: {}", Material::TOO_BARE));
        };
        self.practice.choices.own = Some(OwnBoards { name, material });
        self.practice.origin = BoardsFrom::File;
        self.practice.row = Row::Drill(Drill::Judge);
    }

    /// None, with a message, if the chosen boards will not do.
    pub(super) fn material(&mut self) -> Option<Material> {
        let document = self.editor.document();
        let material = match self.practice.origin {
            BoardsFrom::Generator => Some(Material::default()),
            BoardsFrom::File => self
                .practice
                .choices
                .own
                .as_ref()
                .map(|own| own.material.clone()),
            BoardsFrom::Editor if document.count() == 1 => {
                Material::own([*self.editor.board().digits()])
            }
            BoardsFrom::Editor => material_of(document.contents().source()),
        };
        if material.is_none() {
            self.say(
                Tone::Failure,
                format!("In the editor, {}", Material::TOO_BARE),
            );
        }
        material
    }
}
