//! The boards in a tree of values, of JSON or of source code.

use std::ops::RangeInclusive;

use super::board_word::{self, BOARD_LIKE, is_board_like, is_fragment, is_full};
use super::tree::{self, Node};
use super::{beside, code, jsonl, variants};
use crate::board::{Board, CellSet, Grid};
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::{Line, cell_value, is_cell, is_date, odd_blank, range_in, runs, words};
use crate::format::{Cause, Label, ReadError, Record, RuleFields, limits};

type Boards = Vec<Result<Record, ReadError>>;

/// A line with more brackets that open no list is prose, and is not searched on.
const BRACKETS_TRIED: usize = 20;
/// A bare name or value in source code is no longer.
const LONGEST_WORD: usize = 20;
const SOLUTION_KEYS: [&str; 3] = ["solution", "solved", "answer"];

/// Whether a value that could hold a whole board begins in this line.
pub fn opens_in(text: &[u8]) -> bool {
    let opens_at = |at: usize| match (text[at], text[at + 1..].trim_ascii_start()) {
        (b'[' | b'{' | b'(', []) | (b'[' | b'{', [b'{' | b'(' | b'"' | b'\'', ..]) => true,
        // Without commas, this is how a matrix is printed, and that is a grid.
        (b'[' | b'{', [b'[', row @ ..]) | (b'(', [b'(', row @ ..]) => {
            row.is_empty() || row[..row.len().min(9)].contains(&b',')
        }
        (b'[' | b'{', [b'0'..=b'9', b',', ..] | [b'-', b'1', b',', ..]) => true,
        (b'[' | b'{', [b'a'..=b'z' | b'N', rest @ ..]) => rest
            .iter()
            .take(LONGEST_WORD)
            .any(|byte| b"[:,".contains(byte)),
        _ => false,
    };
    memchr::memchr3_iter(b'[', b'{', b'(', text)
        .take(BRACKETS_TRIED)
        .any(opens_at)
}

/// `block` is JSON, or source code.
pub fn boards(block: &Line) -> Boards {
    let unescaped = block.with_escapes_read();
    let block = unescaped.as_ref().unwrap_or(block);
    let values = match tree::parse_json(block) {
        Some(values) => values,
        None if code::has_too_many_values(block.plain()) => {
            return vec![Err(block
                .error(0, limits::too_many_values(code::MOST_VALUES))
                .into_fatal())];
        }
        None => code::parse(block.plain()),
    };
    let mut boards = among(block, &Node::list(0..0, values));
    for record in boards.iter_mut().flatten() {
        if !matches!(record.kind, Kind::Jsonl | Kind::Small | Kind::Jigsaw) {
            record.kind = Kind::Json;
        }
    }
    boards
}

fn within(block: &Line, node: &Node) -> Boards {
    if let Some(unfolded) = tree::unfold(block, node) {
        return within(block, &unfolded);
    }
    match node.value(block.plain()) {
        Some(word) if is_board_like(word) || is_fragment(word) => {
            vec![board_word::read(block, word)]
        }
        Some(_) => Vec::new(),
        None => board_of_list(block, node).map_or_else(|| among(block, node), |board| vec![board]),
    }
}

