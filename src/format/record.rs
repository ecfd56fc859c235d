//! A board as a file holds it: its labels, the shape in which it was found, and where its cells lie.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde_json::value::RawValue;

use super::{Doubts, Game, GameResult};
use crate::board::{Board, Grid, Rules, RulesError, Variant};

/// A board as a file holds it.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The givens, and the entries and marks if the format has them.
    pub board: Board,
    /// The puzzle's name, if the file gives one.
    pub title: Option<String>,
    /// Who made it, if the file says.
    pub author: Option<String>,
    /// The other `.sdk` header lines, whole.
    pub(crate) headers: Vec<String>,
    /// The fields of a `.jsonl` line that this version has no use for.
    pub(crate) unknown_fields: Fields,
    /// What is still to be checked by eye. None unless the board was read from pixels.
    pub(crate) doubts: Option<Arc<Doubts>>,
    /// The game that is played on the board, if its log is known. The labels of play are made from it.
    pub(crate) game: Option<Arc<Game>>,
    pub(crate) kind: Kind,
    pub(crate) layout: Layout,
    /// The bytes of its lines, without the last line end.
    pub(crate) extent: Range<usize>,
    /// Whether a solution, hash or rating stands beside it, which new givens would outdate.
    pub(crate) annotated: bool,
    /// Whether the board's lines have text that the record does not carry.
    pub(crate) has_other_text: bool,
    /// Whether words and a colon stand before the board on its line.
    pub(crate) has_words_before: bool,
}

/// The fields of a JSON object, each with its value as it was written.
pub type Fields = BTreeMap<String, Box<RawValue>>;

impl From<Board> for Record {
    fn from(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }
}

impl Record {
    /// A plain grid whose cells are `symbols`, and lie at `spans`.
    pub(crate) fn of_grid(
        symbols: &[u8; 81],
        spans: Vec<Span>,
        default_blank: &'static str,
    ) -> Self {
        let cells = Cells {
            spans,
            default_blank,
            quote: None,
        };
        Self::new(
            Grid::from_ascii(symbols),
            Kind::Grid,
            Layout::Cells(Box::new(cells)),
        )
    }

    /// Puts the board under rules that its file cannot state. A file that could have stated them is believed.
    pub(crate) fn assume(&mut self, variants: &[Variant]) -> Result<(), RulesError> {
        if !self.kind.states_its_rules() {
            self.board.set_rules(self.board.rules().with_all(variants)?);
        }
        Ok(())
    }

    /// Makes the board a jigsaw, whose map stands beside it.
    pub(crate) fn take_regions(&mut self, jigsaw: Rules) {
        self.board.set_rules(jigsaw);
        (self.kind, self.layout) = (Kind::Jigsaw, Layout::ReadOnly);
    }

    /// A solution stands beside it.
    pub(crate) fn note_solution(&mut self) {
        self.annotated = true;
        self.has_other_text = true;
    }

    pub(crate) fn new(board: impl Into<Board>, kind: Kind, layout: Layout) -> Self {
        Self {
            board: board.into(),
            kind,
            layout,
            ..Self::default()
        }
    }
}

