use std::fmt;
use std::io;

/// Why a board, or the rest of the input, could not be read.
///
/// It displays as `line 3, column 9: this row has 8 cells, not 9`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ReadError(Box<Details>);

#[derive(Clone, PartialEq, Eq, Debug)]
struct Details {
    cause: String,
    place: Option<Place>,
    fatal: bool,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The line, or a part of a long one, cut at the column.
    pub before: String,
    pub after: String,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place().map(|place| place.line)
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|place| place.column)
    }

    /// Whether reading ends here. Otherwise one board is damaged, and the next can be read.
    pub fn is_fatal(&self) -> bool {
        self.0.fatal
    }

    pub(crate) fn at(place: Place, cause: &str) -> Self {
        Self(Box::new(Details {
            cause: printable(cause),
            place: Some(place),
            fatal: false,
        }))
    }

    /// Trouble with the input as a whole.
    pub(crate) fn whole(cause: &str) -> Self {
        Self(Box::new(Details {
            cause: printable(cause),
            place: None,
            fatal: true,
        }))
    }

    pub(crate) fn into_fatal(mut self) -> Self {
        self.0.fatal = true;
        self
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::whole(&cause_of(&error))
    }
}

/// What the system said, as the end of a sentence and without its error number.
pub fn cause_of(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::IsADirectory {
        return "it is a directory (a folder), not a file".into();
    }
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}

/// `text` with nothing left in it that could steer a terminal, end a line or reorder one.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|character| match character {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                '\u{fffd}'
            }
            _ if character.is_control() => '\u{fffd}',
            _ => character,
        })
        .collect()
}

/// `value` as one line of JSON that cannot steer a terminal.
pub fn json_for_terminal(value: &impl serde::Serialize) -> String {
    // Our types have string keys only, and writing to memory cannot fail.
    let text = serde_json::to_string(value).unwrap_or_default();
    if !text.contains(char::is_control) {
        return text;
    }
    let harmless = |character: char| match character {
        // Within strings these are escaped already, so this is the layout of a value kept as read.
        '\t' | '\n' | '\r' => " ".into(),
        // JSON lets DEL and the C1 controls stand as they are.
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(harmless).collect()
}
