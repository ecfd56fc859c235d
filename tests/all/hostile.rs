//! Random and oversized input.

use std::sync::Arc;

use ninefold::internal::{Command, Dice, Input, Keymap};

use crate::support::shapes::{mutated, shapes};
use crate::support::*;

/// One random key, click, paste, resize or stretch of time. Then the screen is drawn.
fn poke(rig: &mut Rig, dice: &mut Dice, commands: &[Command], shapes: &[String]) {
    let others = [
        "<esc>",
        "<enter>",
        "<tab>",
        "<home>",
        "<end>",
        "<pagedown>",
        " ",
        "é",
        "界",
    ];
    match dice.below(20) {
        0 => rig.size = (1 + dice.below(150) as u16, 1 + dice.below(60) as u16),
        1 => rig.size = (1 + dice.below(45) as u16, 1 + dice.below(20) as u16),
        2 => {
            _ = rig.paste(
                &String::from_utf8_lossy(&mutated(dice, shapes)).replace(['/', '~', '\\'], ""),
            )
        }
        3 => _ = rig.pass(dice.below(40) as u64),
        4 => rig.input(Input::Scroll(dice.below(3) as isize - 1)),
        5..=6 => {
            _ = rig.click_at(
                dice.below(rig.size.0.into()) as u16,
                dice.below(rig.size.1.into()) as u16,
            )
        }
        7..=10 => _ = rig.keys(&(1 + dice.below(9)).to_string()),
        11..=13 => _ = rig.keys(dice.pick(&others).unwrap()),
        _ => {
            let command = dice.pick(commands).unwrap();
            match Keymap::default().keys(command).next() {
                Some(key) => rig.input(Input::Key(key)),
                None => _ = rig.keys(":").paste(command.name()).keys("<enter>"),
            }
        }
    }
    assert!(!rig.screen().replace('\n', "").contains(char::is_control));
}

#[test]
fn random_input_never_panics_and_undoing_everything_restores_the_start() {
    let shapes = shapes();
    let commands = Command::all().collect::<Vec<_>>();
    let mut undone = 0;
    for seed in 0..rounds(60) {
        let mut rig = Rig::on_board(CLASSIC);
        let mut dice = Dice::new(seed, 4);
        rig.refuses_saves = true;
        // The boards at which undo stops, with the text that they came from, if work was recovered.
        let mut recovered = None;
        let source_of =
            |rig: &Rig| Arc::clone(rig.headless.app.editor().document().entries().source());
        for _ in 0..250 {
            poke(&mut rig, &mut dice, &commands, &shapes);
            let notice = rig.headless.app.context().notice.as_ref();
            if notice.is_some_and(|notice| {
                ["Recovered", "As you left it"]
                    .iter()
                    .any(|words| notice.text.contains(words))
            }) {
                recovered = Some((rig.boards(), source_of(&rig)));
            }
            if rig.headless.has_quit {
                rig = Rig::on_board(CLASSIC);
                rig.refuses_saves = true;
            }
        }
        let is_modified = |rig: &Rig| rig.headless.app.editor().document().is_modified();
        undone += usize::from(is_modified(rig.keys(&"<esc>".repeat(6))));
        // The first round restores the list. Then each board has its own edits to undo.
        let undo_all = "u".repeat(500);
        for number in 1..=rig.keys(&undo_all).boards().len() {
            rig.keys(&format!(":go-to-board<enter>{number}<enter>{undo_all}"));
        }
        let source = source_of(&rig);
        if let Some((boards, _)) = recovered.filter(|(_, then)| Arc::ptr_eq(then, &source)) {
            // Undo goes on through the moves of a recovered game, but leaves its puzzle.
            let givens = |boards: Vec<String>| {
                Vec::from_iter(
                    boards
                        .iter()
                        .map(|board| board.split(' ').next().map(String::from)),
                )
            };
            assert_eq!(givens(rig.boards()), givens(boards), "seed {seed}");
            continue;
        }
        let first = read(source.text());
        let first: Vec<String> = first
            .iter()
            .map(|record| shown_of(record.as_ref().ok()))
            .collect();
        assert_eq!(
            (rig.boards(), is_modified(&rig)),
            (first, false),
            "seed {seed}"
        );
    }
    assert!(undone > 20);
}

#[test]
fn oversized_and_hostile_input_is_refused_in_a_few_words() {
    let entities =
        "<!DOCTYPE a [<!ENTITY a \"aaaa\"><!ENTITY b \"&a;&a;&a;\">]><opensudoku>&b;</opensudoku>";
    let mut dice = Dice::new(1, 5);
    let noise: Vec<u8> = (0..1 << 20).map(|_| dice.below(256) as u8).collect();
    let texts = [
        "5".repeat(17 << 20),
        "[".repeat(200_000),
        "<a>".repeat(200_000),
        entities.into(),
        "word ".repeat(1 << 20),
        "\n".repeat(1 << 20),
    ];
    for input in texts.map(Vec::from).into_iter().chain([noise]) {
        let sandbox = Sandbox::new();
        let ran = sandbox.write("input", input).run("check input");
        assert!(
            ran.code == 2
                && ran.err.len() < 500
                && !ran.err.replace('\n', "").contains(char::is_control),
            "{ran:?}"
        );
    }
}

// This needs Unix, for control characters in a file's name.
#[cfg(unix)]
#[test]
fn control_characters_in_names_and_titles_never_reach_the_terminal() {
    let name = "a\x1b[31m\u{9b}.sdk";
    let text = format!(
        "#D x\x1b]0;y\x07\n{}{}",
        nine_lines(CLASSIC),
        CLASSIC.replacen('9', "\x1b", 1)
    );
    let mut rig = Rig::on_file(name, text);
    let mut printed =
        rig.screen() + &rig.keys("]<ctrl+o>~/<down>").screen() + &rig.keys("<esc>S").screen();
    for command in ["check", "check --json", "convert --to grid"] {
        let ran = rig.sandbox.run(&format!("{command} {name}"));
        printed += &(ran.out + &ran.err);
    }
    assert!(
        !printed.replace('\n', "").contains(char::is_control),
        "{printed:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_document_gives_a_result_or_a_refusal_in_half_a_gibibyte() {
    let list = |item: &str, bytes: usize| {
        format!(
            "[{}{item}]",
            format!("{item},").repeat(bytes / (item.len() + 1))
        )
    };
    let object = format!("{{\"id\":7,\"puzzle\":\"{CLASSIC}\"}}");
    for (text, answer) in [
        (list(&object, 15_800_000), "154902 boards"),
        (list("0", 14_000_000), "the limit is 1000000"),
        (
            list("\"5.3..7....6..1\"", 15_000_000),
            "more than 1000 damaged",
        ),
    ] {
        let sandbox = Sandbox::new();
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "ulimit -v 524288; exec \"$0\" check --summary \"$1\" 2>&1",
                env!("CARGO_BIN_EXE_ninefold"),
            ])
            .arg(sandbox.write("input", text).path("input"))
            .envs(sandbox.environment())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(said.contains(answer), "{:?}: {said}", output.status);
    }
}
