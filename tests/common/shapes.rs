//! Every shape of file, built from one puzzle.

use ninefold::internal::Dice;

use super::{CLASSIC, SOLVED, nine_lines, rows};

/// Each cell as `cell` writes it, with `between` cells and `between_boxes`.
pub fn drawn(cell: impl Fn(char) -> String, between: &str, between_boxes: &str) -> Vec<String> {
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

pub fn blank(blank: &str) -> impl Fn(char) -> String {
    move |cell| {
        if cell == '.' {
            blank.into()
        } else {
            cell.into()
        }
    }
}

pub fn framed(rows: Vec<String>, bar: &str, [top, middle, bottom]: [&str; 3]) -> String {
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

pub fn plain(blank_as: &str, between: &str) -> String {
    drawn(blank(blank_as), between, between).join("\n") + "\n"
}

pub fn json(cell: impl Fn(char) -> String) -> String {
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

pub const SOLO: &str = "5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9";

/// The classic with 4 entered at r1c3, and 2 and 6 marked at r1c4.
pub fn games() -> Vec<String> {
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

/// One of `shapes` with a few random edits.
pub fn mutated(dice: &mut Dice, shapes: &[String]) -> Vec<u8> {
    let mut bytes = shapes[dice.below(shapes.len())].clone().into_bytes();
    for _ in 0..1 + dice.below(5) {
        let at = dice.below(bytes.len() + 1);
        let end = (at + dice.below(12)).min(bytes.len());
        let other = shapes[dice.below(shapes.len())].as_bytes();
        let inserted = match dice.below(6) {
            0 => Vec::new(),
            1 => vec![dice.below(256) as u8],
            2 => vec![
                dice.pick(b"0123456789.\n\r\t ,;|:+-[]{}<>\"'#%\x1b")
                    .unwrap();
                1 + dice.below(3)
            ],
            3 => other[dice.below(other.len())..].to_vec(),
            4 => bytes[at..end].repeat(dice.below(30)),
            _ => {
                bytes.truncate(end);
                Vec::new()
            }
        };
        bytes.splice(at..if dice.coin() { at } else { end }, inserted);
    }
    bytes
}
