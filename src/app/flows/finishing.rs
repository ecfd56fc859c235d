//! The search for clues that finish a setter's puzzle.

use crate::app::component::{Component, Outcome, Wait};
use crate::app::context::{Context, Tone};
use crate::app::request::{Fetch, Reply};
use crate::app::words::count_of;
use crate::board::Grid;
use crate::solve::Difficulty;

pub struct Finishing {
    difficulty: Difficulty,
}

impl Finishing {
    pub(in crate::app) fn start(difficulty: Difficulty, context: &mut Context) -> Self {
        let request = Fetch::Finish {
            puzzle: context.editor.board().puzzle().into(),
            symmetry: context.editor.symmetry,
            difficulty,
            seed: context.dice.seed(),
        };
        context.request(request);
        Self { difficulty }
    }

    fn take(&self, puzzle: &Grid, context: &mut Context) {
        let grade = self.difficulty.name();
        let added = puzzle.filled() - context.editor.board().givens().filled();
        let result = format!("one solution, and {grade}");
        if added.is_empty() {
            context.confirm(format!("It is finished already: {result}."));
        } else {
            let clues = count_of(added.len(), "clue");
            context.say_with_undo(Tone::Good, &format!("Added {clues}: {result}."));
        }
        context.edit(|editor| editor.set_givens(puzzle));
    }
}

impl Component for Finishing {
    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        if let Reply::Finished(Some(puzzle)) = reply {
            self.take(&puzzle, context);
        } else {
            let text = format!(
                "Found no {} puzzle with these clues. Take some away, or try another grade.",
                self.difficulty.name()
            );
            context.warn(text);
        }
        Outcome::Close
    }

    fn give_up(&mut self, context: &mut Context) -> Outcome {
        context.tell("Cancelled. Your clues are as they were.");
        Outcome::Close
    }

    fn wait(&self) -> Option<Wait> {
        let grade = self.difficulty.name();
        Some(Wait::cancellable(&format!(
            "Looking for clues that make it {grade}"
        )))
    }
}
