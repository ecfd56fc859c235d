//! What is said about a board: its title, author and date.

use super::Record;

/// The date is one of the `.sdk` headers, and keeps its place among them.
const DATE_HEADER: &str = "#B";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Label {
    Title,
    Author,
    Date,
}

impl Label {
    pub const ALL: [Self; 3] = [Self::Title, Self::Author, Self::Date];

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Date => "date",
        }
    }

    /// What begins its line in an `.sdk` file.
    pub(super) fn header(self) -> &'static str {
        match self {
            Self::Title => "#D",
            Self::Author => "#A",
            Self::Date => DATE_HEADER,
        }
    }
}

/// None also for a comment that merely begins with the header's letter, such as `#By hand`.
pub(super) fn date_in(header: &str) -> Option<&str> {
    let text = header.strip_prefix(DATE_HEADER)?;
    let is_date = !text.starts_with(char::is_lowercase) && !text.trim().is_empty();
    is_date.then(|| text.trim())
}

impl Record {
    pub(crate) fn label(&self, label: Label) -> Option<&str> {
        match label {
            Label::Title => self.title.as_deref(),
            Label::Author => self.author.as_deref(),
            Label::Date => self.headers.iter().find_map(|header| date_in(header)),
        }
    }

    /// An empty text removes the label.
    pub(crate) fn set_label(&mut self, label: Label, text: &str) {
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        match label {
            Label::Title => self.title = text.map(String::from),
            Label::Author => self.author = text.map(String::from),
            Label::Date => {
                self.headers.retain(|header| date_in(header).is_none());
                self.headers
                    .extend(text.map(|date| format!("{DATE_HEADER} {date}")));
            }
        }
    }

    /// The headers other than the date.
    pub(super) fn other_headers(&self) -> impl Iterator<Item = &String> {
        let date = self
            .headers
            .iter()
            .position(|header| date_in(header).is_some());
        let others = self
            .headers
            .iter()
            .enumerate()
            .filter(move |&(at, _)| Some(at) != date);
        others.map(|(_, header)| header)
    }

    /// Whether the editor would show the same for both.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        let is_same = |label| self.label(label) == other.label(label);
        self.board == other.board && Label::ALL.into_iter().all(is_same)
    }
}
