//! How a round went.

use super::turn::{Game, Turn};
use crate::app::input::{Code, Hint, Input, Keymap, Table};
use crate::drill::{Comparison, History, Round, Skill};

pub struct Summary {
    pub round: Round,
    pub comparison: Comparison,
    /// Before and after. None if no answer was rated.
    pub rating: Option<(Skill, Skill)>,
}

#[derive(Clone, Copy)]
enum Act {
    RetryMissed,
    Again,
    Progress,
    Menu,
}

impl Summary {
    /// None if the round had no answer.
    pub(super) fn new(round: Round, history: &History) -> Option<Self> {
        let comparison = Comparison::new(&round.attempts, history.attempts())?;
        let rated = round.attempts.iter().find(|attempt| attempt.is_rated());
        let rating = rated.and_then(|attempt| {
            Some((history.skill_before(attempt), history.skill(attempt.drill)?))
        });
        Some(Self {
            round,
            comparison,
            rating,
        })
    }

    fn table(&self) -> Table<Act> {
        let mut table = Table::new();
        if !self.round.missed.is_empty() {
            table = table.offer('m', "retry missed", Act::RetryMissed);
        }
        table
            .offer(Code::Enter, "again", Act::Again)
            .offer('s', "progress", Act::Progress)
            .offer(Code::Esc, "menu", Act::Menu)
    }

    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        self.table().hints(keymap)
    }

    pub(super) fn input(&self, input: &Input, keymap: &Keymap) -> Turn {
        let game = self
            .round
            .plan
            .only_drill()
            .map_or(Game::Daily, Game::Drill);
        match self.table().action(input, keymap) {
            Some(Act::RetryMissed) => Turn::RetryMissed,
            Some(Act::Again) => Turn::Start(game),
            Some(Act::Progress) => Turn::ShowProgress,
            Some(Act::Menu) => Turn::ToMenu,
            None => Turn::Ignored,
        }
    }
}
