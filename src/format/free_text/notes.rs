//! What the lines above a board say about it.

use super::lines::Class;
use super::row::RowLikelihood;
use crate::format::text::{FOREIGN, Line, is_date, runs, words};
use crate::format::{Label, Record};

/// An `.sdk` file has about ten. Past this they are comments, and are not kept with the board.
const MOST_HEADERS: usize = 100;
/// A longer line is a sentence about the boards.
const LONGEST_TITLE: usize = 100;
/// Comments that begin like the header of an author or a description.
const PLAIN_WORDS: [&str; 8] = [
    "#Advanced",
    "#Author",
    "#Daily",
    "#Date",
    "#Description",
    "#Diabolical",
    "#Difficult",
    "#Dec",
];

#[derive(Default, PartialEq, Eq)]
pub struct Notes {
    title: Option<String>,
    /// The first line of the last paragraph, for want of a stated title.
    heading: Option<String>,
    in_paragraph: bool,
    author: Option<String>,
    headers: Vec<String>,
    annotated: bool,
    /// The offset of the first line that states a label.
    stated_at: Option<usize>,
    heading_at: Option<usize>,
    /// The offset of the headers, unless an empty line has parted them from what follows.
    headers_at: Option<usize>,
}

impl Notes {
    /// Takes in a line that holds no board. True if it has text that no record will carry.
    pub fn absorb(&mut self, line: &Line, class: &Class) -> bool {
        let text = line.trimmed();
        let is_words = match class {
            Class::Row(row) => row.likelihood == RowLikelihood::Title,
            other => matches!(other, Class::Prose | Class::Section),
        };
        let was_in_paragraph = std::mem::replace(&mut self.in_paragraph, is_words);
        let start = line.extent().start;
        let had = (self.title.is_some(), self.author.is_some());
        let is_word = PLAIN_WORDS
            .iter()
            .any(|word| text.starts_with(word.as_bytes()));
        match text {
            [b'%', title @ ..] => self.title = line.label(title),
            [b'#', b'D', title @ ..] if !is_word && self.title.is_none() => {
                self.title = line.label(title)
            }
            [b'#', b'A', author @ ..] if !is_word && self.author.is_none() => {
                self.author = line.label(author)
            }
            [b'#', letter @ b'A'..=b'Z', ..] if self.headers.len() < MOST_HEADERS => {
                self.annotated |= b"NHL".contains(letter);
                self.headers.extend(line.label(text));
                self.headers_at.get_or_insert(start);
                let is_label = |header: &String| {
                    Label::ALL
                        .iter()
                        .any(|label| label.in_header(header).is_some())
                };
                if self.headers.last().is_some_and(is_label) {
                    self.stated_at.get_or_insert(start);
                }
            }
            _ if matches!(class, Class::Gap) => self.headers_at = None,
            _ if matches!(class, Class::Rule) || text.starts_with(b"```") => {}
            _ if is_words && !was_in_paragraph && is_title(text) => {
                let padding = text
                    .iter()
                    .rev()
                    .take_while(|byte| b",;\t\"".contains(byte))
                    .count();
                let title = &text[..text.len() - padding];
                let replaces = self.heading.is_some();
                self.heading = line.label(title.strip_prefix(b"\"").unwrap_or(title));
                self.heading_at = Some(start);
                return replaces;
            }
            _ => return true,
        }
        if had != (self.title.is_some(), self.author.is_some()) {
            self.stated_at.get_or_insert(start);
        }
        false
    }

    /// Where the lines that belong to the next board begin.
    pub fn start(&self) -> Option<usize> {
        let heading_at = self.heading_at.filter(|_| self.title.is_none());
        [self.stated_at, heading_at, self.headers_at]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn is_empty(&self) -> bool {
        self.title.is_none()
            && self.heading.is_none()
            && self.author.is_none()
            && self.headers.is_empty()
    }

    /// Whether no line has left a trace that could bear on a later one.
    pub fn is_untouched(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_heading(&self) -> bool {
        self.heading.is_some()
    }

    /// The heading was that of a solution.
    pub fn forget_heading(&mut self) {
        self.heading = None;
        self.in_paragraph = false;
    }

    /// Whether a comment states a title that is not that of a solution.
    pub fn states_other_title(line: &Line) -> bool {
        let text = line.trimmed().to_ascii_lowercase();
        let is_of_solution = runs(&text, |byte| byte.is_ascii_alphabetic())
            .any(|word| matches!(word, b"solution" | b"solved" | b"answer"));
        (line.trimmed().starts_with(b"%") || line.trimmed().starts_with(b"#D")) && !is_of_solution
    }

    pub fn has_headers(&self) -> bool {
        self.title.is_some() || self.author.is_some()
    }

    pub fn describe(self, record: &mut Record) {
        record.title = record.title.take().or(self.title).or(self.heading);
        record.author = record.author.take().or(self.author);
        record.headers = self.headers;
        record.annotated |= self.annotated;
    }
}

/// Short, in words or a date, and neither the letters of the columns nor a statistic such as `Number of Givens: 30`.
pub fn is_title(text: &[u8]) -> bool {
    let is_statistic = text
        .windows(3)
        .any(|three| matches!(three, [b':', b' ', b'0'..=b'9']));
    let names_columns = words(text).count() == 9 && words(text).all(|word| word.len() <= 2);
    let has_letters = text
        .iter()
        .any(|&byte| byte.is_ascii_alphabetic() || byte == FOREIGN);
    let is_markup = text.starts_with(b"\\");
    text.len() <= LONGEST_TITLE
        && !is_markup
        && !is_statistic
        && !names_columns
        && (has_letters || is_date(text))
}
