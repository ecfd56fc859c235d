pub mod checker;

use std::collections::BTreeSet;

use super::{Candidates, Proof, Step, Technique, easiest_step};
use crate::board::{Board, Cell, DigitSet, Rules, SudokuKind};
use crate::common::*;
use crate::solve::{Dice, Difficulty, GenerateOptions, Solver, Symmetry, Verdict, generate, solve};

/// Each case starts from every candidate everywhere. `r1c1=12` leaves a cell only those, and
/// `5@r1c1,r1c7` takes 5 from the rest of the one unit that those cells share, rows first.
/// Without its last part, a case must no longer be found.
const CASES: [(&str, &str, &str); 30] = [
    ("hidden-single", "5@r1c1", "r1c1=5"),
    ("naked-single", "r5c5=7", "r5c5=7"),
    (
        "pointing",
        "r2c1=12 r2c2=123 r2c3=1234 r3c1=1234 r3c2=1234 r3c3=1234",
        "r1c9-5",
    ),
    ("claiming", "5@r1c1,r1c2", "r3c3-5"),
    ("naked-pair", "r1c1=12 r1c5=12", "r1c9-2"),
    ("hidden-pair", "1@r1c1,r1c5 2@r1c1,r1c5", "r1c5-9"),
    ("naked-triple", "r1c1=12 r1c5=23 r1c9=13", "r1c2-3"),
    (
        "hidden-triple",
        "1@r1c1,r1c5 2@r1c5,r1c9 3@r1c1,r1c9",
        "r1c9-4",
    ),
    ("naked-quad", "r1c1=12 r4c1=23 r5c1=34 r9c1=14", "r2c1-4"),
    (
        "hidden-quad",
        "1@r1c1,r4c1 2@r4c1,r5c1 3@r5c1,r9c1 4@r1c1,r9c1",
        "r5c1-9",
    ),
    ("x-wing", "5@r1c1,r1c7 5@r5c1,r5c7", "r9c7-5"),
    ("skyscraper", "5@r1c1,r1c7 5@r5c1,r5c8", "r2c8-5"),
    ("two-string-kite", "5@r1c2,r1c7 5@r2c1,r7c1", "r7c7-5"),
    ("xy-wing", "r1c1=12 r1c5=13 r5c1=23", "r5c5-3"),
    ("w-wing", "r1c1=12 r5c5=12 1@r9c1,r9c5", "r1c5-2"),
    ("xyz-wing", "r1c1=123 r1c5=13 r2c2=23", "r1c3-3"),
    ("swordfish", "5@r1c1,r4c1 5@r4c5,r7c5 5@r1c9,r7c9", "r4c2-5"),
    (
        "jellyfish",
        "5@r1c1,r1c4 5@r4c4,r4c7 5@r7c7,r7c9 5@r8c1,r8c9",
        "r2c4-5",
    ),
    ("finned-x-wing", "5@r1c1,r1c7 5@r5c1,r5c7,r5c8", "r4c7-5"),
    (
        "empty-rectangle",
        "5@r1c2,r1c3,r2c1,r3c1 5@r1c5,r5c5",
        "r5c1-5",
    ),
    ("unique-rectangle", "r1c1=12 r1c4=12 r2c1=12", "r2c4-1"),
    (
        "hidden-rectangle",
        "r1c1=12 1@r2c1,r2c4 1@r1c4,r2c4",
        "r2c4-2",
    ),
    (
        "finned-swordfish",
        "5@r1c1,r1c4 5@r4c4,r4c7 5@r7c1,r7c7,r7c8",
        "r8c7-5",
    ),
    (
        "finned-jellyfish",
        "5@r1c1,r1c4 5@r4c4,r4c2 5@r5c2,r5c7 5@r7c1,r7c7,r7c8",
        "r8c7-5",
    ),
    ("x-chain", "5@r1c1,r1c4 5@r4c4,r4c7 5@r7c7,r7c2", "r2c2-5"),
    ("xy-chain", "r1c1=12 r1c5=23 r5c5=34 r5c9=14", "r1c9-1"),
    ("aic", "r1c1=12 2@r1c5,r5c5 1@r5c5,r5c9", "r1c9-1"),
    ("als-xz", "r1c1=12 r5c1=23 r5c5=13", "r1c5-1"),
    (
        "forcing-chain",
        "r1c1=123 r1c5=14 r1c6=24 r1c7=34",
        "r1c9-4",
    ),
    ("forcing-net", "r1c1=12 r1c5=123 r1c6=123", "r1c9-1"),
];

