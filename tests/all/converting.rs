//! `convert` onto one of its own inputs, and when it is interrupted.

use crate::support::*;

fn bare() -> String {
    format!("{{\"ninefold\":1,\"givens\":\"{CLASSIC}\"}}\n")
}

fn played() -> String {
    bare().replace('}', &format!(",\"entries\":\"{:.<81}\"}}", "..4"))
}

#[test]
fn of_twins_every_game_is_kept() {
    let timed = bare().replace('}', ",\"played\":\"0:01:00\"}");
    for (before, after) in [
        (bare() + &played() + &bare(), bare() + &played()),
        (played() + &bare() + &timed, played() + &timed),
    ] {
        let sandbox = Sandbox::new();
        let ran = sandbox
            .write("g.jsonl", before)
            .run("convert g.jsonl --distinct -o g.jsonl");
        assert!(
            ran.code == 0 && ran.err.contains("dropped 1 board"),
            "{ran:?}"
        );
        assert_eq!(sandbox.read("g.jsonl"), after);
    }
}

#[test]
fn an_input_is_replaced_only_by_what_loses_nothing() {
    let titled = bare().replace('}', ",\"title\":\"Friday\"}");
    for (name, text, flags, lost) in [
        (
            "l.txt",
            format!("# mine\n{CLASSIC}\n{CLASSIC}\n"),
            "--distinct",
            "comments",
        ),
        ("g.jsonl", played(), "--givens", "entries"),
        ("g.jsonl", played(), "--to line", "entries"),
        ("g.jsonl", bare() + &titled, "--distinct", "the title"),
        ("g.svg", played(), "", "pages would replace it"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, &text);
        std::fs::hard_link(sandbox.path(name), sandbox.path("link")).unwrap();
        let mut redirected = sandbox.command(&format!("convert {flags} -o {name}"));
        redirected.stdin(std::fs::File::open(sandbox.path(name)).unwrap());
        assert_eq!(redirected.output().unwrap().status.code(), Some(2));
        for input in [name, "link"] {
            let ran = sandbox.run(&format!("convert {input} {flags} -o {name}"));
            assert!(
                ran.code == 2 && ran.err.contains(lost) && !ran.err.contains("dropped"),
                "{ran:?}"
            );
        }
        assert_eq!(sandbox.read(name), text);
        assert_eq!(
            sandbox
                .run(&format!("convert {name} {flags} -o other.jsonl"))
                .code,
            0
        );
    }
}

#[cfg(target_os = "linux")]
mod interrupted {
    use std::io::Write;
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::pty::eventually;
    use crate::support::*;

    fn end(mut child: Child) {
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        // `wait` would close the input first, and the command could then end by itself.
        let _input = child.stdin.take();
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    }

    #[test]
    fn no_draft_is_left() {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .command("convert -o out.sdm")
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        writeln!(child.stdin.as_ref().unwrap(), "{CLASSIC}").unwrap();
        let sizes = || {
            let files = sandbox.root().read_dir().unwrap().flatten();
            Vec::from_iter(files.map(|file| file.metadata().unwrap().len()))
        };
        eventually(|| sizes() == [82], || "a draft".into());
        assert!(child.try_wait().unwrap().is_none());
        end(child);
        assert!(sizes().is_empty());
    }

    #[test]
    fn no_program_of_popplers_is_left() {
        let sandbox = Sandbox::new();
        let stalling = "#!/bin/sh\necho $$ >started && /bin/mv started pid\nexec /bin/sleep 60\n";
        sandbox
            .write("pdfinfo", stalling)
            .write("a.pdf", "%PDF-1.7\nand nothing more");
        std::fs::set_permissions(sandbox.path("pdfinfo"), PermissionsExt::from_mode(0o755))
            .unwrap();
        let child = sandbox
            .command("check a.pdf")
            .env("PATH", sandbox.root())
            .spawn()
            .unwrap();
        eventually(|| sandbox.path("pid").exists(), || "a program".into());
        end(child);
        assert!(!std::fs::exists(format!("/proc/{}", sandbox.read("pid").trim())).unwrap());
    }
}
