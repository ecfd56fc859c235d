//! Every shape of file, built here from one puzzle.

use fearless_simd::Level;
use ninefold::internal::{Tally, skim};
use ninefold::{Reader, Square, is_valid};
use proptest::prelude::*;

use crate::support::*;

/// Each cell as `cell` writes it, with `between` cells and `between_boxes`.
fn drawn(cell: impl Fn(char) -> String, between: &str, between_boxes: &str) -> Vec<String> {
    let third = |cells: &str| cells.chars().map(&cell).collect::<Vec<_>>().join(between);
    rows(CLASSIC)
        .iter()
        .map(|row| {
            [&row[..3], &row[3..6], &row[6..]]
                .map(third)
                .join(between_boxes)
        })
        .collect()
}

fn blank(blank: &str) -> impl Fn(char) -> String {
    move |cell| {
        if cell == '.' {
            blank.into()
        } else {
            cell.into()
        }
    }
}

fn framed(rows: Vec<String>, bar: &str, [top, middle, bottom]: [&str; 3]) -> String {
    let band = |band: &[String]| {
        band.iter()
            .map(|row| format!("{bar} {row} {bar}\n"))
            .collect::<String>()
    };
    format!(
        "{top}\n{}{bottom}\n",
        rows.chunks(3)
            .map(band)
            .collect::<Vec<_>>()
            .join(&format!("{middle}\n"))
    )
}

fn plain(blank_as: &str, between: &str) -> String {
    drawn(blank(blank_as), between, between).join("\n") + "\n"
}

fn json(cell: impl Fn(char) -> String) -> String {
    format!("[[{}]]", drawn(cell, ",", ",").join("],\n ["))
}

/// Files whose one board has the classic's givens.
pub fn shapes() -> Vec<String> {
    [
        shapes_that_hold_givens(),
        shapes_that_hold_games(),
        shapes_that_are_only_read(),
    ]
    .concat()
}

pub fn shapes_that_hold_games() -> Vec<String> {
    let ours = format!(r#"{{"ninefold":1,"givens":"{CLASSIC}","title":"Friday"}}"#);
    vec![games()[0].clone(), games()[3].clone(), ours]
}

pub fn shapes_that_are_only_read() -> Vec<String> {
    let zeros = CLASSIC.replace('.', "0");
    let sukaku = CLASSIC
        .chars()
        .map(|cell| "123456789".replace(|digit| cell != '.' && digit != cell, "."));
    let mut shapes = vec![
        sukaku.collect(),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>Mine</name><game data=\"{zeros}\"/></opensudoku>"
        ),
        format!("3x3:{SOLO}"),
    ];
    shapes.extend([1, 2, 4, 5].map(|game| games()[game].clone()));
    shapes
}

pub fn shapes_that_hold_givens() -> Vec<String> {
    let zeros = CLASSIC.replace('.', "0");
    let rule = "+-------+-------+-------+";
    let spaced = drawn(blank("."), " ", " | ");
    let quoted = |cell| format!("\"{cell}\"");
    let mut shapes = vec![
        CLASSIC.into(),
        format!("# 2 easy ones, 1.5 stars\n{zeros} #Medium\n"),
        format!("{CLASSIC} ED=1.2/1.2/1.2\n"),
        format!("{CLASSIC}:1:{SOLVED}\n"),
        format!("001373391771 {zeros}  1.2\n"),
        format!("10,20,30,40,{CLASSIC},name,9\n"),
        format!("Try https://example.org/play/?s={zeros}&x=1\n"),
        CLASSIC.replace('.', "X"),
        format!("id,puzzle,solution,clues\n1,{CLASSIC},{SOLVED},30\n"),
        format!("\"{zeros}\";\"{SOLVED}\"\n"),
        zeros
            .chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(","),
        format!("Grid 01\n{}", nine_lines(&zeros).trim_end()),
        format!(
            "Daily 25 Dec 2026\n9\n{}\nSolved in 0.31 s after 12 guesses\n",
            plain("0", " ")
        ),
        format!(
            "% classic\n{}",
            framed(spaced.clone(), "", ["", "-------+-------+-------", ""])
        ),
        framed(spaced, "|", [rule; 3]),
        framed(
            drawn(blank("·"), " ", " │ "),
            "│",
            [
                "┌───────┬───────┬───────┐",
                "├───────┼───────┼───────┤",
                "└───────┴───────┴───────┘",
            ],
        ),
        framed(drawn(blank("."), " ", " ! "), "!", [rule; 3]),
        framed(drawn(blank(" "), " ", " | "), "|", [rule; 3]),
        drawn(blank(" "), "", "")
            .iter()
            .map(|row| row.trim_end().to_string() + "\n")
            .collect(),
        plain(".", "\u{a0}"),
        drawn(
            |cell| char::from_u32(cell as u32 + 0xfee0).unwrap().into(),
            "",
            "",
        )
        .join("\n"),
        format!(
            "#AAn author\n#DA title\n#B27/08/2009\n{}",
            nine_lines(CLASSIC)
        ),
        format!("{},,,,,,,,\n,,,,,,,,\n", plain("", ",")),
        format!("sep=;\n{}", plain("", ";")),
        plain("", "\t"),
        plain("", ",").replacen('\n', "\n  \n", 1),
        json(quoted),
        format!("{{\"name\": \"one\", \"table\": {}}}", json(blank("0"))),
        format!("board = {}", json(quoted)),
        format!("Example 1:\n```json\n{}\n```\n", json(quoted)),
    ];
    shapes.extend(
        ["_", "-", "*", "?"]
            .into_iter()
            .flat_map(|mark| [plain(mark, ""), plain(mark, " ")]),
    );
    shapes
}

