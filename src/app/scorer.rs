//! The scorer watches the board in view, and writes down its game.
//!
//! When a puzzle comes into view, it asks the state folder which game that is. From then on it compares
//! the board after each input with the game's position, and logs the difference as a step. So no edit
//! has to report itself. Only help that leaves no trace on the board, such as a hint, is noted by its giver.

use std::time::Duration;

use super::request::Store;
use super::timer::Timer;
use crate::board::{Board, Cell};
use crate::document::EntryId;
use crate::editor::Editor;
use crate::format::moves::{Changes, Event, Move, StepKind};
use crate::format::{Game, Record};
use crate::store::games::{GameUpdate, Home};

#[derive(Default)]
pub struct Scorer {
    pub timer: Timer,
    state: State,
    /// What has happened since the board was last looked at.
    noted: Vec<Event>,
    /// The requests that have been made and not yet handed out.
    pub(super) requests: Vec<Store>,
}

#[derive(Default)]
enum State {
    #[default]
    Unseen,
    /// The board is no game, since it is empty or is being set.
    NoGame(EntryId, Board),
    /// The state folder is being asked for this board's game.
    Asking(EntryId, Box<Record>),
    Watching(Box<Watched>),
}

struct Watched {
    entry: EntryId,
    game: Game,
    /// The game as the state folder knows it. What was only found on the board is not sent until the
    /// player does something, so that looking at a file changes no game.
    sent: Game,
    /// False for a board that came solved from elsewhere, since it has been counted there.
    is_ours: bool,
    /// Whether the state folder has been told that this game was worked on last.
    is_remembered: bool,
    seen: Seen,
}

/// The editor when it was last looked at.
struct Seen {
    revision: u64,
    record: Record,
    home: Home,
    has_file: bool,
    cursor: Cell,
    edits_to_undo: usize,
}

impl Seen {
    fn of(editor: &Editor) -> Self {
        let document = editor.document();
        Self {
            revision: document.revision(),
            record: document.record().clone(),
            home: Home::of(editor),
            has_file: document
                .origin()
                .is_some_and(|origin| origin.fingerprint.is_some()),
            cursor: editor.cursor(),
            edits_to_undo: document.edits_to_undo(),
        }
    }
}

impl Scorer {
    /// Whether the next key must wait until the game in view is known.
    pub fn is_asking(&self) -> bool {
        matches!(self.state, State::Asking(..))
    }

    /// The game in view, once it is known.
    pub fn game(&self) -> Option<&Game> {
        match &self.state {
            State::Watching(watched) => Some(&watched.game),
            _ => None,
        }
    }

    /// The time on the clock of the game in view.
    pub fn played(&self, now: Duration) -> Duration {
        let at_rest = || self.game().map(Game::played);
        self.timer.played(now).or_else(at_rest).unwrap_or_default()
    }

    /// Notes help that was given, or with [`Event::Clock`] that the clock is to start.
    pub(super) fn note(&mut self, event: Event, editor: &Editor) {
        if editor.is_playing() {
            self.noted.push(event);
        }
    }

    /// Logs what the last input has done. True if that has solved the game, on the day that `today` gives.
    pub(super) fn follow(
        &mut self,
        editor: &mut Editor,
        now: Duration,
        today: impl FnOnce() -> String,
    ) -> bool {
        let (entry, record) = (editor.document().id(), editor.document().record());
        let is_same_game = |known: EntryId, old: &Record| {
            // Saving in a plain format takes the labels off a board, but leaves it its game.
            let has_same_log =
                old.game
                    .as_ref()
                    .zip(record.game.as_ref())
                    .is_some_and(|(old, new)| {
                        (old.number, old.move_count()) == (new.number, new.move_count())
                    });
            known == entry
                && old.board.has_same_puzzle(&record.board)
                && (has_same_log || old.has_same_play(record))
        };
        match &mut self.state {
            State::Asking(known, old) if is_same_game(*known, old) => false,
            State::Watching(watched)
                if watched.entry == entry
                    && watched.seen.revision == editor.document().revision()
                    && self.noted.is_empty() =>
            {
                watched.seen.cursor = editor.cursor();
                false
            }
            State::Watching(watched)
                if editor.is_playing() && is_same_game(watched.entry, &watched.seen.record) =>
            {
                self.log_input(editor, now, today)
            }
            _ => {
                self.turn_to_board(editor, now);
                false
            }
        }
    }

