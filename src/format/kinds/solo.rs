//! Solo, from Simon Tatham's puzzles: game IDs such as `3x3:5_3b7d…`, and saved games.

use std::collections::BTreeMap;

use super::variants;
use crate::board::{Board, Cage, CellSet, Digit, DigitSet, Rules, Square, Variant};
use crate::format::record::{Kind, Layout};
use crate::format::text::Line;
use crate::format::{Cause, ReadError, Record};

pub fn begins_saved_game(text: &[u8]) -> bool {
    text.starts_with(b"SAVEFILE:")
}

pub fn saved_game(block: &Line) -> Vec<Result<Record, ReadError>> {
    vec![played(block).map(record_of)]
}

pub fn read_id(line: &Line) -> Option<Result<Record, ReadError>> {
    let (params, description) = game_id(line.trimmed())?;
    let board = Params::parse(line, params).and_then(|params| match description.split_first() {
        Some((b':', description)) => params.board(line, description),
        _ => Err(line.error_in(
            description,
            Cause::unsupported("this is a Solo seed, which only Solo can turn into a board"),
        )),
    });
    Some(board.map(record_of))
}

fn record_of(board: Board) -> Record {
    Record::new(board, Kind::Solo, Layout::ReadOnly)
}

/// The parameters, and the rest from its `:` or `#` on.
fn game_id(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let link = b"solo.html#";
    let text = memchr::memmem::find(text, link).map_or(text, |at| &text[at + link.len()..]);
    let (params, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_alphanumeric())?);
    let is_id = matches!(
        params,
        [b'2'..=b'9', b'x', b'1'..=b'5', ..] | [b'4'..=b'9', b'j', ..]
    ) && matches!(
        rest,
        [b':' | b'#', _, _, _, ..] | [b':', .., b'a'..=b'z'] | [b':', b'a'..=b'z', _]
    ) && !rest.contains(&b' ')
        && !rest.contains(&b'.');
    is_id.then_some((params, rest))
}

/// What stands before the colon of an ID.
struct Params {
    /// The rows and the columns of a box. A jigsaw is as large as one.
    box_shape: (usize, usize),
    is_jigsaw: bool,
    is_diagonal: bool,
    is_killer: bool,
}

impl Params {
    fn parse(line: &Line, params: &[u8]) -> Result<Self, ReadError> {
        let number = |digit: &u8| usize::from(digit - b'0');
        let (box_shape, options) = match params {
            [
                height @ b'1'..=b'9',
                b'x',
                width @ b'1'..=b'9',
                options @ ..,
            ] => ((number(height), number(width)), options),
            [size @ b'1'..=b'9', b'j', ..] => ((1, number(size)), &params[1..]),
            [side @ b'1'..=b'9', options @ ..] => ((number(side), number(side)), options),
            _ => return Err(line.error_in(params, "these are not Solo's parameters")),
        };
        // The letter after `d` is a difficulty.
        let has = |letter: u8| {
            (0..options.len())
                .any(|at| options[at] == letter && (at == 0 || options[at - 1] != b'd'))
        };
        match box_shape.0 * box_shape.1 {
            4..=9 => Ok(Self {
                box_shape,
                is_jigsaw: has(b'j'),
                is_diagonal: has(b'x'),
                is_killer: has(b'k'),
            }),
            size => Err(variants::other_size(line, size)),
        }
    }

