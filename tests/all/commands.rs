//! The real binary, as scripts use it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::*;

#[test]
fn check_reports_in_words_json_and_summary_with_each_method() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.sdk", nine_lines(BROKEN))
        .write("b.txt", format!("{CLASSIC}\n{DEAD_END}\n"));
    for method in ["bit-masks", "hash-sets", "three-pass"] {
        let ran = sandbox.run(&format!("check a.sdk --method {method}"));
        assert_eq!(
            ran.out,
            "a.sdk, board 1: invalid\n  column 1: 8 at r1c1, r4c1\n  box 1: 8 at r1c1, r3c3\n"
        );
        let ran = sandbox.run(&format!("check a.sdk b.txt --summary --method {method}"));
        assert_eq!(
            (ran.code, ran.out.as_str()),
            (1, "3 boards: 2 valid, 1 invalid\n")
        );
    }
    let expected = r#"{"file":"a.sdk","board":1,"valid":false,"conflicts":[{"unit":"column","index":1,"digit":8,"cells":["r1c1","r4c1"]},{"unit":"box","index":1,"digit":8,"cells":["r1c1","r3c3"]}]}"#;
    assert_eq!(sandbox.run("check a.sdk --json").out.trim_end(), expected);
    assert_eq!(sandbox.run("check b.txt").code, 0);
    assert!(
        sandbox
            .run("check b.txt --trace")
            .out
            .contains("r1c5  7      2    001000000  001010100")
    );
}

#[test]
fn a_board_comes_from_a_pipe_a_dash_or_the_argument() {
    let sandbox = Sandbox::new();
    for ran in [
        sandbox.pipe(CLASSIC, "solve"),
        sandbox.pipe(CLASSIC, "solve -"),
        sandbox.run(&format!("solve {CLASSIC}")),
    ] {
        assert_eq!((ran.code, ran.out.trim_end()), (0, SOLVED));
    }
}

#[test]
fn damage_is_shown_in_its_line_and_the_other_boards_are_still_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", format!("{CLASSIC}\n{CLASSIC}7\n{BROKEN}\n"));
    let ran = sandbox.run("check list.txt missing.txt --json");
    assert_eq!(
        (
            ran.code,
            ran.json()
                .iter()
                .map(|line| line["board"].clone())
                .collect()
        ),
        (2, vec![1.into(), serde_json::json!(3)])
    );
    assert!(
        ran.err.contains("list.txt: line 2, column 82") && ran.err.contains(&format!("{CLASSIC}7"))
    );
    assert!(ran.err.contains(if cfg!(unix) {
        "missing.txt: no such file"
    } else {
        "missing.txt: "
    }));
    assert_eq!(sandbox.run("check list.txt --summary").code, 2);
}

#[test]
fn trouble_exits_with_2_and_prints_no_result() {
    for arguments in [
        "check",
        "solve .",
        "convert",
        "check --json --summary",
        "generate --symmetry odd",
        "practice --level 6",
        "a.sdk",
    ] {
        let ran = Sandbox::new().run(arguments);
        assert!(
            ran.code == 2 && ran.out.is_empty() && !ran.err.is_empty(),
            "{arguments}: {ran:?}"
        );
    }
    assert!(Sandbox::new().run("").err.contains("needs a terminal"));
}

#[test]
fn solve_names_what_is_not_a_single_solution() {
    let ran = Sandbox::new().pipe([CLASSIC, DEAD_END, EMPTY, BROKEN].join("\n"), "solve");
    assert_eq!(
        (ran.code, ran.out),
        (1, format!("{SOLVED}\nnone\nmany\ninvalid\n"))
    );
}

#[test]
fn check_and_hint_see_entries_but_solve_and_grade_do_not() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.sdk",
        format!(
            "[Puzzle]\n{}[State]\n{}",
            nine_lines(CLASSIC),
            nine_lines(&CLASSIC.replacen('.', "5", 1))
        ),
    );
    assert_eq!(
        [
            sandbox.run("check a.sdk").code,
            sandbox.run("solve a.sdk").code
        ],
        [1, 0]
    );
    assert!(
        sandbox.run("hint a.sdk").out.contains("conflict")
            && sandbox.run("grade a.sdk").out.starts_with("easy")
    );
    assert!(
        sandbox
            .run("convert a.sdk --to line")
            .err
            .contains("entries")
    );
    assert_eq!(
        sandbox.run("convert a.sdk --to sdk --givens").out,
        nine_lines(CLASSIC)
    );
    assert!(
        sandbox
            .pipe(CLASSIC, "hint")
            .out
            .starts_with("hidden-single: ")
    );
}

