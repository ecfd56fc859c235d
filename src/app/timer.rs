//! The clock of the game in view. Its time goes into the game's log with each move, pause and save, and
//! not with each tick, so that an idle editor writes nothing.

use std::time::Duration;

/// A longer time without a key is an absence, and none of it counts.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub struct Timer {
    /// Whether the player has asked to see the clock. It runs either way.
    pub is_shown: bool,
    running: Option<Running>,
}

struct Running {
    last_key: Duration,
    /// The time played up to the last key.
    earlier: Duration,
}

impl Running {
    /// None during an absence.
    fn since_last_key(&self, now: Duration) -> Option<Duration> {
        Some(now.saturating_sub(self.last_key)).filter(|&time| time <= LONGEST_THOUGHT)
    }

    fn played(&self, now: Duration) -> Duration {
        self.earlier + self.since_last_key(now).unwrap_or_default()
    }
}

impl Timer {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The time played, while the clock runs.
    pub fn played(&self, now: Duration) -> Option<Duration> {
        self.running.as_ref().map(|running| running.played(now))
    }

    /// Goes on from `earlier`, unless the clock is running already.
    pub(super) fn start(&mut self, earlier: Duration, now: Duration) {
        self.running.get_or_insert(Running {
            last_key: now,
            earlier,
        });
    }

    pub(super) fn stop(&mut self) {
        self.running = None;
    }

    pub(super) fn note_key(&mut self, now: Duration) {
        if let Some(running) = &mut self.running {
            running.earlier = running.played(now);
            running.last_key = now;
        }
    }

    /// When the time next changes by a second.
    pub(super) fn next_tick(&self, now: Duration) -> Option<Duration> {
        let running = self.running.as_ref()?;
        running.since_last_key(now)?;
        let into_second = Duration::from_nanos(running.played(now).subsec_nanos().into());
        Some(now + Duration::from_secs(1) - into_second)
    }
}
