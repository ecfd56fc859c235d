//! This is what practice keeps of a reviewed game: where its time was lost, and where the player was stuck.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game_review::Review;
use super::judging::{Placement, Verdict};
use super::way::Goal;
use crate::board::{Board, UnitKind};
use crate::document::Fingerprint;
use crate::format::record::short_time;
use crate::format::{Format, Reader};
use crate::solve::{Cancelled, Difficulty, Solver, Technique};

/// Older games no longer say what the player needs.
pub const RECENT_GAMES: usize = 20;
const MOST_STUCK_IN_A_GAME: usize = 2;
/// Everybody pauses now and then, so a technique is named only if it has lost this share of the time.
const TELLING_SHARE: f64 = 0.05;
/// In one game, less lost time than this is no trouble with a technique.
const TELLING_SECONDS: u64 = 30;

#[derive(Clone, Copy, PartialEq, Eq, Default, Debug, Serialize, Deserialize)]
pub struct Loss {
    /// How many digits were wrong, or for a technique how often it was there and was not found.
    pub misses: u32,
    seconds: u64,
}

impl Loss {
    fn add(&mut self, is_a_miss: bool, time: Duration) {
        self.misses += u32::from(is_a_miss);
        self.seconds += time.as_secs();
    }
}

#[derive(Clone, PartialEq, Eq, Default, Debug, Serialize, Deserialize)]
pub struct Findings {
    /// When the game was reviewed, in seconds since 1970.
    pub time: u64,
    /// The seconds that it was played for.
    seconds: u64,
    /// The techniques by their names.
    techniques: BTreeMap<String, Loss>,
    /// The wrong digits that broke a rule in a row, in a column, or in a box or other region.
    pub overlooked: [Loss; 3],
    /// The wrong digits that broke no rule.
    unproved: Loss,
    pub stuck: Vec<StuckPosition>,
}

/// A position of the player's own, in which they missed a technique or were slow to find it.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct StuckPosition {
    technique: String,
    /// A line of the collection format.
    position: String,
}

impl StuckPosition {
    fn new(technique: Technique, board: &Board) -> Self {
        let mut bare = board.puzzle();
        bare.enter_all(board.digits());
        Self {
            technique: technique.name().into(),
            position: Format::Jsonl.write(&bare.into()).trim_end().into(),
        }
    }

    pub fn technique(&self) -> Option<Technique> {
        Technique::named(&self.technique)
    }

    pub fn board(&self) -> Option<Board> {
        Some(
            Reader::new(self.position.as_bytes())
                .with_all_rules()
                .next()?
                .ok()?
                .board,
        )
    }

    /// The number by which the history of practice knows it.
    pub fn id(&self) -> u64 {
        Fingerprint::of(self.position.as_bytes()).hash
    }
}

impl Findings {
    /// `now` is the time since 1970.
    pub fn of(review: &Review, now: Duration, solver: Solver<'_>) -> Result<Self, Cancelled> {
        let mut findings = Self {
            time: now.as_secs(),
            seconds: review.played.as_secs(),
            ..Self::default()
        };
        let (judge, long_pause) = (&review.judge, review.long_pause());
        let mut stuck = Vec::new();
        for (number, placement) in review.placements.iter().enumerate() {
            let Placement {
                took,
                verdict,
                is_hinted,
                blamed_on,
                ..
            } = placement;
            if *blamed_on == Some(number) {
                findings.note_mistake(verdict, review.cost_of(number));
            }
            let is_unproved = verdict.technique().is_none() && verdict.conflicts().is_empty();
            let follows_a_mistake = blamed_on.is_some_and(|mistake| mistake != number);
            if follows_a_mistake || !(*is_hinted || is_unproved || *took >= long_pause) {
                continue;
            }
            let position = judge.corrected(&review.positions[placement.position].1);
            let Some(way) = judge.way(&judge.candidates(&position), Goal::AnyDigit, solver)? else {
                continue;
            };
            let easiest = way.hardest();
            // Whoever leaps past a single has not missed it.
            let is_a_miss = *is_hinted || (is_unproved && easiest > Technique::NakedSingle);
            let technique = verdict
                .technique()
                .filter(|_| !is_hinted)
                .unwrap_or(easiest);
            let lost = match verdict {
                Verdict::Wrong(_) => Duration::ZERO,
                _ if *is_hinted => *took,
                _ => took.saturating_sub(long_pause * patience_for(technique)),
            };
            if is_a_miss || !lost.is_zero() {
                findings
                    .techniques
                    .entry(technique.name().into())
                    .or_default()
                    .add(is_a_miss, lost);
                stuck.extend(
                    (*took >= long_pause || easiest > Technique::NakedSingle)
                        .then(|| (*took, StuckPosition::new(easiest, &position))),
                );
            }
        }
        stuck.sort_by_key(|&(took, _)| Reverse(took));
        findings.stuck = stuck
            .into_iter()
            .take(MOST_STUCK_IN_A_GAME)
            .map(|(_, position)| position)
            .collect();
        Ok(findings)
    }

