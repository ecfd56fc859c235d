use crate::board::Board;
use crate::rules;

/// How far a board of a collection has been played.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Progress {
    New,
    Started,
    Solved,
    Damaged,
}

impl Progress {
    pub fn of(board: &Board) -> Self {
        if board.digits().is_full() && rules::is_valid(board.digits()) {
            Self::Solved
        } else if board.is_played() {
            Self::Started
        } else {
            Self::New
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Started => "started",
            Self::Solved => "solved",
            Self::Damaged => "damaged",
        }
    }

    pub fn is_unsolved(self) -> bool {
        matches!(self, Self::New | Self::Started)
    }
}
