//! The policy for input: when it is acted on, and how to let through only what the user can have meant.
//!
//! [`Intake`] holds input while a reply will decide what it means. It also judges each burst that
//! `terminal/keyboard.rs` has gathered: bunched typing is acted on key by key, a board is pasted, and
//! anything else is dropped with a message.

use std::collections::VecDeque;
use std::time::Duration;

use super::component::{Escape, InputMode};
use super::context::{Context, DropReason};
use super::input::{AppCommand, Code, Command, Group, Input, Key, Keymap, dropped};
use super::stack::{InputSource, Stack};
use crate::board::Cell;
use crate::document::{Direction, SourceFile};
use crate::editor::Mode;
use crate::format::ReadErrorKind;
use crate::format::record::Kind;

/// For this long, an Esc during a wait is taken to be typed ahead, for whatever comes after it.
const BEFORE_CANCELLING: Duration = Duration::from_millis(300);
/// For this long, a Ctrl+C after a save is taken to mean "and then quit".
const BEFORE_INTERRUPTING: Duration = Duration::from_secs(1);
/// A burst this short is typing whatever its keys, such as `g12` and Enter.
const LONGEST_ROLL: usize = 4;

#[derive(Default)]
pub struct Intake {
    waiting: VecDeque<Queued>,
    frames_drawn: u64,
    /// The first frame to show the top layer as it now is. None until that is drawn.
    shown_in: Option<u64>,
    /// The time at which input was last acted on.
    last_input: Duration,
    /// The cursor before the last key, and whether that key edited the board. If the key turns out to
    /// have begun a paste, it is taken back.
    last_key: Option<(Cell, bool)>,
}

struct Queued {
    input: Input,
    /// How many frames had been drawn when the input came. It can answer no later question.
    frame: u64,
    source: InputSource,
}

enum BurstKind {
    Typing,
    /// The burst holds a board, a damaged one or a path, or is several lines for a text field.
    Paste,
    Neither,
}

impl Intake {
    pub fn push(&mut self, input: Input) {
        self.waiting.push_back(Queued {
            input,
            frame: self.frames_drawn,
            source: InputSource::Deliberate,
        });
    }

    pub fn note_drawn(&mut self) {
        self.frames_drawn += 1;
        self.shown_in.get_or_insert(self.frames_drawn);
    }

    /// The time from which a key may end the present wait. A pipe or a dead mount may never answer.
    pub fn escape_opens_at(&self, stack: &Stack) -> Option<Duration> {
        match stack.top().wait()?.escape {
            Escape::NotNeeded => None,
            Escape::Cancel => Some(self.last_input + BEFORE_CANCELLING),
            Escape::Interrupt => Some(self.last_input + BEFORE_INTERRUPTING),
        }
    }

    /// Acts on one input. False if none can be taken now.
    pub fn take_next(&mut self, stack: &mut Stack) -> bool {
        if std::mem::take(&mut stack.top_has_changed) {
            self.shown_in = None;
        }
        let can_escape = self
            .escape_opens_at(stack)
            .is_some_and(|time| time <= stack.context.now);
        let next = match stack.top().wait().map(|wait| wait.escape) {
            None => self.waiting.pop_front(),
            Some(Escape::Cancel) if can_escape => self.pop_cancel(&mut stack.context),
            Some(Escape::Interrupt) if can_escape => self.pop_interrupt(),
            Some(_) => None,
        };
        let Some(queued) = next else { return false };
        self.last_input = stack.context.now;
        self.take(queued, stack);
        true
    }

    /// Gives up a wait for the disk, so that the keys behind it still reach the document. They start no
    /// save. False if there is no such wait.
    pub fn stop_waiting(&mut self, stack: &mut Stack) -> bool {
        for queued in &mut self.waiting {
            queued.source = InputSource::FromBurst;
        }
        let is_waiting = stack
            .top()
            .wait()
            .is_some_and(|wait| wait.escape == Escape::Interrupt);
        if is_waiting {
            stack.take_input(&Input::Key(Code::Esc.into()), InputSource::Deliberate);
        }
        is_waiting
    }

    /// Takes out the last Esc or Ctrl+C. The keys before it were meant for what it cancels.
    fn pop_cancel(&mut self, context: &mut Context) -> Option<Queued> {
        let is_esc = |queued: &Queued| queued.input.key().is_some_and(|key| key.code == Code::Esc);
        let last = self
            .waiting
            .iter()
            .rposition(|queued| is_ctrl_c(queued) || is_esc(queued))?;
        self.drop_first(last, DropReason::Cancelled, context);
        self.waiting.pop_front()
    }

    /// Takes out Ctrl+C. It ends the wait and no more, however often an impatient user has pressed it.
    fn pop_interrupt(&mut self) -> Option<Queued> {
        let frame = self.waiting.iter().find(|queued| is_ctrl_c(queued))?.frame;
        self.waiting.retain(|queued| !is_ctrl_c(queued));
        Some(Queued {
            input: Input::Key(Code::Esc.into()),
            frame,
            source: InputSource::Deliberate,
        })
    }

    fn drop_first(&mut self, count: usize, reason: DropReason, context: &mut Context) {
        let text: String = self
            .waiting
            .drain(..count)
            .filter_map(|queued| queued.input.key()?.text())
            .collect();
        context.dropped.note_text(reason, &text);
    }

