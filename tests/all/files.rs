//! Opening and saving, through the keys.

use std::fs;
use std::rc::Rc;

use crate::support::*;

#[test]
fn a_game_with_conflicts_entries_and_marks_comes_back_exactly() {
    let mut rig = Rig::empty();
    rig.keys(BROKEN)
        .keys("<tab>kk4hhhn129<ctrl+s>~/game<enter>")
        .shows("Saved game.sdk")
        .lacks("*");
    let board = rig.board().clone();
    assert_eq!(rig.restarted(Some("game.sdk")).board(), &board);
}

#[test]
fn a_file_that_does_not_exist_is_made_on_save() {
    let mut rig = Rig::start(&Rc::new(Sandbox::new()), Some("new.sdk"));
    assert!(!rig.keys(CLASSIC).sandbox.path("new.sdk").exists());
    assert_eq!(
        rig.keys("<ctrl+s>q").sandbox.read("new.sdk"),
        nine_lines(CLASSIC)
    );
    assert!(rig.headless.has_quit);
}

#[test]
fn whatever_ends_the_document_asks_first_and_esc_keeps_it() {
    for keys in [
        "q", "<ctrl+c>", "<ctrl+q>", "<ctrl+n>", "<ctrl+o>", "e1", "G1", "p1yo",
    ] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("ll4")
            .keys(keys)
            .shows("Unsaved changes")
            .keys("<esc>");
        assert!(
            rig.digits().starts_with("534") && !rig.headless.has_quit,
            "{keys}"
        );
    }
}

#[test]
fn the_question_can_save_or_discard() {
    for (answer, is_saved) in [("y", true), ("n", false)] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("ll4q").keys(answer);
        assert_eq!(
            (
                rig.headless.has_quit,
                rig.sandbox.read("a.sdk").contains("534")
            ),
            (true, is_saved)
        );
    }
}

#[test]
fn a_failed_save_or_open_names_the_cause_and_keeps_the_board() {
    let mut rig = Rig::empty();
    rig.sandbox
        .write("bad.sdk", nine_lines(CLASSIC).replacen('9', "g", 1));
    rig.keys("53qy~/no/a.sdk<enter>")
        .shows("Cannot save a.sdk: no such folder");
    rig.keys("<ctrl+o>n~/bad.sdk<enter>")
        .shows("line 2, column 5")
        .shows("6..1g5...");
    assert!(rig.shows("untitled *").digits().starts_with("53") && !rig.headless.has_quit);
}

#[test]
fn an_sdk_gains_sections_and_keeps_its_headers_and_unknown_ones() {
    let colours = format!("[Colours]\n{}", nine_lines(EMPTY));
    let mut rig = Rig::on_file(
        "a.sdk",
        format!("#AMe\n#Ux\n[Puzzle]\n{}{colours}", nine_lines(CLASSIC)),
    );
    let saved = rig.keys("ll4<ctrl+s>").sandbox.read("a.sdk");
    assert!(
        saved.starts_with("#AMe\n#Ux\n[Puzzle]\n53..")
            && saved.contains("[State]\n534")
            && saved.contains(&colours)
    );
}

