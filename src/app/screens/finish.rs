//! This file says how a game went, once it is solved.

use crate::app::context::Context;
use crate::app::words::{clock_time, count_of};
use crate::board::SudokuKind;
use crate::store::games::{GameKey, ListedGame, Standing};

/// The game that has just been solved, beside the best before it.
pub struct Finish {
    /// The game as the state folder has it, with any help that another editor gave.
    game: ListedGame,
    best: Option<ListedGame>,
}

impl Finish {
    /// None if the game is not among those that are stored.
    pub fn among(games: &[ListedGame], key: &GameKey) -> Option<Self> {
        let game = games
            .iter()
            .find(|game| game.key == *key && game.finished.is_some())?;
        let others = games.iter().filter(|other| other.key != *key);
        let best = game
            .grade()
            .and_then(|grade| Standing::of(game.kind(), grade, others).best());
        Some(Self {
            game: game.clone(),
            best: best.cloned(),
        })
    }

    fn comparison(&self) -> Option<String> {
        let (game, grade) = (&self.game, self.game.grade()?.name());
        let grade = match game.kind() {
            SudokuKind::CLASSIC => grade.into(),
            kind => format!("{grade} {kind}"),
        };
        if game.is_revealed {
            return Some("Its solution had been shown, so it does not count.".into());
        } else if game.seconds.is_none() {
            return Some("Only part of it was timed.".into());
        } else if game.is_replay() {
            return Some("A puzzle that is played again sets no best time.".into());
        }
        let rank = game.rank()?;
        let Some(best) = &self.best else {
            return Some(format!("That is your first time at {grade}."));
        };
        let mut former = clock_time(best.time()?);
        if best.hints > 0 || game.hints > 0 {
            former += &format!(" with {}", hints(best.hints));
        }
        Some(if rank < best.rank()? {
            format!("A new best at {grade}: it was {former}.")
        } else {
            format!("Your best at {grade} is {former}.")
        })
    }
}

/// What to say of the solved game in view.
pub fn praise(context: &Context, finish: Option<&Finish>) -> String {
    let record = context.editor.document().record();
    let in_view = record.game.as_deref().map(GameKey::of);
    let finish = finish.filter(|finish| Some(&finish.game.key) == in_view.as_ref());
    let (time, taken) = match finish {
        Some(Finish { game, .. }) => (game.time(), game.hints),
        None => (
            record.time_played().map(|time| time.as_secs()),
            record.result().hints,
        ),
    };
    let took = match time {
        Some(seconds) => Some(format!(
            "It took {} and {}.",
            clock_time(seconds),
            hints(taken)
        )),
        None => (taken > 0).then(|| format!("It took {}.", hints(taken))),
    };
    let comparison = finish.and_then(Finish::comparison);
    let sentences = ["Solved!".into()].into_iter().chain(took).chain(comparison);
    Vec::from_iter(sentences).join(" ")
}

fn hints(count: u32) -> String {
    match count {
        0 => "no hints".into(),
        _ => count_of(count as usize, "hint"),
    }
}