/// The boards among the items of a list, or the members of an object.
fn among(block: &Line, node: &Node) -> Boards {
    if node.is_object()
        && let Some(board) = object_as_a_whole(block, node)
    {
        return vec![board];
    }
    let is_pair_or_object = node.is_object() || node.items().len() == 2;
    let mut boards = Boards::new();
    let mut counts = Vec::new();
    let mut damaged = 0;
    let is_part = |item: &Node| cells_in_part(block, item).is_some();
    for run in node
        .items()
        .chunk_by(|one, next| is_part(one) && is_part(next))
    {
        let found = match run {
            [item] => within(block, item),
            parts => lost_bracket(block, node, parts)
                .map(Err)
                .into_iter()
                .collect(),
        };
        damaged += found.iter().filter(|board| board.is_err()).count();
        if damaged > limits::DAMAGED_BOARDS {
            return vec![Err(block
                .error(node.at.start, limits::too_much_damage())
                .into_fatal())];
        }
        counts.extend((is_pair_or_object && !found.is_empty()).then(|| (&run[0], found.len())));
        if boards.is_empty() {
            boards = found;
        } else {
            boards.extend(found);
        }
    }
    if counts.len() > 1 {
        if counts.len() == boards.len()
            && let Some(at) = board_word::take_jigsaw_map(&mut boards)
        {
            counts.remove(at);
        }
        join_state(block, &mut counts, &mut boards);
        drop_companions(block, node, &counts, &mut boards);
    }
    if node.is_object() {
        if let [Ok(record)] = &boards[..]
            && let Some(error) = mask_of_givens(block, node, record.board.givens())
        {
            return vec![Err(error)];
        }
        describe(block, node, boards.iter_mut().flatten());
    }
    boards
}

/// Makes one game of a puzzle and its present digits, if two members of an object are named as those.
fn join_state(block: &Line, counts: &mut Vec<(&Node, usize)>, boards: &mut Boards) {
    /// A saved game has a puzzle, a state, a solution and a mask or two.
    const MOST_GRIDS: usize = 6;
    let count = boards.len();
    if count != counts.len() || count > MOST_GRIDS {
        return;
    }
    let grid = |at: usize| Some(*boards[at].as_ref().ok()?.board.givens());
    let name = |at: usize| key(block, counts[at].0);
    let state_of = |(puzzle, state): (usize, usize)| {
        let [puzzle_name, state_name] = [name(puzzle), name(state)];
        let is_named = beside::names_a_state(state_name.as_bytes())
            || beside::names_the_clues(puzzle_name.as_bytes())
                && !beside::names_the_clues(state_name.as_bytes());
        let (givens, digits) = (grid(puzzle)?, grid(state)?);
        (puzzle != state && is_named && !digits.is_full() && beside::continues(&digits, &givens))
            .then_some((puzzle, state, digits))
    };
    let mut pairs = (0..count).flat_map(|puzzle| (0..count).map(move |state| (puzzle, state)));
    if let Some((puzzle, state, digits)) = pairs.find_map(state_of) {
        if let Ok(record) = &mut boards[puzzle] {
            record.board.enter_all(&digits);
            record.layout = Layout::ReadOnly;
        }
        counts.remove(state);
        drop(boards.remove(state));
    }
}

/// Drops the boards that only accompany a puzzle. `counts` has the members that hold boards, each
/// with its number of them.
///
/// A full board beside a puzzle is its solution if it fits, or if the two are members of an
/// object: a puzzle that has been edited no longer fits.
fn drop_companions(block: &Line, node: &Node, counts: &[(&Node, usize)], boards: &mut Boards) {
    let mut rest = &boards[..];
    let groups: Vec<_> = counts
        .iter()
        .filter_map(|&(member, count)| Some((member, rest.split_off(..count)?)))
        .collect();
    let is_mask = |member| node.is_object() && mask_in(block, member).is_some();
    let Some((_, puzzles)) = groups
        .iter()
        .find(|(member, boards)| !boards.iter().all(is_full) && !is_mask(member))
    else {
        return;
    };
    let givens = |board: &Result<Record, ReadError>| {
        board
            .as_ref()
            .map_or(Grid::EMPTY, |record| *record.board.givens())
    };
    let mut stays = Vec::new();
    for &(member, boards) in &groups {
        let all_fit = boards.len() == puzzles.len()
            && boards
                .iter()
                .zip(*puzzles)
                .all(|(board, puzzle)| givens(board).extends(&givens(puzzle)));
        let is_pair = node.is_object() && boards.len() == 1 && puzzles.len() == 1;
        let key = key(block, member);
        let is_named = SOLUTION_KEYS.iter().any(|word| key.starts_with(word));
        // A game in hand keeps an empty board there.
        let is_placeholder = is_named
            && boards
                .iter()
                .all(|board| board.is_ok() && givens(board) == Grid::EMPTY);
        let is_solution = boards.iter().all(is_full) && (all_fit || is_pair || is_named);
        stays.extend(
            boards
                .iter()
                .map(|_| !(is_placeholder || is_solution || is_mask(member))),
        );
    }
    if stays.contains(&false) {
        let mut stays = stays.into_iter();
        boards.retain(|_| stays.next() == Some(true));
        boards.iter_mut().flatten().for_each(Record::note_solution);
    }
}

