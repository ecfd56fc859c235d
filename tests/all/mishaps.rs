//! Saves that hang, kills at the worst moment, odd mounts and odd permissions, in the pseudo-terminal.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rustix::process::{Signal, geteuid};

use crate::support::pty::{CTRL_C, CTRL_R, CTRL_S, Pty, eventually};
use crate::support::*;

const NOBODY: u32 = 65534;

/// Built with the C compiler that Rust links by.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/mishaps.c");
    let library =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mishaps-{}.so", std::process::id()));
    let mut compiler = std::process::Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "-o"])
        .arg(&library)
        .arg(source)
        .arg("-ldl");
    assert!(compiler.status().unwrap().success());
    library
});

fn with_mishaps(mishaps: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdk", nine_lines(CLASSIC));
    for mishap in mishaps {
        sandbox.write(&format!(".mishaps/{mishap}"), "");
    }
    sandbox
}

fn start(sandbox: &Sandbox, file: &str) -> Pty {
    let line = format!(
        "MISHAPS=$HOME/.mishaps LD_PRELOAD='{}' exec \"$N\" {file}",
        LIBRARY.display()
    );
    let mut pty = Pty::shell(sandbox, &line);
    pty.wait_for("ninefold");
    pty
}

fn drafts(sandbox: &Sandbox) -> usize {
    let names = fs::read_dir(sandbox.root())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter(|name| name.to_string_lossy().starts_with(".ninefold-"))
        .count()
}

#[track_caller]
fn assert_saves(pty: &mut Pty, sandbox: &Sandbox, name: &str) {
    pty.wait_for("PLAY")
        .send("ll4")
        .send(CTRL_S)
        .wait_for("Saved");
    assert!(sandbox.read(name).contains("[State]\n534"));
}

#[test]
fn keys_typed_during_a_save_that_hangs_reach_the_copy_on_a_signal() {
    for signal in [Signal::TERM, Signal::HUP] {
        let sandbox = with_mishaps(&["hang"]);
        let mut pty = start(&sandbox, "a.sdk");
        pty.send("ll4")
            .send(CTRL_S)
            .wait_for("Writing the file")
            .type_keys("l6");
        assert!(pty.signal(signal).wait_for_exit().signal().is_some());
        assert_eq!(
            (sandbox.read("a.sdk"), drafts(&sandbox)),
            (nine_lines(CLASSIC), 1)
        );
        Pty::start(&sandbox, "a.sdk")
            .wait_for("recover")
            .send("\r")
            .wait_for("┃ 5 │ 3 │ 4 ┃ 6 │");
        assert_eq!(drafts(&sandbox), 0);
    }
}

#[test]
fn ctrl_c_gets_out_of_a_save_that_hangs_and_that_save_never_lands() {
    let sandbox = with_mishaps(&["hang"]);
    let mut pty = start(&sandbox, "a.sdk");
    pty.send("ll4")
        .send(CTRL_S)
        .wait_for("Ctrl+C gives up")
        .send(CTRL_C)
        .wait_for("Gave up");
    pty.send("u").wait_for("┃ 5 │ 3 │   ┃").wait_for("a.sdk *");
    fs::remove_file(sandbox.path(".mishaps/hang")).unwrap();
    eventually(|| drafts(&sandbox) == 0, || "the end of the save".into());
    assert_eq!(sandbox.read("a.sdk"), nine_lines(CLASSIC));
    pty.send("4").send(CTRL_S).wait_for("Saved");
}

#[test]
fn a_kill_that_tears_a_hard_linked_file_loses_no_board() {
    let sandbox = with_mishaps(&["tear"]);
    let rest = format!("{BROKEN}\n{DEAD_END}\n{SOLVED}\n");
    sandbox.write("list.txt", format!("{CLASSIC}\n{rest}"));
    fs::hard_link(sandbox.path("list.txt"), sandbox.path("twin.txt")).unwrap();
    let mut pty = start(&sandbox, "list.txt");
    pty.type_keys(":title\rOne")
        .wait_for("› One")
        .send("\r")
        .wait_for("list.txt *")
        .send(CTRL_S)
        .wait_for_exit();
    assert!(read(sandbox.read("list.txt")).iter().any(Result::is_err));

    let mut pty = Pty::start(&sandbox, "list.txt");
    pty.wait_for("A save was cut short")
        .send("\r")
        .wait_for("Recovered")
        .send(CTRL_S)
        .wait_for("Saved");
    assert_eq!(sandbox.read("twin.txt"), format!("{CLASSIC} One\n{rest}"));
    eventually(
        || sandbox.recovery_copies().is_empty() && drafts(&sandbox) == 0,
        || "a clean-up".into(),
    );
}

#[test]
fn a_save_succeeds_on_a_mount_that_refuses_chmod_or_a_full_sync() {
    for mishap in ["no-chmod", "no-sync"] {
        let sandbox = with_mishaps(&[mishap]);
        fs::set_permissions(sandbox.path("a.sdk"), Permissions::from_mode(0o640)).unwrap();
        assert_saves(&mut start(&sandbox, "a.sdk"), &sandbox, "a.sdk");
        assert_eq!(
            fs::metadata(sandbox.path("a.sdk")).unwrap().mode() & 0o777,
            0o640
        );
    }
}

