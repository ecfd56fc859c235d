//! These are the moves that a game's log is made of, and the JSON in which they are kept.
//!
//! A digit is written as `[12.5,"r1c3",4]`, and an erasure as a 0, so that another program can follow a
//! game from those lists alone. Everything else is an object that names its `event`. A step that is more
//! than one digit of the player's has such an object first, which says how many digits belong to it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game_result::is_day;
use crate::board::{Board, Cell, CellSet, Colour, Digit, DigitSet, Square};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Move {
    /// The time played until then.
    pub at: Duration,
    pub event: Event,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Event {
    /// The board changed, as one step to undo.
    Step(StepKind, Changes),
    /// A hint showed a step about this digit in these cells. It is named by its technique.
    Hint {
        name: String,
        cells: CellSet,
        digit: Digit,
    },
    /// A hint removed candidates that the player's marks do not record.
    RuledOut(Vec<(Cell, Digit)>),
    /// The board was checked against the solution.
    Check { mistakes: CellSet },
    /// The whole solution was shown.
    Reveal,
    /// The game was reviewed before its end.
    Review,
    /// A file said that this many hints had been taken in all.
    EarlierHints(u32),
    /// Digits were entered while no clock ran.
    Untimed,
    /// Time has passed, as it is noted at a pause or a save.
    Clock,
    /// The puzzle was solved on this day, such as `2026-12-29`.
    Finished(String),
}

/// How a step came about.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    #[default]
    Played,
    /// A hint or a reveal made it.
    Shown,
    /// The game went back to a position that it had before.
    Undo,
    /// An editor went on from its own position, after another had moved in the same game.
    Resumed,
    /// The board came so from a file, a picture or a paste.
    Found,
}

/// What some cells hold after a step.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Changes {
    pub digits: Vec<(Cell, Option<Digit>)>,
    marks: Vec<(Cell, DigitSet)>,
    corners: Vec<(Cell, DigitSet)>,
    colours: Vec<(Cell, Option<Colour>)>,
}

impl Changes {
    pub fn between(before: &Board, after: &Board) -> Self {
        fn changed<T: PartialEq>(
            [before, after]: [&Board; 2],
            layer: fn(&Board, Cell) -> T,
        ) -> Vec<(Cell, T)> {
            let now = Cell::all().map(|cell| (cell, layer(after, cell)));
            now.filter(|(cell, now)| layer(before, *cell) != *now)
                .collect()
        }
        Self {
            digits: changed([before, after], |board, cell| board.digits()[cell]),
            marks: changed([before, after], Board::marks),
            corners: changed([before, after], Board::corner_marks),
            colours: changed([before, after], Board::colour),
        }
    }

    /// The givens stay, whatever a log from another program says.
    pub fn apply_to(&self, board: &mut Board) {
        for &(cell, digit) in &self.digits {
            if board.givens()[cell].is_none() {
                board.set(cell, digit.map_or(Square::Empty, Square::Entry));
            }
        }
        for &(cell, marks) in &self.marks {
            board.set_marks(cell, marks);
        }
        for &(cell, marks) in &self.corners {
            board.set_corner_marks(cell, marks);
        }
        for &(cell, colour) in &self.colours {
            board.set_colour(cell, colour);
        }
    }

    /// The cell that the step was about.
    pub fn first_cell(&self) -> Option<Cell> {
        let digits = self.digits.iter().map(|change| change.0);
        let marks = self
            .marks
            .iter()
            .chain(&self.corners)
            .map(|change| change.0);
        digits
            .chain(marks)
            .chain(self.colours.iter().map(|change| change.0))
            .next()
    }
}

