//! The search for clues that finish a setter's puzzle.

use crate::app::component::{Component, Escape, Outcome, Wait};
use crate::app::context::{Context, Tone};
use crate::app::input::{Input, KeyHint};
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
            givens: *context.editor.board().givens(),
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
    /// Only a key that gives up gets through the wait.
    fn input(&mut self, _: &Input, context: &mut Context) -> Outcome {
        context.tell("Cancelled. Your clues are as they were.");
        Outcome::Close
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        Vec::new()
    }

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

    fn wait(&self) -> Option<Wait> {
        Some(Wait {
            activity: Some(format!(
                "Looking for clues that make it {}. Esc cancels.",
                self.difficulty.name()
            )),
            escape: Escape::Cancel,
        })
    }
}
