//! The end of a game: noting it, and saying how it went.

use crate::app::context::Context;
use crate::app::request::Store;
use crate::app::words::{clock_time, count_of};
use crate::document::EntryId;
use crate::editor::Editor;
use crate::store::results::{Score, Standing};

/// The game that was solved last in this document.
pub struct Finish {
    game: EntryId,
    score: Score,
    /// The standing of its grade before it, once the game has been recorded.
    pub standing: Option<Standing>,
}

impl Finish {
    /// Notes that a move has just solved the game in view.
    pub fn record(context: &mut Context) -> Self {
        let finished = context.today();
        context
            .editor
            .note_in_log(|log| log.finished = Some(finished.clone()));
        let (editor, timer) = (&context.editor, &context.timer);
        let seconds = timer.played(editor, context.now).as_secs();
        let score = Score {
            finished,
            seconds: Some(seconds).filter(|_| seconds > 0 && timer.has_timed_all(editor)),
            hints: editor.log().hints,
        };
        let (game, givens) = (editor.document().id(), *editor.board().givens());
        context.request(Store::RecordResult(givens, score.clone()));
        Self {
            game,
            score,
            standing: None,
        }
    }

    /// How the game compares with the best before it, while it is in view.
    fn comparison(&self, editor: &Editor) -> Option<String> {
        let standing = self
            .standing
            .as_ref()
            .filter(|_| editor.document().id() == self.game)?;
        let grade = standing.grade.name();
        if self.score.seconds.is_none() {
            return Some("Only part of it was timed.".into());
        }
        let Some(best) = standing.best() else {
            return Some(format!("That is your first time at {grade}."));
        };
        let mut former = clock_time(best.seconds?);
        if best.hints > 0 || self.score.hints > 0 {
            former += &format!(" with {}", hints(best.hints));
        }
        Some(if self.score.rank() < best.rank() {
            format!("A new best at {grade}: it was {former}.")
        } else {
            format!("Your best at {grade} is {former}.")
        })
    }
}

/// What to say of the solved game in view.
pub fn praise(editor: &Editor, finish: Option<&Finish>) -> String {
    let taken = editor.log().hints;
    let took = match editor.document().record().time_played() {
        Some(time) => Some(format!(
            "It took {} and {}.",
            clock_time(time.as_secs()),
            hints(taken)
        )),
        None => (taken > 0).then(|| format!("It took {}.", hints(taken))),
    };
    let comparison = finish
        .filter(|_| took.is_some())
        .and_then(|finish| finish.comparison(editor));
    let sentences = ["Solved!".into()].into_iter().chain(took).chain(comparison);
    Vec::from_iter(sentences).join(" ")
}

fn hints(count: u32) -> String {
    match count {
        0 => "no hints".into(),
        _ => count_of(count as usize, "hint"),
    }
}
