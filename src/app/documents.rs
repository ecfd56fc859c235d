//! Replacing the document: opening, pasting, generating. Unsaved work is asked about first.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::recovering::Occasion;
use super::state::{Wait, file_name};
use super::{App, Command, Dialog, Effect, Fetch, Prompt, Purpose, Screen, Store, Tone, count_of};
use crate::board::{Board, Grid};
use crate::editor::Editor;
use crate::format::{Collection, ReadError, Record};
use crate::solve::Difficulty;
use crate::store::{Loaded, Offer};

/// Something that would end the document.
#[derive(Clone, Debug)]
pub enum Intent {
    Quit,
    New,
    PickFile,
    Generate(Difficulty),
    /// Boards that have no file, and what to say about them.
    Show(Arc<Collection>, String),
    Recover(Box<Offer>),
}

impl Intent {
    pub(super) fn show_one(givens: Grid, title: String, words: String) -> Self {
        Self::Show(
            Collection::of(&Record {
                title: Some(title),
                ..Board::from(givens).into()
            }),
            words,
        )
    }
}

impl App {
    pub(super) fn unless_unsaved(&mut self, intent: Intent) {
        if self.editor.document().is_modified() {
            self.dialog = Some(Dialog::Prompt(Prompt::Unsaved(intent)))
        } else {
            self.carry_out(intent)
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Quit => self
                .effects
                .extend([Effect::Store(Store::Keep(None)), Effect::Quit]),
            Intent::New => self.replace_document(Editor::default()),
            Intent::PickFile => self.pick_file(Purpose::Open, None, None),
            Intent::Generate(difficulty) => {
                self.wait = Some(Wait::Puzzle);
                self.effects.push(Effect::Fetch(Fetch::Puzzle {
                    seed: self.dice.seed(),
                    difficulty,
                }));
            }
            Intent::Show(collection, words) => {
                self.say(Tone::Plain, words);
                self.replace_document(Editor::new(collection, None));
            }
            Intent::Recover(offer) => self.recover(&offer),
        }
    }

    pub(super) fn replace_document(&mut self, editor: Editor) {
        self.editor = editor;

        self.aid = None;
        self.screen = Screen::Editor;
        self.recovery.forget_document();
        let source = Arc::clone(self.editor.document().contents().source());
        if let Some((index, error)) = source.damaged().next() {
            let damaged = count_of(source.damaged().count(), "damaged board");
            self.say(
                Tone::Failure,
                format!("{damaged}. Board {}, {error}", index + 1),
            );
        }
    }

    pub(super) fn fetch_file(&mut self, path: PathBuf, purpose: Purpose) {
        self.wait = Some(Wait::File(path.clone(), purpose));
        self.effects.push(Effect::Fetch(Fetch::File(path)));
    }

    pub(super) fn take_file(&mut self, path: &Path, loaded: Result<Loaded, ReadError>) {
        let is_awaited =
            |wait: &mut Wait| matches!(wait, Wait::File(awaited, _) if awaited == path);
        let Some(Wait::File(_, purpose)) = self.wait.take_if(is_awaited) else {
            return;
        };
        match loaded {
            Ok(loaded) if purpose == Purpose::Practise => {
                self.practise_on(file_name(path), &loaded.collection)
            }
            Ok(loaded) => self.open_loaded(loaded),
            Err(error) => {
                let line = error
                    .place()
                    .map(|place| format!(", in \"{}{}\"", place.before, place.after));
                let text = format!(
                    "Cannot open {}: {error}{}",
                    file_name(path),
                    line.unwrap_or_default()
                );
                self.say(Tone::Failure, text);
            }
        }
    }

    pub(super) fn open_loaded(&mut self, Loaded { origin, collection }: Loaded) {
        if let Some(origin) = origin.as_ref().filter(|origin| origin.is_source) {
            let previous = self.keymap.how(Command::PreviousBoard);
            let next = self.keymap.how(Command::NextBoard);
            let more = (collection.count() > 1)
                .then(|| format!(". {previous} and {next} turn its boards."));
            self.say(
                Tone::Plain,
                format!(
                    "Opened {}{}",
                    file_name(&origin.path),
                    more.unwrap_or_default()
                ),
            );
        }
        self.replace_document(Editor::new(collection, origin));
        if self.editor.document().origin().is_some() {
            self.look_for_work(Occasion::Opening);
        }
    }

    pub(super) fn take_puzzle(&mut self, givens: Grid, difficulty: Difficulty) {
        if self
            .wait
            .take_if(|wait| matches!(wait, Wait::Puzzle))
            .is_some()
        {
            let collection = Collection::of(&Board::from(givens).into());
            self.carry_out(Intent::Show(
                collection,
                format!("A new {} puzzle", difficulty.name()),
            ));
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        let collection = match Collection::read(text.into()) {
            Ok(collection) => collection,
            Err(error) => return self.say(Tone::Failure, format!("Cannot paste: {error}")),
        };
        match collection.get(0) {
            Ok(record) if collection.count() == 1 => {
                self.say(
                    Tone::Plain,
                    format!(
                        "Pasted a board. {} undoes it.",
                        self.keymap.how(Command::Undo)
                    ),
                );
                self.change(|app| app.editor.replace(record));
            }
            _ => {
                let words = format!("Pasted {} boards", collection.count());
                self.unless_unsaved(Intent::Show(collection, words));
            }
        }
    }

    pub(super) fn turn_to(&mut self, index: Option<usize>) {
        if index.is_some_and(|index| self.editor.show(index)) {
            self.aid = None;
            return;
        }
        let text = match self.editor.document().count() {
            1 => "This document has only one board".into(),
            count => format!("The boards go from 1 to {count}"),
        };
        self.say(Tone::Plain, text);
    }
}
