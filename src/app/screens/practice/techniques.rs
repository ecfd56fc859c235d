//! Choosing what techniques to practise, from the list of where the player stands on each.

use super::menu::StageOutcome;
use crate::app::input::{AppCommand, Code, Input, Keymap, Table};
use crate::app::parts::{Viewport, stepped};
use crate::drill::{RoundKind, TechniqueSet};

/// The rows of the list's first column, where it has two. The second begins with a grade.
pub const FIRST_COLUMN: usize = 17;

#[derive(Default)]
pub struct TechniqueMenu {
    pub is_for_killers: bool,
    /// An index into [`Self::sets`].
    pub selected: usize,
    pub viewport: Viewport,
}

#[derive(Clone, Copy)]
pub(super) enum KeyAction {
    Start,
    Lesson,
    /// Turns between the classic list and that of killers.
    OtherList,
    Close,
}

impl TechniqueMenu {
    pub fn sets(&self) -> Vec<TechniqueSet> {
        if self.is_for_killers {
            TechniqueSet::of_killers()
        } else {
            TechniqueSet::all()
        }
    }

    pub fn set(&self) -> TechniqueSet {
        self.sets()[self.selected]
    }

    pub(super) fn select(&mut self, set: TechniqueSet) {
        self.is_for_killers = set.is_for_killers();
        self.selected = self
            .sets()
            .iter()
            .position(|&other| other == set)
            .unwrap_or(0);
    }

    pub(super) fn table(&self) -> Table<KeyAction> {
        let mut table = Table::new()
            .offer(Code::Enter, "practise", KeyAction::Start)
            .accept(' ', KeyAction::Start);
        if matches!(self.set(), TechniqueSet::One(_) | TechniqueSet::Killer) {
            table = table.offer('e', "lesson", KeyAction::Lesson);
        }
        table
            .mention("↑↓", "choose")
            .offer(
                'z',
                if self.is_for_killers {
                    "classic"
                } else {
                    "killer"
                },
                KeyAction::OtherList,
            )
            .mention_command(AppCommand::Help, "help")
            .offer(Code::Esc, "menu", KeyAction::Close)
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        let clicked = input.clicked_item();
        let second_click = (clicked == Some(self.selected)).then_some(KeyAction::Start);
        match (
            self.table().action(input, keymap).or(second_click),
            self.set(),
        ) {
            (Some(KeyAction::Lesson), TechniqueSet::One(technique)) => {
                return StageOutcome::ShowLesson(technique);
            }
            (Some(KeyAction::Lesson), TechniqueSet::Killer) => {
                return StageOutcome::ShowPrimer { of_killers: true };
            }
            (Some(KeyAction::OtherList), _) => {
                self.select(if self.is_for_killers {
                    TechniqueSet::Needed
                } else {
                    TechniqueSet::Killer
                });
                return StageOutcome::Taken;
            }
            (Some(KeyAction::Start | KeyAction::Lesson), set) => {
                return StageOutcome::Start(RoundKind::Techniques(set));
            }
            (Some(KeyAction::Close), _) => return StageOutcome::ToMenu,
            (None, _) => {}
        }
        let arrows = input
            .direction(keymap)
            .map(|(down, right)| down + right * FIRST_COLUMN as isize);
        match (clicked, arrows.or(self.viewport.rows_moved(input))) {
            (Some(row), _) => self.selected = row,
            (None, Some(rows)) => self.selected = stepped(self.selected, rows, self.sets().len()),
            (None, None) => return StageOutcome::Ignored,
        }
        StageOutcome::Taken
    }
}
