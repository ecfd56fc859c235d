//! Boards from PDFs.

use std::process::Command;
use std::rc::Rc;

use ninefold::internal::{Dice, Effect, Event, Input, Request};

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use crate::support::camera::lacks_poppler;
use crate::support::*;

/// A sandbox with a printed `booklet.pdf`, and its puzzles. None without poppler.
fn booklet(options: &str) -> Option<(Rc<Sandbox>, String)> {
    if lacks_poppler() {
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
    let dropped = Input::Paste(sandbox.path("booklet.pdf").display().to_string());
    let mut effects = rig.headless.app.update(Event::Input(dropped)).into_iter();
    let fetch = effects.find(|effect| matches!(effect, Effect::Request(_, Request::Fetch(_))));
    // The replies are delivered by hand, so that the reading seems to stop at the third page.
    let too_late = rig.headless.perform(fetch.unwrap()).unwrap();
    for report in rig.headless.progress.take().drain(..3) {
        rig.send(report);
    }
    rig.shows("████████░░░░░░░░ Reading page 3 of 4. Esc cancels.");
    rig.pass(1).keys("<esc>").lacks("Reading page");
    rig.send(too_late);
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

const FONTS: [&str; 5] = [
    "Helvetica",
    "Times-Roman",
    "Courier",
    "Helvetica-Bold",
    "Times-Bold",
];

/// A grid as a word processor prints it. Lengths are in points.
#[derive(Clone, Debug)]
struct Table {
    cells: String,
    /// From the top left of the page.
    corner: (f32, f32),
    cell: f32,
    font: &'static str,
    size: f32,
    /// Where a digit stands in its cell, from 0 for the top left to 1 for the bottom right.
    alignment: (f32, f32),
    /// The digits' grey, which is 0 for black.
    grey: f32,
}

fn table(cells: &str, corner: (f32, f32), cell: f32) -> Table {
    Table {
        cells: cells.into(),
        corner,
        cell,
        font: FONTS[0],
        size: 0.6 * cell,
        alignment: (0.5, 0.5),
        grey: 0.0,
    }
}

fn pdf_of(pages: &[&[Table]]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let page_ids = (0..pages.len() as i32).map(|nth| Ref::new(10 + 2 * nth));
    pdf.catalog(Ref::new(1)).pages(Ref::new(2));
    pdf.pages(Ref::new(2))
        .kids(page_ids.clone())
        .count(pages.len() as i32);
    let fonts = (3..)
        .map(Ref::new)
        .zip(FONTS.map(|font| Name(font.as_bytes())));
    for (id, name) in fonts.clone() {
        pdf.type1_font(id).base_font(name);
    }
    for (id, tables) in page_ids.zip(pages) {
        let mut content = Content::new();
        for table in *tables {
            draw(table, &mut content);
        }
        pdf.stream(Ref::new(id.get() + 1), &content.finish());
        let mut page = pdf.page(id);
        page.parent(Ref::new(2))
            .media_box(Rect::new(0.0, 0.0, 595.0, 842.0))
            .contents(Ref::new(id.get() + 1));
        page.resources()
            .fonts()
            .pairs(fonts.clone().map(|(id, name)| (name, id)));
    }
    pdf.finish()
}

fn draw(table: &Table, content: &mut Content) {
    let Table { cell, size, .. } = *table;
    let (side, left, top) = (
        table.cells.len().isqrt(),
        table.corner.0,
        842.0 - table.corner.1,
    );
    for line in 0..=side {
        let (at, length) = (line as f32 * cell, side as f32 * cell);
        content.set_line_width(if line % 3 == 0 { 1.6 } else { 0.5 });
        content
            .move_to(left + at, top)
            .line_to(left + at, top - length);
        content
            .move_to(left, top - at)
            .line_to(left + length, top - at)
            .stroke();
    }
    for (at, digit) in table
        .cells
        .bytes()
        .enumerate()
        .filter(|&(_, digit)| digit != b'.')
    {
        let x =
            left + (at % side) as f32 * cell + 4.0 + table.alignment.0 * (cell - 8.0 - 0.56 * size);
        let y = top
            - (at / side) as f32 * cell
            - 3.0
            - 0.7 * size
            - table.alignment.1 * (cell - 6.0 - 0.7 * size);
        content
            .set_fill_gray(table.grey)
            .begin_text()
            .set_font(Name(table.font.as_bytes()), size);
        content.next_line(x, y).show(Str(&[digit])).end_text();
    }
}

/// Writes `table.pdf`, and `table.png`, which has no text to help the reader.
fn write_as_pdf_and_picture(printed: &Table, sandbox: &Sandbox) {
    sandbox.write("table.pdf", pdf_of(&[std::slice::from_ref(printed)]));
    let mut pdftoppm = Command::new("pdftoppm");
    pdftoppm.args("-png -r 130 -singlefile table.pdf table".split(' '));
    assert!(
        pdftoppm
            .current_dir(sandbox.root())
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn no_table_is_misread_without_a_doubt_whatever_its_font_and_sizes() {
    if lacks_poppler() {
        return;
    }
    let sandbox = Sandbox::new();
    let count = rounds(16);
    let puzzles = sandbox.run(&format!("generate --seed 36 -n {count}")).out;
    let mut right = 0;
    for (seed, puzzle) in (0..).zip(puzzles.lines()) {
        let mut dice = Dice::new(seed, 36);
        let printed = Table {
            font: dice.pick(&FONTS).unwrap(),
            size: (10 + dice.below(7)) as f32,
            alignment: dice
                .pick(&[(0.5, 0.5), (0.5, 0.5), (0.5, 0.0), (0.0, 0.0), (1.0, 1.0)])
                .unwrap(),
            ..table(puzzle, (70.0, 90.0), (24 + dice.below(15)) as f32)
        };
        write_as_pdf_and_picture(&printed, &sandbox);
        for file in ["table.pdf", "table.png"] {
            let ran = sandbox.run(&format!("convert --givens {file}"));
            assert_eq!(ran.out.len(), 82, "{file} of {printed:?}: {ran:?}");
            for cell in ninefold::Cell::all() {
                let is_right = ran.out.as_bytes()[cell.index()] == puzzle.as_bytes()[cell.index()];
                assert!(
                    is_right || ran.err.contains(&cell.to_string()),
                    "{cell} in {file} of {printed:?}"
                );
            }
            right += u64::from(ran.out.trim() == puzzle && ran.err.is_empty());
        }
    }
    assert!(
        right * 10 >= 2 * count * 9,
        "only {right} were right with no doubt"
    );
}

#[test]
fn copies_of_a_digit_in_small_print_are_not_taken_for_two_weights_of_type() {
    if lacks_poppler() {
        return;
    }
    let times = ".5..4..9.........1...9.2..7..7.143...91.5.26...629.7..3..5.7...9.........7..8..3.";
    let courier =
        "....867.16..1.....13.2..8........52.25.....97.96........1..8.54.....9..28.351....";
    let sandbox = Sandbox::new();
    for (puzzle, font, cell, place) in [
        (times, "Times-Roman", 38.0, 0.0),
        (courier, "Courier", 37.0, 0.5),
    ] {
        let printed = Table {
            font,
            size: 12.0,
            alignment: (place, place),
            ..table(puzzle, (70.0, 90.0), cell)
        };
        write_as_pdf_and_picture(&printed, &sandbox);
        let ran = sandbox.run("convert --givens table.png");
        assert_eq!((ran.out.trim(), ran.err.as_str()), (puzzle, ""));
    }
}

#[test]
fn every_grid_of_a_page_is_read_however_close_or_small() {
    if lacks_poppler() {
        return;
    }
    let reversed: String = CLASSIC.chars().rev().collect();
    let beside = |gap: f32| {
        [
            table(CLASSIC, (30.0, 50.0), 27.0),
            table(&reversed, (273.0 + gap, 50.0), 27.0),
        ]
    };
    let below = |cell: f32| {
        [
            table(CLASSIC, (60.0, 40.0), 42.0),
            table(&reversed, (60.0, 460.0), cell),
        ]
    };
    for page in [
        beside(0.0),
        beside(3.0),
        beside(8.0),
        beside(27.0),
        below(29.0),
        below(19.0),
    ] {
        let ran = Sandbox::new().pipe(pdf_of(&[&page]), "convert");
        assert_eq!(
            (ran.out, &*ran.err),
            (format!("{CLASSIC}\n{reversed}\n"), ""),
            "{page:?}"
        );
    }
}

#[test]
fn hidden_text_and_bytes_before_the_header_change_nothing() {
    if lacks_poppler() {
        return;
    }
    let hidden = Table {
        grey: 1.0,
        ..table(SOLVED, (70.0, 90.0), 40.0)
    };
    let pdf = pdf_of(&[&[hidden, table(CLASSIC, (70.0, 90.0), 40.0)]]);
    let ran = Sandbox::new().pipe([b"\xEF\xBB\xBF\r\n", &pdf[..]].concat(), "convert");
    assert_eq!((ran.out.trim(), &*ran.err), (CLASSIC, ""));
}

#[test]
fn a_page_whose_grid_is_not_read_keeps_its_place_as_a_damaged_board() {
    if lacks_poppler() {
        return;
    }
    let whole = |cells: &str| table(cells, (70.0, 90.0), 30.0);
    let lower_right = format!("{:.>81}", &CLASSIC[27..]);
    for (page, cause) in [
        (
            vec![table(CLASSIC, (430.0, 90.0), 36.0)],
            "page 2: the grid is cut off",
        ),
        (
            vec![whole(&"1.2.3.".repeat(6))],
            "page 2: the grid has 6 by 6",
        ),
        (
            vec![whole(&CLASSIC.replace(|cell| cell != '.', "W"))],
            "page 2: what is in the cells",
        ),
        (
            vec![whole(CLASSIC), table(&lower_right, (250.0, 270.0), 30.0)],
            "overlapping grids",
        ),
    ] {
        let pdf = pdf_of(&[&[whole(CLASSIC)], &page, &[], &[whole(SOLVED)]]);
        let ran = Sandbox::new().pipe(pdf, "solve --json");
        let lines = ran.json();
        assert_eq!(
            (ran.code, lines.len(), &lines[2]["board"]),
            (2, 3, &3.into()),
            "{ran:?}"
        );
        assert!(
            lines[1]["error"].as_str().unwrap().contains(cause),
            "{ran:?}"
        );
    }
    let pdf = pdf_of(&[
        &[whole(CLASSIC)],
        &[whole(&"1.2.3.".repeat(6))],
        &[whole(SOLVED)],
    ]);
    let mut rig = Rig::on_file("a.pdf", pdf);
    rig.shows("1 damaged board").keys("ll4");
    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>]")
        .shows("board 2 of 3")
        .shows("page 2: the grid has");
}
