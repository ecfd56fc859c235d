//! Boards from PDFs and workbooks.

use std::io::{Cursor, Write};
use std::process::Command;
use std::rc::Rc;

use ninefold::internal::{Effect, Event, Input, Request};

use crate::support::*;

/// A sandbox with a printed `booklet.pdf`, and its puzzles. None without poppler.
fn booklet(options: &str) -> Option<(Rc<Sandbox>, String)> {
    if Command::new("pdftoppm").arg("-v").output().is_err() {
        // `eprintln!` would be captured, and not shown for a test that passes.
        let note = b"skipped a test of PDFs: install poppler-utils to run it\n";
        std::io::stderr().write_all(note).unwrap();
        return None;
    }
    let sandbox = Rc::new(Sandbox::new());
    let puzzles = sandbox.run("generate --seed 26 -n 7").out;
    let ran = sandbox.pipe(&*puzzles, &format!("convert -o booklet.pdf {options}"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    Some((sandbox, puzzles))
}

#[test]
fn a_printed_pdf_reads_back() {
    for options in ["--per-page 1", "--per-page 2", "--per-page 6"] {
        let Some((sandbox, puzzles)) = booklet(options) else {
            return;
        };
        let pdf = std::fs::read(sandbox.path("booklet.pdf")).unwrap();
        let ran = sandbox.pipe(pdf, "convert --givens");
        assert_eq!((ran.out, ran.err), (puzzles, String::new()), "{options}");
    }
}

#[test]
fn a_pdf_opens_as_a_collection_and_is_never_written_to() {
    let Some((sandbox, puzzles)) = booklet("--per-page 4") else {
        return;
    };
    let pdf = std::fs::read(sandbox.path("booklet.pdf")).unwrap();
    let mut rig = Rig::start(&sandbox, Some("booklet.pdf"));
    rig.shows("board 1 of 7")
        .keys("<ctrl+p><enter>")
        .shows("booklet.new.pdf");
    rig.paste(sandbox.path("booklet.pdf").to_str().unwrap())
        .keys("<enter>");
    rig.shows("choose another name");
    rig.keys("<ctrl+s>").shows("booklet.jsonl").keys("<enter>");
    assert_eq!(sandbox.run("convert booklet.jsonl").out, puzzles);
    assert_eq!(sandbox.run("convert booklet.pdf -o booklet.pdf").code, 2);
    assert_eq!(std::fs::read(sandbox.path("booklet.pdf")).unwrap(), pdf);
}

#[test]
fn a_pdf_shows_its_progress_and_esc_cancels_it() {
    let Some((sandbox, _)) = booklet("--per-page 2") else {
        return;
    };
    let mut rig = Rig::on_board(CLASSIC);
    let mut event = Event::Input(Input::Paste(
        sandbox.path("booklet.pdf").display().to_string(),
    ));
    // The requests are answered by hand, so that the third page stays unread.
    for _ in 0..3 {
        let mut effects = rig.headless.app.update(event).into_iter();
        let fetch = effects.find(|effect| matches!(effect, Effect::Request(_, Request::Fetch(_))));
        event = rig.headless.perform(fetch.unwrap()).unwrap();
    }
    rig.headless.app.update(event);
    rig.shows("████████░░░░░░░░ Reading page 3 of 4. Esc cancels.");
    rig.pass(1).keys("<esc>").lacks("Reading page");
    assert_eq!(rig.digits(), CLASSIC);
}

#[test]
fn a_damaged_pdf_says_so() {
    let Some((sandbox, _)) = booklet("") else {
        return;
    };
    let ran = sandbox.pipe("%PDF-1.7\nand nothing more", "check");
    assert!(
        ran.code == 2 && ran.err.contains("the PDF is damaged"),
        "{ran:?}"
    );
}

#[test]
fn without_poppler_the_package_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdf", "%PDF-1.7\nand nothing more");
    let output = sandbox
        .command("check a.pdf")
        .env("PATH", sandbox.root())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install poppler-utils"));
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(*name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sheet's cells, each by its name, such as `B2`.
type Sheet = Vec<(String, String)>;

fn sheet_of(board: &str, (top, left): (usize, u8)) -> Sheet {
    let name = |at: usize| format!("{}{}", char::from(left + (at % 9) as u8), top + at / 9);
    let filled = board.char_indices().filter(|&(_, cell)| cell != '.');
    filled.map(|(at, digit)| (name(at), digit.into())).collect()
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |(name, value): &(String, String)| match value.parse::<f64>() {
        Ok(_) if !value.contains('.') => format!(r#"<row><c r="{name}"><v>{value}</v></c></row>"#),
        _ => format!(r#"<row><c r="{name}" t="inlineStr"><is><t>{value}</t></is></c></row>"#),
    };
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, sheet) in (1..).zip(sheets) {
        names += &format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#);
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
fn a_workbook_is_read_as_its_sheets_would_be_in_csv() {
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
    let mut stray = sheet_of(CLASSIC, (1, b'A'));
    stray.extend(texts(&[("XFD1048576", "1")]));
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
        (xlsx(&[stray]), "the limit is 64 MiB"),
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
            refused += usize::from(ninefold::internal::load(&path).is_err());
        }
    }
    assert!(refused > 0);
}
