//! The questions themselves.

use std::collections::BTreeMap;
use std::time::Duration;

use ninefold::internal::{
    Answer, Attempt, Dice, Drill, Length, Level, Material, Plan, Question, Round,
};
use ninefold::{Cell, Digit, Grid, UnitKind, conflicts};

use crate::support::*;

fn plan(drill: Drill, level: Option<Level>) -> Plan {
    Plan {
        drill,
        level,
        length: Length::Endless,
        material: Material::default(),
        seed: 3,
    }
}

fn questions(drill: Drill, level: Level, count: usize) -> Vec<Question> {
    (0..count)
        .map(|number| plan(drill, Some(level)).question(number, &[]))
        .collect()
}

fn clashing_pairs(grid: &Grid) -> Vec<(Cell, Cell)> {
    let pairs = grid
        .iter()
        .flat_map(|one| grid.iter().map(move |other| (one, other)));
    pairs
        .filter(|(one, other)| one < other && one.1 == other.1 && oracle::sees(one.0, other.0))
        .map(|(one, other)| (one.0, other.0))
        .collect()
}

/// The score of the best guess from `feature` alone, learnt on one half and tried on the other.
fn best_guess(boards: &[(Grid, bool)], feature: impl Fn(&Grid) -> Vec<usize>) -> f64 {
    let (lessons, trials) = boards.split_at(boards.len() / 2);
    let mut votes = BTreeMap::<_, i32>::new();
    for (grid, is_valid) in lessons {
        *votes.entry(feature(grid)).or_default() += if *is_valid { 1 } else { -1 };
    }
    let right = trials
        .iter()
        .filter(|(grid, is_valid)| (votes.get(&feature(grid)) > Some(&0)) == *is_valid);
    right.count() as f64 / trials.len() as f64
}

#[test]
fn in_judge_half_have_one_clashing_pair_and_counting_does_not_tell_which() {
    for level in Level::all() {
        let asked = questions(Drill::Judge, level, 6000);
        let pairs: Vec<usize> = asked
            .iter()
            .map(|question| clashing_pairs(&question.board).len())
            .collect();
        assert!(pairs.iter().all(|&count| count <= 1));
        assert!(
            (2850..3150).contains(&pairs.iter().sum::<usize>()),
            "level {level}"
        );

        let boards: Vec<(Grid, bool)> = asked
            .iter()
            .zip(pairs)
            .map(|(question, count)| (question.board, count == 0))
            .collect();
        let counts = |grid: &Grid| {
            let mut counts: Vec<usize> = Digit::all()
                .map(|digit| grid.iter().filter(|held| held.1 == digit).count())
                .collect();
            counts.sort_unstable();
            counts
        };
        for score in [
            best_guess(&boards, |grid| vec![grid.filled().len()]),
            best_guess(&boards, |grid| counts(grid).split_off(8)),
            best_guess(&boards, counts),
        ] {
            assert!(score < 0.56, "a guess scores {score} at level {level}");
        }
    }
}

#[test]
fn each_kind_of_clash_is_common_and_some_valid_boards_are_dead_ends() {
    for level in Level::all() {
        let asked = questions(Drill::Judge, level, 400);
        for kind in [UnitKind::Row, UnitKind::Column, UnitKind::Box] {
            let only_there = |question: &&Question| {
                conflicts(&question.board)
                    .iter()
                    .map(|found| found.unit.kind())
                    .eq([kind])
            };
            assert!(
                asked.iter().filter(only_there).count() > 40,
                "{kind:?} at level {level}"
            );
        }
        assert!(asked.iter().any(Question::is_dead_end), "level {level}");
    }
}

