//! What practice takes from a player's games: the habit that costs most, and the positions where they were stuck.

use ninefold::internal::Dice;
use ninefold::{Advice, Board, Digit, DigitSet, Technique, UnitKind, hint};

use crate::support::players::*;
use crate::support::*;

const DAY: u64 = 24 * 60 * 60;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    None,
    SlowAtPointing,
    OverlooksColumns,
    Guesses,
}

/// A player whose time for a digit varies at random around a usual one, with a long tail.
fn game_of(habit: Habit, puzzle: &Board, dice: &mut Dice) -> Vec<Move> {
    let (mut moves, mut position) = (Vec::new(), *puzzle.givens());
    let way = way_through(puzzle);
    for (number, &(technique, cell, digit)) in way.iter().enumerate() {
        let usual = match technique {
            Technique::Pointing if habit == Habit::SlowAtPointing => 50,
            Technique::HiddenSingle | Technique::NakedSingle => 5,
            _ => 14,
        };
        let seconds = usual * [4, 6, 8, 10, 10, 10, 12, 15, 20, 30][dice.below(10)] / 10;
        let broken_by = |wrong: Digit| {
            let mut tried = position;
            tried[cell] = Some(wrong);
            Vec::from_iter(
                ninefold::conflicts(&tried)
                    .iter()
                    .map(|conflict| conflict.unit.kind()),
            )
        };
        let mut others = DigitSet::ALL.without(digit).iter();
        if habit == Habit::OverlooksColumns && dice.below(12) == 0 {
            moves.extend(
                others
                    .find(|&wrong| broken_by(wrong) == [UnitKind::Column])
                    .map(|wrong| (seconds, cell, wrong.get())),
            );
        } else if habit == Habit::Guesses
            && technique > Technique::NakedSingle
            && dice.below(3) > 0
            && let Some(wrong) = others.find(|&wrong| broken_by(wrong).is_empty())
        {
            // The guess is noticed some digits later, and those are taken back too.
            let later = way[number + 1..].iter().take(3);
            moves.push((10, cell, wrong.get()));
            moves.extend(
                later
                    .clone()
                    .map(|&(_, cell, digit)| (5, cell, digit.get())),
            );
            moves.extend(later.map(|&(_, cell, _)| (4, cell, 0)));
        }
        moves.push((seconds, cell, digit.get()));
        position[cell] = Some(digit);
    }
    moves
}

/// The editor after six games, and how many wrong digits they had.
fn after_games(habit: Habit, seed: u64) -> (Rig, usize) {
    let puzzles = puzzles(&format!(
        "--difficulty medium --technique pointing --seed {seed} -n 6"
    ));
    let mut rig = Rig::on_file(
        "a.jsonl",
        String::from_iter(puzzles.iter().map(|puzzle| line_of(puzzle, &[]))),
    );
    let (mut dice, mut mistakes) = (Dice::new(seed, 0), 0);
    for (number, puzzle) in puzzles.iter().enumerate() {
        rig.keys(if number == 0 { "" } else { "]" });
        let moves = game_of(habit, puzzle, &mut dice);
        let solution = oracle::solutions(puzzle.givens(), 1)[0];
        let is_wrong =
            |&&(_, cell, digit): &&Move| digit != 0 && Digit::new(digit) != solution[cell];
        mistakes += moves.iter().filter(is_wrong).count();
        type_moves(&mut rig, &moves);
    }
    (rig, mistakes)
}

#[test]
fn players_with_known_habits_are_each_diagnosed_and_sent_to_the_right_practice() {
    let (mut unnoticed, mut misnamed) = (0, 0);
    for seed in 0..rounds(1) {
        after_games(Habit::None, seed)
            .0
            .keys("<enter>")
            .shows("In your last 6 games, nothing stood out");
        let (mut slow, _) = after_games(Habit::SlowAtPointing, seed);
        if slow.keys("<enter>").screen().contains("nothing stood out") {
            unnoticed += 1;
        } else if slow.screen().contains(" pair cost you most") {
            misnamed += 1;
        } else {
            slow.shows("finding pointing candidates cost you most")
                .keys("p")
                .shows("Find pointing");
        }
        // By chance, this player may err in less than every other game, which is no habit.
        let (mut careless, mistakes) = after_games(Habit::OverlooksColumns, seed);
        careless.keys("<enter>");
        if mistakes >= 3 {
            careless
                .shows("overlooked columns cost you most")
                .keys("p")
                .shows("fit");
        } else {
            careless.shows("nothing stood out");
        }
        after_games(Habit::Guesses, seed)
            .0
            .keys("<enter>")
            .shows("leaps that went wrong cost you most")
            .lacks("guess");
    }
    // Six games may need pointing so seldom that it loses too little time to be named.
    println!("{unnoticed} slow players went unnoticed");
    assert!(unnoticed * 5 <= rounds(1));
    // A digit may also rest on a pair that the hints took long before, and the review then charges its time to that.
    println!("{misnamed} were taken to be slow at a pair");
    assert!(misnamed * 20 <= rounds(1));
}

