//! Small boards, diagonals, windoku and jigsaws, against the oracle: checking, solving, making and practising.

use expect_test::expect_file;
use ninefold::internal::Dice;
use ninefold::{
    Difficulty, GenerateOptions, Grid, RegionKind, Rules, RulesError, SolveError, Verdict,
};
use serde_json::{Value, json};

use crate::support::oracle::AnyRules;
use crate::support::*;

pub fn generated(flags: &str, count: u64) -> Vec<Value> {
    let ran = Sandbox::new().run(&format!("generate {flags} --count {count} --seed 5 --json"));
    assert_eq!(
        (ran.code, ran.json().len() as u64),
        (0, count),
        "{flags}: {}",
        ran.err
    );
    ran.json()
}

pub fn text<'a>(line: &'a Value, field: &str) -> &'a [u8] {
    line[field].as_str().unwrap().as_bytes()
}

/// Small rules with any map at all, which need not be in one piece, nor have a solution.
pub fn random_rules(dice: &mut Dice) -> (Value, Rules) {
    let size = 4 + dice.below(3);
    let mut line = json!({"size": size});
    let mut rules = Rules::of_size(size).unwrap_or_default();
    if size == 5 || dice.coin() {
        let flags = format!(
            "--size {size} --variant jigsaw --difficulty easy --seed {}",
            dice.seed()
        );
        let mut map = text(
            &Sandbox::new()
                .run(&format!("generate --json {flags}"))
                .json()[0],
            "regions",
        )
        .to_vec();
        if dice.below(4) == 0 {
            map.swap(dice.below(size * size), dice.below(size * size));
        }
        let map = String::from_utf8(map).unwrap();
        let bare = Rules::jigsaw(size, &Grid::EMPTY).unwrap();
        rules = Rules::jigsaw(size, &bare.parse_grid(&map).unwrap()).unwrap();
        // A swap may leave the usual boxes, which make no jigsaw.
        if rules
            .regions()
            .any(|region| region.kind() == RegionKind::Jigsaw)
        {
            line["regions"] = map.into();
        }
    }
    if dice.coin() {
        (line["extra"], rules) = (json!(["diagonal"]), rules.with_diagonals());
    }
    (line, rules)
}

pub fn assert_agreement(rules: &Rules, oracle: &AnyRules, board: &[u8]) -> usize {
    let grid = rules.parse_grid(str::from_utf8(board).unwrap()).unwrap();
    let (found, expected) = (rules.violations(&grid), oracle.conflicts(board));
    assert_eq!(
        Vec::from_iter(found.iter().map(ToString::to_string)),
        expected,
        "{rules:?} {grid}"
    );
    assert_eq!(rules.is_valid(&grid), expected.is_empty());
    let solutions = if expected.is_empty() {
        oracle.solutions(board, 5)
    } else {
        Vec::new()
    };
    match rules.solve(&grid) {
        Err(SolveError::UnfinishedRegions(why)) => {
            assert!(why.contains("separate parts"), "{why}");
            return 4;
        }
        Ok(Verdict::Invalid) => {
            assert!(!expected.is_empty());
            return 3;
        }
        Ok(Verdict::Unique(solution)) => assert_eq!([rules.grid_text(&solution)], solutions[..]),
        other => assert_eq!(
            other,
            Ok(if solutions.is_empty() {
                Verdict::NoSolution
            } else {
                Verdict::Many
            })
        ),
    }
    assert_eq!(
        rules.count_solutions(&grid, 5),
        Ok(solutions.len()),
        "{rules:?} {grid}"
    );
    solutions.len().min(2)
}