    fn turn_to_board(&mut self, editor: &mut Editor, now: Duration) {
        let entry = editor.document().id();
        let before = match &self.state {
            State::NoGame(known, board) if *known == entry => Some(board.clone()),
            _ => None,
        };
        let noted = std::mem::take(&mut self.noted);
        self.leave(editor, now);
        let mut record = editor.document().record().clone();
        if !editor.is_playing() {
            self.state = State::NoGame(entry, record.board);
            return;
        }
        // A hint that is applied in Givens mode begins the game and makes its first move at once.
        if let Some(board) =
            before.filter(|board| !noted.is_empty() && board.has_same_puzzle(&record.board))
        {
            (record.board, self.noted) = (board, noted);
        }
        self.requests
            .push(Store::FindGame(record.clone().into(), Home::of(editor)));
        self.state = State::Asking(entry, record.into());
    }

    /// Takes the state folder's answer. With None, the board goes by what it knows itself.
    pub(super) fn receive(&mut self, found: Option<Game>, editor: &mut Editor, now: Duration) {
        let State::Asking(entry, record) = &self.state else {
            return;
        };
        let (entry, record) = (*entry, record.clone());
        let own = record.game.as_deref();
        let unknown = || Game::new(&record.board, own.map_or(1, |own| own.number));
        let sent = found.unwrap_or_else(unknown);
        // A file may have come with more of the game than the state folder has.
        let mut game = own
            .filter(|own| own.begins_with(&sent))
            .unwrap_or(&sent)
            .clone();
        (game.number, game.is_stored) = (sent.number, sent.is_stored);
        game.catch_up(&record.board, record.time_played(), record.result());

        let is_ours = sent.is_stored || !(game.is_finished() || editor.is_solved());
        let is_restart =
            !sent.is_stored && own.is_some_and(|own| own.number > 1) && game.move_count() == 0;
        if sent.is_stored || own.is_some() {
            editor.set_game(entry, game.clone());
        }
        editor.restore_history(&game);
        let mut seen = Seen::of(editor);
        if *editor.board() != record.board {
            // The step since the question is still to be logged.
            (seen.revision, seen.edits_to_undo) = (u64::MAX, 0);
        }
        let mut watched = Watched {
            entry,
            game,
            sent,
            is_ours,
            is_remembered: false,
            seen,
        };
        if is_restart {
            watched.send(editor, now, &mut self.requests);
        }
        self.state = State::Watching(watched.into());
    }

