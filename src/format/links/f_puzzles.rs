//! The payload of f-puzzles: JSON, packed by lz-string.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::{
    Board, Cage, Cell, CellSet, Digit, Grid, MarkKind, Region, RegionKind, Rules, Square, Variant,
};
use crate::format::kinds::variants;
use crate::format::moves::cell_named;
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
    /// Absent for a cell in its usual box, and null for one in no region.
    #[serde(deserialize_with = "present")]
    region: Option<Option<u8>>,
}

/// Tells a field that is null from one that is absent.
fn present<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Option<u8>>, D::Error> {
    Option::deserialize(input).map(Some)
}

const DIAGONALS: [&str; 2] = ["diagonal+", "diagonal-"];
const EXTRA_REGIONS: &str = "extraregion";
const CAGES: &str = "killercage";

/// The region, from 0, that a cell is in unless it says otherwise. A size with no boxes has its rows.
fn usual_region(size: usize, cell: Cell) -> u8 {
    let (height, width) = Rules::of_size(size)
        .ok()
        .and_then(|rules| rules.kind().box_shape())
        .unwrap_or((1, size));
    (cell.row() / height * height + cell.column() / width) as u8
}

/// The payload of the rules and the givens, with the title and author. A link is usually meant to pass a puzzle
/// on. But no other link can hold corner marks, so a board that has those is written with its whole position.
pub fn write(record: &Record) -> String {
    #[derive(Serialize)]
    struct Written {
        size: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        author: Option<String>,
        grid: Vec<Vec<Value>>,
        #[serde(flatten)]
        others: Others,
    }
    let board = &record.board;
    let (rules, givens) = (board.rules(), board.givens());
    let cell = |cell: Cell| {
        let mut written = givens[cell].map_or(
            json!({}),
            |digit| json!({"value": digit.get(), "given": true}),
        );
        if board.has_corner_marks() {
            if let Square::Entry(digit) = board.get(cell) {
                written["value"] = digit.get().into();
            }
            for (key, marks) in [
                ("centerPencilMarks", board.marks(cell)),
                ("cornerPencilMarks", board.corner_marks(cell)),
            ] {
                if !marks.is_empty() {
                    written[key] = marks.iter().map(Digit::get).collect();
                }
            }
        }
        if rules.kind().has(Variant::Jigsaw) {
            let region = rules.map()[cell].map(|number| number.index() as u8);
            if region != Some(usual_region(rules.size(), cell)) {
                written["region"] = region.into();
            }
        }
        written
    };
    let written = Written {
        size: rules.size(),
        title: record.title.as_deref().map(printable),
        author: record.author.as_deref().map(printable),
        grid: rules
            .regions_of_kind(RegionKind::Row)
            .map(|row| row.cells().iter().map(cell).collect())
            .collect(),
        others: other_rules(rules),
    };
    lz_str::compress_to_base64(&serde_json::to_string(&written).unwrap_or_default())
}

fn other_rules(rules: &Rules) -> Others {
    let (kind, mut others) = (rules.kind(), Others::new());
    if !kind.is_classic() {
        others.insert("ruleset".into(), kind.rule_in_words().into());
    }
    if kind.has(Variant::Diagonal) {
        others.extend(DIAGONALS.map(|key| (key.into(), true.into())));
    }
    if kind.has(Variant::Windoku) {
        let windows = rules
            .regions_of_kind(RegionKind::Window)
            .map(|window| json!({"cells": names_of(window.cells())}));
        others.insert(EXTRA_REGIONS.into(), windows.collect());
    }
    if rules.is_killer() {
        let written = |cage: &Cage| match cage.sum {
            Some(sum) => json!({"cells": names_of(cage.cells), "value": sum.to_string()}),
            None => json!({"cells": names_of(cage.cells)}),
        };
        others.insert(CAGES.into(), rules.cages().iter().map(written).collect());
    }
    others
}

fn names_of(cells: CellSet) -> Vec<String> {
    cells
        .iter()
        .map(|cell| cell.to_string().to_uppercase())
        .collect()
}

