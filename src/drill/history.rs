//! All of a player's answers, with the ratings and the days of practice.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::daily_puzzle::run_up_to;
use super::{Attempt, Drill, Length, Mode, RoundResult, Stats, Topic};
use crate::review::Findings;

/// Accuracy and time are given for so many of the latest answers.
pub const RECENT: usize = 50;

pub struct History {
    attempts: Vec<Attempt>,
    /// Days begin at the player's midnight.
    zone: TimeZone,
    /// The player's standing after each rated answer, for each drill.
    standings: [Vec<Standing>; Drill::ALL.len()],
    days: BTreeSet<Date>,
    /// What the reviews of the player's games have found, the oldest first.
    pub games: Vec<Findings>,
}

/// Where a player stood after one answer.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub date: Date,
    pub skill: Skill,
    pub attempt: Attempt,
}

pub struct Bests {
    pub rating: Option<Standing>,
    pub sprint: Option<RoundResult>,
    /// Right answers in a row, at the levels that follow the player.
    pub run: usize,
}

impl History {
    pub fn new(attempts: Vec<Attempt>, zone: TimeZone) -> Self {
        let mut history = Self {
            attempts: Vec::with_capacity(attempts.len()),
            zone,
            standings: Default::default(),
            days: BTreeSet::new(),
            games: Vec::new(),
        };
        for attempt in attempts {
            history.push(attempt);
        }
        history
    }

    /// With no state folder, `stored` is empty, and this run's answers are all there is.
    pub fn catch_up(&mut self, stored: Vec<Attempt>) {
        if stored.len() >= self.attempts.len() {
            *self = Self::new(stored, self.zone.clone());
        }
    }

    pub fn push(&mut self, attempt: Attempt) {
        let date = self.date_at(Duration::from_secs(attempt.time));
        if let Some(drill) = attempt.drill().filter(|_| attempt.is_rated()) {
            let skill = self.skill(drill).unwrap_or(Skill::START);
            let standings = &mut self.standings[drill as usize];
            let skill = skill.after(drill, &attempt, standings.len());
            standings.push(Standing {
                date,
                skill,
                attempt,
            });
        }
        self.days.extend((!attempt.skipped).then_some(date));
        self.attempts.push(attempt);
    }

    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    pub fn answer_count(&self) -> usize {
        self.attempts
            .iter()
            .filter(|attempt| !attempt.skipped)
            .count()
    }

    /// `time` is since 1970. One that no calendar has counts as that year's first day.
    pub fn date_at(&self, time: Duration) -> Date {
        let moment = Timestamp::UNIX_EPOCH.checked_add(time).unwrap_or_default();
        self.zone.to_datetime(moment).date()
    }

    /// The second at which the round starts, unless the clock has been set back.
    pub(super) fn next_round_id(&self, now: Duration) -> u64 {
        let last = self.attempts.last().map_or(0, |attempt| attempt.round);
        now.as_secs().max(last.saturating_add(1))
    }

    pub fn standings(&self, drill: Drill) -> &[Standing] {
        &self.standings[drill as usize]
    }

    /// The player's rating in a drill, once there is a rated answer.
    pub fn skill(&self, drill: Drill) -> Option<Skill> {
        self.standings(drill).last().map(|standing| standing.skill)
    }

    /// The rating before the round with this id.
    pub fn skill_before(&self, drill: Drill, round: u64) -> Skill {
        let mut standings = self.standings(drill).iter();
        let earlier = standings.rfind(|standing| standing.attempt.round != round);
        earlier.map_or(Skill::START, |standing| standing.skill)
    }

    /// Days of practice in a row.
    pub fn streak(&self, today: Date) -> usize {
        run_up_to(today, &self.days)
    }

    /// The answers of the first try at the daily round that was begun on this day.
    pub(super) fn daily_answers(&self, day: Date) -> impl Iterator<Item = &Attempt> + Clone {
        self.attempts.iter().filter(move |attempt| {
            attempt.mode == Mode::Daily && self.date_at(Duration::from_secs(attempt.round)) == day
        })
    }

