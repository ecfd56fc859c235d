//! The board in view as a text or a link to pass on.

use crate::app::component::{Component, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::{Viewport, picked, rows_moved, stepped};
use crate::app::request::Effect;
use crate::format::{Format, Record};

pub struct Share {
    pub offers: [Offer; 4],
    pub selected: usize,
    pub viewport: Viewport,
}

pub struct Offer {
    pub name: &'static str,
    pub detail: &'static str,
    pub text: String,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Copy,
    Close,
}

impl Share {
    pub(in crate::app) fn new(record: &Record) -> Self {
        let offer = |name, detail, format: Format, record: &Record| Offer {
            name,
            detail,
            text: format.write(record).trim_end().to_string(),
        };
        Self {
            offers: [
                offer("Puzzle as text", "81 cells", Format::Line, record),
                offer("Puzzle as a link", "SudokuPad", Format::SudokuPad, record),
                offer("Position as text", "for ninefold", Format::Jsonl, record),
                offer(
                    "Position as a link",
                    "SudokuWiki",
                    Format::SudokuWiki,
                    record,
                ),
            ],
            selected: 0,
            viewport: Viewport::default(),
        }
    }

    fn table() -> Table<KeyAction> {
        Table::new()
            .mention("↑↓", "choose")
            .offer(Code::Enter, "copy", KeyAction::Copy)
            .offer(Code::Esc, "close", KeyAction::Close)
    }
}

impl Component for Share {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match Self::table().action(input, &context.keymap) {
            Some(KeyAction::Copy) => {
                let offer = &self.offers[self.selected];
                context.effects.push(Effect::Copy(offer.text.clone()));
                context.confirm(format!("Copied the {}", offer.name.to_lowercase()));
                Outcome::Close
            }
            Some(KeyAction::Close) => Outcome::Close,
            None => {
                let count = self.offers.len();
                let picked = picked(input, count);
                let rows = rows_moved(input, &context.keymap).unwrap_or(0);
                self.selected = picked.unwrap_or(stepped(self.selected, rows, count));
                Outcome::Taken
            }
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        Self::table().key_hints(&context.keymap)
    }
}
