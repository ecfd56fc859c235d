//! The questions themselves.

use std::collections::BTreeMap;

use super::plan;
use crate::board::{Cell, CellSet, Digit, Grid, UnitKind};
use crate::common::*;
use crate::drill::{Answer, Drill, DrillPlan, DrillQuestion, Level, Levels, Marking, Material};
use crate::rules::conflicts;
use crate::solve::{Dice, Symmetry, generate};

fn questions_on(
    material: &Material,
    drill: Drill,
    level: Level,
    count: usize,
) -> Vec<DrillQuestion> {
    let plan = DrillPlan {
        material: material.clone(),
        ..plan(drill, Levels::Fixed(level))
    };
    (0..count)
        .map(|number| plan.question(number, &[]))
        .collect()
}

fn questions(drill: Drill, level: Level, count: usize) -> Vec<DrillQuestion> {
    questions_on(&Material::default(), drill, level, count)
}

/// One symmetric board, on which a pattern is easiest to learn.
fn own_board() -> Material {
    Material::own([grid(CLASSIC).into()]).unwrap()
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
fn best_guess(asked: &[(DrillQuestion, bool)], feature: Feature) -> f64 {
    let (lessons, trials) = asked.split_at(asked.len() / 2);
    let mut votes = BTreeMap::<_, i32>::new();
    for (question, is_valid) in lessons {
        *votes.entry(feature(question)).or_default() += if *is_valid { 1 } else { -1 };
    }
    let right = trials
        .iter()
        .filter(|(question, is_valid)| (votes.get(&feature(question)) > Some(&0)) == *is_valid);
    right.count() as f64 / trials.len() as f64
}

type Feature = fn(&DrillQuestion) -> Vec<usize>;

fn count_of(digit: Digit, grid: &Grid) -> usize {
    grid.iter().filter(|held| held.1 == digit).count()
}

fn counts(question: &DrillQuestion) -> Vec<usize> {
    Digit::all()
        .map(|digit| count_of(digit, &question.judged()))
        .collect()
}

fn sorted(mut values: Vec<usize>) -> Vec<usize> {
    values.sort_unstable();
    values
}

fn lone_clues(question: &DrillQuestion) -> Vec<usize> {
    Symmetry::Rotational
        .lone_clues(&question.judged(), &question.rules)
        .iter()
        .map(Cell::index)
        .collect()
}

fn of_trial(question: &DrillQuestion, measure: impl Fn(Cell, Digit) -> usize) -> Vec<usize> {
    Vec::from_iter(question.trial.map(|(cell, digit)| measure(cell, digit)))
}

fn filled_peers(question: &DrillQuestion) -> Vec<usize> {
    of_trial(question, |cell, _| {
        question
            .board
            .iter()
            .filter(|held| oracle::sees(cell, held.0))
            .count()
    })
}

fn count_of_trial_digit(question: &DrillQuestion) -> Vec<usize> {
    of_trial(question, |_, digit| count_of(digit, &question.board))
}

const SHORTCUTS: [(&str, Feature); 12] = [
    ("clues", |question| vec![question.board.filled().len()]),
    ("counts", counts),
    ("sorted counts", |question| sorted(counts(question))),
    ("highest count", |question| {
        sorted(counts(question)).split_off(8)
    }),
    ("filled cells", |question| {
        question.judged().filled().iter().map(Cell::index).collect()
    }),
    ("lone clues", lone_clues),
    ("number of lone clues", |question| {
        vec![lone_clues(question).len()]
    }),
    ("cell", |question| {
        of_trial(question, |cell, _| cell.index())
    }),
    ("box", |question| {
        of_trial(question, |cell, _| cell.box_index())
    }),
    ("digit", |question| {
        of_trial(question, |_, digit| digit.get().into())
    }),
    ("filled peers", filled_peers),
    ("count of the digit", count_of_trial_digit),
];

fn assert_no_shortcut(drill: Drill) {
    for (source, material) in [("generated", Material::default()), ("own", own_board())] {
        for level in Level::all() {
            let with_answer = |question: DrillQuestion| {
                let is_valid = clashing_pairs(&question.judged()).is_empty();
                (question, is_valid)
            };
            let asked: Vec<_> = questions_on(&material, drill, level, 2400)
                .into_iter()
                .map(with_answer)
                .collect();
            let valid = asked.iter().filter(|(_, is_valid)| *is_valid).count();
            assert!(
                (1100..1300).contains(&valid),
                "{valid} are valid at level {level}"
            );
            for (name, feature) in SHORTCUTS {
                let score = best_guess(&asked, feature);
                assert!(
                    score < 0.56,
                    "{name} scores {score} on {source} boards at level {level}"
                );
            }
        }
    }
}

#[test]
fn judge_cannot_be_guessed_from_place_counts_or_symmetry() {
    assert_no_shortcut(Drill::Judge);
}

#[test]
fn fit_cannot_be_guessed_from_place_counts_or_symmetry() {
    assert_no_shortcut(Drill::Fit);
}

#[test]
fn proofread_cannot_be_guessed_from_place_counts_or_symmetry() {
    assert_no_shortcut(Drill::Proofread);
}

#[test]
fn no_drill_of_another_kind_can_be_guessed_either() {
    let jigsaw = generate::any_solved_board("6x6 jigsaw".parse().unwrap(), &mut Dice::new(1, 0));
    let generated = ["4x4", "6x6 diagonal"].map(|name| Material::generated(name.parse().unwrap()));
    for material in generated.into_iter().chain(Material::own([jigsaw])) {
        let name = material.kind();
        for (drill, level) in [Drill::Judge, Drill::Fit, Drill::Proofread]
            .into_iter()
            .flat_map(|drill| [(drill, Level::LOWEST), (drill, Level::HIGHEST)])
        {
            let with_answer = |question: DrillQuestion| {
                let is_valid = question.conflicts().is_empty();
                (question, is_valid)
            };
            let asked = Vec::from_iter(
                questions_on(&material, drill, level, 2400)
                    .into_iter()
                    .map(with_answer),
            );
            for (shortcut, feature) in SHORTCUTS {
                let score = best_guess(&asked, feature);
                assert!(
                    score < 0.56,
                    "{shortcut} scores {score} in {drill:?} on {name} at level {level}"
                );
            }
        }
    }
}

#[test]
fn the_guess_does_find_a_shortcut_where_there_is_one() {
    let with_answer = |question: DrillQuestion| {
        let is_high = question.trial.unwrap().0.row() < 4;
        (question, is_high)
    };
    let asked: Vec<_> = questions(Drill::Fit, Level::LOWEST, 600)
        .into_iter()
        .map(with_answer)
        .collect();
    assert!(
        SHORTCUTS
            .iter()
            .any(|&(_, feature)| best_guess(&asked, feature) > 0.9)
    );
}

#[test]
fn on_a_symmetric_board_a_lone_clue_is_mostly_not_the_clash() {
    for level in Level::all() {
        let (mut lone, mut clashing) = (0, 0);
        for question in questions_on(&own_board(), Drill::Find, level, 200) {
            let pairs = clashing_pairs(&question.board);
            for cell in Symmetry::Rotational
                .lone_clues(&question.board, &question.rules)
                .iter()
            {
                lone += 1;
                clashing += usize::from(pairs.iter().any(|pair| pair.0 == cell || pair.1 == cell));
            }
        }
        assert!(clashing * 2 < lone, "{clashing} of {lone} at level {level}");
    }
}

#[test]
fn the_slips_are_those_that_people_make_and_often_break_two_units() {
    for level in Level::all() {
        let mut asked = questions(Drill::Judge, level, 600);
        asked.retain(|question| !clashing_pairs(&question.board).is_empty());
        let share = |is_so: &dyn Fn(&DrillQuestion) -> bool| {
            100 * asked.iter().filter(|&question| is_so(question)).count() / asked.len()
        };
        for words in [" has ", " belongs in ", " are swapped"] {
            let share = share(&|question| question.slips[0].to_string().contains(words));
            assert!(share > 20, "{share}% with {words:?} at level {level}");
        }
        let twice = share(&|question| oracle::conflicts(&question.board).len() == 2);
        assert!(
            (25..95).contains(&twice),
            "{twice}% break two units at level {level}"
        );
    }
}

#[test]
fn a_wrong_finished_grid_has_each_digit_nine_times_and_at_level_5_is_one_swap() {
    for question in questions_on(&own_board(), Drill::Proofread, Level::HIGHEST, 100) {
        let solved = grid(SOLVED);
        let wrong: Vec<Cell> = Cell::all()
            .filter(|&cell| question.board[cell] != solved[cell])
            .collect();
        assert_eq!(question.misplaced(), wrong.iter().copied().collect());
        if let [one, other] = wrong[..] {
            assert_eq!(
                (question.board[one], question.board[other]),
                (solved[other], solved[one])
            );
        } else {
            assert_eq!(wrong, []);
        }
    }
    for question in Level::all().flat_map(|level| questions(Drill::Proofread, level, 50)) {
        assert_eq!(counts(&question), [9; 9]);
    }
}

#[test]
fn any_own_board_gives_every_drill_at_every_level() {
    let bare = "12345678".to_string() + &EMPTY[8..];
    for board in [SOLVED, BROKEN, DEAD_END, &bare] {
        let material = Material::own([grid(board).into()]).unwrap();
        for (drill, level) in Drill::ALL
            .into_iter()
            .flat_map(|drill| Level::all().map(move |level| (drill, level)))
        {
            for question in questions_on(&material, drill, level, 3) {
                assert!(drill.is_yes_or_no() || !clashing_pairs(&question.board).is_empty());
            }
        }
    }
}

#[test]
fn each_kind_of_clash_is_common_and_some_valid_boards_are_dead_ends() {
    for level in Level::all() {
        let asked = questions(Drill::Judge, level, 400);
        for kind in [UnitKind::Row, UnitKind::Column, UnitKind::Box] {
            let is_there = |question: &&DrillQuestion| {
                conflicts(&question.board)
                    .iter()
                    .any(|found| found.unit.kind() == kind)
            };
            assert!(
                asked.iter().filter(is_there).count() > 40,
                "{kind:?} at level {level}"
            );
        }
        assert!(
            asked.iter().any(DrillQuestion::is_dead_end),
            "level {level}"
        );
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
    for question in questions(Drill::Repair, Level::MIDDLE, 30) {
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
                .collect::<CellSet>()
        });
        let mends = |cells: &CellSet| {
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
            let marking = Marking::new(&question, &answer);
            assert_eq!(marking.correct, mends(&cells) && cells.len() == fewest);
        }
    }
}

