//! This is what practice takes from the reviews of the player's own games.

use super::positions::{HARDEST_FRESH, next_position_for};
use super::{Attempt, Fluency, History, Mode, TechniqueQuestion, TechniqueSet, Topic};
use crate::review::{Findings, RECENT_GAMES, StuckPosition};
use crate::solve::disguise::disguised;
use crate::solve::{Dice, Difficulty, Technique};

const DAY: u64 = 24 * 60 * 60;
/// A position returns once its answer has been forgotten, and again on a later day if it was not answered well.
const FIRST_RETURN: u64 = 3 * DAY;
const NEXT_RETURN: u64 = DAY;
/// So many right answers settle a technique that gave trouble in a game.
const ANSWERS_TO_SETTLE: usize = 3;

impl History {
    fn recent_games(&self) -> impl Iterator<Item = &Findings> {
        self.games.iter().rev().take(RECENT_GAMES)
    }

    /// The conflicts in rows, in columns and in boxes that the player has placed in recent games.
    pub(super) fn overlooked(&self) -> [u32; 3] {
        std::array::from_fn(|kind| {
            self.recent_games().fold(0_u32, |count, game| {
                count.saturating_add(game.overlooked[kind].misses)
            })
        })
    }

    pub(super) fn has_trouble_with(&self, technique: Technique) -> bool {
        self.recent_games()
            .find(|game| game.has_trouble_with(technique))
            .is_some_and(|game| {
                let since = self
                    .first_tries(Topic::Technique(technique))
                    .rev()
                    .take_while(|attempt| attempt.time >= game.time);
                since.filter(|attempt| attempt.is_unaided_success()).count() < ANSWERS_TO_SETTLE
            })
    }

    /// The newest position of the player's that is due at `now`, in seconds since 1970. It is turned and
    /// relabelled, so that it must be solved and not remembered.
    pub(super) fn due_question(
        &self,
        set: TechniqueSet,
        now: u64,
        dice: &mut Dice,
    ) -> Option<TechniqueQuestion> {
        let answers = Vec::from_iter(
            self.attempts()
                .iter()
                .filter(|attempt| attempt.position.is_some() && !attempt.skipped),
        );
        let old_games = self
            .games
            .iter()
            .rev()
            .filter(|game| now.saturating_sub(game.time) >= FIRST_RETURN);
        old_games
            .flat_map(|game| &game.stuck)
            .find_map(|stuck: &StuckPosition| {
                let technique = stuck
                    .technique()
                    .filter(|&technique| set.takes(technique) && technique <= HARDEST_FRESH)?;
                let id = stuck.id();
                let puts_it_off = |attempt: &&Attempt| {
                    let is_good = attempt.is_unaided_success()
                        && attempt.mode != Mode::Retry
                        && attempt.took() <= Fluency::time_for(technique);
                    attempt.position == Some(id)
                        && (is_good || now.saturating_sub(attempt.time) < NEXT_RETURN)
                };
                let board = stuck.board().filter(|_| !answers.iter().any(puts_it_off))?;
                // A damaged line must not become a question that has no answer.
                board
                    .rules()
                    .count_solutions(board.digits(), 2)
                    .ok()
                    .filter(|&count| count == 1)?;
                board
                    .rules()
                    .count_solutions(board.givens(), 2)
                    .ok()
                    .filter(|&count| count == 1)?;
                let position = next_position_for(technique, &disguised(&board, dice))?;
                Some(TechniqueQuestion {
                    own_position: Some(id),
                    ..TechniqueQuestion::on(position, technique)
                })
            })
    }
}

impl TechniqueSet {
    /// Whether a position of the player's that needs this technique belongs in a round of the set.
    fn takes(self, technique: Technique) -> bool {
        match self {
            Self::Needed => true,
            Self::Killer => technique.is_for_killers(),
            Self::Grade(grade) => Difficulty::of(technique) == grade && !technique.is_for_killers(),
            Self::One(only) => technique == only,
        }
    }
}