/// The sides of the smallest and the largest board that are recognised, to be read or refused.
const SIDES: RangeInclusive<usize> = 4..=30;
/// A list of three quarters of a board's cells is meant to be a whole board.
const FLAT_BOARD: usize = 61;
/// `undefined` is the longest way to write a cell.
const LONGEST_CELL: usize = 9;
/// Enough for a row with each cell on an indented line of its own.
const LONGEST_ROW: usize = 300;

#[derive(Clone, Copy)]
struct RawCell<'a> {
    /// The cell as it is written, with any quotes.
    source: &'a [u8],
    value: &'a [u8],
}

/// The board that this list is meant to be, if it is meant to be one.
fn board_of_list(block: &Line, list: &Node) -> Option<Result<Record, ReadError>> {
    let text = block.plain();
    let wrong = |node: &Node, cause: Cause| Err(block.error(node.at.start, cause));
    let items = without_trailing_comma(list.items());
    if items.len() >= FLAT_BOARD
        && let Some(cells) = cells_of_list(text, list)
    {
        return Some(match cells.len() {
            81 => from_cells(block, &cells),
            count => wrong(list, format!("this board has {count} cells, not 81").into()),
        });
    }
    if !SIDES.contains(&items.len()) || list.is_object() {
        return None;
    }
    let rows: Vec<Vec<RawCell<'_>>> = items
        .iter()
        .map(|row| cells_of(text, row))
        .collect::<Option<_>>()?;
    let lengths = || rows.iter().map(Vec::len);
    if lengths().any(|length| length > *SIDES.end())
        || lengths().filter(|length| SIDES.contains(length)).count() < *SIDES.start()
    {
        return None;
    }
    let is_square = lengths().all(|length| length == rows.len());
    Some(match lengths().position(|length| length != 9) {
        Some(_) if is_square && matches!(rows.len(), 4 | 6 | 8) => {
            small(&rows.concat()).or_else(|cause| wrong(list, cause))
        }
        Some(_) if is_square => wrong(list, variants::size_refusal(rows.len())),
        Some(row) => wrong(
            &items[row],
            format!("row {} has {} cells, not 9", row + 1, rows[row].len()).into(),
        ),
        None if is_square => from_cells(block, &rows.concat()),
        None => wrong(
            list,
            format!("this board has {} rows, not 9", rows.len()).into(),
        ),
    })
}

/// How many cells an item of a list has, if it is one cell or one row.
fn cells_in_part(block: &Line, item: &Node) -> Option<usize> {
    let source = item.source(block.plain());
    if !item.key.is_empty() || source.len() > LONGEST_ROW {
        return None;
    }
    match item.value(block.plain()) {
        Some(value) if cell_value(value).is_some() => Some(1),
        Some(value) => (value.len() == 9
            && value.len() < source.len()
            && value.iter().all(|&byte| is_cell(byte)))
        .then_some(9),
        None if source[1..].iter().any(|byte| b"[{".contains(byte)) => None,
        None => {
            let cells =
                words(source).try_fold(0, |count, word| cell_value(word).map(|_| count + 1));
            cells.filter(|count| count <= SIDES.end())
        }
    }
}