/// The shape in which a board was found.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Kind {
    #[default]
    Line,
    Grid,
    Sdk,
    Json,
    Jsonl,
    Candidates,
    Hodoku,
    SimpleSudoku,
    OpenSudoku,
    Solo,
    Link,
    /// A board of 4x4, 6x6 or 8x8 as plain text.
    Small,
    /// Givens beside a map of regions.
    Jigsaw,
    /// One of the strings in which forums pass killers on.
    Killer,
    /// Another program's game: its puzzle, and then its present digits.
    SavedGame,
    Screen,
    /// A copy of the screen with digits of one character, in which entries look like givens.
    SmallScreen,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "a one-line board",
            Self::Grid => "a plain grid",
            Self::Sdk => "an .sdk file",
            Self::Json => "a JSON board",
            Self::Jsonl => "a collection spread over many lines",
            Self::Candidates => "a candidate grid",
            Self::Hodoku => "a HoDoKu line",
            Self::SimpleSudoku => "a Simple Sudoku game",
            Self::OpenSudoku => "an OpenSudoku file",
            Self::Solo => "a Solo game",
            Self::Link => "a link",
            Self::Small => "a small board in this layout",
            Self::Jigsaw => "a jigsaw beside its map",
            Self::Killer => "a forum's string for a killer",
            Self::SavedGame => "another program's saved game",
            Self::Screen | Self::SmallScreen => "a copy of its own screen",
        }
    }

    /// What the user must be told of a board in this shape.
    pub fn caveat(self) -> Option<&'static str> {
        (self == Self::SmallScreen)
            .then_some("in this copy of the screen, any entries became givens")
    }

    /// Whether a board in this shape would say so if it had a variant.
    pub fn states_its_rules(self) -> bool {
        matches!(self, Self::Jsonl | Self::Solo | Self::Link | Self::Killer)
    }

    /// Whether it lies within a larger document, and not on lines of its own.
    pub fn is_nested(self) -> bool {
        matches!(self, Self::Json | Self::OpenSudoku)
    }

    /// Whether its marks are all the candidates that remain, rather than a player's jottings.
    pub fn lists_candidates(self) -> bool {
        matches!(self, Self::Candidates | Self::Hodoku | Self::SimpleSudoku)
    }
}

/// Where a board's cells lie in its file, so that saving can change those bytes and no others.
#[derive(Clone, Debug, Default)]
pub enum Layout {
    #[default]
    ReadOnly,
    /// 81 bytes in a row, from this offset.
    Run(usize),
    Cells(Box<Cells>),
    /// The board field and the deleted-candidates field of a HoDoKu line.
    Hodoku(Range<usize>),
    Sections(Box<Sections>),
    /// The line is ninefold's own, and is written anew.
    WholeLine,
}

impl Layout {
    /// The bytes from the first cell to the last.
    pub fn cells_range(&self) -> Option<Range<usize>> {
        match self {
            Self::Run(start) => Some(*start..start + 81),
            Self::Cells(cells) => Some(cells.spans.first()?.at..cells.spans.last()?.range().end),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub spans: Vec<Span>,
    /// How to write an empty cell when the board has none to copy.
    pub default_blank: &'static str,
    /// What stands on each side of a digit.
    pub quote: Option<u8>,
}

/// The bytes of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub at: usize,
    pub len: u32,
    /// How far past `at` the cell belongs, if it was trimmed off the end of its row.
    pub beyond: u8,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.at..self.at + self.len as usize
    }
}

/// The parts of an `.sdk` file. Each range runs from a heading to the end of the last row.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    /// The `[Puzzle]` line with its line end.
    pub heading: Option<Range<usize>>,
    pub puzzle: Layout,
    pub puzzle_end: usize,
    pub state: Option<(Range<usize>, Layout)>,
    pub marks: Option<Range<usize>>,
    pub colours: Option<Range<usize>>,
    pub has_others: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Label {
    Title,
    Author,
    Date,
    Played,
    /// The text of a [`GameResult`].
    Result,
}

