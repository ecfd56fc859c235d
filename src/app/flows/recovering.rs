//! This flow takes back what an earlier run has left. When a file opens, that is the user's place in it and
//! any unsaved work, and for a picture its game. On request it lists all the work that can be recovered.

use super::FlowWindow;
use crate::app::component::{Action, Component, InputMode, Intent, Outcome, Wait};
use crate::app::context::{Context, Tone};
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};
use crate::app::parts::{Question, RecoveryList, Viewport, rows_moved, stepped};
use crate::app::request::{Fetch, Reply, Store};
use crate::app::words::{ago, count_of};
use crate::document::Progress;
use crate::format::Record;
use crate::store::recent::Bookmark;
use crate::store::{CopyStatus, DAYS_DISCARDED, RecoverableWork};

pub enum Recovering {
    Looking(RecoveryTrigger),
    Offering(Question, RecoverableWork),
    /// The games of a picture or PDF are being looked for, and are then offered.
    LookingForGames,
    OfferingGames(Question, Vec<Record>),
    Choosing(RecoveryList),
    Reading(RecoverableWork),
}

/// Why kept work is being looked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RecoveryTrigger {
    Opening,
    /// A file is opening that is to be at the cell where it was left.
    Continuing,
    Asked,
}

#[derive(Clone, Copy)]
enum Answer {
    Recover,
    Later,
    Discard,
}

impl Recovering {
    pub(in crate::app) fn look(trigger: RecoveryTrigger, context: &mut Context) -> Self {
        context.request(Store::ListRecoverable(Bookmark::of(&context.editor)));
        Self::Looking(trigger)
    }

    pub(in crate::app) fn read(work: RecoverableWork, context: &mut Context) -> Self {
        context.request(Fetch::Recover(work.clone()));
        Self::Reading(work)
    }

    pub fn window(&self) -> FlowWindow<'_> {
        match self {
            Self::Looking(..) | Self::LookingForGames | Self::Reading(..) => FlowWindow::Nothing,
            Self::Offering(question, _) | Self::OfferingGames(question, _) => {
                FlowWindow::Question(question)
            }
            Self::Choosing(list) => FlowWindow::RecoveryList(list),
        }
    }

    fn chosen(&self) -> Option<&RecoverableWork> {
        match self {
            Self::Looking(..)
            | Self::LookingForGames
            | Self::OfferingGames(..)
            | Self::Reading(..) => None,
            Self::Offering(_, work) => Some(work),
            Self::Choosing(list) => list.items.get(list.selected),
        }
    }

    fn table(&self) -> Table<Answer> {
        if matches!(self, Self::OfferingGames(..)) {
            return Table::new()
                .offer(Code::Enter, "continue", Answer::Recover)
                .offer(Code::Esc, "start afresh", Answer::Later);
        }
        let is_list = matches!(self, Self::Choosing(_));
        let table = if is_list {
            Table::new().mention("↑↓", "choose")
        } else {
            Table::new()
        };
        let table = table.offer(Code::Enter, "recover", Answer::Recover).offer(
            Code::Esc,
            if is_list { "close" } else { "later" },
            Answer::Later,
        );
        match self.chosen() {
            Some(work) if work.status == CopyStatus::Unsaved => {
                table.offer('D', "discard", Answer::Discard)
            }
            _ => table,
        }
    }

    fn show_list(&mut self, items: Vec<RecoverableWork>, context: &mut Context) -> Outcome {
        if items.is_empty() {
            context.tell("There is no unsaved work to recover");
            return Outcome::Close;
        }
        *self = Self::Choosing(RecoveryList {
            items,
            selected: 0,
            viewport: Viewport::default(),
        });
        Outcome::Taken
    }

    /// With no file, work is only mentioned, so that typing can begin at once.
    fn offer(&mut self, items: Vec<RecoverableWork>, context: &mut Context) -> Outcome {
        let document = context.editor.document();
        let mut unsaved = items
            .into_iter()
            .filter(|work| work.status == CopyStatus::Unsaved);
        let Some(origin) = document.origin() else {
            if let Some(work) = unsaved.next() {
                let text = format!(
                    "Press {} to recover unsaved work from {}.",
                    context.how(AppCommand::Recover),
                    ago(work.age)
                );
                context.also_say(Tone::Warning, &text);
            }
            let Some(import) = context.editor.imported_from.clone() else {
                return Outcome::Close;
            };
            context.request(Store::ListGamesOn(import));
            *self = Self::LookingForGames;
            return Outcome::Taken;
        };
        let Some(work) = unsaved.find(|work| work.file() == Some(&origin.resolved)) else {
            return Outcome::Close;
        };
        // The run ended between its save and the removal of its copy.
        if work.is_saved_in(document.entries().source()) {
            context.request(Store::Discard(work.path));
            return Outcome::Close;
        }
        let age = ago(work.age);
        let text = if work.is_of_unfinished_save() {
            format!(
                "A save was cut short {age}, and may have damaged this file. Do you want to recover all its boards?"
            )
        } else {
            let boards = count_of(work.board_count(), "board");
            let changed = if work.file_has_changed(origin) {
                "The file has changed since. "
            } else {
                ""
            };
            format!("Unsaved work on {boards} was left {age}. {changed}Do you want to recover it?")
        };
        *self = Self::Offering(
            Question {
                title: "Recover",
                text,
            },
            work,
        );
        Outcome::Taken
    }

    fn offer_games(&mut self, mut games: Vec<Record>, context: &Context) -> Outcome {
        // The picture may have been replaced by another of the same name.
        games.retain(|game| context.editor.position_of(game, true).is_some());
        let is_unfinished = |game: &Record| Progress::of(game).is_unsolved();
        // The last to be put back is the one that shows.
        games.sort_by_key(is_unfinished);
        let name = context.document_name();
        let text = match games.iter().filter(|game| is_unfinished(game)).count() {
            0 => return Outcome::Close,
            1 => format!("You have a game in progress on {name}. Do you want to continue it?"),
            count => format!(
                "You have {count} games in progress on {name}. Do you want to continue them?"
            ),
        };
        *self = Self::OfferingGames(
            Question {
                title: "Continue",
                text,
            },
            games,
        );
        Outcome::Taken
    }
}