#[test]
fn higher_levels_are_fuller_with_more_clashes_further_apart() {
    let measures = |level| {
        let asked = questions(Drill::Find, level, 200);
        let pairs: Vec<(Cell, Cell)> = asked
            .iter()
            .flat_map(|question| clashing_pairs(&question.board))
            .collect();
        let apart = |(one, other): &(Cell, Cell)| {
            one.row().abs_diff(other.row()) + one.column().abs_diff(other.column())
        };
        let clues = asked
            .iter()
            .map(|question| question.board.filled().len())
            .sum();
        [
            clues,
            pairs.len(),
            100 * pairs.iter().map(apart).sum::<usize>() / pairs.len(),
        ]
    };
    let levels: Vec<[usize; 3]> = Level::all().map(measures).collect();
    assert!(
        levels.is_sorted_by(|lower, higher| (0..3).all(|measure| lower[measure] < higher[measure])),
        "{levels:?}"
    );
}

#[test]
fn every_smallest_repair_is_right_and_nothing_else_is() {
    for question in questions(Drill::Repair, Level::HIGHEST, 30) {
        let pairs = clashing_pairs(&question.board);
        let suspects: Vec<Cell> = Cell::all()
            .filter(|&cell| pairs.iter().any(|pair| pair.0 == cell || pair.1 == cell))
            .collect();
        let choices = (0..1_u32 << suspects.len()).map(|mask| {
            suspects
                .iter()
                .enumerate()
                .filter(|(at, _)| mask >> at & 1 == 1)
                .map(|(_, &cell)| cell)
                .collect::<ninefold::CellSet>()
        });
        let mends = |cells: &ninefold::CellSet| {
            pairs
                .iter()
                .all(|pair| cells.contains(pair.0) || cells.contains(pair.1))
        };
        let fewest = choices
            .clone()
            .filter(mends)
            .map(|cells| cells.len())
            .min()
            .unwrap();
        for cells in choices {
            let answer = Answer {
                cells,
                ..Answer::default()
            };
            let (marking, _) = Round::new(plan(Drill::Repair, None)).answer(
                &question,
                &answer,
                Duration::ZERO,
                Duration::ZERO,
            );
            assert_eq!(marking.correct, mends(&cells) && cells.len() == fewest);
        }
    }
}

/// 600 answers of `judge`, from a player who sees a clash of each kind with the given chance in 100.
fn simulated(sees: impl Fn(UnitKind) -> usize) -> (Vec<Attempt>, [u32; 3]) {
    let mut round = Round::new(plan(Drill::Judge, None));
    let mut dice = Dice::new(1, 1);
    let mut history = Vec::new();
    for _ in 0..600 {
        let question = round.next_question(&history).unwrap();
        let yes = !conflicts(&question.board)
            .iter()
            .any(|conflict| dice.below(100) < sees(conflict.unit.kind()));
        history.push(
            round
                .answer(
                    &question,
                    &Answer {
                        yes,
                        ..Answer::default()
                    },
                    Duration::ZERO,
                    Duration::ZERO,
                )
                .1,
        );
    }
    let asked = [0, 1, 2].map(|kind| history.iter().map(|attempt| attempt.by_kind[kind].of).sum());
    (history, asked)
}

#[test]
fn a_player_who_is_weak_on_boxes_gets_more_boxes_and_easier_levels() {
    let (perfect, [rows, columns, boxes]) = simulated(|_| 100);
    assert!(
        boxes < (rows + columns) * 2 / 3
            && perfect[20..]
                .iter()
                .all(|attempt| attempt.level == Level::HIGHEST)
    );
    let (weak, [rows, columns, boxes]) =
        simulated(|kind| if kind == UnitKind::Box { 30 } else { 95 });
    assert!(
        boxes > rows + columns,
        "{rows} rows, {columns} columns, {boxes} boxes"
    );
    assert!(
        weak.iter()
            .filter(|attempt| attempt.level < Level::HIGHEST)
            .count()
            > 300
    );
}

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
    for question in sandbox
        .write("mine.txt", CLASSIC)
        .run("practice --json --drill judge --from mine.txt")
        .json()
    {
        assert_eq!(
            question["board"]
                .as_str()
                .unwrap()
                .chars()
                .zip(CLASSIC.chars())
                .filter(|(a, b)| a != b)
                .count(),
            1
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
