//! A hint, as it deepens: where to look, why, each link of its chain, and the step itself.

use crate::app::context::{Context, Tone};
use crate::app::input::Command;
use crate::editor::Mode;
use crate::solve::advice::{misleading_marks, working_candidates};
use crate::solve::{Advice, Step, Verdict};

#[derive(Clone, Debug)]
pub struct ShownHint {
    pub step: Step,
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

impl ShownHint {
    /// The step, or else a message that says why there is none.
    pub(super) fn of(
        advice: Advice,
        detail: Detail,
        verdict: &Verdict,
        context: &mut Context,
    ) -> Option<Self> {
        let board = context.editor.board();
        let (cell, text) = match advice {
            Advice::Step(step) => {
                // Marks in only some cells may be jottings, so they earn a remark and no more.
                if let Verdict::Unique(solution) = verdict
                    && let Some(cell) = misleading_marks(board, solution).first()
                {
                    context.say(Tone::Warning, Advice::WrongMarks(cell).to_string());
                }
                return Some(Self { step, detail });
            }
            Advice::Stuck => {
                let candidates = working_candidates(board);
                let open = board.digits().empty_cells();
                let narrowest = open.iter().min_by_key(|&cell| candidates.at(cell).len());
                let key = context.how(Command::RevealCell);
                (
                    narrowest,
                    format!("{advice} {key} reveals the cell at the cursor."),
                )
            }
            _ => (advice.cell(), advice.to_string()),
        };
        if let Some(cell) = cell {
            context.editor.move_to(cell);
        }
        context.say(Tone::Warning, text);
        None
    }

    pub fn can_be_walked(&self) -> bool {
        self.detail != Detail::Where && self.step.chain().is_some()
    }

    /// The whole chain lies before its first link and after its last.
    pub(super) fn walk(&mut self, links: isize) {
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

    pub(super) fn apply(&self, context: &mut Context) {
        let tidy = context.settings.tidy_marks;
        context.editor.set_mode(Mode::Play);
        context.say(
            Tone::Plain,
            format!("Applied the {}", self.step.technique.name()),
        );
        context.edit(|editor| editor.apply_step(&self.step, tidy));
    }
}
