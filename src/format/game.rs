//! A game is one attempt at a puzzle, held as the log of all that has happened in it.
//!
//! The log only grows. Even an undo is one more move in it. The position, the time played, the count of
//! hints and the result are all worked out from the log, so they cannot come to disagree. A clone is
//! cheap, since clones share their moves.

use std::time::Duration;

use rpds::VectorSync;

use super::GameResult;
use super::moves::{Changes, Event, Move, StepKind};
use crate::board::{Board, Cell, CellSet};
use std::mem::discriminant;

/// A game is known by its puzzle and its number.
#[derive(Clone, Debug)]
pub struct Game {
    /// Which attempt at its puzzle this is, from 1.
    pub number: u32,
    /// Whether the state folder has been given this game, so that leaving it loses nothing.
    pub is_stored: bool,
    moves: VectorSync<Move>,
    board: Board,
    /// The time, the help and the result stay as they are once the game is finished.
    played: Duration,
    is_timed: bool,
    result: GameResult,
}

impl Game {
    /// A game of the puzzle that is on `board`, before any move.
    pub fn new(board: &Board, number: u32) -> Self {
        Self {
            number,
            is_stored: false,
            moves: VectorSync::new_sync(),
            board: board.puzzle(),
            played: Duration::ZERO,
            is_timed: true,
            result: GameResult::default(),
        }
    }

    /// The position that the moves lead to.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The time on the game's clock, even if that was started late.
    pub fn played(&self) -> Duration {
        self.played
    }

    /// The time played, if the clock has run for the whole game.
    pub fn time(&self) -> Option<Duration> {
        self.is_timed.then_some(self.played)
    }

    pub fn result(&self) -> &GameResult {
        &self.result
    }

    pub fn is_finished(&self) -> bool {
        self.result.finished.is_some()
    }