/// The `cells` of a region or a cage.
fn cells_in(object: &Value) -> Option<CellSet> {
    let names = object["cells"].as_array()?.iter();
    names
        .map(|name| cell_named(&name.as_str()?.to_lowercase()))
        .collect()
}

fn cage_in(object: &Value) -> Result<Cage, Cause> {
    let cage = Cage {
        cells: cells_in(object).ok_or("a cage of this link has a cell that is not on the board")?,
        sum: None,
    };
    let value = object["value"].to_string();
    match value.trim_matches(['"', ' ']) {
        "null" | "" => Ok(cage),
        text => match text.parse() {
            Ok(sum @ 1..) => Ok(Cage {
                sum: Some(sum),
                ..cage
            }),
            _ => Err(Cause::unsupported(format!(
                "the cage at {} has a clue that is no sum",
                cage.corner()
            ))),
        },
    }
}

/// Takes the keys of the rules that ninefold has out of the puzzle.
fn take_rules(puzzle: &mut Puzzle) -> Result<Rules, Cause> {
    let size = puzzle.size;
    let cells = (0..size * size).filter_map(|at| Cell::new(at / size, at % size));
    let labels = cells.zip(puzzle.grid.iter().flatten()).map(|(cell, held)| {
        held.region
            .unwrap_or_else(|| Some(usual_region(size, cell)))
    });
    let rules = labels
        .collect::<Option<Vec<u8>>>()
        .and_then(|labels| Rules::of_labels(&labels));
    let mut rules = rules.ok_or_else(|| {
        Cause::unsupported(format!(
            "the regions of this link are not {size} joined pieces of {size} cells"
        ))
    })?;
    let mut take = |key| {
        puzzle
            .others
            .remove(key)
            .filter(|value| variants::is_set(value.to_string().as_bytes()))
    };
    match DIAGONALS.map(|key| take(key).is_some()) {
        [true, true] => rules = rules.with_diagonals(),
        [false, false] => {}
        _ => return Err(variants::refusal("single-diagonal")),
    }
    if let Some(cages) = take(CAGES) {
        let cages = cages
            .as_array()
            .ok_or("the cages of this link are no list")?;
        rules = rules.with_cages(cages.iter().map(cage_in).collect::<Result<Vec<_>, _>>()?)?;
    }
    let Some(extra) = take(EXTRA_REGIONS) else {
        return Ok(rules);
    };
    let stated: Option<HashSet<CellSet>> = extra
        .as_array()
        .and_then(|list| list.iter().map(cells_in).collect());
    let has_those_windows = |rules: &Rules| {
        stated
            == Some(
                rules
                    .regions_of_kind(RegionKind::Window)
                    .map(Region::cells)
                    .collect(),
            )
    };
    rules
        .with_windows()
        .ok()
        .filter(has_those_windows)
        .ok_or_else(|| variants::refusal("extra-regions"))
}

pub fn read(payload: &str) -> Result<Record, Cause> {
    let json = unpack(payload)?;
    let mut puzzle: Puzzle = serde_json::from_str(&json)
        .map_err(|_| "this f-puzzles link is damaged: it holds no puzzle")?;
    let size = puzzle.size;
    if !(4..=9).contains(&size) {
        return Err(variants::size_refusal(size));
    }
    if puzzle.grid.len() != size || puzzle.grid.iter().any(|row| row.len() != size) {
        return Err(format!("this f-puzzles link does not have {size} rows of {size}").into());
    }
    let metadata = take_metadata(&mut puzzle);
    let own_rules = take_rules(&mut puzzle)?;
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
    let mut board = Board::new(own_rules.clone(), Grid::EMPTY);
    for (cell, held) in own_rules
        .cells()
        .iter()
        .zip(puzzle.grid.into_iter().flatten())
    {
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
                .and_then(Digit::new)
                .filter(|digit| digit.index() < size);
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
        for (kind, marks) in [
            (MarkKind::Candidate, held.center_pencil_marks),
            (MarkKind::Corner, held.corner_pencil_marks),
        ] {
            board.set_marks_of(
                kind,
                cell,
                marks
                    .into_iter()
                    .flatten()
                    .map(digit)
                    .collect::<Result<_, _>>()?,
            );
        }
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
    for key in ["cage", CAGES] {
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
