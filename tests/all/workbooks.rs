//! Boards from workbooks.

use std::io::{Cursor, Write};

use ninefold::internal::{Progress, load};

use crate::support::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(*name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sheet's cells, each by its name, such as `B2`. An empty text is a formatted cell, one that begins with
/// `=` a formula with no value, and `@` the workbook's one shared text. The cell `hidden` hides the sheet.
type Sheet = Vec<(String, String)>;

fn sheet_of(board: &str, (top, left): (usize, u8)) -> Sheet {
    let name = |at: usize| format!("{}{}", char::from(left + (at % 9) as u8), top + at / 9);
    let filled = board.char_indices().filter(|&(_, cell)| cell != '.');
    filled.map(|(at, digit)| (name(at), digit.into())).collect()
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |(name, value): &(String, String)| match value.parse::<f64>() {
        _ if name == "hidden" => String::new(),
        _ if value.is_empty() => format!(r#"<row><c r="{name}" s="1"/></row>"#),
        _ if value == "@" => format!(r#"<row><c r="{name}" t="s"><v>0</v></c></row>"#),
        _ if value.starts_with('=') => {
            format!(r#"<row><c r="{name}"><f>{value}</f><v/></c></row>"#)
        }
        Ok(_) if !value.contains('.') => format!(r#"<row><c r="{name}"><v>{value}</v></c></row>"#),
        _ => format!(r#"<row><c r="{name}" t="inlineStr"><is><t>{value}</t></is></c></row>"#),
    };
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, sheet) in (1..).zip(sheets) {
        let is_hidden = sheet.iter().any(|(name, _)| name == "hidden");
        let state = if is_hidden { "hidden" } else { "visible" };
        names += &format!(r#"<sheet name="S{n}" state="{state}" sheetId="{n}" r:id="r{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{n}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/{n}.xml"/>"#
        );
        let cells: String = sheet.iter().map(cell).collect();
        parts.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"),
        ));
    }
    let root = r#"<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;
    let note = "A long note. ".repeat(2500);
    parts.push((
        "xl/sharedStrings.xml".into(),
        format!("<sst><si><t>{note}</t></si></sst>"),
    ));
    parts.push(("_rels/.rels".into(), root.into()));
    parts.push((
        "xl/workbook.xml".into(),
        format!("<workbook><sheets>{names}</sheets></workbook>"),
    ));
    parts.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    zipped(
        &parts
            .iter()
            .map(|(name, content)| (&**name, &**content))
            .collect::<Vec<_>>(),
    )
}

fn texts(cells: &[(&str, &str)]) -> Sheet {
    cells
        .iter()
        .map(|&(name, text)| (name.into(), text.into()))
        .collect()
}

const WORKBOOKS: [&[u8]; 2] = [
    include_bytes!("../fixtures/classic.xls"),
    include_bytes!("../fixtures/classic.ods"),
];

#[test]
fn every_sheet_gives_its_grids_and_its_lists() {
    let no_last_row = format!("{}.........", &CLASSIC[..72]);
    let notes = texts(&[("A1", "Puzzles, for \"Monday\"")]);
    let list = texts(&[
        ("A1", "puzzle"),
        ("B1", "level"),
        ("A2", CLASSIC),
        ("B2", "3"),
        ("A3", BROKEN),
        ("B3", "1"),
    ]);
    for (workbook, boards) in [
        (WORKBOOKS[0].to_vec(), vec![CLASSIC]),
        (WORKBOOKS[1].to_vec(), vec![CLASSIC]),
        (xlsx(&[sheet_of(CLASSIC, (1, b'A'))]), vec![CLASSIC]),
        (xlsx(&[sheet_of(CLASSIC, (3, b'B'))]), vec![CLASSIC]),
        (
            xlsx(&[sheet_of(&no_last_row, (1, b'A'))]),
            vec![&no_last_row],
        ),
        (
            xlsx(&[
                notes,
                sheet_of(SOLVED, (1, b'A')),
                list,
                sheet_of(CLASSIC, (2, b'B')),
            ]),
            vec![SOLVED, CLASSIC, BROKEN, CLASSIC],
        ),
    ] {
        let ran = Sandbox::new().pipe(workbook, "convert");
        assert_eq!(ran.out.lines().collect::<Vec<_>>(), boards, "{}", ran.err);
    }
    let mut rig = Rig::on_file("book.xls", WORKBOOKS[0]);
    rig.keys("<ctrl+s>").shows("book.sdk").keys("<enter>");
    assert_eq!(rig.sandbox.read("book.sdk"), nine_lines(CLASSIC));
}

/// What `convert` makes of one sheet that has all these parts: its boards, and its messages.
fn converted(parts: &[Sheet]) -> (Vec<String>, String) {
    let ran = Sandbox::new().pipe(xlsx(&[parts.concat()]), "convert");
    assert_eq!(ran.code, if ran.err.is_empty() { 0 } else { 2 }, "{ran:?}");
    (ran.out.lines().map(String::from).collect(), ran.err)
}

/// The same text in each cell of some rows and columns.
fn block(text: &str, rows: std::ops::RangeInclusive<usize>, columns: &str) -> Sheet {
    let row = |row| {
        columns
            .chars()
            .map(move |column| (format!("{column}{row}"), text.into()))
    };
    rows.flat_map(row).collect()
}

/// A grid whose empty cells are formatted.
fn bordered(board: &str, corner: (usize, u8)) -> Sheet {
    let cells = sheet_of(&board.replace('.', "_"), corner).into_iter();
    cells
        .map(|(name, value)| (name, value.replace('_', "")))
        .collect()
}

#[test]
fn a_grid_with_an_empty_edge_is_placed_by_evidence_or_not_at_all() {
    let no_last_row = format!("{}.........", &CLASSIC[..72]);
    let no_first_column: String = rows(CLASSIC)
        .iter()
        .map(|row| format!(".{}", &row[1..]))
        .collect();
    for (board, other_place) in [(no_last_row, "B1:J9"), (no_first_column, "C2:K10")] {
        let plain = sheet_of(&board, (2, b'B'));
        let (boards, message) = converted(std::slice::from_ref(&plain));
        assert!(
            boards.is_empty() && message.contains("B2:J10") && message.contains(other_place),
            "{message}"
        );
        let words_around = [block("note", 1..=1, "C"), block("ok", 2..=10, "K")].concat();
        for parts in [
            vec![bordered(&board, (2, b'B'))],
            vec![plain.clone(), sheet_of(SOLVED, (2, b'N'))],
            vec![plain.clone(), words_around],
            vec![sheet_of(&board.replace('.', "0"), (2, b'B'))],
        ] {
            assert_eq!(converted(&parts), (vec![board.clone()], String::new()));
        }
    }
}

#[test]
fn what_stands_beside_a_grid_does_not_stop_it_from_being_read() {
    let numbers = |corner| sheet_of("123456789", corner);
    let row_numbers = (1..=9).map(|row| (format!("B{}", row + 2), row.to_string()));
    for beside in [
        [
            block("todo", 3..=11, "L"),
            block("todo", 12..=12, "CDEFGHIJK"),
        ]
        .concat(),
        [
            block("45", 3..=11, "L"),
            block("=SUM(C3:C11)", 12..=12, "CDEFGHIJK"),
        ]
        .concat(),
        texts(&[
            ("C2", "Puzzle"),
            ("D2", "1"),
            ("M3", "Level"),
            ("N3", "3"),
            ("M5", "2026-12-31"),
        ]),
        [numbers((2, b'C')), row_numbers.collect()].concat(),
        [block("Left", 2..=2, "M"), block("4", 3..=11, "MN")].concat(),
        sheet_of(SOLVED, (3, b'M')),
        sheet_of(SOLVED, (13, b'C')),
        texts(&[("C13", CLASSIC), ("XFD1048576", "1")]),
        block("@", 1..=20_000, "P"),
    ] {
        let parts = [sheet_of(CLASSIC, (3, b'C')), beside];
        assert_eq!(
            converted(&parts),
            (vec![CLASSIC.into()], String::new()),
            "{:?}",
            parts[1][0]
        );
    }
}

#[test]
fn several_grids_come_in_reading_order_with_or_without_gaps() {
    let reversed: String = CLASSIC.chars().rev().collect();
    for step in [9, 10, 12] {
        let boards = [CLASSIC, &reversed, BROKEN, CLASSIC];
        let corner = |at: usize| (2 + at / 2 * step, b'B' + (at % 2 * step) as u8);
        let parts: Vec<Sheet> = (0..4).map(|at| sheet_of(boards[at], corner(at))).collect();
        assert_eq!(converted(&parts).0, boards, "{step}");
    }
    let spaced = CLASSIC
        .char_indices()
        .filter(|&(_, cell)| cell != '.')
        .map(|(at, digit)| {
            let column = char::from(b'A' + (at % 9 + at % 9 / 3) as u8);
            (format!("{column}{}", 1 + at / 9 + at / 27), digit.into())
        });
    assert_eq!(converted(&[spaced.collect()]).0, [CLASSIC]);
}

#[test]
fn a_fault_names_its_sheet_and_its_cell() {
    let with =
        |name: &str, text: &str| [sheet_of(CLASSIC, (1, b'A')), texts(&[(name, text)])].concat();
    let six = "1.2.3....".to_owned() + ".4.5.6...".repeat(5).as_str();
    let parted = |at: usize| {
        [
            sheet_of(&CLASSIC[..at], (1, b'A')),
            sheet_of(&CLASSIC[at..], (at / 9 + 2, b'A')),
        ]
        .concat()
    };
    for (sheet, message) in [
        (with("C1", "10"), "S2!C1: a cell of a grid is one digit"),
        (
            with("A3", "=2+3"),
            "S2!A3: this formula has no stored value",
        ),
        (block("=A1", 2..=10, "BCDEFGHIJ"), "S2!B2: this formula"),
        (
            sheet_of(&six[..45], (2, b'B')),
            "S2!B2:G6: this may be a board of 6x6",
        ),
        (
            sheet_of(&format!("{CLASSIC}1.2.3.4.5"), (1, b'A')),
            "S2!A1:I10: this grid has 10 rows",
        ),
        (
            [
                sheet_of(&CLASSIC[..9], (1, b'A')),
                block("by me", 3..=4, "A"),
                sheet_of(&CLASSIC[9..], (5, b'A')),
            ]
            .concat(),
            "the digits at A1:E1 may be a part of this grid",
        ),
        (parted(9), "S2!"),
        (parted(27), "S2!"),
        (parted(63), "S2!"),
        (
            texts(&[("A4", "first"), ("B4", &CLASSIC[1..])]),
            "S2!B4: this board has 80 cells",
        ),
    ] {
        let ran = Sandbox::new().pipe(xlsx(&[sheet_of(SOLVED, (1, b'A')), sheet]), "convert");
        assert!(
            ran.code == 2 && ran.out.trim() == SOLVED && ran.err.contains(message),
            "{message}: {ran:?}"
        );
    }
}

#[test]
fn a_hidden_sheet_is_left_out() {
    let answers = [sheet_of(SOLVED, (1, b'A')), texts(&[("hidden", "")])].concat();
    let ran = Sandbox::new().pipe(xlsx(&[answers, sheet_of(CLASSIC, (1, b'A'))]), "convert");
    assert_eq!((ran.code, ran.out.trim()), (0, CLASSIC));
}

/// One record has become a list of merged cells that lacks its count, at which calamine panics.
fn xls_with_an_empty_record() -> Vec<u8> {
    let mut bytes = WORKBOOKS[0].to_vec();
    bytes[1473..1477].copy_from_slice(&[0xE5, 0, 0, 0]);
    bytes
}

// This needs Unix, for its pseudo-terminal.
#[cfg(unix)]
#[test]
fn the_editor_goes_on_after_a_workbook_that_breaks_its_reader() {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.xls", WORKBOOKS[0])
        .write("bad.xls", xls_with_an_empty_record());
    let mut pty = pty::Pty::start(&sandbox, "good.xls");
    pty.wait_for("PLAY").send("\x0f").wait_for("Type a path");
    pty.send("bad.xls")
        .wait_for("› bad.xls")
        .send("\r")
        .wait_for("no workbook");
    assert!(pty.screen().alternate_screen() && !pty.output().contains("panicked"));
}

#[test]
fn a_workbook_that_cannot_be_read_says_why() {
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="9000"><table:table-cell office:value="1" table:number-columns-repeated="9000"/>"#;
    for (workbook, cause) in [
        (zipped(&[("content.xml", repeated)]), "2000000 cells"),
        (
            include_bytes!("../fixtures/stray-cell.xls").to_vec(),
            "2000000 cells",
        ),
        (zipped(&[("word/document.xml", "<w/>")]), "no workbook"),
        (xls_with_an_empty_record(), "no workbook"),
        (
            zipped(&[("content.xml", &" ".repeat(65 << 20))]),
            "the limit is 64 MiB",
        ),
        (xlsx(&[texts(&[("A1", "nothing")])]), "no board"),
        (
            xlsx(&[texts(&[("A1", &CLASSIC.replace('.', "0"))])]),
            "number",
        ),
    ] {
        let ran = Sandbox::new().pipe(workbook, "convert");
        assert!(ran.code == 2 && ran.err.contains(cause), "{cause}: {ran:?}");
        assert!(!ran.err.contains("panicked"), "{ran:?}");
    }
}

#[test]
fn damaged_workbooks_never_panic() {
    let sandbox = Sandbox::new();
    let mut dice = ninefold::internal::Dice::new(26, 2);
    let mut refused = 0;
    for whole in WORKBOOKS
        .map(<[u8]>::to_vec)
        .into_iter()
        .chain([xlsx(&[sheet_of(CLASSIC, (1, b'A'))])])
    {
        for _ in 0..rounds(300) {
            let mut bytes = whole.clone();
            for _ in 0..=dice.below(6) {
                bytes[8 + dice.below(whole.len() - 8)] = dice.below(256) as u8;
            }
            let path = sandbox.write("book", bytes).path("book");
            refused += usize::from(load(&path, Progress::unwatched()).is_err());
        }
    }
    assert!(refused > 0);
}

#[test]
fn small_boards_and_a_jigsaw_with_its_map_are_read_from_a_sheet() {
    let in_nine = |board: &str| {
        let size = board.len().isqrt();
        board
            .as_bytes()
            .chunks(size)
            .map(|row| format!("{:.<9}", str::from_utf8(row).unwrap()))
            .collect::<String>()
    };
    let (four, six) = ("2......24......1", "..4.6.6....3.5.1....3.2.2....5.6.3..");
    let map = "111222333111222333114222333144555666444555666444555666777888999777888999777888999";
    let sheets = [
        sheet_of(&in_nine(six), (2, b'B')),
        [
            sheet_of(&in_nine(four), (1, b'A')),
            sheet_of(&in_nine(four), (1, b'F')),
        ]
        .concat(),
        [sheet_of(CLASSIC, (1, b'A')), sheet_of(map, (12, b'A'))].concat(),
    ];
    let boards = Sandbox::new()
        .pipe(xlsx(&sheets), "convert --to jsonl")
        .json();
    assert_eq!(
        Vec::from_iter(boards.iter().map(|board| &board["givens"])),
        [six, four, four, CLASSIC]
    );
    assert_eq!(boards[3]["regions"], map);
}
