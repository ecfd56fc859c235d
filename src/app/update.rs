//! Where each event goes.

use std::time::Duration;

use super::state::Wait;
use super::{App, Code, Command, Effect, Event, Reply, Screen, Target};

const PATIENCE: Duration = Duration::from_millis(300);

impl App {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Clock(now) => {
                self.now = now;
                self.end_sprint_on_time();
            }
            Event::Reply(reply) => self.receive(*reply),
            input => self.held.push_back(input),
        }
        self.give_up_if_interrupted();
        self.follow_board();
        while self.wait.is_none()
            && !self.is_quitting()
            && let Some(input) = self.held.pop_front()
        {
            self.take_input(input);
            self.follow_board();
        }
        std::mem::take(&mut self.effects)
    }

    /// When the screen will next change with no input. None means that the program may sleep.
    pub fn wake_at(&self) -> Option<Duration> {
        if let Some(end) = self.patience_ends().filter(|&end| end > self.now) {
            return Some(end);
        }
        let left = self
            .practice
            .sprint_left(self.now)
            .filter(|_| matches!(self.screen, Screen::Practice))?;
        Some(self.now + Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1))
    }

    /// Reading a pipe or a dead mount may never end, and the user must be able to get out.
    fn give_up_if_interrupted(&mut self) {
        let is_interrupt = |input: &Event| matches!(input, Event::Key(key) if key.code == Code::Esc || (key.ctrl && key.code == Code::Char('c')));
        if self.patience_ends().is_some_and(|end| end <= self.now)
            && let Some(last) = self.held.iter().rposition(is_interrupt)
        {
            self.wait = None;
            self.held.drain(..last);
        }
    }

    /// Until then, an Esc is taken to be typed ahead, for whatever comes after the wait.
    fn patience_ends(&self) -> Option<Duration> {
        let can_hang = matches!(
            self.wait,
            Some(Wait::File(..) | Wait::Folder | Wait::Puzzle)
        );
        can_hang.then_some(self.last_input + PATIENCE)
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Quit))
    }

    fn follow_board(&mut self) {
        self.ask_for_verdict();
        self.keep_unsaved_work();
    }

    fn take_input(&mut self, input: Event) {
        let input = match input {
            Event::Click(Target::Key(key)) => Event::Key(key),
            other => other,
        };
        self.notice = None;
        self.last_input = self.now;
        self.drop_warning_once_read();
        if let Some(dialog) = self.dialog.take() {
            return self.dialog_input(dialog, input);
        }
        let is_taken = match self.screen {
            Screen::Editor => return self.editor_input(input),
            Screen::Watch(_) => self.watch_input(&input),
            Screen::Practice => self.practice_input(&input),
        };
        if let Some(command @ (Command::Help | Command::Quit)) =
            self.command_of(&input).filter(|_| !is_taken)
        {
            self.run(command);
        }
    }

    pub(super) fn command_of(&self, input: &Event) -> Option<Command> {
        match *input {
            Event::Key(key) => self.keymap.command(key),
            Event::Click(Target::Command(command)) => Some(command),
            _ => None,
        }
    }

    fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Verdict(givens, report) => self.take_verdict(&givens, report),
            Reply::Aid(givens, aid) => self.take_aid(&givens, aid),
            Reply::File(path, loaded) => self.take_file(&path, loaded),
            Reply::Folder(path, entries) => self.take_folder(&path, entries),
            Reply::Preview(path, record) => self.take_preview(&path, record),
            Reply::Puzzle(givens, difficulty) => self.take_puzzle(givens, difficulty),
            Reply::Saved(job, saved) => self.take_saved(*job, saved),
            Reply::Printed(job, printed) => self.take_printed(*job, printed),
            Reply::Work(offer) => self.take_work(offer),
            Reply::History(history) => self.take_history(history),
            Reply::StateFailed(error) => self.warn_of_state_folder(&error),
        }
    }
}
