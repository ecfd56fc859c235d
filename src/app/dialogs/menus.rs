//! These are the short lists to choose from: examples, grades, commands, and the ways to share a board.

use crate::app::component::{Action, Component, Intent, KindPurpose, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Command, Group, Input, Key, KeyHint, Table};
use crate::app::parts::{Viewport, picked, rows_moved, stepped};
use crate::app::request::{Effect, PuzzleKind};
use crate::board::SudokuKind;
use crate::document::SourceFile;
use crate::editor::Editor;
use crate::format::{Format, Record};
use crate::solve::pattern::Pattern;
use crate::solve::{Difficulty, Symmetry, Technique};
use jiff::civil::Date;

const EXAMPLES: [&str; 7] = [
    include_str!("../../../assets/first-steps.sdk"),
    include_str!("../../../assets/one-conflict.sdk"),
    include_str!("../../../assets/mistyped-clue.sdk"),
    include_str!("../../../assets/missing-clue.sdk"),
    include_str!("../../../assets/x-wing.sdk"),
    include_str!("../../../assets/classic.sdk"),
    include_str!("../../../assets/classic-twin.sdk"),
];

/// A short list to choose from: the examples, the grades of a puzzle, the techniques, or commands.
pub struct Menu {
    pub title: String,
    pub items: Vec<MenuItem>,
    pub selected: usize,
    pub viewport: Viewport,
    purpose: Purpose,
    /// The kind of puzzle that a grade is chosen for.
    kind: SudokuKind,
}

/// What becomes of the choice.
#[derive(Clone, Copy)]
enum Purpose {
    /// The choice replaces the document, or on request joins it.
    Open,
    Add,
    /// The choice is the grade to finish the board in view at.
    Finish,
    /// The choice is the grade to fill this pattern at.
    Fill(Pattern),
    /// The choice is a command to run.
    Run,
}

#[derive(Clone)]
enum Choice {
    Boards(Intent),
    /// A grade, or None for any.
    Grade(Option<Difficulty>),
    /// The list of techniques.
    Techniques,
    /// The choice of a size and variants.
    Kinds,
    Command(Command),
}

pub struct MenuItem {
    pub name: String,
    pub detail: String,
    choice: Choice,
    /// The key of an item that has no number.
    letter: Option<char>,
}

impl MenuItem {
    fn new(name: &str, detail: &str, choice: Choice) -> Self {
        Self {
            name: name.into(),
            detail: detail.into(),
            choice,
            letter: None,
        }
    }

    fn grades(kind: SudokuKind) -> impl Iterator<Item = Self> {
        Difficulty::all_of(kind).iter().map(move |&grade| {
            Self::new(grade.name(), grade.needs(kind), Choice::Grade(Some(grade)))
        })
    }

    fn techniques() -> impl Iterator<Item = Self> {
        Technique::classic().map(|technique| {
            let intent = Intent::Generate(PuzzleKind::Using(technique));
            Self::new(
                technique.title(),
                Difficulty::of(technique).name(),
                Choice::Boards(intent),
            )
        })
    }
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
            Some(MenuItem::new(
                &record.title?,
                &detail,
                Choice::Boards(intent),
            ))
        };
        Self::new("Examples", EXAMPLES.into_iter().filter_map(item).collect())
    }

    /// With a day, its daily puzzle comes first.
    pub(in crate::app) fn new_puzzles(kind: SudokuKind, day: Option<Date>, is_added: bool) -> Self {
        let lettered = |letter, name, detail, puzzle| MenuItem {
            letter: Some(letter),
            ..MenuItem::new(name, detail, Choice::Boards(Intent::Generate(puzzle)))
        };
        let daily = day.map(|day| {
            lettered(
                'd',
                "daily",
                "today's, for everyone",
                PuzzleKind::Daily(day),
            )
        });
        let starter = lettered(
            's',
            "starter",
            "half full, for beginners",
            PuzzleKind::Starter(kind),
        );
        let technique = MenuItem::new("technique", "one that you choose", Choice::Techniques);
        let kinds = MenuItem::new("other kind", "sizes and variants", Choice::Kinds);
        let items = daily
            .into_iter()
            .chain([starter])
            .chain(MenuItem::grades(kind))
            .chain(kind.is_classic().then_some(technique))
            .chain([kinds]);
        let (title, purpose) = if is_added {
            ("Add a puzzle", Purpose::Add)
        } else {
            ("New puzzle", Purpose::Open)
        };
        let title = if kind.is_classic() {
            title.into()
        } else {
            format!("{title}: {kind}")
        };
        Self {
            purpose,
            kind,
            ..Self::new(&title, items.collect())
        }
    }

    pub(in crate::app) fn for_filling(pattern: Pattern, kind: SudokuKind) -> Self {
        let any = MenuItem::new("any", "the first that is found", Choice::Grade(None));
        let items = [any].into_iter().chain(MenuItem::grades(kind)).collect();
        Self {
            purpose: Purpose::Fill(pattern),
            ..Self::new("Fill the pattern", items)
        }
    }

    pub(in crate::app) fn for_finishing(editor: &Editor) -> Self {
        let symmetry = editor.symmetry;
        let title = match symmetry {
            Symmetry::None => "Finish: no symmetry".into(),
            _ => format!("Finish: {} symmetry", symmetry.name()),
        };
        Self {
            purpose: Purpose::Finish,
            ..Self::new(&title, MenuItem::grades(editor.rules().kind()).collect())
        }
    }

    pub(in crate::app) fn setter_tools() -> Self {
        Self::of_commands("Setter's tools", Group::Setting)
    }

    pub(in crate::app) fn for_changing(editor: &Editor) -> Self {
        let title = format!("Board {}", editor.document().position() + 1);
        Self::of_commands(&title, Group::Collection)
    }

    fn of_commands(title: &str, group: Group) -> Self {
        let items = Command::all()
            .filter(|command| command.group() == group && command.menu_letter().is_some())
            .map(|command| MenuItem {
                letter: command.menu_letter(),
                ..MenuItem::new(command.help(), "", Choice::Command(command))
            });
        Self {
            purpose: Purpose::Run,
            ..Self::new(title, items.collect())
        }
    }

    /// The key that picks an item: its letter, or else its number among those that have none.
    pub fn key_of(&self, index: usize) -> Option<char> {
        let number = self.items[..=index]
            .iter()
            .filter(|item| item.letter.is_none())
            .count();
        self.items[index]
            .letter
            .or(char::from_digit(number as u32, 10))
    }

    fn new(title: &str, items: Vec<MenuItem>) -> Self {
        Self {
            title: title.into(),
            items,
            selected: 0,
            viewport: Viewport::default(),
            purpose: Purpose::Open,
            kind: SudokuKind::CLASSIC,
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
            Purpose::Fill(_) => table.offer(Code::Enter, "find digits", MenuAction::Choose),
            Purpose::Run => table.offer(Code::Enter, "run", MenuAction::Choose),
        };
        table.offer(Code::Esc, "cancel", MenuAction::Cancel)
    }
}

