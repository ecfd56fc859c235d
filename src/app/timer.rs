//! The clock of a game. Its time goes into the board's record with each move, pause and save, and not
//! with each tick, so that a saved game stays saved while its player thinks.

use std::time::Duration;

use crate::board::Board;
use crate::document::EntryId;
use crate::editor::Editor;

pub struct Timer {
    game: EntryId,
    /// The board when the time was last noted.
    board: Board,
    /// The time played up to the last pause.
    earlier: Duration,
    /// The time at which the clock was last started. None while it is paused.
    running_since: Option<Duration>,
}

impl Timer {
    /// Starts a clock that goes on from the time that the game in view has.
    pub(super) fn start(editor: &Editor, now: Duration) -> Self {
        Self {
            game: editor.document().id(),
            board: editor.board().clone(),
            earlier: editor.document().record().time_played().unwrap_or_default(),
            running_since: Some(now),
        }
    }

    pub fn played(&self, now: Duration) -> Duration {
        self.earlier
            + self
                .running_since
                .map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    pub(super) fn pause(&mut self, now: Duration) {
        self.earlier = self.played(now);
        self.running_since = None;
    }

    pub(super) fn resume(&mut self, now: Duration) {
        self.running_since.get_or_insert(now);
    }

    /// When the time on screen next changes.
    pub(super) fn next_tick(&self, now: Duration) -> Option<Duration> {
        self.running_since?;
        let into_second = Duration::from_nanos(self.played(now).subsec_nanos().into());
        Some(now + Duration::from_secs(1) - into_second)
    }

    pub(super) fn note_time(&self, editor: &mut Editor, now: Duration) {
        let played = Some(self.played(now)).filter(|played| played.as_secs() > 0);
        editor.set_time_played(self.game, played);
    }

    /// Notes the time if it is due. None once the game is solved, left, or replaced by another.
    pub(super) fn follow(mut self, editor: &mut Editor, now: Duration) -> Option<Self> {
        let is_in_view = editor.document().id() == self.game;
        if is_in_view && editor.board().givens() != self.board.givens() {
            return None;
        }
        if !is_in_view || self.running_since.is_none() || *editor.board() != self.board {
            self.board = editor.board().clone();
            self.note_time(editor, now);
        }
        (is_in_view && !editor.is_solved()).then_some(self)
    }
}
