//! ninefold's own collection format: JSON Lines, one board a line, holding all that the editor can.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::board::{Board, Cell, DigitSet, Grid, MarkKind, Rules};
use crate::format::game_result::is_day;
use crate::format::moves::{self, StoredMove, cell_named};
use crate::format::record::{self, Fields, Kind, Layout};
use crate::format::text::Line;
use crate::format::{Cause, Game, GameResult, Label, ReadError, Record, RuleFields, write_json};

/// A classic board is written as the first version, which every release reads. Any other is the second, so
/// that a release which knows only the classic rules reports it.
const CLASSIC_VERSION: u32 = 1;
const VERSION: u32 = 2;
const RULE_FIELDS: [&str; 4] = ["size", "regions", "extra", "cages"];
/// The field that marks an object as ours, and gives its version.
pub const MARKER: &str = "ninefold";
/// The field that says why a line has no board.
const DAMAGE: &str = "unread";
/// The labels that are each one field of text.
const TEXTS: [Label; 4] = [Label::Title, Label::Author, Label::Date, Label::Played];
const CORNERS: &str = "corners";
const MOVES: &str = "moves";
/// A longer log is kept as it is, and not followed, since every position of it would be held for undo.
const MOST_MOVES: usize = 100_000;
/// Fields that other programs derive from the givens.
const DERIVED: [&str; 3] = ["solution", "rating", "grade"];

#[derive(Serialize)]
struct Written<'a> {
    ninefold: u32,
    givens: String,
    #[serde(flatten)]
    rules: RuleFields,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    corners: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<String>,
    #[serde(flatten)]
    labels: Labels<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    revealed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    headers: Vec<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<StoredMove>>,
    #[serde(flatten)]
    unknown: BTreeMap<&'a String, &'a RawValue>,
}

struct Labels<'a>(&'a Record);

impl Serialize for Labels<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = |label: Label| Some((label.name(), self.0.label(label)?));
        serializer.collect_map(TEXTS.into_iter().filter_map(named))
    }
}

/// One line, without its end.
pub fn line_of(record: &Record) -> String {
    let board = &record.board;
    let rules = board.rules();
    let entries = || rules.grid_text(&board.digits().without(board.givens().filled()));
    let marks = |kind| {
        let marked = Cell::all().filter(|&cell| !board.marks_of(kind, cell).is_empty());
        marked
            .map(|cell| (cell.to_string(), board.marks_of(kind, cell).join("")))
            .collect()
    };
    let (result, unknown) = (record.result(), &record.unknown_fields);
    // A user's own field of the same name keeps its place.
    let is_ours = |name| !unknown.contains_key(name);
    let written = Written {
        ninefold: if rules.is_classic() {
            CLASSIC_VERSION
        } else {
            VERSION
        },
        givens: rules.grid_text(board.givens()),
        rules: RuleFields::of(rules),
        entries: board.has_entries().then(entries),
        marks: marks(MarkKind::Candidate),
        corners: marks(MarkKind::Corner),
        colours: board
            .has_colours()
            .then(|| rules.grid_text(board.colours())),
        labels: Labels(record),
        hints: Some(result.hints).filter(|&hints| hints > 0 && is_ours("hints")),
        revealed: (result.is_revealed && is_ours("revealed")).then_some(true),
        finished: result.finished.filter(|_| is_ours("finished")),
        headers: record.other_headers().collect(),
        moves: record
            .game
            .as_deref()
            .filter(|_| is_ours(MOVES))
            .and_then(moves_of),
        // The first version left the names of the rules to users.
        unknown: unknown
            .iter()
            .filter(|(name, _)| rules.is_classic() || !RULE_FIELDS.contains(&name.as_str()))
            .filter(|(name, _)| *name != CORNERS || !board.has_corner_marks())
            .map(|(name, value)| (name, &**value))
            .collect(),
    };
    let mut line = Vec::new();
    write_json(&mut line, &written);
    String::from_utf8(line).unwrap_or_default()
}

fn moves_of(game: &Game) -> Option<Vec<StoredMove>> {
    let attempt = (game.number > 1).then_some(StoredMove::Attempt {
        attempt: game.number,
    });
    let list = Vec::from_iter(
        attempt
            .into_iter()
            .chain(moves::stored(game.moves_after(0))),
    );
    (!list.is_empty()).then_some(list)
}

