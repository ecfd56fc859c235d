//! `practice --json`.

use ninefold::Digit;

use crate::support::*;

#[test]
fn json_questions_repeat_with_their_seed_are_true_and_leave_no_history() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("practice --json --seed 4 --count 25 --level 4");
    assert_eq!(
        printed.out,
        sandbox
            .run("practice --json --seed 4 --count 25 --level 4")
            .out
    );
    assert_eq!(printed.json().len(), 25);
    for question in printed.json() {
        let mut board = grid(question["board"].as_str().unwrap());
        assert_eq!(
            question["conflicts"].as_array().unwrap().len(),
            oracle::conflicts(&board).len()
        );
        if question["drill"] == "fit" {
            board[cell(question["cell"].as_str().unwrap())] =
                Digit::new(question["digit"].as_u64().unwrap() as u8);
            assert_eq!(question["fits"], oracle::conflicts(&board).is_empty());
        }
    }
    assert!(!sandbox.path(".state").exists());
}

#[test]
fn questions_can_be_built_from_the_users_boards() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", CLASSIC);
    for question in sandbox
        .run("practice --json --drill judge --seed 1 --from mine.txt")
        .json()
    {
        let board = question["board"].as_str().unwrap();
        assert!(
            board
                .chars()
                .zip(CLASSIC.chars())
                .filter(|(a, b)| a != b)
                .count()
                <= 3
        );
    }
    assert_eq!(
        sandbox
            .write("bare.txt", EMPTY)
            .run("practice --json --from bare.txt")
            .code,
        2
    );
}

#[test]
fn proofread_is_printed_when_named_and_is_not_in_the_usual_mix() {
    let sandbox = Sandbox::new();
    let mix = sandbox.run("practice --json -n 12").json();
    assert!(mix.iter().all(|question| question["drill"] != "proofread"));
    for question in sandbox
        .run("practice --json --drill proofread --ramp --seed 1")
        .json()
    {
        let is_valid = oracle::conflicts(&grid(question["board"].as_str().unwrap())).is_empty();
        assert_eq!(question["valid"], is_valid);
        assert_eq!(question["cells"].as_array().unwrap().is_empty(), is_valid);
    }
}

#[test]
fn a_ramp_goes_from_the_lowest_level_to_the_highest() {
    for (flags, expected) in [
        ("--ramp", "1122334455"),
        ("--ramp -n 3", "135"),
        ("--ramp -n 1", "1"),
        ("--daily", "1122334455"),
    ] {
        let asked = Sandbox::new()
            .run(&format!("practice --json {flags}"))
            .json();
        let levels: String = asked
            .iter()
            .map(|question| question["level"].to_string())
            .collect();
        assert_eq!(levels, expected);
    }
}
