use std::fmt;

use super::Label;

/// Something that a record has and a format cannot hold. It displays as `pencil marks`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Loss {
    /// The digits that a player has entered.
    Entries,
    /// Pencil marks.
    Marks,
    /// The colours of cells.
    Colours,
    /// The puzzle's name.
    Title,
    /// Who made it.
    Author,
    /// Its date.
    Date,
    /// How long it has been played.
    TimePlayed,
    /// The other header lines of an `.sdk` file.
    Headers,
    /// The fields of a `.jsonl` line that ninefold keeps without knowing them.
    UnknownFields,
    // These two are losses of a whole file, which no record has.
    #[doc(hidden)]
    OtherText,
    #[doc(hidden)]
    DamagedBoards,
}

impl Loss {
    pub(crate) fn of_label(label: Label) -> Self {
        match label {
            Label::Title => Self::Title,
            Label::Author => Self::Author,
            Label::Date => Self::Date,
            Label::Played => Self::TimePlayed,
        }
    }

    pub(crate) fn list(losses: impl IntoIterator<Item = Self>) -> String {
        let names: Vec<String> = losses.into_iter().map(|loss| loss.to_string()).collect();
        names.join(", ")
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Entries => "entries",
            Self::Marks => "pencil marks",
            Self::Colours => "colours",
            Self::Title => "the title",
            Self::Author => "the author",
            Self::Date => "the date",
            Self::TimePlayed => "the time played",
            Self::Headers => "headers",
            Self::UnknownFields => "other fields",
            Self::OtherText => "comments and other text",
            Self::DamagedBoards => "damaged boards",
        })
    }
}
