//! Choosing what techniques to practise, from the list of where the player stands on each.

use super::menu::StageOutcome;
use crate::app::input::{AppCommand, Code, Input, Keymap, Table};
use crate::app::parts::{Viewport, stepped};
use crate::drill::{RoundKind, TechniqueSet};

/// The rows of the list's first column, where it has two. The second begins with a grade.
pub const FIRST_COLUMN: usize = 17;

#[derive(Default)]
pub struct TechniqueMenu {
    /// An index into [`TechniqueSet::all`].
    pub selected: usize,
    pub viewport: Viewport,
}

#[derive(Clone, Copy)]
pub(super) enum KeyAction {
    Start,
    Lesson,
    Close,
}

impl TechniqueMenu {
    pub fn set(&self) -> TechniqueSet {
        TechniqueSet::all()[self.selected]
    }

    pub(super) fn select(&mut self, set: TechniqueSet) {
        self.selected = TechniqueSet::all()
            .iter()
            .position(|&other| other == set)
            .unwrap_or(0);
    }

    pub(super) fn table(&self) -> Table<KeyAction> {
        let mut table = Table::new()
            .offer(Code::Enter, "practise", KeyAction::Start)
            .accept(' ', KeyAction::Start);
        if matches!(self.set(), TechniqueSet::One(_)) {
            table = table.offer('e', "lesson", KeyAction::Lesson);
        }
        table
            .mention("↑↓", "choose")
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
            (None, Some(rows)) => {
                self.selected = stepped(self.selected, rows, TechniqueSet::all().len())
            }
            (None, None) => return StageOutcome::Ignored,
        }
        StageOutcome::Taken
    }
}
