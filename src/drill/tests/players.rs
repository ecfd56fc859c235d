//! What the coach and the rating make of simulated players.

use std::time::Duration;

use super::{no_history, plan};
use crate::board::{CellSet, Region, UnitKind};
use crate::drill::{
    Answer, Drill, DrillQuestion, Effort, Fluency, History, Length, Level, Levels, Marking,
    Question, Round, Skill, TechniqueQuestion, TechniqueSet, Topic,
};
use crate::solve::{Dice, Technique};

/// `player` gets each question with its number, and gives an answer and the seconds that it took.
fn simulated(
    drill: Drill,
    count: usize,
    mut player: impl FnMut(usize, &DrillQuestion) -> (Answer, f64),
) -> History {
    let mut history = no_history();
    let mut round = Round::of_drills(plan(drill, Levels::Adaptive), &history, Duration::ZERO);
    for number in 0..count {
        let Some(Question::Drill(question)) = round.next_question(&history) else {
            panic!()
        };
        let (answer, seconds) = player(number, &question);
        let marking = Marking::new(&question, &answer);
        let effort = Effort {
            took: Duration::from_secs_f64(seconds),
            is_hinted: false,
            is_correct: marking.correct,
            by_kind: marking.by_kind,
        };
        history.push(round.answer(Question::Drill(question), effort, Duration::ZERO));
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
fn seen(question: &DrillQuestion, dice: &mut Dice, chance: impl Fn(UnitKind) -> usize) -> Answer {
    let mut found = question.conflicts();
    found.retain(|conflict| dice.below(100) < chance(conflict.region.kind().as_unit_kind()));
    let mut answer = said(found.is_empty());
    match question.drill {
        Drill::Judge | Drill::Fit => {}
        Drill::Units => answer.units = found.iter().map(|conflict| conflict.region).collect(),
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

/// A steady player's rating keeps within so many points, and an improving one's does not.
const STEADY_WITHIN: u32 = 75;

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
            means.is_sorted() && means[3] > means[0] + STEADY_WITHIN as i32,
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
                Drill::Units => answer
                    .units
                    .extend(dice.pick(&cell.units().map(Region::from))),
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

#[test]
fn a_steady_players_rating_is_flat_after_the_first_day() {
    const A_DAY: usize = 20;
    const PLAYERS: u64 = 40;
    for (drill, chance, seconds) in [
        (Drill::Judge, 100, 4.0),
        (Drill::Judge, 85, 12.0),
        (Drill::Find, 95, 15.0),
        (Drill::Find, 70, 40.0),
    ] {
        let mut evenings = [0; 12];
        for player in 0..PLAYERS {
            let mut dice = Dice::new(player, 0);
            let history = simulated(drill, A_DAY * evenings.len(), |_, question| {
                (seen(question, &mut dice, |_| chance), seconds)
            });
            for (sum, day) in evenings
                .iter_mut()
                .zip(ratings(&history, drill).chunks(A_DAY))
            {
                *sum += day[A_DAY - 1];
            }
        }
        let means = evenings.map(|sum| sum / PLAYERS as i32);
        println!("{drill:?} {chance} {means:?}");
        assert!(
            means
                .iter()
                .all(|mean| mean.abs_diff(means[11]) < STEADY_WITHIN),
            "{drill:?} {chance} {means:?}"
        );
    }
}

/// The techniques that "what I need" asks of a player who is always right, in these times.
fn asked_of(count: usize, seconds: impl Fn(usize, Technique) -> u64) -> (Vec<Technique>, History) {
    let mut history = no_history();
    let mut round = Round::of_techniques(
        TechniqueSet::Needed,
        crate::board::SudokuKind::CLASSIC,
        Length::Endless,
        0,
        &history,
        Duration::ZERO,
    );
    let mut asked = Vec::new();
    for number in 0..count {
        let technique = TechniqueSet::Needed.next(&history, &mut Dice::new(5, number as u64));
        let effort = Effort {
            took: Duration::from_secs(seconds(number, technique)),
            is_correct: true,
            ..Effort::default()
        };
        let question = Question::Technique(TechniqueQuestion::plainest(technique).into());
        history.push(round.answer(question, effort, Duration::ZERO));
        asked.push(technique);
    }
    (asked, history)
}

#[test]
fn a_fluent_player_meets_every_technique_in_order() {
    let (asked, history) = asked_of(800, |_, _| 5);
    let first_met = Technique::classic()
        .map(|technique| asked.iter().position(|&other| other == technique).unwrap());
    assert!(first_met.is_sorted());
    assert!(
        Technique::classic().all(|technique| Fluency::of(technique, &history) == Fluency::Fluent)
    );
}

#[test]
fn a_player_who_is_slow_at_one_technique_is_asked_it_most() {
    // The player is slow from the start, or becomes so once all 31 are in the mix.
    for (slow, from) in [
        (Technique::NakedPair, 0),
        (Technique::XWing, 0),
        (Technique::Skyscraper, 800),
    ] {
        let seconds = |number, technique| {
            if technique == slow && number >= from {
                300
            } else {
                5
            }
        };
        let (asked, history) = asked_of(from + 400, seconds);
        let count = |technique| {
            asked[from..]
                .iter()
                .filter(|&&other| other == technique)
                .count()
        };
        let most_of_others = Technique::classic()
            .filter(|&other| other != slow)
            .map(count)
            .max()
            .unwrap();
        println!("{slow:?} {} {most_of_others}", count(slow));
        assert!(count(slow) > most_of_others * 3 / 2, "{slow:?}");
        assert_eq!(Fluency::of(slow, &history), Fluency::Slow);
        let has_harder = Technique::classic()
            .any(|other| other > slow && history.recent(Topic::Technique(other)).score.of > 0);
        assert_eq!(has_harder, from > 0);
    }
}
