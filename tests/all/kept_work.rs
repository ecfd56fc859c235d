//! Every kept copy can be found, and the folder of copies has bounds.

use std::fs::{self, File};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use crate::support::*;

const DISCARDED: &str = ".state/ninefold/recovery/discarded";

fn make_older(path: &std::path::Path, hours: u64) {
    let then = SystemTime::now() - Duration::from_secs(hours * 3600);
    File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(then)
        .unwrap();
}

#[test]
fn the_list_has_all_kept_work_newest_first_with_its_file_age_and_preview() {
    let mut rig = Rig::on_board(CLASSIC);
    make_older(&rig.keys("ll4").sandbox.recovery_copies()[0], 3);
    let mut rig = rig.restarted(None);
    rig.keys("78");
    let mut rig = rig.restarted(None);
    let screen = rig
        .keys("<ctrl+r>")
        .shows(" 7  8  · ")
        .shows("3 hours ago")
        .screen();
    assert!(screen.find("untitled  ").unwrap() < screen.find("a.sdk").unwrap());
    rig.keys("<down>")
        .shows(" 5  3  4 ")
        .keys("<enter>")
        .shows("a.sdk *")
        .keys("<ctrl+s>");
    assert!(rig.sandbox.read("a.sdk").contains("534"));
    assert_eq!(rig.sandbox.recovery_copies().len(), 1);
}

#[test]
fn work_comes_back_after_its_file_is_renamed_or_damaged_or_its_folder_deleted() {
    let mishaps: [fn(&Sandbox); 3] = [
        |sandbox| fs::rename(sandbox.path("in/a.sdk"), sandbox.path("b.sdk")).unwrap(),
        |sandbox| fs::write(sandbox.path("in/a.sdk"), "53..7").unwrap(),
        |sandbox| fs::remove_dir_all(sandbox.path("in")).unwrap(),
    ];
    for mishap in mishaps {
        let mut rig = Rig::on_file("in/a.sdk", format!("#D Mine\n{}", nine_lines(CLASSIC)));
        let boards = rig.keys("ll4").boards();
        mishap(&rig.sandbox);
        let mut rig = rig.restarted(None);
        rig.shows("Ctrl+R to recover")
            .keys("<ctrl+r>")
            .shows("a.sdk")
            .keys("<enter>");
        assert_eq!(rig.shows("new document").shows("*").boards(), boards);
    }
}

#[test]
fn discarded_work_can_be_recovered_for_a_week() {
    for keys in ["qn", "<ctrl+n>n", "e1n"] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("ll4").keys(keys);
        let mut rig = rig.restarted(Some("a.sdk"));
        rig.lacks("Recover")
            .keys("<ctrl+r>")
            .shows("discarded")
            .keys("<enter>")
            .shows("a.sdk *");
        assert!(rig.digits().starts_with("534"), "{keys}");
    }
    let mut rig = Rig::on_board(CLASSIC);
    make_older(&rig.keys("ll4").sandbox.recovery_copies()[0], 24 * 30);
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.keys("D")
        .shows("For 7 days")
        .keys("<ctrl+r>")
        .shows("discarded")
        .keys("<esc>");
    let copy = fs::read_dir(rig.sandbox.path(DISCARDED))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    make_older(&copy, 24 * 7 + 1);
    rig.keys("<ctrl+r>").shows("no unsaved work");
    assert!(!copy.exists());
}

#[test]
fn past_its_bound_the_folder_loses_discarded_work_first_and_then_the_oldest() {
    let sandbox = Rc::new(Sandbox::new());
    let copy = include_str!("../fixtures/recovery-1.json");
    sandbox.write(&format!("{DISCARDED}/new.json"), copy);
    for hours in 1..=201 {
        let name = format!(".state/ninefold/recovery/{hours}.json");
        make_older(&sandbox.write(&name, copy).path(&name), hours);
    }
    Rig::start(&sandbox, None);
    assert_eq!(sandbox.recovery_copies().len(), 200);
    assert!(!sandbox.path(".state/ninefold/recovery/201.json").exists());
    assert_eq!(fs::read_dir(sandbox.path(DISCARDED)).unwrap().count(), 0);
}

#[test]
fn a_copy_is_put_aside_as_saved_only_if_its_file_is_whole_and_is_not_deleted_even_then() {
    for (second, is_whole) in [(SOLVED, true), (&SOLVED[9..], false)] {
        let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n{SOLVED}\n"));
        rig.keys("<tab>8")
            .sandbox
            .write("list.txt", format!("{BROKEN}\n{second}\n"));
        let mut rig = rig.restarted(Some("list.txt"));
        assert_eq!(rig.screen().contains("recover it"), !is_whole);
        rig.keys("<esc><ctrl+r>")
            .shows(if is_whole { "discarded" } else { "unsaved" });
    }
}

#[cfg(target_os = "linux")]
mod in_the_terminal {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use rustix::process::Signal;

    use crate::support::pty::Pty;
    use crate::support::*;

    fn play_and_kill(sandbox: &Sandbox, line: &str) {
        let mut pty = Pty::shell(sandbox, line);
        pty.wait_for("PLAY")
            .send("ll4")
            .wait_for("*")
            .signal(Signal::TERM)
            .wait_for_exit();
    }

    #[test]
    fn work_on_windows_1252_from_a_pipe_comes_back() {
        let sandbox = Sandbox::new();
        let text = format!("#D Café\n{}", nine_lines(CLASSIC).replace('.', "·"));
        sandbox.write("input", encoding_rs::WINDOWS_1252.encode(&text).0);
        play_and_kill(&sandbox, "exec \"$N\" < input");
        let mut pty = Pty::start(&sandbox, "");
        pty.send("\x12")
            .wait_for("Work to recover")
            .send("\r")
            .wait_for("Recovered your work");
        pty.wait_for("Café *").wait_for("┃ 5 │ 3 │ 4 ┃");
    }

    #[test]
    fn names_that_are_not_utf_8_are_told_apart() {
        let sandbox = Sandbox::new();
        for name in [b"\xe9.sdk", b"\xe8.sdk"] {
            std::fs::write(
                sandbox.root().join(OsStr::from_bytes(name)),
                nine_lines(CLASSIC),
            )
            .unwrap();
        }
        play_and_kill(&sandbox, r#"exec "$N" "$(printf '\351.sdk')""#);
        let mut other = Pty::start(&sandbox, r#""$(printf '\350.sdk')""#);
        other.type_keys("ll1").wait_for("┃ 5 │ 3 │ 1 ┃");
        Pty::start(&sandbox, r#""$(printf '\351.sdk')""#)
            .wait_for("recover")
            .send("\r")
            .wait_for("┃ 5 │ 3 │ 4 ┃");
    }

    #[test]
    fn a_file_that_no_longer_opens_points_to_its_kept_work() {
        let sandbox = Sandbox::new();
        sandbox.write("a.sdk", nine_lines(CLASSIC));
        play_and_kill(&sandbox, "exec \"$N\" a.sdk");
        sandbox.write("a.sdk", "nothing");
        Pty::shell(&sandbox, "exec \"$N\" a.sdk").wait_for("There is unsaved work on this file");
    }
}