    /// Whether the game can still be solved for a result.
    pub fn is_open(&self) -> bool {
        !self.is_finished() && !self.result.is_revealed
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The moves in order, less the first `skipped`.
    pub fn moves_after(&self, skipped: usize) -> impl DoubleEndedIterator<Item = &Move> {
        (skipped..self.moves.len()).map(|index| &self.moves[index])
    }

    pub fn push(&mut self, next: Move) {
        if let Event::Step(_, changes) = &next.event {
            changes.apply_to(&mut self.board);
        }
        if !self.is_finished() {
            self.played = self.played.max(next.at);
            let result = &mut self.result;
            match &next.event {
                Event::Check { mistakes } if mistakes.is_empty() => {}
                Event::Hint { .. } | Event::Check { .. } | Event::Review => {
                    result.hints = result.hints.saturating_add(1)
                }
                Event::EarlierHints(count) => result.hints = result.hints.max(*count),
                Event::Reveal => result.is_revealed = true,
                Event::Untimed => self.is_timed = false,
                Event::Finished(day) => result.finished = Some(day.clone()),
                Event::Step(..) | Event::RuledOut(_) | Event::Clock => {}
            }
        }
        self.moves.push_back_mut(next);
    }

    /// Adds an event at the time that the game has reached.
    pub fn note(&mut self, event: Event) {
        let at = self.played;
        self.push(Move { at, event });
    }

    /// Adds the step that leads to `board`, unless the game is there already.
    pub fn step_to(&mut self, board: &Board, kind: StepKind) {
        if self.board != *board {
            self.note(Event::Step(kind, Changes::between(&self.board, board)));
        }
    }

    /// Goes to a board that no move of the player's has led to. If the game has never been there, the log
    /// so far is set aside: undo stops at the board, and digits that came with it spoil the time unless
    /// they were `timed_elsewhere`.
    pub fn jump_to(&mut self, board: &Board, timed_elsewhere: bool) {
        if self.board == *board || self.has_been_at(board) {
            return self.step_to(board, StepKind::Undo);
        }
        if !timed_elsewhere && !self.board.digits().extends(board.digits()) {
            self.note(Event::Untimed);
        }
        self.step_to(board, StepKind::Found);
    }

    /// Takes in what a file says of the game beyond the log: its board, its time and its result.
    pub fn catch_up(&mut self, board: &Board, played: Option<Duration>, result: GameResult) {
        let later = played.filter(|&played| played > self.played && !self.is_finished());
        self.jump_to(board, later.is_some());
        if let Some(at) = later {
            let event = Event::Clock;
            self.push(Move { at, event });
        }
        if self.is_finished() {
            return;
        }
        if result.hints > self.result.hints {
            self.note(Event::EarlierHints(result.hints));
        }
        if result.is_revealed && !self.result.is_revealed {
            self.note(Event::Reveal);
        }
        if let Some(day) = result.finished {
            self.note(Event::Finished(day));
        }
    }

    /// The same position, time and result in the fewest moves.
    pub fn without_history(&self) -> Self {
        let mut short = Self::new(&self.board, self.number);
        if !self.is_timed {
            short.note(Event::Untimed);
        }
        short.step_to(&self.board, StepKind::Found);
        short.catch_up(&self.board, Some(self.played), self.result.clone());
        short
    }

    /// Whether an event tells anything new. Looking at the same help again is no further hint.
    pub fn is_news(&self, event: &Event) -> bool {
        let mut past = self.moves_after(0).rev().map(|past| &past.event);
        match event {
            Event::Hint { .. } => {
                past.find(|past| matches!(past, Event::Hint { .. })) != Some(event)
            }
            Event::Check { .. } | Event::Review => !past
                .take_while(|past| !matches!(past, Event::Step(..)))
                .any(|past| discriminant(past) == discriminant(event)),
            _ => true,
        }
    }

    /// Calls `visit` for each event, with the position after it.
    pub fn replay(&self, mut visit: impl FnMut(&Event, &Board)) {
        let mut board = self.board.puzzle();
        for Move { event, .. } in &self.moves {
            if let Event::Step(_, changes) = event {
                changes.apply_to(&mut board);
            }
            visit(event, &board);
        }
    }

    pub fn has_been_at(&self, wanted: &Board) -> bool {
        let mut has_been = !wanted.is_played();
        self.replay(|_, board| has_been |= board == wanted);
        has_been
    }

    /// The positions that undo goes back through, from the oldest to the present one.
    pub fn way_here(&self) -> Vec<Board> {
        let mut way = vec![self.board.puzzle()];
        self.replay(|event, board| {
            let kept = match event {
                Event::Step(StepKind::Found, _) => Some(0),
                Event::Step(StepKind::Undo, _) => way.iter().rposition(|earlier| earlier == board),
                Event::Step(..) => None,
                _ => return,
            };
            way.truncate(kept.unwrap_or(way.len()));
            way.push(board.clone());
        });
        way
    }

    /// Of these cells, the one that has had its present digit for the longest.
    pub fn earliest_of(&self, cells: CellSet) -> Option<Cell> {
        let way = self.way_here();
        let age = |&cell: &Cell| {
            let has_it = |board: &&Board| board.digits()[cell] == self.board.digits()[cell];
            way.iter().rev().take_while(has_it).count()
        };
        cells.iter().min_by_key(|cell| std::cmp::Reverse(age(cell)))
    }

    /// Whether this log goes on from where `earlier` ends.
    pub fn begins_with(&self, earlier: &Self) -> bool {
        let start = self.moves.iter().take(earlier.move_count());
        start.eq(&earlier.moves)
    }

    /// Whether this log has all the moves of `other` in their order, perhaps with more between them. Steps back
    /// are not asked for: a recovery may take one, which is stored only once a move follows.
    pub fn includes(&self, other: &Self) -> bool {
        let mut own = self.moves.iter();
        other
            .moves
            .iter()
            .filter(|wanted| !matches!(wanted.event, Event::Step(StepKind::Undo, _)))
            .all(|wanted| own.any(|own| own == wanted))
    }
}
