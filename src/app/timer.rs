//! The clock of the game in view. Its time goes into the board's record with each move, pause and save,
//! and not with each tick, so that a saved game stays saved while its player thinks.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::board::Board;
use crate::document::EntryId;
use crate::editor::Editor;

/// A longer time without a key is an absence, and none of it counts.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub struct Timer {
    /// Whether the player has asked to see the clock. It runs either way.
    pub is_shown: bool,
    running: Option<Running>,
    /// The board in view when it was last looked at, and whether that was an open game.
    seen: Option<(EntryId, Board, bool)>,
    /// The games that were under way before they had a time, which so says nothing of them.
    joined_late: BTreeSet<EntryId>,
}

struct Running {
    game: EntryId,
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
    /// A timer for another document.
    pub(super) fn anew(&self) -> Self {
        Self {
            is_shown: self.is_shown,
            ..Self::default()
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The time of the game in view.
    pub fn played(&self, editor: &Editor, now: Duration) -> Duration {
        match &self.running {
            Some(running) => running.played(now),
            None => editor.document().record().time_played().unwrap_or_default(),
        }
    }

    /// Whether the time of the game in view covers all of it.
    pub(super) fn has_timed_all(&self, editor: &Editor) -> bool {
        !self.joined_late.contains(&editor.document().id())
    }

    /// Goes on from the time that the game in view has.
    pub(super) fn start(&mut self, editor: &Editor, now: Duration) {
        self.start_from(editor.board(), editor, now);
    }

    fn start_from(&mut self, board: &Board, editor: &Editor, now: Duration) {
        if self.is_running() {
            return;
        }
        let document = editor.document();
        let earlier = document.record().time_played();
        // The first entry is made at zero, which is not noted.
        if earlier.is_none() && board.entries().len() > 1 {
            self.joined_late.insert(document.id());
        }
        self.running = Some(Running {
            game: document.id(),
            last_key: now,
            earlier: earlier.unwrap_or_default(),
        });
    }

    pub(super) fn stop(&mut self, editor: &mut Editor, now: Duration) {
        self.note_time(editor, now);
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

    /// Brings the time in the game's record up to date.
    pub(super) fn note_time(&self, editor: &mut Editor, now: Duration) {
        if let Some(running) = &self.running {
            let played = Some(running.played(now)).filter(|played| played.as_secs() > 0);
            editor.set_time_played(running.game, played);
        }
    }

    /// Starts the clock with a move, and stops it when the game ends or is left. True if a move has
    /// just solved the game.
    pub(super) fn follow(&mut self, editor: &mut Editor, now: Duration) -> bool {
        let (game, board) = (editor.document().id(), editor.board().clone());
        let seen = self
            .seen
            .replace((game, board.clone(), editor.is_open_game()));
        let Some((_, before, was_open)) = seen.filter(|&(seen, ..)| seen == game) else {
            self.stop(editor, now);
            return false;
        };
        if before == board {
            return false;
        }
        let is_restarted = !board.is_played() && editor.document().record().time_played().is_none();
        if is_restarted || before.givens() != board.givens() {
            self.running = None;
            self.joined_late.remove(&game);
            return false;
        }
        let changed = before.digits().differences(board.digits());
        let is_move = was_open && changed.len() <= 1;
        if is_move {
            self.start_from(&before, editor, now);
        }
        self.note_time(editor, now);
        self.running.take_if(|_| editor.is_solved());
        is_move && editor.is_solved() && !editor.is_revealed()
    }
}