/// Everyone gets the same round on a date, whichever release they have.
#[test]
fn the_daily_rounds_of_some_dates_stay_as_they_are() {
    let mut lines = String::new();
    for day in ["2026-12-29", "2027-01-01", "2028-02-29"] {
        let plan = DrillPlan::daily(day.parse().unwrap());
        for question in (0..plan.count()).map(|number| plan.question(number, &[])) {
            let (drill, level) = (question.drill.name(), question.level);
            lines += &format!("{day} {level} {} {drill}\n", question.judged());
        }
    }
    expect_test::expect_file!["../../../tests/fixtures/daily-rounds.txt"].assert_eq(&lines);
}

/// The largest share of these sets of units that some six units all meet.
fn most_caught_by_six(broken: &[u32]) -> f64 {
    let sixes = (0_u32..1 << 27).filter(|units| units.count_ones() == 6);
    let caught = |units: u32| broken.iter().filter(|&&broken| broken & units != 0).count();
    sixes.map(caught).max().unwrap() as f64 / broken.len() as f64
}

#[test]
fn no_six_units_catch_most_wrong_finished_grids() {
    for level in Level::all() {
        let units_of = |question: &DrillQuestion| {
            let conflicts = conflicts(&question.board).into_iter();
            conflicts.fold(0, |units, conflict| units | 1 << conflict.unit.slot())
        };
        let asked = questions(Drill::Proofread, level, 1000);
        let broken = Vec::from_iter(asked.iter().map(units_of).filter(|&units| units != 0));
        let share = most_caught_by_six(&broken);
        println!("level {level}: {share:.2}");
        assert!((0.5..=0.85).contains(&share), "level {level}: {share}");
    }
}

#[test]
fn the_model_repair_takes_out_a_slip_rather_than_its_twin() {
    let mut checked = 0;
    for question in Level::all().flat_map(|level| questions(Drill::Repair, level, 100)) {
        let (model, misplaced) = (question.smallest_repair(), question.misplaced());
        let is_repair = |cells: &CellSet| conflicts(&question.board.without(*cells)).is_empty();
        if misplaced
            .subsets()
            .filter(is_repair)
            .any(|cells| cells.len() == model.len())
        {
            assert!((model - misplaced).is_empty(), "{question:?}");
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}
