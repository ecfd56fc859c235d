//! A puzzle is known again by its givens and its rules, even after its file has changed.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::format::{RuleFields, write_json};

/// The 81 cells of the givens, and then the fields of any other rules than the classic.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
pub struct PuzzleName(String);

impl PuzzleName {
    pub fn of(board: &Board) -> Self {
        let mut text = board.givens().to_ascii().to_vec();
        if !board.rules().is_classic() {
            write_json(&mut text, &RuleFields::of(board.rules()));
        }
        Self(String::from_utf8(text).unwrap_or_default())
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}
