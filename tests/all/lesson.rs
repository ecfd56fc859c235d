//! Watching the three methods and the four bugs, in the editor and with `check --trace`.

use ninefold::internal::Dice;

use crate::support::*;

const METHODS: [&str; 3] = ["bit-masks", "hash-sets", "three-pass"];

fn traced(board: &str, flags: &str) -> String {
    Sandbox::new()
        .run(&format!("check {board} --trace {flags}"))
        .out
}

#[test]
fn each_method_prints_its_own_operations_and_counts_its_visits() {
    let expected = [
        [
            "bit = 1 << (d - 1) = 1 << 7",
            "boxes[0] mask & bit = 110100100 & 010000000 = 010000000",
            "      81 cell visits",
        ],
        [
            "visit 21: r = 2, c = 2, d = 8; b = r / 3 * 3 + c / 3 = 0\n",
            "boxes[0] {3,6,8,9}.insert(8) is false",
            "      81 cell visits",
        ],
        [
            "r3c3  8      box 1  repeat in box 1\n      visit 171:",
            "seen {3,6,8,9}.insert(8) is false",
            "      243 cell visits",
        ],
    ];
    for (method, texts) in METHODS.into_iter().zip(expected) {
        let trace = traced(BROKEN, &format!("--method {method}"));
        for text in texts.into_iter().chain(["count from 0"]) {
            assert!(trace.contains(text), "no {text:?} in\n{trace}");
        }
        assert_eq!(trace.contains("mask & bit"), method == "bit-masks");
    }
}

#[test]
fn every_trace_finds_the_repeats_that_the_oracle_does() {
    let mut dice = Dice::new(5, 0);
    for _ in 0..6 {
        let mut board = random_valid(&mut dice, 40);
        for cell in dice.shuffled(ninefold::Cell::all()).into_iter().take(3) {
            board[cell] = Some(digit(1 + dice.below(9) as u8));
        }
        let conflicts = oracle::conflicts(&board);
        let mut expected: Vec<&str> = conflicts
            .iter()
            .map(|(text, _)| text.split(" at ").next().unwrap())
            .collect();
        expected.sort();
        for method in METHODS {
            let mut found = Vec::new();
            for line in traced(&board.to_string(), &format!("--method {method}")).lines() {
                let units = line
                    .split_once("repeat in ")
                    .into_iter()
                    .flat_map(|(_, units)| units.split(", "));
                found.extend(units.map(|unit| format!("{unit}: {}", &line[6..7])));
            }
            found.sort();
            found.dedup();
            assert_eq!(found, expected, "{method} on {board}");
        }
    }
}

/// A bug's name, its faulty operation, where it first goes wrong, and what it concludes.
const BUGS: [[&str; 4]; 4] = [
    [
        "box-index",
        "b = r / 3 + c / 3 = 1",
        "Wrong: box 4 has no other 5.",
        "It says invalid.",
    ],
    [
        "empty-cell",
        "bit = 1 << d = 1 << 0",
        "Wrong: empty cells never clash.",
        "It says invalid.",
    ],
    [
        "shift",
        "mask |= 1 << d",
        "Wrong: row 1 has another 3.",
        "It says valid.",
    ],
    [
        "unsolvable",
        "solve() finds nothing",
        "solve() finds nothing",
        "so it says",
    ],
];

#[test]
fn each_bug_misjudges_its_board_and_leaves_the_real_verdict_alone() {
    for [name, texts @ ..] in BUGS {
        let ran = Sandbox::new().run(&format!("check --trace --bug {name}"));
        for text in texts {
            assert!(ran.out.contains(text), "no {text:?} in\n{}", ran.out);
        }
        assert_eq!(ran.code, if name == "shift" { 1 } else { 0 });
    }
    assert!(traced(CLASSIC, "--bug unsolvable").contains("happens to be right"));
    for flags in [
        "--bug shift",
        "--bug shift --json",
        "--trace --bug shift --method hash-sets",
    ] {
        assert_eq!(
            Sandbox::new().run(&format!("check {CLASSIC} {flags}")).code,
            2
        );
    }
}

#[test]
fn the_editor_steps_through_each_method() {
    let mut rig = Rig::on_board(BROKEN);
    assert_eq!(
        rig.keys("w")
            .shows("r, c from 0")
            .shows("three-pass 243")
            .red_cells(),
        []
    );
    rig.keys("c")
        .shows("visit 21 of 81")
        .shows("bit = 1 << (d - 1) = 1 << 7");
    rig.shows("mask & bit")
        .shows("boxes[0] 110100100  010000000")
        .shows("a repeat in box 1.");
    assert_eq!(rig.red_cells().len(), 9);
    rig.keys("mc")
        .shows("hash-sets")
        .shows("boxes[0] = {3,6,8,9}")
        .shows("insert(8) is false");
    rig.keys("mc")
        .shows("visit 85 of 243")
        .shows("seen in column 1 = {6,8}");
    rig.click(cell("r1c2")).shows("visit 91 of");
    rig.keys("<end>").shows("The board is invalid.");
}

#[test]
fn the_editor_shows_each_bug_going_wrong_and_keeps_its_own_board() {
    for size in [(80, 24), (40, 16)] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        rig.keys("w");
        for [name, operation, fault, conclusion] in BUGS {
            rig.keys("bc").shows(&format!("Bug: {name}")).shows(fault);
            if size.0 == 80 {
                rig.shows(operation);
            }
            assert_eq!(rig.keys("<end>").shows(conclusion).red_cells(), []);
            assert_eq!(rig.keys("o").seen(), CLASSIC);
        }
        assert_eq!(rig.keys("b").lacks("Bug").keys("<esc>").digits(), CLASSIC);
    }
}

#[test]
fn the_classic_and_its_twin_are_examples() {
    assert_eq!(Rig::empty().keys("e6").digits(), CLASSIC);
    assert_eq!(Rig::empty().keys("e7").digits(), BROKEN);
}

#[test]
fn a_bug_is_traced_on_a_piped_board_and_otherwise_on_its_own() {
    let sandbox = Sandbox::new();
    let traced = |input: &str| sandbox.pipe(input, "check --trace --bug shift").out;
    assert!(traced(BROKEN).contains(": invalid\n  column 1: 8 at r1c1, r4c1"));
    assert!(traced("").contains("Bug: shift") && !traced("").contains("8 at r1c1"));
}