    fn log_input(
        &mut self,
        editor: &mut Editor,
        now: Duration,
        today: impl FnOnce() -> String,
    ) -> bool {
        let State::Watching(watched) = &mut self.state else {
            return false;
        };
        let noted = std::mem::take(&mut self.noted);
        let (game, board) = (&mut watched.game, editor.board());
        let (moves_before, has_changed) = (game.move_count(), game.board() != board);
        if (has_changed || !noted.is_empty()) && game.is_open() && watched.is_ours {
            self.timer.start(game.played(), now);
        }
        let at = time_to_log(&self.timer, game, now);
        let is_shown = noted
            .iter()
            .any(|event| matches!(event, Event::Hint { .. } | Event::Reveal));
        for event in noted {
            if game.is_news(&event) {
                game.push(Move { at, event });
            }
        }
        let changes = Changes::between(game.board(), board);
        let kind = match changes
            .digits
            .iter()
            .filter(|(_, digit)| digit.is_some())
            .count()
        {
            _ if editor.document().edits_to_undo() < watched.seen.edits_to_undo => {
                Some(StepKind::Undo)
            }
            _ if is_shown => Some(StepKind::Shown),
            0 | 1 => Some(StepKind::Played),
            // Nobody types two digits at once, so this was a paste or the redo of one.
            _ => None,
        };
        match kind {
            Some(kind) if has_changed => game.push(Move {
                at,
                event: Event::Step(kind, changes),
            }),
            _ => game.jump_to(board, false),
        }
        let is_solved_now = has_changed
            && kind.is_some()
            && editor.is_solved()
            && game.is_open()
            && watched.is_ours;
        if is_solved_now {
            game.note(Event::Finished(today()));
            watched.is_remembered = false;
        }
        if !game.is_open() || editor.is_solved() {
            self.timer.stop();
        }

        let has_moves = game.move_count() > moves_before;
        let old = std::mem::replace(&mut watched.seen, Seen::of(editor));
        let seen = &watched.seen;
        let is_relabelled = !old.record.has_same_work(&seen.record)
            || old.record.doubts != seen.record.doubts
            || old.home != seen.home;
        if has_moves || (is_relabelled && watched.sent.is_stored) {
            watched.send(editor, now, &mut self.requests);
        }
        is_solved_now
    }

    /// Brings the time in the game's log up to date.
    pub(super) fn note_time(&mut self, editor: &mut Editor, now: Duration) {
        if let State::Watching(watched) = &mut self.state {
            let at = time_to_log(&self.timer, &watched.game, now);
            if at > watched.game.played() {
                watched.game.push(Move {
                    at,
                    event: Event::Clock,
                });
                watched.send(editor, now, &mut self.requests);
            }
        }
    }

    pub(super) fn stop_clock(&mut self, editor: &mut Editor, now: Duration) {
        self.note_time(editor, now);
        self.timer.stop();
    }

    /// The game goes out of view. Its time and its cursor are kept.
    pub(super) fn leave(&mut self, editor: &mut Editor, now: Duration) {
        self.stop_clock(editor, now);
        self.noted.clear();
        if let State::Watching(mut watched) = std::mem::take(&mut self.state)
            && watched.sent.is_stored
            && !watched.seen.has_file
        {
            (watched.game, watched.is_remembered) = (watched.sent.clone(), false);
            watched.tell_the_store(now, &mut self.requests);
        }
    }
}

/// The time played, to a tenth of a second.
fn time_to_log(timer: &Timer, game: &Game, now: Duration) -> Duration {
    let tenths = timer.played(now).unwrap_or_default().as_millis() / 100;
    Duration::from_millis(tenths as u64 * 100).max(game.played())
}

impl Watched {
    /// Hands the game to its board, and its new moves to the state folder.
    fn send(&mut self, editor: &mut Editor, now: Duration, requests: &mut Vec<Store>) {
        self.game.is_stored = self.is_ours;
        // The board may have become another puzzle, or another attempt at this one.
        let board = editor.document().entries().known(self.entry);
        let is_still_its_board = board.is_some_and(|record| {
            let number = |record: &Record| record.game.as_ref().map(|game| game.number);
            record.board == *self.game.board() && number(&record) == number(&self.seen.record)
        });
        if is_still_its_board {
            editor.set_game(self.entry, self.game.clone());
            if editor.document().id() == self.entry {
                self.seen = Seen::of(editor);
            }
        }
        if self.is_ours {
            self.tell_the_store(now, requests);
        }
    }

    fn tell_the_store(&mut self, now: Duration, requests: &mut Vec<Store>) {
        let update = GameUpdate {
            before: std::mem::replace(&mut self.sent, self.game.clone()),
            after: self.game.clone(),
            record: self.seen.record.clone(),
            home: self.seen.home.clone(),
            cursor: self.seen.cursor,
            now,
        };
        requests.push(Store::WriteGame(update.into()));
        if !self.seen.has_file && !std::mem::replace(&mut self.is_remembered, true) {
            requests.push(Store::RememberGame(self.game.clone().into()));
        }
    }
}
