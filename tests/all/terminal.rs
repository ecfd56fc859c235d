//! The real binary in a pseudo-terminal.

use std::time::Duration;

use ninefold::internal::Dice;
use rustix::process::Signal;
use vt100::Color;

use crate::support::pty::{IDENTITY, Pty, eventually};
use crate::support::*;

const CTRL_S: &str = "\x13";

/// At 80x24, the background of r4c1.
fn ground(screen: &vt100::Screen) -> Color {
    screen.cell(9, 5).unwrap().bgcolor()
}

fn with_classic() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdk", nine_lines(CLASSIC));
    sandbox
}

#[test]
fn type_conflict_undo_save_quit_and_reopen() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "");
    pty.send(CLASSIC)
        .wait_for("exactly one")
        .send("\x1b[<0;6;4M\x1b[<0;6;4m8")
        .wait_for("column 1: 8 at r1c1, r4c1");
    pty.wait_until(|screen| ground(screen) == Color::Idx(160));
    pty.send("u")
        .wait_until(|screen| ground(screen) == Color::Default);
    assert!(
        pty.send(CTRL_S)
            .send("morning")
            .wait_for("› morning")
            .send("\r")
            .wait_for("Saved")
            .send("q")
            .wait_for_exit()
            .success()
    );
    pty.wait_until_restored();
    assert_eq!(
        (sandbox.read("morning.sdk"), sandbox.recovery_copies()),
        (nine_lines(CLASSIC), vec![])
    );
    Pty::start(&sandbox, "morning.sdk")
        .wait_for("PLAY")
        .wait_for("┃ 5 │ 3 │   ┃   │ 7 │");
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_last_key() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let sandbox = with_classic();
        let mut pty = Pty::start(&sandbox, "a.sdk");
        assert!(
            pty.send("ll4")
                .wait_for("a.sdk *")
                .signal(signal)
                .wait_for_exit()
                .signal()
                .is_some()
        );
        pty.wait_until_restored();
        Pty::start(&sandbox, "a.sdk")
            .wait_for("recover")
            .send("\r")
            .wait_for("┃ 5 │ 3 │ 4 ┃");
    }
}

#[test]
fn work_reaches_the_disk_by_itself_and_survives_a_kill() {
    let sandbox = with_classic();
    let mut pty = Pty::start(&sandbox, "a.sdk");
    pty.send("ll4");
    eventually(
        || !sandbox.recovery_copies().is_empty(),
        || "a recovery copy".into(),
    );
    pty.signal(Signal::KILL).wait_for_exit();
    Pty::start(&sandbox, "a.sdk")
        .wait_for("recover")
        .send("\r")
        .wait_for("┃ 5 │ 3 │ 4 ┃");
}

#[test]
fn after_a_kill_at_any_moment_the_file_is_whole() {
    let sandbox = Sandbox::new();
    let rest = format!("{}\n{}", &CLASSIC[1..], format!("{SOLVED}\n").repeat(300));
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..rounds(25) {
        sandbox.write("list.txt", format!("5{rest}"));
        let _ = std::fs::remove_dir_all(sandbox.path(".state"));
        let mut pty = Pty::start(&sandbox, "list.txt");
        pty.send("\t").send(
            &(1..=9)
                .map(|digit| format!("{digit}h{CTRL_S}"))
                .collect::<String>()
                .repeat(10),
        );
        eventually(
            || !sandbox.read("list.txt").starts_with('5'),
            || "a first save".into(),
        );
        std::thread::sleep(Duration::from_micros(
            Dice::new(seed, 6).below(40_000) as u64
        ));
        pty.signal(Signal::KILL).wait_for_exit();
        let saved = sandbox.read("list.txt");
        assert!(
            saved.as_bytes()[0].is_ascii_digit() && saved[1..] == rest,
            "seed {seed}"
        );
        seen.insert(saved.as_bytes()[0]);
    }
    assert!(seen.len() > 1, "the kills fell at different saves");
}

#[test]
fn suspend_gives_the_terminal_back_and_resume_takes_it_again() {
    let mut pty = Pty::start(&Sandbox::new(), "");
    pty.signal(Signal::TSTP).wait_until_restored();
    // The process stops itself just after it has restored the terminal, so one signal could come too soon.
    eventually(
        || pty.signal(Signal::CONT).screen().alternate_screen(),
        || "a resume".into(),
    );
    pty.wait_for("Rules").send("55").wait_for("2 conflicts");
}

#[test]
fn any_size_is_survived() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "");
    for (columns, rows) in [(1, 1), (200, 60), (3, 40), (39, 2)] {
        pty.resize(columns, rows).send("5");
    }
    pty.wait_for("40x16")
        .resize(80, 24)
        .wait_for("row 1: 5 at r1c1, r1c2, r1c3,");
}

#[test]
fn wide_characters_come_and_go_cleanly() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", format!("{CLASSIC} 数独の問題\n{CLASSIC} a b\n"));
    let mut pty = Pty::start(&sandbox, "list.txt");
    pty.wait_for("of 2  数独の問題 ")
        .send("]")
        .wait_for("of 2  a b         ")
        .send("[")
        .wait_for("of 2  数独の問題 ");
}

#[test]
fn a_paste_is_a_board_and_a_copy_goes_through_the_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "");
    pty.send(&format!("\x1b[200~{}\x1b[201~y", rows(CLASSIC).join("\r")))
        .wait_for("Copied");
    assert!(pty.output().contains("\x1b]52;c;NTMuLjcuLi4u"));
}

