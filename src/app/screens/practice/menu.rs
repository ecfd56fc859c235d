//! Choosing a drill, and how to play it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::component::{Action, KindPurpose};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, Table};
use crate::app::parts::{cycled, rows_moved, stepped};
use crate::app::request::Store;
use crate::app::words::file_name;
use crate::board::{SudokuKind, Variant};
use crate::document::{Entries, SourceFile};
use crate::drill::{Attempt, Drill, DrillPlan, Length, Level, Levels, Material, RoundKind};
use crate::solve::{Dice, Technique};
use crate::store::practice::{BoardsFrom, Choices};

pub struct DrillMenu {
    pub choices: Choices,
    pub own: Option<OwnBoards>,
    pub selected: Row,
    /// The seed of the next round.
    seed: u64,
}

#[derive(Clone, Debug)]
pub struct OwnBoards {
    pub name: String,
    pub material: Material,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Row {
    Path,
    Drill(Drill),
    Daily,
    Techniques,
    Length,
    Level,
    Kind,
    Boards,
    PickFile,
    Primer,
    Progress,
}

impl Row {
    pub fn all() -> Vec<Self> {
        let drills = Drill::ALL.map(Self::Drill);
        let others = [
            Self::Daily,
            Self::Techniques,
            Self::Length,
            Self::Level,
            Self::Kind,
            Self::Boards,
            Self::PickFile,
            Self::Primer,
            Self::Progress,
        ];
        [Self::Path]
            .into_iter()
            .chain(drills)
            .chain(others)
            .collect()
    }

