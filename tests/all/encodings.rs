//! Files that are not UTF-8.

use std::fs;

use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

use crate::support::*;

/// A game that the release `7960801` saved into a file in Windows-1252.
const SAVED_IN_1252: &[u8] = include_bytes!("../fixtures/windows-1252.sdk");
const ADVICE: &str = "not UTF-8; convert --encoding NAME reads it whole";

#[test]
fn a_windows_1252_game_of_the_last_release_opens_and_a_save_keeps_its_other_bytes() {
    let mut rig = Rig::on_file("a.sdk", SAVED_IN_1252);
    rig.size = (120, 36);
    assert!(rig.shows(ADVICE).digits().starts_with("534.7"));
    rig.keys("J146<ctrl+s>").shows("Saved a.sdk");

    let saved = fs::read(rig.sandbox.path("a.sdk")).unwrap();
    let pairs = saved.iter().zip(SAVED_IN_1252);
    let changes = Vec::from_iter(pairs.filter(|(new, old)| new != old));
    assert_eq!(
        (saved.len(), changes),
        (SAVED_IN_1252.len(), vec![(&b'6', &b'.')])
    );
}

#[test]
fn convert_reads_that_game_whole_once_it_is_told_the_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdk", SAVED_IN_1252);
    let refused = sandbox.run("convert a.sdk -o a.sdk");
    assert!(
        refused.code == 2 && refused.err.contains(ADVICE),
        "{refused:?}"
    );
    assert_eq!(fs::read(sandbox.path("a.sdk")).unwrap(), SAVED_IN_1252);

    let ran = sandbox.run("convert --encoding windows-1252 a.sdk -o a.sdk");
    assert_eq!((ran.code, &*ran.err), (0, ""));
    let record = read(sandbox.read("a.sdk")).remove(0).unwrap();
    assert_eq!(
        (record.title.as_deref(), record.author.as_deref()),
        (Some("Café crème"), Some("José"))
    );
    assert!(record.board.digits().to_string().starts_with("534.7"));
}

#[test]
fn titles_in_another_encoding_are_never_guessed_and_are_reported_once() {
    for (encoding, title) in [(WINDOWS_1251, "Задача"), (SHIFT_JIS, "数独")] {
        for text in [
            format!("{CLASSIC} {title}\n").repeat(3),
            format!("#D{title}\n{}", nine_lines(CLASSIC)),
            format!("{title}\n{}", nine_lines(CLASSIC)),
            format!("{{\"ninefold\":1,\"givens\":\"{CLASSIC}\",\"title\":\"{title}\"}}"),
            format!("{{\"title\":\"{title}\",\"puzzle\":\"{CLASSIC}\"}}"),
        ] {
            let sandbox = Sandbox::new();
            sandbox.write("a.txt", encoding.encode(&text).0);
            for command in ["convert a.txt --to jsonl", "solve --json a.txt"] {
                let ran = sandbox.run(command);
                assert!(ran.code == 0 && ran.out.contains(CLASSIC), "{text} {ran:?}");
                assert!(
                    ran.out.contains('\u{fffd}') && !ran.out.contains('Ç'),
                    "{ran:?}"
                );
                assert_eq!(ran.err.matches(ADVICE).count(), 1, "{text} {ran:?}");
            }
            let ran = sandbox.run(&format!(
                "convert a.txt --to jsonl --encoding {}",
                encoding.name()
            ));
            assert!(ran.out.contains(title) && ran.err.is_empty(), "{ran:?}");
        }
    }
}

#[test]
fn a_comment_in_another_encoding_needs_no_message() {
    let text = format!("{CLASSIC}\n# Задача\n");
    let ran = Sandbox::new().pipe(WINDOWS_1251.encode(&text).0, "check");
    assert_eq!((ran.code, &*ran.err), (0, ""));
}

#[test]
fn what_cannot_be_read_without_its_encoding_names_the_flag() {
    let unmarked = Vec::from_iter(CLASSIC.encode_utf16().flat_map(u16::to_le_bytes));
    let with_ellipses = nine_lines(CLASSIC).replace("...", "…");
    let with_ellipses = WINDOWS_1251.encode(&with_ellipses).0.to_vec();
    for (bytes, name) in [(unmarked, "utf-16le"), (with_ellipses, "windows-1251")] {
        let sandbox = Sandbox::new();
        let ran = sandbox.pipe(bytes.clone(), "check");
        assert!(
            ran.code == 2 && ran.err.contains("convert --encoding NAME"),
            "{ran:?}"
        );
        let ran = sandbox.pipe(bytes, &format!("convert --encoding {name}"));
        assert_eq!(ran.out.trim(), CLASSIC);
    }
    let ran = Sandbox::new().pipe(CLASSIC, "convert --encoding martian");
    assert!(ran.code == 2 && ran.err.contains("no encoding has that name"));
}

#[test]
fn a_pattern_and_the_settings_may_be_utf_16_or_have_a_mark() {
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let drawing = nine_lines(CLASSIC).replace(|sign: char| sign.is_ascii_digit(), "x");
    for encode in encodings {
        let sandbox = std::rc::Rc::new(Sandbox::new());
        sandbox.write("shape.txt", encode(&format!("\u{feff}{drawing}")));
        let puzzle = sandbox.run("generate --seed 1 --pattern shape.txt").out;
        assert_eq!(grid(puzzle.trim()).filled(), grid(CLASSIC).filled());

        let settings = encode("\u{feff}[keys]\nhelp = 'z'");
        sandbox.write(".config/ninefold/config.toml", settings);
        Rig::start(&sandbox, None).shows("z help");
    }
}
