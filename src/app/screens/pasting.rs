use crate::app::component::{Action, Intent, Outcome};
use crate::app::context::{Context, Tone};
use crate::app::listing;
use crate::document::SourceFile;

/// One board replaces the one in view. Several are a new document, unless a place was made for them.
pub fn paste(text: &str, context: &mut Context) -> Outcome {
    let boards = match SourceFile::read(text.into()) {
        Ok(boards) => boards,
        Err(error) => {
            context.say(Tone::Failure, format!("Cannot paste: {error}"));
            return Outcome::Taken;
        }
    };
    match boards.get(0) {
        Ok(record) if boards.count() == 1 => {
            context.say_with_undo(Tone::Plain, "Pasted a board.");
            context.edit(|editor| editor.replace(record));
            Outcome::Taken
        }
        _ if context.editor.document().count() > 1 && context.editor.is_blank() => {
            listing::join(&boards, context);
            Outcome::Taken
        }
        _ => {
            let words = format!("Pasted {} boards", boards.count());
            Outcome::Do(Action::Leave(Intent::Show(boards, words)))
        }
    }
}