fn candidates(parts: &[&str], turn: fn(Cell) -> Cell) -> Candidates {
    let mut board = Board::default();
    for cell in Cell::all() {
        board.set_marks(cell, DigitSet::ALL);
    }
    for part in parts {
        if let Some((name, digits)) = part.split_once('=') {
            board.set_marks(
                turn(cell(name)),
                digits.bytes().map(|byte| digit(byte - b'0')).collect(),
            );
        } else {
            let kept: Vec<Cell> = part[2..].split(',').map(cell).collect();
            let unit = kept[0]
                .units()
                .into_iter()
                .find(|unit| kept.iter().all(|&cell| unit.cells().contains(cell)));
            for other in unit
                .unwrap()
                .cells()
                .iter()
                .filter(|other| !kept.contains(other))
                .map(turn)
            {
                board.set_marks(
                    other,
                    board.marks(other).without(digit(part.as_bytes()[0] - b'0')),
                );
            }
        }
    }
    Candidates::marked(&board).with_one_solution()
}

#[test]
fn each_technique_is_found_in_both_directions_and_not_without_its_whole_pattern() {
    let turns: [fn(Cell) -> Cell; 2] = [
        |cell| cell,
        |cell| Cell::new(cell.column(), cell.row()).unwrap(),
    ];
    // A grave is of the whole board, and has a test of its own.
    let techniques = || Technique::classic().filter(|&technique| technique != Technique::Bug);
    assert!(
        techniques()
            .map(Technique::name)
            .eq(CASES.iter().map(|case| case.0))
    );
    for (technique, (name, setup, result)) in techniques().zip(CASES) {
        for turn in turns {
            let wanted = (turn(cell(result)), digit(result.as_bytes()[5] - b'0'));
            let is_found = |parts: &[&str]| {
                let steps = technique.instances(&candidates(parts, turn));
                steps.iter().any(|step| {
                    if result.contains('=') {
                        step.place == Some(wanted)
                    } else {
                        step.remove.contains(&wanted)
                    }
                })
            };
            let parts: Vec<&str> = setup.split(' ').collect();
            assert!(is_found(&parts), "{name} is missed");
            assert!(!is_found(&parts[..parts.len() - 1]), "{name} is imagined");
        }
    }
}

/// At each position past the singles, every instance of every technique is held against the solution.
#[test]
fn no_step_ever_contradicts_the_solution() {
    let mut met = BTreeSet::new();
    for seed in 0..rounds(1000) {
        let puzzle = generate::puzzle(&mut Dice::new(seed, 2), Symmetry::None);
        let Verdict::Unique(solution) = solve(&puzzle) else {
            panic!("{puzzle}")
        };
        let mut candidates = Candidates::legal(&Rules::CLASSIC, &puzzle).with_one_solution();
        loop {
            let mut steps: Vec<_> = Technique::classic()
                .take(2)
                .flat_map(|single| single.instances(&candidates))
                .collect();
            let are_singles = !steps.is_empty();
            if !are_singles {
                // The techniques that list a step for every candidate are slow, so most puzzles only use them at need.
                let is_listed =
                    |&technique: &Technique| seed % 50 == 0 || technique <= Technique::Bug;
                steps = Technique::classic()
                    .filter(is_listed)
                    .flat_map(|technique| technique.instances(&candidates))
                    .collect();
                steps.extend(
                    Technique::classic()
                        .find_map(|technique| technique.find_map(&candidates, Some)),
                );
            }
            for step in &steps {
                met.insert(step.technique);
                assert!(checker::holds(step, &candidates), "{puzzle} {step:?}");
                assert!(
                    step.place
                        .is_none_or(|(cell, digit)| solution[cell] == Some(digit)),
                    "{puzzle} {step:?}"
                );
                assert!(
                    step.remove
                        .iter()
                        .all(|&(cell, digit)| solution[cell] != Some(digit)),
                    "{puzzle} {step:?}"
                );
                assert!(
                    step.remove
                        .iter()
                        .all(|&(cell, digit)| candidates.at(cell).contains(digit))
                );
            }
            if steps.is_empty() {
                assert!(candidates.is_empty(), "{puzzle} is left unsolved");
                break;
            }
            for step in steps.iter().take(if are_singles { usize::MAX } else { 1 }) {
                candidates.apply(step);
            }
        }
    }
    assert_eq!(met.len(), Technique::classic().count());
}