    fn board(&self, line: &Line, description: &[u8]) -> Result<Board, ReadError> {
        let (height, width) = self.box_shape;
        let size = height * width;
        let count = 1 + usize::from(self.is_jigsaw) + 2 * usize::from(self.is_killer);
        let mut fields = description.splitn(count, |&byte| byte == b',');
        let mut next_field = || fields.next().unwrap_or(&description[description.len()..]);
        let digits = numbers(line, next_field(), size, size)?;
        let rules = if self.is_jigsaw {
            let walls = next_field();
            let rules = parts_between(walls, size).and_then(|labels| Rules::of_labels(&labels));
            rules.ok_or_else(|| {
                line.error_in(
                    walls,
                    format!("these walls do not make {size} regions of {size} cells"),
                )
            })?
        } else {
            let box_of = |at: usize| (at / size / height * height + at % size / width) as u8;
            Rules::of_labels(&Vec::from_iter((0..size * size).map(box_of))).unwrap_or_default()
        };
        let mut rules = if self.is_diagonal {
            rules.with_diagonals()
        } else {
            rules
        };
        if self.is_killer {
            let walls = next_field();
            let sums = numbers(line, next_field(), size, u8::MAX.into())?;
            let labels = parts_between(walls, size)
                .ok_or_else(|| line.error_in(walls, "these are not the walls of cages"))?;
            rules = with_labelled_cages(&rules, &labels, &sums)
                .map_err(|cause| line.error_in(walls, cause))?;
        }
        let givens = rules.grid_of(&Vec::from_iter(digits.iter().map(|digit| b'0' + digit)));
        Ok(Board::new(rules, givens))
    }
}

/// The number in each cell, from 1 to `highest`, or 0 for a blank. Letters are runs of blanks, and `_` parts two numbers.
fn numbers(line: &Line, text: &[u8], size: usize, highest: usize) -> Result<Vec<u8>, ReadError> {
    let mut cells = Vec::new();
    for part in text
        .chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit())
        .take(200)
    {
        let number = str::from_utf8(part)
            .ok()
            .and_then(|text| text.parse::<u8>().ok());
        match (part, number) {
            (&[letter @ b'a'..=b'z'], _) => cells.extend((b'a'..=letter).map(|_| 0)),
            (b"_", _) => {}
            (_, Some(number)) if (1..=highest).contains(&number.into()) => cells.push(number),
            _ => return Err(line.stray(line.position_of(part) + part.len() - 1)),
        }
    }
    if cells.len() != size * size {
        return Err(line.error(
            line.position_of(text) + text.len(),
            format!("this board has {} cells, not {}", cells.len(), size * size),
        ));
    }
    Ok(cells)
}

/// Cells with the same label make a cage, and just one of them has its sum. Both lists are in reading order.
pub fn with_labelled_cages(rules: &Rules, labels: &[u8], sums: &[u8]) -> Result<Rules, Cause> {
    let mut parts = BTreeMap::<u8, CellSet>::new();
    for (cell, &label) in rules.cells().iter().zip(labels) {
        *parts.entry(label).or_default() |= CellSet::of(cell);
    }
    let cage = |cells: CellSet| {
        let own = Vec::from_iter(
            cells
                .iter()
                .map(|cell| sums[rules.position_of(cell)])
                .filter(|&sum| sum > 0),
        );
        let cage = Cage {
            cells,
            sum: own.first().copied(),
        };
        if own.len() == 1 {
            Ok(cage)
        } else {
            Err(format!(
                "the cage at {} has {} sums, not one",
                cage.corner(),
                own.len()
            ))
        }
    };
    Ok(rules.with_cages(
        parts
            .into_values()
            .map(cage)
            .collect::<Result<Vec<_>, _>>()?,
    )?)
}

/// The pairs of neighbours, by their places in reading order, in the order in which an ID lists their walls:
/// those side by side, row by row, and then those above each other, column by column.
pub fn neighbours(size: usize) -> impl Iterator<Item = (usize, usize)> {
    let steps = move || (0..size).flat_map(move |line| (1..size).map(move |step| (line, step)));
    let beside = steps().map(move |(row, column)| (row * size + column - 1, row * size + column));
    beside.chain(steps().map(move |(column, row)| ((row - 1) * size + column, row * size + column)))
}

/// Solo's reader takes a `z` for this many open edges, though its writer means one fewer.
const OPEN_EDGES_OF_Z: usize = 26;

