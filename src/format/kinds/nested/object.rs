//! What the members of an object say about the boards in it.

use crate::board::{CellSet, Grid};
use crate::format::kinds::tree::Node;
use crate::format::kinds::{json, jsonl, variants};
use crate::format::text::{Line, runs};
use crate::format::{Cause, Label, ReadError, Record, limits};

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

/// In lower case, and with letters only.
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
pub fn as_a_whole(block: &Line, object: &Node) -> Option<Result<Record, ReadError>> {
    let board = if member(block, object, jsonl::MARKER).is_some() {
        serde_json::from_str(&block.text(object.at.clone()))
            .map_err(|error| jsonl::invalid_json(&error))
            .and_then(jsonl::from_fields)
    } else {
        Err(refusal(block, object)?)
    };
    Some(board.map_err(|cause| block.error(object.at.start, cause)))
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
                json::unfold(block, member).as_ref().unwrap_or(member),
            )
        } else {
            variants::rule_set_by(&key, source)
        }
    })
}

/// The cells that a member marks, if it is 81 times true or false, or 1 or 0. No board has more than
/// nine ones.
pub fn mask_in(block: &Line, member: &Node) -> Option<CellSet> {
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
pub fn mask_of_givens(block: &Line, object: &Node, digits: &Grid) -> Option<ReadError> {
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