#[test]
fn the_terminals_answer_about_its_background_picks_the_theme_and_types_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdk", nine_lines(BROKEN));
    let light = format!("\x1b]11;rgb:ffff/ffff/1234\x1b\\{IDENTITY}");
    // A terminal that never answers is judged by the variable.
    for (variable, answer) in [("0;0", light), ("0;15", String::new())] {
        let line = format!("COLORFGBG='{variable}' exec \"$N\" a.sdk");
        let mut pty = Pty::answering(&sandbox, &line, answer);
        pty.wait_until(|screen| screen.cell(11, 5).unwrap().bgcolor() == Color::Idx(224));
        assert!(pty.send("q").wait_for_exit().success());
    }
}

#[test]
fn no_color_and_the_mouse_setting_are_obeyed() {
    let sandbox = Sandbox::new();
    sandbox.write(".config/ninefold/config.toml", "mouse = false");
    let mut pty = Pty::shell(&sandbox, &format!("echo {BROKEN} | NO_COLOR=1 \"$N\""));
    let output = pty.wait_for("!8!").wait_for("q quit").output();
    assert!(!output.contains("8;5;") && !output.contains("?1000h"));
    assert!(pty.send("q").wait_for_exit().success());
}

#[test]
fn a_full_disk_leaves_the_old_file_and_the_board() {
    let sandbox = with_classic();
    Pty::shell(&sandbox, "ulimit -f 0; exec \"$N\" a.sdk")
        .wait_for("PLAY")
        .send("ll4")
        .send(CTRL_S)
        .wait_for("Cannot save a.sdk: file too large");
    assert_eq!(sandbox.read("a.sdk"), nine_lines(CLASSIC));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_before_the_screen_is_taken() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdk", &CLASSIC[1..]);
    let mut pty = Pty::shell(&sandbox, "exec \"$N\" a.sdk");
    assert_eq!(pty.wait_for("80 cells").wait_for_exit().exit_code(), 2);
}

#[test]
fn a_pipe_that_never_answers_cannot_hang_the_editor() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::shell(&sandbox, "mkfifo pipe; exec \"$N\"");
    pty.wait_for("GIVENS")
        .send("\x0fpipe\r")
        .wait_for("Esc cancels")
        .send("\x1b")
        .wait_for("Type a puzzle");
    pty.send("S")
        .wait_for("Save as")
        .send("pipe")
        .wait_for("› pipe")
        .send("\r")
        .wait_for("it is a pipe");
}

#[test]
fn closing_the_terminal_ends_the_program_and_keeps_the_work() {
    use std::io::{Read, Write};
    // Started this way, the program has no controlling terminal, and so is sent no signal.
    let sandbox = with_classic();
    let pair = portable_pty::native_pty_system()
        .openpty(Default::default())
        .unwrap();
    let mut command = portable_pty::CommandBuilder::new(env!("CARGO_BIN_EXE_ninefold"));
    command.arg(sandbox.path("a.sdk"));
    for (name, value) in sandbox.environment() {
        command.env(name, value);
    }
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    let mut writer = pair.master.take_writer().unwrap();
    let mut wait_for = |mark: u8| {
        assert!(
            std::io::BufReader::new(reader.by_ref())
                .bytes()
                .any(|byte| byte.unwrap() == mark)
        )
    };
    wait_for(b'Y');
    writer.write_all(b"ll4").unwrap();
    wait_for(b'*');
    drop((reader, writer, pair));
    eventually(|| child.try_wait().unwrap().is_some(), || "an exit".into());
    assert_eq!(sandbox.recovery_copies().len(), 1);
}

#[test]
fn kill_ends_a_suspended_editor_and_keeps_its_work() {
    for stop in ["TSTP", "STOP"] {
        let sandbox = with_classic();
        let job = format!("(read -r _ < go; kill -{stop} $$) & exec \"$N\" a.sdk");
        sandbox.write("job.sh", job);
        let mut pty = Pty::shell(
            &sandbox,
            "mkfifo go; PS1='ready>' exec bash --norc -i +o history",
        );
        pty.wait_for("ready>")
            .send("sh job.sh\r")
            .wait_for("PLAY")
            .send("ll4")
            .wait_for("a.sdk *");
        sandbox.write("go", "\n");
        pty.wait_for("Stopped")
            .send("kill %1; while kill -0 %1; do sleep 0.1; done; echo gone$?\r");
        pty.wait_for("gone0");
        assert_eq!(sandbox.recovery_copies().len(), 1);
    }
}

#[test]
fn without_a_utf_8_locale_only_ascii_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdk", format!("#D Café 界\n{}", nine_lines(BROKEN)));
    let mut pty = Pty::shell(&sandbox, "LC_ALL=C exec \"$N\" a.sdk");
    pty.wait_for("# 8 | 3 |")
        .wait_for("Caf? ?")
        .send("B")
        .wait_for("Clues Grade");
    assert!(pty.output().is_ascii());
}

#[test]
fn a_dumb_terminal_is_pointed_to_the_commands() {
    let mut pty = Pty::shell(&Sandbox::new(), "TERM=dumb exec \"$N\"");
    assert_eq!(pty.wait_for("--help").wait_for_exit().exit_code(), 2);
    assert!(pty.output().contains("TERM=dumb") && !pty.output().contains('\x1b'));
}

#[test]
fn continue_opens_the_file_where_a_hangup_left_it() {
    let sandbox = with_classic();
    let mut pty = Pty::start(&sandbox, "a.sdk");
    pty.wait_for("Opened")
        .type_keys("J57")
        .wait_for("r5c7")
        .signal(Signal::HUP)
        .wait_for_exit();
    Pty::start(&sandbox, "--continue")
        .wait_for("a.sdk")
        .wait_for("r5c7");
    assert_eq!(sandbox.run("--continue a.sdk").code, 2);
}
