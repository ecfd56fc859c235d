//! These are the names by which files tell of other rules, and the refusals of boards that are not read.

use crate::board::Variant;
use crate::format::text::Line;
use crate::format::{Cause, ReadError};

/// How the name of a rule begins, once it is in lower case and has only its letters.
const RULES: [(&str, &str); 24] = [
    ("antiknight", "anti-knight"),
    ("knight", "anti-knight"),
    ("antiking", "anti-king"),
    ("arrow", "arrow"),
    ("cage", "killer"),
    ("constraints", "variant"),
    ("diagonal", "diagonal"),
    ("disjoint", "disjoint-groups"),
    ("evenodd", "even-odd"),
    ("hypersudoku", "windoku"),
    ("irregular", "jigsaw"),
    ("jigsaw", "jigsaw"),
    ("killer", "killer"),
    ("kropki", "Kropki"),
    ("littlekiller", "little killer"),
    ("nonconsecutive", "non-consecutive"),
    ("palindrome", "palindrome"),
    ("regions", "jigsaw"),
    ("renban", "renban"),
    ("samurai", "samurai"),
    ("sandwich", "sandwich"),
    ("thermo", "thermo"),
    ("whisper", "whisper"),
    ("windoku", "windoku"),
];

const NOT_IN_THIS_FORM: &str = "which is not read in this form";

pub fn other_size(line: &Line, size: usize) -> ReadError {
    line.error(0, size_refusal(size))
}

pub fn size_refusal(size: usize) -> Cause {
    let article = if matches!(size, 8 | 11 | 18) {
        "an"
    } else {
        "a"
    };
    let why = match size {
        ..4 | 10.. => "and the sizes go from 4x4 to 9x9",
        4..=9 => NOT_IN_THIS_FORM,
    };
    Cause::unsupported(format!("this is {article} {size}x{size} board, {why}"))
}

pub fn refusal(variant: &str) -> Cause {
    let article = if variant.starts_with(['a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    let is_known = Variant::ALL.iter().any(|known| known.name() == variant);
    let why = if is_known {
        NOT_IN_THIS_FORM
    } else {
        "and ninefold does not have that rule"
    };
    Cause::unsupported(format!("this is {article} {variant} Sudoku, {why}"))
}

/// `anti_knight` and `Anti-Knight` are both `antiknight`.
pub fn letters_of(text: &[u8]) -> String {
    let letters = text
        .iter()
        .take(100)
        .filter(|byte| byte.is_ascii_alphabetic());
    letters
        .map(|byte| char::from(byte.to_ascii_lowercase()))
        .collect()
}

/// The rule that a key such as `isDiagonal` names.
pub fn rule_named(key: &str) -> Option<&'static str> {
    let name = key
        .strip_prefix("is")
        .or(key.strip_prefix("has"))
        .unwrap_or(key);
    let rule = RULES.iter().find(|(start, _)| name.starts_with(start));
    rule.map(|&(_, rule)| rule)
        .filter(|_| !key.contains("symmetr"))
}

/// Whether a flag's value, as written, turns it on.
pub fn is_set(value: &[u8]) -> bool {
    let is_content = |byte: &&u8| !byte.is_ascii_whitespace() && !b"[]{}\"'".contains(byte);
    let content: Vec<u8> = value
        .iter()
        .filter(is_content)
        .take(10)
        .map(u8::to_ascii_lowercase)
        .collect();
    !matches!(
        &content[..],
        b"" | b"0" | b"false" | b"null" | b"none" | b"no" | b"off"
    )
}

/// The rule that a key and its value turn on, if they do.
pub fn rule_set_by(key: &str, value: &[u8]) -> Option<String> {
    if !is_set(value) {
        return None;
    }
    if !matches!(
        key,
        "type" | "kind" | "variant" | "variants" | "rule" | "rules" | "mode"
    ) {
        return rule_named(key).map(String::from);
    }
    let named = letters_of(value);
    let is_classic = [
        "classic", "standard", "normal", "regular", "vanilla", "default",
    ]
    .iter()
    .any(|word| named.starts_with(word));
    match RULES.iter().find(|(name, _)| named.contains(name)) {
        // An object of flags is judged flag by flag.
        _ if value.starts_with(b"{") => None,
        Some((_, rule)) => Some((*rule).into()),
        None if matches!(&*named, "sudokux" | "xsudoku") => Some(named),
        None if is_classic || matches!(&*named, "" | "x" | "sudoku") => None,
        // A `type` may be anything, but a `variant` that is not the classic one has another rule.
        None => key.starts_with("variant").then_some(named),
    }
}
