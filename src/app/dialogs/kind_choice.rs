//! This dialog chooses a size and variants: for the board in view, for a new puzzle, or for practice.

use crate::app::component::{Action, Component, KindPurpose, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, EditCommand, Input, Key, KeyHint, Table};
use crate::app::parts::{Viewport, cycled, rows_moved, stepped};
use crate::board::{SudokuKind, Variant};

pub struct KindChoice {
    pub kind: SudokuKind,
    pub selected: usize,
    pub viewport: Viewport,
    pub purpose: KindPurpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KindRow {
    Size,
    Variant(Variant),
    /// Goes on to draw a jigsaw's regions, or a killer's cages.
    Draw(Variant),
}

impl KindRow {
    pub fn key(self) -> Option<char> {
        match self {
            Self::Size => None,
            Self::Variant(variant) => variant.name().chars().next(),
            Self::Draw(Variant::Killer) => Some('c'),
            Self::Draw(_) => Some('r'),
        }
    }
}

#[derive(Clone, Copy)]
enum KeyAction {
    /// Moves the row this many options on.
    Change(KindRow, isize),
    Accept,
    Cancel,
}

impl KindChoice {
    pub(in crate::app) fn new(kind: SudokuKind, purpose: KindPurpose) -> Self {
        Self {
            kind,
            selected: 0,
            viewport: Viewport::default(),
            purpose,
        }
    }

    pub fn rows(&self) -> Vec<KindRow> {
        let can_be_drawn =
            |&variant: &Variant| self.purpose == KindPurpose::Board && self.kind.has(variant);
        let rows = [KindRow::Size]
            .into_iter()
            .chain(Variant::ALL.map(KindRow::Variant));
        rows.chain(
            [Variant::Jigsaw, Variant::Killer]
                .into_iter()
                .filter(can_be_drawn)
                .map(KindRow::Draw),
        )
        .collect()
    }

    fn table(&self) -> Table<KeyAction> {
        let rows = self.rows();
        let selected = rows[self.selected];
        let keyed = rows
            .into_iter()
            .filter_map(|row| Some((row.key()?, KeyAction::Change(row, 1))));
        keyed
            .fold(Table::new(), |table, (key, action)| {
                table.accept(key, action)
            })
            .offer(Code::Enter, "done", KeyAction::Accept)
            .mention("↑↓", "choose")
            .offer(' ', "change", KeyAction::Change(selected, 1))
            .accept(EditCommand::Right, KeyAction::Change(selected, 1))
            .accept(EditCommand::Left, KeyAction::Change(selected, -1))
            .offer(Code::Esc, "cancel", KeyAction::Cancel)
    }

    /// Whatever does not go with the new size gives way.
    fn set_size(&mut self, size: usize) {
        let is_kept = |&variant: &Variant| variant != Variant::Windoku || size == 9;
        let needed = (size % 2 == 1 && size < 9).then_some(Variant::Jigsaw);
        let kind = SudokuKind::new(size, self.kind.variants().filter(is_kept).chain(needed));
        self.kind = kind.unwrap_or(self.kind);
    }

    /// The size gives way, if it must.
    fn toggle(&mut self, variant: Variant) {
        let has_it = self.kind.has(variant);
        let variants = self
            .kind
            .variants()
            .filter(|&other| other != variant)
            .chain((!has_it).then_some(variant));
        let fitting =
            (self.kind.size()..=9).find_map(|size| SudokuKind::new(size, variants.clone()).ok());
        self.kind = fitting.unwrap_or(self.kind);
    }

    fn accept(&self, row: KindRow) -> Outcome {
        let to_draw = match row {
            KindRow::Draw(variant) => Some(variant),
            KindRow::Size | KindRow::Variant(_) => None,
        };
        Outcome::CloseAnd(match self.purpose {
            KindPurpose::Board => Action::SetKind {
                kind: self.kind,
                to_draw,
            },
            KindPurpose::Puzzle { is_added } => Action::OfferGrades {
                kind: self.kind,
                is_added,
            },
            KindPurpose::Practice => Action::PractiseKind(self.kind),
        })
    }
}

impl Component for KindChoice {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let rows = self.rows();
        let clicked = input
            .clicked_item()
            .and_then(|at| rows.get(at))
            .map(|&row| KeyAction::Change(row, 1));
        match self.table().action(input, &context.keymap).or(clicked) {
            Some(KeyAction::Accept) => return self.accept(rows[self.selected]),
            Some(KeyAction::Cancel) => return Outcome::Close,
            Some(KeyAction::Change(row, steps)) => {
                self.selected = rows.iter().position(|&other| other == row).unwrap_or(0);
                match row {
                    KindRow::Draw(_) => return self.accept(row),
                    KindRow::Variant(variant) => self.toggle(variant),
                    KindRow::Size => {
                        // Only a jigsaw stops at the sizes that have no boxes.
                        let sizes = Vec::from_iter((4..=9).filter(|&size| {
                            size % 2 == 0 || size == 9 || self.kind.has(Variant::Jigsaw)
                        }));
                        self.set_size(cycled(&sizes, self.kind.size(), steps));
                    }
                }
            }
            None => match input.key().and_then(Key::digit) {
                Some(digit) => self.set_size(digit.get().into()),
                None => {
                    self.selected = stepped(
                        self.selected,
                        rows_moved(input, &context.keymap).unwrap_or(0),
                        rows.len(),
                    )
                }
            },
        }
        self.selected = self.selected.min(self.rows().len() - 1);
        Outcome::Taken
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}
