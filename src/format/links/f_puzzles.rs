//! The payload of f-puzzles: JSON, packed by lz-string.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::{Board, Cell, Digit, Square};
use crate::format::kinds::variants;
use crate::format::{Cause, Label, Record, limits, printable};

type Others = serde_json::Map<String, Value>;

/// Scripts add new rules all the time, so any other key that is set is taken for one.
const KEYS_THAT_ARE_NO_RULES: [&str; 5] = [
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];

#[derive(Deserialize)]
struct Puzzle {
    size: usize,
    grid: Vec<Vec<PuzzleCell>>,
    title: Option<String>,
    author: Option<String>,
    metadata: Option<Others>,
    #[serde(flatten)]
    others: Others,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct PuzzleCell {
    value: Value,
    given: bool,
    center_pencil_marks: Option<Vec<Value>>,
    corner_pencil_marks: Option<Vec<Value>>,
    given_pencil_marks: Option<Vec<Value>>,
    region: Option<usize>,
}

/// The payload of the givens, with the title and author.
pub fn write(record: &Record) -> String {
    #[derive(Serialize)]
    struct Written {
        size: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        author: Option<String>,
        grid: [[Value; 9]; 9],
    }
    let rows = record.board.givens().rows();
    let cell = |given: Option<Digit>| {
        given.map_or(
            json!({}),
            |digit| json!({"value": digit.get(), "given": true}),
        )
    };
    let written = Written {
        size: 9,
        title: record.title.as_deref().map(printable),
        author: record.author.as_deref().map(printable),
        grid: std::array::from_fn(|row| rows[row].map(cell)),
    };
    lz_str::compress_to_base64(&serde_json::to_string(&written).unwrap_or_default())
}

pub fn read(payload: &str) -> Result<Record, Cause> {
    let json = unpack(payload)?;
    let mut puzzle: Puzzle = serde_json::from_str(&json)
        .map_err(|_| "this f-puzzles link is damaged: it holds no puzzle")?;
    if puzzle.size != 9 {
        return Err(variants::size_refusal(puzzle.size));
    }
    let metadata = take_metadata(&mut puzzle);
    let is_set = |(_, value): &(&String, &Value)| variants::is_set(value.to_string().as_bytes());
    let name_of = |(key, _): (&String, &Value)| variants::letters_of(key.as_bytes());
    let rules = puzzle
        .others
        .iter()
        .filter(|(key, _)| !KEYS_THAT_ARE_NO_RULES.contains(&key.as_str()));
    let flags = metadata.iter().filter(is_set).map(name_of);
    let rules_in_metadata = flags.filter(|name| variants::rule_named(name).is_some());
    if let Some(name) = rules
        .filter(is_set)
        .map(name_of)
        .chain(rules_in_metadata)
        .next()
    {
        return Err(variants::refusal(
            variants::rule_named(&name).unwrap_or(&name),
        ));
    }
    if puzzle.grid.len() != 9 || puzzle.grid.iter().any(|row| row.len() != 9) {
        return Err("this f-puzzles link does not have nine rows of nine".into());
    }
    let mut board = Board::default();
    for (cell, held) in Cell::all().zip(puzzle.grid.into_iter().flatten()) {
        if held.region.is_some_and(|region| region != cell.box_index()) {
            return Err(variants::refusal("jigsaw"));
        }
        if held
            .given_pencil_marks
            .is_some_and(|marks| !marks.is_empty())
        {
            return Err(variants::refusal("pencil-mark"));
        }
        let digit = |value: Value| {
            let digit = value
                .to_string()
                .trim_matches('"')
                .parse()
                .ok()
                .and_then(Digit::new);
            digit.ok_or_else(|| format!("this link has {value} at {cell}"))
        };
        if let Some(value) =
            Some(held.value).filter(|value| variants::is_set(value.to_string().as_bytes()))
        {
            board.set(
                cell,
                if held.given {
                    Square::Given(digit(value)?)
                } else {
                    Square::Entry(digit(value)?)
                },
            );
        }
        let marks = [held.center_pencil_marks, held.corner_pencil_marks]
            .into_iter()
            .flatten()
            .flatten();
        board.set_marks(cell, marks.map(digit).collect::<Result<_, _>>()?);
    }
    let mut record = Record::from(board);
    for (label, text) in [(Label::Title, puzzle.title), (Label::Author, puzzle.author)] {
        let in_metadata = metadata.get(label.name()).and_then(Value::as_str);
        record.set_label(label, text.as_deref().or(in_metadata).unwrap_or_default());
    }
    Ok(record)
}

/// SudokuPad keeps notes under `metadata`, and as `name: text` in cages that have no cells.
fn take_metadata(puzzle: &mut Puzzle) -> Others {
    let mut metadata = puzzle.metadata.take().unwrap_or_default();
    for key in ["cage", "killercage"] {
        let Some(cages) = puzzle.others.get_mut(key).and_then(Value::as_array_mut) else {
            continue;
        };
        let has_no_cells =
            |cage: &mut Value| !variants::is_set(cage["cells"].to_string().as_bytes());
        for note in cages.extract_if(.., has_no_cells) {
            if let Some((name, text)) = note["value"].as_str().and_then(|note| note.split_once(':'))
            {
                metadata.insert(name.into(), text.into());
            }
        }
    }
    metadata
}

/// What the `n`th code stands for is at most `n` characters, so the output grows as the square of
/// the input. The library cannot cap it, and this many characters unpack to under 15 million.
const LONGEST_PAYLOAD: usize = 10_000;

pub fn unpack(payload: &str) -> Result<String, Cause> {
    if payload.len() > LONGEST_PAYLOAD {
        return Err(Cause::too_large(format!(
            "this link is longer than {LONGEST_PAYLOAD} characters, which is the limit"
        )));
    }
    // The variant for URLs has a dash for the slash, and a plus may have become a space.
    let payload = payload.replace(' ', "+").replace('-', "/");
    let text = lz_str::decompress_from_base64(&payload)
        .ok_or("this f-puzzles link is damaged: it cannot be unpacked")?;
    if text.len() > limits::LINK_BYTES {
        return Err(too_large());
    }
    Ok(String::from_utf16_lossy(&text))
}

/// For a link whose payload, however it is packed, unpacks past the limit.
pub fn too_large() -> Cause {
    let limit = limits::in_mib(limits::LINK_BYTES);
    Cause::too_large(format!(
        "this link unpacks to more than {limit}, which is the limit"
    ))
}
