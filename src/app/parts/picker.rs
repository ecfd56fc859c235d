//! Choosing a file: a path to type, its folder listed, and the chosen board previewed.

use std::path::{PathBuf, is_separator};

use super::{TextField, Viewport, stepped};
use crate::app::component::Wait;
use crate::app::context::Context;
use crate::app::input::{Code, Dropped, Input, KeyHint, Table, dropped};
use crate::app::request::{Fetch, Reply};
use crate::format::{ReadError, Record, cause_of};
use crate::store::FolderEntry;

const PARENT: &str = "..";
const MOST_RECENT: usize = 5;

/// What the file is wanted for, in the words of the window.
pub struct Purpose {
    pub title: &'static str,
    pub verb: &'static str,
    pub advice: &'static str,
    /// Given to a new name that has none.
    pub extension: Option<&'static str>,
}

pub struct Picker {
    pub purpose: Purpose,
    pub field: TextField,
    /// What Enter takes while nothing is typed.
    pub suggestion: Option<PathBuf>,
    /// Why the user is being asked.
    pub reason: Option<String>,
    /// The index of the selected entry among [`Self::matches`].
    pub selected: Option<usize>,
    pub viewport: Viewport,
    /// The entries of `folder`, or why there are none.
    pub listing: Result<Vec<FolderEntry>, String>,
    /// The files that were open last, each named by its whole path.
    recent: Vec<FolderEntry>,
    pub preview: Option<Result<Box<Record>, ReadError>>,
    folder: Option<PathBuf>,
    previewed: Option<PathBuf>,
    is_listing: bool,
}

pub enum Picked {
    NotYet,
    Cancelled,
    File(PathBuf),
}

#[derive(Clone, Copy)]
enum KeyAction {
    Complete,
    Accept,
    Cancel,
}

impl Picker {
    pub(in crate::app) fn new(
        purpose: Purpose,
        suggestion: Option<PathBuf>,
        context: &mut Context,
    ) -> Self {
        let mut picker = Self {
            purpose,
            field: TextField::default(),
            suggestion,
            reason: None,
            selected: None,
            viewport: Viewport::default(),
            listing: Ok(Vec::new()),
            recent: Vec::new(),
            preview: None,
            folder: None,
            previewed: None,
            is_listing: false,
        };
        picker.ask_for_what_is_missing(context);
        picker
    }

    pub(in crate::app) fn with_recent_files(mut self, context: &Context) -> Self {
        let entry = |path: &PathBuf| {
            let name = context.abbreviated(path).to_str()?.into();
            Some(FolderEntry {
                name,
                is_folder: false,
            })
        };
        self.recent = context
            .recent
            .files
            .iter()
            .filter_map(entry)
            .take(MOST_RECENT)
            .collect();
        self
    }

    /// The recent files, which lead the list until something is typed.
    pub fn recent(&self) -> &[FolderEntry] {
        if self.field.text().is_empty() {
            &self.recent
        } else {
            &[]
        }
    }

    fn table(&self) -> Table<KeyAction> {
        Table::new()
            .offer(Code::Tab, "complete", KeyAction::Complete)
            .mention("↑↓", "choose")
            .offer(Code::Enter, self.purpose.verb, KeyAction::Accept)
            .offer(Code::Esc, "cancel", KeyAction::Cancel)
    }