    pub fn key(self) -> char {
        match self {
            Self::Drill(drill) => char::from(b'1' + drill as u8),
            Self::Path => 'n',
            Self::Daily => 'd',
            Self::Techniques => 't',
            Self::Length => 'r',
            Self::Level => 'v',
            Self::Kind => 'z',
            Self::Boards => 'b',
            Self::PickFile => 'f',
            Self::Primer => 'e',
            Self::Progress => 's',
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum KeyAction {
    Choose(Row),
    /// Moves this many options on.
    Cycle(isize),
    Print,
    Close,
}

impl DrillMenu {
    pub(super) fn new(own: Option<OwnBoards>, seed: u64) -> Self {
        Self {
            choices: Choices::default(),
            own,
            selected: Row::Drill(Drill::default()),
            seed,
        }
    }

    pub(super) fn adopt(&mut self, choices: Choices) {
        self.selected = Row::Drill(choices.drill);
        self.choices = choices;
        if self.choices.boards_from == BoardsFrom::File && self.own.is_none() {
            self.choices.boards_from = BoardsFrom::Generator;
        }
    }

    pub(super) fn table(&self) -> Table<KeyAction> {
        let verb = match self.selected {
            Row::Path | Row::Drill(_) | Row::Daily => "start",
            Row::Techniques | Row::PickFile | Row::Primer | Row::Progress => "open",
            Row::Length | Row::Level | Row::Kind | Row::Boards => "change",
        };
        let mut table = Table::new()
            .offer(Code::Enter, verb, KeyAction::Choose(self.selected))
            .accept(' ', KeyAction::Choose(self.selected));
        for row in Row::all() {
            table = table.accept(row.key(), KeyAction::Choose(row));
        }
        table
            .accept(EditCommand::Left, KeyAction::Cycle(-1))
            .accept(EditCommand::Right, KeyAction::Cycle(1))
            .mention("↑↓", "choose")
            .offer(AppCommand::Print, "worksheet", KeyAction::Print)
            .mention_command(AppCommand::Help, "help")
            .offer(Code::Esc, "editor", KeyAction::Close)
            .mention_command(AppCommand::Quit, "quit")
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> StageOutcome {
        let before = self.choices.clone();
        let outcome = self.react(input, context);
        if self.choices != before {
            context.request(Store::RememberChoices(self.choices.clone()));
        }
        outcome
    }

    fn react(&mut self, input: &Input, context: &mut Context) -> StageOutcome {
        let rows = Row::all();
        let clicked = input.clicked_item().and_then(|at| rows.get(at).copied());
        let action = self.table().action(input, &context.keymap);
        match action.or(clicked.map(KeyAction::Choose)) {
            Some(KeyAction::Choose(row)) => return self.choose(row),
            Some(KeyAction::Cycle(steps)) => self.cycle(steps),
            Some(KeyAction::Print) => return StageOutcome::Print,
            Some(KeyAction::Close) => return StageOutcome::ToEditor,
            None => {
                let Some(moved) = rows_moved(input, &context.keymap) else {
                    return StageOutcome::Ignored;
                };
                let at = rows
                    .iter()
                    .position(|&row| row == self.selected)
                    .unwrap_or(0);
                self.selected = rows[stepped(at, moved, rows.len())];
            }
        }
        StageOutcome::Taken
    }

    fn choose(&mut self, row: Row) -> StageOutcome {
        self.selected = row;
        match row {
            Row::Drill(drill) => {
                self.choices.drill = drill;
                StageOutcome::Start(RoundKind::Drill(drill))
            }
            Row::Path => StageOutcome::StartPath,
            Row::Daily => StageOutcome::Start(RoundKind::Daily),
            Row::Techniques => StageOutcome::ToTechniques,
            Row::Kind => {
                StageOutcome::Do(Action::ChooseKind(self.choices.kind, KindPurpose::Practice))
            }
            Row::PickFile => StageOutcome::Do(Action::PickPracticeFile),
            Row::Primer => StageOutcome::ShowPrimer {
                of_killers: self.choices.kind.has(Variant::Killer),
            },
            Row::Progress => StageOutcome::ShowProgress,
            Row::Length | Row::Level | Row::Boards => {
                self.cycle(1);
                StageOutcome::Taken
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
                let mut levels = vec![Levels::Adaptive];
                levels.extend(Level::all().map(Levels::Fixed));
                levels.push(Levels::Ramp);
                choices.levels = cycled(&levels, choices.levels, steps);
            }
            Row::Kind => {
                let small = [4, 6, 8].map(|size| SudokuKind::new(size, []));
                let variants = Variant::ALL.map(|variant| SudokuKind::CLASSIC.with(variant));
                let usual = [SudokuKind::CLASSIC]
                    .into_iter()
                    .chain(small.into_iter().chain(variants).flatten());
                choices.kind = cycled(&Vec::from_iter(usual), choices.kind, steps);
                choices.boards_from = BoardsFrom::Generator;
            }
            Row::Boards => {
                let mut places = vec![BoardsFrom::Generator, BoardsFrom::Editor];
                places.extend(self.own.as_ref().map(|_| BoardsFrom::File));
                choices.boards_from = cycled(&places, choices.boards_from, steps);
            }
            Row::Path
            | Row::Drill(_)
            | Row::Daily
            | Row::Techniques
            | Row::PickFile
            | Row::Primer
            | Row::Progress => {}
        }
    }

    pub(in crate::app) fn use_file(
        &mut self,
        path: PathBuf,
        boards: &Arc<SourceFile>,
        context: &mut Context,
    ) {
        let name = file_name(&path);
        let Some(material) = material_of(&Entries::new(Arc::clone(boards))) else {
            context.fail(format!("{name}: {}", Material::TOO_BARE));
            return;
        };
        self.own = Some(OwnBoards { name, material });
        self.adopt(Choices {
            boards_from: BoardsFrom::File,
            file: Some(path),
            ..self.choices
        });
        context.request(Store::RememberChoices(self.choices.clone()));
    }

    /// The user's own boards have their own kinds, so a choice of kind is also one of generated boards.
    pub(in crate::app) fn use_kind(&mut self, kind: SudokuKind, context: &mut Context) {
        (self.choices.kind, self.choices.boards_from) = (kind, BoardsFrom::Generator);
        context.request(Store::RememberChoices(self.choices.clone()));
    }

    pub(super) fn take_seed(&mut self) -> u64 {
        let next = DrillPlan::short_seed(Dice::new(self.seed, u64::MAX).seed());
        std::mem::replace(&mut self.seed, next)
    }

    /// The next round of these drills. None, with a message, if the chosen boards will not do.
    pub(super) fn plan(&mut self, drills: Vec<Drill>, context: &mut Context) -> Option<DrillPlan> {
        let material = match self.choices.boards_from {
            BoardsFrom::Generator => Some(Material::generated(self.choices.kind)),
            BoardsFrom::File => self.own.as_ref().map(|own| own.material.clone()),
            BoardsFrom::Editor => material_of(context.editor.document().entries()),
        };
        let Some(material) = material else {
            context.fail(format!("In the editor, {}", Material::TOO_BARE));
            return None;
        };
        let seed = self.take_seed();
        let Choices { levels, length, .. } = self.choices;
        Some(DrillPlan {
            drills,
            levels,
            length,
            material,
            seed,
            day: None,
        })
    }
}

fn material_of(boards: &Entries) -> Option<Material> {
    Material::own(
        boards
            .records()
            .flatten()
            .map(|record| record.board.clone()),
    )
}

/// What one stage of practice makes of an input.
pub enum StageOutcome {
    Ignored,
    Taken,
    Do(Action),
    Answered(Attempt),
    Start(RoundKind),
    StartPath,
    /// Goes on to the round's next question, or to its summary.
    Continue,
    End,
    RetryMissed,
    /// A worksheet of what the menu has selected.
    Print,
    ShowPrimer {
        of_killers: bool,
    },
    ShowProgress,
    ShowLesson(Technique),
    ToTechniques,
    ToMenu,
    ToEditor,
}
