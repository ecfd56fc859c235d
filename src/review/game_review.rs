//! This file goes through a game's log once, and accounts for its digits and its time.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use super::judging::{Judge, Placement, Verdict};
use super::moments::{Moment, MomentKind, Occasion, chosen};
use crate::board::{Board, Rules};
use crate::format::Game;
use crate::format::moves::{Changes, Event, StepKind};
use crate::format::record::short_time;
use crate::solve::{self, Cancelled, Difficulty, Solver, Technique, count_of, listed};

/// A pause is long if it is this long, and so many times the player's usual time for a digit too.
const SHORTEST_PAUSE: Duration = Duration::from_secs(20);
const PAUSE_IN_USUAL_TIMES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub enum NoReview {
    #[error("This game has no log of the digits that were placed, so there is nothing to review.")]
    NoLog,
    #[error("Only a puzzle with exactly one solution can be reviewed.")]
    NoSingleSolution,
}

/// What some of a game's time went on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Spent {
    On(Technique),
    Leaps,
    Hints,
    /// Placing wrong digits and mending them, and placing the right ones that were taken back with them.
    Mistakes,
}

impl Spent {
    pub fn title(self) -> &'static str {
        match self {
            Self::On(technique) => technique.title(),
            Self::Leaps => "leaps",
            Self::Hints => "hints",
            Self::Mistakes => "mistakes",
        }
    }

    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::On(technique) => technique.name(),
            other => other.title(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Review {
    pub judge: Judge,
    /// The puzzle, and then the board after each step, each with the time played until then.
    pub positions: Vec<(Duration, Board)>,
    pub placements: Vec<Placement>,
    /// At most five, in the order of their times.
    pub moments: Vec<Moment>,
    pub played: Duration,
    pub hints: u32,
    /// The time that went on mending each wrong placement, by its number.
    mending: BTreeMap<usize, Duration>,
}

/// Where the reading of a log has come to.
#[derive(Default)]
struct Reading {
    /// The time of the last digit, or of the last mending.
    since: Duration,
    /// The placements whose digits are still on the board, the oldest first.
    standing: Vec<usize>,
    is_hinted: bool,
    hints: Vec<Occasion>,
}

impl Review {
    /// Whether a game has any digit to review.
    pub fn is_possible(game: &Game) -> bool {
        game.moves_after(0).any(|next| matches!(&next.event, Event::Step(StepKind::Played | StepKind::Shown, changes) if changes.digits.iter().any(|change| change.1.is_some())))
    }

    pub fn of(game: &Game, solver: Solver<'_>) -> Result<Result<Self, NoReview>, Cancelled> {
        let puzzle = game.board().puzzle();
        if !Self::is_possible(game) {
            return Ok(Err(NoReview::NoLog));
        }
        let Ok(solve::Verdict::Unique(solution)) = puzzle.rules().solve(puzzle.givens()) else {
            return Ok(Err(NoReview::NoSingleSolution));
        };
        let mut review = Self {
            judge: Judge::new(
                solution,
                Difficulty::of_puzzle(puzzle.rules(), puzzle.givens()),
            ),
            positions: vec![(Duration::ZERO, puzzle)],
            placements: Vec::new(),
            moments: Vec::new(),
            played: Duration::ZERO,
            hints: game.result().hints,
            mending: BTreeMap::new(),
        };
        let mut reading = Reading::default();
        for next in game.moves_after(0) {
            review.played = review.played.max(next.at);
            match &next.event {
                Event::Step(kind, changes) => {
                    review.take_step(*kind, changes, &mut reading, solver)?
                }
                Event::Hint { .. } => review.take_hint(&mut reading),
                Event::Reveal | Event::Finished(_) => break,
                _ => {}
            }
        }
        if review.placements.is_empty() {
            return Ok(Err(NoReview::NoLog));
        }
        for occasion in chosen(
            review.first_mistake(),
            review.pauses(&reading),
            reading.hints,
        ) {
            let moment = Moment::of(
                occasion,
                &review.positions[occasion.position].1,
                &review.placements,
                &review.judge,
                solver,
            )?;
            review.moments.push(moment);
        }
        Ok(Ok(review))
    }

    fn last_position(&self) -> usize {
        self.positions.len() - 1
    }

    /// A run of hints, as when the player walks through every step, is one moment.
    fn take_hint(&self, reading: &mut Reading) {
        let waited = self.played - reading.since;
        let follows_one =
            waited < SHORTEST_PAUSE && self.placements.last().is_some_and(|last| last.is_hinted);
        if !std::mem::replace(&mut reading.is_hinted, true) && !follows_one {
            reading.hints.push(Occasion {
                kind: MomentKind::Hint,
                at: self.played,
                time: waited,
                position: self.last_position(),
            });
        }
    }

    fn take_step(
        &mut self,
        kind: StepKind,
        changes: &Changes,
        reading: &mut Reading,
        solver: Solver<'_>,
    ) -> Result<(), Cancelled> {
        let (at, position) = (self.played, self.last_position());
        let before = self.positions[position].1.clone();
        let mut after = before.clone();
        changes.apply_to(&mut after);

        // What is taken back while a wrong digit stands is put down to the oldest of those.
        let is_wrong = |number: &usize| self.placements[*number].verdict.is_wrong();
        let oldest_mistake = reading.standing.iter().copied().find(is_wrong);
        let has_left = |number: &mut usize| {
            after.digits()[self.placements[*number].cell] != Some(self.placements[*number].digit)
        };
        let taken_back = Vec::from_iter(reading.standing.extract_if(.., has_left));
        if let Some(mistake) = oldest_mistake.filter(|_| !taken_back.is_empty()) {
            for number in taken_back {
                self.placements[number].blamed_on.get_or_insert(mistake);
            }
            *self.mending.entry(mistake).or_default() +=
                at - std::mem::replace(&mut reading.since, at);
        }

        let is_placing = matches!(kind, StepKind::Played | StepKind::Shown);
        let is_free =
            |cell| before.rules().cells().contains(cell) && before.givens()[cell].is_none();
        let placed = changes
            .digits
            .iter()
            .filter_map(|&(cell, digit)| Some((cell, digit?)));
        for (cell, digit) in placed.filter(|&(cell, _)| is_placing && is_free(cell)) {
            let (number, verdict) = (
                self.placements.len(),
                self.judge.verdict(&before, cell, digit, solver)?,
            );
            // A wrong digit that broke no rule has most likely followed from an older one.
            let cause = oldest_mistake
                .filter(|mistake| reading.standing.contains(mistake))
                .unwrap_or(number);
            self.placements.push(Placement {
                cell,
                digit,
                at,
                position,
                took: at - std::mem::replace(&mut reading.since, at),
                blamed_on: verdict.is_wrong().then(|| {
                    if verdict.conflicts().is_empty() {
                        cause
                    } else {
                        number
                    }
                }),
                verdict,
                is_hinted: std::mem::take(&mut reading.is_hinted),
            });
            reading.standing.push(number);
        }
        // Another program's log may name cells and digits that a small board lacks.
        after.set_rules(before.rules().clone());
        self.positions.push((at, after));
        Ok(())
    }

    fn first_mistake(&self) -> Option<Occasion> {
        let number = self
            .placements
            .iter()
            .position(|placement| placement.verdict.is_wrong())?;
        let Placement { at, position, .. } = self.placements[number];
        let others_lost = self
            .placements
            .iter()
            .filter(|other| other.blamed_on == Some(number))
            .count()
            - 1;
        Some(Occasion {
            kind: MomentKind::Mistake {
                placement: number,
                others_lost,
            },
            at,
            time: self.cost_of(number),
            position,
        })
    }

    /// An unfinished game may end in a pause.
    fn pauses(&self, reading: &Reading) -> Vec<Occasion> {
        let pause = |at, time, position| Occasion {
            kind: MomentKind::Pause,
            at,
            time,
            position,
        };
        let unaided = self
            .placements
            .iter()
            .filter(|placement| !placement.is_hinted);
        let is_open = !reading.is_hinted && !self.positions[self.last_position()].1.is_solved();
        let last = is_open.then(|| {
            pause(
                self.played,
                self.played - reading.since,
                self.last_position(),
            )
        });
        let long_pause = self.long_pause();
        unaided
            .map(|next| pause(next.at, next.took, next.position))
            .chain(last)
            .filter(|pause| pause.time >= long_pause)
            .collect()
    }

    pub(super) fn long_pause(&self) -> Duration {
        let mut times = Vec::from_iter(self.placements.iter().map(|placement| placement.took));
        times.sort_unstable();
        SHORTEST_PAUSE.max(times[times.len() / 2] * PAUSE_IN_USUAL_TIMES)
    }

    /// The time that a wrong placement wasted.
    pub(super) fn cost_of(&self, mistake: usize) -> Duration {
        let wasted = self
            .placements
            .iter()
            .filter(|placement| placement.blamed_on == Some(mistake));
        wasted
            .map(|placement| placement.took)
            .chain(self.mending.get(&mistake).copied())
            .sum()
    }

    pub fn rules(&self) -> &Rules {
        self.positions[0].1.rules()
    }

    /// The time of each kind of step, the longest first.
    pub fn times(&self) -> Vec<(Spent, Duration)> {
        let mut times =
            BTreeMap::from([(Spent::Mistakes, self.mending.values().sum::<Duration>())]);
        for placement in &self.placements {
            let spent = match placement.verdict {
                _ if placement.blamed_on.is_some() => Spent::Mistakes,
                _ if placement.is_hinted => Spent::Hints,
                Verdict::Deduced(technique) => Spent::On(technique),
                Verdict::Leap | Verdict::Wrong(_) => Spent::Leaps,
            };
            *times.entry(spent).or_default() += placement.took;
        }
        let mut times = Vec::from_iter(times.into_iter().filter(|(_, time)| !time.is_zero()));
        times.sort_by_key(|&(_, time)| Reverse(time));
        times
    }

    /// The same as percentages.
    pub fn shares(&self) -> Vec<(Spent, u32)> {
        let times = self.times();
        let whole: Duration = times.iter().map(|&(_, time)| time).sum();
        times
            .into_iter()
            .map(|(spent, time)| (spent, (100.0 * time.div_duration_f64(whole)).round() as u32))
            .collect()
    }

    /// `medium killer, 12:34, 2 hints`
    pub fn outline(&self) -> String {
        let kind = Some(self.rules().kind())
            .filter(|kind| !kind.is_classic())
            .map(|kind| format!(" {kind}"));
        let hints =
            (self.hints > 0).then(|| format!(", {}", count_of(self.hints as usize, "hint")));
        format!(
            "{}{}, {}{}",
            self.judge.grade.name(),
            kind.unwrap_or_default(),
            short_time(self.played),
            hints.unwrap_or_default()
        )
    }

    /// `50 digits: 45 deduced, 3 leaps and 2 wrong.`
    pub fn tally(&self) -> String {
        let count = |is_it: fn(&Placement) -> bool| {
            self.placements
                .iter()
                .filter(|placement| is_it(placement))
                .count()
        };
        let parts = [
            (
                count(|next| !next.is_hinted && next.verdict.technique().is_some()),
                "deduced",
                "deduced",
            ),
            (
                count(|next| !next.is_hinted && next.verdict == Verdict::Leap),
                "leap",
                "leaps",
            ),
            (
                count(|next| next.is_hinted && !next.verdict.is_wrong()),
                "after a hint",
                "after hints",
            ),
            (count(|next| next.verdict.is_wrong()), "wrong", "wrong"),
        ];
        let parts = parts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
        format!(
            "{}: {}.",
            count_of(self.placements.len(), "digit"),
            listed(parts)
        )
    }

    /// What to say in place of the moments, if there are none.
    pub fn praise(&self) -> Option<&'static str> {
        self.moments
            .is_empty()
            .then_some("A clean, even game: no wrong digit, no long pause and no hint.")
    }
}