#[test]
fn the_checker_refuses_a_step_whose_result_or_link_is_changed() {
    for (name, setup, _) in CASES.into_iter().skip(2) {
        let technique = Technique::classic()
            .find(|technique| technique.name() == name)
            .unwrap();
        let candidates = candidates(&setup.split(' ').collect::<Vec<_>>(), |cell| cell);
        let step = technique.instances(&candidates).remove(0);
        assert!(checker::holds(&step, &candidates), "{name}");
        let mut forged = step.clone();
        forged.remove.push((cell("r9c6"), digit(8)));
        assert!(!checker::holds(&forged, &candidates), "{name}");
        let mut forged = step;
        if let Proof::Chain(chain) = &mut forged.proof {
            chain.links[1].claim.node.digit = digit(8);
            assert!(!checker::holds(&forged, &candidates), "{name}");
        }
    }
}

#[test]
fn uniqueness_needs_a_puzzle_with_one_solution() {
    let mut found = BTreeSet::new();
    for seed in 0..1000 {
        let puzzle = generate::puzzle(&mut Dice::new(seed, 2), Symmetry::None);
        let mut candidates = Candidates::legal(&Rules::CLASSIC, &puzzle);
        while let Some(step) = Technique::classic()
            .take(6)
            .find_map(|technique| technique.find_map(&candidates, Some))
        {
            candidates.apply(&step);
        }
        for technique in [
            Technique::UniqueRectangle,
            Technique::HiddenRectangle,
            Technique::Bug,
        ] {
            assert_eq!(technique.instances(&candidates), []);
            found.extend(
                technique.find_map(&candidates.clone().with_one_solution(), |step| {
                    Some(step.technique)
                }),
            );
        }
    }
    assert_eq!(found.len(), 3);
}

#[test]
fn each_type_of_unique_rectangle_is_found_also_with_a_candidate_missing() {
    for (number, setup, result) in [
        (1, "r1c1=12 r1c4=12 r2c1=12 r2c4=134", "r2c4-1"),
        (2, "r1c1=12 r1c4=12 r2c1=123 r2c4=13", "r2c9-3"),
        (3, "r1c1=12 r1c4=12 r2c1=123 r2c4=124 r2c7=34", "r2c9-4"),
        (4, "r1c1=12 r1c4=12 1@r2c1,r2c4", "r2c1-2"),
        (5, "r1c1=12 r1c4=123 r2c1=123 r2c4=12", "r1c2-3"),
        (6, "r1c1=12 r2c4=12 1@r1c1,r1c4 1@r2c1,r2c4", "r1c4-1"),
    ] {
        let candidates = candidates(&setup.split(' ').collect::<Vec<_>>(), |cell| cell);
        let wanted = (cell(result), digit(result.as_bytes()[5] - b'0'));
        let steps = Technique::UniqueRectangle.instances(&candidates);
        let step = steps.iter().find(|step| {
            step.text.contains(&format!("type {number}")) && step.remove.contains(&wanted)
        });
        assert!(
            step.is_some_and(|step| checker::holds(step, &candidates)),
            "type {number}"
        );
    }
}

#[test]
fn every_technique_is_explained() {
    let page = include_str!("../../../../docs/techniques.md");
    for technique in Technique::all() {
        assert!(
            page.contains(&format!("`{}`", technique.name())),
            "{technique:?}"
        );
    }
}

