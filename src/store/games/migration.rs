//! This file brings in the results and the kept games that were stored before games had a log.
//!
//! The new files are written first, and only then are the old ones removed. Writing them again gives the
//! same files, so a migration that was killed half way is simply done again at the next start.

use std::time::{Duration, UNIX_EPOCH};
use std::{fs, io};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::puzzle_file::{About, Home, StoredGame, text_of};
use super::{GameUpdate, Games};
use crate::board::{Board, Cell, Grid};
use crate::document::Fingerprint;
use crate::editor::Editor;
use crate::format::{Game, GameResult, Record};
use crate::store::replace::write_private;
use crate::store::{Recovery, journal};

const RESULTS: &str = "results.jsonl";

/// A line of the file of results. It does not say which puzzle was solved.
#[derive(Deserialize)]
struct EarlierResult {
    grade: String,
    finished: String,
    seconds: Option<u64>,
    hints: u32,
}

impl Games {
    /// `remember` is called for each kept game that was a whole document, oldest first.
    pub(in crate::store) fn migrate(
        &self,
        recovery: &Recovery,
        remember: impl Fn(&GameUpdate) -> io::Result<()>,
    ) -> io::Result<()> {
        let text = self.folders.read_state(RESULTS);
        let lines = journal::lines_in::<EarlierResult>(&text).into_iter();
        let mut results = Vec::from_iter(
            lines
                .filter(|line| line.version == 1)
                .map(|line| line.content),
        );
        let mut kept = Vec::new();
        for work in recovery.kept_by_earlier_releases() {
            let editor = work.recover().editor;
            let left = work.written.duration_since(UNIX_EPOCH).unwrap_or_default();
            let updates = self.store_games_of(&editor, left, &mut results)?;
            let is_one_game = editor.document().count() == 1 && updates.len() == 1;
            if is_one_game {
                remember(&updates[0])?;
            }
            kept.push((work, is_one_game));
        }
        if let Some(state) = self.folders.state.as_ref().filter(|_| !text.is_empty()) {
            let _lock = self.lock()?;
            let games = Vec::from_iter(
                (1..)
                    .zip(&results)
                    .map(|(number, result)| result.as_game(number)),
            );
            let path = self.path_of(&format!("earlier-{:016x}.jsonl", Fingerprint::of(&text)));
            write_private(&path, |out| out.write_all(&text_of(&games)?))?;
            fs::remove_file(state.join(RESULTS))?;
        }
        for (work, is_one_game) in kept {
            recovery.retire_kept(&work.path, is_one_game)?;
        }
        Ok(())
    }

    /// Stores each game of a kept document. A solved one takes its own line out of `results`.
    fn store_games_of(
        &self,
        editor: &Editor,
        left: Duration,
        results: &mut Vec<EarlierResult>,
    ) -> io::Result<Vec<GameUpdate>> {
        let mut updates = Vec::new();
        for record in editor.document().entries().records().flatten() {
            let is_begun = record.board.is_played() || !record.has_same_play(&Record::default());
            if !is_begun || *record.board.givens() == Grid::EMPTY {
                continue;
            }
            let (mut played, result) = (record.time_played(), record.result());
            let is_its_line = |line: &EarlierResult| {
                let is_its_time = line
                    .seconds
                    .is_none_or(|seconds| Some(seconds) == played.map(|time| time.as_secs()));
                is_its_time
                    && Some(&line.finished) == result.finished.as_ref()
                    && line.hints == result.hints
            };
            if let Some(line) = results.iter().rposition(is_its_line) {
                played = results.remove(line).seconds.map(Duration::from_secs);
            }
            let home = Home::of(editor);
            let mut before = self.game_of(&record, &home);
            if before.is_stored && *before.board() != record.board {
                before = self.new_game(&record);
            }
            let mut after = before.clone();
            if !after.is_stored {
                after.catch_up(&record.board, played, result);
            }
            let (record, cursor) = (record.into_owned(), editor.cursor());
            let update = GameUpdate {
                before,
                after,
                record,
                home,
                cursor,
                now: left,
            };
            self.write(&update)?;
            updates.push(update);
        }
        Ok(updates)
    }
}

impl EarlierResult {
    fn as_game(&self, number: u32) -> StoredGame {
        let mut game = Game::new(&Board::default(), number);
        let result = GameResult {
            hints: self.hints,
            is_revealed: false,
            finished: Some(self.finished.clone()),
        };
        game.catch_up(
            &Board::default(),
            self.seconds.map(Duration::from_secs),
            result,
        );
        let day = self
            .finished
            .parse::<Date>()
            .and_then(|day| day.to_zoned_datetime(TimeZone::UTC));
        let seconds = day.map_or(0, |day| day.timestamp().as_second());
        StoredGame {
            game,
            about: About::of_a_result(&self.grade),
            cursor: Cell::FIRST,
            last_played: Duration::from_secs(seconds.try_into().unwrap_or(0)),
            is_deleted: false,
        }
    }
}