/// For each cell, the first cell that it is joined to. A letter is so many open edges and then a wall, `_`
/// is a wall alone, and `z` has no wall after it. One more wall ends the list.
fn parts_between(walls: &[u8], size: usize) -> Option<Vec<u8>> {
    let edges_with = |edges_of_z: usize| {
        let mut is_open = Vec::new();
        for &symbol in walls.iter().take(200) {
            let open_edges = match symbol {
                b'_' => 0,
                b'a'..=b'y' => usize::from(symbol - b'a') + 1,
                b'z' => edges_of_z,
                _ => return None,
            };
            is_open.extend(
                std::iter::repeat_n(true, open_edges).chain((symbol != b'z').then_some(false)),
            );
        }
        (is_open.len() == neighbours(size).count() + 1).then_some(is_open)
    };
    let is_open = edges_with(OPEN_EDGES_OF_Z).or_else(|| edges_with(OPEN_EDGES_OF_Z - 1))?;
    let open = neighbours(size)
        .zip(is_open)
        .filter_map(|(pair, is_open)| is_open.then_some(pair));
    Some(joined_parts(size, open))
}

/// For each cell, the first cell that these pairs of neighbours join it to.
pub fn joined_parts(size: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Vec<u8> {
    let mut labels = Vec::from_iter(0..(size * size) as u8);
    for (one, other) in pairs {
        let (kept, dropped) = (
            labels[one].min(labels[other]),
            labels[one].max(labels[other]),
        );
        labels
            .iter_mut()
            .filter(|label| **label == dropped)
            .for_each(|label| *label = kept);
    }
    labels
}

/// Solo's cages cover the board. Each has a sum, and at least two cells that touch.
pub fn holds_cages(rules: &Rules) -> bool {
    let is_usual = |cage: &Cage| {
        cage.sum.is_some()
            && (2..=rules.size()).contains(&cage.cells.len())
            && cage.cells.is_connected()
    };
    !rules.is_killer()
        || (rules.cells_with_no_cage().is_empty() && rules.cages().iter().all(is_usual))
}

/// The game ID of the givens. A windoku's windows are left out.
pub fn write(board: &Board) -> String {
    let (rules, kind) = (board.rules(), board.rules().kind());
    let boxes = kind.box_shape().filter(|_| !kind.has(Variant::Jigsaw));
    let shape = boxes.map_or(format!("{}j", kind.size()), |(height, width)| {
        format!("{height}x{width}")
    });
    let diagonal = if kind.has(Variant::Diagonal) { "x" } else { "" };
    let givens = rules
        .cells()
        .iter()
        .map(|cell| board.givens()[cell].map(|digit| digit.get().into()));
    let killer = if rules.is_killer() { "k" } else { "" };
    let mut id = format!("{shape}{diagonal}{killer}:{}", numbers_text(givens));
    if boxes.is_none() {
        let map = rules.grid_text(rules.map()).into_bytes();
        id += &format!(
            ",{}",
            walls_text(kind.size(), |one, other| map[one] == map[other])
        );
    }
    if rules.is_killer() {
        let cages = Vec::from_iter(rules.cells().iter().map(|cell| rules.cage_of(cell)));
        let sums = rules.cells().iter().zip(&cages).map(|(cell, cage)| {
            cage.filter(|cage| cage.corner() == cell)?
                .sum
                .map(u32::from)
        });
        id += &format!(
            ",{},{}",
            walls_text(kind.size(), |one, other| cages[one] == cages[other]),
            numbers_text(sums)
        );
    }
    id + "\n"
}

/// The letter for a run of 1 to 26.
fn letter(run: usize) -> char {
    char::from(b'a' - 1 + run as u8)
}

fn numbers_text(cells: impl Iterator<Item = Option<u32>>) -> String {
    let mut text = String::new();
    for run in Vec::from_iter(cells).chunk_by(|one, next| one.is_some() == next.is_some()) {
        let numbers = Vec::from_iter(run.iter().flatten().map(u32::to_string));
        if numbers.is_empty() {
            text.extend(run.chunks(26).map(|blanks| letter(blanks.len())));
        }
        text += &numbers.join("_");
    }
    text
}

fn walls_text(size: usize, is_joined: impl Fn(usize, usize) -> bool) -> String {
    let is_open = Vec::from_iter(neighbours(size).map(|(one, other)| is_joined(one, other)));
    let before_a_wall = |run: &[bool]| {
        let last = match run.len() % OPEN_EDGES_OF_Z {
            0 => '_',
            rest => letter(rest),
        };
        format!("{}{last}", "z".repeat(run.len() / OPEN_EDGES_OF_Z))
    };
    is_open
        .split(|&is_open| !is_open)
        .map(before_a_wall)
        .collect()
}

/// Lines of `KEY:length:value`. The moves after `STATEPOS` were undone.
fn played(block: &Line) -> Result<Board, ReadError> {
    let records = || {
        block
            .plain()
            .split(|&byte| byte == b'\n')
            .filter_map(|record| {
                let mut parts = record.splitn(3, |&byte| byte == b':');
                Some((parts.next()?.trim_ascii(), parts.nth(1)?.trim_ascii()))
            })
    };
    let value = |key: &str| {
        let found = records().find(|(name, _)| *name == key.as_bytes());
        found
            .map(|(_, value)| value)
            .ok_or_else(|| block.error(0, format!("this save has no {key} line")))
    };
    if value("GAME")? != b"Solo" {
        return Err(block.error_in(
            value("GAME")?,
            Cause::unsupported("this is a save of another game than Solo"),
        ));
    }
    let params = Params::parse(block, value("CPARAMS").or_else(|_| value("PARAMS"))?)?;
    let start = params.board(block, value("DESC")?)?;
    let position = value("STATEPOS")
        .ok()
        .and_then(|text| String::from_utf8_lossy(text).parse::<usize>().ok());
    let moves = records().filter(|(key, _)| matches!(*key, b"MOVE" | b"SOLVE" | b"RESTART"));
    let mut board = start.clone();
    for (key, text) in moves.take(position.map_or(usize::MAX, |states| states.saturating_sub(1))) {
        if key == b"RESTART" {
            board = start.clone();
        } else {
            play(&mut board, text)
                .ok_or_else(|| block.error_in(text, "this is not a move of Solo"))?;
        }
    }
    Ok(board)
}

fn play(board: &mut Board, text: &[u8]) -> Option<()> {
    match *text {
        [
            action @ (b'R' | b'P'),
            column,
            b',',
            row,
            b',',
            value @ b'0'..=b'9',
        ] => {
            let cell = board.rules().cell(
                row.wrapping_sub(b'0').into(),
                column.wrapping_sub(b'0').into(),
            )?;
            match Digit::from_ascii(value) {
                _ if board.givens()[cell].is_some()
                    || usize::from(value - b'0') > board.rules().size() =>
                {
                    return None;
                }
                Some(digit) if action == b'P' => {
                    board.set_marks(cell, board.marks(cell).toggled(digit))
                }
                digit => {
                    board.set(cell, digit.map_or(Square::Empty, Square::Entry));
                    board.set_marks(cell, DigitSet::EMPTY);
                }
            }
        }
        [b'M'] => {
            for cell in board.empty_cells().iter() {
                board.set_marks(cell, board.rules().digits());
            }
        }
        [b'S', ref solution @ ..] => {
            let digits: Vec<u8> = solution
                .iter()
                .copied()
                .filter(|&byte| byte != b',')
                .collect();
            board.enter_all(&board.rules().parse_grid(str::from_utf8(&digits).ok()?)?);
        }
        _ => return None,
    }
    Some(())
}