/// The error for `parts`, cells and rows side by side in a list that is no board, if they are most
/// of one. A list of nothing but rows, or of 9 or 81 such parts, may be candidates or other data.
fn lost_bracket(block: &Line, list: &Node, parts: &[Node]) -> Option<ReadError> {
    let cells: usize = parts
        .iter()
        .filter_map(|part| cells_in_part(block, part))
        .sum();
    let is_mixed = parts
        .iter()
        .any(|part| part.is_scalar() != parts[0].is_scalar());
    let items = without_trailing_comma(list.items()).len();
    let is_lost =
        cells >= BOARD_LIKE && (parts.len() < items || (is_mixed && items != 9 && items != 81));
    let cause =
        || format!("these {cells} cells are in no list of their own: a bracket may be lost");
    is_lost.then(|| block.error(parts[0].at.start, cause()))
}

fn cells_of<'a>(text: &'a [u8], row: &Node) -> Option<Vec<RawCell<'a>>> {
    match row.value(text) {
        None => cells_of_list(text, row),
        Some(string) if row.at.len() > string.len() => cells_of_string(string),
        Some(_unquoted) => None,
    }
}

/// Short values, of which at most half are words that are no cell.
fn cells_of_list<'a>(text: &'a [u8], list: &Node) -> Option<Vec<RawCell<'a>>> {
    let cell = |item: &Node| {
        let value = item.value(text)?;
        let source = item.source(text);
        (value.len() <= LONGEST_CELL && item.key.is_empty()).then_some(RawCell { source, value })
    };
    let cells: Vec<RawCell<'_>> = without_trailing_comma(list.items())
        .iter()
        .map(cell)
        .collect::<Option<_>>()?;
    let is_word = |cell: &&RawCell<'_>| {
        cell_value(cell.value).is_none() && !cell.value.iter().all(u8::is_ascii_digit)
    };
    (cells.iter().filter(is_word).count() * 2 <= cells.len()).then_some(cells)
}

/// Characters, of which at most one is a slip.
fn cells_of_string(string: &[u8]) -> Option<Vec<RawCell<'_>>> {
    let is_spaced = string.len() > 9 && string.contains(&b' ');
    let cells: Vec<RawCell<'_>> = string
        .chunks(1)
        .filter(|&value| !(is_spaced && matches!(value, b" " | b"|")))
        .map(|value| RawCell {
            source: value,
            value,
        })
        .collect();
    let slips = cells
        .iter()
        .filter(|cell| !is_cell(cell.value[0]) && cell.value != b" ");
    (slips.count() <= 1 && cells.len() >= *SIDES.start() && !is_date(string)).then_some(cells)
}

