//! What the stack does for each command and action that opens a layer or replaces the document.

use super::component::{Action, Intent, KindPurpose};
use super::context::{DropReason, Tone};
use super::dialogs::{
    BoardList, DigitPrompt, GameList, Help, KindChoice, LineEntry, Menu, Palette, PrintSetup,
    Results, Share,
};
use super::flows::{
    Continuing, Destination, Filling, Finishing, Leaving, Opening, Recovering, RecoveryTrigger,
    Revealing, Reviewing, Saving, greeting, report_damage,
};
use super::input::{AppCommand, Command, EditCommand};
use super::request::{Effect, Pages, PuzzleKind, Store};
use super::screens::{Aid, Pause, ReviewScreen, Watch, edits};
use super::stack::{InputSource, Layer, Stack};
use super::words::ago;
use crate::drill::{RoundKind, TechniqueSet};
use crate::editor::Editor;
use crate::format::Label;
use crate::store::LoadedFrom;
use crate::store::recent::{Present, Recent};
use crate::store::{Loaded, RecoverableWork, Recovered};

impl Stack {
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Run(command) => {
                let screens = self.layers.iter().take_while(|layer| layer.is_screen());
                self.close_from(screens.count());
                self.dispatch(command);
            }
            Action::OfferChanges => self.show(|context| Menu::for_changing(&context.editor)),
            Action::Leave(intent) => self.leave(intent),
            Action::SaveThen(intent) => self.show(|context| Saving::save(Some(intent), context)),
            Action::SaveUnder(name, then) => {
                self.show(|context| Saving::save_under(&name, then, context))
            }
            Action::Proceed(intent) => self.proceed(intent),
            Action::Add(intent) => self.add(intent),
            Action::Adopt(recovered, work) => self.adopt(*recovered, work),
            Action::Resume(editor, game) => {
                let age = self.context.now.saturating_sub(game.last_played);
                self.context.tell(format!("As you left it {}.", ago(age)));
                self.replace_document(*editor);
            }
            Action::ResumeOnImport(games) => {
                self.context.leave_game();
                for game in &games {
                    self.context.editor.resume(game, true);
                }
                self.editing.check_doubts(&mut self.context);
            }
            Action::Open(loaded) => self.open(loaded, RecoveryTrigger::Opening),
            Action::Continue(loaded) => self.open(loaded, RecoveryTrigger::Continuing),
            Action::Join(loaded) => self.join(&loaded),
            Action::Finish(difficulty) => {
                self.show(|context| Finishing::start(difficulty, context))
            }
            Action::ChooseKind(kind, purpose) => self.show(|_| KindChoice::new(kind, purpose)),
            Action::SetKind { kind, to_draw } => {
                self.editing.set_kind(kind, to_draw, &mut self.context)
            }
            Action::OfferGrades { kind, is_added } => {
                self.show(|_| Menu::new_puzzles(kind, None, is_added))
            }
            Action::PractiseKind(kind) => {
                if let Some(Layer::Practice(practice)) = self.layers.last_mut() {
                    practice.menu.use_kind(kind, &mut self.context);
                }
            }
            Action::Practise(round) => self.enter_practice(Some(round)),
            Action::Review(listed) => {
                let depth = self.layers.len() + 1;
                if let Some(flow) =
                    self.on_behalf_of(depth, |stack| Reviewing::start(listed, &mut stack.context))
                {
                    self.show(|_| flow);
                }
            }
            Action::ShowReview(review, attempt, games) => {
                self.context.stop_timer();
                self.show(|_| ReviewScreen::new(*review, attempt, &games));
            }
            Action::PickPracticeFile => {
                self.show(|context| Opening::file(Destination::Practice, context))
            }
            Action::Fill(pattern, grade) => {
                self.show(|context| Filling::start(pattern, grade, context))
            }
            Action::SetUpPrinting(pages) => self.show(|context| PrintSetup::new(pages, context)),
            Action::Print(printing, scope) => {
                self.show(|context| Saving::print(printing, scope, context))
            }
            Action::PractiseOn(path, boards) => {
                if let Some(Layer::Practice(practice)) = self.layers.last_mut() {
                    practice.menu.use_file(path, &boards, &mut self.context);
                }
            }
        }
    }

    /// Passes a command to its handler, unless it may not come from a burst or in this mode.
    pub(super) fn dispatch(&mut self, command: Command) {
        match command {
            _ if self.source == InputSource::FromBurst && command.needs_deliberate_key() => {
                let keys = self.context.how(command);
                self.context.dropped.note(DropReason::InABurst, keys);
            }
            _ if self.context.needs_givens_mode(command) => {
                let tab = self.context.how(EditCommand::Mode);
                self.context.warn(format!(
                    "That is for setting a puzzle, in Givens mode. {tab} goes there."
                ));
            }
            Command::App(command) => self.run(command),
            Command::Edit(command) => self.editing.run(command, &mut self.context),
            Command::Aid(command) => self.on_behalf_of(0, |stack| {
                stack.editing.aids.run(command, &mut stack.context)
            }),
        }
    }

    fn run(&mut self, command: AppCommand) {
        match command {
            AppCommand::Quit | AppCommand::VimQuit => self.leave(Intent::Quit),
            AppCommand::VimExit
                if self.editor().document().origin().is_none()
                    && !self.editor().document().is_modified() =>
            {
                self.proceed(Intent::Quit)
            }
            AppCommand::VimWriteQuit | AppCommand::VimExit => {
                self.perform(Action::SaveThen(Intent::Quit))
            }
            AppCommand::VimDiscard => self.proceed(Intent::Quit),
            AppCommand::Continue => self.show(Continuing::look),
            AppCommand::New => self.leave(Intent::New),
            AppCommand::Open => self.leave(Intent::PickFile),
            AppCommand::Save | AppCommand::VimWrite => {
                self.show(|context| Saving::save(None, context))
            }
            AppCommand::SaveAs => self.show(|context| Saving::save_as(None, context)),
            AppCommand::Print => self.perform(Action::SetUpPrinting(Pages::Boards)),
            AppCommand::FillPattern => {
                if let Some(pattern) = Filling::pattern(&mut self.context) {
                    self.show(|context| Menu::for_filling(pattern, context.editor.rules().kind()));
                }
            }
            AppCommand::Recover => {
                self.show(|context| Recovering::look(RecoveryTrigger::Asked, context))
            }
            AppCommand::Share => {
                self.show(|context| Share::new(context.editor.document().record()))
            }
            AppCommand::SetterTools => self.show(|_| Menu::setter_tools()),
            AppCommand::Examples => self.show(|_| Menu::examples()),
            AppCommand::Generate | AppCommand::AddGenerated => self.show(|context| {
                Menu::new_puzzles(
                    context.editor.rules().kind(),
                    Some(context.today()),
                    command == AppCommand::AddGenerated,
                )
            }),
            AppCommand::Daily => {
                self.leave(Intent::Generate(PuzzleKind::Daily(self.context.today())))
            }
            AppCommand::Rules => {
                let own = self.editor().rules().kind();
                let offered = self
                    .editing
                    .fitting_variant(self.editor())
                    .and_then(|variant| own.with(variant).ok());
                self.perform(Action::ChooseKind(
                    offered.unwrap_or(own),
                    KindPurpose::Board,
                ));
            }
            AppCommand::Finish => {
                if self.editing.can_finish(&mut self.context) {
                    self.show(|context| Menu::for_finishing(&context.editor));
                }
            }
            AppCommand::Mark => self.show(|_| DigitPrompt::Mark),
            AppCommand::Colour => self.show(|_| DigitPrompt::Colour),
            AppCommand::Highlight => self.show(|_| DigitPrompt::Highlight),
            AppCommand::GoToCell => self.show(|_| DigitPrompt::Row),
            AppCommand::Timer if self.context.shows_timer() => self.show(Pause::begin),
            AppCommand::Timer => self.context.show_timer(),
            AppCommand::Games => self.show(GameList::read),
            AppCommand::ReviewGame => self.perform(Action::Review(None)),
            AppCommand::Results => self.show(Results::read),
            AppCommand::RevealCell | AppCommand::RevealSolution => {
                let context = &mut self.context;
                if let Some(solution) = self.editing.aids.solution_for(command.into(), context)
                    && let Some(question) = Revealing::ask(command, solution, context)
                {
                    self.show(|_| question);
                }
            }
            AppCommand::Relabel if self.editor().rules().is_killer() => self
                .context
                .tell("A killer's digits cannot be relabelled, since its sums would change."),
            AppCommand::Relabel => self.show(|_| LineEntry::relabelling()),
            AppCommand::GoToBoard => self.show(|_| LineEntry::board_number()),
            AppCommand::Boards => self.show(BoardList::new),

            AppCommand::AddFile => self.add(Intent::PickFile),
            AppCommand::Title => self.show(|context| LineEntry::label(Label::Title, context)),
            AppCommand::Author => self.show(|context| LineEntry::label(Label::Author, context)),
            AppCommand::Date => self.show(|context| LineEntry::label(Label::Date, context)),
            AppCommand::Search => self.show(|_| Palette::default()),
            AppCommand::Watch if !self.editor().rules().is_classic() => self
                .context
                .tell("The validator is shown step by step only on a classic board."),
            AppCommand::Watch => self.show(|context| Watch::new(context.editor.board().digits())),
            AppCommand::Practice => {
                let of_hint = self.editing.aid().and_then(Aid::named_technique);
                self.enter_practice(
                    of_hint.map(|technique| RoundKind::Techniques(TechniqueSet::One(technique))),
                );
            }
            AppCommand::Help => {
                let sections = self.top().help(&self.context);
                if !sections.is_empty() {
                    self.layers
                        .push(Help::new(sections, self.layers.is_empty()).into());
                }
            }
        }
    }

    pub(super) fn enter_practice(&mut self, round: Option<RoundKind>) {
        self.context.stop_timer();
        if let Some(mut practice) = self.practice.take() {
            self.show(|context| {
                practice.enter(round, context);
                Layer::Practice(practice)
            });
        }
    }

    fn leave(&mut self, intent: Intent) {
        if self.autosave.would_lose_work(self.editor()) {
            self.show(|context| Leaving::asking(intent, context));
        } else if self.editor().document().is_modified() {
            self.show(|context| Leaving::keeping(intent, context));
        } else {
            self.proceed(intent);
        }
    }

    fn proceed(&mut self, intent: Intent) {
        match intent {
            Intent::Quit => {
                self.autosave.end_document(&mut self.context);
                self.context.effects.push(Effect::Quit);
                self.has_quit = true;
            }
            Intent::New => self.replace_document(Editor::default()),
            Intent::PickFile => self.show(|context| Opening::file(Destination::Document, context)),
            Intent::OpenFile(paths) => {
                self.show(|context| Opening::first_of(paths, Destination::Document, context))
            }
            Intent::Continue(path) => {
                self.show(|context| Opening::path(path, Destination::Continued, context))
            }
            Intent::Generate(kind) => {
                self.show(|context| Opening::puzzle(kind, Destination::Document, context))
            }
            Intent::Show(boards, words) => {
                self.context.tell(words);
                self.replace_document(Editor::new(boards, None));
            }
            Intent::Recover(work) => self.show(|context| Recovering::read(work, context)),
            Intent::Resume(game) => self.show(|context| Continuing::open(game, context)),
        }
    }

    fn add(&mut self, intent: Intent) {
        match intent {
            Intent::PickFile => self.show(|context| Opening::file(Destination::List, context)),
            Intent::OpenFile(paths) => {
                self.show(|context| Opening::first_of(paths, Destination::List, context))
            }
            Intent::Generate(kind) => {
                self.show(|context| Opening::puzzle(kind, Destination::List, context))
            }
            Intent::Show(boards, words) => {
                self.join(&Loaded::unnamed(boards));
                self.context.also_say(Tone::Plain, &words);
            }
            Intent::Quit
            | Intent::New
            | Intent::Continue(_)
            | Intent::Recover(_)
            | Intent::Resume(_) => {}
        }
    }

    fn join(&mut self, loaded: &Loaded) {
        self.close_from(0);
        edits::join(loaded, &mut self.context);
        if matches!(loaded.from, LoadedFrom::Import(_)) {
            self.editing.check_picture(&mut self.context);
        }
    }

    pub(super) fn open(&mut self, loaded: Loaded, trigger: RecoveryTrigger) {
        if let Some(words) = greeting(&loaded, &self.context) {
            self.context.tell(words);
        }
        let is_imported = matches!(loaded.from, LoadedFrom::Import(_));
        self.replace_document(loaded.editor());
        if is_imported {
            self.editing.check_picture(&mut self.context);
        }
        self.show(|context| Recovering::look(trigger, context));
    }

    /// The old copy goes only once this run has its own.
    fn adopt(&mut self, recovered: Recovered, work: RecoverableWork) {
        let copy = work.path;
        self.replace_document(recovered.editor);
        self.autosave.follow(&mut self.context);
        if recovered.is_in_place {
            let (tone, caveat) = if recovered.file_is_newer {
                (
                    Tone::Warning,
                    "The file has newer work, so saving asks first.",
                )
            } else if self.editor().document().is_modified() {
                (Tone::Good, "It is not saved yet.")
            } else {
                (Tone::Good, "")
            };
            self.context
                .say(tone, format!("Recovered your work. {caveat}"));
            // With nothing unsaved, this run makes no copy that could take the old one's place.
            self.context
                .request(if self.autosave.needs_copy(&self.context.editor) {
                    Store::Supersede(copy)
                } else {
                    Store::Discard(copy)
                });
        } else {
            self.context
                .warn("Recovered into a new document: the file is gone, or lacks those boards.");
            self.context.request(Store::Discard(copy));
        }
    }

    fn replace_document(&mut self, editor: Editor) {
        self.close_from(0);
        self.autosave.end_document(&mut self.context);
        self.context.editor = editor;
        self.context.recent = Recent::default();
        self.context
            .request(Store::ListRecent(Present::of(self.editor())));
        self.editing.begin_document(&mut self.context);
        report_damage(&mut self.context);
    }
}
