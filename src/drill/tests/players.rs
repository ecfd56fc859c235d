//! What the coach and the rating make of simulated players.

use std::time::Duration;

use super::{no_history, plan};
use crate::board::{CellSet, UnitKind};
use crate::drill::{Answer, Drill, Effort, History, Level, Levels, Question, Round, Skill};
use crate::solve::Dice;

/// `player` gets each question with its number, and gives an answer and the seconds that it took.
fn simulated(
    drill: Drill,
    count: usize,
    mut player: impl FnMut(usize, &Question) -> (Answer, f64),
) -> History {
    let mut history = no_history();
    let mut round = Round::new(plan(drill, Levels::Adaptive), &history, Duration::ZERO);
    for number in 0..count {
        let question = round.next_question(&history).unwrap();
        let (answer, seconds) = player(number, &question);
        let effort = Effort {
            took: Duration::from_secs_f64(seconds),
            is_hinted: false,
        };
        history.push(round.answer(&question, &answer, effort, Duration::ZERO).1);
    }
    history
}

fn said(yes: bool) -> Answer {
    Answer {
        yes,
        ..Answer::default()
    }
}

/// Each conflict is seen with the given chance in 100.
fn seen(question: &Question, dice: &mut Dice, chance: impl Fn(UnitKind) -> usize) -> Answer {
    let mut found = question.conflicts();
    found.retain(|conflict| dice.below(100) < chance(conflict.unit.kind()));
    let mut answer = said(found.is_empty());
    match question.drill {
        Drill::Judge | Drill::Fit => {}
        Drill::Units => answer.units = found.iter().map(|conflict| conflict.unit).collect(),
        Drill::Repair if found == question.conflicts() => answer.cells = question.smallest_repair(),
        _ => answer.cells = found.iter().map(|conflict| conflict.cells).collect(),
    }
    answer
}

#[test]
fn a_player_who_is_weak_on_boxes_gets_more_boxes_and_easier_levels() {
    let play = |on_boxes: usize, on_lines: usize| {
        let mut dice = Dice::new(1, 1);
        let chance = |kind| {
            if kind == UnitKind::Box {
                on_boxes
            } else {
                on_lines
            }
        };
        let history = simulated(Drill::Find, 400, |_, question| {
            (seen(question, &mut dice, chance), 1.0)
        });
        let attempts = history.attempts();
        let asked = |kind: usize| {
            attempts
                .iter()
                .map(|attempt| attempt.by_kind[kind].of)
                .sum::<u32>()
        };
        let at_the_top = attempts
            .iter()
            .filter(|attempt| attempt.level == Level::HIGHEST)
            .count();
        (
            100 * asked(2) / (asked(0) + asked(1) + asked(2)),
            at_the_top,
        )
    };
    let (usual_share, at_the_top) = play(100, 100);
    assert!(at_the_top > 380, "{at_the_top}");
    let (share, at_the_top) = play(30, 95);
    assert!(share > usual_share + 10, "{share}% against {usual_share}%");
    assert!(at_the_top < 100, "{at_the_top}");
}

fn ratings(history: &History, drill: Drill) -> Vec<i32> {
    history
        .standings(drill)
        .iter()
        .map(|standing| standing.skill.points())
        .collect()
}

#[test]
fn the_rating_of_a_player_who_improves_rises_though_harder_questions_take_longer() {
    for drill in Drill::ALL {
        let mut dice = Dice::new(2, 0);
        let history = simulated(drill, 400, |number, question| {
            let level = usize::from(u8::from(question.level));
            let chance = (85 + number / 10).saturating_sub(6 * level).min(99);
            (
                seen(question, &mut dice, |_| chance),
                3.0 + 2.0 * level as f64,
            )
        });
        let means: Vec<i32> = ratings(&history, drill)
            .chunks(100)
            .map(|part| part.iter().sum::<i32>() / 100)
            .collect();
        assert!(
            means.is_sorted() && means[3] > means[0] + 400,
            "{drill:?} {means:?}"
        );
    }
}

#[test]
fn the_rating_of_a_player_who_guesses_does_not_rise_however_fast() {
    for (drill, seed) in Drill::ALL
        .into_iter()
        .flat_map(|drill| (0..8).map(move |seed| (drill, seed)))
    {
        let mut dice = Dice::new(seed, 0);
        let history = simulated(drill, 200, |_, question| {
            let mut answer = said(dice.coin());
            let cell = dice
                .pick(&Vec::from_iter(question.board.filled().iter()))
                .unwrap();
            match drill {
                Drill::Units => answer.units.extend(dice.pick(&cell.units())),
                _ if drill.picks_cells() && !(answer.yes && drill.is_yes_or_no()) => {
                    answer.cells = CellSet::EMPTY.with(cell)
                }
                _ => {}
            }
            (answer, 0.3)
        });
        let skill = history.skill(drill).unwrap();
        assert!(skill < Skill::START, "{drill:?} {skill}");
    }
}

#[test]
fn of_two_players_who_are_always_right_the_faster_is_rated_higher() {
    let rating = |seconds| {
        let history = simulated(Drill::Judge, 200, |_, question| {
            (said(question.conflicts().is_empty()), seconds)
        });
        history.skill(Drill::Judge).unwrap().points()
    };
    assert!(rating(5.0) > rating(40.0) + 100);
}