fn from_cells(block: &Line, cells: &[RawCell<'_>]) -> Result<Record, ReadError> {
    let mut symbols = [b'.'; 81];
    for (symbol, &RawCell { source, value }) in symbols.iter_mut().zip(cells) {
        *symbol = match (cell_value(value), value) {
            // A quoted nothing is as plain a blank as a dot.
            (Some(_), [] | [b' ']) if source != value => b'.',
            (Some(symbol), _) => symbol,
            (None, [_]) => return Err(block.stray(block.position_of(value))),
            (None, _) => return Err(block.error_in(source, "a cell is one digit or a blank")),
        };
    }
    match odd_blank(&symbols).map(|odd| cells[odd].value) {
        Some(value @ []) => return Err(block.error_in(value, "a cell is missing from this row")),
        Some(value) => return Err(block.stray(block.position_of(value))),
        None => {}
    }
    let first_digit = symbols
        .iter()
        .position(|symbol| matches!(symbol, b'1'..=b'9'));
    let quote = match cells[first_digit.unwrap_or(0)].source {
        [quote @ (b'"' | b'\''), ..] => Some(*quote),
        _ => None,
    };
    let span = |cell: &RawCell<'_>| block.span(range_in(block.plain(), cell.source));
    let layout = Cells {
        spans: cells.iter().map(span).collect(),
        default_blank: if quote.is_some() { "\".\"" } else { "0" },
        quote,
    };
    Ok(Record::new(
        Grid::from_ascii(&symbols),
        Kind::Json,
        Layout::Cells(Box::new(layout)),
    ))
}

fn small(cells: &[RawCell<'_>]) -> Result<Record, Cause> {
    let symbols: Option<Vec<u8>> = cells.iter().map(|cell| cell_value(cell.value)).collect();
    board_word::small(&symbols.ok_or("a cell is one digit or a blank")?)
}

fn without_trailing_comma(items: &[Node]) -> &[Node] {
    match items {
        [before @ .., last] if last.at.is_empty() => before,
        _ => items,
    }
}

const LABEL_KEYS: [&str; 3] = ["title", "name", "author"];
/// New givens would outdate these.
const DERIVED_KEYS: [&str; 4] = ["difficulty", "rating", "hash", "level"];
/// Rules may be gathered in an object of their own, beside the board.
const RULES_KEYS: [&str; 6] = [
    "rules",
    "options",
    "constraints",
    "variants",
    "variant",
    "settings",
];

/// A member's key in lower case, and with letters only.
pub fn key(block: &Line, member: &Node) -> String {
    variants::letters_of(&block.plain()[member.key.clone()])
}

fn member<'n>(block: &Line, object: &'n Node, name: &str) -> Option<&'n Node> {
    object
        .items()
        .iter()
        .find(|member| key(block, member) == name)
}

/// An object that is not to be searched: a board of the collection format that a tool has spread
/// over lines, or one that is refused.
fn object_as_a_whole(block: &Line, object: &Node) -> Option<Result<Record, ReadError>> {
    let board = if member(block, object, jsonl::MARKER).is_some() {
        serde_json::from_str(&block.text(object.at.clone()))
            .map_err(|error| jsonl::invalid_json(&error))
            .and_then(jsonl::from_fields)
    } else if let Some(board) = with_stated_rules(block, object) {
        board
    } else {
        Err(refusal(block, object)?)
    };
    Some(board.map_err(|cause| block.error(object.at.start, cause)))
}

/// The board in a line that a command has printed, if that has the fields of other rules than the classic.
fn with_stated_rules(block: &Line, object: &Node) -> Option<Result<Record, Cause>> {
    ["size", "regions", "extra", "cages"]
        .into_iter()
        .find_map(|name| member(block, object, name))?;
    let mut stated: RuleFields = serde_json::from_str(&block.text(object.at.clone())).ok()?;
    // Another program may give every board a list of cages, and mean anything by `extra`.
    stated.cages.take_if(|cages| cages.is_empty());
    stated
        .extra
        .retain(|name| variants::rule_named(name).is_some());
    let text = ["givens", "board"]
        .into_iter()
        .find_map(|name| string(block, member(block, object, name)?))?;
    let rules = match stated.rules() {
        Ok(rules) => Some(rules).filter(|rules| !rules.is_classic())?,
        Err(cause) => return Some(Err(cause)),
    };
    let Some(givens) = rules.parse_grid(&text) else {
        return Some(Err(format!(
            "this board does not have the cells of {}",
            rules.kind().with_article()
        )
        .into()));
    };
    let mut record = Record::from(Board::new(rules, givens));
    describe(block, object, [&mut record].into_iter());
    Some(Ok(record))
}

/// Why an object is not read, if it is of another program or has another rule.
fn refusal(block: &Line, object: &Node) -> Option<Cause> {
    let has = |name| member(block, object, name).is_some();
    let holds = |name, text: &str| {
        member(block, object, name).is_some_and(|member| {
            memchr::memmem::find(member.source(block.plain()), text.as_bytes()).is_some()
        })
    };
    Some(if holds("kind", "ipuz.org") {
        Cause::unsupported("ipuz files are not read yet")
    } else if holds("cells", "earmarks") {
        Cause::unsupported("GNOME Sudoku saves are not read yet")
    } else if (has("size") && holds("grid", "{")) || (has("regions") && holds("cells", "{")) {
        Cause::unsupported("f-puzzles and SudokuPad files are not read, but their links are")
    } else {
        variants::refusal(&rule_in(block, object)?)
    })
}