/// None if the text is not a log of ours.
fn game_in(text: &str, board: &Board) -> Option<Game> {
    let list: Vec<StoredMove> = serde_json::from_str(text).ok()?;
    let (number, list) = match &list[..] {
        [
            StoredMove::Attempt {
                attempt: number @ 1..,
            },
            rest @ ..,
        ] => (*number, rest),
        all => (1, all),
    };
    let mut game = Game::new(board, number);
    for next in moves::parsed(list).filter(|moves| moves.len() <= MOST_MOVES)? {
        game.push(next);
    }
    Some(game)
}

/// A line that reads as a damaged board with this cause. It keeps the place of a picture's damaged
/// board in a recovery copy.
pub fn line_of_damage(error: &ReadError) -> String {
    serde_json::json!({ MARKER: CLASSIC_VERSION, DAMAGE: error.to_string() }).to_string()
}

pub fn read(line: &Line) -> Option<Result<Record, ReadError>> {
    let text = line.trimmed();
    // A line that has lost its start would otherwise be read for its givens alone.
    if !text.starts_with(b"{") {
        let is_rest = text.ends_with(b"}")
            && !text.contains(&b'{')
            && memchr::memmem::find(text, b"\"givens\":").is_some();
        return is_rest.then(|| Err(line.error(0, "this line of a collection has lost its start")));
    }
    let start = line.position_of(text);
    let board = match serde_json::from_str::<Fields>(&line.text(start..start + text.len())) {
        Ok(fields) if fields.contains_key(MARKER) => {
            from_fields(fields).map_err(|cause| line.error(start, cause))
        }
        // A line that was cut short must not open a document that swallows those after it.
        Err(error) if begins_as_ours(text) => {
            let at = line.position_of_byte(start + error.column().saturating_sub(1));
            Err(line.error(at, invalid_json(&error)))
        }
        _ => return None,
    };
    let board = board.map(|record| Record {
        extent: line.extent(),
        layout: Layout::WholeLine,
        ..record
    });
    Some(board)
}

fn begins_as_ours(text: &[u8]) -> bool {
    let key = text[1..]
        .trim_ascii_start()
        .strip_prefix(b"\"")
        .unwrap_or_default();
    !key.is_empty()
        && key
            .iter()
            .zip(b"ninefold\"")
            .all(|(byte, expected)| byte == expected)
}

pub fn invalid_json(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let cause = message.split(" at line").next().unwrap_or_default();
    format!("this is not valid JSON: {cause}").into()
}