#[test]
fn the_validator_and_the_solver_agree_with_the_oracle_on_random_rules() {
    let mut verdicts = [0; 5];
    for seed in 0..rounds(150) {
        let dice = &mut Dice::new(seed, 39);
        let (line, rules) = random_rules(dice);
        let oracle = AnyRules::of(&line);
        let mut board = vec![b'.'; rules.cells().len()];
        // Digits are added one by one, and one that conflicts is judged and then taken off again.
        for at in dice
            .shuffled(0..board.len())
            .into_iter()
            .take(2 * rules.size() + 3)
        {
            board[at] = b'1' + dice.below(rules.size()) as u8;
            verdicts[assert_agreement(&rules, &oracle, &board)] += 1;
            if !oracle.conflicts(&board).is_empty() {
                board[at] = b'.';
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn they_agree_on_each_kind_of_puzzle_with_a_clue_lost_or_changed() {
    for (name, flags) in KINDS {
        for (seed, line) in (0..).zip(generated(&format!("{flags} --difficulty easy"), rounds(6))) {
            let board = boards_of(line.to_string().as_bytes()).remove(0);
            let (oracle, dice) = (AnyRules::of(&line), &mut Dice::new(seed, 0));
            let mut givens = text(&line, "givens").to_vec();
            assert_eq!(
                assert_agreement(board.rules(), &oracle, &givens),
                1,
                "{name}"
            );
            let clue = dice
                .pick(&Vec::from_iter(
                    (0..givens.len()).filter(|&at| givens[at] != b'.'),
                ))
                .unwrap();
            for symbol in *b".1234" {
                givens[clue] = symbol;
                assert_agreement(board.rules(), &oracle, &givens);
            }
        }
    }
}

#[test]
fn each_kind_is_made_at_each_grade_that_it_can_have() {
    for (name, flags) in KINDS {
        let grades = ["easy", "medium", "hard", "expert", "extreme"];
        for grade in &grades[..if name == "4x4" { 1 } else { 5 }] {
            let lines = generated(&format!("{flags} --difficulty {grade}"), 1);
            let graded = Sandbox::new()
                .pipe(lines[0].to_string(), "grade --json")
                .json();
            assert_eq!(
                [&graded[0]["verdict"], &graded[0]["grade"]],
                ["unique", grade],
                "{name}"
            );
            assert_eq!(graded[0]["rating"], Value::Null);
        }
        assert!(
            generated(flags, 8)
                .iter()
                .all(|line| line["grade"] != "extreme"),
            "{name}"
        );
    }
}

#[test]
fn a_seed_of_each_kind_lasts() {
    let of_kind = |(_, flags): (&str, &str)| {
        ["", "--difficulty easy"]
            .map(|grade| {
                Sandbox::new()
                    .run(&format!("generate {flags} {grade} --seed 7"))
                    .out
            })
            .concat()
    };
    expect_file!["../fixtures/kind-seeds.txt"].assert_eq(&KINDS.map(of_kind).concat());
}

#[test]
fn a_new_jigsaw_is_unlike_the_boxes() {
    for line in generated("--variant jigsaw --difficulty easy", 30) {
        let boxes = AnyRules::of(&json!({})).groups.split_off(18);
        let regions = AnyRules::of(&line).groups.split_off(18);
        let shared = |cells: &Vec<usize>| {
            boxes
                .iter()
                .map(|(_, own)| own.iter().filter(|at| cells.contains(at)).count())
                .max()
                .unwrap()
        };
        let in_their_boxes: usize = regions.iter().map(|(_, cells)| shared(cells)).sum();
        assert!(in_their_boxes <= 68, "{line}");
    }
}

#[test]
fn what_no_kind_can_be_is_refused_in_words() {
    for (arguments, words) in [
        ("generate --size 12", "from 4 to 9"),
        ("generate --size 5", "must be a jigsaw"),
        ("generate --size 6 --variant windoku", "a windoku is 9x9"),
        (
            "generate --size 4 --difficulty hard",
            "can be easy, and no harder",
        ),
        ("generate --size 6 --rating 3-4", "for classic puzzles"),
        ("practice --daily --size 4 --json", "cannot be used with"),
        ("check --trace 2x2:a1d2b3d3a", "for classic boards"),
        (
            "solve --variant windoku 1..2...3.4......",
            "a windoku is 9x9",
        ),
    ] {
        let ran = Sandbox::new().run(arguments);
        assert!(
            ran.code == 2 && ran.out.is_empty() && ran.err.contains(words),
            "{arguments}: {ran:?}"
        );
    }
}

#[test]
fn a_pattern_is_filled_under_other_rules() {
    let pattern = "x..x.x.x..x.x....xx....x.x..x.x.x..x";
    let line = &generated(&format!("--variant diagonal --pattern {pattern}"), 1)[0];
    let shape = text(line, "givens")
        .iter()
        .map(|&symbol| if symbol == b'.' { '.' } else { 'x' });
    assert_eq!(String::from_iter(shape), pattern);
    assert_eq!(
        (
            AnyRules::of(line).solutions(text(line, "givens"), 2).len(),
            &line["extra"]
        ),
        (1, &json!(["diagonal"]))
    );
}

#[test]
fn the_library_makes_rules_and_says_why_it_cannot() {
    assert_eq!(Rules::of_size(9), Ok(Rules::CLASSIC));
    assert_eq!(Rules::of_size(7), Err(RulesError::NoBoxes(7)));
    assert_eq!(Rules::jigsaw(4, &grid(CLASSIC)), Err(RulesError::Map(4)));
    let mut options = GenerateOptions::default();
    options.difficulty = Some(Difficulty::Hard);
    assert_eq!(
        Rules::of_size(4)
            .unwrap()
            .generate(1, options.clone())
            .next(),
        None
    );
    assert_eq!(
        Rules::CLASSIC.generate(1, options.clone()).next(),
        ninefold::generate(1, options).next()
    );
}

#[test]
fn every_drill_of_every_kind_has_the_oracles_conflicts_and_many_that_only_its_variant_shows() {
    for (name, flags) in KINDS {
        for drill in ["judge", "find", "units", "fit", "repair", "proofread"] {
            let lines = Sandbox::new()
                .run(&format!(
                    "practice --json --drill {drill} {flags} --ramp --seed 2 --count {}",
                    rounds(60)
                ))
                .json();
            let (mut broken, mut by_the_variant) = (0, 0);
            for line in &lines {
                let (oracle, mut board) = (AnyRules::of(line), text(line, "board").to_vec());
                if let Some([_, row, _, column]) = line["cell"].as_str().map(str::as_bytes) {
                    board[usize::from(row - b'1') * oracle.size + usize::from(column - b'1')] =
                        b'0' + line["digit"].as_u64().unwrap() as u8;
                }
                let stated = line[if drill == "fit" {
                    "clashes"
                } else {
                    "conflicts"
                }]
                .as_array()
                .unwrap();
                let conflicts = oracle.conflicts(&board);
                let in_words = |conflict: &Value| {
                    format!(
                        "{} {}: {}",
                        conflict["unit"].as_str().unwrap(),
                        conflict["index"],
                        conflict["digit"]
                    )
                };
                assert!(
                    stated.iter().map(in_words).eq(conflicts
                        .iter()
                        .map(|words| words.split(" at").next().unwrap())),
                    "{line}"
                );
                let is_of_a_variant = |words: &&String| {
                    !["row", "column", "box"]
                        .iter()
                        .any(|name| words.starts_with(name))
                };
                broken += usize::from(!conflicts.is_empty());
                by_the_variant +=
                    usize::from(conflicts.iter().any(|words| is_of_a_variant(&words)));
            }
            assert!(broken * 4 > lines.len(), "{name} {drill}: {broken}");
            assert!(
                !flags.contains("variant") || by_the_variant * 4 > broken,
                "{name} {drill}: {by_the_variant} of {broken}"
            );
        }
    }
}