const SOLO: &str = "5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9";

/// The classic with 4 entered at r1c3, and 2 and 6 marked at r1c4.
fn games() -> Vec<String> {
    let cells: String = (CLASSIC.chars().enumerate())
        .map(|(index, cell)| match (index, cell) {
            (2, _) => "4|0|1|".into(),
            (3, _) => "0|34|1|".into(),
            (_, '.') => "0|0|1|".into(),
            _ => format!("{cell}|0|0|"),
        })
        .collect();
    let state = CLASSIC.replacen('.', "4", 1);
    let no_marks = ",,,,,,,,\n".repeat(8);
    vec![
        format!(
            "[Puzzle]\n{}[State]\n{}[PencilMarks]\n,,,26,,,,,\n{no_marks}",
            nine_lines(CLASSIC),
            nine_lines(&state)
        ),
        plain("12", " ").replacen("12 12", "u4 26", 1),
        format!(
            "{}\nI024\nE01002\nE05002\n",
            drawn(blank("."), "", "|").join("\n") + "\n"
        ),
        format!(":0000:x:{}:216::", CLASSIC.replacen('.', "+4", 1)),
        format!(
            "<opensudoku version=\"2\"><folder name=\"A\"><game data=\"version: 3&#10;{cells}\"/></folder></opensudoku>"
        ),
        format!(
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Solo\nPARAMS  :3:3x3\n\
             DESC    :{}:{SOLO}\nNSTATES :1:4\nSTATEPOS:1:4\nMOVE    :6:R2,0,4\nMOVE    :6:P3,0,2\nMOVE    :6:P3,0,6\n",
            SOLO.len()
        ),
    ]
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn givens(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe =
        |board: Result<ninefold::Record, _>| board.map(|record| record.board.givens().to_string());
    read(bytes)
        .into_iter()
        .map(|board| describe(board).unwrap_or_else(|error| error.to_string()))
        .collect()
}

#[test]
fn every_shape_gives_the_same_givens_in_every_encoding_and_line_end() {
    for shape in shapes() {
        for text in ["\n", "\r\n", "\r"].map(|end| shape.replace('\n', end)) {
            let (latin, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(&text);
            let mut files = vec![text.clone().into(), format!("\u{feff}{text}").into()];
            files.extend([
                utf16(&text, u16::to_le_bytes),
                utf16(&text, u16::to_be_bytes),
            ]);
            files.extend((!is_lossy).then(|| latin.to_vec()));
            for file in files {
                assert_eq!(givens(file), [CLASSIC], "from {text:?}");
            }
        }
    }
}

#[test]
fn entries_and_marks_are_kept_where_a_format_has_them() {
    for game in games() {
        let board = read(&game).remove(0).unwrap().board;
        assert_eq!(board.get(cell("r1c3")), Square::Entry(digit(4)), "{game}");
        assert_eq!(
            board.marks(cell("r1c4")),
            [2, 6].map(digit).into_iter().collect(),
            "{game}"
        );
    }
}

#[test]
fn title_and_author_are_kept() {
    let text = format!("#AAn author\n#DCafé\n{}", nine_lines(CLASSIC));
    let record = read(encoding_rs::WINDOWS_1252.encode(&text).0)
        .remove(0)
        .unwrap();
    assert_eq!(
        (record.title.as_deref(), record.author.as_deref()),
        (Some("Café"), Some("An author"))
    );
}

#[test]
fn grids_in_a_row_are_several_boards_but_a_printed_solution_is_not_one() {
    let puzzle = nine_lines(CLASSIC);
    let other = nine_lines(BROKEN);
    assert_eq!(givens(format!("{puzzle}{other}")), [CLASSIC, BROKEN]);
    assert_eq!(
        givens(format!(
            "{puzzle}\n{}\nNumber of Givens: 30\n",
            nine_lines(SOLVED)
        )),
        [CLASSIC]
    );
}

#[test]
fn damage_is_named_with_its_place() {
    let grid = nine_lines(CLASSIC);
    for (text, place, cause) in [
        (
            grid.replace(".98....6.", ".98....6"),
            "line 3, column 9",
            "8 cells",
        ),
        (
            grid.replace(".98....6.", ".98..l.6."),
            "line 3, column 6",
            "'l'",
        ),
        (
            grid.replace(".98....6.", ".98....6.7"),
            "line 3, column 10",
            "10 cells",
        ),
        (grid.replace(".98....6.\n", ""), "line 8", "8 rows"),
        (
            plain("0", " ").replace('\n', " done\n"),
            "line 1, column 19",
            "'d'",
        ),
        (
            plain(".", " ").replace(". ", "").replace(" .", ""),
            "line 1",
            "3 cells",
        ),
        (format!("{CLASSIC}5"), "line 1, column 82", "82 cells"),
        (CLASSIC[1..].into(), "line 1, column 81", "80 cells"),
        (CLASSIC.replacen('9', "q", 1), "line 1, column 14", "'q'"),
        (
            json(blank("0")).replacen("[6,", "[6,0,", 1),
            "line 2",
            "10 cells",
        ),
    ] {
        let found = givens(&text);
        assert!(
            found.len() == 1 && found[0].contains(place) && found[0].contains(cause),
            "{found:?} from {text}"
        );
    }
}

#[test]
fn a_damaged_board_does_not_hide_the_others() {
    let found = givens(format!("{CLASSIC}\n{}\n{BROKEN}\n", &CLASSIC[3..]));
    assert_eq!([&found[0], &found[2]], [CLASSIC, BROKEN]);
    assert!(found[1].starts_with("line 2"));
}

#[test]
fn other_sizes_variants_and_unread_formats_are_refused_by_name() {
    for (text, name) in [
        ("1.3.\n.4.2\n2...\n...1\n".into(), "4x4"),
        ("1..4.6\n".repeat(6), "6x6"),
        ("1.A..G.2..C.3..9\n".repeat(16), "16x16"),
        ("1 0 12 0 0 16 0 2 0 0 13 0 3 0 0 9\n".repeat(16), "16x16"),
        (format!("3x3x:{SOLO}"), "diagonal"),
        (format!("3x3k:{SOLO},a_b"), "killer"),
        (format!("9j:{SOLO},a_b"), "jigsaw"),
        (
            r#"{"kind": ["http://ipuz.org/sudoku#1"], "puzzle": []}"#.into(),
            "ipuz",
        ),
        ("<ksudoku><game/></ksudoku>".into(), "KSudoku"),
        (
            r#"{"cells": [{"position": [0, 0], "earmarks": []}]}"#.into(),
            "GNOME",
        ),
        ("https://www.f-puzzles.com/?load=N4Ig".into(), "f-puzzles"),
        ("Dear diary,\nnothing today.\n".into(), "no board"),
    ] {
        let found = givens(&text);
        assert!(found[0].contains(name), "{found:?} from {text}");
    }
}

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn messy_line() -> impl Strategy<Value = String> {
    let tails = [
        "", "", "", " 1.2", "\tx", ",", "5", "x", ":1", " #", "|", " killer",
    ]
    .map(String::from)
    .to_vec();
    let tails = [
        tails,
        vec![
            format!(",{SOLVED}"),
            format!(" {BROKEN}"),
            format!(",{}", &SOLVED[1..]),
        ],
    ]
    .concat();
    let line = (
        any_grid(),
        prop::sample::select(vec![".", "0"]),
        prop::sample::select(tails),
    );
    let others = [
        "",
        "# note",
        "puzzle,solution",
        "solution,puzzle",
        "53..7....",
        "[Puzzle]",
        "I024",
        "% title",
    ];
    let text = prop_oneof![
        20 => line.prop_map(|(grid, blank, tail)| grid.to_string().replace('.', blank) + &tail),
        1 => prop::sample::select(others.to_vec()).prop_map(String::from),
        1 => prop::sample::select(shapes()),
        1 => (0..81_usize, "[ -~\n\r]{0,2}").prop_map(|(at, stray)| format!("{}{stray}{}", &CLASSIC[..at], &CLASSIC[at + 1..])),
    ];
    (text, prop::sample::select(vec!["\n", "\n", "\r\n", "\r"])).prop_map(|(text, end)| text + end)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_fast_path_counts_and_complains_as_the_general_reader_does(
        lines in prop::collection::vec(messy_line(), 0..90),
        chunk in prop_oneof![Just(usize::MAX), 1..4000_usize],
    ) {
        let text = lines.concat();
        let count = |level: Option<Level>, chunk| {
            let mut reader = Reader::new(Trickle(text.as_bytes(), chunk));
            let mut tally = Tally::default();
            let mut errors = Vec::new();
            loop {
                if let Some(level) = level { skim(&mut reader, level, &mut tally); }
                match reader.next() {
                    Some(Ok(record)) => tally.add(is_valid(record.board.digits())),
                    Some(Err(error)) => errors.push(error),
                    None => return (tally, errors),
                }
            }
        };
        prop_assert_eq!(count(Some(Level::new()), chunk), count(None, usize::MAX));
    }
}