/// The record that an object stands for, or why it stands for none.
pub fn from_fields(mut fields: Fields) -> Result<Record, Cause> {
    let rules = match take(&mut fields, MARKER, "a version number")? {
        Some(CLASSIC_VERSION) => Rules::CLASSIC,
        Some(VERSION) => take_rules(&mut fields)?,
        _ => {
            return Err(Cause::unsupported(format!(
                "this board is of a version after {VERSION}: it needs a newer ninefold"
            )));
        }
    };
    let Some(givens) = take_grid(&mut fields, "givens", &rules)? else {
        let cause = take_if(&mut fields, DAMAGE, |_: &String| true);
        return Err(cause
            .as_deref()
            .unwrap_or("this board has no \"givens\"")
            .into());
    };
    let mut board = Board::new(rules.clone(), givens);
    if let Some(entries) = take_grid(&mut fields, "entries", &rules)? {
        let contradicts =
            |&(cell, digit): &(Cell, _)| givens[cell].is_some_and(|given| given != digit);
        if let Some((cell, _)) = entries.iter().find(contradicts) {
            return Err(format!("\"entries\" contradicts the given at {cell}").into());
        }
        board.enter_all(&entries);
    }
    let marks: Option<BTreeMap<String, String>> = take(&mut fields, "marks", MARKS)?;
    for (cell, digits) in marks_in(marks.unwrap_or_default(), &rules)
        .ok_or_else(|| format!("\"marks\" must be {MARKS}"))?
    {
        board.set_marks(cell, digits);
    }
    // A field of this name that is not in the form of marks is a user's own, from before there were corner marks.
    let corners = fields
        .get(CORNERS)
        .and_then(|text| marks_in(serde_json::from_str(text.get()).ok()?, &rules));
    for (cell, digits) in corners.unwrap_or_default() {
        fields.remove(CORNERS);
        board.set_corner_marks(cell, digits);
    }
    board.set_colours(take_grid(&mut fields, "colours", &rules)?.unwrap_or_default());

    let mut record = Record::new(board, Kind::Jsonl, Layout::ReadOnly);
    for label in TEXTS {
        let text: Option<String> = take(&mut fields, label.name(), "text")?;
        if label == Label::Played
            && text
                .as_ref()
                .is_some_and(|text| record::parse_time(text).is_none())
        {
            return Err("\"played\" must be a time such as \"0:12:34\"".into());
        }
        record.set_label(label, &text.unwrap_or_default());
    }
    record.set_result(&GameResult {
        hints: take_if(&mut fields, "hints", |_| true).unwrap_or_default(),
        is_revealed: take_if(&mut fields, "revealed", |_| true).unwrap_or_default(),
        finished: take_if(&mut fields, "finished", |day: &String| is_day(day)),
    });
    let headers: Vec<String> = take(&mut fields, "headers", HEADERS)?.unwrap_or_default();
    // Anything else would not be a comment in an .sdk file, and could be read there as a board.
    if headers.iter().any(|header| !header.starts_with('#')) {
        return Err(format!("\"headers\" must be {HEADERS}").into());
    }
    record.headers.extend(headers);
    if let Some(game) = fields
        .get(MOVES)
        .and_then(|text| game_in(text.get(), &record.board))
    {
        fields.remove(MOVES);
        record.game = Some(Arc::new(game));
    }
    record.annotated = DERIVED.iter().any(|&name| fields.contains_key(name));
    record.unknown_fields = fields;
    Ok(record)
}

/// None if any is not on the board.
fn marks_in(named: BTreeMap<String, String>, rules: &Rules) -> Option<Vec<(Cell, DigitSet)>> {
    let is_on_board = |&(cell, digits): &(Cell, DigitSet)| {
        rules.cells().contains(cell) && (digits - rules.digits()).is_empty()
    };
    named
        .iter()
        .map(|(name, digits)| {
            cell_named(name)
                .zip(DigitSet::from_ascii(digits.as_bytes()))
                .filter(is_on_board)
        })
        .collect()
}

const MARKS: &str = "cells with their digits, such as {\"r1c4\":\"26\"}";
const CAGES: &str = "a list such as [{\"sum\":10,\"cells\":[\"r3c3\",\"r4c3\"]}]";
const HEADERS: &str = "a list of lines that begin with #";

/// Removes a field. One that is null counts as missing.
fn take<T: DeserializeOwned>(
    fields: &mut Fields,
    name: &str,
    expected: &str,
) -> Result<Option<T>, String> {
    let value = fields.remove(name);
    let text = value.as_deref().map_or("null", RawValue::get);
    serde_json::from_str(text).map_err(|_| format!("\"{name}\" must be {expected}"))
}

/// Removes a field if it has a value that we would write. Version 1 once left these names to users.
fn take_if<T: DeserializeOwned>(
    fields: &mut Fields,
    name: &str,
    fits: fn(&T) -> bool,
) -> Option<T> {
    let value = serde_json::from_str(fields.get(name)?.get())
        .ok()
        .filter(fits)?;
    fields.remove(name);
    Some(value)
}

fn take_grid(fields: &mut Fields, name: &str, rules: &Rules) -> Result<Option<Grid>, String> {
    let expected = match rules.size() {
        9 => "81 digits and dots".into(),
        size => format!("{} dots and digits up to {size}", size * size),
    };
    let text: Option<String> = take(fields, name, &expected)?;
    text.map(|text| {
        rules
            .parse_grid(&text)
            .ok_or_else(|| format!("\"{name}\" must be {expected}"))
    })
    .transpose()
}

fn take_rules(fields: &mut Fields) -> Result<Rules, Cause> {
    let [size, regions, extra, cages] = RULE_FIELDS;
    let stated = RuleFields {
        size: take(fields, size, "a number")?,
        regions: take(fields, regions, "text")?,
        extra: take(fields, extra, "a list of names")?.unwrap_or_default(),
        cages: take(fields, cages, CAGES)?,
    };
    stated.rules()
}