#[test]
fn a_save_succeeds_in_an_unwritable_or_sticky_folder() {
    for folder_mode in [0o555, 0o1777] {
        let sandbox = Sandbox::new();
        let file = sandbox
            .write("shared/a.sdk", nine_lines(CLASSIC))
            .path("shared/a.sdk");
        let owner = fs::metadata(&file).unwrap().uid();
        fs::set_permissions(&file, Permissions::from_mode(0o666)).unwrap();
        fs::set_permissions(sandbox.path("shared"), Permissions::from_mode(folder_mode)).unwrap();
        // No folder is closed to root, so root runs a copy of the program as another user.
        let mut pty = if geteuid().is_root() {
            chown(sandbox.root(), Some(NOBODY), None).unwrap();
            let become_nobody = format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups");
            Pty::shell(
                &sandbox,
                &format!("cp \"$N\" n && exec {become_nobody} ./n shared/a.sdk"),
            )
        } else {
            Pty::start(&sandbox, "shared/a.sdk")
        };
        assert_saves(&mut pty, &sandbox, "shared/a.sdk");
        assert_eq!(fs::metadata(&file).unwrap().uid(), owner);
        assert_eq!(fs::read_dir(sandbox.path("shared")).unwrap().count(), 1);
        fs::set_permissions(sandbox.path("shared"), Permissions::from_mode(0o755)).unwrap();
    }
}

/// The owner and one other user may write, and the file's group may do nothing.
fn acl() -> Vec<u8> {
    let entries = [
        (0x01_u16, 6_u16, u32::MAX),
        (0x02, 6, NOBODY),
        (0x04, 0, u32::MAX),
        (0x10, 6, u32::MAX),
        (0x20, 0, u32::MAX),
    ];
    let mut bytes = 2_u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        bytes.extend(
            [
                &tag.to_le_bytes()[..],
                &rights.to_le_bytes(),
                &id.to_le_bytes(),
            ]
            .concat(),
        );
    }
    bytes
}

#[test]
fn a_save_keeps_the_acl_and_attributes_and_takes_on_none_from_its_folder() {
    const ACCESS: &str = "system.posix_acl_access";
    // The usual temporary folder may be on a file system that has no attributes.
    let sandbox = Sandbox::within(env!("CARGO_TARGET_TMPDIR"));
    sandbox
        .write("a.sdk", nine_lines(CLASSIC))
        .write("b.sdk", nine_lines(CLASSIC));
    xattr::set(sandbox.path("a.sdk"), ACCESS, &acl()).unwrap();
    xattr::set(sandbox.path("a.sdk"), "user.note", b"kept").unwrap();
    assert_saves(&mut Pty::start(&sandbox, "a.sdk"), &sandbox, "a.sdk");
    let attribute = |file, name| xattr::get(sandbox.path(file), name).unwrap();
    assert_eq!(
        (attribute("a.sdk", ACCESS), attribute("a.sdk", "user.note")),
        (Some(acl()), Some(b"kept".into()))
    );

    xattr::set(sandbox.root(), "system.posix_acl_default", &acl()).unwrap();
    assert_saves(&mut Pty::start(&sandbox, "b.sdk"), &sandbox, "b.sdk");
    assert_eq!(attribute("b.sdk", ACCESS), None);
}

#[test]
fn without_locks_a_running_editor_keeps_its_copy_and_a_dead_one_gives_it_up() {
    let sandbox = with_mishaps(&["no-locks"]);
    let mut first = start(&sandbox, "a.sdk");
    first.send("ll4");
    eventually(|| sandbox.recovery_copies().len() == 1, || "a copy".into());
    let mut second = start(&sandbox, "a.sdk");
    second
        .wait_for("Opened")
        .send(CTRL_R)
        .wait_for("no unsaved work")
        .send("q")
        .wait_for_exit();
    assert_eq!(sandbox.recovery_copies().len(), 1);
    first.signal(Signal::KILL).wait_for_exit();
    start(&sandbox, "a.sdk")
        .wait_for("recover")
        .send("\r")
        .wait_for("┃ 5 │ 3 │ 4 ┃");
}

#[test]
fn a_panic_restores_the_terminal_and_keeps_the_work() {
    let sandbox = with_mishaps(&[]);
    let mut pty = start(&sandbox, "a.sdk");
    pty.send("ll4").wait_for("a.sdk *");
    sandbox.write(".mishaps/panic", "");
    assert_eq!(
        pty.send("l")
            .wait_for("panicked")
            .wait_for_exit()
            .exit_code(),
        101
    );
    pty.wait_until_restored();
    Pty::start(&sandbox, "a.sdk")
        .wait_for("recover")
        .send("\r")
        .wait_for("┃ 5 │ 3 │ 4 ┃");
}
