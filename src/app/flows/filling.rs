//! The search for digits that make a puzzle of the cells that hold clues, one try at a time.

use crate::app::component::{Component, Outcome, Wait};
use crate::app::context::{Context, Tone};
use crate::app::request::{Fetch, Reply};
use crate::app::words::progress_bar;
use crate::solve::Difficulty;
use crate::solve::pattern::{Pattern, Shortfall, TRIES};

pub struct Filling {
    pattern: Pattern,
    difficulty: Option<Difficulty>,
    tries: usize,
    best: Shortfall,
}

impl Filling {
    /// The pattern of the clues in view. If that cannot work, it says why.
    pub(in crate::app) fn pattern(context: &mut Context) -> Option<Pattern> {
        let pattern = Pattern::new(
            context.editor.board().givens().filled(),
            context.editor.rules(),
        );
        pattern
            .inspect_err(|why| context.warn(format!("Cannot fill it: {why}.")))
            .ok()
    }

    pub(in crate::app) fn start(
        pattern: Pattern,
        difficulty: Option<Difficulty>,
        context: &mut Context,
    ) -> Self {
        let filling = Self {
            pattern,
            difficulty,
            tries: 0,
            best: Shortfall::WORST,
        };
        filling.ask_for_a_try(context);
        filling
    }

    fn ask_for_a_try(&self, context: &mut Context) {
        let seed = context.dice.seed();
        context.request(Fetch::Fill {
            rules: context.editor.rules().clone(),
            pattern: self.pattern,
            difficulty: self.difficulty,
            seed,
        });
    }
}

impl Component for Filling {
    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match reply {
            Reply::Filled(Ok(puzzle)) => {
                context.say_with_undo(Tone::Good, "Filled the pattern: one solution.");
                context.edit(|editor| editor.replace_puzzle(&puzzle));
            }
            Reply::Filled(Err(shortfall)) => {
                self.tries += 1;
                self.best = self.best.min(shortfall);
                if self.tries < TRIES {
                    self.ask_for_a_try(context);
                    return Outcome::Taken;
                }
                context.warn(format!("Gave up, as {}.", self.best));
            }
            _ => context.warn(context.editor.rules().why_unsolved().in_a_sentence()),
        }
        Outcome::Close
    }

    fn give_up(&mut self, context: &mut Context) -> Outcome {
        context.tell("Cancelled. Your clues are as they were.");
        Outcome::Close
    }

    fn wait(&self) -> Option<Wait> {
        let state = match (self.best.0, self.difficulty) {
            _ if self.best == Shortfall::WORST => "Filling the pattern".into(),
            (1, Some(grade)) => format!("Looking for one that is {}", grade.name()),
            (count, _) => format!("Down to {count} solutions"),
        };
        let bar = progress_bar(self.tries, TRIES);
        Some(Wait::cancellable(&format!("{bar} {state}")))
    }
}
