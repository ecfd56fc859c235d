//! XML: OpenSudoku's collections and exports, and the `.1gsudoku` files that resemble them.

use roxmltree::{Document, Node, ParsingOptions};

use super::board_word;
use crate::board::{Board, Cell, Digit, DigitSet, Square};
use crate::format::record::{Kind, Layout};
use crate::format::text::Line;
use crate::format::{Cause, ReadError, ReadErrorKind, Record, limits};

const MOST_NODES: u32 = 1_000_000;

/// HTML's `<pre>` holds free text.
pub fn begins(text: &[u8]) -> bool {
    matches!(text, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
        && !text.starts_with(b"<pre")
        && !text.starts_with(b"<http")
}

pub fn boards(block: &Line) -> Vec<Result<Record, ReadError>> {
    games(block).unwrap_or_else(|error| vec![Err(error.into_fatal())])
}

/// Whether the document is HTML, or a piece of it, by a tag near its start.
fn is_web_page(text: &[u8]) -> bool {
    const TAGS: [&str; 12] = [
        "!doctype html",
        "html",
        "head",
        "body",
        "meta",
        "script",
        "table",
        "tr",
        "div",
        "span",
        "p",
        "h1",
    ];
    let start = text[..text.len().min(1024)].to_ascii_lowercase();
    let is_html = |tag: &[u8]| {
        let mut rests = TAGS
            .iter()
            .filter_map(|name| tag.strip_prefix(name.as_bytes()));
        rests.any(|rest| {
            rest.first()
                .is_some_and(|&byte| byte == b'>' || byte.is_ascii_whitespace())
        })
    };
    let is_ours = memchr::memmem::find(&start, b"<opensudoku").is_some();
    !is_ours && start.split(|&byte| byte == b'<').skip(1).any(is_html)
}

fn games(block: &Line) -> Result<Vec<Result<Record, ReadError>>, ReadError> {
    if is_web_page(block.trimmed()) {
        return Err(block.error(
            0,
            Cause::unsupported(
                "this is a web page: copy the puzzle from it in a browser, and paste that",
            ),
        ));
    }
    // The declaration must come first, and the parser takes UTF-8 only.
    let text = block.text(block.position_of(block.trimmed())..block.plain().len());
    let block = Line::new(block.number(), 0, text.as_bytes());
    expect_modest(&block)?;
    let options = ParsingOptions {
        nodes_limit: MOST_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(&text, options).map_err(|error| match error {
        roxmltree::Error::DtdDetected => block.error(
            0,
            Cause::unsupported("XML with a DOCTYPE or entities of its own is not read"),
        ),
        _ => {
            let above: usize = block
                .plain()
                .split_inclusive(|&byte| byte == b'\n')
                .take(error.pos().row as usize - 1)
                .map(<[u8]>::len)
                .sum();
            block.error(
                above + error.pos().col as usize - 1,
                format!("this is not valid XML: {error}"),
            )
        }
    })?;
    let root = document.root_element();
    if root.has_tag_name("ksudoku") {
        return Err(block.error(0, Cause::unsupported("KSudoku saves are not read yet")));
    }
    let child_text = |name| {
        root.children()
            .find(|child| child.has_tag_name(name))
            .and_then(|child| child.text())
    };
    let name = child_text("name");
    let author = child_text("author");
    let label = |text: Option<&str>| {
        Some(text?.trim().chars().take(200).collect::<String>()).filter(|text| !text.is_empty())
    };
    let is_game = |node: &Node<'_, '_>| {
        node.has_tag_name("game") || (node.has_tag_name("sudoku") && node.has_attribute("data"))
    };
    let mut boards = Vec::new();
    let mut damaged = 0;
    for game in root.descendants().filter(is_game) {
        let folder = game.parent().and_then(|folder| folder.attribute("name"));
        let board = game_board(&block, game);
        damaged += usize::from(board.is_err());
        if damaged > limits::DAMAGED_BOARDS {
            return Err(block.error(0, limits::too_much_damage()));
        }
        boards.push(board.map(|board| Record {
            title: label(folder.or(name)),
            author: label(author),
            ..Record::new(board, Kind::OpenSudoku, Layout::ReadOnly)
        }));
    }
    if boards.is_empty() {
        return Err(block.error(
            0,
            Cause::new(ReadErrorKind::NoBoard, "this XML holds no OpenSudoku game"),
        ));
    }
    Ok(boards)
}

/// The parser recurses into tags and compares attributes pairwise, so both are bounded first.
fn expect_modest(block: &Line) -> Result<(), ReadError> {
    let text = block.plain();
    let mut depth = 0_usize;
    let mut next = 0;
    while let Some(start) = memchr::memchr(b'<', &text[next..]).map(|at| next + at) {
        let skipped = [
            ("<!--", "-->"),
            ("<![CDATA[", "]]>"),
            ("<?", "?>"),
            ("<!", ">"),
        ];
        if let Some((open, close)) = skipped
            .iter()
            .find(|(open, _)| text[start..].starts_with(open.as_bytes()))
        {
            let inside = start + open.len();
            next = memchr::memmem::find(&text[inside..], close.as_bytes())
                .map_or(text.len(), |at| inside + at);
            continue;
        }
        let mut quote = None;
        let mut attributes = 0;
        let length = text[start..].iter().position(|&byte| {
            match quote {
                Some(open) => quote = quote.filter(|_| byte != open),
                None if byte == b'"' || byte == b'\'' => {
                    quote = Some(byte);
                    attributes += 1;
                }
                None => return byte == b'>',
            }
            false
        });
        next = length.map_or(text.len(), |length| start + length);
        match text[start..next] {
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            [.., b'/'] => {}
            _ => depth += 1,
        }
        if depth > limits::NESTING {
            return Err(block.error(
                start,
                Cause::too_large(format!(
                    "this XML is nested too deeply: the limit is {} levels",
                    limits::NESTING
                )),
            ));
        }
        if attributes > limits::ATTRIBUTES {
            return Err(block.error(
                start,
                Cause::too_large(format!(
                    "this tag has too many attributes: the limit is {}",
                    limits::ATTRIBUTES
                )),
            ));
        }
    }
    Ok(())
}

fn game_board(block: &Line, game: Node<'_, '_>) -> Result<Board, ReadError> {
    let at = |byte| block.position_of_byte(byte);
    let data = game
        .attribute_node("cells_data")
        .or(game.attribute_node("data"))
        .ok_or_else(|| block.error(at(game.range().start), "this game has no data"))?;
    let source = at(data.range_value().start)..at(data.range_value().end);
    match data.value().trim().strip_prefix("version:") {
        Some(state) => played(state.trim_start()).map_err(|cause| block.error(source.start, cause)),
        None => Ok(board_word::read(block, block.plain()[source].trim_ascii())?.board),
    }
}

/// A version number, then for each cell its value, one or two sets of notes, in version 5 a colour,
/// and 0 if it is a given.
fn played(state: &str) -> Result<Board, Cause> {
    let (version, cells) = state.split_once(char::is_whitespace).unwrap_or((state, ""));
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(Cause::unsupported(
                "this OpenSudoku game is of a data version other than 1 to 5",
            ));
        }
    };
    // Version 2 wrote a spare bar after notes.
    let fields: Vec<&str> = cells
        .trim()
        .split('|')
        .filter(|field| !field.is_empty())
        .take(1000)
        .collect();
    if fields.len() != 81 * width {
        return Err(format!("this game has {} fields, not {}", fields.len(), 81 * width).into());
    }
    let notes = |field: &str| match version {
        "1" => DigitSet::from_ascii(field.replace([',', '-'], "").as_bytes()),
        _ => field
            .parse()
            .ok()
            .filter(|&bits| bits <= DigitSet::ALL.bits())
            .map(DigitSet::from_bits),
    };
    let mut board = Board::default();
    for (cell, fields) in Cell::all().zip(fields.chunks(width)) {
        let value = fields[0].parse().ok().filter(|&value: &u8| value <= 9);
        let marks = fields[1..(width - 1).min(3)]
            .iter()
            .map(|field| notes(field))
            .collect::<Option<DigitSet>>();
        let (value, marks) = value
            .zip(marks)
            .ok_or_else(|| format!("the value or the notes of {cell} are damaged"))?;
        let square = if fields[width - 1] == "0" {
            Square::Given
        } else {
            Square::Entry
        };
        board.set(cell, Digit::new(value).map_or(Square::Empty, square));
        board.set_marks(cell, marks);
    }
    Ok(board)
}
