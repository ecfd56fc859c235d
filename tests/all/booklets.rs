//! Boards from PDFs.

use std::io::Write;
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