/// Every other puzzle is extreme where its kind allows, so that chains are met too.
#[test]
fn the_checker_accepts_every_hint_on_every_kind_and_the_hints_finish_the_puzzles() {
    let (mut met, mut unfinished) = (BTreeSet::new(), 0);
    for (name, _) in KINDS {
        let kind: SudokuKind = name.parse().unwrap();
        for seed in 0..rounds(20) {
            let difficulty = Difficulty::all_of(kind)
                .last()
                .copied()
                .filter(|_| seed % 2 == 0);
            let options = GenerateOptions {
                difficulty,
                ..GenerateOptions::default()
            };
            let puzzle = generate::puzzle_of_kind(
                kind,
                &options,
                Solver::default(),
                &mut Dice::new(seed, 39),
            )
            .unwrap();
            let Ok(Verdict::Unique(solution)) = puzzle.rules().solve(puzzle.givens()) else {
                panic!("{puzzle:?}")
            };
            let mut candidates =
                Candidates::legal(puzzle.rules(), puzzle.givens()).with_one_solution();
            while let Some(step) = easiest_step(&candidates).filter(|_| !candidates.is_empty()) {
                assert!(checker::holds(&step, &candidates), "{step:?} in {puzzle:?}");
                assert!(
                    step.place
                        .is_none_or(|(cell, digit)| solution[cell] == Some(digit))
                );
                assert!(
                    step.remove
                        .iter()
                        .all(|&(cell, digit)| solution[cell] != Some(digit))
                );
                met.insert(step.technique);
                candidates.apply(&step);
            }
            unfinished += u64::from(!candidates.is_empty());
        }
    }
    assert!(
        met.len() >= 20 && unfinished * 100 <= rounds(20) * KINDS.len() as u64,
        "{unfinished} unfinished, with {met:?}"
    );
}

#[test]
fn the_checker_accepts_each_killer_technique_and_refuses_it_with_another_total_or_result() {
    let (mut met, mut links_by_sums) = (BTreeSet::new(), 0);
    for seed in 0..rounds(30) {
        let kind = ["killer", "6x6 killer", "6x6 jigsaw killer"][seed as usize % 3]
            .parse()
            .unwrap();
        let options = GenerateOptions {
            difficulty: Some([Difficulty::Expert, Difficulty::Extreme][seed as usize % 2]),
            ..GenerateOptions::default()
        };
        let puzzle =
            generate::puzzle_of_kind(kind, &options, Solver::default(), &mut Dice::new(seed, 40))
                .unwrap();
        let Ok(Verdict::Unique(solution)) = puzzle.rules().solve(puzzle.givens()) else {
            panic!("{puzzle:?}")
        };
        let mut candidates = Candidates::legal(puzzle.rules(), puzzle.givens());
        while let Some(step) = easiest_step(&candidates).filter(|_| !candidates.is_empty()) {
            assert!(checker::holds(&step, &candidates), "{step:?} in {puzzle:?}");
            links_by_sums += step
                .chain()
                .iter()
                .flat_map(|chain| &chain.links)
                .filter(|link| link.sum.is_some())
                .count();
            if let Proof::Sum(mut equation) = step.proof {
                met.insert(step.technique);
                let mut forged = step.clone();
                let cell = step.evidence.cells.first().unwrap();
                forged.remove.push((cell, solution[cell].unwrap()));
                assert!(!checker::holds(&forged, &candidates), "{step:?}");
                equation.total += 1;
                assert!(
                    !checker::holds(
                        &Step {
                            proof: Proof::Sum(equation),
                            ..step.clone()
                        },
                        &candidates
                    ),
                    "{step:?}"
                );
            }
            candidates.apply(&step);
        }
        assert!(candidates.is_empty() || seed % 2 == 1, "{puzzle:?}");
    }
    assert!(links_by_sums > 10);
    assert!(
        met.into_iter()
            .eq(Technique::all().filter(|technique| technique.is_for_killers()))
    );
}
