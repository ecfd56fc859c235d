//! Why a board could not be read, and where.

use std::error::Error;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

use super::sanitize::printable;
use crate::board::RulesError;

/// Why a board, or the rest of the input, could not be read.
///
/// It displays as `line 3, column 9: this row has 8 cells, not 9`. If the input itself failed, its
/// [`source`](Error::source) is the [`io::Error`].
///
/// ```
/// use ninefold::{ReadErrorKind, Reader};
///
/// let error = Reader::new("1234341221434321".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(error.kind(), ReadErrorKind::Unsupported);
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ReadError(Box<Details>);

/// What sort of trouble a [`ReadError`] is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be read.
    Io,
    /// The input is binary data, such as a PDF or a workbook.
    NotText,
    /// The input is text, but holds no board.
    NoBoard,
    /// A board is there, but is not whole, or could be read in two ways.
    Damaged,
    /// The board is of another size, rule or version, or in a form that ninefold knows and does not
    /// read.
    Unsupported,
    /// The input is past one of the limits on size.
    TooLarge,
}

/// What is wrong, before it has a place. A text alone speaks of damage.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Cause {
    kind: ReadErrorKind,
    text: String,
}

impl Cause {
    pub fn new(kind: ReadErrorKind, text: impl AsRef<str>) -> Self {
        Self {
            kind,
            text: printable(text.as_ref()),
        }
    }

    pub fn unsupported(text: impl AsRef<str>) -> Self {
        Self::new(ReadErrorKind::Unsupported, text)
    }

    pub fn too_large(text: impl AsRef<str>) -> Self {
        Self::new(ReadErrorKind::TooLarge, text)
    }

    /// The same cause, after the name of a place that is no line: a page, or a cell of a sheet.
    pub fn at(self, place: &str) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.text))
    }

    pub fn no_board() -> Self {
        Self::new(ReadErrorKind::NoBoard, "no board found")
    }
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        Self::new(ReadErrorKind::Damaged, text)
    }
}

impl From<String> for Cause {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<RulesError> for Cause {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Cage(_) => error.to_string().into(),
            _ => Self::unsupported(error.to_string()),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
struct Details {
    cause: Cause,
    place: Option<Excerpt>,
    fatal: bool,
    source: Option<Source>,
}

/// An `io::Error` cannot be cloned, compared or sent across an unwind, and a `ReadError` can.
#[derive(Clone, Debug)]
struct Source(Arc<AssertUnwindSafe<io::Error>>);

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for Source {}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Excerpt {
    pub line: usize,
    pub column: usize,
    /// The line, or a part of a long one, cut at the column.
    pub before: String,
    pub after: String,
}

impl ReadError {
    /// What sort of trouble it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.cause.kind
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.excerpt().map(|place| place.line)
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.excerpt().map(|place| place.column)
    }

    /// Whether reading ends here. Otherwise one board is damaged, and the next can be read.
    pub fn is_fatal(&self) -> bool {
        self.0.fatal
    }

    /// Adds a remark that may explain the cause.
    pub(crate) fn add_remark(&mut self, remark: &str) {
        self.0.cause.text = format!("{} ({remark})", self.0.cause.text);
    }

    pub(crate) fn at(place: Excerpt, cause: Cause) -> Self {
        Self(Box::new(Details {
            cause,
            place: Some(place),
            fatal: false,
            source: None,
        }))
    }

    /// Trouble with the input as a whole.
    pub(crate) fn whole(cause: impl Into<Cause>) -> Self {
        Self(Box::new(Details {
            cause: cause.into(),
            place: None,
            fatal: true,
            source: None,
        }))
    }

    /// Trouble with one board of a picture, PDF or workbook, whose place is named in the cause.
    pub(crate) fn of_board(cause: impl Into<Cause>) -> Self {
        let mut error = Self::whole(cause);
        error.0.fatal = false;
        error
    }

    /// The input as a whole is past a limit.
    pub(crate) fn too_large(text: String) -> Self {
        Self::whole(Cause::too_large(text))
    }

    pub(crate) fn into_fatal(mut self) -> Self {
        self.0.fatal = true;
        self
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause.clone()
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Excerpt { line, column, .. }) = self.excerpt() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.cause.text)
    }
}

impl Error for ReadError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        let Source(error) = self.0.source.as_ref()?;
        Some(&error.0)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        let mut failure = Self::whole(Cause::new(ReadErrorKind::Io, cause_of(&error)));
        failure.0.source = Some(Source(Arc::new(AssertUnwindSafe(error))));
        failure
    }
}

/// What the system said, as the end of a sentence and without its error number.
pub fn cause_of(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::IsADirectory {
        return "it is a directory (a folder), not a file".into();
    }
    let mut text = error.to_string();
    if let Some(end) = text.find(" (os error") {
        // Windows ends its messages with a full stop.
        text.truncate(text[..end].trim_end_matches('.').len());
    }
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}
