//! Choosing a file: a path to type, its folder listed, and the chosen board previewed.

use std::io;
use std::path::{Path, PathBuf, is_separator};

use tui_input::Input;

use super::field::{self, list_step, stepped};
use super::state::Wait;
use super::{App, Code, Dialog, Effect, Event, Fetch, Target};
use crate::format::{ReadError, Record, cause_of};
use crate::store::FolderEntry;

const PARENT: &str = "..";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Purpose {
    Open,
    Practise,
    Save,
    Print,
}

pub struct Picker {
    pub purpose: Purpose,
    pub field: Input,
    /// What Enter takes while nothing is typed.
    pub suggestion: Option<String>,
    /// Why the user is being asked.
    pub reason: Option<String>,
    /// Among [`Self::matches`].
    pub selected: Option<usize>,
    /// The entries of `folder`, or why there are none.
    pub listing: Result<Vec<FolderEntry>, String>,
    pub preview: Option<Result<Box<Record>, ReadError>>,
    folder: Option<PathBuf>,
    previewed: Option<PathBuf>,
}

impl Picker {
    /// What is typed: up to the last separator, and after it.
    fn typed(&self) -> (&str, &str) {
        let text = self.field.value();
        text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1))
    }

    /// The entries that begin as typed. Hidden ones show once a dot is typed.
    pub fn matches(&self) -> Vec<&FolderEntry> {
        let (_, start) = self.typed();
        let fits = |entry: &&FolderEntry| match start {
            "" => entry.name == PARENT || !entry.name.starts_with('.'),
            _ => entry.name.starts_with(start),
        };
        self.listing.iter().flatten().filter(fits).collect()
    }

    fn text_of(&self, entry: &FolderEntry) -> String {
        format!(
            "{}{}{}",
            self.typed().0,
            entry.name,
            if entry.is_folder { "/" } else { "" }
        )
    }

    /// The entry that is selected, or else typed in full.
    fn chosen(&self) -> Option<&FolderEntry> {
        let matches = self.matches();
        let typed = || matches.iter().find(|entry| entry.name == self.typed().1);
        self.selected
            .map_or_else(typed, |at| matches.get(at))
            .copied()
    }

    /// The matches, less the way to the parent folder.
    fn candidates(&self) -> Vec<&FolderEntry> {
        self.matches()
            .into_iter()
            .filter(|entry| entry.name != PARENT)
            .collect()
    }

    fn only_match(&self) -> Option<&FolderEntry> {
        <[_; 1]>::try_from(self.candidates())
            .ok()
            .map(|[only]| only)
    }

    fn set_text(&mut self, text: String) {
        self.field = Input::new(text);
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
        let text = match (self.selected.and(self.chosen()), self.field.value()) {
            (Some(selected), _) => Some(self.text_of(selected)),
            (None, "") if self.suggestion.is_some() => self.suggestion.clone(),
            (None, "~") => Some("~/".into()),
            (None, _) => self.only_match().map(|only| self.text_of(only)).or(shared),
        };
        if let Some(text) = text {
            self.set_text(text);
        }
    }
}

fn shared_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let same = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..same.map(|(character, _)| character.len_utf8()).sum()]
}

impl App {
    pub(super) fn pick_file(
        &mut self,
        purpose: Purpose,
        suggestion: Option<String>,
        reason: Option<String>,
    ) {
        self.show_picker(Box::new(Picker {
            purpose,
            field: Input::default(),
            suggestion,
            reason,
            selected: None,
            listing: Ok(Vec::new()),
            preview: None,
            folder: None,
            previewed: None,
        }));
    }

    pub(super) fn picker_input(&mut self, mut picker: Box<Picker>, input: &Event) {
        match *input {
            Event::Key(key) if key == Code::Tab.into() => picker.complete(),
            Event::Key(key) if key == Code::Enter.into() => return self.accept(picker),
            Event::Click(Target::Item(at)) if picker.selected == Some(at) => {
                return self.accept(picker);
            }
            Event::Click(Target::Item(at)) => picker.selected = Some(at),
            _ if field::edit(&mut picker.field, input) => picker.selected = None,
            _ => {
                // Position 0 is the text field.
                let position = picker.selected.map_or(0, |at| at + 1);
                let rows = list_step(input).unwrap_or(0);
                picker.selected =
                    stepped(position, rows, picker.matches().len() + 1).checked_sub(1);
            }
        }
        self.show_picker(picker);
    }

    fn accept(&mut self, mut picker: Box<Picker>) {
        let is_for_writing = matches!(picker.purpose, Purpose::Save | Purpose::Print);
        let entry = picker.chosen();
        let text = match (entry, picker.field.value()) {
            (Some(entry), _) => picker.text_of(entry),
            (None, "") => picker.suggestion.clone().unwrap_or_default(),
            (None, "~") => "~/".into(),
            (None, typed) => typed.into(),
        };
        if text.is_empty() || text.ends_with(is_separator) {
            picker.set_text(text);
            return self.show_picker(picker);
        }
        let mut path = self.expanded(&text);
        if is_for_writing && path.extension().is_none() && entry.is_none() {
            path.set_extension(if picker.purpose == Purpose::Print {
                "pdf"
            } else {
                "sdk"
            });
        }
        if is_for_writing {
            self.save_to(path)
        } else {
            self.fetch_file(path, picker.purpose)
        }
    }

    fn expanded(&self, text: &str) -> PathBuf {
        match (Path::new(text).strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => text.into(),
        }
    }

    /// Asks for whatever listing and preview the picker now lacks.
    fn show_picker(&mut self, mut picker: Box<Picker>) {
        let folder = self.expanded(picker.typed().0);
        if picker.folder.replace(folder.clone()).as_ref() != Some(&folder) {
            picker.listing = Ok(Vec::new());
            self.wait = Some(Wait::Folder);
            self.effects.push(Effect::Fetch(Fetch::Folder(folder)));
        }
        let file = picker
            .chosen()
            .or(picker.only_match())
            .filter(|entry| !entry.is_folder);
        let path = file.map(|entry| self.expanded(&picker.text_of(entry)));
        if picker.previewed != path {
            self.effects
                .extend(path.clone().map(|path| Effect::Fetch(Fetch::Preview(path))));
            picker.previewed = path;
            picker.preview = None;
        }
        self.dialog = Some(Dialog::Picker(picker));
    }

    pub(super) fn take_folder(&mut self, folder: &Path, entries: io::Result<Vec<FolderEntry>>) {
        let is_waiting = |dialog: &mut Dialog| matches!(dialog, Dialog::Picker(picker) if picker.folder.as_deref() == Some(folder));
        let Some(Dialog::Picker(mut picker)) = self.dialog.take_if(is_waiting) else {
            return;
        };
        let parent = FolderEntry {
            name: PARENT.into(),
            is_folder: true,
        };
        let listing = entries.map(|entries| entries.into_iter().chain([parent]).collect());
        picker.listing = listing.map_err(|error| cause_of(&error));
        self.wait.take_if(|wait| matches!(wait, Wait::Folder));
        self.show_picker(picker);
    }

    pub(super) fn take_preview(&mut self, path: &Path, record: Result<Box<Record>, ReadError>) {
        if let Some(Dialog::Picker(picker)) = &mut self.dialog
            && picker.previewed.as_deref() == Some(path)
        {
            picker.preview = Some(record);
        }
    }
}
