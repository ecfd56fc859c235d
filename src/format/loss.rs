use super::Label;

/// Something that a record has and a format cannot hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Loss {
    Entries,
    Marks,
    Colours,
    Label(Label),
    Headers,
    UnknownFields,
    OtherText,
    DamagedBoards,
}

impl Loss {
    pub fn list(losses: impl IntoIterator<Item = Self>) -> String {
        let name = |loss| match loss {
            Self::Entries => "entries",
            Self::Marks => "pencil marks",
            Self::Colours => "colours",
            Self::Label(Label::Title) => "the title",
            Self::Label(Label::Author) => "the author",
            Self::Label(Label::Date) => "the date",
            Self::Label(Label::Played) => "the time played",
            Self::Headers => "headers",
            Self::UnknownFields => "other fields",
            Self::OtherText => "comments and other text",
            Self::DamagedBoards => "damaged boards",
        };
        losses.into_iter().map(name).collect::<Vec<_>>().join(", ")
    }
}
