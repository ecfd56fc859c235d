//! What is said about a board: its title, author and date, and the time played on it.

use std::time::Duration;

use super::{Record, time};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Label {
    Title,
    Author,
    Date,
    Played,
}

impl Label {
    pub const ALL: [Self; 4] = [Self::Title, Self::Author, Self::Date, Self::Played];
    /// The labels that a user types.
    pub const TYPED: [Self; 3] = [Self::Title, Self::Author, Self::Date];

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Date => "date",
            Self::Played => "played",
        }
    }

    /// What begins its line in an `.sdk` file.
    pub(crate) fn header(self) -> &'static str {
        match self {
            Self::Title => "#D",
            Self::Author => "#A",
            Self::Date => "#B",
            Self::Played => "#T",
        }
    }

    /// The date and the time played are kept among the `.sdk` headers, in their places. A comment that
    /// merely begins with the header's letter, such as `#By hand`, is neither.
    pub(crate) fn in_header(self, header: &str) -> Option<&str> {
        let text = header.strip_prefix(self.header())?;
        let fits = match self {
            Self::Date => !text.starts_with(char::is_lowercase) && !text.trim().is_empty(),
            Self::Played => time::parse(text.trim()).is_some(),
            Self::Title | Self::Author => false,
        };
        fits.then(|| text.trim())
    }
}

impl Record {
    pub(crate) fn label(&self, label: Label) -> Option<&str> {
        match label {
            Label::Title => self.title.as_deref(),
            Label::Author => self.author.as_deref(),
            Label::Date | Label::Played => self
                .headers
                .iter()
                .find_map(|header| label.in_header(header)),
        }
    }

    /// An empty text removes the label.
    pub(crate) fn set_label(&mut self, label: Label, text: &str) {
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        match label {
            Label::Title => self.title = text.map(String::from),
            Label::Author => self.author = text.map(String::from),
            Label::Date | Label::Played => {
                self.headers
                    .retain(|header| label.in_header(header).is_none());
                self.headers
                    .extend(text.map(|text| format!("{} {text}", label.header())));
            }
        }
    }

    pub(crate) fn time_played(&self) -> Option<Duration> {
        time::parse(self.label(Label::Played)?)
    }

    pub(crate) fn set_time_played(&mut self, played: Option<Duration>) {
        self.set_label(
            Label::Played,
            &played.map(time::written).unwrap_or_default(),
        );
    }

    /// The headers that are no label.
    pub(crate) fn other_headers(&self) -> impl Iterator<Item = &String> {
        let place = |label: Label| {
            self.headers
                .iter()
                .position(|header| label.in_header(header).is_some())
        };
        let labels = Label::ALL.map(place);
        let others = self
            .headers
            .iter()
            .enumerate()
            .filter(move |&(at, _)| !labels.contains(&Some(at)));
        others.map(|(_, header)| header)
    }

    /// Whether both have the same board, title, author and date. The time played is no work: by
    /// itself it needs no saving, and a file that has no place for it does without.
    pub(crate) fn has_same_work(&self, other: &Self) -> bool {
        let is_same = |label| self.label(label) == other.label(label);
        self.board == other.board && Label::TYPED.into_iter().all(is_same)
    }

    /// Whether the editor would show the same for both.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.has_same_work(other) && self.label(Label::Played) == other.label(Label::Played)
    }
}
