//! Every kept copy can be found, and the folder of copies has bounds. All in the pseudo-terminal.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustix::process::Signal;

use crate::support::pty::{CTRL_N, CTRL_R, CTRL_S, DOWN, Pty, eventually};
use crate::support::*;

const DISCARDED: &str = ".state/ninefold/recovery/discarded";
/// The first box of the classic puzzle, with the entry that `work_and_kill` makes.
const WORK: &str = "┃ 5 │ 3 │ 4 ┃";

fn with_classic(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, nine_lines(CLASSIC));
    sandbox
}

fn kill(pty: &mut Pty) {
    pty.signal(Signal::TERM).wait_for_exit();
}

fn work_and_kill(sandbox: &Sandbox, arguments: &str) {
    let mut pty = Pty::start(sandbox, arguments);
    kill(pty.wait_for("PLAY").send("ll4").wait_for(WORK));
}

fn make_older(path: &Path, hours: u64) {
    let then = SystemTime::now() - Duration::from_secs(hours * 3600);
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(then).unwrap();
}

fn discarded_copies(sandbox: &Sandbox) -> Vec<PathBuf> {
    let listing = fs::read_dir(sandbox.path(DISCARDED)).into_iter().flatten();
    listing.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_list_has_all_kept_work_newest_first_with_its_file_age_and_preview() {
    let sandbox = with_classic("a.sdk");
    work_and_kill(&sandbox, "a.sdk");
    make_older(&sandbox.recovery_copies()[0], 3);
    kill(Pty::start(&sandbox, "").send("78").wait_for("┃ 7 │ 8 │"));

    let mut pty = Pty::start(&sandbox, "");
    pty.send(CTRL_R)
        .wait_for(" 7  8  · ")
        .wait_for("3 hours ago");
    let screen = pty.screen().contents();
    assert!(screen.find("untitled  ").unwrap() < screen.find("a.sdk").unwrap());
    pty.send(DOWN).wait_for(" 5  3  4 ");
    pty.send("\r").wait_for("a.sdk *");
    pty.send(CTRL_S).wait_for("Saved");
    assert!(sandbox.read("a.sdk").contains("534"));
    eventually(
        || sandbox.recovery_copies().len() == 1,
        || "one copy".into(),
    );
}

#[test]
fn work_comes_back_after_its_file_is_renamed_or_damaged_or_its_folder_deleted() {
    let mishaps: [fn(&Sandbox); 3] = [
        |sandbox| fs::rename(sandbox.path("in/a.sdk"), sandbox.path("b.sdk")).unwrap(),
        |sandbox| fs::write(sandbox.path("in/a.sdk"), "53..7").unwrap(),
        |sandbox| fs::remove_dir_all(sandbox.path("in")).unwrap(),
    ];
    for mishap in mishaps {
        let sandbox = Sandbox::new();
        sandbox.write("in/a.sdk", format!("#D Mine\n{}", nine_lines(CLASSIC)));
        work_and_kill(&sandbox, "in/a.sdk");
        mishap(&sandbox);

        let mut pty = Pty::start(&sandbox, "");
        pty.wait_for("Ctrl+R to recover");
        pty.send(CTRL_R)
            .wait_for("Work to recover")
            .wait_for("a.sdk");
        pty.send("\r").wait_for("new document").wait_for("Mine *");
        pty.wait_until(|screen| {
            let boards = read(screen.contents());
            let digits = |record: &ninefold::Record| record.board.digits().to_string();
            matches!(&boards[..], [Ok(record)] if digits(record) == CLASSIC.replacen('.', "4", 1))
        });
    }
}

#[test]
fn a_file_that_no_longer_opens_points_to_its_kept_work() {
    let sandbox = with_classic("a.sdk");
    work_and_kill(&sandbox, "a.sdk");
    sandbox.write("a.sdk", "nothing");
    Pty::shell(&sandbox, "exec \"$N\" a.sdk").wait_for("There is unsaved work on this file");
}

#[test]
fn work_on_windows_1252_from_a_pipe_comes_back() {
    let sandbox = Sandbox::new();
    let text = format!("#D Café\n{}", nine_lines(CLASSIC).replace('.', "·"));
    sandbox.write("input", encoding_rs::WINDOWS_1252.encode(&text).0);
    work_and_kill(&sandbox, "< input");

    let mut pty = Pty::start(&sandbox, "");
    pty.wait_for("L continues")
        .send("L")
        .wait_for("As you left it");
    pty.wait_for("Caf").wait_for(WORK);
}

#[test]
fn names_that_are_not_utf_8_are_told_apart() {
    let sandbox = Sandbox::new();
    for name in [b"\xe9.sdk", b"\xe8.sdk"] {
        let path = sandbox.root().join(OsStr::from_bytes(name));
        fs::write(path, nine_lines(CLASSIC)).unwrap();
    }
    let (one, other) = (r#""$(printf '\351.sdk')""#, r#""$(printf '\350.sdk')""#);
    work_and_kill(&sandbox, one);
    let mut unharmed = Pty::start(&sandbox, other);
    unharmed.type_keys("ll1").wait_for("┃ 5 │ 3 │ 1 ┃");
    let mut pty = Pty::start(&sandbox, one);
    pty.wait_for("recover").send("\r").wait_for(WORK);
}

#[test]
fn work_that_was_given_up_for_quitting_a_new_board_or_an_example_can_be_recovered() {
    for leave in ["q", CTRL_N, "e1"] {
        let sandbox = with_classic("a.sdk");
        let mut pty = Pty::start(&sandbox, "a.sdk");
        pty.send("ll4").wait_for(WORK);
        pty.type_keys(leave).wait_for("Unsaved changes").send("n");
        eventually(|| discarded_copies(&sandbox).len() == 1, || leave.into());
        drop(pty);

        let mut pty = Pty::start(&sandbox, "a.sdk");
        pty.wait_for("Opened").send(CTRL_R).wait_for("discarded");
        pty.send("\r").wait_for("a.sdk *").wait_for(WORK);
    }
}

#[test]
fn discarded_work_is_kept_for_a_week_from_then_on() {
    let sandbox = with_classic("a.sdk");
    work_and_kill(&sandbox, "a.sdk");
    make_older(&sandbox.recovery_copies()[0], 24 * 30);
    let mut pty = Pty::start(&sandbox, "a.sdk");
    pty.wait_for("recover").send("D").wait_for("For 7 days");
    kill(
        pty.send(CTRL_R)
            .wait_for("Work to recover")
            .wait_for("discarded"),
    );

    make_older(&discarded_copies(&sandbox)[0], 24 * 7 + 1);
    Pty::start(&sandbox, "a.sdk")
        .send(CTRL_R)
        .wait_for("no unsaved work");
    assert!(discarded_copies(&sandbox).is_empty());
}

#[test]
fn past_its_bound_the_folder_loses_discarded_work_first_and_then_the_oldest() {
    let sandbox = Sandbox::new();
    let copy = include_str!("../fixtures/recovery-1.json");
    sandbox.write(&format!("{DISCARDED}/new.json"), copy);
    for hours in 1..=201 {
        let name = format!(".state/ninefold/recovery/{hours}.json");
        make_older(&sandbox.write(&name, copy).path(&name), hours);
    }
    Pty::start(&sandbox, "")
        .send(CTRL_R)
        .wait_for("Work to recover");
    assert_eq!(sandbox.recovery_copies().len(), 200);
    assert!(!sandbox.path(".state/ninefold/recovery/201.json").exists());
    assert!(discarded_copies(&sandbox).is_empty());
}

#[test]
fn a_copy_is_put_aside_as_saved_only_if_its_file_is_whole_and_is_not_deleted_even_then() {
    for (second, state) in [(SOLVED, "discarded"), (&SOLVED[9..], "unsaved")] {
        let sandbox = Sandbox::new();
        sandbox.write("list.txt", format!("{CLASSIC}\n{SOLVED}\n"));
        let mut pty = Pty::start(&sandbox, "list.txt");
        kill(pty.type_keys("\t8").wait_for("2 conflicts"));
        sandbox.write("list.txt", format!("{BROKEN}\n{second}\n"));

        let mut pty = Pty::start(&sandbox, "list.txt");
        if state == "unsaved" {
            pty.wait_for("recover it").send("\x1b");
            pty.wait_until(|screen| !screen.contents().contains("recover it"));
        }
        pty.send(CTRL_R).wait_for("Work to recover").wait_for(state);
    }
}

#[test]
fn a_running_editors_copy_is_neither_offered_nor_removed_by_another() {
    let sandbox = with_classic("a.sdk");
    let mut first = Pty::start(&sandbox, "a.sdk");
    first.send("ll4");
    eventually(|| sandbox.recovery_copies().len() == 1, || "a copy".into());

    let mut second = Pty::start(&sandbox, "a.sdk");
    second
        .wait_for("Opened")
        .send(CTRL_R)
        .wait_for("no unsaved work");
    second.type_keys("ll1q").wait_for("Unsaved changes");
    second.send("n").wait_for_exit();

    first.signal(Signal::KILL).wait_for_exit();
    let mut third = Pty::start(&sandbox, "a.sdk");
    third.wait_for("recover").send("\r").wait_for(WORK);
}