    pub fn daily_round(&self, day: Date) -> Option<RoundResult> {
        RoundResult::of(self.daily_answers(day))
    }

    pub(super) fn first_tries(
        &self,
        topic: Topic,
    ) -> impl DoubleEndedIterator<Item = &Attempt> + Clone {
        let is_one = move |attempt: &&Attempt| {
            attempt.topic == topic && attempt.mode != Mode::Retry && attempt.kind.is_classic()
        };
        self.attempts.iter().filter(is_one)
    }

    pub fn recent(&self, topic: Topic) -> Stats {
        Stats::of(self.first_tries(topic).rev().take(RECENT))
    }

    pub fn bests(&self, drill: Drill) -> Bests {
        let tries = self.first_tries(Topic::Drill(drill));
        let sprints = tries
            .clone()
            .filter(|attempt| attempt.length == Length::Sprint);
        let adaptive = tries.filter(|attempt| attempt.mode == Mode::Adaptive);
        let runs = adaptive.scan(0, |run, attempt| {
            *run = if attempt.is_unaided_success() {
                *run + 1
            } else {
                0
            };
            Some(*run)
        });
        // While a rating is new, it swings too far for its peaks to mean anything.
        let standings = self.standings(drill);
        let standings = standings[standings.len().saturating_sub(1).min(SETTLED_AFTER)..]
            .iter()
            .copied();
        Bests {
            rating: standings.max_by_key(|standing| standing.skill.points()),
            sprint: RoundResult::best(RoundResult::all(sprints).into_iter()),
            run: runs.max().unwrap_or(0),
        }
    }
}

/// A question of the lowest level is an opponent of this strength, and each level adds a step.
const LOWEST_LEVEL: f64 = 900.0;
const LEVEL_STEP: f64 = 100.0;
/// A lead of so many points is expected to give a whole mark more.
const SCALE: f64 = 800.0;
/// Points for an answer that is a whole mark better than expected, once the rating is old.
const LEAST_STAKE: f64 = 8.0;
/// The stake of the first answers. It then falls so that the rating is a mean of the later ones.
const FIRST_STAKE: f64 = 200.0;
/// The levels take twelve answers to reach the top, and the rating must follow them there.
const SETTLED_AFTER: usize = 15;
const FLOOR: f64 = 100.0;

/// A player's rating in one drill. Each answer moves it by how much better or worse the answer was than
/// the rating led one to expect. The expectation is a straight line: the curve of chess would take a quick
/// player weeks to climb.
#[derive(Clone, Copy, PartialEq, PartialOrd, Debug)]
pub struct Skill(f64);

impl Skill {
    pub const START: Self = Self(800.0);

    fn after(self, drill: Drill, attempt: &Attempt, earlier_answers: usize) -> Self {
        let weight_so_far =
            SCALE / FIRST_STAKE + earlier_answers.saturating_sub(SETTLED_AFTER) as f64;
        let stake = (SCALE / weight_so_far).max(LEAST_STAKE);
        let opponent = LOWEST_LEVEL + LEVEL_STEP * attempt.level.rank() as f64;
        let expected = 0.5 + (self.0 - opponent) / SCALE;
        Self((self.0 + stake * (mark(drill, attempt) - expected)).max(FLOOR))
    }

    pub fn points(self) -> i32 {
        self.0.round() as i32
    }
}

/// 1 for a right answer at once, and half of that for one in the drill's slow time.
fn mark(drill: Drill, attempt: &Attempt) -> f64 {
    if attempt.correct {
        let slow = slow_seconds(drill) * (1.0 + attempt.level.rank() as f64 / 2.0);
        slow / (slow + attempt.took().as_secs_f64())
    } else if drill.is_yes_or_no() {
        // For each wrong guess there is a right one, which this takes back.
        -1.0
    } else {
        0.0
    }
}

/// At the lowest level. The highest has three times as much to look at.
fn slow_seconds(drill: Drill) -> f64 {
    match drill {
        Drill::Fit => 8.0,
        Drill::Judge => 20.0,
        Drill::Find | Drill::Units | Drill::Repair => 30.0,
        Drill::Proofread => 60.0,
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}