#[test]
fn saving_a_list_changes_only_the_edited_cells_and_keeps_the_encoding() {
    let zeros = CLASSIC.replace('.', "0");
    let file = |second: &str| -> Vec<u8> {
        let text = format!(
            "\u{feff}# café\r\n{zeros} one\r\nshort {}\r\n{second},{SOLVED}",
            &zeros[2..]
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let mut rig = Rig::on_file("list.txt", file(&zeros));
    rig.shows("1 damaged board")
        .keys("]5")
        .shows("damaged")
        .keys("]<tab>.<ctrl+s>")
        .shows("out of date");
    assert_eq!(
        fs::read(rig.sandbox.path("list.txt")).unwrap(),
        file(&zeros.replacen('5', "0", 1))
    );
}

#[test]
fn a_format_that_cannot_hold_the_work_offers_one_that_can_and_that_is_then_the_document() {
    let list = format!("{CLASSIC}\n{BROKEN}\n");
    let mut rig = Rig::on_file("list.sdm", &list);
    rig.keys("ll4<ctrl+s>")
        .shows("cannot hold entries")
        .shows("list.jsonl");
    rig.keys("<enter>").shows("Saved list.jsonl").lacks("*");
    rig.keys("l6<ctrl+s>").shows("Saved list.jsonl");
    assert_eq!(rig.sandbox.read("list.sdm"), list);
    assert!(
        rig.restarted(Some("list.jsonl"))
            .shows("1 of 2")
            .digits()
            .starts_with("5346")
    );

    let mut rig = Rig::on_file("one.txt", nine_lines(CLASSIC));
    rig.keys("ll4<ctrl+s><enter>").shows("Saved one.sdk");
}

#[test]
fn the_name_on_offer_never_replaces_a_file() {
    let mut rig = Rig::on_file("list.sdm", format!("{CLASSIC}\n").repeat(2));
    rig.sandbox.write("list.jsonl", "precious");
    rig.keys("ll4<ctrl+s><enter>").shows("Saved list-2.jsonl");
    assert_eq!(rig.sandbox.read("list.jsonl"), "precious");
}

#[test]
fn quitting_saves_all_the_games_of_a_list_at_once() {
    let mut rig = Rig::on_file("list.sdm", format!("{CLASSIC}\n").repeat(3));
    assert!(rig.keys("ll4]ll1]qy<enter>").headless.has_quit);
    let boards = read(rig.sandbox.read("list.jsonl"));
    let digits = boards
        .into_iter()
        .map(|record| record.unwrap().board.digits().to_string()[..3].to_string());
    assert_eq!(digits.collect::<Vec<_>>(), ["534", "531", "53."]);
}

#[test]
fn a_copy_of_one_board_does_not_count_as_saving_its_list() {
    let mut rig = Rig::on_file("list.sdm", format!("{CLASSIC}\n").repeat(2));
    rig.keys("<tab>8S~/one.sdk<enter>y")
        .shows("Saved this board as one.sdk")
        .shows("list.sdm *");
    rig.keys("<ctrl+s>").shows("Saved list.sdm").lacks("*");
    assert_eq!(rig.sandbox.read("one.sdk"), nine_lines(BROKEN));
    assert_eq!(
        rig.sandbox.read("list.sdm"),
        format!("{BROKEN}\n{CLASSIC}\n")
    );
}

#[test]
fn save_as_picks_the_format_by_extension_and_asks_before_replacing() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.sandbox.write("b.json", "precious");
    rig.keys("S~/b.json<enter>")
        .shows("already exists")
        .keys("<enter><esc>");
    assert_eq!(rig.sandbox.read("b.json"), "precious");
    let saved = rig.keys("S~/b.json<enter>y").sandbox.read("b.json");
    assert_eq!(
        serde_json::from_str::<Vec<Vec<String>>>(&saved).unwrap()[0][..3],
        ["5", "3", "."]
    );
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_on_a_yes() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.sandbox.write("a.sdk", nine_lines(BROKEN));
    assert_eq!(
        rig.keys("ll4<ctrl+s>")
            .shows("changed on disk")
            .keys("<esc>")
            .sandbox
            .read("a.sdk"),
        nine_lines(BROKEN)
    );
    assert!(rig.keys("<ctrl+s>y").sandbox.read("a.sdk").contains("534"));
    rig.keys("l6<ctrl+s>").shows("Saved");
}

#[test]
fn the_picker_lists_completes_and_previews() {
    let mut rig = Rig::empty();
    rig.sandbox
        .write("papers/monday.sdk", nine_lines(CLASSIC))
        .write("papers/month.txt", "words");
    rig.keys("<ctrl+o>~/p<tab>")
        .shows("~/papers/")
        .shows("month.txt")
        .keys("<tab>")
        .shows("~/papers/mon ");
    rig.keys("<down><down>")
        .shows("no board")
        .keys("<up>")
        .shows(" 5  3  · ┃ ·  7  · ");
    assert_eq!(
        rig.keys("<enter>").shows("Opened monday.sdk").digits(),
        CLASSIC
    );
}

#[test]
fn a_read_only_file_is_left_alone() {
    let mut rig = Rig::on_board(CLASSIC);
    let mut permissions = fs::metadata(rig.sandbox.path("a.sdk"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(rig.sandbox.path("a.sdk"), permissions).unwrap();
    assert_eq!(
        rig.keys("ll4<ctrl+s>")
            .shows("read-only")
            .shows("*")
            .sandbox
            .read("a.sdk"),
        nine_lines(CLASSIC)
    );
}

// This needs Unix, for its links and modes.
#[cfg(unix)]
#[test]
fn a_save_keeps_symlinks_hard_links_and_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for has_hard_link in [false, true] {
        let sandbox = Rc::new(Sandbox::new());
        let real = sandbox
            .write("real.sdk", nine_lines(CLASSIC))
            .path("real.sdk");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.sdk", sandbox.path("link.sdk")).unwrap();
        if has_hard_link {
            fs::hard_link(&real, sandbox.path("twin.sdk")).unwrap();
        }
        Rig::start(&sandbox, Some("link.sdk")).keys("ll4<ctrl+s>");
        assert!(sandbox.path("link.sdk").is_symlink());
        assert_eq!(
            fs::metadata(&real).unwrap().permissions().mode() & 0o777,
            0o640
        );
        assert!(
            sandbox
                .read(if has_hard_link {
                    "twin.sdk"
                } else {
                    "real.sdk"
                })
                .contains("534")
        );
    }
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_declined() {
    for extension in ["png", "JPG", "xlsx", "docx", "html", "zip", "py", "7z"] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys(&format!("S~/photo.{extension}<enter>"))
            .shows(&format!("does not write .{}", extension.to_lowercase()))
            .keys("<enter>")
            .shows("Saved photo.sdk");
        assert!(!rig.sandbox.path(&format!("photo.{extension}")).exists());
    }
    for name in ["No. 12", "week.52", "a.dat"] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys(&format!("S~/{name}<enter>"));
        assert_eq!(rig.sandbox.read(name), nine_lines(CLASSIC));
    }
}

#[test]
fn vims_x_saves_and_quits_and_w_takes_a_name() {
    let mut rig = Rig::on_board(CLASSIC);
    assert!(rig.keys("<tab>8:x<enter>").headless.has_quit);
    assert_eq!(rig.sandbox.read("a.sdk"), nine_lines(BROKEN));
    assert!(Rig::empty().run("x").headless.has_quit);

    let mut rig = Rig::on_board(CLASSIC);
    rig.run("w ~/My copy").shows("Saved My copy.sdk");
    rig.keys("<tab>8")
        .run("w ~/a.sdk")
        .shows("already exists")
        .keys("<esc>");
    assert!(rig.run("wq ~/b.sdm").headless.has_quit);
    let files =
        ["My copy.sdk", "a.sdk", "b.sdm"].map(|name| rig.sandbox.read(name).replace('\n', ""));
    assert_eq!(files, [CLASSIC, CLASSIC, BROKEN]);
}