fn rule_in(block: &Line, object: &Node) -> Option<String> {
    let mut members = object
        .items()
        .iter()
        .filter(|member| !member.key.is_empty());
    members.find_map(|member| {
        let key = key(block, member);
        let source = member.source(block.plain());
        if RULES_KEYS.contains(&key.as_str()) && source.starts_with(b"{") {
            rule_in(
                block,
                tree::unfold(block, member).as_ref().unwrap_or(member),
            )
        } else {
            variants::rule_set_by(&key, source)
        }
    })
}

/// The cells that a member marks, if it is 81 times true or false, or 1 or 0. No board has more than
/// nine ones.
fn mask_in(block: &Line, member: &Node) -> Option<CellSet> {
    let mut flags = Vec::new();
    for word in runs(member.source(block.plain()), |byte| {
        byte.is_ascii_alphanumeric()
    })
    .take(82)
    {
        match word {
            _ if word.eq_ignore_ascii_case(b"true") => flags.push(true),
            _ if word.eq_ignore_ascii_case(b"false") => flags.push(false),
            _ if word.len() <= 81 && word.iter().all(|byte| b"01".contains(byte)) => {
                flags.extend(word.iter().map(|&byte| byte == b'1'))
            }
            _ => return None,
        }
    }
    let marked = (flags.len() == 81).then(|| CellSet::ALL.filter(|cell| flags[cell.index()]))?;
    let is_in_words = member
        .source(block.plain())
        .iter()
        .any(u8::is_ascii_alphabetic);
    (is_in_words || marked.len() > 9).then_some(marked)
}

/// The refusal of a saved game whose mask tells some of its `digits` from the others. Programs mark
/// the givens so, but also the entries or the errors.
fn mask_of_givens(block: &Line, object: &Node, digits: &Grid) -> Option<ReadError> {
    let parts_digits = |member: &&Node| {
        let marked = mask_in(block, member).map_or(0, |mask| (mask & digits.filled()).len());
        (1..digits.filled().len()).contains(&marked)
    };
    let mask = object.items().iter().find(parts_digits)?;
    let cause = format!(
        "this is a saved game, and \"{}\" may say which of its digits are givens: such a mask is not read",
        key(block, mask)
    );
    Some(block.error(mask.at.start, Cause::unsupported(cause)))
}

pub fn describe<'r>(block: &Line, object: &Node, records: impl Iterator<Item = &'r mut Record>) {
    let text_of = |name| string(block, member(block, object, name)?);
    let labels = [
        (Label::Title, text_of("title").or_else(|| text_of("name"))),
        (Label::Author, text_of("author")),
    ];
    let keys = || object.items().iter().map(|member| key(block, member));
    let is_annotated = keys().any(|key| DERIVED_KEYS.contains(&key.as_str()));
    // One member is the board.
    let has_others = keys()
        .filter(|key| !LABEL_KEYS.contains(&key.as_str()))
        .count()
        > 1;
    for record in records {
        for (label, text) in &labels {
            if let (None, Some(text)) = (record.label(*label), text) {
                record.set_label(*label, text);
            }
        }
        record.annotated |= is_annotated;
        record.has_other_text |= has_others;
    }
}

/// The text of a string in double or single quotes, up to the length of a label.
fn string(block: &Line, node: &Node) -> Option<String> {
    node.value(block.plain())?;
    let written = block.text(node.at.clone());
    let text: String = match written.strip_prefix('\'') {
        Some(rest) => rest.strip_suffix('\'')?.into(),
        None => serde_json::from_str(&written).ok()?,
    };
    Some(text.chars().take(limits::LABEL).collect())
}