/// One item of a list of moves in JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredMove {
    Digit(f64, String, u8),
    Other {
        at: f64,
        #[serde(flatten)]
        event: StoredEvent,
    },
    /// The number of a game that is not the first at its puzzle. It comes before the moves.
    Attempt {
        attempt: u32,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum StoredEvent {
    Step {
        #[serde(default, skip_serializing_if = "is_default")]
        kind: StepKind,
        #[serde(default, skip_serializing_if = "is_default")]
        digits: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        marks: BTreeMap<String, String>,
        #[serde(default, skip_serializing_if = "is_default")]
        corners: BTreeMap<String, String>,
        #[serde(default, skip_serializing_if = "is_default")]
        colours: BTreeMap<String, u8>,
    },
    Hint {
        name: String,
        cells: Vec<String>,
        digit: u8,
    },
    RuledOut {
        candidates: Vec<(String, u8)>,
    },
    Check {
        mistakes: Vec<String>,
    },
    Reveal,
    Review,
    EarlierHints {
        count: u32,
    },
    Untimed,
    Clock,
    Finished {
        day: String,
    },
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn stored<'a>(moves: impl Iterator<Item = &'a Move>) -> Vec<StoredMove> {
    let names = |cells: CellSet| cells.iter().map(|cell| cell.to_string()).collect();
    let mut list = Vec::new();
    for Move { at, event } in moves {
        let at = at.as_millis() as f64 / 1000.0;
        let event = match event.clone() {
            Event::Step(kind, changes) => {
                list.extend(stored_step(at, kind, &changes));
                continue;
            }
            Event::Hint { name, cells, digit } => StoredEvent::Hint {
                name,
                cells: names(cells),
                digit: digit.get(),
            },
            Event::RuledOut(candidates) => {
                let named = candidates
                    .iter()
                    .map(|(cell, digit)| (cell.to_string(), digit.get()));
                StoredEvent::RuledOut {
                    candidates: named.collect(),
                }
            }
            Event::Check { mistakes } => StoredEvent::Check {
                mistakes: names(mistakes),
            },
            Event::Reveal => StoredEvent::Reveal,
            Event::Review => StoredEvent::Review,
            Event::EarlierHints(count) => StoredEvent::EarlierHints { count },
            Event::Untimed => StoredEvent::Untimed,
            Event::Clock => StoredEvent::Clock,
            Event::Finished(day) => StoredEvent::Finished { day },
        };
        list.push(StoredMove::Other { at, event });
    }
    list
}

fn stored_step(at: f64, kind: StepKind, changes: &Changes) -> impl Iterator<Item = StoredMove> {
    let Changes {
        digits,
        marks,
        corners,
        colours,
    } = changes;
    let number = |digit: Option<Digit>| digit.map_or(0, Digit::get);
    let is_one_digit = kind == StepKind::Played
        && digits.len() == 1
        && marks.is_empty()
        && corners.is_empty()
        && colours.is_empty();
    let named = |marks: &[(Cell, DigitSet)]| {
        marks
            .iter()
            .map(|(cell, marks)| (cell.to_string(), marks.join("")))
            .collect()
    };
    let colours = colours
        .iter()
        .map(|(cell, colour)| (cell.to_string(), number(colour.map(|colour| colour.0))));
    let event = StoredEvent::Step {
        kind,
        digits: digits.len(),
        marks: named(marks),
        corners: named(corners),
        colours: colours.collect(),
    };
    let heading = (!is_one_digit).then_some(StoredMove::Other { at, event });
    let placed = digits
        .iter()
        .map(move |&(cell, digit)| StoredMove::Digit(at, cell.to_string(), number(digit)));
    heading.into_iter().chain(placed)
}

/// None if any item is no move, such as one that names no cell.
pub fn parsed(list: &[StoredMove]) -> Option<Vec<Move>> {
    let mut items = list.iter();
    let mut moves = Vec::new();
    while let Some(item) = items.next() {
        let (at, event) = match item {
            StoredMove::Digit(at, ..) => {
                let digits = vec![digit_in(item)?];
                (
                    at,
                    Event::Step(
                        StepKind::Played,
                        Changes {
                            digits,
                            ..Changes::default()
                        },
                    ),
                )
            }
            StoredMove::Other { at, event } => (at, event_of(event, &mut items)?),
            StoredMove::Attempt { .. } => return None,
        };
        let is_a_time = (0.0..=f64::from(u32::MAX)).contains(at);
        let at = is_a_time.then(|| Duration::from_millis((at * 1000.0).round() as u64))?;
        moves.push(Move { at, event });
    }
    Some(moves)
}

fn digit_in(item: &StoredMove) -> Option<(Cell, Option<Digit>)> {
    match item {
        StoredMove::Digit(_, cell, digit @ 0..=9) => Some((cell_named(cell)?, Digit::new(*digit))),
        _ => None,
    }
}

/// A step takes its digits from the items that follow it.
fn event_of(
    event: &StoredEvent,
    following: &mut std::slice::Iter<'_, StoredMove>,
) -> Option<Event> {
    let set_of = |names: &[String]| {
        names
            .iter()
            .map(|name| cell_named(name))
            .collect::<Option<CellSet>>()
    };
    Some(match event {
        StoredEvent::Step {
            kind,
            digits,
            marks,
            corners,
            colours,
        } => {
            let digits = (0..*digits).map(|_| digit_in(following.next()?));
            let parsed = |marks: &BTreeMap<String, String>| {
                marks
                    .iter()
                    .map(|(cell, digits)| {
                        cell_named(cell).zip(DigitSet::from_ascii(digits.as_bytes()))
                    })
                    .collect::<Option<_>>()
            };
            let colours = colours
                .iter()
                .map(|(cell, &number)| Some((cell_named(cell)?, Digit::new(number).map(Colour))));
            let changes = Changes {
                digits: digits.collect::<Option<_>>()?,
                marks: parsed(marks)?,
                corners: parsed(corners)?,
                colours: colours.collect::<Option<_>>()?,
            };
            Event::Step(*kind, changes)
        }
        StoredEvent::Hint { name, cells, digit } => Event::Hint {
            name: name.clone(),
            cells: set_of(cells)?,
            digit: Digit::new(*digit)?,
        },
        StoredEvent::RuledOut { candidates } => {
            let named = candidates
                .iter()
                .map(|(cell, digit)| cell_named(cell).zip(Digit::new(*digit)));
            Event::RuledOut(named.collect::<Option<_>>()?)
        }
        StoredEvent::Check { mistakes } => Event::Check {
            mistakes: set_of(mistakes)?,
        },
        StoredEvent::Reveal => Event::Reveal,
        StoredEvent::Review => Event::Review,
        StoredEvent::EarlierHints { count } => Event::EarlierHints(*count),
        StoredEvent::Untimed => Event::Untimed,
        StoredEvent::Clock => Event::Clock,
        StoredEvent::Finished { day } => Event::Finished(is_day(day).then(|| day.clone())?),
    })
}

/// The cell of a name such as `r1c3`.
pub fn cell_named(name: &str) -> Option<Cell> {
    match *name.as_bytes() {
        [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] => {
            Cell::new((row - b'1').into(), (column - b'1').into())
        }
        _ => None,
    }
}