#[test]
fn any_number_of_jobs_prints_the_same() {
    let sandbox = Sandbox::new();
    let puzzles = sandbox.run("generate --count 500 --seed 1 --jobs 1").out;
    assert_eq!(
        (
            puzzles.lines().count(),
            &sandbox.run("generate --count 500 --seed 1 --jobs 5").out
        ),
        (500, &puzzles)
    );
    for command in ["solve", "grade", "check"] {
        let printed = |jobs| {
            sandbox
                .pipe(puzzles.clone(), &format!("{command} --jobs {jobs}"))
                .out
        };
        assert_eq!((printed(1).lines().count(), printed(1)), (500, printed(5)));
    }
}

#[test]
fn results_come_before_the_input_ends() {
    for arguments in [
        "solve --jobs 1",
        "solve --jobs 3",
        "convert --to line",
        "check --json",
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for count in [1, 64, 3] {
            child
                .stdin
                .as_ref()
                .unwrap()
                .write_all(format!("{CLASSIC}\n").repeat(count).as_bytes())
                .unwrap();
            assert_eq!(lines.by_ref().take(count).count(), count);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", format!("{CLASSIC}\n").repeat(20_000));
    for arguments in [
        "generate --count 99999999",
        "solve list.txt",
        "convert list.txt",
        "practice --json --count 9999999",
    ] {
        let mut child = sandbox
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let ended = child.wait_with_output().unwrap();
        assert_eq!(
            (ended.status.code(), ended.stderr.len()),
            (Some(0), 0),
            "{arguments}"
        );
    }
}

#[test]
fn convert_may_replace_its_input_but_never_with_less() {
    let sandbox = Sandbox::new();
    let whole = format!("{CLASSIC}\n{BROKEN}\n");
    let damaged = format!("{CLASSIC}\n{}\n", &CLASSIC[1..]);
    sandbox
        .write("whole.txt", &whole)
        .write("damaged.txt", &damaged)
        .write("one.sdk", "old");
    assert_eq!(sandbox.run("convert whole.txt -o whole.txt").code, 0);
    assert_eq!(sandbox.run("convert whole.txt").out, whole);
    assert_eq!(
        (
            sandbox.run("convert damaged.txt -o damaged.txt").code,
            sandbox.read("damaged.txt")
        ),
        (2, damaged)
    );
    assert_eq!(
        (
            sandbox.run("convert whole.txt -o one.sdk").code,
            sandbox.read("one.sdk")
        ),
        (2, "old".into())
    );
    assert_eq!(std::fs::read_dir(sandbox.root()).unwrap().count(), 3);
}

#[test]
fn help_the_man_page_and_completions_know_the_commands() {
    let sandbox = Sandbox::new();
    for arguments in [
        "--help",
        "man",
        "completions bash",
        "completions zsh",
        "completions fish",
    ] {
        let printed = sandbox.run(arguments).out;
        assert!(
            ["check", "convert", "generate", "practice", "difficulty"]
                .iter()
                .all(|word| printed.contains(word)),
            "{arguments}"
        );
    }
    assert_eq!(
        sandbox.run("--version").out.trim_end(),
        concat!("ninefold ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn zsh_looks_for_the_command_in_the_first_word_which_may_also_be_a_file() {
    let script = Sandbox::new().run("completions zsh").out;
    assert!(script.contains("case $line[1] in") && !script.contains("$line[2]"));
    assert!(script.contains("{_ninefold_commands; _files}"));
}

/// On Unix, the shell does this.
#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn wildcards_are_expanded() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.sdk", nine_lines(CLASSIC))
        .write("b.sdk", nine_lines(BROKEN));
    assert_eq!(
        sandbox.run("check --summary *.sdk").out,
        "2 boards: 1 valid, 1 invalid\n"
    );
}