#[test]
fn conflicts_that_were_overlooked_in_games_come_more_often_in_the_drills() {
    let columns_asked = |habit| {
        let (mut rig, _) = after_games(habit, 0);
        rig.keys("prr1");
        let is_of_a_column = |_: &u32| {
            let is_one = rig.keys("y").screen().to_lowercase().contains("column");
            rig.keys("<enter>");
            is_one
        };
        (0..16).filter(is_of_a_column).count()
    };
    assert!(columns_asked(Habit::OverlooksColumns) > columns_asked(Habit::None));
}

#[test]
fn a_technique_that_was_slow_in_a_game_comes_up_before_those_that_are_new() {
    let puzzle = pointing_puzzle();
    let mut rig = played(&puzzle, &with_a_pause_at_pointing(&puzzle));
    rig.keys("p")
        .shows("finding pointing candidates cost you most")
        .keys("t")
        .shows("in games")
        .shows("Next is pointing candidates");
    let is_pointing = |_: &u32| {
        rig.keys("<enter>").screen().contains("Find pointing")
            & rig.keys("<esc>").screen().contains("Techniques")
    };
    assert!((0..12).filter(is_pointing).count() >= 6);
}

#[test]
fn a_stuck_position_returns_after_some_days_in_disguise_until_it_is_answered_well() {
    const OWN: &str = "You were stuck here";
    for flags in [
        "--technique pointing",
        "--variant diagonal",
        "--variant jigsaw --size 6",
    ] {
        let all = puzzles(&format!("--difficulty medium {flags} --seed 2 -n 8"));
        let needs_it_once = |puzzle: &&Board| {
            way_through(puzzle)
                .iter()
                .filter(|step| step.0 == Technique::Pointing)
                .count()
                == 1
        };
        let puzzle = all.iter().find(needs_it_once).unwrap();
        let mut rig = played(puzzle, &with_a_pause_at_pointing(puzzle));
        rig.keys("<ctrl+s>")
            .pass(2 * DAY)
            .keys("pt<enter>")
            .lacks(OWN)
            .keys("<esc><esc><esc>");
        rig.pass(2 * DAY)
            .keys("pt<enter>")
            .shows(OWN)
            .keys("ii<enter><esc><esc><enter>")
            .lacks(OWN)
            .keys("<esc><esc><esc>");
        rig.pass(2 * DAY).keys("pt<enter>").shows(OWN);
        rig.keys("ii<enter>o");
        let asked = rig.board().clone();
        assert!(asked.givens() != puzzle.givens());
        assert_eq!(
            asked.givens().filled().len(),
            puzzle.givens().filled().len()
        );
        assert_eq!(asked.rules().size(), puzzle.rules().size());
    }
    let puzzle = pointing_puzzle();
    let [mut looking, mut answering] = [(); 2].map(|()| {
        let mut rig = played(&puzzle, &with_a_pause_at_pointing(&puzzle));
        rig.keys("<ctrl+s>")
            .pass(4 * DAY)
            .keys("pt<enter>")
            .shows(OWN);
        rig
    });
    let Advice::Step(step) = hint(looking.keys("ii<enter>o").board()) else {
        panic!("no step")
    };
    let (cell, digit) = step.remove[0];
    answering
        .type_at(cell, digit)
        .keys("<enter>")
        .shows("Correct");
    answering
        .keys("<esc><esc><esc><esc>")
        .pass(30 * DAY)
        .keys("pt<enter>")
        .shows("Find")
        .lacks(OWN);
}

#[test]
fn findings_of_version_1_still_read_and_a_game_counts_once() {
    let mut rig = played(&classic(), &evenly(&classic()));
    rig.keys("<enter><esc><enter>").shows("In your last game,");
    let mut rig = Rig::empty();
    rig.sandbox.write(
        ".state/ninefold/findings.jsonl",
        include_str!("../fixtures/findings-1.jsonl"),
    );
    rig.pass(80 * 365 * DAY)
        .keys("p")
        .shows("finding pointing candidates cost you most")
        .keys("t<enter>")
        .shows("You were stuck here");
}