    fn note_mistake(&mut self, verdict: &Verdict, cost: Duration) {
        let conflicts = verdict.conflicts();
        if conflicts.is_empty() {
            self.unproved.add(true, cost);
        }
        for conflict in conflicts {
            self.overlooked[conflict.region().kind().as_unit_kind() as usize]
                .add(true, cost / conflicts.len() as u32);
        }
    }

    fn loss_by(&self, cause: Cause) -> Loss {
        match cause {
            Cause::Technique(technique) => self
                .techniques
                .get(technique.name())
                .copied()
                .unwrap_or_default(),
            Cause::Overlooked(kind) => self.overlooked[kind as usize],
            Cause::Unproved => self.unproved,
        }
    }

    /// Whether the technique was missed or slow in this game.
    pub fn has_trouble_with(&self, technique: Technique) -> bool {
        let loss = self.loss_by(Cause::Technique(technique));
        loss.misses > 0 || loss.seconds >= TELLING_SECONDS
    }
}

/// How many long pauses a technique may take before it is slow.
fn patience_for(technique: Technique) -> u32 {
    match Difficulty::of(technique) {
        Difficulty::Easy | Difficulty::Medium => 1,
        Difficulty::Hard => 2,
        Difficulty::Expert => 3,
        Difficulty::Extreme => 6,
    }
}

/// What a player loses time to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cause {
    Technique(Technique),
    Overlooked(UnitKind),
    Unproved,
}

/// What has cost the most in the recent games, with its seconds. None if nothing stands out.
pub fn costliest(games: &[Findings]) -> Option<(Cause, u64)> {
    let recent = &games[games.len().saturating_sub(RECENT_GAMES)..];
    let played: f64 = recent.iter().map(|game| game.seconds as f64).sum();
    let causes = Technique::all()
        .map(Cause::Technique)
        .chain(UnitKind::ALL.map(Cause::Overlooked))
        .chain([Cause::Unproved]);
    let telling = causes.filter_map(|cause| {
        let losses = recent.iter().map(|game| game.loss_by(cause));
        let (misses, seconds) = losses.fold((0_u32, 0_u64), |(misses, seconds), loss| {
            (
                misses.saturating_add(loss.misses),
                seconds.saturating_add(loss.seconds),
            )
        });
        // A mistake that comes in every other game is a habit, however soon it is mended.
        let is_a_habit = !matches!(cause, Cause::Technique(_))
            && misses as usize >= recent.len().div_ceil(2).max(2);
        (is_a_habit || (seconds > 0 && seconds as f64 >= TELLING_SHARE * played))
            .then_some((cause, seconds))
    });
    telling.max_by_key(|&(_, seconds)| seconds)
}

/// The same as one sentence. None if no game has been reviewed.
pub fn in_a_line(games: &[Findings]) -> Option<String> {
    let span = match games.len().min(RECENT_GAMES) {
        0 => return None,
        1 => "In your last game".into(),
        count => format!("In your last {count} games"),
    };
    let Some((cause, seconds)) = costliest(games) else {
        return Some(format!("{span}, nothing stood out as costing you time."));
    };
    let what = match cause {
        Cause::Technique(technique) => format!("finding {}", technique.in_a_sentence()),
        Cause::Overlooked(kind) => format!("overlooked {}", kind.plural()),
        Cause::Unproved => "leaps that went wrong".into(),
    };
    Some(format!(
        "{span}, {what} cost you most: {}.",
        short_time(Duration::from_secs(seconds))
    ))
}