impl Component for Menu {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let typed = input.key().and_then(Key::character);
        let picked = (0..self.items.len()).find(|&index| {
            let is_typed = typed.zip(self.key_of(index));
            input.clicked_item() == Some(index)
                || is_typed.is_some_and(|(typed, key)| typed.eq_ignore_ascii_case(&key))
        });
        let action = self
            .table()
            .action(input, &context.keymap)
            .or(picked.map(|_| MenuAction::Choose));
        let is_added = match action {
            Some(MenuAction::Choose) => matches!(self.purpose, Purpose::Add),
            Some(MenuAction::Add) => true,
            Some(MenuAction::Cancel) => return Outcome::Close,
            None => {
                let rows = self
                    .viewport
                    .rows_moved(input)
                    .or(rows_moved(input, &context.keymap));
                self.selected = stepped(self.selected, rows.unwrap_or(0), self.items.len());
                return Outcome::Taken;
            }
        };
        let bring = |intent| {
            if is_added {
                Action::Add(intent)
            } else {
                Action::Leave(intent)
            }
        };
        Outcome::CloseAnd(
            match (
                self.items[picked.unwrap_or(self.selected)].choice.clone(),
                self.purpose,
            ) {
                (Choice::Grade(grade), Purpose::Fill(pattern)) => Action::Fill(pattern, grade),
                (Choice::Grade(Some(grade)), Purpose::Finish) => Action::Finish(grade),
                (Choice::Grade(Some(grade)), _) => {
                    bring(Intent::Generate(PuzzleKind::Graded(self.kind, grade)))
                }
                (Choice::Kinds, _) => {
                    Action::ChooseKind(self.kind, KindPurpose::Puzzle { is_added })
                }
                (Choice::Boards(intent), _) => bring(intent),
                (Choice::Command(command), _) => Action::Run(command),
                (Choice::Grade(None) | Choice::Techniques, _) => {
                    let purpose = if is_added {
                        Purpose::Add
                    } else {
                        Purpose::Open
                    };
                    *self = Self {
                        purpose,
                        ..Self::new("A puzzle that needs", MenuItem::techniques().collect())
                    };
                    return Outcome::Taken;
                }
            },
        )
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}

/// The board in view as a text or a link to pass on.
pub struct Share {
    pub offers: Vec<Offer>,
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
        // A position is passed on without the moves that led to it, which would fill the screen.
        let record = &Record {
            game: None,
            ..record.clone()
        };
        let rules = record.board.rules();
        let text = match Format::shortest_for(rules) {
            Format::Line if rules.is_classic() => ("81 cells", Format::Line),
            Format::Line => ("its cells", Format::Line),
            _ => ("Solo's game ID", Format::Solo),
        };
        let puzzle = &Record {
            board: record.board.puzzle(),
            ..record.clone()
        };
        let link = if record.board.has_corner_marks() {
            ("SudokuPad", Format::SudokuPad)
        } else {
            ("SudokuWiki", Format::SudokuWiki)
        };
        let ways = [
            ("Puzzle as text", text.0, text.1, puzzle),
            ("Puzzle as a link", "SudokuPad", Format::SudokuPad, puzzle),
            ("Position as text", "for ninefold", Format::Jsonl, record),
            ("Position as a link", link.0, link.1, record),
        ];
        let ways = ways
            .into_iter()
            .filter(|(.., format, _)| format.holds_rules(rules));
        Self {
            offers: ways
                .map(|(name, detail, format, record)| offer(name, detail, format, record))
                .collect(),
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