    pub(in crate::app) fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }

    pub(in crate::app) fn input(&mut self, input: &Input, context: &mut Context) -> Picked {
        if let Input::Paste(text) = input
            && let Some(Dropped::File(spellings)) = dropped(text)
            && let Some(path) = spellings.last()
        {
            self.field = TextField::new(path);
            self.selected = None;
            self.ask_for_what_is_missing(context);
            return Picked::NotYet;
        }
        let clicked = input.clicked_item();
        let is_second_click = clicked.is_some() && clicked == self.selected;
        match self
            .table()
            .action(input, &context.keymap)
            .or(is_second_click.then_some(KeyAction::Accept))
        {
            Some(KeyAction::Cancel) => return Picked::Cancelled,
            Some(KeyAction::Accept) => {
                if let Some(path) = self.accept(context) {
                    return Picked::File(path);
                }
            }
            Some(KeyAction::Complete) => self.complete(),
            None if clicked.is_some() => self.selected = clicked,
            None if self.field.edit(input) => self.selected = None,
            None => {
                // Position 0 is the text field.
                let position = self.selected.map_or(0, |at| at + 1);
                let rows = self.viewport.rows_moved(input).unwrap_or(0);
                self.selected = stepped(position, rows, self.matches().len() + 1).checked_sub(1);
            }
        }
        self.ask_for_what_is_missing(context);
        Picked::NotYet
    }

    pub(in crate::app) fn receive(&mut self, reply: Reply, context: &mut Context) {
        match reply {
            Reply::Folder(entries) => {
                let parent = FolderEntry {
                    name: PARENT.into(),
                    is_folder: true,
                };
                let listing = entries.map(|entries| entries.into_iter().chain([parent]).collect());
                self.listing = listing.map_err(|error| cause_of(&error));
                self.is_listing = false;
                self.ask_for_what_is_missing(context);
            }
            Reply::Preview(record) if self.previewed.is_some() => self.preview = Some(record),
            _ => {}
        }
    }

    /// Tab and the arrows mean nothing until the folder has been listed.
    pub(in crate::app) fn wait(&self) -> Option<Wait> {
        self.is_listing.then_some(Wait::QUIET)
    }

    /// The entries that begin as typed. Hidden ones show once a dot is typed.
    pub fn matches(&self) -> Vec<&FolderEntry> {
        let (_, start) = self.typed();
        let fits = |entry: &&FolderEntry| match start {
            "" => entry.name == PARENT || !entry.name.starts_with('.'),
            _ => entry.name.starts_with(start),
        };
        let listed = self.listing.iter().flatten().filter(fits);
        self.recent().iter().chain(listed).collect()
    }

    /// What is typed: up to the last separator, and after it.
    fn typed(&self) -> (&str, &str) {
        let text = self.field.text();
        text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1))
    }

    fn text_of(&self, entry: &FolderEntry) -> String {
        let separator = if entry.is_folder { "/" } else { "" };
        format!("{}{}{separator}", self.typed().0, entry.name)
    }

    /// The entry that is selected, or else typed in full.
    fn chosen(&self) -> Option<&FolderEntry> {
        let matches = self.matches();
        let typed = || matches.iter().find(|entry| entry.name == self.typed().1);
        self.selected
            .map_or_else(typed, |at| matches.get(at))
            .copied()
    }

    /// The matches in the folder, less the way to its parent.
    fn candidates(&self) -> Vec<&FolderEntry> {
        self.matches()
            .into_iter()
            .skip(self.recent().len())
            .filter(|entry| entry.name != PARENT)
            .collect()
    }

    fn only_match(&self) -> Option<&FolderEntry> {
        match self.candidates()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn set_text(&mut self, text: &str) {
        self.field = TextField::new(text);
        self.selected = None;
    }

    /// Completes the text as far as all matches agree.
    fn complete(&mut self) {
        let names = self
            .candidates()
            .into_iter()
            .map(|entry| entry.name.as_str());
        let shared = names
            .reduce(shared_start)
            .map(|shared| format!("{}{shared}", self.typed().0));
        let text = match (
            self.selected.and(self.chosen()),
            self.field.text(),
            &self.suggestion,
        ) {
            (Some(selected), ..) => Some(self.text_of(selected)),
            (None, "", Some(suggestion)) => Some(suggestion.to_string_lossy().into()),
            (None, "~", _) => Some("~/".into()),
            (None, ..) => self.only_match().map(|only| self.text_of(only)).or(shared),
        };
        if let Some(text) = text {
            self.set_text(&text);
        }
    }

    /// The file that is chosen. A folder is entered instead.
    fn accept(&mut self, context: &Context) -> Option<PathBuf> {
        let entry = self.chosen();
        let text = match (entry, self.field.text()) {
            (Some(entry), _) => self.text_of(entry),
            (None, "") => return self.suggestion.clone(),
            (None, "~") => "~/".into(),
            (None, typed) => typed.into(),
        };
        if text.ends_with(is_separator) {
            self.set_text(&text);
            return None;
        }
        let mut path = context.expanded(&text);
        if let Some(extension) = self
            .purpose
            .extension
            .filter(|_| entry.is_none() && path.extension().is_none())
        {
            path.set_extension(extension);
        }
        Some(path)
    }

    fn ask_for_what_is_missing(&mut self, context: &mut Context) {
        let folder = context.expanded(self.typed().0);
        if self.folder.as_ref() != Some(&folder) {
            self.listing = Ok(Vec::new());
            self.is_listing = true;
            context.request(Fetch::Folder(folder.clone()));
            self.folder = Some(folder);
        }
        let file = self
            .chosen()
            .or(self.only_match())
            .filter(|entry| !entry.is_folder);
        let path = file.map(|entry| context.expanded(&self.text_of(entry)));
        if self.previewed != path {
            self.preview = None;
            if let Some(path) = &path {
                context.request(Fetch::Preview(path.clone()));
            }
            self.previewed = path;
        }
    }
}

fn shared_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let same = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..same.map(|(character, _)| character.len_utf8()).sum()]
}