    fn take(&mut self, queued: Queued, stack: &mut Stack) {
        let mode = stack.top().input_mode();
        let context = &mut stack.context;
        let input = match (queued.input, mode) {
            (
                Input::Burst {
                    text,
                    is_first_taken,
                },
                _,
            ) => {
                return self.take_burst(text, is_first_taken.into(), queued.frame, stack);
            }
            (Input::Key(key), InputMode::Commands | InputMode::Digits) => {
                Input::Key(context.keymap.as_on_a_board(key))
            }
            (input, _) => input,
        };
        let key = input.key();
        let backs_out = key.is_some_and(|key| key.code == Code::Esc || key.ctrl);
        let came_unseen = self.shown_in.is_none_or(|shown| queued.frame < shown);
        let would_commit = mode == InputMode::Answer
            || (mode == InputMode::NameToWrite && key == Some(Code::Enter.into()));
        if queued.source == InputSource::FromBurst && would_commit {
            let name = key.map_or("a paste".into(), |key| key.to_string());
            context.dropped.note(DropReason::InABurst, name);
            let rest = self
                .waiting
                .iter()
                .take_while(|next| next.source == queued.source);
            self.drop_first(rest.count(), DropReason::InABurst, context);
        } else if mode == InputMode::Answer && came_unseen && !backs_out {
            if let Some(key) = key {
                context
                    .dropped
                    .note(DropReason::BeforeTheQuestion, key.to_string());
            }
        } else {
            let (cursor, revision) = (
                context.editor.cursor(),
                context.editor.document().revision(),
            );
            stack.take_input(&input, queued.source);
            let has_edited = stack.context.editor.document().revision() != revision;
            self.last_key = Some((cursor, has_edited));
        }
    }

    /// The first `taken` characters of `text` have been acted on already.
    fn take_burst(&mut self, mut text: String, taken: usize, frame: u64, stack: &mut Stack) {
        let mode = stack.top().input_mode();
        let kind = kind_of_burst(&text, taken, mode, &stack.context);
        let is_on_board = stack.layers().is_empty();
        if matches!(kind, BurstKind::Typing) {
            for character in text[taken..].chars().rev() {
                let input = Input::Key(Key::typing(character));
                self.waiting.push_front(Queued {
                    input,
                    frame,
                    source: InputSource::FromBurst,
                });
            }
            return;
        } else if is_on_board {
            let editor = &mut stack.context.editor;
            if let Some((cursor, has_edited)) = self.last_key.take().filter(|_| taken > 0) {
                if has_edited {
                    editor.undo_or_redo(Direction::Undo);
                }
                editor.move_to(cursor);
            }
            stack.follow_board();
            stack.autosave.pass_over_changes(&stack.context.editor);
        } else {
            text.drain(..taken);
        }
        if matches!(kind, BurstKind::Paste) && (is_on_board || mode.is_text()) {
            stack.take_input(&Input::Paste(text), InputSource::FromBurst);
        } else {
            stack.context.dropped.note_text(DropReason::InABurst, &text);
        }
    }
}

fn is_ctrl_c(queued: &Queued) -> bool {
    queued
        .input
        .key()
        .is_some_and(|key| key.ctrl && key.code == Code::Char('c'))
}

fn kind_of_burst(text: &str, taken: usize, mode: InputMode, context: &Context) -> BurstKind {
    let rest = &text[taken..];
    if text.len() > LONGEST_ROLL && !mode.is_text() && dropped(text).is_some() {
        return BurstKind::Paste;
    }
    if mode.is_text() {
        let has_lines = rest.trim_end_matches('\n').contains('\n');
        return if has_lines {
            BurstKind::Paste
        } else {
            BurstKind::Typing
        };
    }
    // A few keys in a hurry may happen to be a small board.
    let is_small = |boards: &SourceFile| {
        !text.contains('\n') && boards.get(0).is_ok_and(|first| first.kind == Kind::Small)
    };
    match SourceFile::read(text.into()) {
        Ok(boards) if is_small(&boards) && looks_typed(rest, &context.keymap) => BurstKind::Typing,
        Ok(_) if is_typed_in_full(text, taken, context) => BurstKind::Typing,
        Err(_) if looks_typed(rest, &context.keymap) => BurstKind::Typing,
        Err(error) if error.kind() == ReadErrorKind::NoBoard => BurstKind::Neither,
        _ => BurstKind::Paste,
    }
}

/// A key for each cell of an empty board gives the same board either way, and typing may go on after them.
fn is_typed_in_full(text: &str, taken: usize, context: &Context) -> bool {
    let editor = &context.editor;
    let is_plain =
        editor.mode() == Mode::Givens && editor.pencil.is_none() && context.settings.auto_advance;
    let rules = editor.rules();
    let is_untyped =
        |cell: Cell| rules.position_of(cell) < taken || editor.board().digits()[cell].is_none();
    is_plain
        && rules.position_of(editor.cursor()) == taken
        && rules.cells().iter().all(is_untyped)
        && rules.parse_grid(text).is_some()
}

/// Prose soon has a letter that is no way to move or to fill in a cell.
fn looks_typed(text: &str, keymap: &Keymap) -> bool {
    let key_of = |character| keymap.as_on_a_board(Key::typing(character));
    let keys: Vec<Key> = text.chars().map(key_of).collect();
    // A keypad's comma is a blank. Beside another blank or a line end, it parts the fields of a sheet.
    let is_sheet = text.contains(',') && text.contains(['.', '0', ' ', '\n']);
    let is_routine = |key: &Key| {
        let group = keymap.command(*key).map(Command::group);
        key.digit().is_some() || matches!(group, Some(Group::Moving | Group::Typing))
    };
    let is_held = keys.iter().all(|key| *key == keys[0]);
    let is_named_command = keymap.command(keys[0]) == Some(AppCommand::Search.into())
        && Command::all().any(|command| {
            text.trim_end()
                .get(1..)
                .is_some_and(|name| command.name().starts_with(name))
        });
    keys.len() <= LONGEST_ROLL
        || is_held
        || is_named_command
        || (!is_sheet && keys.iter().all(is_routine))
}
