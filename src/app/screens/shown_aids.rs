//! The aids that the user steps through: a hint as it deepens, and the list of likely slips.

use crate::app::context::{Context, Tone};
use crate::app::input::{AidCommand, AppCommand, Code, Input, KeyHint, Keymap, Table};
use crate::app::parts::{rows_moved, stepped};
use crate::board::Board;
use crate::solve::advice::working_candidates;
use crate::solve::slips::{Diagnosis, Slip};
use crate::solve::{Advice, Candidates, Difficulty, Step};

#[derive(Clone, Debug)]
pub struct ShownHint {
    pub step: Step,
    /// The candidates among which the step was found. They are shown, and not written.
    pub candidates: Box<Candidates>,
    pub detail: Detail,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Detail {
    Where,
    /// The whole pattern or chain.
    Why,
    /// The chain up to this link.
    Link(usize),
}

/// Names a mistake, and the key that takes it back.
pub(super) fn with_the_way_back(mistake: impl std::fmt::Display, context: &Context) -> String {
    let back = context.how(AidCommand::BackToMistake);
    format!("{mistake} {back} goes back to before.")
}

impl ShownHint {
    /// The step, or else a message that says why there is none.
    pub(super) fn of(
        advice: Advice,
        detail: Detail,
        candidates: Box<Candidates>,
        context: &mut Context,
    ) -> Option<Self> {
        let board = context.editor.board();
        let (cell, text) = match advice {
            Advice::Step(step) => {
                return Some(Self {
                    step,
                    candidates,
                    detail,
                });
            }
            Advice::Stuck => {
                let open = board.empty_cells();
                let narrowest = open.iter().min_by_key(|&cell| candidates.at(cell).len());
                let key = context.how(AppCommand::RevealCell);
                (
                    narrowest,
                    format!("{advice} {key} reveals the cell at the cursor."),
                )
            }
            Advice::WrongEntry(cell) | Advice::WrongMarks(cell) => {
                (Some(cell), with_the_way_back(&advice, context))
            }
            _ => (advice.cell(), advice.to_string()),
        };
        if let Some(cell) = cell {
            context.editor.move_to(cell);
        }
        context.warn(text);
        None
    }

    /// Whether the screen names the technique. A place to look is little help with a hard one.
    pub fn names_technique(&self) -> bool {
        self.detail != Detail::Where || Difficulty::of(self.step.technique) >= Difficulty::Hard
    }

    pub fn can_be_walked(&self) -> bool {
        self.detail != Detail::Where && self.step.chain().is_some()
    }

    /// The whole chain lies before its first link and after its last.
    pub(in crate::app) fn walk(&mut self, links: isize) {
        let count = self.step.chain().map_or(0, |chain| chain.links.len());
        let from = match self.detail {
            Detail::Link(index) => index,
            Detail::Where | Detail::Why => count,
        };
        let to = (from as isize + links).rem_euclid(count as isize + 1) as usize;
        self.detail = if to == count {
            Detail::Why
        } else {
            Detail::Link(to)
        };
    }

    /// Whether it shows every cell's candidates: its step removes some, or rests on earlier removals.
    pub fn shows_candidates(&self, board: &Board) -> bool {
        let is_plain_single = self.step.remove.is_empty()
            && (*self.candidates == working_candidates(board) || self.step.sight(board).is_some());
        self.detail != Detail::Where && !is_plain_single
    }
}

#[derive(Clone, Debug)]
pub struct SlipList {
    pub diagnosis: Diagnosis,
    /// The index of the chosen slip. One past the last slip is the board as it was typed.
    pub chosen: usize,
}

pub enum Reaction {
    Ignored,
    Taken,
    Close,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Mend,
    Next,
    Close,
}

impl SlipList {
    pub fn new(diagnosis: Diagnosis) -> Self {
        Self {
            diagnosis,
            chosen: 0,
        }
    }

    pub fn slip(&self) -> Option<&Slip> {
        self.diagnosis.slips.get(self.chosen)
    }

    fn table(&self) -> Table<KeyAction> {
        let table = match self.slip() {
            Some(_) => Table::new().offer(Code::Enter, "mend", KeyAction::Mend),
            None => Table::new().accept(Code::Enter, KeyAction::Close),
        };
        table
            .mention("↑↓", "choose")
            .accept(AidCommand::Suspects, KeyAction::Next)
            .offer(Code::Esc, "close", KeyAction::Close)
    }

    pub(super) fn key_hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        self.table().key_hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Reaction {
        let count = self.diagnosis.slips.len() + 1;
        let rows = rows_moved(input, &context.keymap).filter(|&rows| rows != 0);
        match (
            self.table().action(input, &context.keymap),
            input.clicked_item(),
            rows,
        ) {
            (Some(KeyAction::Mend), ..) => {
                self.mend(context);
                return Reaction::Close;
            }
            (Some(KeyAction::Close), ..) => return Reaction::Close,
            (Some(KeyAction::Next), ..) => self.chosen = (self.chosen + 1) % count,
            (None, Some(item), _) => self.chosen = item.min(count - 1),
            (None, None, Some(rows)) => self.chosen = stepped(self.chosen, rows, count),
            (None, None, None) => return Reaction::Ignored,
        }
        Reaction::Taken
    }

    fn mend(&self, context: &mut Context) {
        let Some(slip) = self.slip() else {
            return;
        };
        let text = match slip.row_to_type() {
            Some(row) => format!("Now type row {}.", row + 1),
            None => format!("Mended: {}.", slip.cause()),
        };
        context.say_with_undo(Tone::Good, &text);
        context.edit(|editor| editor.mend(slip));
    }
}