impl Label {
    pub const ALL: [Self; 5] = [
        Self::Title,
        Self::Author,
        Self::Date,
        Self::Played,
        Self::Result,
    ];
    /// The labels that playing keeps up. They are no work: by themselves they need no saving, and a
    /// file that has no place for them does without.
    pub const OF_PLAY: [Self; 2] = [Self::Played, Self::Result];
    /// The labels that a user types.
    pub const TYPED: [Self; 3] = [Self::Title, Self::Author, Self::Date];

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Date => "date",
            Self::Played => "played",
            Self::Result => "result",
        }
    }

    /// What begins its line in an `.sdk` file.
    pub(crate) fn header(self) -> &'static str {
        match self {
            Self::Title => "#D",
            Self::Author => "#A",
            Self::Date => "#B",
            Self::Played => "#T",
            Self::Result => "#R",
        }
    }

    /// The labels but for title and author are kept among the `.sdk` headers, in their places. A comment
    /// that merely begins with a header's letter, such as `#By hand`, is none of them.
    pub(crate) fn in_header(self, header: &str) -> Option<&str> {
        let text = header.strip_prefix(self.header())?;
        let fits = match self {
            Self::Date => !text.starts_with(char::is_lowercase) && !text.trim().is_empty(),
            Self::Played => parse_time(text.trim()).is_some(),
            Self::Result => GameResult::parse(text.trim()).is_some(),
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
            Label::Date | Label::Played | Label::Result => self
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
            Label::Date | Label::Played | Label::Result => {
                self.headers
                    .retain(|header| label.in_header(header).is_none());
                self.headers
                    .extend(text.map(|text| format!("{} {text}", label.header())));
            }
        }
    }

    pub(crate) fn result(&self) -> GameResult {
        self.label(Label::Result)
            .and_then(GameResult::parse)
            .unwrap_or_default()
    }

    pub(crate) fn set_result(&mut self, result: &GameResult) {
        self.set_label(Label::Result, &result.to_string());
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

    pub(crate) fn time_played(&self) -> Option<Duration> {
        parse_time(self.label(Label::Played)?)
    }

    /// Makes `game` the board's own, with the labels that sum it up.
    pub(crate) fn set_game(&mut self, game: Game) {
        let time = game.time().filter(|time| time.as_secs() > 0);
        self.set_label(Label::Played, &time.map(format_time).unwrap_or_default());
        self.set_result(game.result());
        self.game = Some(Arc::new(game));
    }

    /// Gives the board the game and the labels of play that `other` has.
    pub(crate) fn take_play_from(&mut self, other: &Self) {
        for label in Label::OF_PLAY {
            self.set_label(label, other.label(label).unwrap_or_default());
        }
        self.game.clone_from(&other.game);
    }

    pub(crate) fn forget_play(&mut self) {
        self.take_play_from(&Self::default());
    }

    /// Whether the state folder has been given this very position as a game.
    pub(crate) fn is_a_stored_game(&self) -> bool {
        let game = self.game.as_ref();
        game.is_some_and(|game| game.is_stored && *game.board() == self.board)
    }

    /// The board's doubts, if any are left.
    pub(crate) fn open_doubts(&self) -> Option<&Arc<Doubts>> {
        self.doubts.as_ref().filter(|doubts| !doubts.is_empty())
    }

    pub(crate) fn change_doubts(&mut self, change: impl FnOnce(&mut Doubts)) {
        if let Some(doubts) = &mut self.doubts {
            change(Arc::make_mut(doubts));
        }
    }

    /// Whether both have the same board, title, author and date.
    pub(crate) fn has_same_work(&self, other: &Self) -> bool {
        let is_same = |label| self.label(label) == other.label(label);
        self.board == other.board && Label::TYPED.into_iter().all(is_same)
    }

    /// Whether both have the same labels of play, and logs of the same game that are equally far on.
    pub(crate) fn has_same_play(&self, other: &Self) -> bool {
        let is_same = |label| self.label(label) == other.label(label);
        let extent = |game: &Game| (game.number, game.move_count(), game.is_stored);
        self.game.as_deref().map(extent) == other.game.as_deref().map(extent)
            && Label::OF_PLAY.into_iter().all(is_same)
    }

    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.has_same_work(other) && self.has_same_play(other)
    }
}

/// `0:12:34`
fn format_time(time: Duration) -> String {
    let seconds = time.as_secs();
    format!(
        "{}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

pub fn parse_time(text: &str) -> Option<Duration> {
    let parts = text
        .split(':')
        .map(|part| part.parse::<u32>().ok().map(u64::from));
    let [hours, minutes, seconds] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    (minutes < 60 && seconds < 60)
        .then(|| Duration::from_secs(hours * 3600 + minutes * 60 + seconds))
}

/// `12:34`, with hours only once there are some.
pub fn short_time(time: Duration) -> String {
    let text = format_time(time);
    text.strip_prefix("0:").unwrap_or(&text).into()
}
