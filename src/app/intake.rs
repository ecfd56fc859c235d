//! The app as the world sees it: events in, effects out. It decides when input is acted on, and lets
//! through only what the user can have meant.

use std::time::Duration;

use super::bursts::{self, Reading, Reason, RecentKeys};
use super::component::{Escape, InputMode};
use super::context::Context;
use super::input::{Code, Input};
use super::queue::{Queue, Queued};
use super::request::{Effect, Event};
use super::screens::Editing;
use super::stack::{InputSource, Stack, Start};
use crate::editor::Editor;

/// For this long, an Esc during a wait is taken to be typed ahead, for whatever comes after it.
const PATIENCE: Duration = Duration::from_millis(300);
/// For this long, a Ctrl+C after a save is taken to mean "and then quit".
const PATIENCE_WITH_A_SAVE: Duration = Duration::from_secs(1);

pub struct App {
    stack: Stack,
    queue: Queue,
    recent_keys: RecentKeys,
    /// When input was last acted on.
    last_input: Duration,
    /// The first frame to show the top layer as it now is. None until that is drawn.
    shown_in: Option<u64>,
}

impl App {
    /// The first effects come with the first event.
    pub fn new(start: Start) -> Self {
        Self {
            stack: Stack::new(start),
            queue: Queue::default(),
            recent_keys: RecentKeys::default(),
            last_input: Duration::ZERO,
            shown_in: None,
        }
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The editor's screen, whatever lies over it.
    pub fn editing(&self) -> &Editing {
        self.stack.editing()
    }

    pub fn context(&self) -> &Context {
        &self.stack.context
    }

    pub fn editor(&self) -> &Editor {
        &self.context().editor
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Input(input) => self.queue.push(input),
            Event::Reply(id, reply) => self.stack.deliver(id, *reply),
            Event::Clock(now) => self.stack.tick(now),
            Event::Ending => self.stop_waiting(),
        }
        while !self.stack.has_quit {
            self.stack.follow_document();
            if std::mem::take(&mut self.stack.top_has_changed) {
                self.shown_in = None;
            }
            if !self.take_next_input() {
                break;
            }
        }
        self.stack.dropped.report(&mut self.stack.context);
        std::mem::take(&mut self.stack.context.effects)
    }

    /// The screen now shows the app as it is.
    pub fn note_drawn(&mut self) {
        self.queue.frames_drawn += 1;
        self.shown_in.get_or_insert(self.queue.frames_drawn);
    }

    /// Whether input is being held until a reply comes.
    pub fn is_waiting(&self) -> bool {
        self.stack.top().wait().is_some()
    }

    /// When the screen will next change with no input. None means that the program may sleep.
    pub fn wake_at(&self) -> Option<Duration> {
        let patience = self.patience_ends().filter(|&end| end > self.context().now);
        patience.into_iter().chain(self.stack.wake_at()).min()
    }

    fn patience_ends(&self) -> Option<Duration> {
        match self.stack.top().wait()?.escape {
            Escape::NotNeeded => None,
            Escape::Cancel => Some(self.last_input + PATIENCE),
            Escape::Interrupt => Some(self.last_input + PATIENCE_WITH_A_SAVE),
        }
    }

    /// False if none can be taken now.
    fn take_next_input(&mut self) -> bool {
        let next = match self.stack.top().wait() {
            None => self.queue.pop(),
            // A pipe or a dead mount may never answer, and the user must be able to get out.
            Some(wait)
                if self
                    .patience_ends()
                    .is_some_and(|end| end <= self.context().now) =>
            {
                self.queue.pop_escape(wait.escape, &mut self.stack.dropped)
            }
            Some(_) => None,
        };
        let Some(queued) = next else { return false };
        self.last_input = self.context().now;
        self.take(queued);
        true
    }

    /// Gives up a save, so that the keys behind it still reach the document. They start no other.
    fn stop_waiting(&mut self) {
        self.queue.mark_all_as_burst();
        if self
            .stack
            .top()
            .wait()
            .is_some_and(|wait| wait.escape == Escape::Interrupt)
        {
            self.stack
                .take_input(&Input::Key(Code::Esc.into()), InputSource::Deliberate);
        }
    }

    fn take(
        &mut self,
        Queued {
            input,
            frame,
            source,
        }: Queued,
    ) {
        let input_mode = self.stack.top().input_mode();
        let input = match (input, input_mode) {
            (Input::Key(key), InputMode::Commands | InputMode::Digits) => {
                Input::Key(self.context().keymap.as_on_a_board(key))
            }
            (input, _) => input,
        };
        let key = input.key();
        let backs_out = key.is_some_and(|key| key.code == Code::Esc || key.ctrl);
        let is_blind = input_mode == InputMode::Answer
            && self.shown_in.is_none_or(|shown| frame < shown)
            && !backs_out;
        let would_commit = match input_mode {
            InputMode::Answer => true,
            InputMode::NameToWrite => key == Some(Code::Enter.into()),
            InputMode::Commands | InputMode::Text | InputMode::Digits => false,
        };
        if let Input::Burst { text, taken } = input {
            self.take_burst(text, taken, frame);
        } else if source == InputSource::FromBurst && would_commit {
            let dropped = &mut self.stack.dropped;
            dropped.note(
                Reason::InABurst,
                key.map_or("a paste".into(), |key| key.to_string()),
            );
            dropped.note_text(Reason::InABurst, &self.queue.drop_burst());
        } else if is_blind {
            if let Some(key) = key {
                self.stack
                    .dropped
                    .note(Reason::BeforeTheQuestion, key.to_string());
            }
        } else {
            let (cursor, revision) = (self.editor().cursor(), self.editor().document().revision());
            self.stack.take_input(&input, source);
            self.recent_keys
                .note(cursor, self.editor().document().revision() != revision);
        }
    }

    fn take_burst(&mut self, mut text: String, taken: usize, frame: u64) {
        let input_mode = self.stack.top().input_mode();
        let reading = bursts::read(&text, taken, input_mode, self.context());
        let is_on_board = self.stack.layers().is_empty();
        if matches!(reading, Reading::Typing) {
            return self.queue.push_as_keys(&text[taken..], frame);
        } else if is_on_board {
            self.recent_keys.take_back(taken, &mut self.stack.context);
            self.stack
                .autosave
                .pass_over_changes(&self.stack.context.editor);
        } else {
            text.drain(..taken);
        }
        if matches!(reading, Reading::Paste) && (is_on_board || input_mode.is_text()) {
            self.stack
                .take_input(&Input::Paste(text), InputSource::FromBurst);
        } else {
            self.stack.dropped.note_text(Reason::InABurst, &text);
        }
    }
}