impl Component for Recovering {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let answer = self.table().action(input, &context.keymap);
        if let (Self::OfferingGames(_, games), Some(answer)) = (&mut *self, answer) {
            return match answer {
                Answer::Recover => Outcome::CloseAnd(Action::ResumeOnImport(std::mem::take(games))),
                Answer::Later | Answer::Discard => Outcome::Close,
            };
        }
        let Some(work) = self.chosen().cloned() else {
            return Outcome::Ignored;
        };
        let how = context.how(AppCommand::Recover);
        match (answer, self) {
            (Some(Answer::Recover), _) => {
                return Outcome::CloseAnd(Action::Leave(Intent::Recover(work)));
            }
            (Some(Answer::Later), Self::Choosing(_)) => {}
            (Some(Answer::Later), _) => {
                context.tell(format!("Kept for later: {how} brings it back"))
            }
            (Some(Answer::Discard), this) => {
                context.request(Store::Discard(work.path));
                if matches!(this, Self::Choosing(_)) {
                    *this = Self::look(RecoveryTrigger::Asked, context);
                    return Outcome::Taken;
                }
                context.tell(format!(
                    "Discarded. For {DAYS_DISCARDED} days, {how} can still bring it back."
                ));
            }
            (None, Self::Choosing(list)) => {
                if input.clicked_item() == Some(list.selected) {
                    return Outcome::CloseAnd(Action::Leave(Intent::Recover(work)));
                }
                let rows = rows_moved(input, &context.keymap).unwrap_or(0);
                list.selected = stepped(
                    input.clicked_item().unwrap_or(list.selected),
                    rows,
                    list.items.len(),
                );
                return Outcome::Taken;
            }
            (None, _) => return Outcome::Ignored,
        }
        Outcome::Close
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Answer
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match (&*self, reply) {
            (Self::Looking(RecoveryTrigger::Asked), Reply::Recoverable(items, _)) => {
                self.show_list(items, context)
            }
            (Self::Looking(trigger), Reply::Recoverable(items, bookmark)) => {
                let editor = &mut context.editor;
                // A picture opens at its first doubt.
                if let Some(bookmark) = bookmark.filter(|_| !editor.document().has_doubts())
                    && bookmark.turn_to_board(editor)
                    && *trigger == RecoveryTrigger::Continuing
                {
                    bookmark.return_to_cell(editor);
                }
                context.remember_place();
                self.offer(items, context)
            }
            (Self::LookingForGames, Reply::GamesOnImport(games)) => {
                self.offer_games(games, context)
            }
            (Self::Reading(work), Reply::Recovered(recovered)) => {
                Outcome::CloseAnd(Action::Adopt(recovered, work.clone()))
            }
            _ => Outcome::Ignored,
        }
    }

    fn wait(&self) -> Option<Wait> {
        match self {
            Self::Looking(..) | Self::LookingForGames => Some(Wait::default()),
            Self::Reading(..) => Some(Wait::cancellable("Recovering")),
            Self::Offering(..) | Self::OfferingGames(..) | Self::Choosing(_) => None,
        }
    }
}
